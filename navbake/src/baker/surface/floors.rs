//! Finds the footholds of each column: the floors under its sample that no other floor lies close above.

use std::hint::select_unpredictable;

use glam::Vec2;

use super::{Foothold, Footing, Surface};
use crate::baker::plan::{least, most};
use crate::baker::voxel::{Columns, Fragment};
use crate::baker::window::Window;

/// A floor at a sample's position.
#[derive(Clone, Copy)]
struct Layer {
    height: f32,
    fragment: Fragment,
}

struct Finder<'a> {
    columns: &'a Columns,
    window: &'a Window,
    /// The column in hand, from the top down.
    layers: Vec<Layer>,
}

pub(super) fn find(surface: &mut Surface, columns: &Columns, window: &Window) {
    let mut finder = Finder { columns, window, layers: Vec::new() };
    let Surface { footholds, starts, cracks, .. } = surface;
    footholds.clear();
    cracks.clear();
    starts.resize(window.side * window.side + 1, 0);
    for (z, ends) in (0..).zip(starts[1..].chunks_exact_mut(window.side)) {
        let (row, mut x) = (window.column(0, z), 0);
        // After one column with several storeys, the next is likely to have them too.
        let mut has_storeys = false;
        while x < ends.len() {
            let fragments = columns.floors.of(row + x);
            match *fragments {
                [] => {
                    let next = columns.floors.next_occupied(row + x, row + window.side) - row;
                    ends[x..next].fill(footholds.len() as u32);
                    x = next;
                    continue;
                }
                [only] if only.covers_sample() => footholds.push(finder.foothold(only, x as u16, z)),
                _ if !has_storeys && let Some(top) = finder.one_floor(fragments, x as u16, z) => {
                    footholds.push(finder.foothold(top, x as u16, z));
                }
                _ => has_storeys = finder.add_stack(fragments, x as u16, z, footholds, cracks),
            }
            ends[x] = footholds.len() as u32;
            x += 1;
        }
    }
}

impl Finder<'_> {
    #[inline(always)]
    fn foothold(&self, fragment: Fragment, x: u16, z: u16) -> Foothold {
        let face = self.columns.face(fragment.face());
        let height = face.height(Vec2::new(x.into(), z.into()));
        Foothold {
            height,
            face: fragment.face(),
            x,
            z,
            area: face.area,
            footing: Footing::Floor,
            crowded: false,
        }
    }

    /// The top face under the sample, if the column is one stretch of one kind of ground.
    #[inline(always)]
    fn one_floor(&self, fragments: &[Fragment], x: u16, z: u16) -> Option<Fragment> {
        let (at, area) = (Vec2::new(x.into(), z.into()), self.columns.face(fragments[0].face()).area);
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        let (mut top, mut top_rank) = (fragments[0], i32::MIN);
        for &fragment in fragments {
            let face = self.columns.face(fragment.face());
            if face.area != area {
                return None;
            }
            let height = face.plane.height(at);
            (low, high) = (least(height, low), most(height, high));
            let rank = select_unpredictable(fragment.covers_sample(), ordered_bits(height), i32::MIN);
            (top, top_rank) = (select_unpredictable(rank > top_rank, fragment, top), rank.max(top_rank));
        }
        (high - low <= self.window.climb && top.covers_sample()).then_some(top)
    }

    /// Adds the footholds of any column, and tells whether its floors are more than a step apart.
    #[inline(never)]
    fn add_stack(
        &mut self,
        fragments: &[Fragment],
        x: u16,
        z: u16,
        footholds: &mut Vec<Foothold>,
        cracks: &mut Vec<u32>,
    ) -> bool {
        self.sort_layers(fragments, Vec2::new(x.into(), z.into()));
        let Window { climb, headroom, rise, height_slack, .. } = *self.window;
        let start = footholds.len();
        // The lowest floor so far that is over the sample.
        let mut above = f32::INFINITY;
        for (index, &Layer { height, fragment }) in self.layers.iter().enumerate() {
            let has_headroom = above - height >= headroom;
            if fragment.covers_sample() {
                if has_headroom {
                    footholds
                        .push(Foothold { crowded: self.is_overhung(index), ..self.foothold(fragment, x, z) });
                } else if let Some(twin) = footholds[start..].last_mut()
                    && twin.height - height <= height_slack
                {
                    twin.area = twin.area.max(self.columns.face(fragment.face()).area);
                }
                above = height;
            } else if has_headroom {
                // A floor that touches the cell, with nothing at its height under the sample, may border a crack.
                let mut close_below =
                    self.layers[index..].iter().take_while(|other| height - other.height <= climb + rise);
                let is_new = footholds[start..].last().is_none_or(|last| last.height - height > climb + rise);
                if is_new && !close_below.any(|other| other.fragment.covers_sample()) {
                    cracks.push(footholds.len() as u32);
                    let crowded = self.is_overhung(index);
                    footholds.push(Foothold {
                        footing: Footing::Crack,
                        crowded,
                        ..self.foothold(fragment, x, z)
                    });
                }
            }
        }
        self.layers[0].height - self.layers[self.layers.len() - 1].height > climb
    }

    /// Whether the edge of another floor may reach into the body of an agent on a layer.
    #[inline(always)]
    fn is_overhung(&self, index: usize) -> bool {
        let mut upward =
            self.layers[..index].iter().rev().map(|other| other.height - self.layers[index].height);
        upward
            .find(|&above| above > self.window.climb)
            .is_some_and(|above| above < self.window.headroom + 1.5 * self.window.rise)
    }

    #[inline(always)]
    fn sort_layers(&mut self, fragments: &[Fragment], at: Vec2) {
        self.layers.clear();
        self.layers.extend(
            fragments
                .iter()
                .map(|&fragment| Layer { height: self.columns.face(fragment.face()).height(at), fragment }),
        );
        // Faces come roughly from the top down already.
        for end in 1..self.layers.len() {
            let mut place = end;
            while place > 0 && self.layers[place - 1].height < self.layers[place].height {
                self.layers.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}

/// An integer that sorts as the float does. Baseline x86-64 can choose between integers without a branch.
#[inline(always)]
fn ordered_bits(value: f32) -> i32 {
    let bits = value.to_bits() as i32;
    bits ^ (bits >> 31 & i32::MAX)
}
