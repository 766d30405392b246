//! Moves across the surface, sliding along whatever is in the way.
//!
//! The move goes straight until it meets a wall, and from there on to ever nearer points of the
//! mesh. It never goes further from the target to get round something: that is a path's job.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    Filter, Location, NavMesh, QueryError,
    mesh::{EdgeRef, PolygonRef},
    plan::{nearest_share, point_at, side},
};

impl NavMesh {
    /// Moves from `from` towards `to`, sliding along walls, and gives where it ends on the ground.
    ///
    /// It is meant for one frame's step. The height of `to` is ignored.
    pub fn move_along_surface(
        &self,
        from: Location,
        to: Vec3,
        filter: &Filter,
    ) -> Result<Location, QueryError> {
        let (from, to) = (self.spot_of(from)?, self.inner_point(to)?);
        let (polygon, point) = self.slide(from.polygon, from.point.xz(), to.xz(), filter, |_| {});
        Ok(self.location_of(self.spot_at(polygon, point)))
    }

    /// [`NavMesh::move_along_surface`] in the Y-up frame. Calls `enter` with each polygon after the
    /// first, each a neighbour of the one before.
    pub(crate) fn slide(
        &self,
        polygon: PolygonRef,
        from: Vec2,
        to: Vec2,
        filter: &Filter,
        mut enter: impl FnMut(PolygonRef),
    ) -> (PolygonRef, Vec2) {
        let walked = self.walk_line(polygon, from, to, filter, &mut enter);
        let mut polygon = walked.polygon;
        while let Some((gap, exit, share)) = self.nearest_edge(polygon, to) {
            let is_nearer =
                |it: &EdgeRef| self.nearest_edge(it.polygon, to).is_none_or(|(other, ..)| other < gap);
            let at_start = (share == 0.0 || share == 1.0).then_some(share == 0.0);
            let twin = self.twin(polygon, self.edge(exit)).filter(|it| filter.allows(self, it.polygon));
            // From a corner there are two ways round: through the edge, and away from it.
            let round = |first, at_start: Option<bool>| {
                at_start.into_iter().flat_map(move |it| self.open_fan(first, it, filter))
            };
            let through = || {
                twin.into_iter()
                    .flat_map(|twin| [twin].into_iter().chain(round(twin, at_start.map(|it| !it))))
            };
            let mut step = |entry: EdgeRef| {
                polygon = entry.polygon;
                enter(polygon);
            };
            if let Some(count) = through().position(|it| is_nearer(&it)) {
                through().take(count + 1).for_each(&mut step);
            } else if let Some(count) = round(exit, at_start).position(|it| is_nearer(&it)) {
                round(exit, at_start).take(count + 1).for_each(&mut step);
            } else {
                return (polygon, point_at(self.edge(exit).start, self.edge(exit).end, share));
            }
        }
        (polygon, to)
    }

    /// The squared distance to a point outside the polygon, and the edge and share where it is least.
    fn nearest_edge(&self, polygon: PolygonRef, point: Vec2) -> Option<(f64, EdgeRef, f32)> {
        let facing = self.edge_refs(polygon).filter(|(_, edge)| side(edge.start, edge.end, point) < 0.0);
        let measured = facing.map(|(exit, edge)| {
            let share = nearest_share(edge.start, edge.end, point);
            (point_at(edge.start, edge.end, share).as_dvec2().distance_squared(point.as_dvec2()), exit, share)
        });
        measured.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
