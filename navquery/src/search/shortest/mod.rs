//! Exact any-angle search: Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation
//! Mesh", 2017.
//!
//! A node is a cone of sight from a root into a polygon. Cones pass through portals and narrow as
//! they go, and where one grazes a corner, that corner becomes the root of the shadow behind it.
//! A cone is bounded by directions to mesh vertices, never by computed intersections, so every side
//! test is exact. Cones stop where the cost changes, and `borders` carries the search on from there.

mod borders;

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::{
    Progress,
    bound::Bound,
    corridor::{Entry, Step},
    costs::Costs,
    funnel::{LEFT, RIGHT},
};
use crate::{
    NavMesh,
    marks::{EdgeMarks, Marks},
    mesh::{Edge, EdgeRef, PolygonRef, Spot},
    plan::{cross, nearest_share},
    queue::Queue,
    tile::NONE,
};

/// With this many nodes, some 1 GB, the search gives way to the fast one. Only a malformed mesh, or
/// a very long path through many areas, comes near it.
const MOST_NODES: usize = 1 << 24;

/// A point that paths fan out from: the start, a corner, a link's far end, or a point on a border.
#[derive(Clone, Copy, Debug)]
struct Root {
    point: Vec2,
    cost: f64,
    /// The claim that it holds, and what it bid. It is obsolete once that is undercut.
    claim: Option<(u32, f64)>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    polygon: PolygonRef,
    entry: Entry,
    parent: u32,
    root: u32,
    /// How many portals the cone has passed. Only in a malformed mesh can it meet a polygon twice.
    depth: u32,
    /// `[RIGHT, LEFT]` directions from the root. Zero on a side that is open, as at least one is when
    /// the root is on the polygon.
    rays: [DVec2; 2],
}

const OPEN: [DVec2; 2] = [DVec2::ZERO; 2];

impl Node {
    /// Positive when a direction lies inside the ray on this hand, and zero on it.
    #[inline]
    fn inward(&self, hand: usize, direction: DVec2) -> f64 {
        if hand == RIGHT { cross(self.rays[RIGHT], direction) } else { cross(direction, self.rays[LEFT]) }
    }

    #[inline]
    fn sees(&self, direction: DVec2) -> bool {
        self.inward(RIGHT, direction) >= 0.0 && self.inward(LEFT, direction) >= 0.0
    }

    #[inline]
    fn holds_root(&self) -> bool {
        self.rays[RIGHT] == DVec2::ZERO || self.rays[LEFT] == DVec2::ZERO
    }
}

/// What a search reads but never changes.
#[derive(Clone, Copy)]
struct Scene<'a> {
    mesh: &'a NavMesh,
    costs: &'a Costs,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shortest {
    nodes: Vec<Node>,
    roots: Vec<Root>,
    queue: Queue,
    /// The least bid yet for each place that can be a root.
    claims: Vec<f64>,
    /// Where the claims on each edge's ends begin, those on its points if it is a border, and each link end's.
    corner_claims: EdgeMarks,
    border_claims: EdgeMarks,
    link_claims: Marks,
    goal_polygon: Option<PolygonRef>,
    bound: Bound,
    /// About what the whole path will cost.
    rough_cost: f32,
    /// The cheapest arrival so far, and its node.
    best: (f64, u32),
}

impl Shortest {
    /// `rough_cost` sets how finely borders between areas are sampled.
    pub(super) fn begin(&mut self, mesh: &NavMesh, costs: &Costs, [start, goal]: [Spot; 2], rough_cost: f32) {
        self.nodes.clear();
        self.roots.clear();
        self.queue.clear();
        self.claims.clear();
        self.corner_claims.reset(mesh);
        self.border_claims.reset(mesh);
        self.link_claims.reset(2 * mesh.links().len());
        self.goal_polygon = Some(goal.polygon);
        self.bound = Bound::new(mesh, costs, goal.point.xz());
        self.rough_cost = rough_cost;
        self.best = (f64::INFINITY, NONE);
        self.roots.push(Root { point: start.point.xz(), cost: 0.0, claim: None });
        self.push_open(start.polygon, Entry::Start, NONE, 0);
    }

    /// Expands nodes, taking each from `budget`, until the search is decided.
    pub(super) fn advance(&mut self, mesh: &NavMesh, costs: &Costs, budget: &mut usize) -> Progress {
        let scene = Scene { mesh, costs };
        while *budget > 0 {
            let Some((_, mut index)) =
                self.queue.pop().filter(|&(priority, _)| priority < self.best.0 as f32)
            else {
                return Progress::decided(self.best.0 as f32, self.best.1);
            };
            let root = self.roots[self.nodes[index as usize].root as usize];
            if root.claim.is_some_and(|(claim, bid)| self.claims[claim as usize] < bid) {
                continue;
            }
            // A node with one successor is followed at once, which spares the queue most nodes.
            loop {
                if self.nodes.len() > MOST_NODES
                    || self.nodes[index as usize].depth as usize > mesh.polygon_count()
                {
                    return Progress::Exhausted;
                }
                *budget -= 1;
                let first = self.nodes.len() as u32;
                let queued = self.expand(scene, index);
                let successors = first + queued..self.nodes.len() as u32;
                if successors.len() != 1 || *budget == 0 {
                    successors.for_each(|successor| self.enqueue(scene, successor));
                    break;
                }
                index = successors.start;
            }
        }
        Progress::Unfinished
    }

    /// Adds a node's successors, and gives how many of them, at the front, are already queued.
    #[inline]
    fn expand(&mut self, scene: Scene<'_>, index: u32) -> u32 {
        let (node, first) = (self.nodes[index as usize], self.nodes.len());
        let rate = scene.costs.rate(scene.mesh, node.polygon);
        self.reach_targets(scene, index, rate);
        if !scene.costs.are_uniform {
            self.cross_borders(scene, index, rate);
        }
        let queued = (self.nodes.len() - first) as u32;
        self.look_through(scene, index, &node, rate);
        if let Entry::Edge(entry) = node.entry
            && !node.holds_root()
        {
            for hand in [RIGHT, LEFT] {
                if let Some(shadow) = self.turn(scene, &node, entry, hand, rate) {
                    self.look_through(scene, index, &shadow, rate);
                }
            }
        }
        queued
    }

    /// Passes a cone on through each portal of its polygon that it meets.
    #[inline]
    fn look_through(&mut self, scene: Scene<'_>, parent: u32, node: &Node, rate: f32) {
        let Scene { mesh, costs } = scene;
        let origin = self.roots[node.root as usize].point.as_dvec2();
        for (exit, edge) in mesh.edge_refs(node.polygon) {
            if edge
                .neighbour()
                .is_none_or(|it| node.entry == Entry::Edge(exit.index) || costs.rate(mesh, it) != rate)
            {
                continue;
            }
            let ends = [edge.start.as_dvec2() - origin, edge.end.as_dvec2() - origin];
            if cross(ends[RIGHT], ends[LEFT]) <= 0.0 {
                if node.holds_root() && node.sees(ends[RIGHT]) && node.sees(ends[LEFT]) {
                    self.step_across(scene, parent, node.root, exit, rate);
                }
                continue;
            }
            let rays = [RIGHT, LEFT]
                .map(|it| if node.inward(it, ends[it]) >= 0.0 { ends[it] } else { node.rays[it] });
            if cross(rays[RIGHT], rays[LEFT]) > 0.0
                && let Some(entry) = self.entry_beyond(mesh, node.polygon, edge)
            {
                self.nodes.push(Node {
                    polygon: entry.polygon,
                    entry: Entry::Edge(entry.index),
                    parent,
                    root: node.root,
                    depth: node.depth + 1,
                    rays,
                });
            }
        }
    }

    /// The far side of a portal, unless it is a dead end with nothing in it.
    #[inline]
    fn entry_beyond(&self, mesh: &NavMesh, polygon: PolygonRef, edge: &Edge) -> Option<EdgeRef> {
        mesh.twin(polygon, edge).filter(|entry| {
            !mesh.is_dead_end(entry.polygon)
                || Some(entry.polygon) == self.goal_polygon
                || mesh.link_ends_on(entry.polygon).next().is_some()
        })
    }

    /// Opens the polygon beyond a portal that the root stands on, or sees edge on and must walk to.
    fn step_across(&mut self, scene: Scene<'_>, parent: u32, mut root: u32, exit: EdgeRef, rate: f32) {
        let (edge, from) = (scene.mesh.edge(exit), self.roots[root as usize]);
        let Some(entry) = self.entry_beyond(scene.mesh, exit.polygon, edge) else { return };
        let share = nearest_share(edge.start, edge.end, from.point);
        let (hand, corner) = if share < 0.5 { (RIGHT, edge.start) } else { (LEFT, edge.end) };
        if (share == 0.0 || share == 1.0) && corner != from.point {
            let Some(walked) = self.claim_corner(scene.mesh, exit, hand, corner, from.cost_to(corner, rate))
            else {
                return;
            };
            root = walked;
        }
        // Round a vertex in open ground, the steps would come back to where they began.
        if !self.ancestry(parent).take_while(|it| it.root == root).any(|it| it.polygon == entry.polygon) {
            self.nodes.push(Node {
                polygon: entry.polygon,
                entry: Entry::Edge(entry.index),
                parent,
                root,
                depth: 0,
                rays: OPEN,
            });
        }
    }

    /// The shadow that the entry's end on one hand casts into the polygon, if it is a corner worth turning.
    #[inline]
    fn turn(&mut self, scene: Scene<'_>, node: &Node, entry: u32, hand: usize, rate: f32) -> Option<Node> {
        let (Scene { mesh, costs }, from) = (scene, self.roots[node.root as usize]);
        let entry = EdgeRef { polygon: node.polygon, index: entry };
        // One who enters by an edge has its start on the left.
        let next = mesh.edge(mesh.edge_beside(entry, hand == LEFT));
        let [corner, beyond] = if hand == LEFT { [next.end, next.start] } else { [next.start, next.end] };
        let [ray, onward] = [corner, beyond].map(|point| point.as_dvec2() - from.point.as_dvec2());
        if node.inward(hand, ray) < 0.0 || node.inward(hand, onward) > 0.0 {
            return None;
        }
        let is_barrier =
            |beyond: Option<EdgeRef>| beyond.is_none_or(|it| costs.rate(mesh, it.polygon) != rate);
        let (barrier, _) = mesh.fan(entry, hand == LEFT).find(|&(_, beyond)| is_barrier(beyond))?;
        let root = self.claim_corner(mesh, barrier, hand, corner, from.cost_to(corner, rate))?;
        let mut rays = OPEN;
        rays[1 - hand] = ray;
        Some(Node { root, depth: 0, rays, ..*node })
    }

    /// Reaches for the goal and for links, if they are in this node's polygon.
    #[inline]
    fn reach_targets(&mut self, scene: Scene<'_>, index: u32, rate: f32) {
        let (Scene { mesh, costs }, node) = (scene, self.nodes[index as usize]);
        if Some(node.polygon) == self.goal_polygon
            && let Some(cost) =
                self.cost_to(mesh, &node, self.bound.goal, rate).filter(|&cost| cost < self.best.0)
        {
            self.best = (cost, index);
        }
        for end in mesh
            .link_ends_on(node.polygon)
            .filter(|end| !(end.is_to && mesh.links()[end.link as usize].one_way))
        {
            let Some(([near, far], price)) = costs.filter.link_from(mesh, end) else { continue };
            let Some(cost) = self.cost_to(mesh, &node, near.point.xz(), rate) else { continue };
            let claim = reserve_claims(&mut self.claims, &mut self.link_claims, end.number(), 1);
            let cost = cost + f64::from(price);
            if let Some(root) = self.claim(claim, cost, far.point.xz(), cost) {
                self.push_open(far.polygon, Entry::Link(end), index, root);
            }
        }
    }

    /// The cost of a point of the node's polygon, if the cone sees it or grazes the corner that hides it.
    fn cost_to(&self, mesh: &NavMesh, node: &Node, point: Vec2, rate: f32) -> Option<f64> {
        let root = self.roots[node.root as usize];
        let direction = |point: Vec2| point.as_dvec2() - root.point.as_dvec2();
        let Some(hand) = [RIGHT, LEFT].into_iter().find(|&hand| node.inward(hand, direction(point)) < 0.0)
        else {
            return Some(root.cost_to(point, rate));
        };
        let corner = Step::new(mesh, node.polygon, node.entry, root.point).portal[hand];
        let onward = f64::from(rate) * corner.as_dvec2().distance(point.as_dvec2());
        (node.inward(hand, direction(corner)) >= 0.0).then(|| root.cost_to(corner, rate) + onward)
    }

    /// Makes a root of a corner, which is known by an edge and the hand on which it lies.
    #[inline]
    fn claim_corner(
        &mut self,
        mesh: &NavMesh,
        edge: EdgeRef,
        hand: usize,
        point: Vec2,
        cost: f64,
    ) -> Option<u32> {
        let item = self.corner_claims.base(mesh, edge.polygon.slot) + edge.index as usize;
        let first = reserve_claims(&mut self.claims, &mut self.corner_claims.marks, item, 2);
        self.claim(first + hand as u32, cost, point, cost)
    }

    /// Makes a root, unless an earlier one bid as little. A tie can go: whatever lies in its shadow
    /// but not in the other's has a way that is shorter than both.
    #[inline]
    fn claim(&mut self, claim: u32, bid: f64, point: Vec2, cost: f64) -> Option<u32> {
        let least = &mut self.claims[claim as usize];
        (bid < *least * (1.0 - 1e-10)).then(|| {
            *least = bid;
            self.roots.push(Root { point, cost, claim: Some((claim, bid)) });
            self.roots.len() as u32 - 1
        })
    }

    /// Adds and queues a node that sees its whole polygon.
    fn push_open(&mut self, polygon: PolygonRef, entry: Entry, parent: u32, root: u32) {
        let Root { point, cost, .. } = self.roots[root as usize];
        self.queue.push(cost as f32 + self.bound.from(point), self.nodes.len() as u32);
        self.nodes.push(Node { polygon, entry, parent, root, depth: 0, rays: OPEN });
    }

    /// Queues a node by the least cost of any path through its cone.
    #[inline]
    fn enqueue(&mut self, scene: Scene<'_>, index: u32) {
        let node = &self.nodes[index as usize];
        let root = self.roots[node.root as usize];
        let remaining = match node.entry {
            Entry::Edge(index) if !node.holds_root() => {
                let edge = scene.mesh.edge(EdgeRef { polygon: node.polygon, index });
                let rate = scene.costs.rate(scene.mesh, node.polygon);
                self.bound.through(root.point, node.rays, [edge.end, edge.start], rate)
            }
            _ => self.bound.from(root.point).into(),
        };
        self.queue.push((root.cost + remaining) as f32, index);
    }

    fn ancestry(&self, index: u32) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.nodes.get(index as usize), |node| self.nodes.get(node.parent as usize))
    }

    /// Replaces `steps` with the corridor that leads to a node.
    pub(super) fn write_corridor(&self, mesh: &NavMesh, index: u32, steps: &mut Vec<Step>) {
        let step =
            |node: &Node| Step::new(mesh, node.polygon, node.entry, self.roots[node.root as usize].point);
        steps.clear();
        steps.extend(self.ancestry(index).map(step));
        steps.reverse();
    }
}

impl Root {
    #[inline]
    fn cost_to(&self, point: Vec2, rate: f32) -> f64 {
        self.cost + f64::from(rate) * self.point.as_dvec2().distance(point.as_dvec2())
    }
}

/// The first of `count` claims that belong to a marked item, which are added when first asked for.
#[inline]
fn reserve_claims(claims: &mut Vec<f64>, marks: &mut Marks, item: usize, count: usize) -> u32 {
    if marks.get(item) == NONE {
        marks.set(item, claims.len() as u32);
        claims.resize(claims.len() + count, f64::INFINITY);
    }
    marks.get(item)
}
