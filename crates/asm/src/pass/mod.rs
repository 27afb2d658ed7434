//! The pass over the source.
//!
//! Each statement's size is settled when it is read, and the values that go in its bytes are filled
//! in at the end. If that took a guess about later lines which proves wrong, the pass is made again:
//! see [`hindsight`]. Each module here adds one family of statements to [`Pass`].

mod assignment;
mod comments;
mod conditional;
mod data;
mod defines;
mod directive;
mod expression;
mod field;
mod finish;
mod functions;
mod hindsight;
mod include;
mod instruction;
mod layout;
mod linking;
mod macros;
mod notes;
mod processor;
mod reference;
mod report;
mod scope;
mod signs;
mod sizing;
mod statement;
mod structs;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::analysis::Analysis;
use crate::assembler::Assembler;
use crate::assembly::Assembly;
use crate::cursor::Cursor;
use crate::diagnostic::Errors;
use crate::dialect::{Dialect, Directive, Test};
use crate::fault::{Result, Severity};
use crate::input::{Frame, Line, LineReader};
use crate::lexer::{Name, Token, spell};
use crate::library::Library;
use crate::limits;
use crate::listing::Row;
use crate::opcodes::Cpu;
use crate::output::Output;
use crate::source::FileId;
use crate::symbols::Symbols;
use hindsight::{Findings, Hindsight};

/// What to assemble, and how.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) options: &'a Assembler,
    pub(crate) main: FileId,
    /// The main file's dialect.
    pub(crate) dialect: &'static Dialect,
    /// Where the program goes until it gives an origin.
    pub(crate) origin: u16,
    /// Whether this only tries a dialect out, and so can stop at the first error.
    pub(crate) is_trial: bool,
}

struct Pass<'a, 'f> {
    job: Job<'a>,
    library: &'a mut Library<'f>,
    input: LineReader,
    /// Every line read so far. The last is the one being assembled.
    rows: Vec<Row>,
    hindsight: Hindsight,

    cpu: Cpu,
    /// Whether `cpu` has ever been the 65C02.
    names_65c02: bool,
    features: directive::Features,
    if_blocks: Vec<conditional::IfBlock>,
    macros: HashMap<Name, macros::Macro>,
    defines: HashMap<Name, Rc<defines::Define>>,
    /// What easy6502's `define` has named.
    operands: HashMap<Name, Vec<Token>>,
    charmap: data::Charmap,

    symbols: Symbols,
    scopes: scope::Scopes,
    /// The names that expressions have used.
    used: HashSet<Name>,
    imports: HashSet<Name>,

    output: Output,
    layout: layout::Layout,
    /// What must wait until every symbol is known.
    deferred: Vec<finish::Deferred>,
    report: report::Report,
    /// Where names are defined and used. Only an analysis takes notes.
    notes: Option<notes::Notes>,
}

/// Assembles the source, and fills in the analysis if there is one.
pub(crate) fn run(
    job: Job,
    library: &mut Library,
    analysis: Option<&mut Analysis>,
) -> std::result::Result<Assembly, Errors> {
    let mut findings = Findings::default();
    for count in 1.. {
        let mut pass = Pass::new(job, library, findings, analysis.is_some());
        pass.read();
        let doubt;
        (findings, doubt) = pass.learn();
        match doubt {
            None => return pass.finish(analysis),
            Some(span) if count == limits::PASSES => return pass.give_up(span, analysis),
            Some(_) => {}
        }
    }
    unreachable!("the last pass returns")
}

impl<'a, 'f> Pass<'a, 'f> {
    fn new(
        job: Job<'a>,
        library: &'a mut Library<'f>,
        findings: Findings,
        takes_notes: bool,
    ) -> Self {
        let mut symbols = Symbols::new(&job.options.symbols, job.dialect.ignores_case);
        symbols.wraps_labels = job.dialect.wraps_labels;
        let cpu = findings.cpu.unwrap_or(job.options.cpu);
        let mut output = Output::new();
        Self {
            job,
            library,
            input: LineReader::default(),
            rows: Vec::new(),
            cpu,
            names_65c02: cpu == Cpu::Cmos,
            features: directive::Features::default(),
            if_blocks: Vec::new(),
            macros: HashMap::new(),
            defines: HashMap::new(),
            operands: HashMap::new(),
            charmap: data::Charmap::default(),
            scopes: scope::Scopes::new(&mut symbols, job.dialect),
            symbols,
            used: HashSet::new(),
            imports: HashSet::new(),
            layout: layout::Layout::new(job, findings.bases, &mut output),
            output,
            hindsight: Hindsight::new(findings),
            deferred: Vec::new(),
            report: report::Report::new(takes_notes),
            notes: takes_notes.then(notes::Notes::default),
        }
    }

    /// Reads all the source, and gives the symbols their values.
    fn read(&mut self) {
        let Job { main, dialect, .. } = self.job;
        self.gather_operands();
        let mut outcome = self.input.push(Frame::file(main, dialect), main.start());
        let mut fatal_errors = 0;
        loop {
            if let Err(fault) = outcome {
                fatal_errors += usize::from(fault.severity == Severity::Fatal);
                self.add_fault(fault);
            }
            self.report.stop_if_mostly_errors();
            let reads_on = self.notes.is_some() && fatal_errors <= limits::FATAL_ERRORS;
            if self.report.has_stopped() && !reads_on {
                break;
            }
            let line = self.input.next_line(&self.library.sources).transpose();
            self.close_macro_scopes();
            let Some(line) = line else { break };
            outcome = line.and_then(|line| self.line(line));
        }
        while let Some(fault) = self.unclosed_if().or_else(|| self.scopes.unclosed()) {
            self.add_fault(fault);
        }
        for circle in self.symbols.settle_all() {
            self.add_fault(circle);
        }
    }

    fn line(&mut self, line: Line) -> Result {
        let (span, dialect, is_expanded) = (line.span, line.dialect, line.is_expanded);
        let outcome = self.assemble_line(line);
        if !is_expanded {
            self.note_context(span, dialect);
        }
        outcome
    }

    fn assemble_line(&mut self, line: Line) -> Result {
        self.add_row(&line);
        if self.is_skipping() && !self.may_resume(&line) {
            self.note_guesses(&line.tokens, line.dialect);
            return self.skip(&mut Cursor::new(&line.tokens, line.dialect, line.span));
        }
        self.report.statements += usize::from(!line.tokens.is_empty());
        if line.dialect.has_xa_statements && !line.is_expanded {
            self.check_comment(&line);
        }
        let tokens = self.rewrite(line.tokens, line.dialect)?;
        self.statements(&mut Cursor::new(&tokens, line.dialect, line.span))
            .inspect_err(|_| self.note_guesses(&tokens, line.dialect))
    }

    /// Replaces defined names, and then functions of strings and tokens.
    fn rewrite(&mut self, mut tokens: Vec<Token>, dialect: &Dialect) -> Result<Vec<Token>> {
        if !dialect.has_functions {
            return self.replace_operands(tokens, dialect);
        }
        match tokens.first().and_then(|first| dialect.directive(first)) {
            Some(Directive::Define) => return Ok(tokens),
            Some(Directive::If(Test::Defined | Test::Preprocessor, _) | Directive::Undefine) => {}
            _ if self.defines.is_empty() => {}
            _ => tokens = self.expand_defines(&tokens, &mut Vec::new())?,
        }
        self.apply_functions(tokens)
    }

    fn add_row(&mut self, line: &Line) {
        self.rows.push(Row {
            span: line.span,
            call_site: self.input.call_site(),
            expansion: line.is_expanded.then(|| spell(&line.tokens)),
            is_skipped: self.is_skipping(),
            label: None,
            cycles: Vec::new(),
        });
    }

    /// The index of the line being assembled.
    fn row(&self) -> usize {
        self.rows.len().saturating_sub(1)
    }
}
