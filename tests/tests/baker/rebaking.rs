//! Parts baked again, profiles baked together: each must give what a plain bake gives.

use glam::Vec3;
use navbake::{BakeError, Baker, Level, Rebaker, Settings};
use navquery::NavMesh;
use navtests::{Scene, levels};

use crate::{connects, has_mesh_at};

fn add(level: &mut Level, name: &str, scene: &Scene) -> [Vec3; 2] {
    let vertices: Vec<_> = scene.triangles().flatten().collect();
    let triangles: Vec<_> = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    level.add_mesh(name, "", &vertices, &triangles).unwrap();
    scene.level().bounds().unwrap()
}

#[track_caller]
fn assert_as_if_baked_whole(mesh: &NavMesh, level: &Level, settings: &Settings) {
    assert!(mesh.tiles().eq(navbake::bake(level, settings).unwrap().mesh.tiles()));
}

#[test]
fn edits_rebake_few_tiles_into_the_mesh_of_a_whole_bake() {
    let (mut level, settings) =
        (levels::town(3, 50.0).level(), Settings::from_toml("voxels.tile_cells = 64").unwrap());
    let mut mesh = navbake::bake(&level, &settings).unwrap().mesh;
    let mut rebaker = Rebaker::resume(settings.clone(), &mesh);
    let added = add(&mut level, "Crate", &Scene::new().cuboid([24.0, -3.0, 20.0], [27.0, 4.0, 22.0]));
    let rebake = rebaker.rebake(&level, added).unwrap();
    assert!((1..=4).contains(&rebake.report.tiles_baked));
    mesh.change_tiles(rebake.changes).unwrap();
    assert_as_if_baked_whole(&mesh, &level, &settings);

    let removed = level.remove_object("Crate").unwrap();
    mesh.change_tiles(rebaker.rebake(&level, removed).unwrap().changes).unwrap();
    assert_as_if_baked_whole(&mesh, &level, &settings);
}

#[test]
fn opening_a_wall_revives_the_floor_behind_it_in_other_tiles() {
    let mut level = Scene::new().floor([0.0; 2], [40.0, 6.0], 0.0).level();
    add(&mut level, "Wall", &Scene::new().cuboid([8.0, 0.0, -1.0], [8.3, 1.0, 7.0]));
    let settings = Settings::from_toml("voxels.tile_cells = 32\nmesh.seeds = [[2, 0, 3]]").unwrap();
    let mut mesh = navbake::bake(&level, &settings).unwrap().mesh;
    assert!(!has_mesh_at(&mesh, [38.0, 0.0, 3.0]));
    let hole = level.remove_object("Wall").unwrap();
    let rebake = Rebaker::resume(settings.clone(), &mesh).rebake(&level, hole).unwrap();
    mesh.change_tiles(rebake.changes).unwrap();
    assert_as_if_baked_whole(&mesh, &level, &settings);
    assert!(connects(&mesh, [2.0, 0.0, 3.0], [38.0, 0.0, 3.0]));
}

#[test]
fn a_neighbourhood_is_baked_alone_and_grows_and_shrinks() {
    let level = Scene::new().floor([0.0; 2], [2000.0; 2], 0.0).level();
    let mut rebaker = Rebaker::new(Settings::default());
    let mut mesh = rebaker.empty_mesh(&level).unwrap();
    for x in [1010.0, 1035.0] {
        mesh.change_tiles(rebaker.rebake(&level, [Vec3::new(x, 0.0, 1010.0); 2]).unwrap().changes).unwrap();
    }
    assert_eq!(mesh.tile_count(), 2);
    assert!(connects(&mesh, [1010.0, 0.0, 1010.0], [1035.0, 0.0, 1010.0]));
    mesh.change_tiles(rebaker.retain(|key| key.x == 40)).unwrap();
    assert!(!has_mesh_at(&mesh, [1010.0, 0.0, 1010.0]) && has_mesh_at(&mesh, [1035.0, 0.0, 1010.0]));
}

#[test]
fn settings_for_other_tiles_are_refused() {
    let level = levels::stairs().level();
    let mesh = navbake::bake(&level, &Settings::default()).unwrap().mesh;
    let mut rebaker = Rebaker::resume(Settings::from_toml("voxels.tile_cells = 32").unwrap(), &mesh);
    assert!(matches!(rebaker.rebake(&level, [Vec3::ZERO; 2]), Err(BakeError::OtherTiles { .. })));
}

#[test]
fn profiles_baked_together_give_the_bytes_of_separate_bakes() {
    let level = levels::town(2, 50.0).level();
    let texts = [
        "",
        "agent.radius = 1.2",
        "agent.radius = 0.3\nvoxels.tile_cells = 50",
        "ignore.materials = ['wall']",
    ];
    let settings = texts.map(|text| Settings::from_toml(text).unwrap());
    for (together, settings) in Baker::new(&level).bake_all(&settings).unwrap().iter().zip(&settings) {
        assert!(together.mesh.to_bytes() == navbake::bake(&level, settings).unwrap().mesh.to_bytes());
    }
}

#[test]
fn ground_that_seeds_reach_only_by_a_drop_outlasts_a_rebake() {
    let mut level =
        Scene::new().floor([0.0; 2], [20.0, 6.0], 2.0).floor([20.0, 0.0], [40.0, 6.0], 0.0).level();
    let settings = "voxels.tile_cells = 32\nmesh.seeds = [[2, 2, 3]]\n[auto_links]";
    let settings = Settings::from_toml(settings).unwrap();
    let mut mesh = navbake::bake(&level, &settings).unwrap().mesh;
    let added = add(&mut level, "Crate", &Scene::new().cuboid([5.0, 2.0, 2.0], [6.0, 3.0, 3.0]));
    let rebake = Rebaker::resume(settings, &mesh).rebake(&level, added).unwrap();
    mesh.change_tiles(rebake.changes).unwrap();
    assert!(connects(&mesh, [2.0, 2.0, 3.0], [38.0, 0.0, 3.0]));
}
