//! `check` and `diff` over every profile, and the CI recipe that runs them.

use serde_json::json;

use crate::{Folder, LADDER, SETTINGS, YARD};

/// The ladder is the only way to the deck, and is for the agents that are listed.
fn settings(climbers: &str) -> String {
    let ladder = LADDER.replace("id = 17", &format!("profiles = [{climbers}]"));
    format!(
        "{SETTINGS}{ladder}profiles.ogre.radius = 1\nroutes = [{{ name = 'up', from = 'Start', to = [15, 3, 5] }}]"
    )
}

fn marked() -> Folder {
    let folder = Folder::new();
    folder.write("yard.obj", format!("{YARD}o Start\nv 2 0 5\n"));
    folder.write("yard.toml", settings("'default', 'ogre'"));
    folder.json("bake --config yard.toml -o approved.nav");
    folder
}

#[test]
fn check_and_diff_cover_every_profile() {
    let folder = marked();
    assert_eq!(folder.json("check approved.nav --config yard.toml --all-profiles")["warnings"], json!([]));
    folder.write("yard.toml", settings("'default'"));
    folder.json("bake --config yard.toml");
    folder.run("check yard.nav --config yard.toml").exits(0).complains_of(&["--all-profiles"]);
    folder.run("check yard.ogre.nav --config yard.toml --profile ogre").exits(1);
    let routes =
        &folder.run("check yard.nav --config yard.toml --all-profiles --json").exits(1).json()["routes"];
    let results = [0, 1].map(|index| json!([routes[index]["profile"], routes[index]["passed"]]));
    assert_eq!(results, [json!([null, true]), json!(["ogre", false])]);

    folder.run("diff approved.nav yard.nav").exits(0);
    let diff = "diff approved.nav yard.nav --config yard.toml --all-profiles";
    assert!(folder.run(diff).exits(1).stdout.contains("ladder, from 9,0,5 to 13,3,5"));
    let link = &folder.run(&format!("{diff} --json")).json()["profiles"]["ogre"]["link_changes"][0];
    assert_eq!(json!([link["kind"], link["to"]]), json!(["lost", [13., 3., 5.]]));
}

#[test]
fn check_warns_of_other_settings_than_the_bakes() {
    let folder = marked();
    folder.json("bake --config yard.toml --agent-climb 0.3");
    let check = "check yard.nav --config yard.toml";
    folder.run(check).exits(0).complains_of(&["`agent.climb` was 0.3, not 0.4"]);
    folder.run(&format!("{check} --deny-warnings")).exits(1);
    folder.write("routes.toml", "routes = [{ from = 'Start', to = [5, 0, 5] }]");
    folder.run("check yard.nav --config routes.toml").exits(2).complains_of(&["--level"]);
    folder.run("check yard.nav --config routes.toml --level yard.obj --deny-warnings").exits(0);
}

#[test]
fn included_settings_are_inputs() {
    let folder = Folder::new();
    folder.write("a.toml", "include = 'yard.toml'");
    folder.json("bake --config a.toml --depfile a.d");
    assert!(folder.read("a.d").starts_with(b"yard.nav: a.toml yard.toml yard.obj\n"));
}

#[cfg(unix)]
#[test]
fn ci_recipe_fails_when_only_the_ogres_route_breaks() {
    use std::path::Path;

    let recipe = Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/pipeline/check-level.sh");
    let programs = Path::new(env!("CARGO_BIN_EXE_navbake")).parent().unwrap();
    let folder = marked();
    let run = || {
        let mut shell = std::process::Command::new("sh");
        shell
            .current_dir(&folder.0)
            .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
        crate::Run::of(shell.arg(&recipe).args(["yard.toml", "approved.nav"]))
    };
    run().exits(0);
    folder.write("yard.toml", settings("'default'"));
    assert!(run().exits(1).stdout.contains("FAIL  profile ogre: up"));
    assert!(folder.read("out/check/changes.ogre.png").starts_with(b"\x89PNG"));
}

#[test]
fn why_names_the_keys_of_its_profile_and_flags_beat_those() {
    let folder = Folder::new();
    folder.write("door.obj", navtests::levels::wall_with_door(1.5).obj());
    folder.write("door.toml", "levels = ['door.obj']\nprofiles.ogre.radius = 1");
    let question = "why --config door.toml --profile ogre --from 3,0,5 --to 17,0,5";
    let change = &folder.json(question)["changes"][0];
    assert_eq!(change["key"], "profiles.ogre.radius");
    let radius = change["value"].as_str().unwrap();
    assert_eq!(folder.json(&format!("{question} --agent-radius {radius}"))["reason"], "walkable");
}
