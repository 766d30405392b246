//! What is left out: islands that are tiny, inside a solid, or out of the seeds' reach.

use glam::Vec3;
use navbake::{Removal, Settings};
use navtests::{Scene, levels};

use crate::{area_between, assert_near, bake, bake_whole, connects, has_mesh_at, placements};

const WALLS_AND_ROOF: [[u32; 4]; 5] = [[0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7], [4, 5, 6, 7]];

fn corners([low, high]: [f64; 2], heights: [f64; 2]) -> Vec<[f64; 3]> {
    heights.iter().flat_map(|&y| [[low, y, low], [low, y, high], [high, y, high], [high, y, low]]).collect()
}

fn floor_with_box() -> Scene {
    Scene::new().floor([0.0; 2], [40.0; 2], 0.0).cuboid([22.0, -0.1, 22.0], [28.0, 4.0, 28.0])
}

#[test]
fn no_mesh_inside_a_solid() {
    let bake = bake_whole(&floor_with_box(), "");
    assert_near(area_between(&bake.mesh, 3.0, 5.0), 5.2 * 5.2, 0.005);
    assert!(!has_mesh_at(&bake.mesh, [25.0, 0.0, 25.0]));
    let [removed] = bake.report.removed[..] else { panic!("{:?}", bake.report.removed) };
    assert_eq!(removed.reason, Removal::InsideSolid);
    assert_near(removed.area, 5.2 * 5.2, 0.005);
    assert_eq!(bake.report.warnings, []);
}

#[test]
fn a_setting_a_link_or_a_seed_keeps_the_inside_of_a_solid() {
    let link = "[[links]]\nname = 'hatch'\nfrom = [20, 0, 25]\nto = [25, 0, 25]";
    for settings in ["mesh.remove_inside_solids = false", link, "mesh.seeds = [[25, 0, 25]]"] {
        assert!(has_mesh_at(&bake(&floor_with_box(), settings), [25.0, 0.0, 25.0]), "{settings}");
    }
}

#[test]
fn solid_wider_than_a_tile_is_empty_too() {
    let scene = Scene::new()
        .floor([-20.0; 2], [100.0; 2], 0.0)
        .mesh(&corners([10.0, 70.0], [0.0, 5.0]), &WALLS_AND_ROOF);
    assert_near(area_between(&bake(&scene, ""), -1.0, 1.0), 119.2 * 119.2 - 60.8 * 60.8, 0.001);
}

#[test]
fn a_block_sunk_into_a_hill_is_empty_whether_or_not_the_hill_passes_through_its_top() {
    for top in [0.0, 7.0] {
        for (position, degrees) in placements() {
            let hill = Scene::new().place(position, degrees).ramp([-15.0, -9.0], [15.0, 9.0], [-6.0, 6.0]);
            let scene = hill.cuboid([-10.0, -6.0, -4.0], [10.0, top, 4.0]);
            let mesh = bake(&scene, "voxels.tile_cells = 32");
            let covered = [0.0, 6.0].map(|z| has_mesh_at(&mesh, scene.world([-7.5, -3.0, z])));
            assert_eq!(covered, [false, true], "at {degrees} degrees, with the top at {top}");
        }
    }
}

#[test]
fn a_floor_that_touches_no_side_of_its_solid_is_removed() {
    let mesh = bake(&floor_with_box().cuboid([23.5, 0.0, 23.5], [26.5, 1.0, 26.5]), "");
    assert!(!has_mesh_at(&mesh, [25.0, 1.0, 25.0]));
}

#[test]
fn ground_under_a_one_sided_floor_is_kept() {
    let mesh = bake(&Scene::new().floor([0.0; 2], [20.0; 2], 0.0).floor([0.0; 2], [20.0; 2], 3.0), "");
    assert!(connects(&mesh, [2.0, 0.0, 2.0], [18.0, 0.0, 18.0]));
}

#[test]
fn a_sky_box_keeps_its_level_and_hides_no_solid() {
    let inward = WALLS_AND_ROOF.map(|[a, b, c, d]| [d, c, b, a]);
    let mesh = bake(&floor_with_box().mesh(&corners([-5.0, 45.0], [-5.0, 30.0]), &inward), "");
    assert!(has_mesh_at(&mesh, [5.0, 0.0, 5.0]) && !has_mesh_at(&mesh, [25.0, 0.0, 25.0]));
}

#[test]
fn a_sealed_room_in_a_solid_is_kept() {
    let inward = WALLS_AND_ROOF.map(|[a, b, c, d]| [d, c, b, a]);
    let mesh = bake(&floor_with_box().mesh(&corners([22.5, 27.5], [0.0, 3.0]), &inward), "");
    assert!(has_mesh_at(&mesh, [25.0, 0.0, 25.0]));
}

#[test]
fn an_object_that_swallows_the_level_is_named() {
    let mut level = floor_with_box().level();
    let vertices: Vec<_> =
        corners([-5.0, 45.0], [-5.0, 30.0]).iter().map(|it| Vec3::from(it.map(|it| it as f32))).collect();
    let triangles: Vec<_> = WALLS_AND_ROOF.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    level.add_mesh("Bounds", "", &vertices, &triangles).unwrap();
    let warnings = navbake::bake(&level, &Settings::default()).unwrap().report.warnings;
    assert_eq!(
        warnings.iter().map(|it| (it.code, it.name.as_deref())).collect::<Vec<_>>(),
        [("swallowed_level", Some("Bounds"))]
    );
}

#[test]
fn tiny_platform_that_a_link_reaches_is_kept() {
    let scene = Scene::new().floor([0.0; 2], [10.0; 2], 0.0).floor([14.0, 4.0], [15.4, 5.4], 2.0);
    assert!(!has_mesh_at(&bake(&scene, ""), [14.7, 2.0, 4.7]));
    let mesh = bake(&scene, "[[links]]\nname = 'hop'\nfrom = [9, 0, 5]\nto = [14.7, 2, 4.7]");
    assert!(connects(&mesh, [2.0, 0.0, 2.0], [14.7, 2.0, 4.7]));
}

#[test]
fn an_island_is_measured_whole_across_tiles() {
    let mesh = bake(&Scene::new().floor([-1.2; 2], [1.2; 2], 0.0), "");
    assert_eq!((mesh.tile_count(), mesh.island_count()), (4, 1));
}

#[test]
fn seeds_keep_what_they_reach_through_links_in_their_direction() {
    let scene = [0.0, 10.0, 20.0, 30.0]
        .iter()
        .fold(Scene::new(), |scene, &x| scene.floor([x, 0.0], [x + 6.0, 6.0], 0.0));
    let link = |from: u32, to: u32| {
        format!("[[links]]\nname = '{from}'\nfrom = [{from}, 0, 3]\nto = [{to}, 0, 3]\none_way = true\n")
    };
    let bake = bake_whole(
        &scene,
        &format!("mesh.seeds = [[13, 0, 3], [90, 0, 0]]\n{}{}", link(3, 13), link(14, 23)),
    );
    assert_eq!(
        [3.0, 13.0, 23.0, 33.0].map(|x| has_mesh_at(&bake.mesh, [x, 0.0, 3.0])),
        [false, true, true, false]
    );
    assert_eq!(
        bake.report.warnings.iter().map(|it| it.code).collect::<Vec<_>>(),
        ["seed_off_mesh", "link_off_mesh"]
    );
}

#[test]
fn triangle_order_does_not_change_the_bytes() {
    let bytes = |seed| bake(&levels::town(4, 50.0).shuffled(seed), "").to_bytes();
    assert!(bytes(0) == bytes(1) && bytes(0) == bytes(2));
}
