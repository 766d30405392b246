//! An agent's request for a passage, and how that stands.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Transit;

/// A transit is surveyed afresh this often, in case the agent has been pushed off it.
const TRANSIT_LIFE: f32 = 1.0;

/// An agent's business with one passage.
#[derive(Clone, Debug)]
pub(crate) struct Booking {
    pub(crate) transit: Transit,
    pub(crate) turn: Turn,
    /// The round in which it was first decided.
    pub(crate) ticket: Option<u64>,
    /// The round in which the stream that it is part of was given the right of way.
    pub(crate) stream: u64,
    /// The round before which it is no use to look for a refuge again.
    pub(crate) retry_round: u64,
    /// How many times running it has found no way out.
    pub(crate) failures: u8,
    /// The mileage up to which its way counts as a passage, however wide.
    pub(crate) jammed_until: f32,
    /// The seconds until the transit is surveyed again, and the greatest mileage since it last was.
    pub(crate) life: f32,
    pub(crate) mileage: f32,
    /// Whether the transit has been granted as it is, and so conflicts with no other of which that is true.
    pub(crate) is_settled: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Turn {
    /// It walks on until the next round.
    Asking,
    Granted,
    Waiting,
    Retreating(Retreat),
}

impl Default for Booking {
    fn default() -> Self {
        let (transit, turn) = (Transit::default(), Turn::Asking);
        Self {
            transit,
            turn,
            ticket: None,
            failures: 0,
            stream: 0,
            retry_round: 0,
            jammed_until: f32::MIN,
            life: 0.0,
            mileage: 0.0,
            is_settled: false,
        }
    }
}

impl Booking {
    pub(crate) fn expire(&mut self) {
        self.life = 0.0;
    }

    /// Lets time pass. True if the transit is out of date, as it is once the agent has lost ground.
    pub(crate) fn age(&mut self, seconds: f32, mileage: f32, radius: f32) -> bool {
        (self.life, self.mileage) = (self.life - seconds, self.mileage.max(mileage));
        self.life <= 0.0 || mileage < self.mileage - radius
    }

    pub(crate) fn renew(&mut self, transit: Transit, mileage: f32) {
        (self.transit, self.life, self.mileage, self.is_settled) = (transit, TRANSIT_LIFE, mileage, false);
    }
}

/// The way to a refuge.
#[derive(Clone, Debug)]
pub(crate) struct Retreat {
    /// The refuge first, and the next point last.
    pub(crate) points: Vec<Vec3>,
    /// The transit that it needs cleared, if it is cornered.
    pub(crate) transit: Option<Transit>,
}

impl Retreat {
    pub(crate) fn refuge(&self) -> Vec3 {
        self.points.first().copied().unwrap_or_default()
    }

    /// The point to make for, and about how far it is to the refuge.
    pub(crate) fn aim(&self, position: Vec2, radius: f32) -> (Vec2, f32) {
        let next = self.points.last().map_or(position, |point| point.xz());
        (next, next.distance(position) + radius * self.points.len().saturating_sub(1) as f32)
    }

    pub(crate) fn is_over(&self, point: Vec3, radius: f32) -> bool {
        self.points.len() <= 1 && self.refuge().xz().distance(point.xz()) < radius / 4.0
    }

    /// Drops the points that the agent has come to or passed.
    pub(crate) fn trim(&mut self, position: Vec3, radius: f32) {
        let distance = |point: Vec3| point.xz().distance(position.xz());
        while let [.., after, next] = self.points[..]
            && (distance(next) < 1.25 * radius || distance(after) < distance(next).min(2.0 * radius))
        {
            self.points.pop();
        }
        if let Some(transit) = &mut self.transit {
            transit.trim(-(self.points.len() as f32 + 1.0));
        }
    }
}
