//! The mesh in play, with the crowd on it.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use navquery::crowd::{AgentId, Crowd};
use navquery::live::{LiveMesh, Obstacle, ObstacleId};
use navquery::{NavMesh, SearchIndex};

/// The mesh in play. A new source, or a reloaded asset, replaces the whole resource.
#[derive(Resource)]
pub struct Navigation {
    pub(crate) live: LiveMesh,
    pub(crate) crowd: Crowd,
    pub(crate) agents: EntityHashMap<AgentId>,
    pub(crate) obstacles: EntityHashMap<(ObstacleId, Obstacle)>,
    index_job: Option<Task<SearchIndex>>,
}

impl Navigation {
    /// Puts a mesh in play without a [`NavSource`](crate::NavSource).
    pub fn new(mesh: NavMesh) -> Self {
        let (crowd, agents, obstacles, index_job) = Default::default();
        Self { live: LiveMesh::new(mesh), crowd, agents, obstacles, index_job }
    }

    /// What queries take, with the obstacles cut out.
    pub fn mesh(&self) -> &NavMesh {
        self.live.mesh()
    }

    /// For switching areas and links.
    pub fn live_mut(&mut self) -> &mut LiveMesh {
        &mut self.live
    }

    /// The agents.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// For what the components leave out, such as finishing a link.
    pub fn crowd_mut(&mut self) -> &mut Crowd {
        &mut self.crowd
    }

    /// The crowd's handle for an entity.
    pub fn agent_id(&self, entity: Entity) -> Option<AgentId> {
        self.agents.get(&entity).copied()
    }
}

/// News of the mesh. Problems are logged too.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NavMessage {
    /// There is a new [`Navigation`].
    Ready,
    /// A rebake has been applied to it.
    Rebaked,
    /// Something was doubtful, or could not be done.
    Problem(String),
}

impl NavMessage {
    pub(crate) fn problem(problem: impl ToString) -> Self {
        let text = problem.to_string();
        log::warn!("{text}");
        Self::Problem(text)
    }
}

/// Long searches are slower after a rebake, until a new index arrives.
pub(crate) fn keep_index(mut navigation: ResMut<Navigation>) {
    let Navigation { live, index_job, .. } = &mut *navigation;
    if let Some(index) = index_job.as_mut().and_then(check_ready) {
        live.set_index(index);
        *index_job = None;
    }
    if index_job.is_none() && !live.mesh().is_index_current() {
        let job = live.index_job();
        *index_job = Some(AsyncComputeTaskPool::get().spawn(async { job() }));
    }
}
