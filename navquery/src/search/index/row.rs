//! One waypoint's costs from all the landmarks.

/// More make better estimates, and this many fill one cache line.
pub(crate) const LANDMARKS: usize = 32;

/// A cost from each landmark, in steps. They are signed because every processor can compare those in bulk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i16; LANDMARKS]);

impl Row {
    /// Out of every landmark's reach.
    pub(crate) const UNREACHED: Self = Self([i16::MAX; LANDMARKS]);

    /// Combines two rows, landmark by landmark.
    #[inline(always)]
    pub(crate) fn zip(&self, other: &Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        let mut row = *self;
        row.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = combine(*own, other));
        row
    }

    /// The most by which any cost lies below `least` or above `most`, or else 0.
    #[inline(always)]
    pub(crate) fn steps_outside(&self, least: &Self, most: &Self) -> i16 {
        let gaps = least.zip(self, i16::saturating_sub).zip(&self.zip(most, i16::saturating_sub), i16::max);
        gaps.0.into_iter().fold(0, i16::max)
    }
}
