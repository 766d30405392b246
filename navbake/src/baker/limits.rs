//! The agent as one tile's geometry meets it: its limits, and the tolerances that follow from its size.
//!
//! Nothing here depends on the cells, so neither does the mesh.

use navquery::AreaId;

use super::plan::Interval;
use crate::level::Recipe;

/// The agent's height, in grains. That makes a grain 0.45 mm for a person: well above the rounding of
/// exported coordinates, and well below anything that a designer means.
const GRAINS_IN_HEIGHT: f64 = 4000.0;
/// Far from the origin, `f32` is coarser than a grain, and the grain grows with it up to this many times.
const COARSEST_GRAIN: f64 = 16.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// Places closer than this, seen from above, are one place.
    pub grain: f64,
    /// Heights closer than this are one height.
    pub slack: f64,
    /// The distance kept from walls. It is a little over the radius, so that a door exactly as wide as the agent
    /// is shut however it is rounded, and never under eight grains, so that barriers seal where they only nearly meet.
    pub radius: f64,
    /// The same for a drop.
    pub ledge_margin: f64,
    /// The climb, headroom, gap and tread are eased, so that a level built exactly to a limit has one answer.
    pub climb: f64,
    pub headroom: f64,
    pub max_gap: f64,
    pub min_tread: f64,
    /// The steepest walkable rise over run, on ground that has no other area.
    pub slope: f64,
    /// How far the mesh may stray from the ground's height.
    pub height_tolerance: f64,
    /// The length by which outlines are simplified: the radius, or a toe's length for an agent with none.
    pub scale: f64,
}

impl Limits {
    /// `farthest` is the largest coordinate in the tile.
    pub(super) fn new(recipe: &Recipe, farthest: f32) -> Self {
        let [radius, height, climb] = [recipe.radius, recipe.height, recipe.climb].map(f64::from);
        // A thin agent needs finer grains than its height suggests.
        let size = if radius > 0.0 { (8.0 * radius).clamp(height / 16.0, height) } else { height };
        let finest = size / GRAINS_IN_HEIGHT;
        let grain = f64::from(farthest * f32::EPSILON).clamp(finest, COARSEST_GRAIN * finest);
        let [slope, steepest] =
            [recipe.slopes[AreaId::GROUND.index()], recipe.steepest_degrees()].map(gradient);
        // The two sides of an edge are measured four grains apart, in which a slope rises too.
        let slack = grain * (2.0 + 4.0 * steepest.min(8.0));
        let keep = |distance: f32| (f64::from(distance) + 2.0 * finest).max(8.0 * grain);
        Self {
            grain,
            slack,
            radius: keep(recipe.radius),
            ledge_margin: keep(recipe.footing.ledge_margin),
            // A step as tall as the agent could not be told from the next storey.
            climb: climb.min(0.9 * height) + slack,
            headroom: height - slack,
            max_gap: (f64::from(recipe.footing.max_gap) - 2.0 * grain).max(8.0 * grain),
            min_tread: f64::from(recipe.footing.min_tread).min(height) - 2.0 * grain,
            slope,
            // Any more, and the meshes of two storeys could be taken for one.
            height_tolerance: f64::from(recipe.height_tolerance).min(height / 5.0),
            scale: radius.max(size / 18.0),
        }
    }

    /// The heights above the feet at which anything is in the way.
    #[inline]
    pub(super) fn body(&self) -> Interval {
        Interval::new(self.climb, self.headroom)
    }

    /// The heights of the floors that something at these heights obstructs.
    #[inline]
    pub(super) fn floors_under(&self, heights: Interval) -> Interval {
        Interval::new(heights.start - self.headroom, heights.end - self.climb)
    }

    /// The heights above a floor at which another hides it, whatever their areas.
    #[inline]
    pub(super) fn burying(&self) -> Interval {
        Interval::new(self.slack, self.headroom)
    }

    /// The heights above a floor of area `lower` at which one of area `upper` hides it.
    ///
    /// Where two lie in one plane, the later area shows. Between equal ones, `wins_ties` decides.
    #[inline]
    pub(super) fn hiding(&self, upper: AreaId, lower: AreaId, wins_ties: bool) -> Interval {
        let least = match upper.cmp(&lower) {
            std::cmp::Ordering::Greater => -self.slack,
            std::cmp::Ordering::Less => self.slack,
            std::cmp::Ordering::Equal => self.grain * if wins_ties { -1e-6 } else { 1e-6 },
        };
        Interval::new(least, self.headroom)
    }

    /// How far beyond a tile a barrier can stand and still shape its mesh.
    pub(super) fn barrier_reach(&self) -> f64 {
        self.radius + 8.0 * self.grain
    }

    /// How far from a barrier the faces that decide it can lie: across two closings of a gap or a tread,
    /// and then to the end of a bevel.
    pub(super) fn face_reach(&self) -> f64 {
        (2.0 * self.max_gap).max(self.min_tread) + self.climb
    }
}

/// The rise over run of a slope limit, eased so that a ramp built exactly to it is walked.
pub(super) fn gradient(degrees: f32) -> f64 {
    libm::tan((f64::from(degrees) + 0.01).min(89.9).to_radians())
}
