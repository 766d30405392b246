//! What the game can tell an agent to do.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    AgentId, AgentSettings, Crowd, CrowdError,
    agent::{Motion, Progress, Support, Task, Trip},
    stand,
};
use crate::{NavMesh, QueryError, error::in_range, live::Corridor};

impl Crowd {
    /// Sends an agent to a point. To chase something, call this every frame: a small move needs no new search.
    pub fn set_goal(&mut self, id: AgentId, goal: Vec3) -> Result<(), CrowdError> {
        let agent = self.roster.get_mut(id)?;
        if !in_range(goal) {
            return Err(QueryError::OutOfRange.into());
        }
        match &mut agent.task {
            Task::Trip(trip) => trip.redirect(goal),
            task => *task = Task::Trip(Trip::new(goal)),
        }
        Ok(())
    }

    /// Takes an agent's goal or velocity away, so that it comes to a halt.
    pub fn stop(&mut self, id: AgentId) -> Result<(), CrowdError> {
        self.roster.get_mut(id).map(|agent| agent.drop_trip(Task::Idle))
    }

    /// Moves an agent at this velocity from now on, in place of any goal, whatever its speed and acceleration.
    ///
    /// It slides along walls, and along others unless it does not [avoid](AgentSettings::avoids) them. They make
    /// room for it and go round it. The part along the up axis is ignored.
    pub fn set_velocity(&mut self, id: AgentId, velocity: Vec3) -> Result<(), CrowdError> {
        let agent = self.roster.get_mut(id)?;
        if !in_range(velocity) {
            return Err(QueryError::OutOfRange.into());
        }
        agent.drop_trip(Task::Driven(agent.up.to_y_up(velocity).xz()));
        Ok(())
    }

    /// Slides an agent along the mesh towards a point, in place of its own move in the next step.
    ///
    /// This is for root motion, knockback, or a character that physics moves. It keeps its goal, and
    /// [`Agent::desired_velocity`](super::Agent::desired_velocity) says how it would have moved.
    /// Walls stop it. One that is on a link or stranded stays where it is.
    pub fn set_position(&mut self, mesh: &NavMesh, id: AgentId, point: Vec3) -> Result<(), CrowdError> {
        let (agent, target) = (self.roster.get_mut(id)?, mesh.inner_point(point)?.xz());
        agent.repair(mesh, self.planner.spare_search());
        if let (Support::Ground, Ok(here)) = (&agent.support, mesh.resolve(agent.corridor.here())) {
            let start = agent.corridor.point.xz();
            agent.corridor.walk(mesh, &agent.settings.filter, here, target);
            *agent.carried.get_or_insert(Vec2::ZERO) += agent.corridor.point.xz() - start;
            agent.heading.expire();
        }
        Ok(())
    }

    /// Puts an agent at rest on the nearest ground within 1 m of a point. It keeps its goal, and finds a new path.
    pub fn teleport(&mut self, mesh: &NavMesh, id: AgentId, point: Vec3) -> Result<(), CrowdError> {
        let agent = self.roster.get_mut(id)?;
        agent.corridor = stand(mesh, point, &agent.settings)?;
        (agent.support, agent.motion, agent.progress) =
            (Support::Ground, Motion::default(), Progress::default());
        agent.carried = None;
        agent.start_over();
        self.roster.is_shuffled = true;
        Ok(())
    }

    /// Changes an agent's settings. A new filter, reach or profile makes it find a new path.
    pub fn set_settings(&mut self, id: AgentId, settings: AgentSettings) -> Result<(), CrowdError> {
        settings.check()?;
        let agent = self.roster.get_mut(id)?;
        let old = std::mem::replace(&mut agent.settings, settings);
        let new = &agent.settings;
        if old.profile != new.profile {
            agent.corridor = Corridor::adrift(agent.corridor.point);
        }
        if (&old.filter, old.goal_reach, old.profile) != (&new.filter, new.goal_reach, new.profile) {
            agent.corridor.doubt();
            agent.start_over();
        }
        agent.look_again();
        Ok(())
    }

    /// Puts an agent that is on a link at its far end. It does nothing to any other.
    pub fn finish_link(&mut self, id: AgentId) -> Result<(), CrowdError> {
        let agent = self.roster.get_mut(id)?;
        if let Support::Link(_) = agent.support {
            agent.support = Support::Ground;
        }
        Ok(())
    }

    /// Puts an agent that is on a link back at its near end. It does nothing to any other.
    ///
    /// It finds a new path, which takes the link again unless that has been shut or the goal changed.
    pub fn cancel_link(&mut self, id: AgentId) -> Result<(), CrowdError> {
        let agent = self.roster.get_mut(id)?;
        if let Support::Link(on_link) = &agent.support {
            agent.corridor = Corridor::adrift(agent.up.to_y_up(on_link.crossing.from));
            (agent.support, agent.motion) = (Support::Ground, Motion::default());
            agent.start_over();
        }
        Ok(())
    }
}
