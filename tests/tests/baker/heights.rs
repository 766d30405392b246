//! How high the mesh lies, and what slopes and steps join it.

use glam::Vec3;
use navquery::NavMesh;
use navtests::{Scene, levels};

use crate::{bake, connects};

/// A few points of every surface triangle.
fn surface_points(mesh: &NavMesh) -> impl Iterator<Item = Vec3> {
    let triangles = mesh.polygons().flat_map(|(_, polygon)| polygon.triangles());
    triangles.flat_map(|[a, b, c]| [a, b, c, a.midpoint(b), (a + b + c) / 3.0, (a * 4.0 + b + c) / 6.0])
}

#[test]
fn a_flat_floor_has_its_mesh_on_it() {
    let mesh = bake(&Scene::new().floor([0.0; 2], [30.0; 2], 1.234), "");
    assert!(surface_points(&mesh).all(|point| (point.y - 1.234).abs() < 1e-5));
}

#[test]
fn a_kerb_does_not_tilt_the_floor_beside_it() {
    let scene = Scene::new().floor([0.0; 2], [20.0; 2], 0.0).cuboid([15.0, 0.0, 0.0], [20.0, 0.08, 20.0]);
    assert!(
        surface_points(&bake(&scene, "")).filter(|point| point.x < 14.5).all(|point| point.y.abs() < 0.015)
    );
}

#[test]
fn terrain_is_followed_within_the_tolerance() {
    let ground = levels::hill_height(2);
    for tolerance in [0.03, 0.1, 0.3] {
        let mesh = bake(&levels::hills(2, 30.0), &format!("mesh.height_tolerance = {tolerance}"));
        let error = |point: Vec3| (f64::from(point.y) - ground(point.x.into(), point.z.into())).abs();
        let worst = surface_points(&mesh).map(error).fold(0.0, f64::max);
        // The level's own triangles stray a little from the function.
        assert!(
            (tolerance / 2.0..tolerance + 0.03).contains(&worst),
            "{worst} off with a tolerance of {tolerance}"
        );
    }
}

#[test]
fn stairs_have_no_spikes() {
    let mesh = bake(&levels::stairs(), "");
    let is_on_stairs =
        |point: &Vec3| point.y > 0.05 && (5.0..9.48).contains(&point.x) && (5.0..7.0).contains(&point.z);
    let points: Vec<_> = surface_points(&mesh).filter(is_on_stairs).collect();
    assert!(points.len() > 5);
    for point in points {
        let tread = 0.18 * (((point.x - 5.0) / 0.28).floor() + 1.0);
        assert!((point.y - tread).abs() <= 0.19, "{point} is off the tread at {tread}");
    }
}

#[test]
fn ramp_does_not_depend_on_climb() {
    for (degrees, is_walkable) in [(20.0, true), (40.0, true), (44.9, true), (46.0, false)] {
        let (scene, rise) = levels::ramp(degrees);
        for (cell, climb) in [(0.3, 0.1), (0.5, 0.0), (0.13, 0.0), (0.2, 0.9)] {
            let mesh = bake(&scene, &format!("voxels.cell_size = {cell}\nagent.climb = {climb}"));
            let passes = connects(&mesh, [2.0, 0.0, 2.0], [14.0, rise, 2.0]);
            assert_eq!(passes, is_walkable, "{degrees} degrees, cell {cell}, climb {climb}");
        }
    }
}

#[test]
fn rough_ground_needs_no_climb() {
    let mesh = bake(&levels::hills(3, 20.0), "agent.climb = 0\nvoxels.cell_size = 0.3");
    assert_eq!(mesh.island_count(), 1);
    crate::assert_near(mesh.surface_area(), 19.2 * 19.2, 0.002);
}

#[test]
fn a_step_is_taken_up_to_the_climb_and_never_beyond() {
    for (step, is_taken) in [(0.39, true), (0.4, true), (0.41, false)] {
        for slope in [0.0, 0.5, -0.5] {
            // Two slopes with a step between them and no riser, so that only the floors can tell.
            let lower = Scene::new().ramp([0.0; 2], [5.03, 4.0], [-5.03 * slope, 0.0]);
            let mesh = bake(&lower.ramp([5.03, 0.0], [10.0, 4.0], [step; 2]), "");
            let passes = connects(&mesh, [2.0, -3.03 * slope as f32, 2.0], [8.0, step as f32, 2.0]);
            assert_eq!(passes, is_taken, "a step of {step} after a slope of {slope}");
        }
    }
}

#[test]
fn a_ceiling_counts_to_the_centimetre() {
    for (gap, is_open) in [(1.79, false), (1.8, true)] {
        let scene =
            Scene::new().floor([0.0; 2], [20.0, 6.0], 0.0).cuboid([9.03, gap, -1.0], [9.08, gap + 1.0, 7.0]);
        assert_eq!(connects(&bake(&scene, ""), [2.0, 0.0, 3.0], [18.0, 0.0, 3.0]), is_open, "under {gap}");
    }
}

#[test]
fn a_tall_step_is_not_spread_far_over_its_top() {
    for (position, degrees) in crate::placements() {
        // A box that a hill of 10 degrees rises through, so that the step onto it has every height.
        let scene = Scene::new().place(position, degrees).ramp([-28.0, -9.0], [28.0, 9.0], [-4.937, 4.937]);
        let scene = scene.cuboid([-22.7, -6.0, -4.0], [22.7, 0.0, 4.0]);
        let mesh = bake(&scene, "");
        for step in 0..400 {
            let top = scene.world([
                -3.0 + 0.03 * f64::from(step / 4),
                0.0,
                [-3.8, 3.8, -3.5, 3.5][step as usize % 4],
            ]);
            let found = mesh.snap(top, navquery::Reach::new(1e-3, 0.5, 0.5)).unwrap();
            assert!(found.is_none_or(|found| top.y - found.point.y < 0.22), "{found:?} is far under {top}");
        }
    }
}
