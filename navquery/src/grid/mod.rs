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

mod cell;
mod cells;
mod error;
mod map;
mod method;
mod moving_ai;
mod path;
mod placement;
mod route;
mod search;
mod searches;
mod stored;
mod tree;

pub use cell::Cell;
pub use error::GridError;
pub use map::{CellMap, Grid, Volume};
pub use method::{Algorithm, GridPathOptions, Heuristic};
pub use path::{GridPath, LevelPath};
pub use placement::Placement;
pub use route::Route;
pub use search::GridSearch;
pub use tree::PathTree;
