//! Keeps the crowd in step with its entities, and moves them.

use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::prelude::*;
use navquery::crowd::{AgentSettings, AgentState, CrowdError};
use navquery::glam::Vec3;
use navquery::{Filter, NavMesh};

use crate::{NavMessage, Navigation};

/// Something that walks. Its translation is where its feet are in the world, so it should have no parent that
/// moves it. Set the translation to teleport it. `None` stands for the default of [`AgentSettings::for_mesh`].
#[derive(Component, Clone, Debug, Default)]
#[require(Transform, NavStatus)]
pub struct NavAgent {
    /// Its top speed.
    pub speed: Option<f32>,
    /// Its size to other agents.
    pub radius: Option<f32>,
    /// Where it may go, and at what cost.
    pub filter: Filter,
    /// Sets anything else.
    pub tune: Option<fn(&mut AgentSettings)>,
}

impl NavAgent {
    fn settings(&self, mesh: &NavMesh) -> AgentSettings {
        let mut settings = AgentSettings::for_mesh(mesh);
        settings.speed = self.speed.unwrap_or(settings.speed);
        settings.radius = self.radius.unwrap_or(settings.radius);
        settings.filter = self.filter.clone();
        self.tune.inspect(|tune| tune(&mut settings));
        settings
    }
}

/// Where an agent is to go. Remove it to stop the agent.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct NavGoal(pub Vec3);

/// What an agent is doing. The plugin writes it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavStatus {
    /// It is `Stranded` until there is mesh under the agent.
    pub state: AgentState,
    /// Over the ground, for turning and animating it.
    pub velocity: Vec3,
    /// Where the plugin last put it. Any other translation is the game's doing.
    feet: Vec3,
}

impl Default for NavStatus {
    fn default() -> Self {
        Self { state: AgentState::Stranded, velocity: Vec3::ZERO, feet: Vec3::ZERO }
    }
}

/// What the crowd is told about an entity.
type Orders<'a> = (Entity, Ref<'a, NavAgent>, Option<Ref<'a, NavGoal>>, &'a Transform, &'a NavStatus);

pub(crate) fn instruct(
    mut navigation: ResMut<Navigation>,
    orders: Query<(Entity, Ref<NavAgent>, Option<Ref<NavGoal>>, &Transform, &NavStatus)>,
    mut without_goal: RemovedComponents<NavGoal>,
    mut messages: MessageWriter<NavMessage>,
) {
    let Navigation { crowd, agents, .. } = &mut *navigation;
    // These fail only if the game has removed the agent by hand.
    agents.extract_if(|&entity, _| !orders.contains(entity)).for_each(|(_, id)| _ = crowd.remove(id));
    let has_none = |&entity: &Entity| orders.get(entity).is_ok_and(|(_, _, goal, ..)| goal.is_none());
    without_goal.read().filter(has_none).filter_map(|it| agents.get(&it)).for_each(|&id| _ = crowd.stop(id));

    for orders in &orders {
        let entity = orders.0;
        let is_news = orders.1.is_changed() || orders.2.as_ref().is_some_and(Ref::is_changed);
        // An agent that finds no ground waits for some, since a bake may be on its way.
        if let Err(error) = pass_on(&mut navigation, orders)
            && is_news
            && !matches!(error, CrowdError::OffMesh)
        {
            messages.write(NavMessage::problem(format_args!("agent {entity}: {error}")));
        }
    }
}

fn pass_on(navigation: &mut Navigation, orders: Orders) -> Result<(), CrowdError> {
    let (entity, agent, goal, transform, status) = orders;
    let Navigation { live, crowd, agents, .. } = navigation;
    let (mesh, feet) = (live.mesh(), transform.translation);
    if let Some(&id) = agents.get(&entity)
        && (feet != status.feet || crowd.agent(id).is_none())
        && crowd.teleport(mesh, id, feet).is_err()
    {
        agents.remove(&entity);
        _ = crowd.remove(id);
    }
    let (id, is_new) = match agents.get(&entity) {
        Some(&id) => (id, false),
        None => (crowd.add(mesh, feet, agent.settings(mesh))?, true),
    };
    if is_new {
        agents.insert(entity, id);
    } else if agent.is_changed() {
        crowd.set_settings(id, agent.settings(mesh))?;
    }
    goal.filter(|goal| is_new || goal.is_changed()).map_or(Ok(()), |goal| crowd.set_goal(id, goal.0))
}

pub(crate) fn walk(
    mut navigation: ResMut<Navigation>,
    time: Res<Time>,
    mut walkers: Query<(Entity, &mut Transform, &mut NavStatus), With<NavAgent>>,
) {
    let Navigation { live, crowd, agents, .. } = &mut *navigation;
    crowd.step(live.mesh(), time.delta_secs());
    for (entity, transform, mut status) in &mut walkers {
        let Some(agent) = agents.get(&entity).and_then(|&id| crowd.agent(id)) else {
            status.set_if_neq(NavStatus::default());
            continue;
        };
        transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(agent.position());
        status.set_if_neq(NavStatus {
            state: agent.state(),
            velocity: agent.velocity(),
            feet: agent.position(),
        });
    }
}
