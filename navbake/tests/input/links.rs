use std::collections::BTreeSet;

use glam::vec3;
use navbake::{Baker, Settings};
use navquery::NavMesh;
use navtests::Scene;
use navtests::levels::town;
use parry3d::query::PointQuery;
use parry3d::shape::Triangle;

use crate::{Folder, bake, bake_obj, is_connected};

const LIMITS: &str = "[auto_links]\ndrop_height = 2.5\njump_distance = 2\n";

fn linked(scene: Scene) -> NavMesh {
    bake(&scene.level(), LIMITS).unwrap().mesh
}

fn ledge(rise: f64) -> Scene {
    Scene::new().floor([0.0; 2], [20.0, 10.0], 0.0).cuboid([0.0; 3], [10.0, rise, 10.0])
}

fn chasm(scene: Scene, gap: f64, rise: f64) -> Scene {
    scene.floor([0.0; 2], [10.0; 2], 0.0).floor([10.0 + gap, 0.0], [20.0, 10.0], rise)
}

#[test]
fn ledges_are_dropped_from_one_way_within_the_limit() {
    for (rise, is_linked) in [(0.6, true), (2.0, true), (2.5, true), (2.6, false), (3.0, false)] {
        let (mesh, top, foot) = (linked(ledge(rise)), vec3(5.0, rise as f32, 5.0), vec3(15.0, 0.0, 5.0));
        assert_eq!(
            (is_connected(&mesh, top, foot), is_connected(&mesh, foot, top)),
            (is_linked, false),
            "{rise}"
        );
        assert!(mesh.links().iter().all(|link| Some(link.area) == mesh.area_named("drop")));
    }
}

#[test]
fn gaps_are_measured_between_the_real_edges_at_any_angle() {
    for degrees in [0.0, 31.0] {
        for (gap, is_linked) in [(0.5, true), (1.5, true), (2.0, true), (2.1, false), (3.0, false)] {
            let scene = chasm(Scene::new().place([21.3, 0.0, 20.0], degrees), gap, 0.0);
            let [one, other] = [5.0, 16.0].map(|x| scene.world([x, 0.0, 5.0]));
            let mesh = linked(scene);
            assert_eq!(
                [is_connected(&mesh, one, other), is_connected(&mesh, other, one)],
                [is_linked; 2],
                "{gap}"
            );
            assert!(mesh.links().iter().all(|link| Some(link.area) == mesh.area_named("jump")));
        }
    }
}

#[test]
fn jumps_go_down_further_than_up() {
    for (rise, ways) in
        [(0.4, [true, true]), (0.6, [false, true]), (2.4, [false, true]), (2.7, [false, false])]
    {
        let (mesh, low, high) =
            (linked(chasm(Scene::new(), 1.5, rise)), vec3(5.0, 0.0, 5.0), vec3(16.0, rise as f32, 5.0));
        assert_eq!([is_connected(&mesh, low, high), is_connected(&mesh, high, low)], ways, "{rise}");
    }
}

#[test]
fn anything_in_the_way_of_the_body_stops_a_link() {
    let wall = ([10.7, -1.0, -5.0], [10.8, 5.0, 15.0]);
    let beam = ([10.7, 1.7, -5.0], [10.75, 1.75, 15.0]);
    for (min, max) in [wall, beam] {
        assert_eq!(linked(chasm(Scene::new(), 1.5, 0.0).cuboid(min, max)).links(), []);
    }
    let bars =
        (0..21).fold(ledge(2.0), |scene, n| scene.column([10.05, f64::from(n) / 2.0], 0.02, [2.0, 5.0]));
    assert_eq!(linked(bars).links(), []);
}

#[test]
fn neighbouring_links_merge_into_one_as_wide_as_the_way_is_open() {
    for degrees in [0.0, 31.0] {
        let scene = chasm(Scene::new().place([8.0, 0.0, 1.0], degrees), 1.5, 0.0);
        let (across, middle) =
            (scene.world([1.0, 0.0, 0.0]) - scene.world([0.0; 3]), scene.world([10.75, 0.0, 5.0]));
        let mesh = linked(scene);
        let long: Vec<_> = mesh.links().iter().filter(|link| link.width > 0.0).collect();
        assert_eq!(long.len(), 2, "{:?}", mesh.links());
        for link in long {
            assert!(
                (8.5..9.2).contains(&link.width) && link.from.midpoint(link.to).distance(middle) < 0.15,
                "{link:?}"
            );
            assert!((link.to - link.from).normalize().dot(across).abs() > 0.9999, "{link:?}");
        }
    }
    let post = linked(chasm(Scene::new(), 1.5, 0.0).column([10.75, 4.0], 0.02, [-1.0, 5.0]));
    assert!(
        post.links().len() >= 4
            && post.links().iter().all(|it| (it.from.z - 4.0).abs() - it.width / 2.0 > 0.3)
    );
}

#[test]
fn ledges_are_climbed_and_low_walls_vaulted_within_the_limit() {
    for degrees in [0.0, 31.0] {
        for (height, depth, name) in [
            (0.9, 0.3, Some("vault")),
            (1.5, 0.02, Some("vault")),
            (1.6, 0.3, None),
            (0.5, 4.0, Some("climb")),
            (1.5, 4.0, Some("climb")),
            (1.6, 4.0, None),
        ] {
            let yard = Scene::new().place([0.3, 0.0, 0.1], degrees).floor([-8.0, -3.0], [8.0, 3.0], 0.0);
            let scene = yard.cuboid([0.0, 0.0, -3.0], [depth, height, 3.0]);
            let mesh = bake(&scene.level(), "auto_links.climb_height = 1.5").unwrap().mesh;
            let climbs = mesh.links().iter().filter(|link| Some(link.area) == mesh.area_named("climb"));
            let names: BTreeSet<_> = climbs.map(|link| link.name.as_str()).collect();
            assert_eq!(names, name.into_iter().collect(), "{height} by {depth}");
            assert_eq!(
                is_connected(&mesh, scene.world([-5.0, 0.0, 0.0]), scene.world([6.5, 0.0, 0.0])),
                name.is_some()
            );
            assert!(linked(scene).links().iter().all(|link| link.name == "drop"));
        }
    }
}

#[test]
fn vault_needs_room_above_and_a_top_that_can_be_touched() {
    let fence = |top: &str| {
        Scene::new()
            .floor([-8.0, -3.0], [8.0, 3.0], 0.0)
            .material(top)
            .cuboid([0.0, 0.0, -3.0], [0.3, 0.9, 3.0])
    };
    let vaults = |scene: Scene| {
        let settings =
            "auto_links.climb_height = 1.5\nareas.wire = { walkable = false, materials = ['Wire'] }";
        bake(&scene.level(), settings).unwrap().mesh.links().iter().any(|link| link.name == "vault")
    };
    let under = |ceiling: f64| fence("Wood").cuboid([-8.0, ceiling, -3.0], [8.0, 9.0, 3.0]);
    assert_eq!([under(2.6), under(2.0), fence("Wire")].map(vaults), [true, false, false]);
}

#[test]
fn short_cuts_that_save_little_are_skipped() {
    // A slot 0.6 m wide is cut into a floor from its side, as far as z = 12.
    let slot = Scene::new().floor([0.0; 2], [10.0, 20.0], 0.0).floor([10.6, 0.0], [20.0, 20.0], 0.0);
    let level = slot.floor([10.0, 12.0], [10.6, 20.0], 0.0).level();
    for detour in [2.0, 5.0, 10.0] {
        let mesh = bake(&level, &format!("auto_links.min_detour = {detour}")).unwrap().mesh;
        let last = mesh.links().iter().map(|link| link.from.z + link.width / 2.0).fold(0.0, f32::max);
        // A jump is 1.5 m long. The walk is twice the way to the slot's end, and 1.9 m round that.
        let right = 12.0 - (1.5 * detour - 1.9) / 2.0;
        assert!((right - 0.55..right + 0.1).contains(&last), "{last}, not {right}");
    }
}

#[test]
fn links_keep_out_of_volumes_that_are_not_walkable() {
    let links = |scene: Scene, min: &str, max: &str, more: &str| {
        let volume = format!("{{ area = 'fire', box = {{ min = [{min}, -5], max = [{max}, 15] }} }}");
        let settings = format!(
            "auto_links.climb_height = 1.5\nareas.fire.walkable = false\nvolumes = [{volume}, {more}]"
        );
        bake(&scene.level(), &settings).unwrap().mesh.links().len()
    };
    let gap = || chasm(Scene::new(), 1.5, 0.0);
    assert_eq!(links(gap(), "10.7, -1", "10.75, 5", ""), 0);
    assert_eq!(links(ledge(1.2), "10.1, 1", "10.15, 5", ""), 0);
    assert!(links(gap(), "10, -3", "11.5, -0.5", "") > 0);
    let way_through = "{ area = 'ground', box = { min = [8, -1, 3], max = [13, 5, 6] } }";
    assert!(links(gap(), "10.7, -1", "10.75, 5", way_through) > 0);
}

#[test]
fn links_with_no_width_are_spaced_along_the_edge_and_find_a_small_landing() {
    for spacing in [1.0, 2.0, 4.0] {
        let mesh =
            bake(&ledge(2.0).level(), &format!("{LIMITS}max_width = 0\nspacing = {spacing}")).unwrap().mesh;
        let count = mesh.links().len();
        assert!((count as f32 - 9.2 / spacing).abs() <= 1.5, "{count} links at {spacing}");
    }
    let pier = Scene::new().floor([0.0; 2], [10.0, 30.0], 0.0).floor([11.0, 13.1], [20.0, 14.3], 0.0);
    assert!(is_connected(&linked(pier), vec3(5.0, 0.0, 5.0), vec3(18.0, 0.0, 13.7)));
}

#[test]
fn stones_with_barely_room_to_stand_are_crossed_at_any_angle() {
    for turn in (0..12).map(f64::from) {
        let banks = Scene::new().place([1.37 * turn, 0.0, 0.71 * turn], 29.0 * turn).floor(
            [-8.0, -3.0],
            [-2.0, 3.0],
            0.0,
        );
        let stone = |scene: Scene, x: f64| scene.cuboid([x - 0.5, -3.0, -0.5], [x + 0.5, 0.0, 0.5]);
        let scene = [-0.9, 0.9].into_iter().fold(banks.floor([2.0, -3.0], [8.0, 3.0], 0.0), stone);
        let mesh =
            bake(&scene.level(), "auto_links.jump_distance = 1.2\nmesh.min_island_area = 0").unwrap().mesh;
        let [one, other] = [-5.0, 5.0].map(|x| scene.world([x, 0.0, 0.0]));
        assert!(is_connected(&mesh, one, other) && is_connected(&mesh, other, one), "{turn}");
    }
}

#[test]
fn links_follow_the_frame_of_the_level() {
    let obj =
        "v 0 0 0\nv 900 0 0\nv 900 500 0\nv 0 500 0\nf 1 2 3 4\nv 0 650 0\nv 900 650 0\nv 0 1500 0\nf 5 6 7";
    let mesh = bake_obj(obj, "up = 'z'\nunit = 'cm'\n[auto_links]").unwrap().mesh;
    assert!(is_connected(&mesh, vec3(200.0, 200.0, 0.0), vec3(200.0, 900.0, 0.0)));
}

#[test]
fn links_in_a_town_rest_on_the_mesh_and_keep_clear_whatever_the_triangle_order() {
    let scene = town(1, 75.0);
    let triangles: Vec<_> = scene.triangles().map(Triangle::from).collect();
    let linked = |scene: Scene| bake(&scene.level(), "auto_links.drop_height = 10").unwrap().mesh;
    let mesh = linked(scene.clone());
    assert!(mesh.links().len() > 30);
    for (index, link) in mesh.links().iter().enumerate() {
        let rests = mesh.link_ends(index).map(|end| end.unwrap().point);
        assert!(rests[0].distance(link.from) < 0.02 && rests[1].distance(link.to) < 0.02, "{link:?}");
        let chest = link.from.midpoint(link.to).with_y(link.from.y.max(link.to.y) + 1.2);
        assert!(triangles.iter().all(|face| face.distance_to_local_point(chest, true) > 0.3), "{link:?}");
    }
    assert_eq!(linked(scene.shuffled(1)).links(), mesh.links());
}

#[test]
fn drop_clears_a_sloping_cliff_but_crosses_no_gap() {
    let drops =
        |scene: Scene| bake(&scene.level(), "auto_links.jump_distance = 0").unwrap().mesh.links().len();
    assert!(drops(chasm(Scene::new(), 0.8, -2.0).ramp([10.0, 0.0], [10.8, 10.0], [0.0, -2.0])) > 0);
    assert_eq!(drops(chasm(Scene::new(), 0.8, -2.0)), 0);
}

#[test]
fn links_cross_tiles_and_come_the_same_from_the_cache() {
    let (level, cache) = (chasm(Scene::new(), 1.9, 0.0).level(), Folder::new());
    let settings = Settings::from_toml("auto_links = {}\nvoxels.tile_cells = 8").unwrap();
    let [cold, warm] = [(); 2].map(|()| Baker::new(&level).cache(cache.0.path()).bake(&settings).unwrap());
    assert!(is_connected(&cold.mesh, vec3(5.0, 0.0, 5.0), vec3(16.0, 0.0, 5.0)));
    assert_eq!((warm.report.tiles_baked, warm.mesh.to_bytes()), (0, cold.mesh.to_bytes()));
}
