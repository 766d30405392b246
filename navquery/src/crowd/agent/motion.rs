//! How an agent moves, how it would like to, and its right of way.

use glam::Vec2;

/// A claim lapses after passing through so many hands, in case it is going round in a circle.
const MOST_HANDS: u16 = 64;

/// Two go the same way if the cosine between their directions there is above this.
const SAME_WAY: f32 = 0.3;

/// What an agent's neighbours know of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    pub(crate) velocity: Vec2,
    /// The velocity that it would have liked.
    pub(crate) wish: Vec2,
    pub(crate) claim: Claim,
    /// From 0 to 1, how much it has been held up of late.
    pub(crate) impatience: f32,
    pub(crate) outlook: Outlook,
    /// Whether it hangs back for one ahead, and so presses on nobody.
    pub(crate) is_queueing: bool,
    /// Whether it is by a wall, or follows one who is. Elsewhere it is better to go round than to queue.
    pub(crate) is_hemmed_in: bool,
    /// The seconds for which it will make no room, as it was being pressed into a wall.
    pub(crate) defiance: f32,
}

impl Motion {
    pub(crate) fn is_impatient(&self) -> bool {
        self.impatience > 0.5
    }
}

/// Why an agent wants others out of its way, the strongest first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Urgency {
    /// It will not make room itself.
    Forced,
    /// It is getting out of a corner.
    Defiant,
    Retreating,
    InPassage,
    Outbound,
    Returning,
    None,
}

/// A right of way. The lesser is the stronger.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Claim {
    /// Its source's urgency and priority, as one number.
    pub(crate) rank: u16,
    /// How far its source has to go.
    pub(crate) distance: f32,
    pub(crate) source: u32,
    /// How many times it has been passed on. This must not weaken it, or two queues could meet as equals.
    pub(crate) hands: u16,
}

impl Default for Claim {
    fn default() -> Self {
        Self::new(Urgency::None, 0, 0.0, 0)
    }
}

impl Claim {
    /// The rank of one that has nowhere to go.
    pub(crate) const STANDING: u16 = u16::MAX;

    pub(crate) fn new(urgency: Urgency, priority: u8, distance: f32, source: u32) -> Self {
        let rank = match urgency {
            Urgency::Forced | Urgency::Defiant | Urgency::Retreating => urgency as u16,
            Urgency::InPassage | Urgency::Outbound | Urgency::Returning => {
                u16::from(!priority) * 8 + urgency as u16
            }
            Urgency::None => Self::STANDING,
        };
        Self { rank, distance, source, hands: 0 }
    }

    pub(crate) fn outranks(self, own: Self) -> bool {
        self < own && self.rank != Self::STANDING && self.source != own.source && self.hands < MOST_HANDS
    }
}

/// Where an agent's way leads a few strides on. It is all zero for one that is not on its way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    /// From the agent's centre.
    pub(crate) offset: Vec2,
    pub(crate) direction: Vec2,
}

impl Outlook {
    /// How far on agents are compared, in radii.
    pub(crate) const FORESIGHT: f32 = 4.0;

    /// From this agent to another, once both have gone equally far. The other's radius is `wider_by` more.
    pub(crate) fn apart(self, other: Self, offset: Vec2, wider_by: f32) -> Vec2 {
        let narrower = if wider_by > 0.0 { self } else { other };
        offset + other.offset - self.offset - narrower.direction * (Self::FORESIGHT * wider_by)
    }

    /// Whether another agent, at `offset`, is ahead. `None` unless both are in one queue.
    pub(crate) fn follows(self, other: Self, offset: Vec2, wider_by: f32) -> Option<bool> {
        let apart = self.apart(other, offset, wider_by);
        let is_queue = self.direction.dot(other.direction) > SAME_WAY
            && apart.length_squared() < 2.0 * offset.length_squared();
        is_queue.then(|| apart.dot(self.direction + other.direction) > 0.0)
    }
}
