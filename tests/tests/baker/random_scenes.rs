//! Seeded scenes of awkward things. `SCENES=500 cargo test --release` tries more of them.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use fastrand::Rng;
use navbake::Settings;
use navquery::{Filter, NavMesh, Neighbourhood, Reach};
use navtests::Scene;
use rayon::prelude::*;

use crate::oracle::Oracle;

const CELL: f32 = 0.2;

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn spiral_stairs(scene: Scene, rng: &mut Rng) -> Scene {
    let (outer, turn) = (between(rng, 2.0, 3.0), TAU / 14.0);
    (0..22).map(f64::from).fold(scene, |scene, step| {
        let at = |radius: f64, steps: f64| [radius * (-steps * turn).cos(), radius * (-steps * turn).sin()];
        let tread = [at(0.3, step), at(outer, step), at(outer, step + 1.0), at(0.3, step + 1.0)];
        scene.prism(&tread, [0.2 * step, 0.2 * step + 0.2])
    })
}

fn add_something(scene: Scene, rng: &mut Rng) -> Scene {
    // A third of things sit squarely on the samples, where ties happen.
    let mut position = [between(rng, -6.0, 6.0), 0.0, between(rng, -6.0, 6.0)];
    let mut degrees = between(rng, 0.0, 360.0);
    if rng.u8(..3) == 0 {
        (position, degrees) = (position.map(f64::round), (degrees / 45.0).round() * 45.0);
    }
    let scene = scene.place(position, degrees).material(["stone", "mud", "stone", "road"][rng.usize(..4)]);
    let (length, width, height) = (between(rng, 0.5, 5.0), between(rng, 0.5, 4.0), between(rng, 0.05, 3.0));
    match rng.u8(..10) {
        0 => scene.column([0.0; 2], between(rng, 0.005, 0.3), [0.0, height]),
        1 => scene.cuboid([0.0; 3], [length, height, between(rng, 0.001, 0.1)]),
        2 => scene.cuboid([0.0; 3], [length, height, width]),
        3 => scene.cuboid([0.0, height, 0.0], [length, height + 0.1, width]),
        4 => scene.ramp([0.0; 2], [length, width], [0.0, height]),
        5 => scene.floor([0.0; 2], [length, width], 0.0).floor([0.0; 2], [length, width], 0.0),
        6 => scene.mesh(
            &[[0.0; 3], [length, height, 0.0], [length / 2.0, height / 2.0, 0.0]],
            &[[0, 1, 2], [0, 0, 1]],
        ),
        7 => scene.mesh(&[[0.0, 0.5, 0.0], [length, height, 0.02], [length, height, 0.0]], &[[0, 1, 2]]),
        8 => scene.floor([0.0; 2], [length, width], height + 1.0),
        _ => spiral_stairs(scene, rng),
    }
}

fn scene(rng: &mut Rng) -> Scene {
    let ground = if rng.bool() {
        Scene::new().floor([-7.0; 2], [7.0; 2], 0.0)
    } else {
        Scene::new()
            .place([-7.0, 0.0, -7.0], 0.0)
            .terrain(14.0, 0.7, |x, z| 0.3 * (0.8 * x).sin() * (0.6 * z).cos())
    };
    (0..rng.u8(4..14)).fold(ground, |scene, _| add_something(scene, rng))
}

fn bake(scene: &Scene, radius: f32, tile_cells: u32) -> Result<NavMesh, String> {
    let settings = format!(
        "agent.radius = {radius}\nvoxels = {{ cell_size = {CELL}, tile_cells = {tile_cells} }}\n\
         mesh = {{ min_island_area = 0, remove_inside_solids = false }}\n\
         areas = {{ mud.materials = ['mud'], road.materials = ['road'] }}"
    );
    let bake = navbake::bake(&scene.level(), &Settings::from_toml(&settings).unwrap()).unwrap();
    if let Some(lost) = bake.report.warnings.iter().find(|warning| warning.code == "lost_region") {
        return Err(lost.to_string());
    }
    bake.mesh.validate().map_err(|defect| defect.to_string())?;
    Ok(bake.mesh)
}

/// Runs a check on each seed's scene, with a radius and a tile size, and reports every seed that fails.
fn for_each_scene(check: impl Fn(&Scene, f32, u32) -> Result<(), String> + Sync) {
    let count = std::env::var("SCENES").map_or(24, |count| count.parse().unwrap());
    let fault = |seed: u64| {
        let mut rng = Rng::with_seed(seed);
        let (scene, radius) = (scene(&mut rng), [0.4, 0.0, 0.33, 0.13, 0.4, 0.71][seed as usize % 6]);
        check(&scene, radius, rng.u32(16..100))
            .err()
            .map(|fault| format!("seed {seed}, radius {radius}: {fault}"))
    };
    let faults: Vec<_> = (0..count).into_par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} scenes fail:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn every_point_has_its_headroom_and_clearance() {
    for_each_scene(|scene, radius, tile_cells| {
        let (mesh, oracle) = (bake(scene, radius, tile_cells)?, Oracle::new(scene, CELL));
        let clearance = radius - 0.3 * CELL;
        for (_, polygon) in mesh.polygons() {
            let centre = polygon.centre();
            let corners: Vec<_> = polygon.corners().collect();
            let middles =
                (0..corners.len()).map(|at| corners[at].midpoint(corners[(at + 1) % corners.len()]));
            for point in corners.iter().copied().chain(middles).chain([centre]) {
                let point = point.with_y(polygon.height_at(glam::Vec2::new(point.x, point.z)));
                // With less radius than the tolerance, only points that far inside the mesh must be clear.
                let at =
                    mesh.snap(point, Reach::uniform(0.01)).unwrap().ok_or("a polygon is off the mesh")?;
                if clearance > 0.0
                    || Neighbourhood::new()
                        .nearest_wall(&mesh, at, -clearance, &Filter::default())
                        .unwrap()
                        .is_none()
                {
                    oracle.check(point, clearance.max(0.0))?;
                }
            }
        }
        Ok(())
    });
}

#[test]
fn tile_size_does_not_change_what_is_connected() {
    for_each_scene(|scene, radius, tile_cells| {
        let (one, other) = (bake(scene, radius, tile_cells)?, bake(scene, radius, 256)?);
        let (mut forward, mut backward) = (BTreeMap::new(), BTreeMap::new());
        // Outlines are simplified tile by tile, so the two meshes may differ within a cell of their edges.
        for (id, polygon) in one.polygons().filter(|(_, polygon)| polygon.surface_area() > 0.3) {
            let Some(twin) = other.snap(polygon.centre(), Reach::new(CELL, 0.45, 0.45)).unwrap() else {
                return Err(format!("only one mesh is at {}", polygon.centre()));
            };
            let (island, twin) = (one.island(id).unwrap(), other.island(twin.polygon).unwrap());
            if *forward.entry(island).or_insert(twin) != twin
                || *backward.entry(twin).or_insert(island) != island
            {
                return Err(format!("the islands differ at {}", polygon.centre()));
            }
        }
        Ok(())
    });
}
