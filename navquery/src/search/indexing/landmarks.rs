//! Chooses the landmarks, and measures every waypoint's cost from each.
//!
//! Two points' costs from a landmark differ by no more than the cost between them: Goldberg and Harrelson,
//! "Computing the Shortest Path: A* Search Meets Graph Theory", 2005. Unlike a straight line, that bound knows
//! of walls, stairs and dear ground. Links count both ways, so that costs are symmetric.

use std::ops::Range;

use glam::Vec2;

use crate::{
    NavMesh, parallel,
    plan::Rectangle,
    queue::Queue,
    search::{
        graph::{Origin, Scene, Sight, View},
        index::{LANDMARKS, Row, TileIndex},
        waypoint::{Kind, Node, Waypoint},
    },
    tile::{NONE, slice},
};

/// The first landmarks lie furthest out in these directions, which serves open country. Each of the others
/// lies furthest from all before it, which finds the tops of towers and the ends of mazes.
const DIRECTIONS: [Vec2; 12] = [
    Vec2::new(1.0, 1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::new(-1.0, -1.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(1.0, 0.33),
    Vec2::new(-0.33, 1.0),
    Vec2::new(-1.0, -0.33),
    Vec2::new(0.33, -1.0),
    Vec2::new(1.0, -0.33),
    Vec2::new(0.33, 1.0),
    Vec2::new(-1.0, 0.33),
    Vec2::new(-0.33, -1.0),
];

/// The others are chosen so many at a time, so that threads can share their searches.
const ROUND: usize = 4;

/// Islands with fewer waypoints, such as most roofs, are searched whole in less time than landmarks save.
const FEWEST_WAYPOINTS: usize = 24;

/// Rows use this many steps, which leaves room for a mended index to grow.
const STEPS: f32 = 28_000.0;

/// Numbers all of a mesh's waypoints, tile by tile.
pub(super) struct Numbering {
    pub(super) slots: Vec<u32>,
    /// By slot.
    ranges: Vec<Range<u32>>,
}

impl Numbering {
    pub(super) fn new(mesh: &NavMesh, tiles: &[TileIndex]) -> Self {
        let (slots, mut ranges, mut count) =
            (Vec::from_iter(mesh.filled_slots()), vec![0..0; tiles.len()], 0);
        for &slot in &slots {
            let first = count;
            count += tiles[slot as usize].waypoints.len() as u32;
            ranges[slot as usize] = first..count;
        }
        Self { slots, ranges }
    }

    #[inline]
    pub(super) fn of(&self, node: Node) -> u32 {
        self.ranges[node.slot as usize].start + node.number / 2
    }

    pub(super) fn of_tile(&self, slot: u32) -> Range<usize> {
        let range = &self.ranges[slot as usize];
        range.start as usize..range.end as usize
    }
}

/// Visits each node that a waypoint leads to, whichever way it is passed, with the baked cost.
pub(super) fn for_each_neighbour(
    scene: &Scene<'_>,
    slot: u32,
    waypoint: u32,
    mut visit: impl FnMut(Node, f32),
) {
    let Scene { mesh, costs, tiles, .. } = *scene;
    let (tile, from) = (&tiles[slot as usize], &tiles[slot as usize].waypoints[waypoint as usize]);
    for way in [0, 1] {
        let cost = scene.cost_on(from, way);
        for hop in tile.hops_of(2 * waypoint as usize + way) {
            let to = || &tiles[hop.to.slot as usize].waypoints[hop.to.waypoint()];
            visit(hop.to, scene.hop_cost(from.point, cost, hop, to));
        }
    }
    if let Kind::Link(end) = from.kind
        && let Some(([_, far], cost)) = costs.filter.link_from(mesh, end)
        && let Some(position) = mesh.link_position(end.opposite())
    {
        let slot = far.polygon.slot;
        visit(Node::new(slot, tiles[slot as usize].first_link_end + position as u32, 0), cost);
    }
}

/// The whole graph in flat arrays, by [`Numbering`].
struct Survey<'a> {
    scene: &'a Scene<'a>,
    numbering: &'a Numbering,
    waypoints: Vec<&'a Waypoint>,
    /// For each waypoint, its part of `neighbours`.
    lists: Vec<Range<u32>>,
    neighbours: Vec<(u32, f32)>,
    /// The waypoints of each set of islands that links join, if it is to have landmarks.
    groups: Vec<Vec<u32>>,
}

/// Gives the cost of a step, and each waypoint's row.
pub(super) fn measure(scene: &Scene<'_>, numbering: &Numbering, glimpses: &[Glimpses]) -> (f32, Vec<Row>) {
    let survey = Survey::new(scene, numbering);
    let mut columns = parallel::map(&survey.rim_landmarks(), |landmarks| survey.costs_from(landmarks));
    let (mut nearest, mut counted) = (vec![f32::INFINITY; survey.waypoints.len()], 0);
    while columns.len() < LANDMARKS {
        for column in &columns[std::mem::replace(&mut counted, columns.len())..] {
            nearest.iter_mut().zip(column).for_each(|(least, &cost)| *least = least.min(cost));
        }
        columns.extend(parallel::map(&survey.remote_landmarks(&nearest), |landmarks| {
            survey.costs_from(landmarks)
        }));
    }
    let mut costs: Vec<[f32; LANDMARKS]> =
        (0..survey.waypoints.len()).map(|at| std::array::from_fn(|it| columns[it][at])).collect();
    drop(columns);
    survey.take_last_legs(glimpses, &mut costs);

    let greatest = costs.as_flattened().iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f32::max);
    let step = (greatest / STEPS).max(f32::MIN_POSITIVE);
    (step, costs.iter().map(|costs| Row(costs.map(|cost| (cost / step + 0.5) as i16))).collect())
}

/// The first of the waypoints with the highest score.
fn best_of(group: &[u32], score: impl Fn(u32) -> f32) -> u32 {
    let better = |best: (f32, u32), it: (f32, u32)| if it.0 > best.0 { it } else { best };
    group.iter().map(|&it| (score(it), it)).fold((f32::NEG_INFINITY, group[0]), better).1
}

impl<'a> Survey<'a> {
    fn new(scene: &'a Scene<'a>, numbering: &'a Numbering) -> Self {
        let (mut waypoints, mut lists) = (Vec::new(), Vec::new());
        let mut neighbours =
            Vec::with_capacity(scene.tiles.iter().map(|it| it.hops.len() + it.waypoints.len()).sum());
        for &slot in &numbering.slots {
            for (position, waypoint) in (0..).zip(scene.tiles[slot as usize].waypoints.iter()) {
                let first = neighbours.len() as u32;
                for_each_neighbour(scene, slot, position, |to, cost| {
                    neighbours.push((numbering.of(to), cost))
                });
                waypoints.push(waypoint);
                lists.push(first..neighbours.len() as u32);
            }
        }
        let groups = groups(scene.mesh, &waypoints);
        Self { scene, numbering, waypoints, lists, neighbours, groups }
    }

    /// For each direction, one landmark in each group.
    fn rim_landmarks(&self) -> Vec<Vec<u32>> {
        let point = |waypoint: u32| self.waypoints[waypoint as usize].point;
        let bounds: Vec<Rectangle> =
            self.groups.iter().map(|group| Rectangle::of(group.iter().map(|&it| point(it)))).collect();
        let towards = |direction: &Vec2| {
            let landmark = |(group, bounds): (&Vec<u32>, &Rectangle)| {
                let aim = bounds.min + bounds.size() * (0.5 + 0.6 * *direction);
                best_of(group, |it| -point(it).distance_squared(aim))
            };
            self.groups.iter().zip(&bounds).map(landmark).collect()
        };
        DIRECTIONS.iter().map(towards).collect()
    }

    /// A round of landmarks, with one in each group, that are far from the `nearest` so far and from each other.
    fn remote_landmarks(&self, nearest: &[f32]) -> Vec<Vec<u32>> {
        let place = |it: u32| self.waypoints[it as usize].point.extend(self.waypoints[it as usize].height);
        let mut round = vec![Vec::new(); ROUND];
        for (number, group) in self.groups.iter().enumerate() {
            for turn in 0..ROUND {
                // The ways from this round's are not known yet, and are taken to be twice the straight line.
                let guesses = |it: u32| {
                    round[..turn].iter().map(move |chosen: &Vec<u32>| {
                        2.0 * self.scene.costs.least * place(chosen[number]).distance(place(it))
                    })
                };
                let remoteness = |it: u32| {
                    Some(nearest[it as usize])
                        .filter(|it| it.is_finite())
                        .map_or(0.0, |cost| guesses(it).fold(cost, f32::min))
                };
                let landmark = best_of(group, remoteness);
                round[turn].push(landmark);
            }
        }
        round
    }

    /// Dijkstra's search, from the landmarks of all groups at once.
    fn costs_from(&self, landmarks: &[u32]) -> Vec<f32> {
        let (scene, mut sight, mut queue) = (self.scene, Sight::default(), Queue::default());
        let mut costs = vec![f32::INFINITY; self.waypoints.len()];
        let lower = |queue: &mut Queue, costs: &mut [f32], waypoint: u32, cost: f32| {
            if cost < costs[waypoint as usize] {
                costs[waypoint as usize] = cost;
                queue.push(cost, waypoint);
            }
        };
        for &Waypoint { point, polygon, .. } in landmarks.iter().map(|&it| self.waypoints[it as usize]) {
            sight.survey(
                scene,
                Origin::Inside(polygon, scene.mesh.just_inside(polygon, point.as_dvec2())),
                View::ALL,
            );
            for node in sight.hops.iter().map(|hop| hop.to).chain(sight.glimpses.iter().copied()) {
                let waypoint = self.numbering.of(node);
                let length = self.waypoints[waypoint as usize].point.distance(point);
                lower(&mut queue, &mut costs, waypoint, scene.costs.of(scene.mesh, polygon) * length);
            }
        }
        while let Some((cost, waypoint)) = queue.pop() {
            if cost == costs[waypoint as usize] {
                for &(next, hop) in slice(&self.neighbours, &self.lists[waypoint as usize]) {
                    lower(&mut queue, &mut costs, next, cost + hop);
                }
            }
        }
        costs
    }

    /// Hops only graze corners, but the cheapest way to a corner mostly meets it head on. With those last legs
    /// the costs are true of the ground itself, and so stay bounds whatever is put on it.
    fn take_last_legs(&self, glimpses: &[Glimpses], costs: &mut [[f32; LANDMARKS]]) {
        let Scene { mesh, costs: ground, .. } = *self.scene;
        for (&slot, glimpses) in self.numbering.slots.iter().zip(glimpses) {
            let mut first = 0;
            for (at, &end) in self.numbering.of_tile(slot).zip(&glimpses.ends) {
                let (from, here) = (self.waypoints[at].point, costs[at]);
                for &corner in slice(&glimpses.corners, &(std::mem::replace(&mut first, end)..end)) {
                    let to = self.waypoints[corner as usize];
                    let leg = ground.of(mesh, to.polygon) * to.point.distance(from);
                    for (least, here) in costs[corner as usize].iter_mut().zip(here) {
                        *least = if here + leg < *least { here + leg } else { *least };
                    }
                }
            }
        }
    }
}

fn groups(mesh: &NavMesh, waypoints: &[&Waypoint]) -> Vec<Vec<u32>> {
    let (mut group_of, mut groups) = (vec![NONE; mesh.island_limit()], Vec::<Vec<u32>>::new());
    for (number, waypoint) in (0..).zip(waypoints) {
        let first = mesh.island_of(waypoint.polygon);
        if group_of[first as usize] == NONE {
            let mut pending = vec![first];
            while let Some(island) = pending.pop() {
                if group_of[island as usize] == NONE {
                    group_of[island as usize] = groups.len() as u32;
                    pending.extend(
                        [false, true].into_iter().flat_map(|forward| mesh.linked_islands(island, forward)),
                    );
                }
            }
            groups.push(Vec::new());
        }
        groups[group_of[first as usize] as usize].push(number);
    }
    groups.retain(|group| group.len() >= FEWEST_WAYPOINTS);
    groups
}

/// The corners that each of a tile's waypoints sees head on.
#[derive(Default)]
pub(super) struct Glimpses {
    /// Where each waypoint's end in `corners`.
    pub(super) ends: Vec<u32>,
    /// Positions among all the mesh's waypoints.
    pub(super) corners: Vec<u32>,
}
