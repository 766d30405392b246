//! Expands one node: takes those of its hops that a cheapest path could take.

use glam::Vec2;

use super::{
    AStar,
    labels::{Mark, Role},
};
use crate::search::{
    funnel::RIGHT,
    graph::{Hop, Kind, Node, Origin, Scene},
};

/// The sine of the angle by which a path may turn away from a corner. It is for rounding.
const STRAIGHT: f32 = 1e-5;

impl AStar {
    #[inline]
    pub(super) fn expand(&mut self, scene: &Scene<'_>, mark: Mark) {
        let (label, way) = (&self.labels[mark], mark.way());
        let (node, so_far) = (label.node(way), label.cost[way]);
        if label.role == Role::Link && way == 1 {
            return self.take_link(scene, mark, node);
        }
        if label.role == Role::Corner && is_undercut(label.cost, way) {
            return;
        }
        let cost = match scene.costs.are_uniform {
            true => scene.costs.least,
            false => scene.cost_on(self.sight.live.waypoint(scene, node), way),
        };
        if let Some(hops) = scene.known_hops(node) {
            return self.take_hops(scene, mark, hops, cost);
        }
        let horizon = self.estimate.most_to_spend(label.point, self.limit.min(self.best.0) - so_far) / cost;
        self.look(scene, Origin::Node(node), horizon, self.plan.resolution, self.goal.polygon);
        self.take_swept_hops(scene, mark, cost);
    }

    fn take_link(&mut self, scene: &Scene<'_>, mark: Mark, node: Node) {
        if let Kind::Link(end) = self.sight.live.waypoint(scene, node).kind
            && let Some(([_, far], cost)) = scene.costs.filter.link_from(scene.mesh, end)
            && let Some(to) = self.sight.live.landing(scene, end.opposite(), far)
        {
            let hop = Hop { to, point: self.sight.live.waypoint(scene, to).point };
            self.reach(scene, &hop, mark, self.labels[mark].cost[1] + cost);
        }
    }

    pub(super) fn take_hops(&mut self, scene: &Scene<'_>, from: Mark, hops: &[Hop], cost: f32) {
        let (point, so_far) =
            self.labels.get(from).map_or((self.start.point, 0.0), |it| (it.point, it.cost[from.way()]));
        let away = self.away_from_corner(from);
        for hop in hops {
            let direction = hop.point - point;
            if direction.dot(away) <= STRAIGHT * direction.length() {
                let hop_cost = scene.hop_cost(point, cost, hop, || self.sight.live.waypoint(scene, hop.to));
                self.reach(scene, hop, from, so_far + hop_cost);
            }
        }
    }

    /// The direction, square to the way that led to a corner, in which a taut path does not turn. Else zero.
    #[inline]
    fn away_from_corner(&self, mark: Mark) -> Vec2 {
        let Some(label) = self.labels.get(mark).filter(|it| it.role == Role::Corner) else {
            return Vec2::ZERO;
        };
        let before = self.labels.get(label.parent[mark.way()]).map_or(self.start.point, |it| it.point);
        (label.point - before).normalize_or_zero().perp() * if mark.way() == RIGHT { -1.0 } else { 1.0 }
    }

    #[inline(always)]
    fn reach(&mut self, scene: &Scene<'_>, hop: &Hop, parent: Mark, cost: f32) {
        let ((mark, label), way) = (self.labels.of(scene, hop.to, hop.point), hop.to.way());
        // A gain within rounding is not worth expanding a node again for.
        if cost >= label.cost[way] * (1.0 - 2e-7) {
            return;
        }
        (label.cost[way], label.parent[way], label.is_closed[way]) = (cost, parent, false);
        if cost + label.last_leg[way] < self.best.0 {
            self.best = (cost + label.last_leg[way], mark);
        }
        if label.estimate < 0.0 {
            self.find_estimate(scene, hop, mark);
        }
        let label = &self.labels[mark];
        let mut estimate = label.estimate;
        match label.role {
            Role::Corner if is_undercut(label.cost, way) => return,
            Role::Link if way == 1 => estimate = estimate.max(self.estimate_by_link(scene, hop.to)),
            _ => {}
        }
        let priority = cost + self.plan.greed * estimate;
        if priority < self.best.0 {
            self.queue.push(priority, mark.0);
        }
    }

    /// Fills in a label that has just been reached for the first time.
    #[inline(always)]
    fn find_estimate(&mut self, scene: &Scene<'_>, hop: &Hop, mark: Mark) {
        let estimate = self.estimate.from(scene, &self.sight, hop).unwrap_or_else(|| {
            // The landmarks do not know it, but it is no nearer to the goal than its parent less the hop.
            let (label, parent) = (&self.labels[mark], self.labels[mark].parent[mark.way()]);
            let by_parent = self.labels.get(parent).map_or(0.0, |it| it.cost[parent.way()] + it.estimate);
            (by_parent - label.cost[mark.way()]).max(self.estimate.straight_from(hop.point))
        });
        let has_only_corners =
            scene.mesh.links().is_empty() && !scene.costs.differ && !scene.index.index.has_borders;
        let role = match has_only_corners {
            true => Role::Corner,
            false => match self.sight.live.waypoint(scene, hop.to).kind {
                Kind::Corner { .. } => Role::Corner,
                Kind::Crossing { .. } => Role::Crossing,
                Kind::Link(_) => Role::Link,
            },
        };
        (self.labels[mark].estimate, self.labels[mark].role) = (estimate, role);
    }

    /// The estimate for one who takes a link. Infinite if it may not be taken.
    #[inline(never)]
    fn estimate_by_link(&mut self, scene: &Scene<'_>, node: Node) -> f32 {
        let Kind::Link(end) = self.sight.live.waypoint(scene, node).kind else { return 0.0 };
        let Some((link, ([_, far], cost))) =
            scene.mesh.links().get(end.link as usize).zip(scene.costs.filter.link_from(scene.mesh, end))
        else {
            return f32::INFINITY;
        };
        if link.one_way && end.is_to {
            return f32::INFINITY;
        }
        self.met_wide_link |= link.width > 0.0;
        cost + self.estimate.straight_from(Vec2::new(far.point.x, far.point.z))
    }
}

/// Whether a corner is reached more cheaply on its other hand. Then no cheapest path comes this way.
#[inline]
fn is_undercut(costs: [f32; 2], way: usize) -> bool {
    costs[1 - way] < costs[way] * (1.0 - 1e-5)
}
