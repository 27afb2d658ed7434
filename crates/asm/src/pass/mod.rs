//! The pass over the source.
//!
//! There is only one, as in ca65 and with the same results: each statement's size is settled when
//! it is read, and the values that go in its bytes are filled in at the end. Each module here adds
//! one family of statements to [`Pass`].

mod assignment;
mod comments;
mod conditional;
mod data;
mod defines;
mod directive;
mod expression;
mod finish;
mod functions;
mod include;
mod instruction;
mod layout;
mod macros;
mod records;
mod report;
mod scope;
mod statement;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use crate::assembler::Assembler;
use crate::assembly::Assembly;
use crate::cursor::Cursor;
use crate::diagnostic::{Diagnostic, Errors};
use crate::fault::Result;
use crate::files::Files;
use crate::input::{Input, Line};
use crate::lexer::{Name, Token, spell};
use crate::listing::Row;
use crate::opcodes::Cpu;
use crate::output::Output;
use crate::source::Sources;
use crate::symbols::Symbols;
use crate::syntax::Syntax;

struct Pass<'a> {
    library: include::Library<'a>,
    sources: Sources,
    input: Input,
    /// Every line read so far. The last is the one being assembled.
    rows: Vec<Row>,

    cpu: Cpu,
    features: directive::Features,
    conditions: Vec<conditional::Condition>,
    macros: HashMap<Name, macros::Macro>,
    defines: HashMap<Name, Rc<defines::Define>>,
    charmap: data::Charmap,

    symbols: Symbols,
    scopes: scope::Scopes,
    /// The names that expressions have used.
    used: HashSet<Name>,

    output: Output,
    layout: layout::Layout,
    /// What must wait until every symbol is known.
    deferred: Vec<finish::Deferred>,
    report: report::Report,
}

pub(crate) fn run(
    options: &Assembler,
    path: &Path,
    files: &mut dyn Files,
) -> std::result::Result<Assembly, Errors> {
    let mut symbols = Symbols::new(&options.symbols);
    let mut pass = Pass {
        library: include::Library::new(files, path, options.syntax),
        sources: Sources::default(),
        input: Input::default(),
        rows: Vec::new(),
        cpu: options.cpu,
        features: directive::Features::default(),
        conditions: Vec::new(),
        macros: HashMap::new(),
        defines: HashMap::new(),
        charmap: data::Charmap::default(),
        scopes: scope::Scopes::new(&mut symbols),
        symbols,
        used: HashSet::new(),
        output: Output::new(),
        layout: layout::Layout::default(),
        deferred: Vec::new(),
        report: report::Report::default(),
    };
    let syntax = pass
        .open_main(path)
        .map_err(|message| Errors(vec![Diagnostic::general(&message)]))?;
    pass.output.address = options.origin.unwrap_or(syntax.default_origin()).into();
    while !pass.report.has_stopped() {
        let outcome = match pass.input.next_line(&pass.sources) {
            Ok(Some(line)) => pass.line(line),
            Ok(None) => break,
            Err(fault) => Err(fault),
        };
        if let Err(fault) = outcome {
            pass.complain(fault);
        }
    }
    pass.finish()
}

impl Pass<'_> {
    fn line(&mut self, line: Line) -> Result {
        self.add_row(&line);
        if self.is_skipping() && !self.may_resume(&line.tokens) {
            return self.skip(&mut Cursor::new(&line.tokens, line.syntax, line.span));
        }
        if line.syntax == Syntax::Xa && !line.is_expanded {
            self.check_comment(&line);
        }
        let tokens = self.rewrite(line.tokens)?;
        self.statements(&mut Cursor::new(&tokens, line.syntax, line.span))
    }

    /// Replaces defined names, and then functions of strings and tokens.
    fn rewrite(&mut self, mut tokens: Vec<Token>) -> Result<Vec<Token>> {
        if tokens
            .first()
            .is_some_and(|first| first.is_any(&[".define", "#define"]))
        {
            return Ok(tokens);
        }
        let names_a_define = |first: &Token| {
            first.is_any(&[
                ".ifdef",
                ".ifndef",
                "#ifdef",
                "#ifndef",
                ".undef",
                ".undefine",
                "#undef",
            ])
        };
        if !self.defines.is_empty() && !tokens.first().is_some_and(names_a_define) {
            tokens = self.expand_defines(&tokens, &mut Vec::new())?;
        }
        self.apply_functions(tokens)
    }

    fn add_row(&mut self, line: &Line) {
        self.rows.push(Row {
            span: line.span,
            call_site: self.input.call_site(),
            expansion: line.is_expanded.then(|| spell(&line.tokens)),
            label: None,
            cycles: Vec::new(),
        });
    }

    /// The index of the line being assembled.
    fn row(&self) -> usize {
        self.rows.len().saturating_sub(1)
    }
}
