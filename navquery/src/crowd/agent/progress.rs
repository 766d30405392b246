//! The clocks by which an agent notices that it is getting nowhere.

/// The seconds without gain after which an agent says that it is held up.
pub(crate) const SECONDS_TO_BE_HELD_UP: f32 = 0.6;

/// An agent that has stalled for so many seconds takes the ground ahead of it for a passage.
pub(crate) const SECONDS_TO_JAM: f32 = 2.0;

/// One that goes back to its place waits so long for room before it presses, as its neighbours are going back too.
pub(crate) const SECONDS_OF_DEFERENCE: f32 = 2.0;

/// It slips for this long, and then until it overlaps nobody.
const SLIP_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// The ground made good since it last counted as a gain.
    pub(crate) gain: f32,
    /// The seconds since it gained.
    pub(crate) idle: f32,
    /// The seconds since it, or anyone ahead in its queue, gained.
    pub(crate) stalled: f32,
    /// The nearest that it has been to its goal, and how long it has walked since.
    pub(crate) record: f32,
    pub(crate) circling: f32,
    /// The seconds for which it has pressed on its pack in vain.
    pub(crate) pressing: f32,
    /// The seconds of slipping that are left.
    pub(crate) slip: f32,
}

impl Default for Progress {
    fn default() -> Self {
        Self { gain: 0.0, idle: 0.0, stalled: 0.0, record: f32::MAX, circling: 0.0, pressing: 0.0, slip: 0.0 }
    }
}

impl Progress {
    pub(crate) fn is_held_up(&self) -> bool {
        self.idle > SECONDS_TO_BE_HELD_UP
    }

    pub(crate) fn is_slipping(&self) -> bool {
        self.slip > 0.0
    }

    pub(crate) fn start_slipping(&mut self) {
        self.slip = SLIP_SECONDS;
    }

    pub(crate) fn forget_record(&mut self) {
        (self.record, self.circling) = (f32::MAX, 0.0);
    }
}
