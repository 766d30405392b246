//! Finds the agents' paths, a bounded amount of search at a time.

mod detour;
mod query;
mod review;

use std::collections::VecDeque;

use glam::Vec3;

use self::query::Query;
use super::{
    agent::{Agent, Need, Request, Stage, Support, Task},
    roster::{AgentId, Roster},
};
use crate::{NavMesh, Search, live::Corridor};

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
            if let Some(mesh) = mesh {
                agent.repair(mesh, &mut self.spare);
            }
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
        if let Self::Searching(query) = self
            && let Some(outcome) = query.advance(search, granted)
        {
            *self = Self::Done(outcome);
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
