//! The listing: each line of source beside its address, bytes and cycles.

use std::fmt;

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
    /// The address of its label.
    pub(crate) label: Option<usize>,
    /// The time of each instruction on it.
    pub(crate) cycles: Vec<Cycles>,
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
        let mut pieces = &self.pieces[..];
        let mut file = None;
        for (index, row) in self.rows.iter().enumerate() {
            let own;
            (own, pieces) =
                pieces.split_at(pieces.iter().take_while(|piece| piece.row == index).count());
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
        let total = row.cycles.iter().copied().reduce(|a, b| Cycles {
            least: a.least.saturating_add(b.least),
            varies: a.varies || b.varies,
        });
        let cycles = total.map(|cycles| cycles.to_string()).unwrap_or_default();
        writeln!(
            f,
            "{}",
            format!("{number:>5}  {first:19}{cycles:5}{text}").trim_end()
        )?;
        lines.try_for_each(|line| writeln!(f, "{:7}{line}", ""))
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
