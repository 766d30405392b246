//! Finds the samples that a face lies over.

use glam::{DVec2, IVec2};

use crate::baker::plan::{self, Interval};

/// Calls `row(z, first x, last x)` for the whole points of a rectangle that lie in a triangle, or within `margin` of it.
#[inline]
pub(in crate::baker) fn rows(
    [a, b, c]: [DVec2; 3],
    margin: f64,
    [low, high]: [IVec2; 2],
    mut row: impl FnMut(i32, i32, i32),
) {
    let (low, high) = (low.as_dvec2(), high.as_dvec2());
    // Narrowed by half a step, an interval's ends round to the first and last whole number in it.
    let whole = |Interval { start, end }: Interval, low: f64, high: f64| {
        let first = plan::nearest(plan::held(start + (0.5 - margin), low, high + 1.0));
        (first, plan::nearest(plan::held(end - (0.5 - margin), low - 1.0, high)))
    };
    let in_order = |one: DVec2, other: DVec2| if one.y > other.y { (other, one) } else { (one, other) };
    let (a, b) = in_order(a, b);
    let (b, bottom) = in_order(b, c);
    let (top, middle) = in_order(a, b);
    let (first, last) = whole(Interval::new(top.y, bottom.y), low.y, high.y);
    if first > last {
        return;
    }
    let run = |from: DVec2, to: DVec2| if to.y > from.y { (to.x - from.x) / (to.y - from.y) } else { 0.0 };
    let (long, upper, lower) = (run(top, bottom), run(top, middle), run(middle, bottom));
    for z in first..last + 1 {
        let y = plan::held(z.into(), top.y, bottom.y);
        let short = middle.x + if y < middle.y { upper } else { lower } * (y - middle.y);
        let (from, to) = whole(Interval::spanning(top.x + long * (y - top.y), short), low.x, high.x);
        if from <= to {
            row(z, from, to);
        }
    }
}
