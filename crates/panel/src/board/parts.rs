//! What the components look like. Each is drawn lying along the x axis, about its centre.

use super::copper::paint_joint;
use crate::canvas::{Canvas, Shape, Stops};
use crate::colour::{BLACK, Colour, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Point, Rect, rect};

/// A tenth of an inch, from one pin to the next.
const PITCH: f32 = 8.0;

const LEAD: Colour = rgb(0xc8cccc);
const CENTRE: Point = (0.0, 0.0);

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A 40-pin chip in white ceramic with a gold lid: its type and its date code.
    Ceramic(&'static str, &'static str),
    /// A small chip in black plastic: its type and how many pins it has.
    Plastic(&'static str, usize),
    /// A resistor of so many ohms.
    Resistor(u32),
    Diode,
    Disc,
    Electrolytic(&'static str),
    Transistor,
    Crystal,
    Trimmer,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    kind: Kind,
    centre: Point,
    upright: bool,
}

impl Kind {
    pub(super) const fn at(self, x: f32, y: f32) -> Part {
        Part {
            kind: self,
            centre: (x, y),
            upright: false,
        }
    }

    /// Where the leads enter the board. A chip's top row comes first, each row from the left.
    fn pads(self) -> Vec<Point> {
        let pair = |reach: f32| vec![(-reach, 0.0), (reach, 0.0)];
        let rows = |pins: usize, reach: f32| {
            let x = move |pin| (pin as f32 - (pins / 2 - 1) as f32 / 2.0) * PITCH;
            let row = |y| (0..pins / 2).map(move |pin| (x(pin), y));
            row(-reach).chain(row(reach)).collect()
        };
        match self {
            Kind::Ceramic(..) => rows(40, 24.0),
            Kind::Plastic(_, pins) => rows(pins, 11.0),
            Kind::Resistor(_) => pair(17.0),
            Kind::Diode => pair(12.0),
            Kind::Disc => pair(6.0),
            Kind::Electrolytic(_) => pair(27.0),
            Kind::Transistor => vec![(-6.0, 6.5), (0.0, -8.0), (6.0, 6.5)],
            Kind::Crystal => vec![(29.0, -6.0), (29.0, 6.0)],
            Kind::Trimmer => vec![(-8.0, -14.0), (8.0, -14.0), (0.0, 14.0)],
        }
    }
}

impl Part {
    /// Turned a quarter turn anticlockwise.
    pub(super) const fn upright(mut self) -> Part {
        self.upright = true;
        self
    }

    /// Where a lead enters the board.
    pub(super) fn pad(self, index: usize) -> Point {
        let (x, y) = self.kind.pads()[index];
        let (x, y) = if self.upright { (y, -x) } else { (x, y) };
        (self.centre.0 + x, self.centre.1 + y)
    }

    /// A pad in a chip's top row, which is on the left if the chip is upright.
    pub(super) fn top(self, index: usize) -> Point {
        self.pad(index)
    }

    /// A pad in a chip's other row.
    pub(super) fn bottom(self, index: usize) -> Point {
        self.pad(self.kind.pads().len() / 2 + index)
    }

    pub(super) fn paint_pads(self, canvas: &mut Canvas) {
        for index in 0..self.kind.pads().len() {
            paint_joint(canvas, self.pad(index));
        }
    }

    pub(super) fn paint(self, canvas: &mut Canvas) {
        let canvas = canvas.at(self.centre);
        let canvas = &mut if self.upright {
            canvas.turned()
        } else {
            canvas
        };
        let pads = self.kind.pads();
        match self.kind {
            Kind::Ceramic(name, date) => ceramic(canvas, &pads, name, date),
            Kind::Plastic(name, _) => plastic(canvas, &pads, name),
            Kind::Resistor(ohms) => resistor(canvas, &pads, ohms),
            Kind::Diode => diode(canvas, &pads),
            Kind::Disc => disc(canvas),
            Kind::Electrolytic(value) => electrolytic(canvas, &pads, value),
            Kind::Transistor => transistor(canvas, &pads),
            Kind::Crystal => crystal(canvas, &pads),
            Kind::Trimmer => trimmer(canvas),
        }
    }
}

/// The shoulders of a chip's pins, from its body out to the pads.
fn pins(canvas: &mut Canvas, pads: &[Point], body: Rect, metal: Colour) {
    for &(x, y) in pads {
        let edge = body.h / 2.0 * y.signum();
        canvas.slab(Rect::around((x, edge), 4.4, 4.0), 0.0, metal);
        canvas.slab(Rect::around((x, (edge + y) / 2.0), 1.8, 4.0), 0.0, metal);
    }
}

fn ceramic(canvas: &mut Canvas, pads: &[Point], name: &str, date: &str) {
    let body = Rect::around(CENTRE, 162.0, 41.0);
    canvas.shadow(body, 1.5, 5.0);
    pins(canvas, pads, body, rgb(0xdcb858));
    let glaze = [
        (0.0, WHITE),
        (0.05, rgb(0xeeebe2)),
        (0.94, rgb(0xdcd8cc)),
        (1.0, rgb(0xa09c90)),
    ];
    canvas.shaded(body, 1.5, &glaze);
    // A gold strap grounds the lid to pin 1's end of the package.
    canvas.slab(rect(body.x + 4.0, -1.6, 56.0, 3.2), 0.0, rgb(0xcfa848));
    canvas.disc((body.x + 7.0, 13.0), 2.0, rgb(0x54504a));
    let lid = Rect::around(CENTRE, 44.0, 33.0);
    canvas.slab(lid.inset(-2.0), 3.0, rgb(0xb08c38));
    canvas.shadow(lid, 2.0, 1.2);
    let gold = [
        (0.0, rgb(0xfae8a4)),
        (0.35, rgb(0xe4c060)),
        (0.6, rgb(0xf0d680)),
        (1.0, rgb(0xc49a3a)),
    ];
    canvas.grade(
        &Shape::rounded(lid, 2.0),
        (lid.x, lid.y),
        (lid.right(), lid.bottom()),
        &gold,
    );
    let ink = rgb(0x34302c);
    canvas.label(name, (52.0, -5.0), Face::MonoBold.style(9.5, ink));
    canvas.label(date, (52.0, 7.0), Face::Mono.style(8.0, ink));
}

fn plastic(canvas: &mut Canvas, pads: &[Point], name: &str) {
    let body = Rect::around(CENTRE, pads.len() as f32 / 2.0 * PITCH + 1.0, 16.0);
    canvas.shadow(body, 1.0, 3.5);
    pins(canvas, pads, body, LEAD);
    let epoxy = [
        (0.0, rgb(0x58595c)),
        (0.12, rgb(0x2e2f31)),
        (0.88, rgb(0x212123)),
        (1.0, rgb(0x0c0c0c)),
    ];
    canvas.shaded(body, 1.0, &epoxy);
    canvas.slab(rect(body.x, -2.4, 4.0, 4.8), 1.8, rgb(0x111112));
    canvas.label(name, (1.5, 0.0), Face::Mono.style(8.0, rgb(0xc4c2b8)));
}

/// A cylinder of one colour on a wire, with bands (from, width, colour) round it.
fn axial(
    canvas: &mut Canvas,
    pads: &[Point],
    body: Rect,
    base: Colour,
    bands: &[(f32, f32, Colour)],
) {
    const ROUNDNESS: Stops = &[
        (0.0, BLACK.faded(0.25)),
        (0.16, WHITE.faded(0.1)),
        (0.28, WHITE.faded(0.42)),
        (0.46, WHITE.faded(0.0)),
        (0.6, BLACK.faded(0.08)),
        (1.0, BLACK.faded(0.55)),
    ];
    canvas.line(pads[0], pads[1], 1.3, LEAD);
    canvas.shadow(body, 2.0, body.h * 0.4);
    canvas.slab(body, 2.0, base);
    for &(from, width, colour) in bands {
        canvas.slab(rect(body.x + from, body.y, width, body.h), 0.0, colour);
    }
    canvas.shaded(body, 2.0, ROUNDNESS);
}

fn resistor(canvas: &mut Canvas, pads: &[Point], ohms: u32) {
    #[rustfmt::skip]
    const CODE: [u32; 10] = [
        0x141414, 0x8c5428, 0xdc2c20, 0xf08420, 0xf4d830, 0x30a048, 0x3060d0, 0x9850c8, 0x909090, 0xf0f0f0,
    ];
    let zeros = ohms.ilog10() - 1;
    let figures = ohms / 10_u32.pow(zeros);
    let band = |from, digit: u32| (from, 2.2, rgb(CODE[digit as usize]));
    let tolerance = (15.4, 2.2, rgb(0xd0ac50));
    let bands = [
        band(2.6, figures / 10),
        band(6.6, figures % 10),
        band(10.6, zeros),
        tolerance,
    ];
    axial(
        canvas,
        pads,
        Rect::around(CENTRE, 21.0, 7.0),
        rgb(0x5c3420),
        &bands,
    );
}

fn diode(canvas: &mut Canvas, pads: &[Point]) {
    let cathode = (2.0, 2.2, rgb(0x181818));
    axial(
        canvas,
        pads,
        Rect::around(CENTRE, 13.0, 5.4),
        rgb(0xdc6c34),
        &[cathode],
    );
}

fn electrolytic(canvas: &mut Canvas, pads: &[Point], value: &str) {
    let bands = [(1.5, 1.5, LEAD), (6.0, 1.8, rgb(0x1c4880))];
    axial(
        canvas,
        pads,
        Rect::around(CENTRE, 42.0, 16.0),
        rgb(0x3c80cc),
        &bands,
    );
    canvas.label(value, (3.5, 1.2), Face::SansBold.style(6.5, rgb(0x0c1c34)));
}

/// A ceramic disc capacitor, standing on edge.
fn disc(canvas: &mut Canvas) {
    let body = Rect::around(CENTRE, 16.0, 6.4);
    canvas.shadow(body, 3.2, 4.0);
    let lens = Shape::polygon(&[(-11.0, 0.0), (0.0, -5.0), (11.0, 0.0), (0.0, 5.0)], 6.0);
    canvas.slab(body.inset(0.8), 2.4, rgb(0xa85c20));
    let clay = [
        (0.0, rgb(0xf4b868)),
        (0.45, rgb(0xdc8c38)),
        (1.0, rgb(0x8c4814)),
    ];
    canvas.grade(&lens, (0.0, body.y), (0.0, body.bottom()), &clay);
}

/// A TO-92 case from above: round, with one flat side.
fn transistor(canvas: &mut Canvas, pads: &[Point]) {
    for &pad in pads {
        canvas.line(CENTRE, pad, 1.2, LEAD);
    }
    canvas.shadow(rect(-6.5, -6.0, 13.0, 11.0), 5.0, 4.5);
    let outline = |radius: f32| {
        let corners: Vec<Point> = (0..=12)
            .map(|step| (140.0 + step as f32 * 260.0 / 12.0).to_radians())
            .map(|angle| (radius * angle.cos(), radius * angle.sin()))
            .collect();
        Shape::polygon(&corners, 1.0)
    };
    let (from, to) = ((-4.0, -7.0), (3.0, 5.0));
    canvas.grade(
        &outline(7.4),
        from,
        to,
        &[(0.0, rgb(0x74767a)), (0.6, rgb(0x141415))],
    );
    canvas.grade(
        &outline(6.4),
        from,
        to,
        &[(0.0, rgb(0x38393c)), (1.0, rgb(0x1c1c1e))],
    );
}

/// The can lies on its side.
fn crystal(canvas: &mut Canvas, pads: &[Point]) {
    for &(x, y) in pads {
        canvas.line((0.0, y), (x, y), 1.3, LEAD);
    }
    let can = Rect::around(CENTRE, 42.0, 32.0);
    canvas.shadow(can, 4.0, 6.0);
    let steel = [
        (0.0, rgb(0x8c9294)),
        (0.12, rgb(0xf6f8f8)),
        (0.3, rgb(0xccd0d2)),
        (0.78, rgb(0xaeb4b6)),
        (1.0, rgb(0x54595c)),
    ];
    canvas.shaded(can, 4.0, &steel);
    let flange = rect(can.right() - 2.5, can.y - 1.5, 3.5, can.h + 3.0);
    canvas.slab(flange.moved(-0.7, 0.0), 1.2, BLACK.faded(0.3));
    canvas.shaded(flange, 1.2, &steel);
    let stamp = rgb(0x34383c);
    canvas.label("1.000", (-1.5, -4.0), Face::MonoBold.style(8.5, stamp));
    canvas.label("MHz", (-1.5, 5.5), Face::Mono.style(7.5, stamp));
}

/// The potentiometer that tunes the cassette's phase-locked loop.
fn trimmer(canvas: &mut Canvas) {
    let body = Rect::around(CENTRE, 24.0, 24.0);
    canvas.shadow(body, 2.0, 5.0);
    let case = [
        (0.0, rgb(0x78a8e8)),
        (0.08, rgb(0x3068b8)),
        (0.92, rgb(0x24549c)),
        (1.0, rgb(0x142c58)),
    ];
    canvas.shaded(body, 2.0, &case);
    canvas.disc((0.4, 0.8), 8.8, BLACK.faded(0.4));
    canvas.disc(CENTRE, 8.2, rgb(0xc8c4b4));
    canvas.disc((-0.3, -0.4), 7.3, rgb(0xeeeadc));
    canvas.line((-4.4, 3.2), (4.2, -3.6), 2.0, rgb(0x58544a));
}
