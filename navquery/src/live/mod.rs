//! A world that changes while it is being walked: obstacles, streaming, and paths that keep up.

mod carve;
pub(crate) mod corridor;
mod obstacle;
mod save;
mod stream;
mod world;

pub use carve::CarveError;
pub use corridor::{Condition, Corridor, Crossing};
pub use obstacle::Obstacle;
pub use stream::Streamer;
pub use world::{LiveMesh, ObstacleId};
