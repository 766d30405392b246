//! The part of the level that one tile looks at, and the measures that it works in.
//!
//! Seen from above, a tile works in cells: sample `(x, z)` stands at the whole coordinates `(x, z)`, in the
//! middle of its cell. The tile's borders run through samples, so neighbouring tiles share a row of them.
//! Heights stay in the level's units and are never rounded.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use navquery::TileKey;

use crate::level::Recipe;

/// How the level is cut into tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tiling {
    pub tile_size: f32,
    pub tile_cells: u32,
    /// Cells sampled beyond each border, so that a wall next door erodes this tile too.
    pub apron: u32,
}

impl Tiling {
    pub(super) fn new(recipe: &Recipe) -> Self {
        Self {
            tile_size: recipe.cell_size * recipe.tile_cells as f32,
            tile_cells: recipe.tile_cells,
            apron: (recipe.radius / recipe.cell_size - 0.01).ceil() as u32 + 2,
        }
    }

    /// How far beyond its borders geometry can affect a tile.
    pub(super) fn reach(&self) -> f32 {
        (self.apron + 1) as f32 * self.tile_size / self.tile_cells as f32
    }

    /// The tile's low and high corner.
    pub(super) fn bounds(&self, key: TileKey) -> [Vec2; 2] {
        [0, 1].map(|far| Vec2::new((key.x + far) as f32, (key.z + far) as f32) * self.tile_size)
    }

    /// The corners of all that can affect the tile.
    pub(super) fn surroundings(&self, key: TileKey) -> [Vec2; 2] {
        let [low, high] = self.bounds(key);
        [low - self.reach(), high + self.reach()]
    }

    /// The first and last tile that a rectangle overlaps.
    #[inline]
    pub(super) fn span(&self, low: Vec2, high: Vec2) -> [TileKey; 2] {
        // A cast and a correction: `floor` is a library call on baseline x86-64.
        let floor = |value: f32| value as i32 - i32::from((value as i32) as f32 > value);
        let scale = self.tile_size.recip();
        let key = |at: Vec2| TileKey { x: floor(at.x * scale), z: floor(at.y * scale) };
        [key(low), key(high)]
    }

    /// Every tile that a rectangle overlaps.
    pub(super) fn overlapping(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = TileKey> + use<> {
        let [first, last] = self.span(low, high);
        (first.x..=last.x).flat_map(move |x| (first.z..=last.z).map(move |z| TileKey { x, z }))
    }
}

/// One tile's grid of samples, and the agent as that grid sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub key: TileKey,
    /// Samples along each side, apron included.
    pub side: usize,
    /// The first and last sample that belong to the tile itself.
    pub first: u16,
    pub last: u16,
    corner: DVec2,
    size: DVec2,
    cells_per_unit: DVec2,
    cell_size: f32,
    /// The agent's radius, in cells.
    pub radius: f32,
    /// The least distance from an outline to a sample, in cells. It keeps vertices apart in `f32`.
    pub margin: f32,
    /// Heights closer than this are the same height.
    pub height_slack: f32,
    /// The agent's climb and height, eased so that a step or a ceiling exactly at the limit passes.
    pub climb: f32,
    pub headroom: f32,
    /// The most that a walkable slope rises in one cell.
    pub rise: f32,
    /// Two samples this near in height have a step between them, however their floors slope.
    pub sure_step: f32,
    /// The squared cosine of the slope limit.
    pub least_uprightness: f32,
}

impl Window {
    pub(super) fn new(recipe: &Recipe, key: TileKey) -> Self {
        let tiling = Tiling::new(recipe);
        let [low, high] = tiling.bounds(key);
        let farthest = low.abs().max(high.abs()).max_element();
        let margin = (2.0 * f32::EPSILON * farthest / recipe.cell_size).clamp(1.0 / 256.0, 0.25);
        let height_slack = recipe.cell_size / 200.0;
        let (sine, cosine) = libm::sincosf((recipe.slope_degrees + 0.01).min(89.9).to_radians());
        let size = high.as_dvec2() - low.as_dvec2();
        Self {
            key,
            side: (tiling.tile_cells + 2 * tiling.apron + 1) as usize,
            first: tiling.apron as u16,
            last: (tiling.apron + tiling.tile_cells) as u16,
            corner: low.as_dvec2(),
            size,
            cell_size: recipe.cell_size,
            cells_per_unit: f64::from(tiling.tile_cells) / size,
            radius: (recipe.radius / recipe.cell_size).max(2.0 * margin).max(1.0 / 64.0),
            margin,
            height_slack,
            climb: recipe.climb + height_slack,
            headroom: recipe.height - height_slack,
            rise: (recipe.cell_size * sine / cosine).min(recipe.height / 4.0),
            sure_step: recipe.climb + height_slack - recipe.cell_size * sine / cosine,
            least_uprightness: cosine * cosine,
        }
    }

    /// Whether a barrier can stand between two footholds that both keep their distance from it.
    #[inline]
    pub(super) fn is_slim(&self) -> bool {
        self.radius < 1.25
    }

    pub(super) fn cell_size(&self) -> f32 {
        self.cell_size
    }

    #[inline]
    pub(super) fn in_cells(&self, plan: Vec2) -> Vec2 {
        ((plan.as_dvec2() - self.corner) * self.cells_per_unit + f64::from(self.first)).as_vec2()
    }

    #[inline]
    pub(super) fn point_in_cells(&self, point: Vec3) -> Vec3 {
        let plan = self.in_cells(point.xz());
        Vec3::new(plan.x, point.y, plan.y)
    }

    /// Back to the level's units. A point on a border lands exactly on the border that the runtime expects.
    pub(super) fn in_level(&self, at: Vec2, height: f32) -> Vec3 {
        let share = (at.as_dvec2() - f64::from(self.first)) / f64::from(self.last - self.first);
        let plan = (self.corner + share * self.size).as_vec2();
        // Adding zero turns -0 into 0, so that equal points have equal bits.
        Vec3::new(plan.x, height, plan.y) + 0.0
    }

    #[inline]
    pub(super) fn column(&self, x: u16, z: u16) -> usize {
        usize::from(z) * self.side + usize::from(x)
    }

    /// The column whose cell holds a point, or the nearest one.
    pub(super) fn column_at(&self, at: Vec2) -> usize {
        let nearest = |value: f32| ((value + 0.5) as usize).min(self.side - 1);
        nearest(at.y) * self.side + nearest(at.x)
    }

    #[inline]
    pub(super) fn owns(&self, x: u16, z: u16) -> bool {
        x.wrapping_sub(self.first).max(z.wrapping_sub(self.first)) <= self.last - self.first
    }
}
