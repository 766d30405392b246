//! Measures a place on the source triangles: its headroom, its slope, and the room around it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::AreaId;

use crate::baker::{plan, solid_round};
use crate::level::{Hit, Scenery, Stop, Volume};

/// Directions tried in half a turn. A width is then at most 0.1% too large.
const DIRECTIONS: u32 = 36;

impl Scenery<'_> {
    /// The ceiling over a floor, if it is too low.
    pub(super) fn low_ceiling(&self, floor: Vec3) -> Option<Hit> {
        let above = |height: f32| floor + height * Vec3::Y;
        self.cast(above(self.recipe.cell_height / 4.0), above(self.recipe.height), |_| true)
    }

    /// A face of the solid round a point, which may lie on a floor.
    pub(super) fn solid_around(&self, point: Vec3) -> Option<Hit> {
        let triangle = solid_round(self.level, self.recipe, point + self.recipe.height / 100.0 * Vec3::Y)?;
        let [a, b, c] = self.level.corners(triangle);
        Some(Hit { point: (a + b + c) / 3.0, normal: (b - a).cross(c - a).normalize_or_zero(), triangle })
    }

    /// The area of a floor, if that area is not walkable.
    pub(super) fn blocked_area(&self, floor: Hit) -> Option<AreaId> {
        let volume = self.recipe.volumes.iter().rfind(|volume| holds(volume, floor.point));
        let area = volume.map(|volume| volume.area).or(self.recipe.area_of(self.level, floor.triangle))?;
        (!self.recipe.walkable[area.index()]).then_some(area)
    }

    /// The wall or ledge nearest to a floor, seen from above.
    pub(super) fn nearest_stop(&self, floor: Vec3, limit: f32) -> Option<Stop> {
        let stops = half_turn().flat_map(|way| [way, -way]).filter_map(|way| self.walk(floor, way, limit));
        stops.min_by(|a, b| apart(a.point(), floor).total_cmp(&apart(b.point(), floor)))
    }

    /// The two sides of the narrowest line across the ground through a floor.
    pub(super) fn narrows(&self, floor: Vec3, limit: f32) -> Option<[Stop; 2]> {
        let across = half_turn()
            .filter_map(|way| Some([self.walk(floor, way, limit)?, self.walk(floor, -way, limit)?]));
        across.min_by(|a, b| width(a).total_cmp(&width(b)))
    }
}

pub(super) fn slope_degrees(floor: Hit) -> f32 {
    floor.normal.y.min(1.0).acos().to_degrees()
}

/// The distance between two points, seen from above.
pub(super) fn apart(one: Vec3, other: Vec3) -> f32 {
    one.xz().distance(other.xz())
}

pub(super) fn width([one, other]: &[Stop; 2]) -> f32 {
    apart(one.point(), other.point())
}

fn half_turn() -> impl Iterator<Item = Vec3> {
    (0..DIRECTIONS).map(|n| Vec2::from_angle(PI * n as f32 / DIRECTIONS as f32).extend(0.0).xzy())
}

fn holds(volume: &Volume, point: Vec3) -> bool {
    (volume.bottom..=volume.top).contains(&point.y) && plan::encloses(plan::sides(&volume.ring), point.xz())
}
