//! The top-down map: the highest ground at each pixel, coloured by area or island and lighter where it is
//! higher, with links as arrows, the level's coordinates along two sides, and a legend.

mod axes;
mod canvas;
mod relief;
mod stages;
mod storeys;
mod view;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, Vec3Swizzles, uvec2, vec2};
use navquery::{NavMesh, Polygon, Up};

use super::palette::{self, Colour};
use super::{ExportError, shape};
use crate::Level;
use crate::rings;
use crate::verify::{ChangeKind, Difference};
use axes::Axis;
use canvas::{Canvas, LINE_HEIGHT};
use relief::{Relief, reaches};
pub use stages::stage_png;
use view::View;

pub(super) const SIZES: RangeInclusive<u32> = 64..=4096;

/// The room for coordinates, to the left of each picture and above it.
const MARGIN: Vec2 = vec2(96.0, 40.0);
const LEGEND_WIDTH: f32 = 300.0;
const MOST_AREAS_LISTED: usize = 40;
/// In pixels. A change that would be smaller than this ring gets one round it.
const RING_RADIUS: f32 = 9.0;

type Heights = RangeInclusive<f32>;

/// What a map shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapOptions {
    /// Only ground at these heights, in the coordinates of the level's files. This picks one floor.
    pub heights: RangeInclusive<f64>,
    /// Pixels along the mesh's longer side, from 64 to 4,096. Storeys share them.
    pub size: u32,
    /// Colours the ground by island, not by area.
    pub islands: bool,
    /// Draws each storey beside the others, so that roofs hide nothing.
    pub storeys: bool,
}

impl Default for MapOptions {
    fn default() -> Self {
        Self { heights: f64::NEG_INFINITY..=f64::INFINITY, size: 1200, islands: false, storeys: false }
    }
}

/// A map of the mesh from above, as a PNG file. [`Map`] can add the level, or what changed.
pub fn map_png(mesh: &NavMesh, options: &MapOptions) -> Result<Vec<u8>, ExportError> {
    Map::new(mesh, options).to_png()
}

/// A map of a mesh from above.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Map<'a> {
    mesh: &'a NavMesh,
    options: &'a MapOptions,
    level: Option<&'a Level>,
    difference: Option<&'a Difference>,
}

impl<'a> Map<'a> {
    /// The mesh alone.
    pub fn new(mesh: &'a NavMesh, options: &'a MapOptions) -> Self {
        Self { mesh, options, level: None, difference: None }
    }

    /// Shows the level's floors and walls in grey, wherever there is no mesh. It must have the mesh's frame.
    pub fn level(self, level: &'a Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Shows what changed on the way to this mesh, which is itself drawn pale.
    pub fn difference(self, difference: &'a Difference) -> Self {
        Self { difference: Some(difference), ..self }
    }

    /// The map as a PNG file.
    pub fn to_png(self) -> Result<Vec<u8>, ExportError> {
        let (size, vertical) = (self.options.size, Axis::vertical(self.mesh));
        if !SIZES.contains(&size) {
            return Err(ExportError::MapSize { size });
        }
        // A floor that is listed at 0 may lie a hair below.
        let slack = self.mesh.agent_height() / 1000.0;
        let [low, high] =
            [self.options.heights.start(), self.options.heights.end()].map(|&it| vertical.to_inner(it));
        let heights = low - slack..=high + slack;
        let bounds = self.bounds(&heights);
        let (storeys, hidden) = match self.options.storeys {
            true => storeys::storeys(self.ground(), bounds, &heights, self.mesh.agent_height()),
            false => (vec![heights.clone()], 0.0),
        };
        let columns = (storeys.len() as u32 - 1).isqrt() + 1;
        let view = View::new(bounds, size / columns).ok_or(ExportError::NothingToDraw)?;
        let caption = vec2(0.0, if self.options.storeys { 1.5 * LINE_HEIGHT } else { 0.0 });
        let pitch = caption + MARGIN + view.size();
        let sheet = pitch * uvec2(columns, (storeys.len() as u32).div_ceil(columns)).as_vec2();
        let legend = self.legend(&view, &heights, hidden);
        let height = sheet.y.max(MARGIN.y + legend.len() as f32 * LINE_HEIGHT) + 2.0 * LINE_HEIGHT;

        let mut canvas = Canvas::new(vec2(sheet.x + LEGEND_WIDTH, height));
        for (index, storey) in (0..).zip(&storeys) {
            let corner = pitch * uvec2(index % columns, index / columns).as_vec2() + caption + MARGIN;
            self.draw(&mut canvas, corner, &view, storey);
            if self.options.storeys {
                let text = format!("storey {}: {}", index + 1, self.spell_heights(&view, storey));
                canvas.text(corner - vec2(0.0, MARGIN.y + LINE_HEIGHT / 2.0), &text);
            }
        }
        for (row, (swatch, text)) in legend.iter().enumerate() {
            let at = vec2(sheet.x + LINE_HEIGHT, MARGIN.y + row as f32 * LINE_HEIGHT);
            swatch.iter().for_each(|&colour| canvas.fill(at, Vec2::splat(16.0), colour));
            canvas.text(at + vec2(LINE_HEIGHT, 0.0), text);
        }
        Ok(canvas.into_png())
    }

    /// Every polygon, with its island.
    fn polygons(&self) -> impl Iterator<Item = (Polygon<'a>, u32)> {
        self.mesh.tiles().flat_map(|tile| tile.polygons().zip(self.mesh.tile_islands(tile.key())))
    }

    /// The mesh's triangles, and those that it has lost.
    fn ground(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let lost = self.difference.iter().flat_map(|it| &it.changes).filter(|it| it.kind == ChangeKind::Lost);
        self.polygons()
            .flat_map(|(polygon, _)| polygon.triangles())
            .chain(lost.flat_map(|it| it.triangles.clone()))
    }

    fn bounds(&self, heights: &Heights) -> [Vec3; 2] {
        let [min, max] = rings::bounds(self.ground().filter(|triangle| reaches(triangle, heights)).flatten());
        // The walls that bound the mesh stand outside it.
        let around =
            self.level.map_or(0.0, |_| 2.0 * self.mesh.agent_radius() + self.mesh.agent_height() / 4.0);
        [min - Vec3::new(around, 0.0, around), max + Vec3::new(around, 0.0, around)]
    }

    fn colour(&self, polygon: Polygon, island: u32) -> Colour {
        let area = polygon.area().index();
        let colour = match self.options.islands {
            true => palette::series(island as usize),
            false => palette::area(area, &self.mesh.areas()[area].name),
        };
        self.faded(colour)
    }

    /// Changes stand out against the rest.
    fn faded(&self, colour: Colour) -> Colour {
        colour.mixed(palette::WHITE, if self.difference.is_some() { 0.6 } else { 0.0 })
    }

    /// One picture, whose top left pixel is `corner`.
    fn draw(&self, canvas: &mut Canvas, corner: Vec2, view: &View, heights: &Heights) {
        let mut relief = Relief::new(view, heights.clone(), self.mesh.agent_height());
        self.polygons()
            .for_each(|(polygon, island)| relief.add_polygon(polygon, self.colour(polygon, island)));
        if let Some(level) = self.level {
            (0..level.triangle_count()).for_each(|triangle| relief.add_source(level.corners(triangle)));
        }
        relief.paint(canvas, corner);
        axes::draw_coordinates(canvas, corner, self.mesh, view);
        let mut pen = Pen { canvas, corner, view, heights };
        for (index, link) in self.mesh.links().iter().enumerate() {
            let colour = if is_attached(self.mesh, index) { palette::LINK } else { palette::FAULT };
            let ends = [link.from, link.to].map(|end| self.mesh.up().to_y_up(end));
            pen.link(ends, link.width, link.one_way, self.faded(colour));
        }
        let Some(difference) = self.difference else { return };
        difference
            .changes
            .iter()
            .for_each(|change| pen.patch(&change.triangles, palette::change(change.kind)));
        for link in &difference.link_changes {
            let ends =
                [link.from, link.to].map(|end| self.mesh.up().to_y_up((end - self.mesh.origin()).as_vec3()));
            pen.link(ends, link.width, true, palette::change(link.kind));
        }
    }

    fn spell_heights(&self, view: &View, heights: &Heights) -> String {
        let vertical = Axis::vertical(self.mesh);
        let ends = [view.bounds[0].y.max(*heights.start()), view.bounds[1].y.min(*heights.end())];
        let [low, high] = ends.map(|end| (vertical.to_level(end) * 100.0).round() / 100.0 + 0.0);
        format!("{} {low} to {high}", vertical.name)
    }

    fn legend(&self, view: &View, heights: &Heights, hidden: f32) -> Vec<(Option<Colour>, String)> {
        let (mesh, mut rows) = (self.mesh, self.ground_legend(heights));
        for (attached, colour, text) in
            [(true, palette::LINK, "link"), (false, palette::FAULT, "link off the mesh")]
        {
            if (0..mesh.links().len()).any(|link| is_attached(mesh, link) == attached) {
                rows.push((Some(self.faded(colour)), text.into()));
            }
        }
        if self.level.is_some() {
            rows.push((
                Some(palette::SOURCE_FLOOR.mixed(palette::WHITE, 0.3)),
                "source, with no mesh".into(),
            ));
            rows.push((Some(palette::SOURCE_WALL), "source wall".into()));
        }
        if self.difference.is_some() {
            let kinds = [ChangeKind::Gained, ChangeKind::Lost, ChangeKind::Relabelled];
            rows.extend(kinds.map(|kind| (Some(palette::change(kind)), kind.to_string())));
        }
        let plan = if mesh.up() == Up::Z { "x across, y up the page" } else { "x across, z down the page" };
        let notes = [
            "",
            &self.spell_heights(view, heights),
            "lighter is higher",
            plan,
            &format!("unit: {}", mesh.unit()),
        ];
        rows.extend(notes.map(|note| (None, note.into())));
        rows.extend(
            (hidden >= 0.005).then(|| (None, format!("{:.0}% of the mesh is hidden", 100.0 * hidden))),
        );
        rows
    }

    fn ground_legend(&self, heights: &Heights) -> Vec<(Option<Colour>, String)> {
        let shown =
            self.polygons().filter(|(polygon, _)| polygon.triangles().any(|it| reaches(&it, heights)));
        let (areas, islands): (BTreeSet<_>, BTreeSet<_>) =
            shown.map(|(it, island)| (it.area().index(), island)).unzip();
        if self.options.islands {
            return vec![(None, format!("islands: {}, by colour", islands.len()))];
        }
        let row = |&id: &usize| {
            let area = &self.mesh.areas()[id];
            (
                Some(self.faded(palette::area(id, &area.name))),
                format!("{:.20}, cost {}", area.name, area.cost),
            )
        };
        let more = areas.len().checked_sub(MOST_AREAS_LISTED).filter(|&more| more > 0);
        areas
            .iter()
            .take(MOST_AREAS_LISTED)
            .map(row)
            .chain(more.map(|it| (None, format!("and {it} more areas"))))
            .collect()
    }
}

/// Marks one picture with whatever reaches its heights.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    corner: Vec2,
    view: &'a View,
    heights: &'a Heights,
}

impl Pen<'_> {
    fn pixel(&self, point: Vec3) -> Vec2 {
        self.corner + self.view.pixel(point.xz())
    }

    fn link(&mut self, ends @ [from, to]: [Vec3; 2], width: f32, one_way: bool, colour: Colour) {
        if ends.iter().any(|end| self.heights.contains(&end.y)) {
            let side = shape::half_width(ends, width);
            let band = [from - side, from + side, to + side, to - side].map(|corner| self.pixel(corner));
            self.canvas.shapes([band], Colour(colour.0 & 0xffff_ff50));
            let [from, to] = ends.map(|end| self.pixel(end));
            self.canvas.arrow(from, to, colour);
            if !one_way {
                self.canvas.arrow(to, from, colour);
            }
        }
    }

    fn patch(&mut self, triangles: &[[Vec3; 3]], colour: Colour) {
        let shown = triangles.iter().filter(|triangle| reaches(triangle, self.heights));
        let [min, max] = rings::bounds(shown.clone().flatten().copied()).map(|corner| self.pixel(corner));
        let shapes: Vec<_> = shown.map(|triangle| triangle.map(|corner| self.pixel(corner))).collect();
        if !shapes.is_empty() && min.distance(max) < RING_RADIUS {
            self.canvas.ring(min.midpoint(max), RING_RADIUS, colour);
        }
        self.canvas.shapes(shapes, colour);
    }
}

fn is_attached(mesh: &NavMesh, link: usize) -> bool {
    mesh.link_ends(link).iter().all(Option::is_some)
}
