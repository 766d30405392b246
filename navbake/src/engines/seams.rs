//! Gives the two sides of a seam the same vertices, so that polygons which meet there share whole edges.
//!
//! ```text
//!  o-----------o        o-----o-----o
//!                 ->    :     :     :     Ends that coincide are welded. Any other end that lies
//!  o-----o-----o        o-----o-----o     along the opposite edge becomes a corner there too.
//! ```

use foldhash::HashMap;
use glam::Vec3;

use crate::disjoint_sets::DisjointSets;
use crate::rings::edges;

pub(super) struct Seams<'a> {
    vertices: &'a [Vec3],
    /// Ends no further apart than this, along the seam, are welded.
    slack: f32,
    welds: DisjointSets,
    /// The other side's vertices that lie along an edge, each with its distance from the edge's start.
    guests: HashMap<[u32; 2], Vec<(f32, u32)>>,
}

impl<'a> Seams<'a> {
    pub(super) fn new(vertices: &'a [Vec3], slack: f32) -> Self {
        Self { vertices, slack, welds: DisjointSets::new(vertices.len()), guests: HashMap::default() }
    }

    /// Joins two edges that run opposite ways along an axis, as far as they overlap.
    pub(super) fn join(&mut self, one: [u32; 2], other: [u32; 2], axis: usize) {
        let (vertices, slack) = (self.vertices, self.slack);
        let place = |vertex: u32| vertices[vertex as usize][axis];
        let [[a, b], [c, d]] = [one, other].map(|edge| edge.map(place));
        if a.max(b).min(c.max(d)) - a.min(b).max(c.min(d)) <= slack {
            return;
        }
        for (host, ends) in [(one, other), (other, one)] {
            for end in ends {
                let [to_start, to_end] = host.map(|vertex| place(vertex) - place(end));
                if let Some(at) = [to_start, to_end].iter().position(|gap| gap.abs() <= slack) {
                    self.welds.join(host[at], end);
                } else if (to_start < 0.0) != (to_end < 0.0) {
                    self.add_guest(host, to_start.abs(), end);
                }
            }
        }
    }

    /// A polygon's corners, once every seam is joined.
    pub(super) fn mend(&mut self, ring: &[u32]) -> Vec<u32> {
        let mut mended = Vec::with_capacity(ring.len());
        for edge in edges(ring) {
            mended.push(edge[0]);
            mended.extend(self.guests.get(&edge).into_iter().flatten().map(|&(_, guest)| guest));
        }
        mended.iter_mut().for_each(|vertex| *vertex = self.welds.root(*vertex));
        mended.dedup();
        if mended.len() > 1 && mended.first() == mended.last() {
            mended.pop();
        }
        mended
    }

    fn add_guest(&mut self, host: [u32; 2], distance: f32, guest: u32) {
        let guests = self.guests.entry(host).or_default();
        let at = guests.partition_point(|&(known, _)| known < distance - self.slack);
        match guests.get(at) {
            Some(&(known, earlier)) if known <= distance + self.slack => self.welds.join(earlier, guest),
            _ => guests.insert(at, (distance, guest)),
        }
    }
}
