//! An exported OBJ file, as `import` meets it after an editor or an accident.

use navbake::{Level, Settings, export};
use navquery::NavMesh;
use navtests::Scene;

use crate::{Folder, bake, utf16};

fn exported() -> (NavMesh, String) {
    let hill = Scene::new().floor([0.0; 2], [4.0; 2], 0.0).ramp([4.0, 0.0], [9.0, 4.0], [0.0, 2.0]);
    let mesh = bake(&hill.level(), "voxels.tile_cells = 32").unwrap().mesh;
    let text = export::surface_obj(&mesh);
    (mesh, text)
}

fn import(bytes: &[u8]) -> Option<NavMesh> {
    let folder = Folder::new();
    let level = Level::load(folder.file("surface.obj", bytes)).ok()?;
    Some(navbake::import(&level, &Settings::default()).ok()?.mesh)
}

#[test]
fn export_that_an_editor_saved_again_gives_the_same_mesh() {
    let (mesh, text) = exported();
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.replace(' ', "\u{a0}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(&text, u16::to_le_bytes)]) {
        let again = import(&bytes).unwrap();
        assert_eq!((again.tile_count(), again.polygon_count()), (2, mesh.polygon_count()));
    }
}

#[test]
fn damaged_export_is_refused_or_gives_a_mesh_that_can_be_stored() {
    let (text, mut random) = (exported().1, fastrand::Rng::with_seed(1));
    for _ in navtests::seeds(1000) {
        let mut bytes = text.clone().into_bytes();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(..text.len())] = *random.choice(b"0123459e-. \n#").unwrap();
        }
        if let Some(mesh) = import(&bytes) {
            let stored = NavMesh::from_bytes(&mesh.to_bytes());
            assert!(stored.is_ok(), "{:?} for {}", stored.err(), String::from_utf8_lossy(&bytes));
        }
    }
}
