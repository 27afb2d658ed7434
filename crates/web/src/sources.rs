//! The editor's side of things: which source is shown, its breakpoints, and its review.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use kim1_asm::{Caret, Cpu, Diagnostic, Instruction, Syntax};
use kim1_desk::load::{self, Card, whole_source};
use kim1_desk::{Draft, Files, is_editable};
use kim1_programs::EXAMPLES;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::debugger::spaced;
use crate::folder::plain;
use crate::view::{Pane, Verdict};
use crate::{Kim, to_page};

/// Somebody who has no source yet is given the first example, under this name.
const STARTER: &str = "program.s";

/// The number is the format's version.
const PREFERENCES: &str = ".state/editor-1.json";

/// The assembler's own limit.
const MEGABYTES: u64 = 8;

#[derive(Default)]
pub(crate) struct Sources {
    /// Until the editor is opened, or a source is, there is none.
    shown: Option<PathBuf>,
    /// The lines that have a mark in the margin.
    marks: BTreeMap<PathBuf, Vec<usize>>,
    /// The files whose lines are no longer those of the program that is loaded.
    edited: BTreeSet<PathBuf>,
    /// The last review that the page has asked for.
    review: Option<kim1_desk::Review>,
    /// The example that was on the desk when the editor last looked.
    example: Option<&'static str>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    /// The file that was edited last.
    shown: Option<PathBuf>,
    /// For the sources whose dialect has been chosen.
    dialects: BTreeMap<PathBuf, String>,
}

/// What the editor has before it.
#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Editing {
    names: Vec<PathBuf>,
    /// The name and the title of each example.
    examples: Vec<(&'static str, &'static str)>,
    shown: PathBuf,
    pub text: String,
    dialects: Vec<&'static str>,
    /// Empty unless one has been chosen.
    dialect: String,
}

/// What the assembler makes of the file that is shown.
#[derive(Serialize, Tsify)]
pub struct Review {
    faults: Vec<Fault>,
    lines: Vec<Listed>,
    /// The dialect that it was read in.
    dialect: Option<&'static str>,
    verdict: Verdict,
}

#[derive(Serialize, Tsify)]
struct Fault {
    line: usize,
    /// In characters from the start of the line.
    from: usize,
    to: usize,
    is_error: bool,
    message: String,
}

/// A line's address, bytes and cycles.
#[derive(Serialize, Tsify)]
struct Listed {
    line: usize,
    text: String,
}

#[wasm_bindgen]
impl Kim {
    /// Shows another source.
    pub fn show_source(&mut self, name: &str) {
        self.sources.shown = Some(name.into());
        self.shown.doubt();
    }

    /// Shows an example as it comes. If a copy of it has been changed, this is another.
    pub fn show_example(&mut self, name: &str) {
        let Some(text) = load::bundled(name).map(whole_source) else {
            return;
        };
        let is_unchanged = |path: &PathBuf| {
            let bytes = self.folder.bytes(path);
            path.to_string_lossy().starts_with(name)
                && bytes.is_some_and(|it| it.as_ref() == text.as_bytes())
        };
        let copy = self.folder.users_files().into_iter().find(is_unchanged);
        let path = copy.unwrap_or_else(|| {
            let path = self.folder.spare_name(format!("{name}.s").as_ref());
            self.folder.lend(&path, text.into());
            path
        });
        self.show_source(&path.to_string_lossy());
    }

    /// Takes the shown source as it now stands, with the lines of its breakpoints.
    pub fn edit(&mut self, text: String, marks: Vec<usize>) {
        let path = self.shown_source();
        self.shown.note_edit(&text);
        self.folder.keep(&path, text.into());
        // Those that came with it must outlast a reload too.
        for other in self.folder.users_files() {
            if let Some(bytes) = self.folder.bytes(&other)
                && is_editable(&other)
                && !self.folder.is_kept(&other)
                && other.iter().next() == path.iter().next()
            {
                self.folder.keep(&other, bytes.as_ref().into());
            }
        }
        self.prefer(|preferences| preferences.shown = Some(path.clone()));
        self.sources.marks.insert(path.clone(), marks);
        self.sources.edited.insert(path);
    }

    /// Gives the shown source these breakpoints. Those in edited lines wait for the next run.
    pub fn set_breakpoints(&mut self, lines: Vec<usize>) {
        let path = self.shown_source();
        if !self.sources.edited.contains(&path) {
            self.desk.set_line_breakpoints(&path, &lines);
        }
        self.sources.marks.insert(path, lines);
        self.shown.doubt();
    }

    /// Has the shown source read in this dialect or, with none, in the one that it seems to be in.
    pub fn choose_dialect(&mut self, name: &str) {
        let main = self.main_source();
        self.prefer(|preferences| match name {
            "" => _ = preferences.dialects.remove(&main),
            _ => _ = preferences.dialects.insert(main, name.into()),
        });
    }

    /// Makes a new source beside the shown one, or renames that. Gives the reason if it can't.
    pub fn name_source(&mut self, name: &str, is_renaming: bool) -> Option<String> {
        let (old, name) = (self.shown_source(), name.trim());
        let mut new = old.with_file_name(name);
        if name.starts_with('.') || name.contains(['/', '\\']) || name.len() > 100 {
            return Some("Use a short name, with no slash and no dot at its start.".into());
        }
        if !is_editable(&new) {
            new.add_extension("s");
        }
        if self.folder.stat(&new).is_some() {
            return (new != old || !is_renaming).then(|| "There is a file of that name.".into());
        }
        match is_renaming {
            true => self.folder.rename(&old, &new),
            false => self.folder.keep(&new, Vec::new()),
        }
        self.prefer(|preferences| {
            preferences.shown = Some(new.clone());
            if let Some(dialect) = preferences.dialects.get(&old).filter(|_| is_renaming) {
                preferences.dialects.insert(new.clone(), dialect.clone());
            }
        });
        self.sources.shown = Some(new);
        None
    }

    /// Assembles the shown source, or the one that includes it.
    pub fn review(&mut self) -> Ts<Review> {
        let (shown, main) = (self.shown_source(), self.main_source());
        let is_shown = |file: &str| plain(file.as_ref()) == shown;
        let review = self.desk.review(self.draft(&main));
        let fault = |found: &Diagnostic| {
            let (_, line) = found.location().filter(|(file, _)| is_shown(file))?;
            let (columns, help) = (found.columns()?, found.help().unwrap_or_default());
            Some(Fault {
                line,
                from: columns.start,
                to: columns.end,
                is_error: found.is_error(),
                message: format!("{}\n{help}", found.message()).trim_end().into(),
            })
        };
        let lines = review.analysis.lines.iter();
        let lines = lines.filter(|line| is_shown(&line.file)).map(|line| {
            let (address, cycles) = (line.address, &line.cycles);
            let bytes = match &line.bytes[..] {
                long @ [_, _, _, _, ..] => spaced(&long[..2]) + " ..",
                short => spaced(short),
            };
            let text = format!("{address:04X} {bytes:8} {cycles}");
            let line = line.line;
            Listed { line, text }
        });
        let shown = to_page(&Review {
            faults: review
                .analysis
                .diagnostics
                .iter()
                .filter_map(fault)
                .collect(),
            lines: lines.collect(),
            dialect: review.analysis.syntax.map(Syntax::name),
            verdict: match &review.verdict {
                Ok(verdict) => Verdict::of(verdict),
                Err(cause) => Verdict::error(cause),
            },
        });
        self.sources.review = Some(review);
        shown
    }

    /// What the last review has to say of the word at a line, from 1, and a character, from 0.
    pub fn explain(&mut self, line: usize, column: usize) -> Option<String> {
        let (shown, review) = (self.shown_source(), self.sources.review.as_ref()?);
        let file = (review.analysis.files()).find(|file| plain(Path::new(&***file)) == shown)?;
        Some(review.hover(Caret { file, line, column })?.text)
    }

    /// Assembles it and runs it, with its breakpoints.
    pub fn run_source(&mut self) {
        let main = self.main_source();
        if self.desk.run_source(self.draft(&main)) {
            self.sources.example = self.running_example();
            self.sources.edited.clear();
            for (path, lines) in &self.sources.marks {
                self.desk.set_line_breakpoints(path, lines);
            }
        }
    }

    /// For colouring.
    pub fn mnemonics(&self) -> Vec<String> {
        let names = |cpu| (0..=0xFF).map(move |it| Instruction::decode(cpu, 0, [it, 0, 0]));
        let all = names(Cpu::Undocumented).chain(names(Cpu::Cmos));
        all.filter_map(|it| Some(it.mnemonic()?.into())).collect()
    }
}

impl Kim {
    /// Has the editor go to a source that has just been loaded, or could not be.
    pub(crate) fn take_up_source(&mut self, path: &Path, needs_editing: bool) {
        self.sources.shown = Some(path.into());
        self.sources.example = self.running_example();
        self.sources.edited.clear();
        if needs_editing {
            self.set_pane(Pane::Editor, true);
        }
        self.shown.doubt();
    }

    /// Shows the source of an example that has been started, unless a copy of it is shown already.
    pub(crate) fn follow_example(&mut self) {
        let running = self.running_example();
        if std::mem::replace(&mut self.sources.example, running) != running
            && let Some(name) = running
            && !self.shown_source().to_string_lossy().starts_with(name)
        {
            self.show_example(name);
        }
    }

    fn running_example(&self) -> Option<&'static str> {
        let manual = self.desk.view().manual?;
        Some(EXAMPLES.iter().find(|it| it.manual == manual)?.name)
    }

    pub(crate) fn editing(&mut self) -> Editing {
        let (shown, main) = (self.shown_source(), self.main_source());
        let mut names = self.folder.users_files();
        names.retain(|path| is_editable(path));
        let bytes = self.folder.bytes(&shown);
        let exact = bytes.and_then(|bytes| String::from_utf8(bytes.as_ref().into()).ok());
        // Decoding trims the last line's end, and that would move the cursor.
        let exact = exact.filter(|text| !text.contains(['\r', '\0', '\x1A', '\u{FEFF}']));
        let decoded = || {
            (&self.folder as &dyn Files)
                .read_text(&shown, MEGABYTES)
                .ok()
        };
        Editing {
            text: exact.or_else(decoded).unwrap_or_default(),
            names,
            examples: Vec::from_iter(EXAMPLES.iter().map(|it| (it.name, Card::from(it).title()))),
            shown,
            dialects: Syntax::ALL.map(Syntax::name).into(),
            dialect: self
                .preferences()
                .dialects
                .remove(&main)
                .unwrap_or_default(),
        }
    }

    /// The shown source's lines that have a breakpoint, and the one where the machine stands.
    pub(crate) fn marked_lines(&mut self) -> (Vec<usize>, Option<usize>) {
        let path = self.shown_source();
        let is_current = !self.sources.edited.contains(&path);
        let marks = self.sources.marks.entry(path.clone()).or_default();
        if let Some(lines) = self.desk.line_breakpoints(&path).filter(|_| is_current) {
            *marks = lines;
        }
        let here = self
            .stopping_place()
            .filter(|it| is_current && it.0 == path);
        (self.sources.marks[&path].clone(), here.map(|it| it.1))
    }

    /// The file and line where the debugger has the machine standing.
    pub(crate) fn stopping_place(&self) -> Option<(PathBuf, usize)> {
        let seen = self.desk.view().debugger?;
        let stands = !seen.is_running && seen.keying.is_none();
        let place = seen.source.as_ref().filter(|_| stands)?;
        Some((plain(place.file.as_ref()), place.line))
    }

    pub(crate) fn main_source(&mut self) -> PathBuf {
        let shown = self.shown_source();
        self.desk.main_source(&shown)
    }

    pub(crate) fn draft<'a>(&self, path: &'a Path) -> Draft<'a> {
        let dialect = self.preferences().dialects.remove(path);
        let syntax = dialect.as_deref().and_then(Syntax::named);
        Draft { path, syntax }
    }

    /// The source in the editor. If there is none, it is the one edited last, or any, or a new one.
    fn shown_source(&mut self) -> PathBuf {
        let exists = |path: &PathBuf| self.folder.bytes(path).is_some();
        let any = || (self.folder.users_files().into_iter()).find(|path| is_editable(path));
        let found = self.sources.shown.clone().filter(exists);
        let found = found.or_else(|| self.preferences().shown.filter(exists));
        let shown = found.or_else(any).unwrap_or_else(|| {
            (self.folder).lend(STARTER.as_ref(), whole_source(&EXAMPLES[0]).into());
            STARTER.into()
        });
        self.sources.shown.insert(shown).clone()
    }

    fn preferences(&self) -> Preferences {
        let file = self.folder.bytes(PREFERENCES.as_ref());
        let read = file.and_then(|file| serde_json::from_slice(file.as_ref()).ok());
        read.unwrap_or_default()
    }

    fn prefer(&self, change: impl FnOnce(&mut Preferences)) {
        let json = |preferences: &Preferences| serde_json::to_vec(preferences).unwrap_or_default();
        let mut preferences = self.preferences();
        let old = json(&preferences);
        change(&mut preferences);
        if json(&preferences) != old {
            self.folder.keep(PREFERENCES.as_ref(), json(&preferences));
        }
    }
}
