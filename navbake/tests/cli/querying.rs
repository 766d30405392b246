//! `path`, `import`, `check` and `diff`.

use serde_json::json;

use crate::{Folder, SETTINGS, assert_near};

#[test]
fn path_names_its_areas_and_links() {
    let path = Folder::baked().json("path yard.nav --from 17,3,5 --to 2,0,5");
    assert_eq!(path["status"], "complete");
    assert_eq!(path["points"], json!([[17., 3., 5.], [13., 3., 5.], [9., 0., 5.], [2., 0., 5.]]));
    assert_eq!(path["links"], json!([{ "name": "ladder", "id": 17, "leg": 1, "reversed": true }]));
    assert_eq!(path["areas"], json!(["ground", "ground", "ground"]));
    assert_near(&path["length"], 4. + 5. + 7., 1e-3);
    assert_near(&path["cost"], 4. + 6. + 7., 1e-3);
}

#[test]
fn costs_and_avoided_areas_apply_to_one_query() {
    let (folder, query) = (Folder::baked(), "path yard.nav --from 2,0,5 --to 15,0,5");
    assert_near(&folder.json(query)["cost"], 8. + 50., 1.);
    assert_near(&folder.json(&format!("{query} --cost water=2 --cost ground=0.5"))["cost"], 4. + 10., 0.2);
    let dry = folder.run(&format!("{query} --avoid water --json")).exits(1).json();
    assert_eq!((&dry["status"], &dry["end"]), (&json!("off_mesh"), &json!("goal")));
}

#[test]
fn one_failed_query_exits_1_but_a_batch_exits_0() {
    let folder = Folder::new();
    folder.json("bake yard.obj");
    let status =
        |more| folder.run(&format!("path yard.nav --from 2,0,5 --to 15,3,5 --json {more}")).exits(1).json();
    assert_eq!(
        (&status("")["status"], &status("--partial")["status"]),
        (&json!("unreachable"), &json!("partial"))
    );
    folder.write("pairs.txt", "2 0 5 15 3 5\n2 0 5 8 0 5\n");
    let batch = folder.json("path yard.nav --pairs pairs.txt --repeat 2");
    assert_eq!([0, 1].map(|index| &batch["paths"][index]["status"]), ["unreachable", "complete"]);
}

#[test]
fn negative_point_needs_no_equals_sign_and_snap_sets_the_reach() {
    let (folder, query) = (Folder::baked(), "path yard.nav --from -5,0,5 --to 5,0,5");
    assert_eq!(folder.run(&format!("{query} --json")).exits(1).json()["end"], "start");
    assert_near(&folder.json(&format!("{query} --snap 6,1,1"))["length"], 4.6, 0.05);
}

#[test]
fn box_obstacle_blocks_until_it_is_turned() {
    let (folder, query) = (Folder::baked(), "path yard.nav --from 1,0,1 --to 9,0,1");
    folder.run(&format!("{query} --obstacle-box 4.5,0,0,5.5,2,10")).exits(1);
    assert_near(&folder.json(&format!("{query} --obstacle-box 4.5,0,0,5.5,2,10,90"))["length"], 8., 1e-3);
    assert!(folder.json(&format!("{query} --obstacle 5,0,1,1,2"))["length"].as_f64().unwrap() > 8.4);
}

#[test]
fn far_level_answers_in_its_own_coordinates() {
    let folder = Folder::new();
    folder.write(
        "far.obj",
        "v 5e6 7e6 50\nv 5000020 7e6 50\nv 5000020 7000020 50\nv 5e6 7000020 50\nf 1 2 3 4\n",
    );
    folder.json("bake far.obj --up z --origin 5e6,7e6,40");
    let path = folder.json("path far.nav --from 5000001.01,7000002.02,50 --to 5000010,7000010,50.5");
    assert_eq!(path["points"], json!([[5000001.01, 7000002.02, 50.], [5000010., 7000010., 50.]]));
}

#[test]
fn import_keeps_the_faces_as_drawn() {
    let folder = Folder::new();
    folder.write("ell.obj", "v 20 0 0\nv 0 0 0\nv 0 0 20\nv 6 0 20\nv 6 0 6\nv 20 0 6\nf 1 2 3 4 5 6\n");
    assert_near(&folder.json("import ell.obj -o ell.nav")["area"], 204., 1e-3);
    let path = folder.json("path ell.nav --from 18,0,1 --to 1,0,18 --search shortest");
    assert_near(&path["length"], 26., 1e-3);
}

#[test]
fn check_fails_when_a_route_breaks_and_names_it() {
    let folder = Folder::baked();
    folder.write("routes.toml", "[[routes]]\nname = 'up to the deck'\nfrom = [2, 0, 5]\nto = [17, 3, 5]");
    assert_near(&folder.json("check yard.nav --config routes.toml")["routes"][0]["length"], 16., 1e-3);
    folder.json("bake yard.obj");
    let failed = folder.run("check yard.nav --config routes.toml").exits(1);
    assert!(failed.stdout.contains("FAIL  up to the deck: there is no path"), "{}", failed.stdout);
}

#[test]
fn diff_exits_1_past_its_tolerance() {
    let folder = Folder::new();
    folder.write("old.toml", SETTINGS);
    folder.write("new.toml", format!("{SETTINGS}ignore.materials = ['Wood']"));
    folder.json("bake --config old.toml -o old.nav");
    folder.json("bake --config new.toml -o new.nav");
    let difference = folder.run("diff old.nav new.nav --json").exits(1).json();
    assert_near(&difference["lost"], 5.2 * 5.2, 0.3);
    assert_near(&difference["gained"], 0., 0.);
    assert_near(&difference["changes"][0]["at"][1], 3., 1e-3);
    folder.run("diff old.nav new.nav --tolerance 26").exits(1);
    folder.run("diff old.nav new.nav --tolerance 28").exits(0);
    folder.run("diff old.nav old.nav").exits(0);
}
