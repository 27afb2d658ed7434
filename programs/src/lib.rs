//! Word games for the KIM-1, assembled at build time.
