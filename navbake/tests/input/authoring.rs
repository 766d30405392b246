//! Settings that follow the scene: names for points, files that are placed, and files that include others.

use glam::{Vec3, vec3};
use navbake::{Level, Settings, verify};
use navquery::Search;
use navtests::Scene;

use crate::{Folder, SQUARE, add_object, area_at, areas, assert_says, bake, bake_obj, is_connected};

/// A yard, a roof beside it, and a far field, with markers.
fn marked(markers: &[(&str, [f32; 3])]) -> Level {
    let scene = Scene::new().floor([0.0; 2], [10.0; 2], 0.0).floor([10.0, 0.0], [20.0, 10.0], 4.0);
    let mut level = scene.level();
    add_object(&mut level, "Field", Scene::new().floor([30.0, 0.0], [40.0, 10.0], 0.0));
    markers.iter().for_each(|&(name, at)| level.add_marker(name, at.into()));
    level
}

fn links(level: &Level, settings: &str) -> Vec<(String, Vec3, Vec3)> {
    bake(level, settings).unwrap().mesh.links().iter().map(|it| (it.name.clone(), it.from, it.to)).collect()
}

#[test]
fn patterns_pair_the_names_in_which_stars_stand_for_the_same_text() {
    let level = marked(&[
        ("Ladder_é_top", [11.0, 4.0, 8.0]),
        ("Ladder_1_foot", [9.0, 0.0, 2.0]),
        ("Ladder_e\u{301}_foot", [9.0, 0.0, 8.0]),
        ("Ladder_1_top", [11.0, 4.0, 2.0]),
        ("Ladder_3_foot", [5.0, 0.0, 5.0]),
    ]);
    let settings = "[[links]]\nname = 'ladder *'\nfrom = 'Ladder_*_foot'\nto = 'Ladder_*_top'\nwidth = 1.5";
    let right = [("ladder 1", 2.0), ("ladder é", 8.0)]
        .map(|(it, z)| (it.into(), vec3(9.0, 0.0, z), vec3(11.0, 4.0, z)));
    assert_eq!(links(&level, settings), right);
    let baked = bake(&level, settings).unwrap();
    assert_eq!((baked.report.warnings.len(), baked.mesh.links()[0].width), (1, 1.5));
    assert_says(&baked.report.warnings[0], &["Ladder_3_foot", "no partner", "Ladder_3_top"]);
    assert_eq!(bake(&level, baked.mesh.settings_text()).unwrap().mesh.to_bytes(), baked.mesh.to_bytes());

    let to_one = links(&level, "links = [{ from = 'Ladder_*_top', to = 'Field' }]");
    assert_eq!(to_one[1], ("Ladder_é_top to Field".into(), vec3(11.0, 4.0, 8.0), vec3(35.0, 0.0, 5.0)));
}

#[test]
fn seeds_and_volumes_take_names() {
    let level = marked(&[
        ("Spawn", [1.0, 0.0, 1.0]),
        ("Spawn", [35.0, 0.0, 1.0]),
        ("A", [8.0, 1.0, 2.0]),
        ("B", [6.0, -1.0, 4.0]),
        ("C", [2.0, 0.05, 8.0]),
    ]);
    let settings = "mesh.seeds = ['Spawn*']\nareas = { a = {}, b = {}, c = {} }\nvolumes = [
        { area = 'a', box = { min = 'A', max = 'B' } },
        { area = 'b', cylinder = { base = 'Field', radius = 2, height = 1 } },
        { area = 'c', prism = { base = ['C', [5, 0.05, 8], [2, 0.05, 5]], height = 1 } }]";
    let mesh = bake(&level, settings).unwrap().mesh;
    let found = [[7.0, 0.0, 3.0], [35.0, 0.0, 6.5], [3.0, 0.0, 7.0], [32.0, 0.0, 2.0], [15.0, 4.0, 5.0]];
    assert_eq!(
        found.map(|at| area_at(&mesh, at.into())),
        [Some("a"), Some("b"), Some("c"), Some("ground"), None]
    );
}

#[test]
fn names_that_give_no_one_place_are_refused() {
    let level = marked(&[("Door", [1.0, 0.0, 1.0]), ("Door", [2.0, 0.0, 1.0]), ("Exit", [3.0, 0.0, 1.0])]);
    for (settings, words) in [
        ("links = [{ from = 'Door', to = 'Exit' }]", ["one place", "1,0,1 and 2,0,1"]),
        ("links = [{ from = 'Exist', to = 'Exit' }]", ["\"Exist\"", "nearest name is \"Exit\""]),
        ("links = [{ from = '1, 0, 2', to = 'Exit' }]", ["link 1", "in brackets"]),
        ("links = [{ from = 'Exit', to = 'Field', width = -1 }]", ["link 1", "width"]),
        ("mesh.seeds = ['Spawn']", ["mesh.seeds", "\"Spawn\""]),
    ] {
        assert_says(bake(&level, settings).map(drop).expect_err(settings), &words);
    }
    assert_eq!(bake(&level, "mesh.seeds = ['Spawn*']").unwrap().report.warnings[0].code, "unmatched_pattern");
    assert_says(Settings::from_toml("origin = 'Exit'").unwrap_err(), &["line 1", "no name"]);
    let routes = Settings::from_toml("routes = [{ from = 'Exit', to = 'Goal_*' }]").unwrap();
    assert_says(verify::routes(&routes, &level).unwrap_err(), &["Goal_*", "matches nothing"]);
    let mesh = bake(&level, "").unwrap().mesh;
    let unplaced = verify::check_route(&mesh, &routes.routes[0], &mut Search::new()).unwrap();
    assert_eq!(unplaced.fault, Some(verify::RouteFault::Unplaced));
}

#[test]
fn obj_object_with_no_faces_is_a_marker_in_the_frame_of_the_level() {
    let obj = "o Floor\nv 100 0 0\nv 110 0 0\nv 110 10 0\nv 100 10 0\nf 1 2 3 4\no Start\nv 101 2 0\n";
    let mesh = bake_obj(obj, "up = 'z'\norigin = [100, 0, 0]\nlinks = [{ from = 'Start', to = 'Floor' }]")
        .unwrap()
        .mesh;
    assert_eq!((mesh.links()[0].from, mesh.links()[0].to), (vec3(1.0, 2.0, 0.0), vec3(5.0, 5.0, 0.0)));
}

#[test]
fn level_file_is_scaled_turned_and_then_moved() {
    let folder = Folder::new();
    folder.file("sockets.obj", "o Socket\nv 100 200 3\n");
    folder.file("room.obj", SQUARE);
    let place = |keys: &str| {
        let text = format!("up = 'z'\nlevels = ['sockets.obj', {{ file = 'room.obj', up = 'y', {keys} }}]");
        Level::from_settings(&Settings::load(folder.file("level.toml", text)).unwrap())
    };
    // Unplaced, the room is from 0 to 10 in x, and from -10 to 0 in y.
    for (keys, min, max) in [
        ("scale = 0.5", [0.0, -5.0, 0.0], [5.0, 0.0, 0.0]),
        ("scale = [-1, 2, 1]", [-10.0, -20.0, 0.0], [0.0, 0.0, 0.0]),
        ("scale = [2, 1, 1], turn = 90, translate = 'Socket'", [100.0, 200.0, 3.0], [110.0, 220.0, 3.0]),
    ] {
        let level = place(keys).unwrap();
        assert_eq!(level.bounds(), Some([min.into(), max.into()]), "{keys}");
        assert!(areas(&level).all(|area| area.z > 0.0), "{keys}");
    }
    for (keys, word) in [("scale = 0", "scale"), ("turn = nan", "turn"), ("translate = 'Sock'", "Socket")] {
        assert_says(place(keys).unwrap_err(), &["room.obj", word]);
    }
}

#[test]
fn included_files_lie_under_the_one_that_includes_them() {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("studio")).unwrap();
    let common = "levels = ['sky.obj']\norigin = [1, 1, 1]\nagent = { radius = 0.3, height = 2 }\nignore.objects = ['A']";
    let included = [
        folder.file(
            "studio/agents.toml",
            "include = 'common.toml'\nprofiles.ogre.radius = 1\nareas.mud.cost = 3",
        ),
        folder.file("studio/common.toml", common),
    ];
    let own = "include = ['studio/agents.toml', 'studio/common.toml']\nlevels = ['a.obj']\norigin = [2, 2, 2]
        agent.radius = 0.5\nignore.objects = ['B']\nareas.mud.materials = ['Mud']
        routes = [{ from = 'A', to = [1, 2, 3], profiles = 'ogre' }]";
    let flat =
        "levels = ['studio/sky.obj', 'a.obj']\norigin = [2, 2, 2]\nagent = { radius = 0.5, height = 2 }
        ignore.objects = ['A', 'B']\nprofiles.ogre.radius = 1\nareas.mud = { cost = 3, materials = ['Mud'] }
        routes = [{ from = 'A', to = [1, 2, 3], profiles = ['ogre'] }]";
    let [own, flat] = [own, flat].map(|text| Settings::load(folder.file("level.toml", text)).unwrap());
    assert_eq!(toml::to_string(&own).unwrap(), toml::to_string(&flat).unwrap());
    assert_eq!(own.included_files(), included);
}

#[test]
fn faults_in_included_files_are_named() {
    let folder = Folder::new();
    for (shared, words) in [
        ("\n[agent]\nradios = 1", ["shared.toml, line 3", "radius"]),
        ("include = 'level.toml'", ["shared.toml", "circle"]),
        ("include = 'gone.toml'", ["shared.toml", "gone.toml"]),
        ("unit = 'm'", ["level.toml", "`unit`"]),
    ] {
        folder.file("shared.toml", shared);
        assert_says(
            Settings::load(folder.file("level.toml", "include = 'shared.toml'\nunit = 'cm'")).unwrap_err(),
            &words,
        );
    }
    let unfollowed = toml::from_str("include = 'shared.toml'").unwrap();
    assert_says(navbake::bake(&marked(&[]), &unfollowed).map(drop).unwrap_err(), &["include"]);
}

#[test]
fn keep_from_blender_is_baked_by_its_names_alone() {
    let settings = Settings::load("../samples/keep/keep.toml").unwrap();
    let level = Level::from_settings(&settings).unwrap();
    let [main, ogre] = [settings.clone(), settings.for_profile("ogre").unwrap()].map(|settings| {
        let baked = navbake::bake(&level, &settings).unwrap();
        assert_eq!(baked.report.warnings, []);
        for route in verify::routes(&settings, &level).unwrap() {
            assert_eq!(
                verify::check_route(&baked.mesh, &route, &mut Search::new()).unwrap().fault,
                None,
                "{route:?}"
            );
        }
        baked.mesh
    });
    let (spawn, tower) = (vec3(3.0, 0.0, -12.0), vec3(26.0, 4.0, -17.0));
    assert_eq!([&main, &ogre].map(|mesh| is_connected(mesh, spawn, tower)), [true, false]);
    assert_eq!(
        [vec3(6.5, 0.0, -16.5), vec3(16.0, 0.0, -13.0)].map(|at| area_at(&main, at)),
        [Some("mud"), None]
    );
}
