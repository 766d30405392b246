//! The directions in which a leg may go on from its first cell, in exact integers.
//!
//! ```text
//!              . left
//!          .  ###
//!   parent . . . cell . . >    A wall beside the cell narrows the cone to the cell's side of it.
//!          .
//!              . right
//! ```

use glam::{I64Vec2, IVec2};

/// The directions strictly between two others. Offsets are from the centre of the leg's first cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Cone {
    right: IVec2,
    left: IVec2,
}

/// Positive if `b` points to the left of `a`.
#[inline]
fn turn(a: IVec2, b: IVec2) -> i64 {
    I64Vec2::from(a).perp_dot(b.into())
}

impl Cone {
    /// The directions that pass less than a cell from `cell`, measured along an axis.
    #[inline]
    pub(super) fn near(cell: IVec2) -> Self {
        let is_steep = cell.y.abs() > cell.x.abs();
        let across = if is_steep { IVec2::new(-cell.y.signum(), 0) } else { IVec2::new(0, cell.x.signum()) };
        if cell.x.abs() == cell.y.abs() {
            return Self::round([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|side| cell + side));
        }
        Self { right: cell - across, left: cell + across }
    }

    /// The narrowest cone round points that lie within half a turn of each other.
    #[inline]
    fn round(points: [IVec2; 4]) -> Self {
        points.into_iter().fold(Self { right: points[0], left: points[0] }, |cone, point| Self {
            right: if turn(cone.right, point) < 0 { point } else { cone.right },
            left: if turn(cone.left, point) > 0 { point } else { cone.left },
        })
    }

    #[inline]
    pub(super) fn contains(self, direction: IVec2) -> bool {
        turn(self.right, direction) > 0 && turn(self.left, direction) < 0
    }

    /// What two cones that overlap have in common.
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            right: if turn(self.right, other.right) > 0 { other.right } else { self.right },
            left: if turn(self.left, other.left) < 0 { other.left } else { self.left },
        }
    }

    /// The part that passes a closed cell on the same side as the direction `kept`. Empty if that hits it.
    pub(super) fn past(self, wall: IVec2, kept: IVec2) -> Self {
        let shadow =
            Self::round([(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|corner| 2 * wall + IVec2::from(corner)));
        let [right, left] = [shadow.right, shadow.left].map(|edge| turn(kept, edge));
        if right <= 0 && left >= 0 {
            return Self::default();
        }
        Self {
            right: if left < 0 && turn(self.right, shadow.left) > 0 { shadow.left } else { self.right },
            left: if right > 0 && turn(self.left, shadow.right) < 0 { shadow.right } else { self.left },
        }
    }
}
