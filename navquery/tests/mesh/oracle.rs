//! Brute-force answers on a [`World`], which share no code with the library.

use std::collections::{BTreeSet, BinaryHeap};

use navquery::{
    Link, Path,
    glam::{DVec2, Vec3, Vec3Swizzles},
};

use crate::world::World;

/// How far outside a cell a point may be rounded.
const SLACK: f64 = 4e-6;

pub(crate) struct Oracle<'a> {
    world: &'a World,
    cells: Vec<([DVec2; 4], f64)>,
    points: Vec<DVec2>,
    /// For each point, where it leads and at what cost.
    ways: Vec<Vec<(usize, f64)>>,
}

fn flat(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

/// The shares of a segment between which it is inside a convex cell.
fn clip(cell: &[DVec2; 4], from: DVec2, to: DVec2) -> Option<(f64, f64)> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (a, b) in (0..4).map(|at| (cell[at], cell[(at + 1) % 4])) {
        let [here, there] = [from, to].map(|point| (point - a).perp_dot(b - a) + SLACK);
        match (here < 0.0, there < 0.0) {
            (true, true) => return None,
            (true, false) => enter = enter.max(here / (here - there)),
            (false, true) => leave = leave.min(here / (here - there)),
            (false, false) => {}
        }
    }
    (enter <= leave).then_some((enter, leave))
}

impl<'a> Oracle<'a> {
    /// An oracle that can only give the costs of segments and paths.
    pub(crate) fn new(world: &'a World) -> Self {
        let cell = |(corners, area): ([navquery::glam::Vec2; 4], u16)| {
            (corners.map(|it| it.as_dvec2()), f64::from(world.area_costs[usize::from(area)]))
        };
        Self { world, cells: world.open_cells().map(cell).collect(), points: Vec::new(), ways: Vec::new() }
    }

    /// Knows the ways between `ends`. With one area that is a visibility graph, and exact. With more,
    /// it joins ten points on each side of each cell, and is a little too dear.
    pub(crate) fn between(world: &'a World, ends: &[Vec3]) -> Self {
        let mut oracle = Self::new(world);
        let gaps = if world.area_costs.len() == 1 { 1 } else { 10 };
        let mut places = BTreeSet::new();
        for (cell, _) in &oracle.cells {
            for (a, b) in [(0, 1), (1, 2), (3, 2), (0, 3)].map(|(a, b)| (cell[a], cell[b])) {
                places.extend(
                    (0..=gaps)
                        .map(|at| a.lerp(b, f64::from(at) / f64::from(gaps)).to_array().map(f64::to_bits)),
                );
            }
        }
        let link_ends = world.links.iter().flat_map(|link| [link.from, link.to]);
        oracle.points = ends.iter().copied().chain(link_ends).map(flat).collect();
        oracle.points.extend(places.into_iter().map(|bits| DVec2::from(bits.map(f64::from_bits))));
        oracle.ways = vec![Vec::new(); oracle.points.len()];
        if gaps == 1 {
            oracle.join_all_in_sight()
        } else {
            oracle.join_within_cells()
        }
        for (link, from) in world.links.iter().zip((ends.len()..).step_by(2)) {
            let cost = oracle.link_cost(link);
            oracle.ways[from].push((from + 1, cost));
            oracle.ways[from + 1].extend((!link.one_way).then_some((from, cost)));
        }
        oracle
    }

    fn join_all_in_sight(&mut self) {
        for (a, b) in (0..self.points.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if let Some(cost) = self.segment_cost(self.points[a], self.points[b]) {
                self.ways[a].push((b, cost));
                self.ways[b].push((a, cost));
            }
        }
    }

    fn join_within_cells(&mut self) {
        for (cell, area_cost) in &self.cells {
            let points = self.points.iter().copied().enumerate();
            let inside: Vec<_> = points.filter(|&(_, point)| clip(cell, point, point).is_some()).collect();
            for &(a, from) in &inside {
                self.ways[a].extend(inside.iter().map(|&(b, to)| (b, area_cost * from.distance(to))));
            }
        }
    }

    fn link_cost(&self, link: &Link) -> f64 {
        link.cost.unwrap_or(self.world.area_costs[link.area.index()] * link.from.distance(link.to)).into()
    }

    /// The least cost from one of the ends to each of them, infinite where there is no way.
    pub(crate) fn costs_from(&self, end: usize) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.points.len()];
        let mut open = BinaryHeap::from([(!0.0_f64.to_bits(), end)]);
        costs[end] = 0.0;
        while let Some((key, point)) = open.pop() {
            let cost = f64::from_bits(!key);
            for &(next, step) in if cost == costs[point] { &self.ways[point][..] } else { &[] } {
                if cost + step < costs[next] {
                    costs[next] = cost + step;
                    open.push((!costs[next].to_bits(), next));
                }
            }
        }
        costs
    }

    /// The cost of a straight line, paying the cheaper cell along a border. `None` if it leaves the ground.
    pub(crate) fn segment_cost(&self, from: DVec2, to: DVec2) -> Option<f64> {
        let spans: Vec<_> = self
            .cells
            .iter()
            .filter_map(|(cell, area_cost)| Some((clip(cell, from, to)?, *area_cost)))
            .collect();
        let mut cuts: Vec<f64> =
            spans.iter().flat_map(|&((enter, leave), _)| [enter, leave]).chain([0.0, 1.0]).collect();
        cuts.sort_by(f64::total_cmp);
        let piece = |&[enter, leave]: &[f64; 2]| {
            let over = spans.iter().filter(|(span, _)| span.0 <= enter && leave <= span.1);
            Some(
                over.map(|&(_, area_cost)| area_cost).min_by(f64::total_cmp)?
                    * (leave - enter)
                    * from.distance(to),
            )
        };
        cuts.array_windows().map(piece).sum()
    }

    /// A path's cost if each leg lies in the area that it names.
    pub(crate) fn named_cost(&self, path: &Path) -> f64 {
        let leg_cost =
            |(leg, &[from, to]): (usize, &[Vec3; 2])| match path.links().iter().find(|it| it.leg == leg) {
                Some(taken) => self.link_cost(&self.world.links[taken.link]),
                None => {
                    f64::from(self.world.area_costs[path.areas()[leg].index()])
                        * flat(from).distance(flat(to))
                }
            };
        path.points().array_windows().enumerate().map(leg_cost).sum()
    }

    /// A path's cost worked out from its points. `None` if it leaves the ground or misuses a link.
    pub(crate) fn path_cost(&self, path: &Path) -> Option<f64> {
        let leg_cost = |(leg, &[from, to]): (usize, &[Vec3; 2])| {
            let Some(taken) = path.links().iter().find(|it| it.leg == leg) else {
                return self.segment_cost(flat(from), flat(to));
            };
            let link = &self.world.links[taken.link];
            let (entry, exit) = if taken.reversed { (link.to, link.from) } else { (link.from, link.to) };
            let fits = entry.distance(from) + exit.distance(to) < 1e-4 && !(taken.reversed && link.one_way);
            fits.then(|| self.link_cost(link))
        };
        path.points().array_windows().enumerate().map(leg_cost).sum()
    }
}
