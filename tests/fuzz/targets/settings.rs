//! Reads a settings file, and applies its patterns and names to a small level.

#![no_main]

use navbake::{Level, Settings};

const LEVEL: &str = "o Floor\nusemtl Tür\nv 0 0 0\nv 0 0 9\nv 9 0 9\nf 1 2 3\no A_foot\nv 1 0 2\no A_top\nv 2 0 8\n";

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The fuzzer is not to open files.
    if !text.contains("include")
        && let Ok(settings) = Settings::from_toml(text)
    {
        let level = Level::from_bytes("level.obj", LEVEL.as_bytes()).expect("a sound level");
        let _ = navbake::import(&level, &settings);
    }
});
