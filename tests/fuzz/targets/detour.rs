//! Reads a Detour set, and writes what it holds for Detour and for Godot.

#![no_main]

use navbake::engines::{export_detour, export_godot, import_detour};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let settings = navbake::Settings::default();
    let Ok(import) = import_detour(bytes, &settings) else { return };
    export_godot(&import.mesh);
    if let Ok(set) = export_detour(&import.mesh)
        && import.warnings.is_empty()
    {
        import_detour(&set.bytes, &settings).expect("what was written can be read");
    }
});
