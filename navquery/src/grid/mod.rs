//! Grids and flight volumes.
