//! Writing a file loses nothing: not a model, not a link, and not a bake for want of a cache.

use std::fs::{self, File, FileTimes};
use std::time::{Duration, SystemTime};

use crate::{Folder, YARD};

#[test]
fn only_our_own_models_are_replaced_unless_forced() {
    let folder = Folder::baked();
    let drawn = r#"{"asset":{"version":"2.0","generator":"Khronos glTF Blender I/O"},"scenes":[{}]}"#;
    folder.write("props.gltf", drawn);
    folder.write("other.obj", YARD);
    for command in [
        "export yard.nav -o yard.obj",
        "export yard.nav -o props.gltf",
        "bake yard.obj -o other.obj",
        "bake yard.obj --gltf props.gltf",
        "path yard.nav --from 1,0,1 --to 2,0,2 --gltf props.gltf",
        "diff yard.nav yard.nav --gltf props.gltf",
    ] {
        folder.run(command).exits(2).complains_of(&["did not write", "--force"]);
    }
    assert_eq!([folder.read("yard.obj"), folder.read("props.gltf")], [YARD.as_bytes(), drawn.as_bytes()]);

    folder.write("released.obj", "# A navigation mesh: up y, unit m\r\nv 0 0 0\r\n");
    folder.write("empty.glb", "");
    for name in ["a.obj", "a.glb", "a.gltf", "released.obj", "empty.glb"].repeat(2) {
        folder.run(&format!("export yard.nav -o {name}")).exits(0);
    }
    folder.run("export yard.nav -o yard.obj --force").exits(0);
    assert_eq!(folder.read("yard.obj"), folder.read("a.obj"));
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_followed_even_if_they_dangle() {
    let folder = Folder::baked();
    let link =
        |name: &str, target: &str| std::os::unix::fs::symlink(target, folder.0.path().join(name)).unwrap();
    fs::create_dir(folder.0.path().join("out")).unwrap();
    link("first.nav", "out/second.nav");
    link("out/second.nav", "third.nav");
    folder.json("bake --config yard.toml -o first.nav");
    assert_eq!(folder.read("out/third.nav"), folder.read("yard.nav"));
    assert!(folder.0.path().join("first.nav").is_symlink());

    link("round.nav", "round.nav");
    folder.run("bake yard.obj -o round.nav").exits(2).complains_of(&["loop"]);
    link("map.png", "yard.obj");
    folder.run("export yard.nav -o map.png").exits(2).complains_of(&["did not write"]);
}

#[test]
fn unwritable_cache_is_a_warning_but_fails_a_shard() {
    let folder = Folder::baked();
    folder.write("tiles", "a file, not a folder");
    let report = folder.json("bake --config yard.toml --cache tiles -o a.nav");
    assert_eq!(report["warnings"][0]["code"], "cache_not_written");
    assert_eq!(folder.read("a.nav"), folder.read("yard.nav"));
    folder.run("bake yard.obj --cache tiles --shard 1/1").exits(2).complains_of(&["cannot write tiles"]);
}

#[test]
fn trim_clears_old_drafts_and_goes_by_anybodys_last_use() {
    let folder = Folder::new();
    let ago = |hours: u64| SystemTime::now() - Duration::from_secs(3600 * hours);
    let age = |name: &str, written: u64, read: u64| {
        let times = FileTimes::new().set_modified(ago(written)).set_accessed(ago(read));
        File::options()
            .read(true)
            .write(cfg!(windows))
            .open(folder.0.path().join(name))
            .unwrap()
            .set_times(times)
            .unwrap();
    };
    let [read_lately, unread, stuck] = ["a", "b", "c"].map(|digit| digit.repeat(32) + ".tile");
    for (name, written, read) in [
        (".tmpAbc123", 2, 2),
        (".tmpDef456", 0, 0),
        (".tmp.txt", 9, 9),
        (&read_lately, 9, 1),
        (&unread, 5, 5),
    ] {
        folder.write(name, [0; 10_000]);
        age(name, written, read);
    }
    // Like another user's entry in a sticky folder, this one cannot be deleted.
    fs::create_dir(folder.0.path().join(&stuck)).unwrap();
    fs::write(folder.0.path().join(&stuck).join("inside"), "").unwrap();
    // Windows opens no folder as a file.
    if cfg!(unix) {
        age(&stuck, 20, 20);
    }
    assert_eq!(folder.json("trim . --max-size 19000")["bytes_freed"], 20_000);
    assert_eq!(folder.names(), [".tmp.txt", ".tmpDef456", &read_lately, &stuck, "yard.obj", "yard.toml"]);
}

#[test]
fn depfile_refuses_names_that_ninja_would_split() {
    let folder = Folder::new();
    for name in ["Bob's.obj", "R&D.obj", "a^b.obj", "`a`.obj"] {
        folder.write(name, YARD);
        folder
            .run(&format!("bake {name} -o a.nav --depfile a.d"))
            .exits(2)
            .complains_of(&["depfile", "rename"]);
    }
}

#[test]
fn empty_pairs_file_is_a_warning() {
    let folder = Folder::baked();
    folder.write("pairs.txt", "# none yet\n");
    for command in ["path", "crowd"] {
        folder
            .run(&format!("{command} yard.nav --pairs pairs.txt"))
            .exits(0)
            .complains_of(&["holds no pairs"]);
    }
}
