//! What an agent is doing, as the game sees it.

use crate::live::Crossing;

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no goal. It makes room for others, and stays where that leaves it.
    Idle,
    /// It waits its turn for a path, and meanwhile follows what is left of the last one.
    Planning,
    /// It is on its way, though it may be [held up](crate::crowd::Agent::is_held_up).
    Moving,
    /// It is on a link.
    Crossing(Crossing),
    /// It is at its goal, or in the pack round it. It makes room for others, and then goes back.
    Arrived,
    /// It is as near as it can get, and will try again when the mesh changes.
    Blocked,
    /// It has lost the ground under it, and waits for that to come back.
    Stranded,
    /// It moves at the velocity that the game [gave it](crate::crowd::Crowd::set_velocity).
    Driven,
}
