//! Bakes level geometry into navigation meshes.

mod baker;
pub mod explain;
pub mod export;
pub mod files;
pub mod grids;
mod import;
mod level;
mod links;
mod settings;
pub mod verify;

pub use baker::*;
pub use import::{Import, ImportError, import};
pub use level::*;
pub use settings::*;
