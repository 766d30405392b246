//! Which cells can reach each other, kept exact while cells change.
//!
//! No step cuts a corner, so diagonals join nothing that straight steps don't. Labels are kept per run
//! of open cells along x rather than per cell, which keeps them small on a volume.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use glam::IVec3;

use super::{Directions, Lattice};

/// A longest stretch of open cells in a row.
#[derive(Clone, Copy)]
struct Run {
    start: u16,
    end: u16,
    island: u32,
}

/// A row, and the number of a run in it.
type RunId = (usize, usize);

#[derive(Clone)]
pub(crate) struct Islands {
    rows: Vec<Vec<Run>>,
    rows_per_layer: usize,
    next_island: u32,
}

impl Islands {
    const UNLABELLED: u32 = u32::MAX;

    pub(crate) fn new(lattice: &Lattice) -> Self {
        let run = |x: Range<u32>| Run { start: x.start as u16, end: x.end as u16, island: Self::UNLABELLED };
        let mut rows: Vec<Vec<Run>> =
            lattice.shape.rows().map(|row| lattice.runs(row).map(run).collect()).collect();
        rows.iter_mut().for_each(Vec::shrink_to_fit);
        let mut islands = Self { rows, rows_per_layer: lattice.shape.size.y as usize, next_island: 0 };
        for row in 0..islands.rows.len() {
            for number in 0..islands.rows[row].len() {
                if islands.rows[row][number].island == Self::UNLABELLED {
                    islands.label_from((row, number));
                }
            }
        }
        islands
    }

    /// The island of a cell inside the map, if it is open.
    pub(crate) fn island(&self, cell: IVec3) -> Option<u32> {
        self.run_at(cell).map(|(row, number)| self.rows[row][number].island)
    }

    /// The cell nearest to `target` on the island of the open cell `start`.
    pub(crate) fn nearest_reachable(&self, start: IVec3, target: IVec3) -> IVec3 {
        let island = self.island(start);
        let candidates = self.rows.iter().enumerate().flat_map(|(row, runs)| {
            let (y, z) = ((row % self.rows_per_layer) as i32, (row / self.rows_per_layer) as i32);
            runs.iter()
                .filter(move |run| Some(run.island) == island)
                .map(move |run| IVec3::new(target.x.clamp(run.start.into(), i32::from(run.end) - 1), y, z))
        });
        let distance = |cell: &IVec3| cell.as_dvec3().distance_squared(target.as_dvec3());
        candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(start)
    }

    /// Records that a closed cell has opened.
    pub(crate) fn open(&mut self, lattice: &Lattice, cell: IVec3) {
        let mut joined: Vec<u32> = open_sides(lattice, cell).filter_map(|side| self.island(side)).collect();
        let island = joined.pop().unwrap_or_else(|| self.new_island());
        if joined.iter().any(|&other| other != island) {
            for run in self.rows.iter_mut().flatten().filter(|run| joined.contains(&run.island)) {
                run.island = island;
            }
        }
        let (row, x) = (self.row_of(cell), cell.x as u16);
        let runs = &mut self.rows[row];
        let touching =
            runs.partition_point(|run| run.end < x)..runs.partition_point(|run| run.start <= x + 1);
        let start = runs[touching.clone()].first().map_or(x, |run| run.start.min(x));
        let end = runs[touching.clone()].last().map_or(x + 1, |run| run.end.max(x + 1));
        runs.splice(touching, [Run { start, end, island }]);
    }

    /// Records that an open cell has closed.
    pub(crate) fn close(&mut self, lattice: &Lattice, cell: IVec3) {
        let Some((row, number)) = self.run_at(cell) else { return };
        let (run, x) = (self.rows[row][number], cell.x as u16);
        let halves = [Run { end: x, ..run }, Run { start: x + 1, ..run }];
        self.rows[row].splice(number..=number, halves.into_iter().filter(|half| half.start < half.end));

        let sides: Vec<RunId> = open_sides(lattice, cell).filter_map(|side| self.run_at(side)).collect();
        for (position, &first) in sides.iter().enumerate() {
            for &second in &sides[..position] {
                if self.rows[first.0][first.1].island == self.rows[second.0][second.1].island {
                    self.split_if_apart(first, second);
                }
            }
        }
    }

    /// Floods from two runs in turn until they meet, or one runs dry and so is a new island. The work is
    /// that of the way round the closed cell, or of the smaller side.
    fn split_if_apart(&mut self, first: RunId, second: RunId) {
        let mut queues = [VecDeque::from([first]), VecDeque::from([second])];
        let mut seen = [HashSet::from([first]), HashSet::from([second])];
        let mut side = 0;
        while let Some(run) = queues[side].pop_front() {
            for next in self.touching(run) {
                if seen[1 - side].contains(&next) {
                    return;
                }
                if seen[side].insert(next) {
                    queues[side].push_back(next);
                }
            }
            side = 1 - side;
        }
        let island = self.new_island();
        for &(row, number) in &seen[side] {
            self.rows[row][number].island = island;
        }
    }

    fn label_from(&mut self, seed: RunId) {
        let island = self.new_island();
        let mut pending = vec![seed];
        while let Some((row, number)) = pending.pop() {
            if self.rows[row][number].island == Self::UNLABELLED {
                self.rows[row][number].island = island;
                let unlabelled = |&(row, number): &RunId| self.rows[row][number].island == Self::UNLABELLED;
                pending.extend(self.touching((row, number)).filter(unlabelled));
            }
        }
    }

    /// The runs in neighbouring rows that share a face with a run.
    fn touching(&self, (row, number): RunId) -> impl Iterator<Item = RunId> {
        let (run, layer) = (self.rows[row][number], self.rows_per_layer);
        let neighbours = [
            (row % layer > 0).then(|| row - 1),
            (row % layer + 1 < layer).then(|| row + 1),
            row.checked_sub(layer),
            (row + layer < self.rows.len()).then(|| row + layer),
        ];
        neighbours.into_iter().flatten().flat_map(move |row| {
            let runs = &self.rows[row];
            (runs.partition_point(|other| other.end <= run.start)..runs.len())
                .take_while(move |&number| runs[number].start < run.end)
                .map(move |number| (row, number))
        })
    }

    fn row_of(&self, cell: IVec3) -> usize {
        cell.z as usize * self.rows_per_layer + cell.y as usize
    }

    fn run_at(&self, cell: IVec3) -> Option<RunId> {
        let (row, x) = (self.row_of(cell), cell.x as u16);
        let number = self.rows[row].partition_point(|run| run.end <= x);
        (self.rows[row].get(number)?.start <= x).then_some((row, number))
    }

    fn new_island(&mut self) -> u32 {
        self.next_island = self.next_island.wrapping_add(1);
        self.next_island
    }
}

fn open_sides(lattice: &Lattice, cell: IVec3) -> impl Iterator<Item = IVec3> {
    lattice
        .surroundings(lattice.shape.index(cell))
        .and(Directions::STRAIGHT)
        .into_iter()
        .map(move |side| cell + side.step())
}
