//! What differs on Windows: files that are open or read-only, long paths, and `\` in names.

use std::fs::{self, File};
use std::io::Read;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::{Folder, YARD, assert_near, patiently};

const OTHER_BAKE: &str = "bake yard.obj --agent-radius 1";

#[test]
fn a_mesh_is_replaced_while_a_game_reads_it() {
    let folder = Folder::baked();
    let (names, old) = (folder.names(), folder.read("yard.nav"));
    let (mut held, mut read) = (File::open(folder.0.path().join("yard.nav")).unwrap(), Vec::new());
    folder.json(OTHER_BAKE);
    held.read_to_end(&mut read).unwrap();
    drop(held);
    assert!(read == old && folder.read("yard.nav") != old);
    assert_eq!(folder.names(), names);
}

#[cfg(windows)]
#[test]
fn a_mesh_that_a_game_has_locked_is_kept_and_the_cause_named() {
    use std::os::windows::fs::OpenOptionsExt;

    // `FILE_SHARE_READ` and `FILE_SHARE_WRITE`, but not `FILE_SHARE_DELETE`.
    const AS_FOPEN_SHARES: u32 = 3;
    let folder = Folder::baked();
    let before = (folder.names(), folder.read("yard.nav"));
    let _held = File::options()
        .read(true)
        .share_mode(AS_FOPEN_SHARES)
        .open(folder.0.path().join("yard.nav"))
        .unwrap();
    folder.run(OTHER_BAKE).exits(2).complains_of(&["cannot write yard.nav", "has it open"]);
    assert!((folder.names(), folder.read("yard.nav")) == before);
}

#[test]
fn a_read_only_mesh_is_replaced_and_stays_read_only() {
    let folder = Folder::baked();
    let (names, old, mesh) = (folder.names(), folder.read("yard.nav"), folder.0.path().join("yard.nav"));
    let mut permissions = fs::metadata(&mesh).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&mesh, permissions).unwrap();
    folder.json(OTHER_BAKE);
    assert!(folder.read("yard.nav") != old && fs::metadata(&mesh).unwrap().permissions().readonly());
    assert_eq!(folder.names(), names);
}

#[test]
fn paths_may_be_longer_than_260_characters() {
    let (folder, deep) = (Folder::baked(), ["long".repeat(25).as_str(); 3].join("/"));
    fs::create_dir_all(folder.0.path().join(&deep)).unwrap();
    for name in ["yard.obj", "yard.toml"] {
        folder.write(&format!("{deep}/{name}"), folder.read(name));
    }
    for _ in 0..2 {
        let report =
            folder.json(&format!("bake --config {deep}/yard.toml --cache {deep}/tiles -o {deep}/a.nav"));
        assert_eq!(report["warnings"], json!([]));
    }
    assert!(folder.read(&format!("{deep}/a.nav")) == folder.read("yard.nav"));
}

#[test]
fn bakes_share_a_cache_at_once_and_mark_what_they_use() {
    let folder = Folder::new();
    let bake = "bake yard.obj --tile-cells 16 --cache tiles";
    let start = |name| {
        patiently(|| folder.command(&format!("{bake} --json -o {name}.nav")).stdout(Stdio::piped()).spawn())
    };
    for running in ["a", "b", "c"].map(start) {
        let report: Value = serde_json::from_slice(&running.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(report["warnings"], json!([]));
    }
    assert!(folder.read("a.nav") == folder.read("b.nav") && folder.read("a.nav") == folder.read("c.nav"));

    let entry = fs::read_dir(folder.0.path().join("tiles")).unwrap().next().unwrap().unwrap().path();
    let last_week = SystemTime::now() - Duration::from_secs(7 * 86_400);
    File::options().write(true).open(&entry).unwrap().set_modified(last_week).unwrap();
    assert_eq!(folder.json(bake)["tiles_baked"], 0);
    assert!(fs::metadata(entry).unwrap().modified().unwrap() > last_week + Duration::from_secs(86_400));
}

#[test]
fn a_backslash_in_a_name_is_no_slash() {
    let folder = Folder::new();
    folder.write("yard.obj", YARD.replace("Water", r"Art\Water"));
    for (pattern, cost) in [(r"Art\Water", 20.0), ("Art?W*", 20.0), ("Art/Water", 2.0)] {
        folder.write("a.toml", format!("areas.water = {{ cost = 10, materials = ['{pattern}'] }}"));
        folder.json("bake yard.obj --config a.toml");
        assert_near(&folder.json("path yard.nav --from 16,0,1 --to 18,0,1")["cost"], cost, 0.01);
    }
}
