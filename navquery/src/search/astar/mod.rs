//! A* over the graph of waypoints.
//!
//! With estimates that are never too high, overstating them by some greed gives a path that costs at most that
//! many times the best: Pohl, "Heuristic Search Viewed as Path Finding in a Graph", 1970.

mod estimate;
mod expand;
mod guess;
mod labels;
mod open;

use glam::{DVec2, Vec2, Vec3Swizzles};

use self::{estimate::Estimate, expand::Departure, guess::Guess, labels::Labels, open::Open};
use super::{
    corridor::{Corridor, Entry, Stand, Step, Target, Walker},
    graph::{Origin, Scene, Sight, View, most_cones},
    index::hops_by_sightlines,
    waypoint::{Hop, Kind, Node},
};
use crate::{
    mesh::{PolygonRef, Spot},
    tile::NONE,
};

/// Sweeps heed the horizon only after this many cones, which are all that most need. A search that has left
/// nothing out never has to start again.
const PATIENCE: usize = 256;

/// This many cones or hops of a sweep take about as long as one expansion, and are charged as one.
const WORK_AN_EXPANSION: usize = 4;

/// In metres. Nearer than this to a crossing or a link, the rounding of its place can change a bearing.
const UNSURE_BEARINGS: f32 = 0.2;

/// How a search is to run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    /// 1 for the cheapest path in the graph.
    pub(super) greed: f32,
    /// Whether a [`Guess`] may raise the estimates.
    pub(super) guesses: bool,
    /// See [`View::resolution`].
    pub(super) resolution: f32,
    /// Only a path that costs less is of interest. It may be infinite.
    pub(super) ceiling: f32,
    /// Whether the landmarks' costs are sure enough for it.
    pub(super) uses_landmarks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Progress {
    Unfinished,
    /// It has found a path of this cost.
    Arrived(f32),
    Exhausted,
    /// It runs on the baked graph, and one end sees a change.
    Outdated,
}

/// The start or the goal.
#[derive(Clone, Copy, Debug)]
struct End {
    polygon: PolygonRef,
    point: Vec2,
    /// See [`NavMesh::just_inside`](crate::NavMesh::just_inside).
    inside: DVec2,
}

/// One way to a node that was the cheapest when it was found.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    /// The last hop of it.
    hop: Hop,
    /// The position of the node's label.
    label: u32,
    so_far: f32,
    estimate: f32,
    /// The arrival that it came from, or [`START`].
    parent: u32,
}

/// The parent of the first arrivals.
const START: u32 = NONE;

#[derive(Clone, Debug)]
pub(super) struct AStar {
    start: End,
    goal: End,
    plan: Plan,
    sight: Sight,
    labels: Labels,
    arrivals: Vec<Arrival>,
    /// Its items are the arrivals.
    open: Open,
    /// The positions of the labels that have a last leg.
    last_legs: Vec<u32>,
    /// Whether there are no links and no borders, so that a search need not look at its waypoints.
    has_only_corners: bool,
    estimate: Estimate,
    guess: Guess,
    /// The cheapest path so far, and its last arrival, which is [`START`] for the straight line.
    best: (f32, u32),
    /// The cost of the straight line, which is infinite unless that is clear, and its steps.
    straight: (f32, Vec<Step>),
    /// Sweeps leave out what only a dearer path could reach. If they have, and none is found, it is raised.
    limit: f32,
    is_cut: bool,
    is_outdated: bool,
    /// A sweep has gone in circles, and so would every other.
    is_lost: bool,
    /// Work that has been done, in expansions, and that no budget has paid for yet.
    debt: usize,
    chain: Vec<Node>,
    /// Whether a wide link was within reach. Its lanes are only samples of it.
    pub(super) met_wide_link: bool,
}

impl Default for AStar {
    fn default() -> Self {
        let nowhere = End { polygon: PolygonRef::NONE, point: Vec2::ZERO, inside: DVec2::ZERO };
        Self {
            start: nowhere,
            goal: nowhere,
            plan: Plan::default(),
            sight: Sight::default(),
            labels: Labels::default(),
            arrivals: Vec::new(),
            open: Open::default(),
            last_legs: Vec::new(),
            has_only_corners: false,
            estimate: Estimate::default(),
            guess: Guess::default(),
            best: (f32::INFINITY, START),
            straight: Default::default(),
            limit: 0.0,
            is_cut: false,
            is_outdated: false,
            is_lost: false,
            debt: 0,
            chain: Vec::new(),
            met_wide_link: false,
        }
    }
}

impl AStar {
    pub(super) fn begin(&mut self, scene: &Scene<'_>, [start, goal]: [Spot; 2], plan: Plan) {
        let Scene { mesh, costs, .. } = *scene;
        let end = |Spot { polygon, point }| End {
            polygon,
            point: point.xz(),
            inside: mesh.just_inside(polygon, point.xz().as_dvec2()),
        };
        let (start, goal) = (end(start), end(goal));
        (self.start, self.goal, self.plan) = (start, goal, plan);
        (self.debt, self.met_wide_link, self.is_outdated, self.is_lost) = (1, false, false, false);
        self.has_only_corners = mesh.links().is_empty() && !costs.differ && !scene.index.index.has_borders;
        self.estimate.aim(scene, goal.point);

        let steps = &mut self.straight.1;
        steps.clear();
        steps.push(Step::new(mesh, start.polygon, Entry::Start, start.point));
        let is_clear = Walker::new(mesh, costs, steps).sees(
            start.polygon,
            start.inside,
            Target::inside(goal.polygon, goal.inside),
        );
        let direct = costs.of(mesh, start.polygon) * start.point.distance(goal.point);
        self.straight.0 = if is_clear { direct } else { f32::INFINITY };
        // The baked graph holds the straight line too, if it is only a change that stops it.
        if scene.is_baked && !is_clear && !scene.is_as_baked(steps[steps.len() - 1].polygon) {
            return self.is_outdated = true;
        }

        // Most paths cost less than twice the straight line, and a few steps round what is in the way.
        let usual = 2.0 * direct + 8.0 * mesh.unit().per_metre() * costs.least;
        self.set_out(scene, if plan.ceiling.is_finite() { plan.ceiling } else { usual }.min(self.straight.0));
    }

    /// Whether the path that was found is a straight line that nothing could beat.
    pub(super) fn is_straight(&self) -> bool {
        self.straight.0.is_finite() && self.straight.0 <= self.estimate.straight_from(self.start.point)
    }

    /// Whether the path that was found is good enough, whatever lies in the index's openings.
    pub(super) fn beats_openings(&self, scene: &Scene<'_>) -> bool {
        let by_way_of = |&opening| self.estimate.by_way_of(opening, self.start.point);
        scene.index.openings.values().all(|opening| self.best.0 <= self.plan.greed * by_way_of(opening))
    }

    fn set_out(&mut self, scene: &Scene<'_>, limit: f32) {
        self.open.clear();
        self.best = (self.straight.0.min(self.plan.ceiling), START);
        (self.limit, self.is_cut) = (limit, false);
        if self.best.0 <= self.plan.greed * self.estimate.straight_from(self.start.point) {
            return;
        }
        self.labels.reset(scene, self.arrivals.drain(..).map(|it| it.label).chain(self.last_legs.drain(..)));
        self.sight.live.reset(scene);
        match scene.index.index.area_map.as_ref().filter(|_| self.plan.guesses) {
            Some(map) => {
                self.guess.make(map, scene.costs, [self.start.point, self.goal.point], scene.spacing)
            }
            None => self.guess.forget(),
        }

        self.note_last_legs(scene);
        let cost = self.join(scene, self.start, self.goal.polygon);
        if self.guess.is_made() {
            self.estimate.drop_weak_landmarks(scene, &self.sight);
        }
        if !self.is_outdated {
            self.take_swept_hops(scene, &Departure::at_start(self.start.point, cost));
        }
    }

    /// Joins the goal to the graph.
    fn note_last_legs(&mut self, scene: &Scene<'_>) {
        let cost = self.join(scene, self.goal, self.start.polygon);
        let uses_landmarks =
            self.plan.uses_landmarks && self.estimate.take_up_landmarks(scene, self.start.point, self.best.0);
        let mut surcharge = f32::INFINITY;
        for hop in &self.sight.hops {
            let leg = scene.hop_cost(self.goal.point, cost, hop, || self.sight.live.waypoint(scene, hop.to));
            let label = self.labels.position(scene, hop.to.reversed());
            self.labels[label].last_leg = leg;
            self.last_legs.push(label);
            if scene.costs.differ {
                surcharge = surcharge.min(leg - scene.costs.least * hop.point.distance(self.goal.point));
            }
            if uses_landmarks {
                self.estimate.allow_for_last_leg(scene, &self.sight, hop.to, leg);
            }
        }
        self.estimate.surcharge = if surcharge.is_finite() { surcharge.max(0.0) } else { 0.0 };
        self.estimate.close_last_legs();
    }

    /// Finds the hops from one end, and gives the cost of the ground there.
    fn join(&mut self, scene: &Scene<'_>, end: End, other: PolygonRef) -> f32 {
        let (mesh, cost) = (scene.mesh, scene.costs.of(scene.mesh, end.polygon));
        if let Some(list) = scene.sightlines(end.polygon) {
            let near = if self.has_only_corners { 0.0 } else { UNSURE_BEARINGS * mesh.unit().per_metre() };
            hops_by_sightlines(list, end.inside, near, &mut self.sight.hops);
            self.debt += self.sight.hops.len() / WORK_AN_EXPANSION;
        } else {
            self.look(scene, Origin::Inside(end.polygon, end.inside), self.limit / cost, 0.0, other);
            self.is_outdated |=
                scene.is_baked && self.sight.hops.iter().any(|hop| hop.to.slot >= scene.slot_count());
        }
        cost
    }

    fn look(&mut self, scene: &Scene<'_>, origin: Origin, horizon: f32, resolution: f32, wanted: PolygonRef) {
        let patience = if self.plan.ceiling.is_finite() { 0 } else { PATIENCE };
        self.sight.look(scene, origin, View { horizon, patience, resolution, wanted: Some(wanted) });
        self.is_cut |= self.sight.is_cut;
        self.is_lost |= self.sight.cones > most_cones(scene.mesh);
        self.debt += (self.sight.cones + self.sight.hops.len()) / WORK_AN_EXPANSION;
    }

    /// Expands nodes, taking each from `budget`, until the search is decided.
    pub(super) fn advance(&mut self, scene: &Scene<'_>, budget: &mut usize) -> Progress {
        loop {
            let paid = self.debt.min(*budget);
            (self.debt, *budget) = (self.debt - paid, *budget - paid);
            if self.debt > 0 || self.is_outdated {
                return if self.debt > 0 { Progress::Unfinished } else { Progress::Outdated };
            }
            if self.is_lost {
                return Progress::Exhausted;
            }
            let (priority, arrival) = self.open.pop().unwrap_or((f32::INFINITY, START));
            let least = priority.min(self.best.0);
            if self.is_cut && least > self.limit {
                self.set_out(scene, 2.0 * if least.is_finite() { least } else { 2.0 * self.limit });
            } else if priority >= self.best.0 {
                return if least < self.plan.ceiling {
                    Progress::Arrived(least)
                } else {
                    Progress::Exhausted
                };
            } else {
                self.expand(scene, arrival);
            }
        }
    }

    /// The two ends of each hop that led somewhere for less than any before it.
    #[cfg(test)]
    pub(super) fn hops_taken(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let point =
            |arrival: u32| self.arrivals.get(arrival as usize).map_or(self.start.point, |it| it.hop.point);
        self.arrivals.iter().map(move |it| [point(it.parent), it.hop.point])
    }

    /// Makes the corridor of the path that was found, with its line. `None` if the path proves to be blocked.
    pub(super) fn write_corridor(&mut self, scene: &Scene<'_>, corridor: &mut Corridor) -> Option<()> {
        let (Scene { mesh, costs, .. }, start, goal) = (*scene, self.start, self.goal);
        corridor.clear();
        if self.best.1 == START {
            corridor.steps.extend_from_slice(&self.straight.1);
            return corridor.finish_taut(mesh, costs, goal.point).then_some(());
        }
        self.chain.clear();
        let at = |arrival: u32| self.arrivals.get(arrival as usize);
        self.chain.extend(std::iter::successors(at(self.best.1), |it| at(it.parent)).map(|it| it.hop.to));

        corridor.steps.push(self.straight.1[0]);
        let (mut stand, mut has_runs) = (Stand::Inside(start.polygon, start.inside), false);
        for &node in self.chain.iter().rev() {
            let waypoint = self.sight.live.waypoint(scene, node);
            let is_corner = matches!(waypoint.kind, Kind::Corner { .. });
            // A corner is known by its place, but the others by edges, which a changed tile numbers anew.
            if !is_corner && node.slot < scene.slot_count() {
                scene.tile(node.slot)?;
            }
            stand = Walker::new(mesh, costs, &mut corridor.steps).pass(stand, waypoint, node.way())?;
            has_runs |= !is_corner;
            if let Stand::Vertex(edge, hand) = stand {
                corridor.bend_at(mesh, edge, hand);
            }
        }
        Walker::new(mesh, costs, &mut corridor.steps)
            .walk(stand, Target::inside(goal.polygon, goal.inside))?;
        if has_runs || !corridor.finish_taut(mesh, costs, goal.point) {
            corridor.tighten(mesh, costs, goal.point);
        }
        Some(())
    }
}
