//! What a running game pays to load a mesh, to drop a crate on it, and to stream it.

use std::io::Cursor;

use anyhow::Result;
use fastrand::Rng;
use glam::{Quat, Vec3};
use navquery::live::{LiveMesh, Obstacle, Streamer};
use navquery::{MeshReader, NavMesh};

use crate::bakes;
use crate::subject::{Subject, best, random_point, timed};
use crate::table::{Heading, Table, spread, time};

pub const HEADING: Heading = Heading {
    title: "Loading and changing a mesh, all upkeep included",
    columns: &["Level", "Work", "Runs", "Mean", "99th percentile"],
};

/// How far from a traveller tiles stay loaded, in metres.
const RANGE: f32 = 60.0;

pub fn measure(subject: &Subject, seed: u64, table: &mut Table) -> Result<()> {
    let (mesh, bytes) = (&subject.mesh, subject.mesh.to_bytes());
    let tile = best(|| bakes::ours(subject), |baked| baked.seconds)?.seconds / mesh.tile_count() as f64;
    table.add(&[&subject.name, &"bake one tile", &mesh.tile_count(), &time(tile), &""]);
    let loads = (0..10).map(|_| timed(|| NavMesh::from_bytes(&bytes))).map(|(mesh, time)| mesh.map(|_| time));
    let [adds, removals] = crates(mesh, seed)?;
    let rows = [
        ("load and check the whole file", loads.collect::<Result<_, _>>()?),
        ("add a 1 m crate", adds),
        ("remove a crate", removals),
        ("stream one tile in, and at most one out", stream(mesh, &bytes)?),
    ];
    for (work, mut times) in rows {
        let [mean, high, _] = spread(&mut times);
        table.add(&[&subject.name, &work, &times.len(), &time(mean), &time(high)]);
    }
    Ok(())
}

/// The times to add one crate at a random place, and to remove it again.
fn crates(mesh: &NavMesh, seed: u64) -> Result<[Vec<f64>; 2]> {
    let (mut live, mut random) = (LiveMesh::new(mesh.clone()), Rng::with_seed(seed));
    let (mut adds, mut removals) = (Vec::new(), Vec::new());
    for _ in 0..1000 {
        let centre = random_point(mesh, &mut random) + 0.5 * Vec3::Y;
        let obstacle = Obstacle::cuboid(centre, Vec3::splat(0.5), Quat::from_rotation_y(3.0 * random.f32()));
        let (id, seconds) = timed(|| live.add_obstacle(obstacle).inspect(|_| live.commit()));
        adds.push(seconds);
        let id = id?;
        removals.push(timed(|| live.remove_obstacle(id).inspect(|()| live.commit())).1);
    }
    Ok([adds, removals])
}

/// The time of each frame that changes a tile, for a traveller who crosses the level corner to corner.
fn stream(mesh: &NavMesh, bytes: &[u8]) -> Result<Vec<f64>> {
    let mut streamer = Streamer::new(MeshReader::open(Cursor::new(bytes))?);
    let (mut live, mut times) = (LiveMesh::new(streamer.empty_mesh()), Vec::new());
    let [min, max] = mesh.bounds().unwrap_or_default();
    for frame in 0..=5000_u16 {
        let (loaded, seconds) = timed(|| -> Result<bool> {
            let changes = streamer.follow(&[min.lerp(max, f32::from(frame) / 5000.0)], RANGE, 1)?;
            let loads = changes.iter().any(|change| matches!(change, navquery::TileChange::Insert(_)));
            live.change_tiles(changes)?;
            Ok(loads)
        });
        times.extend(loaded?.then_some(seconds));
    }
    Ok(times)
}
