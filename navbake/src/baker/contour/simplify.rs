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

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::{Contour, Corner, Edge};
use crate::baker::boxes::{Bounds, BoxTree, Probe};
use crate::baker::plan::{self, Line};
use crate::baker::window::Window;

/// How far into free ground an outline may move, as a share of the radius. Squaring a right angle takes 0.41, and
/// the chords that stand for its arc add the rest.
const MOST_LOSS: f64 = 0.47;
/// How far towards a barrier it may move. With what chords cut off, the mesh keeps 0.93 of the radius.
const MOST_GAIN: f64 = 0.03;
/// The most ground that one change may move, in squares of the radius. This keeps a long wall from tilting.
const MOST_AREA: f64 = 1.0;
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
    /// Counts the changes near it, so that an offer made before one can be told.
    version: u32,
    is_gone: bool,
}

#[derive(Clone, Copy)]
enum Change {
    DropCorner,
    /// The edge after the corner goes, and the corner moves here.
    DropEdge(DVec2),
}

struct Simplifier<'a> {
    traced: &'a [Corner],
    retreats: &'a [u8],
    window: &'a Window,
    nodes: Vec<Node>,
}

pub(super) fn simplify(contours: &mut [Contour], tree: &mut BoxTree, window: &Window) {
    let mut retreats: Vec<Vec<u8>> = contours.iter().map(|contour| vec![0; contour.corners.len()]).collect();
    let mut simplified = vec![Vec::new(); contours.len()];
    let mut pending: Vec<usize> = (0..contours.len()).collect();
    while !pending.is_empty() {
        for index in pending {
            simplified[index] = Simplifier::new(&contours[index].corners, &retreats[index], window).run();
        }
        pending = retreat(contours, &simplified, &mut retreats, tree, window);
    }
    for (contour, nodes) in contours.iter_mut().zip(simplified) {
        contour.corners = nodes
            .iter()
            .map(|node| Corner { at: node.at, edge: contour.corners[node.traced].edge })
            .collect();
    }
}

impl<'a> Simplifier<'a> {
    fn new(traced: &'a [Corner], retreats: &'a [u8], window: &'a Window) -> Self {
        let last = traced.len() - 1;
        let node = |(index, corner): (usize, &Corner)| Node {
            at: corner.at,
            previous: index.checked_sub(1).unwrap_or(last),
            next: if index == last { 0 } else { index + 1 },
            traced: index,
            version: 0,
            is_gone: false,
        };
        Self { traced, retreats, window, nodes: traced.iter().enumerate().map(node).collect() }
    }

    fn run(mut self) -> Vec<Node> {
        // The bits of a positive float sort as it does.
        let offer = |this: &Self, node: usize| {
            Some(Reverse(((this.cheapest(node)?.0 as f32).to_bits(), node as u32, this.nodes[node].version)))
        };
        let mut offers: BinaryHeap<_> = (0..self.nodes.len()).filter_map(|node| offer(&self, node)).collect();
        let mut count = self.nodes.len();
        while count > 3
            && let Some(Reverse((_, node, version))) = offers.pop()
        {
            let node = node as usize;
            if self.nodes[node].version != version {
                continue;
            }
            let Some(change) =
                self.changes(node).into_iter().flatten().map(|it| it.1).find(|&it| self.is_allowed(node, it))
            else {
                continue;
            };
            let mut near = self.apply(node, change);
            count -= 1;
            for _ in 0..4 {
                self.nodes[near].version += 1;
                offers.extend(offer(&self, near));
                near = self.nodes[near].next;
            }
        }
        self.nodes.retain(|node| !node.is_gone);
        self.nodes
    }

    /// Makes a change, and gives the first of the four nodes whose own changes it affects.
    fn apply(&mut self, node: usize, change: Change) -> usize {
        let gone = match change {
            Change::DropCorner => node,
            Change::DropEdge(at) => {
                let next = self.nodes[node].next;
                let between = self.between(node, next);
                (self.nodes[node].at, self.nodes[node].traced) =
                    (at, between.clone().nth(between.count() / 2).unwrap_or(node));
                next
            }
        };
        let Node { previous, next, .. } = self.nodes[gone];
        (self.nodes[previous].next, self.nodes[next].previous) = (next, previous);
        (self.nodes[gone].is_gone, self.nodes[gone].version) = (true, u32::MAX);
        let first = self.nodes[previous].previous;
        if gone == node { first } else { self.nodes[first].previous }
    }

    /// A corner on the frame stays, so that the mesh beyond still meets it.
    fn is_free(&self, node: usize) -> bool {
        let Node { previous, traced, .. } = self.nodes[node];
        self.traced[traced].edge == Edge::Wall && self.traced[self.nodes[previous].traced].edge == Edge::Wall
    }

    fn cheapest(&self, node: usize) -> Option<(f64, Change)> {
        self.changes(node).into_iter().flatten().next()
    }

    /// The changes that begin at a node and may be allowed, with the area that each moves, cheapest first.
    #[inline]
    fn changes(&self, node: usize) -> [Option<(f64, Change)>; 2] {
        if !self.is_free(node) {
            return [None; 2];
        }
        let (limits, Node { at: b, previous, next, .. }) = (&self.window.limits, self.nodes[node]);
        let [a, c, d] = [previous, next, self.nodes[next].next].map(|node| self.nodes[node].at);
        let is_small = |change: &(f64, Change)| change.0 <= MOST_AREA * limits.scale * limits.scale;
        let (bend, gain) = (plan::turn(a, b, c), MOST_GAIN * limits.ledge_margin);
        let corner = (bend >= 0.0 || bend * bend <= gain * gain * a.distance_squared(c))
            .then_some((bend.abs() / 2.0, Change::DropCorner));
        let met = a + (b - a) * ((c - a).perp_dot(d - c) / (b - a).perp_dot(d - c));
        let lost = plan::turn(b, c, met);
        let keeps_order = (met - a).dot(b - a) > 0.0 && (d - met).dot(d - c) > 0.0;
        let edge =
            (lost > 0.0 && keeps_order && self.is_free(next)).then_some((lost / 2.0, Change::DropEdge(met)));
        match [corner.filter(is_small), edge.filter(is_small)] {
            [Some(corner), Some(edge)] if edge.0 < corner.0 => [Some(edge), Some(corner)],
            changes => changes,
        }
    }

    /// The traced corners from one node's to another's.
    fn between(&self, from: usize, to: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let (first, last, count) = (self.nodes[from].traced, self.nodes[to].traced, self.traced.len());
        (first..=if last < first { last + count } else { last })
            .map(move |at| if at < count { at } else { at - count })
    }

    /// Whether the outline would still be near enough to the traced one.
    fn is_allowed(&self, node: usize, change: Change) -> bool {
        let (limits, Node { previous, next, .. }) = (&self.window.limits, self.nodes[node]);
        let last = if matches!(change, Change::DropCorner) { next } else { self.nodes[next].next };
        let (from, to, gain) =
            (self.nodes[previous].at, self.nodes[last].at, MOST_GAIN * limits.ledge_margin);
        let traced = self.between(previous, last);
        let retreat = traced.clone().map(|at| self.retreats[at]).max().unwrap_or(0);
        let loss = (MOST_LOSS * limits.scale * RETREATS[usize::from(retreat)]).max(limits.grain / 8.0);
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
                let edges = [Line::new(from, met), Line::new(met, to)];
                let mut pairs = points.clone().zip(points.clone().skip(1));
                pairs.any(|(from, to)| Line::new(from, to).distance_squared(met) <= loss * loss)
                    && points.all(|at| edges.iter().any(|edge| edge.distance_squared(at) <= loss * loss))
            }
        }
    }
}

/// Finds the edges that have come too near each other, gives them less to lose, and names their contours.
fn retreat(
    contours: &[Contour],
    simplified: &[Vec<Node>],
    retreats: &mut [Vec<u8>],
    tree: &mut BoxTree,
    window: &Window,
) -> Vec<usize> {
    let edges: Vec<_> = (0..)
        .zip(simplified)
        .flat_map(|(contour, nodes)| plan::sides(nodes).map(move |(from, to)| (contour, from, to)))
        .collect();
    let is_wall =
        |&(contour, from, _): &(usize, Node, Node)| contours[contour].corners[from.traced].edge == Edge::Wall;
    let margin = RETREATS[1] * MOST_LOSS * window.limits.scale / 2.0;
    let bounds = |edge: u32| Bounds::flat(edges[edge as usize].1.at, edges[edge as usize].2.at, 0.0);
    tree.fill(0..edges.len() as u32, window.size.x as f32, bounds);
    let is_turned = |contour: usize| {
        area(contours[contour].corners.iter().map(|it| it.at))
            * area(simplified[contour].iter().map(|it| it.at))
            <= 0.0
    };
    let turned: Vec<bool> = (0..contours.len()).map(is_turned).collect();

    let mut pending = Vec::new();
    for (contour, from, to) in edges.iter().copied().filter(is_wall) {
        let count = contours[contour].corners.len();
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
