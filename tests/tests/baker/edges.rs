//! Where the mesh ends: at walls, ledges, doors and the borders of areas.

use glam::Vec2;
use navtests::{Scene, levels};

use crate::{assert_near, bake, boundary, connects, distance_to_rectangle, has_mesh_at, placements};

fn settings(radius: f32) -> String {
    format!("agent.radius = {radius}\nvoxels.cell_size = 0.2")
}

#[test]
fn walls_are_followed_at_any_radius_angle_and_offset() {
    for radius in [0.0, 0.07, 0.25, 0.4, 0.53, 1.3] {
        for (position, degrees) in placements() {
            let floor = Scene::new().floor([-5.0; 2], [24.0; 2], 0.0);
            let scene = floor.place(position, degrees).cuboid([-3.0, 0.0, -0.5], [3.0, 1.0, 0.5]);
            let mesh = bake(&scene, &settings(radius));
            let clearance = |point| distance_to_rectangle(&scene, Vec2::new(3.0, 0.5), point);
            let least = boundary(&mesh).filter(|point| point.y < 0.5).map(clearance).fold(f32::MAX, f32::min);
            assert!(least >= radius - 0.06, "{least} from the wall at {degrees} degrees, radius {radius}");
            for along in [-2.0, 0.0, 2.0] {
                let beside =
                    |gap: f32| has_mesh_at(&mesh, scene.world([along, 0.0, 0.5 + f64::from(radius + gap)]));
                assert!(beside(0.03) && !beside(-0.03), "at {degrees} degrees, radius {radius}");
            }
        }
    }
}

#[test]
fn a_rectangle_of_floor_gives_one_rectangle() {
    for radius in [0.0, 0.25, 0.4] {
        for (position, degrees) in placements().chain([([10.0, 0.0, 10.0], 0.0)]) {
            let mesh = bake(
                &Scene::new().place(position, degrees).floor([-4.0, -3.0], [4.0, 3.0], 0.0),
                &settings(radius),
            );
            assert_near(mesh.surface_area(), f64::from((8.0 - 2.0 * radius) * (6.0 - 2.0 * radius)), 0.005);
            assert!(
                mesh.walls().count() <= 4,
                "at {degrees} degrees, radius {radius}: {:?}",
                mesh.walls().map(|wall| wall.from).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn a_post_thinner_than_a_cell_leaves_a_hole() {
    for radius in [0.0, 0.08, 0.4] {
        for (position, _) in placements() {
            let scene = Scene::new().floor([5.0; 2], [15.0; 2], 0.0).place(position, 0.0).column(
                [0.0; 2],
                0.01,
                [0.0, 2.0],
            );
            let mesh = bake(&scene, &settings(radius));
            let post = scene.world([0.0; 3]);
            let least = boundary(&mesh).map(|point| point.distance(post)).fold(f32::MAX, f32::min);
            assert!(radius == 0.0 || !has_mesh_at(&mesh, post), "radius {radius}, post at {post}");
            assert!(
                (radius - 0.05..radius + 0.25).contains(&least),
                "{least} from the post at {post}, radius {radius}"
            );
        }
    }
}

#[test]
fn a_wall_with_no_thickness_stops_an_agent_with_no_radius() {
    for (position, degrees) in placements() {
        let wall = [[0.0, 0.0, -3.0], [0.0, 0.0, 3.0], [0.0, 2.0, 3.0], [0.0, 2.0, -3.0]];
        let scene = Scene::new()
            .place(position, degrees)
            .floor([-3.0; 2], [3.0; 2], 0.0)
            .mesh(&wall, &[[0, 1, 2, 3]]);
        let mesh = bake(&scene, &settings(0.0));
        assert!(!connects(&mesh, scene.world([-2.0, 0.0, 0.0]), scene.world([2.0, 0.0, 0.0])));
        assert_near(mesh.surface_area(), 36.0, 0.01);
    }
}

#[test]
fn doors_open_and_shut_by_their_width_at_any_angle() {
    for (width, is_open) in [(0.79, false), (0.82, true), (0.9, true)] {
        for (position, degrees) in placements() {
            let scene = (Scene::new().place(position, degrees).floor([-3.0; 2], [3.0; 2], 0.0))
                .cuboid([-0.1, 0.0, -3.0], [0.1, 3.0, -width / 2.0])
                .cuboid([-0.1, 0.0, width / 2.0], [0.1, 3.0, 3.0]);
            let passes =
                connects(&bake(&scene, ""), scene.world([-1.7, 0.0, 0.0]), scene.world([1.7, 0.0, 0.0]));
            assert_eq!(passes, is_open, "{width} wide at {degrees} degrees");
        }
    }
}

#[test]
fn ordinary_door_is_open() {
    let mesh = bake(&levels::wall_with_door(0.9), "agent.radius = 0.3\nvoxels.cell_size = 0.15");
    assert!(connects(&mesh, [5.0, 0.0, 5.0], [15.0, 0.0, 5.0]));
}

#[test]
fn floor_of_separate_slabs_has_no_holes() {
    let scene = (0..400).fold(Scene::new(), |scene, slab| {
        let (x, z) = (f64::from(slab % 20 - 10), f64::from(slab / 20 - 10));
        scene.cuboid([x, -0.1 - f64::from(slab % 7) * 0.13, z], [x + 1.0, 0.0, z + 1.0])
    });
    assert_near(bake(&scene, "voxels.tile_cells = 32").surface_area(), 19.2 * 19.2, 0.001);
}

#[test]
fn cracks_between_planks_are_bridged_and_gaps_are_not() {
    for (gap, is_bridged) in [(0.01, true), (0.15, true), (0.45, false)] {
        for (position, degrees) in placements() {
            let scene = (0..4)
                .map(|plank| f64::from(plank) * (1.5 + gap))
                .fold(Scene::new().place(position, degrees), |scene, x| {
                    scene.cuboid([x, -0.1, 0.0], [x + 1.5, 0.0, 3.0])
                });
            let mesh = bake(&scene, "mesh.min_island_area = 0");
            let passes =
                connects(&mesh, scene.world([0.7, 0.0, 1.5]), scene.world([5.2 + 3.0 * gap, 0.0, 1.5]));
            assert_eq!(passes, is_bridged, "{gap} wide at {degrees} degrees");
        }
    }
}

#[test]
fn an_unwalkable_area_is_padded_and_a_cost_area_is_not() {
    let by_volume = "[[volumes]]\narea = 'pool'\nbox = { min = [4.03, -1, 4.05], max = [8.03, 1, 7.05] }";
    let floor = Scene::new().floor([0.0; 2], [12.0; 2], 0.0);
    let painted = floor.clone().material("Pool").floor([4.03, 4.05], [8.03, 7.05], 0.0);
    for (scene, source) in [(floor, by_volume), (painted, "materials = ['Pool']")] {
        let mesh = bake(&scene, &format!("[areas.pool]\ncost = 3\n{source}"));
        let pool = mesh.polygons().filter(|(_, polygon)| Some(polygon.area()) == mesh.area_named("pool"));
        assert_near(pool.map(|(_, polygon)| polygon.surface_area()).sum(), 12.0, 0.005);
        let mesh = bake(&scene, &format!("[areas.pool]\nwalkable = false\n{source}"));
        assert_near(11.2 * 11.2 - mesh.surface_area(), 4.8 * 3.8, 0.01);
    }
}

#[test]
fn a_later_volume_bridges_an_unwalkable_one() {
    let settings = "[areas.lava]\nwalkable = false\n[areas.bridge]\n\
        [[volumes]]\narea = 'lava'\nbox = { min = [4, -1, -1], max = [8, 1, 13] }\n\
        [[volumes]]\narea = 'bridge'\nbox = { min = [3, -1, 5.05], max = [9, 1, 7.05] }";
    let mesh = bake(&Scene::new().floor([0.0; 2], [12.0; 2], 0.0), settings);
    assert!(connects(&mesh, [1.0, 0.0, 1.0], [11.0, 0.0, 1.0]));
    assert!(has_mesh_at(&mesh, [6.0, 0.0, 5.48]) && !has_mesh_at(&mesh, [6.0, 0.0, 5.42]));
}
