//! A tile: the convex polygons in one square of the world, and the heights over them.
//!
//! A tile never changes and knows nothing of its neighbours, so it can be baked, cached, streamed
//! and shared between meshes on its own. Its geometry is in the Y-up frame.

mod adjacency;
mod builder;
mod heights;
mod lattice;
mod lookup;
mod polygon;

use std::{collections::BTreeMap, fmt, ops::Range, sync::OnceLock};

use glam::Vec3;

pub use builder::TileBuilder;
pub(crate) use lattice::Lattice;
pub use polygon::Polygon;

use crate::{AreaId, plan::Bounds};

/// Stands for a missing index in flat arrays.
pub(crate) const NONE: u32 = u32::MAX;

/// A square of the tile grid, which is anchored at the mesh's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileKey {
    /// The tile covers `x as f32 * tile_size` to `(x + 1) as f32 * tile_size`.
    pub x: i32,
    /// The same along the Y-up frame's z.
    pub z: i32,
}

impl TileKey {
    /// The key of square (x, z).
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }
}

impl fmt::Display for TileKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.x, self.z)
    }
}

/// Where one polygon's data lies in its tile's arrays.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) corners: Range<u32>,
    pub(crate) detail_points: Range<u32>,
    pub(crate) detail_triangles: Range<u32>,
    pub(crate) area: AreaId,
    pub(crate) lattice: Lattice,
}

/// The geometry of a tile, in flat arrays.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    pub(crate) key: TileKey,
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) records: Vec<Record>,
    /// Vertex numbers. Each also stands for the edge from that corner to the next.
    pub(crate) corners: Vec<u32>,
    pub(crate) detail_points: Vec<Vec3>,
    pub(crate) detail_triangles: Vec<[u32; 3]>,
    /// One for each detail triangle, once the tile is built: see `heights`.
    detail_bands: Vec<u32>,
}

/// The polygons of one square of the world. Make one with a [`TileBuilder`].
#[derive(Clone, Debug)]
pub struct Tile {
    pub(crate) shape: Shape,
    pub(crate) adjacency: adjacency::Adjacency,
    pub(crate) lookup: lookup::Lookup,
    area_sizes: OnceLock<Vec<(AreaId, f64)>>,
}

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
    }
}

impl Tile {
    /// `shape` must have passed the builder's checks.
    fn new(mut shape: Shape) -> Self {
        let mut bands = Vec::with_capacity(shape.detail_triangles.len());
        shape.polygons().for_each(|polygon| bands.extend(polygon.band_masks()));
        shape.detail_bands = bands;
        Self {
            adjacency: adjacency::Adjacency::new(&shape),
            lookup: lookup::Lookup::new(&shape),
            area_sizes: OnceLock::new(),
            shape,
        }
    }

    /// A tile with no polygons.
    pub(crate) fn empty(key: TileKey) -> Self {
        Self::new(Shape { key, ..Shape::default() })
    }

    /// The square that the tile covers.
    pub fn key(&self) -> TileKey {
        self.shape.key
    }

    /// The vertices that [`Polygon::vertex_indices`] refers to.
    pub fn vertices(&self) -> &[Vec3] {
        &self.shape.vertices
    }

    /// How many polygons it holds.
    pub fn polygon_count(&self) -> usize {
        self.shape.records.len()
    }

    /// The polygon at `index`.
    ///
    /// # Panics
    /// If `index` is not below [`Tile::polygon_count`].
    #[inline]
    pub fn polygon(&self, index: usize) -> Polygon<'_> {
        self.shape.polygon(index)
    }

    /// Every polygon, in the order in which they were added.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = Polygon<'_>> + Clone {
        self.shape.polygons()
    }

    /// A copy with only the polygons whose index `keep` accepts, and the vertices that they use.
    pub fn retain(&self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut builder = TileBuilder::new(self.key());
        let mut renumbered = vec![NONE; self.vertices().len()];
        let mut corners = Vec::new();
        for polygon in (0..self.polygon_count()).filter(|&index| keep(index)).map(|index| self.polygon(index))
        {
            corners.clear();
            for (&vertex, point) in polygon.vertex_indices().iter().zip(polygon.corners()) {
                let number = &mut renumbered[vertex as usize];
                if *number == NONE {
                    *number = builder.add_vertex(point);
                }
                corners.push(*number);
            }
            builder.add_copy(&corners, polygon);
        }
        Self::new(builder.shape)
    }

    /// How much ground each area has here, seen from above.
    pub(crate) fn area_sizes(&self) -> &[(AreaId, f64)] {
        self.area_sizes.get_or_init(|| {
            let mut sizes = BTreeMap::new();
            self.polygons().for_each(|it| *sizes.entry(it.area()).or_default() += it.surface_area());
            sizes.into_iter().collect()
        })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.lookup.whole
    }
}

impl Shape {
    #[inline]
    pub(crate) fn polygon(&self, index: usize) -> Polygon<'_> {
        Polygon { shape: self, record: &self.records[index] }
    }

    pub(crate) fn polygons(&self) -> impl ExactSizeIterator<Item = Polygon<'_>> + Clone {
        self.records.iter().map(|record| Polygon { shape: self, record })
    }
}

#[inline]
pub(crate) fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}
