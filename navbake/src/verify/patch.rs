//! Convex patches of ground seen from above, and cutting one by another.
//!
//! A convex cutter is the meeting of the half-planes inside its edges. Splitting by each in turn
//! (Sutherland and Hodgman, 1974) leaves the overlap, and what falls off on the way is the rest.

use glam::DVec2;

/// Corners as (x, z), in the order of a mesh polygon's, which is clockwise in those coordinates.
#[derive(Clone, Default)]
pub(super) struct Patch(pub(super) Vec<DVec2>);

impl Patch {
    pub(super) fn area(&self) -> f64 {
        self.edges().map(|(from, to)| (to - self.0[0]).perp_dot(from - self.0[0])).sum::<f64>() / 2.0
    }

    /// A lower bound on the width, good to a factor of two.
    pub(super) fn width(&self) -> f64 {
        let perimeter: f64 = self.edges().map(|(from, to)| from.distance(to)).sum();
        if perimeter > 0.0 { 2.0 * self.area() / perimeter } else { 0.0 }
    }

    pub(super) fn centre(&self) -> DVec2 {
        self.0.iter().sum::<DVec2>() / self.0.len() as f64
    }

    pub(super) fn bounds(&self) -> [DVec2; 2] {
        self.0.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], &corner| [min.min(corner), max.max(corner)])
    }

    /// The part inside the cutter, and the parts outside it.
    pub(super) fn cut(&self, cutter: &Self) -> (Self, Vec<Self>) {
        let (mut inside, mut outside) = (self.clone(), Vec::new());
        for (from, to) in cutter.edges().filter(|(from, to)| from != to) {
            let beyond = inside.right_of(to, from);
            inside = inside.right_of(from, to);
            outside.extend(Some(beyond).filter(|beyond| beyond.0.len() >= 3));
        }
        (inside, outside)
    }

    fn right_of(&self, start: DVec2, end: DVec2) -> Self {
        let depth = |point: DVec2| (point - start).perp_dot(end - start);
        let mut corners = Vec::new();
        for (from, to) in self.edges() {
            let (here, next) = (depth(from), depth(to));
            if here >= 0.0 {
                corners.push(from);
            }
            if here * next < 0.0 {
                corners.push(from.lerp(to, here / (here - next)));
            }
        }
        Self(corners)
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }
}
