//! Splits the surface into regions: connected, of one area, and nowhere above themselves.
//!
//! That is all that a triangulation with holes needs, so regions are as large as a flood can make them.
//! The flood takes a row at a time, which keeps it in the cache.

use std::ops::Range;

use glam::Vec4;
use navquery::AreaId;

use crate::baker::surface::{Direction, Erosion, Foothold, Surface};
use crate::baker::window::Window;

const OUTSIDE: u32 = u32::MAX;
const UNCLAIMED: u32 = u32::MAX - 1;

pub(in crate::baker) struct Region {
    pub area: AreaId,
    /// Its lowest and highest foothold.
    pub heights: [f32; 2],
    members: Range<usize>,
    rim: Range<usize>,
}

#[derive(Default)]
pub(in crate::baker) struct Regions {
    pub list: Vec<Region>,
    /// Each foothold's region.
    labels: Vec<u32>,
    members: Vec<u32>,
    rim: Vec<(u32, Direction)>,
    /// For each column, the height of the region being flooded, or NaN.
    claimed: Vec<f32>,
    /// Footholds beside the flood, and those of them with another floor still to be claimed below.
    waiting: Vec<u32>,
    postponed: Vec<u32>,
}

impl Regions {
    pub(in crate::baker) fn find(&mut self, surface: &Surface, erosion: &Erosion, window: &Window) {
        self.list.clear();
        self.members.clear();
        self.rim.clear();
        self.claimed.resize(window.side * window.side + 1, f32::NAN);
        self.labels.clear();
        self.labels.extend(surface.footholds.iter().zip(erosion.clear()).map(|(foothold, is_clear)| {
            OUTSIDE - u32::from(foothold.is_standable() & window.owns(foothold.x, foothold.z) & is_clear)
        }));
        // Backwards, to start each column from its lowest floor.
        let mut end = self.labels.len();
        while let Some(seed) = self.labels[..end].iter().rposition(|&label| label == UNCLAIMED) {
            self.flood(seed as u32, surface, window);
            end = seed;
        }
    }

    /// The region of a foothold, if it is there and in one.
    #[inline]
    pub(super) fn of(&self, foothold: u32) -> Option<u32> {
        Some(self.label(foothold)).filter(|&label| label != OUTSIDE)
    }

    #[inline]
    fn label(&self, foothold: u32) -> u32 {
        self.labels.get(foothold as usize).copied().unwrap_or(OUTSIDE)
    }

    pub(super) fn members(&self, region: &Region) -> &[u32] {
        &self.members[region.members.clone()]
    }

    /// Each step along -x that leaves the region, and a few that do not. Every ring of its outline has one.
    pub(super) fn rim(&self, region: &Region) -> &[(u32, Direction)] {
        &self.rim[region.rim.clone()]
    }

    fn flood(&mut self, seed: u32, surface: &Surface, window: &Window) {
        let Foothold { area, height, .. } = *surface.foothold(seed);
        let (first, rim) = (self.members.len(), self.rim.len());
        let mut region = Region { area, heights: [height; 2], members: 0..0, rim: 0..0 };
        self.claim_row(seed, &mut region, surface, window);
        loop {
            match self.waiting.pop() {
                Some(next) if self.labels[next as usize] != UNCLAIMED => {}
                // The floor below goes first, or the two would share their columns out in patches.
                Some(next) if self.is_above_unclaimed(next, surface) => {
                    self.postponed.push(next);
                }
                Some(next) => self.claim_row(next, &mut region, surface, window),
                None => match self.postponed.pop() {
                    Some(upstairs) => self.claim_row(upstairs, &mut region, surface, window),
                    None => break,
                },
            }
        }
        (region.members, region.rim) = (first..self.members.len(), rim..self.rim.len());
        if region.members.len() > self.claimed.len() / 8 {
            self.claimed.fill(f32::NAN);
        } else {
            for foothold in self.members[first..].iter().map(|&member| surface.foothold(member)) {
                self.claimed[window.column(foothold.x, foothold.z)] = f32::NAN;
            }
        }
        self.list.push(region);
    }

    /// Claims a foothold and as much of its row as it can, and queues the rows beside that.
    fn claim_row(&mut self, start: u32, region: &mut Region, surface: &Surface, window: &Window) {
        let first = self.members.len();
        if !self.claim(start, region, surface, window) {
            return;
        }
        let is_upstairs = self.is_above_unclaimed(start, surface);
        for direction in [Direction::MinusX, Direction::PlusX] {
            let mut last = start;
            loop {
                let next = surface.step(last, direction);
                if self.label(next) != UNCLAIMED {
                    break;
                }
                if !is_upstairs && self.is_above_unclaimed(next, surface) {
                    self.postponed.push(next);
                    break;
                }
                if !self.claim(next, region, surface, window) {
                    break;
                }
                last = next;
            }
            if direction == Direction::MinusX {
                self.rim.push((last, direction));
            }
        }
        for &member in &self.members[first..] {
            for beside in [surface.step(member, Direction::MinusZ), surface.step(member, Direction::PlusZ)] {
                if self.labels.get(beside as usize) == Some(&UNCLAIMED) {
                    self.waiting.push(beside);
                }
            }
        }
    }

    #[inline]
    fn is_above_unclaimed(&self, index: u32, surface: &Surface) -> bool {
        let place = |foothold: &Foothold| u32::from(foothold.x) | u32::from(foothold.z) << 16;
        surface
            .footholds
            .get(index as usize + 1)
            .is_some_and(|below| place(below) == place(surface.foothold(index)))
            && self.labels[index as usize + 1] == UNCLAIMED
    }

    /// Adds a foothold, unless that would lay the region over or right beside another storey of itself.
    #[inline(always)]
    fn claim(&mut self, index: u32, region: &mut Region, surface: &Surface, window: &Window) -> bool {
        let Foothold { x, z, height, area, .. } = *surface.foothold(index);
        let (column, storey) = (window.column(x, z), window.headroom / 2.0);
        if area != region.area || !self.claimed[column].is_nan() {
            return false;
        }
        let [low, high] = region.heights;
        let heights = [if height < low { height } else { low }, if height > high { height } else { high }];
        if heights[1] - heights[0] > storey {
            let clashes = |middle: usize| {
                let row = Vec4::from_slice(&self.claimed[middle - 1..middle + 3]);
                (row - height).abs().cmpgt(Vec4::splat(storey)).bitmask() & 0b111 != 0
            };
            // One at a time in its own row, where a vector would wait for the last write.
            let is_apart = |other: usize| (self.claimed[other] - height).abs() > storey;
            if clashes(column - window.side)
                | clashes(column + window.side)
                | is_apart(column - 1)
                | is_apart(column + 1)
            {
                return false;
            }
        }
        region.heights = heights;
        self.claimed[column] = height;
        self.labels[index as usize] = self.list.len() as u32;
        self.members.push(index);
        true
    }
}
