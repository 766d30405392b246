//! `navbake grid`, run as a user runs it.

use std::process::{Command, Output};

use glam::{dvec3, ivec2, vec3};
use navquery::Up;
use navquery::grid::{Grid, Placement};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The right-hand column is cut off.
const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@.\n...@.\n";

fn run(files: &[(&str, &[u8])], arguments: &str) -> (Output, TempDir) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("a.map"), MAP).unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_navbake"));
    (command.current_dir(&folder).arg("grid").args(arguments.split(' ')).output().unwrap(), folder)
}

fn answer(files: &[(&str, &[u8])], arguments: &str) -> (i32, Value) {
    let (output, _) = run(files, &format!("{arguments} --json"));
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn one_query_exits_1_unless_its_path_is_complete() {
    for (goal, code, status, length) in [
        ("2,0", 0, "complete", json!(6.0)),
        ("4,0", 1, "unreachable", Value::Null),
        ("4,0 --partial", 1, "partial", json!(6.0)),
        ("-1,0", 1, "off_mesh", Value::Null),
    ] {
        let (exit, object) = answer(&[], &format!("a.map --from 0,0 --to {goal}"));
        assert_eq!((exit, &object["status"], &object["lengths"][0]), (code, &json!(status), &length));
    }
}

#[test]
fn scenario_files_give_a_length_for_each_query() {
    let scenarios = b"version 1\r\n0\tmy maps/a.map\t5\t3\t0\t0\t2\t0\t6\r\n\r\n0 0 4 2\r\n";
    let (exit, object) = answer(&[("a.scen", scenarios)], "a.map --scen a.scen --search jps-plus");
    assert_eq!((exit, &object["lengths"]), (0, &json!([6.0, null])));

    let files: [(&str, &[u8]); 2] =
        [("v", b"voxel 3 2 1\n1 0 0\n"), ("s", b"version 1\nv.3dmap\n0 0 0 2 0 0 4 2\n")];
    assert_eq!(answer(&files, "v --scen s").1["lengths"], json!([4.0]));
}

#[test]
fn other_shapes_run_on_the_same_maps() {
    let files: [(&str, &[u8]); 2] =
        [("v", b"voxel 9 9 9\n"), ("o", b"height 3\nwidth 9\nmap\n.........\n.........\n.........\n")];
    for (arguments, length) in [
        ("a.map --from 0,0 --to 2,0 --search swamps", 6.0),
        ("a.map --from 0,0 --to 2,0 --search tree", 6.0),
        ("a.map --from 0,0 --to 2,0 --hex pointy-odd", 5.0),
        ("a.map --from 0,0 --to 2,0 --hex flat-even --search astar", 4.0),
        ("v --from 0,0,0 --to 2,3,6 --search tree", 7.0),
        ("o --from 0,0 --to 8,0 --search phi", 8.0),
        ("o --from 0,0 --to 8,0 --search astar --no-diagonals --block 4,0 --block 4,1", 12.0),
    ] {
        let (exit, object) = answer(&files, &format!("{arguments} --png a.png"));
        assert_eq!((exit, &object["length"]), (0, &json!(length)), "{arguments}");
    }
    let length =
        answer(&files, "o --from 0,0 --to 8,0 --search phi --block 4,0").1["length"].as_f64().unwrap();
    assert!((2.0 * 17_f64.sqrt() - 1e-9..8.5).contains(&length), "{length}");
}

#[test]
fn a_baked_map_takes_and_gives_points_of_the_level() {
    let (mut grid, mut placement) =
        (Grid::new(ivec2(4, 4)).unwrap(), Placement::new(vec3(-4.0, 1.0, 0.0), 2.0, Up::Y));
    placement.origin = dvec3(0.0, 0.0, 9e6);
    grid.set_placement(placement).unwrap();
    let (_, object) = answer(&[("g", &grid.to_bytes())], "g --from -3,1,9000001 --to 2.6,1,9000001.2");
    assert_eq!(object["points"], json!([[-3.0, 1.0, 9_000_001.0], [3.0, 1.0, 9_000_001.0]]));
    assert_eq!(object["length"], json!(6.0));
}

#[test]
fn bad_input_exits_2_and_says_where() {
    let files: [(&str, &[u8]); 2] =
        [("b.map", b"height 1\nwidth 2\nmap\n.?\n"), ("s", b"0 0 2 0\n0 0 2 3\n")];
    for (arguments, message) in [
        ("b.map --from 0,0 --to 1,0", "b.map, line 4: cell 2 is '?'"),
        ("a.map --scen s", "s, line 2: y is `3`"),
        ("a.map --from 0.5,0 --to 2,0", "--from: a cell of this map is 2 whole numbers"),
        ("a.map --from 0,0 --to 2,0 --search jps --no-diagonals", "jumps need diagonal steps"),
        ("a.map --from 0,0 --to 2,0 --hex flat-odd --search tree", "tree needs square cells"),
        ("a.map --from 0,0 --to 2,0 --search phi --partial", "phi takes no"),
        ("a.map --from 0,0 --to 2,0 --block 5,0", "--block: cell 5,0 is outside"),
    ] {
        let (output, _) = run(&files, arguments);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains(message), "{arguments}: {said}");
    }
}

#[test]
fn the_picture_shows_walls_expanded_cells_and_the_path() {
    let (_, folder) = run(&[], "a.map --from 0,0 --to 2,0 --search astar --png a.png");
    let picture = tiny_skia::Pixmap::load_png(folder.path().join("a.png")).unwrap();
    let scale = picture.width() as f32 / 5.0;
    let colour = |x: f32, y: f32| {
        let pixel = picture.pixel((x * scale) as u32, (y * scale) as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()].map(|channel| channel > 150)
    };
    assert_eq!(colour(1.5, 0.5), [false; 3], "a wall is dark");
    assert_eq!(colour(4.5, 0.5), [true; 3], "an untouched cell is light");
    assert_eq!(colour(0.1, 1.5), [false, true, true], "an expanded cell is blue");
    assert_eq!(colour(0.5, 1.5), [true, false, false], "the path is red");
}
