//! Bad input exits 2, names the file and the cause, and leaves earlier output whole.

use crate::{Folder, YARD};

#[track_caller]
fn assert_refused(folder: &Folder, cases: &[(&str, &[&str])]) {
    let before = (folder.names(), folder.read("yard.nav"), folder.read("yard.obj"));
    for (command, mentions) in cases {
        let run = folder.run(command).exits(2);
        run.complains_of(mentions);
        assert_eq!(run.stdout, "");
        assert!((folder.names(), folder.read("yard.nav"), folder.read("yard.obj")) == before, "{command}");
    }
}

#[test]
fn bad_levels_and_settings_are_refused() {
    let folder = Folder::baked();
    folder.write("torn.obj", YARD.replace("f 1 2 3 4", "f 1 2 3 99"));
    folder.write("tiny.obj", "v 0 0 0\nv 0 0 0.7\nv 0.7 0 0.7\nv 0.7 0 0\nf 1 2 3 4\n");
    folder.write("typo.toml", "[agent]\nradios = 1");
    folder.write("steep.toml", "agent.slope = 120");
    assert_refused(
        &folder,
        &[
            ("bake", &["no level"]),
            ("bake gone.obj -o yard.nav", &["gone.obj"]),
            ("bake torn.obj -o yard.nav", &["torn.obj", "line 7"]),
            ("bake tiny.obj -o yard.nav", &["tiny.obj", "radius"]),
            ("bake yard.obj --config gone.toml", &["gone.toml"]),
            ("bake yard.obj --config typo.toml", &["typo.toml", "line 2", "radius"]),
            ("bake yard.obj --config steep.toml", &["steep.toml", "slope", "120"]),
            ("bake yard.obj --agent-radius -1", &["radius", "-1"]),
            ("bake yard.obj --cell-size nan", &["cell_size", "NaN"]),
            ("import torn.obj -o yard.nav", &["torn.obj", "line 7"]),
        ],
    );
}

#[test]
fn bad_outputs_are_refused() {
    assert_refused(
        &Folder::baked(),
        &[
            ("bake yard.obj -o ./yard.obj", &["yard.obj", "is an input"]),
            ("import yard.obj -o yard.obj", &["yard.obj", "is an input"]),
            ("bake yard.obj -o gone/a.nav", &["no folder gone"]),
            ("bake yard.obj -o a.nav --grid ./a.nav", &["a.nav", "two outputs"]),
            ("bake yard.obj --gltf a.png", &[".glb or .gltf"]),
            ("bake yard.obj --shard 1/2", &["--cache"]),
            ("bake yard.obj --shard 3/2 --cache tiles", &["K from 1 to N"]),
            ("bake yard.obj --cell-size 0.005 --gltf a.glb --show voxels", &["--region"]),
            ("export yard.nav -o a.fbx", &["a.fbx", ".png"]),
            ("export yard.nav -o a.obj --heights 0,1", &["--heights", ".png"]),
            ("export yard.nav -o a.png --heights 7,9", &["no mesh"]),
            ("export yard.nav -o a.png --size 100000", &["4096"]),
        ],
    );
}

#[test]
fn bad_meshes_and_queries_are_refused() {
    let folder = Folder::baked();
    folder.write("cut.nav", &folder.read("yard.nav")[..100]);
    folder.write("pairs.txt", "2 0 5 8 0 5\n2 0 5 8 0\n");
    assert_refused(
        &folder,
        &[
            ("info gone.nav", &["gone.nav"]),
            ("info yard.obj", &["yard.obj"]),
            ("check cut.nav", &["cut.nav"]),
            ("diff yard.nav cut.nav", &["cut.nav"]),
            ("path yard.nav --from 1,0,1", &["--to"]),
            ("path yard.nav --from 1,0 --to 2,0,2", &["3 numbers"]),
            ("path yard.nav --from nan,0,1 --to 2,0,2", &["finite"]),
            ("path yard.nav --pairs pairs.txt", &["pairs.txt", "line 2"]),
            ("path yard.nav --from 1,0,1 --to 2,0,2 --avoid lava", &["lava", "water"]),
            ("path yard.nav --from 1,0,1 --to 2,0,2 --cost water=0", &["--cost water", "above 0"]),
            ("path yard.nav --from 1,0,1 --to 2,0,2 --obstacle 5,0,5,-1,2", &["--obstacle"]),
        ],
    );
}

#[test]
fn advice_is_given_as_flags_but_a_files_own_text_is_kept() {
    let folder = Folder::baked();
    let square = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";
    folder.write("wall.obj", "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nf 4 3 2 1\n");
    folder.write("vast.obj", square.replace("10", "1e9"));
    folder.write("axis.toml", "up = \"q\"");
    assert_refused(
        &folder,
        &[
            ("bake wall.obj", &["try --up z with --flip"]),
            ("bake vast.obj", &["raise --cell-size"]),
            ("why vast.obj --at 1,0,1", &["raise --cell-size"]),
            ("bake yard.obj --agent-radius 9", &["--agent-radius, --agent-height or `mesh.min_island_area`"]),
            ("bake yard.obj --config axis.toml", &["`up = \"q\"`"]),
            ("bake yard.toml", &["yard.toml", "--config"]),
        ],
    );
    folder.write("far.obj", square.replace("v 0 ", "v 450000 ").replace("v 10 ", "v 450010 "));
    folder.run("bake far.obj").exits(0).complains_of(&["bake with --origin 450005,0,5"]);
}
