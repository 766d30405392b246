//! What one agent is like, and what it is doing.

use navquery::NavMesh;
use navquery::crowd::{Agent, AgentSettings, AgentState};

use crate::error::{Failure, NqResult, guard};
use crate::filter::{NqFilter, or_default};
use crate::link::NQ_NO_LINK;
use crate::mesh::{NqMesh, committed};
use crate::pointer::{self, Growing};
use crate::vector::{NqReach, NqVec3};

/// Names an agent of one crowd. It is never 0, and never given to another.
pub type NqAgentId = u64;

/// The bits of `NqAgentSettings.flags`.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum NqAgentFlag {
    /// It waits at each link for nq_crowd_finish_link, while the game animates it.
    WaitsAtLinks = 1,
    /// It walks as though it were alone, and the others do all the avoiding.
    NoAvoidance = 2,
    /// It refuses to make room while it has no goal or has arrived. Others go round it, or wait.
    HoldsPosition = 4,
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
    /// Which of the meshes given to nq_crowd_step_profiles it walks on.
    pub profile: u16,
    /// Of two that are on their way, the one with the higher priority swerves less and goes first.
    pub priority: u8,
    /// Must be 0.
    pub reserved: u8,
    /// The groups that it is in, one bit for each. 0 stands for 1.
    pub groups: u32,
    /// The groups that it ignores. Their members ignore it too.
    pub ignores: u32,
    /// It stops and has arrived this far from its goal, as measured along its path.
    pub arrival_radius: f32,
    /// How much farther it keeps from walls and corners, where there is room.
    pub corner_margin: f32,
    /// How far the mesh may be from a goal that it still arrives at. All zeros stand for 1 m each way.
    pub goal_reach: NqReach,
}

// SAFETY: laid out as the trait asks, with only numbers and raw pointers.
unsafe impl Growing for NqAgentSettings {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, profile);
}

/// All but the filter.
impl From<&AgentSettings> for NqAgentSettings {
    fn from(settings: &AgentSettings) -> Self {
        let flags = [
            (NqAgentFlag::WaitsAtLinks, settings.waits_at_links),
            (NqAgentFlag::NoAvoidance, !settings.avoids),
            (NqAgentFlag::HoldsPosition, settings.holds_position),
        ];
        Self {
            size: 0,
            flags: flags.into_iter().map(|(flag, is_set)| flag as u32 * u32::from(is_set)).sum(),
            radius: settings.radius,
            height: settings.height,
            speed: settings.speed,
            acceleration: settings.acceleration,
            filter: std::ptr::null(),
            profile: settings.profile.try_into().unwrap_or(u16::MAX),
            priority: settings.priority,
            reserved: 0,
            groups: settings.groups,
            ignores: settings.ignores,
            arrival_radius: settings.arrival_radius,
            corner_margin: settings.corner_margin,
            goal_reach: settings.goal_reach.map(NqReach::from).unwrap_or_default(),
        }
    }
}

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
    /// It has reached its goal, or is in the pack round it.
    Arrived = 4,
    /// It is as near as it can get, and will try again when the mesh changes.
    Blocked = 5,
    /// It has lost the ground under it, and waits for that to come back.
    Stranded = 6,
    /// It moves at the velocity that the game gave it.
    Driven = 7,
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
    /// 1 if it takes that link from its `to` end to its `from` end, or else 0.
    pub link_reversed: u32,
    /// The velocity that it chose, whether or not the game moved it.
    pub desired_velocity: NqVec3,
    /// 1 if it has a goal, or else 0.
    pub has_goal: u32,
    /// The goal that it was last given.
    pub goal: NqVec3,
    /// How far it is from the end of its path. It is infinite until it has one.
    pub remaining_distance: f32,
    /// 1 if it has somewhere to go and is not getting there: it queues, gives way, or waits at a link.
    pub held_up: u32,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqAgent {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, link_reversed);
}

impl From<&Agent> for NqAgent {
    fn from(agent: &Agent) -> Self {
        let (state, crossing) = match agent.state() {
            AgentState::Idle => (NqAgentState::Idle, None),
            AgentState::Planning => (NqAgentState::Planning, None),
            AgentState::Crossing(crossing) => (NqAgentState::Crossing, Some(crossing)),
            AgentState::Arrived => (NqAgentState::Arrived, None),
            AgentState::Blocked => (NqAgentState::Blocked, None),
            AgentState::Stranded => (NqAgentState::Stranded, None),
            AgentState::Driven => (NqAgentState::Driven, None),
            _ => (NqAgentState::Moving, None),
        };
        let (link, link_from, link_to) = match crossing {
            Some(crossing) => (crossing.link as u32, crossing.from.into(), crossing.to.into()),
            None => (NQ_NO_LINK, NqVec3::default(), NqVec3::default()),
        };
        Self {
            size: 0,
            state,
            position: agent.position().into(),
            velocity: agent.velocity().into(),
            link,
            link_from,
            link_to,
            link_reversed: crossing.is_some_and(|crossing| crossing.reversed).into(),
            desired_velocity: agent.desired_velocity().into(),
            has_goal: agent.goal().is_some().into(),
            goal: agent.goal().unwrap_or_default().into(),
            remaining_distance: agent.remaining_distance().unwrap_or(f32::INFINITY),
            held_up: agent.is_held_up().into(),
        }
    }
}

/// # Safety
/// `given` and its filter are NULL or valid.
pub(crate) unsafe fn read_settings(
    given: *const NqAgentSettings,
    mesh: &NavMesh,
) -> Result<AgentSettings, Failure> {
    let mut settings = AgentSettings::for_mesh(mesh);
    if given.is_null() {
        return Ok(settings);
    }
    // SAFETY: the caller vouches for the struct.
    let given = unsafe { pointer::read(given, "settings") }?;
    pointer::known_flags(given.flags, 2 * NqAgentFlag::HoldsPosition as u32 - 1)?;
    pointer::known_flags(given.reserved.into(), 0)?;
    // SAFETY: and for its filter.
    settings.filter = or_default(unsafe { given.filter.as_ref() }).clone();
    (settings.radius, settings.height) = (given.radius, given.height);
    (settings.speed, settings.acceleration) = (given.speed, given.acceleration);
    (settings.profile, settings.priority) = (given.profile.into(), given.priority);
    (settings.groups, settings.ignores) = (given.groups.max(1), given.ignores);
    (settings.arrival_radius, settings.corner_margin) = (given.arrival_radius, given.corner_margin);
    settings.goal_reach = (given.goal_reach != NqReach::default()).then(|| (&given.goal_reach).into());
    let has = |flag: NqAgentFlag| given.flags & flag as u32 != 0;
    settings.waits_at_links = has(NqAgentFlag::WaitsAtLinks);
    settings.avoids = !has(NqAgentFlag::NoAvoidance);
    settings.holds_position = has(NqAgentFlag::HoldsPosition);
    Ok(settings)
}

/// Fills in the settings of the mesh's own agent, at 3.5 m/s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_agent_settings(
    mesh: Option<&NqMesh>,
    settings: *mut NqAgentSettings,
) -> NqResult {
    guard(|| {
        let answer = NqAgentSettings::from(&AgentSettings::for_mesh(committed(mesh)?));
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(settings, "settings", answer) }
    })
}
