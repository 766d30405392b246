//! Reads an OBJ file, imports it, and bakes it if it is small.

#![no_main]

use std::io::Write;

use navbake::{Level, Settings};
use navquery::NavMesh;

/// In metres. Larger levels are only read, since baking them would slow the fuzzer down.
const WIDEST: f32 = 24.0;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::Builder::new().suffix(".obj").tempfile().expect("a temporary file");
    file.write_all(bytes).expect("room for it");
    let Ok(level) = Level::load(file.path()) else { return };
    assert!(level.faces().flatten().all(|corner| corner.is_finite()));
    if let Ok(import) = navbake::import(&level, &Settings::default()) {
        NavMesh::from_bytes(&import.mesh.to_bytes()).expect("an imported mesh can be read");
    }

    if level.bounds().is_some_and(|[min, max]| (max - min).max_element() <= WIDEST) {
        let mut settings = Settings::default();
        settings.voxels.tile_cells = Some(32);
        let Ok(bake) = navbake::bake(&level, &settings) else { return };
        bake.mesh.validate().expect("a baked mesh is well formed");
        NavMesh::from_bytes(&bake.mesh.to_bytes()).expect("a baked mesh can be read");
    }
});
