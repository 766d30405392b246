//! Pathfinding, spatial queries and crowds on navigation meshes and grids.
//!
//! A game loads a mesh that `navbake` made with [`NavMesh::from_bytes`], and gives each thread a [`Search`].
//! This example draws its mesh instead.
//!
//! ```
//! use navquery::{AreaId, Filter, MeshBuilder, Search, glam::vec3};
//!
//! let hall = [(0.0, 0.0), (0.0, 20.0), (6.0, 20.0), (6.0, 6.0), (20.0, 6.0), (20.0, 0.0)];
//! let corners = hall.map(|(x, z)| vec3(x, 0.0, z));
//! let mesh = MeshBuilder::untiled().import(&corners, [([0, 1, 2, 3, 4, 5], AreaId::GROUND)])?.build()?;
//!
//! let (start, goal) = (vec3(3.0, 0.0, 18.0), vec3(18.0, 0.0, 3.0));
//! let mut search = Search::new();
//! let path = search.find_path(&mesh, start, goal, &Filter::default())?;
//! assert_eq!(path.points(), [start, vec3(6.0, 0.0, 6.0), goal]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Find a path, at once or over several frames | [`Search`], [`PathOptions`] |
//! | Change the costs of areas, or forbid them, for one query | [`Filter`] |
//! | Send many agents to one goal | [`CostField`] |
//! | Snap, raycast, slide, or pick a random point | [`NavMesh`], [`Neighbourhood`] |
//! | Add obstacles, stream tiles, or follow a path | [`live`] |
//! | Steer agents round each other | [`crowd`] |
//! | Show all of that in a debug view | [`draw`] |
//!
//! Points are in the level's own axes and unit, relative to [`NavMesh::origin`]. One mesh serves any number of
//! threads, and a clone is a cheap snapshot. Nothing is printed, and bad input gives a typed error.
//!
//! # Features
//!
//! - `grid`, on by default: the module of that name, for 2D grids and flight volumes.
//! - `parallel`: batches of paths on rayon, which then also steps large crowds, and loads, stores and indexes meshes.

mod area;
mod bits;
mod convex;
pub mod crowd;
pub mod draw;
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
#[doc(hidden)]
pub use convex::ConvexMerger;
pub use error::{MAX_COORDINATE, MAX_COST, MeshError, QueryError};
pub use filter::Filter;
pub use format::{FormatError, MeshReader};
pub use glam;
pub use import::{FaceProblem, ImportError};
pub use mesh::{Location, MeshBuilder, NavMesh, PolygonId, Reach, TileChange, Wall};
pub use search::{CostField, End, Method, Path, PathLink, PathOptions, Search, SearchIndex, Status};
pub use spatial::{NearestWall, Neighbourhood, Ray};
pub use tile::{Polygon, Tile, TileBuilder, TileKey};
pub use units::{Unit, UnknownName, Up};
pub use validate::{Defect, DefectKind};
