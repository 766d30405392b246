//! Exact any-angle search: Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation
//! Mesh", 2017.
//!
//! A node is a cone of sight from a root into a polygon. Cones pass through portals and narrow as
//! they go, and where one grazes a corner, that corner becomes the root of the shadow behind it.
//! A cone is bounded by directions to mesh vertices, never by computed intersections, so every side
//! test is exact. Cones stop where the cost changes, and `borders` carries the search on from there.

mod borders;
mod cones;
mod roots;

use glam::{DVec2, Vec2, Vec3Swizzles};

use self::roots::{Root, Roots};
use super::{
    Progress,
    bound::Bound,
    corridor::{Entry, Step},
    costs::Costs,
    funnel::{LEFT, RIGHT},
    landmarks::SureBearings,
};
use crate::{
    NavMesh,
    mesh::{EdgeRef, PolygonRef, Spot},
    plan::cross,
    queue::Queue,
    tile::NONE,
};

/// With this many nodes, some 1 GB, the search gives way to the fast one. Only a malformed mesh, or
/// a very long path through many areas, comes near it.
const MOST_NODES: usize = 1 << 24;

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
    roots: Roots,
    queue: Queue,
    /// `None` in a survey, which has no goal.
    goal_polygon: Option<PolygonRef>,
    landmarks: Option<SureBearings>,
    bound: Bound,
    /// About what the whole path will cost.
    rough_cost: f32,
    /// The cheapest arrival so far, and its node.
    best: (f64, u32),
}

impl Shortest {
    /// `rough_cost` sets how finely borders between areas are sampled.
    pub(super) fn begin(&mut self, mesh: &NavMesh, costs: &Costs, [start, goal]: [Spot; 2], rough_cost: f32) {
        self.set_out(mesh, Bound::new(mesh, costs, goal.point.xz()), &[start]);
        self.goal_polygon = Some(goal.polygon);
        self.landmarks = SureBearings::new(mesh, costs, goal);
        self.rough_cost = rough_cost;
    }

    /// Floods the mesh from `sources`, and reports costs of reaching vertices, by slot and number, of
    /// which the least for each is exact. Gives false, and reports none, if that needs too many nodes.
    pub(super) fn survey(
        mesh: &NavMesh,
        costs: &Costs,
        sources: &[Spot],
        mut report: impl FnMut(u32, u32, f32),
    ) -> bool {
        const MOST_NODES_A_POLYGON: usize = 40;
        let mut search = Self::default();
        search.set_out(mesh, Bound::NONE, sources);
        search.advance(mesh, costs, &mut (MOST_NODES_A_POLYGON * mesh.polygon_count()).min(MOST_NODES / 4));
        if search.queue.pop().is_some() {
            return false;
        }
        for node in &search.nodes {
            for edge in mesh.edges(node.polygon) {
                if let Some(cost) = search.cost_to(mesh, node, edge.start, costs.rate(mesh, node.polygon)) {
                    report(node.polygon.slot, edge.vertices[0], cost as f32);
                }
            }
        }
        true
    }

    fn set_out(&mut self, mesh: &NavMesh, bound: Bound, sources: &[Spot]) {
        self.nodes.clear();
        self.queue.clear();
        self.roots.reset(mesh);
        (self.bound, self.best) = (bound, (f64::INFINITY, NONE));
        for (source, root) in sources.iter().zip(0..) {
            self.roots.list.push(Root::new(source.point.xz(), 0.0, 0.0));
            self.push_open(source.polygon, Entry::Start, NONE, root);
        }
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
            let root = self.nodes[index as usize].root;
            if self.roots.is_undercut(root) {
                continue;
            }
            // A cone that passes on whole is followed at once, which spares the queue most nodes.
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
                if successors.len() != 1 || self.nodes[successors.start as usize].root != root || *budget == 0
                {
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
        if let Some(entry) = node.entry.edge().map(|index| EdgeRef { polygon: node.polygon, index })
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
            let claim = self.roots.link_claim(end);
            let landing = self.roots.list[node.root as usize].then(far.point.xz(), cost + f64::from(price));
            if let Some(root) = self.roots.offer(claim, landing) {
                self.push_open(far.polygon, Entry::Link(end), index, root);
            }
        }
    }

    /// The cost of a point of the node's polygon, if the cone sees it or grazes the corner that hides it.
    fn cost_to(&self, mesh: &NavMesh, node: &Node, point: Vec2, rate: f32) -> Option<f64> {
        let root = self.roots.list[node.root as usize];

        let Some(hand) =
            [RIGHT, LEFT].into_iter().find(|&hand| node.inward(hand, root.direction_to(point)) < 0.0)
        else {
            return Some(root.cost_to(point, rate));
        };
        let corner = Step::new(mesh, node.polygon, node.entry, root.point).portal[hand];
        let onward = f64::from(rate) * corner.as_dvec2().distance(point.as_dvec2());
        (node.inward(hand, root.direction_to(corner)) >= 0.0).then(|| root.cost_to(corner, rate) + onward)
    }

    /// Adds and queues a node that sees its whole polygon.
    fn push_open(&mut self, polygon: PolygonRef, entry: Entry, parent: u32, root: u32) {
        let Root { point, cost, .. } = self.roots.list[root as usize];
        self.queue.push(cost as f32 + self.bound.from(point), self.nodes.len() as u32);
        self.nodes.push(Node { polygon, entry, parent, root, depth: 0, rays: OPEN });
    }

    /// Queues a node by the least cost of any path through its cone.
    #[inline]
    fn enqueue(&mut self, scene: Scene<'_>, index: u32) {
        let node = &self.nodes[index as usize];
        let root = self.roots.list[node.root as usize];
        let remaining = match node.entry {
            Entry::Edge(index) if !node.holds_root() => {
                let edge = scene.mesh.edge(EdgeRef { polygon: node.polygon, index });
                let rate = scene.costs.rate(scene.mesh, node.polygon);
                self.bound.through(root.point, node.rays, [edge.end, edge.start], rate)
            }
            _ => self.bound.from(root.point).into(),
        };
        self.queue.push(root.floor.max((root.cost + remaining) as f32), index);
    }

    fn ancestry(&self, index: u32) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.nodes.get(index as usize), |node| self.nodes.get(node.parent as usize))
    }

    /// Replaces `steps` with the corridor that leads to a node.
    pub(super) fn write_corridor(&self, mesh: &NavMesh, index: u32, steps: &mut Vec<Step>) {
        let step = |node: &Node| {
            Step::new(mesh, node.polygon, node.entry, self.roots.list[node.root as usize].point)
        };
        steps.clear();
        steps.extend(self.ancestry(index).map(step));
        steps.reverse();
    }
}
