//! A Delaunay triangulation of a convex polygon that takes one more point at a time, by Lawson's flips.
//!
//! Triangle `t` has the half-edges `3t`, `3t + 1` and `3t + 2`. A polygon has tens of points and a tile has
//! hundreds of polygons, so this is two flat arrays that are used again, and it tells which triangles changed.

use glam::{DVec2, Vec2};

/// In samples: a triangle thinner than this gives no better height, and a point this far outside one is on its edge.
const SLIVER: f32 = 0.2;
const ROUNDING: f32 = 1e-3;

const NO_TWIN: usize = usize::MAX;
/// Twice the area, in cells, below which three points count as in line.
const FLAT: f32 = 0.02;

#[derive(Default)]
pub(super) struct Delaunay {
    pub points: Vec<Vec2>,
    /// The point that each half-edge starts from.
    origins: Vec<usize>,
    twins: Vec<usize>,
    /// The triangles made or changed since the caller last emptied this.
    pub changed: Vec<usize>,
    unsettled: Vec<usize>,
    /// What is left of the polygon while ears are cut: each point, and the half-edge along the side after it.
    remaining: Vec<(usize, usize)>,
}

pub(super) fn next(edge: usize) -> usize {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

pub(super) fn previous(edge: usize) -> usize {
    next(next(edge))
}

impl Delaunay {
    /// Triangulates `points`, a convex ring with its inside to the right. Many of them may be in line.
    pub(super) fn start(&mut self) {
        self.origins.clear();
        self.twins.clear();
        self.changed.clear();
        self.remaining.clear();
        self.remaining.extend((0..self.points.len()).map(|point| (point, NO_TWIN)));
        let mut area: f32 = (2..self.points.len()).map(|last| self.area([0, last - 1, last])).sum();
        while self.remaining.len() >= 3 {
            let count = self.remaining.len();
            let middle = self.best_ear(area);
            let [before, ear, after] =
                [middle + count - 1, middle, middle + 1].map(|at| self.remaining[at % count]);
            let corners = [before.0, ear.0, after.0];
            area -= self.area(corners);
            let triangle = self.triangle_count();
            self.set(triangle, corners, [before.1, ear.1, if count == 3 { after.1 } else { NO_TWIN }]);
            self.unsettled.push(3 * triangle + 2);
            self.remaining[(middle + count - 1) % count].1 = 3 * triangle + 2;
            self.remaining.remove(middle);
        }
        self.settle();
    }

    /// The corner with the shortest cut, among those that have area and leave some.
    fn best_ear(&self, whole: f32) -> usize {
        let count = self.remaining.len();
        let (mut best, mut least) = (0, f32::INFINITY);
        let (mut before, mut middle) = (self.remaining[count - 2].0, self.remaining[count - 1].0);
        for (index, &(after, _)) in self.remaining.iter().enumerate() {
            let area = self.area([before, middle, after]);
            let cut = self.points[before].distance_squared(self.points[after]);
            let thickness = area.min(whole - area);
            let cost =
                if thickness * thickness.abs() > FLAT * FLAT * cut { cut } else { 1e9 * (1.0 - thickness) };
            if cost < least {
                (best, least) = (if index == 0 { count - 1 } else { index - 1 }, cost);
            }
            (before, middle) = (middle, after);
        }
        best
    }

    /// Adds a point that lies in a triangle, or on one of its inner edges.
    pub(super) fn insert(&mut self, triangle: usize, point: Vec2) {
        let added = self.points.len();
        self.points.push(point);
        let [a, b, c] = self.corners(triangle);
        let outer = [0, 1, 2].map(|side| self.twins[3 * triangle + side]);
        let (second, third) = (self.triangle_count(), self.triangle_count() + 1);
        self.set(triangle, [a, b, added], [outer[0], NO_TWIN, NO_TWIN]);
        self.set(second, [b, c, added], [outer[1], NO_TWIN, 3 * triangle + 1]);
        self.set(third, [c, a, added], [outer[2], 3 * triangle + 2, 3 * second + 1]);
        self.unsettled.extend([3 * triangle, 3 * second, 3 * third]);
        self.settle();
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.origins.len() / 3
    }

    pub(super) fn corners(&self, triangle: usize) -> [usize; 3] {
        [0, 1, 2].map(|side| self.origins[3 * triangle + side])
    }

    /// Whether a point would make a sliver with a side of the polygon, or of a triangle too thin to split.
    pub(super) fn crowds_outline(&self, triangle: usize, point: Vec2) -> bool {
        (3 * triangle..3 * triangle + 3).any(|edge| {
            let [from, to] = [edge, next(edge)].map(|edge| self.points[self.origins[edge]]);
            let least = if self.twins[edge] == NO_TWIN { SLIVER } else { -ROUNDING };
            (to - from).perp_dot(point - from) < least * from.distance(to) || point == from
        })
    }

    fn area(&self, corners: [usize; 3]) -> f32 {
        let [a, b, c] = corners.map(|corner| self.points[corner]);
        (b - a).perp_dot(c - a)
    }

    fn set(&mut self, triangle: usize, corners: [usize; 3], twins: [usize; 3]) {
        if triangle == self.triangle_count() {
            self.origins.extend(corners);
            self.twins.extend(twins);
        }
        for (side, edge) in (3 * triangle..3 * triangle + 3).enumerate() {
            (self.origins[edge], self.twins[edge]) = (corners[side], twins[side]);
            if let Some(back) = self.twins.get_mut(twins[side]) {
                *back = edge;
            }
        }
        self.changed.push(triangle);
    }

    fn settle(&mut self) {
        while let Some(edge) = self.unsettled.pop() {
            let twin = self.twins[edge];
            if twin == NO_TWIN {
                continue;
            }
            let [a, b, c, d] = [edge, twin, previous(edge), previous(twin)].map(|edge| self.origins[edge]);
            let place = |point: usize| self.points[point].as_dvec2();
            if is_in_circle([a, b, c].map(place), place(d))
                && self.area([c, a, d]) > FLAT
                && self.area([d, b, c]) > FLAT
            {
                let [ca, ad, db, bc] =
                    [previous(edge), next(twin), previous(twin), next(edge)].map(|edge| self.twins[edge]);
                let (first, second) = (edge / 3, twin / 3);
                self.set(first, [c, a, d], [ca, ad, NO_TWIN]);
                self.set(second, [d, b, c], [db, bc, 3 * first + 2]);
                self.unsettled.extend([3 * first, 3 * first + 1, 3 * second, 3 * second + 1]);
            }
        }
    }
}

/// Whether a point is clearly inside a triangle's circle, so that four points on one circle cannot flip back and forth.
pub(super) fn is_in_circle(corners: [DVec2; 3], point: DVec2) -> bool {
    let [a, b, c] = corners.map(|corner| corner - point);
    let terms = [
        a.length_squared() * b.perp_dot(c),
        b.length_squared() * c.perp_dot(a),
        c.length_squared() * a.perp_dot(b),
    ];
    terms.iter().sum::<f64>() > 1e-9 * terms.iter().map(|term| term.abs()).sum::<f64>()
}
