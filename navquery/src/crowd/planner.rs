//! Keeps the agents' corridors up to date, a bounded amount of search at a time.

use std::collections::VecDeque;

use glam::Vec3;

use super::{Agent, AgentId, Roster};
use crate::{Filter, NavMesh, PathOptions, QueryError, Reach, Search, Status, live::Condition, mesh::Spot};

/// Far damage to a corridor can wait, so each agent looks for it on one step in this many.
const STEPS_BETWEEN_CHECKS: usize = 16;

/// What a path costs beyond its nodes, in nodes: snapping its ends and taking it up.
const OVERHEAD: usize = 30;

#[derive(Debug, Default)]
pub(super) struct Planner {
    queue: VecDeque<AgentId>,
    /// The search that ran out of budget, with the snapshot that it needs to go on.
    unfinished: Option<(AgentId, NavMesh)>,
    search: Search,
    mending: Search,
    steps: usize,
}

impl Planner {
    /// Repairs what the mesh and the goals have changed, and finds paths for as many as `budget` allows.
    pub(super) fn update(&mut self, mesh: &NavMesh, roster: &mut Roster, budget: usize) {
        self.steps += 1;
        for (id, agent) in &mut roster.members {
            self.review(mesh, *id, agent);
        }
        let mut spent = 0;
        while spent < budget {
            let (id, snapshot) = match self.unfinished.take() {
                Some((id, snapshot)) => (id, Some(snapshot)),
                None => match self.queue.pop_front() {
                    Some(id) => (id, None),
                    None => return,
                },
            };
            let Ok(agent) = roster.get_mut(id) else { continue };
            let before = snapshot.as_ref().map_or(0, |_| self.search.expanded());
            let outcome =
                self.plan(snapshot.as_ref().unwrap_or(mesh), agent, snapshot.is_none(), budget - spent);
            spent += OVERHEAD + self.search.expanded().saturating_sub(before);
            if outcome == Ok(Status::OutOfBudget) {
                self.unfinished = Some((id, snapshot.unwrap_or_else(|| mesh.clone())));
            } else {
                agent.is_queued = false;
                self.repair(mesh, agent);
            }
        }
    }

    fn review(&mut self, mesh: &NavMesh, id: AgentId, agent: &mut Agent) {
        let has_turn = (self.steps + id.index()).is_multiple_of(STEPS_BETWEEN_CHECKS);
        if has_turn || agent.is_stranded || !agent.corridor.is_sound_nearby(mesh, &agent.settings.filter) {
            self.repair(mesh, agent);
        }
        if std::mem::take(&mut agent.goal_has_moved) {
            agent.needs_path |= !self.follow_goal(mesh, agent);
        }
        agent.needs_path |= has_turn && agent.blocked_on.is_some_and(|revision| revision != mesh.revision);
        if agent.needs_path && !agent.is_queued && !agent.is_stranded {
            agent.is_queued = true;
            self.queue.push_back(id);
        }
    }

    fn repair(&mut self, mesh: &NavMesh, agent: &mut Agent) {
        if agent.corridor.is_current(mesh) {
            return;
        }
        let condition = agent.corridor.repair(mesh, &agent.settings.filter, &mut self.mending);
        agent.is_stranded = condition == Condition::Stranded;
        agent.needs_path |= condition == Condition::Cut && agent.goal.is_some();
        agent.look_again();
    }

    /// Drags the corridor's end after a goal that has moved a little. False if that will not do.
    fn follow_goal(&mut self, mesh: &NavMesh, agent: &mut Agent) -> bool {
        let Some(goal) = agent.goal else { return true };
        let (radius, height) = (agent.settings.radius, agent.settings.height);
        if agent.goal_drift > height.max(agent.remaining / 4.0) || agent.blocked_on.is_some() {
            return false;
        }
        self.repair(mesh, agent);
        agent.look_again();
        let Ok(end) = agent.corridor.move_goal(mesh, &agent.settings.filter, goal) else { return false };
        let miss = mesh.up().to_y_up(end.point - goal);
        miss.with_y(0.0).length() <= 2.0 * radius && miss.y.abs() <= height / 2.0
    }

    /// Begins or resumes an agent's search, and hands it the path if that ends.
    fn plan(
        &mut self,
        mesh: &NavMesh,
        agent: &mut Agent,
        is_new: bool,
        budget: usize,
    ) -> Result<Status, QueryError> {
        let Some(goal) = agent.goal else { return Err(QueryError::NotBegun) };
        if is_new {
            let (filter, options) = (&agent.settings.filter, PathOptions::default().partial(true));
            let start = agent.corridor.position(mesh);
            match nearest_to_goal(mesh, mesh.inner_point(goal)?, start.point.distance(goal), filter) {
                Some(end) => {
                    self.search.begin_between(mesh, start, mesh.location_of(end), filter, options)?
                }
                None => self.search.begin(mesh, start.point, goal, filter, options)?,
            }
            agent.goal_drift = 0.0;
        }
        let path = self.search.resume(mesh, budget)?;
        if path.status() == Status::OutOfBudget {
            return Ok(Status::OutOfBudget);
        }
        agent.corridor.follow(mesh, &agent.settings.filter, path)?;
        let is_on_mesh = mesh.snap_with(goal, mesh.default_reach(), &agent.settings.filter)?.is_some();
        agent.blocked_on = (!path.is_complete() || !is_on_mesh).then_some(mesh.revision);
        agent.remaining = path.length();
        agent.has_arrived &= agent.remaining < 2.0 * agent.settings.height;
        (agent.needs_path, agent.has_gathered) = (false, false);
        // The goal may have moved while the search was spread over several steps.
        agent.goal_has_moved = agent.goal_drift > 0.0;
        agent.look_again();
        Ok(path.status())
    }
}

/// Looks ever farther round a goal that is off the mesh, but not much beyond the agent's own `distance` from it.
fn nearest_to_goal(mesh: &NavMesh, goal: Vec3, distance: f32, filter: &Filter) -> Option<Spot> {
    let first = mesh.default_reach().across;
    let mut reaches = std::iter::successors(Some(first), |&reach| (reach < distance).then_some(3.0 * reach));
    reaches.find_map(|reach| {
        mesh.nearest_spot(goal, Reach::uniform(reach), |polygon| filter.allows(mesh, polygon))
    })
}
