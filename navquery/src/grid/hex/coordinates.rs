//! Axial coordinates, in which hexagons are easy to reckon with, and offset ones, in which they fill a rectangle.
//!
//! ```text
//!   axial q,r             offset column,row, with pointy tops and the odd rows shifted
//!   0,0  1,0  2,0         0,0  1,0  2,0
//!     0,1  1,1  2,1         0,1  1,1  2,1
//!  -1,2  0,2  1,2         0,2  1,2  2,2
//! ```

use glam::{DVec2, IVec2, Vec2, Vec2Swizzles};

/// The distance between two rows of hexagons whose centres are 1 apart: half the root of 3.
const ROW: f64 = 0.866_025_403_784_438_6;

/// A hexagon, in axial coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hex {
    /// Rises along x.
    pub q: i32,
    /// Rises along y.
    pub r: i32,
}

impl Hex {
    /// Each is a sixth of a turn on from the last.
    pub(super) const STEPS: [Self; 6] = [
        Self::new(1, 0),
        Self::new(0, 1),
        Self::new(-1, 1),
        Self::new(-1, 0),
        Self::new(0, -1),
        Self::new(1, -1),
    ];

    /// The hexagon with these axial coordinates.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// The six that share a side with it, in order round it.
    pub fn neighbours(self) -> [Self; 6] {
        Self::STEPS.map(|step| self.plus(step, 1))
    }

    /// The fewest steps to another hexagon, where nothing is in the way.
    #[inline]
    pub fn distance(self, other: Self) -> u64 {
        let (q, r) = (i64::from(other.q) - i64::from(self.q), i64::from(other.r) - i64::from(self.r));
        (q.abs() + r.abs() + (q + r).abs()).cast_unsigned() / 2
    }

    #[inline]
    pub(super) fn plus(self, step: Self, times: i32) -> Self {
        Self::new(self.q.wrapping_add(step.q * times), self.r.wrapping_add(step.r * times))
    }

    /// The hexagons that the line between two centres touches, even if only along a side or at a corner.
    pub(super) fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        // The line is so many steps one way, and so many a sixth of a turn on.
        let (q, r) = (end.q - self.q, end.r - self.r);
        let shares = [q + r, r, -q, -q - r, -r, q];
        let side =
            (0..6).find(|&side| shares[(side + 1) % 6] >= 0 && shares[(side + 5) % 6] >= 0).unwrap_or(0);
        let (first, second) = (i64::from(shares[(side + 5) % 6]), i64::from(shares[(side + 1) % 6]));
        let length = (first + second).max(1);
        // Three times how far a hexagon's corners reach across the line, in the measure of `stray`.
        let reach = first + second + first.max(second);
        (0..=first + second).flat_map(move |steps| {
            let stray = move |turned: i64| (turned * length - steps * second).abs();
            let nearest = steps * second / length;
            (nearest..=nearest + 1).filter(move |&turned| 3 * stray(turned) <= reach).map(move |turned| {
                self.plus(Self::STEPS[side], (steps - turned) as i32)
                    .plus(Self::STEPS[(side + 1) % 6], turned as i32)
            })
        })
    }
}

/// How hexagons fill a rectangle of columns and rows. The shifted rows or columns lie half a hexagon further on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HexLayout {
    /// Pointy tops, with the odd rows shifted.
    PointyOdd,
    /// Pointy tops, with the even rows shifted.
    PointyEven,
    /// Flat tops, with the odd columns shifted.
    FlatOdd,
    /// Flat tops, with the even columns shifted.
    FlatEven,
}

impl HexLayout {
    /// A hexagon's column and row.
    #[inline]
    pub fn to_offset(self, hex: Hex) -> IVec2 {
        let axial = IVec2::new(hex.q, hex.r);
        axial.wrapping_add(self.skew(axial))
    }

    /// The hexagon in a column and row.
    #[inline]
    pub fn to_axial(self, offset: IVec2) -> Hex {
        let axial = offset.wrapping_sub(self.skew(offset));
        Hex::new(axial.x, axial.y)
    }

    /// The middle of a hexagon, where neighbours are 1 apart and hexagon zero is at zero.
    pub fn centre(self, hex: Hex) -> Vec2 {
        let axial = self.mirror(IVec2::new(hex.q, hex.r).as_dvec2());
        self.mirror(DVec2::new(axial.x + 0.5 * axial.y, ROW * axial.y)).as_vec2()
    }

    /// The hexagon that holds a point, on the scale of [`centre`](Self::centre).
    pub fn hex_at(self, point: Vec2) -> Hex {
        let point = self.mirror(point.as_dvec2());
        let nearest_in = |row: f64| DVec2::new((point.x - 0.5 * row).round(), row);
        let far = |axial: DVec2| point.distance_squared(DVec2::new(axial.x + 0.5 * axial.y, ROW * axial.y));
        let [below, above] = [0.0, 1.0].map(|up| nearest_in((point.y / ROW).floor() + up));
        let axial = self.mirror(if far(below) <= far(above) { below } else { above }).as_ivec2();
        Hex::new(axial.x, axial.y)
    }

    /// Offset less axial coordinates. It depends only on the one that the two have in common.
    #[inline]
    fn skew(self, cell: IVec2) -> IVec2 {
        match self {
            Self::PointyOdd => IVec2::new(cell.y >> 1, 0),
            Self::PointyEven => IVec2::new(cell.y - (cell.y >> 1), 0),
            Self::FlatOdd => IVec2::new(0, cell.x >> 1),
            Self::FlatEven => IVec2::new(0, cell.x - (cell.x >> 1)),
        }
    }

    /// Flat tops are pointy ones with the axes swapped.
    fn mirror(self, point: DVec2) -> DVec2 {
        if matches!(self, Self::FlatOdd | Self::FlatEven) { point.yx() } else { point }
    }
}
