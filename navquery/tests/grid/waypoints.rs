//! Waypoint graphs, held to plain lists that have had the same edits.

use std::collections::BTreeMap;

use fastrand::Rng;
use navquery::glam::{Vec3, vec3};
use navquery::grid::{Algorithm, GridPathOptions, GridSearch, WaypointGraph, WaypointId};
use navquery::{End, Status};

use crate::model::*;

const EXACT: [Algorithm; 3] = [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Bidirectional];

#[derive(Default)]
struct World {
    graph: WaypointGraph,
    points: BTreeMap<WaypointId, Vec3>,
    edges: BTreeMap<(WaypointId, WaypointId), f32>,
}

/// On a coarse lattice, so that some coincide.
fn random_position(rng: &mut Rng) -> Vec3 {
    vec3(rng.u8(..8).into(), rng.u8(..2).into(), rng.u8(..8).into()) * 10.0
}

impl World {
    fn any_point(&self, rng: &mut Rng) -> WaypointId {
        *rng.choice(self.points.keys()).unwrap()
    }

    fn edit(&mut self, rng: &mut Rng, cheapest: f32) {
        let position = random_position(rng);
        if self.points.len() < 3 || rng.u8(..5) == 0 {
            self.points.insert(self.graph.add_point(position).unwrap(), position);
            return;
        }
        let (a, b) = (self.any_point(rng), self.any_point(rng));
        match rng.u8(..12) {
            0 => {
                self.graph.remove_point(a).unwrap();
                self.points.remove(&a);
                self.edges.retain(|&(from, to), _| from != a && to != a);
            }
            1 => {
                self.graph.move_point(a, position).unwrap();
                self.points.insert(a, position);
            }
            2 | 3 => assert_eq!(self.graph.remove_edge(a, b).is_ok(), self.edges.remove(&(a, b)).is_some()),
            _ if a != b => {
                let cost = self.points[&a].distance(self.points[&b]) * [cheapest, 1.0, 4.0][rng.usize(..3)];
                for (from, to) in [(a, b), (b, a)].into_iter().take(rng.usize(1..=2)) {
                    self.graph.set_edge(from, to, Some(cost)).unwrap();
                    self.edges.insert((from, to), cost);
                }
            }
            _ => {}
        }
    }

    fn priced(&self, price: fn(f32) -> f64) -> Vec<(WaypointId, WaypointId, f64)> {
        self.edges.iter().map(|(&(from, to), &cost)| (from, to, price(cost))).collect()
    }
}

fn for_each_world(mut check: impl FnMut(&mut Rng, &World)) {
    for mut rng in seeds(60) {
        let (mut world, cheapest) = (World::default(), [0.0, 0.1, 1.0][rng.usize(..3)]);
        for _ in 0..12 {
            (0..20).for_each(|_| world.edit(&mut rng, cheapest));
            check(&mut rng, &world);
        }
    }
}

#[test]
fn searches_are_exact_through_edits_whatever_edges_cost() {
    let mut search = GridSearch::new();
    for_each_world(|rng, world| {
        let (graph, start) = (&world.graph, world.any_point(rng));
        let [best, fewest] = [f64::from, |_| 1.0].map(|price| least_totals(start, &world.priced(price)));
        assert_eq!(graph.points().count(), world.points.len());
        for (&goal, position) in &world.points {
            for algorithm in EXACT {
                let path = search
                    .find_graph_path(graph, start, goal, GridPathOptions::from(algorithm).partial(true))
                    .unwrap();
                let (end, far) =
                    (path.nodes[path.nodes.len() - 1], |point| world.points[point].distance(*position));
                assert_eq!((path.nodes[0], path.status == Status::Complete), (start, end == goal));
                assert_eq!(end == goal, best.contains_key(&goal));
                assert!(best.keys().all(|point| far(&end) <= far(point)));
                assert_close(path.cost, best[&end]);
                assert_close(
                    path.cost,
                    path.nodes.windows(2).map(|step| f64::from(world.edges[&(step[0], step[1])])).sum(),
                );
            }
            let path = search.find_graph_path(graph, start, goal, Algorithm::BreadthFirst).unwrap();
            assert_eq!(path.nodes.len(), fewest.get(&goal).map_or(0, |&steps| steps as usize + 1));
        }
    });
}

#[test]
fn snapping_finds_the_nearest_point_and_edge() {
    for_each_world(|rng, World { graph, points, edges }| {
        let probe = vec3(rng.f32(), rng.f32(), rng.f32()) * 90.0;
        let nearest = graph.position(graph.nearest_point(probe).unwrap()).unwrap().distance(probe);
        assert!(points.values().all(|point| nearest <= point.distance(probe) + 1e-4));
        let Some(on_edge) = graph.nearest_on_edge(probe) else { return assert!(edges.is_empty()) };
        let samples =
            edges.keys().flat_map(|(a, b)| (0..=200).map(|at| points[a].lerp(points[b], at as f32 / 200.0)));
        let sampled = samples.map(|sample| sample.distance(probe)).fold(f32::INFINITY, f32::min);
        assert!((-0.3..1e-3).contains(&(graph.position_on_edge(on_edge).unwrap().distance(probe) - sampled)));
    });
}

#[test]
fn ends_along_edges_pay_for_their_parts_and_obey_one_way_edges() {
    // A ring that goes one way, a to b to c and back, with its side from b to c open both ways.
    let mut graph = WaypointGraph::new();
    let [a, b, c] =
        [(0.0, 0.0), (40.0, 0.0), (40.0, 30.0)].map(|(x, z)| graph.add_point(vec3(x, 0.0, z)).unwrap());
    graph
        .set_edge(a, b, Some(4.0))
        .and(graph.set_two_way_edge(b, c, None))
        .and(graph.set_edge(c, a, None))
        .unwrap();
    for (from, to, nodes, length, cost) in [
        ((10.0, -1.0), (30.0, -1.0), vec![], 20.0, 2.0),
        ((30.0, -1.0), (10.0, -1.0), vec![b, c, a], 100.0, 82.0),
        ((41.0, 20.0), (41.0, 5.0), vec![], 15.0, 15.0),
        ((41.0, 5.0), (41.0, 20.0), vec![], 15.0, 15.0),
        ((41.0, 20.0), (50.0, -5.0), vec![b], 20.0, 20.0),
        ((-5.0, -5.0), (41.0, 6.0), vec![a, b], 46.0, 10.0),
    ] {
        let [start, goal] = [from, to].map(|(x, z)| graph.nearest_on_edge(vec3(x, 0.0, z)).unwrap());
        for algorithm in EXACT {
            let path = GridSearch::new().find_graph_path(&graph, start, goal, algorithm).unwrap();
            assert_eq!((path.status, &path.nodes), (Status::Complete, &nodes));
            assert_close(path.length, length);
            assert_close(path.cost, cost);
        }
    }
}

#[test]
fn bad_input_and_removed_waypoints_are_refused() {
    let (mut graph, mut search) = (WaypointGraph::new(), GridSearch::new());
    let [a, removed] = [Vec3::ZERO, Vec3::X].map(|position| graph.add_point(position).unwrap());
    graph.remove_point(removed).unwrap();
    let b = graph.add_point(Vec3::Y).unwrap();
    assert_eq!(graph.set_edge(a, removed, None).unwrap_err().to_string(), "waypoint 1 is not in the graph");
    assert!([-1.0, f32::NAN, f32::INFINITY].iter().all(|&cost| graph.set_edge(a, b, Some(cost)).is_err()));
    assert!(graph.add_point(Vec3::NAN).is_err() && graph.nearest_point(Vec3::NAN).is_none());
    let mut status =
        |from, to| search.find_graph_path(&graph, from, to, GridPathOptions::default()).unwrap().status;
    assert_eq!([status(a, b), status(a, removed)], [Status::Unreachable, Status::OffMesh(End::Goal)]);
    assert!(search.find_graph_path(&graph, a, b, Algorithm::JumpPoint).is_err());
}
