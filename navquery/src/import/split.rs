//! Splits a face into convex parts: ear clipping, and then the merging of Hertel and Mehlhorn,
//! "Fast Triangulation of Simple Polygons", 1983.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles};

use super::FaceProblem;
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
    // Each corner stands for the edge that starts there, and is linked to the edges before and after it.
    let starts = triangles.as_flattened();
    let mut next: Vec<usize> = (0..starts.len()).map(|edge| edge / 3 * 3 + (edge + 1) % 3).collect();
    let mut previous: Vec<usize> = (0..starts.len()).map(|edge| edge / 3 * 3 + (edge + 2) % 3).collect();
    let mut is_gone = vec![false; starts.len()];
    let mut unpaired = HashMap::new();
    for edge in 0..starts.len() {
        let (from, to) = (starts[edge], starts[next[edge]]);
        let Some(twin) = unpaired.remove(&(to, from)) else {
            unpaired.insert((from, to), edge);
            continue;
        };
        let joints = [(previous[edge], next[twin]), (previous[twin], next[edge])];
        if joints.iter().all(|&(before, after)| is_convex(starts[before], starts[after], starts[next[after]]))
        {
            for (before, after) in joints {
                (next[before], previous[after]) = (after, before);
            }
            (is_gone[edge], is_gone[twin]) = (true, true);
        }
    }
    let mut parts = Vec::new();
    for mut edge in 0..starts.len() {
        let mut part = Vec::new();
        while !std::mem::replace(&mut is_gone[edge], true) {
            part.push(starts[edge]);
            edge = next[edge];
        }
        parts.extend((part.len() >= 3).then_some(part));
    }
    parts
}
