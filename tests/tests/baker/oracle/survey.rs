//! Where the agent can surely stand and walk, on a fine grid that is turned against the baker's.

use std::collections::HashMap;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::{CLIMB, DOUBT, HEIGHT, Oracle, Triangle, headings, normal};

const SPACING: f64 = 0.08;
/// Half the side of a square that holds a node's own, whichever way the grid is turned.
const HALF: f64 = 0.71 * SPACING;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// A place where the ground is beyond doubt for half the spacing all round.
pub(crate) struct Node {
    pub point: DVec3,
    cell: IVec2,
    beside: [Option<usize>; 4],
    /// All within this distance is sure ground too.
    pub room: f64,
}

pub(crate) struct Survey {
    pub nodes: Vec<Node>,
}

impl Survey {
    /// Surveys a circle round the origin.
    pub(crate) fn new(oracle: &Oracle, extent: f64) -> Self {
        let (count, turn) = ((extent / SPACING) as i32, DVec2::from_angle(0.37));
        let (mut nodes, mut columns) = (Vec::new(), HashMap::new());
        for cell in (-count..=count).flat_map(|x| (-count..=count).map(move |z| IVec2::new(x, z))) {
            let (at, first) = (turn.rotate(cell.as_dvec2() * SPACING), nodes.len());
            if at.length() <= extent {
                let node =
                    |height| Node { point: at.extend(height).xzy(), cell, beside: [None; 4], room: f64::MAX };
                nodes.extend(oracle.sure_ground(at).into_iter().map(node));
                columns.insert(cell, first..nodes.len());
            }
        }
        for index in 0..nodes.len() {
            let Node { point, cell, .. } = nodes[index];
            let is_step = |&other: &usize| (nodes[other].point.y - point.y).abs() < CLIMB - 2.0 * HALF;
            nodes[index].beside = SIDES.map(|side| columns.get(&(cell + side))?.clone().find(is_step));
        }
        // Where two nodes share a neighbour, that is beside only one of them.
        for (index, side) in (0..nodes.len()).flat_map(|index| (0..4).map(move |side| (index, side))) {
            let is_mutual = |&other: &usize| nodes[other].beside[side ^ 2] == Some(index);
            nodes[index].beside[side] = nodes[index].beside[side].filter(is_mutual);
        }
        let mut survey = Self { nodes };
        survey.measure_room(oracle);
        survey
    }

    /// Spreads the nearest doubtful place from node to node.
    fn measure_room(&mut self, oracle: &Oracle) {
        let is_edge =
            |&node: &usize| self.nodes[node].beside.contains(&None) || self.may_lack_tread(node, oracle);
        let mut pending: std::collections::VecDeque<_> =
            (0..self.nodes.len()).filter(is_edge).map(|node| (node, self.nodes[node].point)).collect();
        while let Some((node, edge)) = pending.pop_front() {
            let node = &mut self.nodes[node];
            let room = node.point.xz().distance(edge.xz()) - SPACING / 2.0;
            if room < node.room {
                node.room = room;
                pending.extend(node.beside.iter().flatten().map(|&other| (other, edge)));
            }
        }
    }

    /// Whether a node is at a step, and the floors within a tread's length or so differ by nearly the climb.
    fn may_lack_tread(&self, node: usize, oracle: &Oracle) -> bool {
        let Node { point, beside, .. } = self.nodes[node];
        let rises = beside.map(|other| other.map_or(0.0, |other| self.nodes[other].point.y - point.y));
        if (rises[0] + rises[2]).abs().max((rises[1] + rises[3]).abs()) < 2.0 * DOUBT {
            return false;
        }
        let reach = CLIMB / 2.0 + SPACING;
        let near =
            headings(6).flat_map(|way| (-4..=4).map(move |step| way * (reach * f64::from(step) / 4.0)));
        let floors = near.filter_map(|offset| oracle.floor_near(point.xz() + offset, point.y, 2.0 * CLIMB));
        let (low, high) = floors.fold((point.y, point.y), |(low, high), it| (low.min(it), high.max(it)));
        high - low > CLIMB - DOUBT
    }

    /// For each node with at least this much room, the number of the group in which it can be reached.
    pub(crate) fn groups(&self, room: f64) -> Vec<Option<usize>> {
        let mut groups = vec![None; self.nodes.len()];
        for first in 0..self.nodes.len() {
            let mut pending = vec![first];
            while let Some(node) = pending.pop() {
                if self.nodes[node].room >= room && groups[node].is_none() {
                    groups[node] = Some(first);
                    pending.extend(self.nodes[node].beside.iter().flatten());
                }
            }
        }
        groups
    }
}

impl Oracle {
    fn sure_ground(&self, at: DVec2) -> Vec<f64> {
        let hits: Vec<_> = self.hits(at).collect();
        let mut heights: Vec<_> =
            hits.iter().filter(|hit| hit.upness > 0.708).map(|hit| hit.height).collect();
        heights.sort_by(f64::total_cmp);
        heights.dedup_by(|a, b| *a - *b < 1e-6);
        heights.retain(|&height| {
            !hits.iter().any(|hit| hit.upness > 0.0 && (1e-6..HEIGHT).contains(&(hit.height - height)))
        });
        // A board's edge leads to the gap beside it, if that is surely closed.
        let mut boards: Vec<_> =
            self.near(at).iter().filter(|[a, b, c]| a.y == b.y && b.y == c.y).map(|it| it[0].y).collect();
        boards.sort_by(|a, b| b.total_cmp(a));
        boards.dedup();
        for height in boards {
            let is_open = !hits.iter().any(|hit| (-DOUBT..HEIGHT).contains(&(hit.height - height)));
            if is_open && self.is_surely_closed(at, height) {
                heights.retain(|under| !(0.0..HEIGHT).contains(&(height - under)));
                heights.push(height);
            }
        }
        heights.retain(|&height| {
            // The ground of any neighbour may be the one that the body is measured from.
            let around = headings(2)
                .flat_map(|way| [way, -way])
                .filter_map(|way| self.floor_near(at + way * SPACING, height, CLIMB));
            let (lowest, highest) =
                around.fold((height, height), |(low, high), it| (low.min(it), high.max(it)));
            self.near(at).iter().all(|triangle| self.leaves_clear(triangle, at, [lowest, height, highest]))
        });
        heights
    }

    /// Whether level floors at one height lie on both sides, well within a gap's width, and go on doing so.
    fn is_surely_closed(&self, at: DVec2, height: f64) -> bool {
        let is_floor = |at: DVec2| self.floor_near(at, height, 1e-6).is_some();
        let is_spanned = |at: DVec2, way: DVec2| {
            (1..8).any(|share| {
                [share, share - 8]
                    .into_iter()
                    .all(|it| is_floor(at + way * (0.1 * f64::from(it) * self.max_gap)))
            })
        };
        !is_floor(at)
            && headings(8).any(|way| {
                [0.0, -1.0, 1.0]
                    .into_iter()
                    .all(|aside| is_spanned(at + way.perp() * (aside * self.max_gap), way))
            })
    }

    /// Whether a triangle neither reaches into the body of an agent near a place, nor ends the ground there.
    fn leaves_clear(&self, triangle: &Triangle, at: DVec2, [lowest, height, highest]: [f64; 3]) -> bool {
        let (centre, [a, b, c]) = (at.extend(height).xzy(), *triangle);
        let [low, high] =
            [DVec3::new(-HALF, -CLIMB, -HALF), DVec3::new(HALF, HEIGHT + CLIMB, HALF)].map(|it| centre + it);
        if a.max(b).max(c).cmplt(low).any() || a.min(b).min(c).cmpgt(high).any() {
            return true;
        }
        let upness = normal(triangle).y;
        // A ridge too thin for any node to lie on may be a step that leaves no headroom, or no tread.
        let width = (b - a).cross(c - a).length() / a.distance(b).max(b.distance(c)).max(c.distance(a));
        let is_ridge = upness > 0.708 && width < SPACING && a.y.max(b.y).max(c.y) > height + DOUBT;
        let is_steep = is_ridge || (1e-4..=0.708).contains(&upness);
        let body = [if is_steep { lowest - HALF } else { lowest + CLIMB - HALF }, highest + HEIGHT + HALF];
        if a.y.max(b.y).max(c.y) >= body[0]
            && !clip(triangle.to_vec(), low.with_y(body[0]), high.with_y(body[1])).is_empty()
        {
            return false;
        }
        let goes_on = |(from, to): (DVec3, DVec3)| {
            let across = (to - from).xz().perp().normalize_or_zero();
            let is_near = across.dot(at - from.xz()).abs() <= 1.42 * HALF;
            let ends =
                if is_near { clip(vec![from, to], low, high.with_y(height + CLIMB)) } else { Vec::new() };
            ends.iter().take(3).flat_map(|end| [0.002, -0.002].map(|aside| end.xz() + across * aside)).all(
                |beside| {
                    self.floor_near(beside, height, CLIMB - 2.0 * HALF).is_some()
                        || self.is_surely_closed(beside, height)
                },
            )
        };
        upness <= 0.708 || [(a, b), (b, c), (c, a)].into_iter().all(goes_on)
    }
}

/// The part of a convex polygon in a box (Sutherland and Hodgman, 1974).
fn clip(mut ring: Vec<DVec3>, low: DVec3, high: DVec3) -> Vec<DVec3> {
    for (axis, limit, sign) in (0..3).flat_map(|axis| [(axis, low[axis], 1.0), (axis, high[axis], -1.0)]) {
        let depth = |point: DVec3| (point[axis] - limit) * sign;
        if ring.iter().all(|&point| depth(point) >= 0.0) {
            continue;
        }
        let kept = |(&from, &to): (&DVec3, &DVec3)| {
            let (here, there) = (depth(from), depth(to));
            [
                (here >= 0.0).then_some(from),
                (here * there < 0.0).then(|| from.lerp(to, here / (here - there))),
            ]
        };
        ring = ring.iter().zip(ring.iter().cycle().skip(1)).flat_map(kept).flatten().collect();
    }
    ring
}
