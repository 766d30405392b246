//! Grids and volumes, held to a plain Dijkstra's search and to geometry that share no code with them.

mod edits;
mod formats;
mod model;
mod queries;
mod searches;
