//! Agents that walk a mesh together.

use glam::DVec3;
use navquery::NavMesh;
use navquery::crowd::{self, AgentId, AgentSettings, AgentState, CrowdError};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::Mesh;
use crate::values::{Point, Result, Scope, from_js};

/// What differs from the mesh's own agent.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    scope: Option<Scope>,
    radius: Option<f32>,
    height: Option<f32>,
    speed: Option<f32>,
    acceleration: Option<f32>,
    waits_at_links: Option<bool>,
    priority: Option<u8>,
    groups: Option<u32>,
    ignores: Option<u32>,
    avoids: Option<bool>,
    holds_position: Option<bool>,
    arrival_radius: Option<f32>,
    corner_margin: Option<f32>,
}

fn read_settings(mesh: &NavMesh, options: JsValue) -> Result<AgentSettings> {
    let (given, mut settings) = (from_js::<Options>(options)?, AgentSettings::for_mesh(mesh));
    let scope = given.scope.unwrap_or_default();
    settings.filter = scope.filter(mesh)?;
    settings.goal_reach = Some(scope.reach(mesh));
    settings.radius = given.radius.unwrap_or(settings.radius);
    settings.height = given.height.unwrap_or(settings.height);
    settings.speed = given.speed.unwrap_or(settings.speed);
    settings.acceleration = given.acceleration.unwrap_or(settings.acceleration);
    settings.waits_at_links = given.waits_at_links.unwrap_or(settings.waits_at_links);
    settings.priority = given.priority.unwrap_or(settings.priority);
    settings.groups = given.groups.unwrap_or(settings.groups);
    settings.ignores = given.ignores.unwrap_or(settings.ignores);
    settings.avoids = given.avoids.unwrap_or(settings.avoids);
    settings.holds_position = given.holds_position.unwrap_or(settings.holds_position);
    settings.arrival_radius = given.arrival_radius.unwrap_or(settings.arrival_radius);
    settings.corner_margin = given.corner_margin.unwrap_or(settings.corner_margin);
    Ok(settings)
}

/// A crowd. Every call takes the mesh that it walks on.
#[wasm_bindgen]
pub struct Crowd(crowd::Crowd);

#[wasm_bindgen]
impl Mesh {
    /// A crowd with nobody in it, in the same module as this mesh.
    pub fn new_crowd(&self) -> Crowd {
        Crowd(crowd::Crowd::new())
    }
}

#[wasm_bindgen]
impl Crowd {
    /// Adds an agent.
    pub fn add(&mut self, mesh: &Mesh, at: JsValue, options: JsValue) -> Result<u64> {
        let mesh = mesh.live.mesh();
        Ok(self.0.add(mesh, from_js::<Point>(at)?.on(mesh), read_settings(mesh, options)?)?.to_bits())
    }

    /// Removes an agent.
    pub fn remove(&mut self, id: u64) -> Result<()> {
        Ok(self.0.remove(AgentId::from_bits(id))?)
    }

    /// Replaces an agent's settings.
    pub fn set_options(&mut self, mesh: &Mesh, id: u64, options: JsValue) -> Result<()> {
        Ok(self.0.set_settings(AgentId::from_bits(id), read_settings(mesh.live.mesh(), options)?)?)
    }

    /// Sends an agent to a point.
    pub fn set_goal(&mut self, mesh: &Mesh, id: u64, goal: JsValue) -> Result<()> {
        Ok(self.0.set_goal(AgentId::from_bits(id), from_js::<Point>(goal)?.on(mesh.live.mesh()))?)
    }

    /// Drives an agent, in place of any goal.
    pub fn set_velocity(&mut self, id: u64, velocity: JsValue) -> Result<()> {
        Ok(self.0.set_velocity(AgentId::from_bits(id), from_js::<Point>(velocity)?.direction())?)
    }

    /// Brings an agent to a halt.
    pub fn stop(&mut self, id: u64) -> Result<()> {
        Ok(self.0.stop(AgentId::from_bits(id))?)
    }

    /// Puts an agent somewhere else.
    pub fn teleport(&mut self, mesh: &Mesh, id: u64, point: JsValue) -> Result<()> {
        let mesh = mesh.live.mesh();
        Ok(self.0.teleport(mesh, AgentId::from_bits(id), from_js::<Point>(point)?.on(mesh))?)
    }

    /// Puts an agent that is on a link at its far end.
    pub fn finish_link(&mut self, id: u64) -> Result<()> {
        Ok(self.0.finish_link(AgentId::from_bits(id))?)
    }

    /// Lets time pass.
    pub fn step(&mut self, mesh: &Mesh, seconds: f32) {
        self.0.step(mesh.live.mesh(), seconds);
    }

    /// The position of an agent's row in [`Crowd::rows`].
    pub fn row_of(&self, id: u64) -> Result<usize> {
        let id = AgentId::from_bits(id);
        Ok(self.0.agent(id).map(|_| id.index()).ok_or(CrowdError::UnknownAgent)?)
    }

    /// All agents at once, which is much cheaper than a call for each. NaN stands for none. A row is:
    ///
    /// ```text
    /// position x, y, z | velocity x, y, z | state | remaining distance | link
    /// ```
    pub fn rows(&self, mesh: &Mesh) -> Vec<f64> {
        let mut rows = Vec::new();
        for (id, agent) in self.0.agents() {
            let [x, y, z] = DVec3::from(Point::of(mesh.live.mesh(), agent.position())).to_array();
            let [vx, vy, vz] = agent.velocity().as_dvec3().to_array();
            let (state, link) = match agent.state() {
                AgentState::Idle => (0.0, f64::NAN),
                AgentState::Planning => (1.0, f64::NAN),
                AgentState::Crossing(crossing) => (3.0, crossing.link as f64),
                AgentState::Arrived => (4.0, f64::NAN),
                AgentState::Blocked => (5.0, f64::NAN),
                AgentState::Stranded => (6.0, f64::NAN),
                AgentState::Driven => (7.0, f64::NAN),
                _ => (2.0, f64::NAN),
            };
            let remaining = agent.remaining_distance().map_or(f64::NAN, f64::from);
            rows.resize(id.index(), [f64::NAN; 9]);
            rows.push([x, y, z, vx, vy, vz, state, remaining, link]);
        }
        rows.into_flattened()
    }
}
