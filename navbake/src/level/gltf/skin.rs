//! Poses a skinned mesh as its joints stand in the file, with no animation played.
//!
//! Each vertex moves by a weighted mean of its joints' transforms, each taken from where the joint was when the
//! skin was bound. The transform of the mesh's own node does not count. Quantisers rely on that, and put the
//! mesh's whole scale into the joints.

use glam::{DAffine3, DMat4};

use super::accessors::Array;
use super::buffers::Buffers;
use super::document::item;
use super::primitive::Triangles;

/// For each joint of a skin, the way from the mesh's coordinates to the scene's.
pub(super) struct Pose(Vec<DMat4>);

impl Pose {
    /// `nodes` says where each node stands in the scene.
    pub(super) fn new(buffers: &Buffers, skin: usize, nodes: &[Option<DAffine3>]) -> Result<Self, String> {
        let skin = item(&buffers.document.skins, "skin", skin)?;
        let unbinds = skin.inverse_bind_matrices.map(|index| Array::<16>::new(buffers, index)).transpose()?;
        let joint = |(number, &node): (usize, &usize)| {
            let stands =
                item(nodes, "node", node)?.ok_or_else(|| format!("its joint, node {node}, is in a cycle"))?;
            let unbind =
                unbinds.as_ref().map_or(Some(DMat4::IDENTITY.to_cols_array()), |all| all.get(number));
            let unbind = unbind.ok_or("its skin has fewer inverse bind matrices than joints")?;
            Ok(DMat4::from(stands) * DMat4::from_cols_array(&unbind))
        };
        skin.joints.iter().enumerate().map(joint).collect::<Result<_, String>>().map(Self)
    }

    /// The transform of each vertex. One that no joint holds stays as it is.
    pub(super) fn transforms(&self, triangles: &Triangles) -> Result<Vec<DAffine3>, String> {
        let transform = |vertex: usize| {
            let (mut sum, mut total) = (DMat4::ZERO, 0.0);
            for (joint, weight) in
                triangles.influences.iter().flat_map(|set| set[vertex]).filter(|it| it.1 > 0.0)
            {
                (sum, total) = (sum + *item(&self.0, "joint", joint)? * weight, total + weight);
            }
            Ok(if total > 0.0 { DAffine3::from_mat4(sum / total) } else { DAffine3::IDENTITY })
        };
        (0..triangles.vertices.len()).map(transform).collect()
    }
}
