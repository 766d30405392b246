//! Finds the samples that a face lies over.

use glam::{DVec2, IVec2};

use crate::baker::plan::{self, Interval};

/// Calls `row(z, first x, last x)` for the whole points of a rectangle that lie in a triangle, or within `margin` of it.
#[inline]
pub(in crate::baker) fn rows(
    mut corners: [DVec2; 3],
    margin: f64,
    [low, high]: [IVec2; 2],
    mut row: impl FnMut(i32, i32, i32),
) {
    for (a, b) in [(0, 1), (1, 2), (0, 1)] {
        if corners[a].y > corners[b].y {
            corners.swap(a, b);
        }
    }
    let [top, middle, bottom] = corners;
    let run = |from: DVec2, to: DVec2| if to.y > from.y { (to.x - from.x) / (to.y - from.y) } else { 0.0 };
    let (long, upper, lower) = (run(top, bottom), run(top, middle), run(middle, bottom));
    let ceiling = |value: f64| -plan::floor(-value).max(-i32::MAX);
    for z in ceiling(top.y - margin).max(low.y)..=plan::floor(bottom.y + margin).min(high.y) {
        let y = plan::least(plan::most(z.into(), top.y), bottom.y);
        let short = middle.x + if y < middle.y { upper } else { lower } * (y - middle.y);
        let across = Interval::spanning(top.x + long * (y - top.y), short).widened(margin);
        row(z, ceiling(across.start).max(low.x), plan::floor(across.end).min(high.x));
    }
}
