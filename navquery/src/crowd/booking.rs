//! An agent's request for a passage, and how that stands.

use super::{lane::Lane, refuge::Retreat};

/// A lane is surveyed afresh this often, in case the agent has been pushed off it.
const LANE_LIFE: f32 = 1.0;

/// An agent's business with one passage.
#[derive(Clone, Debug)]
pub(super) struct Booking {
    pub(super) lane: Lane,
    pub(super) turn: Turn,
    /// The round in which it was first heard.
    pub(super) ticket: Option<u64>,
    /// The round in which the stream that it is part of was given the right of way.
    pub(super) stream: u64,
    /// The round before which it is no use to look for a refuge again.
    pub(super) adjourned_until: u64,
    /// How many times running it has found no way out.
    pub(super) failures: u8,
    /// The mileage up to which its way counts as a passage, however wide.
    pub(super) jammed_until: f32,
    /// The seconds until the lane is surveyed again, and the greatest mileage since it last was.
    pub(super) life: f32,
    pub(super) mileage: f32,
    /// Whether the lane has been granted as it is, and so conflicts with no other of which that is true.
    pub(super) is_settled: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Turn {
    /// It walks on until the next round.
    Asking,
    Granted,
    Waiting,
    Retreating(Retreat),
}

impl Default for Booking {
    fn default() -> Self {
        let (lane, turn) = (Lane::default(), Turn::Asking);
        Self {
            lane,
            turn,
            ticket: None,
            failures: 0,
            stream: 0,
            adjourned_until: 0,
            jammed_until: f32::MIN,
            life: 0.0,
            mileage: 0.0,
            is_settled: false,
        }
    }
}

impl Booking {
    pub(super) fn expire(&mut self) {
        self.life = 0.0;
    }

    /// Lets time pass. True if the lane is out of date, as it is once the agent has lost ground.
    pub(super) fn age(&mut self, seconds: f32, mileage: f32, radius: f32) -> bool {
        (self.life, self.mileage) = (self.life - seconds, self.mileage.max(mileage));
        self.life <= 0.0 || mileage < self.mileage - radius
    }

    pub(super) fn renew(&mut self, lane: Lane, mileage: f32) {
        (self.lane, self.life, self.mileage, self.is_settled) = (lane, LANE_LIFE, mileage, false);
    }
}
