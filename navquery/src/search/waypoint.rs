//! The places where a cheapest path may bend.
//!
//! Over ground of one cost a path is straight, except where it wraps round a *corner*: a vertex at which that
//! ground spans more than a half turn. It leaves such ground by a link, or over a border into another cost.
//! The best place to do that has no closed form, so a border has a row of *crossings*, after Lanthier,
//! Maheshwari and Sack, "Approximating Weighted Shortest Paths on Polyhedral Surfaces", 1997.

use glam::{DVec2, Vec2, Vec3Swizzles};

use crate::{
    AreaId, NavMesh,
    mesh::{EdgeRef, LinkEnd, PolygonRef, Spot},
    plan::{cross, point_at, side},
    search::{
        costs::Costs,
        funnel::{LEFT, RIGHT},
    },
};

/// However long a border's edge is, so that an imported face of any size has a bounded row.
const MOST_GAPS: f32 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waypoint {
    pub(crate) point: Vec2,
    /// Tells apart the waypoints of floors that lie over each other.
    pub(crate) height: f32,
    pub(crate) polygon: PolygonRef,
    /// The area that each of its nodes goes on in.
    pub(crate) areas: [AreaId; 2],
    pub(crate) kind: Kind,
}

/// A *barrier* is an edge that is a wall or a border.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// The start of this barrier, which runs on to `after`. The barrier before it comes from `before`.
    Corner {
        edge: u32,
        before: Vec2,
        after: Vec2,
    },
    /// The point at `share` of a border.
    Crossing {
        edge: u32,
        ends: [Vec2; 2],
        share: f32,
    },
    Link(LinkEnd),
}

/// A waypoint, with one of the two ways to go on from it.
///
/// | Waypoint | Way 0 | Way 1 |
/// |---|---|---|
/// | Corner | With the corner on the [`RIGHT`] | With it on the [`LEFT`] |
/// | Crossing | Into its own polygon | Into the polygon across |
/// | End of a link | On foot | By the link |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    /// The slot of the tile that lists it. Those past the mesh's own are pages of live waypoints.
    pub(crate) slot: u32,
    /// Twice the waypoint's position there, plus the way.
    pub(crate) number: u32,
}

impl Node {
    #[inline]
    pub(crate) fn new(slot: u32, waypoint: u32, way: usize) -> Self {
        Self { slot, number: 2 * waypoint + way as u32 }
    }

    #[inline]
    pub(crate) fn waypoint(self) -> usize {
        self.number as usize / 2
    }

    #[inline]
    pub(crate) fn way(self) -> usize {
        self.number as usize % 2
    }

    /// The same waypoint, as one who walks the path backwards passes it.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self { number: self.number ^ 1, ..self }
    }
}

/// A straight line to a node, over ground of one cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    pub(crate) to: Node,
    /// Its place, which spares a search a look at most waypoints.
    pub(crate) point: Vec2,
}

impl Waypoint {
    /// The corner at the start of a barrier, if that is one.
    pub(crate) fn corner(mesh: &NavMesh, costs: &Costs, barrier: EdgeRef) -> Option<Self> {
        let last = fan(mesh, costs, barrier).last()?;
        let (edge, before) = (mesh.edge(barrier), mesh.edge(mesh.edge_beside(last, true)).start);
        let (point, after) = (edge.start, edge.end);
        let turn = side(before, point, after);
        (turn < 0.0 || (turn == 0.0 && (point - before).dot(after - point) < 0.0)).then(|| Self {
            point,
            height: mesh.stitched(barrier.polygon.slot).vertex(edge.vertices[0]).y,
            polygon: barrier.polygon,
            areas: [mesh.area_of(barrier.polygon); 2],
            kind: Kind::Corner { edge: barrier.index, before, after },
        })
    }

    /// The crossings of a border, in order and about `spacing` apart.
    pub(crate) fn crossings(
        mesh: &NavMesh,
        costs: &Costs,
        border: EdgeRef,
        spacing: f32,
    ) -> impl Iterator<Item = Self> {
        let edge = *mesh.edge(border);
        let gaps = (edge.start.distance(edge.end) / spacing + 0.5).clamp(1.0, MOST_GAPS) as u32;
        let [first, last] = [(true, 0.0), (false, 1.0)]
            .map(|(at_start, share)| border_stops(mesh, costs, border, at_start).then_some(share));
        let shares =
            first.into_iter().chain((0..gaps).map(move |at| (at as f32 + 0.5) / gaps as f32)).chain(last);
        let height = mesh.stitched(border.polygon.slot).vertex(edge.vertices[0]).y;
        let areas = [border.polygon, edge.neighbour().unwrap_or(border.polygon)].map(|it| mesh.area_of(it));
        shares.map(move |share| Self {
            point: point_at(edge.start, edge.end, share),
            height,
            polygon: border.polygon,
            areas,
            kind: Kind::Crossing { edge: border.index, ends: [edge.start, edge.end], share },
        })
    }

    pub(crate) fn link(mesh: &NavMesh, end: LinkEnd, spot: Spot) -> Self {
        Self {
            point: spot.point.xz(),
            height: spot.point.y,
            polygon: spot.polygon,
            areas: [mesh.area_of(spot.polygon); 2],
            kind: Kind::Link(end),
        }
    }

    #[inline]
    pub(crate) fn is_crossing(&self) -> bool {
        matches!(self.kind, Kind::Crossing { .. })
    }

    /// The edge that a corner or a crossing is known by.
    #[inline]
    pub(crate) fn edge(&self) -> Option<EdgeRef> {
        match self.kind {
            Kind::Corner { edge, .. } | Kind::Crossing { edge, .. } => {
                Some(EdgeRef { polygon: self.polygon, index: edge })
            }
            Kind::Link(_) => None,
        }
    }

    /// The polygon that a node of this waypoint goes on in.
    #[inline]
    pub(crate) fn polygon_on(&self, mesh: &NavMesh, way: usize) -> PolygonRef {
        match self.kind {
            Kind::Crossing { edge, .. } if way == 1 => {
                mesh.edge(EdgeRef { polygon: self.polygon, index: edge }).neighbour().unwrap_or(self.polygon)
            }
            _ => self.polygon,
        }
    }

    /// Where a crossing or the end of a link lies, moved just inside one of its polygons.
    pub(crate) fn inside(&self, mesh: &NavMesh, polygon: PolygonRef) -> DVec2 {
        let point = match self.kind {
            Kind::Crossing { ends: [start, end], share, .. } => {
                start.as_dvec2().lerp(end.as_dvec2(), share.into())
            }
            _ => self.point.as_dvec2(),
        };
        mesh.just_inside(polygon, point)
    }

    /// Whether a line that arrives in this direction only grazes a corner, on the `[RIGHT, LEFT]`.
    #[inline]
    pub(crate) fn is_grazed(&self, direction: DVec2) -> [bool; 2] {
        let Kind::Corner { before, after, .. } = self.kind else { return [false; 2] };
        let point = self.point.as_dvec2();
        let [arriving, leaving] =
            [point - before.as_dvec2(), after.as_dvec2() - point].map(|barrier| cross(barrier, direction));
        let mut hands = [false; 2];
        hands[RIGHT] = (leaving >= 0.0) & ((leaving > 0.0) | (arriving <= 0.0));
        hands[LEFT] = (arriving >= 0.0) & ((arriving > 0.0) | (leaving <= 0.0));
        hands
    }
}

/// Of the two sides of a border, the one that holds its crossings.
#[inline]
pub(crate) fn holds_crossings(mesh: &NavMesh, border: EdgeRef) -> bool {
    let edge = mesh.edge(border);
    edge.start.to_array() < edge.end.to_array()
}

/// The same edge in the polygon across, unless it is a barrier.
#[inline(always)]
pub(crate) fn through(mesh: &NavMesh, costs: &Costs, edge: EdgeRef) -> Option<EdgeRef> {
    let twin = mesh.twin(edge.polygon, mesh.edge(edge))?;
    (costs.of(mesh, twin.polygon) == costs.of(mesh, edge.polygon)).then_some(twin)
}

/// The edges that leave the start of `first`, from that one leftwards up to a barrier or once round.
#[inline]
pub(crate) fn fan(mesh: &NavMesh, costs: &Costs, first: EdgeRef) -> impl Iterator<Item = EdgeRef> {
    let next =
        move |&edge: &EdgeRef| through(mesh, costs, mesh.edge_beside(edge, true)).filter(|&it| it != first);
    std::iter::successors(Some(first), next)
}

/// The same edges as [`fan`], rightwards.
#[inline]
pub(crate) fn fan_back(mesh: &NavMesh, costs: &Costs, first: EdgeRef) -> impl Iterator<Item = EdgeRef> {
    let next = move |&edge: &EdgeRef| {
        through(mesh, costs, edge).map(|twin| mesh.edge_beside(twin, false)).filter(|&it| it != first)
    };
    std::iter::successors(Some(first), next)
}

/// The barrier that leaves the start of an edge on the same ground. `None` in the open.
#[inline]
pub(crate) fn barrier_from(mesh: &NavMesh, costs: &Costs, edge: EdgeRef) -> Option<EdgeRef> {
    fan_back(mesh, costs, edge).last().filter(|&last| through(mesh, costs, last).is_none())
}

/// Whether a border meets a wall or another border at one end, where paths often squeeze past.
fn border_stops(mesh: &NavMesh, costs: &Costs, border: EdgeRef, at_start: bool) -> bool {
    let mut changes = 0;
    for (exit, entry) in mesh.fan(border, at_start) {
        let beyond = entry.map_or(f32::INFINITY, |it| costs.of(mesh, it.polygon));
        changes += usize::from(beyond != costs.of(mesh, exit.polygon));
        if changes > 2 || beyond.is_infinite() {
            return true;
        }
    }
    false
}
