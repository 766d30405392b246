//! Grids and flight volumes made from a level.
//!
//! [`navquery::grid`] searches and stores them.

mod files;
mod flight;
mod floor;
mod layout;
#[cfg(not(navbake_light))]
mod picture;
mod storey;

#[doc(hidden)]
pub use files::{MapFile, read_map, read_scenarios};
pub use flight::{VolumeOptions, flight_octree, flight_volume};
pub use floor::{GridOptions, floor_grid};
#[doc(hidden)]
#[cfg(not(navbake_light))]
pub use picture::Picture;

use navquery::grid::GridError;

use crate::SettingsError;

/// Why a grid or a volume could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CellsError {
    /// The settings are wrong, or the level is past their limits.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// There are no polygons or triangles to cover.
    #[error("there is no geometry to make cells from")]
    Empty,
    /// The cell size or the floor's height is no usable number.
    #[error("{name} cannot be {value}")]
    #[non_exhaustive]
    Option {
        /// Which of them.
        name: &'static str,
        /// The number given.
        value: f64,
    },
    /// The cells are so small that the map would be past its limits.
    #[error("cells of {cell_size} are too many for a level of this size; cells of {would_fit} would fit")]
    #[non_exhaustive]
    TooManyCells {
        /// The size asked for.
        cell_size: f32,
        /// A size within the limits.
        would_fit: f32,
    },
    /// The map refused a value.
    #[error(transparent)]
    Map(#[from] GridError),
}
