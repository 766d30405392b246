//! Pathfinding, spatial queries and crowds on navigation meshes and grids.

mod area;
pub mod crowd;
mod error;
mod filter;
mod format;
#[cfg(feature = "grid")]
pub mod grid;
mod import;
pub mod live;
mod marks;
mod mesh;
mod parallel;
mod plan;
mod queue;
mod search;
mod spatial;
mod tile;
mod units;
mod validate;

pub use area::{Area, AreaId, Link};
pub use error::{MAX_COORDINATE, MAX_COST, MeshError, QueryError};
pub use filter::Filter;
pub use format::{FormatError, MeshReader};
pub use glam;
pub use import::{FaceProblem, ImportError};
pub use mesh::{Location, MeshBuilder, NavMesh, PolygonId, SearchIndex, TileChange, Wall};
pub use search::{CostField, End, Method, Path, PathLink, PathOptions, Search, Status};
pub use spatial::{NearestWall, Neighbourhood, Ray, Reach};
pub use tile::{Polygon, Tile, TileBuilder, TileKey};
pub use units::{Unit, UnknownName, Up};
pub use validate::{Defect, DefectKind};
