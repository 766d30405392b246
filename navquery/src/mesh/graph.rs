//! The mesh as queries walk it: polygons by slot and index, each a ring of edges in the Y-up frame.
//!
//! Edges are split at seams, so each one is either wall or one whole portal, and the two sides of a
//! portal have the same ends to the bit.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Location, NavMesh, PolygonId, Stitched, Wall, parts::PolygonsBefore};
use crate::{
    AreaId, Polygon, QueryError,
    error::in_range,
    plan,
    tile::{NONE, slice},
};

/// A polygon of one snapshot. Unlike a [`PolygonId`], it cannot tell that it is stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PolygonRef {
    pub(crate) slot: u32,
    pub(crate) index: u32,
}

impl PolygonRef {
    pub(crate) const NONE: Self = Self { slot: NONE, index: NONE };
}

/// An edge of one snapshot, by its position in `Stitched::edges`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EdgeRef {
    pub(crate) polygon: PolygonRef,
    pub(crate) index: u32,
}

/// A [`Location`] in the Y-up frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) polygon: PolygonRef,
    pub(crate) point: Vec3,
}

/// One edge of a polygon, which lies to its left. To someone leaving, `start` is on the right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) start: Vec2,
    pub(crate) end: Vec2,
    /// `PolygonRef::NONE` at a wall.
    pub(super) across: PolygonRef,
    /// The same edge in the polygon across, or `NONE` at a seam: a neighbour's edges are renumbered
    /// whenever one of its own neighbours changes.
    pub(super) twin: u32,
    /// The start and the end, for `Stitched::vertex`.
    pub(crate) vertices: [u32; 2],
    /// See `pockets`.
    pub(crate) leads_into_pocket: bool,
}

impl Edge {
    /// The polygon on the far side, unless this is a wall.
    #[inline]
    pub(crate) fn neighbour(&self) -> Option<PolygonRef> {
        (self.across.slot != NONE).then_some(self.across)
    }
}

impl NavMesh {
    #[inline]
    pub(crate) fn stitched(&self, slot: u32) -> &Stitched {
        &self.slots[slot as usize].stitched
    }

    /// Every polygon, in an order that does not depend on the mesh's history.
    pub(crate) fn polygon_refs(&self) -> impl Iterator<Item = PolygonRef> {
        self.filled_slots().flat_map(|slot| {
            (0..self.stitched(slot).rings.len() as u32).map(move |index| PolygonRef { slot, index })
        })
    }

    /// The polygon's edges, anticlockwise seen from above.
    #[inline]
    pub(crate) fn edges(&self, polygon: PolygonRef) -> &[Edge] {
        let stitched = self.stitched(polygon.slot);
        slice(&stitched.edges, &stitched.rings[polygon.index as usize].edges)
    }

    /// The polygon's edges, each with its reference.
    #[inline]
    pub(crate) fn edge_refs(&self, polygon: PolygonRef) -> impl Iterator<Item = (EdgeRef, &Edge)> {
        let stitched = self.stitched(polygon.slot);
        let range = &stitched.rings[polygon.index as usize].edges;
        range.clone().map(move |index| EdgeRef { polygon, index }).zip(slice(&stitched.edges, range))
    }

    #[inline]
    pub(crate) fn edge(&self, edge: EdgeRef) -> &Edge {
        &self.stitched(edge.polygon.slot).edges[edge.index as usize]
    }

    /// The edge of `polygon` as its neighbour has it, running the other way. `None` at a wall.
    #[inline(always)]
    pub(crate) fn twin(&self, polygon: PolygonRef, edge: &Edge) -> Option<EdgeRef> {
        let neighbour = edge.neighbour()?;
        if edge.twin != NONE {
            return Some(EdgeRef { polygon: neighbour, index: edge.twin });
        }
        let mut index = NONE;
        for (twin, other) in self.edge_refs(neighbour) {
            let is_twin =
                (other.across == polygon) & (other.start.x == edge.end.x) & (other.start.y == edge.end.y);
            index = std::hint::select_unpredictable(is_twin, twin.index.min(index), index);
        }
        (index != NONE).then_some(EdgeRef { polygon: neighbour, index })
    }

    /// The other edge of the same polygon that meets this one at its start, or else at its end.
    #[inline]
    pub(crate) fn edge_beside(&self, edge: EdgeRef, at_start: bool) -> EdgeRef {
        let ring = &self.stitched(edge.polygon.slot).rings[edge.polygon.index as usize].edges;
        let index = match at_start {
            true if edge.index == ring.start => ring.end - 1,
            true => edge.index - 1,
            false if edge.index + 1 == ring.end => ring.start,
            false => edge.index + 1,
        };
        EdgeRef { index, ..edge }
    }

    /// Goes round the start or the end of an edge, away from the edge, up to a wall or once round.
    /// Gives each edge by which a polygon is left, with its twin.
    #[inline]
    pub(crate) fn fan(
        &self,
        first: EdgeRef,
        at_start: bool,
    ) -> impl Iterator<Item = (EdgeRef, Option<EdgeRef>)> {
        // Twins pair edges off one to one, so a walk that meets no wall must come back to `first`.
        let mut entry = Some(first);
        std::iter::from_fn(move || {
            let exit = self.edge_beside(entry?, at_start);
            let twin = self.twin(exit.polygon, self.edge(exit));
            entry = twin.filter(|&twin| twin != first);
            Some((exit, twin))
        })
    }

    #[inline]
    pub(crate) fn area_of(&self, polygon: PolygonRef) -> AreaId {
        self.stitched(polygon.slot).rings[polygon.index as usize].area
    }

    /// The polygon as its tile has it, with its heights.
    #[inline]
    pub(crate) fn shape_of(&self, polygon: PolygonRef) -> Polygon<'_> {
        self.stitched(polygon.slot).tile.polygon(polygon.index as usize)
    }

    /// The point of the polygon that is nearest to `point`, seen from above.
    pub(crate) fn nearest_in(&self, polygon: PolygonRef, point: Vec2) -> Vec2 {
        plan::nearest_in_polygon(self.edges(polygon).iter().map(|edge| (edge.start, edge.end)), point)
    }

    /// A point of the polygon, moved towards the middle by next to nothing if it is not strictly inside.
    /// Then no edge is seen edge on from it, or from behind.
    #[inline]
    pub(crate) fn just_inside(&self, polygon: PolygonRef, point: DVec2) -> DVec2 {
        /// Far above the rounding of an `f64`, and far below that of an `f32`.
        const HAIR: f64 = 1e-10;
        let edges = self.edges(polygon);
        let depth = |edge: &Edge, point: DVec2| {
            plan::cross(edge.end.as_dvec2() - edge.start.as_dvec2(), point - edge.start.as_dvec2())
        };
        let is_clear =
            |edge: &Edge| depth(edge, point) > HAIR * f64::from(edge.start.distance_squared(edge.end));
        if edges.iter().fold(true, |all, edge| all & is_clear(edge)) {
            return point;
        }
        let middle = edges.iter().map(|edge| edge.start.as_dvec2()).sum::<DVec2>() / edges.len() as f64;
        let outside =
            edges.iter().map(|edge| (depth(edge, point), depth(edge, middle))).filter(|it| it.0 < 0.0);
        let share = outside.map(|(here, there)| here / (here - there)).fold(0.0, f64::max);
        point.lerp(middle, (share + 10.0 * HAIR).min(1.0))
    }

    /// Replaces `nearest` with a point of the polygon, if that is nearer to `target`.
    pub(crate) fn approach(&self, polygon: PolygonRef, target: Vec3, nearest: &mut Spot) {
        let (point, least) = (self.nearest_in(polygon, target.xz()), nearest.point.distance_squared(target));
        if point.distance_squared(target.xz()) < least {
            let spot = self.spot_at(polygon, point);
            if spot.point.distance_squared(target) < least {
                *nearest = spot;
            }
        }
    }

    /// Puts a point of the polygon on the ground.
    pub(crate) fn spot_at(&self, polygon: PolygonRef, point: Vec2) -> Spot {
        let height = self.level_of(polygon).unwrap_or_else(|| self.shape_of(polygon).height_at(point));
        Spot { polygon, point: plan::lift(point, height) }
    }

    /// The polygon's height, if that is the same all over.
    #[inline]
    pub(crate) fn level_of(&self, polygon: PolygonRef) -> Option<f32> {
        let bounds = &self.stitched(polygon.slot).tile.lookup.bounds[polygon.index as usize];
        (bounds.min.y == bounds.max.y).then_some(bounds.min.y)
    }

    #[inline]
    pub(crate) fn id_of(&self, polygon: PolygonRef) -> PolygonId {
        let slot = &self.slots[polygon.slot as usize];
        let before = PolygonsBefore(if slot.is_part { self.polygons_before(slot) } else { 0 });
        PolygonId { polygon, generation: slot.generation, before }
    }

    /// Checks that a handle still names a polygon.
    #[inline]
    pub(crate) fn resolve(&self, id: PolygonId) -> Result<PolygonRef, QueryError> {
        match self.slots.get(id.polygon.slot as usize) {
            Some(slot)
                if slot.generation == id.generation
                    && (id.polygon.index as usize) < slot.stitched.rings.len() =>
            {
                Ok(id.polygon)
            }
            _ => Err(QueryError::StalePolygon),
        }
    }

    /// Checks a caller's point and turns it into the Y-up frame.
    #[inline]
    pub(crate) fn inner_point(&self, point: Vec3) -> Result<Vec3, QueryError> {
        if in_range(point) { Ok(self.up().to_y_up(point)) } else { Err(QueryError::OutOfRange) }
    }

    /// Checks a caller's location. A point that has been moved off its polygon is put back.
    pub(crate) fn spot_of(&self, location: Location) -> Result<Spot, QueryError> {
        let (polygon, point) = (self.resolve(location.polygon)?, self.inner_point(location.point)?);
        let inside = self.nearest_in(polygon, point.xz());
        Ok(if inside == point.xz() { Spot { polygon, point } } else { self.spot_at(polygon, inside) })
    }

    pub(crate) fn location_of(&self, spot: Spot) -> Location {
        Location { point: self.up().from_y_up(spot.point), polygon: self.id_of(spot.polygon) }
    }

    pub(crate) fn wall(&self, polygon: PolygonRef, edge: &Edge) -> Wall {
        let stitched = self.stitched(polygon.slot);
        let [from, to] = edge.vertices.map(|vertex| self.up().from_y_up(stitched.vertex(vertex)));
        Wall { from, to, polygon: self.id_of(polygon) }
    }
}
