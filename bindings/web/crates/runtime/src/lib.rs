//! `navquery` for JavaScript. Only the package's TypeScript calls this, and gives it its documented shape.
//!
//! Points cross the boundary in `f64` and in the coordinates of the level's files, so callers never meet the origin.

mod changes;
mod crowd;
mod geometry;
mod mesh;
mod paths;
mod spatial;
mod values;

pub use mesh::Mesh;
pub use values::{Point, Result, from_js, to_js};
