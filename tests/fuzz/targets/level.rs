//! Reads the input as a glTF, an STL and a PLY file.

#![no_main]

use navbake::Level;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["level.glb", "level.stl", "level.ply"] {
        if let Ok(level) = Level::from_bytes(name, bytes) {
            assert!(level.faces().flatten().all(|corner| corner.is_finite()));
        }
    }
});
