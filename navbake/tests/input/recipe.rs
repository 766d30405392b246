use glam::vec3;
use navbake::Settings;

use crate::{SQUARE, area_at, assert_says, bake_obj};

/// Squares in a row, each after its own naming statements.
fn row(namings: &[&str]) -> String {
    let square = |(n, naming): (usize, &&str)| {
        let (left, right) = (4 * n, 4 * n + 4);
        format!("{naming}\nv {left} 0 0\nv {left} 0 4\nv {right} 0 4\nv {right} 0 0\nf -4 -3 -2 -1\n")
    };
    namings.iter().enumerate().map(square).collect()
}

#[test]
fn later_area_wins_volumes_beat_names_and_ignore_beats_all() {
    let obj = row(&["", "usemtl Water.001", "o Pond[2]", "o Trigger_1", "o Rest", "usemtl x\ng a\u{308}/b"]);
    let settings = "
        ignore = { objects = ['Trigger_*'] }
        areas.water = { materials = ['Water*'] }
        areas.deep = { objects = ['Pond[2]'] }
        areas.grass = { objects = ['ä*'] }
        volumes = [{ area = 'deep', box = { min = [16, -1, 0], max = [20, 1, 4] } }]";
    let baked = bake_obj(&obj, settings).unwrap();
    let found = [2.0, 6.0, 10.0, 14.0, 18.0, 22.0].map(|x| area_at(&baked.mesh, vec3(x, 0.0, 2.0)));
    assert_eq!(found, [Some("ground"), Some("water"), Some("deep"), None, Some("deep"), Some("grass")]);
    assert_eq!(baked.report.warnings, []);
}

#[test]
fn pattern_that_matches_nothing_is_a_warning_with_the_nearest_name() {
    let warnings =
        bake_obj(&row(&["usemtl Water"]), "areas.wet.materials = ['water*']").unwrap().report.warnings;
    assert_eq!((warnings[0].code, warnings[0].name.as_deref()), ("unmatched_pattern", Some("water*")));
    assert_says(&warnings[0], &["areas.wet.materials", "\"Water\""]);
}

#[test]
fn volumes_and_links_are_in_the_frame_of_the_level() {
    let obj = "v 100 0 7\nv 120 0 7\nv 120 10 7\nv 100 10 7\nf 1 2 3 4";
    let settings = "
        up = 'z'
        origin = [100, 0, 0]
        areas = { a = {}, b = {}, c = {} }
        volumes = [
            { area = 'a', box = { min = [101, 1, 6], max = [104, 3, 8] } },
            { area = 'b', cylinder = { base = [108, 5, 6], radius = 2, height = 2 } },
            { area = 'c', prism = { base = [[112, 1, 6], [119, 1, 6], [114, 3, 6], [112, 9, 6]], height = 2 } },
            { area = 'a', box = { min = [100, 0, 8], max = [120, 10, 9] } },
        ]
        links = [{ name = 'hop', id = 17, from = [101, 1, 7], to = [119, 9, 7], area = 'b' }]";
    let mesh = bake_obj(obj, settings).unwrap().mesh;
    let places = [(2.0, 2.0), (2.0, 4.0), (8.0, 6.7), (9.7, 6.7), (13.0, 2.0), (15.0, 4.0)];
    let found = places.map(|(x, y)| area_at(&mesh, vec3(x, y, 7.0)).unwrap());
    assert_eq!(found, ["a", "ground", "b", "ground", "c", "ground"]);
    let link = &mesh.links()[0];
    assert_eq!((link.id, link.to, Some(link.area)), (17, vec3(19.0, 9.0, 7.0), mesh.area_named("b")));
}

#[test]
fn values_out_of_range_are_refused_by_key() {
    for (settings, words) in [
        ("agent.radius = -1", ["agent.radius", "at least 0"]),
        ("agent.height = 0", ["agent.height", "above 0"]),
        ("agent.climb = nan", ["agent.climb", "finite"]),
        ("agent.slope = 90", ["agent.slope", "89"]),
        ("voxels.cell_size = 0", ["voxels.cell_size", "above 0"]),
        ("voxels.cell_size = 0.0001", ["voxels.cell_size", "radius"]),
        ("voxels.tile_cells = 0", ["voxels.tile_cells", "1024"]),
        ("areas.mud.cost = 0", ["areas.mud.cost", "above 0"]),
        (&format!("areas.mud.materials = ['{}']", "{a,b}".repeat(11)), ["areas.mud.materials", "1024"]),
        ("auto_links.spacing = 0", ["auto_links.spacing", "at least"]),
        ("links = [{ name = 'hop', from = [0, 0, 0], to = [1, 1, 1], cost = -1 }]", ["hop", "cost"]),
        ("links = [{ from = [0, 0, 0], to = [1, 1, 1], area = 'grund' }]", ["link 1", "mean `ground`"]),
        ("volumes = [{ area = 'ground', box = { min = [1, 1, 1], max = [0, 2, 2] } }]", ["volume 1", "min"]),
        (
            "volumes = [{ area = 'ground', prism = { base = [[0,0,0], [1,0,1], [1,0,0], [0,0,1]], height = 1 } }]",
            ["volume 1", "crosses itself"],
        ),
    ] {
        assert_says(bake_obj(SQUARE, settings).expect_err(settings), &words);
    }
}

#[test]
fn mesh_records_the_effective_settings_which_bake_it_again() {
    let settings = "
        unit = 'ft'
        auto_links = {}
        areas.\"a \\\"b\\\"\" = { cost = 2 }
        volumes = [{ area = 'a \"b\"', cylinder = { base = [5, -1, 5], radius = 2, height = 3 } }]";
    let mesh = bake_obj(SQUARE, settings).unwrap().mesh;
    let recorded = Settings::from_toml(mesh.settings_text()).unwrap();
    assert!((recorded.voxels.cell_size.unwrap() - 0.2 / 0.3048).abs() < 1e-6);
    assert_eq!(bake_obj(SQUARE, mesh.settings_text()).unwrap().mesh.to_bytes(), mesh.to_bytes());
}
