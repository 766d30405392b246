//! Agents that walk to their goals and avoid each other.

use std::mem::MaybeUninit;

use navquery::crowd::{Agent, AgentId, Crowd, CrowdError};

use crate::agent::{NqAgent, NqAgentId, NqAgentSettings, read_settings};
use crate::error::{Failure, NqResult, guard};
use crate::filter::NqFilter;
use crate::list;
use crate::mesh::{NqMesh, committed, committed_each};
use crate::pointer::{self, required};
use crate::vector::NqVec3;

/// Agents that walk to their goals and avoid each other. Give every call about an agent the same mesh, or a later
/// state of it.
#[derive(Clone, Debug, Default)]
pub struct NqCrowd(pub(crate) Crowd);

fn member(crowd: Option<&NqCrowd>, id: NqAgentId) -> Result<&Agent, Failure> {
    Ok(required(crowd, "crowd")?.0.agent(AgentId::from_bits(id)).ok_or(CrowdError::UnknownAgent)?)
}

/// A crowd with nobody in it.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_new() -> Box<NqCrowd> {
    Box::default()
}

/// A copy, to roll back to beside a clone of the mesh. NULL gives NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_clone(crowd: Option<&NqCrowd>) -> Option<Box<NqCrowd>> {
    crowd.cloned().map(Box::new)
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

/// Moves an agent at this velocity from now on, in place of any goal. It slides along walls, and others make room.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_set_velocity(
    crowd: Option<&mut NqCrowd>,
    id: NqAgentId,
    velocity: NqVec3,
) -> NqResult {
    guard(|| Ok(required(crowd, "crowd")?.0.set_velocity(AgentId::from_bits(id), velocity.into())?))
}

/// Slides an agent along the mesh towards a point, in place of its own move in the next step. It keeps its goal.
/// This is for root motion, knockback, or a character that physics moves.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_set_position(
    crowd: Option<&mut NqCrowd>,
    mesh: Option<&NqMesh>,
    id: NqAgentId,
    point: NqVec3,
) -> NqResult {
    guard(|| {
        Ok(required(crowd, "crowd")?.0.set_position(
            committed(mesh)?,
            AgentId::from_bits(id),
            point.into(),
        )?)
    })
}

/// Puts an agent at rest on the nearest ground within 1 m of a point. It keeps its goal.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_teleport(
    crowd: Option<&mut NqCrowd>,
    mesh: Option<&NqMesh>,
    id: NqAgentId,
    point: NqVec3,
) -> NqResult {
    guard(|| {
        Ok(required(crowd, "crowd")?.0.teleport(committed(mesh)?, AgentId::from_bits(id), point.into())?)
    })
}

/// Takes an agent's goal or velocity away, so that it comes to a halt.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_stop(crowd: Option<&mut NqCrowd>, id: NqAgentId) -> NqResult {
    guard(|| Ok(required(crowd, "crowd")?.0.stop(AgentId::from_bits(id))?))
}

/// Puts an agent that is on a link at its far end. It does nothing to any other.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_finish_link(crowd: Option<&mut NqCrowd>, id: NqAgentId) -> NqResult {
    guard(|| Ok(required(crowd, "crowd")?.0.finish_link(AgentId::from_bits(id))?))
}

/// Puts an agent that is on a link back at its near end. It does nothing to any other.
#[unsafe(no_mangle)]
pub extern "C" fn nq_crowd_cancel_link(crowd: Option<&mut NqCrowd>, id: NqAgentId) -> NqResult {
    guard(|| Ok(required(crowd, "crowd")?.0.cancel_link(AgentId::from_bits(id))?))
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

/// nq_crowd_step for agents of several sizes, each on the mesh at its `profile`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_step_profiles(
    crowd: Option<&mut NqCrowd>,
    meshes: *const *const NqMesh,
    mesh_count: usize,
    seconds: f32,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives an array of the stated length, of valid meshes.
        required(crowd, "crowd")?.0.step_profiles(&unsafe { committed_each(meshes, mesh_count) }?, seconds);
        Ok(())
    })
}

/// Lists every agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_agents(
    crowd: Option<&NqCrowd>,
    ids: *mut NqAgentId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(ids, capacity, count, |list| {
            list.extend(required(crowd, "crowd")?.0.agents().map(|(id, _)| id.to_bits()))
        })
    }
}

/// Tells where an agent is and what it is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_agent(
    crowd: Option<&NqCrowd>,
    id: NqAgentId,
    agent: *mut NqAgent,
) -> NqResult {
    // SAFETY: the caller gives a struct of its stated size.
    guard(|| unsafe { pointer::write(agent, "agent", member(crowd, id)?.into()) })
}

/// Gives an agent's settings. Its filter is copied into `filter`, which the settings then point to. If that is
/// NULL, they have no filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_agent_settings(
    crowd: Option<&NqCrowd>,
    id: NqAgentId,
    filter: *mut NqFilter,
    settings: *mut NqAgentSettings,
) -> NqResult {
    guard(|| {
        let found = member(crowd, id)?.settings();
        // SAFETY: the caller gives a filter that is NULL or valid, and a struct of its stated size.
        unsafe {
            if let Some(filter) = filter.as_mut() {
                filter.0.clone_from(&found.filter);
            }
            pointer::write(settings, "settings", NqAgentSettings { filter, ..found.into() })
        }
    })
}

/// Lists the way that an agent has left to go: its corners, and a point wherever it enters a polygon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_agent_points(
    crowd: Option<&NqCrowd>,
    mesh: Option<&NqMesh>,
    id: NqAgentId,
    points: *mut NqVec3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(points, capacity, count, |list| {
            list.extend(member(crowd, id)?.corridor().points(committed(mesh)?))
        })
    }
}
