//! Watches the marked meshes, and keeps copies of them for a bake on another thread.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, Mesh3d, MeshTrianglesError, PrimitiveTopology};
use bevy_transform::prelude::*;
use navbake::{Level, LevelError};
use navquery::glam::Vec3;

use crate::NavMessage;

/// Marks an entity's `Mesh3d` as part of the level. `Propagate(NavGeometry)` marks a whole scene.
///
/// Settings match `objects` against the entity's `Name`, and `materials` against the name given here.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct NavGeometry {
    material: String,
}

impl NavGeometry {
    /// Geometry of the material with this name.
    pub fn material(name: impl Into<String>) -> Self {
        Self { material: name.into() }
    }
}

/// One entity's triangles, in the world.
#[derive(PartialEq)]
pub(super) struct Piece {
    object: String,
    material: String,
    corners: Vec<Vec3>,
}

impl Piece {
    pub(super) fn add_to(&self, level: &mut Level) -> Result<(), LevelError> {
        let triangles: Vec<_> =
            (0..self.corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
        level.add_mesh(&self.object, &self.material, &self.corners, &triangles)
    }
}

#[derive(Resource, Default)]
pub(crate) struct Geometry {
    /// In order, so that a game's bakes repeat.
    pub(super) pieces: BTreeMap<Entity, Arc<Piece>>,
    /// The pieces that have come or gone since the last bake began. One that moves does both.
    pub(super) edits: Vec<Arc<Piece>>,
}

impl Geometry {
    fn set(&mut self, entity: Entity, piece: Piece) {
        if self.pieces.get(&entity).is_none_or(|known| **known != piece) {
            let piece = Arc::new(piece);
            let replaced = self.pieces.insert(entity, piece.clone());
            self.edits.extend(replaced.into_iter().chain([piece]));
        }
    }
}

/// The least and greatest corners of a box round some pieces.
pub(super) fn bounds(pieces: &[Arc<Piece>]) -> [Vec3; 2] {
    let corners = pieces.iter().flat_map(|piece| &piece.corners);
    corners.fold([Vec3::MAX, Vec3::MIN], |[low, high], &corner| [low.min(corner), high.max(corner)])
}

pub(super) fn watch(
    mut geometry: ResMut<Geometry>,
    marked: Query<(Entity, Ref<NavGeometry>, Ref<Mesh3d>, Ref<GlobalTransform>, Option<Ref<Name>>)>,
    meshes: Res<Assets<Mesh>>,
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut messages: MessageWriter<NavMessage>,
) {
    let Geometry { pieces, edits } = &mut *geometry;
    edits.extend(pieces.extract_if(.., |&entity, _| !marked.contains(entity)).map(|(_, piece)| piece));
    let arrived = events.read().filter_map(|event| match event {
        AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(*id),
        _ => None,
    });
    let arrived: HashSet<_> = arrived.collect();

    for (entity, mark, handle, transform, name) in &marked {
        let is_changed = mark.is_changed() || handle.is_changed() || transform.is_changed();
        let is_changed =
            is_changed || name.as_ref().is_some_and(Ref::is_changed) || arrived.contains(&handle.id());
        // An entity that is enabled again shows no change.
        let is_due = is_changed || !geometry.pieces.contains_key(&entity);
        let Some(mesh) = is_due.then(|| meshes.get(&handle.0)).flatten() else { continue };
        let object = name.map(|name| name.to_string()).unwrap_or_default();
        let corners = placed_corners(mesh, &transform).unwrap_or_else(|error| {
            messages
                .write(NavMessage::problem(format_args!("mesh {entity} \"{object}\" is left out: {error}")));
            Vec::new()
        });
        geometry.set(entity, Piece { object, material: mark.material.clone(), corners });
    }
}

/// Three for each triangle. A mirror turns faces over, so they are turned back.
fn placed_corners(mesh: &Mesh, transform: &GlobalTransform) -> Result<Vec<Vec3>> {
    let is_plain_list =
        mesh.primitive_topology() == PrimitiveTopology::TriangleList && mesh.try_indices_option()?.is_none();
    let corners: Vec<Vec3> = if is_plain_list {
        let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3();
        let triangles = positions.ok_or(MeshTrianglesError::PositionsFormat)?.as_chunks::<3>().0;
        triangles.as_flattened().iter().copied().map(Vec3::from).collect()
    } else {
        mesh.triangles()?.flat_map(|triangle| triangle.vertices).collect()
    };
    let mut corners: Vec<Vec3> =
        corners.into_iter().map(|corner| transform.transform_point(corner)).collect();
    if transform.affine().matrix3.determinant() < 0.0 {
        corners.reverse();
    }
    Ok(corners)
}
