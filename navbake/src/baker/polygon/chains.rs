//! Outlines as chains between junctions. Two regions share the chain between them, so it is simplified once
//! and they agree on it.
//!
//! Simplifying can make chains cross. That is rare, so it is not prevented: it is found afterwards, and
//! the chains at fault are simplified again with more caution, down to the raw outline, which is always sound.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::outline::{Beyond, Point, Role, Tracer};
use super::simplify::{Tolerance, simplify};
use crate::baker::plan;
use crate::baker::window::Window;

/// The share of its tolerance that a chain gets at each try. After the last it is left raw.
const SHARES: [f32; 3] = [1.0, 0.25, 0.0];

/// How much nearer to a wall than the radius the mesh may come, in cells.
const CLEARANCE_TOLERANCE: f32 = 0.25;

struct Chain {
    raw: Vec<Point>,
    is_closed: bool,
    tolerance: Tolerance,
    tries: usize,
    /// In the level's units. A closed chain ends on its first point.
    simplified: Vec<Vec3>,
}

/// A region's use of a chain.
#[derive(Clone, Copy)]
struct Side {
    chain: usize,
    is_reversed: bool,
}

#[derive(Default)]
pub(in crate::baker) struct Chains {
    chains: Vec<Chain>,
    /// For each region.
    sides: Vec<Vec<Side>>,
    traced: Vec<u8>,
    /// Chains that wait for their second region: by the two regions and the lowest point that is no junction.
    shared: BTreeMap<(u32, u32, [u32; 2]), usize>,
}

impl Chains {
    pub(in crate::baker) fn trace(&mut self, tracer: &Tracer) {
        self.chains.clear();
        self.sides.clear();
        self.shared.clear();
        let mut traced = std::mem::take(&mut self.traced);
        traced.clear();
        traced.resize(tracer.surface.footholds.len(), 0);
        for (label, region) in (0..).zip(&tracer.regions.list) {
            self.sides.push(Vec::new());
            tracer.trace(region, &mut traced, |ring| self.add_ring(ring, label, tracer));
        }
        self.traced = traced;
    }

    fn add_ring(&mut self, ring: &mut Vec<Point>, region: u32, tracer: &Tracer) {
        let breaks =
            |before: &Point, point: &Point| point.role == Role::Junction || point.beyond != before.beyond;
        let Some(first_break) = plan::sides(ring).position(|(before, point)| breaks(&before, &point)) else {
            // An extreme point is a corner, so no straight run is cut in two.
            let extreme = (0..ring.len()).min_by_key(|&index| bits(ring[index].at));
            ring.rotate_left(extreme.unwrap_or(0));
            ring.push(ring[0]);
            return self.add_chain(ring, true, region, tracer);
        };
        ring.rotate_left(first_break);
        ring.rotate_left(1);
        ring.push(ring[0]);
        let mut start = 0;
        for end in 1..ring.len() {
            if breaks(&ring[end - 1], &ring[end]) {
                self.add_chain(&ring[start..=end], false, region, tracer);
                start = end;
            }
        }
    }

    fn add_chain(&mut self, raw: &[Point], is_closed: bool, region: u32, tracer: &Tracer) {
        let mut tolerance = wall_tolerance(tracer.window);
        if let Beyond::Region(other) = raw[0].beyond {
            let lowest =
                raw.iter().filter(|point| point.role == Role::Plain).map(|point| bits(point.at)).min();
            let key = (region.min(other), region.max(other), lowest.unwrap_or_default());
            if let Some(chain) = self.shared.remove(&key) {
                return self.sides[region as usize].push(Side { chain, is_reversed: true });
            }
            self.shared.insert(key, self.chains.len());
            let [area, other_area] = [region, other].map(|label| tracer.regions.list[label as usize].area);
            tolerance = if area == other_area { CUT_TOLERANCE } else { AREA_TOLERANCE };
        }
        self.sides[region as usize].push(Side { chain: self.chains.len(), is_reversed: false });
        let mut chain = Chain { raw: raw.to_vec(), is_closed, tolerance, tries: 0, simplified: Vec::new() };
        chain.simplify(tracer.window);
        self.chains.push(chain);
    }

    /// The edges round a region, which is on their left.
    pub(super) fn edges(&self, region: usize) -> impl Iterator<Item = [Vec3; 2]> {
        self.sides[region].iter().flat_map(|side| {
            let edges = self.chains[side.chain].simplified.windows(2);
            edges.map(|ends| if side.is_reversed { [ends[1], ends[0]] } else { [ends[0], ends[1]] })
        })
    }

    /// Simplifies a region's chains near a fault again, with more caution. Tells whether any had some to spare.
    pub(super) fn back_off_near(&mut self, region: usize, fault: [Vec2; 2], window: &Window) -> bool {
        let (fault, mut any) = (plan::bounds(fault), false);
        for side in &self.sides[region] {
            let chain = &mut self.chains[side.chain];
            let is_near = |ends: &[Vec3]| plan::overlap(fault, plan::bounds([ends[0].xz(), ends[1].xz()]));
            if chain.tries <= SHARES.len() && chain.simplified.windows(2).any(is_near) {
                chain.simplify(window);
                any = true;
            }
        }
        any
    }
}

impl Chain {
    fn simplify(&mut self, window: &Window) {
        let raw = &self.raw[..self.raw.len() - usize::from(self.is_closed)];
        let points = match SHARES.get(self.tries) {
            Some(share) => {
                let Tolerance { noise, gain, loss, area, tilt } = self.tolerance;
                let tolerance =
                    Tolerance { noise, gain: gain * share, loss: loss * share, area: area * share, tilt };
                simplify(raw, self.is_closed, [window.first, window.last].map(f32::from), tolerance)
            }
            None => raw.iter().copied().filter(|point| point.role != Role::Tip).collect(),
        };
        self.tries += 1;
        let closing = points.first().filter(|_| self.is_closed);
        let placed =
            points.iter().chain(closing).map(|point| window.in_level(point.at, point.floor.height(point.at)));
        self.simplified = placed.collect();
    }
}

/// Between two areas. The corners that marching squares cut off fit within it.
const AREA_TOLERANCE: Tolerance = Tolerance { noise: 0.01, gain: 0.75, loss: 0.75, area: 2.0, tilt: 0.3 };
/// Between two storeys of one area, where the cut's place hardly matters.
const CUT_TOLERANCE: Tolerance = Tolerance { noise: 0.01, gain: 1.5, loss: 1.5, area: 50.0, tilt: 50.0 };

fn wall_tolerance(window: &Window) -> Tolerance {
    // A raw chord, up to a cell's diagonal long, already cuts this far into the circle round a corner.
    let sag = 0.25 / window.radius;
    let gain = (CLEARANCE_TOLERANCE - sag).max(0.02).min(window.radius / 2.0);
    Tolerance {
        noise: 0.01f32.min(window.radius / 3.0),
        gain,
        loss: (0.45 * window.radius).clamp(0.5, 1.5),
        area: 4.0,
        tilt: 0.8,
    }
}

/// Orders points by `x`, then `z`: cells are never negative.
fn bits(at: Vec2) -> [u32; 2] {
    at.to_array().map(f32::to_bits)
}
