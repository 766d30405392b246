//! A world that changes while it is being walked: obstacles, streaming, and paths that keep up.

mod carve;
mod obstacle;
mod stream;
mod world;

pub use obstacle::Obstacle;
pub use stream::Streamer;
pub use world::{LiveMesh, ObstacleId};
