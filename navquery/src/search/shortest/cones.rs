//! Passes a cone of sight through a polygon, and round the corners that it grazes.

use std::hint::select_unpredictable;

use glam::DVec2;

use super::{Node, OPEN, Scene, Shortest};
use crate::{
    NavMesh,
    mesh::{Edge, EdgeRef, PolygonRef},
    plan::{cross, nearest_share},
    search::{
        corridor::Entry,
        funnel::{LEFT, RIGHT},
    },
};

impl Shortest {
    /// Passes a cone on through each portal of its polygon that it meets.
    #[inline]
    pub(super) fn look_through(&mut self, scene: Scene<'_>, parent: u32, node: &Node, rate: f32) {
        let (Scene { mesh, costs }, root) = (scene, self.roots.list[node.root as usize]);
        let (came_by, holds_root) = (node.entry.edge(), node.holds_root());
        for (exit, edge) in mesh.edge_refs(node.polygon) {
            let ends = [root.direction_to(edge.start), root.direction_to(edge.end)];
            let narrowed = |hand| -> DVec2 {
                select_unpredictable(node.inward(hand, ends[hand]) >= 0.0, ends[hand], node.rays[hand])
            };
            let rays = [narrowed(RIGHT), narrowed(LEFT)];
            let facing = cross(ends[RIGHT], ends[LEFT]);
            let is_facing = facing > 0.0;
            // One test of everything, since each part alone is a branch that cannot be predicted.
            let is_met = (is_facing & (cross(rays[RIGHT], rays[LEFT]) > 0.0))
                | (!is_facing & holds_root)
                | (facing == 0.0);
            if !(is_met & edge.neighbour().is_some() & (came_by != Some(exit.index))) {
                continue;
            }
            let Some(entry) =
                self.entry_beyond(mesh, node.polygon, edge).filter(|it| costs.rate(mesh, it.polygon) == rate)
            else {
                continue;
            };
            if is_facing {
                let (polygon, entry) = (entry.polygon, Entry::Edge(entry.index));
                self.nodes.push(Node {
                    polygon,
                    entry,
                    parent,
                    root: node.root,
                    depth: node.depth + 1,
                    rays,
                });
            } else if node.sees(ends[RIGHT])
                && node.sees(ends[LEFT])
                && (holds_root || begins_at_a_corner(scene, exit, ends, rate))
            {
                self.step_across(mesh, parent, node.root, [exit, entry], rate);
            }
        }
    }

    /// The far side of a portal, unless it is a pocket with nothing in it.
    #[inline]
    fn entry_beyond(&self, mesh: &NavMesh, polygon: PolygonRef, edge: &Edge) -> Option<EdgeRef> {
        let neighbour = edge.neighbour()?;
        if edge.leads_into_pocket
            && self.goal_polygon.is_some_and(|goal| !mesh.is_worth_a_visit(neighbour, goal))
        {
            return None;
        }
        mesh.twin(polygon, edge)
    }

    /// Opens the polygon beyond a portal that the root stands on, or sees edge on and must walk to.
    fn step_across(
        &mut self,
        mesh: &NavMesh,
        parent: u32,
        mut root: u32,
        [exit, entry]: [EdgeRef; 2],
        rate: f32,
    ) {
        let (edge, from) = (mesh.edge(exit), self.roots.list[root as usize]);
        let share = nearest_share(edge.start, edge.end, from.point);
        let (hand, corner) = if share < 0.5 { (RIGHT, edge.start) } else { (LEFT, edge.end) };
        if (share == 0.0 || share == 1.0) && corner != from.point {
            let claim = self.roots.corner_claim(mesh, exit, hand);
            let Some(walked) = self.roots.offer(claim, from.then(corner, from.cost_to(corner, rate))) else {
                return;
            };
            root = walked;
        }
        // Round a vertex in open ground, the steps would come back to where they began.
        if !self.ancestry(parent).take_while(|it| it.root == root).any(|it| it.polygon == entry.polygon) {
            let (polygon, entry) = (entry.polygon, Entry::Edge(entry.index));
            self.nodes.push(Node { polygon, entry, parent, root, depth: 0, rays: OPEN });
        }
    }

    /// The shadow that the entry's end on one hand casts into the polygon, if it is a corner worth turning.
    #[inline]
    pub(super) fn turn(
        &mut self,
        scene: Scene<'_>,
        node: &Node,
        entry: EdgeRef,
        hand: usize,
        rate: f32,
    ) -> Option<Node> {
        let (mesh, from) = (scene.mesh, self.roots.list[node.root as usize]);
        // One who enters by an edge has its start on the left.
        let next = mesh.edge(mesh.edge_beside(entry, hand == LEFT));
        let [corner, beyond] = if hand == LEFT { [next.end, next.start] } else { [next.start, next.end] };
        let (ray, onward) = (from.direction_to(corner), from.direction_to(beyond));
        if (node.inward(hand, ray) < 0.0) | (node.inward(hand, onward) > 0.0) {
            return None;
        }
        let barrier = barrier_round(scene, entry, hand == LEFT, rate)?;
        let (claim, mut turned) =
            (self.roots.corner_claim(mesh, barrier, hand), from.then(corner, from.cost_to(corner, rate)));
        if let Some(bounds) = &self.landmarks {
            turned.floor = from
                .floor
                .max(turned.cost as f32 + bounds.from(mesh, entry.polygon.slot, next.vertices[hand]));
        }
        let mut rays = OPEN;
        rays[1 - hand] = ray;
        Some(Node { root: self.roots.offer(claim, turned)?, depth: 0, rays, ..*node })
    }
}

/// The first wall or change of cost on the way round the start or the end of an edge.
#[inline]
fn barrier_round(
    Scene { mesh, costs }: Scene<'_>,
    edge: EdgeRef,
    at_start: bool,
    rate: f32,
) -> Option<EdgeRef> {
    let is_barrier = |beyond: Option<EdgeRef>| beyond.is_none_or(|it| costs.rate(mesh, it.polygon) != rate);
    mesh.fan(edge, at_start).find(|&(_, beyond)| is_barrier(beyond)).map(|(barrier, _)| barrier)
}

/// Whether a portal that is seen edge on lies behind a corner. If not, the next cone sees its other side.
#[cold]
fn begins_at_a_corner(scene: Scene<'_>, portal: EdgeRef, [start, end]: [DVec2; 2], rate: f32) -> bool {
    barrier_round(scene, portal, start.length_squared() < end.length_squared(), rate).is_some()
}
