//! Loads a mesh and walks a path on it, as a game would. It needs `navquery` alone.
//!
//! ```sh
//! cargo run --bin navbake -- bake --config samples/courtyard/courtyard.toml
//! cargo run --bin walk -- courtyard.nav
//! ```

use std::error::Error;

use navquery::{Filter, NavMesh, PathOptions, Search, glam::Vec3};

const POND_SIDE: Vec3 = Vec3::new(21.0, 0.0, 23.0);
const TERRACE: Vec3 = Vec3::new(13.0, 3.2, 3.0);
/// Metres a second.
const SPEED: f32 = 3.5;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).ok_or("usage: walk courtyard.nav")?;
    let mesh = NavMesh::from_bytes(&std::fs::read(file)?)?;

    // This walker will not swim, however long the way round.
    let mut filter = Filter::default();
    filter.exclude(mesh.area_named("water").ok_or("this is not the courtyard's mesh")?);

    // Keep one `Search` for each thread. Once warm, it allocates nothing.
    let mut search = Search::new();
    let options = PathOptions::default().follow_ground(true);
    let path = search.find_path_with(&mesh, POND_SIDE, TERRACE, &filter, options)?;
    if !path.is_complete() {
        return Err(format!("no path: {}", path.status()).into());
    }

    let mut seconds = 0.0;
    for (leg, &[from, to]) in path.points().array_windows().enumerate() {
        let action = match path.links().iter().find(|taken| taken.leg == leg) {
            Some(taken) => format!("take the {}", mesh.links()[taken.link].name),
            None => format!("walk on {}", mesh.areas()[path.areas()[leg].index()].name),
        };
        println!("{seconds:5.1} s  {action} to {to:.1}");
        seconds += from.distance(to) / SPEED;
    }
    println!("{seconds:5.1} s  arrived, after {:.1} m", path.length());
    Ok(())
}
