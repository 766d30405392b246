//! Gives contours fewer corners, cheapest change first (after Visvalingam and Whyatt, 1993).
//!
//! There are two changes. A corner is dropped, or an edge is dropped and its neighbours run on until they meet,
//! which is what squares a rounded corner and leaves its walls exactly where they were.
//!
//! ```text
//!       ------..            --------+
//!               .                   |
//!       wall     |          wall    |
//! ```
//!
//! The mesh may give up a little ground, but gains next to none. Where two contours would then touch, and so
//! shut a way, those parts alone are done again with less to give.

use std::ops::Range;

use glam::DVec2;

use super::{Contour, Corner, Edge};
use crate::baker::boxes::{Bounds, BoxTree, Curve, Probe};
use crate::baker::limits::Limits;
use crate::baker::plan::{self, Line};
use crate::baker::window::Window;
use crate::rings;

/// How far into free ground an outline may move, as a share of the radius. Squaring a right angle takes 0.41, and
/// the chords that stand for its arc add the rest.
const MOST_LOSS: f64 = 0.47;
/// How far towards a barrier it may move. With what chords cut off, the mesh keeps 0.93 of the radius.
const MOST_GAIN: f64 = 0.03;
/// The most ground that one change may move, in squares of the radius. This keeps a long wall from tilting.
const MOST_AREA: f64 = 1.0;
/// Cutting off a corner of over 45 degrees counts this many times: it is a true corner of the room, and the walls
/// beside it would tilt.
const SHARP_WEIGHT: f64 = 4.0;
/// What is left of the loss each time that a part is done again: a quarter, and then none.
const RETREATS: [f64; 3] = [1.0, 0.25, 0.0];

/// A corner of a contour as it is simplified.
#[derive(Clone, Copy)]
struct Node {
    at: DVec2,
    previous: usize,
    next: usize,
    /// The traced corner that it stands for.
    traced: usize,
    /// A corner on the frame stays, so that the mesh beyond still meets it.
    is_free: bool,
    /// The area that its next change to try would move, or `NO_OFFER`.
    cost: f32,
    change: Change,
}

const NO_OFFER: f32 = f32::INFINITY;

#[derive(Clone, Copy)]
enum Change {
    DropCorner,
    /// The edge after the corner goes, and the corner moves here.
    DropEdge(DVec2),
}

struct Simplifier<'a> {
    traced: &'a [Corner],
    retreats: &'a [u8],
    limits: &'a Limits,
    /// The limits' scale, or less round a patch so small that it would lose its shape.
    scale: f64,
    nodes: Vec<Node>,
}

pub(super) fn simplify(contours: &mut [Contour], tree: &mut BoxTree, window: &Window) {
    let mut retreats: Vec<Vec<u8>> = contours.iter().map(|contour| vec![0; contour.corners.len()]).collect();
    let mut simplified = vec![Vec::new(); contours.len()];
    let mut pending: Vec<usize> = (0..contours.len()).collect();
    while !pending.is_empty() {
        for index in pending {
            simplified[index] =
                Simplifier::new(&contours[index].corners, &retreats[index], &window.limits).run();
        }
        pending = retreat(contours, &simplified, &mut retreats, tree, window);
    }
    for (contour, kept) in contours.iter_mut().zip(simplified) {
        contour.corners =
            kept.iter().map(|it| Corner { at: it.at, edge: contour.corners[it.traced].edge }).collect();
    }
}

/// A corner that is left, and the traced one that it stands for.
#[derive(Clone, Copy)]
struct Kept {
    at: DVec2,
    traced: usize,
}

impl<'a> Simplifier<'a> {
    fn new(traced: &'a [Corner], retreats: &'a [u8], limits: &'a Limits) -> Self {
        let last = traced.len() - 1;
        let node = |(index, corner): (usize, &Corner)| {
            let previous = index.checked_sub(1).unwrap_or(last);
            Node {
                at: corner.at,
                previous,
                next: if index == last { 0 } else { index + 1 },
                traced: index,
                is_free: corner.edge == Edge::Wall && traced[previous].edge == Edge::Wall,
                cost: NO_OFFER,
                change: Change::DropCorner,
            }
        };
        let inside = area(traced.iter().map(|corner| corner.at)) / 2.0;
        let scale = if inside > 0.0 { plan::least(limits.scale, inside.sqrt() / 2.0) } else { limits.scale };
        Self { traced, retreats, limits, scale, nodes: traced.iter().enumerate().map(node).collect() }
    }

    /// Goes round and round, and makes each change that is cheaper than those which it would affect. That comes to
    /// nearly the same as the cheapest first, and needs no heap.
    fn run(mut self) -> Vec<Kept> {
        (0..self.nodes.len()).for_each(|node| self.offer(node, f32::MIN));
        let (mut count, mut node, mut idle) = (self.nodes.len(), 0, 0);
        while count > 3 && idle < count {
            let Node { cost, change, previous, next, .. } = self.nodes[node];
            let rivals = [self.nodes[previous].previous, previous, next, self.nodes[next].next];
            if cost == NO_OFFER {
                (node, idle) = (next, idle + 1);
            } else if let Some(cheaper) = rivals.into_iter().find(|&rival| self.nodes[rival].cost < cost) {
                (node, idle) = (cheaper, 0);
            } else if self.is_allowed(node, change) {
                (node, count, idle) = (self.apply(node, change), count - 1, 0);
            } else {
                self.offer(node, cost);
                (node, idle) = (rivals[0], 0);
            }
        }
        let ring = std::iter::successors(Some(&self.nodes[node]), |node| Some(&self.nodes[node.next]));
        ring.take(count).map(|&Node { at, traced, .. }| Kept { at, traced }).collect()
    }

    /// Makes a change, and gives the first of the nodes whose own changes it affects.
    fn apply(&mut self, node: usize, change: Change) -> usize {
        let gone = match change {
            Change::DropCorner => node,
            Change::DropEdge(at) => {
                let next = self.nodes[node].next;
                let between = self.between(node, next);
                let middle = (between.start + between.len() / 2) % self.traced.len();
                (self.nodes[node].at, self.nodes[node].traced) = (at, middle);
                next
            }
        };
        let Node { previous, next, .. } = self.nodes[gone];
        (self.nodes[previous].next, self.nodes[next].previous) = (next, previous);
        let before = self.nodes[previous].previous;
        let first = if gone == node { before } else { self.nodes[before].previous };
        let mut near = first;
        for _ in 0..if gone == node { 3 } else { 4 } {
            self.offer(near, f32::MIN);
            near = self.nodes[near].next;
        }
        first
    }

    /// Finds the cheapest change that begins at a node, may be allowed, and costs more than one that was refused.
    #[inline]
    fn offer(&mut self, node: usize, refused: f32) {
        let Node { at: b, previous, next, is_free, .. } = self.nodes[node];
        if !is_free {
            return;
        }
        let (a, Node { at: c, next: last, is_free: is_next_free, .. }) =
            (self.nodes[previous].at, self.nodes[next]);
        let (d, most) = (self.nodes[last].at, MOST_AREA * self.scale * self.scale);
        let mut best = (NO_OFFER, Change::DropCorner);
        let mut consider = |area: f64, change: Change| {
            if area <= most && refused < area as f32 && (area as f32) < best.0 {
                best = (area as f32, change);
            }
        };
        let (bend, gain) = (plan::turn(a, b, c), MOST_GAIN * self.limits.ledge_margin);
        if bend >= 0.0 || bend * bend <= gain * gain * a.distance_squared(c) {
            let is_sharp = bend > (b - a).dot(c - b);
            consider(bend.abs() / 2.0 * if is_sharp { SHARP_WEIGHT } else { 1.0 }, Change::DropCorner);
        }
        let met = a + (b - a) * ((c - a).perp_dot(d - c) / (b - a).perp_dot(d - c));
        let lost = plan::turn(b, c, met);
        if (lost > 0.0) & is_next_free & ((met - a).dot(b - a) > 0.0) & ((d - met).dot(d - c) > 0.0) {
            consider(lost / 2.0, Change::DropEdge(met));
        }
        (self.nodes[node].cost, self.nodes[node].change) = best;
    }

    /// The traced corners from one node's to another's. The numbers run on past the end of the ring.
    #[inline]
    fn between(&self, from: usize, to: usize) -> Range<usize> {
        let (first, last) = (self.nodes[from].traced, self.nodes[to].traced);
        first..last + 1 + if last < first { self.traced.len() } else { 0 }
    }

    /// Whether the outline would still be near enough to the traced one.
    fn is_allowed(&self, node: usize, change: Change) -> bool {
        let (limits, count, Node { previous, next, .. }) = (self.limits, self.traced.len(), self.nodes[node]);
        let last = if matches!(change, Change::DropCorner) { next } else { self.nodes[next].next };
        let (from, to, gain) =
            (self.nodes[previous].at, self.nodes[last].at, MOST_GAIN * limits.ledge_margin);
        let traced = self.between(previous, last).map(|at| if at < count { at } else { at - count });
        let retreat = traced.clone().fold(0, |most, at| self.retreats[at].max(most));
        let loss = plan::most(MOST_LOSS * self.scale * RETREATS[usize::from(retreat)], limits.grain / 8.0);
        let mut points = traced.map(|at| self.traced[at].at);
        match change {
            Change::DropCorner => {
                let edge = Line::new(from, to);
                points.all(|at| match edge.measure(at) {
                    measured if measured.y > 0.0 && edge.whole().contains(measured.x) => measured.y <= gain,
                    _ => edge.distance_squared(at) <= loss * loss,
                })
            }
            Change::DropEdge(met) => {
                let is_near = |from, to, at| plan::distance_squared([from, to], at) <= loss * loss;
                points.clone().zip(points.clone().skip(1)).any(|(one, other)| is_near(one, other, met))
                    && points.all(|at| is_near(from, met, at) || is_near(met, to, at))
            }
        }
    }
}

/// Finds the edges that have come too near each other, gives them less to lose, and names their contours.
fn retreat(
    contours: &[Contour],
    simplified: &[Vec<Kept>],
    retreats: &mut [Vec<u8>],
    tree: &mut BoxTree,
    window: &Window,
) -> Vec<usize> {
    let edges: Vec<_> = (0..)
        .zip(simplified)
        .flat_map(|(contour, nodes)| rings::edges(nodes).map(move |[from, to]| (contour, from, to)))
        .collect();
    let is_wall =
        |&(contour, from, _): &(usize, Kept, Kept)| contours[contour].corners[from.traced].edge == Edge::Wall;
    let margin = RETREATS[1] * MOST_LOSS * window.limits.scale / 2.0;
    let bounds = |edge: u32| Bounds::flat(edges[edge as usize].1.at, edges[edge as usize].2.at, 0.0);
    tree.fill(0..edges.len() as u32, Curve::flat(window.size.x), bounds);
    let is_turned = |contour: usize| {
        area(contours[contour].corners.iter().map(|it| it.at))
            * area(simplified[contour].iter().map(|it| it.at))
            <= 0.0
    };
    let turned: Vec<bool> = (0..contours.len()).map(is_turned).collect();

    let mut pending = Vec::new();
    for (contour, from, to) in edges.iter().copied().filter(is_wall) {
        let count = contours[contour].corners.len();
        // An edge as it was traced has nothing to give back.
        let [start, end] = [from, to].map(|it| contours[contour].corners[it.traced].at);
        if (from.traced + 1) % count == to.traced && [start, end] == [from.at, to.at] {
            continue;
        }
        let line = Line::new(from.at, to.at);
        let mut is_in_trouble = turned[contour];
        tree.visit(Probe::along(&line, line.whole(), margin), |other| {
            let (_, start, end) = edges[other];
            is_in_trouble |= collides(
                &line,
                [from.at, to.at],
                [start.at, end.at],
                if is_wall(&edges[other]) { margin } else { 0.0 },
            );
        });
        if is_in_trouble {
            let traced = (from.traced..=to.traced + if to.traced < from.traced { count } else { 0 })
                .map(|at| at % count);
            let level = traced.clone().map(|at| retreats[contour][at]).min().unwrap_or(0) + 1;
            if usize::from(level) < RETREATS.len() {
                traced.for_each(|at| retreats[contour][at] = retreats[contour][at].max(level));
                pending.push(contour);
            }
        }
    }
    pending.dedup();
    pending
}

/// Whether two edges that share no end cross, or face each other across less than `margin`.
fn collides(line: &Line, [a, b]: [DVec2; 2], [c, d]: [DVec2; 2], margin: f64) -> bool {
    if a == d || b == c || a == c {
        return false;
    }
    let crosses =
        plan::turn(a, b, c) * plan::turn(a, b, d) < 0.0 && plan::turn(c, d, a) * plan::turn(c, d, b) < 0.0;
    let is_before =
        |line: &Line, at: DVec2| line.measure(at).y > 0.0 && line.distance_squared(at) < margin * margin;
    crosses
        || line.direction.dot(d - c) < 0.0 && {
            let other = Line::new(c, d);
            is_before(line, c) || is_before(line, d) || is_before(&other, a) || is_before(&other, b)
        }
}

/// Twice the area inside a ring: negative for a hole.
fn area(ring: impl Iterator<Item = DVec2> + Clone) -> f64 {
    ring.clone().zip(ring.cycle().skip(1)).map(|(from, to)| from.perp_dot(to)).sum()
}
