//! Route checks and differences between bakes.
