//! Reads a settings file, and applies its patterns and names to a small level.

#![no_main]

use std::sync::LazyLock;

use navbake::{Level, Settings};

const OBJ: &str =
    "o Floor\nusemtl Tür\nv 0 0 0\nv 0 0 9\nv 9 0 9\nf 1 2 3\no A_foot\nv 1 0 2\no A_top\nv 2 0 8\n";
/// What comes before this line goes into a file that the rest includes.
const INCLUDED_ABOVE: &str = "\n# ---\n";

static LEVEL: LazyLock<Level> =
    LazyLock::new(|| Level::from_bytes("level.obj", OBJ.as_bytes()).expect("a sound level"));

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The fuzzer is not to choose which files are opened.
    if !text.contains("include")
        && let Some(settings) = read(text)
    {
        let profiles = settings.profiles.iter().filter_map(|(name, _)| settings.for_profile(name).ok());
        for settings in profiles.chain([settings.clone()]) {
            let _ = navbake::import(&LEVEL, &settings);
        }
    }
});

fn read(text: &str) -> Option<Settings> {
    let Some((under, over)) = text.split_once(INCLUDED_ABOVE) else { return Settings::from_toml(text).ok() };
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, under).expect("room for it");
    Settings::from_toml(&format!("include = '{}'\n{over}", file.path().display())).ok()
}
