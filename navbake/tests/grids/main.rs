//! Grids and flight volumes made from levels, and the command that searches them.

#[cfg(feature = "cli")]
mod command;
mod flight;
mod floor;

use glam::Vec3;
use navbake::{Level, Settings};

fn courtyard() -> (Level, Settings) {
    let settings =
        Settings::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../samples/courtyard/courtyard.toml")).unwrap();
    (Level::from_settings(&settings).unwrap(), settings)
}

/// Adds a rectangle from a corner and two sides. It faces along their cross product.
fn add_rectangle(level: &mut Level, corner: Vec3, first: Vec3, second: Vec3) {
    let corners = [corner, corner + first, corner + first + second, corner + second];
    level.add_mesh("", "", &corners, &[[0, 1, 2], [0, 2, 3]]).unwrap();
}
