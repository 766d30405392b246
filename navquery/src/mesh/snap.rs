//! Finds the point of the mesh that a point in space stands for.

use glam::{Vec3, Vec3Swizzles};

use crate::{
    Location, MAX_COORDINATE, NavMesh, QueryError,
    mesh::{Edge, PolygonRef, Spot},
    plan::{Bounds, side},
};

/// How far from a point the mesh may be and still count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Sideways.
    pub across: f32,
    /// Downwards, to mesh under the point.
    pub below: f32,
    /// Upwards, to mesh over the point.
    pub above: f32,
}

impl Reach {
    /// A reach of its own in each direction.
    pub const fn new(across: f32, below: f32, above: f32) -> Self {
        Self { across, below, above }
    }

    /// The same reach in every direction.
    pub const fn uniform(distance: f32) -> Self {
        Self::new(distance, distance, distance)
    }

    pub(crate) fn checked(self) -> Result<Self, QueryError> {
        Ok(Self::new(distance(self.across)?, distance(self.below)?, distance(self.above)?))
    }

    /// The box around a point of the Y-up frame that holds all within reach.
    pub(crate) fn around(self, point: Vec3) -> Bounds {
        Bounds {
            min: point - Vec3::new(self.across, self.below, self.across),
            max: point + Vec3::new(self.across, self.above, self.across),
        }
    }
}

/// Checks a caller's distance. An infinite one reaches everything.
pub(crate) fn distance(value: f32) -> Result<f32, QueryError> {
    if value >= 0.0 { Ok(value.min(4.0 * MAX_COORDINATE)) } else { Err(QueryError::OutOfRange) }
}

impl NavMesh {
    /// The reach with which paths snap their ends unless told otherwise: 1 m each way.
    pub fn default_reach(&self) -> Reach {
        Reach::uniform(self.unit().per_metre())
    }

    /// The nearest point of the mesh within `reach`, in any area.
    ///
    /// Height within the agent's climb does not count as distance, so a point just over a slope drops straight down.
    pub fn snap(&self, point: Vec3, reach: Reach) -> Result<Option<Location>, QueryError> {
        let spot = self.nearest_spot(self.inner_point(point)?, reach.checked()?, |_| true);
        Ok(spot.map(|spot| self.location_of(spot)))
    }

    /// The height, along the level's up axis, of the nearest ground straight under or over `point`.
    pub fn height_at(&self, point: Vec3, below: f32, above: f32) -> Result<Option<f32>, QueryError> {
        let reach = Reach::new(0.0, below, above).checked()?;
        Ok(self.nearest_spot(self.inner_point(point)?, reach, |_| true).map(|spot| spot.point.y))
    }

    /// [`NavMesh::snap`] in the Y-up frame, among the polygons that `accept` allows.
    pub(crate) fn nearest_spot(
        &self,
        point: Vec3,
        reach: Reach,
        accept: impl Fn(PolygonRef) -> bool,
    ) -> Option<Spot> {
        // Most points stand on the mesh, and then nothing to the side can be nearer.
        self.spot_underfoot(point, reach, &accept).or_else(|| self.nearest_within(point, reach, &accept))
    }

    /// The nearest ground straight under or over a point, within the agent's climb.
    #[inline]
    fn spot_underfoot(&self, point: Vec3, reach: Reach, accept: impl Fn(PolygonRef) -> bool) -> Option<Spot> {
        let climb = self.agent_climb();
        let bounds = Reach::new(0.0, reach.below.min(climb), reach.above.min(climb)).around(point);
        let (mut best, mut least_rise) = (None, f32::INFINITY);
        self.for_each_polygon_in(&bounds, |polygon| {
            let is_inside = |all, edge: &Edge| all & (side(edge.start, edge.end, point.xz()) >= 0.0);
            if self.edges(polygon).iter().fold(true, is_inside) && accept(polygon) {
                let spot = self.spot_at(polygon, point.xz());
                let rise = (spot.point.y - point.y).abs();
                if (bounds.min.y..=bounds.max.y).contains(&spot.point.y) && rise < least_rise {
                    (best, least_rise) = (Some(spot), rise);
                }
            }
        });
        best
    }

    fn nearest_within(&self, point: Vec3, reach: Reach, accept: impl Fn(PolygonRef) -> bool) -> Option<Spot> {
        let bounds = reach.around(point);
        let (mut best, mut best_rank) = (None, (f32::INFINITY, 0.0));
        self.for_each_polygon_in(&bounds, |polygon| {
            let nearest = self.nearest_in(polygon, point.xz());
            let across = nearest.distance_squared(point.xz());
            if across > best_rank.0.min(reach.across * reach.across) || !accept(polygon) {
                return;
            }
            let spot = self.spot_at(polygon, nearest);
            let rise = (spot.point.y - point.y).abs();
            let beyond_climb = (rise - self.agent_climb()).max(0.0);
            let rank = (across + beyond_climb * beyond_climb, rise);
            if (bounds.min.y..=bounds.max.y).contains(&spot.point.y) && rank < best_rank {
                (best, best_rank) = (Some(spot), rank);
            }
        });
        best
    }
}
