//! A picture of one stage of a bake, seen from above at a slant, in its level.
//!
//! The scene is turned until the eye is straight above it, and then drawn as a map is, through a depth buffer.

use glam::{BVec3, Mat3, UVec2, Vec2, Vec3, Vec3Swizzles, uvec2, vec2, vec3};

use super::canvas::{Canvas, LINE_HEIGHT};
use super::view::View;
use super::{MapOptions, SIZES};
use crate::Level;
use crate::export::palette::{self, Colour, WHITE};
use crate::export::{ExportError, shape};
use crate::rings;
use crate::stages::Group;

/// The eye is 16° round from +Z, and 44° down from overhead. The sines and cosines are plain fractions.
const YAW: Mat3 = Mat3::from_cols(vec3(0.96, 0.0, 0.28), Vec3::Y, vec3(-0.28, 0.0, 0.96));
const TILT: Mat3 =
    Mat3::from_cols(Vec3::X, vec3(0.0, 21.0 / 29.0, -20.0 / 29.0), vec3(0.0, 20.0 / 29.0, 21.0 / 29.0));
/// Towards the light. Each side of a box gets its own shade.
const LIGHT: Vec3 = vec3(-0.36, 0.8, 0.48);
/// In metres. A mesh may lie a little under its floor, so what is less than this behind the level counts as seen.
const SUNKEN: f64 = 0.3;
/// How strongly what the level hides shows through it.
const HIDDEN: f32 = 0.3;
/// How much lighter the highest things are than the lowest.
const HIGHLIGHT: f32 = 0.5;
const LEGEND_WIDTH: f32 = 190.0;
const MOST_LISTED: usize = 12;

/// Some [`stages::record`](crate::stages::record)ed groups in their level, with a legend, as a PNG file.
///
/// Only the plan of `region` is shown, and only the heights of the `options`, which also give the size.
pub fn stage_png(
    level: &Level,
    groups: &[Group],
    region: Option<[Vec3; 2]>,
    options: &MapOptions,
) -> Result<Vec<u8>, ExportError> {
    if !SIZES.contains(&options.size) {
        return Err(ExportError::MapSize { size: options.size });
    }
    let camera = Camera::new(level, region, options).ok_or(ExportError::NothingToDraw)?;
    let (mut source, mut stage) = (Layer::new(&camera), Layer::new(&camera));
    let grey = palette::SOURCE_FLOOR.mixed(WHITE, 0.3);
    (0..level.triangle_count()).for_each(|triangle| source.add_face(level.corners(triangle), grey));
    let (colours, upright) = (colours(groups), |point| level.up().to_y_up(point));
    for (group, &colour) in groups.iter().zip(&colours) {
        group.triangles.iter().for_each(|triangle| stage.add_face(triangle.map(upright), colour));
        let (ink, pixels) = match group.triangles.is_empty() {
            true => (colour, 3.0),
            false => (colour.mixed(palette::BOUNDARY, 0.6), 1.0),
        };
        group.lines.iter().for_each(|line| stage.add_line(line.map(upright), ink, pixels));
    }

    let (size, rows) = (camera.view.size(), groups.len().min(MOST_LISTED + 1));
    let mut canvas = Canvas::new(vec2(size.x + LEGEND_WIDTH, size.y.max((rows + 1) as f32 * LINE_HEIGHT)));
    stage.paint_over(&source, level.metres(SUNKEN) as f32, &mut canvas);
    for (row, (group, colour)) in groups.iter().zip(colours).take(rows).enumerate() {
        let at = vec2(size.x + LINE_HEIGHT, (row + 1) as f32 * LINE_HEIGHT);
        if row < MOST_LISTED {
            canvas.fill(at, Vec2::splat(16.0), colour);
            canvas.text(at + vec2(LINE_HEIGHT, 0.0), &group.label);
        } else {
            canvas.text(at, &format!("and {} more", groups.len() - MOST_LISTED));
        }
    }
    Ok(canvas.into_png())
}

/// Green stays on the mesh and red does not. Other labels take the rest of the series in turn.
fn colours(groups: &[Group]) -> Vec<Colour> {
    let mut others = 0;
    let colour = |group: &Group| match group.label.as_str() {
        "floor" | "span" | "ground" | "detail" | "kept" | "region 1" => palette::series(0),
        "steep" | "slope" | "wall" | "inside_solid" => palette::FAULT,
        "headroom" | "border" | "outline" | "unreachable" => palette::GAIN,
        "radius" | "ledge" | "small_island" => palette::PATH,
        "blocked_area" | "step" => palette::LINK,
        label => {
            others += 1;
            palette::area(others, label)
        }
    };
    groups.iter().map(colour).collect()
}

struct Camera {
    /// From the Y-up frame to one in which Y points at the eye.
    turn: Mat3,
    view: View,
    /// The box that is shown, in the Y-up frame.
    shown: [Vec3; 2],
}

impl Camera {
    fn new(level: &Level, region: Option<[Vec3; 2]>, options: &MapOptions) -> Option<Self> {
        let upright = |corners: [Vec3; 2]| rings::bounds(corners.map(|corner| level.up().to_y_up(corner)));
        let ([min, max], margin) = (upright(level.bounds()?), level.metres(SUNKEN) as f32);
        let [low, high] = region.map_or([Vec3::MIN, Vec3::MAX], upright);
        let base = level.to_world(Vec3::ZERO).dot(level.up().from_y_up(Vec3::Y).as_dvec3());
        let [bottom, top] = [options.heights.start(), options.heights.end()].map(|it| (it - base) as f32);
        let shown @ [min, max] = [low.with_y(bottom).max(min - margin), high.with_y(top).min(max + margin)];
        let corners = (0..8).map(|it| Vec3::select(BVec3::new(it & 1 > 0, it & 2 > 0, it & 4 > 0), max, min));
        let turn = TILT * YAW;
        let view = View::new(rings::bounds(corners.map(|corner| turn * corner)), options.size)?;
        min.cmplt(max).all().then_some(Self { turn, view, shown })
    }

    /// How high in the box, from 0 to 1, the point at a sample and a nearness to the eye is, unless it is outside.
    fn share_of_height(&self, index: usize, nearness: f32) -> Option<f32> {
        let View { bounds, samples_per_unit, counts } = self.view;
        let sample = uvec2(index as u32 % counts.x, index as u32 / counts.x).as_vec2();
        let plan = bounds[0].xz() + (sample + 0.5) / samples_per_unit;
        let point = self.turn.transpose() * vec3(plan.x, nearness, plan.y);
        let [min, max] = self.shown;
        (point.clamp(min, max) == point).then(|| (point.y - min.y) / (max.y - min.y))
    }
}

/// At each sample, the nearness and the colour of what is nearest to the eye.
struct Layer<'a> {
    camera: &'a Camera,
    samples: Vec<Option<(f32, Colour)>>,
}

impl<'a> Layer<'a> {
    fn new(camera: &'a Camera) -> Self {
        Self { camera, samples: vec![None; camera.view.sample_count()] }
    }

    fn add_face(&mut self, corners @ [a, b, c]: [Vec3; 3], colour: Colour) {
        let (normal, turn) = ((b - a).cross(c - a).normalize_or_zero(), self.camera.turn);
        // The back of a face is shaded as its front would be.
        let light = normal.dot(LIGHT) * (turn * normal).y.signum();
        let shaded = colour.mixed(palette::BOUNDARY, 0.4 * (LIGHT.y - light).max(0.0));
        self.cover(corners.map(|corner| turn * corner), 0.0, shaded);
    }

    /// A line is a thin band, brought forward so that the surface that it lies on does not hide it.
    fn add_line(&mut self, ends: [Vec3; 2], colour: Colour, pixels: f32) {
        let [from, to] = ends.map(|end| self.camera.turn * end);
        let width = pixels / self.camera.view.pixels_per_unit();
        let side = shape::half_width([from, to], width);
        self.cover([from - side, from + side, to + side], 3.0 * width, colour);
        self.cover([from - side, to + side, to - side], 3.0 * width, colour);
    }

    fn cover(&mut self, triangle: [Vec3; 3], forward: f32, colour: Colour) {
        self.camera.view.cover(triangle, |index, nearness| {
            let is_in_front = self.samples[index].is_none_or(|(known, _)| nearness + forward > known);
            if is_in_front && let Some(share) = self.camera.share_of_height(index, nearness) {
                self.samples[index] = Some((nearness + forward, colour.mixed(WHITE, HIGHLIGHT * share)));
            }
        });
    }

    fn paint_over(&self, source: &Self, sunken: f32, canvas: &mut Canvas) {
        let UVec2 { x: across, y: down } = self.camera.view.counts;
        let places = (0..down).flat_map(|y| (0..across).map(move |x| uvec2(x, y)));
        for (at, pair) in places.zip(self.samples.iter().zip(&source.samples)) {
            let colour = match pair {
                (Some(own), Some(level)) if own.0 + sunken < level.0 => level.1.mixed(own.1, HIDDEN),
                (Some((_, colour)), _) | (None, Some((_, colour))) => *colour,
                (None, None) => WHITE,
            };
            let is_covered = pair.0.zip(*pair.1).is_some_and(|(own, level)| own.0 > level.0);
            let ink = if !is_covered && source.is_on_silhouette(at, sunken) { 0.5 } else { 0.0 };
            canvas.blend_sample(Vec2::ZERO, at, colour.mixed(palette::BOUNDARY, ink));
        }
    }

    /// Whether a sample stands out from those on both sides of it. On a plane it lies midway, at any slant.
    fn is_on_silhouette(&self, at: UVec2, least: f32) -> bool {
        let nearness =
            |at| self.camera.view.index(at).and_then(|it| self.samples[it]).map_or(f32::MIN, |it| it.0);
        let midway = |axis| nearness(at + axis).midpoint(nearness(at.wrapping_sub(axis)));
        UVec2::AXES.into_iter().any(|axis| nearness(at) - midway(axis) > least / 4.0)
    }
}
