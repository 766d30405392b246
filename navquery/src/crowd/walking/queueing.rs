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

use glam::Vec2;

use super::neighbours::Neighbour;
use crate::crowd::agent::Outlook;

/// The gap in a queue at rest, in radii, and the seconds in which an agent closes up to that.
const GAP: f32 = 0.4;
const SECONDS_TO_CLOSE: f32 = 0.3;

impl Outlook {
    /// The speed at which an agent that goes in this `direction` leaves room to one that it follows.
    pub(super) fn speed_behind(self, leader: &Neighbour, direction: Vec2, radius: f32) -> f32 {
        let (theirs, reach) = (&leader.signal.motion, leader.touch + GAP * radius);
        let limit = |offset: Vec2, direction: Vec2, their_speed: f32| {
            let (along, across) = (offset.dot(direction), offset.perp_dot(direction));
            let depth_squared = reach * reach - across * across;
            match along > 0.0 && depth_squared > 0.0 {
                true => ((along - depth_squared.sqrt()) / SECONDS_TO_CLOSE + their_speed).max(0.0),
                false => f32::MAX,
            }
        };
        let (apart, onward) = (
            self.apart(theirs.outlook, leader.offset, leader.wider_by(radius)),
            theirs.wish.normalize_or_zero(),
        );
        let now = limit(leader.offset, direction, theirs.velocity.dot(direction));
        now.min(limit(
            apart,
            (self.direction + theirs.outlook.direction).normalize_or_zero(),
            theirs.velocity.dot(onward),
        ))
    }
}
