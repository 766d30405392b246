//! Finds the footholds of each column: the floors under its sample that no other floor lies close above.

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
        let Some(row) = columns.floors.row(z, window.side) else {
            ends.fill(footholds.len() as u32);
            continue;
        };
        for ((x, fragments), end) in (0..).zip(row).zip(ends) {
            match *fragments {
                [] => {}
                [only] if only.covers_sample() => footholds.push(finder.foothold(only, x, z)),
                _ => match finder.one_floor(fragments, x, z) {
                    Some(covering) => footholds.push(finder.foothold(covering, x, z)),
                    None => finder.add_stack(fragments, x, z, footholds, cracks),
                },
            }
            *end = footholds.len() as u32;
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

    /// The face under the sample, if the column is one stretch of ground made of several faces.
    #[inline(always)]
    fn one_floor(&self, fragments: &[Fragment], x: u16, z: u16) -> Option<Fragment> {
        let at = Vec2::new(x.into(), z.into());
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        let (mut covering, mut count) = (fragments[0], 0);
        for &fragment in fragments {
            let height = self.columns.face(fragment.face()).plane.height(at);
            (low, high) = (least(height, low), most(height, high));
            covering = std::hint::select_unpredictable(fragment.covers_sample(), fragment, covering);
            count += u32::from(fragment.covers_sample());
        }
        let height = |fragment: &Fragment| self.columns.face(fragment.face()).plane.height(at);
        let is_twin = |other: &Fragment| {
            (height(other) - height(&covering)).abs() <= self.window.height_slack
                && self.columns.face(other.face()).area == self.columns.face(covering.face()).area
        };
        let agree = || count > 1 && fragments.iter().filter(|other| other.covers_sample()).all(is_twin);
        (high - low <= self.window.climb && (count == 1 || agree())).then_some(covering)
    }

    #[inline(never)]
    fn add_stack(
        &mut self,
        fragments: &[Fragment],
        x: u16,
        z: u16,
        footholds: &mut Vec<Foothold>,
        cracks: &mut Vec<u32>,
    ) {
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
