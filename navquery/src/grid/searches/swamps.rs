//! Swamps: the cells that a path needs only if it starts or ends near them.
//!
//! The idea is from Pochter, Zohar, Rosenschein and Felner, "Search Space Reduction Using Swamp Hierarchies"
//! (2010). Here a room keeps one cheapest way between each two of its doors, and the rest of it is its swamp:
//!
//! ```text
//! ####D######
//! #~~~..~~~~#     D  a door: a cell with a step out of the room
//! #~~~.~....D     .  on a kept way
//! #~~~...~~~#     ~  swamp
//! ####D######
//! ```
//!
//! A path that only passes through the room can swap its stretch there for a kept way at no extra cost. That
//! holds for any weights and any division into rooms, so an edit never has to divide the grid again.

use glam::IVec3;

use super::rooms::{NO_ROOM, find_rooms};
use super::{Frontier, Problem, Space, Visit};
use crate::grid::cells::{Bits, Directions, Lattice};

/// Each door takes a search of its room, so a room with more than this is left with no swamp.
const MOST_DOORS: usize = 64;

#[derive(Clone)]
pub(crate) struct Swamps {
    /// The cells of each room, some of which may have closed since.
    rooms: Vec<Vec<u32>>,
    /// By cell. One that was closed when the rooms were found has none, and is never swamp.
    room_of: Vec<u32>,
    is_swamp: Bits,
}

impl Swamps {
    pub(crate) fn new(lattice: &Lattice) -> Self {
        let (rooms, count) = (find_rooms(lattice), lattice.shape.index_count());
        let mut room_of = vec![NO_ROOM; count];
        for (room, cells) in (0..).zip(&rooms) {
            cells.iter().for_each(|&cell| room_of[cell as usize] = room);
        }
        let (mut swamps, mut frontier) =
            (Self { rooms, room_of, is_swamp: Bits::zeros(count) }, Frontier::default());
        (0..swamps.rooms.len() as u32).for_each(|room| swamps.mark(lattice, room, &mut frontier));
        swamps
    }

    /// Marks again the rooms in which a changed cell may have changed a step.
    pub(crate) fn repair(&mut self, lattice: &Lattice, position: IVec3) {
        let (cell, mut frontier) = (lattice.shape.index(position), Frontier::default());
        let around = Directions::FLAT.into_iter().map(|step| lattice.neighbour(cell, step)).chain([cell]);
        let mut rooms: Vec<u32> =
            around.map(|cell| self.room_of[cell as usize]).filter(|&room| room != NO_ROOM).collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms.into_iter().for_each(|room| self.mark(lattice, room, &mut frontier));
    }

    /// The problem with no steps into swamps, but for those of its ends' rooms.
    pub(crate) fn skipped_by<'a>(&'a self, problem: &Problem<'a>) -> impl Space {
        let end_rooms = [problem.start, problem.goal].map(|cell| self.room_of[cell as usize]);
        let allows = move |cell| !self.is_swamp.get(cell) || end_rooms.contains(&self.room_of[cell as usize]);
        Restricted { problem: *problem, allows }
    }

    /// Works out which of a room's cells are swamp.
    fn mark(&mut self, lattice: &Lattice, room: u32, frontier: &mut Frontier) {
        let cells = &self.rooms[room as usize];
        let inside = |cell: u32| self.room_of[cell as usize] == room;
        let leads_out =
            |cell| lattice.steps(cell).into_iter().any(|step| !inside(lattice.neighbour(cell, step)));
        let doors: Vec<u32> =
            cells.iter().copied().filter(|&cell| lattice.is_open(cell) && leads_out(cell)).collect();
        cells.iter().for_each(|&cell| self.is_swamp.set(cell, doors.len() <= MOST_DOORS));
        if doors.len() > MOST_DOORS {
            return;
        }
        for (number, &door) in doors.iter().enumerate() {
            self.is_swamp.set(door, false);
            if number > 0 {
                let problem = Problem::from_root(lattice, lattice.shape.position(door));
                super::flood(&Restricted { problem, allows: inside }, frontier, f64::INFINITY);
            }
            for &other in doors[..number].iter().filter(|&&other| frontier.nodes.get(other).expanded) {
                frontier.nodes.ancestry(other).for_each(|cell| self.is_swamp.set(cell, false));
            }
        }
    }
}

/// A problem in which only some cells may be entered.
struct Restricted<'a, F> {
    problem: Problem<'a>,
    allows: F,
}

impl<F: Fn(u32) -> bool + Copy> Space for Restricted<'_, F> {
    type Position = IVec3;

    fn node_count(&self) -> usize {
        self.problem.node_count()
    }

    fn start(&self) -> u32 {
        self.problem.start
    }

    fn goal(&self) -> u32 {
        self.problem.goal
    }

    fn position(&self, cell: u32) -> IVec3 {
        self.problem.position(cell)
    }

    #[inline]
    fn estimate(&self, position: IVec3) -> f64 {
        self.problem.estimate(position)
    }

    #[inline]
    fn for_each_step(&self, visit: Visit, mut step: impl FnMut(Visit, IVec3)) {
        self.problem.for_each_step(visit, |next, position| {
            if (self.allows)(next.cell) {
                step(next, position);
            }
        });
    }

    fn reversed(&self) -> Self {
        Self { problem: self.problem.reversed(), allows: self.allows }
    }
}
