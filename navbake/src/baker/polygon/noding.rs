//! Splits segments where they cross or touch, so that a triangulation can keep them all.
//!
//! Each crossing is rounded to a place that the mesh can hold. That bends its segments a little, and may make new
//! crossings, so the work is repeated (Hobby's snap rounding, 1999, has the same aim).

use glam::DVec2;

use crate::baker::boxes::{Bounds, BoxTree, Curve, Probe};
use crate::baker::plan::{self, Line};
use crate::baker::window::Window;

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub ends: [DVec2; 2],
    /// It has the mesh on its right and none on its left, and is not just a border between areas.
    pub is_outline: bool,
    /// For each end: it may turn out not to be needed.
    pub is_spare: [bool; 2],
}

pub(super) fn snap(segments: &mut Vec<Segment>, window: &Window) {
    for segment in segments.iter_mut() {
        segment.ends = segment.ends.map(|end| window.snap(end));
    }
    segments.retain(|segment| segment.ends[0] != segment.ends[1]);
}

/// One round of splitting and rounding.
pub(super) fn split(segments: &mut Vec<Segment>, window: &Window) {
    let mut tree = BoxTree::default();
    let bounds = |segment: u32| {
        Bounds::flat(segments[segment as usize].ends[0], segments[segment as usize].ends[1], 0.0)
    };
    tree.fill(0..segments.len() as u32, Curve::flat(window.size.x), bounds);
    let (mut parts, mut stops) = (Vec::with_capacity(2 * segments.len()), Vec::new());
    for (index, segment) in segments.iter().enumerate() {
        let [from, to] = segment.ends;
        let line = Line::new(from, to);
        tree.visit(Probe::along(&line, line.whole(), window.limits.grain), |other| {
            // In one order, so that both get the same point.
            stops.extend(crossing(segments[index.min(other)].ends, segments[index.max(other)].ends));
            let touches = |&end: &DVec2| plan::turn(from, to, end) == 0.0 && (end - from).dot(to - end) > 0.0;
            stops.extend(segments[other].ends.into_iter().filter(touches));
        });
        stops.sort_by(|a, b| line.measure(*a).x.total_cmp(&line.measure(*b).x));
        let mut start = (from, segment.is_spare[0]);
        for end in stops.drain(..).map(|stop| (stop, true)).chain([(to, segment.is_spare[1])]) {
            parts.push(Segment { ends: [start.0, end.0], is_spare: [start.1, end.1], ..*segment });
            start = end;
        }
    }
    *segments = parts;
    snap(segments, window);
}

fn crossing([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<DVec2> {
    let (before, after) = (plan::turn(c, d, a), plan::turn(c, d, b));
    let crosses = before * after < 0.0 && plan::turn(a, b, c) * plan::turn(a, b, d) < 0.0;
    // A point on a seam or a cut must stay exactly on it.
    crosses.then(|| (a + (b - a) * (before / (before - after))).clamp(c.min(d), c.max(d)))
}
