//! The table of directives, and those too small for a module of their own.

use super::Pass;
use super::finish::{Task, Width};
use crate::cursor::Cursor;
use crate::expr::Unary;
use crate::fault::{Fault, Result, Severity, error};
use crate::lexer::{Token, spell};
use crate::opcodes::Cpu;

type Handler = fn(&mut Pass, &mut Cursor) -> Result;

/// Each directive's spellings, and what it does. Both dialects have them all.
#[rustfmt::skip]
const DIRECTIVES: &[(&[&str], Handler)] = &[
    (&[".byte", ".byt", ".db"],         |p, c| p.bytes(c)),
    (&[".asc", ".aasc"],                |p, c| p.bytes(c)),
    (&[".word", ".wor", ".dw"],         |p, c| p.words(c)),
    (&[".addr"],                        |p, c| p.words(c)),
    (&[".dbyt", ".dbyte", ".dby"],      |p, c| p.list(c, Width::BigEndianWord, None)),
    (&[".dword"],                       |p, c| p.list(c, Width::DoubleWord, None)),
    (&[".lobytes"],                     |p, c| p.list(c, Width::Byte, Some(Unary::LowByte))),
    (&[".hibytes"],                     |p, c| p.list(c, Width::Byte, Some(Unary::HighByte))),
    (&[".asciiz"],                      |p, c| p.asciiz(c)),
    (&[".res", ".dsb", ".ds"],          |p, c| p.reserve(c)),
    (&[".align"],                       |p, c| p.align(c)),
    (&[".charmap"],                     |p, c| p.map_character(c)),

    (&[".include", "#include"],         |p, c| p.include(c)),
    (&[".macpack"],                     |p, c| p.macpack(c)),
    (&[".bin"],                         |p, c| p.bin(c)),
    (&[".incbin"],                      |p, c| p.incbin(c)),

    (&[".org"],                         |p, c| p.origin(c)),
    (&[".segment"],                     |p, c| p.segment(c)),
    (&[".code"],                        |p, _| p.enter_segment("CODE")),
    (&[".rodata"],                      |p, _| p.enter_segment("RODATA")),
    (&[".data"],                        |p, _| p.enter_segment("DATA")),
    (&[".bss"],                         |p, _| p.enter_segment("BSS")),
    (&[".zeropage", ".zero"],           |p, _| p.enter_segment("ZEROPAGE")),
    (&[".text"],                        |p, c| if c.at_end() { p.enter_segment("CODE") } else { p.bytes(c) }),
    (&[".end"],                         |p, c| p.end(c)),

    (&[".proc"],                        |p, c| p.proc(c)),
    (&[".endproc"],                     |p, c| p.close_block(".endproc", c.last)),
    (&[".scope"],                       |p, c| p.scope(c)),
    (&[".endscope"],                    |p, c| p.close_block(".endscope", c.last)),
    (&[".(", ".block"],                 |p, c| p.open_block(None, c.last, ".)")),
    (&[".)", ".bend"],                  |p, c| p.close_block(".)", c.last)),

    (&[".enum"],                        |p, c| p.enumeration(c)),
    (&[".struct"],                      |p, c| p.structure(c)),
    (&[".tag"],                         |p, c| p.tag(c)),

    (&[".if", "#if"],                   |p, c| p.begin_if(c, Pass::is_true, true)),
    (&[".ifdef", "#ifldef"],            |p, c| p.begin_if(c, Pass::is_defined, true)),
    (&[".ifndef"],                      |p, c| p.begin_if(c, Pass::is_defined, false)),
    (&["#ifdef"],                       |p, c| p.begin_if(c, Pass::is_define, true)),
    (&["#ifndef"],                      |p, c| p.begin_if(c, Pass::is_define, false)),
    (&[".ifblank"],                     |p, c| p.begin_if(c, Pass::is_blank, true)),
    (&[".ifnblank"],                    |p, c| p.begin_if(c, Pass::is_blank, false)),
    (&[".ifconst"],                     |p, c| p.begin_if(c, Pass::is_constant, true)),
    (&[".ifnconst"],                    |p, c| p.begin_if(c, Pass::is_constant, false)),
    (&[".ifref", "#iflused"],           |p, c| p.begin_if(c, Pass::is_used, true)),
    (&[".ifnref"],                      |p, c| p.begin_if(c, Pass::is_used, false)),
    (&[".ifp02"],                       |p, c| p.begin_if(c, |p, _| Ok(p.cpu == Cpu::Nmos), true)),
    (&[".ifpc02"],                      |p, c| p.begin_if(c, |p, _| Ok(p.cpu == Cpu::Cmos), true)),
    (&[".elseif", "#elif"],             |p, c| p.else_if(c)),
    (&[".else", "#else"],               |p, c| p.otherwise(c)),
    (&[".endif", "#endif"],             |p, c| p.end_if(c)),

    (&[".define", "#define"],           |p, c| p.add_define(c)),
    (&[".undefine", ".undef"],          |p, c| p.remove_define(c)),
    (&["#undef"],                       |p, c| p.remove_define(c)),
    (&[".macro", ".mac"],               |p, c| p.define_macro(c)),
    (&[".delmacro", ".delmac"],         |p, c| p.delete_macro(c)),
    (&[".exitmacro", ".exitmac"],       |p, c| p.exit_macro(c)),
    (&[".local"],                       |p, c| p.local(c)),
    (&[".repeat"],                      |p, c| p.repeat(c)),
    (&[".endmacro", ".endmac"],         |_, c| Err(error(c.last, "this has no `.macro`"))),
    (&[".endrepeat", ".endrep"],        |_, c| Err(error(c.last, "this has no `.repeat`"))),

    (&[".assert"],                      |p, c| p.assert(c)),
    (&[".error"],                       |p, c| p.say(c, Severity::Error)),
    (&["#error"],                       |_, c| Err(error(c.last, spell(c.take_rest())))),
    (&[".fatal"],                       |p, c| p.say(c, Severity::Fatal)),
    (&[".warning", ".out"],             |p, c| p.say(c, Severity::Warning)),

    (&[".setcpu"],                      |p, c| p.set_cpu(c)),
    (&[".p02"],                         |p, _| p.use_cpu(Cpu::Nmos)),
    (&[".pc02", ".psc02"],              |p, _| p.use_cpu(Cpu::Cmos)),
    (&[".feature"],                     |p, c| p.feature(c)),
    (HARMLESS,                          |_, c| { c.take_rest(); Ok(()) }),
];

/// Directives for a linker or a printer, which change no byte of one absolute program.
const HARMLESS: &[&str] = &[
    ".export",
    ".exportzp",
    ".global",
    ".globalzp",
    ".autoimport",
    ".debuginfo",
    ".dbg",
    ".fileopt",
    ".fopt",
    ".smart",
    ".linecont",
    ".list",
    ".nolist",
    ".listbytes",
    ".pagelen",
    ".pagelength",
    ".opt",
    ".page",
    ".pag",
    ".skip",
    ".ski",
    ".title",
    "#echo",
    "#print",
];

/// What `.feature` has turned on, of the things that are not always on.
#[derive(Default)]
pub(super) struct Features {
    pub(super) labels_without_colons: bool,
    pub(super) force_range: bool,
}

impl Pass<'_> {
    pub(super) fn directive(&mut self, cursor: &mut Cursor) -> Result {
        let Some(keyword) = cursor.next() else {
            return Ok(());
        };
        match DIRECTIVES
            .iter()
            .find(|(spellings, _)| keyword.is_any(spellings))
        {
            Some((_, handler)) => handler(self, cursor),
            None => Err(self.unsupported(keyword)),
        }
    }

    /// `.assert condition, action [, "message"]`, which is checked at the end.
    fn assert(&mut self, cursor: &mut Cursor) -> Result {
        let condition = self.expression(cursor)?;
        cursor.expect(",")?;
        let severity = if cursor.eat("warning") || cursor.eat("ldwarning") {
            Severity::Warning
        } else if cursor.eat("error") || cursor.eat("lderror") {
            Severity::Error
        } else {
            return Err(cursor.expected("`error` or `warning`"));
        };
        let message = if cursor.eat(",") {
            cursor.text()?
        } else {
            "this assertion is false".into()
        };
        let fault = Fault::new(severity, condition.span, message);
        self.defer(Task::Assert(condition, fault));
        Ok(())
    }

    fn say(&mut self, cursor: &mut Cursor, severity: Severity) -> Result {
        let span = cursor.last;
        self.complain(Fault::new(severity, span, cursor.text()?));
        Ok(())
    }

    /// `.end [start]`
    fn end(&mut self, cursor: &mut Cursor) -> Result {
        self.input.stop();
        self.conditions.clear();
        if !cursor.at_end() {
            let start = self.expression(cursor)?;
            self.defer(Task::Start(start));
        }
        Ok(())
    }

    fn set_cpu(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.text()?.to_ascii_uppercase();
        let is_named = |cpu: &Cpu| {
            cpu.name() == name
                || (*cpu == Cpu::Cmos && ["65SC02", "W65C02"].contains(&name.as_str()))
        };
        let cpu = Cpu::ALL.into_iter().find(is_named).ok_or_else(|| {
            error(cursor.last, format!("the {name} is not supported"))
                .help("the processors are \"6502\", \"6502X\" and \"65C02\"")
        })?;
        self.use_cpu(cpu)
    }

    fn use_cpu(&mut self, cpu: Cpu) -> Result {
        self.cpu = cpu;
        Ok(())
    }

    fn feature(&mut self, cursor: &mut Cursor) -> Result {
        loop {
            let name = cursor.name()?;
            let setting = cursor.next_if(|token| token.is_any(&["+", "-", "on", "off"]));
            let on = !setting.is_some_and(|token| token.is_any(&["-", "off"]));
            match name.text.to_ascii_lowercase().as_str() {
                "labels_without_colons" => self.features.labels_without_colons = on,
                "force_range" => self.features.force_range = on,
                "string_escapes" => self.input.escapes = on,
                // To ignore this one would turn `lda [ptr],y` into another instruction.
                "bracket_as_indirect" if on => {
                    return Err(error(name.span, "`bracket_as_indirect` is not supported"));
                }
                // The rest are always on, or allow spellings that are refused where they are used.
                _ => {}
            }
            if !cursor.eat(",") {
                return Ok(());
            }
        }
    }

    fn unsupported(&self, keyword: &Token) -> Box<Fault> {
        let fault = error(
            keyword.span,
            format!("`{}` is not a supported directive", keyword.text),
        );
        if keyword.is_any(&[
            ".import",
            ".importzp",
            ".forceimport",
            ".reloc",
            ".constructor",
            ".destructor",
            ".interruptor",
        ]) {
            return fault.help(
                "it needs a linker, and this is one absolute program: `.include` the other source",
            );
        }
        if !self.is_news(self.row(), keyword.span) {
            return fault;
        }
        fault.suggest(
            &keyword.text,
            DIRECTIVES
                .iter()
                .flat_map(|(spellings, _)| spellings.iter().copied()),
        )
    }
}
