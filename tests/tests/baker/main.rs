//! The baked mesh, held to the geometry of the level that it came from.

mod edges;
mod faults;
mod footing;
mod heights;
mod oracle;
mod pruning;
mod random_scenes;
mod rebaking;
mod stages;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navbake::{Bake, Settings};
use navquery::{Filter, NavMesh, Reach, Search};
use navtests::Scene;

/// Bakes with the text of a settings file, and holds the mesh to the validator.
#[track_caller]
fn bake_whole(scene: &Scene, settings: &str) -> Bake {
    let bake = navbake::bake(&scene.level(), &Settings::from_toml(settings).unwrap()).unwrap();
    bake.mesh.validate().unwrap_or_else(|defect| panic!("{defect}, with {settings}"));
    bake
}

#[track_caller]
fn bake(scene: &Scene, settings: &str) -> NavMesh {
    bake_whole(scene, settings).mesh
}

/// Somewhere off the grid, at some angle. The first is square to the grid.
fn placements() -> impl Iterator<Item = ([f64; 3], f64)> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..8).map(move |index| {
        ([9.0 + rng.f64(), 0.0, 9.0 + rng.f64()], if index == 0 { 0.0 } else { rng.f64() * 90.0 })
    })
}

fn connects(mesh: &NavMesh, start: impl Into<Vec3>, goal: impl Into<Vec3>) -> bool {
    Search::new().find_path(mesh, start.into(), goal.into(), &Filter::default()).unwrap().is_complete()
}

fn has_mesh_at(mesh: &NavMesh, point: impl Into<Vec3>) -> bool {
    mesh.snap(point.into(), Reach::new(1e-3, 0.3, 0.3)).unwrap().is_some()
}

/// The area, seen from above, of the polygons whose middle lies between two heights.
fn area_between(mesh: &NavMesh, low: f32, high: f32) -> f64 {
    let polygons = mesh.polygons().map(|(_, polygon)| polygon);
    polygons
        .filter(|polygon| (low..high).contains(&polygon.centre().y))
        .map(|polygon| polygon.surface_area())
        .sum()
}

/// Points along every wall of the mesh, at most 2 cm apart.
fn boundary(mesh: &NavMesh) -> impl Iterator<Item = Vec3> {
    mesh.walls().flat_map(|wall| {
        let count = (wall.from.distance(wall.to) / 0.02).ceil();
        (0..count as u32).map(move |step| wall.from.lerp(wall.to, step as f32 / count))
    })
}

/// The distance from a point to a rectangle round the origin of a placed scene, seen from above.
fn distance_to_rectangle(scene: &Scene, half: Vec2, point: Vec3) -> f32 {
    let origin = scene.world([0.0; 3]);
    let along = (scene.world([1.0, 0.0, 0.0]) - origin).xz();
    let local = Vec2::new(along.dot((point - origin).xz()), along.perp_dot((point - origin).xz()));
    (local.abs() - half).max(Vec2::ZERO).length() + (local.abs() - half).max_element().min(0.0)
}

#[track_caller]
fn assert_near(got: f64, right: f64, share: f64) {
    assert!(
        (got - right).abs() <= share * right,
        "got {got}, but right is {right} within {}%",
        share * 100.0
    );
}
