//! Finds the steep faces that are crossed as steps: a bevelled kerb, a stone, a rough spot in a scan.
//!
//! From the middle of a steep face, the level is followed straight up and down its slope until a floor is met.
//! The face is a bevel if all of that lies within one climb, and none of it overhangs.
//!
//! ```text
//!               ______                       /
//!              /       a bevel              /   too tall
//!      _______/                     _______/
//! ```

use glam::{DVec2, Vec3Swizzles};

use super::edges::{self, Rings};
use super::face::{Face, Kind};
use crate::baker::limits::Limits;
use crate::baker::plan::{Interval, Line};

/// Ends the walk round a crumpled or very dense patch, which then counts as too tall.
const MOST_FACES: usize = 256;

pub(super) fn find(faces: &mut [Face], rings: &Rings, limits: &Limits) {
    for index in 0..faces.len() {
        if faces[index].kind == Kind::Steep && is_bevel(faces, index, rings, limits) {
            faces[index].kind = Kind::Bevel;
        }
    }
}

/// How far the walk has reached along the line and in height.
struct Extent {
    run: Interval,
    rise: Interval,
}

fn is_bevel(faces: &[Face], index: usize, rings: &Rings, limits: &Limits) -> bool {
    let middle = faces[index].plan().into_iter().sum::<DVec2>() / 3.0;
    let line = Line::new(middle, middle + faces[index].gradient.as_dvec2());
    let mut extent = Extent { run: Interval::EMPTY, rise: Interval::EMPTY };
    let mut is_cut_short = false;
    for first in (3 * index..3 * index + 3).filter(|&edge| crossing(faces, edge, &line).is_some()) {
        let mut walk = std::iter::successors(Some(first), |&edge| onward(faces, edge, rings, &line))
            .enumerate()
            .take_while(|&(count, edge)| count == 0 || edge / 3 != index)
            .filter_map(|(count, edge)| Some((count, faces[edge / 3].kind, crossing(faces, edge, &line)?)));
        let mut is_low = true;
        is_cut_short |= walk.any(|(count, kind, at)| {
            extent = Extent { run: extent.run.including(at.x), rise: extent.rise.including(at.y) };
            is_low = extent.rise.length() <= limits.climb && kind != Kind::Ceiling && count < MOST_FACES;
            !is_low || (count > 0 && at.x.abs() > limits.climb)
        });
        if !is_low {
            return false;
        }
    }
    // A patch that goes on may be rough and level, or a slope that is only just too steep.
    !is_cut_short || extent.rise.length() <= limits.slope * extent.run.length()
}

/// Where an edge crosses the line, as its `u` and height.
fn crossing(faces: &[Face], edge: usize, line: &Line) -> Option<DVec2> {
    let [from, to] = edges::ends(faces, edge);
    let [one, other] = [line.measure(from.xz().as_dvec2()), line.measure(to.xz().as_dvec2())];
    ((one.y > 0.0) != (other.y > 0.0))
        .then(|| one.with_y(from.y.into()).lerp(other.with_y(to.y.into()), one.y / (one.y - other.y)))
}

/// The edge by which the line leaves the next face, unless that is a floor or there is none.
fn onward(faces: &[Face], edge: usize, rings: &Rings, line: &Line) -> Option<usize> {
    if rings.sharing(edge).any(|other| faces[other / 3].kind == Kind::Floor) {
        return None;
    }
    let apex = |edge: usize| faces[edge / 3].corners[(edge + 2) % 3];
    // The back of a two-sided face has the same apex, and leads nowhere.
    let entry = rings.sharing(edge).find(|&other| apex(other) != apex(edge))?;
    let first = entry / 3 * 3;
    (first..first + 3).find(|&exit| exit != entry && crossing(faces, exit, line).is_some())
}
