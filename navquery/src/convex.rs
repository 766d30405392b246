//! Merges triangles into convex polygons, by dropping each edge that the corners at its ends can spare
//! (Hertel and Mehlhorn, "Fast triangulation of simple polygons", 1983).
//!
//! ```text
//!   +---+        +---+
//!   |\  |        |   |    Both ends of the shared edge stay convex without it.
//!   | \ |   =>   |   |    In any order, this leaves at most four times the fewest polygons.
//!   |  \|        |   |
//!   +---+        +---+
//! ```

/// Marks a half-edge that is in no polygon.
const GONE: usize = usize::MAX;

/// Polygons as rings of half-edges. Triangle `t` begins with the half-edges `3t`, `3t + 1` and `3t + 2`, each of
/// which also stands for the corner that it starts at. The baker, `import` and obstacles all merge with this.
#[doc(hidden)]
#[derive(Debug)]
pub struct ConvexMerger {
    next: Vec<usize>,
    previous: Vec<usize>,
}

impl ConvexMerger {
    /// Each triangle is a polygon of its own.
    pub fn new(triangle_count: usize) -> Self {
        let rings = |steps: [usize; 3]| {
            let mut edges = Vec::with_capacity(3 * triangle_count);
            (0..triangle_count).for_each(|triangle| edges.extend(steps.map(|step| 3 * triangle + step)));
            edges
        };
        Self { next: rings([1, 2, 0]), previous: rings([2, 0, 1]) }
    }

    /// Leaves out a triangle that has not been merged.
    #[inline]
    pub fn leave_out(&mut self, triangle: usize) {
        self.next[3 * triangle..][..3].fill(GONE);
    }

    /// Drops the edge between two polygons, if `is_convex` accepts the corner that this leaves at each of its ends.
    /// That is given the corner between its two neighbours, in the order of the ring.
    #[inline]
    pub fn merge_across(&mut self, edge: usize, twin: usize, is_convex: impl Fn([usize; 3]) -> bool) {
        let joints = [(self.previous[edge], self.next[twin]), (self.previous[twin], self.next[edge])];
        if joints.iter().all(|&(before, after)| is_convex([before, after, self.next[after]])) {
            for (before, after) in joints {
                (self.next[before], self.previous[after]) = (after, before);
            }
            (self.next[edge], self.next[twin]) = (GONE, GONE);
        }
    }

    /// Visits each polygon's corners, from its lowest half-edge on.
    pub fn for_each_polygon(mut self, mut visit: impl FnMut(&[usize])) {
        let mut corners = Vec::new();
        for mut edge in 0..self.next.len() {
            corners.clear();
            while self.next[edge] != GONE {
                corners.push(edge);
                edge = std::mem::replace(&mut self.next[edge], GONE);
            }
            if !corners.is_empty() {
                visit(&corners);
            }
        }
    }
}
