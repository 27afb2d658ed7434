//! The listing: each line of source beside its address, bytes and cycles.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use crate::opcodes::Cycles;
use crate::output::Piece;
use crate::source::{Sources, Span, printable};

const BYTES_PER_LINE: usize = 4;

/// One line that the assembler read.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) span: Span,
    /// Where the macro that it comes from was used.
    pub(crate) call_site: Option<Span>,
    /// The text, if a macro or repeat made it.
    pub(crate) expansion: Option<String>,
    /// Whether a false `.if` left it out.
    pub(crate) is_skipped: bool,
    /// The address of its label.
    pub(crate) label: Option<usize>,
    /// The time of each instruction on it.
    pub(crate) cycles: Vec<Cycles>,
}

/// A line of source, and what came of it. The use of a macro has all that the macro made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedLine {
    /// Its file.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: usize,
    /// The address of its first byte, or else of its label.
    pub address: u16,
    /// Empty for space that is only set aside.
    pub bytes: Vec<u8>,
    /// As in `4` or `2+`. Empty if it has no instruction.
    pub cycles: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub(crate) sources: Sources,
    pub(crate) rows: Vec<Row>,
    /// In the order of their rows.
    pub(crate) pieces: Vec<Piece>,
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, " line  addr  bytes        cyc  source")?;
        let mut file = None;
        for (row, own) in rows_with_pieces(&self.rows, &self.pieces) {
            if row.expansion.is_none() && file.replace(row.span.file) != Some(row.span.file) {
                writeln!(f, "{:31}; ---- {}", "", self.sources[row.span.file].name)?;
            }
            self.write_row(f, row, own)?;
        }
        Ok(())
    }
}

impl Listing {
    fn write_row(&self, f: &mut fmt::Formatter<'_>, row: &Row, pieces: &[Piece]) -> fmt::Result {
        let (number, text) = match &row.expansion {
            None => (
                row.span.line_number().to_string(),
                printable(self.sources.line(row.span)),
            ),
            Some(_) if pieces.is_empty() && row.label.is_none() => return Ok(()),
            Some(text) => ("+".into(), format!("        {}", printable(text))),
        };
        let mut lines = dump(pieces).into_iter();
        let first = lines
            .next()
            .or(row.label.map(|address| format!("{address:04X}")))
            .unwrap_or_default();
        let cycles = total(&row.cycles);
        writeln!(
            f,
            "{}",
            format!("{number:>5}  {first:19}{cycles:5}{text}").trim_end()
        )?;
        lines.try_for_each(|line| writeln!(f, "{:7}{line}", ""))
    }
}

fn rows_with_pieces<'a>(
    rows: &'a [Row],
    mut pieces: &'a [Piece],
) -> impl Iterator<Item = (&'a Row, &'a [Piece])> {
    rows.iter().enumerate().map(move |(index, row)| {
        let count = pieces.iter().take_while(|piece| piece.row == index).count();
        (row, pieces.split_off(..count).unwrap_or_default())
    })
}

/// Each line of source that has an address, with all that it made.
pub(crate) fn lines(sources: &Sources, rows: &[Row], pieces: &[Piece]) -> Vec<ListedLine> {
    let mut lines: Vec<(ListedLine, Vec<Cycles>)> = Vec::new();
    let mut indexes = HashMap::new();
    for (row, pieces) in rows_with_pieces(rows, pieces) {
        let pieces = || pieces.iter().filter(|piece| piece.length > 0);
        let Some(address) = pieces().next().map(|piece| piece.address).or(row.label) else {
            continue;
        };
        let place = row.call_site.unwrap_or(row.span);
        let index = *indexes.entry((place.file, place.line)).or_insert_with(|| {
            let line = ListedLine {
                file: sources[place.file].name.clone(),
                line: place.line_number(),
                address: address as u16,
                bytes: Vec::new(),
                cycles: String::new(),
            };
            lines.push((line, Vec::new()));
            lines.len() - 1
        });
        let (line, cycles) = &mut lines[index];
        line.bytes.extend(pieces().flat_map(|piece| &piece.bytes));
        cycles.extend(&row.cycles);
    }
    let timed = |(line, cycles): (_, Vec<_>)| ListedLine {
        cycles: total(&cycles),
        ..line
    };
    lines.into_iter().map(timed).collect()
}

/// The time of some instructions together.
fn total(cycles: &[Cycles]) -> String {
    let least: usize = cycles.iter().map(|each| usize::from(each.least)).sum();
    match cycles {
        [] => String::new(),
        _ if cycles.iter().any(|each| each.varies) => format!("{least}+"),
        _ => least.to_string(),
    }
}

/// Lines of an address and a few bytes.
fn dump(pieces: &[Piece]) -> Vec<String> {
    let mut lines = Vec::new();
    for piece in pieces.iter().filter(|piece| piece.length > 0) {
        if piece.bytes.is_empty() {
            lines.push(format!("{:04X}", piece.address));
        }
        for (address, bytes) in (piece.address..)
            .step_by(BYTES_PER_LINE)
            .zip(piece.bytes.chunks(BYTES_PER_LINE))
        {
            let bytes: String = bytes.iter().map(|byte| format!(" {byte:02X}")).collect();
            lines.push(format!("{address:04X} {bytes}"));
        }
    }
    lines
}
