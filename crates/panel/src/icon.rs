//! The buttons' pictures, each about 18 units across and centred on the origin.

use crate::Button;
use crate::canvas::{Canvas, Shape};
use crate::colour::Colour;
use crate::font::Face;
use crate::geometry::{Point, Rect, rect};

struct Pen<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    colour: Colour,
}

impl Pen<'_, '_> {
    fn draw(&mut self, shape: &Shape) -> &mut Self {
        self.canvas.stroke(shape, 1.4, self.colour);
        self
    }

    fn line(&mut self, points: &[Point]) -> &mut Self {
        self.draw(&Shape::route(points, 0.6))
    }

    fn frame(&mut self, w: f32, h: f32, radius: f32) -> &mut Self {
        self.draw(&Shape::rounded(Rect::around((0.0, 0.0), w, h), radius))
    }

    /// Clockwise between two hours of a clock's face.
    fn arc(&mut self, (x, y): Point, radius: f32, from: f32, to: f32) -> &mut Self {
        let points: [Point; 25] = std::array::from_fn(|step| {
            let hour = from + (to - from) * step as f32 / 24.0;
            let (sin, cos) = (hour * 30.0).to_radians().sin_cos();
            (x + radius * sin, y - radius * cos)
        });
        self.draw(&Shape::route(&points, 0.0))
    }

    fn solid(&mut self, corners: &[Point]) -> &mut Self {
        self.canvas.fill(&Shape::polygon(corners, 0.6), self.colour);
        self
    }

    fn slab(&mut self, shape: Rect) -> &mut Self {
        self.canvas.slab(shape, 0.8, self.colour);
        self
    }

    fn dot(&mut self, centre: Point, radius: f32) -> &mut Self {
        self.canvas.disc(centre, radius, self.colour);
        self
    }
}

/// Buttons that have only words get nothing.
#[rustfmt::skip]
pub(crate) fn paint(canvas: &mut Canvas, button: Button, lit: bool, colour: Colour) {
    const CONE: &[Point] = &[(-9., -3.), (-5., -3.), (0., -7.5), (0., 7.5), (-5., 3.), (-9., 3.)];
    const TRAY: &[Point] = &[(-7.5, 3.), (-7.5, 7.5), (7.5, 7.5), (7.5, 3.)];
    let pen = &mut Pen { canvas, colour };
    match button {
        Button::Programs => [-5.5, 0.5, 6.5].into_iter()
            .fold(pen, |pen, y| pen.dot((-7., y - 0.5), 1.6).line(&[(-2.5, y - 0.5), (8., y - 0.5)])),
        Button::Open => pen
            .line(&[(-8.5, 6.5), (-8.5, -6.5), (-3., -6.5), (-1., -4.5), (6.5, -4.5), (6.5, -1.5)])
            .line(&[(-8.5, 6.5), (-5., -1.5), (9.5, -1.5), (6.5, 6.5), (-8.5, 6.5)]),
        Button::Help => {
            pen.canvas.label("?", (0., 0.), Face::SansBold.style(12., colour));
            pen.frame(16., 16., 8.)
        }
        Button::Jumper => pen.frame(25., 13., 6.5).dot((if lit { 6. } else { -6. }, 0.), 4.2),
        Button::Recorder => pen.frame(21., 15., 2.).dot((-4.5, -1.5), 2.1).dot((4.5, -1.5), 2.1)
            .line(&[(-5.5, 7.5), (-4., 3.5), (4., 3.5), (5.5, 7.5)]),
        Button::Map => (0..9).fold(pen, |pen, cell| {
            pen.colour = colour.faded(if [2, 7, 8].contains(&cell) { 0.3 } else { 1. });
            pen.slab(rect((cell % 3 * 6 - 8) as f32, (cell / 3 * 6 - 8) as f32, 4., 4.))
        }),
        Button::Sound if lit => pen.solid(CONE).arc((0., 0.), 4.5, 1.5, 4.5).arc((0., 0.), 8.5, 1.5, 4.5),
        Button::Sound => pen.solid(CONE).line(&[(3.5, -2.8), (9., 2.8)]).line(&[(3.5, 2.8), (9., -2.8)]),
        Button::Pause => pen.slab(rect(-6., -7., 4., 14.)).slab(rect(2., -7., 4., 14.)),
        Button::Speed => pen.arc((0., 2.), 9., 8., 16.).dot((0., 2.), 2.)
            .line(&[(0., 2.), (if lit { 4.5 } else { -3.5 }, -3.)]),
        Button::WindBack => pen.arc((0.5, 0.), 7.5, -2.5, 8.).solid(&[(-10.2, -3.5), (-3.4, -2.5), (-7.5, 2.)])
            .line(&[(0.5, -4.), (0.5, 0.5), (3.5, 2.5)]),
        Button::Save => pen.line(TRAY).line(&[(0., -7.5), (0., 3.)]).line(&[(-4., -1.), (0., 3.2), (4., -1.)]),
        Button::Restore => pen.line(TRAY).line(&[(0., -7.), (0., 3.)]).line(&[(-4., -3.5), (0., -7.7), (4., -3.5)]),
        Button::SaveAs => pen.line(&[(-6., -8.), (2., -8.), (6., -4.), (6., 7.), (-6., 7.), (-6., -8.)])
            .line(&[(-3., -1.), (3., -1.)]).line(&[(-3., 3.), (3., 3.)]),
        Button::Debugger => [-1., 1.].into_iter().fold(pen, |pen, side| pen
            .line(&[(4.5 * side, -1.), (8. * side, -4.)]).line(&[(4.5 * side, 2.), (8.5 * side, 2.)])
            .line(&[(4. * side, 5.), (7.5 * side, 8.)]))
            .draw(&Shape::rounded(rect(-4.5, -4., 9., 12.), 4.5)).dot((0., -5.5), 2.8).line(&[(0., -3.), (0., 7.5)]),
        Button::Settings => [(-5.5, 3.5), (0., -4.), (5.5, 1.5)].into_iter()
            .fold(pen, |pen, (y, x)| pen.line(&[(-8.5, y), (8.5, y)]).dot((x, y), 2.5)),
        Button::Lessons => pen.solid(&[(-10., -3.), (0., -7.5), (10., -3.), (0., 1.5)])
            .line(&[(-5.5, 1.), (-5.5, 5.), (0., 7.), (5.5, 5.), (5.5, 1.)]).line(&[(9., -3.), (9., 4.)]),
        Button::Record => pen.dot((0., 0.), 5.5),
        Button::Rewind => pen.solid(&[(-9., 0.), (-1., -5.5), (-1., 5.5)]).solid(&[(-1., 0.), (7., -5.5), (7., 5.5)]),
        Button::Play => pen.solid(&[(-4., -6.), (6., 0.), (-4., 6.)]),
        Button::Stop => pen.slab(rect(-5., -5., 10., 10.)),
        Button::Eject => pen.solid(&[(-6.5, 1.5), (0., -6.), (6.5, 1.5)]).slab(rect(-6., 3., 12., 2.5)),
        Button::Close => pen.line(&[(-3.5, -3.5), (3.5, 3.5)]).line(&[(-3.5, 3.5), (3.5, -3.5)]),
        Button::Reset | Button::Paste | Button::Send | Button::Turn | Button::Offer | Button::Verdict | Button::Rules
        | Button::Onward | Button::UndoStep | Button::StartOver | Button::Leave => pen,
    };
}
