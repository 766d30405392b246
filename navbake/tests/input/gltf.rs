use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Vec3, vec3};
use meshoptimizer_rs::{Workspace, codec};
use navbake::{Level, LevelError};
use serde_json::{Value, json};

use crate::{Folder, areas, assert_says, faces, read};

const CORNERS: [f32; 12] = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0];

/// A file being written. It starts as one node with a unit square that faces up.
struct File {
    json: Value,
    binary: Vec<u8>,
}

impl File {
    fn square() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [], "bufferViews": [], "buffers": [{ "byteLength": 0 }],
        });
        let mut file = Self { json, binary: Vec::new() };
        file.floats("VEC3", 4, &CORNERS);
        file.array("SCALAR", 5121, 6, &[0, 1, 2, 0, 2, 3]);
        file
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.binary.len().into();
        self.push("bufferViews", view)
    }

    fn array(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({ "bufferView": view, "type": kind, "componentType": component, "count": count }),
        )
    }

    fn floats(&mut self, kind: &str, count: usize, values: &[f32]) -> usize {
        self.array(
            kind,
            5126,
            count,
            &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>(),
        )
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + json.len() + self.binary.len())].concat();
        [&header[..], &word(json.len()), b"JSON", &json, &word(self.binary.len()), b"BIN\0", &self.binary]
            .concat()
    }

    fn level(&self) -> Result<Level, LevelError> {
        read("level.glb", self.glb(), "")
    }

    #[track_caller]
    fn assert_covers(&self, min: Vec3, max: Vec3, area: f32) {
        let level = self.level().unwrap();
        let [low, high] = level.bounds().unwrap();
        assert!(low.abs_diff_eq(min, 1e-3) && high.abs_diff_eq(max, 1e-3), "from {low} to {high}");
        assert!(areas(&level).all(|area| area.y > 0.0), "a face is turned over");
        assert!((areas(&level).sum::<Vec3>().y - area).abs() < 1e-3);
    }
}

#[test]
fn buffers_are_read_from_the_container_a_data_uri_or_a_file() {
    let (mut file, folder) = (File::square(), Folder::new());
    let right = faces(&file.level().unwrap());
    assert_eq!(right[0], [Vec3::ZERO, Vec3::Z, vec3(1.0, 0.0, 1.0)]);
    file.json["buffers"][0]["uri"] = format!("data:;base64,{}", BASE64_STANDARD.encode(&file.binary)).into();
    assert_eq!(faces(&read("level.gltf", format!("\u{feff}{}", file.json), "").unwrap()), right);

    file.json["buffers"][0]["uri"] = "caf%C3%A9%20data.bin".into();
    let path = folder.file("level.gltf", file.json.to_string());
    assert_says(Level::load(&path).unwrap_err(), &["level.gltf", "café data.bin"]);
    let buffer = folder.file("café data.bin", &file.binary);
    let level = Level::load(&path).unwrap();
    assert_eq!((faces(&level), level.files()), (right, &[path, buffer][..]));
}

#[test]
fn transforms_nest_and_mirrored_floors_still_face_up() {
    let mut file = File::square();
    let half = std::f32::consts::FRAC_1_SQRT_2;
    file.json["nodes"] = json!([
        { "name": "wing", "children": [1], "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 5, 0, 1] },
        { "name": "floor", "mesh": 0, "translation": [1, 0, 0], "rotation": [0, half, 0, half], "scale": [2, 1, 3] },
        { "name": "in no scene", "mesh": 0 },
    ]);
    file.assert_covers(vec3(6.0, 5.0, -2.0), vec3(9.0, 5.0, 0.0), 6.0);
    assert!(["wing", "floor"].iter().all(|name| file.level().unwrap().remove_object(name).is_some()));
}

#[test]
fn gltf_is_converted_to_the_frame_of_the_level_in_f64() {
    let mut file = File::square();
    file.json["nodes"][0]["translation"] = json!([6000000.01, 2, 0]);
    let level = read("level.glb", file.glb(), "up = 'z'\nunit = 'cm'\norigin = [600000000, 0, 0]").unwrap();
    let [min, max] = level.bounds().unwrap();
    assert!(
        min.abs_diff_eq(vec3(1.0, -100.0, 200.0), 1e-3) && max.abs_diff_eq(vec3(101.0, 0.0, 200.0), 1e-3)
    );
}

#[test]
fn strips_and_fans_are_faces_but_lines_are_not() {
    for (mode, indices) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut file = File::square();
        file.primitive()["indices"] = file.array("SCALAR", 5121, 4, &indices).into();
        file.primitive()["mode"] = mode.into();
        file.assert_covers(Vec3::ZERO, vec3(1.0, 0.0, 1.0), 1.0);
        file.primitive()["mode"] = 3.into();
        assert_eq!(file.level().unwrap().triangle_count(), 0);
    }
}

#[test]
fn instances_are_placed_within_their_node() {
    let mut file = File::square();
    let translation = file.floats("VEC3", 2, &[0.0, 0.0, 0.0, 5.0, 1.0, 0.0]);
    let scale = file.floats("VEC3", 2, &[1.0, 1.0, 1.0, -2.0, 1.0, 1.0]);
    let instancing = json!({ "attributes": { "TRANSLATION": translation, "SCALE": scale } });
    file.json["nodes"][0] =
        json!({ "mesh": 0, "scale": [2, 2, 2], "extensions": { "EXT_mesh_gpu_instancing": instancing } });
    file.assert_covers(Vec3::ZERO, vec3(10.0, 2.0, 2.0), 12.0);
}

#[test]
fn quantised_and_sparse_positions_are_read() {
    let mut file = File::square();
    let padded = CORNERS.chunks(3).flat_map(|xyz| [xyz[0], xyz[1], xyz[2], 0.0]);
    let bytes: Vec<u8> = padded.flat_map(|value| ((value * -32768.0) as i16).to_le_bytes()).collect();
    let positions = file.array("VEC3", 5122, 4, &bytes);
    file.json["accessors"][positions]["normalized"] = true.into();
    file.json["bufferViews"][positions]["byteStride"] = 8.into();
    file.primitive()["attributes"]["POSITION"] = positions.into();
    file.assert_covers(vec3(-1.0, 0.0, -1.0), Vec3::ZERO, 1.0);

    let mut file = File::square();
    let (indices, values) = (file.view(&[2]), file.floats("VEC3", 1, &[3.0, 0.0, 3.0]));
    let values = file.json["accessors"][values]["bufferView"].clone();
    file.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": indices, "componentType": 5121 },
        "values": { "bufferView": values },
    });
    file.assert_covers(Vec3::ZERO, vec3(3.0, 0.0, 3.0), 3.0);
}

#[test]
fn meshopt_views_are_decompressed() {
    for (name, encoding) in [("EXT_meshopt_compression", 0), ("KHR_meshopt_compression", 1)] {
        let mut file = File::square();
        let encoding = codec::VertexEncoding::new(encoding, 2).unwrap();
        let packed =
            codec::encode_vertex_buffer(&file.binary[..48], 4, 12, encoding, &mut Workspace::default());
        let view = file.view(&packed.unwrap());
        let mut compressed = file.json["bufferViews"][view].clone();
        (compressed["mode"], compressed["count"], compressed["byteStride"]) =
            ("ATTRIBUTES".into(), 4.into(), 12.into());
        let fallback = file.push("buffers", json!({ "byteLength": 48 }));
        file.json["bufferViews"][0] =
            json!({ "buffer": fallback, "byteLength": 48, "extensions": { name: compressed } });
        file.json["extensionsRequired"] = json!([name]);
        file.assert_covers(Vec3::ZERO, vec3(1.0, 0.0, 1.0), 1.0);
    }
}

#[test]
fn extensions_are_refused_by_name_only_if_they_affect_geometry() {
    let mut file = File::square();
    file.json["extensionsUsed"] = json!(["KHR_draco_mesh_compression", "ACME_notes"]);
    file.json["extensionsRequired"] =
        json!(["KHR_texture_basisu", "KHR_materials_unlit", "KHR_lights_punctual"]);
    assert_eq!(file.level().unwrap().triangle_count(), 2);
    file.json["extensionsRequired"] =
        json!(["KHR_physics_rigid_bodies", "KHR_node_selectability", "ACME_shine"]);
    file.json["materials"] = json!([{ "extensions": { "ACME_shine": {} } }]);
    assert_eq!(file.level().unwrap().triangle_count(), 2);
    file.primitive()["extensions"] = json!({ "ACME_shine": {} });
    assert_says(file.level().unwrap_err(), &["level.glb", "ACME_shine"]);
    file.json["extensionsRequired"] = json!(["ACME_displacement"]);
    assert_says(file.level().unwrap_err(), &["level.glb", "ACME_displacement"]);
}

#[test]
fn integers_may_have_a_fraction_of_zero_and_keys_may_repeat() {
    let mut file = File::square();
    file.json["buffers"][0]["uri"] = format!("data:;base64,{}", BASE64_STANDARD.encode(&file.binary)).into();
    let text =
        file.json.to_string().replace("5126", "5.126e3").replace(r#""mesh":0"#, r#""mesh":7,"mesh":0.0"#);
    assert_eq!(faces(&read("level.gltf", &text, "").unwrap()), faces(&file.level().unwrap()));
    assert_says(read("level.gltf", text.replace("0.0", "0.5"), "").unwrap_err(), &["nodes[0].mesh", "0.5"]);
}

#[test]
fn hidden_nodes_are_read_like_any_other() {
    let mut file = File::square();
    file.json["extensionsRequired"] = json!(["KHR_node_visibility"]);
    file.json["nodes"][0]["extensions"] = json!({ "KHR_node_visibility": { "visible": false } });
    file.assert_covers(Vec3::ZERO, vec3(1.0, 0.0, 1.0), 1.0);
}

#[test]
fn morph_weights_of_a_node_beat_those_of_its_mesh() {
    let mut file = File::square();
    let lift = file.floats("VEC3", 4, &[0.0, 4.0, 0.0].repeat(4));
    file.primitive()["targets"] = json!([{ "POSITION": lift }]);
    file.json["meshes"][0]["weights"] = json!([1]);
    file.json["nodes"] = json!([{ "mesh": 0, "weights": [0.25] }, { "mesh": 0 }]);
    file.json["scenes"][0]["nodes"] = json!([0, 1]);
    file.assert_covers(Vec3::Y, vec3(1.0, 4.0, 1.0), 2.0);
}

#[test]
fn skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut file = File::square();
    let joints = file.array("VEC4", 5121, 4, &[0, 1, 0, 0].repeat(4));
    let weights = file.floats("VEC4", 4, &[0.75, 0.25, 0.0, 0.0].repeat(4));
    let unbind = glam::Mat4::from_scale(vec3(2.0, 1.0, 3.0)).to_cols_array();
    let unbinds = file.floats("MAT4", 2, &unbind.repeat(2));
    file.primitive()["attributes"] = json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    file.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": unbinds }]);
    file.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "translation": [100, 0, 0] },
        { "translation": [5, 0, 0], "children": [2] },
        { "translation": [0, 8, 0] },
    ]);
    file.assert_covers(vec3(5.0, 2.0, 0.0), vec3(7.0, 2.0, 3.0), 6.0);
}

#[test]
fn scenes_that_multiply_out_are_refused_unbuilt() {
    let mut file = File::square();
    file.json["nodes"][0]["children"] = json!([0]);
    assert_says(file.level().unwrap_err(), &["cycle"]);
    file.json["nodes"] =
        (1..=300).map(|next| json!({ "children": [next] })).chain([json!({ "mesh": 0 })]).collect();
    assert_says(file.level().unwrap_err(), &["depth", "256"]);

    let copies =
        file.push("accessors", json!({ "type": "VEC3", "componentType": 5126, "count": 11_000_000 }));
    let instancing = json!({ "attributes": { "TRANSLATION": copies } });
    file.json["nodes"] = json!([{ "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": instancing } }]);
    assert_says(file.level().unwrap_err(), &["11000000 instances"]);
    file.json["accessors"][copies]["count"] = 1_000_000.into();
    file.json["accessors"][1]["count"] = 3000.into();
    assert_says(file.level().unwrap_err(), &["1000000000 triangles"]);
}

#[test]
fn damaged_files_never_panic() {
    let whole = File::square().glb();
    for length in 0..whole.len() {
        assert!(read("level.glb", &whole[..length], "").is_err(), "cut to {length} bytes");
    }
    for at in (0..whole.len()).filter(|&at| whole[at].is_ascii_digit() || at + 56 >= whole.len()) {
        for byte in [b'0', b'9', 0xff] {
            let mut damaged = whole.clone();
            damaged[at] = byte;
            if let Ok(level) = read("level.glb", damaged, "") {
                assert!(level.faces().flatten().all(Vec3::is_finite));
            }
        }
    }
}
