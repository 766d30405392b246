//! Grids and volumes, held to a plain Dijkstra's search and to geometry that share no code with them.

mod edits;
mod formats;
#[cfg(feature = "hex")]
mod hex;
mod model;
#[cfg(feature = "phi")]
mod phi;
mod queries;
mod searches;
#[cfg(feature = "swamps")]
mod swamps;
#[cfg(feature = "tree")]
mod trees;
#[cfg(feature = "waypoints")]
mod waypoints;
