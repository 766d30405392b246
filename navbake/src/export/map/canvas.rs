//! A white page with the few marks that a map needs: boxes, arrows and text.

use glam::{UVec2, Vec2, vec2};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, PremultipliedColorU8, Rect, Stroke, Transform};

use super::view::SAMPLES;
use crate::export::palette::{self, Colour};

pub(super) const LINE_HEIGHT: f32 = 24.0;
const LETTER_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size16);

pub(super) struct Canvas(Pixmap);

impl Canvas {
    pub(super) fn new(size: Vec2) -> Self {
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("a map's size is in range");
        pixmap.fill(Color::WHITE);
        Self(pixmap)
    }

    /// Lays a colour over one pixel. `cover` is from 0 to 1.
    pub(super) fn blend(&mut self, at: Vec2, colour: Colour, cover: f32) {
        let (x, y, width) = (at.x as u32, at.y as u32, self.0.width());
        let Some(under) = self.0.pixel(x, y).filter(|_| x < width && at.min_element() >= 0.0) else { return };
        let under = Colour(u32::from_be_bytes([under.red(), under.green(), under.blue(), 0xff]));
        let [red, green, blue, _] = under.mixed(colour, cover).0.to_be_bytes();
        if let Some(mixed) = PremultipliedColorU8::from_rgba(red, green, blue, 0xff) {
            self.0.pixels_mut()[(y * width + x) as usize] = mixed;
        }
    }

    /// Adds one sample of a picture whose top left pixel is `corner`. They must come row by row.
    pub(super) fn blend_sample(&mut self, corner: Vec2, at: UVec2, colour: Colour) {
        // Laying the nth sample on at 1/n leaves the pixel at their mean.
        let earlier = at.y % SAMPLES * SAMPLES + at.x % SAMPLES;
        self.blend(corner + (at / SAMPLES).as_vec2(), colour, 1.0 / (earlier + 1) as f32);
    }

    pub(super) fn fill(&mut self, corner: Vec2, size: Vec2, colour: Colour) {
        if let Some(rectangle) = Rect::from_xywh(corner.x.round(), corner.y.round(), size.x, size.y) {
            self.0.fill_rect(rectangle, &paint(colour), Transform::identity(), None);
        }
    }

    /// Fills outlines as one shape, so that no seam shows where they meet.
    pub(super) fn shapes<const N: usize>(
        &mut self,
        shapes: impl IntoIterator<Item = [Vec2; N]>,
        colour: Colour,
    ) {
        let mut outline = PathBuilder::new();
        for corners in shapes {
            outline.move_to(corners[0].x, corners[0].y);
            corners[1..].iter().for_each(|corner| outline.line_to(corner.x, corner.y));
            outline.close();
        }
        if let Some(outline) = outline.finish() {
            self.0.fill_path(&outline, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    pub(super) fn ring(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        if let Some(circle) = PathBuilder::from_circle(centre.x, centre.y, radius) {
            let stroke = Stroke { width: 2.0, ..Stroke::default() };
            self.0.stroke_path(&circle, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    pub(super) fn arrow(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        let along = (to - from).normalize_or(Vec2::Y);
        let head = (from.distance(to) / 2.0).clamp(5.0, 12.0);
        let (neck, shaft, barb) = (to - along * head, along.perp(), along.perp() * head * 0.45);
        self.shapes(
            [[to, neck + barb, neck + shaft, from + shaft, from - shaft, neck - shaft, neck - barb]],
            colour,
        );
    }

    /// One line from its top left corner. A letter that the font lacks shows as a question mark.
    pub(super) fn text(&mut self, corner: Vec2, text: &str) {
        let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        for (column, letter) in text.chars().filter_map(|letter| raster(letter).or(raster('?'))).enumerate() {
            for (y, row) in letter.rows().enumerate() {
                for (x, &cover) in row.iter().enumerate() {
                    let at = corner.round() + vec2((column * LETTER_WIDTH + x) as f32, y as f32);
                    self.blend(at, palette::BOUNDARY, f32::from(cover) / 255.0);
                }
            }
        }
    }

    pub(super) fn text_width(text: &str) -> f32 {
        (text.chars().count() * LETTER_WIDTH) as f32
    }

    pub(super) fn into_png(self) -> Vec<u8> {
        self.0.encode_png().expect("writing to memory does not fail")
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    let [red, green, blue, opacity] = colour.0.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
