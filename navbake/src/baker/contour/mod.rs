//! The outlines of a region's mesh: its ground, less all that lies within the agent's radius of a barrier.

mod capsule;
mod region;
mod simplify;
mod trace;

use glam::DVec2;

pub(super) use region::Region;

use super::barriers::Barriers;
use super::boxes::{BoxTree, Curve};
use super::voxel::Mark;
use capsule::Capsule;
use trace::Tracer;

/// What lies beyond an edge of a contour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Wall,
    /// The next tile.
    Seam,
    /// Another region of this tile.
    Cut,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub at: DVec2,
    /// The edge from here to the next corner.
    pub edge: Edge,
}

/// A closed outline, with the mesh on its right.
#[derive(Default)]
pub(super) struct Contour {
    pub corners: Vec<Corner>,
}

#[derive(Default)]
pub(super) struct Outlines {
    pub contours: Vec<Contour>,
    /// Lines across which the area changes. They may run on beyond the contours.
    pub borders: Vec<[DVec2; 2]>,
    marks: Vec<Mark>,
    capsules: Vec<Capsule>,
    tree: BoxTree,
}

impl Outlines {
    pub(super) fn trace(&mut self, region: Region, barriers: &Barriers) {
        let Self { contours, borders, marks, capsules, tree } = self;
        region.collect(barriers, marks, capsules, borders);
        tree.fill(0..capsules.len() as u32, Curve::flat(region.window.size.x), |it| {
            capsules[it as usize].bounds()
        });
        contours.clear();
        Tracer::new(region, capsules, tree).trace(contours);
    }

    pub(super) fn simplify(&mut self, region: Region) {
        simplify::simplify(&mut self.contours, &mut self.tree, region.window);
    }
}
