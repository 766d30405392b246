//! Best-first search over portals, in which every node carries the funnel of its own corridor.
//!
//! Costing by portal midpoints misjudges large polygons badly. Here a node knows the last corner of
//! the taut string behind it, so its cost is the true length of a path. A portal keeps only its
//! best node, which bounds the work and is what makes the result nearly, not exactly, the best.
//! Fast paths, cost fields and landmarks are all this search under different [`Guide`]s.

use glam::{Vec2, Vec3Swizzles};

use super::{
    corridor::{Entry, Step},
    costs::Costs,
    funnel::{LEFT, RIGHT},
    tether::{Crossing, Funnel, inward},
};
use crate::{
    NavMesh,
    marks::{EdgeMarks, Marks},
    mesh::{Edge, EdgeRef, LinkEnd, PolygonRef, Spot},
    plan::nearest_on_segment,
    queue::Queue,
    tile::NONE,
};

/// What a flood is looking for.
pub(super) trait Guide {
    /// The point that it heads for, with the cost of the ground there.
    fn aim(&self) -> Option<(Vec2, f32)> {
        None
    }

    /// When to expand a node that has crossed this edge of a polygon in `slot`: the lowest comes first.
    #[inline]
    fn priority(&self, _slot: u32, _edge: &Edge, crossing: &Crossing) -> f32 {
        crossing.cost
    }

    /// Whether a pocket may be left unexplored.
    fn skips(&self, _pocket: PolygonRef) -> bool {
        false
    }

    /// Whether a passage may be passed without ever being popped.
    fn hurries_through(&self, _passage: PolygonRef) -> bool {
        false
    }

    /// The cost that is thought to remain from the end of a link.
    fn estimate_from(&self, _spot: Spot) -> f32 {
        0.0
    }

    /// Whether the flood may leave a one-way link from this end.
    fn may_leave(&self, end: LinkEnd) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) polygon: PolygonRef,
    pub(super) entry: Entry,
    pub(super) parent: u32,
    pub(super) funnel: Funnel,
    /// The `[RIGHT, LEFT]` ends of the entry.
    portal: [Vec2; 2],
    /// What rivals for the same entry must beat. Negated once the node is expanded or beaten.
    merit: f32,
}

impl Node {
    #[inline]
    fn is_closed(&self) -> bool {
        self.merit.is_sign_negative()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    pub(super) nodes: Vec<Node>,
    queue: Queue,
    /// The best node that enters by each edge, and by each end of each link.
    by_edge: EdgeMarks,
    by_link: Marks,
}

const CLOSED: f32 = -0.0;

/// A closed portal is searched again for a node whose merit is under this share of the last one's.
const REOPENING: f32 = 0.98;

/// Where costs differ, the way that reaches a long portal first may not be the best, as when a road runs beside it.
#[inline]
fn reopens(costs: &Costs, guide: &impl Guide) -> bool {
    !costs.are_uniform && guide.aim().is_some()
}

/// How many passages in a row are taken at once. A limit keeps slices even, and ends a ring of them.
const MOST_PASSAGES: u32 = 12;

impl Flood {
    pub(super) fn reset(&mut self, mesh: &NavMesh) {
        self.nodes.clear();
        self.queue.clear();
        self.by_edge.reset(mesh);
        self.by_link.reset(2 * mesh.links().len());
    }

    /// Room that is never used costs nothing, while growing would hold two copies at once.
    pub(super) fn reserve_for_all_of(&mut self, mesh: &NavMesh) {
        let edges = mesh.slots.iter().map(|slot| slot.stitched.edges.len()).sum();
        self.nodes.reserve_exact(edges);
        self.by_edge.marks.reset(edges);
    }

    pub(super) fn add_source(&mut self, source: Spot) {
        self.add(Self::landing(source, Entry::Start, NONE, 0.0), NONE, 0.0);
    }

    /// Closes the most promising node, and gives its priority and number.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(f32, u32)> {
        loop {
            let (priority, index) = self.queue.pop()?;
            let node = &mut self.nodes[index as usize];
            if !node.is_closed() {
                node.merit = -node.merit;
                return Some((priority, index));
            }
        }
    }

    /// Offers a node to every portal and link of this node's polygon.
    #[inline]
    pub(super) fn expand(&mut self, mesh: &NavMesh, costs: &Costs, guide: &impl Guide, index: u32) {
        let Node { polygon, entry, .. } = self.nodes[index as usize];
        let (rate, base) = (costs.rate(mesh, polygon), self.by_edge.base(mesh, polygon.slot));
        for (exit, edge) in mesh.edge_refs(polygon) {
            let Some(neighbour) = edge.neighbour() else { continue };
            let next_rate = costs.rate(mesh, neighbour);
            // Only cheaper ground is worth a visit that comes back through the same portal.
            let turns_back = || {
                entry == Entry::Edge(exit.index)
                    || (!reopens(costs, guide)
                        && self.is_closed(self.by_edge.marks.get(base + exit.index as usize)))
            };
            let is_useless =
                (next_rate <= rate && turns_back()) || (edge.leads_into_pocket && guide.skips(neighbour));
            if next_rate != f32::INFINITY && !is_useless {
                self.cross(mesh, costs, guide, index, exit);
            }
        }
        for end in mesh.link_ends_on(polygon) {
            self.take_link(mesh, costs, guide, index, end);
        }
    }

    /// Carries a node through a portal and any passages after it, and queues it where there is a choice.
    #[inline]
    fn cross(
        &mut self,
        mesh: &NavMesh,
        costs: &Costs,
        guide: &impl Guide,
        mut parent: u32,
        mut exit: EdgeRef,
    ) {
        let (rate, mut passages) = (costs.rate(mesh, exit.polygon), 0);
        let mut funnel = self.nodes[parent as usize].funnel;
        loop {
            let edge = mesh.edge(exit);
            let Some(entry) = mesh.twin(exit.polygon, edge) else { return };
            let (portal, next_rate) = ([edge.start, edge.end], costs.rate(mesh, entry.polygon));
            let node = |funnel, merit| Node {
                polygon: entry.polygon,
                entry: Entry::Edge(entry.index),
                parent,
                funnel,
                portal,
                merit,
            };
            if let Some(onward) = mesh.way_through(edge, entry)
                && next_rate == rate
                && passages < MOST_PASSAGES
                && guide.hurries_through(entry.polygon)
            {
                funnel = self.narrow(parent, funnel, portal, rate);
                self.nodes.push(node(funnel, CLOSED));
                (parent, exit, passages) = (self.nodes.len() as u32 - 1, onward, passages + 1);
                continue;
            }
            let mark = self.by_edge.base(mesh, entry.polygon.slot) + entry.index as usize;
            let rival = self.by_edge.marks.get(mark);
            if next_rate == f32::INFINITY || (self.is_closed(rival) && !reopens(costs, guide)) {
                return;
            }
            let crossing = Crossing::best(
                self.narrow(parent, funnel, portal, rate),
                portal,
                [rate, next_rate],
                guide.aim(),
            );
            let reopening = |rival: &Node| crossing.merit < -REOPENING * rival.merit;
            if self.beats(crossing.merit, rival) || reopening(&self.nodes[rival as usize]) {
                let priority = guide.priority(exit.polygon.slot, edge, &crossing);
                let funnel = if next_rate == rate {
                    crossing.funnel
                } else {
                    Funnel::open(crossing.point, crossing.cost)
                };
                let added = self.add(node(funnel, crossing.merit), rival, priority);
                self.by_edge.marks.set(mark, added);
            }
            return;
        }
    }

    fn take_link(&mut self, mesh: &NavMesh, costs: &Costs, guide: &impl Guide, index: u32, end: LinkEnd) {
        if mesh.links()[end.link as usize].one_way && !guide.may_leave(end) {
            return;
        }
        let Some(([near, far], price)) = costs.filter.link_from(mesh, end) else { return };
        let cost = self.cost_to(index, near.point.xz(), costs.rate(mesh, near.polygon)) + price;
        let rival = self.by_link.get(end.number());
        if self.beats(cost, rival) {
            let node = Self::landing(far, Entry::Link(end), index, cost);
            let added = self.add(node, rival, cost + guide.estimate_from(far));
            self.by_link.set(end.number(), added);
        }
    }

    fn landing(spot: Spot, entry: Entry, parent: u32, cost: f32) -> Node {
        let funnel = Funnel::open(spot.point.xz(), cost);
        Node { polygon: spot.polygon, entry, parent, funnel, portal: funnel.sides, merit: cost }
    }

    #[inline]
    fn is_closed(&self, node: u32) -> bool {
        self.nodes.get(node as usize).is_some_and(Node::is_closed)
    }

    #[inline]
    fn beats(&self, merit: f32, rival: u32) -> bool {
        self.nodes.get(rival as usize).is_none_or(|rival| merit < rival.merit)
    }

    #[inline]
    fn add(&mut self, node: Node, rival: u32, priority: f32) -> u32 {
        if let Some(rival) = self.nodes.get_mut(rival as usize) {
            rival.merit = CLOSED;
        }
        let index = self.nodes.len() as u32;
        self.nodes.push(node);
        self.queue.push(priority, index);
        index
    }

    /// A node's funnel, carried on through one more portal of its polygon.
    #[inline(always)]
    fn narrow(&self, index: u32, mut funnel: Funnel, portal: [Vec2; 2], rate: f32) -> Funnel {
        for hand in [RIGHT, LEFT] {
            // While even the portal's other end lies outside this side, the string wraps round it.
            let mut behind = NONE;
            while inward(hand, funnel.apex, funnel.sides[hand], portal[1 - hand]) < 0.0 {
                let corner = funnel.sides[hand];
                funnel = Funnel::open(corner, funnel.cost + rate * funnel.apex.distance(corner));
                (funnel.sides[hand], behind) = self.next_side(index, behind, hand, corner);
            }
        }
        if inward(RIGHT, funnel.apex, portal[RIGHT], portal[LEFT]) <= 0.0 && funnel.sides == [funnel.apex; 2]
        {
            let nearest = nearest_on_segment(portal[RIGHT], portal[LEFT], funnel.apex);
            return Funnel::open(nearest, funnel.cost + rate * funnel.apex.distance(nearest));
        }
        for hand in [RIGHT, LEFT] {
            let tightens = inward(hand, funnel.apex, funnel.sides[hand], portal[hand]) >= 0.0;
            funnel.sides[hand] = std::hint::select_unpredictable(tightens, portal[hand], funnel.sides[hand]);
        }
        funnel
    }

    /// The innermost portal end on one hand since the string touched `apex`, with the node that has it.
    /// It is sought only among nodes after `behind`, so a wrapping string always moves on.
    fn next_side(&self, mut index: u32, behind: u32, hand: usize, apex: Vec2) -> (Vec2, u32) {
        let mut best = (apex, index);
        while index != behind
            && let Some(node) = self.nodes.get(index as usize)
            && node.portal[hand] != apex
        {
            if best.0 == apex || inward(hand, apex, best.0, node.portal[hand]) > 0.0 {
                best = (node.portal[hand], index);
            }
            index = node.parent;
        }
        best
    }

    /// The cost of reaching a point of a node's polygon by way of that node.
    pub(super) fn cost_to(&self, index: u32, point: Vec2, rate: f32) -> f32 {
        let funnel = self.narrow(index, self.nodes[index as usize].funnel, [point; 2], rate);
        funnel.cost + rate * funnel.apex.distance(point)
    }

    /// The expanded nodes that enter a polygon through its edges or by links.
    pub(super) fn nodes_in(&self, mesh: &NavMesh, polygon: PolygonRef) -> impl Iterator<Item = u32> {
        let base = self.by_edge.touched_base(polygon.slot);
        let by_edge = mesh
            .edge_refs(polygon)
            .filter_map(move |(it, _)| Some(self.by_edge.marks.get(base? + it.index as usize)));
        let by_link = mesh.link_ends_on(polygon).map(|end| self.by_link.get(end.number() ^ 1));
        by_edge.chain(by_link).filter(|&node| self.is_closed(node))
    }

    /// A node and its ancestors, back to a source.
    pub(super) fn ancestry(&self, index: u32) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.nodes.get(index as usize), |node| self.nodes.get(node.parent as usize))
    }

    /// Replaces `steps` with the corridor that leads to a node.
    pub(super) fn write_corridor(&self, index: u32, steps: &mut Vec<Step>) {
        let step =
            |it: &Node| Step { polygon: it.polygon, entry: it.entry, portal: it.portal, pin: it.funnel.apex };
        steps.clear();
        steps.extend(self.ancestry(index).map(step));
        steps.reverse();
    }
}
