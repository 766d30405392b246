//! Finds the polygons of a tile whose bounds meet a box.
//!
//! A tile's box is cut into bands along each axis, and each band has a bit for every polygon. So a query rules out
//! 64 polygons at a time, and the table costs next to nothing to build. A tile as large as a whole imported mesh
//! gets an R-tree.

use std::ops::ControlFlow;

use glam::Vec3;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::Shape;
use crate::{
    bits::{BITS, ones},
    plan::{Bounds, greater, lesser},
};

/// Beyond this, reading a bit of every polygon takes longer than going down a tree.
const MOST_POLYGONS_BANDED: usize = 4096;

/// Along each axis. At the usual size of a tile, a band is narrower than most rooms.
const BANDS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Lookup {
    pub(super) whole: Bounds,
    /// Each polygon's bounds, with its detail.
    pub(crate) bounds: Vec<Bounds>,
    bands_per_unit: Vec3,
    /// Sets of polygons, a bit for each: see [`Lookup::words`].
    sets: Vec<u64>,
    tree: Option<RTree<GeomWithData<Rectangle<[f32; 2]>, u32>>>,
}

impl Lookup {
    pub(super) fn new(shape: &Shape) -> Self {
        let bounds: Vec<Bounds> = shape
            .polygons()
            .map(|polygon| {
                let outline = Bounds::of(polygon.corners());
                let detail = Bounds::of(polygon.detail_points().iter().copied());
                Bounds {
                    min: outline.min.with_y(outline.min.y.min(detail.min.y)),
                    max: outline.max.with_y(outline.max.y.max(detail.max.y)),
                }
            })
            .collect();
        let tree = (bounds.len() > MOST_POLYGONS_BANDED).then(|| {
            let leaf = |(bounds, index)| GeomWithData::new(Rectangle::from_aabb(footprint(bounds)), index);
            RTree::bulk_load(bounds.iter().zip(0..).map(leaf).collect())
        });
        let whole = bounds.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let bands_per_unit = BANDS as f32 / (whole.max - whole.min);
        let mut lookup = Self { whole, bounds, bands_per_unit, sets: Vec::new(), tree };
        if lookup.tree.is_none() {
            lookup.fill_sets();
        }
        lookup
    }

    /// The length of a set. For each of six sides of a box, and each band counted inwards from that side, there is
    /// the set of the polygons that have begun by that band.
    #[inline]
    fn words(&self) -> usize {
        self.bounds.len().div_ceil(BITS)
    }

    /// Where the six sets begin that are of the bands of `low` counted upwards, and of `high` counted downwards.
    #[inline]
    fn sets_at(&self, low: Vec3, high: Vec3) -> [usize; 6] {
        let [low, high] = [low, high].map(|point| (point - self.whole.min) * self.bands_per_unit);
        let band = |place: f32| lesser(greater(place, 0.0), (BANDS - 1) as f32) as u8 as usize;
        std::array::from_fn(|side| {
            let band = if side < 3 { band(low[side]) } else { BANDS - 1 - band(high[side - 3]) };
            (side * BANDS + band) * self.words()
        })
    }

    fn fill_sets(&mut self) {
        let words = self.words();
        let mut sets = vec![0; 6 * BANDS * words];
        for (polygon, bounds) in self.bounds.iter().enumerate() {
            for set in self.sets_at(bounds.min, bounds.max) {
                sets[set + polygon / BITS] |= 1 << (polygon % BITS);
            }
        }
        for side in sets.chunks_mut((BANDS * words).max(1)) {
            (words..side.len()).for_each(|word| side[word] |= side[word - words]);
        }
        self.sets = sets;
    }

    /// Calls `visit` with the index of each polygon whose bounds meet `query`.
    #[inline]
    pub(crate) fn for_each_in(&self, query: &Bounds, mut visit: impl FnMut(u32)) {
        let Some(tree) = &self.tree else {
            let sets = self.sets_at(query.max, query.min);
            for word in 0..self.words() {
                let near = sets.iter().fold(u64::MAX, |near, set| near & self.sets[set + word]);
                let polygons = ones(near).map(|bit| word * BITS + bit);
                polygons.filter(|&it| self.bounds[it].overlaps(query)).for_each(|it| visit(it as u32));
            }
            return;
        };
        let _: ControlFlow<()> = tree.locate_in_envelope_intersecting_int(footprint(query), |leaf| {
            if self.bounds[leaf.data as usize].overlaps(query) {
                visit(leaf.data);
            }
            ControlFlow::Continue(())
        });
    }
}

fn footprint(bounds: &Bounds) -> AABB<[f32; 2]> {
    AABB::from_corners([bounds.min.x, bounds.min.z], [bounds.max.x, bounds.max.z])
}
