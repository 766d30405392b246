//! Splits the surface into regions: connected, of one area, and nowhere above themselves.
//!
//! That is all that a triangulation with holes needs, so regions are as large as a flood can make them.

use std::ops::Range;

use navquery::AreaId;

use crate::baker::surface::{Direction, Erosion, Foothold, Surface};
use crate::baker::window::Window;

const OUTSIDE: u32 = u32::MAX;
const UNCLAIMED: u32 = u32::MAX - 1;

pub(in crate::baker) struct Region {
    pub area: AreaId,
    /// Its lowest and highest foothold.
    pub heights: [f32; 2],
    /// Nearly all of it is under the back of a face.
    pub buried: bool,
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
    postponed: Vec<u32>,
}

impl Regions {
    pub(in crate::baker) fn find(&mut self, surface: &Surface, erosion: &Erosion, window: &Window) {
        self.list.clear();
        self.members.clear();
        self.rim.clear();
        self.claimed.clear();
        self.claimed.resize(window.side * window.side, f32::NAN);
        self.labels.clear();
        self.labels.extend((0..).zip(&surface.footholds).map(|(index, foothold)| {
            let counts =
                foothold.is_standable() & window.owns(foothold.x, foothold.z) & erosion.is_clear(index);
            if counts { UNCLAIMED } else { OUTSIDE }
        }));
        // Backwards, to start each column from its lowest floor.
        for seed in (0..self.labels.len()).rev() {
            if self.labels[seed] == UNCLAIMED {
                self.flood(seed as u32, surface, window);
            }
        }
    }

    /// The region of a foothold, if it is there and in one.
    #[inline]
    pub(super) fn of(&self, foothold: u32) -> Option<u32> {
        self.labels.get(foothold as usize).copied().filter(|&label| label != OUTSIDE)
    }

    pub(super) fn members(&self, region: &Region) -> &[u32] {
        &self.members[region.members.clone()]
    }

    /// Every step that leaves the region, and a few that do not.
    pub(super) fn rim(&self, region: &Region) -> &[(u32, Direction)] {
        &self.rim[region.rim.clone()]
    }

    fn flood(&mut self, seed: u32, surface: &Surface, window: &Window) {
        let Foothold { area, height, .. } = *surface.foothold(seed);
        let (first, rim) = (self.members.len(), self.rim.len());
        let mut region = Region { area, heights: [height; 2], buried: false, members: 0..0, rim: 0..0 };
        self.claim(seed, &mut region, surface, window);
        let mut next = first;
        loop {
            while let Some(&member) = self.members.get(next) {
                self.spread_from(member, &mut region, surface, window);
                next += 1;
            }
            let Some(upstairs) = self.postponed.pop() else { break };
            self.claim(upstairs, &mut region, surface, window);
        }
        let mut buried = 0;
        for &member in &self.members[first..] {
            let foothold = surface.foothold(member);
            self.claimed[window.column(foothold.x, foothold.z)] = f32::NAN;
            buried += usize::from(foothold.buried);
        }
        (region.members, region.rim) = (first..next, rim..self.rim.len());
        // A ray that grazes an edge counts a face twice, so a few footholds may disagree.
        region.buried = buried * 100 >= (next - first) * 97;
        self.list.push(region);
    }

    #[inline]
    fn spread_from(&mut self, member: u32, region: &mut Region, surface: &Surface, window: &Window) {
        let label = self.list.len() as u32;
        for direction in Direction::ALL {
            let neighbour = surface.foothold(member).step(direction);
            let joined = match self.labels.get(neighbour as usize) {
                Some(&UNCLAIMED) if self.is_above_unclaimed(neighbour, surface) => {
                    // The floor below goes first, or the two would share their columns out in patches.
                    self.postponed.push(neighbour);
                    false
                }
                Some(&UNCLAIMED) => self.claim(neighbour, region, surface, window),
                other => other == Some(&label),
            };
            if !joined {
                self.rim.push((member, direction));
            }
        }
    }

    #[inline]
    fn is_above_unclaimed(&self, index: u32, surface: &Surface) -> bool {
        let place = |foothold: &Foothold| (foothold.x, foothold.z);
        self.labels.get(index as usize + 1) == Some(&UNCLAIMED)
            && place(surface.foothold(index)) == place(surface.foothold(index + 1))
    }

    /// Adds a foothold, unless that would lay the region over or right beside another storey of itself.
    #[inline]
    fn claim(&mut self, index: u32, region: &mut Region, surface: &Surface, window: &Window) -> bool {
        let Foothold { x, z, height, area, .. } = *surface.foothold(index);
        let column = window.column(x, z);
        if area != region.area || !self.claimed[column].is_nan() {
            return false;
        }
        let [low, high] = region.heights;
        let heights = [if height < low { height } else { low }, if height > high { height } else { high }];
        let storey = window.headroom / 2.0;
        if heights[1] - heights[0] > storey {
            let clashes = |middle: usize| {
                let row = &self.claimed[middle - 1..=middle + 1];
                row.iter().fold(false, |clash, other| clash | ((other - height).abs() > storey))
            };
            if clashes(column - window.side) | clashes(column) | clashes(column + window.side) {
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
