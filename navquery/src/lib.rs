//! Pathfinding, spatial queries and crowds on navigation meshes and grids.

pub mod crowd;
#[cfg(feature = "grid")]
pub mod grid;
pub mod live;

pub use glam;
