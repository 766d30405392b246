//! Finds where an agent that stands at a low obstacle could get onto it, or over it.
//!
//! ```text
//!     .---->o              .------.
//!     |   ______           |  __  |
//!     o  |                 o |  | v
//!   _____|               ____|  |____
//!      climb                vault
//! ```

use glam::Vec3;
use navquery::Reach;

use super::finder::{Finder, Kind, Trajectory};
use crate::level::Recipe;

/// How many heights, up to the limit, the body is tried at. Lower ones fit under a lower ceiling.
const LIFTS: u32 = 4;

impl Finder<'_> {
    /// Whether something in front of the point is low enough to get past, as far as one ray shows.
    pub(super) fn may_climb(&self, point: Vec3, outward: Vec3) -> bool {
        let Recipe { radius, cell_size, .. } = *self.collider.recipe;
        let over = point + (self.limits.climb_height + self.collider.knee_height()) * Vec3::Y;
        self.limits.climb_height > 0.0
            && self.collider.cast(over, over + outward * (radius + cell_size), |_| true).is_none()
    }

    pub(super) fn climb(&self, start: Vec3, outward: Vec3) -> Option<Trajectory> {
        let Recipe { cell_size, climb, .. } = *self.collider.recipe;
        // The mesh may float over the ground, and the limit is between real floors.
        let floor = self
            .collider
            .footing(start, self.collider.knee_height(), self.collider.knee_height())
            .unwrap_or(start);
        if self.collider.is_clear(floor, floor + outward * climb.max(3.0 * cell_size)) {
            return None;
        }
        let (ground, landing) = self.landing_beyond(floor, outward)?;
        let kind = if ground.y - floor.y > climb { Kind::Climb } else { Kind::Vault };
        // The body begins a step above the feet, so this brings its bottom just over the highest obstacle allowed.
        let highest = floor.y + self.limits.climb_height + self.slack() - self.collider.knee_height();
        let lowest = floor.y.max(ground.y - self.collider.knee_height() + self.slack());
        let lifts = (1..=LIFTS).rev().map(|lift| lowest + (highest - lowest) * lift as f32 / LIFTS as f32);
        let mut ways = lifts.map(|lift| [floor, floor.with_y(lift), ground.with_y(lift), ground]);
        ways.any(|way| self.is_open(&way)).then_some(Trajectory { kind, ends: [start, landing] })
    }

    /// The first ground in front that has mesh on it, and that mesh. Nothing on the way there may hurt the hands.
    fn landing_beyond(&self, floor: Vec3, outward: Vec3) -> Option<(Vec3, Vec3)> {
        let Recipe { radius, cell_size, height_tolerance, .. } = *self.collider.recipe;
        let height = self.limits.climb_height;
        // A top that is deeper has room to stand on. One that is not may be as deep as it may be high.
        let depth = height.max(2.0 * (radius + cell_size));
        let (above, below) = (height + self.slack(), height.max(self.limits.drop_height) + self.slack());
        let rise = self.collider.stride_height() + height_tolerance;
        let mut top = floor.y;
        for cells in (radius / cell_size) as u32 + 1..=((2.0 * radius + depth) / cell_size) as u32 + 2 {
            let Some(hit) = self.collider.floor(floor + outward * cell_size * cells as f32, above, below)
            else {
                continue;
            };
            let area = self.collider.recipe.area_of(self.collider.level, hit.triangle)?;
            if hit.point.y > floor.y + self.collider.knee_height()
                && !self.collider.recipe.walkable[area.index()]
            {
                return None;
            }
            top = top.max(hit.point.y);
            if let Some(landing) = self.on_mesh(hit.point, Reach::new(cell_size / 16.0, rise, rise)) {
                return (top - hit.point.y <= below).then_some((hit.point, landing));
            }
        }
        None
    }
}
