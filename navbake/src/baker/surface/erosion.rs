//! Keeps the agent's radius from every barrier.
//!
//! Each foothold near a barrier learns which one is nearest. Barriers spread from step to step, as in
//! Danielsson's distance transform, so they never reach another floor, and they stop at the radius, so open
//! ground costs nothing. The distance itself is exact, and so is the point where a step meets the radius.

use glam::Vec2;

use super::barriers::{Barrier, Barriers};
use super::{Direction, NOWHERE, Surface};
use crate::baker::plan::Segment;
use crate::baker::window::Window;

#[derive(Clone, Copy)]
struct Nearest {
    distance_squared: f32,
    barrier: u32,
}

/// Where a step meets the radius of a barrier.
#[derive(Clone, Copy)]
pub(in crate::baker) struct Stop {
    pub travel: f32,
    barrier: u32,
}

const NO_STOP: Stop = Stop { travel: 1.0, barrier: NOWHERE };

#[derive(Default)]
pub(in crate::baker) struct Erosion {
    nearest: Vec<Nearest>,
    segments: Vec<Segment>,
    /// For a slim agent only: the stops on each foothold's four steps.
    stops: Vec<[Stop; 4]>,
    queue: Vec<u32>,
    radius: f32,
    least_squared: f32,
}

impl Erosion {
    pub(in crate::baker) fn erode(&mut self, surface: &mut Surface, found: &Barriers, window: &Window) {
        let barriers = &found.found;
        self.radius = window.radius;
        self.least_squared = (window.radius + window.margin).powi(2);
        self.nearest.clear();
        self.nearest
            .resize(surface.footholds.len(), Nearest { distance_squared: f32::INFINITY, barrier: NOWHERE });
        self.segments.clear();
        self.segments.extend(barriers.iter().map(|barrier| barrier.segment));
        self.spread(surface, barriers);
        for &foothold in &found.hemmed_in {
            self.nearest[foothold as usize].distance_squared = 0.0;
        }
        self.stops.clear();
        if window.is_slim() {
            self.stops.resize(surface.footholds.len(), [NO_STOP; 4]);
            self.cut_blocked_steps(surface, barriers);
            self.fence_in_thin_ends(surface, barriers);
        }
    }

    /// Whether a foothold is there, and far enough from every barrier.
    #[inline]
    pub(in crate::baker) fn is_clear(&self, foothold: u32) -> bool {
        self.nearest
            .get(foothold as usize)
            .is_some_and(|nearest| nearest.distance_squared >= self.least_squared)
    }

    /// Whether each foothold is far enough from every barrier.
    pub(in crate::baker) fn clear(&self) -> impl Iterator<Item = bool> {
        self.nearest.iter().map(|nearest| nearest.distance_squared >= self.least_squared)
    }

    fn spread(&mut self, surface: &Surface, barriers: &[Barrier]) {
        self.queue.clear();
        for (barrier, found) in (0..).zip(barriers) {
            self.offer(found.foothold, surface.foothold(found.foothold).at(), barrier);
        }
        // Every barrier gets one step of its own, or a nearer one in the same cell would hide it.
        self.queue.clear();
        for (barrier, found) in (0..).zip(barriers) {
            self.offer_around(surface, found.foothold, barrier);
        }
        let mut next = 0;
        while let Some(&foothold) = self.queue.get(next) {
            self.offer_around(surface, foothold, self.nearest[foothold as usize].barrier);
            next += 1;
        }
    }

    #[inline(always)]
    fn offer_around(&mut self, surface: &Surface, foothold: u32, barrier: u32) {
        let at = surface.foothold(foothold).at();
        for direction in Direction::ALL {
            let neighbour = surface.step(foothold, direction);
            if neighbour != NOWHERE {
                self.offer(neighbour, at + direction.vector(), barrier);
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, foothold: u32, at: Vec2, barrier: u32) {
        let distance_squared = self.segments[barrier as usize].distance_squared(at);
        let nearest = &mut self.nearest[foothold as usize];
        if distance_squared < nearest.distance_squared - 1e-4 {
            *nearest = Nearest { distance_squared, barrier };
            if distance_squared < self.least_squared {
                self.queue.push(foothold);
            }
        }
    }

    #[inline]
    fn sweep(&self, barrier: u32, start: Vec2, direction: Direction) -> Stop {
        let Some(segment) = self.segments.get(barrier as usize) else { return NO_STOP };
        Stop { travel: segment.sweep(start, direction.vector(), self.radius), barrier }
    }

    fn record_stop(&mut self, foothold: u32, direction: Direction, stop: Stop) {
        let earlier = &mut self.stops[foothold as usize][direction as usize];
        if stop.travel < earlier.travel {
            *earlier = stop;
        }
    }

    fn cut_blocked_steps(&mut self, surface: &mut Surface, barriers: &[Barrier]) {
        for (barrier, found) in (0..).zip(barriers) {
            let foothold = surface.foothold(found.foothold);
            for direction in Direction::ALL {
                self.record_stop(found.foothold, direction, self.sweep(barrier, foothold.at(), direction));
                let (other, back) = (surface.step(found.foothold, direction), direction.opposite());
                if other != NOWHERE {
                    self.record_stop(other, back, self.sweep(barrier, surface.foothold(other).at(), back));
                }
            }
        }
        for found in barriers {
            for direction in Direction::ALL {
                let is_blocked = self.stops[found.foothold as usize][direction as usize].travel < 1.0;
                let other = surface.step(found.foothold, direction);
                if is_blocked && self.is_clear(found.foothold) && self.is_clear(other) {
                    surface.cut(found.foothold, direction);
                }
            }
        }
    }

    /// A post or the end of a wall can stand between four footholds and block none of the steps around it.
    /// Cutting those steps abreast of it leaves a diamond-shaped hole that holds it.
    fn fence_in_thin_ends(&mut self, surface: &mut Surface, barriers: &[Barrier]) {
        for found in barriers {
            for end in [found.segment.from, found.segment.to()] {
                let offset = end - surface.foothold(found.foothold).at();
                if offset.abs().max_element() > 0.505 {
                    continue;
                }
                let first = match (offset.x >= 0.0, offset.y >= 0.0) {
                    (true, true) => Direction::PlusX,
                    (false, true) => Direction::PlusZ,
                    (false, false) => Direction::MinusX,
                    (true, false) => Direction::MinusZ,
                };
                let square = square(surface, found.foothold, first);
                if self.is_exposed(surface, &square, end) {
                    self.fence_in(surface, &square, end);
                }
            }
        }
    }

    /// Whether a point comes much nearer than the radius to the walkable part of its square.
    fn is_exposed(&self, surface: &Surface, square: &[(u32, Direction); 4], point: Vec2) -> bool {
        let is_open = |side: usize| {
            let (corner, direction) = square[side % 4];
            self.is_clear(corner) && self.is_clear(surface.step(corner, direction))
        };
        let end_of = |corner: u32, direction: Direction| {
            surface.foothold(corner).at() + direction.vector() * self.stop(surface, corner, direction).travel
        };
        // Each run of joined corners is cut off from the rest of the square by one chord.
        let cuts_too_close = |first: usize| {
            let last = (first..first + 3).find(|&side| !is_open(side)).unwrap_or(first + 3);
            let (entry, exit) = (square[first], square[last % 4]);
            if !self.is_clear(exit.0) {
                return false;
            }
            let (from, to) = (end_of(exit.0, exit.1), end_of(entry.0, entry.1.left()));
            (to - from).normalize_or_zero().perp_dot(point - from) + self.radius > 0.2
        };
        (0..4).all(is_open)
            || (0..4)
                .filter(|&first| self.is_clear(square[first].0) && !is_open(first + 3))
                .any(cuts_too_close)
    }

    fn fence_in(&mut self, surface: &mut Surface, square: &[(u32, Direction); 4], point: Vec2) {
        let half_width = self.radius.min(0.4);
        for (side, &(corner, direction)) in square.iter().enumerate() {
            let (next, back) = (square[(side + 1) % 4].0, direction.opposite());
            for (end, way) in [(corner, direction), (next, back)] {
                if self.is_clear(end) {
                    let abreast = way.vector().dot(point - surface.foothold(end).at());
                    let travel = abreast.clamp(half_width, 1.0 - half_width) - half_width;
                    self.record_stop(end, way, Stop { travel, barrier: NOWHERE });
                }
            }
            if self.is_clear(corner) && self.is_clear(surface.step(corner, direction)) {
                surface.cut(corner, direction);
            }
        }
    }

    /// Where the mesh ends on the way from a clear foothold towards one that is not.
    #[inline]
    pub(in crate::baker) fn stop(&self, surface: &Surface, index: u32, direction: Direction) -> Stop {
        let start = surface.foothold(index).at();
        let mut first = self.stops.get(index as usize).map_or(NO_STOP, |stops| stops[direction as usize]);
        for end in [surface.step(index, direction), index] {
            if let Some(nearest) =
                self.nearest.get(end as usize).filter(|nearest| nearest.barrier != first.barrier)
            {
                let stop = self.sweep(nearest.barrier, start, direction);
                first = if stop.travel < first.travel { stop } else { first };
            }
        }
        first
    }

    /// The way straight out from the barrier behind a stop, or zero.
    pub(in crate::baker) fn normal(&self, stop: Stop, at: Vec2) -> Vec2 {
        let segment = self.segments.get(stop.barrier as usize);
        segment.map_or(Vec2::ZERO, |segment| (at - segment.nearest(at)).normalize_or_zero())
    }

    /// Whether a point keeps the radius from every barrier known within two steps of a foothold.
    pub(in crate::baker) fn is_point_clear(&self, surface: &Surface, near: u32, point: Vec2) -> bool {
        let around = |index: u32| surface.steps[index as usize].into_iter().filter(|&other| other != NOWHERE);
        let least = (self.radius - 0.1).max(self.radius / 2.0).powi(2);
        around(near)
            .flat_map(|index| around(index).chain([index]))
            .filter_map(|index| self.segments.get(self.nearest[index as usize].barrier as usize))
            .all(|segment| segment.distance_squared(point) >= least)
    }
}

/// The footholds round the square to the left of a step, each with the direction of the next.
fn square(surface: &Surface, start: u32, first: Direction) -> [(u32, Direction); 4] {
    let step = |from: u32, way| if from == NOWHERE { NOWHERE } else { surface.step(from, way) };
    let (second, fourth) = (step(start, first), step(start, first.left()));
    let third = step(second, first.left()).min(step(fourth, first));
    [(start, first), (second, first.left()), (third, first.opposite()), (fourth, first.right())]
}
