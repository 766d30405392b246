//! The top-down map: the highest ground at each pixel, coloured by area and lighter where it is
//! higher, with links as arrows, the level's coordinates along two sides, and a legend.

mod canvas;
mod relief;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use navquery::{NavMesh, Up};

use super::ExportError;
use super::palette::{self, Colour};
use canvas::{Canvas, LINE_HEIGHT};
use relief::Relief;

pub(super) const SIZES: RangeInclusive<u32> = 64..=4096;

/// The pixel at which the ground's picture starts, past the coordinates.
const CORNER: Vec2 = vec2(96.0, 40.0);
const LEGEND_WIDTH: f32 = 300.0;
const MOST_AREAS_LISTED: usize = 40;

/// What a map shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapOptions {
    /// Only ground at these heights, in the coordinates of the level's files. This picks one floor.
    pub heights: RangeInclusive<f64>,
    /// Pixels along the mesh's longer side, from 64 to 4,096.
    pub size: u32,
}

impl Default for MapOptions {
    fn default() -> Self {
        Self { heights: f64::NEG_INFINITY..=f64::INFINITY, size: 1200 }
    }
}

/// A map of the mesh from above, as a PNG file.
pub fn map_png(mesh: &NavMesh, options: &MapOptions) -> Result<Vec<u8>, ExportError> {
    if !SIZES.contains(&options.size) {
        return Err(ExportError::MapSize { size: options.size });
    }
    let floor = Axis::vertical(mesh).origin;
    let heights = (options.heights.start() - floor) as f32..=(options.heights.end() - floor) as f32;
    let relief = Relief::new(mesh, heights.clone(), options.size).ok_or(ExportError::NothingToDraw)?;
    let legend = legend(mesh, &relief);
    let height = relief.size().y.max(legend.len() as f32 * LINE_HEIGHT);
    let mut canvas = Canvas::new(CORNER + vec2(relief.size().x + LEGEND_WIDTH, height + 2.0 * LINE_HEIGHT));
    relief.paint(&mut canvas, CORNER);
    draw_links(&mut canvas, mesh, &relief, &heights);
    draw_coordinates(&mut canvas, mesh, &relief);
    for (row, (swatch, text)) in legend.iter().enumerate() {
        let at = CORNER + vec2(relief.size().x + LINE_HEIGHT, row as f32 * LINE_HEIGHT);
        if let Some(colour) = swatch {
            canvas.fill(at, Vec2::splat(16.0), *colour);
        }
        canvas.text(at + vec2(LINE_HEIGHT, 0.0), text);
    }
    Ok(canvas.into_png())
}

/// How one axis of the picture reads in the level's own coordinates.
struct Axis {
    name: char,
    sign: f64,
    origin: f64,
}

impl Axis {
    /// The level's axis that lies along a direction of the Y-up frame.
    fn along(direction: Vec3, mesh: &NavMesh) -> Self {
        let own = mesh.up().from_y_up(direction);
        let index = own.abs().max_position();
        Self { name: ['x', 'y', 'z'][index], sign: own[index].into(), origin: mesh.origin()[index] }
    }

    fn vertical(mesh: &NavMesh) -> Self {
        Self::along(Vec3::Y, mesh)
    }

    fn to_level(&self, inner: f32) -> f64 {
        self.origin + self.sign * f64::from(inner)
    }

    fn to_inner(&self, level: f64) -> f32 {
        (self.sign * (level - self.origin)) as f32
    }

    /// Round coordinates between two inner ones, at least `spacing` apart, each with its label.
    fn ticks(&self, ends: [f32; 2], spacing: f32) -> impl Iterator<Item = (f32, String)> {
        let exponent = libm::log10(spacing.into()).floor();
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(exponent));
        let step = steps.into_iter().find(|&step| step >= spacing.into()).unwrap_or(10.0 * steps[0]);
        let [a, b] = ends.map(|end| self.to_level(end) / step);
        let decimals = -exponent.min(0.0) as usize;
        let values = (a.min(b).ceil() as i64..=a.max(b).floor() as i64).map(move |tick| tick as f64 * step);
        values.map(move |value| (self.to_inner(value), format!("{value:.decimals$}")))
    }
}

fn draw_coordinates(canvas: &mut Canvas, mesh: &NavMesh, relief: &Relief) {
    let [min, max] = relief.bounds();
    let spacing = 90.0 / relief.pixels_per_unit();
    for (x, label) in Axis::along(Vec3::X, mesh).ticks([min.x, max.x], spacing) {
        let at = CORNER + vec2(relief.pixel(vec2(x, 0.0)).x, -8.0);
        canvas.fill(at, vec2(1.0, 6.0), palette::BOUNDARY);
        canvas.text(at - vec2(Canvas::text_width(&label) / 2.0, 18.0), &label);
    }
    for (z, label) in Axis::along(Vec3::Z, mesh).ticks([min.z, max.z], spacing) {
        let at = CORNER + vec2(-8.0, relief.pixel(vec2(0.0, z)).y);
        canvas.fill(at, vec2(6.0, 1.0), palette::BOUNDARY);
        canvas.text(at - vec2(Canvas::text_width(&label) + 4.0, 8.0), &label);
    }
}

/// The links that have an end at the heights shown.
fn draw_links(canvas: &mut Canvas, mesh: &NavMesh, relief: &Relief, heights: &RangeInclusive<f32>) {
    for (index, link) in mesh.links().iter().enumerate() {
        let ends = [link.from, link.to].map(|end| mesh.up().to_y_up(end));
        if ends.iter().any(|end| heights.contains(&end.y)) {
            let [from, to] = ends.map(|end| CORNER + relief.pixel(end.xz()));
            let colour = if is_attached(mesh, index) { palette::LINK } else { palette::FAULT };
            canvas.arrow(from, to, colour);
            if !link.one_way {
                canvas.arrow(to, from, colour);
            }
        }
    }
}

fn is_attached(mesh: &NavMesh, link: usize) -> bool {
    mesh.link_ends(link).iter().all(Option::is_some)
}

fn legend(mesh: &NavMesh, relief: &Relief) -> Vec<(Option<Colour>, String)> {
    let shown: BTreeSet<_> = relief.areas().collect();
    let mut rows = Vec::new();
    for id in shown.iter().take(MOST_AREAS_LISTED).map(|id| id.index()) {
        let area = &mesh.areas()[id];
        rows.push((Some(palette::area(id, &area.name)), format!("{:.20}, cost {}", area.name, area.cost)));
    }
    if shown.len() > MOST_AREAS_LISTED {
        rows.push((None, format!("and {} more areas", shown.len() - MOST_AREAS_LISTED)));
    }
    for (attached, colour, text) in
        [(true, palette::LINK, "link"), (false, palette::FAULT, "link off the mesh")]
    {
        if (0..mesh.links().len()).any(|link| is_attached(mesh, link) == attached) {
            rows.push((Some(colour), text.into()));
        }
    }
    let vertical = Axis::vertical(mesh);
    let [low, high] =
        relief.bounds().map(|corner| (vertical.to_level(corner.y) * 100.0).round() / 100.0 + 0.0);
    let plan = if mesh.up() == Up::Z { "x across, y up the page" } else { "x across, z down the page" };
    let notes = [
        String::new(),
        format!("{} from {low} to {high}", vertical.name),
        "lighter is higher".into(),
        plan.into(),
        format!("unit: {}", mesh.unit()),
    ];
    rows.extend(notes.map(|note| (None, note)));
    rows
}
