//! Waypoint graphs: points in space, joined by edges that each go one way and have a cost of their own.

mod search;
mod snap;

use std::collections::BTreeMap;
use std::fmt;

use glam::Vec3;
use rstar::RTree;

pub use self::snap::GraphPoint;
use self::snap::Segment;
use super::GridError;
use crate::{MAX_COORDINATE, MAX_COST};

/// Names a waypoint of one graph. Once that is removed, it names no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WaypointId {
    slot: u32,
    generation: u32,
}

/// Roads, rails or sea lanes. Edits take effect at once, and any number of threads may search one graph.
#[derive(Clone, Default)]
pub struct WaypointGraph {
    slots: Vec<Slot>,
    vacant: Vec<u32>,
    /// How many edges have each ratio of cost to length. The lowest scales the estimates, so that they never
    /// overestimate. Positive floats sort as their bits do.
    ratios: BTreeMap<u64, u32>,
    /// Each is a segment of no length.
    points: RTree<Segment>,
    edges: RTree<Segment>,
}

#[derive(Clone, Default)]
struct Slot {
    position: Vec3,
    /// Odd while the slot holds a waypoint.
    generation: u32,
    leaving: Vec<Edge>,
    arriving: Vec<Edge>,
}

/// An edge as one of its ends sees it.
#[derive(Clone, Copy)]
struct Edge {
    other: u32,
    cost: f32,
}

impl WaypointGraph {
    /// A graph with no waypoints.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a waypoint with no edges.
    pub fn add_point(&mut self, position: Vec3) -> Result<WaypointId, GridError> {
        check_position(position)?;
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() as u32 - 1
        });
        let held = &mut self.slots[slot as usize];
        (held.position, held.generation) = (position, held.generation.wrapping_add(1));
        self.points.insert(self.segment(slot, slot));
        Ok(self.id(slot))
    }

    /// Removes a waypoint and its edges.
    pub fn remove_point(&mut self, point: WaypointId) -> Result<(), GridError> {
        let slot = self.slot(point)?;
        self.detach(slot);
        self.slots[slot as usize].generation = point.generation.wrapping_add(1);
        self.vacant.push(slot);
        Ok(())
    }

    /// Moves a waypoint. Its edges keep their costs.
    pub fn move_point(&mut self, point: WaypointId, position: Vec3) -> Result<(), GridError> {
        check_position(position)?;
        let slot = self.slot(point)?;
        let edges = self.detach(slot);
        self.slots[slot as usize].position = position;
        self.points.insert(self.segment(slot, slot));
        edges.into_iter().for_each(|(from, to, cost)| self.link(from, to, cost));
        Ok(())
    }

    /// Adds an edge that goes one way, or changes its cost. With no cost given, it costs its length.
    pub fn set_edge(&mut self, from: WaypointId, to: WaypointId, cost: Option<f32>) -> Result<(), GridError> {
        let (from, to) = (self.slot(from)?, self.slot(to)?);
        if from == to {
            return Err(GridError::Unsupported { reason: "an edge cannot join a waypoint to itself" });
        }
        let cost = cost.unwrap_or(self.length(from, to) as f32);
        GridError::check((0.0..=MAX_COST).contains(&cost), "an edge's cost", "from 0 to 1e18", cost)?;
        self.unlink(from, to);
        self.link(from, to, cost.abs());
        Ok(())
    }

    /// [`set_edge`](Self::set_edge), both ways.
    pub fn set_two_way_edge(
        &mut self,
        a: WaypointId,
        b: WaypointId,
        cost: Option<f32>,
    ) -> Result<(), GridError> {
        self.set_edge(a, b, cost).and_then(|()| self.set_edge(b, a, cost))
    }

    /// Removes the edge that goes this way. One that goes back stays.
    pub fn remove_edge(&mut self, from: WaypointId, to: WaypointId) -> Result<(), GridError> {
        let what = || format!("an edge from waypoint {} to {}", from.slot, to.slot);
        self.unlink(self.slot(from)?, self.slot(to)?).ok_or_else(|| GridError::Missing { what: what() })
    }

    /// Where a waypoint is, unless it was removed.
    pub fn position(&self, point: WaypointId) -> Option<Vec3> {
        self.held(point).map(|held| held.position)
    }

    /// Every waypoint.
    pub fn points(&self) -> impl Iterator<Item = WaypointId> {
        (0..self.slots.len() as u32).map(|slot| self.id(slot)).filter(|point| point.generation % 2 == 1)
    }

    /// The far end and the cost of each edge that leaves a waypoint.
    pub fn edges_from(&self, point: WaypointId) -> impl Iterator<Item = (WaypointId, f32)> {
        self.held(point)
            .into_iter()
            .flat_map(|held| &held.leaving)
            .map(|edge| (self.id(edge.other), edge.cost))
    }

    fn id(&self, slot: u32) -> WaypointId {
        WaypointId { slot, generation: self.slots[slot as usize].generation }
    }

    fn held(&self, point: WaypointId) -> Option<&Slot> {
        self.slots.get(point.slot as usize).filter(|held| held.generation == point.generation)
    }

    fn slot(&self, point: WaypointId) -> Result<u32, GridError> {
        self.held(point)
            .map(|_| point.slot)
            .ok_or_else(|| GridError::Missing { what: format!("waypoint {}", point.slot) })
    }

    fn cost(&self, from: u32, to: u32) -> Option<f32> {
        self.slots[from as usize].leaving.iter().find(|edge| edge.other == to).map(|edge| edge.cost)
    }

    fn length(&self, from: u32, to: u32) -> f64 {
        let [a, b] = self.segment(from, to).ends;
        a.as_dvec3().distance(b.as_dvec3())
    }

    fn segment(&self, from: u32, to: u32) -> Segment {
        Segment { slots: [from, to], ends: [from, to].map(|slot| self.slots[slot as usize].position) }
    }

    fn link(&mut self, from: u32, to: u32, cost: f32) {
        self.slots[from as usize].leaving.push(Edge { other: to, cost });
        self.slots[to as usize].arriving.push(Edge { other: from, cost });
        self.edges.insert(self.segment(from, to));
        self.retally(from, to, cost, 1);
    }

    fn unlink(&mut self, from: u32, to: u32) -> Option<()> {
        self.retally(from, to, self.cost(from, to)?, -1);
        self.slots[from as usize].leaving.retain(|edge| edge.other != to);
        self.slots[to as usize].arriving.retain(|edge| edge.other != from);
        self.edges.remove(&self.segment(from, to)).map(drop)
    }

    /// Takes a waypoint out of space, and returns the ends and costs of the edges that it had.
    fn detach(&mut self, slot: u32) -> Vec<(u32, u32, f32)> {
        let Slot { leaving, arriving, .. } = &self.slots[slot as usize];
        let leaving = leaving.iter().map(|edge| (slot, edge.other, edge.cost));
        let edges: Vec<_> =
            leaving.chain(arriving.iter().map(|edge| (edge.other, slot, edge.cost))).collect();
        edges.iter().for_each(|&(from, to, _)| _ = self.unlink(from, to));
        self.points.remove(&self.segment(slot, slot));
        edges
    }

    fn retally(&mut self, from: u32, to: u32, cost: f32, change: i32) {
        // An edge of no length brings no goal nearer, whatever it costs.
        let Some(ratio) = Some(f64::from(cost) / self.length(from, to)).filter(|ratio| ratio.is_finite())
        else {
            return;
        };
        let count = self.ratios.entry(ratio.to_bits()).or_default();
        *count = count.wrapping_add_signed(change);
        if *count == 0 {
            self.ratios.remove(&ratio.to_bits());
        }
    }
}

fn check_position(position: Vec3) -> Result<(), GridError> {
    position.to_array().into_iter().try_for_each(|value| {
        GridError::check(
            value.abs() <= MAX_COORDINATE,
            "a waypoint's coordinates",
            "within 1e12 of zero",
            value,
        )
    })
}

impl fmt::Debug for WaypointGraph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("WaypointGraph");
        fields.field("points", &self.points.size()).field("edges", &self.edges.size()).finish_non_exhaustive()
    }
}
