//! Grids and flight volumes from a level.
