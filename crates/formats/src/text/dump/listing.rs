//! Assembly listings: dumps with a line of source beside each few bytes.
//!
//! ```text
//! [line number]  address  bytes  [cycles]  [label]  mnemonic or directive ...
//! ```
//!
//! Columns don't survive typing and scanning, so the source vouches for the bytes instead: they
//! are those before a mnemonic, if they make one instruction, or before a directive for data.
//! Where it doesn't, a line is read as that of any dump.

use super::fields::{Fields, address, is_byte, is_garbled_bytes, is_run, split_word};
use super::line::{Address, Line, MARGIN};
use super::source::Statement;
use super::words::without_comment;
use crate::text::is_hex;

/// What `kim1 asm --listing` has above its columns, from the address on.
const OUR_HEADING: &str = "addr  bytes        cyc  source";
const OUR_WIDTH: usize = "addr  bytes        ".len();

/// One line that looks like code may be a remark in a dump.
const FEWEST_LINES: usize = 2;

/// No line number is indented as far as this.
const BYTES_COLUMN: usize = 10;

/// How the lines of a listing are laid out.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// Our own, whose addresses are in this column.
    Ours(usize),
    Other(Style),
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether a line number comes before the address.
    is_numbered: bool,
    /// Whether the bytes have no spaces between them.
    is_packed: bool,
    /// The most space that there is between an address and its bytes.
    widest_lead: usize,
}

/// The evidence for a layout, in lines.
#[derive(Default)]
struct Tally {
    vouched: usize,
    /// The lines with an address, and bytes that are spaced or that the source vouches for.
    addressed: usize,
    packed: usize,
    spaced: usize,
    widest_lead: usize,
}

impl Layout {
    /// The layout that explains most lines, unless the text is no listing.
    pub(super) fn of(text: &str) -> Option<Self> {
        if let Some(column) = text.lines().find_map(|line| line.find(OUR_HEADING)) {
            return Some(Self::Ours(column));
        }
        let plain = Tally::of(text.lines());
        let numbered = Tally::of(text.lines().filter_map(after_line_number));
        let is_numbered = numbered.addressed >= FEWEST_LINES.max(plain.addressed + 1);
        let tally = if is_numbered { &numbered } else { &plain };
        (is_numbered || plain.vouched >= FEWEST_LINES).then_some(Self::Other(Style {
            is_numbered,
            is_packed: tally.packed > tally.spaced,
            widest_lead: tally.widest_lead,
        }))
    }

    /// What a line is. `expected` is the address after the last byte so far.
    pub(super) fn line(self, text: &str, expected: Option<u64>) -> Line {
        match self {
            Self::Ours(column) => our_line(text, column),
            Self::Other(style) => match after_line_number(text) {
                Some(rest) if style.is_numbered && !is_more_bytes(text, expected) => {
                    numbered_line(rest, style)
                }
                _ => plain_line(text, style),
            },
        }
    }
}

impl Tally {
    fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut tally = Self::default();
        for fields in lines.map(Fields::of).filter(|fields| fields.count() > 0) {
            let is_vouched = fields.is_vouched_for(false);
            tally.vouched += usize::from(is_vouched);
            if fields.address.is_some() && (fields.is_vouched_for(true) || !fields.is_packed()) {
                tally.addressed += 1;
            }
            if !fields.may_be_lone_label() {
                tally.widest_lead = tally.widest_lead.max(fields.lead);
            }
            if is_vouched && fields.count() > 1 {
                tally.packed += usize::from(fields.is_packed());
                tally.spaced += usize::from(!fields.is_packed());
            }
        }
        tally
    }
}

fn our_line(text: &str, column: usize) -> Line {
    let columns: String = text.chars().skip(column).take(OUR_WIDTH).collect();
    match Line::of(&columns) {
        line @ (Line::Bytes(..) | Line::Damaged(_)) => line,
        _ => Line::Comment,
    }
}

/// What follows a line number.
fn numbered_line(text: &str, style: Style) -> Line {
    let fields = Fields::of(text);
    let is_vouched = fields.is_vouched_for(style.is_packed);
    match (fields.address, fields.statement) {
        (None, statement) if is_vouched || statement.is_none() && fields.count() > 0 => {
            Line::Damaged("can't tell whether this begins with a line number or an address".into())
        }
        // Source that was not assembled, such as a macro's body, may look like bytes.
        (None, _) => bad_address(text, style).unwrap_or(Line::Prose),
        (_, Some(Statement::Equate)) if fields.count() > 1 && !fields.is_packed() => {
            Line::Damaged("can't tell whether these bytes are data or the value of a name".into())
        }
        _ if fields.count() == 0 && fields.has_no_source() => Line::Comment,
        _ => plain_line(text, style),
    }
}

fn plain_line(text: &str, style: Style) -> Line {
    let fields = Fields::of(text);
    match fields.address {
        _ if fields.is_vouched_for(style.is_packed) => fields.into_line(),
        Some(address) => unvouched_line(text, address, fields, style),
        None => bad_address(text, style).unwrap_or_else(|| Line::of(text)),
    }
}

fn unvouched_line(text: &str, address: Address, fields: Fields, style: Style) -> Line {
    let (has_bytes, is_clear) = (
        fields.count() > 0,
        fields.is_set_apart || fields.has_no_source(),
    );
    let may_have_bytes = has_bytes || is_garbled_bytes(fields.next_word);
    let is_lone_label = fields.lead > style.widest_lead + 2 && fields.may_be_lone_label();
    match (fields.statement, Line::of(text)) {
        _ if is_lone_label => Line::Doubtful(address.value),
        _ if is_abridged(fields.next_word) => {
            Line::Damaged("the listing shows only the first of these bytes".into())
        }
        // Some assemblers show a name's value where the bytes would be.
        (Some(Statement::Equate), _) if !has_bytes || fields.is_packed() => Line::Prose,
        (None, _) if style.is_packed && has_bytes && is_clear => fields.into_line(),
        (_, line @ (Line::Bytes(..) | Line::Number(_) | Line::Run(_))) => line,
        (statement, _) if has_bytes && (statement.is_some() || style.is_packed) => {
            Line::Damaged(fields.fault())
        }
        (None, line @ Line::Damaged(_)) if may_have_bytes => line,
        (None, _) if !may_have_bytes => Line::Prose,
        _ => Line::Doubtful(address.value),
    }
}

/// Refuses a line that would be sound, but for its first word.
fn bad_address(text: &str, style: Style) -> Option<Line> {
    let (first, rest) = split_word(without_comment(text).trim_start_matches(MARGIN));
    let is_like_address = first.len() > 2 && first.contains(char::is_numeric);
    let mut readings = [Fields::after(None, rest), Fields::of(rest)].into_iter();
    let is_code = readings.any(|fields| fields.is_vouched_for(style.is_packed));
    (is_like_address && is_code).then(|| Line::bad_address(first))
}

fn after_line_number(text: &str) -> Option<&str> {
    let (word, rest) = split_word(text.trim_start_matches(MARGIN));
    let digits = word.trim_end_matches([':', '.']);
    digits.parse::<u32>().is_ok().then_some(rest)
}

/// Whether a line has no number after all, but only the bytes that the line above had no room for,
/// with or without their address.
fn is_more_bytes(text: &str, expected: Option<u64>) -> bool {
    let is_expected = |word| address(word).is_some_and(|address| Some(address.value) == expected);
    let (first, rest) = split_word(text);
    let (second, mut words) = (split_word(rest).0, rest.split_whitespace());
    if is_byte(first) {
        let indent = text.len() - text.trim_start().len();
        return words.all(is_byte) && (is_byte(second) || indent >= BYTES_COLUMN);
    }
    is_expected(first) && is_hex(second) && !is_expected(second) && words.all(is_hex)
}

/// ACME ends with `...` the bytes that it has no room for, and DASM with `*`.
fn is_abridged(word: &str) -> bool {
    let shown = word.split_once("...").or(word.split_once('*'));
    shown.is_some_and(|(digits, _)| is_byte(digits) || is_run(digits))
}
