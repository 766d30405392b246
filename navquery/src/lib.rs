//! Pathfinding, spatial queries and crowds on navigation meshes and grids.

// Until search lands, parts of the mesh have no caller.
#![allow(dead_code, unused_imports)]

mod area;
pub mod crowd;
mod error;
mod filter;
mod format;
#[cfg(feature = "grid")]
pub mod grid;
pub mod live;
mod mesh;
mod parallel;
mod plan;
mod queue;
mod search;
mod spatial;
mod tile;
mod units;

pub use area::{Area, AreaId, Link};
pub use error::{MAX_COORDINATE, MAX_COST, MeshError, QueryError};
pub use filter::Filter;
pub use format::{FormatError, MeshReader};
pub use glam;
pub use mesh::{Location, MeshBuilder, NavMesh, PolygonId, SearchIndex, TileChange, Wall};
pub use search::{End, Method, Path, PathLink, PathOptions, Search, Status};
pub use spatial::Reach;
pub use tile::{Polygon, Tile, TileBuilder, TileKey};
pub use units::{Unit, UnknownName, Up};
