//! A crowd as bytes: `docs/format.md` has the layout.
//!
//! A save has two parts. The first is what the game put in: who there is, where, and with what orders. The second,
//! in `workings`, is all that the crowd has worked out since. That holds only for the very same meshes and the same
//! way of steering, and a crowd can do without it.

mod workings;

use glam::{Vec2, Vec3};

use super::{
    Agent, AgentId, AgentSettings, Crowd,
    agent::{OnLink, Support, Task, Trip},
    roster::Roster,
};
use crate::{
    FormatError, NavMesh, Up,
    error::in_range,
    format::saved::{Frame, Saved, saved_as, saved_enums, saved_structs},
    live::Corridor,
    plan,
};

const FRAME: Frame = Frame { magic: *b"\x89NAVC\r\n\x1a", version: 1, name: "crowd" };

/// What the game knows of one agent. Points are in the Y-up frame, but for the goal.
struct Member {
    id: AgentId,
    settings: AgentSettings,
    up: Up,
    /// Where it stands, or will land.
    point: Vec3,
    velocity: Vec2,
    support: Support,
    order: Order,
}

enum Order {
    None,
    Velocity(Vec2),
    Goal(Vec3),
}

saved_as!(AgentId => u64, |it| it.to_bits(), AgentId::from_bits);

saved_structs! {
    Member { id, settings, up, point, velocity, support, order }
    OnLink { crossing, point, hung }
    AgentSettings {
        radius, height, speed, acceleration, filter, waits_at_links, profile, priority, groups, ignores, avoids,
        holds_position, arrival_radius, corner_margin, goal_reach,
    }
}

saved_enums! {
    Order { 0 = None, 1 = Velocity(velocity), 2 = Goal(goal) }
    Support { 0 = Ground, 1 = Link(on_link), 2 = Stranded }
}

impl Crowd {
    /// The crowd as bytes. `meshes` are those that it walks on, as for [`Crowd::step_profiles`].
    ///
    /// To roll back within one run of a game, a clone is cheaper.
    pub fn to_bytes(&self, meshes: &[&NavMesh]) -> Vec<u8> {
        FRAME.wrap(|out| {
            self.search_budget.save(out);
            Vec::from_iter(self.roster.members.iter().map(|(id, agent)| Member::of(*id, agent))).save(out);
            self.roster.next_ids().save(out);
            workings::save(self, meshes, out);
        })
    }

    /// Reads and checks what [`Crowd::to_bytes`] wrote. The agents keep their handles.
    ///
    /// On the meshes that it was saved with, or restored copies of them, it goes on bit for bit. On any others,
    /// such as a level that has been patched, each agent keeps its place and its orders, and finds a new path.
    pub fn from_bytes(bytes: &[u8], meshes: &[&NavMesh]) -> Result<Self, FormatError> {
        let input = &mut FRAME.open(bytes)?;
        let search_budget = usize::load(input)?;
        let members = Vec::<Member>::load(input)?.into_iter().map(Member::into_agent);
        let roster = Roster::from_members(members.collect::<Result<_, _>>()?, Vec::load(input)?)
            .ok_or(FormatError::Malformed("an agent's handle is missing, or listed twice"))?;
        let mut crowd = Self { roster, search_budget, ..Self::new() };
        workings::load(&mut crowd, meshes, input)?;
        Ok(crowd)
    }
}

impl Member {
    fn of(id: AgentId, agent: &Agent) -> Self {
        Self {
            id,
            settings: agent.settings.clone(),
            up: agent.up,
            point: agent.corridor.point,
            velocity: agent.motion.velocity,
            support: agent.support.clone(),
            order: match &agent.task {
                Task::Idle => Order::None,
                Task::Driven(velocity) => Order::Velocity(*velocity),
                Task::Trip(trip) => Order::Goal(trip.goal),
            },
        }
    }

    /// An agent that has yet to find its ground and its path.
    fn into_agent(self) -> Result<(AgentId, Agent), FormatError> {
        let (task, ordered) = match self.order {
            Order::None => (Task::Idle, Vec3::ZERO),
            Order::Velocity(velocity) => (Task::Driven(velocity), plan::lift(velocity, 0.0)),
            Order::Goal(goal) => (Task::Trip(Trip::new(goal)), goal),
        };
        let mut agent = Agent::new(self.settings, Corridor::adrift(self.point), self.up);
        (agent.task, agent.support, agent.motion.velocity) = (task, self.support, self.velocity);
        let is_sound = agent.settings.check().is_ok()
            && self.velocity.is_finite()
            && [self.point, agent.point(), ordered].into_iter().all(in_range);
        is_sound.then_some((self.id, agent)).ok_or(FormatError::Malformed("an agent is out of range"))
    }
}
