//! One agent: what it has been told, where it stands, and what it shows the others.

mod body;
mod booking;
mod heading;
mod motion;
mod progress;
mod settings;
mod signal;
mod state;
mod transit;
mod trip;
mod walls;

use std::ops::ControlFlow;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub(crate) use body::{Body, Clearance};
pub(crate) use booking::{Booking, Retreat, Turn};
pub(crate) use heading::{Coast, Heading};
pub(crate) use motion::{Claim, Motion, Outlook, Urgency};
pub(crate) use progress::{Progress, SECONDS_OF_DEFERENCE, SECONDS_TO_BE_HELD_UP, SECONDS_TO_JAM};
pub use settings::{AgentSettings, CrowdError};
pub(crate) use signal::{Halt, MOST_NEIGHBOURS, Nearest, Signal, Stance};
pub use state::AgentState;
pub(crate) use transit::{Leg, Transit, Width};
pub(crate) use trip::{Detour, Need, Request, Stage, Trip};
pub(crate) use walls::{Circle, Walls};

use crate::{
    Filter, NavMesh, Up,
    live::{Corridor, Crossing},
    plan,
};

/// What the game last told an agent to do.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Idle,
    Driven(Vec2),
    Trip(Trip),
}

/// What is under an agent's feet.
#[derive(Clone, Debug)]
pub(crate) enum Support {
    Ground,
    Link(Box<OnLink>),
    Stranded,
}

/// The corridor is already at the far end.
#[derive(Clone, Debug)]
pub(crate) struct OnLink {
    pub(crate) crossing: Crossing,
    /// Where the agent is, in the Y-up frame.
    pub(crate) point: Vec3,
    pub(crate) hung: f32,
}

/// A member of a [`Crowd`](crate::crowd::Crowd).
#[derive(Clone, Debug)]
pub struct Agent {
    pub(crate) settings: AgentSettings,
    pub(crate) task: Task,
    pub(crate) support: Support,
    pub(crate) corridor: Corridor,
    pub(crate) heading: Heading,
    pub(crate) motion: Motion,
    /// The velocity that it chose in the last step.
    pub(crate) desired: Vec2,
    /// How far the game has moved it since the last step, if it has.
    pub(crate) carried: Option<Vec2>,
    pub(crate) progress: Progress,
    /// Its business with the narrow passage that it is in or near.
    pub(crate) booking: Option<Box<Booking>>,
    pub(crate) nearest: Nearest,
    pub(crate) walls: Walls,
    pub(crate) up: Up,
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

    /// The velocity that it chose in the last step, whether or not the game [moved it](crate::crowd::Crowd::set_position).
    pub fn desired_velocity(&self) -> Vec3 {
        self.up.from_y_up(plan::lift(self.desired, 0.0))
    }

    /// The goal that it was last given.
    pub fn goal(&self) -> Option<Vec3> {
        self.trip().map(|trip| trip.goal)
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        match (&self.support, &self.task) {
            (Support::Link(on_link), _) => AgentState::Crossing(on_link.crossing),
            (Support::Stranded, _) => AgentState::Stranded,
            (Support::Ground, Task::Idle) => AgentState::Idle,
            (Support::Ground, Task::Driven(_)) => AgentState::Driven,
            (Support::Ground, Task::Trip(trip)) => trip.state(),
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
}

impl Agent {
    pub(crate) fn new(settings: AgentSettings, corridor: Corridor, up: Up) -> Self {
        Self {
            settings,
            task: Task::Idle,
            support: Support::Ground,
            corridor,
            heading: Heading::default(),
            motion: Motion::default(),
            desired: Vec2::ZERO,
            carried: None,
            progress: Progress::default(),
            booking: None,
            nearest: Nearest::default(),
            walls: Walls::default(),
            up,
        }
    }

    pub(crate) fn point(&self) -> Vec3 {
        if let Support::Link(on_link) = &self.support { on_link.point } else { self.corridor.point }
    }

    pub(crate) fn trip(&self) -> Option<&Trip> {
        if let Task::Trip(trip) = &self.task { Some(trip) } else { None }
    }

    pub(crate) fn trip_mut(&mut self) -> Option<&mut Trip> {
        if let Task::Trip(trip) = &mut self.task { Some(trip) } else { None }
    }

    pub(crate) fn turn(&self) -> Option<&Turn> {
        self.booking.as_ref().map(|booking| &booking.turn)
    }

    pub(crate) fn is_travelling(&self) -> bool {
        self.trip().is_some_and(|trip| matches!(trip.stage, Stage::Outbound | Stage::Returning))
    }

    pub(crate) fn is_giving_way(&self) -> bool {
        matches!(self.turn(), Some(Turn::Waiting | Turn::Retreating(_)))
    }

    pub(crate) fn is_obstructed(&self) -> bool {
        self.trip().is_some_and(|trip| trip.obstruction().is_some())
    }

    /// Forgets what it has seen of the mesh and the corridor.
    pub(crate) fn look_again(&mut self) {
        self.heading.forget();
        self.walls.forget();
        if let Some(booking) = &mut self.booking {
            booking.expire();
        }
    }

    /// Drops its plans, but not its goal.
    pub(crate) fn start_over(&mut self) {
        if let Some(trip) = self.trip_mut() {
            *trip = Trip::new(trip.goal);
        }
        self.booking.take_if(|_| !matches!(self.support, Support::Link(_)));
        self.look_again();
    }

    pub(crate) fn drop_trip(&mut self, task: Task) {
        if let Task::Trip(_) = std::mem::replace(&mut self.task, task) {
            self.corridor.stop();
            self.start_over();
        }
    }

    pub(crate) fn body(&self, place: usize) -> Body {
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

    pub(crate) fn signal(&self) -> Signal {
        let halt = self.trip().map_or(Halt::None, Trip::halt);
        Signal {
            motion: self.motion,
            stance: self.stance(),
            priority: self.settings.priority,
            stalled: self.progress.stalled,
            halt,
        }
    }

    /// Whether the game decides how it moves.
    fn is_steered(&self) -> bool {
        self.carried.is_some() || matches!(self.task, Task::Driven(_))
    }

    pub(crate) fn stance(&self) -> Stance {
        match self.support {
            Support::Link(_) => Stance::Crossing,
            Support::Stranded => Stance::Fixed,
            Support::Ground if !self.settings.avoids || self.settings.speed == 0.0 => Stance::Fixed,
            Support::Ground if self.progress.is_slipping() => Stance::Slipping,
            Support::Ground if self.is_travelling() && !self.is_obstructed() && !self.is_giving_way() => {
                Stance::Walking
            }
            Support::Ground if self.trip().is_none() && self.is_steered() => Stance::Fixed,
            Support::Ground if self.settings.holds_position && !self.is_travelling() => Stance::Fixed,
            Support::Ground => Stance::Standing,
        }
    }

    /// The length of its corridor.
    pub(crate) fn remaining(&self) -> f32 {
        self.corridor.point.xz().distance(self.heading.waypoint.point) + self.heading.beyond
    }

    pub(crate) fn mileage(&self) -> f32 {
        self.heading.last_mile - self.remaining()
    }

    /// Measures a corridor that has changed, and carries the mileage on from where it was.
    pub(crate) fn measure(&mut self, mesh: &NavMesh) {
        let (mileage, length) = (self.mileage(), self.corridor.length(mesh));
        let waypoint = self.corridor.waypoint(mesh);
        self.heading = Heading {
            waypoint,
            life: 0,
            beyond: (length - waypoint.point.distance(self.corridor.point.xz())).max(0.0),
            last_mile: mileage + length,
            wide_until: self.heading.wide_until.min(self.heading.last_mile),
            coast: Coast::default(),
        };
    }

    /// How much farther from walls it likes to be than the mesh keeps it.
    pub(crate) fn margin(&self, mesh: &NavMesh) -> f32 {
        (self.settings.radius - mesh.agent_radius()).max(0.0) + self.settings.corner_margin
    }

    pub(crate) fn outlook(&self) -> Outlook {
        let (position, mut left) = (self.corridor.point.xz(), Outlook::FORESIGHT * self.settings.radius);
        let (direction, distance) = (self.heading.waypoint.point - position).normalize_and_length();
        let mut outlook = Outlook { offset: direction * left, direction };
        if distance < left {
            // A way that ends is carried straight on.
            _ = self.corridor.trace(|stretch| {
                let (direction, length) = (stretch.to - stretch.from).normalize_and_length();
                if length > 0.0 && stretch.link.is_none() {
                    outlook = Outlook { offset: stretch.from + direction * left - position, direction };
                    left -= length;
                }
                if left > 0.0 && stretch.link.is_none() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        }
        outlook
    }

    /// The filter that it walks by.
    pub(crate) fn fence(&self) -> &Filter {
        self.walls.fence.as_ref().unwrap_or(&self.settings.filter)
    }

    /// Whether it books passages, and gives way to those who have.
    pub(crate) fn takes_turns(&self) -> bool {
        self.settings.avoids && !self.progress.is_slipping()
    }
}
