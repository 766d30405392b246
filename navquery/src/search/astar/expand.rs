//! Expands one node: takes those of its hops that a cheapest path could take.

use glam::{Vec2, Vec3Swizzles};

use super::{AStar, Arrival, START};
use crate::{
    bits::{BITS, mask_of, ones},
    mesh::LinkEnd,
    plan::{greater, lesser},
    search::{
        funnel::RIGHT,
        graph::{Origin, Scene},
        waypoint::{Hop, Kind},
    },
};

/// The sine of the angle by which a path may turn away from a corner. It is for rounding.
const STRAIGHT: f32 = 1e-5;

/// A node is expanded again only if it is reached for under this share of its cost. A smaller gain is rounding.
const GAIN: f32 = 1.0 - 2e-7;

/// The same for the two hands of a corner, whose ways may have been summed over quite different hops.
const UNDERCUT: f32 = 1.0 - 1e-5;

/// A guess counts for at most this many times the estimate, which bounds the harm that a wrong one can do.
const MOST_TRUST: f32 = 1.45;

/// Guesses are uneven, so nodes are often expanded before their cheapest way is known. To spare most second visits,
/// a hop must gain even if it costs this many times as much. The path can be dearer by no more than that.
const GUESSING_TOLERANCE: f32 = 1.05;

/// Where hops are taken from.
#[derive(Clone, Copy)]
pub(super) struct Departure {
    /// The arrival that it goes on from, or [`START`].
    arrival: u32,
    point: Vec2,
    so_far: f32,
    /// The cost of the ground ahead.
    cost: f32,
    /// At a corner, the direction, square to the way that led there, in which a taut path does not turn. Else zero.
    away: Vec2,
}

impl Departure {
    pub(super) fn at_start(point: Vec2, cost: f32) -> Self {
        Self { arrival: START, point, so_far: 0.0, cost, away: Vec2::ZERO }
    }
}

impl AStar {
    /// Goes on from an arrival, unless there has been a cheaper one at its node since.
    #[inline]
    pub(super) fn expand(&mut self, scene: &Scene<'_>, arrival: u32) {
        let Arrival { hop: Hop { to: node, point }, label, so_far, parent, .. } =
            self.arrivals[arrival as usize];
        if so_far > self.labels[label].cost {
            return;
        }
        self.debt += 1;
        let mut from = Departure { arrival, point, so_far, cost: scene.costs.least, away: Vec2::ZERO };
        let mut is_corner = true;
        if !self.has_only_corners {
            let waypoint = self.sight.live.waypoint(scene, node);
            if let (Kind::Link(end), 1) = (waypoint.kind, node.way()) {
                return self.take_link(scene, &from, end);
            }
            from.cost = scene.cost_on(waypoint, node.way());
            is_corner = matches!(waypoint.kind, Kind::Corner { .. });
        }
        if is_corner {
            // No cheapest path comes this way if the corner is reached for less on its other hand.
            if self.labels[label ^ 1].cost < UNDERCUT * so_far {
                return;
            }
            let before = self.arrivals.get(parent as usize).map_or(self.start.point, |it| it.hop.point);
            from.away = (point - before).perp() * if node.way() == RIGHT { -1.0 } else { 1.0 };
        }
        match scene.known_hops(node) {
            Some(hops) => self.take_hops(scene, &from, hops),
            None => {
                let horizon =
                    self.estimate.most_to_spend(point, self.limit.min(self.best.0) - so_far) / from.cost;
                self.look(scene, Origin::Node(node), horizon, self.plan.resolution, self.goal.polygon);
                self.take_swept_hops(scene, &from);
            }
        }
    }

    #[inline(never)]
    fn take_link(&mut self, scene: &Scene<'_>, from: &Departure, end: LinkEnd) {
        if let Some(([_, far], cost)) = scene.costs.filter.link_from(scene.mesh, end)
            && let Some(to) = self.sight.live.landing(scene, end.opposite(), far)
        {
            self.arrive(scene, from, &Hop { to, point: far.point.xz() }, from.so_far + cost);
        }
    }

    pub(super) fn take_swept_hops(&mut self, scene: &Scene<'_>, from: &Departure) {
        let hops: Vec<Hop> = std::mem::take(&mut self.sight.hops);
        self.take_hops(scene, from, &hops);
        self.sight.hops = hops;
    }

    /// Most hops are slack, or lead where the search has been for less. Those are sifted out first, in bulk.
    fn take_hops(&mut self, scene: &Scene<'_>, from: &Departure, hops: &[Hop]) {
        let (leeway, short) = (STRAIGHT * from.away.length(), scene.longest_bent_hop(from.cost));
        let tolerance = if self.guess.is_made() { GUESSING_TOLERANCE } else { 1.0 };
        for chunk in hops.chunks(BITS) {
            let may_gain = |hop: &Hop| {
                let (direction, label) = (hop.point - from.point, self.labels.position(scene, hop.to));
                let length = direction.length();
                let least = std::hint::select_unpredictable(length < short, scene.costs.least, from.cost);
                (direction.dot(from.away) <= leeway * length)
                    & (from.so_far + tolerance * least * length < GAIN * self.labels[label].cost)
            };
            for hop in ones(mask_of(chunk, may_gain)).map(|at| &chunk[at]) {
                let to = || self.sight.live.waypoint(scene, hop.to);
                self.arrive(scene, from, hop, from.so_far + scene.hop_cost(from.point, from.cost, hop, to));
            }
        }
    }

    #[inline(always)]
    fn arrive(&mut self, scene: &Scene<'_>, from: &Departure, hop: &Hop, so_far: f32) {
        let label = self.labels.position(scene, hop.to);
        if so_far >= GAIN * self.labels[label].cost {
            return;
        }
        self.labels[label].cost = so_far;
        if so_far + self.labels[label].last_leg < self.best.0 {
            self.best = (so_far + self.labels[label].last_leg, self.arrivals.len() as u32);
        }
        let estimate = self.estimate.from(scene, &self.sight, hop).unwrap_or_else(|| {
            // The landmarks do not know it, but it is no nearer to the goal than its parent less the hop.
            let by_parent =
                self.arrivals.get(from.arrival as usize).map_or(0.0, |it| it.so_far + it.estimate);
            (by_parent - so_far).max(self.estimate.straight_from(hop.point))
        });
        let by_link = if scene.mesh.links().is_empty() { 0.0 } else { self.estimate_by_link(scene, hop) };
        let bound = greater(estimate, by_link);
        let guess = lesser(self.plan.greed * self.guess.from(hop.point), MOST_TRUST * bound);
        self.open.push(so_far + greater(self.plan.greed * bound, guess));
        self.arrivals.push(Arrival { hop: *hop, label, so_far, estimate, parent: from.arrival });
    }

    /// The estimate for one who takes a link, if that is what a hop leads to. Infinite if it may not be taken.
    #[inline(never)]
    fn estimate_by_link(&mut self, scene: &Scene<'_>, hop: &Hop) -> f32 {
        let (Kind::Link(end), 1) = (self.sight.live.waypoint(scene, hop.to).kind, hop.to.way()) else {
            return 0.0;
        };
        let Some((link, ([_, far], cost))) =
            scene.mesh.links().get(end.link as usize).zip(scene.costs.filter.link_from(scene.mesh, end))
        else {
            return f32::INFINITY;
        };
        if link.one_way && end.is_to {
            return f32::INFINITY;
        }
        self.met_wide_link |= link.width > 0.0;
        cost + self.estimate.straight_from(far.point.xz())
    }
}
