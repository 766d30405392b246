//! Questions about the surface near a point, which need no search for a path.

mod neighbourhood;
mod random;
mod raycast;
mod region;
mod slide;

pub use neighbourhood::{NearestWall, Neighbourhood};
pub use raycast::Ray;
