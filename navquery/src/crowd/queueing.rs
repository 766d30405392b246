//! Keeps order among agents that go the same way.
//!
//! Who is ahead cannot be told from where two stand: at a door they come from both sides, and on a landing the
//! one in front is beside the one behind. So each shows where its way leads a few strides on, and the two are
//! compared there. The one behind leaves room, as in Tordeux, Chraibi and Seyfried, "Collision-free speed model
//! for pedestrian dynamics", 2016. Without that, a crush arches over its door.
//!
//! ```text
//!     A ╲    ███████
//!        ╲───b─a──→       a is farther on than b, so B lets A go first.
//!        ╱   ███████
//!      B╱
//! ```

use std::ops::ControlFlow;

use glam::{Vec2, Vec3Swizzles};

use super::{Agent, neighbours::Neighbour};

/// How far on agents are compared, in radii.
const FORESIGHT: f32 = 4.0;

/// Two go the same way if the cosine between their directions there is above this.
const SAME_WAY: f32 = 0.3;

/// The gap in a queue at rest, in radii, and the seconds in which an agent closes up to that.
const GAP: f32 = 0.4;
const SECONDS_TO_CLOSE: f32 = 0.3;

/// Where an agent's way leads a few strides on. It is all zero for one that is not on its way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prospect {
    /// From the agent's centre.
    pub(super) offset: Vec2,
    pub(super) direction: Vec2,
}

impl Prospect {
    /// Whether another agent, at `offset`, is ahead. `None` unless both are in one queue.
    pub(super) fn follows(self, other: Self, offset: Vec2) -> Option<bool> {
        let apart = offset + other.offset - self.offset;
        let is_queue = self.direction.dot(other.direction) > SAME_WAY
            && apart.length_squared() < 2.0 * offset.length_squared();
        is_queue.then(|| apart.dot(self.direction + other.direction) > 0.0)
    }

    /// The speed at which an agent that goes in this `direction` leaves room to one that it follows.
    pub(super) fn speed_behind(self, leader: &Neighbour, direction: Vec2, radius: f32) -> f32 {
        let (theirs, reach) = (&leader.face.motion, leader.touch + GAP * radius);
        let limit = |offset: Vec2, direction: Vec2, their_speed: f32| {
            let (along, across) = (offset.dot(direction), offset.perp_dot(direction));
            let depth_squared = reach * reach - across * across;
            match along > 0.0 && depth_squared > 0.0 {
                true => ((along - depth_squared.sqrt()) / SECONDS_TO_CLOSE + their_speed).max(0.0),
                false => f32::MAX,
            }
        };
        let (apart, onward) =
            (leader.offset + theirs.prospect.offset - self.offset, theirs.wish.normalize_or_zero());
        let now = limit(leader.offset, direction, theirs.velocity.dot(direction));
        now.min(limit(
            apart,
            (self.direction + theirs.prospect.direction).normalize_or_zero(),
            theirs.velocity.dot(onward),
        ))
    }
}

impl Agent {
    pub(super) fn prospect(&self) -> Prospect {
        let (position, mut left) = (self.corridor.point.xz(), FORESIGHT * self.settings.radius);
        let (direction, distance) = (self.heading.waypoint.point - position).normalize_and_length();
        let mut prospect = Prospect { offset: direction * left, direction };
        if distance < left {
            // A way that ends is carried straight on.
            _ = self.corridor.trace(|stretch| {
                let (direction, length) = (stretch.to - stretch.from).normalize_and_length();
                if length > 0.0 && stretch.link.is_none() {
                    prospect = Prospect { offset: stretch.from + direction * left - position, direction };
                    left -= length;
                }
                if left > 0.0 && stretch.link.is_none() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        }
        prospect
    }
}
