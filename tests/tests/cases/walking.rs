//! What an agent can and cannot walk.

use glam::vec3;
use navquery::{Filter, NavMesh, PathOptions};
use navtests::{Scene, levels};

use crate::{assert_near, bake, length, path, path_with};

#[test]
fn path_goes_round_a_wall() {
    let scene = Scene::new().floor([0., 0.], [40., 40.], 0.).cuboid([19.5, 0., 10.], [20.5, 3., 40.]);
    assert_near(length(&path(&bake(&scene, ""), [10., 0., 19.], [30., 0., 19.])), 27.8, 0.025);
}

#[test]
fn open_stairs_join_floors_only_at_their_ends() {
    for tile_cells in [16, 128] {
        let mesh = bake(&levels::stairs(), &format!("voxels.tile_cells = {tile_cells}"));
        let found = path(&mesh, [13., 0., 6.], [13., 2.88, 6.]);
        assert!(length(&found) > 15. && found.points().iter().any(|point| point.x < 6.), "{found:?}");
    }
}

#[test]
fn slope_limit_holds() {
    for (degrees, walkable) in [(40., true), (50., false)] {
        let (scene, rise) = levels::ramp(degrees);
        assert_eq!(
            path(&bake(&scene, ""), [2., 0., 2.], [14., rise, 2.]).is_complete(),
            walkable,
            "{degrees}°"
        );
    }
}

#[test]
fn climb_limit_holds() {
    for (rise, walkable) in [(0.28, true), (0.6, false)] {
        let scene = Scene::new().floor([0., 0.], [12., 6.], 0.).cuboid([6., 0., 0.], [12., rise, 6.]);
        let found = path(&bake(&scene, ""), [2., 0., 3.], [10., rise as f32, 3.]);
        assert_eq!(found.is_complete(), walkable, "a step of {rise}");
    }
}

#[test]
fn headroom_holds() {
    for (gap, walkable) in [(2.05, true), (1.6, false)] {
        let scene = Scene::new().floor([0., 0.], [20., 6.], 0.).cuboid([9., gap, -1.], [11., gap + 1., 7.]);
        assert_eq!(
            path(&bake(&scene, ""), [2., 0., 3.], [18., 0., 3.]).is_complete(),
            walkable,
            "a gap of {gap}"
        );
    }
}

#[test]
fn long_winding_path_is_complete() {
    let maze = (1..66).fold(Scene::new().floor([0., 0.], [200., 200.], 0.), |scene, lane| {
        let (z, start) = (3. * f64::from(lane), if lane % 2 == 0 { 3. } else { 0. });
        scene.cuboid([start, 0., z - 0.1], [start + 197., 3., z + 0.1])
    });
    assert!(length(&path(&bake(&maze, "voxels.tile_cells = 32"), [2., 0., 1.5], [100., 0., 198.])) > 12_000.);
}

#[test]
fn tall_level_keeps_its_heights() {
    let mesh = bake(&Scene::new().floor([0., 0.], [50., 50.], 0.).floor([10., 10.], [20., 20.], 4000.), "");
    let high = mesh.polygons().filter(|(_, polygon)| (polygon.centre().y - 4000.).abs() < 0.01);
    assert_near(high.map(|(_, polygon)| polygon.surface_area()).sum::<f64>(), 9.2 * 9.2, 0.02);
}

#[test]
fn open_ground_is_crossed_straight_even_far_from_the_origin() {
    for shift in [0., 5000., 100_000.] {
        let scene = Scene::new().place([shift, 0., shift], 0.).floor([0., 0.], [32., 32.], 0.);
        let mesh = bake(&scene, "voxels.tile_cells = 40");
        let found = path(&mesh, scene.world([6., 0., 4.]), scene.world([25., 0., 31.]));
        assert_eq!(found.points().len(), 2, "at {shift} m");
    }
}

#[test]
fn path_can_follow_the_ground() {
    let scene = Scene::new()
        .floor([0., 0.], [7., 4.], 0.)
        .ramp([7., 0.], [15., 4.], [0., 3.])
        .ramp([15., 0.], [23., 4.], [3., 0.])
        .floor([23., 0.], [30., 4.], 0.);
    let (ends, options) = ([vec3(2., 0., 2.), vec3(28., 0., 2.)], PathOptions::default().follow_ground(true));
    let found = path_with(&bake(&scene, ""), ends, &Filter::default(), options);
    assert_near(length(&found), 10. + 2. * 8_f64.hypot(3.), 0.01);
    for leg in found.points().windows(2) {
        for point in (0..=50).map(|step| leg[0].lerp(leg[1], step as f32 / 50.)) {
            let ground = (3. - (point.x - 15.).abs() * 3. / 8.).max(0.);
            assert!((point.y - ground).abs() < 0.15, "{point} is not on the ground at {ground}");
        }
    }
}

#[test]
fn damaged_mesh_file_is_refused() {
    let whole = bake(&levels::stairs(), "").to_bytes();
    assert!(NavMesh::from_bytes(&whole).is_ok());
    let middle = whole.len() / 2;
    let mut flipped = whole.clone();
    flipped[middle] ^= 4;
    for damaged in [&[], &whole[..middle], &whole[..whole.len() - 1], &flipped] {
        assert!(NavMesh::from_bytes(damaged).is_err());
    }
}
