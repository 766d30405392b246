//! Agents that walk to their goals and avoid each other.

use std::mem::MaybeUninit;

use navquery::NavMesh;
use navquery::crowd::{Agent, AgentId, AgentSettings, AgentState, Crowd, CrowdError};

use crate::error::{Failure, NqResult, guard};
use crate::filter::{NqFilter, or_default};
use crate::mesh::{NQ_NO_LINK, NqMesh, committed};
use crate::pointer::{self, Growing, required};
use crate::vector::NqVec3;

/// Agents that walk to their goals and avoid each other. Give every call the same mesh, or a later state of it.
#[derive(Debug, Default)]
pub struct NqCrowd(Crowd);

/// Names an agent of one crowd. It is never 0, and never given to another.
pub type NqAgentId = u64;

/// The bits of `NqAgentSettings.flags`.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum NqAgentFlag {
    /// It waits at each link for nq_crowd_finish_link, while the game animates it.
    WaitsAtLinks = 1,
}

/// An agent's size and abilities, in the level's units and seconds. Start from nq_mesh_agent_settings.
#[repr(C)]
#[derive(Debug)]
pub struct NqAgentSettings {
    /// The sizeof this struct.
    pub size: u32,
    /// Any of NqAgentFlag.
    pub flags: u32,
    /// The room that it takes from other agents.
    pub radius: f32,
    /// Agents avoid each other only if neither's feet are over the other's head.
    pub height: f32,
    /// Its top speed.
    pub speed: f32,
    /// How quickly its velocity can change.
    pub acceleration: f32,
    /// Where it may go and at what cost, or NULL. The crowd makes a copy.
    pub filter: *const NqFilter,
}

// SAFETY: laid out as the trait asks, with only numbers and raw pointers.
unsafe impl Growing for NqAgentSettings {}

/// What an agent is doing.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum NqAgentState {
    /// It has no goal.
    Idle = 0,
    /// It waits its turn for a path.
    Planning = 1,
    /// It is on its way.
    Moving = 2,
    /// It is on a link.
    Crossing = 3,
    /// It has reached its goal, or the agents gathered there.
    Arrived = 4,
    /// It is as near as it can get, and will try again when the mesh changes.
    Blocked = 5,
    /// It has lost the ground under it, and waits for that to come back.
    Stranded = 6,
}

/// An agent as of the last step.
#[repr(C)]
#[derive(Debug)]
pub struct NqAgent {
    /// The sizeof this struct.
    pub size: u32,
    /// What it is doing.
    pub state: NqAgentState,
    /// Where its feet are.
    pub position: NqVec3,
    /// Its velocity over the ground, with no part along the up axis.
    pub velocity: NqVec3,
    /// The number of the link that it is on, or NQ_NO_LINK.
    pub link: u32,
    /// Where it left the mesh, if it is on a link.
    pub link_from: NqVec3,
    /// Where it will land, if it is on a link.
    pub link_to: NqVec3,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqAgent {}

impl From<&Agent> for NqAgent {
    fn from(agent: &Agent) -> Self {
        let (state, crossing) = match agent.state() {
            AgentState::Idle => (NqAgentState::Idle, None),
            AgentState::Planning => (NqAgentState::Planning, None),
            AgentState::Crossing(crossing) => (NqAgentState::Crossing, Some(crossing)),
            AgentState::Arrived => (NqAgentState::Arrived, None),
            AgentState::Blocked => (NqAgentState::Blocked, None),
            AgentState::Stranded => (NqAgentState::Stranded, None),
            _ => (NqAgentState::Moving, None),
        };
        let (link, link_from, link_to) = match crossing {
            Some(crossing) => (crossing.link as u32, crossing.from.into(), crossing.to.into()),
            None => (NQ_NO_LINK, NqVec3::default(), NqVec3::default()),
        };
        let (position, velocity) = (agent.position().into(), agent.velocity().into());
        Self { size: 0, state, position, velocity, link, link_from, link_to }
    }
}

/// # Safety
/// `given` and its filter are NULL or valid.
unsafe fn read_settings(given: *const NqAgentSettings, mesh: &NavMesh) -> Result<AgentSettings, Failure> {
    let mut settings = AgentSettings::for_mesh(mesh);
    if given.is_null() {
        return Ok(settings);
    }
    // SAFETY: the caller vouches for the struct.
    let given = unsafe { pointer::read(given, "settings") }?;
    pointer::known_flags(given.flags, NqAgentFlag::WaitsAtLinks as u32)?;
    // SAFETY: and for its filter.
    settings.filter = or_default(unsafe { given.filter.as_ref() }).clone();
    (settings.radius, settings.height) = (given.radius, given.height);
    (settings.speed, settings.acceleration) = (given.speed, given.acceleration);
    settings.waits_at_links = given.flags & NqAgentFlag::WaitsAtLinks as u32 != 0;
    Ok(settings)
}

/// Fills in the settings of the mesh's own agent, at 3.5 m/s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_agent_settings(
    mesh: Option<&NqMesh>,
    settings: *mut NqAgentSettings,
) -> NqResult {
    guard(|| {
        let AgentSettings { radius, height, speed, acceleration, .. } =
            AgentSettings::for_mesh(committed(mesh)?);
        let filter = std::ptr::null();
        let answer = NqAgentSettings { size: 0, flags: 0, radius, height, speed, acceleration, filter };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(settings, "settings", answer) }
    })
}

/// A crowd with nobody in it.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_new() -> Box<NqCrowd> {
    Box::default()
}

/// Frees a crowd and its agents, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_free(crowd: Option<Box<NqCrowd>>) {
    drop(crowd);
}

/// Sets how many nodes a step may expand in finding paths. Agents beyond that wait their turn.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_set_search_budget(crowd: Option<&mut NqCrowd>, nodes: usize) -> NqResult {
    guard(|| required(crowd, "crowd").map(|crowd| crowd.0.set_search_budget(nodes)))
}

/// Adds an agent with no goal, on the nearest ground within 1 m. NULL settings give the mesh's own agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_add(
    crowd: Option<&mut NqCrowd>,
    mesh: Option<&NqMesh>,
    at: NqVec3,
    settings: *const NqAgentSettings,
    id: Option<&mut MaybeUninit<NqAgentId>>,
) -> NqResult {
    guard(|| {
        let mesh = committed(mesh)?;
        // SAFETY: the caller gives a struct of its stated size, with valid pointers.
        let settings = unsafe { read_settings(settings, mesh) }?;
        required(id, "id")?.write(required(crowd, "crowd")?.0.add(mesh, at.into(), settings)?.to_bits());
        Ok(())
    })
}

/// Removes an agent.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_remove(crowd: Option<&mut NqCrowd>, id: NqAgentId) -> NqResult {
    guard(|| Ok(required(crowd, "crowd")?.0.remove(AgentId::from_bits(id))?))
}

/// Changes an agent's settings. NULL gives those of the mesh's own agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_set_settings(
    crowd: Option<&mut NqCrowd>,
    mesh: Option<&NqMesh>,
    id: NqAgentId,
    settings: *const NqAgentSettings,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives a struct of its stated size, with valid pointers.
        let settings = unsafe { read_settings(settings, committed(mesh)?) }?;
        Ok(required(crowd, "crowd")?.0.set_settings(AgentId::from_bits(id), settings)?)
    })
}

/// Sends an agent to a point. To chase something, call this every frame: a small move needs no new search.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_set_goal(crowd: Option<&mut NqCrowd>, id: NqAgentId, goal: NqVec3) -> NqResult {
    guard(|| Ok(required(crowd, "crowd")?.0.set_goal(AgentId::from_bits(id), goal.into())?))
}

/// Takes an agent's goal away, so that it comes to a halt.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_stop(crowd: Option<&mut NqCrowd>, id: NqAgentId) -> NqResult {
    guard(|| Ok(required(crowd, "crowd")?.0.stop(AgentId::from_bits(id))?))
}

/// Puts an agent that is on a link at its far end. It does nothing to any other.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_finish_link(crowd: Option<&mut NqCrowd>, id: NqAgentId) -> NqResult {
    guard(|| Ok(required(crowd, "crowd")?.0.finish_link(AgentId::from_bits(id))?))
}

/// Lets time pass: at most a second, and none if `seconds` is not above zero.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_step(
    crowd: Option<&mut NqCrowd>,
    mesh: Option<&NqMesh>,
    seconds: f32,
) -> NqResult {
    guard(|| {
        required(crowd, "crowd")?.0.step(committed(mesh)?, seconds);
        Ok(())
    })
}

/// Tells where an agent is and what it is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_agent(
    crowd: Option<&NqCrowd>,
    id: NqAgentId,
    agent: *mut NqAgent,
) -> NqResult {
    guard(|| {
        let found =
            required(crowd, "crowd")?.0.agent(AgentId::from_bits(id)).ok_or(CrowdError::UnknownAgent)?;
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(agent, "agent", found.into()) }
    })
}
