//! Picks one floor from samples of a mesh that may have several storeys.
//!
//! Samples are taken in order of preference, each only if the mesh leads straight to all of its neighbours
//! that are taken already. So a step on the grid is always a step on the mesh, even where the grid passes
//! from one storey to another.

use std::collections::BTreeSet;

use glam::{IVec2, Vec3Swizzles};
use navquery::AreaId;

use super::layout::Layout;

/// The mesh at one cell's centre.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) cell: IVec2,
    pub(super) height: f32,
    /// Its place among the mesh's polygons.
    pub(super) polygon: u32,
    pub(super) area: AreaId,
}

/// At most one sample for each cell.
pub(super) struct Storey {
    layout: Layout,
    cells: Vec<Option<Sample>>,
    /// For each polygon, how many more of its samples were taken than were lost to other storeys.
    balance: Vec<i32>,
}

impl Storey {
    pub(super) fn new(layout: Layout, polygon_count: usize) -> Self {
        Self {
            layout,
            cells: vec![None; layout.size.element_product() as usize],
            balance: vec![0; polygon_count],
        }
    }

    /// Takes a sample, unless its cell has one, or it is not `joined` to one beside it.
    pub(super) fn offer(&mut self, sample: Sample, joined: impl Fn(Sample, Sample) -> bool) {
        let number = self.number(sample.cell);
        let change = match self.cells[number] {
            // A centre on an edge is sampled from both sides.
            Some(taken) if joined(sample, taken) => 0,
            None if self.beside(sample.cell).all(|other| joined(sample, other)) => {
                self.cells[number] = Some(sample);
                1
            }
            _ => -1,
        };
        self.balance[sample.polygon as usize] += change;
    }

    /// The samples taken, less the scraps of another storey that show through gaps, such as where a pillar
    /// stands. A scrap is an island of cells whose polygons were mostly lost.
    pub(super) fn into_samples(mut self) -> Vec<Sample> {
        let mut kept = Vec::new();
        for number in 0..self.cells.len() {
            let first = kept.len();
            kept.extend(self.cells[number].take());
            let mut next = first;
            while let Some(&Sample { cell, .. }) = kept.get(next) {
                let known = kept.len();
                kept.extend(self.beside(cell));
                for sample in &kept[known..] {
                    let number = self.number(sample.cell);
                    self.cells[number] = None;
                }
                next += 1;
            }
            let mut polygons = BTreeSet::new();
            polygons.extend(kept[first..].iter().map(|sample| sample.polygon as usize));
            if polygons.into_iter().map(|polygon| self.balance[polygon]).sum::<i32>() < 0 {
                kept.truncate(first);
            }
        }
        kept
    }

    fn beside(&self, cell: IVec2) -> impl Iterator<Item = Sample> {
        let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step);
        let inside = |side: &IVec2| side.cmpge(IVec2::ZERO).all() && side.cmplt(self.layout.size.xy()).all();
        sides.into_iter().filter(inside).filter_map(|side| self.cells[self.number(side)])
    }

    fn number(&self, cell: IVec2) -> usize {
        self.layout.number(cell.extend(0))
    }
}
