//! `export` and `import` with other engines' files.

use crate::{Folder, assert_near};

#[test]
fn a_set_comes_back_with_its_ladder_and_takes_costs_from_the_settings() {
    let folder = Folder::baked();
    let run = folder.run("export yard.nav -o yard.bin").exits(0);
    assert_eq!(run.stdout, "area 0: ground, cost 1\narea 1: water, cost 10\n");
    run.complains_of(&["link \"ladder\"", "a cost of its own"]);

    folder.write("costs.toml", "areas.area_1.cost = 4");
    folder.json("import yard.bin --config costs.toml -o back.nav");
    assert_near(&folder.json("path back.nav --from 7,0,1 --to 12,0,1")["cost"], 3.0 + 2.0 * 4.0, 0.3);
    assert_eq!(folder.json("path back.nav --from 7,0,1 --to 15,3,5")["status"], "complete");
    folder.run("import yard.bin -o yard.bin").exits(2).complains_of(&["is an input"]);
    folder.run("import yard.bin yard.obj -o back.nav").exits(2).complains_of(&["imported alone"]);
}

#[test]
fn an_export_replaces_its_own_kind_of_file_and_spares_others() {
    let folder = Folder::baked();
    for (name, work) in
        [("a.bin", "a glTF buffer"), ("a.tscn", "[gd_scene format=3]\n\n[node name=\"Level\"]")]
    {
        folder.write(name, work);
        folder.run(&format!("export yard.nav -o {name}")).exits(2).complains_of(&[name, "--force"]);
        assert_eq!(folder.read(name), work.as_bytes());
        folder.run(&format!("export yard.nav -o {name} --force")).exits(0);
        folder.run(&format!("export yard.nav -o {name}")).exits(0);
    }
}
