//! From triangles to columns: which faces touch each cell of a tile.
//!
//! A column holds references to faces, not rounded heights, so later stages can ask where exactly a floor
//! ends or a wall stands.

mod columns;
mod cull;
mod face;
mod rows;

pub(super) use columns::{Columns, Fragment};
pub(super) use face::{Face, Kind, Triangle};
pub(super) use rows::Run;
