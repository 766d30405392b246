//! The triangles to bake.
