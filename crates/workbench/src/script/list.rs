//! `list`: the lines of source round a place.

use super::words::Words;
use crate::debug::Location;
use crate::workbench::Workbench;

/// How many lines are shown before the one that was asked for, and after.
const BEFORE: usize = 4;
const AFTER: usize = 5;

#[derive(Clone, Debug)]
pub(super) enum Where {
    /// The next instruction or, if that has no source or the monitor is idle, the program's first.
    Here,
    Address(u16),
    /// Unlike a location's, it need have no code.
    Line(String, usize),
}

impl Where {
    pub(super) fn parse(words: &mut Words) -> Result<Where, String> {
        words.symbols.ask_for_supplied();
        if words.is_empty() {
            return Ok(Where::Here);
        }
        let word = words.next("a place")?;
        let (file, line) = word.rsplit_once(':').unwrap_or((&word, "1"));
        let file = words.symbols.supplied_path(file).unwrap_or(file);
        let location = Location::parse(&word, words.symbols);
        let is_address = location.as_ref().is_ok_and(|it| it.line().is_none());
        match (line.parse(), words.symbols.text(file)) {
            (Ok(line), Some(_)) if !is_address => Ok(Where::Line(file.into(), line)),
            _ => Ok(Where::Address(location?.address())),
        }
    }

    fn line<'a>(&'a self, bench: &'a Workbench) -> Result<(&'a str, usize), String> {
        let (symbols, pc) = (bench.symbols(), bench.machine().registers().pc);
        let unknown =
            |what: &str| format!("list: no source is known{what}; `disasm` shows the code");
        match self {
            Where::Here => {
                let here = symbols.origin(pc);
                let first = || symbols.first_origin().or(here);
                (here.filter(|_| !bench.awaits_go()).or_else(first)).ok_or_else(|| unknown(""))
            }
            Where::Address(address) => (symbols.origin(*address))
                .ok_or_else(|| unknown(&format!(" for {}", symbols.cell(*address)))),
            Where::Line(file, line) => Ok((file, *line)),
        }
    }
}

/// The file's path, and then numbered lines. `>` marks the one that the machine stands at.
pub(super) fn list(bench: &Workbench, place: &Where) -> Result<String, String> {
    let (symbols, pc) = (bench.symbols(), bench.machine().registers().pc);
    let (file, line) = place.line(bench)?;
    let (path, lines) =
        (symbols.text(file)).ok_or_else(|| format!("list: {file} has not been found"))?;
    if line > lines.len() {
        return Err(format!("list: {path} has only {} lines", lines.len()));
    }
    let mut text = format!("{path}\n");
    for number in line.saturating_sub(BEFORE).max(1)..=(line + AFTER).min(lines.len()) {
        let is_current = symbols.origin(pc) == Some((path, number));
        let mark = if is_current { '>' } else { ' ' };
        text += format!("{mark}{number:>4}  {}", lines[number - 1]).trim_end();
        text += "\n";
    }
    Ok(text)
}
