//! Moves across the surface, sliding along whatever is in the way.
//!
//! The move goes straight until it meets a wall, and from there on to ever nearer points of the
//! mesh. It never goes further from the target to get round something: that is a path's job.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    Filter, Location, NavMesh, QueryError,
    mesh::{EdgeRef, PolygonRef},
    plan::{point_at, side},
};

/// In metres. Two tiles may not quite agree on where a wall crosses their border, which leaves a jog in it.
/// A move slides past walls as short as this, as a character's own round shape would.
const JOG: f32 = 0.05;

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
        let (mut polygon, mut jog) = (walked.polygon, JOG * self.unit().per_metre());
        while let Some((gap, exit, share)) = self.nearest_edge(polygon, to) {
            // Past a jog it is enough to get on from its outer corner, though that may be a little further away.
            let is_nearer = |(entry, corner): (EdgeRef, Option<Vec2>)| {
                let to_beat =
                    corner.map_or(gap, |corner| gap.max(corner.as_dvec2().distance_squared(to.as_dvec2())));
                self.nearest_edge(entry.polygon, to).is_none_or(|(other, ..)| other < to_beat)
            };
            let edge = self.edge(exit);
            let (point, is_short) =
                (point_at(edge.start, edge.end, share), edge.start.distance(edge.end) <= jog);
            let twin = self.twin(polygon, edge).filter(|it| filter.allows(self, it.polygon));
            // From a corner there are two ways round: through the edge, and away from it.
            let way = |at_start: bool, is_through: bool| {
                let is_at_end = share == if at_start { 0.0 } else { 1.0 } || is_short;
                let first = if is_through { twin } else { Some(exit) }.filter(|_| is_at_end);
                let own_corner =
                    (twin.is_none() && is_short).then_some(if at_start { edge.start } else { edge.end });
                let onward = first
                    .into_iter()
                    .flat_map(move |it| self.along_walls(it, at_start != is_through, jog, filter));
                let onward = onward.map(move |(entry, corner)| (entry, corner.or(own_corner)));
                twin.filter(|_| is_through).map(|twin| (twin, None)).into_iter().chain(onward)
            };
            let ways = [(share < 0.5, true), (share < 0.5, false), (share >= 0.5, false)];
            let Some((way, count)) = ways.into_iter().find_map(|(at_start, is_through)| {
                Some((way(at_start, is_through), way(at_start, is_through).position(is_nearer)?))
            }) else {
                return (polygon, point);
            };
            for (entry, _) in way.take(count + 1) {
                polygon = entry.polygon;
                enter(polygon);
            }
            // Every other step gets nearer, so with only one of these the move is sure to end.
            if self.nearest_edge(polygon, to).is_some_and(|(other, ..)| other >= gap) {
                jog = -1.0;
            }
        }
        (polygon, to)
    }

    /// The edges by which polygons are entered on the way round one end of an edge, and on past any jogs there.
    /// Each comes with the far end of the last jog, if there was one.
    fn along_walls(
        &self,
        first: EdgeRef,
        at_start: bool,
        mut jog: f32,
        filter: &Filter,
    ) -> impl Iterator<Item = (EdgeRef, Option<Vec2>)> {
        // More walls than this in so short a stretch can only be those of a malformed mesh, which may have no length.
        const MOST_JOGS: usize = 8;
        let (mut fan, mut jogs, mut corner) = (self.fan(first, at_start), 0, None);
        std::iter::from_fn(move || {
            loop {
                let (exit, entry) = fan.next()?;
                if let Some(entry) = entry.filter(|it| filter.allows(self, it.polygon)) {
                    return Some((entry, corner));
                }
                (jog, jogs) = (jog - self.edge(exit).start.distance(self.edge(exit).end), jogs + 1);
                if jog < 0.0 || jogs > MOST_JOGS {
                    return None;
                }
                fan = self.fan(exit, at_start);
                corner = Some(if at_start { self.edge(exit).start } else { self.edge(exit).end });
            }
        })
    }

    /// The squared distance to a point outside the polygon, and the edge and share where it is least.
    fn nearest_edge(&self, polygon: PolygonRef, point: Vec2) -> Option<(f64, EdgeRef, f32)> {
        let facing = self.edge_refs(polygon).filter(|(_, edge)| side(edge.start, edge.end, point) < 0.0);
        let measured = facing.map(|(exit, edge)| {
            // In an `f32`, rounding would hide the gain of a short step, and end a move at each vertex.
            let (start, end, point) = (edge.start.as_dvec2(), edge.end.as_dvec2(), point.as_dvec2());
            let share = ((point - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0);
            (
                if share < 1.0 { start + (end - start) * share } else { end }.distance_squared(point),
                exit,
                share as f32,
            )
        });
        measured.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
