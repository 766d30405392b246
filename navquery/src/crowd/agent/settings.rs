//! What one agent is like.

use crate::{Filter, MAX_COORDINATE, NavMesh, QueryError, Reach};

/// An agent's size and abilities, in the level's units and seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSettings {
    /// The room that it takes from other agents. If that is more than the mesh was baked for, it also keeps
    /// farther from walls, where there is space.
    pub radius: f32,
    /// Agents avoid each other only if neither's feet are over the other's head.
    pub height: f32,
    /// Its top speed.
    pub speed: f32,
    /// How quickly its velocity can change. To miss a wall or an agent, it may still brake harder.
    pub acceleration: f32,
    /// Where it may go, and at what cost.
    pub filter: Filter,
    /// Whether it waits at each link for [`Crowd::finish_link`](crate::crowd::Crowd::finish_link), while the game
    /// animates it. Otherwise it crosses in a straight line.
    pub waits_at_links: bool,
    /// Which of the meshes given to [`Crowd::step_profiles`](crate::crowd::Crowd::step_profiles) it walks on.
    pub profile: usize,
    /// Of two that are on their way, the one with the higher priority swerves less and goes first.
    pub priority: u8,
    /// The groups that it is in, one bit for each.
    pub groups: u32,
    /// The groups that it ignores. Their members ignore it too.
    pub ignores: u32,
    /// If false, it walks as though it were alone, and the others do all the avoiding.
    pub avoids: bool,
    /// Whether it refuses to make room while it has no goal or has arrived. Others go round it, or wait.
    pub holds_position: bool,
    /// It stops and has arrived this far from its goal, as measured along its path.
    pub arrival_radius: f32,
    /// How much farther it keeps from walls and corners, where there is room. It never shuts a way.
    pub corner_margin: f32,
    /// How far the mesh may be from a goal that it still arrives at. `None` means [`NavMesh::default_reach`].
    pub goal_reach: Option<Reach>,
}

impl AgentSettings {
    /// The mesh's own agent, at 3.5 m/s and 14 m/s². A mesh baked for a point gets a radius of 0.1 m.
    pub fn for_mesh(mesh: &NavMesh) -> Self {
        let metre = mesh.unit().per_metre();
        Self {
            radius: if mesh.agent_radius() > 0.0 { mesh.agent_radius() } else { 0.1 * metre },
            height: mesh.agent_height(),
            speed: 3.5 * metre,
            acceleration: 14.0 * metre,
            filter: Filter::default(),
            waits_at_links: false,
            profile: 0,
            priority: 0,
            groups: 1,
            ignores: 0,
            avoids: true,
            holds_position: false,
            arrival_radius: 0.0,
            corner_margin: 0.0,
            goal_reach: None,
        }
    }

    pub(crate) fn check(&self) -> Result<(), CrowdError> {
        self.goal_reach.map(Reach::checked).transpose()?;
        let values = [
            ("radius", self.radius, false),
            ("height", self.height, false),
            ("speed", self.speed, true),
            ("acceleration", self.acceleration, false),
            ("arrival_radius", self.arrival_radius, true),
            ("corner_margin", self.corner_margin, true),
        ];
        values.into_iter().try_for_each(|(name, value, may_be_zero)| {
            let is_fit = value <= MAX_COORDINATE && (value > 0.0 || (value == 0.0 && may_be_zero));
            if is_fit { Ok(()) } else { Err(CrowdError::Setting { name, value }) }
        })
    }
}

/// Why a crowd refused a call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// A setting is out of range. Only the speed, the arrival radius and the corner margin may be zero.
    #[error("an agent's {name} is {value}, but must be above 0 and at most {MAX_COORDINATE:e}")]
    #[non_exhaustive]
    Setting {
        /// The field of [`AgentSettings`].
        name: &'static str,
        /// The value given.
        value: f32,
    },
    /// The agent has been removed.
    #[error("the agent has been removed from the crowd")]
    UnknownAgent,
    /// There is nowhere to put the agent.
    #[error("there is no mesh within 1 m that the agent may stand on")]
    OffMesh,
    /// A point is out of range.
    #[error(transparent)]
    Query(#[from] QueryError),
}
