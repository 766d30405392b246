//! Small levels whose right answers follow from geometry, baked and then searched.

mod costs;
mod difference;
mod obstacles;
mod routes;
mod scale;
mod walking;

use glam::Vec3;
use navbake::Settings;
use navquery::{Filter, NavMesh, Path, PathOptions, Search};
use navtests::Scene;

/// Bakes with the text of a settings file.
fn bake(scene: &Scene, settings: &str) -> NavMesh {
    navbake::bake(&scene.level(), &Settings::from_toml(settings).unwrap()).unwrap().mesh
}

fn path(mesh: &NavMesh, start: impl Into<Vec3>, goal: impl Into<Vec3>) -> Path {
    path_with(mesh, [start.into(), goal.into()], &Filter::default(), PathOptions::default())
}

fn path_with(mesh: &NavMesh, [start, goal]: [Vec3; 2], filter: &Filter, options: PathOptions) -> Path {
    Search::new().find_path_with(mesh, start, goal, filter, options).unwrap().clone()
}

/// The length of a complete path, worked out from its points.
#[track_caller]
fn length(path: &Path) -> f32 {
    assert!(path.is_complete(), "the status is {}", path.status());
    path.points().windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

#[track_caller]
fn assert_near(got: impl Into<f64>, right: f64, share: f64) {
    let got = got.into();
    assert!(
        (got - right).abs() <= share * right,
        "got {got}, but right is {right} within {}%",
        share * 100.0
    );
}
