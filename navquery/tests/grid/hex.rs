//! Hexagons, held to plane geometry: neighbours are the centres that lie 1 apart.

use fastrand::Rng;
use navquery::glam::{DVec2, IVec2, IVec3, Vec2, ivec2};
use navquery::grid::{
    Algorithm, Cell, Grid, GridPathOptions, GridSearch, Heuristic, Hex, HexGrid, HexLayout,
};
use navquery::{End, Status};

use crate::model::*;

const LAYOUTS: [HexLayout; 4] =
    [HexLayout::PointyOdd, HexLayout::PointyEven, HexLayout::FlatOdd, HexLayout::FlatEven];

fn random_hexes(rng: &mut Rng) -> HexGrid {
    HexGrid::new(random_grid(rng, 30), LAYOUTS[rng.usize(..4)])
}

fn random_hex(rng: &mut Rng, grid: &HexGrid) -> Hex {
    grid.layout().to_axial(random_cell(rng, grid.cells()))
}

fn offsets(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    cells_between(low.widen(), high.widen()).map(IVec3::truncate)
}

/// The cost between two open hexagons whose centres are 1 apart.
fn step_cost(grid: &HexGrid, a: Hex, b: Hex) -> Option<f64> {
    let (layout, weight) =
        (grid.layout(), |hex| grid.cells().weight_at(grid.layout().to_offset(hex).widen()));
    let touch = (layout.centre(a).distance(layout.centre(b)) - 1.0).abs() < 1e-3;
    (touch && grid.is_open(a) && grid.is_open(b)).then(|| (weight(a) + weight(b)) / 2.0)
}

fn steps(grid: &HexGrid) -> Vec<(Hex, Hex, f64)> {
    let pairs = offsets(IVec2::ZERO, grid.cells().size() - 1)
        .flat_map(|a| offsets(a - 1, a + 1).map(move |b| [a, b]));
    let pairs = pairs.map(|pair| pair.map(|offset| grid.layout().to_axial(offset)));
    pairs.filter_map(|[a, b]| Some((a, b, step_cost(grid, a, b)?))).collect()
}

#[test]
fn coordinates_agree_with_the_drawing() {
    let (row, mut rng) = (0.75_f32.sqrt(), Rng::with_seed(0));
    let diagonal = [(1.5, row), (0.5, row), (row, 1.5), (row, 0.5)];
    for (layout, centre) in LAYOUTS.into_iter().zip(diagonal) {
        assert!(layout.centre(layout.to_axial(IVec2::ONE)).abs_diff_eq(centre.into(), 1e-6), "{layout:?}");
        for offset in offsets(ivec2(-9, -9), ivec2(9, 9)) {
            assert_eq!(layout.to_offset(layout.to_axial(offset)), offset);
            let point = offset.as_vec2() + Vec2::new(rng.f32(), rng.f32());
            let (hex, far) = (layout.hex_at(point), |hex| layout.centre(hex).distance(point));
            assert!(
                hex.neighbours()
                    .iter()
                    .all(|&other| hex.distance(other) == 1 && far(hex) <= far(other) + 1e-5)
            );
        }
    }
}

#[test]
fn exact_searches_and_ranges_are_cheapest_through_edits() {
    let mut search = GridSearch::new();
    for mut rng in seeds(80) {
        let mut grid = random_hexes(&mut rng);
        for round in 0..4 {
            let start = random_hex(&mut rng, &grid);
            grid.set_open(start, true).unwrap();
            let (best, budget) = (least_totals(start, &steps(&grid)), rng.f64() * 9.0);
            let range = search.hex_range(&grid, start, budget);
            assert_eq!(range.len(), best.values().filter(|&&cost| cost <= budget).count());
            range.iter().for_each(|(hex, cost)| assert_close(*cost, best[hex]));

            let exact =
                [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Bidirectional, grid.default_algorithm()];
            let straight = GridPathOptions::default().heuristic(Heuristic::Euclidean);
            for goal in [(); 10].map(|()| random_hex(&mut rng, &grid)) {
                for options in exact.map(GridPathOptions::from).into_iter().chain([straight]) {
                    let path = search.find_hex_path(&grid, start, goal, options.partial(true)).unwrap();
                    let end = path.nodes[path.nodes.len() - 1];
                    assert_eq!(
                        (path.nodes[0], path.status == Status::Complete),
                        (start, best.contains_key(&goal))
                    );
                    assert_eq!(Some(end.distance(goal)), best.keys().map(|hex| hex.distance(goal)).min());
                    assert_close(path.cost, best[&end]);
                    assert_close(
                        path.cost,
                        path.nodes.windows(2).map(|step| step_cost(&grid, step[0], step[1]).unwrap()).sum(),
                    );
                }
            }
            for hex in [(); 20].map(|()| random_hex(&mut rng, &grid)) {
                let weight = [0.25, 3.0][rng.usize(..2)];
                if round < 2 { grid.set_open(hex, rng.bool()) } else { grid.set_weight(hex, weight) }
                    .unwrap();
            }
        }
    }
}

/// Clips the line to the three strips that the hexagon is the overlap of.
fn touches(layout: HexLayout, [a, b]: [Hex; 2], hex: Hex) -> bool {
    let from_hex = |other| (layout.centre(other) - layout.centre(hex)).as_dvec2();
    let across = hex.neighbours().map(from_hex);
    let (first, last) = across[..3].iter().fold((0.0_f64, 1.0_f64), |(first, last), &normal| {
        let (start, speed) = (from_hex(a).dot(normal), (from_hex(b) - from_hex(a)).dot(normal));
        let times = (DVec2::new(-0.5001, 0.5001) - start) / speed;
        (first.max(times.min_element()), last.min(times.max_element()))
    });
    first <= last
}

#[test]
fn sight_is_blocked_by_any_closed_hexagon_that_the_line_touches() {
    for mut rng in seeds(100) {
        let grid = random_hexes(&mut rng);
        let all = offsets(IVec2::ZERO, grid.cells().size() - 1).map(|offset| grid.layout().to_axial(offset));
        let closed: Vec<Hex> = all.filter(|&hex| !grid.is_open(hex)).collect();
        for _ in 0..60 {
            let ends = [(); 2].map(|()| random_hex(&mut rng, &grid));
            let clear = !closed.iter().any(|&hex| touches(grid.layout(), ends, hex));
            assert_eq!(grid.has_line_of_sight(ends[0], ends[1]), clear, "{ends:?}");
        }
    }
}

#[test]
fn failures_have_the_statuses_and_errors_of_a_grid() {
    let mut grid = HexGrid::new(Grid::from_fn(ivec2(5, 4), |cell| cell.x != 2).unwrap(), HexLayout::FlatOdd);
    let (mut search, start, far) = (GridSearch::new(), Hex::new(0, 0), Hex::new(i32::MAX, i32::MIN));
    let mut status = |a, b| search.find_hex_path(&grid, a, b, GridPathOptions::default()).unwrap().status;
    assert_eq!(status(start, Hex::new(4, 0)), Status::Unreachable);
    assert_eq!([status(far, start), status(start, far)], [End::Start, End::Goal].map(Status::OffMesh));
    grid.set_weight(start, 2.0).unwrap();
    for options in
        [Algorithm::JumpPoint.into(), Algorithm::Theta.into(), GridPathOptions::default().smooth(true)]
    {
        assert!(search.find_hex_path(&grid, start, start, options).is_err());
    }
}
