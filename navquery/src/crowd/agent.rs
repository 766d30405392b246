//! One agent: what it has been told, where it stands, and what it shows the others.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    AgentSettings,
    booking::{Booking, Turn},
    crossing::OnLink,
    heading::Heading,
    neighbours::{Body, Face, Glance, Sign, Stance},
    progress::Progress,
    steering::Motion,
    trip::{Stage, Trip},
    walls::Walls,
};
use crate::{
    Up,
    live::{Corridor, Crossing},
    plan,
};

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no goal. It makes room for others, and stays where that leaves it.
    Idle,
    /// It waits its turn for a path, and meanwhile follows what is left of the last one.
    Planning,
    /// It is on its way, though it may be [held up](Agent::is_held_up).
    Moving,
    /// It is on a link.
    Crossing(Crossing),
    /// It is at its goal, or in the pack round it. It makes room for others, and then goes back.
    Arrived,
    /// It is as near as it can get, and will try again when the mesh changes.
    Blocked,
    /// It has lost the ground under it, and waits for that to come back.
    Stranded,
    /// It moves at the velocity that the game [gave it](super::Crowd::set_velocity).
    Driven,
}

/// What the game last told an agent to do.
#[derive(Clone, Debug)]
pub(super) enum Task {
    Idle,
    Driven(Vec2),
    Trip(Trip),
}

/// What is under an agent's feet.
#[derive(Clone, Debug)]
pub(super) enum Footing {
    Ground,
    Link(Box<OnLink>),
    Stranded,
}

/// A member of a [`Crowd`](super::Crowd).
#[derive(Clone, Debug)]
pub struct Agent {
    pub(super) settings: AgentSettings,
    pub(super) task: Task,
    pub(super) footing: Footing,
    pub(super) corridor: Corridor,
    pub(super) heading: Heading,
    pub(super) motion: Motion,
    /// The velocity that it chose in the last step.
    pub(super) desired: Vec2,
    /// How far the game has moved it since the last step, if it has.
    pub(super) carried: Option<Vec2>,
    pub(super) progress: Progress,
    /// Its business with the narrow passage that it is in or near.
    pub(super) booking: Option<Box<Booking>>,
    pub(super) glance: Glance,
    pub(super) walls: Walls,
    pub(super) up: Up,
}

impl Agent {
    /// Where its feet are, in the level's axes.
    pub fn position(&self) -> Vec3 {
        self.up.from_y_up(self.point())
    }

    /// Its velocity over the ground in the last step, with no part along the up axis.
    pub fn velocity(&self) -> Vec3 {
        self.up.from_y_up(plan::lift(self.motion.velocity, 0.0))
    }

    /// The velocity that it chose in the last step, whether or not the game [moved it](super::Crowd::set_position).
    pub fn desired_velocity(&self) -> Vec3 {
        self.up.from_y_up(plan::lift(self.desired, 0.0))
    }

    /// The goal that it was last given.
    pub fn goal(&self) -> Option<Vec3> {
        self.trip().map(|trip| trip.goal)
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        match (&self.footing, &self.task) {
            (Footing::Link(on_link), _) => AgentState::Crossing(on_link.crossing),
            (Footing::Stranded, _) => AgentState::Stranded,
            (Footing::Ground, Task::Idle) => AgentState::Idle,
            (Footing::Ground, Task::Driven(_)) => AgentState::Driven,
            (Footing::Ground, Task::Trip(trip)) => trip.state(),
        }
    }

    /// How far it is from the end of its path, as seen from above but for links. `None` until it has a path.
    pub fn remaining_distance(&self) -> Option<f32> {
        let on_link = self.point().distance(self.corridor.point);
        self.trip().is_some_and(Trip::has_path).then(|| on_link + self.remaining())
    }

    /// Whether it has somewhere to go and is not getting there: it queues, gives way, or waits at a link.
    pub fn is_held_up(&self) -> bool {
        self.is_travelling() && (self.is_giving_way() || self.is_obstructed() || self.progress.is_held_up())
    }

    /// Its size and abilities.
    pub fn settings(&self) -> &AgentSettings {
        &self.settings
    }

    /// The way that it means to take.
    pub fn corridor(&self) -> &Corridor {
        &self.corridor
    }

    pub(super) fn new(settings: AgentSettings, corridor: Corridor, up: Up) -> Self {
        Self {
            settings,
            task: Task::Idle,
            footing: Footing::Ground,
            corridor,
            heading: Heading::default(),
            motion: Motion::default(),
            desired: Vec2::ZERO,
            carried: None,
            progress: Progress::default(),
            booking: None,
            glance: Glance::default(),
            walls: Walls::default(),
            up,
        }
    }

    pub(super) fn point(&self) -> Vec3 {
        if let Footing::Link(on_link) = &self.footing { on_link.point } else { self.corridor.point }
    }

    pub(super) fn trip(&self) -> Option<&Trip> {
        if let Task::Trip(trip) = &self.task { Some(trip) } else { None }
    }

    pub(super) fn trip_mut(&mut self) -> Option<&mut Trip> {
        if let Task::Trip(trip) = &mut self.task { Some(trip) } else { None }
    }

    pub(super) fn turn(&self) -> Option<&Turn> {
        self.booking.as_ref().map(|booking| &booking.turn)
    }

    pub(super) fn is_travelling(&self) -> bool {
        self.trip().is_some_and(|trip| matches!(trip.stage, Stage::Outbound | Stage::Returning))
    }

    pub(super) fn is_giving_way(&self) -> bool {
        matches!(self.turn(), Some(Turn::Waiting | Turn::Retreating(_)))
    }

    pub(super) fn is_obstructed(&self) -> bool {
        self.trip().is_some_and(|trip| trip.obstruction().is_some())
    }

    /// Forgets what it has seen of the mesh and the corridor.
    pub(super) fn look_again(&mut self) {
        self.heading.forget();
        self.walls.forget();
        if let Some(booking) = &mut self.booking {
            booking.expire();
        }
    }

    /// Drops its plans, but not its goal.
    pub(super) fn start_over(&mut self) {
        if let Some(trip) = self.trip_mut() {
            *trip = Trip::new(trip.goal);
        }
        self.booking.take_if(|_| !matches!(self.footing, Footing::Link(_)));
        self.look_again();
    }

    pub(super) fn drop_trip(&mut self, task: Task) {
        if let Task::Trip(_) = std::mem::replace(&mut self.task, task) {
            self.corridor.stop();
            self.start_over();
        }
    }

    pub(super) fn body(&self, place: usize) -> Body {
        let (point, AgentSettings { radius, height, speed, groups, ignores, .. }) =
            (self.point(), &self.settings);
        Body {
            place: place as u32,
            centre: point.xz(),
            radius: *radius,
            feet: point.y,
            head: point.y + height,
            speed: if self.is_steered() { speed.max(self.motion.velocity.length()) } else { *speed },
            groups: *groups,
            ignores: *ignores,
        }
    }

    pub(super) fn face(&self) -> Face {
        let sign = self.trip().map_or(Sign::None, Trip::sign);
        Face {
            motion: self.motion,
            stance: self.stance(),
            priority: self.settings.priority,
            stalled: self.progress.stalled,
            sign,
        }
    }

    /// Whether the game decides how it moves.
    fn is_steered(&self) -> bool {
        self.carried.is_some() || matches!(self.task, Task::Driven(_))
    }

    pub(super) fn stance(&self) -> Stance {
        match self.footing {
            Footing::Link(_) => Stance::Crossing,
            Footing::Stranded => Stance::Fixed,
            Footing::Ground if !self.settings.avoids || self.settings.speed == 0.0 => Stance::Fixed,
            Footing::Ground if self.progress.is_slipping() => Stance::Slipping,
            Footing::Ground if self.is_travelling() && !self.is_obstructed() && !self.is_giving_way() => {
                Stance::Walking
            }
            Footing::Ground if self.trip().is_none() && self.is_steered() => Stance::Fixed,
            Footing::Ground if self.settings.holds_position && !self.is_travelling() => Stance::Fixed,
            Footing::Ground => Stance::Standing,
        }
    }
}
