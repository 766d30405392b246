//! One polygon of a corridor, and how it is entered.

use glam::{Vec2, Vec3Swizzles};

use crate::{Filter, Link, NavMesh, Path, PathLink, PolygonId, mesh::PolygonRef, plan};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bend {
    ToCheaper,
    ToDearer,
}

/// Where a link is taken from, which on a wide one may be anywhere along its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Takeoff {
    pub(super) link: u32,
    pub(super) reversed: bool,
    pub(super) from: Vec2,
    /// Tells whether the link has since been moved or replaced.
    pub(super) placement: u32,
}

impl Takeoff {
    pub(super) fn new(mesh: &NavMesh, taken: &PathLink, from: Vec2) -> Self {
        Self {
            link: taken.link as u32,
            reversed: taken.reversed,
            from,
            placement: placement(mesh, taken.link),
        }
    }

    pub(super) fn is_open(self, mesh: &NavMesh, filter: &Filter) -> bool {
        filter.link(mesh, self.link).is_some() && self.placement == placement(mesh, self.link as usize)
    }
}

fn placement(mesh: &NavMesh, link: usize) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    if let Some(Link { from, to, width, one_way, .. }) = mesh.links().get(link) {
        let numbers = [from.to_array(), to.to_array(), [*width, f32::from(*one_way), 0.0]];
        numbers.as_flattened().iter().for_each(|number| hasher.update(&number.to_le_bytes()));
    }
    hasher.finalize()
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Entry {
    /// On foot, between a right and a left end.
    Portal {
        ends: [Vec2; 2],
        /// The change of cost that the path bends at, until the agent has come by.
        bend: Option<Bend>,
    },
    Link(Takeoff),
    /// By staying in the same polygon, to round something that is not in the mesh.
    Pin,
    /// By a way that is yet to be found, in place of one of this length.
    Gap {
        length: f32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) polygon: PolygonId,
    pub(super) entry: Entry,
    /// Where the path came in.
    pub(super) via: Vec2,
}

impl Step {
    pub(super) fn after_gap(polygon: PolygonId, via: Vec2) -> Self {
        Self { polygon, entry: Entry::Gap { length: 0.0 }, via }
    }

    /// The step from a polygon to its neighbour, at the place that `via` picks on their portal.
    pub(super) fn between(
        mesh: &NavMesh,
        filter: &Filter,
        from: PolygonRef,
        to: PolygonRef,
        via: impl FnOnce([Vec2; 2]) -> Vec2,
    ) -> Self {
        let polygon = mesh.id_of(to);
        let Some(ends) = portal(mesh, from, to) else {
            return Self::after_gap(polygon, mesh.shape_of(to).centre().xz());
        };
        let via = plan::nearest_on_segment(ends[0], ends[1], via(ends));
        let [before, after] = [from, to].map(|polygon| filter.cost(mesh, mesh.area_of(polygon)));
        let bend = (before != after).then_some(if after < before { Bend::ToCheaper } else { Bend::ToDearer });
        Self { polygon, entry: Entry::Portal { ends, bend }, via }
    }

    /// Whether it is a step that a taut string can be pulled through.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.entry, Entry::Portal { bend: None, .. })
    }

    pub(super) fn is_portal(&self) -> bool {
        matches!(self.entry, Entry::Portal { .. })
    }

    pub(super) fn portal(&self) -> [Vec2; 2] {
        match self.entry {
            Entry::Portal { ends, .. } => ends,
            Entry::Link(_) | Entry::Pin | Entry::Gap { .. } => [self.via; 2],
        }
    }

    /// Whether it is a step through a portal that comes so near to a point.
    pub(super) fn is_within(&self, distance: f32, point: Vec2) -> bool {
        match self.entry {
            Entry::Portal { ends, .. } => {
                plan::nearest_on_segment(ends[0], ends[1], point).distance(point) <= distance
            }
            Entry::Link(_) | Entry::Pin | Entry::Gap { .. } => false,
        }
    }
}

/// The steps of a path after its first polygon. Its polygons must be in the mesh.
pub(super) fn along(mesh: &NavMesh, filter: &Filter, path: &Path) -> impl Iterator<Item = Step> {
    let point = |index: usize| mesh.up().to_y_up(path.points()[index.min(path.points().len() - 1)]).xz();
    let mut links = path.links().iter().peekable();
    let mut leg = 0;
    path.polygons().windows(2).zip(1..).map(move |(pair, index)| {
        if let Some(taken) = links.next_if(|link| link.landing == index) {
            leg = taken.leg + 1;
            let entry = Entry::Link(Takeoff::new(mesh, taken, point(taken.leg)));
            return Step { polygon: pair[1], entry, via: point(leg) };
        }
        let last_point = links.peek().map_or(path.points().len() - 1, |link| link.leg);
        let [before, after] = [0, 1].map(|at| filter.cost(mesh, mesh.area_of(pair[at].polygon)));
        Step::between(mesh, filter, pair[0].polygon, pair[1].polygon, |ends @ [right, left]| {
            // A path that runs along the portal is on the cheaper side until it turns away.
            let is_along = |at: Vec2| {
                plan::nearest_on_segment(right, left, at).distance(at) < 1e-4 * right.distance(left)
            };
            let is_before = |at: Vec2| plan::side(right, left, at) > 0.0 || (before < after && is_along(at));
            while leg + 1 < last_point && is_before(point(leg + 1)) {
                leg += 1;
            }
            meeting(ends, point(leg), point((leg + 1).min(last_point)))
        })
    })
}

/// Where a line meets a portal's line, if it does so between `from` and `to`, and else the nearer of those.
pub(super) fn meeting([right, left]: [Vec2; 2], from: Vec2, to: Vec2) -> Vec2 {
    let (before, after) = (plan::side(right, left, from), plan::side(right, left, to));
    plan::point_at(from, to, plan::clamp_share((before / (before - after)) as f32))
}

/// The right and left ends of all that two polygons share. Being convex, they share it along one line.
fn portal(mesh: &NavMesh, from: PolygonRef, to: PolygonRef) -> Option<[Vec2; 2]> {
    let shared = mesh.edges(from).iter().filter(|edge| edge.neighbour() == Some(to));
    shared.map(|edge| [edge.start, edge.end]).reduce(|[right, left], [start, end]| {
        if (left - right).dot(end - left) > 0.0 { [right, end] } else { [start, left] }
    })
}
