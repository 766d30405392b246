//! Tables that are repaired in place must answer as fresh ones do.

use navquery::Status;
use navquery::glam::{IVec2, IVec3, ivec2};
use navquery::grid::{Algorithm, Cell, CellMap, Grid, GridSearch, Route};

use crate::model::*;
use crate::searches::assert_exact;

const WITH_TABLES: [Algorithm; 3] = [Algorithm::JumpPoint, Algorithm::JumpPointPlus, Algorithm::Hierarchical];

fn flip<C: Cell>(rng: &mut fastrand::Rng, map: &mut CellMap<C>, count: usize) {
    for _ in 0..count {
        let cell = random_cell(rng, map);
        map.set_open(cell, !map.is_open(cell)).unwrap();
    }
}

/// The same paths, found by expanding the same cells.
fn assert_as_fresh(rng: &mut fastrand::Rng, grid: &Grid, algorithms: &[Algorithm]) {
    let (mut fresh, mut search) = (grid.clone(), GridSearch::new());
    fresh.drop_tables();
    for _ in 0..20 {
        let (start, goal) = (random_cell(rng, grid), random_cell(rng, grid));
        for &algorithm in algorithms {
            let [repaired, rebuilt] = [grid, &fresh].map(|grid| {
                (
                    search.find_path(grid, start, goal, algorithm).unwrap(),
                    search.expanded_cells::<IVec2>().collect::<Vec<_>>(),
                )
            });
            assert_eq!(repaired, rebuilt, "{algorithm}");
        }
    }
}

#[test]
fn grid_searches_stay_exact_while_cells_open_and_close() {
    for mut rng in seeds(30) {
        let mut grid = random_grid(&mut rng, 70);
        WITH_TABLES.into_iter().for_each(|algorithm| grid.prepare(algorithm).unwrap());
        for _ in 0..5 {
            flip(&mut rng, &mut grid, 12);
            assert_exact(
                &mut rng,
                &grid,
                &[Algorithm::AStar, Algorithm::JumpPoint, Algorithm::JumpPointPlus],
            );
            assert_as_fresh(&mut rng, &grid, &WITH_TABLES);
        }
    }
}

#[test]
fn searches_follow_changes_of_weight_and_neighbourhood() {
    for mut rng in seeds(20) {
        let mut grid = random_grid(&mut rng, 60);
        grid.prepare(Algorithm::Hierarchical).unwrap();
        for _ in 0..3 {
            for _ in 0..15 {
                grid.set_weight(random_cell(&mut rng, &grid), 0.1 + 3.0 * rng.f32()).unwrap();
            }
            flip(&mut rng, &mut grid, 5);
            assert_exact(&mut rng, &grid, &[Algorithm::AStar, Algorithm::Bidirectional]);
            assert_as_fresh(&mut rng, &grid, &[Algorithm::Hierarchical]);
            grid.set_diagonals(rng.bool());
        }
    }
}

fn check_islands_through_edits<C: Cell>(rng: &mut fastrand::Rng, mut map: CellMap<C>)
where
    CellMap<C>: Weighted,
{
    map.prepare(Algorithm::AStar).unwrap();
    for _ in 0..15 {
        flip(rng, &mut map, 25);
        let start = random_cell(rng, &map);
        let reachable = cheapest(&map, start, |cost| cost);
        for cell in
            cells_between(IVec3::ZERO, map.size().widen()).filter(|&cell| C::narrow(cell).widen() == cell)
        {
            assert_eq!(map.are_connected(start, C::narrow(cell)), reachable.contains_key(&cell));
        }
        assert_exact(rng, &map, &[Algorithm::JumpPoint]);
    }
}

#[test]
fn islands_split_and_join_with_the_cells() {
    for mut rng in seeds(25) {
        let (grid, volume) = (random_grid(&mut rng, 14), random_volume(&mut rng));
        check_islands_through_edits(&mut rng, grid);
        check_islands_through_edits(&mut rng, volume);
    }
}

#[test]
fn a_route_is_walkable_piece_by_piece_while_the_grid_changes() {
    let (mut arrivals, mut pieces) = (0, 0);
    for mut rng in seeds(80) {
        let (mut grid, mut search) = (random_grid(&mut rng, 150), GridSearch::new());
        let (mut at, goal) = (random_cell(&mut rng, &grid), random_cell(&mut rng, &grid));
        let mut route = Route::new(at, goal);
        loop {
            let piece = search.next_piece(&grid, &mut route).unwrap();
            let reachable = cheapest(&grid, at, |cost| cost).contains_key(&goal.widen());
            assert_eq!(matches!(piece.status, Status::Complete | Status::Partial), reachable);
            if !reachable {
                break;
            }
            assert_walkable(&grid, &piece);
            assert_eq!((piece.corners.first(), piece.corners.last()), (Some(&at), Some(&route.position())));
            (at, pieces) = (route.position(), pieces + 1);
            if piece.status == Status::Complete {
                assert_eq!(at, goal);
                arrivals += 1;
                break;
            }
            flip(&mut rng, &mut grid, 6);
        }
    }
    assert!(arrivals > 20 && pieces > 2 * arrivals, "{arrivals} arrivals in {pieces} pieces");
}

#[test]
fn a_route_is_planned_once_unless_its_way_is_blocked() {
    let mut grid =
        Grid::from_fn(ivec2(200, 40), |cell| cell.x != 170 || cell.y == 2 || cell.y == 37).unwrap();
    let (mut search, mut route) = (GridSearch::new(), Route::new(ivec2(0, 2), ivec2(199, 2)));
    search.next_piece(&grid, &mut route).unwrap();
    assert!(search.expanded() > 0);
    search.next_piece(&grid, &mut route).unwrap();
    assert_eq!(search.expanded(), 0);

    grid.set_open(ivec2(170, 2), false).unwrap();
    let mut walked = Vec::new();
    while route.position() != ivec2(199, 2) {
        walked.extend(search.next_piece(&grid, &mut route).unwrap().cells());
    }
    assert!(walked.contains(&ivec2(170, 37)));
}
