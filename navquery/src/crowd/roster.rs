//! The agents of a crowd, behind handles that know when they are stale.

use super::{Agent, CrowdError};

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

#[derive(Debug, Default)]
pub(super) struct Roster {
    pub(super) agents: Vec<Option<Agent>>,
    generations: Vec<u32>,
    vacant: Vec<u32>,
}

impl Roster {
    pub(super) fn add(&mut self, agent: Agent) -> AgentId {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.agents.push(None);
            self.generations.push(1);
            self.agents.len() as u32 - 1
        });
        self.agents[index as usize] = Some(agent);
        AgentId { index, generation: self.generations[index as usize] }
    }

    pub(super) fn remove(&mut self, id: AgentId) -> Result<(), CrowdError> {
        self.get_mut(id)?;
        self.agents[id.index()] = None;
        self.generations[id.index()] = id.generation.wrapping_add(1).max(1);
        self.vacant.push(id.index);
        Ok(())
    }

    pub(super) fn get(&self, id: AgentId) -> Option<&Agent> {
        self.agents.get(id.index())?.as_ref().filter(|_| self.generations[id.index()] == id.generation)
    }

    pub(super) fn get_mut(&mut self, id: AgentId) -> Result<&mut Agent, CrowdError> {
        let agent = self.agents.get_mut(id.index()).and_then(Option::as_mut);
        agent.filter(|_| self.generations[id.index()] == id.generation).ok_or(CrowdError::UnknownAgent)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (AgentId, &Agent)> {
        ids(&self.generations).zip(&self.agents).filter_map(|(id, agent)| Some((id, agent.as_ref()?)))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (AgentId, &mut Agent)> {
        ids(&self.generations).zip(&mut self.agents).filter_map(|(id, agent)| Some((id, agent.as_mut()?)))
    }
}

fn ids(generations: &[u32]) -> impl Iterator<Item = AgentId> {
    generations.iter().zip(0..).map(|(&generation, index)| AgentId { index, generation })
}
