//! Which faces share an edge. Most edges of a floor only lead to more floor, and need no further thought.
//!
//! Edge `3 * face + side` is that side of that face. Edges are shared when their ends are equal, so it does not
//! matter whether the file shares its vertices.

use glam::Vec3;

use super::face::{Face, Kind};

const VACANT: u32 = u32::MAX;

/// For each edge, the next in the ring of those that have the same two ends.
pub(super) struct Rings(Vec<u32>);

impl Rings {
    pub(super) fn new(faces: &[Face]) -> Self {
        let mut next: Vec<u32> = (0..3 * faces.len() as u32).collect();
        // Open addressing. Most edges are shared, and even if none is, a quarter of the slots stay vacant.
        let mut table = vec![VACANT; 4 * faces.len() + 1];
        // The bits of a slot that an edge's number does not need hold some of its hash, which spares comparing.
        let number_bits = (next.len() as u32 + 1).next_power_of_two() - 1;
        for (index, face) in faces.iter().enumerate() {
            let hashes = [hash(face.corners[0]), hash(face.corners[1]), hash(face.corners[2])];
            for side in 0..3 {
                let (edge, both) = (3 * index + side, hashes[side].wrapping_add(hashes[(side + 1) % 3]));
                let mut slot = ((u64::from(both) * table.len() as u64) >> 32) as usize;
                let tag = both.swap_bytes() & !number_bits;
                while table[slot] != VACANT {
                    let other = (table[slot] ^ tag) as usize;
                    if other < edge && are_same(ends(faces, other), face.edge(side)) {
                        next.swap(edge, other);
                        break;
                    }
                    slot = if slot + 1 == table.len() { 0 } else { slot + 1 };
                }
                table[slot] = tag | edge as u32;
            }
        }
        Self(next)
    }

    /// The other edges with the same ends.
    #[inline]
    pub(super) fn sharing(&self, edge: usize) -> impl Iterator<Item = usize> {
        let after = |&edge: &usize| Some(self.0[edge] as usize);
        std::iter::successors(after(&edge), after).take_while(move |&other| other != edge)
    }

    /// The faces that go on beyond an edge, seen from above.
    #[inline]
    pub(super) fn beyond<'a>(&self, faces: &'a [Face], edge: usize) -> impl Iterator<Item = &'a Face> {
        let to = ends(faces, edge)[1];
        let opposite = self.sharing(edge).filter(move |&other| faces[other / 3].corners[other % 3] == to);
        opposite.map(|other| &faces[other / 3]).filter(|face| face.kind != Kind::Upright)
    }
}

#[inline]
pub(super) fn ends(faces: &[Face], edge: usize) -> [Vec3; 2] {
    faces[edge / 3].edge(edge % 3)
}

#[inline]
fn are_same(one: [Vec3; 2], [from, to]: [Vec3; 2]) -> bool {
    one == [to, from] || one == [from, to]
}

#[inline]
fn hash(point: Vec3) -> u32 {
    // An odd number near 2^64 over the golden ratio, as in Knuth's multiplicative hashing.
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let [x, y, z] = (point + 0.0).to_array().map(|value| u64::from(value.to_bits()));
    let mixed = (x << 32 | z).wrapping_mul(MIXER);
    ((mixed ^ mixed >> 32 ^ y).wrapping_mul(MIXER) >> 32) as u32
}
