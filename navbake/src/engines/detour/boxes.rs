//! The tree of bounding boxes by which Detour finds the polygons near a point.

use glam::{U16Vec3, Vec3};

use super::layout::BoxNode;

/// How many steps span a tile. Detour rounds a query's box outwards, so a few of 2^16 are kept spare.
const STEPS: f32 = 65_000.0;

/// The steps in one unit, and the nodes of a tree over the polygons' boxes, each before its branches.
pub(super) fn box_tree([low, high]: [Vec3; 2], polygons: &[[Vec3; 2]]) -> (f32, Vec<BoxNode>) {
    let scale = STEPS / (high - low).max_element();
    let leaf = |(index, &[min, max]): (i32, &[Vec3; 2])| BoxNode {
        bounds: [((min - low) * scale).floor(), ((max - low) * scale).ceil()]
            .map(|it| it.as_u16vec3().into()),
        index,
    };
    let (mut leaves, mut nodes): (Vec<_>, _) = ((0..).zip(polygons).map(leaf).collect(), Vec::new());
    add_branch(&mut leaves, &mut nodes);
    (scale, nodes)
}

fn add_branch(leaves: &mut [BoxNode], nodes: &mut Vec<BoxNode>) {
    if leaves.len() < 2 {
        return nodes.extend_from_slice(leaves);
    }
    let corners = leaves.iter().flat_map(|leaf| leaf.bounds).map(U16Vec3::from);
    let [low, high] =
        corners.fold([U16Vec3::MAX, U16Vec3::MIN], |[low, high], it| [low.min(it), high.max(it)]);
    nodes.push(BoxNode { bounds: [low.into(), high.into()], index: 1 - 2 * leaves.len() as i32 });
    let axis = (high - low).max_position();
    leaves.sort_by_key(|leaf| leaf.bounds[0][axis].midpoint(leaf.bounds[1][axis]));
    let (first, second) = leaves.split_at_mut(leaves.len() / 2);
    add_branch(first, nodes);
    add_branch(second, nodes);
}
