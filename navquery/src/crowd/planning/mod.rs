//! Finds the agents' paths, a bounded amount of search at a time.

mod detour;
mod review;

use std::collections::VecDeque;

use glam::Vec3;

use super::{
    agent::{Agent, Body, Need, Request, Stage, Support, Task},
    roster::{AgentId, Roster},
};
use crate::{
    Filter, Location, NavMesh, Path, PathOptions, QueryError, Reach, Search, Status, live::Corridor,
};

/// What a path costs beyond its nodes, in nodes: snapping its ends and taking it up.
const OVERHEAD: usize = 60;

/// What it costs to cut one agent from the mesh for a detour, in nodes.
const CUT_OVERHEAD: usize = 500;

/// Reviews of paths that still serve start only within the first so-manyth of a step's budget.
const REVIEW_SHARE: usize = 4;

/// A review changes the way only for one that costs at most this share of it, so that agents do not dither.
const MUCH_BETTER: f32 = 0.9;

#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    pub(crate) paths: VecDeque<AgentId>,
    pub(crate) reviews: VecDeque<AgentId>,
    /// The search that ran out of budget.
    pub(crate) job: Option<Job>,
    pub(crate) search: Search,
    pub(crate) spare: Search,
}

/// A job ends in the step in which it is granted more nodes than it takes, however the search was sliced. So a
/// save can hold its outcome in place of its search.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) agent: AgentId,
    pub(crate) need: Need,
    pub(crate) granted: usize,
    pub(crate) work: Work,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    Searching(Box<Query>),
    Done(Outcome),
}

/// What a search needs in order to go on after the mesh and the agent have changed.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    mesh: NavMesh,
    /// For a detour, those in the way and the mesh without them.
    detour: Option<(Vec<Body>, NavMesh)>,
    filter: Filter,
    body: Body,
    start: Location,
    outcome: Outcome,
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) nodes: usize,
    pub(crate) goal: Vec3,
    pub(crate) revision: u64,
    pub(crate) corridor: Option<Corridor>,
    pub(crate) cost: f32,
    pub(crate) falls_short: bool,
    pub(crate) is_detour: bool,
}

impl Planner {
    pub(crate) fn spare_search(&mut self) -> &mut Search {
        &mut self.spare
    }

    /// Puts an agent in the queue, if it wants a path.
    pub(crate) fn enlist(&mut self, (id, agent): &mut (AgentId, Agent)) {
        if let (Task::Trip(trip), false) = (&mut agent.task, matches!(agent.support, Support::Stranded))
            && let Request::Wanted(need) = trip.request
        {
            trip.request = Request::Queued(need);
            if need == Need::Path { &mut self.paths } else { &mut self.reviews }.push_back(*id);
        }
    }

    /// Takes up the game's orders, and finds paths for as many as `budget` allows.
    pub(crate) fn update(&mut self, meshes: &[&NavMesh], roster: &mut Roster, budget: usize) {
        for place in roster.touched_places() {
            let member = &mut roster.members[place];
            if let Some(mesh) = meshes.get(member.1.settings.profile) {
                member.1.review(mesh, &mut self.spare, false);
                self.enlist(member);
            }
        }
        roster.refresh();
        let mut left = budget;
        while left > 0 {
            let may_review = budget - left <= budget / REVIEW_SHARE;
            let Some(mut job) = self.job.take().or_else(|| self.next_job(meshes, roster, may_review)) else {
                break;
            };
            job.granted = job.granted.saturating_add(left);
            job.work.advance(&mut self.search, job.granted);
            match job.work {
                Work::Done(outcome) if outcome.nodes < job.granted => {
                    left = left.min(job.granted - outcome.nodes);
                    if let Ok(agent) = roster.get_mut(job.agent)
                        && let Some(mesh) = meshes.get(agent.settings.profile)
                    {
                        agent.take_up(mesh, job.need, outcome, &mut self.spare);
                    }
                }
                _ => (self.job, left) = (Some(job), 0),
            }
        }
    }

    fn next_job(&mut self, meshes: &[&NavMesh], roster: &mut Roster, may_review: bool) -> Option<Job> {
        loop {
            let (id, need) = match self.paths.pop_front() {
                Some(id) => (id, Need::Path),
                None => (self.reviews.pop_front_if(|_| may_review)?, Need::Review),
            };
            let Some(place) = roster.place_of(id) else { continue };
            let (obstructions, agent) = (detour::obstructions(roster, place), roster.at_mut(place));
            let mesh = meshes.get(agent.settings.profile);
            mesh.inspect(|mesh| agent.repair(mesh, &mut self.spare));
            if agent.trip().is_none_or(|trip| trip.request != Request::Queued(need)) {
                continue;
            }
            let query =
                mesh.and_then(|mesh| Query::begin(mesh, agent, place, obstructions, &mut self.search).ok());
            agent.trip_mut()?.request =
                if query.is_some() { Request::Searching(need) } else { Request::Wanted(need) };
            if let Some(query) = query {
                return Some(Job { agent: id, need, granted: 0, work: Work::Searching(Box::new(query)) });
            }
        }
    }
}

impl Work {
    /// Searches to the end, whatever that takes.
    pub(crate) fn finish(mut self, search: &mut Search) -> Outcome {
        loop {
            match self {
                Self::Done(outcome) => return outcome,
                Self::Searching(_) => self.advance(search, usize::MAX),
            }
        }
    }

    /// Searches on, until it has taken `granted` nodes in all.
    pub(crate) fn advance(&mut self, search: &mut Search, granted: usize) {
        let Self::Searching(query) = self else { return };
        let mesh = query.detour.as_ref().map_or(&query.mesh, |(_, mesh)| mesh);
        let mut outcome =
            match search.resume(mesh, granted.saturating_sub(query.outcome.nodes + search.expanded())) {
                Ok(path) if path.status() == Status::OutOfBudget => return,
                Ok(path) => query.outcome_of(path),
                Err(_) => query.outcome.clone(),
            };
        outcome.nodes += search.expanded();
        *self = Self::Done(outcome);
    }
}

impl Query {
    fn begin(
        mesh: &NavMesh,
        agent: &Agent,
        place: usize,
        obstructions: Vec<Body>,
        search: &mut Search,
    ) -> Result<Self, QueryError> {
        let trip = agent.trip().ok_or(QueryError::NotBegun)?;
        let (filter, body, start) =
            (&agent.settings.filter, agent.body(place), agent.corridor.position(mesh));
        mesh.resolve(start.polygon)?;
        let within_reach =
            mesh.snap_with(trip.goal, agent.settings.goal_reach.unwrap_or(mesh.default_reach()), filter)?;
        let end = within_reach
            .or_else(|| nearest_to_goal(mesh, trip.goal, start.point.distance(trip.goal), filter));
        let (end, options) = (end.unwrap_or(start), PathOptions::default().partial(true));
        let outcome = Outcome {
            nodes: OVERHEAD + CUT_OVERHEAD * obstructions.len(),
            goal: trip.goal,
            revision: mesh.revision,
            corridor: None,
            cost: 0.0,
            falls_short: within_reach.is_none(),
            is_detour: !obstructions.is_empty(),
        };
        let detour =
            outcome.is_detour.then(|| (detour::cut_out(mesh, &obstructions, body.radius), obstructions));
        match &detour {
            None => search.begin_between(mesh, start, end, filter, options)?,
            Some((cut, obstructions)) => {
                // Either end may lie in a cut.
                let widest = obstructions.iter().map(|it| it.radius).fold(0.0, f32::max);
                let reach = Reach::new(
                    2.0 * (widest + body.radius),
                    mesh.agent_height() / 2.0,
                    mesh.agent_height() / 2.0,
                );
                let footing = |at: Location| {
                    cut.footing(mesh.up().to_y_up(at.point), reach, |it| filter.allows(cut, it))
                };
                match [start, end].map(footing) {
                    [Some(start), Some(end)] => search.begin_between(
                        cut,
                        cut.location_of(start),
                        cut.location_of(end),
                        filter,
                        options,
                    )?,
                    _ => search.begin(
                        cut,
                        start.point,
                        end.point,
                        filter,
                        options.reach(Reach::uniform(0.0)),
                    )?,
                }
            }
        }
        let detour = detour.map(|(cut, obstructions)| (obstructions, cut));
        Ok(Self { mesh: mesh.clone(), detour, filter: filter.clone(), body, start, outcome })
    }

    fn outcome_of(&self, path: &Path) -> Outcome {
        let corridor = match &self.detour {
            None => Corridor::along(&self.mesh, &self.filter, path),
            Some((obstructions, _)) => {
                let is_pin = |corner| detour::is_beside(obstructions, &self.body, corner);
                Corridor::under(&self.mesh, &self.filter, self.start, path, is_pin)
                    .filter(|_| !path.points().is_empty())
            }
        };
        Outcome {
            corridor,
            cost: path.cost(),
            falls_short: self.outcome.falls_short || !path.is_complete(),
            ..self.outcome
        }
    }
}

impl Agent {
    /// Takes up the outcome of a search, unless that is no longer wanted or no better than what it has.
    fn take_up(&mut self, mesh: &NavMesh, need: Need, outcome: Outcome, search: &mut Search) {
        self.repair(mesh, search);
        let (radius, filter, is_held_up) =
            (self.settings.radius, &self.settings.filter, self.progress.is_held_up());
        let Task::Trip(trip) = &mut self.task else { return };
        if trip.request != Request::Searching(need) {
            return;
        }
        (trip.request, trip.revision, trip.age) = (Request::Current, outcome.revision, 0.0);
        let ends_as_before =
            outcome.corridor.as_ref().is_some_and(|it| it.end.distance(trip.target) < radius);
        let is_shut = outcome.is_detour && outcome.falls_short && !(trip.falls_short && ends_as_before);
        let was_shut = trip.obstruction().is_some();
        trip.detour = trip.detour.take().filter(|_| outcome.is_detour && !(is_shut && need == Need::Path));
        if let Some(detour) = &mut trip.detour {
            detour.is_shut = is_shut;
        }
        let is_better = || {
            (outcome.is_detour && (is_held_up || was_shut))
                || outcome.cost < MUCH_BETTER * self.corridor.cost(mesh, filter)
        };
        match need {
            Need::Path if is_shut => return trip.want(Need::Path),
            Need::Review if is_shut || (outcome.falls_short && !trip.falls_short) || !is_better() => return,
            _ => {}
        }
        match outcome.corridor {
            Some(corridor) => self.corridor.adopt(corridor),
            None => self.corridor.stop(),
        }
        if !ends_as_before {
            trip.stage = Stage::Outbound;
            self.progress.forget_record();
        }
        (trip.followed, trip.drift, trip.target, trip.falls_short) =
            (outcome.goal, 0.0, self.corridor.end, outcome.falls_short);
        self.repair(mesh, search);
        self.look_again();
        self.measure(mesh);
    }
}

/// Looks ever farther round a goal that is off the mesh, but not much beyond the agent's own `distance` from it.
fn nearest_to_goal(mesh: &NavMesh, goal: Vec3, distance: f32, filter: &Filter) -> Option<Location> {
    let first = mesh.default_reach().across;
    let mut reaches = std::iter::successors(Some(first), |&reach| (reach < distance).then_some(3.0 * reach));
    reaches.find_map(|reach| mesh.snap_with(goal, Reach::uniform(reach), filter).ok()?)
}
