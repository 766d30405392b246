//! Walks a glTF scene, to find where each node stands.

use std::collections::HashSet;
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3};

use super::accessors::Array;
use super::buffers::Buffers;
use super::document::{Document, InstanceAttributes, Node, compose, item};

const MAX_NODE_DEPTH: usize = 256;

/// A node that has a mesh.
pub(super) struct Placed<'a> {
    pub(super) node: &'a Node,
    pub(super) index: usize,
    pub(super) mesh: usize,
    transform: DAffine3,
    /// The names of the nodes above it, from the root down.
    pub(super) ancestors: Arc<Vec<Arc<str>>>,
}

impl Placed<'_> {
    /// Those of its mesh's morph targets.
    pub(super) fn weights<'a>(&'a self, document: &'a Document) -> &'a [f64] {
        self.node.weights.as_ref().unwrap_or(&document.meshes[self.mesh].weights)
    }

    /// How many times the mesh is drawn.
    pub(super) fn instance_count(&self, document: &Document) -> Result<usize, String> {
        let Some(instancing) = &self.node.extensions.instancing else { return Ok(1) };
        let InstanceAttributes { translation, rotation, scale } = instancing.attributes;
        let any = translation.or(rotation).or(scale);
        any.map_or(Ok(1), |accessor| Ok(item(&document.accessors, "accessor", accessor)?.count))
    }

    /// The transform of each time that the mesh is drawn.
    pub(super) fn instances(&self, buffers: &Buffers) -> Result<Vec<DAffine3>, String> {
        let Some(instancing) = &self.node.extensions.instancing else { return Ok(vec![self.transform]) };
        let InstanceAttributes { translation, rotation, scale } = instancing.attributes;
        let translations = translation.map(|index| Array::new(buffers, index)).transpose()?;
        let rotations = rotation.map(|index| Array::new(buffers, index)).transpose()?;
        let scales = scale.map(|index| Array::new(buffers, index)).transpose()?;
        let instance = |n| {
            let translation = translations.as_ref().map_or(Some([0.0; 3]), |all| all.get(n))?;
            let rotation = rotations.as_ref().map_or(Some([0.0, 0.0, 0.0, 1.0]), |all| all.get(n))?;
            let scale = scales.as_ref().map_or(Some([1.0; 3]), |all| all.get(n))?;
            Some(
                self.transform * compose(translation.into(), DQuat::from_array(rotation), DVec3::from(scale)),
            )
        };
        let all: Option<_> = (0..self.instance_count(buffers.document)?).map(instance).collect();
        all.ok_or_else(|| "its instance attributes differ in length".into())
    }
}

/// What the default scene holds, in the order of the file.
pub(super) struct Scene<'a> {
    pub(super) meshes: Vec<Placed<'a>>,
    /// The names and places of the nodes that have no mesh.
    pub(super) empties: Vec<(&'a str, DVec3)>,
    /// Where each node stands, in this scene or out of it.
    pub(super) transforms: Vec<Option<DAffine3>>,
}

pub(super) fn walk(document: &Document) -> Result<Scene<'_>, String> {
    let children: HashSet<_> = document.nodes.iter().flat_map(|node| &node.children).collect();
    let mut tops: Vec<_> = (0..document.nodes.len()).filter(|node| !children.contains(node)).collect();
    // A file with no scene shows every node that has no parent.
    let roots = match document.scenes.is_empty() {
        true => tops.clone(),
        false => item(&document.scenes, "scene", document.scene.unwrap_or(0))?.nodes.clone(),
    };
    let mut scene = descend(document, &roots)?;
    if !document.skins.is_empty() {
        // Some exporters leave a skeleton out of the scene.
        tops.retain(|&node| scene.transforms[node].is_none());
        let others = descend(document, &tops).map(|others| others.transforms).unwrap_or_default();
        scene.transforms.iter_mut().zip(others).for_each(|(own, other)| *own = own.or(other));
    }
    Ok(scene)
}

fn descend<'a>(document: &'a Document, roots: &[usize]) -> Result<Scene<'a>, String> {
    let no_names = Arc::new(Vec::new());
    let mut pending: Vec<_> =
        roots.iter().rev().map(|&root| (root, 1, DAffine3::IDENTITY, no_names.clone())).collect();
    let mut scene =
        Scene { meshes: Vec::new(), empties: Vec::new(), transforms: vec![None; document.nodes.len()] };
    while let Some((index, depth, parent, ancestors)) = pending.pop() {
        let node = item(&document.nodes, "node", index)?;
        let transform = parent * node.transform();
        if scene.transforms[index].replace(transform).is_some() {
            return Err(format!("node {index} is in a cycle or has two parents, but nodes must form a tree"));
        }
        if depth > MAX_NODE_DEPTH {
            return Err(format!(
                "the node depth passes the limit of {MAX_NODE_DEPTH}; flatten the hierarchy"
            ));
        }
        match node.mesh {
            Some(mesh) => {
                scene.meshes.push(Placed { node, index, mesh, transform, ancestors: ancestors.clone() })
            }
            None if node.name.is_empty() => {}
            None => scene.empties.push((&node.name, transform.translation)),
        }
        let mut names = ancestors;
        if !node.name.is_empty() && !node.children.is_empty() {
            Arc::make_mut(&mut names).push(node.name.as_str().into());
        }
        pending.extend(node.children.iter().rev().map(|&child| (child, depth + 1, transform, names.clone())));
    }
    Ok(scene)
}
