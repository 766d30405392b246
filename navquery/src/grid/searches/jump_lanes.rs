//! Jumps found by scanning a word of cells at a time.
//!
//! This is the block scanning of Harabor and Grastien, "Improving Jump Point Search" (2014). The grid's
//! bits are kept four times, laid out along each straight direction, so that one scan serves them all.

use glam::{IVec2, IVec3, Vec3Swizzles};

use super::jump_grid::{Jump, Jumps};
use crate::grid::cells::{Bits, Direction, Directions, Lattice};

/// The grid with its cells in the order in which one direction meets them.
#[derive(Clone)]
struct Lane {
    open: Bits,
    /// The bit of cell (0, 0), and the change in it for a step along each axis.
    first: i32,
    strides: IVec2,
    /// From a bit to the one beside it in the next lane.
    sideways: u32,
}

impl Lane {
    fn new(lattice: &Lattice, direction: Direction) -> Self {
        let (padded, step) = (lattice.shape.size.xy() + 2, direction.step().xy());
        let forward = if step.x != 0 { IVec2::new(1, padded.x) } else { IVec2::new(padded.y, 1) };
        let (first, strides) = match step.element_sum() {
            1 => (forward.element_sum(), forward),
            _ => (padded.element_product() - 1 - forward.element_sum(), -forward),
        };
        let open = Bits::zeros(lattice.shape.index_count());
        let mut lane = Self { open, first, strides, sideways: forward.max_element() as u32 };
        for row in lattice.shape.rows() {
            for x in lattice.runs(row).flatten() {
                lane.open.set(lane.bit(IVec2::new(x as i32, row.y)), true);
            }
        }
        lane
    }

    #[inline]
    fn bit(&self, position: IVec2) -> u32 {
        (self.first + position.dot(self.strides)) as u32
    }

    /// A jump point is where a cell to one side is open and the one before it was closed.
    #[inline]
    fn scan(&self, position: IVec2) -> Jump {
        const LOOKED_AT: u64 = (1 << Bits::WINDOW) - 2;
        let start = self.bit(position);
        let mut at = start;
        loop {
            let (left, right) = (self.open.window(at - self.sideways), self.open.window(at + self.sideways));
            let walls = !self.open.window(at);
            let stops = (walls | left & !(left << 1) | right & !(right << 1)) & LOOKED_AT;
            if stops != 0 {
                let distance = (at - start + stops.trailing_zeros()) as Jump;
                return if walls >> stops.trailing_zeros() & 1 == 1 { 1 - distance } else { distance };
            }
            at += Bits::WINDOW - 1;
        }
    }
}

/// Half a byte for each cell.
#[derive(Clone)]
pub(crate) struct Lanes([Lane; 4]);

impl Lanes {
    pub(crate) fn new(lattice: &Lattice) -> Self {
        Self(
            [IVec3::NEG_Y, IVec3::NEG_X, IVec3::X, IVec3::Y]
                .map(|step| Lane::new(lattice, Direction::towards(step))),
        )
    }

    pub(crate) fn set_open(&mut self, position: IVec3, open: bool) {
        for lane in &mut self.0 {
            lane.open.set(lane.bit(position.xy()), open);
        }
    }
}

impl Jumps for Lanes {
    #[inline]
    fn straight(&self, _: &Lattice, _: u32, position: IVec2, direction: Direction) -> Jump {
        debug_assert!(Directions::STRAIGHT.contains(direction));
        // The straight directions are numbers 10, 12, 14 and 16.
        self.0[(direction.number() - 10) / 2 % 4].scan(position)
    }

    /// Nothing is known ahead, so every cell of a diagonal is a place to look from.
    #[inline]
    fn diagonal(&self, lattice: &Lattice, cell: u32, direction: Direction) -> Jump {
        let next = lattice.neighbour(cell, direction);
        let across = direction.step().x;
        let spanned = [next, cell.wrapping_add_signed(across), next.wrapping_add_signed(-across)];
        Jump::from(spanned.into_iter().all(|cell| lattice.is_open(cell)))
    }
}
