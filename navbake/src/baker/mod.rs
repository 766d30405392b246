//! From a level to a mesh.
