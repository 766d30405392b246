//! Levels that are awkward or wrongly made, and bakes that are cut short.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use navbake::{BakeError, Baker, Settings};
use navtests::{Scene, levels};

use crate::{assert_near, bake, bake_whole, connects, placements};

#[test]
fn two_roofs_that_nearly_touch_stay_two_quadrilaterals() {
    for gap in [0.001, 0.01, 0.1] {
        let block = |scene: Scene| scene.cuboid([0.0; 3], [12.0, 4.0, 8.0]);
        let scene =
            block(block(Scene::new().place([3.0, 0.0, 3.0], 5.0)).place([3.0 - gap, 0.0, 3.0], 170.0));
        let mesh = bake(&scene, "voxels.tile_cells = 512");
        assert_near(mesh.surface_area(), 2.0 * 11.2 * 7.2, 0.02);
        assert!(mesh.polygon_count() <= 10, "{} polygons at a gap of {gap}", mesh.polygon_count());
    }
}

#[test]
fn a_floor_of_mixed_winding_is_reported_and_then_taken_two_sided() {
    let scene = Scene::new().floor([0.0; 2], [5.0; 2], 0.0).floor([5.0, 5.0], [10.0, 0.0], 0.0);
    let plain = bake_whole(&scene, "");
    assert_eq!(plain.report.warnings.iter().map(|it| it.code).collect::<Vec<_>>(), ["mixed_winding"]);
    assert_near(plain.mesh.surface_area(), 4.2 * 4.2, 0.002);
    let both = bake_whole(&scene, "two_sided = true");
    assert_eq!(both.report.warnings, []);
    assert_near(both.mesh.surface_area(), 9.2 * 4.2, 0.002);
}

#[test]
fn a_ladder_in_a_recess_does_not_attach_through_the_wall_behind_it() {
    for (position, degrees) in placements() {
        let scene = (Scene::new().place(position, degrees).floor([-5.0, -3.0], [5.0, 3.0], 0.0))
            .cuboid([0.0, 0.0, -3.0], [0.05, 4.0, 3.0])
            .cuboid([-0.8, 0.0, -3.0], [0.0, 4.0, -0.3])
            .cuboid([-0.8, 0.0, 0.3], [0.0, 4.0, 3.0])
            .cuboid([0.0, 4.0, -3.0], [5.0, 4.2, 3.0]);
        let [foot, top] = [[-0.1, 0.0, 0.0], [0.6, 4.2, 0.0]].map(|end| scene.world(end).to_array());
        let mesh = bake(&scene, &format!("[[links]]\nname = 'ladder'\nfrom = {foot:?}\nto = {top:?}"));
        let leads_up = |x: f64| connects(&mesh, scene.world([x, 0.0, 0.0]), scene.world([3.0, 4.2, 0.0]));
        assert!(leads_up(-3.0) && !leads_up(3.0), "at {degrees} degrees");
    }
}

#[test]
fn a_cancelled_bake_stops_before_its_last_tile() {
    let (level, settings) =
        (levels::town(1, 100.0).level(), Settings::from_toml("voxels.tile_cells = 16").unwrap());
    let (is_cancelled, left) = (AtomicBool::new(false), AtomicUsize::new(usize::MAX));
    let progress = |done: usize, total: usize| {
        is_cancelled.store(true, Ordering::Relaxed);
        left.fetch_min(total - done, Ordering::Relaxed);
    };
    let outcome = Baker::new(&level).cancel(&is_cancelled).progress(progress).bake(&settings);
    assert!(matches!(outcome, Err(BakeError::Cancelled)));
    assert!(left.into_inner() > 0);
}
