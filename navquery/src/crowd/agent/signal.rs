//! What an agent shows the others, and which of them it has in view.

use glam::Vec3;

use super::Motion;

/// As many as can touch an agent of their own size, and two more.
pub(crate) const MOST_NEIGHBOURS: usize = 8;

/// What an agent shows the others during a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signal {
    pub(crate) motion: Motion,
    pub(crate) stance: Stance,
    pub(crate) priority: u8,
    /// See `Progress::stalled`.
    pub(crate) stalled: f32,
    pub(crate) halt: Halt,
}

/// What the others can expect of an agent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stance {
    Walking,
    /// It has nowhere to go, or must wait its turn, and makes room.
    #[default]
    Standing,
    /// It makes room for nobody.
    Fixed,
    /// It is on a link. It makes no room either, but will soon be gone.
    Crossing,
    /// It passes through those who could move.
    Slipping,
}

/// Why an agent has stopped, for those who come up behind it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Halt {
    #[default]
    None,
    Pack {
        target: Vec3,
        pack: u32,
    },
    /// It waits for one who stands here and will not move.
    Obstruction(Vec3),
}

/// The nearest few bodies that an agent last saw, by the gap to them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Nearest {
    pub(crate) places: [u32; MOST_NEIGHBOURS],
    pub(crate) count: u8,
    /// The least gap to any that had to be left out.
    pub(crate) unseen: f32,
    /// The seconds until others could matter.
    pub(crate) lasts: f32,
    /// The seconds before which nobody can come close.
    pub(crate) calm: f32,
}

impl Nearest {
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        self.places.iter().take(self.count.into()).map(|&place| place as usize)
    }

    /// The speed at which it cannot run into any that it has left out, such as a giant in a mob may.
    pub(crate) fn safe_speed(&self, seconds: f32) -> f32 {
        if self.unseen < 0.0 { f32::MAX } else { self.unseen / (2.0 * seconds) }
    }
}
