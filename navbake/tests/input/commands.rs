use std::process::Command;

use navtests::levels::wall_with_door;
use serde_json::{Value, json};

use crate::{Folder, assert_says};

/// Runs the program in a folder, and gives its exit code and all that it printed.
fn navbake(folder: &Folder, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_navbake"));
    let output = command.current_dir(&folder.0).args(line.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn why_exits_0_with_any_answer_and_2_without_a_question() {
    let folder = Folder::new();
    folder.file("door.obj", wall_with_door(0.6).obj());
    let (code, said) = navbake(&folder, "why door.obj --from 3,0,2 --to 17,0,9 --json");
    let answer: Value = serde_json::from_str(&said).unwrap();
    assert_eq!(
        (code, &answer["reason"], &answer["changes"][0]["key"]),
        (0, &json!("radius"), &json!("agent.radius"))
    );
    assert_says(navbake(&folder, "why door.obj --at -5,0,2").1, &["no floor at -5,0,2"]);
    assert_eq!(navbake(&folder, "why door.obj --from 3,0,2").0, 2);
}

#[test]
fn init_writes_settings_that_bake_and_keeps_earlier_ones() {
    let folder = Folder::new();
    folder.file("door.obj", wall_with_door(2.0).obj());
    assert_eq!(navbake(&folder, "init door.obj").0, 0);
    assert_eq!(navbake(&folder, "bake --config door.toml --deny-warnings").0, 0);
    let edited = folder.file("door.toml", "# mine");
    assert_eq!(navbake(&folder, "init door.obj").0, 2);
    assert_eq!(std::fs::read(edited).unwrap(), b"# mine");
    assert_eq!(navbake(&folder, "init door.obj --force").0, 0);
}
