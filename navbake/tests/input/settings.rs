use navbake::explain::draft_settings;
use navbake::{Level, Settings};
use navquery::{Unit, Up};
use navtests::levels::wall_with_door;

use crate::{Folder, SQUARE, assert_says, utf16};

#[test]
fn settings_are_read_as_people_save_them() {
    let text = "[agent]\nradius = 1\n\n[areas.\"pâturage\"]\ncost = 2.5\n";
    for form in [
        text.into(),
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16(text, u16::to_le_bytes),
    ] {
        let settings = Settings::load(Folder::new().file("level.toml", form)).unwrap();
        let (name, area) = &settings.areas[0];
        assert_eq!((settings.agent.radius, name.as_str(), area.cost), (Some(1.0), "pâturage", 2.5));
    }
}

#[test]
fn mistakes_are_named_with_their_line_and_the_nearest_key() {
    for (text, words) in [
        ("[agent]\nradious = 1", ["line 2", "mean `radius`"]),
        ("[agnet]", ["line 1", "mean `agent`"]),
        ("\ncell_size = 1", ["line 2", "[voxels]"]),
        ("[voxels]\ncell-size = 1", ["line 2", "mean `cell_size`"]),
        ("[areas.mud]\nmaterial = []", ["line 2", "mean `materials`"]),
        ("levels = [{ file = 'a.obj', translat = [0, 0, 0] }]", ["line 1", "mean `translate`"]),
        ("[[volumes]]\narea = 'a'\nbox = { min = [0, 0, 0], maxi = [1, 1, 1] }", ["line 3", "mean `max`"]),
        ("[[volumes]]\narea = 'a'", ["line 1", "exactly one"]),
        ("[[links]]\nfrom = [0, 0]\nto = [0, 0, 0]", ["line 2", "3 "]),
        ("[[links]]\nfrom = [0, 0, 1,5]\nto = [0, 0, 0]", ["line 2", "3 "]),
        ("origin = [0, 0, 0, 0]", ["line 1", "3 "]),
        ("[agent]\nradius = 0,4", ["line 2", "radius = 0,4"]),
        ("up = 'x'", ["line 1", "y or z"]),
        ("[profiles.'../ogre']", ["../ogre", "letters"]),
    ] {
        let error = Settings::load(Folder::new().file("level.toml", text)).expect_err(text);
        assert_says(error, &["level.toml", words[0], words[1]]);
    }
}

#[test]
fn profile_overrides_only_its_own_keys() {
    let settings =
        Settings::from_toml("[agent]\nradius = 0.3\nheight = 2\n[profiles.ogre]\nradius = 1.2").unwrap();
    let ogre = settings.for_profile("ogre").unwrap().agent;
    assert_eq!((ogre.radius, ogre.height), (Some(1.2), Some(2.0)));
    assert_says(settings.for_profile("orge").unwrap_err(), &["mean `ogre`"]);
}

#[test]
fn draft_lists_names_and_guesses_the_frame() {
    let in_metres = format!("usemtl old \"stone\"\u{1b}\n{}", wall_with_door(1.0).obj());
    let turn = |line: &str| match line.strip_prefix("v ") {
        Some(numbers) => {
            let xyz: Vec<f64> =
                numbers.split(' ').map(|number| number.parse::<f64>().unwrap() * 100.0).collect();
            format!("v {} {} {}\n", xyz[0], -xyz[2], xyz[1])
        }
        None => format!("{line}\n"),
    };
    let in_centimetres: String = in_metres.lines().map(turn).collect();
    for (obj, up, unit, radius) in
        [(in_metres, Up::Y, Unit::Metre, 0.4), (in_centimetres, Up::Z, Unit::Centimetre, 40.0)]
    {
        let (levels, elsewhere) = (Folder::new(), Folder::new());
        let draft = draft_settings(&[levels.file("a 'b'.obj", obj)], elsewhere.0.path()).unwrap();
        let settings = Settings::load(elsewhere.file("level.toml", &draft)).unwrap();
        assert_eq!((settings.up, settings.unit, settings.agent.radius), (Some(up), Some(unit), Some(radius)));
        assert_eq!(Level::from_settings(&settings).unwrap().triangle_count(), 26);
    }
}

#[test]
fn draft_has_an_origin_for_a_far_level_and_a_relative_path() {
    let folder = Folder::new();
    let site = "v 500000 6e6 0\nv 500010 6e6 0\nv 500010 6000010 0\nv 500000 6000010 0\nf 1 2 3 4";
    std::fs::create_dir(folder.0.path().join("settings")).unwrap();
    let draft =
        draft_settings(&[folder.file("site.obj", site)], &folder.0.path().join("settings/../settings"));
    let settings = Settings::from_toml(&draft.unwrap()).unwrap();
    assert_eq!((settings.up, settings.origin), (Some(Up::Z), Some([500_005.0, 6_000_005.0, 0.0].into())));
    assert_eq!(settings.levels[0].file.to_str(), Some("../site.obj"));
}

#[test]
fn every_example_in_the_draft_is_a_valid_setting() {
    let folder = Folder::new();
    let level = folder.file("a.obj", format!("usemtl old \"stone\"\u{1b}\n{SQUARE}"));
    let draft = draft_settings(&[level], folder.0.path()).unwrap();
    assert_says(&draft, &[r#"levels = ["a.obj"]"#, r#"2  "old \"stone\"\u001B""#]);
    let is_example = |line: &&str| line.starts_with('[') || (line.contains(" = ") && !line.contains('`'));
    let lines = draft.lines().map(|line| line.strip_prefix("# ").filter(is_example).unwrap_or(line));
    let settings = Settings::from_toml(&lines.collect::<Vec<_>>().join("\n")).unwrap();
    assert_eq!((settings.links.len(), settings.routes.len(), settings.voxels.tile_cells), (1, 1, Some(128)));
}

#[test]
fn settings_come_back_whole_through_serde() {
    let mut settings = Settings::load("../samples/courtyard/courtyard.toml").unwrap();
    settings.flip = true;
    assert!(!settings.levels.is_empty() && !settings.routes.is_empty());
    assert_eq!(Settings::from_toml(&toml::to_string(&settings).unwrap()).unwrap(), settings);
    assert_eq!(
        serde_json::from_str::<Settings>(&serde_json::to_string(&settings).unwrap()).unwrap(),
        settings
    );
}

#[test]
fn settings_that_cannot_apply_are_refused_before_baking() {
    for (text, key) in [("flip = true", "flip"), ("areas.mud.cost = 1e30", "areas.mud.cost")] {
        let refusal = navbake::bake(&wall_with_door(2.0).level(), &Settings::from_toml(text).unwrap());
        assert!(refusal.unwrap_err().to_string().contains(key));
    }
}

#[test]
fn a_missing_bracket_is_shown() {
    let said = |text| navbake::Settings::from_toml(text).unwrap_err();
    crate::assert_says(said("[links]\nfrom = [0, 0, 0]"), &["line 1", "[[links]]"]);
    crate::assert_says(said("[areas.water]\nmaterials = 'Water'"), &["line 2", "goes in brackets"]);
}
