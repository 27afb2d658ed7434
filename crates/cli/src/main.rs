//! The `kim1` command.

fn main() {}
