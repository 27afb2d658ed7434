//! A KIM-1 monitor, written for kim1 and assembled at build time.
