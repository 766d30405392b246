//! What an agent knows of the way ahead, and how far it has come.

use crate::live::corridor::Waypoint;

/// What an agent knows of the way ahead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heading {
    pub(crate) waypoint: Waypoint,
    /// The steps until the waypoint is looked for again.
    pub(crate) life: u8,
    /// The length of the way beyond the waypoint.
    pub(crate) beyond: f32,
    /// The mileage at the end of the way. Mileage grows along the way, and is not upset by a goal that moves.
    pub(crate) last_mile: f32,
    /// The mileage up to which the way is known to be wide.
    pub(crate) wide_until: f32,
    pub(crate) coast: Coast,
}

/// For how long an agent can hold its velocity without looking at the mesh, and how fast the ground then rises.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coast {
    pub(crate) seconds: f32,
    pub(crate) climb: f32,
}

impl Heading {
    pub(crate) fn expire(&mut self) {
        (self.life, self.coast) = (0, Coast::default());
    }

    pub(crate) fn forget(&mut self) {
        self.expire();
        self.wide_until = f32::MIN;
    }
}
