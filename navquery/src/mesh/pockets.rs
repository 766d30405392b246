//! Finds the parts of a tile that a search can skip.
//!
//! A pocket is a tree of polygons of one area that hangs from the rest by a single portal, so a path
//! enters it only to end there.

use super::{Edge, NavMesh, PolygonRef, Stitched};
use crate::tile::NONE;

impl Stitched {
    /// Marks the edges into pockets, and fills in each ring's `family`.
    pub(super) fn find_pockets(&mut self) {
        let peeled = self.peel();
        let mut sizes = vec![1; self.rings.len()];
        let mut is_peeled = vec![false; self.rings.len()];
        for &(polygon, parent) in &peeled {
            sizes[parent] += sizes[polygon];
            is_peeled[polygon] = true;
        }
        // Number the polygons so that each is followed at once by all that hang from it.
        let mut next = 0;
        for polygon in (0..self.rings.len()).filter(|&it| !is_peeled[it]) {
            self.rings[polygon].family = next..next + 1;
            next += sizes[polygon];
        }
        for &(polygon, parent) in peeled.iter().rev() {
            let first = self.rings[parent].family.end;
            self.rings[parent].family.end += sizes[polygon];
            self.rings[polygon].family = first..first + 1;
        }
    }

    /// The polygon's portals that lead into no pocket.
    fn ways_out(&self, polygon: usize) -> impl Iterator<Item = u32> {
        let is_way_out = |edge: &Edge| edge.neighbour().is_some() && !edge.leads_into_pocket;
        self.rings[polygon].edges.clone().filter(move |&edge| is_way_out(&self.edges[edge as usize]))
    }

    /// Takes off polygons with one way out until there are none, and gives each with the one it hung from.
    fn peel(&mut self) -> Vec<(usize, usize)> {
        let mut counts: Vec<usize> = (0..self.rings.len()).map(|it| self.ways_out(it).count()).collect();
        let mut peeled = Vec::new();
        for mut polygon in 0..self.rings.len() {
            while counts[polygon] == 1 {
                let Some(edge) = self.ways_out(polygon).next().map(|it| self.edges[it as usize]) else {
                    break;
                };
                let parent = edge.across.index as usize;
                if edge.twin == NONE || self.rings[parent].area != self.rings[polygon].area {
                    break;
                }
                self.edges[edge.twin as usize].leads_into_pocket = true;
                counts[polygon] = 0;
                counts[parent] -= 1;
                peeled.push((polygon, parent));
                polygon = parent;
            }
        }
        peeled
    }
}

impl NavMesh {
    /// Whether a polygon, or a pocket that hangs from it, holds `goal` or may hold the end of a link.
    #[inline]
    pub(crate) fn is_worth_a_visit(&self, polygon: PolygonRef, goal: PolygonRef) -> bool {
        const MOST_ENDS_CHECKED: usize = 16;
        let slot = &self.slots[polygon.slot as usize];
        let rings = &slot.stitched.rings;
        let holds =
            |other: u32| rings[polygon.index as usize].family.contains(&rings[other as usize].family.start);
        (polygon.slot == goal.slot && holds(goal.index))
            || slot.link_ends.len() > MOST_ENDS_CHECKED
            || slot.link_ends.iter().any(|end| holds(end.spot.polygon.index))
    }
}
