//! Jumps looked up in a table: JPS+, from Harabor and Grastien, "Improving Jump Point Search" (2014).
//!
//! A cell's jump follows from that of the next cell in the same direction. So the table fills in one sweep
//! for each direction, and a change spreads backwards from a cell only for as long as it alters something.

use glam::{IVec2, IVec3};

use super::jump_grid::{Jump, Jumps, parts};
use crate::grid::cells::{Direction, Directions, Lattice};

const STRAIGHT: Directions = Directions(Directions::FLAT.0 & Directions::STRAIGHT.0);
const DIAGONAL: Directions = Directions(Directions::FLAT.0 & !Directions::STRAIGHT.0);

/// Sixteen bytes for each cell.
#[derive(Clone)]
pub(crate) struct JumpTable(Vec<[Jump; 8]>);

impl JumpTable {
    pub(crate) fn new(lattice: &Lattice) -> Self {
        let count = lattice.shape.index_count() as u32;
        let mut table = Self(vec![[0; 8]; count as usize]);
        for direction in STRAIGHT.into_iter().chain(DIAGONAL) {
            let forwards = direction.step().dot(lattice.shape.strides) > 0;
            for count_up in 0..count {
                let cell = if forwards { count - 1 - count_up } else { count_up };
                table.0[cell as usize][column(direction)] = table.derive(lattice, cell, direction);
            }
        }
        table
    }

    /// Brings the table up to date after the cell at `position` has opened or closed.
    pub(crate) fn repair(&mut self, lattice: &Lattice, position: IVec3) {
        let centre = lattice.shape.index(position);
        let around =
            Directions::FLAT.or(Direction::NONE.into()).into_iter().map(|to| lattice.neighbour(centre, to));
        let mut changed = Vec::new();
        for direction in STRAIGHT {
            for cell in around.clone() {
                self.spread(lattice, cell, direction, |cell| changed.push(cell));
            }
        }
        changed.retain(|&cell| lattice.is_open(cell));
        for direction in DIAGONAL {
            let behind = changed.iter().map(|&cell| lattice.neighbour(cell, direction.reversed()));
            for cell in around.clone().chain(behind) {
                self.spread(lattice, cell, direction, |_| {});
            }
        }
    }

    /// Derives a jump again, and those behind it, until one stays as it was.
    fn spread(
        &mut self,
        lattice: &Lattice,
        mut cell: u32,
        direction: Direction,
        mut changed: impl FnMut(u32),
    ) {
        loop {
            let jump = self.derive(lattice, cell, direction);
            if jump == std::mem::replace(&mut self.0[cell as usize][column(direction)], jump) {
                return;
            }
            changed(cell);
            cell = lattice.neighbour(cell, direction.reversed());
        }
    }

    fn derive(&self, lattice: &Lattice, cell: u32, direction: Direction) -> Jump {
        if !lattice.is_open(cell) || !lattice.surroundings(cell).legal_steps().contains(direction) {
            return 0;
        }
        let next = lattice.neighbour(cell, direction);
        let stops_there = if STRAIGHT.contains(direction) {
            let side = Direction::towards(IVec3::Z.cross(direction.step()));
            let opens = |side| {
                !lattice.is_open(lattice.neighbour(cell, side))
                    && lattice.is_open(lattice.neighbour(next, side))
            };
            opens(side) || opens(side.reversed())
        } else {
            parts(direction).into_iter().any(|part| self.get(next, part) > 0)
        };
        match self.get(next, direction) {
            _ if stops_there => 1,
            onward @ 1.. => onward + 1,
            onward => onward - 1,
        }
    }

    #[inline]
    fn get(&self, cell: u32, direction: Direction) -> Jump {
        self.0[cell as usize][column(direction)]
    }
}

/// The flat directions are numbers 9 to 17, without 13.
#[inline]
fn column(direction: Direction) -> usize {
    (direction.number() - 9 - usize::from(direction.number() > 13)) % 8
}

impl Jumps for JumpTable {
    #[inline]
    fn straight(&self, _: &Lattice, cell: u32, _: IVec2, direction: Direction) -> Jump {
        self.get(cell, direction)
    }

    #[inline]
    fn diagonal(&self, _: &Lattice, cell: u32, direction: Direction) -> Jump {
        self.get(cell, direction)
    }
}
