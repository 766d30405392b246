//! Times the rebake of a crate in towns of two sizes, on one thread:
//!
//!     cargo run --release -p navtests --example rebakes [METRES...]

use std::error::Error;
use std::time::Instant;

use fastrand::Rng;
use navbake::{Rebaker, Settings};
use navquery::Filter;
use navquery::live::LiveMesh;
use navtests::{Scene, levels};

const EDITS: usize = 40;
const SETTINGS: [(&str, &str); 3] = [
    ("default", ""),
    ("automatic links", "[auto_links]"),
    ("links and a seed", "mesh.seeds = ['Spawn']\n[auto_links]"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let sizes: Vec<f64> = std::env::args().skip(1).map(|size| size.parse()).collect::<Result<_, _>>()?;
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    println!(
        "| Town | Triangles | Settings | First rebake | Later ones: median | Worst | Tiles baked |\n|--:|--:|---|--:|--:|--:|--:|"
    );
    for size in if sizes.is_empty() { vec![500.0, 2000.0] } else { sizes } {
        let mut town = levels::town(1, size).level();
        for (name, settings) in SETTINGS {
            let (mut level, settings) = (town.clone(), Settings::from_toml(settings)?);
            let mesh = navbake::bake(&level, &settings)?.mesh;
            let (mut rebaker, mut live) = (Rebaker::resume(settings, &mesh), LiveMesh::new(mesh));
            let (mut random, mut times, mut tiles) = (Rng::with_seed(1), Vec::new(), 0);
            for _ in 0..=EDITS {
                let at =
                    live.mesh().random_point(&Filter::default(), || random.f32()).ok_or("no mesh")?.point;
                let cube = Scene::new().place(at.as_dvec3().into(), 30.0).cuboid([0.0; 3], [1.0; 3]);
                cube.triangles().try_for_each(|face| level.add_mesh("Crate", "", &face, &[[0, 1, 2]]))?;
                let (edited, start) = (cube.level().bounds().ok_or("no crate")?, Instant::now());
                let rebake = rebaker.rebake(&level, edited)?;
                times.push(start.elapsed().as_secs_f64() * 1e3);
                tiles += rebake.report.tiles_baked;
                rebake.apply(&mut live)?;
            }
            let (first, triangles, tiles) =
                (times.remove(0), town.triangle_count(), tiles as f64 / (EDITS + 1) as f64);
            times.sort_by(f64::total_cmp);
            let (median, worst) = (times[EDITS / 2], times[EDITS - 1]);
            println!(
                "| {size} m | {triangles} | {name} | {first:.0} ms | {median:.1} ms | {worst:.0} ms | {tiles:.1} |"
            );
            town.remove_object("Spawn");
            town.add_marker("Spawn", open_ground(live.mesh()).ok_or("no mesh")?);
        }
    }
    Ok(())
}

/// A point on the island that has the most polygons.
fn open_ground(mesh: &navquery::NavMesh) -> Option<glam::Vec3> {
    let mut places: Vec<_> =
        mesh.polygons().map(|(id, polygon)| (mesh.island(id).ok(), polygon.centre())).collect();
    places.sort_by_key(|place| place.0);
    Some(places.chunk_by(|a, b| a.0 == b.0).max_by_key(|island| island.len())?[0].1)
}
