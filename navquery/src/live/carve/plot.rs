//! Decides which parts of a tile to cut again, and keeps each part small.
//!
//! A plot is halved while it holds many obstacles or many polygons. That depends only on what is there now, so
//! the order of changes leaves no trace.

use std::sync::Arc;

use glam::Vec2Swizzles;

use super::{CarveError, Cutter, carve, outline::bounds, patchwork::Patchwork, uncut};
use crate::{
    Tile,
    mesh::{Carving, Divide},
    plan::{self, Bounds},
};

/// Cutting takes time in step with a plot's obstacles, and each halving adds a seam that paths must cross.
const MOST_OBSTACLES: usize = 4;

/// A tile with more polygons than this is parted at its first obstacle. Baked tiles have fewer.
const LARGE_TILE: usize = 1024;

/// How many polygons the parts of a large tile have at most.
const MOST_POLYGONS: usize = 64;

/// What the plots of one tile share.
pub(in crate::live) struct Site<'a, F> {
    pub(in crate::live) tile: &'a Arc<Tile>,
    /// Gives the cutters that meet a box, in any order.
    pub(in crate::live) cutters_in: F,
    /// No plot shorter than this is halved, as its obstacles would reach into both halves.
    pub(in crate::live) least_length: f32,
}

/// A tile or a part of one, as it was baked.
#[derive(Clone, Debug)]
pub(in crate::live) struct Plot {
    ground: Arc<Patchwork>,
    bounds: Bounds,
    halves: Option<(Divide, Arc<[Plot; 2]>)>,
    /// The first cut that failed in it.
    pub(in crate::live) error: Option<CarveError>,
}

impl Plot {
    pub(in crate::live) fn whole(tile: &Tile, grain: f32) -> Self {
        Self::new(uncut(tile, grain), tile)
    }

    fn new(ground: Patchwork, tile: &Tile) -> Self {
        let [min, max] = bounds(ground.points.iter().copied()).map(|corner| corner.as_vec2().yx());
        let bounds =
            Bounds { min: plan::lift(min, tile.bounds().min.y), max: plan::lift(max, tile.bounds().max.y) };
        Self { ground: Arc::new(ground), bounds, halves: None, error: None }
    }

    /// Cuts again what lies under the `changes`, or everything if there is no list of them.
    pub(in crate::live) fn update<'a, I: Iterator<Item = &'a Cutter>>(
        &mut self,
        site: &Site<'_, impl Fn(&Bounds) -> I>,
        changes: Option<&[Bounds]>,
    ) -> Carving {
        let near = |changes: &[Bounds]| {
            Vec::from_iter(changes.iter().copied().filter(|it| it.overlaps(&self.bounds)))
        };
        let mut changes = changes.map(near);
        if changes.as_ref().is_some_and(Vec::is_empty) {
            return Carving::Unchanged;
        }
        if !self.is_too_full(site) {
            self.halves = None;
        } else if self.halves.is_none() {
            changes = None;
            self.ground
                .divide(site.least_length)
                .into_iter()
                .for_each(|divide| _ = self.halve(divide, site.tile));
        }
        let Some((divide, halves)) = &mut self.halves else {
            let part;
            (part, self.error) = carve(site.tile, &self.ground, (site.cutters_in)(&self.bounds).collect());
            return Carving::Part(part);
        };
        let halves = Arc::make_mut(halves);
        let carvings = halves.each_mut().map(|half| half.update(site, changes.as_deref()));
        self.error = halves[0].error.or(halves[1].error);
        Carving::Halves(*divide, Box::new(carvings))
    }

    fn halve(&mut self, divide: Divide, tile: &Tile) -> &mut [Self; 2] {
        let halves = self.ground.halves(divide).map(|half| Self::new(half, tile));
        Arc::make_mut(&mut self.halves.insert((divide, Arc::new(halves))).1)
    }

    /// An obstacle counts only where its middle is, since no halving gets rid of a large one.
    fn is_too_full<'a, I: Iterator<Item = &'a Cutter>>(
        &self,
        site: &Site<'_, impl Fn(&Bounds) -> I>,
    ) -> bool {
        let is_centred = |cutter: &&Cutter| {
            self.bounds.overlaps(&Bounds::of([cutter
                .bounds
                .min
                .midpoint(cutter.bounds.max)
                .with_y(self.bounds.min.y)]))
        };
        (site.tile.polygon_count() > LARGE_TILE && self.ground.pieces.len() > MOST_POLYGONS)
            || (site.cutters_in)(&self.bounds).filter(is_centred).nth(MOST_OBSTACLES).is_some()
    }
}
