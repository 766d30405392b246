//! Tells a model that this program exported from one that somebody made, and reads the frame that it states.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use glam::{DVec3, Vec3};
use navquery::{NavMesh, Unit, Up};
use serde::Deserialize;

use super::Format;
use super::debug_view::LIFT;
use super::gltf::GENERATOR;
use crate::files::decode_text;
use crate::settings::{Agent, Settings};

/// How every release has begun an OBJ file.
const OBJ_HEADING: &str = "# A navigation mesh: ";
/// Far more than that line takes, even once an editor has saved it as UTF-16.
const OBJ_HEADING_BYTES: u64 = 2048;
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
    /// The radius, height and climb of its agent. Only OBJ files state them, and not those of the first release.
    pub agent: Option<[f64; 3]>,
    pub(crate) tile_size: Option<f32>,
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
            Format::Png | Format::Detour | Format::Godot => None,
        }
    }

    /// Gives the settings for reading the file back whatever they lack of its frame and its agent.
    pub fn complete(&self, settings: &mut Settings) {
        settings.origin.get_or_insert(self.origin);
        (settings.up, settings.unit) = (settings.up.or(Some(self.up)), settings.unit.or(Some(self.unit)));
        if let Some([radius, height, climb]) = self.agent {
            let Agent { radius: own_radius, height: own_height, climb: own_climb, .. } = &mut settings.agent;
            [(own_radius, radius), (own_height, height), (own_climb, climb)]
                .into_iter()
                .for_each(|(own, it)| _ = own.get_or_insert(it));
        }
        // A debug view counts from the origin, and its surface is drawn a little above the ground.
        for view in settings.levels.iter_mut().filter(|level| Format::of(&level.file) != Some(Format::Obj)) {
            let lift = f64::from(LIFT) / self.unit.metres() * self.up.from_y_up(Vec3::Y).as_dvec3();
            view.translate += self.origin - lift;
        }
    }

    fn of_obj(file: impl Read) -> Option<Self> {
        let mut start = Vec::new();
        file.take(OBJ_HEADING_BYTES).read_to_end(&mut start).ok()?;
        let start = decode_text(&start).replace('\u{a0}', " ");
        let facts = start.lines().next()?.strip_prefix(OBJ_HEADING)?;
        let fact = |name: &str| facts.split(", ").find_map(|fact| fact.strip_prefix(name)).map(str::trim);
        let triple = |text: &str| -> Option<[f64; 3]> {
            text.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        Some(Self {
            up: fact("up ")?.parse().ok()?,
            unit: fact("unit ")?.parse().ok()?,
            origin: fact("origin ").and_then(triple).unwrap_or_default().into(),
            agent: fact("agent ").and_then(triple),
            tile_size: fact("tiles ").and_then(|size| size.parse().ok()),
        })
    }

    fn of_gltf(json: impl Read) -> Option<Self> {
        let view = View::deserialize(&mut serde_json::Deserializer::from_reader(json)).ok()?;
        let [Scene { extras: Extras { up, unit, origin } }] = view.scenes;
        let provenance =
            Self { up: up.parse().ok()?, unit: unit.parse().ok()?, origin, agent: None, tile_size: None };
        (view.asset.generator == GENERATOR).then_some(provenance)
    }
}

/// The first line of an exported OBJ file.
pub(super) fn obj_heading(mesh: &NavMesh) -> String {
    let origin = match mesh.origin() {
        DVec3::ZERO => String::new(),
        DVec3 { x, y, z } => format!(", origin {x} {y} {z}"),
    };
    let tiles = mesh.tile_size().map_or(String::new(), |size| format!(", tiles {size}"));
    let agent = format!("agent {} {} {}", mesh.agent_radius(), mesh.agent_height(), mesh.agent_climb());
    format!("{OBJ_HEADING}up {}, unit {}{origin}, {agent}{tiles}\n", mesh.up(), mesh.unit())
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
