//! Pathfinding on grids, and through volumes for agents that fly.
//!
//! A [`Grid`] or a [`Volume`] holds the cells, a [`GridSearch`] is the scratch space of one thread, and a
//! [`GridPathOptions`] says how to search. The default method gives a cheapest path by the fastest exact algorithm
//! that the map allows.
//!
//! ```
//! use navquery::glam::ivec2;
//! use navquery::grid::{Grid, GridSearch, GridPathOptions};
//!
//! // A wall at x = 4, with a gap at the far end.
//! let grid = Grid::from_fn(ivec2(8, 4), |cell| cell.x != 4 || cell.y == 3)?;
//! let path = GridSearch::new().find_path(&grid, ivec2(0, 0), ivec2(7, 0), GridPathOptions::default())?;
//! assert!(path.cells().any(|cell| cell == ivec2(4, 3)));
//! # Ok::<(), navquery::grid::GridError>(())
//! ```
//!
//! Features add other shapes of world, which the same [`GridSearch`] searches with the same options:
//!
//! | Feature | Adds |
//! |---|---|
//! | `hex` | `HexGrid`: hexagons, pointy or flat |
//! | `phi` | `PhiStar`: an any-angle path that is repaired as cells close |
//! | `swamps` | `Algorithm::Swamps`: a quicker exact A* among rooms |
//! | `tree` | `Quadtree` and `Octree`: large cells in the open, small ones near walls |
//! | `waypoints` | `WaypointGraph`: points and edges, for roads, rails and sea lanes |

mod cell;
#[cfg(feature = "tree")]
mod cell_tree;
mod cells;
mod error;
#[cfg(feature = "hex")]
mod hex;
mod map;
mod method;
mod moving_ai;
#[cfg(any(feature = "hex", feature = "waypoints"))]
mod node_path;
mod path;
#[cfg(feature = "phi")]
mod phi;
mod placement;
mod route;
mod search;
mod searches;
mod stored;
mod tree;
#[cfg(feature = "waypoints")]
mod waypoints;

pub use cell::Cell;
#[cfg(feature = "tree")]
pub use cell_tree::{CellTree, Octree, Quadtree};
pub use error::GridError;
#[cfg(feature = "hex")]
pub use hex::{Hex, HexGrid, HexLayout};
pub use map::{CellMap, Grid, Volume};
pub use method::{Algorithm, GridPathOptions, Heuristic};
#[cfg(any(feature = "hex", feature = "waypoints"))]
pub use node_path::NodePath;
pub use path::{GridPath, LevelPath};
#[cfg(feature = "phi")]
pub use phi::PhiStar;
pub use placement::Placement;
pub use route::Route;
pub use search::GridSearch;
pub use tree::PathTree;
#[cfg(feature = "waypoints")]
pub use waypoints::{GraphPoint, WaypointGraph, WaypointId};
