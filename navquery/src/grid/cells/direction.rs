//! The 27 cells of a 3×3×3 block, numbered so that a set of them fits in one word.

use glam::IVec3;

// The roots are rounded to 32 binary places. Sums of them are then exact, so paths made of the same
// steps in another order cost the same to the bit, and ties stay ties.
const PLACES: f64 = (1_u64 << 32) as f64;
pub(crate) const ROOT_2: f64 = 6_074_001_000.0 / PLACES;
pub(crate) const ROOT_3: f64 = 7_439_101_574.0 / PLACES;

/// A step to a neighbouring cell, or no step at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

/// For each axis, the cells of the block's middle plane across it, and the change in number along it.
const AXES: [(u32, u32); 3] = [(0o222_222_222, 1), (0o070_070_070, 3), (0o000_777_000, 9)];

/// Each direction's step, length and common neighbours. With 32 entries, a masked index needs no check.
const TABLES: ([IVec3; 32], [f64; 32], [u32; 32]) = {
    const fn near(side: i32, (middle, stride): (u32, u32)) -> u32 {
        middle | if side <= 0 { middle >> stride } else { 0 } | if side >= 0 { middle << stride } else { 0 }
    }
    let (mut steps, mut lengths, mut common) = ([IVec3::ZERO; 32], [0.0; 32], [0; 32]);
    let mut number = 0;
    while number < 27 {
        let (x, y, z) = (number as i32 % 3 - 1, number as i32 / 3 % 3 - 1, number as i32 / 9 - 1);
        steps[number] = IVec3::new(x, y, z);
        lengths[number] = [0.0, 1.0, ROOT_2, ROOT_3][(x * x + y * y + z * z) as usize];
        common[number] =
            if number == 13 { 0 } else { near(x, AXES[0]) & near(y, AXES[1]) & near(z, AXES[2]) };
        number += 1;
    }
    (steps, lengths, common)
};

impl Direction {
    pub(crate) const NONE: Self = Self(13);

    /// The direction with the same signs as `offset`.
    #[inline]
    pub(crate) fn towards(offset: IVec3) -> Self {
        Self((offset.signum().dot(IVec3::new(1, 3, 9)) + 13) as u8)
    }

    /// The last step of the path that covers `offset` with its most diagonal steps first.
    #[inline]
    pub(crate) fn last_step(offset: IVec3) -> Self {
        let longest = offset.abs().cmpeq(IVec3::splat(offset.abs().max_element()));
        Self::towards(IVec3::select(longest, offset, IVec3::ZERO))
    }

    #[inline]
    pub(crate) fn number(self) -> usize {
        usize::from(self.0) % 32
    }

    #[inline]
    pub(crate) fn step(self) -> IVec3 {
        TABLES.0[self.number()]
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        TABLES.1[self.number()]
    }

    /// The cells of the block that are within a step of the one in this direction. None for no step.
    #[inline]
    pub(crate) fn common_neighbours(self) -> Directions {
        Directions(TABLES.2[self.number()])
    }

    pub(crate) fn reversed(self) -> Self {
        Self(26 - self.0)
    }
}

/// A set of directions, which is also a set of cells around a centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directions(pub(crate) u32);

impl Directions {
    /// The whole block, centre included.
    pub(crate) const BLOCK: Self = Self((1 << 27) - 1);
    /// Every step.
    pub(crate) const STEPS: Self = Self(Self::BLOCK.0 & !(1 << 13));
    /// The steps along one axis.
    pub(crate) const STRAIGHT: Self = Self(1 << 4 | 1 << 10 | 1 << 12 | 1 << 14 | 1 << 16 | 1 << 22);
    /// The steps within a grid.
    pub(crate) const FLAT: Self = Self(Self::STEPS.0 & 0o777 << 9);

    #[inline]
    pub(crate) fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.0 & 1 == 1
    }

    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Given the open cells of a block, the steps from its centre that cut no corner.
    ///
    /// A step needs the whole box that it spans. Axis by axis, a closed cell in the middle plane
    /// rules out the cells on both sides of it.
    #[inline]
    pub(crate) fn legal_steps(self) -> Self {
        let mut open = self.0;
        for (middle_plane, stride) in AXES {
            let middle = open & middle_plane;
            open &= middle | middle << stride | middle >> stride;
        }
        Self(open).and(Self::STEPS)
    }
}

impl From<Direction> for Directions {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self(1 << direction.0)
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |set, direction| set | 1 << direction.0))
    }
}

impl IntoIterator for Directions {
    type Item = Direction;
    type IntoIter = Members;

    #[inline]
    fn into_iter(self) -> Members {
        Members(self.0)
    }
}

/// The members of a [`Directions`], in order.
#[derive(Clone)]
pub(crate) struct Members(u32);

impl Iterator for Members {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let lowest = (self.0 != 0).then(|| Direction(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
