//! From a glTF file's JSON to its document, if nothing in it needs an extension that is not understood.

use serde_json::Value;

use super::document::Document;

const READ: [&str; 5] = [
    "KHR_mesh_quantization",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_draco_mesh_compression",
];
/// Words in the names of extensions that leave triangles where they are, even when they sit on a node or a mesh.
const HARMLESS: &str = "_material _texture _light _technique _blend _image _audio _animation _xmp _metadata \
    _features _outline _edge_visibility _node_visibility _node_selectability _node_hoverability _interactivity \
    _physics _collider _collision _implicit_shapes _articulations _stk_ _manifold _lod _gaussian_splatting \
    _spawn_point _seat _link _single_root _environment _camera _geojson VRM";
/// These move geometry even in a file that does not require them.
const MOVING: [&str; 2] = ["CESIUM_RTC", "WEB3D_quantized_attributes"];
/// The lists of a document whose items place no triangle.
const LOOKS: [&str; 6] = ["materials", "textures", "images", "samplers", "cameras", "animations"];

/// As the specification asks, the last of a repeated key counts, and `1.0` and `1e0` are integers.
pub(super) fn parse(json: &[u8]) -> Result<Document, String> {
    let text = encoding_rs::UTF_8.decode(json).0;
    let root = serde_json::from_str(text.trim_end_matches('\0'));
    let mut root: Value = root.map_err(|error| format!("this is not glTF 2: {error}"))?;
    match root["asset"]["version"].as_str() {
        Some(version) if version.starts_with("2.") => {}
        Some(version) => return Err(format!("this is glTF {version:.20}, and only glTF 2 can be read")),
        None => return Err("this is not glTF 2: it has no `asset.version`".into()),
    }
    check_extensions(&root)?;
    make_integers(&mut root);
    serde_path_to_error::deserialize(root).map_err(|error| format!("this is not glTF 2: {error}"))
}

fn make_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_integers),
        Value::Object(fields) => fields.values_mut().for_each(make_integers),
        _ => {
            if let Some(number) =
                value.as_f64().filter(|&number| value.is_f64() && number as u64 as f64 == number)
            {
                *value = (number as u64).into();
            }
        }
    }
}

fn check_extensions(root: &Value) -> Result<(), String> {
    let listed = |key: &str| root[key].as_array().into_iter().flatten().filter_map(Value::as_str);
    let is_known =
        |name: &str| READ.contains(&name) || HARMLESS.split_whitespace().any(|word| name.contains(word));
    let only_changes_looks = |name: &str| {
        let lists = root.as_object().into_iter().flatten().filter(|(_, list)| has_key(list, name));
        let lists: Vec<&str> = lists.map(|(key, _)| key.as_str()).collect();
        // An extension of materials may keep a table of its own at the top.
        lists.iter().any(|list| LOOKS.contains(list))
            && lists.iter().all(|it| LOOKS.contains(it) || *it == "extensions")
    };
    let unknown = listed("extensionsRequired").filter(|name| !is_known(name) && !only_changes_looks(name));
    let moving = listed("extensionsUsed").filter(|name| MOVING.contains(name));
    unknown.chain(moving).next().map_or(Ok(()), |name| {
        Err(format!("its geometry needs the extension {name:.80}, which cannot be read; export it without"))
    })
}

fn has_key(value: &Value, key: &str) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| has_key(item, key)),
        Value::Object(fields) => fields.contains_key(key) || fields.values().any(|field| has_key(field, key)),
        _ => false,
    }
}
