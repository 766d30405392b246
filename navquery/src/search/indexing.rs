//! Builds the search index: chooses landmarks, and measures every vertex's cost from each.

use std::sync::Arc;

use glam::Vec2;

use super::{
    costs::Costs,
    flood::{Flood, Guide},
    shortest::Shortest,
    tether::Crossing,
};
use crate::{
    Filter, NavMesh,
    mesh::{Edge, LANDMARKS, LinkEnd, PolygonRef, SearchIndex, Spot, UNKNOWN_ROW},
    parallel,
};

/// Searching a smaller mesh takes less time than consulting an index.
const FEWEST_POLYGONS: usize = 400;

/// Floods take about 200 bytes a polygon, so on a large mesh fewer run at once, whatever the number of threads.
const MOST_FLOODED: usize = 800_000;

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
struct Everywhere<'a>(&'a NavMesh);

impl Guide for Everywhere<'_> {
    #[inline]
    fn priority(&self, _: u32, _: &Edge, crossing: &Crossing) -> f32 {
        // Waiting until the middle of a long portal is reached lets more rivals have their say.
        crossing.merit
    }

    #[inline]
    fn hurries_through(&self, passage: PolygonRef) -> bool {
        !self.0.has_pockets(passage) && self.0.link_ends_on(passage).next().is_none()
    }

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
            return SearchIndex::new(self, 0.0, false, |_| Arc::default());
        }
        let (survey, landmarks) = (Survey::new(self), choose_landmarks(self));
        let exact = parallel::map(&landmarks, |sources| survey.exactly(sources))
            .into_iter()
            .collect::<Option<Vec<_>>>();
        let is_exact = exact.is_some();
        let columns = exact.unwrap_or_else(|| {
            let batches = landmarks.chunks((MOST_FLOODED / self.polygon_count()).max(2));
            batches.flat_map(|batch| parallel::map(batch, |sources| survey.roughly(sources))).collect()
        });
        let greatest = columns.iter().flatten().copied().filter(|cost| cost.is_finite()).fold(0.0, f32::max);
        let step = (greatest / f32::from(u16::MAX - 1)).max(f32::MIN_POSITIVE);
        SearchIndex::new(self, step, is_exact, |slot| {
            let row = |(vertex, is_pinch): (usize, bool)| match is_pinch {
                true => UNKNOWN_ROW,
                false => std::array::from_fn(|it| (columns[it][vertex] / step + 0.5) as u16),
            };
            (survey.first_vertex[slot as usize]..).zip(pinches(self, slot)).map(row).collect()
        })
    }
}

/// Which of a tile's vertices are where two walls begin. Such a vertex has a cost of its own on each side.
fn pinches(mesh: &NavMesh, slot: u32) -> impl Iterator<Item = bool> {
    let stitched = mesh.stitched(slot);
    let mut walls = vec![0_u8; stitched.tile.vertices().len()];
    for edge in stitched.edges.iter().filter(|edge| edge.neighbour().is_none()) {
        if let Some(count) = walls.get_mut(edge.vertices[0] as usize) {
            *count = count.saturating_add(1);
        }
    }
    walls.into_iter().map(|count| count > 1)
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

/// Measures every vertex's cost from the nearest of some sources, with every switch as it was baked.
struct Survey {
    mesh: NavMesh,
    costs: Costs,
    /// Where each slot's vertices begin in a column of costs, and then the column's length.
    first_vertex: Vec<usize>,
}

impl Survey {
    fn new(mesh: &NavMesh) -> Self {
        let (mesh, mut costs, mut first_vertex) = (mesh.as_baked(), Costs::default(), vec![0]);
        costs.set(&mesh, &Filter::default());
        first_vertex.extend(mesh.slots.iter().scan(0, |count, slot| {
            *count += slot.stitched.tile.vertices().len();
            Some(*count)
        }));
        Self { mesh, costs, first_vertex }
    }

    fn blank_column(&self) -> Vec<f32> {
        vec![f32::INFINITY; self.first_vertex[self.mesh.slots.len()]]
    }

    fn lower(&self, column: &mut [f32], slot: u32, vertex: u32, cost: f32) {
        let least = &mut column[self.first_vertex[slot as usize] + vertex as usize];
        *least = least.min(cost);
    }

    /// This takes several times as long as a flood, which a bake cannot afford but an import can.
    fn exactly(&self, sources: &[Spot]) -> Option<Vec<f32>> {
        let Self { mesh, costs, .. } = self;
        let mut column = (mesh.tile_size().is_none() && costs.are_uniform && mesh.links().is_empty())
            .then(|| self.blank_column())?;
        let report = |slot, vertex, cost| self.lower(&mut column, slot, vertex, cost);
        Shortest::survey(mesh, costs, sources, report).then_some(column)
    }

    fn roughly(&self, sources: &[Spot]) -> Vec<f32> {
        let (Self { mesh, costs, .. }, mut flood, mut column) = (self, Flood::default(), self.blank_column());
        flood.reset(mesh);
        flood.reserve_for_all_of(mesh);
        sources.iter().for_each(|&source| flood.add_source(source));
        let mut measured = 0;
        while let Some((_, index)) = flood.pop() {
            flood.expand(mesh, costs, &Everywhere(mesh), index);
            // Even a node that will lose its portal may be the best way to some corner beyond it.
            for node in &flood.nodes[measured..] {
                let rate = costs.rate(mesh, node.polygon);
                let own_vertices = mesh.stitched(node.polygon.slot).tile.vertices().len();
                for edge in
                    mesh.edges(node.polygon).iter().filter(|it| (it.vertices[0] as usize) < own_vertices)
                {
                    self.lower(
                        &mut column,
                        node.polygon.slot,
                        edge.vertices[0],
                        node.funnel.cost_to(edge.start, rate),
                    );
                }
            }
            measured = flood.nodes.len();
        }
        column
    }
}
