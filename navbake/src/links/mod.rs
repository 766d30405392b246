//! Drops and jumps found in the level.
