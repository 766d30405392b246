//! Chooses the cells that cover a box of the level.

use glam::{DVec3, IVec3, Vec3};
use navquery::grid::Cell;

use super::CellsError;

/// A default cell size doubles until the map has no more than this share of the cells allowed.
const DEFAULT_SHARE: u64 = 8;

/// Cells on the map's own axes. They are anchored at the origin, so a level that grows keeps the ones it had.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) corner: Vec3,
    pub(super) cell_size: f32,
    pub(super) size: IVec3,
}

impl Layout {
    /// Covers the box that `bounds` gives for a cell size, with cells of the size asked for or the default.
    pub(super) fn new<C: Cell>(
        asked: Option<f32>,
        default: f32,
        bounds: impl Fn(f32) -> [Vec3; 2],
    ) -> Result<Self, CellsError> {
        Self::within::<C>(C::MAX_CELLS, asked, default, bounds)
    }

    /// The same, with another limit on the count of cells of a size that was asked for.
    pub(super) fn within<C: Cell>(
        max_cells: u64,
        asked: Option<f32>,
        default: f32,
        bounds: impl Fn(f32) -> [Vec3; 2],
    ) -> Result<Self, CellsError> {
        let first = asked.unwrap_or(default);
        if !(1e-6..=1e9).contains(&first) {
            return Err(CellsError::Option { name: "the cell size", value: first.into() });
        }
        let most = if asked.is_some() { max_cells } else { C::MAX_CELLS / DEFAULT_SHARE };
        let mut cell_size = first;
        let layout = loop {
            let [low, high] = bounds(cell_size).map(|corner| corner.as_dvec3() / f64::from(cell_size));
            let size = (high.ceil() - low.floor()).max(DVec3::ONE);
            if size.max_element() <= C::MAX_SIDE.into() && size.element_product() <= most as f64 {
                break Self {
                    corner: (low.floor() * f64::from(cell_size)).as_vec3(),
                    cell_size,
                    size: size.as_ivec3(),
                };
            }
            cell_size *= 2.0;
        };
        if asked.is_some() && cell_size != first {
            return Err(CellsError::TooManyCells { cell_size: first, would_fit: cell_size });
        }
        Ok(layout)
    }

    /// A point in cells, such that centres have whole coordinates.
    pub(super) fn in_cells(&self, point: Vec3) -> DVec3 {
        (point.as_dvec3() - self.corner.as_dvec3()) / f64::from(self.cell_size) - 0.5
    }

    /// The first and last of the cells whose centres lie within `margin` of the box round a triangle.
    pub(super) fn cells_around(&self, [a, b, c]: [DVec3; 3], margin: f64) -> [IVec3; 2] {
        let (low, high) = (a.min(b).min(c) - margin, a.max(b).max(c) + margin);
        [low.ceil().as_ivec3().max(IVec3::ZERO), high.floor().as_ivec3().min(self.size - 1)]
    }

    /// A cell's number, with x changing fastest.
    pub(super) fn number(&self, cell: IVec3) -> usize {
        ((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize
    }
}
