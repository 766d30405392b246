//! What each algorithm promises, on random maps.

use fastrand::Rng;
use navquery::Status;
use navquery::glam::{IVec3, ivec2};
use navquery::grid::{
    Algorithm, Cell, CellMap, Grid, GridPath, GridPathOptions, GridSearch, Heuristic, PathTree,
};

use crate::model::*;

const EXACT: [Algorithm; 4] =
    [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Bidirectional, Algorithm::IterativeDeepening];

/// Runs queries from one random start by each method. `check` gets each path that should exist, with the
/// least cost; where none should, none may be found.
pub(crate) fn for_each_path<C: Cell>(
    rng: &mut Rng,
    map: &CellMap<C>,
    methods: &[impl Into<GridPathOptions> + Copy],
    mut check: impl FnMut(&GridPath<C>, f64),
) where
    CellMap<C>: Weighted,
{
    let (start, mut search) = (random_cell(rng, map), GridSearch::new());
    let best = cheapest(map, start, |cost| cost);
    for _ in 0..8 {
        let goal = random_cell(rng, map);
        for &method in methods {
            let path = search.find_path(map, start, goal, method).unwrap();
            assert_eq!(path.status == Status::Complete, best.contains_key(&goal.widen()));
            if let Some(&least) = best.get(&goal.widen()) {
                assert_eq!((path.corners.first(), path.corners.last()), (Some(&start), Some(&goal)));
                check(&path, least);
            }
        }
    }
}

pub(crate) fn assert_exact<C: Cell>(
    rng: &mut Rng,
    map: &CellMap<C>,
    methods: &[impl Into<GridPathOptions> + Copy],
) where
    CellMap<C>: Weighted,
{
    for_each_path(rng, map, methods, |path, least| {
        assert_walkable(map, path);
        assert_close(path.cost, least);
    });
}

/// Half are weighted, and a quarter have four neighbours.
fn varied_grid(rng: &mut Rng, longest: i32) -> Grid {
    let mut grid = random_grid(rng, longest);
    grid.set_diagonals(rng.u8(..4) > 0);
    if rng.bool() {
        add_weights(rng, &mut grid);
    }
    grid
}

#[test]
fn exact_searches_find_the_cheapest_path_on_any_grid() {
    for mut rng in seeds(120) {
        let grid = varied_grid(&mut rng, 30);
        assert_exact(&mut rng, &grid, &EXACT);
        assert_exact(&mut rng, &grid, &[GridPathOptions::default()]);
    }
}

#[test]
fn jump_point_searches_find_the_shortest_path_on_a_grid() {
    for mut rng in seeds(300) {
        let grid = random_grid(&mut rng, 140);
        assert_exact(&mut rng, &grid, &[Algorithm::JumpPoint, Algorithm::JumpPointPlus]);
    }
}

#[test]
fn jump_point_searches_stay_exact_when_every_cell_has_some_other_weight() {
    for mut rng in seeds(30) {
        let (mut grid, weight) = (random_grid(&mut rng, 60), [0.2, 5.0][rng.usize(..2)]);
        for cell in cells_between(IVec3::ZERO, (grid.size() - 1).extend(0)) {
            grid.set_weight(cell.truncate(), weight).unwrap();
        }
        assert_exact(&mut rng, &grid, &[Algorithm::JumpPoint, Algorithm::JumpPointPlus]);
    }
}

#[test]
fn every_search_arrives_across_the_whole_range_of_weights() {
    let weighing = Algorithm::ALL.iter().filter(|algorithm| !algorithm.name().starts_with("jps"));
    let algorithms: Vec<Algorithm> = weighing.copied().collect();
    for mut rng in seeds(12) {
        let mut grid = random_grid(&mut rng, 40);
        for cell in cells_between(IVec3::ZERO, (grid.size() - 1).extend(0)) {
            grid.set_weight(cell.truncate(), [1e-9, 1e-9, 1e9][rng.usize(..3)]).unwrap();
        }
        for_each_path(&mut rng, &grid, &algorithms, |path, _| assert!(path.cost.is_finite()));
    }
}

#[test]
fn jump_point_search_finds_the_shortest_path_in_a_volume() {
    // In the last, the weighted jumps find no way on.
    for mut rng in seeds(500).chain([Rng::with_seed(2071)]) {
        let volume = random_volume(&mut rng);
        assert_exact(&mut rng, &volume, &[Algorithm::JumpPoint]);
        let hasty = GridPathOptions::from(Algorithm::JumpPoint).heuristic_weight(3.0);
        for_each_path(&mut rng, &volume, &[hasty], |path, _| assert_walkable(&volume, path));
    }
}

#[test]
fn exact_searches_find_the_shortest_path_in_a_volume() {
    for mut rng in seeds(60) {
        let mut volume = random_volume(&mut rng);
        volume.set_diagonals(rng.u8(..4) > 0);
        assert_exact(&mut rng, &volume, &EXACT);
    }
}

#[test]
fn heuristics_that_never_overestimate_keep_a_star_exact() {
    let heuristics = [Heuristic::Euclidean, Heuristic::Chebyshev, Heuristic::Octile];
    for mut rng in seeds(40) {
        let grid = varied_grid(&mut rng, 40);
        assert_exact(
            &mut rng,
            &grid,
            &heuristics.map(|heuristic| GridPathOptions::from(Algorithm::AStar).heuristic(heuristic)),
        );
    }
}

#[test]
fn a_weighted_heuristic_costs_at_most_its_weight_times_the_best() {
    for mut rng in seeds(60) {
        let grid = varied_grid(&mut rng, 60);
        for_each_path(
            &mut rng,
            &grid,
            &[GridPathOptions::from(Algorithm::AStar).heuristic_weight(1.5)],
            |path, least| {
                assert!(path.cost <= 1.5 * least + 1e-6);
            },
        );
    }
}

#[test]
fn every_search_gives_legal_steps_under_any_heuristic() {
    let stepping = Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::Theta);
    for mut rng in seeds(40) {
        let (grid, weight) = (random_grid(&mut rng, 40), [0.0, 1.0, 3.0][rng.usize(..3)]);
        let heuristic = Heuristic::ALL[rng.usize(..4)];
        let methods: Vec<_> = stepping
            .clone()
            .map(|&it| GridPathOptions::from(it).heuristic(heuristic).heuristic_weight(weight))
            .collect();
        for_each_path(&mut rng, &grid, &methods, |path, _| assert_walkable(&grid, path));
    }
}

#[test]
fn breadth_first_takes_the_fewest_steps() {
    for mut rng in seeds(60) {
        let grid = varied_grid(&mut rng, 30);
        for_each_path(&mut rng, &grid, &[Algorithm::BreadthFirst], |path, _| {
            let fewest = cheapest(&grid, path.corners[0], |_| 1.0)[&path.corners.last().unwrap().widen()];
            assert_eq!(path.cells().count() - 1, fewest as usize);
        });
    }
}

#[test]
fn hierarchical_paths_are_legal_and_near_the_cheapest() {
    let (mut total, mut least_total) = (0.0, 0.0);
    for mut rng in seeds(120) {
        let grid = varied_grid(&mut rng, 120);
        for_each_path(&mut rng, &grid, &[Algorithm::Hierarchical], |path, least| {
            assert_walkable(&grid, path);
            (total, least_total) = (total + path.cost, least_total + least);
        });
    }
    assert!(total < 1.04 * least_total, "{total} against {least_total}");
}

/// Returns the sum of the any-angle paths' costs, and that of the cheapest paths by steps.
fn check_any_angle<C: Cell>(rng: &mut Rng, map: &CellMap<C>, method: GridPathOptions) -> [f64; 2]
where
    CellMap<C>: Weighted,
{
    let mut totals = [0.0; 2];
    for_each_path(rng, map, &[method], |path, least| {
        let cost: Option<f64> = path.corners.windows(2).map(|leg| line_cost(map, leg[0], leg[1])).sum();
        assert_close(path.cost, cost.unwrap_or_else(|| panic!("a leg touches a closed cell in {path:?}")));
        assert!(path.cost <= least * (1.0 + 1e-5), "{} against {least}", path.cost);
        totals = [totals[0] + path.cost, totals[1] + least];
    });
    totals
}

#[test]
fn any_angle_legs_are_clear_and_beat_the_steps() {
    for method in [Algorithm::Theta.into(), GridPathOptions::default().smooth(true)] {
        let (mut on_grids, mut in_volumes) = (Vec::new(), Vec::new());
        for mut rng in seeds(100) {
            let (grid, volume) = (varied_grid(&mut rng, 50), random_volume(&mut rng));
            on_grids.push(check_any_angle(&mut rng, &grid, method));
            in_volumes.push(check_any_angle(&mut rng, &volume, method));
        }
        for totals in [on_grids, in_volumes] {
            let [ours, stepped] = [0, 1].map(|which| totals.iter().map(|total| total[which]).sum::<f64>());
            assert!(ours < 0.98 * stepped, "{method:?}: {ours} against {stepped}");
        }
    }
}

#[test]
fn line_of_sight_agrees_with_clipping_the_line_to_each_cell() {
    for mut rng in seeds(60) {
        let (grid, volume) = (random_grid(&mut rng, 12), random_volume(&mut rng));
        for _ in 0..100 {
            let (a, b) = (random_cell(&mut rng, &grid), random_cell(&mut rng, &grid));
            assert_eq!(grid.has_line_of_sight(a, b), line_cost(&grid, a, b).is_some(), "{a} to {b}");
            let (a, b) = (random_cell(&mut rng, &volume), random_cell(&mut rng, &volume));
            assert_eq!(volume.has_line_of_sight(a, b), line_cost(&volume, a, b).is_some(), "{a} to {b}");
        }
    }
}

#[test]
fn a_tree_holds_exactly_the_cells_within_its_cost() {
    for mut rng in seeds(40) {
        let grid = varied_grid(&mut rng, 30);
        let (root, limit) = (random_cell(&mut rng, &grid), [7.77, f64::INFINITY][rng.usize(..2)]);
        let (tree, mut best) = (PathTree::new(&grid, root, limit), cheapest(&grid, root, |cost| cost));
        for (&cell, &cost) in &best {
            assert_eq!(tree.cost(cell.truncate()).is_some(), cost <= limit);
        }
        best.retain(|_, cost| *cost <= limit);
        assert_eq!(tree.cells().count(), best.len());
        for (cell, cost) in tree.cells() {
            assert_close(cost, best[&cell.widen()]);
            let way: Vec<_> = tree.way_to_root(cell).collect();
            assert_eq!(way.last(), Some(&root));
            assert_close(way.windows(2).map(|step| line_cost(&grid, step[0], step[1]).unwrap()).sum(), cost);
        }
        assert_eq!(tree.cost(ivec2(-1, 0)), None);
    }
}
