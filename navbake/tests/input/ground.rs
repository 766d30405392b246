//! Settings that decide which ground gets mesh: bounds, slopes by area, and the margin at ledges.

use glam::{Vec3, vec3};
use navbake::{Baker, Settings};
use navtests::Scene;
use navtests::levels::town;

use crate::{Folder, add_object, area_at, assert_says, bake, is_connected};

#[test]
fn bounds_cut_the_mesh_exactly_and_spare_the_rest_of_a_vast_level() {
    let scene = Scene::new().floor([-5e4; 2], [5e4; 2], 0.0).floor([0.0; 2], [30.0; 2], 9.0);
    let mut level = scene.cuboid([30.1, 0.0, -50.0], [31.0, 3.0, 50.0]).level();
    assert!(bake(&level, "unit = 'm'").is_err());
    let baked = bake(&level, "bounds = { min = [-10, 0, 5], max = [30, 4, 25] }").unwrap();
    let [min, max] = baked.mesh.bounds().unwrap();
    // The wall just outside still keeps the agent away.
    assert!(
        min.abs_diff_eq(vec3(-10.0, 0.0, 5.0), 5e-3) && max.abs_diff_eq(vec3(29.7, 0.0, 25.0), 0.03),
        "{min} {max}"
    );
    assert!((baked.mesh.surface_area() - 39.7 * 20.0).abs() < 0.7 && baked.report.tiles == 3);
    baked.mesh.validate().unwrap();

    add_object(
        &mut level,
        "Limit",
        Scene::new().place([-20.0, 0.0, 0.0], 30.0).cuboid([0.0, -1.0, 0.0], [10.0, 1.0, 6.0]),
    );
    let baked = bake(&level, "bounds = 'Limit'").unwrap();
    assert!(
        (baked.mesh.surface_area() - 60.0).abs() < 0.1 && baked.report.warnings.is_empty(),
        "{:?}",
        baked.report
    );
    assert!(bake(&level, baked.mesh.settings_text()).unwrap().mesh.to_bytes() == baked.mesh.to_bytes());
    assert_says(bake(&level, "bounds = 'Limits'").map(drop).unwrap_err(), &["bounds", "\"Limit\""]);
    assert_says(
        bake(&level, "bounds = { min = [40, 1, 0], max = [50, 2, 9] }").map(drop).unwrap_err(),
        &["bounds"],
    );
}

#[test]
fn bounded_bake_is_the_same_in_any_order_and_from_a_shared_cache() {
    let (scene, cache) = (town(2, 60.0), Folder::new());
    let settings =
        Settings::from_toml("bounds = { min = [10, -9, 10], max = [40, 30, 30], turn = 10 }").unwrap();
    let level = scene.level();
    let baker = Baker::new(&level).cache(cache.0.path());
    let bakes = baker.bake_all(&[settings.clone(), Settings::default(), settings.clone()]).unwrap();
    assert!(bakes[1].mesh.tiles().eq(navbake::bake(&level, &Settings::default()).unwrap().mesh.tiles()));
    assert!(
        bakes[2].mesh.tiles().eq(navbake::bake(&scene.shuffled(1).level(), &settings).unwrap().mesh.tiles())
    );
}

/// Two floors with a bank between them that is 2 m long and 10 m wide, and the ends of a way up it.
fn bank(degrees: f64, heading: f64) -> (Scene, [Vec3; 2]) {
    let (rise, at) = (2.0 * degrees.to_radians().tan(), Scene::new().place([0.3, 0.0, 0.1], heading));
    let floors = at.floor([-5.0, -5.0], [0.0, 5.0], 0.0).floor([2.0, -5.0], [7.0, 5.0], rise);
    let ends = [[-3.0, 0.0, -4.0], [5.0, rise, -4.0]].map(|end| floors.world(end));
    (floors.material("Bank").ramp([0.0, -5.0], [2.0, 5.0], [0.0, rise]), ends)
}

#[test]
fn area_has_its_own_slope_limit() {
    for heading in [0.0, 31.0] {
        for (degrees, limit, is_open) in
            [(30.0, 20, false), (30.0, 30, true), (60.0, 55, false), (60.0, 65, true), (78.0, 89, true)]
        {
            let (scene, [from, to]) = bank(degrees, heading);
            let mesh =
                bake(&scene.level(), &format!("areas.a = {{ slope = {limit}, materials = ['Bank'] }}"))
                    .unwrap()
                    .mesh;
            assert_eq!(is_connected(&mesh, from, to), is_open, "{degrees} degrees, with {limit} allowed");
            mesh.validate().unwrap();
        }
    }
    assert_says(
        bake(&bank(30.0, 0.0).0.level(), "areas.a.slope = 90").map(drop).unwrap_err(),
        &["areas.a.slope", "89"],
    );
}

#[test]
fn volume_forces_only_its_part_of_a_steep_face_to_be_walkable() {
    for heading in [0.0, 31.0] {
        let (scene, [from, to]) = bank(60.0, heading);
        let mut level = scene.level();
        add_object(
            &mut level,
            "Trail",
            Scene::new().place([0.3, 0.0, 0.1], heading).cuboid([-1.0, -1.0, 1.0], [3.0, 5.0, 3.0]),
        );
        let mesh =
            bake(&level, "areas.trail.slope = 89\nvolumes = [{ area = 'trail', objects = ['Trail'] }]")
                .unwrap()
                .mesh;
        assert!(is_connected(&mesh, from, to));
        let across =
            [0.5, 1.2, 1.5, 2.5, 2.8].map(|z| area_at(&mesh, scene.world([1.0, 3_f64.sqrt(), z])).is_some());
        assert_eq!(across, [false, false, true, true, false]);
    }
}

#[test]
fn ledges_have_a_smaller_margin_than_walls() {
    let level =
        Scene::new().floor([0.0; 2], [10.0; 2], 0.0).cuboid([9.0, 0.0, -1.0], [11.0, 3.0, 11.0]).level();
    let mesh = bake(&level, "agent.ledge_margin = 0.1\nmesh.seeds = [[5, 0, 5]]").unwrap().mesh;
    let [min, max] = mesh.bounds().unwrap();
    assert!(
        min.abs_diff_eq(vec3(0.1, 0.0, 0.1), 0.03) && max.abs_diff_eq(vec3(8.6, 0.0, 9.9), 0.03),
        "{min} {max}"
    );

    let piers = Scene::new().floor([0.0; 2], [10.0; 2], 0.0).floor([11.9, 0.0], [20.0, 10.0], 0.0);
    let mesh = bake(&piers.level(), "agent.ledge_margin = 0\nauto_links = {}").unwrap().mesh;
    assert!(is_connected(&mesh, vec3(5.0, 0.0, 5.0), vec3(15.0, 0.0, 5.0)));
}
