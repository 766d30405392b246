//! What each stage of a bake made, as triangles and lines to draw.
//!
//! ```
//! use navbake::stages::{self, Stage};
//! # use navbake::navquery::glam::vec3;
//! # let (mut level, settings) = (navbake::Level::default(), navbake::Settings::default());
//! # let corners = [vec3(0.0, 0.0, 0.0), vec3(0.0, 0.0, 10.0), vec3(10.0, 0.0, 10.0)];
//! # level.add_mesh("Floor", "Stone", &corners, &[[0, 1, 2]])?;
//! for group in stages::record(&level, &settings, &[Stage::Rejected], None)? {
//!     println!("{}: {} triangles", group.label, group.triangles.len());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};
use indexmap::IndexMap;
use navquery::{Polygon, TileKey};
use rayon::prelude::*;

use super::barriers::{Barriers, Feature};
use super::bins::Bins;
use super::contour::{Outlines, Region};
use super::ground::{Ground, Kind};
use super::report::Stopwatch;
use super::tile::{Job, TileBaker};
use super::voxel::{Heightfield, Span};
use super::window::Window;
use super::{BakeError, Inspection, Verdict, inspect, plan};
use crate::level::Recipe;
use crate::rings;
use crate::{Level, Settings};

/// The most cells, seen from above, that are recorded at once. On hills, where few merge, they take about 200 MB.
const MOST_CELLS: f32 = 2048.0 * 2048.0;

/// A stage of the bake. Each says what its groups are labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// The faces that look up: `floor`, `steep`, and `bevel` for a steep one that is low enough to step over.
    Ground,
    /// The lines along which the ground ends or changes: `wall`, `ledge`, `step`, and `border` between areas.
    Barriers,
    /// Each `span`: the ground of one storey in one cell.
    Voxels,
    /// The spans of each region that gives polygons: `region 1`, `region 2` and so on.
    Regions,
    /// The `outline` of each region's mesh.
    Outlines,
    /// The cells that get no mesh, by the reason that `why` gives: `slope`, `headroom`, `radius`, `blocked_area`.
    Rejected,
    /// The polygons with their edges, before any island is removed, by the name of their area.
    Polygons,
    /// The triangles that give the polygons their heights, with their edges: `detail`.
    Heights,
    /// The islands that are `kept`, and the others by their [`Removal`](crate::Removal).
    Islands,
}

impl Stage {
    /// Every stage, in the order of the bake.
    pub const ALL: &[Self] = &[
        Self::Ground,
        Self::Barriers,
        Self::Voxels,
        Self::Regions,
        Self::Outlines,
        Self::Rejected,
        Self::Polygons,
        Self::Heights,
        Self::Islands,
    ];

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Barriers => "barriers",
            Self::Voxels => "voxels",
            Self::Regions => "regions",
            Self::Outlines => "outlines",
            Self::Rejected => "rejected",
            Self::Polygons => "polygons",
            Self::Heights => "heights",
            Self::Islands => "islands",
        }
    }
}

/// Things of one kind that a stage made. Points are in the level's axes, and count from its origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// The stage that made them.
    pub stage: Stage,
    /// What they are. Labels are for people, and change when the baker does.
    pub label: String,
    /// They face up. Neighbouring cells of one height are merged into rectangles.
    pub triangles: Vec<[Vec3; 3]>,
    /// Edges, or the grid between cells.
    pub lines: Vec<[Vec3; 2]>,
}

/// Why the stages could not be recorded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StagesError {
    /// The bake failed.
    #[error(transparent)]
    Bake(#[from] BakeError),
    /// The region is too large.
    #[error("{cells:.0} cells are too many to draw, past the limit of {MOST_CELLS}: choose a smaller region")]
    #[non_exhaustive]
    TooManyCells {
        /// How many it covers, seen from above.
        cells: f32,
    },
}

/// Bakes a level, and gives what the `wanted` stages made, in their order. No group is empty.
///
/// `region` is two opposite corners, of which only the plan counts, and picks the tiles that it overlaps.
/// Only those are baked, unless [`Stage::Islands`] is wanted: it takes the whole level to judge an island.
pub fn record(
    level: &Level,
    settings: &Settings,
    wanted: &[Stage],
    region: Option<[Vec3; 2]>,
) -> Result<Vec<Group>, StagesError> {
    let recipe = settings.resolve(level).map_err(BakeError::from)?;
    let Some(whole) = level.bounds() else { return Ok(Vec::new()) };
    let in_plan = |corners: [Vec3; 2]| plan::bounds(corners.map(|corner| level.up().to_y_up(corner).xz()));
    let ([low, high], [min, max]) = (in_plan(region.unwrap_or(whole)), in_plan(whole));
    let cells = ((high.min(max) - low.max(min)).max(Vec2::ZERO) / recipe.cell_size).element_product();
    if cells > MOST_CELLS {
        return Err(StagesError::TooManyCells { cells });
    }

    let (bins, within) = (Bins::new(level, &recipe), Some([low, high]).filter(|_| region.is_some()));
    let is_within = |key: &TileKey| within.is_none_or(|it| plan::overlap(it, bins.tiling.bounds(*key)));
    let wants = |stages: &[Stage]| stages.iter().any(|stage| wanted.contains(stage));
    let mut sketch = Sketch::new(wanted);
    if wanted.iter().any(|&stage| stage <= Stage::Outlines) {
        sketch.add_tiles(&bins.keys().filter(is_within).collect::<Vec<_>>(), level, &bins, &recipe)?;
    }
    if wants(&[Stage::Rejected]) {
        sketch.add_rejected(&inspect(level, settings, within, true)?);
    }
    if wants(&[Stage::Polygons, Stage::Heights, Stage::Islands]) {
        let within = within.filter(|_| !wants(&[Stage::Islands]));
        sketch.add_mesh(&inspect(level, settings, within, false)?, is_within);
    }
    Ok(sketch.finish(level))
}

/// The groups so far, in the Y-up frame.
struct Sketch<'a> {
    wanted: &'a [Stage],
    groups: IndexMap<(Stage, String), Group>,
    regions: usize,
}

impl<'a> Sketch<'a> {
    fn new(wanted: &'a [Stage]) -> Self {
        Self { wanted, groups: IndexMap::new(), regions: 0 }
    }

    /// Calls `draw` with a group, if its stage is wanted.
    fn draw(&mut self, stage: Stage, label: &str, draw: impl FnOnce(&mut Group)) {
        if self.wanted.contains(&stage) {
            let empty = || Group { stage, label: label.into(), triangles: Vec::new(), lines: Vec::new() };
            draw(self.groups.entry((stage, label.into())).or_insert_with(empty));
        }
    }

    fn add_tiles(
        &mut self,
        keys: &[TileKey],
        level: &Level,
        bins: &Bins,
        recipe: &Recipe,
    ) -> Result<(), BakeError> {
        let sketches = keys.par_iter().map_init(TileBaker::default, |baker, &key| {
            let (job, mut sketch) = (Job::new(key, level, bins, recipe), Self::new(self.wanted));
            let watch = |region: Region, outlines: &Outlines| sketch.add_region(region, outlines);
            baker.bake_watched(&job, &mut Stopwatch::start(), watch)?;
            sketch.add_ground(&baker.ground, &job.window);
            sketch.add_barriers(&baker.barriers, &job.window);
            sketch.draw(Stage::Voxels, "span", |group| {
                let cells = baker.field.spans.iter().flat_map(|span| tops(span, &baker.field));
                group.add_spans(cells, &job.window, true);
            });
            Ok(sketch)
        });
        let sketches: Vec<_> = sketches.collect::<Result<_, BakeError>>()?;
        for mut part in sketches.into_iter().flat_map(|sketch| sketch.groups.into_values()) {
            // Each tile has numbered its own from 1.
            if part.stage == Stage::Regions {
                part.label = self.next_region();
            }
            self.draw(part.stage, &part.label, |group| {
                group.triangles.append(&mut part.triangles);
                group.lines.append(&mut part.lines);
            });
        }
        Ok(())
    }

    fn next_region(&mut self) -> String {
        self.regions += 1;
        format!("region {}", self.regions)
    }

    /// A face comes whole, from each tile that it reaches.
    fn add_ground(&mut self, ground: &Ground, window: &Window) {
        for (kind, label) in
            [(Kind::Floor, "floor"), (Kind::Perch, "floor"), (Kind::Bevel, "bevel"), (Kind::Steep, "steep")]
        {
            let faces = ground.faces.iter().filter(|face| face.kind == kind).map(|face| {
                let [a, b, c] = face.corners.map(|corner| window.to_level(corner.xz().as_dvec2(), corner.y));
                [a, c, b]
            });
            self.draw(Stage::Ground, label, |group| group.triangles.extend(faces));
        }
    }

    fn add_barriers(&mut self, barriers: &Barriers, window: &Window) {
        for stretch in &barriers.stretches {
            let label = match stretch.feature {
                Feature::Wall => "wall",
                Feature::Ledge => "ledge",
                Feature::Border => "border",
                Feature::Step => "step",
            };
            let line = &barriers.lines[stretch.line as usize];
            let along = stretch.along.common(line.within([DVec2::ZERO, window.size]));
            let ends =
                [along.start, along.end].map(|u| window.to_level(line.at(u), stretch.height.at(u) as f32));
            self.draw(Stage::Barriers, label, |group| {
                group.lines.extend((!along.is_empty()).then_some(ends))
            });
        }
    }

    fn add_region(&mut self, region: Region, outlines: &Outlines) {
        let (Region { field, regions, window, .. }, label) = (region, self.next_region());
        self.draw(Stage::Regions, &label, |group| {
            let claimed =
                regions.chart.iter().map(|&span| span as usize).filter(|&it| regions.is_claimed(it));
            group.add_spans(claimed.flat_map(|span| tops(&field.spans[span], field)), window, false);
        });
        self.draw(Stage::Outlines, "outline", |group| {
            for [from, to] in outlines.contours.iter().flat_map(|contour| rings::edges(&contour.corners)) {
                // An outline has no heights, so it is laid on the ground a cell at a time.
                let pieces = (from.at.distance(to.at) / window.cell.x).ceil().max(1.0);
                let places = (0..=pieces as u32).map(|piece| from.at.lerp(to.at, f64::from(piece) / pieces));
                let points: Vec<_> = places.map(|at| window.to_level(at, region.height(at))).collect();
                group.lines.extend(points.windows(2).map(|pair| [pair[0], pair[1]]));
            }
        });
    }

    fn add_rejected(&mut self, Inspection { cell_size, samples, .. }: &Inspection) {
        let mut by_reason = BTreeMap::<_, Vec<_>>::new();
        for sample in samples {
            let reason = match sample.verdict {
                Verdict::Walkable => continue,
                Verdict::Slope => "slope",
                Verdict::Headroom => "headroom",
                Verdict::Radius => "radius",
                Verdict::BlockedArea => "blocked_area",
            };
            let cell = (sample.point.xz() / *cell_size).round().as_ivec2();
            by_reason.entry(reason).or_default().push((cell, sample.point.y));
        }
        for (reason, cells) in by_reason {
            let place = |corner: IVec2, height| ((corner.as_vec2() - 0.5) * *cell_size).extend(height).xzy();
            self.draw(Stage::Rejected, reason, |group| group.add_cells(cells.into_iter(), place, false));
        }
    }

    fn add_mesh(&mut self, inspection: &Inspection, is_within: impl Fn(&TileKey) -> bool) {
        let Inspection { unpruned: mesh, removals, .. } = inspection;
        for tile in mesh.tiles().filter(|tile| is_within(&tile.key())) {
            for (polygon, island) in tile.polygons().zip(mesh.tile_islands(tile.key())) {
                self.draw(Stage::Polygons, &mesh.areas()[polygon.area().index()].name, |group| {
                    group.triangles.extend(polygon.triangles());
                    group.lines.extend(rim(polygon));
                });
                self.draw(Stage::Heights, "detail", |group| {
                    group.triangles.extend(polygon.triangles());
                    group.lines.extend(polygon.triangles().flat_map(sides));
                });
                let fate = removals[island as usize].map_or("kept".into(), |reason| reason.to_string());
                self.draw(Stage::Islands, &fate, |group| group.triangles.extend(polygon.triangles()));
            }
        }
    }

    fn finish(self, level: &Level) -> Vec<Group> {
        let mut groups: Vec<_> = self.groups.into_values().collect();
        groups.retain(|group| !(group.triangles.is_empty() && group.lines.is_empty()));
        groups.sort_by_key(|group| group.stage);
        for Group { triangles, lines, .. } in &mut groups {
            let points = triangles.as_flattened_mut().iter_mut().chain(lines.as_flattened_mut());
            points.for_each(|point| *point = level.up().from_y_up(*point));
        }
        groups
    }
}

fn sides([a, b, c]: [Vec3; 3]) -> [[Vec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// A polygon's edges as they lie on the ground: those sides of its triangles that no two share.
fn rim(polygon: Polygon) -> Vec<[Vec3; 2]> {
    let bits = |ends: [Vec3; 2]| ends.map(|end| end.to_array().map(f32::to_bits));
    let mut all: Vec<_> = polygon.triangles().flat_map(sides).collect();
    let reversed: foldhash::HashSet<_> = all.iter().map(|&[from, to]| bits([to, from])).collect();
    all.retain(|&side| !reversed.contains(&bits(side)));
    all
}

impl Group {
    /// Adds those that are the tile's own. Its borders cut its outermost cells in half.
    fn add_spans(&mut self, cells: impl Iterator<Item = (IVec2, f32)>, window: &Window, has_grid: bool) {
        let place = |corner: IVec2, height| {
            window.to_level(((corner.as_dvec2() - 0.5) * window.cell).clamp(DVec2::ZERO, window.size), height)
        };
        self.add_cells(cells.filter(|&(cell, _)| window.owns(cell)), place, has_grid);
    }

    /// Adds level squares, each at its own height. `place` gives the low corner of a cell.
    fn add_cells(
        &mut self,
        cells: impl Iterator<Item = (IVec2, f32)>,
        place: impl Fn(IVec2, f32) -> Vec3,
        has_grid: bool,
    ) {
        for Rectangle { low, high, height } in merged(cells) {
            let at = |x, z| place(IVec2::new(x, z), height);
            let [a, b, c, d] = [at(low.x, low.y), at(low.x, high.y), at(high.x, high.y), at(high.x, low.y)];
            self.triangles.extend([[a, b, c], [a, c, d]]);
            if has_grid {
                self.lines.extend((low.x..=high.x).map(|x| [at(x, low.y), at(x, high.y)]));
                self.lines.extend((low.y..=high.y).map(|z| [at(low.x, z), at(high.x, z)]));
            }
        }
    }
}

/// The cells from `low` up to, and without, `high`.
struct Rectangle {
    low: IVec2,
    high: IVec2,
    height: f32,
}

/// Joins cells of one height into runs along x, and then equal runs into rectangles along z.
fn merged(cells: impl Iterator<Item = (IVec2, f32)>) -> Vec<Rectangle> {
    let mut all: Vec<_> = cells.map(|(low, height)| Rectangle { low, high: low + 1, height }).collect();
    for (along, across) in [(0, 1), (1, 0)] {
        let strip = |it: &Rectangle| (it.height.to_bits(), it.low[across], it.high[across]);
        all.sort_unstable_by_key(|it| (strip(it), it.low[along]));
        all.dedup_by(|next, run| {
            let goes_on = strip(next) == strip(run) && next.low[along] <= run.high[along];
            run.high[along] = if goes_on { next.high[along] } else { run.high[along] };
            goes_on
        });
    }
    all
}

/// Each of a span's cells, with the height of its top.
fn tops(span: &Span, field: &Heightfield) -> impl Iterator<Item = (IVec2, f32)> {
    field.cells(span.strip as usize).map(|cell| (cell, span.high))
}
