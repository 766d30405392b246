//! The two kinds of cell coordinates.

use std::fmt::Debug;

use glam::{IVec2, IVec3};

/// A cell's coordinates: [`IVec2`] on a grid and [`IVec3`] in a volume. No other type can be one.
pub trait Cell: Copy + Debug + PartialEq + sealed::Sealed {
    /// How many coordinates there are.
    const AXES: usize;
    /// The most cells that a map may have along one axis.
    const MAX_SIDE: i32;
    /// The most cells that a map may have in all.
    const MAX_CELLS: u64;

    /// The cell with three coordinates. On a grid the third is 0.
    fn widen(self) -> IVec3;

    /// The reverse of [`widen`](Self::widen).
    fn narrow(position: IVec3) -> Self;
}

impl Cell for IVec2 {
    const AXES: usize = 2;
    const MAX_SIDE: i32 = 32_000;
    const MAX_CELLS: u64 = 1 << 28;

    fn widen(self) -> IVec3 {
        self.extend(0)
    }

    fn narrow(position: IVec3) -> Self {
        position.truncate()
    }
}

impl Cell for IVec3 {
    const AXES: usize = 3;
    const MAX_SIDE: i32 = 4096;
    const MAX_CELLS: u64 = 1 << 30;

    fn widen(self) -> IVec3 {
        self
    }

    fn narrow(position: IVec3) -> Self {
        position
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for glam::IVec2 {}
    impl Sealed for glam::IVec3 {}
}
