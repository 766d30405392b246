//! The answers to queries, in cells and in level coordinates.

use glam::{IVec3, Vec3};

use super::cells::{Lattice, Line, leg_cost};
use super::placement::Frame;
use super::{Cell, CellMap};
use crate::Status;

/// A path over a map's cells. Lengths are in cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridPath<C> {
    /// Whether it reaches the goal. An end that is closed or outside the map is off the mesh.
    pub status: Status,
    /// The start, each cell where the path turns, and the end. Empty if there is no path.
    pub corners: Vec<C>,
    /// Along the straight legs between the corners' centres.
    pub length: f64,
    /// The length within each cell times that cell's weight.
    pub cost: f64,
}

impl<C: Cell> GridPath<C> {
    pub(super) fn none(status: Status) -> Self {
        Self { status, corners: Vec::new(), length: 0.0, cost: 0.0 }
    }

    /// The path along clear straight legs between `cells`, which may repeat or lie in line.
    pub(super) fn through(lattice: &Lattice, status: Status, cells: &mut Vec<IVec3>) -> Self {
        keep_corners(cells);
        let legs = || cells.windows(2).map(|leg| (leg[0], leg[1]));
        let length = legs().fold(0.0, |sum, (from, to)| sum + (to - from).as_dvec3().length());
        let cost = if lattice.is_uniform() {
            length * f64::from(lattice.weight_range().0)
        } else {
            legs().fold(0.0, |sum, (from, to)| sum + leg_cost(lattice, from, to).unwrap_or(f64::INFINITY))
        };
        Self { status, corners: cells.iter().copied().map(C::narrow).collect(), length, cost }
    }

    /// Every cell that the path goes through, each a legal step from the last.
    pub fn cells(&self) -> impl Iterator<Item = C> {
        every_cell(self.corners.iter().map(|corner| corner.widen())).map(C::narrow)
    }
}

/// The cells along straight legs between corners.
pub(super) fn every_cell(corners: impl Iterator<Item = IVec3> + Clone) -> impl Iterator<Item = IVec3> {
    let legs = corners.clone().zip(corners.clone().skip(1));
    corners.take(1).chain(legs.flat_map(|(mut cell, to)| {
        Line::new(to - cell).map(move |(direction, _)| {
            cell += direction.step();
            cell
        })
    }))
}

/// Drops the cells at which a path neither starts, turns nor ends.
pub(super) fn keep_corners(cells: &mut Vec<IVec3>) {
    cells.dedup();
    let mut kept = cells.len().min(1);
    for next in 1..cells.len() {
        let goes_straight_on = cells.get(next + 1).is_some_and(|&after| {
            let (into, out) = (cells[next] - cells[kept - 1], after - cells[next]);
            into.cross(out) == IVec3::ZERO && into.dot(out) > 0
        });
        cells[kept] = cells[next];
        kept += usize::from(!goes_straight_on);
    }
    cells.truncate(kept);
}

/// A path in the level's own axes and units, relative to the [placement](super::Placement)'s origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelPath {
    /// Whether it reaches the goal. An end with no open cell within the snap distance is off the mesh.
    pub status: Status,
    /// The centres of the cells where the path starts, turns and ends. Empty if there is no path.
    pub points: Vec<Vec3>,
    /// Along the points, in 3D.
    pub length: f32,
    /// The length within each cell times that cell's weight. On a grid, lengths are seen from above.
    pub cost: f32,
}

impl<C: Cell> CellMap<C> {
    /// A path over this map's cells, in level coordinates.
    pub fn to_level(&self, path: &GridPath<C>) -> LevelPath {
        self.frame().to_level(path)
    }
}

impl Frame<'_> {
    pub(super) fn to_level<C: Cell>(&self, path: &GridPath<C>) -> LevelPath {
        let points: Vec<Vec3> = path.corners.iter().map(|&cell| self.centre(cell)).collect();
        let length = points.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]));
        LevelPath { status: path.status, points, length, cost: path.cost as f32 * self.placement.cell_size }
    }
}
