//! From contours to convex polygons with heights.

mod convex;
mod delaunay;
mod detail;
mod fill;
mod noding;
mod relief;
mod triangles;

pub(super) use convex::Polygons;
pub(super) use detail::Detail;
pub(super) use fill::fill;
pub(super) use relief::Terrain;
pub(super) use triangles::Triangles;
