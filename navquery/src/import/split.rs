//! Splits a face into convex parts: clips its ears, and merges those again where it can.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles};

use super::FaceProblem;
use crate::convex::ConvexMerger;
use crate::plan::{ring_pairs, side};

/// The convex parts of a ring of vertices, each anticlockwise seen from above.
pub(super) fn convex_parts(mut ring: Vec<u32>, points: &[Vec3]) -> Result<Vec<Vec<u32>>, FaceProblem> {
    let place = |vertex: u32| points[vertex as usize].xz();
    let turn = |a, b, c| side(place(a), place(b), place(c));
    ring.dedup_by_key(|&mut vertex| place(vertex));
    while ring.len() > 1 && place(ring[0]) == place(ring[ring.len() - 1]) {
        ring.pop();
    }
    let &first = ring.first().ok_or(FaceProblem::NoArea)?;
    if ring_pairs(&ring).all(|(from, to)| turn(first, from, to) == 0.0) {
        return Err(FaceProblem::NoArea);
    }
    let area: f64 = ring_pairs(&ring).map(|(from, to)| turn(first, from, to)).sum();
    if area < 0.0 {
        ring.reverse();
    }
    let is_convex_at = |(at, (from, to))| {
        turn(from, to, ring[(at + 2) % ring.len()]) >= 0.0 && turn(ring[0], from, to) >= 0.0
    };
    if ring_pairs(&ring).enumerate().all(is_convex_at) {
        return Ok(vec![ring]);
    }

    let mut indices: Vec<u32> = Vec::new();
    let outline = ring.iter().map(|&vertex| place(vertex).as_dvec2().to_array());
    earcut::Earcut::new().earcut(outline, &[], &mut indices);
    let mut triangles: Vec<[u32; 3]> =
        indices.as_chunks().0.iter().map(|it| it.map(|at| ring[at as usize])).collect();
    triangles.retain(|&[a, b, c]| turn(a, b, c) != 0.0);
    triangles.iter_mut().filter(|it| turn(it[0], it[1], it[2]) < 0.0).for_each(|it| it.reverse());
    let covered: f64 = triangles.iter().map(|&[a, b, c]| turn(a, b, c)).sum();
    if triangles.is_empty() || (covered - area.abs()).abs() > 1e-9 * covered {
        return Err(FaceProblem::CrossesItself);
    }
    Ok(merge(&triangles, |a, b, c| turn(a, b, c) >= 0.0))
}

/// Removes each diagonal whose two ends stay convex without it.
fn merge(triangles: &[[u32; 3]], is_convex: impl Fn(u32, u32, u32) -> bool) -> Vec<Vec<u32>> {
    let (corners, mut merger) = (triangles.as_flattened(), ConvexMerger::new(triangles.len()));
    let mut unpaired = HashMap::new();
    for (edge, (from, to)) in triangles.iter().flat_map(|triangle| ring_pairs(triangle)).enumerate() {
        match unpaired.remove(&(to, from)) {
            Some(twin) => {
                merger.merge_across(edge, twin, |[a, b, c]| is_convex(corners[a], corners[b], corners[c]))
            }
            None => _ = unpaired.insert((from, to), edge),
        }
    }
    let mut parts = Vec::new();
    merger.for_each_polygon(|ring| {
        parts.extend((ring.len() >= 3).then(|| ring.iter().map(|&edge| corners[edge]).collect()))
    });
    parts
}
