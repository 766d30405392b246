//! Everything that goes into the baker, and its explanations.

mod authoring;
mod cache;
mod causes;
#[cfg(feature = "cli")]
mod commands;
mod edits;
mod exported;
mod gltf;
mod ground;
mod limits;
mod links;
mod obj;
mod pairs;
mod patterns;
mod profiles;
mod recipe;
mod relinking;
mod scans;
mod settings;
mod volumes;
mod why;

use std::path::PathBuf;

use glam::Vec3;
use navbake::settings::LevelFile;
use navbake::{Bake, BakeError, Level, LevelError, Settings};
use navquery::{Filter, NavMesh, Reach, Search};

const SQUARE: &str = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";

/// A temporary folder of input files.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::write(&path, content).unwrap();
        path
    }
}

/// Reads one level file under the given settings.
fn read(name: &str, content: impl AsRef<[u8]>, settings: &str) -> Result<Level, LevelError> {
    let (folder, mut settings) = (Folder::new(), Settings::from_toml(settings).unwrap());
    settings.levels.push(LevelFile::new(folder.file(name, content)));
    Level::from_settings(&settings)
}

fn bake(level: &Level, settings: &str) -> Result<Bake, BakeError> {
    navbake::bake(level, &Settings::from_toml(settings).unwrap())
}

fn bake_obj(obj: &str, settings: &str) -> Result<Bake, BakeError> {
    bake(&read("level.obj", obj, settings).unwrap(), settings)
}

fn is_connected(mesh: &NavMesh, from: Vec3, to: Vec3) -> bool {
    Search::new().find_path(mesh, from, to, &Filter::default()).unwrap().is_complete()
}

fn area_at(mesh: &NavMesh, point: Vec3) -> Option<&str> {
    let polygon = mesh.snap(point, Reach::new(0.0, 0.5, 0.5)).unwrap()?.polygon;
    Some(&mesh.areas()[mesh.polygon(polygon).unwrap().area().index()].name)
}

/// Adds a scene to a level as one object.
fn add_object(level: &mut Level, name: &str, scene: navtests::Scene) {
    let corners: Vec<_> = scene.triangles().flatten().collect();
    let triangles: Vec<_> =
        (0..corners.len() as u32 / 3).map(|face| [0, 1, 2].map(|it| 3 * face + it)).collect();
    level.add_mesh(name, "", &corners, &triangles).unwrap();
}

fn faces(level: &Level) -> Vec<[Vec3; 3]> {
    level.faces().collect()
}

/// Each face's area, along its normal.
fn areas(level: &Level) -> impl Iterator<Item = Vec3> {
    level.faces().map(|[a, b, c]| (b - a).cross(c - a) / 2.0)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[track_caller]
fn assert_says(said: impl ToString, words: &[&str]) {
    let said = said.to_string();
    assert!(words.iter().all(|word| said.contains(word)), "wanted {words:?} in: {said}");
}
