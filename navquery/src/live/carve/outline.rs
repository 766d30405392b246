//! An obstacle seen from above: a convex polygon kept as half-planes, so that padding it, growing it
//! and drawing it tight round a set of points each change only offsets.

use glam::DVec2;

use crate::plan::ring_pairs;

/// Round corners get at most 2^4 sides a quarter turn.
const MOST_BISECTIONS: u32 = 4;

/// The half-plane `normal · point <= offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    normal: DVec2,
    offset: f64,
}

impl Side {
    /// The half-plane to the left of an edge.
    pub(super) fn left_of(from: DVec2, to: DVec2) -> Self {
        let normal = (from - to).perp().normalize_or_zero();
        Self { normal, offset: normal.dot(from) }
    }

    /// How far outside the point is; negative inside.
    pub(super) fn distance(self, point: DVec2) -> f64 {
        self.normal.dot(point) - self.offset
    }

    pub(super) fn normal(self) -> DVec2 {
        self.normal
    }

    fn touching(normal: DVec2, points: &[DVec2], padding: f64) -> Self {
        let reach = points.iter().map(|point| normal.dot(*point)).fold(f64::MIN, f64::max);
        Self { normal, offset: reach + padding }
    }

    fn meet(self, next: Self) -> DVec2 {
        (self.normal * next.offset - next.normal * self.offset).perp() / self.normal.perp_dot(next.normal)
    }
}

/// A convex polygon, anticlockwise. Side `i` runs from corner `i` to the next.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    sides: Vec<Side>,
}

impl Outline {
    /// Holds everything within `padding` of the points' hull, and little beyond `padding + slack`.
    pub(crate) fn around(points: &[DVec2], padding: f64, slack: f64) -> Self {
        let hull = convex_hull(points);
        let first = match hull[..] {
            [from, to, ..] => Side::left_of(from, to).normal,
            _ => DVec2::X,
        };
        let normals: Vec<DVec2> = match hull.len() {
            0..=2 => vec![first, first.perp(), -first, -first.perp()],
            _ => ring_pairs(&hull).map(|(from, to)| Side::left_of(from, to).normal).collect(),
        };
        let mut rounded = Vec::new();
        for (from, to) in ring_pairs(&normals) {
            round_off(from, to, padding / (padding + slack), MOST_BISECTIONS, &mut rounded);
        }
        Self { sides: rounded.into_iter().map(|normal| Side::touching(normal, &hull, padding)).collect() }
    }

    /// Moves every side in, or out, until it touches the points.
    pub(super) fn tighten(&mut self, points: &[DVec2]) {
        for side in &mut self.sides {
            *side = Side::touching(side.normal, points, 0.0);
        }
    }

    /// Moves one side outwards.
    pub(super) fn push(&mut self, side: usize, distance: f64) {
        self.sides[side].offset += distance;
    }

    /// How far a corner moves when the side before it, or else the one after it, is pushed by one unit.
    pub(super) fn drifts(&self, corner: usize) -> [(usize, DVec2); 2] {
        let before = (corner + self.sides.len() - 1) % self.sides.len();
        [(before, corner), (corner, before)].map(|(pushed, fixed)| {
            let along = self.sides[fixed].normal.perp();
            (pushed, along / along.dot(self.sides[pushed].normal))
        })
    }

    /// Leaves no side too short to tell its ends apart. Its neighbours meet in its place or, if that would
    /// make a spike, move outwards.
    pub(super) fn clear_short_sides(&mut self, hair: f64) {
        for index in (0..self.sides.len()).rev() {
            let count = self.sides.len();
            let around = [count - 1, 0, 1].map(|step| (index + step) % count);
            let [before, side, after] = around.map(|index| self.sides[index]);
            let blunt = before.normal.perp_dot(after.normal) > 0.0 && before.normal.dot(after.normal) > -0.1;
            let lack = 4.0 * hair - (side.meet(after) - before.meet(side)).dot(side.normal.perp());
            if lack > 0.0 && blunt {
                self.sides.remove(index);
            } else if lack > hair {
                [around[0], around[2]].into_iter().for_each(|side| self.push(side, lack / 2.0));
            }
        }
    }

    pub(super) fn sides(&self) -> &[Side] {
        &self.sides
    }

    pub(crate) fn corners(&self) -> Vec<DVec2> {
        let count = self.sides.len();
        (0..count).map(|index| self.sides[(index + count - 1) % count].meet(self.sides[index])).collect()
    }

    /// The side that the point is farthest outside of, and how far; negative inside.
    pub(super) fn outermost(&self, point: DVec2) -> (usize, f64) {
        let distances = self.sides.iter().map(|side| side.distance(point)).enumerate();
        distances.fold((0, f64::MIN), |best, side| if side.1 > best.1 { side } else { best })
    }
}

/// The least and greatest coordinates of some points.
pub(crate) fn bounds(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    points.into_iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], point| [min.min(point), max.max(point)])
}

/// Adds `from`, and normals between it and `to` until the cosine of half of each turn is `least_cosine`.
fn round_off(from: DVec2, to: DVec2, least_cosine: f64, depth: u32, normals: &mut Vec<DVec2>) {
    let middle = (from - to).perp().normalize();
    let sharp = from.dot(to) < -0.1;
    if depth > 0 && (sharp || middle.dot(from) < least_cosine) {
        round_off(from, middle, least_cosine, depth - 1, normals);
        round_off(middle, to, least_cosine, depth - 1, normals);
    } else {
        normals.push(from);
    }
}

/// Andrew's monotone chain, anticlockwise, without corners that hardly turn.
fn convex_hull(points: &[DVec2]) -> Vec<DVec2> {
    let mut sorted = points.to_vec();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    let mut hull = half_hull(sorted.iter().copied());
    hull.extend(half_hull(sorted.iter().copied().rev()));
    hull
}

fn half_hull(points: impl Iterator<Item = DVec2>) -> Vec<DVec2> {
    let mut chain: Vec<DVec2> = Vec::new();
    for point in points {
        while let [.., a, b] = chain[..]
            && (b - a).perp_dot(point - b) <= 1e-6 * (b - a).dot(point - b).max(0.0)
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}
