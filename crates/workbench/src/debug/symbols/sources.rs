//! Learning names and lines from our assembler, and from ld65.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;

use kim1_asm::{Assembly, Content, Cpu, Instruction};
use kim1_formats::Image;

use super::Symbols;
use crate::debug::ld65::{DebugFile, Placed};
use crate::debug::lines::{Data, SourceLine};

impl Symbols {
    /// Learns a program's names and source lines.
    pub fn add_assembly(&mut self, assembly: &Assembly) {
        self.add_regions(assembly);
        for symbol in assembly.symbols() {
            if let Ok(value) = symbol.value.try_into() {
                self.add(&symbol.name, value, symbol.is_label);
            }
        }
        let (image, origin) = (assembly.image(), assembly.origin().unwrap_or(0));
        let (mut body_lines, mut files) = (Vec::new(), BTreeSet::new());
        for region in assembly.regions() {
            body_lines.extend(region.body_lines.iter().cloned());
            files.insert(&region.file);
            files.extend(region.body_lines.iter().map(|(file, _)| file));
            let (address, file, number) = (region.address, region.file.clone(), region.line);
            if region.content != Content::Code {
                self.add_data(address, region.length, file, number);
                continue;
            }
            let at = usize::from(address.wrapping_sub(origin));
            let bytes = [0, 1, 2].map(|n| image.get(at + n).copied().unwrap_or(0));
            let text = assembly.source_line(&file, number).unwrap_or_default();
            self.add_instruction(address, Some(bytes), (file, number), &text, &mut body_lines);
        }
        for file in files {
            let lines = (1..).map_while(|number| assembly.source_line(file, number));
            self.files.entry(file).text = Some(lines.collect());
        }
    }

    /// Learns only what each statement put where, which is all that the verdict needs.
    #[doc(hidden)]
    pub fn add_regions(&mut self, assembly: &Assembly) {
        let (image, origin) = (assembly.image(), assembly.origin().unwrap_or(0));
        self.regions.extend(assembly.regions().iter().map(|region| {
            let first = image.get(usize::from(region.address.wrapping_sub(origin)));
            let opcode = first.copied().filter(|_| region.content == Content::Code);
            (region.address, (region.clone(), opcode))
        }));
    }

    /// Learns what ld65 knew of a program, whose bytes are in `image` if it has been loaded.
    /// Returns the address of its first instruction if none of them is there.
    #[doc(hidden)]
    pub fn add_debug_file(&mut self, debug_file: &DebugFile, image: &Image) -> Option<u16> {
        for (name, value, is_address) in debug_file.names() {
            self.add(&name, value, is_address);
        }
        for (path, lines) in debug_file.texts() {
            self.files.entry(path).text = Some(lines.clone());
        }
        let (mut body_lines, mut first, mut is_loaded) = (Vec::new(), None, false);
        for statement in debug_file.statements() {
            let Placed {
                address,
                length,
                file,
                line,
                text,
                ..
            } = statement;
            body_lines.extend(statement.body_lines);
            let byte = |n: u16| image.get(address.wrapping_add(n));
            let bytes = byte(0).map(|_| [0, 1, 2].map(|n| byte(n).unwrap_or(0)));
            let is_instruction = |bytes| {
                let decoded = |cpu| Instruction::decode(cpu, address, bytes).bytes().len();
                [Cpu::Undocumented, Cpu::Cmos]
                    .map(decoded)
                    .contains(&length)
            };
            if statement.may_be_code && bytes.is_none_or(is_instruction) {
                (first, is_loaded) = (first.or(Some(address)), is_loaded || bytes.is_some());
                self.add_instruction(address, bytes, (file, line), text, &mut body_lines);
            } else {
                self.add_data(address, length, file, line);
            }
        }
        first.filter(|_| !is_loaded)
    }

    fn add_data(&mut self, address: u16, length: usize, file: Arc<str>, line: usize) {
        self.data.insert(address, Data { length, file, line });
    }

    /// The lines of macros' bodies that have been waiting for an instruction get this one.
    fn add_instruction(
        &mut self,
        address: u16,
        bytes: Option<[u8; 3]>,
        (file, number): (Arc<str>, usize),
        text: &str,
        body_lines: &mut Vec<(Arc<str>, usize)>,
    ) {
        if let Some(bytes) = bytes {
            self.add_variable(Instruction::decode(Cpu::Cmos, address, bytes), text);
        }
        let starts = &mut self.files.entry(&file).starts;
        let start = starts.entry(number).or_insert(address);
        *start = address.min(*start);
        for (file, number) in body_lines.drain(..) {
            let expansions = &mut self.files.entry(&file).expansions;
            expansions.entry(number).or_default().insert(address);
        }
        let line = SourceLine {
            file,
            number,
            text: text.trim().into(),
            opcode: bytes.map(|bytes| bytes[0]),
        };
        self.data.remove(&address);
        self.lines.insert(address, line);
    }

    fn add_variable(&mut self, instruction: Instruction, source: &str) {
        let operand = Cell::new(None);
        instruction.text(|address| operand.replace(Some(address)));
        let is_operand = |&(_, value): &(&str, u16)| Some(value) == operand.get();
        let found = self.values_in(source).find(is_operand);
        if let Some((name, address)) = found.map(|(name, value)| (name.to_owned(), value)) {
            self.variables.entry(address).or_insert(name);
        }
    }
}
