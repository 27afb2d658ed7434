//! The embedded typefaces, and a store of their rasterised glyphs.

use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId, point};

use crate::colour::Colour;

/// A glyph can start at this many positions within a pixel, which keeps spacing even.
const PHASES: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Sans,
    SansBold,
    Mono,
    MonoBold,
}

/// In the order of the faces.
fn files() -> [&'static [u8]; 4] {
    match cfg!(feature = "small-fonts") {
        true => [
            include_bytes!("../fonts/DejaVuSans.ttf"),
            include_bytes!("../fonts/DejaVuSans-Bold.ttf"),
            include_bytes!("../fonts/DejaVuSansMono.ttf"),
            include_bytes!("../fonts/DejaVuSansMono-Bold.ttf"),
        ],
        false => [
            dejavu::sans::regular(),
            dejavu::sans::bold(),
            dejavu::sans_mono::regular(),
            dejavu::sans_mono::bold(),
        ],
    }
}

impl Face {
    fn font(self) -> &'static FontRef<'static> {
        static FONTS: LazyLock<[FontRef<'static>; 4]> = LazyLock::new(|| {
            files()
                .map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded fonts are valid"))
        });
        &FONTS[self as usize]
    }

    /// The font's own units, as a share of the em.
    fn in_ems(self, length: f32) -> f32 {
        length / self.font().units_per_em().unwrap_or(1.0)
    }

    pub(crate) const fn style(self, size: f32, colour: Colour) -> Style {
        Style {
            face: self,
            size,
            colour,
        }
    }
}

/// How text looks.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) face: Face,
    /// The em, in units.
    pub(crate) size: f32,
    pub(crate) colour: Colour,
}

impl Style {
    /// How far this character moves the pen, in units.
    pub(crate) fn advance(self, character: char) -> f32 {
        let font = self.face.font();
        let advance = font.h_advance_unscaled(font.glyph_id(character));
        self.face.in_ems(advance) * self.size
    }

    pub(crate) fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// As much of a text as fits in this width, with an ellipsis if that is not all.
    pub(crate) fn fit(self, text: &str, width: f32) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let mut room = width - self.advance('…');
        let fitting = text.chars().take_while(|&character| {
            room -= self.advance(character);
            room >= 0.0
        });
        fitting.chain(['…']).collect()
    }

    /// The height of a capital letter, in units.
    pub(crate) fn cap_height(self) -> f32 {
        0.73 * self.size
    }
}

/// A rasterised glyph: the pixels that it touches, from the pen, and how much of each it covers.
type Glyph = Vec<(i16, i16, u8)>;

/// The glyphs drawn so far at one size of picture.
#[derive(Default)]
pub(crate) struct Glyphs(HashMap<(Face, GlyphId, u32, u8), Glyph>);

impl Glyphs {
    /// A glyph with an em of `em` pixels, for a pen that is `offset` (0 to 1) into its pixel.
    pub(crate) fn get(&mut self, face: Face, character: char, em: f32, offset: f32) -> &Glyph {
        let font = face.font();
        let id = font.glyph_id(character);
        let phase = (offset * PHASES) as u8;
        let key = (face, id, em.to_bits(), phase);
        self.0.entry(key).or_insert_with(|| {
            let height = em * face.in_ems(font.height_unscaled());
            let pen = point(f32::from(phase) / PHASES, 0.0);
            let mut glyph = Glyph::new();
            if let Some(outline) = font.outline_glyph(id.with_scale_and_position(height, pen)) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    // Unhinted thin strokes look washed out unless partial cover counts for more.
                    let coverage = (coverage * (1.35 - 0.35 * coverage.min(1.0)) * 255.0) as u8;
                    if coverage > 0 {
                        let (x, y) = (corner.x + x as f32, corner.y + y as f32);
                        glyph.push((x as i16, y as i16, coverage));
                    }
                });
            }
            glyph
        })
    }
}
