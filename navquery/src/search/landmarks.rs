//! The search index: every vertex's cost from a few landmarks on the rim of the mesh.
//!
//! The difference between two points' costs from a landmark is no more than the cost between them
//! (Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005).
//! Unlike a straight line, that knows about walls, stairs and dear ground. The costs are those of a
//! flood, so they are close but not exact, and only the fast search uses them.
//! An imported mesh of one cost is surveyed exactly, and then the exact search uses them too.

use glam::Vec3Swizzles;

use super::{costs::Costs, refraction::tilted_share};
use crate::{
    NavMesh,
    mesh::{Edge, LANDMARKS, Row, Spot, Stitched, UNKNOWN_ROW},
    plan::point_at,
};

/// Costs from a flood are a little too high here and there, and the greatest difference finds those.
const TRUST: f32 = 0.97;

/// The least cost, under a query's filter and the mesh's switches, that one step of the index stands for.
fn step_cost(mesh: &NavMesh, costs: &Costs) -> Option<f32> {
    let step = mesh.index_step()?;
    let areas = costs.rates().iter().zip(mesh.areas()).map(|(rate, baked)| rate / baked.cost);
    Some(step * areas.fold(mesh.least_link_discount(costs.rates()), f32::min))
}

/// How many steps a unit of length takes where a point lies.
fn steps_per_unit(mesh: &NavMesh, spot: Spot) -> Option<f32> {
    Some(mesh.areas()[mesh.area_of(spot.polygon).index()].cost / mesh.index_step()?)
}

/// The range in which each of a goal's costs is sure to lie, from an exact index.
#[derive(Clone, Copy, Debug)]
pub(super) struct SureBearings {
    least: Row,
    most: Row,
    step_cost: f32,
}

impl SureBearings {
    pub(super) fn new(mesh: &NavMesh, costs: &Costs, goal: Spot) -> Option<Self> {
        let rows = mesh.index_rows(goal.polygon.slot).filter(|_| mesh.is_index_exact())?;
        let mut sure =
            Self { least: [0; LANDMARKS], most: [u16::MAX; LANDMARKS], step_cost: step_cost(mesh, costs)? };
        for edge in mesh.edges(goal.polygon) {
            let Some(row) = rows.get(edge.vertices[0] as usize).filter(|&&row| row != UNKNOWN_ROW) else {
                continue;
            };
            // The margin covers the rounding of this row, of the other, and of the gap itself.
            let gap = (edge.start.distance(goal.point.xz()) * steps_per_unit(mesh, goal)? + 3.0) as u16;
            sure.least = std::array::from_fn(|it| sure.least[it].max(row[it].saturating_sub(gap)));
            sure.most = std::array::from_fn(|it| sure.most[it].min(row[it].saturating_add(gap)));
        }
        Some(sure)
    }

    /// A cost that no way from a vertex to the goal can beat.
    #[inline]
    pub(super) fn from(&self, mesh: &NavMesh, slot: u32, vertex: u32) -> f32 {
        let row = mesh.index_rows(slot).and_then(|rows| rows.get(vertex as usize));
        let Some(row) = row.filter(|&&row| row != UNKNOWN_ROW) else { return 0.0 };
        let gaps = (0..LANDMARKS)
            .map(|it| self.least[it].saturating_sub(row[it]).max(row[it].saturating_sub(self.most[it])));
        self.step_cost * f32::from(gaps.max().unwrap_or(0))
    }
}

/// A goal's costs from the landmarks, in the index's steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearings {
    goal: Row,
    /// The cost under the query's filter that one step stands for, at the least.
    step_cost: f32,
}

impl Bearings {
    /// `None` if the index is not in use, or does not cover the goal.
    pub(super) fn new(mesh: &NavMesh, costs: &Costs, goal: Spot) -> Option<Self> {
        Some(Self { step_cost: TRUST * step_cost(mesh, costs)?, goal: steps_at(mesh, goal)? })
    }

    /// The costs that remain from the start and the end of an edge.
    #[inline]
    pub(super) fn estimates(&self, mesh: &NavMesh, slot: u32, edge: &Edge) -> Option<[f32; 2]> {
        let [start, end] = steps_along(mesh, slot, edge)?;
        Some([self.estimate_at(start), self.estimate_at(end)])
    }

    pub(super) fn estimate_from(&self, mesh: &NavMesh, spot: Spot) -> f32 {
        steps_at(mesh, spot).map_or(0.0, |steps| self.estimate_at(steps))
    }

    #[inline]
    fn estimate_at(&self, steps: Row) -> f32 {
        let gaps = steps.iter().zip(&self.goal).map(|(&here, &goal)| here.abs_diff(goal));
        self.step_cost * f32::from(gaps.max().unwrap_or(0))
    }
}

/// The costs at both ends of an edge.
#[inline]
fn steps_along(mesh: &NavMesh, slot: u32, edge: &Edge) -> Option<[Row; 2]> {
    let (rows, stitched) = (mesh.index_rows(slot)?, mesh.stitched(slot));
    let (start, end) =
        (steps_of(rows, stitched, edge.vertices[0]), steps_of(rows, stitched, edge.vertices[1]));
    (start != UNKNOWN_ROW && end != UNKNOWN_ROW).then_some([start, end])
}

#[inline]
fn steps_of(rows: &[Row], stitched: &Stitched, vertex: u32) -> Row {
    rows.get(vertex as usize).copied().unwrap_or_else(|| {
        let split = stitched.splits[vertex as usize - rows.len()];
        let (start, end) = (rows[split.between[0] as usize], rows[split.between[1] as usize]);
        if start == UNKNOWN_ROW || end == UNKNOWN_ROW {
            return UNKNOWN_ROW;
        }
        std::array::from_fn(|it| {
            (f32::from(start[it]) * (1.0 - split.share) + f32::from(end[it]) * split.share) as u16
        })
    })
}

/// The costs inside a polygon, taking each landmark's to arrive as a flat wave over one of the edges.
fn steps_at(mesh: &NavMesh, spot: Spot) -> Option<Row> {
    let rate = steps_per_unit(mesh, spot)?;
    let (mut least, point) = ([f32::INFINITY; LANDMARKS], spot.point.xz());
    for edge in mesh.edges(spot.polygon) {
        let Some([start, end]) = steps_along(mesh, spot.polygon.slot, edge) else { continue };
        for (least, (start, end)) in least.iter_mut().zip(start.into_iter().zip(end)) {
            let (start, rise) = (f32::from(start), f32::from(end) - f32::from(start));
            let share = tilted_share([edge.start, edge.end], point, rate, rise);
            *least = least
                .min(start + rise * share + rate * point.distance(point_at(edge.start, edge.end, share)));
        }
    }
    least[0].is_finite().then(|| least.map(|steps| steps as u16))
}
