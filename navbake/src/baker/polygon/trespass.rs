//! Finds where simplifying has pushed one region's outline into another region on the same floor.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::baker::plan;

/// A region's outline, with its box seen from above.
pub(super) struct Outline {
    pub edges: Vec<[Vec3; 2]>,
    pub bounds: [Vec2; 2],
    pub heights: [f32; 2],
}

/// Each pair of regions that overlap within `storey` of one height, with the ends of an edge at fault.
pub(super) fn all(outlines: &[Outline], storey: f32) -> Vec<(usize, usize, [Vec2; 2])> {
    let mut from_left: Vec<_> = outlines.iter().enumerate().collect();
    from_left.sort_by(|a, b| a.1.bounds[0].x.total_cmp(&b.1.bounds[0].x));
    let mut found = Vec::new();
    for (place, &(index, one)) in from_left.iter().enumerate() {
        let within_reach =
            from_left[place + 1..].iter().take_while(|other| other.1.bounds[0].x <= one.bounds[1].x);
        found.extend(
            within_reach
                .filter_map(|&(other_index, other)| Some((index, other_index, find(one, other, storey)?))),
        );
    }
    found
}

/// Two ends of an edge of `one` that crosses an edge of `other`, or lies in it, within `storey` of its height.
fn find(one: &Outline, other: &Outline, storey: f32) -> Option<[Vec2; 2]> {
    let are_level = one.heights[0] - storey < other.heights[1] && other.heights[0] - storey < one.heights[1];
    if !are_level || !plan::overlap(one.bounds, other.bounds) {
        return None;
    }
    let near = |outline: &Outline, bounds: [Vec2; 2]| -> Vec<_> {
        let boxed = outline.edges.iter().map(|&edge| (edge, plan::bounds([edge[0].xz(), edge[1].xz()])));
        boxed.filter(|(_, own)| plan::overlap(*own, bounds)).collect()
    };
    let others = near(other, one.bounds);
    let crossed = near(one, other.bounds).into_iter().find(|&(edge, bounds)| {
        others
            .iter()
            .any(|&(other, other_bounds)| plan::overlap(bounds, other_bounds) && cross(edge, other, storey))
    });
    let swallowed = |inner: &Outline, outer: &Outline| {
        inner.edges.first().copied().filter(|_| lies_in(inner, outer, storey))
    };
    let edge =
        crossed.map(|crossed| crossed.0).or_else(|| swallowed(one, other)).or_else(|| swallowed(other, one));
    edge.map(|edge| edge.map(|end| end.xz()))
}

/// Whether two edges cross away from their ends.
fn cross([a, b]: [Vec3; 2], [c, d]: [Vec3; 2], storey: f32) -> bool {
    let side = |from: Vec3, to: Vec3, point: Vec3| {
        (to - from).xz().as_dvec2().perp_dot((point - from).xz().as_dvec2())
    };
    let (of_a, of_b, of_c, of_d) = (side(c, d, a), side(c, d, b), side(a, b, c), side(a, b, d));
    let height = |from: Vec3, to: Vec3, before: f64, after: f64| {
        from.y + (to.y - from.y) * (before / (before - after)) as f32
    };
    let share_an_end = [a, b].iter().any(|end| [c, d].contains(end));
    !share_an_end
        && of_a * of_b < 0.0
        && of_c * of_d < 0.0
        && (height(a, b, of_a, of_b) - height(c, d, of_c, of_d)).abs() < storey
}

/// Whether a speck of a region lies wholly under the tip of another.
fn lies_in(inner: &Outline, outer: &Outline, storey: f32) -> bool {
    let [from, to] = inner.edges[0];
    let is_beside =
        |edge: &[Vec3; 2]| edge[0].xz().distance(from.xz()) < storey && (edge[0].y - from.y).abs() < storey;
    let is_speck = inner.bounds[0].distance(inner.bounds[1]) < storey;
    let outer_edges = outer.edges.iter().map(|edge| (edge[0].xz(), edge[1].xz()));
    is_speck
        && !outer.edges.contains(&[to, from])
        && outer.edges.iter().any(is_beside)
        && plan::encloses(outer_edges, from.midpoint(to).xz())
}
