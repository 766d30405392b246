//! The Python module `navbake`. `navbake.pyi` gives its types.
//!
//! Points cross as `f64`, in the coordinates of the level's files, so Python never sees a mesh's origin.

mod arrays;
mod bake;
mod errors;
mod level;
mod mesh;
mod paths;
mod threads;
mod why;

/// Bakes navigation meshes, and finds paths on them.
#[pyo3::pymodule(name = "navbake")]
mod module {
    #[pymodule_export]
    use crate::{
        bake::bake,
        errors::{BakeError, BakeWarning},
        level::{Level, Settings},
        mesh::Mesh,
        paths::{Path, Paths},
        why::{Explanation, why_at, why_route},
    };
}
