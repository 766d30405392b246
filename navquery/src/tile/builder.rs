//! Collects a tile's polygons, and checks whatever a query would otherwise trip over.

use glam::Vec3;

use super::{Lattice, Polygon, Record, Shape, Tile, TileKey};
use crate::{AreaId, MeshError, error::in_range};

/// Makes a [`Tile`] from vertices and polygons in the Y-up frame.
///
/// Polygons that share two vertices are neighbours. An unshared edge on the tile's border joins
/// whatever it meets in the next tile.
#[derive(Clone, Debug)]
pub struct TileBuilder {
    pub(crate) shape: Shape,
    /// The first problem that `build` could not see for itself.
    misuse: Option<(usize, &'static str)>,
}

impl TileBuilder {
    /// An empty tile for this square.
    pub fn new(key: TileKey) -> Self {
        Self { shape: Shape { key, ..Shape::default() }, misuse: None }
    }

    /// Adds a vertex and gives its index.
    pub fn add_vertex(&mut self, point: Vec3) -> u32 {
        self.shape.vertices.push(point);
        self.shape.vertices.len() as u32 - 1
    }

    /// Adds a convex polygon, anticlockwise seen from above. Corners may be collinear.
    pub fn add_polygon(&mut self, corners: &[u32], area: AreaId) {
        let shape = &mut self.shape;
        let (points, triangles) = (shape.detail_points.len() as u32, shape.detail_triangles.len() as u32);
        shape.records.push(Record {
            corners: shape.corners.len() as u32..(shape.corners.len() + corners.len()) as u32,
            detail_points: points..points,
            detail_triangles: triangles..triangles,
            area,
            lattice: Lattice::default(),
        });
        shape.corners.extend_from_slice(corners);
    }

    /// Gives heights to the polygon just added. Without this it is a fan of its corners.
    ///
    /// Indices count the polygon's corners first and then `extra_points`, which may lie on its edges.
    /// Extra points are rounded to about 1/32,000 of the polygon's size.
    pub fn add_detail(&mut self, extra_points: &[Vec3], triangles: &[[u32; 3]]) {
        let Some(anchor) = self.anchor() else {
            return self.refuse("has detail, but no first corner");
        };
        if !extra_points.iter().all(|&point| in_range(point)) {
            return self.refuse("has a detail point that is not finite or too far out");
        }
        let lattice =
            if extra_points.is_empty() { Lattice::default() } else { Lattice::fitting(anchor, extra_points) };
        let rounded = extra_points.iter().map(|&point| lattice.decode(anchor, lattice.encode(anchor, point)));
        self.add_rounded_detail(lattice, rounded, triangles);
    }

    /// Checks indices and coordinates. [`NavMesh::validate`](crate::NavMesh::validate) checks the geometry.
    pub fn build(self) -> Result<Tile, MeshError> {
        let (tile, shape) = (self.shape.key, self.shape);
        if !shape.vertices.iter().chain(&shape.detail_points).all(|&point| in_range(point)) {
            return Err(MeshError::Tile { tile, problem: "has a vertex that is not finite or too far out" });
        }
        let malformed = |(index, polygon)| Some((index, problem_with(polygon, shape.vertices.len())?));
        if let Some((polygon, problem)) = shape.polygons().enumerate().find_map(malformed).or(self.misuse) {
            return Err(MeshError::Polygon { tile, polygon, problem });
        }
        Ok(Tile::new(shape))
    }

    /// Adds a polygon of another tile, with its detail to the bit. `corners` are its vertices here.
    pub(crate) fn add_copy(&mut self, corners: &[u32], polygon: Polygon<'_>) {
        self.add_polygon(corners, polygon.area());
        let points = polygon.detail_points().iter().copied();
        self.add_rounded_detail(polygon.record.lattice, points, polygon.detail_triangles());
    }

    /// The first corner of the last polygon, from which its detail is measured.
    pub(crate) fn anchor(&self) -> Option<Vec3> {
        let last = self.shape.polygon(self.shape.records.len().checked_sub(1)?);
        self.shape.vertices.get(*last.vertex_indices().first()? as usize).copied()
    }

    pub(crate) fn add_rounded_detail(
        &mut self,
        lattice: Lattice,
        points: impl Iterator<Item = Vec3>,
        triangles: &[[u32; 3]],
    ) {
        let shape = &mut self.shape;
        let Some(record) = shape.records.last_mut().filter(|record| record.detail_triangles.is_empty())
        else {
            return self.refuse("was given detail twice");
        };
        if triangles.is_empty() {
            return;
        }
        shape.detail_points.extend(points);
        shape.detail_triangles.extend_from_slice(triangles);
        record.lattice = lattice;
        record.detail_points.end = shape.detail_points.len() as u32;
        record.detail_triangles.end = shape.detail_triangles.len() as u32;
    }

    fn refuse(&mut self, problem: &'static str) {
        self.misuse.get_or_insert((self.shape.records.len().saturating_sub(1), problem));
    }
}

fn problem_with(polygon: Polygon<'_>, vertex_count: usize) -> Option<&'static str> {
    let corners = polygon.vertex_indices();
    let point_count = corners.len() + polygon.detail_points().len();
    if corners.len() < 3 {
        Some("has fewer than three corners")
    } else if corners.iter().any(|&vertex| vertex as usize >= vertex_count) {
        Some("names a vertex that does not exist")
    } else if polygon.detail_triangles().as_flattened().iter().any(|&point| point as usize >= point_count) {
        Some("has a detail triangle that names a point that does not exist")
    } else {
        None
    }
}
