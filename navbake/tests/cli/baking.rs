//! `bake`, and what surrounds it in a build.

use serde_json::json;

use crate::{Folder, SETTINGS, YARD, assert_near};

/// The yard and the deck, each less a margin of this radius.
fn area(radius: f64) -> f64 {
    (20. - 2. * radius) * (10. - 2. * radius) + (6. - 2. * radius).powi(2)
}

#[test]
fn summary_agrees_with_the_file() {
    let folder = Folder::new();
    let (summary, info) = (folder.json("bake --config yard.toml -o a.nav"), folder.json("info a.nav"));
    assert_near(&summary["area"], area(0.4), 1.);
    assert_eq!((&summary["triangles"], &summary["islands"]), (&json!(6), &json!(2)));
    assert_eq!((&summary["polygons"], &summary["area"]), (&info["polygons"], &info["area"]));
    assert_eq!((&info["areas"][1]["name"], &info["links"][0]["id"]), (&json!("water"), &json!(17)));
    assert_near(&info["areas"][1]["area"], 9.6 * 9.2, 2.);
}

#[test]
fn flags_beat_the_file_which_beats_the_defaults() {
    let folder = Folder::new();
    folder.write("stout.toml", format!("{SETTINGS}agent.radius = 1\nvoxels.cell_size = 0.1"));
    assert_near(&folder.json("bake --config stout.toml")["area"], area(1.), 1.);
    assert_near(&folder.json("bake --config stout.toml --agent-radius 0.2")["area"], area(0.2), 1.);
}

#[test]
fn each_profile_gives_a_mesh_of_its_own() {
    let folder = Folder::new();
    folder.write("two.toml", format!("{SETTINGS}profiles.ogre.radius = 1\nvoxels.cell_size = 0.1"));
    let summary = folder.json("bake --config two.toml -o level.v2.nav");
    assert_eq!(summary["profiles"]["ogre"]["output"], "level.v2.ogre.nav");
    assert_near(&folder.json("info level.v2.nav")["area"], area(0.4), 1.);
    assert_near(&folder.json("info level.v2.ogre.nav")["area"], area(1.), 1.);
}

#[test]
fn grid_and_volume_take_their_own_cell_sizes() {
    let folder = Folder::new();
    folder.json("bake yard.obj --grid a.navgrid --grid-cell 0.5 --volume a.navvolume --volume-cell 0.25");
    let grid = navquery::grid::Grid::from_bytes(&folder.read("a.navgrid")).unwrap();
    let volume = navquery::grid::Volume::from_bytes(&folder.read("a.navvolume")).unwrap();
    assert_eq!((grid.placement().unwrap().cell_size, volume.placement().unwrap().cell_size), (0.5, 0.25));
    assert_near(&json!(grid.open_count() as f64 * 0.5 * 0.5), 19.2 * 9.2, 25.);
}

#[test]
fn denied_warning_fails_and_keeps_the_earlier_mesh() {
    let folder = Folder::new();
    folder.write(
        "loose.toml",
        format!("{SETTINGS}links = [{{ name = 'hop', from = [5, 0, 5], to = [5, 9, 5] }}]"),
    );
    folder.write("yard.nav", "earlier");
    folder
        .run("bake --config loose.toml --deny-warnings --gltf a.glb")
        .exits(1)
        .complains_of(&["warning", "hop"]);
    assert_eq!(folder.read("yard.nav"), b"earlier");
    assert!(folder.read("a.glb").starts_with(b"glTF"));
    assert_eq!(folder.json("bake --config loose.toml")["warnings"][0]["name"], "hop");
    folder.run("bake --config yard.toml --deny-warnings").exits(0);
}

#[test]
fn shards_fill_a_cache_that_trim_empties() {
    let folder = Folder::new();
    let bake = "bake yard.obj --tile-cells 32 --cache tiles";
    let baked = |more: &str| folder.json(&format!("{bake} {more}"))["tiles_baked"].as_u64().unwrap();
    let shares = [baked("--shard 1/2 --stamp 1.done"), baked("--shard 2/2")];
    assert_eq!(folder.names(), ["1.done", "tiles", "yard.obj", "yard.toml"]);
    assert_eq!(baked(""), 0);
    assert_eq!(folder.json("trim tiles --max-size 1.5GB")["bytes_freed"], 0);
    folder.json("trim tiles --max-size 0");
    assert_eq!(baked(""), shares[0] + shares[1]);
    assert!(shares[0] > 0 && shares[0].abs_diff(shares[1]) <= 1, "{shares:?}");
}

#[test]
fn depfile_lists_every_input_with_its_name_escaped() {
    let folder = Folder::new();
    folder.write("old #2 $.obj", YARD);
    folder.write("odd.toml", "levels = ['old #2 $.obj']");
    folder.json("bake --config odd.toml -o a.nav --depfile a.d");
    let right = "a.nav: odd.toml old\\ \\#2\\ $$.obj\nodd.toml:\nold\\ \\#2\\ $$.obj:\n";
    assert_eq!(String::from_utf8(folder.read("a.d")).unwrap(), right);
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    let folder = Folder::new();
    folder.write(
        "odd.toml",
        format!("{SETTINGS}links = [{{ name = \"a\\u001b[2J\\nb\", from = [2, 0, 5], to = [8, 0, 5] }}]"),
    );
    folder.json("bake --config odd.toml");
    assert!(folder.run("info yard.nav").exits(0).stdout.contains(r"a\u{1b}[2J\nb"));
    assert_eq!(folder.json("info yard.nav")["links"][0]["name"], "a\u{1b}[2J\nb");
}

#[test]
fn completions_know_the_flags() {
    assert!(Folder::new().run("completions bash").exits(0).stdout.contains("--agent-radius"));
}
