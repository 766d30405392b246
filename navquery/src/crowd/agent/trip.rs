//! An agent's way to one goal: how far it has come, and whether its path still serves.

use glam::Vec3;

use super::{AgentState, Halt};

#[derive(Clone, Debug)]
pub(crate) struct Trip {
    /// In the level's axes, like `followed`.
    pub(crate) goal: Vec3,
    /// The goal that the corridor leads to, and how far that has been dragged since the search.
    pub(crate) followed: Vec3,
    pub(crate) drift: f32,
    /// Where the path ends, in the Y-up frame.
    pub(crate) target: Vec3,
    /// Whether that is short of the goal.
    pub(crate) falls_short: bool,
    pub(crate) stage: Stage,
    pub(crate) request: Request,
    /// The revision of the mesh that was last searched, and the seconds since.
    pub(crate) revision: u64,
    pub(crate) age: f32,
    pub(crate) detour: Option<Box<Detour>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Outbound,
    /// It has a place of its own at the target, and is the first of any pack that forms there.
    Arrived {
        pack: u32,
    },
    /// It has been moved well off that place.
    Returning,
    /// It joined a pack this far from the target, and has no place of its own.
    Gathered {
        pack: u32,
        distance: f32,
    },
}

/// Where an agent's request for a path has got to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Request {
    Current,
    Wanted(Need),
    Queued(Need),
    Searching(Need),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    /// Its corridor does not lead to the goal.
    Path,
    /// It does, but there may be a better way.
    Review,
}

/// What an agent knows of others that stand in its way and will not move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Detour {
    /// Where it met them, the latest last.
    pub(crate) places: Vec<Vec3>,
    /// Whether it has found no way round, and so waits.
    pub(crate) is_shut: bool,
}

impl Detour {
    /// An agent takes account of those within so many of its radii of where it was stopped.
    pub(crate) const SIGHT: f32 = 50.0;
}

impl Request {
    pub(crate) fn need(self) -> Option<Need> {
        match self {
            Self::Current => None,
            Self::Wanted(need) | Self::Queued(need) | Self::Searching(need) => Some(need),
        }
    }
}

impl Trip {
    pub(crate) fn new(goal: Vec3) -> Self {
        Self {
            goal,
            followed: goal,
            drift: f32::INFINITY,
            target: Vec3::ZERO,
            falls_short: false,
            stage: Stage::Outbound,
            request: Request::Wanted(Need::Path),
            revision: 0,
            age: 0.0,
            detour: None,
        }
    }

    pub(crate) fn redirect(&mut self, goal: Vec3) {
        if std::mem::replace(&mut self.goal, goal) != goal {
            self.stage = Stage::Outbound;
        }
    }

    pub(crate) fn has_path(&self) -> bool {
        self.drift.is_finite()
    }

    /// Whether the corridor does not yet lead to the goal.
    pub(crate) fn is_planning(&self) -> bool {
        self.request.need() == Some(Need::Path) || self.followed != self.goal
    }

    pub(crate) fn want(&mut self, need: Need) {
        if self.request == Request::Current
            || (need == Need::Path && self.request.need() == Some(Need::Review))
        {
            self.request = Request::Wanted(need);
        }
    }

    pub(crate) fn state(&self) -> AgentState {
        match self.stage {
            Stage::Arrived { .. } | Stage::Gathered { .. } if self.falls_short => AgentState::Blocked,
            _ if self.is_planning() => AgentState::Planning,
            Stage::Arrived { .. } | Stage::Gathered { .. } => AgentState::Arrived,
            Stage::Outbound | Stage::Returning => AgentState::Moving,
        }
    }

    /// Where the agent that it waits for stands, if it has found no way round.
    pub(crate) fn obstruction(&self) -> Option<Vec3> {
        self.detour.as_ref().filter(|detour| detour.is_shut)?.places.last().copied()
    }

    pub(crate) fn halt(&self) -> Halt {
        match self.stage {
            Stage::Arrived { pack } | Stage::Gathered { pack, .. } => {
                Halt::Pack { target: self.target, pack }
            }
            Stage::Outbound | Stage::Returning => self.obstruction().map_or(Halt::None, Halt::Obstruction),
        }
    }
}
