//! What an editor talks to: a language server over the assembler, and a debug adapter over the desk.
//!
//! **This crate is outside the API promise**: any release may change it.
//!
//! Each server is handed a message and answers with messages. Neither reads nor writes anything
//! itself.

pub mod dap;
pub mod framing;
pub mod lsp;
