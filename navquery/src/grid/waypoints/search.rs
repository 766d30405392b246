//! Paths on a waypoint graph. An end that lies along an edge is an extra node, for the one query.

use glam::DVec3;

use super::{GraphPoint, WaypointGraph, WaypointId};
use crate::grid::cells::Direction;
use crate::grid::searches::{Space, Visit};
use crate::grid::{Algorithm, GridError, GridPathOptions, GridSearch, Heuristic, NodePath};
use crate::{End, Status};

impl GridSearch {
    /// Finds a path between two waypoints, or places along edges. The default search is A*.
    ///
    /// The path lists only waypoints, but its length and cost include its parts of the first and last edge.
    pub fn find_graph_path(
        &mut self,
        graph: &WaypointGraph,
        start: impl Into<GraphPoint>,
        goal: impl Into<GraphPoint>,
        options: impl Into<GridPathOptions>,
    ) -> Result<NodePath<WaypointId>, GridError> {
        let (ends, options) = ([start.into(), goal.into()], options.into());
        options.check_for_nodes()?;
        let algorithm = options.algorithm.unwrap_or(Algorithm::AStar);
        if algorithm.jumps() {
            return Err(GridError::Unsuited { algorithm, reason: "it needs cells; use astar" });
        }
        self.reset(None);
        if let Some(end) = ends.iter().position(|&end| graph.position_on_edge(end).is_none()) {
            return Ok(NodePath::none(Status::OffMesh([End::Start, End::Goal][end])));
        }
        let space = GraphSpace::new(graph, ends, &options);
        let found = self.find_nodes(&space, algorithm);
        let status = if found.is_some() { Status::Complete } else { Status::Partial };
        let far = |node| space.position(node).distance(space.target);
        let Some(nodes) = found.or_else(|| options.partial.then(|| self.find_nodes_towards(&space, far))?)
        else {
            return Ok(NodePath::none(Status::Unreachable));
        };
        let steps = || nodes.windows(2).map(|step| (step[0], step[1]));
        Ok(NodePath {
            status,
            nodes: nodes
                .iter()
                .filter(|&&node| node < space.first_extra())
                .map(|&node| graph.id(node))
                .collect(),
            length: steps()
                .fold(0.0, |sum, (from, to)| sum + space.position(from).distance(space.position(to))),
            cost: steps().fold(0.0, |sum, (from, to)| sum + space.cost(from, to)),
        })
    }
}

#[derive(Clone)]
struct GraphSpace<'a> {
    graph: &'a WaypointGraph,
    /// The start and the goal.
    ends: [u32; 2],
    /// The nodes that follow the graph's slots.
    extra_nodes: [DVec3; 2],
    /// The parts of edges that join the extra nodes: from, to and cost.
    extra_edges: Vec<(u32, u32, f64)>,
    backwards: bool,
    target: DVec3,
    heuristic: Heuristic,
    /// The heuristic's weight times the least that any edge costs for its length.
    scale: f64,
}

impl<'a> GraphSpace<'a> {
    fn new(graph: &'a WaypointGraph, ends: [GraphPoint; 2], options: &GridPathOptions) -> Self {
        let at = |point: WaypointId| graph.slots[point.slot as usize].position.as_dvec3();
        let extra_nodes = ends.map(|end| at(end.from).lerp(at(end.to), end.share.into()));
        let node = |end: usize| {
            if ends[end].from == ends[end].to {
                ends[end].from.slot
            } else {
                (graph.slots.len() + end) as u32
            }
        };
        let cheapest = graph.ratios.keys().next().map_or(0.0, |&bits| f64::from_bits(bits));
        let mut space = Self {
            graph,
            ends: [node(0), node(1)],
            extra_nodes,
            extra_edges: Vec::new(),
            backwards: false,
            target: extra_nodes[1],
            heuristic: options.heuristic.unwrap_or(Heuristic::Euclidean),
            scale: f64::from(options.weight) * cheapest,
        };
        for end in ends {
            space.split(end.from, end.to, ends);
            space.split(end.to, end.from, ends);
        }
        space
    }

    /// Adds the parts of an edge, if there is one, from the start and to the goal where they lie along it.
    fn split(&mut self, from: WaypointId, to: WaypointId, ends: [GraphPoint; 2]) {
        let Some(cost) = self.graph.cost(from.slot, to.slot).map(f64::from) else { return };
        let [start, goal] = ends.map(|end| match f64::from(end.share) {
            share if (end.from, end.to) == (from, to) => Some(share),
            share => ((end.to, end.from) == (from, to)).then_some(1.0 - share),
        });
        let between = start.zip(goal).filter(|(start, goal)| start <= goal);
        self.extra_edges.extend(start.map(|start| (self.ends[0], to.slot, cost * (1.0 - start))));
        self.extra_edges.extend(goal.map(|goal| (from.slot, self.ends[1], cost * goal)));
        self.extra_edges
            .extend(between.map(|(start, goal)| (self.ends[0], self.ends[1], cost * (goal - start))));
    }

    fn first_extra(&self) -> u32 {
        self.graph.slots.len() as u32
    }

    /// Of the cheapest step between two nodes.
    fn cost(&self, from: u32, to: u32) -> f64 {
        let mut cheapest = f64::INFINITY;
        self.for_each_step(Visit::start(from), |next, _| {
            if next.cell == to {
                cheapest = cheapest.min(next.cost);
            }
        });
        cheapest
    }
}

impl Space for GraphSpace<'_> {
    type Position = DVec3;

    fn node_count(&self) -> usize {
        self.graph.slots.len() + self.extra_nodes.len()
    }

    fn start(&self) -> u32 {
        self.ends[0]
    }

    fn goal(&self) -> u32 {
        self.ends[1]
    }

    #[inline]
    fn position(&self, node: u32) -> DVec3 {
        let waypoint = self.graph.slots.get(node as usize).map(|held| held.position.as_dvec3());
        waypoint.unwrap_or_else(|| self.extra_nodes[(node - self.first_extra()) as usize])
    }

    #[inline]
    fn estimate(&self, position: DVec3) -> f64 {
        self.scale * self.heuristic.span(self.target - position)
    }

    #[inline]
    fn for_each_step(&self, visit: Visit, mut step: impl FnMut(Visit, DVec3)) {
        let mut take = |to, cost| step(visit.then(to, Direction::NONE, cost), self.position(to));
        if let Some(held) = self.graph.slots.get(visit.cell as usize) {
            let edges = if self.backwards { &held.arriving } else { &held.leaving };
            edges.iter().for_each(|edge| take(edge.other, edge.cost.into()));
        }
        self.extra_edges.iter().filter(|edge| edge.0 == visit.cell).for_each(|&(_, to, cost)| take(to, cost));
    }

    fn reversed(&self) -> Self {
        Self {
            ends: [self.goal(), self.start()],
            extra_edges: self.extra_edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect(),
            backwards: !self.backwards,
            target: self.position(self.start()),
            ..*self
        }
    }
}
