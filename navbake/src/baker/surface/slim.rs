//! Erosion for an agent so slim that a barrier can stand between two clear footholds.
//!
//! Removing footholds is then not enough: the steps that a barrier blocks are cut, and each end of a cut step
//! remembers how far it gets.

use glam::Vec2;

use super::barriers::Barrier;
use super::erosion::{Erosion, Stop};
use super::{Direction, NOWHERE, Surface};
use crate::baker::window::Window;

/// The footholds round a square, each with the direction of the next. Some may be `NOWHERE`.
type Square = [(u32, Direction); 4];

pub(super) fn cut_blocked_steps(
    erosion: &mut Erosion,
    surface: &mut Surface,
    barriers: &[Barrier],
    window: &Window,
) {
    let mut cutter = Cutter { erosion, surface, window, stopped: Vec::new() };
    (0..).zip(barriers).for_each(|(index, barrier)| cutter.block_steps(index, barrier.foothold));
    barriers.iter().for_each(|barrier| cutter.fence_in_ends(barrier));
    for (foothold, direction) in cutter.stopped.clone() {
        cutter.widen_lone_cut(foothold, direction);
    }
    for (foothold, direction) in cutter.stopped.clone() {
        cutter.part_from_opposite(foothold, direction);
    }
    for (foothold, direction) in cutter.stopped {
        if erosion.is_clear(foothold) && erosion.is_clear(surface.step(foothold, direction)) {
            surface.cut(foothold, direction);
        }
    }
}

struct Cutter<'a> {
    erosion: &'a mut Erosion,
    surface: &'a Surface,
    window: &'a Window,
    /// Every step that stops short.
    stopped: Vec<(u32, Direction)>,
}

impl Cutter<'_> {
    fn step(&self, from: u32, direction: Direction) -> u32 {
        if from == NOWHERE { NOWHERE } else { self.surface.step(from, direction) }
    }

    fn record(&mut self, foothold: u32, direction: Direction, stop: Stop) {
        let earlier = &mut self.erosion.stops[foothold as usize][direction as usize];
        if stop.travel < earlier.travel {
            self.stopped.extend((earlier.travel == 1.0).then_some((foothold, direction)));
            *earlier = stop;
        }
    }

    fn block_steps(&mut self, barrier: u32, foothold: u32) {
        for direction in Direction::ALL {
            for (end, way) in [(foothold, direction), (self.step(foothold, direction), direction.opposite())]
            {
                if end != NOWHERE {
                    self.record(end, way, self.erosion.sweep(barrier, self.surface.foothold(end).at(), way));
                }
            }
        }
    }

    fn is_open(&self, from: u32, direction: Direction) -> bool {
        let to = self.step(from, direction);
        let gets_there =
            |end: u32, way: Direction| self.erosion.stops[end as usize][way as usize].travel == 1.0;
        self.erosion.is_clear(to)
            && self.erosion.is_clear(from)
            && gets_there(from, direction)
            && gets_there(to, direction.opposite())
    }

    /// The square to the left of a step.
    fn square(&self, start: u32, first: Direction) -> Square {
        let (second, fourth) = (self.step(start, first), self.step(start, first.left()));
        let third = self.step(second, first.left()).min(self.step(fourth, first));
        let (second, fourth) =
            (second.min(self.step(third, first.right())), fourth.min(self.step(third, first.opposite())));
        [(start, first), (second, first.left()), (third, first.opposite()), (fourth, first.right())]
    }

    /// A post, or the end of a wall, can reach into a square further than the steps round it show.
    fn fence_in_ends(&mut self, barrier: &Barrier) {
        for end in [barrier.segment.from, barrier.segment.to()] {
            let offset = end - self.surface.foothold(barrier.foothold).at();
            let first = match (offset.x >= 0.0, offset.y >= 0.0) {
                (true, true) => Direction::PlusX,
                (false, true) => Direction::PlusZ,
                (false, false) => Direction::MinusX,
                (true, false) => Direction::MinusZ,
            };
            let square = self.square(barrier.foothold, first);
            if offset.abs().max_element() <= 1.0 && self.is_exposed(&square, end) {
                self.fence_in(&square, end);
            }
        }
    }

    /// Whether a point comes much nearer than the radius to the walkable part of its square.
    fn is_exposed(&self, square: &Square, point: Vec2) -> bool {
        let is_open = |side: usize| self.is_open(square[side % 4].0, square[side % 4].1);
        let end_of = |corner: u32, direction: Direction| {
            self.surface.foothold(corner).at()
                + direction.vector() * self.erosion.stop(self.surface, corner, direction).travel
        };
        // Each run of joined corners is cut off from the rest of the square by one chord.
        let cuts_too_close = |first: usize| {
            let last = (first..first + 3).find(|&side| !is_open(side)).unwrap_or(first + 3);
            let (entry, exit) = (square[first], square[last % 4]);
            if !self.erosion.is_clear(exit.0) {
                return false;
            }
            let (from, to) = (end_of(exit.0, exit.1), end_of(entry.0, entry.1.left()));
            let radius = self.window.radius;
            (to - from).normalize_or_zero().perp_dot(point - from) + radius > radius.min(0.2)
        };
        let starts_run = |&first: &usize| self.erosion.is_clear(square[first].0) && !is_open(first + 3);
        (0..4).all(is_open) || (0..4).filter(starts_run).any(cuts_too_close)
    }

    /// Stops the steps round a square abreast of a point, which leaves a diamond-shaped hole that holds it.
    fn fence_in(&mut self, square: &Square, point: Vec2) {
        let half_width = self.window.radius.min(0.4);
        let inset = (1.5 * half_width).min(0.5);
        for &(corner, onward) in square {
            for way in [onward, onward.left()] {
                if self.erosion.is_clear(corner) {
                    let abreast = way.vector().dot(point - self.surface.foothold(corner).at());
                    let travel = abreast.clamp(inset, 1.0 - inset) - half_width;
                    self.record(corner, way, Stop::unexplained(travel.max(0.0)));
                }
            }
        }
    }

    /// One step cut on its own would make a hole with no area.
    fn widen_lone_cut(&mut self, foothold: u32, direction: Direction) {
        let [left, right] = [direction, direction.right()].map(|first| self.square(foothold, first));
        let open_sides = |square: &Square| square.iter().filter(|side| self.is_open(side.0, side.1)).count();
        if open_sides(&left) == 3 && open_sides(&right) == 3 {
            let travel = self.erosion.stop(self.surface, foothold, direction).travel + self.window.radius;
            self.fence_in(&left, self.surface.foothold(foothold).at() + direction.vector() * travel);
        }
    }

    /// Two footholds that face each other, each stopped by its own barrier, must not get past each other.
    fn part_from_opposite(&mut self, index: u32, direction: Direction) {
        let foothold = self.surface.foothold(index);
        if !self.erosion.is_clear(index) || !self.window.owns(foothold.x, foothold.z) {
            return;
        }
        let column = direction.column_after(self.window.column(foothold.x, foothold.z), self.window.side);
        for other in self.surface.in_column(column) {
            let is_level =
                (self.surface.foothold(other).height - foothold.height).abs() < self.window.headroom;
            if is_level
                && self.surface.foothold(other).is_standable()
                && self.erosion.is_clear(other)
                && !self.is_open(other, direction.opposite())
            {
                let ends = [(index, direction), (other, direction.opposite())];
                let travels = ends.map(|(end, way)| self.erosion.stop(self.surface, end, way).travel);
                let excess = travels[0] + travels[1] + 2.0 * self.window.margin - 1.0;
                for ((end, way), travel) in ends.into_iter().zip(travels).filter(|_| excess > 0.0) {
                    self.record(end, way, Stop::unexplained((travel - excess).max(0.0)));
                }
            }
        }
    }
}
