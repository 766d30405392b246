//! How the level is cut into tiles, and a tile into cells.
//!
//! A tile works in its own frame, with its low corner at zero. Cell `(x, z)` has its sample at so many cell
//! widths from there, so the tile's borders run through samples, and its neighbours take the same ones.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

use glam::{DVec2, IVec2, Vec2, Vec3};
use navquery::TileKey;

use super::limits::Limits;
use super::plan::{self, Interval, Line};
use crate::level::Recipe;

/// Along a tile's side. This bounds its memory, so a low agent, who needs narrow cells, may get smaller tiles.
const MOST_CELLS: f64 = 2048.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tiling {
    pub tile_size: f32,
    /// How far beyond its borders geometry can affect a tile.
    reach: f32,
    /// The first and last tile that the bounds of the bake overlap.
    extent: [TileKey; 2],
}

impl Tiling {
    pub(super) fn new(recipe: &Recipe) -> Self {
        let tile_size =
            (recipe.cell_size * recipe.tile_cells as f32).min((MOST_CELLS * widest_cell(recipe)) as f32);
        let limits = Limits::new(recipe, f32::MAX);
        let extent = [i32::MIN, i32::MAX].map(|end| TileKey { x: end, z: end });
        let endless =
            Self { tile_size, reach: (apron(recipe, &limits) + limits.face_reach()) as f32, extent };
        let bounds = recipe.bounds.as_ref().map(|bounds| plan::bounds(bounds.ring.iter().copied()));
        Self { extent: bounds.map_or(extent, |[low, high]| endless.span(low, high)), ..endless }
    }

    pub(super) fn is_bounded(&self) -> bool {
        self.extent[0].x != i32::MIN
    }

    pub(super) fn reach(&self) -> f32 {
        self.reach
    }

    /// The tile's low and high corner.
    pub(super) fn bounds(&self, key: TileKey) -> [Vec2; 2] {
        [0, 1].map(|far| Vec2::new((key.x + far) as f32, (key.z + far) as f32) * self.tile_size)
    }

    /// The corners of all that can affect the tile.
    pub(super) fn surroundings(&self, key: TileKey) -> [Vec2; 2] {
        let [low, high] = self.bounds(key);
        [low - self.reach, high + self.reach]
    }

    /// The first and last tile that a rectangle overlaps. If it is out of bounds, the last comes before the first.
    #[inline]
    pub(super) fn span(&self, low: Vec2, high: Vec2) -> [TileKey; 2] {
        let scale = self.tile_size.recip();
        let tile = |value: f32| plan::floor((value * scale).into());
        let [first, last] = self.extent;
        [
            TileKey { x: tile(low.x).max(first.x), z: tile(low.y).max(first.z) },
            TileKey { x: tile(high.x).min(last.x), z: tile(high.y).min(last.z) },
        ]
    }

    /// Those of a map's tiles that a rectangle overlaps, in bounds or not. It may be endless.
    pub(super) fn keys_in<'a, T>(
        &self,
        map: &'a BTreeMap<TileKey, T>,
        rectangle: [Vec2; 2],
    ) -> impl Iterator<Item = TileKey> + use<'a, T> {
        let [first, last] = rectangle.map(|corner| (corner / self.tile_size).floor().as_ivec2());
        let columns = map
            .range(TileKey::new(first.x, first.y)..)
            .map(|(&key, _)| key)
            .take_while(move |key| key.x <= last.x);
        columns.filter(move |key| (first.y..=last.y).contains(&key.z))
    }

    /// Every tile that a rectangle overlaps.
    pub(super) fn overlapping(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = TileKey> + use<> {
        let [first, last] = self.span(low, high);
        (first.x..=last.x).flat_map(move |x| (first.z..=last.z).map(move |z| TileKey { x, z }))
    }
}

/// A tile and the eight round it.
pub(super) fn neighbours(key: TileKey) -> impl Iterator<Item = TileKey> {
    (-1..=1).flat_map(move |x| (-1..=1).map(move |z| TileKey::new(key.x + x, key.z + z)))
}

/// The widest that a cell may be.
///
/// Cells only tell storeys apart and hold heights, so they span two of the settings' cells, and a little more:
/// by default the agent's radius then ends in the next cell. They must also be so narrow that the ground rises by
/// only a part of the agent's height in one.
fn widest_cell(recipe: &Recipe) -> f64 {
    let slope = super::limits::gradient(recipe.steepest_degrees()).clamp(1.0, 2.0);
    (2.1 * f64::from(recipe.cell_size)).min(f64::from(recipe.height) / (4.0 * slope))
}

/// How far beyond the tile barriers and steps are found.
fn apron(recipe: &Recipe, limits: &Limits) -> f64 {
    limits.barrier_reach().max(widest_cell(recipe) / 2.0)
}

/// One tile's frame and cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub key: TileKey,
    pub limits: Limits,
    corner: DVec2,
    pub size: DVec2,
    /// The number of the last cell along each axis. The first is 0.
    pub last: i32,
    pub cell: DVec2,
    cells_per_unit: DVec2,
    apron: f64,
    /// The mesh's vertices lie on multiples of this, which `f32` holds exactly.
    lattice: f64,
}

impl Window {
    pub(super) fn new(recipe: &Recipe, key: TileKey) -> Self {
        let tiling = Tiling::new(recipe);
        let [low, high] = tiling.bounds(key);
        let farthest = low.abs().max(high.abs()).max_element();
        let limits = Limits::new(recipe, farthest);
        let size = high.as_dvec2() - low.as_dvec2();
        // Less a little, so that rounding cannot add a cell to a tile that holds a whole number of them.
        let cells = (f64::from(tiling.tile_size) / widest_cell(recipe) - 0.01).ceil().max(1.0);
        let power_of_two_below = |value: f64| f64::from_bits(value.to_bits() >> 52 << 52);
        Self {
            key,
            limits,
            corner: low.as_dvec2(),
            size,
            last: cells as i32,
            cell: size / cells,
            cells_per_unit: cells / size,
            apron: apron(recipe, &limits),
            lattice: power_of_two_below(f64::from(farthest * f32::EPSILON).max(limits.grain / 16.0)),
        }
    }

    /// Whether the mesh can reach into a cell whose sample lies beyond a barrier.
    #[inline]
    pub(super) fn is_agent_slim(&self) -> bool {
        self.limits.ledge_margin < FRAC_1_SQRT_2 * self.cell.max_element() + self.limits.grain
    }

    /// The most steps from cell to cell that a straight walk of the agent's radius takes.
    pub(super) fn radius_in_steps(&self) -> usize {
        let cells = (self.limits.radius + 4.0 * self.limits.grain) / self.cell.min_element();
        // It crosses the most borders on a diagonal, and no more than it has cells to cross on each axis.
        (SQRT_2 * cells).min(2.0 * plan::floor(cells) as f64) as usize + 2
    }

    /// The tile and the apron round it in which barriers matter.
    pub(super) fn surroundings(&self) -> [DVec2; 2] {
        [DVec2::splat(-self.apron), self.size + self.apron]
    }

    #[inline]
    pub(super) fn to_local(self, point: Vec3) -> Vec3 {
        point - Vec3::new(self.corner.x as f32, 0.0, self.corner.y as f32)
    }

    /// A point on a border lands exactly on the border that the runtime expects.
    pub(super) fn to_level(self, at: DVec2, height: f32) -> Vec3 {
        let plan = (self.corner + at).as_vec2();
        // Adding zero turns -0 into 0, so that equal points have equal bits.
        Vec3::new(plan.x, height, plan.y) + 0.0
    }

    /// The nearest place that a vertex of the mesh can have.
    pub(super) fn snap(&self, at: DVec2) -> DVec2 {
        let snapped = plan::round((at + self.corner) / self.lattice) * self.lattice - self.corner;
        let is_inside = at.cmpgt(DVec2::ZERO) & at.cmplt(self.size);
        DVec2::select(is_inside, snapped.clamp(DVec2::ZERO, self.size), at.clamp(DVec2::ZERO, self.size))
    }

    /// A place in cell widths, in which samples lie at whole numbers.
    #[inline]
    pub(super) fn in_cells(&self, at: DVec2) -> DVec2 {
        at * self.cells_per_unit
    }

    #[inline]
    pub(super) fn cell_at(&self, at: DVec2) -> IVec2 {
        let at = self.in_cells(at);
        IVec2::new(plan::nearest(at.x), plan::nearest(at.y))
    }

    #[inline]
    pub(super) fn owns(&self, cell: IVec2) -> bool {
        (cell.x as u32).max(cell.y as u32) <= self.last as u32
    }

    /// The cells that a part of a line passes, in order, each with its share of the line.
    #[inline]
    pub(super) fn cells_along(&self, line: &Line, part: Interval) -> impl Iterator<Item = (IVec2, Interval)> {
        let (mut cell, way) = (self.cell_at(line.at(part.start)), DVec2::ONE.copysign(line.direction));
        let (step, run) = (IVec2::new(plan::nearest(way.x), plan::nearest(way.y)), line.direction.recip());
        // How far along the line the next border between cells lies on each axis, and how far apart those are.
        let (far_sides, strides) = ((cell.as_dvec2() + 0.5 * way) * self.cell, (self.cell * run).abs());
        let mut exits = DVec2::select(run.is_finite_mask(), (far_sides - line.origin) * run, DVec2::INFINITY);
        let mut next = Some(part.start);
        std::iter::from_fn(move || {
            let exit = plan::least(exits.x, exits.y);
            let passed = (cell, Interval::new(next?, plan::least(exit, part.end)));
            if exits.x < exits.y {
                (cell.x, exits.x) = (cell.x + step.x, exits.x + strides.x);
            } else {
                (cell.y, exits.y) = (cell.y + step.y, exits.y + strides.y);
            }
            next = (exit < part.end).then_some(exit);
            Some(passed)
        })
    }
}
