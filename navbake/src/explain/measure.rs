//! Measures a place on the source triangles: its headroom, its slope, and the room around it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::AreaId;

use crate::baker::solid_round;
use crate::level::{Collider, Hit, Stop};

/// Directions tried in half a turn. A width is then at most 0.1% too large.
const DIRECTIONS: u32 = 36;

impl Collider<'_> {
    /// The ceiling over a floor, if it is too low.
    pub(super) fn low_ceiling(&self, floor: Vec3) -> Option<Hit> {
        let above = |height: f32| floor + height * Vec3::Y;
        self.cast(above(self.recipe.cell_height / 4.0), above(self.recipe.height * 0.999), |_| true)
    }

    /// A face of the solid round a point, which may lie on a floor.
    pub(super) fn solid_around(&self, point: Vec3) -> Option<Hit> {
        let triangle = solid_round(self.level, self.recipe, point + self.recipe.height / 100.0 * Vec3::Y)?;
        let [a, b, c] = self.level.corners(triangle);
        Some(Hit { point: (a + b + c) / 3.0, normal: (b - a).cross(c - a).normalize_or_zero(), triangle })
    }

    /// The area of a floor, if that area is not walkable.
    pub(super) fn blocked_area(&self, floor: Hit) -> Option<AreaId> {
        let area = self.area(floor);
        (!self.recipe.walkable[area.index()]).then_some(area)
    }

    /// Two floors at different heights, brought together until only the riser between them is left.
    pub(super) fn riser(&self, mut sides: [Hit; 2]) -> [Hit; 2] {
        for _ in 0..10 {
            let (middle, reach) =
                (sides[0].point.midpoint(sides[1].point), (sides[0].point.y - sides[1].point.y).abs());
            let Some(floor) = self.floor(middle, reach, reach) else { break };
            let [to_first, to_second] = sides.map(|side| (side.point.y - floor.point.y).abs());
            sides[usize::from(to_second < to_first)] = floor;
        }
        sides
    }

    /// A floor beside a point that lies in a crack, if that is so narrow that the ground is closed over it.
    pub(super) fn across_crack(&self, point: Vec3, above: f32, below: f32) -> Option<Hit> {
        const PROBES: u32 = 16;
        let widest = self.recipe.footing.max_gap;
        let side = |way: Vec3| {
            let probes = (1..=PROBES).map(|probe| point + way * (widest * probe as f32 / PROBES as f32));
            probes.filter_map(|probe| self.floor(probe, above, below)).next()
        };
        let pairs = half_turn().filter_map(|way| Some([side(way)?, side(-way)?]));
        let mut closed = pairs
            .filter(|[one, other]| apart(one.point, other.point) <= widest * (1.0 + 1.0 / PROBES as f32));
        closed.next().map(|[floor, _]| Hit { point: point.with_y(floor.point.y), ..floor })
    }

    /// The wall or ledge nearest to a floor, seen from above.
    pub(super) fn nearest_stop(&self, floor: Vec3, limit: f32) -> Option<Stop> {
        let stops = half_turn().flat_map(|way| [way, -way]).filter_map(|way| self.walk(floor, way, limit));
        stops.min_by(|a, b| apart(a.point(), floor).total_cmp(&apart(b.point(), floor)))
    }

    /// The two sides of the narrowest line across the ground through a floor, for an agent of this height.
    pub(super) fn narrows(&self, floor: Vec3, limit: f32, height: f32) -> Option<[Stop; 2]> {
        let walk = |way: Vec3| self.walk_as(height, floor, way, limit);
        let across = half_turn().filter_map(|way| Some([walk(way)?, walk(-way)?]));
        across.min_by(|a, b| width(a).total_cmp(&width(b)))
    }
}

pub(super) fn slope_degrees(floor: Hit) -> f32 {
    floor.normal.y.abs().min(1.0).acos().to_degrees()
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
