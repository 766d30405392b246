//! Pictures and models of a mesh.
