//! Bakes level geometry into navigation meshes.

mod baker;
pub mod explain;
pub mod export;
pub mod files;
pub mod grids;
mod level;
mod links;
mod settings;
pub mod verify;

pub use baker::*;
pub use level::*;
pub use settings::*;
