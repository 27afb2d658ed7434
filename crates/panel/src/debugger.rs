//! The debugger's pane: a dark instrument with buttons, code, registers and memory.

mod line;

use crate::canvas::{Canvas, Shape};
use crate::colour::{AMBER, BLACK, Colour, WHITE, rgb};
use crate::font::{Face, Style};
use crate::geometry::{Rect, rect};
use crate::piece::{Arrangement, Piece};
use crate::{Control, Scene, map};
pub use line::{Band, Line, Span, Spot, Tone, Tool};

const EDGE: f32 = 12.0;
const ROW: f32 = 18.0;
const KEY_HEIGHT: f32 = 28.0;
/// Room at each end of a row for the marks round its text.
const OVERHANG: f32 = 4.0;

const TYPE: Style = Face::Mono.style(13.3, rgb(0xe4e9e6));
const COLUMN: f32 = 8.0;

const FAINT: Colour = rgb(0x8b969c);
const GREEN: Colour = rgb(0x4cd07c);
const RED: Colour = rgb(0xff5a48);

/// What the pane shows. The rows that it has no room for are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Debugger {
    /// Whether the first button is Pause, and not Continue.
    pub is_running: bool,
    /// Whether there is a byte for the lower buttons to work on.
    pub has_byte: bool,
    /// Why the machine has stopped.
    pub headline: Line,
    /// With the flags.
    pub registers: Line,
    /// An instruction to each.
    pub code: Vec<Line>,
    /// A heading, and then rows of memory with the calls beside them.
    pub memory: Vec<Line>,
}

/// How much text a pane has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// In every line.
    pub columns: usize,
    /// Rows of code.
    pub code: usize,
    /// Rows of memory, without their heading.
    pub memory: usize,
}

/// A place in the pane that is painted as one.
#[derive(PartialEq)]
pub(crate) enum Part {
    /// With what the mouse is over, if that is in it.
    Line(Line, Option<Spot>),
    Key(Tool, KeyState),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum KeyState {
    Idle,
    Ready,
    Pointed,
}

/// The first row of each section.
struct Sections {
    room: Room,
    keys: Rect,
    headline: Rect,
    registers: Rect,
    code: Rect,
    memory: Rect,
    byte_keys: Rect,
}

impl Sections {
    fn of(case: Rect) -> Sections {
        let strip = |y: f32, h: f32| rect(case.x + EDGE, y, case.w - 2.0 * EDGE, h);
        let keys = strip(case.y + EDGE, KEY_HEIGHT);
        let headline = strip(keys.bottom() + 7.0, ROW + 2.0);
        let registers = strip(headline.bottom(), ROW + 2.0);
        let code = strip(registers.bottom() + 11.0, ROW);
        let byte_keys = strip(case.bottom() - EDGE - 24.0, 24.0);
        let rows = ((byte_keys.y - 5.0 - 11.0 - code.y) / ROW) as usize - 1;
        let room = Room {
            columns: ((keys.w - 2.0 * OVERHANG) / COLUMN) as usize,
            code: rows - rows / 3,
            memory: rows / 3,
        };
        Sections {
            room,
            keys,
            headline,
            registers,
            code,
            memory: strip(byte_keys.y - 5.0 - (room.memory + 1) as f32 * ROW, ROW),
            byte_keys,
        }
    }
}

pub(crate) fn room(case: Rect) -> Room {
    Sections::of(case).room
}

pub(crate) fn paint_case(canvas: &mut Canvas, case: Rect) {
    let Sections { code, memory, .. } = Sections::of(case);
    map::paint_glass(canvas, case);
    for section in [code, memory] {
        let rule = rect(section.x, section.y - 6.0, section.w, 1.0);
        canvas.block(rule, WHITE.faded(0.13));
    }
}

pub(crate) fn arrange(all: &mut Arrangement, case: Rect, pane: &Debugger, scene: &Scene) {
    let at = Sections::of(case);
    let pointed = match scene.pointed {
        Some(Control::Debugger(spot)) => Some(spot),
        _ => None,
    };
    let first = if pane.is_running {
        Tool::Pause
    } else {
        Tool::Continue
    };
    let close = rect(
        at.keys.right() - KEY_HEIGHT,
        at.keys.y,
        KEY_HEIGHT,
        KEY_HEIGHT,
    );
    let upper = [
        first,
        Tool::Step,
        Tool::Over,
        Tool::Out,
        Tool::Back,
        Tool::Reverse,
    ];
    let upper = spread(
        Rect {
            w: at.keys.w - close.w - 8.0,
            ..at.keys
        },
        upper,
    );
    let lower = [Tool::Insert, Tool::Remove, Tool::Who];
    let lower = spread(
        Rect {
            w: 41.0 * COLUMN,
            ..at.byte_keys
        },
        lower,
    );
    let keys = upper
        .into_iter()
        .chain([(close, Tool::Close)])
        .map(|key| (key, true));
    for ((place, tool), is_ready) in keys.chain(lower.map(|key| (key, pane.has_byte))) {
        let state = match pointed == Some(Spot::Tool(tool)) {
            _ if !is_ready => KeyState::Idle,
            true => KeyState::Pointed,
            false => KeyState::Ready,
        };
        let piece = Piece::Debugger(Part::Key(tool, state));
        all.offer(place, piece, Control::Debugger(Spot::Tool(tool)));
    }

    let rows = |first: Rect, count| (0..count).map(move |row| first.moved(0.0, row as f32 * ROW));
    let lines = [
        (at.headline, &pane.headline),
        (at.registers, &pane.registers),
    ]
    .into_iter();
    let lines = lines.chain(rows(at.code, at.room.code).zip(&pane.code));
    for (place, line) in lines.chain(rows(at.memory, at.room.memory + 1).zip(&pane.memory)) {
        let spans = line.spans.iter();
        let spans = spans.filter_map(|span| Some((surround(place, span), span.spot?)));
        let spots = Vec::from_iter(line.spot.map(|spot| (place, spot)).into_iter().chain(spans));
        let pointed = pointed.filter(|pointed| spots.iter().any(|(_, spot)| spot == pointed));
        all.show(place, Piece::Debugger(Part::Line(line.clone(), pointed)));
        let control = |(place, spot)| (place, Control::Debugger(spot));
        all.controls.extend(spots.into_iter().map(control));
    }
}

/// Shares a strip out among keys, by the lengths of their labels.
fn spread<const N: usize>(strip: Rect, tools: [Tool; N]) -> [(Rect, Tool); N] {
    // The first key keeps its size when it changes its word.
    let width = |tool| match tool {
        Tool::Pause => 8.0 * 7.0,
        tool => legend(tool).0.len() as f32 * 7.0,
    };
    let padding = (strip.w - tools.map(width).iter().sum::<f32>()) / N as f32;
    let mut x = strip.x;
    tools.map(|tool| {
        let left = x.round();
        x += width(tool) + padding;
        (rect(left, strip.y, x.round() - left, strip.h), tool)
    })
}

/// A key's word, and the host's key that does the same.
fn legend(tool: Tool) -> (&'static str, &'static str) {
    match tool {
        Tool::Continue => ("Continue", "R"),
        Tool::Pause => ("Pause", "F6"),
        Tool::Step => ("Step", "S"),
        Tool::Over => ("Over", "O"),
        Tool::Out => ("Out", "U"),
        Tool::Back => ("Back", "Z"),
        Tool::Reverse => ("Reverse", "V"),
        Tool::Insert => ("Insert", "I"),
        Tool::Remove => ("Remove", "X"),
        Tool::Who => ("Who wrote it?", "W"),
        Tool::Close => ("", ""),
    }
}

/// A span's text with half a column at each end, so that neighbours meet.
fn surround(row: Rect, span: &Span) -> Rect {
    let width = (span.end() - span.column + 1) as f32 * COLUMN;
    rect(row.x + span.column as f32 * COLUMN, row.y, width, row.h)
}

impl Part {
    pub(crate) fn paint(&self, canvas: &mut Canvas, place: Rect) {
        match self {
            Part::Line(line, pointed) => paint_line(canvas, place, line, *pointed),
            Part::Key(tool, state) => paint_key(canvas, place, *tool, *state),
        }
    }
}

fn paint_key(canvas: &mut Canvas, place: Rect, tool: Tool, state: KeyState) {
    let cap = Rect::around(place.centre(), place.w - 4.0, place.h - 2.0);
    let (face, ink) = match state {
        KeyState::Idle => (rgb(0x1a1e21), rgb(0x626c72)),
        KeyState::Ready => (rgb(0x333a3f), rgb(0xeef0ee)),
        KeyState::Pointed => (rgb(0x4a535a), WHITE),
    };
    let shades = [
        (0.0, face.towards(WHITE, 0.07)),
        (1.0, face.towards(BLACK, 0.15)),
    ];
    canvas.shaded(cap, 5.0, &shades);
    let ((x, y), (word, key)) = (cap.centre(), legend(tool));
    if tool == Tool::Close {
        canvas.line((x - 3.5, y - 3.5), (x + 3.5, y + 3.5), 1.4, ink);
        canvas.line((x - 3.5, y + 3.5), (x + 3.5, y - 3.5), 1.4, ink);
    }
    let hint = if state == KeyState::Idle { ink } else { AMBER };
    let (large, small) = (
        Face::Sans.style(12.5, ink),
        Face::SansBold.style(10.0, hint),
    );
    let left = x - (large.width(word) + 6.0 + small.width(key)) / 2.0;
    canvas.text_from(word, (left, y), large);
    canvas.text_from(key, (left + large.width(word) + 6.0, y + 0.5), small);
}

fn paint_line(canvas: &mut Canvas, place: Rect, line: &Line, pointed: Option<Spot>) {
    let y = place.centre().1;
    match line.band {
        Some(Band::Current) => canvas.slab(place, 3.0, GREEN.faded(0.2)),
        Some(Band::Guilty) => canvas.slab(place, 3.0, RED.faded(0.3)),
        Some(Band::Cursor) => canvas.slab(place, 3.0, WHITE.faded(0.11)),
        None => {}
    }
    let is_pointed = matches!(pointed, Some(Spot::Instruction(_)));
    if line.has_breakpoint || is_pointed {
        let opacity = if line.has_breakpoint { 1.0 } else { 0.35 };
        canvas.disc((place.x + 8.0, y), 4.8, RED.faded(opacity));
    }
    if line.band == Some(Band::Current) {
        let x = place.x + 16.0;
        let arrow = Shape::polygon(&[(x, y - 4.5), (x + 7.5, y), (x, y + 4.5)], 0.6);
        canvas.fill(&arrow, GREEN);
    }
    for span in &line.spans {
        let (face, colour, ground) = match span.tone {
            Tone::Plain => (Face::Mono, TYPE.colour, None),
            Tone::Faint => (Face::Mono, FAINT, None),
            Tone::Name => (Face::Mono, rgb(0x7cb8fc), None),
            Tone::Comment => (Face::Mono, rgb(0x7fb08c), None),
            Tone::Changed => (Face::MonoBold, AMBER, Some(AMBER.faded(0.14))),
            Tone::Lit => (Face::MonoBold, WHITE, Some(rgb(0xc42a1c))),
            Tone::Selected => (Face::MonoBold, BLACK, Some(rgb(0xe4e9e6))),
        };
        let hover = (span.spot.is_some() && span.spot == pointed).then_some(WHITE.faded(0.16));
        if let Some(ground) = ground.or(hover) {
            canvas.slab(surround(place, span).inset(1.0), 3.0, ground);
        }
        let x = place.x + OVERHANG + span.column as f32 * COLUMN;
        canvas.text_from(&span.text, (x, y), face.style(TYPE.size, colour));
    }
}
