//! KIM-1 program files and cassette audio, to and from memory images.
