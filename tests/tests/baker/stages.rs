//! What the stages of a bake show, held to the areas and lengths of plain shapes.

use glam::{Vec3, vec3};
use navbake::stages::{self, Group, Stage, StagesError};
use navbake::{Level, Settings};
use navquery::{Unit, Up};
use navtests::Scene;

use crate::assert_near;

/// A floor of 40 m by 20 m in two tiles, with a tall box of 4 m by 4 m on it.
fn yard() -> Scene {
    Scene::new().floor([1.1, 1.1], [41.1, 21.1], 0.0).cuboid([5.1, -0.1, 5.1], [9.1, 3.0, 9.1])
}

fn record(level: &Level, wanted: &[Stage], region: Option<[Vec3; 2]>) -> Vec<Group> {
    stages::record(level, &Settings::default(), wanted, region).unwrap()
}

fn labelled<'a>(groups: &'a [Group], stage: Stage, label: &'a str) -> impl Iterator<Item = &'a Group> {
    groups.iter().filter(move |group| group.stage == stage && group.label.starts_with(label))
}

/// Seen from above. A triangle that faces down counts against it.
fn area(groups: &[Group], stage: Stage, label: &str) -> f64 {
    let triangles = labelled(groups, stage, label).flat_map(|group| &group.triangles);
    triangles.map(|&[a, b, c]| f64::from((b - a).cross(c - a).y) / 2.0).sum()
}

fn length(groups: &[Group], stage: Stage, label: &str) -> f64 {
    let lines = labelled(groups, stage, label).flat_map(|group| &group.lines);
    lines.map(|&[from, to]| f64::from(from.distance(to))).sum()
}

#[test]
fn each_stage_covers_what_it_should() {
    let groups = record(&yard().level(), Stage::ALL, None);
    let (floor, top, inner) = (40.0 * 20.0, 4.0 * 4.0, 3.2 * 3.2);
    let open = 39.2 * 19.2 - (top + 4.0 * 4.0 * 0.4 + std::f64::consts::PI * 0.4 * 0.4);
    assert!(groups.is_sorted_by_key(|group| group.stage));
    assert_near(area(&groups, Stage::Voxels, "span"), floor + top, 0.05);
    assert_near(area(&groups, Stage::Regions, "region"), area(&groups, Stage::Voxels, "span"), 1e-4);
    assert_near(area(&groups, Stage::Rejected, "radius"), floor + top - open - 2.0 * inner, 0.05);
    assert_near(area(&groups, Stage::Polygons, "ground"), open + 2.0 * inner, 0.002);
    assert_near(area(&groups, Stage::Heights, "detail"), open + 2.0 * inner, 0.002);
    assert_near(area(&groups, Stage::Islands, "kept"), open + inner, 0.002);
    assert_near(area(&groups, Stage::Islands, "inside_solid"), inner, 0.002);
    // The floor's rim, and the box's at its foot and at its top.
    assert_near(length(&groups, Stage::Barriers, ""), 120.0 + 2.0 * 16.0, 0.01);
    // The mesh's rim, both sides of the seam, round the box, inside it and on top.
    let round_box = 16.0 + std::f64::consts::TAU * 0.4;
    assert_near(length(&groups, Stage::Outlines, ""), 116.8 + 2.0 * 19.2 + round_box + 2.0 * 12.8, 0.01);
    let voxels: usize = labelled(&groups, Stage::Voxels, "").map(|group| group.triangles.len()).sum();
    assert!(voxels < 50, "{voxels} triangles for level ground");
}

#[test]
fn rejected_cells_have_their_reasons() {
    let scene = Scene::new()
        .floor([0.1, 0.1], [20.1, 10.1], 0.0)
        .cuboid([2.1, 1.0, 2.1], [6.1, 1.2, 5.1])
        .ramp([20.1, 0.1], [22.1, 10.1], [0.0, 4.0]);
    let groups = record(&scene.level(), &[Stage::Ground, Stage::Rejected], None);
    assert_near(area(&groups, Stage::Rejected, "headroom"), 4.0 * 3.0, 0.05);
    assert_near(area(&groups, Stage::Rejected, "slope"), 2.0 * 10.0, 0.11);
    assert!(labelled(&groups, Stage::Ground, "steep").flat_map(|it| &it.triangles).all(|it| it[0].x > 20.0));
    assert!(groups.iter().all(|group| matches!(group.stage, Stage::Ground | Stage::Rejected)));
}

#[test]
fn a_region_picks_tiles_and_islands_are_still_judged_whole() {
    let (level, east) = (yard().level(), Some([vec3(40.0, 0.0, 20.0), vec3(30.0, 0.0, 2.0)]));
    let seeded = Settings::from_toml("mesh.seeds = [[3, 0, 3]]").unwrap();
    let groups = stages::record(&level, &seeded, &[Stage::Islands], east).unwrap();
    assert_eq!(groups.len(), 1);
    assert_near(area(&groups, Stage::Islands, "kept"), (40.7 - 25.6) * 19.2, 0.002);
}

#[test]
fn points_are_in_the_axes_of_the_level() {
    let mut level = Level::new(Up::Z, Unit::Metre);
    let corners = [vec3(0.0, 0.0, 7.0), vec3(9.0, 0.0, 7.0), vec3(0.0, 9.0, 7.0)];
    level.add_mesh("Floor", "", &corners, &[[0, 1, 2]]).unwrap();
    let groups = record(&level, Stage::ALL, None);
    for &stage in Stage::ALL {
        assert!(labelled(&groups, stage, "").count() > 0, "{stage:?}");
    }
    for group in groups {
        let mut points = group.triangles.as_flattened().iter().chain(group.lines.as_flattened());
        assert!(points.all(|point| (point.z - 7.0).abs() < 0.01 && point.y > -1.0), "{}", group.label);
    }
}

#[test]
fn too_large_a_region_is_refused() {
    let level = Scene::new().floor([0.0; 2], [1000.0; 2], 0.0).level();
    let refusal = stages::record(&level, &Settings::default(), Stage::ALL, None);
    assert!(matches!(refusal, Err(StagesError::TooManyCells { .. })));
    assert_eq!(record(&level, &[Stage::Voxels], Some([Vec3::ONE, Vec3::splat(2.0)])).len(), 1);
}
