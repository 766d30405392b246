//! What islands alone can say about where a path might lead, with no look at any polygon.

use crate::{NavMesh, marks::Marks, tile::NONE};

/// The islands that links join to one island, whatever the filter and the switches.
#[derive(Clone, Debug, Default)]
pub(super) struct Reachable {
    seen: Marks,
    pending: Vec<u32>,
}

impl Reachable {
    /// Whether there may be a way from one island to another.
    pub(super) fn connects(&mut self, mesh: &NavMesh, from: u32, to: u32) -> bool {
        // Backwards, because the usual unreachable goal is a roof that links only lead off.
        from == to || self.spread(mesh, [to], false, from)
    }

    /// Finds all the islands that `from` may lead to, for [`Reachable::contains`].
    pub(super) fn gather(&mut self, mesh: &NavMesh, from: u32) {
        self.spread(mesh, [from], true, NONE);
    }

    pub(super) fn contains(&self, island: u32) -> bool {
        self.seen.get(island as usize) != NONE
    }

    fn spread(
        &mut self,
        mesh: &NavMesh,
        firsts: impl IntoIterator<Item = u32>,
        forward: bool,
        wanted: u32,
    ) -> bool {
        self.seen.reset(mesh.island_limit());
        self.pending.clear();
        for first in firsts {
            self.seen.set(first as usize, 0);
            self.pending.push(first);
        }
        while let Some(island) = self.pending.pop() {
            for next in mesh.linked_islands(island, forward) {
                if next == wanted {
                    return true;
                }
                if !self.contains(next) {
                    self.seen.set(next as usize, 0);
                    self.pending.push(next);
                }
            }
        }
        false
    }
}

impl NavMesh {
    /// For each island, whether links lead to it from one of `starts`; or if not `forward`, from it to one of them.
    #[doc(hidden)]
    pub fn reachable_islands(&self, starts: impl IntoIterator<Item = u32>, forward: bool) -> Vec<bool> {
        let (mut reachable, islands) = (Reachable::default(), 0..self.island_limit() as u32);
        reachable.spread(self, starts.into_iter().filter(|start| islands.contains(start)), forward, NONE);
        islands.map(|island| reachable.contains(island)).collect()
    }
}
