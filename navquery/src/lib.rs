//! Pathfinding, spatial queries and crowds on navigation meshes and grids.

// Until search lands, parts of the mesh have no caller.
#![allow(dead_code, unused_imports)]

mod area;
pub mod crowd;
mod error;
mod format;
#[cfg(feature = "grid")]
pub mod grid;
pub mod live;
mod mesh;
mod parallel;
mod plan;
mod spatial;
mod tile;
mod units;

pub use area::{Area, AreaId, Link};
pub use error::{MAX_COORDINATE, MAX_COST, MeshError, QueryError};
pub use format::{FormatError, MeshReader};
pub use glam;
pub use mesh::{Location, MeshBuilder, NavMesh, PolygonId, TileChange, Wall};
pub use spatial::Reach;
pub use tile::{Polygon, Tile, TileBuilder, TileKey};
pub use units::{Unit, UnknownName, Up};
