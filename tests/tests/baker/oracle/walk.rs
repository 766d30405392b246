//! Where the agent may be able to stand: from there, a walk of its radius in any direction meets nothing.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{CLIMB, DOUBT, HEIGHT, Oracle, headings, meets};

const STRIDE: f64 = 0.02;

/// One way in which the walk could have got this far.
#[derive(Clone, Copy, PartialEq)]
struct Foot {
    height: f64,
    /// The height at which it came onto a steep patch, or on a floor, its own.
    left_floor: f64,
}

/// Where a walk looks for closed gaps, which is slow.
#[derive(Clone, Copy, PartialEq)]
enum Bridges {
    WhereFloorsEnd,
    Everywhere,
}

impl Oracle {
    /// Checks that there is ground with headroom at a point of the mesh, and for `clearance` all round.
    pub(crate) fn check_room(&self, point: DVec3, clearance: f64) -> Result<(), String> {
        self.walk_round(point, clearance, Bridges::WhereFloorsEnd)
            .or_else(|_| self.walk_round(point, clearance, Bridges::Everywhere))
    }

    fn walk_round(&self, point: DVec3, clearance: f64, bridges: Bridges) -> Result<(), String> {
        // The mesh makes a ramp of steps, and may stray by the tolerance besides.
        let near = [point.y - 0.15, point.y + 0.15].map(|height| Foot { height, left_floor: height });
        let start: Vec<_> = near.iter().flat_map(|&foot| self.footings(point.xz(), foot, bridges)).collect();
        let start: Vec<_> = start.iter().map(|foot| Foot { left_floor: foot.height, ..*foot }).collect();
        let strides = (clearance / STRIDE).ceil() as u32;
        for way in headings(4).flat_map(|way| [way, -way]) {
            let (mut feet, mut here) = (start.clone(), point.xz());
            for _ in 0..strides {
                let ahead = here + way * (clearance / f64::from(strides));
                let onward = |&foot: &Foot| {
                    self.footings(ahead, foot, bridges)
                        .into_iter()
                        .filter(move |next| !self.is_walled(here, ahead, foot, *next))
                };
                let mut next: Vec<_> = feet.iter().flat_map(onward).collect();
                next.sort_by(|a, b| {
                    a.height.total_cmp(&b.height).then(a.left_floor.total_cmp(&b.left_floor))
                });
                next.dedup_by(|a, b| {
                    (a.height - b.height).abs() + (a.left_floor - b.left_floor).abs() < 1e-4
                });
                (feet, here) = (next, ahead);
                if feet.is_empty() {
                    break;
                }
            }
            if feet.is_empty() {
                return Err(format!("the mesh is at {point:.3}, but the ground ends at {here:.3}"));
            }
        }
        Ok(())
    }

    /// Each place for a foot, one stride on from another.
    fn footings(&self, at: DVec2, from: Foot, bridges: Bridges) -> Vec<Foot> {
        let (hits, reach): (Vec<_>, _) = (self.hits(at).collect(), CLIMB + 2.0 * STRIDE);
        let mut feet = Vec::new();
        for hit in hits.iter().filter(|hit| hit.upness > 0.0 && (hit.height - from.height).abs() <= reach) {
            let is_on_floor = from.left_floor == from.height;
            let left_floor = if hit.is_floor() {
                hit.height
            } else if is_on_floor {
                hit.height.next_up()
            } else {
                from.left_floor
            };
            feet.extend(
                ((hit.height - left_floor).abs() <= reach).then_some(Foot { height: hit.height, left_floor }),
            );
        }
        if bridges == Bridges::Everywhere
            || !feet.iter().any(|foot| (foot.height - from.height).abs() < 2.0 * STRIDE)
        {
            feet.extend(
                self.bridges(at, from.height).into_iter().map(|height| Foot { height, left_floor: height }),
            );
        }
        if bridges == Bridges::Everywhere && feet.is_empty() {
            feet.extend(
                self.crossing_of_gaps(at, from.height).map(|height| Foot { height, left_floor: height }),
            );
        }
        feet.retain(|foot| {
            let least = |is_floor: bool| if is_floor { DOUBT } else { CLIMB + DOUBT };
            !hits
                .iter()
                .any(|hit| (least(hit.is_floor())..HEIGHT - DOUBT).contains(&(hit.height - foot.height)))
        });
        feet
    }

    /// The heights at which a gap may be closed here, by floors on two opposite sides.
    fn bridges(&self, at: DVec2, height: f64) -> Vec<f64> {
        // Gaps are measured square to an edge, which none of these headings need be, and crossing gaps are closed too.
        let (widest, mut heights) = (1.5 * self.max_gap + 2.0 * STRIDE, Vec::new());
        for way in headings(12) {
            let [ahead, behind] = [way, -way].map(|way| self.shores(at, way, widest));
            for (one, other) in ahead.iter().flat_map(|one| behind.iter().map(move |other| (one, other))) {
                let is_gap = one.0 + other.0 <= widest && (one.1 - other.1).abs() <= CLIMB + widest;
                heights.extend(is_gap.then_some(one.1.min(other.1)));
            }
        }
        heights.retain(|bridge| (bridge - height).abs() <= CLIMB + widest);
        heights.sort_by(f64::total_cmp);
        heights.dedup();
        heights
    }

    /// The height at which the spot where two gaps meet is closed, by bridges on two opposite sides.
    fn crossing_of_gaps(&self, at: DVec2, height: f64) -> Option<f64> {
        let beside = |way: DVec2| self.bridges(at + way * self.max_gap / 2.0, height).first().copied();
        headings(12).find_map(|way| Some(beside(way)?.min(beside(-way)?)))
    }

    /// The distance and height of each place along a line at which a floor begins.
    fn shores(&self, at: DVec2, way: DVec2, farthest: f64) -> Vec<(f64, f64)> {
        let floors =
            |distance: f64| self.hits(at + way * distance).filter(|hit| hit.is_floor()).map(|hit| hit.height);
        let (mut shores, mut before) = (Vec::new(), Vec::from_iter(floors(0.0)));
        for distance in (1..).map(|step| f64::from(step) * STRIDE / 2.0).take_while(|&it| it < farthest) {
            let here = Vec::from_iter(floors(distance));
            let is_new = |floor: &&f64| before.iter().all(|old| (*floor - old).abs() > STRIDE / 2.0 + DOUBT);
            shores.extend(here.iter().filter(is_new).map(|&floor| (distance, floor)));
            before = here;
        }
        shores
    }

    fn is_walled(&self, here: DVec2, ahead: DVec2, from: Foot, to: Foot) -> bool {
        let (knee, head) =
            (from.height.max(to.height) + CLIMB + STRIDE, from.height.min(to.height) + HEIGHT - STRIDE);
        [0.0, 0.3, 0.6, 1.0].into_iter().any(|share| {
            let (origin, stride) =
                (here.extend(knee + (head - knee) * share).xzy(), (ahead - here).extend(0.0).xzy());
            self.near(here)
                .iter()
                .any(|triangle| meets(triangle, origin, stride).is_some_and(|it| (0.0..=1.0).contains(&it)))
        })
    }
}
