use glam::{Vec3, vec3};
use navtests::Scene;
use navtests::levels::{town, wall_with_door};

use crate::{SQUARE, assert_says, bake, bake_obj, is_connected};

#[test]
fn bad_levels_are_refused_with_the_cause_and_no_other_hint() {
    let standing = "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nf 1 2 3 4\n";
    for (obj, settings, words) in [
        ("", "", &["no triangles"][..]),
        (standing, "", &["`up = \"z\"`"]),
        (&standing.replace("1 2 3 4", "4 3 2 1"), "", &["`up = \"z\"`", "`flip = true`"]),
        (SQUARE, "up = 'z'", &["`up = \"y\"`"]),
        (&SQUARE.replace("1 2 3 4", "4 3 2 1"), "", &["`flip = true`"]),
        (&SQUARE.replace("10", "0.7"), "", &["radius of 0.4 m"]),
        (&SQUARE.replace("v 10 0", "v 10 15"), "", &["`agent.slope`"]),
        (SQUARE, "[ignore]\nmaterials = ['*']", &["[ignore]"]),
        (SQUARE, "[areas.ground]\nwalkable = false", &["walkable = false"]),
        (&SQUARE.replace("10", "1e9"), "", &["voxel columns", "`voxels.cell_size`"]),
        (&SQUARE.replace("10", "3e38"), "", &["voxel columns", "`voxels.cell_size`"]),
        (
            &SQUARE.replace("10", "5000"),
            "unit = 'm'\nvoxels.tile_cells = 8",
            &["tiles", "`voxels.tile_cells`"],
        ),
        (&format!("{SQUARE}v 0 5e5 0\nv 0 5e5 9\nv 9 5e5 0\nf 5 6 7"), "", &["`voxels.cell_height`"]),
    ] {
        let said = bake_obj(obj, settings).expect_err(obj).to_string();
        assert_says(&said, words);
        for hint in ["`up", "`flip", "`origin"] {
            assert_eq!(said.contains(hint), words.iter().any(|word| word.contains(hint)), "{said}");
        }
    }
}

#[test]
fn rooms_far_apart_and_floors_far_up_are_within_the_limits() {
    let room = |scene: Scene, at| scene.place(at, 0.0).floor([0.0; 2], [10.0; 2], 0.0);
    for place in [[50_000.0, 0.0, 50_000.0], [0.0, 4000.0, 0.0]] {
        let baked = bake_obj(&room(room(Scene::new(), [0.0; 3]), place).obj(), "").unwrap();
        assert_eq!((baked.mesh.island_count(), baked.report.warnings), (2, Vec::new()));
    }
}

#[test]
fn georeferenced_level_is_offered_an_origin_that_works() {
    let obj = "v 500000 0 6e6\nv 500000 0 6000010\nv 500010 0 6000010\nv 500010 0 6e6\nf 1 2 3 4";
    let said = bake_obj(obj, "").unwrap_err().to_string();
    assert_says(&said, &["`origin = [500005, 0, 6000005]`"]);
    let mesh = bake_obj(obj, "origin = [500005, 0, 6000005]").unwrap().mesh;
    assert!((mesh.surface_area() - 9.2 * 9.2).abs() < 0.5);
}

#[test]
fn distance_that_costs_precision_is_a_warning_with_an_origin() {
    let warnings = |x: f64, settings| {
        bake_obj(&Scene::new().floor([x, 0.0], [x + 10.0, 10.0], 0.0).obj(), settings)
            .unwrap()
            .report
            .warnings
    };
    assert_says(&warnings(450_000.0, "")[0], &["0.031 m", "`origin = [450005, 0, 5]`"]);
    assert_eq!([warnings(450_000.0, "origin = [450005, 0, 5]"), warnings(10_000.0, "")], [[], []]);
}

#[test]
fn terrain_in_centimetres_gets_the_hint() {
    let is_hinted = |step: f64| {
        let hills = Scene::new().terrain(20.0 * step, step, |x, z| step * ((x + z) / step / 3.0).sin());
        let warnings =
            bake_obj(&hills.obj(), &format!("voxels.cell_size = {}", step / 2.0)).unwrap().report.warnings;
        warnings.iter().any(|warning| warning.code == "unit")
    };
    assert_eq!([1.0, 30.0, 50.0, 100.0].map(is_hinted), [false, false, true, true]);
}

#[test]
fn stray_vertex_is_named_by_its_line_unless_nothing_uses_it() {
    let with = |stray: &str| format!("{SQUARE}\n# a slip\nv {stray}\nf 3 5 4\n");
    for stray in ["1e9 0 5", "5 1e9 5", "2e6 0 5"] {
        assert_says(bake_obj(&with(stray), "").unwrap_err(), &["level.obj, line 8"]);
    }
    assert_says(&bake_obj(&with("10 -9000 5"), "").unwrap().report.warnings[0], &["level.obj, line 8"]);
    assert_eq!(bake_obj(&format!("{SQUARE}v 1e30 0 0"), "").unwrap().report.warnings, []);
}

#[test]
fn only_a_level_that_looks_like_centimetres_gets_the_hint() {
    let room = Scene::new().floor([0.0; 2], [400.0; 2], 0.0).cuboid([0.0; 3], [20.0, 250.0, 400.0]).obj();
    let hints = |obj: &str, settings: &str| {
        let warnings =
            bake_obj(obj, &format!("{settings}\n[voxels]\ncell_size = 2")).unwrap().report.warnings;
        warnings.iter().filter(|warning| warning.message.contains("`unit = \"cm\"`")).count()
    };
    assert_eq!([hints(&room, ""), hints(&room, "unit = 'm'"), hints(&room, "unit = 'cm'")], [1, 0, 0]);
    assert_eq!([hints(&town(1, 50.0).obj(), ""), hints(&wall_with_door(1.0).obj(), "")], [0, 0]);
}

#[test]
fn z_up_level_in_centimetres_answers_in_its_own_terms() {
    let obj = "v 0 0 50\nv 1000 0 50\nv 1000 1000 50\nv 0 1000 50\nf 1 2 3 4\n";
    let mesh = bake_obj(obj, "up = 'z'\nunit = 'cm'").unwrap().mesh;
    let [min, max] = mesh.bounds().unwrap();
    assert!(min.abs_diff_eq(vec3(40.0, 40.0, 50.0), 2.0) && max.abs_diff_eq(vec3(960.0, 960.0, 50.0), 2.0));
    assert!(is_connected(&mesh, vec3(200.0, 200.0, 50.0), vec3(500.0, 600.0, 50.0)));
    assert_says(bake(&wall_with_door(1.0).level(), "up = 'z'").unwrap_err(), &["up", "from_settings"]);
}

#[test]
fn large_level_that_looks_like_centimetres_is_refused_before_a_long_bake() {
    let site = Scene::new().floor([0.0; 2], [5000.0; 2], 0.0).cuboid([0.0; 3], [20.0, 250.0, 400.0]).obj();
    assert_says(bake_obj(&site, "").unwrap_err(), &["`unit = \"cm\"`", "`voxels.cell_size`"]);
    assert_eq!(bake_obj(&site, "unit = 'cm'").unwrap().report.warnings, []);
}

#[test]
fn wrong_axis_or_winding_is_hinted_at_even_if_something_was_walkable() {
    let yard = Scene::new().floor([0.0; 2], [40.0; 2], 0.0).cuboid([5.0, 0.0, 5.0], [10.0, 4.0, 10.0]).obj();
    let codes = |settings: &str| -> Vec<_> {
        let baked = bake_obj(&yard, &format!("{settings}\nmesh.remove_inside_solids = false")).unwrap();
        baked.report.warnings.iter().map(|warning| warning.code).collect()
    };
    assert_eq!(
        [codes(""), codes("up = 'z'"), codes("flip = true")],
        [vec![], vec!["up_axis"], vec!["reversed_faces"]]
    );
}

#[test]
fn a_block_out_of_rooms_is_hinted_at_too() {
    let slab = Scene::new().cuboid([0.0, -0.3, 0.0], [30.0, 0.0, 20.0]);
    let rooms = [0.0, 10.0, 19.8]
        .into_iter()
        .fold(slab, |scene, z| scene.cuboid([0.0, 0.0, z], [30.0, 3.0, z + 0.2]));
    let hints = |scale: f32, turn: fn(Vec3) -> Vec3, settings: &str| {
        let corners = rooms.triangles().flatten().map(|corner| turn(corner) * scale);
        let line = |(index, Vec3 { x, y, z }): (usize, Vec3)| {
            format!("v {x} {y} {z}\n{}", if index % 3 == 2 { "f -3 -2 -1\n" } else { "" })
        };
        let obj: String = corners.enumerate().map(line).collect();
        let baked = bake_obj(&obj, &format!("{settings}\nvoxels.cell_size = {}", 0.2 * scale)).unwrap();
        baked.report.warnings.into_iter().map(|warning| warning.message).collect::<String>()
    };
    let z_up = |corner: Vec3| Vec3::new(corner.x, -corner.z, corner.y);
    assert_eq!(hints(1.0, |corner| corner, "") + &hints(1.0, z_up, "up = 'z'"), "");
    assert_says(hints(1.0, z_up, ""), &["`up = \"z\"`"]);
    assert_says(hints(100.0, z_up, ""), &["`up = \"z\"`", "`unit = \"cm\"`"]);
    assert_says(hints(1.0, |corner| corner, "flip = true"), &["inside out", "`flip = true`"]);

    // A room is a shell that faces inward on purpose.
    let room = Scene::new().cuboid([0.0; 3], [10.0, 2.2, 10.0]).obj();
    assert_eq!(bake_obj(&room, "flip = true").unwrap().report.warnings, []);
}

#[test]
fn ignored_sky_does_not_count_towards_the_limits() {
    let obj = format!("{SQUARE}o Sky\nv 0 1e9 0\nv 1e9 1e9 0\nv 0 1e9 1e9\nf 5 6 7");
    assert!(bake_obj(&obj, "").is_err());
    assert_eq!(bake_obj(&obj, "[ignore]\nobjects = ['Sky']").unwrap().report.warnings, []);
}
