//! Many agents on one mesh, each following its own path and keeping out of the others' way.
//!
//! A step brings corridors up to date, sorts the agents into a grid, and then lets each choose a velocity and
//! move. All choose from how the others stood before the step, so their order does not matter.

mod agent;
mod mover;
mod neighbours;
mod orca;
mod planner;
mod roster;
mod settings;
mod steering;
mod walls;

use glam::Vec3;

pub use agent::{Agent, AgentState};
pub use roster::AgentId;
pub use settings::{AgentSettings, CrowdError};

use self::{mover::Mover, planner::Planner, roster::Roster};
use crate::{NavMesh, QueryError, error::in_range, live::Corridor};

/// A longer step is taken in parts, since agents could pass through each other in it.
const LONGEST_STEP: f32 = 0.1;

/// No more time than this passes in one call, so that a stall in the game does not lead to a longer one.
const MOST_SECONDS: f32 = 1.0;

/// Agents that walk to their goals and avoid each other. The same calls always give the same tracks.
///
/// Give every call the same mesh, or a later state of it. Points are in the level's axes.
#[derive(Debug)]
pub struct Crowd {
    roster: Roster,
    planner: Planner,
    search_budget: usize,
    mover: Mover,
}

impl Default for Crowd {
    fn default() -> Self {
        Self::new()
    }
}

impl Crowd {
    /// A crowd with nobody in it.
    pub fn new() -> Self {
        Self {
            roster: Roster::default(),
            planner: Planner::default(),
            search_budget: 5000,
            mover: Mover::default(),
        }
    }

    /// Sets how many nodes a step may expand in finding paths: 5,000 at first. Agents beyond that wait their turn.
    pub fn set_search_budget(&mut self, nodes: usize) {
        self.search_budget = nodes;
    }

    /// Adds an agent with no goal, on the nearest ground within 1 m that its filter allows.
    pub fn add(&mut self, mesh: &NavMesh, at: Vec3, settings: AgentSettings) -> Result<AgentId, CrowdError> {
        settings.check()?;
        let allows = |polygon| settings.filter.allows(mesh, polygon);
        let spot = mesh.nearest_spot(mesh.inner_point(at)?, mesh.default_reach(), allows);
        let corridor = Corridor::new(mesh, mesh.location_of(spot.ok_or(CrowdError::OffMesh)?))?;
        Ok(self.roster.add(Agent::new(settings, corridor, mesh.up())))
    }

    /// Removes an agent.
    pub fn remove(&mut self, id: AgentId) -> Result<(), CrowdError> {
        self.roster.remove(id)
    }

    /// The agent behind a handle, unless it has been removed.
    pub fn agent(&self, id: AgentId) -> Option<&Agent> {
        self.roster.get(id)
    }

    /// Every agent, in the order of [`AgentId::index`].
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Agent)> {
        self.roster.iter()
    }

    /// Sends an agent to a point. To chase something, call this every frame: a small move needs no new search.
    pub fn set_goal(&mut self, id: AgentId, goal: Vec3) -> Result<(), CrowdError> {
        let agent = self.roster.get_mut(id)?;
        if !in_range(goal) {
            return Err(QueryError::OutOfRange.into());
        }
        if agent.goal != Some(goal) {
            agent.goal_drift += agent.goal.map_or(f32::INFINITY, |old| old.distance(goal));
            (agent.goal, agent.goal_has_moved) = (Some(goal), true);
            (agent.has_arrived, agent.has_gathered) = (false, false);
        }
        Ok(())
    }

    /// Takes an agent's goal away, so that it comes to a halt.
    pub fn stop(&mut self, id: AgentId) -> Result<(), CrowdError> {
        let agent = self.roster.get_mut(id)?;
        (agent.goal, agent.blocked_on, agent.needs_path) = (None, None, false);
        agent.corridor.stop();
        agent.look_again();
        Ok(())
    }

    /// Changes an agent's settings. A new filter makes it find a new path.
    pub fn set_settings(&mut self, id: AgentId, settings: AgentSettings) -> Result<(), CrowdError> {
        settings.check()?;
        let agent = self.roster.get_mut(id)?;
        if settings.filter != agent.settings.filter {
            agent.corridor.doubt();
            (agent.needs_path, agent.goal_drift) = (agent.goal.is_some(), f32::INFINITY);
        }
        agent.settings = settings;
        agent.look_again();
        Ok(())
    }

    /// Puts an agent that is on a link at its far end. It does nothing to any other.
    pub fn finish_link(&mut self, id: AgentId) -> Result<(), CrowdError> {
        self.roster.get_mut(id)?.crossing = None;
        Ok(())
    }

    /// Lets time pass: at most a second, and none if `seconds` is not above zero.
    pub fn step(&mut self, mesh: &NavMesh, seconds: f32) {
        if seconds.is_nan() || seconds < f32::EPSILON {
            return;
        }
        self.planner.update(mesh, &mut self.roster, self.search_budget);
        let seconds = seconds.min(MOST_SECONDS);
        let parts = (seconds / LONGEST_STEP).ceil();
        for _ in 0..parts as u32 {
            self.mover.step(mesh, &mut self.roster, seconds / parts);
        }
    }
}
