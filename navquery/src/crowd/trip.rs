//! An agent's way to one goal: how far it has come, and whether its path still serves.

use glam::Vec3;

use super::{Agent, AgentState, agent::Footing, neighbours::Sign};
use crate::{NavMesh, Search, live::Condition};

/// After the mesh changes, an agent looks for a better way no more often than this, in seconds.
const SECONDS_BETWEEN_REVIEWS: f32 = 1.0;

#[derive(Clone, Debug)]
pub(super) struct Trip {
    /// In the level's axes, like `followed`.
    pub(super) goal: Vec3,
    /// The goal that the corridor leads to, and how far that has been dragged since the search.
    pub(super) followed: Vec3,
    pub(super) drift: f32,
    /// Where the path ends, in the Y-up frame.
    pub(super) target: Vec3,
    /// Whether that is short of the goal.
    pub(super) falls_short: bool,
    pub(super) stage: Stage,
    pub(super) plan: Plan,
    /// The revision of the mesh that was last searched, and the seconds since.
    pub(super) revision: u64,
    pub(super) age: f32,
    pub(super) detour: Option<Box<Detour>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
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
pub(super) enum Plan {
    Current,
    Wanted(Need),
    Queued(Need),
    Searching(Need),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Need {
    /// Its corridor does not lead to the goal.
    Path,
    /// It does, but there may be a better way.
    Review,
}

/// What an agent knows of others that stand in its way and will not move.
#[derive(Clone, Debug, Default)]
pub(super) struct Detour {
    /// Where it met them, the latest last.
    pub(super) places: Vec<Vec3>,
    /// Whether it has found no way round, and so waits.
    pub(super) is_shut: bool,
}

impl Plan {
    pub(super) fn need(self) -> Option<Need> {
        match self {
            Self::Current => None,
            Self::Wanted(need) | Self::Queued(need) | Self::Searching(need) => Some(need),
        }
    }
}

impl Trip {
    pub(super) fn new(goal: Vec3) -> Self {
        Self {
            goal,
            followed: goal,
            drift: f32::INFINITY,
            target: Vec3::ZERO,
            falls_short: false,
            stage: Stage::Outbound,
            plan: Plan::Wanted(Need::Path),
            revision: 0,
            age: 0.0,
            detour: None,
        }
    }

    pub(super) fn redirect(&mut self, goal: Vec3) {
        if std::mem::replace(&mut self.goal, goal) != goal {
            self.stage = Stage::Outbound;
        }
    }

    pub(super) fn has_path(&self) -> bool {
        self.drift.is_finite()
    }

    /// Whether the corridor does not yet lead to the goal.
    pub(super) fn is_planning(&self) -> bool {
        self.plan.need() == Some(Need::Path) || self.followed != self.goal
    }

    pub(super) fn want(&mut self, need: Need) {
        if self.plan == Plan::Current || (need == Need::Path && self.plan.need() == Some(Need::Review)) {
            self.plan = Plan::Wanted(need);
        }
    }

    pub(super) fn state(&self) -> AgentState {
        match self.stage {
            Stage::Arrived { .. } | Stage::Gathered { .. } if self.falls_short => AgentState::Blocked,
            _ if self.is_planning() => AgentState::Planning,
            Stage::Arrived { .. } | Stage::Gathered { .. } => AgentState::Arrived,
            Stage::Outbound | Stage::Returning => AgentState::Moving,
        }
    }

    /// Where the agent that it waits for stands, if it has found no way round.
    pub(super) fn obstruction(&self) -> Option<Vec3> {
        self.detour.as_ref().filter(|detour| detour.is_shut)?.places.last().copied()
    }

    pub(super) fn sign(&self) -> Sign {
        match self.stage {
            Stage::Arrived { pack } | Stage::Gathered { pack, .. } => {
                Sign::Pack { target: self.target, pack }
            }
            Stage::Outbound | Stage::Returning => self.obstruction().map_or(Sign::None, Sign::Obstruction),
        }
    }
}

impl Agent {
    /// Keeps up with the mesh and the goal. Far damage to the corridor can wait until it `has_turn`.
    pub(super) fn review(&mut self, mesh: &NavMesh, search: &mut Search, has_turn: bool) {
        let is_stranded = matches!(self.footing, Footing::Stranded);
        if has_turn || is_stranded || !self.corridor.is_sound_nearby(mesh, &self.settings.filter) {
            self.repair(mesh, search);
        }
        let is_travelling = self.is_travelling();
        let Some(trip) = self.trip_mut() else { return };
        if has_turn && trip.falls_short && trip.revision != mesh.revision {
            trip.want(Need::Path);
        } else if has_turn && is_travelling && trip.age > SECONDS_BETWEEN_REVIEWS {
            // Those in its way may leave without the mesh changing.
            if trip.revision != mesh.revision || trip.detour.is_some() {
                trip.want(Need::Review);
            }
        }
        if trip.followed != trip.goal && trip.plan.need() != Some(Need::Path) {
            self.repair(mesh, search);
            self.follow_goal(mesh);
        }
    }

    pub(super) fn repair(&mut self, mesh: &NavMesh, search: &mut Search) {
        if self.corridor.is_current(mesh) {
            return;
        }
        let condition = self.corridor.repair(mesh, &self.settings.filter, search);
        if !matches!(self.footing, Footing::Link(_)) {
            self.footing = if condition == Condition::Stranded { Footing::Stranded } else { Footing::Ground };
        }
        match (condition, self.trip_mut()) {
            (Condition::Cut, Some(trip)) => trip.want(Need::Path),
            // A mend keeps to the old way, and may have had to cross dear ground for that.
            (Condition::Mended, Some(trip)) => trip.age += SECONDS_BETWEEN_REVIEWS / 2.0,
            _ => {}
        }
        self.look_again();
        self.measure(mesh);
    }

    /// Drags the corridor's end after a goal that has moved a little, or else asks for a path.
    fn follow_goal(&mut self, mesh: &NavMesh) {
        let (radius, height, remaining) = (self.settings.radius, self.settings.height, self.remaining());
        let super::agent::Task::Trip(trip) = &mut self.task else { return };
        let shift = std::mem::replace(&mut trip.followed, trip.goal).distance(trip.goal);
        trip.drift += shift;
        if shift > height {
            (trip.detour, self.booking, self.progress) = Default::default();
        }
        self.progress.forget_record();
        let is_close = |end: crate::Location| {
            let miss = mesh.up().to_y_up(end.point - trip.goal);
            let reach = self.settings.goal_reach.map_or(f32::INFINITY, |reach| reach.across);
            miss.with_y(0.0).length() <= reach.min(2.0 * radius) && miss.y.abs() <= height / 2.0
        };
        let can_drag = trip.drift <= height.max(remaining / 4.0) && !trip.falls_short;
        if can_drag && self.corridor.move_goal(mesh, &self.settings.filter, trip.goal).is_ok_and(is_close) {
            trip.target = self.corridor.end;
        } else {
            trip.want(Need::Path);
        }
        self.measure(mesh);
    }
}
