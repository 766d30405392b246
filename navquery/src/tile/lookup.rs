//! Finds the polygons of a tile whose bounds meet a box.
//!
//! A baked tile is small enough that a scan beats any tree, and costs nothing to build. A large
//! tile, such as a whole imported mesh, gets an R-tree.

use std::ops::ControlFlow;

use glam::Vec4;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::Shape;
use crate::plan::Bounds;

const MOST_POLYGONS_SCANNED: usize = 768;

#[derive(Clone, Debug)]
pub(crate) struct Lookup {
    pub(super) whole: Bounds,
    /// Each polygon's bounds, with its detail.
    pub(crate) bounds: Vec<Bounds>,
    /// Each polygon's least x and z, and its greatest negated, so that one vector comparison tests all four.
    rectangles: Vec<Vec4>,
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
        let tree = (bounds.len() > MOST_POLYGONS_SCANNED).then(|| {
            let leaf = |(bounds, index)| GeomWithData::new(Rectangle::from_aabb(footprint(bounds)), index);
            RTree::bulk_load(bounds.iter().zip(0..).map(leaf).collect())
        });
        let scanned = bounds.iter().take_while(|_| tree.is_none());
        let rectangles = scanned.map(|it| Vec4::new(it.min.x, it.min.z, -it.max.x, -it.max.z)).collect();
        Self { rectangles, whole: bounds.iter().copied().fold(Bounds::EMPTY, Bounds::union), bounds, tree }
    }

    /// Calls `visit` with the index of each polygon whose bounds meet `query`.
    #[inline]
    pub(crate) fn for_each_in(&self, query: &Bounds, mut visit: impl FnMut(u32)) {
        let Some(tree) = &self.tree else {
            let limit = Vec4::new(query.max.x, query.max.z, -query.min.x, -query.min.z);
            for (first, chunk) in (0..).step_by(64).zip(self.rectangles.chunks(64)) {
                let mut met =
                    chunk.iter().rev().fold(0_u64, |met, it| 2 * met + u64::from(it.cmple(limit).all()));
                while met != 0 {
                    let at = first + met.trailing_zeros();
                    if self.bounds[at as usize].overlaps(query) {
                        visit(at);
                    }
                    met &= met - 1;
                }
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
