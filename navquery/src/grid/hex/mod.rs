//! Hexagonal grids. The cells are kept in a [`Grid`], by column and row; only the steps between them differ.

mod coordinates;
mod jump;
mod search;

use glam::IVec2;

pub use self::coordinates::{Hex, HexLayout};
use super::{Algorithm, Cell, Grid, GridError};

/// A rectangle of hexagons, each open or closed and with a weight. Any number of threads may search one.
#[derive(Clone, Debug)]
pub struct HexGrid {
    cells: Grid,
    layout: HexLayout,
}

impl HexGrid {
    /// Takes a grid's cells and weights as those of the hexagons in the same columns and rows.
    pub fn new(mut cells: Grid, layout: HexLayout) -> Self {
        cells.drop_tables();
        Self { cells, layout }
    }

    /// The hexagons by column and row, to store them or to read their weights.
    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    /// Converts between this grid's coordinates.
    pub fn layout(&self) -> HexLayout {
        self.layout
    }

    /// Whether a hexagon can be entered. False outside the grid.
    pub fn is_open(&self, hex: Hex) -> bool {
        self.cells.is_open(self.offset(hex))
    }

    /// Opens or closes a hexagon.
    pub fn set_open(&mut self, hex: Hex, open: bool) -> Result<(), GridError> {
        self.cells.set_open(self.offset(hex), open)
    }

    /// Sets a hexagon's weight. A step costs the mean of the weights at its ends.
    pub fn set_weight(&mut self, hex: Hex, weight: f32) -> Result<(), GridError> {
        self.cells.set_weight(self.offset(hex), weight)
    }

    /// Whether the line between two centres touches no closed hexagon, not even along a side or at a corner.
    /// It may graze the grid's edge.
    pub fn has_line_of_sight(&self, a: Hex, b: Hex) -> bool {
        let is_inside = |hex| self.cells.lattice.shape.contains(self.offset(hex).widen());
        self.is_open(a) && self.is_open(b) && a.line_to(b).all(|hex| self.is_open(hex) || !is_inside(hex))
    }

    /// The algorithm of the default options: jump point search if all weights are equal, and otherwise A*.
    pub fn default_algorithm(&self) -> Algorithm {
        if self.cells.lattice.is_uniform() { Algorithm::JumpPoint } else { Algorithm::AStar }
    }

    #[inline]
    fn offset(&self, hex: Hex) -> IVec2 {
        self.layout.to_offset(hex)
    }

    /// Of a hexagon in the grid, or next to it.
    #[inline]
    fn index(&self, hex: Hex) -> u32 {
        self.cells.lattice.shape.index(self.offset(hex).widen())
    }

    #[inline]
    fn hex(&self, index: u32) -> Hex {
        self.layout.to_axial(self.cells.lattice.shape.position(index).truncate())
    }

    #[inline]
    fn step_cost(&self, from: u32, to: u32) -> f64 {
        0.5 * (f64::from(self.cells.lattice.weight(from)) + f64::from(self.cells.lattice.weight(to)))
    }
}
