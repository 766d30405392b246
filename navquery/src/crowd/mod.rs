//! Many agents, each following its own path and keeping out of the others' way.
//!
//! Four layers keep them moving, each for what the one before cannot do:
//!
//! 1. `steering` avoids neighbours, and makes room for those with a better claim.
//! 2. `traffic` gives each narrow passage and link one direction at a time, and `refuge` finds where to wait.
//!    An agent that steering has failed gets its next few strides treated as such a passage.
//! 3. `detour` goes round those who will not move.
//! 4. `progress` lets an agent slip through the others where nothing else would help, as in a sealed corridor.
//!
//! Agents move from how the others stood before the step, so neither their order nor the threads matter.

mod agent;
mod control;
mod planning;
mod roster;
mod save;
mod traffic;
mod walking;

use glam::Vec3;

pub use agent::{Agent, AgentSettings, AgentState, CrowdError};
pub use roster::AgentId;

use self::{planning::Planner, roster::Roster, traffic::Traffic, walking::Mover};
use crate::{NavMesh, live::Corridor};

/// A longer step is taken in parts, since agents could pass through each other in it.
const LONGEST_STEP: f32 = 0.1;

/// No more time than this passes in one call, so that a stall in the game does not lead to a longer one.
const MOST_SECONDS: f32 = 1.0;

/// Agents that walk to their goals and avoid each other. The same calls always give the same tracks.
///
/// Give every call about an agent the same mesh, or a later state of it. Points are in the level's axes.
/// To roll a game back, keep a clone of the crowd beside one of its mesh.
#[derive(Clone, Debug)]
pub struct Crowd {
    roster: Roster,
    planner: Planner,
    search_budget: usize,
    mover: Mover,
    traffic: Traffic,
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
            traffic: Traffic::default(),
        }
    }

    /// Sets how many nodes a step may expand in finding paths: 5,000 at first. Agents beyond that wait their turn.
    pub fn set_search_budget(&mut self, nodes: usize) {
        self.search_budget = nodes;
    }

    /// Adds an agent with no goal, on the nearest ground within 1 m that its filter allows.
    ///
    /// `mesh` is that of its [`profile`](AgentSettings::profile).
    pub fn add(&mut self, mesh: &NavMesh, at: Vec3, settings: AgentSettings) -> Result<AgentId, CrowdError> {
        settings.check()?;
        let corridor = stand(mesh, at, &settings)?;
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

    /// Lets time pass: at most a second, and none if `seconds` is not above zero.
    ///
    /// With the `parallel` feature, a large crowd uses the current rayon pool.
    pub fn step(&mut self, mesh: &NavMesh, seconds: f32) {
        self.step_profiles(&[mesh], seconds);
    }

    /// [`Crowd::step`] for agents of several sizes, each on the mesh at its [`profile`](AgentSettings::profile).
    ///
    /// The meshes must share their axes, unit and origin. An agent with no mesh here is stranded.
    pub fn step_profiles(&mut self, meshes: &[&NavMesh], seconds: f32) {
        if seconds.is_nan() || seconds < f32::EPSILON {
            return;
        }
        self.planner.update(meshes, &mut self.roster, self.search_budget);
        let seconds = seconds.min(MOST_SECONDS);
        let parts = (seconds / LONGEST_STEP).ceil();
        for left in (1..=parts as u32).rev() {
            let news = self.mover.step(meshes, &mut self.roster, seconds / parts, left);
            news.wanting_paths.iter().for_each(|&place| self.planner.enlist(&mut self.roster.members[place]));
            self.traffic.step(meshes, &mut self.roster, &news.booked, seconds / parts);
        }
    }
}

/// A corridor on the nearest ground within 1 m that an agent may stand on.
fn stand(mesh: &NavMesh, at: Vec3, settings: &AgentSettings) -> Result<Corridor, CrowdError> {
    let ground = mesh.snap_with(at, mesh.default_reach(), &settings.filter)?;
    Ok(Corridor::new(mesh, ground.ok_or(CrowdError::OffMesh)?)?)
}
