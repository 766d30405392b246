//! Where a map lies in its level: from cells to points and back.

use glam::{DVec3, IVec2, IVec3, Vec3, Vec3Swizzles};

use super::cells::Shape;
use super::{Cell, CellMap, Grid, GridError};
use crate::Up;

/// A map's place in a level, in the level's own axes and units.
///
/// A volume's axes are the level's. A grid's are the two that are not up: x and z, or x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The lowest corner of cell zero, relative to `origin`. A grid's floor is at this height, unless its
    /// cells have their own.
    pub corner: Vec3,
    /// The side of a cell.
    pub cell_size: f32,
    /// Which way is up.
    pub up: Up,
    /// The level point that all points of queries and paths are relative to.
    pub origin: DVec3,
    /// How far from an open cell's centre a point may be, and still snap to it.
    pub snap_distance: f32,
}

impl Placement {
    /// A placement with no origin, in which points snap within two cells.
    pub fn new(corner: Vec3, cell_size: f32, up: Up) -> Self {
        Self { corner, cell_size, up, origin: DVec3::ZERO, snap_distance: 2.0 * cell_size }
    }

    pub(super) fn checked(self) -> Result<Self, GridError> {
        let Self { corner, cell_size, origin, snap_distance, .. } = self;
        for coordinate in [corner.as_dvec3().to_array(), origin.to_array()].into_iter().flatten() {
            GridError::check(coordinate.is_finite(), "a map's corner and origin", "finite", coordinate)?;
        }
        GridError::check((1e-9..=1e9).contains(&cell_size), "a cell's size", "from 1e-9 to 1e9", cell_size)?;
        GridError::check(snap_distance >= 0.0, "the snap distance", "0 or more", snap_distance)?;
        Ok(self)
    }

    /// Swaps between the level's axes and the map's, in which a grid's height comes last.
    fn swap_axes(&self, shape: Shape, point: Vec3) -> Vec3 {
        if shape.flat && self.up == Up::Y { point.xzy() } else { point }
    }
}

impl<C: Cell> CellMap<C> {
    /// Where the map lies, if it was baked or placed.
    pub fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    /// Puts the map in a level. Until then, it lies at zero with cells of size 1 and Y up.
    pub fn set_placement(&mut self, placement: Placement) -> Result<(), GridError> {
        self.placement = Some(placement.checked()?);
        Ok(())
    }

    /// The middle of a cell in the level. On a grid, that is on the floor.
    pub fn centre(&self, cell: C) -> Vec3 {
        self.frame().centre(cell)
    }

    /// The cell that holds a point, or on a grid lies under or over it. It may be closed, or outside the map.
    pub fn cell_at(&self, point: Vec3) -> C {
        self.frame().cell_at(point)
    }

    /// The open cell that holds a point, or else the nearest, within the snap distance.
    pub fn snap(&self, point: Vec3) -> Option<C> {
        self.frame().snap(point, |cell| self.is_open(cell))
    }

    pub(super) fn frame(&self) -> Frame<'_> {
        Frame::new(self.lattice.shape, self.placement, &self.heights)
    }
}

/// All that it takes to convert between cells and points, however the cells are kept.
pub(super) struct Frame<'a> {
    shape: Shape,
    pub(super) placement: Placement,
    heights: &'a [f32],
}

impl<'a> Frame<'a> {
    pub(super) fn new(shape: Shape, placement: Option<Placement>, heights: &'a [f32]) -> Self {
        Self { shape, placement: placement.unwrap_or(Placement::new(Vec3::ZERO, 1.0, Up::Y)), heights }
    }

    pub(super) fn centre(&self, cell: impl Cell) -> Vec3 {
        let (placement, shape, position) = (self.placement, self.shape, cell.widen());
        let corner = placement.swap_axes(shape, placement.corner);
        let mut centre = corner + (position.as_vec3() + 0.5) * placement.cell_size;
        if shape.flat {
            let own_height =
                shape.contains(position).then(|| self.heights.get(shape.index(position) as usize));
            centre.z = own_height.flatten().copied().unwrap_or(corner.z);
        }
        placement.swap_axes(shape, centre)
    }

    pub(super) fn cell_at<C: Cell>(&self, point: Vec3) -> C {
        let offset = self.placement.swap_axes(self.shape, point - self.placement.corner);
        C::narrow((offset / self.placement.cell_size).floor().as_ivec3())
    }

    pub(super) fn snap<C: Cell>(&self, point: Vec3, is_open: impl Fn(C) -> bool) -> Option<C> {
        let reach = self.placement.snap_distance;
        let distance = |cell: &C| self.centre(*cell).distance(point);
        let will_do = |cell: &C| is_open(*cell) && distance(cell) <= reach;
        Some(self.cell_at(point)).filter(will_do).or_else(|| {
            let low = self.cell_at::<C>(point - reach).widen().max(IVec3::ZERO);
            let high = self.cell_at::<C>(point + reach).widen().min(self.shape.size - 1);
            let nearby = Shape::new(high.saturating_sub(low).max(IVec3::NEG_ONE) + 1, false).positions();
            // From the top down, so that a point on a thin floor snaps to the room above it.
            nearby
                .map(|offset| C::narrow(high - offset))
                .filter(will_do)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        })
    }
}

impl Grid {
    /// Sets the height of the floor in a cell: its coordinate along the level's up axis.
    ///
    /// Heights only place points. They change neither which cells are neighbours nor what steps cost.
    pub fn set_height(&mut self, cell: IVec2, height: f32) -> Result<(), GridError> {
        GridError::check(height.is_finite(), "a cell's height", "finite", height)?;
        let (index, shape, placement) = (self.index(cell)?, self.lattice.shape, self.frame().placement);
        self.heights.resize(shape.index_count(), placement.swap_axes(shape, placement.corner).z);
        self.heights[index as usize] = height;
        Ok(())
    }
}
