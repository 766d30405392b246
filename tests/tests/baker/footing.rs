//! What counts as ground: gaps, steps, treads, bevels and headroom, each in several poses and with several cells.

use std::f64::consts::TAU;

use navquery::NavMesh;
use navtests::Scene;

use crate::{assert_near, bake, connects, has_mesh_at, placements};

/// Cells narrower than the boards here, the usual ones, and ones wider than the agent.
const VOXELS: [&str; 3] = [
    "voxels = { cell_size = 0.06, tile_cells = 50 }",
    "voxels = { cell_size = 0.2, tile_cells = 128 }",
    "voxels = { cell_size = 0.9, tile_cells = 16 }",
];

/// Builds a scene in each pose, and bakes it with each kind of cells in turn.
fn in_poses(settings: &str, build: impl Fn(Scene) -> Scene) -> impl Iterator<Item = (Scene, NavMesh)> {
    placements().zip(VOXELS.into_iter().cycle()).map(move |((position, degrees), voxels)| {
        let scene = build(Scene::new().place(position, degrees));
        let mesh = bake(&scene, &format!("{voxels}\n{settings}"));
        (scene, mesh)
    })
}

/// Whether one point leads to another. It fails unless every pose gives the same answer.
#[track_caller]
fn is_passable(settings: &str, [start, goal]: [[f64; 3]; 2], build: impl Fn(Scene) -> Scene) -> bool {
    let passes = |(scene, mesh): (Scene, NavMesh)| {
        let [start, goal] = [start, goal].map(|point| scene.world(point));
        has_mesh_at(&mesh, start) && has_mesh_at(&mesh, goal) && connects(&mesh, start, goal)
    };
    let answers: Vec<bool> = in_poses(settings, build).map(passes).collect();
    assert!(answers.iter().all(|&answer| answer == answers[0]), "the pose decides: {answers:?}");
    answers[0]
}

/// A strip 3 m wide that follows a line of (x, y) points.
fn strip(scene: Scene, profile: &[[f64; 2]]) -> Scene {
    let ramp =
        |scene: Scene, &[[x0, y0], [x1, y1]]: &[[f64; 2]; 2]| scene.ramp([x0, -1.5], [x1, 1.5], [y0, y1]);
    profile.array_windows().fold(scene, ramp)
}

/// Twelve boards from x = 0, each `pitch` on from the last and `rise` above it, between two landings.
fn boards(scene: Scene, depth: f64, pitch: f64, rise: f64) -> Scene {
    let landings = (scene.cuboid([-3.0, -0.04, -1.0], [depth - pitch, 0.0, 1.0]))
        .cuboid([12.0 * pitch, 13.0 * rise - 0.04, -1.0], [9.0, 13.0 * rise, 1.0]);
    (0..12).map(f64::from).fold(landings, |scene, board| {
        let (x, y) = (board * pitch, (board + 1.0) * rise);
        scene.cuboid([x, y - 0.04, -1.0], [x + depth, y, 1.0])
    })
}

#[test]
fn a_boardwalk_is_walked_whatever_lies_below_it() {
    for below in [0.2, 0.45, 1.0, 5.0] {
        for (gap, is_closed) in [(0.01, true), (0.19, true), (0.21, below < 0.4)] {
            let build = |scene| boards(scene, 0.2, 0.2 + gap, 0.0).floor([-3.0; 2], [9.0, 3.0], -below);
            let passes = is_passable("", [[-2.0, 0.0, 0.0], [8.0, 0.0, 0.0]], build);
            assert_eq!(passes, is_closed, "gaps of {gap}, {below} above the ground");
        }
    }
}

#[test]
fn the_widest_gap_is_a_setting() {
    let passes = |settings| {
        is_passable(settings, [[-2.0, 0.0, 0.0], [8.0, 0.0, 0.0]], |scene| boards(scene, 0.2, 0.5, 0.0))
    };
    assert!(passes("agent.max_gap = 0.31") && !passes("agent.max_gap = 0.29"));
}

#[test]
fn a_grating_is_a_whole_floor() {
    let build = |scene| {
        (0..=25).map(|bar| 0.12 * f64::from(bar)).fold(scene, |scene: Scene, at| {
            scene
                .cuboid([at, -0.03, 0.0], [at + 0.01, 0.0, 3.01])
                .cuboid([0.0, -0.03, at], [3.01, 0.0, at + 0.01])
        })
    };
    for (_, mesh) in in_poses("", build) {
        assert_near(mesh.surface_area(), 2.21 * 2.21, 0.01);
    }
}

#[test]
fn open_stairs_are_climbed_up_to_the_climb() {
    for (rise, is_open) in [(0.18, true), (0.39, true), (0.41, false)] {
        let ends = [[-2.0, 0.0, 0.0], [8.0, 13.0 * rise, 0.0]];
        assert_eq!(is_passable("", ends, |scene| boards(scene, 0.22, 0.3, rise)), is_open, "rise {rise}");
    }
}

#[test]
fn spiral_stairs_are_climbed_over_themselves() {
    let on_tread = |radius: f64, tread: f64| {
        [radius * (tread * TAU / -16.0).cos(), radius * (tread * TAU / -16.0).sin()]
    };
    let build = |scene| {
        (0..40).map(f64::from).fold(scene, |scene: Scene, tread| {
            let ring = [(0.2, 0.0), (2.2, 0.0), (2.2, 1.0), (0.2, 1.0)]
                .map(|(radius, on)| on_tread(radius, tread + on));
            scene.prism(&ring, [0.18 * tread - 0.04, 0.18 * tread])
        })
    };
    let ends = [2.0, 37.0].map(|tread| {
        let [x, z] = on_tread(1.4, tread + 0.5);
        [x, 0.18 * tread, z]
    });
    assert!(is_passable("", ends, build));
}

#[test]
fn planks_that_slope_each_their_own_way_make_one_bridge() {
    let build = |scene: Scene| {
        (0..16).fold(
            scene.floor([-3.0, -1.0], [-0.05, 1.0], 0.0).floor([4.0, -1.0], [7.0, 1.0], 0.0),
            |scene, plank| {
                let (x, tilt) = (0.25 * f64::from(plank), 0.03 * f64::from(plank % 3 - 1));
                scene.ramp([x, -1.0], [x + 0.2, 1.0], [-tilt, tilt])
            },
        )
    };
    assert!(is_passable("", [[-2.0, 0.0, 0.0], [6.0, 0.0, 0.0]], build));
}

#[test]
fn a_steep_patch_is_a_step_if_it_is_no_taller_than_one() {
    for (rise, run, is_open) in [(0.15, 0.1, true), (0.38, 0.1, true), (0.38, 0.3, true), (0.45, 0.3, false)]
    {
        let build = |scene| strip(scene, &[[-3.0, 0.0], [0.0, 0.0], [run, rise], [3.0, rise]]);
        assert_eq!(is_passable("", [[-2.0, 0.0, 0.0], [2.0, rise, 0.0]], build), is_open, "{rise} in {run}");
    }
}

#[test]
fn ledges_too_shallow_for_a_foot_add_up_to_one_step() {
    for (tread, settings, is_open) in
        [(0.02, "", false), (0.18, "", false), (0.22, "", true), (0.22, "agent.min_tread = 0.3", false)]
    {
        let build = |scene: Scene| {
            (scene.floor([-3.0, -1.5], [0.0, 1.5], 0.0).cuboid([-tread, 0.0, -1.5], [0.0, 0.3, 1.5]))
                .cuboid([0.0, 0.0, -1.5], [3.0, 0.65, 1.5])
        };
        let passes = is_passable(settings, [[-2.0, 0.0, 0.0], [2.0, 0.65, 0.0]], build);
        assert_eq!(passes, is_open, "a tread of {tread} with {settings:?}");
    }
}

#[test]
fn the_mesh_keeps_its_radius_from_where_eaves_come_too_low() {
    // The roof is 1.8 m up at x = 1, so the mesh begins at x = 1.4.
    let build =
        |scene: Scene| scene.floor([-1.0, -2.0], [5.0, 2.0], 0.0).ramp([0.0, 3.0], [4.0, -3.0], [1.3, 3.3]);
    for (scene, mesh) in in_poses("", build) {
        assert_eq!([1.38, 1.42].map(|x| has_mesh_at(&mesh, scene.world([x, 0.0, 0.0]))), [false, true]);
    }
}

#[test]
fn a_ledge_may_have_a_smaller_margin_than_a_wall() {
    let build =
        |scene: Scene| scene.floor([0.0, -2.0], [5.0, 2.0], 0.0).cuboid([4.0, 0.0, -2.0], [4.2, 3.0, 2.0]);
    for (scene, mesh) in in_poses("agent.ledge_margin = 0.1", build) {
        let covered = [0.08, 0.12, 3.58, 3.62].map(|x| has_mesh_at(&mesh, scene.world([x, 0.0, 0.0])));
        assert_eq!(covered, [false, true, true, false]);
    }
}

#[test]
fn a_volume_as_thin_as_a_door_leaf_shuts_the_door() {
    for (position, degrees) in placements() {
        let scene = Scene::new().place(position, degrees).floor([-4.0, -1.0], [4.0, 1.0], 0.0);
        let base = [[0.0, -2.0], [0.0, 2.0], [0.02, 2.0], [0.02, -2.0]]
            .map(|[x, z]| scene.world([x, -1.0, z]).to_array());
        let volume = format!("[[volumes]]\narea = 'door'\nprism = {{ base = {base:?}, height = 3 }}");
        let shut = bake(&scene, &format!("[areas.door]\nwalkable = false\n{volume}"));
        assert!(!connects(&shut, scene.world([-3.0, 0.0, 0.0]), scene.world([3.0, 0.0, 0.0])));
        let open = bake(&scene, &format!("[areas.door]\ncost = 2\n{volume}"));
        let door = open.polygons().filter(|(_, polygon)| Some(polygon.area()) == open.area_named("door"));
        assert_near(door.map(|(_, polygon)| polygon.surface_area()).sum(), 0.02 * 1.2, 0.05);
    }
}

#[test]
fn agents_of_any_size_need_nothing_set_but_their_size() {
    for radius in [0.01, 0.1, 1.25, 2.5] {
        for (door, is_open) in [(1.95, false), (2.25, true)] {
            for (position, degrees) in placements().take(4) {
                let [half, jamb, top] = [6.0, door / 2.0, 6.0].map(|radii| radii * radius);
                let scene = (Scene::new().place(position, degrees).floor([-half; 2], [half; 2], 0.0))
                    .cuboid([0.0, 0.0, -half], [radius / 4.0, top, -jamb])
                    .cuboid([0.0, 0.0, jamb], [radius / 4.0, top, half]);
                let agent =
                    format!("agent = {{ radius = {radius}, height = {}, climb = {radius} }}", 4.0 * radius);
                let [start, goal] = [-half, half].map(|x| scene.world([x / 2.0, 0.0, 0.0]));
                assert_eq!(
                    connects(&bake(&scene, &agent), start, goal),
                    is_open,
                    "{agent}, a door of {door} radii"
                );
            }
        }
    }
}
