//! The agents of a crowd, behind handles that know when they are stale.

use super::agent::{Agent, Body, CrowdError, Nearest, Signal};

/// A handle to an agent in a [`Crowd`](super::Crowd). Once the agent is removed, it never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId {
    index: u32,
    generation: u32,
}

impl AgentId {
    /// A small number that no other agent in the crowd has, for indexing the game's own arrays.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The handle as a number, for a script or another language. It is never zero.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The handle that [`AgentId::to_bits`] gave this number for.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// In no fixed order: see [`Roster::sort`].
    pub(super) members: Vec<(AgentId, Agent)>,
    /// For each index, the handle that has it or will have it next, and that member's place.
    pub(super) places: Vec<(AgentId, Option<u32>)>,
    pub(super) vacant: Vec<u32>,
    /// Whether members have come, gone or changed places since the last [`Roster::refresh`].
    pub(super) is_shuffled: bool,
    /// What the members show each other, as of the last [`Roster::refresh`].
    pub(super) bodies: Vec<Body>,
    pub(super) signals: Vec<Signal>,
    /// The members that may have changed since.
    pub(super) touched: Vec<AgentId>,
}

impl Roster {
    /// A roster of these members, which will give the `next_ids` to newcomers, the last first.
    /// `None` unless each index is among those once.
    pub(super) fn from_members(members: Vec<(AgentId, Agent)>, next_ids: Vec<AgentId>) -> Option<Self> {
        let taken = (0..).zip(&members).map(|(place, (id, _))| (*id, Some(place)));
        let mut places: Vec<_> = taken.chain(next_ids.iter().map(|&id| (id, None))).collect();
        places.sort_unstable();
        let is_sound = (0..).zip(&places).all(|(index, (id, _))| id.index == index && id.generation > 0);
        let vacant = next_ids.iter().map(|id| id.index).collect();
        let touched = members.iter().map(|(id, _)| *id).collect();
        is_sound.then(|| Self { members, places, vacant, touched, is_shuffled: true, ..Self::default() })
    }

    /// The handles that wait for a new member.
    pub(super) fn next_ids(&self) -> Vec<AgentId> {
        self.vacant.iter().map(|&index| self.places[index as usize].0).collect()
    }

    pub(super) fn add(&mut self, agent: Agent) -> AgentId {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.places.push((AgentId { index: self.places.len() as u32, generation: 1 }, None));
            self.places.len() as u32 - 1
        });
        let (id, place) = &mut self.places[index as usize];
        *place = Some(self.members.len() as u32);
        self.members.push((*id, agent));
        self.is_shuffled = true;
        *id
    }

    pub(super) fn remove(&mut self, id: AgentId) -> Result<(), CrowdError> {
        let place = self.place_of(id).ok_or(CrowdError::UnknownAgent)?;
        self.members.swap_remove(place);
        if let Some((moved, _)) = self.members.get(place) {
            self.places[moved.index()].1 = Some(place as u32);
        }
        self.places[id.index()] = (AgentId { generation: id.generation.wrapping_add(1).max(1), ..id }, None);
        self.vacant.push(id.index);
        self.is_shuffled = true;
        Ok(())
    }

    /// Puts the members in the order of their polygons, so that a step reads each part of the mesh only once.
    pub(super) fn sort(&mut self) {
        self.members.sort_by_cached_key(|(_, agent)| agent.corridor.here());
        for (place, (id, _)) in (0..).zip(&self.members) {
            self.places[id.index()].1 = Some(place);
        }
        self.is_shuffled = true;
    }

    pub(super) fn get(&self, id: AgentId) -> Option<&Agent> {
        self.place_of(id).map(|place| &self.members[place].1)
    }

    pub(super) fn get_mut(&mut self, id: AgentId) -> Result<&mut Agent, CrowdError> {
        Ok(self.at_mut(self.place_of(id).ok_or(CrowdError::UnknownAgent)?))
    }

    pub(super) fn at_mut(&mut self, place: usize) -> &mut Agent {
        // A game may give orders for ever without a step.
        if self.touched.len() > 2 * self.members.len() {
            self.touched = self.touched_places().into_iter().map(|place| self.members[place].0).collect();
        }
        let (id, agent) = &mut self.members[place];
        self.touched.push(*id);
        agent
    }

    /// The places of the members that may have changed, in order.
    pub(super) fn touched_places(&self) -> Vec<usize> {
        let mut places: Vec<usize> = self.touched.iter().filter_map(|&id| self.place_of(id)).collect();
        places.sort_unstable();
        places.dedup();
        places
    }

    /// Brings the bodies and signals up to date.
    pub(super) fn refresh(&mut self) {
        if std::mem::take(&mut self.is_shuffled) {
            self.members.iter_mut().for_each(|(_, agent)| agent.nearest = Nearest::default());
            self.bodies.clear();
            self.signals.clear();
            self.bodies.extend(self.members.iter().enumerate().map(|(place, (_, agent))| agent.body(place)));
            self.signals.extend(self.members.iter().map(|(_, agent)| agent.signal()));
        } else {
            for place in self.touched_places() {
                let agent = &self.members[place].1;
                (self.bodies[place], self.signals[place]) = (agent.body(place), agent.signal());
            }
        }
        self.touched.clear();
    }

    /// In the order of their indices.
    pub(super) fn iter(&self) -> impl Iterator<Item = (AgentId, &Agent)> {
        self.places.iter().filter_map(|&(id, place)| Some((id, &self.members[place? as usize].1)))
    }

    pub(super) fn place_of(&self, id: AgentId) -> Option<usize> {
        let &(current, place) = self.places.get(id.index())?;
        place.filter(|_| current == id).map(|place| place as usize)
    }
}
