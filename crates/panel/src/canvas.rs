//! Shapes, shadows and text, given in units and drawn on an opaque pixmap.

use tiny_skia::{
    FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder, Pixmap,
    Shader, SpreadMode, Stroke, Transform,
};

use crate::colour::{BLACK, Colour};
use crate::font::{Glyphs, Style};
use crate::geometry::{Point, Rect, rect};

/// Colours along a gradient, each at its share of the way.
pub(crate) type Stops<'a> = &'a [(f32, Colour)];

pub(crate) struct Canvas<'a> {
    pixmap: &'a mut Pixmap,
    glyphs: &'a mut Glyphs,
    /// From units to pixels: a scale, a shift and perhaps a quarter turn.
    transform: Transform,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(pixmap: &'a mut Pixmap, glyphs: &'a mut Glyphs, to: Transform) -> Self {
        Canvas {
            pixmap,
            glyphs,
            transform: to,
        }
    }

    /// The same canvas with its origin at this point.
    pub(crate) fn at(&mut self, (x, y): Point) -> Canvas<'_> {
        Canvas::new(self.pixmap, self.glyphs, self.transform.pre_translate(x, y))
    }

    /// The same canvas with its x axis pointing up the picture.
    pub(crate) fn turned(mut self) -> Self {
        let quarter_turn = Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, 0.0);
        self.transform = self.transform.pre_concat(quarter_turn);
        self
    }

    /// Pixels to the unit.
    pub(crate) fn scale(&self) -> f32 {
        self.transform.sx.abs() + self.transform.kx.abs()
    }

    pub(crate) fn to_pixels(&self, (x, y): Point) -> Point {
        let mut point = tiny_skia::Point::from_xy(x, y);
        self.transform.map_point(&mut point);
        (point.x, point.y)
    }

    pub(crate) fn bounds(&self, shape: Rect) -> Rect {
        let (x0, y0) = self.to_pixels((shape.x, shape.y));
        let (x1, y1) = self.to_pixels((shape.right(), shape.bottom()));
        rect(x0.min(x1), y0.min(y1), (x1 - x0).abs(), (y1 - y0).abs())
    }

    /// The red, green, blue and alpha of a pixel, if it is on the canvas.
    pub(crate) fn pixel(&mut self, x: i32, y: i32) -> Option<&mut [u8; 4]> {
        pixel(self.pixmap, x, y)
    }

    fn fill_with(&mut self, path: &Path, shader: Shader) {
        let paint = Paint {
            shader,
            ..Paint::default()
        };
        self.pixmap
            .fill_path(path, &paint, FillRule::Winding, self.transform, None);
    }

    pub(crate) fn fill(&mut self, shape: &Shape, colour: Colour) {
        if let Some(path) = &shape.0 {
            self.fill_with(path, Shader::SolidColor(colour.into()));
        }
    }

    /// Fills a shape with a gradient that runs between two points.
    pub(crate) fn grade(&mut self, shape: &Shape, from: Point, to: Point, stops: Stops) {
        let stops = stops
            .iter()
            .map(|&(share, colour)| GradientStop::new(share, colour.into()))
            .collect();
        let (spread, unmoved) = (SpreadMode::Pad, Transform::identity());
        let gradient = LinearGradient::new(from.into(), to.into(), stops, spread, unmoved);
        if let (Some(path), Some(gradient)) = (&shape.0, gradient) {
            self.fill_with(path, gradient);
        }
    }

    pub(crate) fn stroke(&mut self, shape: &Shape, width: f32, colour: Colour) {
        let Some(path) = &shape.0 else { return };
        let mut paint = Paint::default();
        paint.set_color(colour.into());
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.pixmap
            .stroke_path(path, &paint, &stroke, self.transform, None);
    }

    pub(crate) fn line(&mut self, from: Point, to: Point, width: f32, colour: Colour) {
        self.stroke(&Shape::route(&[from, to], 0.0), width, colour);
    }

    /// A rectangle with rounded corners, in one colour.
    pub(crate) fn slab(&mut self, shape: Rect, radius: f32, colour: Colour) {
        self.fill(&Shape::rounded(shape, radius), colour);
    }

    /// A rectangle with rounded corners, graded from top to bottom.
    pub(crate) fn shaded(&mut self, shape: Rect, radius: f32, stops: Stops) {
        let (top, bottom) = ((shape.x, shape.y), (shape.x, shape.bottom()));
        self.grade(&Shape::rounded(shape, radius), top, bottom, stops);
    }

    /// A rectangle whose edges fall between pixels, so that neighbours meet without a seam.
    pub(crate) fn block(&mut self, shape: Rect, colour: Colour) {
        let bounds = self.bounds(shape);
        let span = |from: f32, to: f32| {
            let from = from.round() as i32;
            from..(to.round() as i32).max(from + 1)
        };
        for y in span(bounds.y, bounds.bottom()) {
            for x in span(bounds.x, bounds.right()) {
                if let Some(pixel) = self.pixel(x, y) {
                    colour.cover(pixel, 255);
                }
            }
        }
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        let square = Rect::around(centre, 2.0 * radius, 2.0 * radius);
        self.soft(
            self.bounds(square),
            radius * self.scale(),
            1.0,
            colour,
            None,
        );
    }

    /// The shadow of an opaque thing that stands `height` units tall, lit from the top left.
    pub(crate) fn shadow(&mut self, thing: Rect, radius: f32, height: f32) {
        let (bounds, scale) = (self.bounds(thing), self.scale());
        let (radius, height) = (radius * scale, height * scale);
        let cast = bounds.moved(0.3 * height, 0.55 * height);
        let hidden = bounds.inset(0.3 * radius + 1.0);
        let blur = (1.8 * height).max(1.0);
        self.soft(cast, radius, blur, BLACK.faded(0.55), Some(hidden));
    }

    /// A rounded rectangle, in pixels, whose edge is `blur` wide. What is `hidden` is left out.
    fn soft(&mut self, shape: Rect, radius: f32, blur: f32, colour: Colour, hidden: Option<Rect>) {
        let (centre, core) = (shape.centre(), shape.inset(radius));
        let reach = shape.inset(-blur / 2.0);
        let (left, right) = (reach.x as i32, reach.right().ceil() as i32);
        for y in reach.y as i32..reach.bottom().ceil() as i32 {
            let gap = hidden
                .filter(|hidden| {
                    hidden.w > 1.0 && (hidden.y..hidden.bottom()).contains(&(y as f32))
                })
                .map_or(right..right, |hidden| {
                    hidden.x as i32..hidden.right() as i32
                });
            let dy = (y as f32 + 0.5 - centre.1).abs() - core.h / 2.0;
            for x in (left..gap.start).chain(gap.end..right) {
                let dx = (x as f32 + 0.5 - centre.0).abs() - core.w / 2.0;
                let outside = (dx.max(0.0).powi(2) + dy.max(0.0).powi(2)).sqrt();
                let distance = outside + dx.max(dy).min(0.0) - radius;
                let t = (0.5 - distance / blur).clamp(0.0, 1.0);
                if let Some(pixel) = self.pixel(x, y) {
                    colour.cover(pixel, (t * t * (3.0 - 2.0 * t) * 255.0) as u8);
                }
            }
        }
    }

    /// Writes from this point on the baseline. Control characters are left out.
    pub(crate) fn text(&mut self, text: &str, (mut x, y): Point, style: Style) {
        let em = style.size * self.scale();
        let turned = self.transform.sx == 0.0;
        for character in text.chars().filter(|character| !character.is_control()) {
            let pen = self.to_pixels((x, y));
            let (along, across) = if turned { (-pen.1, pen.0) } else { pen };
            let offset = along - along.floor();
            for &(dx, dy, coverage) in self.glyphs.get(style.face, character, em, offset) {
                let along = along.floor() as i32 + i32::from(dx);
                let across = across.round() as i32 + i32::from(dy);
                let (x, y) = if turned {
                    (across, -along - 1)
                } else {
                    (along, across)
                };
                if let Some(pixel) = pixel(self.pixmap, x, y) {
                    style.colour.cover(pixel, coverage);
                }
            }
            x += style.advance(character);
        }
    }

    /// Writes from this point, which is level with the middle of a capital.
    pub(crate) fn text_from(&mut self, text: &str, (x, y): Point, style: Style) {
        self.text(text, (x, y + style.cap_height() / 2.0), style);
    }

    /// The same, but ending at the point.
    pub(crate) fn text_to(&mut self, text: &str, (x, y): Point, style: Style) {
        self.text_from(text, (x - style.width(text), y), style);
    }

    /// Writes so that capitals are centred on this point.
    pub(crate) fn label(&mut self, text: &str, (x, y): Point, style: Style) {
        self.text_from(text, (x - style.width(text) / 2.0, y), style);
    }
}

fn pixel(pixmap: &mut Pixmap, x: i32, y: i32) -> Option<&mut [u8; 4]> {
    let (width, height) = (pixmap.width() as i32, pixmap.height() as i32);
    let inside = (0..width).contains(&x) && (0..height).contains(&y);
    inside.then(|| &mut pixmap.data_mut().as_chunks_mut().0[(y * width + x) as usize])
}

/// An outline in units. A degenerate one draws nothing.
pub(crate) struct Shape(Option<Path>);

impl Shape {
    pub(crate) fn rounded(shape: Rect, radius: f32) -> Shape {
        let (left, top, right, bottom) = (shape.x, shape.y, shape.right(), shape.bottom());
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        Shape::polygon(&corners, radius)
    }

    /// A closed outline through these corners, each rounded off.
    pub(crate) fn polygon(corners: &[Point], radius: f32) -> Shape {
        let (first, last) = (corners[0], corners[corners.len() - 1]);
        let start = between(last, first, 0.5);
        let mut path = bends(&[&[last], corners, &[first]].concat(), start, radius);
        path.close();
        Shape(path.finish())
    }

    /// An open line through these points, with its bends rounded off.
    pub(crate) fn route(points: &[Point], radius: f32) -> Shape {
        let mut path = bends(points, points[0], radius);
        let (x, y) = points[points.len() - 1];
        path.line_to(x, y);
        Shape(path.finish())
    }
}

/// A path from `start` round all but the first and last of these points.
fn bends(points: &[Point], start: Point, radius: f32) -> PathBuilder {
    /// Where a cubic's handles lie when it imitates a quarter circle.
    const HANDLE: f32 = 0.5523;
    let mut path = PathBuilder::new();
    path.move_to(start.0, start.1);
    for &[before, corner, after] in points.array_windows() {
        let [enter, leave] = [before, after].map(|end| {
            let length = (end.0 - corner.0).hypot(end.1 - corner.1);
            between(corner, end, (radius / length).min(0.5))
        });
        path.line_to(enter.0, enter.1);
        if radius > 0.0 {
            let [a, b] = [enter, leave].map(|end| between(end, corner, HANDLE));
            path.cubic_to(a.0, a.1, b.0, b.1, leave.0, leave.1);
        }
    }
    path
}

fn between(from: Point, to: Point, share: f32) -> Point {
    (
        from.0 + (to.0 - from.0) * share,
        from.1 + (to.1 - from.1) * share,
    )
}
