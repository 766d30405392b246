//! Jump point search on hexagons.
//!
//! A shortest path across open ground mixes two neighbouring directions, in any order. Call every other
//! direction *main*; of those paths, only the one that takes its main steps first is followed. So a scan in a
//! main direction branches to both sides, and any other turns only where a wall hid the main step before:
//!
//! ```text
//!    #   f        Going from p to n, f is forced: with # open, the way to f would have gone through it.
//!  p   n   >
//! ```
//!
//! As in a volume, a scan leaves its cost in the cells that it passes, and pauses once it strays from the goal.

use super::Hex;
use super::search::HexSpace;
use crate::grid::cells::Direction;
use crate::grid::searches::{Frontier, Space, Visit};

/// How many steps a scan may add to the shortest length that is still possible.
const STRAY: u64 = 8;

pub(super) fn jump_on_hexagons(space: &HexSpace, frontier: &mut Frontier) {
    frontier.begin(space.node_count(), space.start());
    frontier.run(Some(space.goal()), |frontier, visit| {
        let (hex, parent) = (space.position(visit.cell), space.position(visit.parent));
        let arrival = parent.neighbours().iter().position(|&next| next == hex);
        let mut scan = Scan { space, frontier };
        for side in 0..6 {
            if arrival.is_none_or(|arrival| scan.goes_on(hex, arrival, side)) {
                scan.along(side, visit, hex, STRAY);
            }
        }
    });
}

struct Scan<'a> {
    space: &'a HexSpace<'a>,
    frontier: &'a mut Frontier,
}

fn is_main(side: usize) -> bool {
    side.is_multiple_of(2)
}

impl Scan<'_> {
    /// Whether a path that came to `hex` in the direction `arrival` is followed towards `side`.
    #[inline]
    fn goes_on(&self, hex: Hex, arrival: usize, side: usize) -> bool {
        match (side + 6 - arrival) % 6 {
            0 => true,
            turn @ (1 | 5) => is_main(arrival) || self.is_forced(hex, arrival, turn),
            _ => false,
        }
    }

    /// `turn` is 1 or 5 sixths.
    #[inline]
    fn is_forced(&self, hex: Hex, arrival: usize, turn: usize) -> bool {
        let is_open = |side: usize| self.open_cell(hex.plus(Hex::STEPS[side % 6], 1)).is_some();
        !is_open(arrival + 2 * turn) && is_open(arrival + turn)
    }

    #[inline]
    fn open_cell(&self, hex: Hex) -> Option<u32> {
        Some(self.space.grid.index(hex)).filter(|&cell| self.space.grid.cells.lattice.is_open(cell))
    }

    /// Follows a direction until it has strayed by `slack`, and branches on the way if it is a main one.
    fn along(&mut self, side: usize, mut at: Visit, mut hex: Hex, slack: u64) {
        let (space, step) = (self.space, Hex::STEPS[side]);
        let limit = hex.distance(space.goal) + slack;
        for steps in 1.. {
            hex = hex.plus(step, 1);
            let Some(cell) = self.open_cell(hex) else { return };
            at = at.then(cell, Direction::NONE, space.grid.cells.lattice.weight(cell).into());
            if !self.frontier.record(at) {
                return;
            }
            let at_best = steps + hex.distance(space.goal);
            let turns = !is_main(side) && (self.is_forced(hex, side, 1) || self.is_forced(hex, side, 5));
            if turns || hex == space.goal || at_best > limit {
                return self.frontier.open(cell, at.cost + space.estimate(hex));
            }
            if is_main(side) {
                self.along((side + 1) % 6, at, hex, limit - at_best);
                self.along((side + 5) % 6, at, hex, limit - at_best);
            }
        }
    }
}
