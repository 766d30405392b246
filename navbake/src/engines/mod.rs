//! Meshes in other engines' formats: Detour's set files, written and read, and Godot's scenes.
//!
//! ```
//! use navbake::engines::{export_detour, import_detour};
//! use navbake::navquery::{AreaId, MeshBuilder, glam::vec3};
//!
//! let corners = [vec3(0.0, 0.0, 0.0), vec3(0.0, 0.0, 4.0), vec3(5.0, 0.0, 0.0)];
//! let mesh = MeshBuilder::untiled().import(&corners, [([0, 1, 2], AreaId::GROUND)])?.build()?;
//! let set = export_detour(&mesh)?;
//! assert_eq!(import_detour(&set.bytes, &Default::default())?.mesh.surface_area(), 10.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod detour;
mod godot;
mod losses;
mod seams;
mod surface;

pub use detour::{DetourError, export_detour, import_detour};
pub use godot::export_godot;

use crate::Warning;

/// A file for another engine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub warnings: Vec<Warning>,
}
