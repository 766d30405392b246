//! Flies a drone in through a window of the courtyard's hall, and saves its path in a debug view.
//!
//! ```sh
//! cargo run --bin fly -- flight.glb
//! ```

use std::error::Error;

use glam::Vec3;
use navbake::export::DebugView;
use navbake::grids::{VolumeOptions, flight_volume};
use navbake::{Level, Settings};
use navquery::Status;
use navquery::grid::{GridPathOptions, GridSearch};

const COURTYARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/courtyard/courtyard.toml");
const OVER_THE_YARD: Vec3 = Vec3::new(21.0, 4.5, 11.0);
const IN_THE_HALL: Vec3 = Vec3::new(7.0, 1.5, 3.0);

fn main() -> Result<(), Box<dyn Error>> {
    let output = std::env::args_os().nth(1).ok_or("usage: fly OUT.glb")?;
    let mut settings = Settings::load(COURTYARD)?;
    settings.agent.radius = Some(0.25);
    let level = Level::from_settings(&settings)?;

    // A game would load this instead, from the file that `navbake bake --volume` writes.
    let volume = flight_volume(&level, &settings, &VolumeOptions::default())?;

    // Jump point search finds the way, and smoothing frees it from the 26 directions.
    let options = GridPathOptions::default().smooth(true);
    let path = GridSearch::new().find_level_path(&volume, OVER_THE_YARD, IN_THE_HALL, options)?;
    if path.status != Status::Complete {
        return Err(format!("no path: {}", path.status).into());
    }
    for point in &path.points {
        println!("fly to {point:.2}");
    }
    println!("arrived, after {:.1} m", path.length);

    let mut view = DebugView::new(level.up(), level.unit(), level.origin());
    view.add_level(&level);
    view.add_path("drone", &path.points);
    Ok(view.save(output)?)
}
