//! Pulls a string tight through a row of portals.
//!
//! This is the funnel of Lee and Preparata, "Euclidean Shortest Paths in the Presence of Rectilinear
//! Barriers", 1984, in Mononen's form that needs no storage: at each corner it starts again.

use std::ops::ControlFlow;

use glam::Vec2;

use crate::plan::{nearest_share, side};

/// The index of a portal's right end, as one who passes through it sees it.
pub(crate) const RIGHT: usize = 0;
/// The index of its left end.
pub(crate) const LEFT: usize = 1;

/// An end of a portal that the string bends round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub(crate) point: Vec2,
    pub(crate) portal: usize,
    /// [`RIGHT`] or [`LEFT`].
    pub(crate) hand: usize,
}

/// Positive when `point` lies on the inner side of the ray from `apex` past a corner on this hand.
#[inline]
pub(crate) fn inward(hand: usize, apex: Vec2, corner: Vec2, point: Vec2) -> f64 {
    if hand == RIGHT { side(apex, corner, point) } else { -side(apex, corner, point) }
}

/// Reports the corners between `start` and `end`, in order, until `visit` breaks.
///
/// `portal` gives the `[RIGHT, LEFT]` ends of each of `count` portals. Leaving a polygon by an `Edge`,
/// they are `[start, end]`. A corner may be in line with its neighbours.
pub(crate) fn pull(
    start: Vec2,
    end: Vec2,
    mut count: usize,
    portal: impl Fn(usize) -> [Vec2; 2],
    mut visit: impl FnMut(Corner) -> ControlFlow<()>,
) {
    // An end on the last portal, or rounded to just short of it, is as much in the polygon before.
    while let Some([right, left]) = count.checked_sub(1).map(&portal)
        && side(right, left, end) >= 0.0
        && (end == right || end == left || is_abreast(right, left, end))
    {
        count -= 1;
    }
    let (mut apex, mut next) = (start, 0);
    while let Some(corner) = next_corner(apex, end, next..count, &portal) {
        if visit(corner).is_break() {
            return;
        }
        (apex, next) = (corner.point, corner.portal + 1);
    }
}

fn is_abreast(from: Vec2, to: Vec2, point: Vec2) -> bool {
    let share = nearest_share(from, to, point);
    share > 0.0 && share < 1.0
}

fn next_corner(
    apex: Vec2,
    end: Vec2,
    mut portals: std::ops::Range<usize>,
    portal: impl Fn(usize) -> [Vec2; 2],
) -> Option<Corner> {
    let corner = |ends: [Vec2; 2], portal, hand| Corner { point: ends[hand], portal, hand };
    // Pass the portals that the apex stands on. One that it sees edge on is reached at its near end.
    let mut sides = loop {
        let index = portals.next()?;
        let ends @ [right, left] = portal(index);
        if side(right, left, apex) > 0.0 {
            break [corner(ends, index, RIGHT), corner(ends, index, LEFT)];
        }
        if apex != right && apex != left && !is_abreast(right, left, apex) {
            return Some(corner(
                ends,
                index,
                if nearest_share(right, left, apex) < 0.5 { RIGHT } else { LEFT },
            ));
        }
    };
    for index in portals {
        let ends = portal(index);
        for hand in [RIGHT, LEFT] {
            if inward(hand, apex, sides[hand].point, ends[hand]) >= 0.0 {
                let other = sides[1 - hand];
                if inward(other.hand, apex, other.point, ends[hand]) <= 0.0 {
                    return Some(other);
                }
                sides[hand] = corner(ends, index, hand);
            }
        }
    }
    sides.into_iter().find(|corner| inward(corner.hand, apex, corner.point, end) < 0.0)
}
