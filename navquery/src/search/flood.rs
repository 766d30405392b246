//! Dijkstra's search over portals, in which every node carries the funnel of its own corridor.
//!
//! It reaches every polygon, which the graph of waypoints does not, so it serves questions with no one goal.
//! Costing by portal midpoints misjudges large polygons badly. Here a node knows the last corner of
//! the taut string behind it, so its cost is the true length of a path. A portal keeps only its
//! best node, which bounds the work and is what makes the result nearly, not exactly, the best.

use glam::{Vec2, Vec3Swizzles};

use super::{
    corridor::{Entry, Step},
    costs::Costs,
    funnel::{LEFT, RIGHT},
};
use crate::{
    NavMesh,
    marks::EdgeMarks,
    mesh::{EdgeRef, PolygonRef, RestedEnd, Spot},
    plan::nearest_on_segment,
    queue::Queue,
    tile::NONE,
};

/// Like `funnel::inward`, but not exact: here a wrong sign near zero changes a cost by next to nothing.
#[inline]
fn inward(hand: usize, apex: Vec2, corner: Vec2, point: Vec2) -> f32 {
    if hand == RIGHT {
        (point - apex).perp_dot(corner - apex)
    } else {
        (corner - apex).perp_dot(point - apex)
    }
}

/// The taut string up to its last sure corner, and the first corners that it may meet beyond.
#[derive(Clone, Copy, Debug)]
pub(super) struct Funnel {
    pub(super) apex: Vec2,
    /// The cost of reaching the apex.
    so_far: f32,
    /// `[RIGHT, LEFT]`. Both are the apex while nothing hems it in.
    sides: [Vec2; 2],
}

impl Funnel {
    fn open(apex: Vec2, so_far: f32) -> Self {
        Self { apex, so_far, sides: [apex; 2] }
    }

    /// The funnel that opens at a point in sight of the apex.
    fn moved_to(&self, point: Vec2, cost: f32) -> Self {
        Self::open(point, self.so_far + cost * self.apex.distance(point))
    }

    /// The cost of reaching a point, looking one corner ahead.
    #[inline]
    fn cost_to(&self, point: Vec2, cost: f32) -> f32 {
        let hidden_by =
            [RIGHT, LEFT].into_iter().find(|&hand| inward(hand, self.apex, self.sides[hand], point) < 0.0);
        hidden_by.map_or(*self, |hand| self.moved_to(self.sides[hand], cost)).moved_to(point, cost).so_far
    }
}

/// One way into a polygon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) polygon: PolygonRef,
    pub(super) entry: Entry,
    pub(super) parent: u32,
    pub(super) funnel: Funnel,
    /// The `[RIGHT, LEFT]` ends of the entry.
    portal: [Vec2; 2],
    /// What rivals for the same entry must beat. Negated once it is expanded or beaten.
    merit: f32,
}

impl Visit {
    #[inline]
    fn is_closed(&self) -> bool {
        self.merit.is_sign_negative()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    pub(super) visits: Vec<Visit>,
    queue: Queue,
    /// The best visit that enters by each edge, and that lands on each link end.
    by_edge: EdgeMarks,
    by_link: EdgeMarks,
    /// Whether it spreads from a goal, and so takes one-way links from their far ends.
    is_backward: bool,
}

impl Flood {
    pub(super) fn begin(&mut self, mesh: &NavMesh, source: Option<Spot>, is_backward: bool) {
        self.visits.clear();
        self.queue.clear();
        self.by_edge.reset(mesh);
        self.by_link.reset(mesh);
        self.is_backward = is_backward;
        if let Some(source) = source {
            self.add(Self::landing(source, Entry::Start, NONE, 0.0), NONE, 0.0);
        }
    }

    /// Expands the nearest visit, unless that costs over `limit`, and gives its number.
    #[inline]
    pub(super) fn advance(&mut self, mesh: &NavMesh, costs: &Costs, limit: f32) -> Option<u32> {
        loop {
            let (_, index) = self.queue.pop().filter(|&(priority, _)| priority <= limit)?;
            let visit = &mut self.visits[index as usize];
            if !visit.is_closed() {
                visit.merit = -visit.merit;
                self.expand(mesh, costs, index);
                return Some(index);
            }
        }
    }

    #[inline]
    fn expand(&mut self, mesh: &NavMesh, costs: &Costs, index: u32) {
        let Visit { polygon, entry, .. } = self.visits[index as usize];
        let (cost, base) = (costs.of(mesh, polygon), self.by_edge.base(mesh, polygon.slot));
        for (exit, edge) in mesh.edge_refs(polygon) {
            let Some(beyond) = edge.neighbour().map(|it| costs.of(mesh, it)).filter(|it| it.is_finite())
            else {
                continue;
            };
            // Only cheaper ground is worth a visit that comes back through the same portal.
            let turns_back = entry == Entry::Edge(exit.index)
                || self.is_closed(self.by_edge.marks.get(base + exit.index as usize));
            if beyond > cost || !turns_back {
                self.cross(mesh, index, exit, [cost, beyond]);
            }
        }
        for rested in &mesh.link_ends_in(polygon.slot)[mesh.link_positions_on(polygon)] {
            self.take_link(mesh, costs, index, rested);
        }
    }

    #[inline]
    fn cross(&mut self, mesh: &NavMesh, parent: u32, exit: EdgeRef, [cost, beyond]: [f32; 2]) {
        let edge = mesh.edge(exit);
        let Some(entry) = mesh.twin(exit.polygon, edge) else { return };
        let mark = self.by_edge.base(mesh, entry.polygon.slot) + entry.index as usize;
        let (rival, portal) = (self.by_edge.marks.get(mark), [edge.start, edge.end]);
        if self.is_closed(rival) {
            return;
        }
        // It waits its turn by the nearest point, but rivals are judged at the middle, which speaks for more.
        let (mut funnel, middle) = (self.narrow(parent, portal, cost), edge.start.midpoint(edge.end));
        let merit = funnel.cost_to(middle, cost);
        if self.beats(merit, rival) {
            let mut priority = funnel.cost_to(nearest_on_segment(edge.start, edge.end, funnel.apex), cost);
            if beyond != cost {
                (funnel, priority) = (Funnel::open(middle, merit), merit);
            }
            let visit = Visit {
                polygon: entry.polygon,
                entry: Entry::Edge(entry.index),
                parent,
                funnel,
                portal,
                merit,
            };
            let added = self.add(visit, rival, priority);
            self.by_edge.marks.set(mark, added);
        }
    }

    fn take_link(
        &mut self,
        mesh: &NavMesh,
        costs: &Costs,
        index: u32,
        &RestedEnd { end, spot, .. }: &RestedEnd,
    ) {
        if mesh.links()[end.link as usize].one_way && end.is_to != self.is_backward {
            return;
        }
        let (Some(([_, far], link_cost)), Some(position)) =
            (costs.filter.link_from(mesh, end), mesh.link_position(end.opposite()))
        else {
            return;
        };
        let cost = self.cost_to(index, spot.point.xz(), costs.of(mesh, spot.polygon)) + link_cost;
        let mark =
            self.by_link.base_of(far.polygon.slot, mesh.link_ends_in(far.polygon.slot).len()) + position;
        let rival = self.by_link.marks.get(mark);
        if self.beats(cost, rival) {
            let added = self.add(Self::landing(far, Entry::Link(end), index, cost), rival, cost);
            self.by_link.marks.set(mark, added);
        }
    }

    fn landing(spot: Spot, entry: Entry, parent: u32, cost: f32) -> Visit {
        let funnel = Funnel::open(spot.point.xz(), cost);
        Visit { polygon: spot.polygon, entry, parent, funnel, portal: funnel.sides, merit: cost }
    }

    #[inline]
    fn is_closed(&self, visit: u32) -> bool {
        self.visits.get(visit as usize).is_some_and(Visit::is_closed)
    }

    #[inline]
    fn beats(&self, merit: f32, rival: u32) -> bool {
        self.visits.get(rival as usize).is_none_or(|rival| merit < rival.merit)
    }

    #[inline]
    fn add(&mut self, visit: Visit, rival: u32, priority: f32) -> u32 {
        if let Some(rival) = self.visits.get_mut(rival as usize) {
            rival.merit = -0.0;
        }
        let index = self.visits.len() as u32;
        self.visits.push(visit);
        self.queue.push(priority, index);
        index
    }

    /// A visit's funnel, carried on through one more portal of its polygon.
    #[inline(always)]
    fn narrow(&self, index: u32, portal: [Vec2; 2], cost: f32) -> Funnel {
        let mut funnel = self.visits[index as usize].funnel;
        for hand in [RIGHT, LEFT] {
            // While even the portal's other end lies outside this side, the string wraps round it.
            let mut behind = NONE;
            while inward(hand, funnel.apex, funnel.sides[hand], portal[1 - hand]) < 0.0 {
                funnel = funnel.moved_to(funnel.sides[hand], cost);
                (funnel.sides[hand], behind) = self.next_side(index, behind, hand, funnel.apex);
            }
        }
        if inward(RIGHT, funnel.apex, portal[RIGHT], portal[LEFT]) <= 0.0 && funnel.sides == [funnel.apex; 2]
        {
            return funnel.moved_to(nearest_on_segment(portal[RIGHT], portal[LEFT], funnel.apex), cost);
        }
        for hand in [RIGHT, LEFT] {
            let tightens = inward(hand, funnel.apex, funnel.sides[hand], portal[hand]) >= 0.0;
            funnel.sides[hand] = std::hint::select_unpredictable(tightens, portal[hand], funnel.sides[hand]);
        }
        funnel
    }

    /// The innermost portal end on one hand since the string touched `apex`, with the visit that has it.
    /// It is sought only among visits after `behind`, so a wrapping string always moves on.
    fn next_side(&self, mut index: u32, behind: u32, hand: usize, apex: Vec2) -> (Vec2, u32) {
        let mut best = (apex, index);
        while index != behind
            && let Some(visit) = self.visits.get(index as usize)
            && visit.portal[hand] != apex
        {
            if best.0 == apex || inward(hand, apex, best.0, visit.portal[hand]) > 0.0 {
                best = (visit.portal[hand], index);
            }
            index = visit.parent;
        }
        best
    }

    /// The cost of reaching a point of a visit's polygon by way of that visit.
    pub(super) fn cost_to(&self, index: u32, point: Vec2, cost: f32) -> f32 {
        self.narrow(index, [point; 2], cost).moved_to(point, cost).so_far
    }

    /// The least cost of reaching a point, with the expanded visit that gives it.
    pub(super) fn best_visit(
        &self,
        mesh: &NavMesh,
        costs: &Costs,
        Spot { polygon, point }: Spot,
    ) -> Option<(f32, u32)> {
        let [edges, links] = [&self.by_edge, &self.by_link].map(|it| it.touched_base(polygon.slot));
        let by_edge = mesh
            .edge_refs(polygon)
            .filter_map(|(it, _)| Some(self.by_edge.marks.get(edges? + it.index as usize)));
        let by_link =
            mesh.link_positions_on(polygon).filter_map(|it| Some(self.by_link.marks.get(links? + it)));
        let source = self.visits.first().filter(|it| it.polygon == polygon).map(|_| 0);
        let visits = by_edge.chain(by_link).filter(|&visit| self.is_closed(visit)).chain(source);
        let with_costs =
            visits.map(|visit| (self.cost_to(visit, point.xz(), costs.of(mesh, polygon)), visit));
        // A point on an edge can tie with a later visit that has gone round that edge's end.
        with_costs.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
    }

    /// A visit and its ancestors, back to the source.
    pub(super) fn ancestry(&self, index: u32) -> impl Iterator<Item = &Visit> {
        std::iter::successors(self.visits.get(index as usize), |visit| self.visits.get(visit.parent as usize))
    }

    /// Replaces `steps` with the corridor that leads to a visit.
    pub(super) fn write_corridor(&self, mesh: &NavMesh, index: u32, steps: &mut Vec<Step>) {
        steps.clear();
        steps.extend(self.ancestry(index).map(|it| Step::new(mesh, it.polygon, it.entry, it.funnel.apex)));
        steps.reverse();
    }
}
