//! Tells a model that this program exported from one that somebody made, and reads the frame that it states.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use glam::DVec3;
use navquery::{NavMesh, Unit, Up};
use serde::Deserialize;

use super::Format;

/// How every release has begun an OBJ file, and signed a glTF file.
const OBJ_HEADING: &str = "# A navigation mesh: ";
pub(super) const GENERATOR: &str = "navbake";
/// The header of a GLB file, and that of its first chunk, which is the JSON.
const GLB_HEADERS: usize = 20;

/// The axes, unit and origin of the mesh that a file was exported from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
#[non_exhaustive]
pub struct Provenance {
    pub up: Up,
    pub unit: Unit,
    pub origin: DVec3,
}

impl Provenance {
    /// `None` unless the file is an OBJ surface or a debug view that some release wrote.
    pub fn of(path: &Path) -> Option<Self> {
        let open = || File::open(path).ok().map(BufReader::new);
        match Format::of(path)? {
            Format::Obj => Self::of_obj(open()?),
            Format::Gltf => Self::of_gltf(open()?),
            Format::Glb => {
                let mut file = open()?;
                file.read_exact(&mut [0; GLB_HEADERS]).ok()?;
                Self::of_gltf(file)
            }
            Format::Png => None,
        }
    }

    fn of_obj(file: impl BufRead) -> Option<Self> {
        let line = file.take(256).lines().next()?.ok()?;
        let facts = line.trim_start_matches('\u{feff}').strip_prefix(OBJ_HEADING)?;
        let fact = |name: &str| facts.split(", ").find_map(|fact| fact.strip_prefix(name)).map(str::trim);
        let origin: Result<Vec<f64>, _> =
            fact("origin ").unwrap_or("0 0 0").split(' ').map(str::parse).collect();
        let origin = DVec3::from_array(origin.ok()?.try_into().ok()?);
        Some(Self { up: fact("up ")?.parse().ok()?, unit: fact("unit ")?.parse().ok()?, origin })
    }

    fn of_gltf(json: impl Read) -> Option<Self> {
        let view = View::deserialize(&mut serde_json::Deserializer::from_reader(json)).ok()?;
        let [Scene { extras: Extras { up, unit, origin } }] = view.scenes;
        let provenance = Self { up: up.parse().ok()?, unit: unit.parse().ok()?, origin };
        (view.asset.generator == GENERATOR).then_some(provenance)
    }
}

/// The first line of an exported OBJ file.
pub(super) fn obj_heading(mesh: &NavMesh) -> String {
    let origin = match mesh.origin() {
        DVec3::ZERO => String::new(),
        DVec3 { x, y, z } => format!(", origin {x} {y} {z}"),
    };
    format!("{OBJ_HEADING}up {}, unit {}{origin}\n", mesh.up(), mesh.unit())
}

#[derive(Deserialize)]
struct View {
    asset: Asset,
    scenes: [Scene; 1],
}

#[derive(Deserialize)]
struct Asset {
    generator: String,
}

#[derive(Deserialize)]
struct Scene {
    extras: Extras,
}

#[derive(Deserialize)]
struct Extras {
    up: String,
    unit: String,
    origin: DVec3,
}
