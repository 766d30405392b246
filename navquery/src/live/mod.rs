//! Changes to a mesh while the game runs.
