//! Which polygons of a tile share an edge, and which patches they form.

use super::{NONE, Shape, slice};
use crate::plan::ring_pairs;

/// The far side of an edge inside a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Across {
    /// The polygon there, or `NONE`.
    pub(crate) polygon: u32,
    /// The same edge as that polygon has it, as a position in `Shape::corners`.
    pub(crate) corner: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    /// One for each of `Shape::corners`.
    pub(crate) across: Vec<Across>,
    /// Each polygon's patch: the polygons that can be walked to without leaving the tile.
    pub(crate) patches: Vec<u32>,
    pub(crate) patch_count: u32,
}

impl Adjacency {
    pub(super) fn new(shape: &Shape) -> Self {
        let across = pair_edges(shape);
        let mut patches = vec![NONE; shape.records.len()];
        let (mut patch_count, mut pending) = (0, Vec::new());
        for first in 0..patches.len() {
            if patches[first] != NONE {
                continue;
            }
            pending.push(first);
            while let Some(polygon) = pending.pop() {
                if std::mem::replace(&mut patches[polygon], patch_count) == NONE {
                    let neighbours = slice(&across, &shape.records[polygon].corners);
                    pending.extend(
                        neighbours.iter().filter(|it| it.polygon != NONE).map(|it| it.polygon as usize),
                    );
                }
            }
            patch_count += 1;
        }
        Self { across, patches, patch_count }
    }
}

/// Pairs edges that join the same two vertices in opposite directions. A third such edge spoils the pair.
fn pair_edges(shape: &Shape) -> Vec<Across> {
    let mut edges = Vec::with_capacity(shape.corners.len());
    for (index, polygon) in shape.polygons().enumerate() {
        for ((from, to), corner) in ring_pairs(polygon.vertex_indices()).zip(polygon.record.corners.clone()) {
            let ends = u64::from(from.min(to)) << 32 | u64::from(from.max(to));
            edges.push((ends, Across { polygon: index as u32, corner }));
        }
    }
    edges.sort_unstable_by_key(|&(ends, _)| ends);

    let mut across = vec![Across { polygon: NONE, corner: NONE }; shape.corners.len()];
    for group in edges.chunk_by(|a, b| a.0 == b.0) {
        if let &[(_, one), (_, other)] = group
            && one.polygon != other.polygon
            && shape.corners[one.corner as usize] != shape.corners[other.corner as usize]
        {
            across[one.corner as usize] = other;
            across[other.corner as usize] = one;
        }
    }
    across
}
