//! glTF 2.0 and GLB, posed as a viewer shows it: with morph weights, skins and GPU instancing, and whether
//! quantised or compressed by meshopt or Draco.
//!
//! The scene's size is counted from its JSON first, so that a small file that multiplies out to
//! too much is refused before any of it is built.

mod accessors;
mod buffers;
mod document;
mod draco;
mod json;
mod primitive;
mod scene;
mod skin;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DAffine3;

use super::geometry::{Geometry, Marker, Part};
use super::placement::Placement;
use crate::files::FileError;
use buffers::{Buffers, ReadBeside};
use document::{Document, item};
use primitive::Triangles;
use scene::Placed;
use skin::Pose;

const MAX_INSTANCES: usize = 10_000_000;

/// A primitive, with the name of its material.
type Piece = (Arc<str>, Triangles);

/// Adds the file's default scene to `geometry`. Gives the other files that it read.
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    beside: ReadBeside,
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<Vec<PathBuf>, FileError> {
    let malformed = |problem| FileError::malformed(path, None, problem);
    let (json, binary) = buffers::split(bytes).map_err(malformed)?;
    let document = json::parse(json).map_err(malformed)?;
    let buffers = Buffers::new(&document, path, binary, beside);
    add_scene(&buffers, placement, geometry).map_err(malformed)?;
    Ok(buffers.files().collect())
}

fn add_scene(buffers: &Buffers, placement: &Placement, geometry: &mut Geometry) -> Result<(), String> {
    let document = buffers.document;
    let mut scene = scene::walk(document)?;
    check_size(document, &scene.meshes, geometry)?;
    // Each mesh is decoded once for each shape that it takes, and dropped once its users have been placed.
    scene.meshes.sort_by_key(|placed| placed.mesh);
    for users in scene.meshes.chunk_by(|a, b| a.mesh == b.mesh && a.weights(document) == b.weights(document))
    {
        let pieces = pieces(buffers, users)?;
        for placed in users {
            let added = add_node(buffers, placed, &pieces, &scene.transforms, placement, geometry);
            added.map_err(|problem| format!("node {:?}: {problem}", placed.node.name))?;
        }
    }
    let markers =
        scene.empties.iter().map(|&(name, at)| Marker { name: name.into(), at: placement.apply(at) });
    geometry.markers.extend(markers);
    geometry.node_count += document.nodes.len() as u32;
    Ok(())
}

/// The primitives of the mesh that all of `users` show.
fn pieces(buffers: &Buffers, users: &[Placed]) -> Result<Vec<Piece>, String> {
    let (document, mut pieces) = (buffers.document, Vec::new());
    let mesh = &document.meshes[users[0].mesh];
    let is_skinned = users.iter().any(|placed| placed.node.skin.is_some());
    for primitive in &mesh.primitives {
        let material =
            primitive.material.map(|index| item(&document.materials, "material", index)).transpose()?;
        let triangles = primitive.read(buffers, users[0].weights(document), is_skinned);
        let triangles =
            triangles.map_err(|problem| format!("mesh {} {:?}: {problem}", users[0].mesh, mesh.name))?;
        pieces.extend(triangles.map(|all| (material.map_or("", |material| &material.name).into(), all)));
    }
    Ok(pieces)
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

/// `nodes` says where each node stands, for a skin's joints.
fn add_node(
    buffers: &Buffers,
    placed: &Placed,
    pieces: &[Piece],
    nodes: &[Option<DAffine3>],
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<(), String> {
    let instances = placed.instances(buffers)?;
    let pose = placed.node.skin.map(|skin| Pose::new(buffers, skin, nodes)).transpose()?;
    let mesh_name = buffers.document.meshes[placed.mesh].name.as_str();
    let mut part = Part {
        material: Arc::default(),
        object: placed.node.name.as_str().into(),
        groups: [mesh_name.into()].into_iter().chain(placed.ancestors.iter().rev().cloned()).collect(),
        node: Some(geometry.node_count + placed.index as u32),
    };
    for (material, triangles) in pieces {
        part.material = material.clone();
        if let Some(pose) = pose.as_ref().filter(|_| !triangles.influences.is_empty()) {
            let transforms = pose.transforms(triangles)?;
            add_triangles(&part, triangles, |vertex| &transforms[vertex], placement, geometry)?;
        } else {
            instances
                .iter()
                .try_for_each(|it| add_triangles(&part, triangles, |_| it, placement, geometry))?;
        }
    }
    Ok(())
}

fn add_triangles<'a>(
    part: &Part,
    triangles: &Triangles,
    transform_of: impl Fn(usize) -> &'a DAffine3 + Copy,
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<(), String> {
    let vertices = triangles.vertices.iter().enumerate();
    let vertices =
        vertices.map(|(index, &vertex)| placement.apply(transform_of(index).transform_point3(vertex)));
    let wound = |corners: &[u32; 3]| winding(transform_of(corners[0] as usize)).map(|n| corners[n]);
    geometry.add_part(part, vertices, triangles.corners.iter().map(wound))
}

/// A mirroring transform turns faces inside out, and the specification has them turned back.
fn winding(transform: &DAffine3) -> [usize; 3] {
    if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] }
}
