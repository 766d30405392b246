//! Keeps the agent's radius from every barrier.
//!
//! Each foothold near a barrier learns which one is nearest. Barriers spread from step to step, as in
//! Danielsson's distance transform, so they never reach another floor, and they stop at the radius, so open
//! ground costs nothing. The distance itself is exact, and so is the point where a step meets the radius.

use glam::Vec2;

use super::barriers::{Barrier, Barriers};
use super::{Direction, NOWHERE, Surface, slim};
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

impl Stop {
    /// A stop that no one barrier accounts for.
    pub(super) const fn unexplained(travel: f32) -> Self {
        Self { travel, barrier: NOWHERE }
    }
}

const NO_STOP: Stop = Stop::unexplained(1.0);

#[derive(Default)]
pub(in crate::baker) struct Erosion {
    nearest: Vec<Nearest>,
    segments: Vec<Segment>,
    /// For a slim agent only: the stops on each foothold's four steps.
    pub(super) stops: Vec<[Stop; 4]>,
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
            slim::cut_blocked_steps(self, surface, barriers, window);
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
    pub(super) fn sweep(&self, barrier: u32, start: Vec2, direction: Direction) -> Stop {
        let Some(segment) = self.segments.get(barrier as usize) else { return NO_STOP };
        Stop { travel: segment.sweep(start, direction.vector(), self.radius), barrier }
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
                if stop.travel < first.travel {
                    first = stop;
                } else if first.barrier == NOWHERE && first.travel == 1.0 && !self.is_clear(end) {
                    // The sample is at the radius itself, as on a level that is built on the grid.
                    first.barrier = nearest.barrier;
                }
            }
        }
        first
    }

    #[inline]
    pub(in crate::baker) fn barrier_behind(&self, stop: Stop) -> Option<Segment> {
        self.segments.get(stop.barrier as usize).copied()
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
