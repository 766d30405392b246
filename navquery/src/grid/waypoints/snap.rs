//! The nearest waypoint or edge to a point, from an R-tree of each.

use glam::{DVec3, Vec3};
use rstar::{AABB, PointDistance, RTree, RTreeObject};

use super::{WaypointGraph, WaypointId, check_position};

/// A place on a graph: along an edge, or at a waypoint, which converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GraphPoint {
    /// Where the edge starts.
    pub from: WaypointId,
    /// Where it ends. The same as `from` at a waypoint.
    pub to: WaypointId,
    /// How far along the edge, from 0 to 1.
    pub share: f32,
}

impl From<WaypointId> for GraphPoint {
    fn from(point: WaypointId) -> Self {
        Self { from: point, to: point, share: 0.0 }
    }
}

impl WaypointGraph {
    /// The waypoint nearest to a position. `None` if there is none, or the position is no number within range.
    pub fn nearest_point(&self, position: Vec3) -> Option<WaypointId> {
        nearest(&self.points, position).map(|point| self.id(point.slots[0]))
    }

    /// The same for places along edges. If that is the end of an edge, it is the waypoint there.
    pub fn nearest_on_edge(&self, position: Vec3) -> Option<GraphPoint> {
        let edge = nearest(&self.edges, position)?;
        let [from, to] = edge.slots.map(|slot| self.id(slot));
        Some(match edge.share_nearest(position.as_dvec3()) as f32 {
            0.0 => from.into(),
            1.0 => to.into(),
            share => GraphPoint { from, to, share },
        })
    }

    /// Where a place is, unless its waypoint or its edge was removed.
    pub fn position_on_edge(&self, point: GraphPoint) -> Option<Vec3> {
        let (a, b) = (self.position(point.from)?, self.position(point.to)?);
        let (from, to) = (point.from.slot, point.to.slot);
        let exists = from == to || self.cost(from, to).or(self.cost(to, from)).is_some();
        (exists && (0.0..=1.0).contains(&point.share)).then(|| a.lerp(b, point.share))
    }
}

fn nearest(segments: &RTree<Segment>, position: Vec3) -> Option<&Segment> {
    check_position(position).ok()?;
    segments.nearest_neighbor(position.as_dvec3().to_array())
}

#[derive(Clone, PartialEq)]
pub(super) struct Segment {
    pub(super) slots: [u32; 2],
    pub(super) ends: [Vec3; 2],
}

impl Segment {
    fn share_nearest(&self, point: DVec3) -> f64 {
        let [a, b] = self.ends.map(|end| end.as_dvec3());
        if a == b { 0.0 } else { ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0) }
    }
}

/// In double precision, in which the tree's products of three sides stay finite.
impl RTreeObject for Segment {
    type Envelope = AABB<[f64; 3]>;

    fn envelope(&self) -> Self::Envelope {
        let [a, b] = self.ends.map(|end| end.as_dvec3().to_array());
        AABB::from_corners(a, b)
    }
}

impl PointDistance for Segment {
    fn distance_2(&self, point: &[f64; 3]) -> f64 {
        let (point, [a, b]) = (DVec3::from(*point), self.ends.map(|end| end.as_dvec3()));
        a.lerp(b, self.share_nearest(point)).distance_squared(point)
    }
}
