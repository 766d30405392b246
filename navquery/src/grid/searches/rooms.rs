//! Divides a grid into rooms, by a watershed on the distance from walls.
//!
//! Rooms grow from their middles outwards. Two that meet become one, unless they meet in a doorway: a place
//! that is narrow, and much narrower than both.

use std::cmp::Reverse;

use crate::grid::cells::{Directions, Lattice};

/// The room of a cell that has none.
pub(super) const NO_ROOM: u32 = u32::MAX;

/// The most clearance that a doorway has, which makes it 8 cells wide. The ways through a wider opening would
/// cover most of the rooms on both sides of it.
const DOORWAY: u16 = 4;

/// The cells of each room.
pub(super) fn find_rooms(lattice: &Lattice) -> Vec<Vec<u32>> {
    let clearances = clearances(lattice);
    let clearance = |cell: u32| clearances[cell as usize];
    let mut cells: Vec<u32> = (0..clearances.len() as u32).filter(|&cell| lattice.is_open(cell)).collect();
    cells.sort_by_key(|&cell| Reverse(clearance(cell)));

    // Each cell links to another of its room, and so on to the room's middle, which links to itself.
    let mut links = vec![NO_ROOM; clearances.len()];
    for &cell in &cells {
        let is_doorway_to = |middle| clearance(cell) <= DOORWAY && clearance(middle) >= 2 * clearance(cell);
        links[cell as usize] = cell;
        // A cell joins the room that it climbs to most steeply, or a room would creep along its neighbour's walls.
        let sides = lattice
            .steps(cell)
            .and(Directions::STRAIGHT)
            .into_iter()
            .map(|side| lattice.neighbour(cell, side));
        for neighbour in sides.clone().max_by_key(|&side| clearance(side)).into_iter().chain(sides) {
            if links[neighbour as usize] != NO_ROOM {
                let mut middles = [cell, neighbour].map(|cell| middle_of(&mut links, cell));
                middles.sort_by_key(|&middle| clearance(middle));
                if !is_doorway_to(middles[0]) {
                    links[middles[0] as usize] = middles[1];
                }
            }
        }
    }
    let mut members: Vec<(u32, u32)> =
        cells.iter().map(|&cell| (middle_of(&mut links, cell), cell)).collect();
    members.sort_unstable();
    members.chunk_by(|a, b| a.0 == b.0).map(|room| room.iter().map(|&(_, cell)| cell).collect()).collect()
}

/// Follows the links, and halves them on the way.
fn middle_of(links: &mut [u32], mut cell: u32) -> u32 {
    while links[cell as usize] != cell {
        links[cell as usize] = links[links[cell as usize] as usize];
        cell = links[cell as usize];
    }
    cell
}

/// How many steps each cell is from a closed one, by one sweep down the grid and one back.
fn clearances(lattice: &Lattice) -> Vec<u16> {
    let count = lattice.shape.index_count() as u32;
    let mut clearances: Vec<u16> =
        (0..count).map(|cell| if lattice.is_open(cell) { u16::MAX } else { 0 }).collect();
    for cell in (0..count).chain((0..count).rev()).filter(|&cell| lattice.is_open(cell)) {
        let around =
            Directions::FLAT.into_iter().map(|step| clearances[lattice.neighbour(cell, step) as usize]);
        clearances[cell as usize] = around.fold(u16::MAX, u16::min).saturating_add(1);
    }
    clearances
}
