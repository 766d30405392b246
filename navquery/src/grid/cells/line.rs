//! Straight lines between cell centres: the cells they cross, their cost, and smoothing with them.
//!
//! The walk is that of Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987),
//! in integers, so that a line through a corner is known to go exactly through it.

use glam::{I64Vec3, IVec3};

use super::{Direction, Lattice};

/// Forgives rounding when a line costs the same as the legs that it replaces.
pub(crate) const SLACK: f64 = 1.0 + 1e-9;

/// The steps from cell to cell along a line. A step is diagonal where the line goes through a corner.
pub(crate) struct Line {
    signs: IVec3,
    /// When the line next crosses a cell border on each axis. It starts at 0 and ends at `duration`.
    crossings: I64Vec3,
    periods: I64Vec3,
    duration: i64,
}

impl Line {
    pub(crate) fn new(offset: IVec3) -> Self {
        let cells = offset.abs().max(IVec3::ONE).as_i64vec3();
        let half_periods = I64Vec3::new(cells.y * cells.z, cells.x * cells.z, cells.x * cells.y);
        let crossings = I64Vec3::select(offset.cmpeq(IVec3::ZERO), I64Vec3::MAX, half_periods);
        Self {
            signs: offset.signum(),
            crossings,
            periods: 2 * half_periods,
            duration: 2 * cells.element_product(),
        }
    }
}

impl Iterator for Line {
    /// A step, and when it is taken.
    type Item = (Direction, i64);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let time = self.crossings.min_element();
        if time > self.duration {
            return None;
        }
        let crossed = self.crossings.cmpeq(I64Vec3::splat(time));
        self.crossings += I64Vec3::select(crossed, self.periods, I64Vec3::ZERO);
        Some((Direction::towards(IVec3::select(crossed, self.signs, IVec3::ZERO)), time))
    }
}

/// The cost of the straight line from an open cell to another cell: its length in each cell times that
/// cell's weight. `None` if it touches a closed cell, even at a corner.
pub(crate) fn leg_cost(lattice: &Lattice, from: IVec3, to: IVec3) -> Option<f64> {
    let line = Line::new(to - from);
    let duration = line.duration;
    let (mut index, mut entered, mut weighted_time) = (lattice.shape.index(from), 0, 0.0);
    for (direction, time) in line {
        let next = lattice.neighbour(index, direction);
        let straight = direction.length() == 1.0;
        if !(lattice.is_open(next)
            && (straight || lattice.surroundings(index).legal_steps().contains(direction)))
        {
            return None;
        }
        // A stretch of equal weights is paid for once, at its end.
        if lattice.weight(next) != lattice.weight(index) {
            weighted_time += f64::from(lattice.weight(index)) * (time - entered) as f64;
            entered = time;
        }
        index = next;
    }
    weighted_time += f64::from(lattice.weight(index)) * (duration - entered) as f64;
    Some(weighted_time / duration as f64 * (to - from).as_dvec3().length())
}

/// Cuts across a path wherever a straight line is clear and costs no more.
///
/// `cells` lists every cell of the path, and is left with the ends of the new legs.
pub(crate) fn smooth(lattice: &Lattice, cells: &mut Vec<IVec3>) {
    let cost = |from, to| leg_cost(lattice, from, to).unwrap_or(f64::INFINITY);
    if cells.len() < 3 {
        return;
    }
    let (mut last, mut last_leg) = (1, cost(cells[0], cells[1]));
    for next in 2..cells.len() {
        let (shortcut, onward) = (cost(cells[last - 1], cells[next]), cost(cells[last], cells[next]));
        if shortcut <= (last_leg + onward) * SLACK {
            last_leg = shortcut;
        } else {
            (last, last_leg) = (last + 1, onward);
        }
        cells[last] = cells[next];
    }
    cells.truncate(last + 1);
}
