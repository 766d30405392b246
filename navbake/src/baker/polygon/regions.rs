//! Splits the surface into regions: connected, of one area, and nowhere above themselves.
//!
//! That is all that a triangulation with holes needs, so regions are as large as a flood can make them.
//! The flood takes a row at a time, which keeps it in the cache.

use std::ops::Range;

use navquery::AreaId;

use crate::baker::plan::{least, most};
use crate::baker::surface::{Direction, Erosion, Foothold, Surface};
use crate::baker::window::Window;

const OUTSIDE: u32 = u32::MAX;
/// The label of a foothold that is in no region yet is this, plus its area.
const UNCLAIMED: u32 = 1 << 30;

/// Labels that are searched for a seed at once.
const SCAN: usize = 32;

fn unclaimed(area: AreaId) -> u32 {
    UNCLAIMED + area.index() as u32
}

fn is_unclaimed(label: u32) -> bool {
    label as i32 >= UNCLAIMED as i32
}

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
    /// Footholds beside the flood with another floor still to be claimed below. That floor goes first, or the
    /// two would share their columns out in patches.
    postponed: Vec<u32>,
}

impl Regions {
    pub(in crate::baker) fn find(&mut self, surface: &Surface, erosion: &Erosion, window: &Window) {
        self.list.clear();
        self.members.clear();
        self.rim.clear();
        self.claimed.resize(window.side * window.side, f32::NAN);
        self.labels.clear();
        self.labels.extend(surface.footholds.iter().zip(erosion.clear()).map(|(foothold, is_clear)| {
            let belongs = foothold.is_standable() & window.owns(foothold.x, foothold.z) & is_clear;
            if belongs { unclaimed(foothold.area) } else { OUTSIDE }
        }));
        // Backwards, to start each column from its lowest floor.
        for end in (0..=self.labels.len()).rev().step_by(SCAN) {
            let block = end.saturating_sub(SCAN)..end;
            if self.labels[block.clone()].iter().fold(false, |any, &label| any | is_unclaimed(label)) {
                for seed in block.rev() {
                    if is_unclaimed(self.labels[seed]) {
                        self.flood(seed as u32, surface, window);
                    }
                }
            }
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
        let mut flood =
            Flood { label: self.list.len() as u32, wanted: unclaimed(area), heights: [height; 2] };
        let mut looked_from = first;
        self.postponed.push(seed);
        while let Some(start) = self.postponed.pop() {
            if self.labels[start as usize] == flood.wanted {
                self.claim_row(start, &mut flood, surface, window);
            }
            while let Some(&member) = self.members.get(looked_from) {
                looked_from += 1;
                for next in [surface.step(member, Direction::MinusZ), surface.step(member, Direction::PlusZ)]
                {
                    if self.label(next) != flood.wanted {
                        continue;
                    }
                    if is_above_unclaimed(next, &surface.footholds, &self.labels) {
                        self.postponed.push(next);
                    } else {
                        self.claim_row(next, &mut flood, surface, window);
                    }
                }
            }
        }
        let members = first..self.members.len();
        if members.len() > self.claimed.len() / 8 {
            self.claimed.fill(f32::NAN);
        } else {
            for foothold in self.members[first..].iter().map(|&member| surface.foothold(member)) {
                self.claimed[window.column(foothold.x, foothold.z)] = f32::NAN;
            }
        }
        self.list.push(Region { area, heights: flood.heights, members, rim: rim..self.rim.len() });
    }

    /// Claims a foothold and as much of its row as it can, but never lays the region over or right beside
    /// another storey of itself.
    #[inline(never)]
    fn claim_row(&mut self, start: u32, flood: &mut Flood, surface: &Surface, window: &Window) {
        let Foothold { x, z, height, .. } = *surface.foothold(start);
        let (x, side) = (usize::from(x), window.side);
        let (before, rest) = self.claimed[(usize::from(z) - 1) * side..].split_at_mut(side);
        let (middle, after) = rest[..2 * side].split_at_mut(side);
        let rows = Rows { before, middle, after, storey: window.headroom / 2.0 };
        if !rows.middle[x].is_nan() || [x - 1, x, x + 1].into_iter().any(|x| rows.clash(x, height)) {
            return;
        }
        let (footholds, labels) = (&surface.footholds[..], &mut self.labels[..surface.footholds.len()]);
        let is_upstairs = is_above_unclaimed(start, footholds, labels);
        let Flood { label, wanted, heights: [mut low, mut high] } = *flood;
        (rows.middle[x], labels[start as usize]) = (height, label);
        (low, high) = (least(height, low), most(height, high));
        self.members.push(start);
        for (direction, ahead) in [(Direction::MinusX, -1), (Direction::PlusX, 1)] {
            let (mut last, mut x) = (start, x);
            while let next = surface.step(last, direction)
                && labels.get(next as usize) == Some(&wanted)
            {
                if !is_upstairs && is_above_unclaimed(next, footholds, labels) {
                    self.postponed.push(next);
                    break;
                }
                let height = footholds[next as usize].height;
                x = x.wrapping_add_signed(ahead);
                // The columns beside this one were ahead of the last.
                if !rows.middle[x].is_nan() || rows.clash(x.wrapping_add_signed(ahead), height) {
                    break;
                }
                (rows.middle[x], labels[next as usize]) = (height, label);
                (low, high) = (least(height, low), most(height, high));
                self.members.push(next);
                last = next;
            }
            if direction == Direction::MinusX {
                self.rim.push((last, direction));
            }
        }
        flood.heights = [low, high];
    }
}

/// The region being flooded.
struct Flood {
    label: u32,
    /// The label of the footholds that it may claim.
    wanted: u32,
    heights: [f32; 2],
}

/// The heights claimed in three rows.
struct Rows<'a> {
    before: &'a [f32],
    middle: &'a mut [f32],
    after: &'a [f32],
    storey: f32,
}

impl Rows<'_> {
    /// Whether any of them is claimed at `x` by another storey.
    #[inline(always)]
    fn clash(&self, x: usize, height: f32) -> bool {
        let apart = |other: f32| (other - height).abs();
        most(apart(self.before[x]), most(apart(self.middle[x]), most(apart(self.after[x]), 0.0)))
            > self.storey
    }
}

#[inline(always)]
fn is_above_unclaimed(index: u32, footholds: &[Foothold], labels: &[u32]) -> bool {
    let below = index as usize + 1;
    footholds.get(below).is_some_and(|below| below.place() == footholds[index as usize].place())
        && is_unclaimed(labels[below])
}
