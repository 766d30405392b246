//! The search index: every vertex's cost from a few landmarks on the rim of the mesh.
//!
//! The difference between two points' costs from a landmark is no more than the cost between them
//! (Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005).
//! Unlike a straight line, that knows about walls, stairs and dear ground. The costs are those of a
//! [`Flood`], so they are close but not exact, and only the fast search uses them.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use super::{
    costs::Costs,
    flood::{Flood, Guide},
};
use crate::{
    Filter, NavMesh,
    mesh::{Edge, LANDMARKS, LinkEnd, PolygonRef, Row, SearchIndex, Spot, Stitched},
    parallel,
    plan::clamp_share,
};

/// Searching a smaller mesh takes less time than consulting an index.
const FEWEST_POLYGONS: usize = 400;

/// Landmarks lie furthest out in these directions.
const DIRECTIONS: [Vec2; LANDMARKS] = [
    Vec2::new(1.0, 1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::new(-1.0, -1.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(1.0, 0.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.0, -1.0),
];

/// Floods everywhere, taking one-way links both ways so that costs are symmetric.
struct Everywhere;

impl Guide for Everywhere {
    fn may_leave(&self, _: LinkEnd) -> bool {
        true
    }
}

impl NavMesh {
    /// Builds the search index for this snapshot, which takes a few microseconds a polygon.
    ///
    /// After tiles have been inserted, call it on a clone on another thread, and hand the result to
    /// [`NavMesh::set_index`]. It is built with every area and link switched on, at its baked cost.
    pub fn build_index(&self) -> SearchIndex {
        if self.polygon_count() < FEWEST_POLYGONS {
            return SearchIndex::new(self, 0.0, |_| Arc::default());
        }
        let mesh = self.as_baked();
        let mut first_vertex = vec![0];
        first_vertex.extend(mesh.slots.iter().scan(0, |count, slot| {
            *count += slot.stitched.tile.vertices().len();
            Some(*count)
        }));
        let landmarks = choose_landmarks(&mesh);
        let columns = parallel::map(&landmarks, |sources| measure(&mesh, sources, &first_vertex));
        let greatest = columns.iter().flatten().copied().filter(|cost| cost.is_finite()).fold(0.0, f32::max);
        let step = (greatest / f32::from(u16::MAX)).max(f32::MIN_POSITIVE);
        SearchIndex::new(self, step, |slot| {
            let vertices = first_vertex[slot as usize]..first_vertex[slot as usize + 1];
            vertices.map(|at| std::array::from_fn(|it| (columns[it][at] / step + 0.5) as u16)).collect()
        })
    }
}

/// For each direction, one landmark in each set of islands that links join.
fn choose_landmarks(mesh: &NavMesh) -> Vec<Vec<Spot>> {
    let mut group_of: Vec<Option<u32>> = vec![None; mesh.island_limit()];
    for first in 0..group_of.len() as u32 {
        let mut pending = vec![first];
        while let Some(island) = pending.pop() {
            if group_of[island as usize].is_none() {
                group_of[island as usize] = Some(first);
                pending.extend(
                    [false, true].into_iter().flat_map(|forward| mesh.linked_islands(island, forward)),
                );
            }
        }
    }
    let places: Vec<(u32, PolygonRef, Vec2)> = (mesh.polygon_refs())
        .filter_map(|it| Some((group_of[mesh.island_of(it) as usize]?, it, mesh.edges(it).first()?.start)))
        .collect();
    let mut boxes = vec![(Vec2::INFINITY, Vec2::NEG_INFINITY); group_of.len()];
    for &(group, _, point) in &places {
        let (min, max) = &mut boxes[group as usize];
        (*min, *max) = (min.min(point), max.max(point));
    }
    let nearest_to_rim = |direction: &Vec2| {
        let mut best = vec![(f32::INFINITY, None); boxes.len()];
        for &(group, polygon, point) in &places {
            let (min, max) = boxes[group as usize];
            let distance = point.distance_squared(min.midpoint(max) + *direction * (max - min));
            if distance < best[group as usize].0 {
                best[group as usize] = (distance, Some((polygon, point)));
            }
        }
        best.into_iter()
            .filter_map(|(_, it)| it)
            .map(|(polygon, point)| mesh.spot_at(polygon, point))
            .collect()
    };
    DIRECTIONS.iter().map(nearest_to_rim).collect()
}

/// Every vertex's cost from the nearest source.
fn measure(mesh: &NavMesh, sources: &[Spot], first_vertex: &[usize]) -> Vec<f32> {
    let mut column = vec![f32::INFINITY; first_vertex[mesh.slots.len()]];
    let (mut costs, mut flood) = (Costs::default(), Flood::default());
    costs.set(mesh, &Filter::default());
    flood.reset(mesh);
    sources.iter().for_each(|&source| flood.add_source(source));
    while let Some((_, index)) = flood.pop() {
        let node = &flood.nodes[index as usize];
        let (shape, rate) = (mesh.shape_of(node.polygon), costs.rate(mesh, node.polygon));
        for (&vertex, point) in shape.vertex_indices().iter().zip(shape.corners()) {
            let (pivot, cost) = node.funnel.pivot(point.xz(), rate);
            let least = &mut column[first_vertex[node.polygon.slot as usize] + vertex as usize];
            *least = least.min(cost + rate * pivot.distance(point.xz()));
        }
        flood.expand(mesh, &costs, &Everywhere, index);
    }
    column
}

type Steps = [f32; LANDMARKS];

/// A goal's costs from the landmarks, in the index's steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearings {
    goal: Steps,
    /// The cost under the query's filter that one step stands for, at the least.
    step_cost: f32,
}

impl Bearings {
    /// `None` if the index is not in use, or does not cover the goal.
    pub(super) fn new(mesh: &NavMesh, costs: &Costs, goal: Spot) -> Option<Self> {
        let step = mesh.index_step()?;
        let areas = costs.rates().iter().zip(mesh.areas()).map(|(rate, baked)| rate / baked.cost);
        let discount = areas.fold(mesh.least_link_discount(costs.rates()), f32::min);
        Some(Self { goal: steps_at(mesh, goal)?, step_cost: step * discount * super::tune(1, 1.0) })
    }

    /// The cost that remains from the point at `share` of an edge.
    #[inline]
    pub(super) fn estimate(&self, mesh: &NavMesh, slot: u32, edge: &Edge, share: f32) -> f32 {
        steps_along(mesh, slot, edge).map_or(0.0, |[start, end]| self.estimate_at(blend(start, end, share)))
    }

    pub(super) fn estimate_from(&self, mesh: &NavMesh, spot: Spot) -> f32 {
        steps_at(mesh, spot).map_or(0.0, |steps| self.estimate_at(steps))
    }

    #[inline]
    fn estimate_at(&self, steps: Steps) -> f32 {
        let gaps: Steps = std::array::from_fn(|it| (steps[it] - self.goal[it]).abs());
        self.step_cost * gaps.into_iter().fold(0.0, |most, gap| if gap > most { gap } else { most })
    }
}

#[inline]
fn blend(start: Steps, end: Steps, share: f32) -> Steps {
    std::array::from_fn(|it| start[it] + (end[it] - start[it]) * share)
}

/// The costs at both ends of an edge.
#[inline]
fn steps_along(mesh: &NavMesh, slot: u32, edge: &Edge) -> Option<[Steps; 2]> {
    let (rows, stitched) = (mesh.index_rows(slot)?, mesh.stitched(slot));
    Some([steps_of(rows, stitched, edge.vertices[0]), steps_of(rows, stitched, edge.vertices[1])])
}

#[inline]
fn steps_of(rows: &[Row], stitched: &Stitched, vertex: u32) -> Steps {
    if let Some(row) = rows.get(vertex as usize) {
        return row.map(f32::from);
    }
    let split = stitched.splits[vertex as usize - rows.len()];
    let [start, end] = split.between.map(|vertex| rows[vertex as usize].map(f32::from));
    blend(start, end, split.share)
}

/// The costs inside a polygon, taking each landmark's to arrive as a flat wave over one of the edges.
fn steps_at(mesh: &NavMesh, spot: Spot) -> Option<Steps> {
    let rate = mesh.areas()[mesh.area_of(spot.polygon).index()].cost / mesh.index_step()?;
    let mut least = [f32::INFINITY; LANDMARKS];
    for edge in mesh.edges(spot.polygon) {
        let [start, end] = steps_along(mesh, spot.polygon.slot, edge)?;
        let (along, offset) = (edge.end - edge.start, spot.point.xz() - edge.start);
        let squared = along.length_squared();
        let (foot, depth) = (along.dot(offset) / squared, along.perp_dot(offset).abs() / squared);
        for (it, least) in least.iter_mut().enumerate() {
            let rise = end[it] - start[it];
            let share =
                clamp_share(foot - depth * rise / (rate * rate * squared - rise * rise).max(1e-9).sqrt());
            *least = least.min(start[it] + rise * share + rate * offset.distance(along * share));
        }
    }
    Some(least)
}
