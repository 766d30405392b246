//! How cells are numbered: row by row, inside a border one cell wide, so that no step needs a bounds test.

use glam::IVec3;

/// Converts between a cell's position, as users give it, and its index, which counts the border too.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shape {
    pub(crate) size: IVec3,
    /// The index step along each axis.
    pub(crate) strides: IVec3,
    /// A flat shape is a grid. It has no border above or below.
    pub(crate) flat: bool,
}

impl Shape {
    pub(crate) fn new(size: IVec3, flat: bool) -> Self {
        Self { size, strides: IVec3::new(1, size.x + 2, (size.x + 2) * (size.y + 2)), flat }
    }

    /// One more than the highest index.
    pub(crate) fn index_count(&self) -> usize {
        self.strides.z as usize * if self.flat { 1 } else { self.size.z as usize + 2 }
    }

    pub(crate) fn contains(&self, position: IVec3) -> bool {
        position.cmpge(IVec3::ZERO).all() && position.cmplt(self.size).all()
    }

    #[inline]
    pub(crate) fn index(&self, position: IVec3) -> u32 {
        (position + IVec3::new(1, 1, i32::from(!self.flat))).dot(self.strides) as u32
    }

    #[inline]
    pub(crate) fn position(&self, index: u32) -> IVec3 {
        let (row, layer) = (self.strides.y as u32, self.strides.z as u32);
        let (z, rest) = if self.flat { (1, index) } else { (index / layer, index % layer) };
        IVec3::new((rest % row) as i32, (rest / row) as i32, z as i32) - 1
    }

    /// The first cell of every row along x, in index order.
    pub(crate) fn rows(self) -> impl Iterator<Item = IVec3> {
        (0..self.size.z).flat_map(move |z| (0..self.size.y).map(move |y| IVec3::new(0, y, z)))
    }

    /// Each row in groups of eight cells: a group's first cell, and a bit for each that is in the map.
    pub(crate) fn eights(self) -> impl Iterator<Item = (IVec3, u8)> {
        let eight = move |row: IVec3, x| (row.with_x(x), u8::MAX >> (x + 8 - self.size.x).max(0));
        self.rows().flat_map(move |row| (0..self.size.x).step_by(8).map(move |x| eight(row, x)))
    }

    /// Every cell, in index order.
    pub(crate) fn positions(self) -> impl Iterator<Item = IVec3> {
        self.rows().flat_map(move |row| (0..self.size.x).map(move |x| row.with_x(x)))
    }
}
