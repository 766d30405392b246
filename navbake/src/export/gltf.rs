//! A writer for the little of glTF 2.0 that a debug view needs: named nodes, plain materials and
//! moving translations. It knows nothing of navigation.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use serde_json::{Value, json};

use super::palette::Colour;
use super::shape::{Shape, Topology};
use crate::rings::bounds;

/// How every release has signed a glTF file.
pub(super) const GENERATOR: &str = "navbake";

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;
const UNLIT: &str = "KHR_materials_unlit";

#[derive(Clone, Copy)]
pub(super) struct NodeId(usize);

#[derive(Clone, Copy)]
pub(super) struct MeshId(usize);

/// A glTF file being written. Points come in Y-up level units, and are stored in metres.
#[derive(Clone, Debug, Default)]
pub(super) struct Document {
    metres_per_unit: f32,
    scene_extras: Value,
    roots: Vec<usize>,
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Value>,
    animations: Vec<Value>,
    accessors: Vec<Value>,
    buffer_views: Vec<Value>,
    buffer: Vec<u8>,
}

impl Document {
    pub(super) fn new(metres_per_unit: f32, scene_extras: Value) -> Self {
        Self { metres_per_unit, scene_extras, ..Self::default() }
    }

    /// The top-level node of this name, made on first use.
    fn layer(&mut self, name: &str) -> NodeId {
        let known = self.roots.iter().copied().find(|&root| self.nodes[root]["name"] == name);
        NodeId(known.unwrap_or_else(|| {
            let root = push(&mut self.nodes, json!({ "name": name }));
            self.roots.push(root);
            root
        }))
    }

    pub(super) fn add_node(&mut self, layer: &str, name: &str, mesh: MeshId, extras: Value) -> NodeId {
        let parent = self.layer(layer);
        let node = push(&mut self.nodes, json!({ "name": name, "mesh": mesh.0, "extras": extras }));
        match &mut self.nodes[parent.0]["children"] {
            Value::Array(children) => children.push(node.into()),
            none_yet => *none_yet = json!([node]),
        }
        NodeId(node)
    }

    /// Gives `None` for an empty shape, which glTF does not allow.
    pub(super) fn add_mesh(&mut self, shape: &Shape, colour: Colour) -> Option<MeshId> {
        if shape.indices.is_empty() {
            return None;
        }
        let indices =
            json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": shape.indices.len() });
        let primitive = json!({
            "mode": match shape.topology { Topology::Lines => 1, Topology::Triangles => 4 },
            "attributes": { "POSITION": self.add_points(&shape.points, Some(VERTEX_BUFFER)) },
            "indices": self.add_accessor(indices, shape.indices.iter().copied(), Some(INDEX_BUFFER)),
            "material": self.add_material(colour, shape.topology),
        });
        Some(MeshId(push(&mut self.meshes, json!({ "primitives": [primitive] }))))
    }

    /// Moves each node through its points, one every `step_seconds`. No track may be empty.
    pub(super) fn add_animation(&mut self, name: &str, tracks: &[(NodeId, Vec<Vec3>)], step_seconds: f32) {
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        let mut clocks = BTreeMap::new();
        for (node, points) in tracks {
            self.nodes[node.0]["translation"] = json!((points[0] * self.metres_per_unit).to_array());
            let input =
                *clocks.entry(points.len()).or_insert_with(|| self.add_times(points.len(), step_seconds));
            let output = self.add_points(points, None);
            let sampler = push(&mut samplers, json!({ "input": input, "output": output }));
            channels.push(json!({ "sampler": sampler, "target": { "node": node.0, "path": "translation" } }));
        }
        if !channels.is_empty() {
            self.animations.push(json!({ "name": name, "samplers": samplers, "channels": channels }));
        }
    }

    /// The text form, with the buffer inside it.
    pub(super) fn to_gltf(&self) -> String {
        let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.buffer));
        self.to_json(json!({ "byteLength": self.buffer.len(), "uri": uri }))
    }

    /// The binary form, or `None` past the 4 GiB that its header can count.
    pub(super) fn to_glb(&self) -> Option<Vec<u8>> {
        let mut json = self.to_json(json!({ "byteLength": self.buffer.len() })).into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let mut file = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
        for (tag, chunk) in [(b"JSON", &json), (b"BIN\0", &self.buffer)] {
            if !chunk.is_empty() {
                file.extend(u32::try_from(chunk.len()).ok()?.to_le_bytes());
                file.extend(tag);
                file.extend(chunk);
            }
        }
        let length = u32::try_from(file.len()).ok()?;
        file[8..12].copy_from_slice(&length.to_le_bytes());
        Some(file)
    }

    fn to_json(&self, buffer: Value) -> String {
        let mut root = json!({
            "asset": { "version": "2.0", "generator": GENERATOR },
            "scene": 0,
            "scenes": [{ "extras": self.scene_extras }],
        });
        if !self.roots.is_empty() {
            root["scenes"][0]["nodes"] = json!(self.roots);
        }
        if !self.buffer.is_empty() {
            root["buffers"] = json!([buffer]);
        }
        if self.materials.iter().any(|material| material.get("extensions").is_some()) {
            root["extensionsUsed"] = json!([UNLIT]);
        }
        let lists = [
            ("nodes", &self.nodes),
            ("meshes", &self.meshes),
            ("materials", &self.materials),
            ("animations", &self.animations),
            ("accessors", &self.accessors),
            ("bufferViews", &self.buffer_views),
        ];
        // The specification forbids empty arrays.
        for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            root[key] = json!(list);
        }
        root.to_string()
    }

    fn add_material(&mut self, colour: Colour, topology: Topology) -> usize {
        let mut material = json!({
            "pbrMetallicRoughness": { "baseColorFactor": colour.to_linear(), "metallicFactor": 0 },
            "alphaMode": if colour.is_opaque() { "OPAQUE" } else { "BLEND" },
            "doubleSided": true,
        });
        if topology == Topology::Lines {
            material["extensions"] = json!({ UNLIT: {} });
        }
        let known = self.materials.iter().position(|known| *known == material);
        known.unwrap_or_else(|| push(&mut self.materials, material))
    }

    fn add_points(&mut self, points: &[Vec3], target: Option<u32>) -> usize {
        let scale = self.metres_per_unit;
        let metres = points.iter().map(|&point| point * scale);
        let [min, max] = bounds(metres.clone());
        let accessor = json!({
            "componentType": FLOAT,
            "type": "VEC3",
            "count": points.len(),
            "min": min.to_array(),
            "max": max.to_array(),
        });
        self.add_accessor(accessor, metres.flat_map(|point| point.to_array().map(f32::to_bits)), target)
    }

    fn add_times(&mut self, count: usize, step_seconds: f32) -> usize {
        let time = |step: usize| step as f32 * step_seconds;
        let accessor = json!({
            "componentType": FLOAT, "type": "SCALAR", "count": count, "min": [0], "max": [time(count - 1)],
        });
        self.add_accessor(accessor, (0..count).map(|step| time(step).to_bits()), None)
    }

    fn add_accessor(
        &mut self,
        mut accessor: Value,
        words: impl Iterator<Item = u32>,
        target: Option<u32>,
    ) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(words.flat_map(u32::to_le_bytes));
        let mut view = json!({ "buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        accessor["bufferView"] = push(&mut self.buffer_views, view).into();
        push(&mut self.accessors, accessor)
    }
}

/// Appends an item and gives its index, which is how glTF refers to everything.
fn push(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}
