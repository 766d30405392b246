//! glTF 2.0 and GLB, with quantisation, meshopt compression and GPU instancing.
//!
//! The scene's size is counted from its JSON first, so that a small file that multiplies out to
//! too much is refused before any of it is built.

mod accessors;
mod buffers;
mod document;
mod primitive;
mod scene;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DAffine3;

use super::geometry::{Geometry, Part};
use super::load::Placement;
use crate::files::FileError;
use buffers::Buffers;
use document::{Document, item};
use primitive::Triangles;
use scene::Placed;

const MAX_INSTANCES: usize = 10_000_000;

const READ: [&str; 4] = [
    "KHR_mesh_quantization",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "EXT_mesh_gpu_instancing",
];
/// Words in the names of extensions that leave triangles where they are.
const LOOKS: [&str; 14] = [
    "_material",
    "_texture",
    "_light",
    "_technique",
    "_blend",
    "_image",
    "_audio",
    "_animation",
    "_xmp",
    "_metadata",
    "_features",
    "_outline",
    "_node_visibility",
    "_interactivity",
];
/// These move geometry even in a file that does not require them.
const MOVING: [&str; 2] = ["CESIUM_RTC", "WEB3D_quantized_attributes"];
const DRACO: &str = "KHR_draco_mesh_compression";

/// Adds the file's default scene to `geometry`. Gives the other files that it read.
pub(super) fn read(
    path: &Path,
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<Vec<PathBuf>, FileError> {
    let file = std::fs::read(path).map_err(|cause| FileError::read(path, cause))?;
    let malformed = |problem| FileError::malformed(path, None, problem);
    let (json, binary) = buffers::split(&file).map_err(malformed)?;
    let json = encoding_rs::UTF_8.decode(json).0;
    let document = serde_json::from_str(json.trim_end_matches('\0'));
    let document: Document = document.map_err(|error| malformed(format!("this is not glTF 2: {error}")))?;
    check_extensions(&document).map_err(malformed)?;
    let buffers = Buffers::new(&document, path, binary);
    add_scene(&buffers, placement, geometry).map_err(malformed)?;
    Ok(buffers.files().collect())
}

fn check_extensions(document: &Document) -> Result<(), String> {
    if !document.asset.version.starts_with("2.") {
        return Err(format!("this is glTF {:.20}, and only glTF 2 can be read", document.asset.version));
    }
    let is_harmless = |name: &str| READ.contains(&name) || LOOKS.iter().any(|word| name.contains(word));
    // Optional Draco must come with plain data too, but not every exporter knows that.
    let lacks_data =
        || document.accessors.iter().any(|array| array.buffer_view.is_none() && array.sparse.is_none());
    let required = document.extensions_required.iter().filter(|name| !is_harmless(name));
    let used = document.extensions_used.iter();
    let vital = used.filter(|name| MOVING.contains(&name.as_str()) || (*name == DRACO && lacks_data()));
    required.chain(vital).next().map_or(Ok(()), |name| {
        Err(format!("its geometry needs the extension {name:.80}, which cannot be read; export it without"))
    })
}

fn add_scene(buffers: &Buffers, placement: &Placement, geometry: &mut Geometry) -> Result<(), String> {
    let document = buffers.document;
    let mut scene = scene::walk(document)?;
    check_size(document, &scene, geometry)?;
    // Each mesh is decoded once, and dropped once all that use it have been placed.
    scene.sort_by_key(|placed| placed.mesh);
    for users in scene.chunk_by(|a, b| a.mesh == b.mesh) {
        let mesh = &document.meshes[users[0].mesh];
        let mut pieces = Vec::new();
        for primitive in &mesh.primitives {
            let material =
                primitive.material.map(|index| item(&document.materials, "material", index)).transpose()?;
            let triangles = primitive.read(buffers, &mesh.weights);
            let triangles =
                triangles.map_err(|problem| format!("mesh {} {:?}: {problem}", users[0].mesh, mesh.name))?;
            pieces.extend(triangles.map(|all| (material.map_or("", |material| &material.name).into(), all)));
        }
        for placed in users {
            let added = add_node(buffers, placed, &pieces, placement, geometry);
            added.map_err(|problem| format!("node {:?}: {problem}", placed.node.name))?;
        }
    }
    Ok(())
}

fn check_size(document: &Document, scene: &[Placed], geometry: &Geometry) -> Result<(), String> {
    let count = |mesh: &document::Mesh| {
        let mut counts = mesh.primitives.iter().map(|primitive| primitive.triangle_count(document));
        counts.try_fold(0, |sum: usize, count| count.map(|count| sum.saturating_add(count)))
    };
    let mesh_triangles = document.meshes.iter().map(count).collect::<Result<Vec<_>, _>>()?;
    let (mut instances, mut triangles) = (0_usize, 0_usize);
    for placed in scene {
        let copies = placed.instance_count(document)?;
        instances = instances.saturating_add(copies);
        triangles =
            triangles.saturating_add(copies.saturating_mul(*item(&mesh_triangles, "mesh", placed.mesh)?));
    }
    if instances > MAX_INSTANCES {
        return Err(format!(
            "it has {instances} instances, and the limit is {MAX_INSTANCES}; export it without foliage"
        ));
    }
    geometry.check_room(0, triangles)
}

/// `pieces` are the primitives of the node's mesh, each with the name of its material.
fn add_node(
    buffers: &Buffers,
    placed: &Placed,
    pieces: &[(Arc<str>, Triangles)],
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<(), String> {
    let instances = placed.instances(buffers)?;
    let mesh_name = buffers.document.meshes[placed.mesh].name.as_str();
    let groups: Arc<[_]> =
        [mesh_name.into()].into_iter().chain(placed.ancestors.iter().rev().cloned()).collect();
    for (material, triangles) in pieces {
        let part = Part {
            material: material.clone(),
            object: placed.node.name.as_str().into(),
            groups: groups.clone(),
        };
        for instance in &instances {
            let vertices =
                triangles.vertices.iter().map(|&vertex| placement.apply(instance.transform_point3(vertex)));
            let winding = winding(instance);
            geometry.add_part(
                &part,
                vertices,
                triangles.corners.iter().map(|corners| winding.map(|n| corners[n])),
            )?;
        }
    }
    Ok(())
}

/// A mirroring transform turns faces inside out, and the specification has them turned back.
fn winding(transform: &DAffine3) -> [usize; 3] {
    if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] }
}
