//! A 6502 assembler and disassembler.
