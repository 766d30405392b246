//! From triangles to columns: which faces touch each cell of a tile.
//!
//! A column holds references to faces, not rounded heights, so later stages can ask where exactly a floor
//! ends or a wall stands.

mod columns;
mod face;
mod rows;

pub(super) use columns::Columns;
pub(super) use face::{Face, Kind, Triangle};
