//! Walks a straight line across the mesh, polygon by polygon, until it ends or meets a wall.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    Filter, Location, NavMesh, QueryError, Wall,
    mesh::{EdgeRef, PolygonRef},
    plan::{clamp_share, point_at, side},
};

/// How far a straight line along the surface got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it stopped, on the ground.
    pub end: Location,
    /// The edge that stopped it: the mesh's boundary, or the border of an excluded area. `None` if it arrived.
    pub wall: Option<Wall>,
}

/// A [`Ray`] seen from above.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walked {
    pub(crate) polygon: PolygonRef,
    pub(crate) point: Vec2,
    pub(crate) wall: Option<EdgeRef>,
}

impl NavMesh {
    /// Follows the surface from `from` straight towards `to`, seen from above. The height of `to` is ignored.
    ///
    /// A line that only grazes a corner, or runs exactly along a wall, is not stopped.
    pub fn raycast(&self, from: Location, to: Vec3, filter: &Filter) -> Result<Ray, QueryError> {
        let (from, to) = (self.spot_of(from)?, self.inner_point(to)?);
        let Walked { polygon, point, wall } =
            self.walk_line(from.polygon, from.point.xz(), to.xz(), filter, |_| {});
        Ok(Ray {
            end: self.location_of(self.spot_at(polygon, point)),
            wall: wall.map(|wall| self.wall(wall.polygon, self.edge(wall))),
        })
    }

    /// [`NavMesh::raycast`] in the Y-up frame. Calls `enter` with each polygon after the first.
    pub(crate) fn walk_line(
        &self,
        mut polygon: PolygonRef,
        from: Vec2,
        to: Vec2,
        filter: &Filter,
        mut enter: impl FnMut(PolygonRef),
    ) -> Walked {
        // Only a malformed mesh can lead a line in a circle, which Brent's method notices.
        let (mut milestone, mut steps) = (polygon, 0_u64);
        while let Some(exit) = self.exit_of_line(polygon, from, to, filter) {
            let edge = self.edge(exit);
            let [right, left] = [edge.start, edge.end].map(|end| side(from, to, end));
            let next = filter.beyond(self, edge).inspect(|&next| enter(next)).or_else(|| {
                let at_start = [(right, true), (left, false)].into_iter().find(|it| it.0 == 0.0)?.1;
                self.pass_corner(exit, at_start, to, filter, &mut enter)
            });
            steps += 1;
            let Some(next) = next.filter(|&next| next != milestone) else {
                let point = point_at(edge.start, edge.end, clamp_share((right / (right - left)) as f32));
                return Walked { polygon, point, wall: Some(exit) };
            };
            polygon = next;
            if steps.is_power_of_two() && steps > 64 {
                milestone = polygon;
            }
        }
        Walked { polygon, point: to, wall: None }
    }

    /// The edge by which a line leaves a polygon, or `None` if it ends there.
    fn exit_of_line(&self, polygon: PolygonRef, from: Vec2, to: Vec2, filter: &Filter) -> Option<EdgeRef> {
        let mut best = ((f64::INFINITY, true), None);
        for (exit, edge) in self.edge_refs(polygon).filter(|(_, it)| side(it.start, it.end, to) < 0.0) {
            // A line that starts a rounding error outside the polygon may miss every edge.
            let miss = side(from, to, edge.start).max(-side(from, to, edge.end)).max(0.0);
            let rank = (miss, filter.beyond(self, edge).is_none());
            if rank < best.0 {
                best = (rank, Some(exit));
            }
        }
        best.1
    }

    /// Goes round one end of a wall, to the polygon in which a line through that corner carries on.
    fn pass_corner(
        &self,
        wall: EdgeRef,
        at_start: bool,
        to: Vec2,
        filter: &Filter,
        enter: impl FnMut(PolygonRef),
    ) -> Option<PolygonRef> {
        let faces_onward = |edge| side(self.edge(edge).start, self.edge(edge).end, to) >= 0.0;
        let entries = || self.open_fan(wall, at_start, filter);
        let (count, found) = entries()
            .enumerate()
            .find(|&(_, it)| faces_onward(it) && faces_onward(self.edge_beside(it, at_start)))?;
        entries().take(count + 1).map(|entry| entry.polygon).for_each(enter);
        Some(found.polygon)
    }

    /// The edges by which [`NavMesh::fan`] enters polygons, up to the first that the filter excludes.
    fn open_fan(&self, first: EdgeRef, at_start: bool, filter: &Filter) -> impl Iterator<Item = EdgeRef> {
        self.fan(first, at_start)
            .map_while(move |(_, entry)| entry.filter(|it| filter.allows(self, it.polygon)))
    }
}
