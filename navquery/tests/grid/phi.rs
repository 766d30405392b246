//! Phi*'s paths stay clear and short as cells close, and its repairs stay small.

use navquery::glam::{IVec2, ivec2};
use navquery::grid::{Algorithm, Cell, Grid, GridSearch, PhiStar};
use navquery::{End, Status};

use crate::model::*;

#[test]
fn every_leg_is_clear_as_the_agent_moves_and_cells_change() {
    let (mut repaired, mut fresh) = (0.0, 0.0);
    for mut rng in seeds(150) {
        let mut grid = random_grid(&mut rng, 50);
        grid.set_diagonals(rng.u8(..5) > 0);
        if rng.u8(..4) == 0 {
            add_weights(&mut rng, &mut grid);
        }
        let (mut start, goal) = (random_cell(&mut rng, &grid), random_cell(&mut rng, &grid));
        let mut plan = PhiStar::new(goal);
        for _ in 0..10 {
            let path = plan.find_path(&grid, start);
            let least = cheapest(&grid, start, |cost| cost).get(&goal.widen()).copied();
            assert_eq!(path.status == Status::Complete, least.is_some());
            if least.is_some() {
                assert_eq!((path.corners[0], path.corners[path.corners.len() - 1]), (start, goal));
                assert_legs_clear(&grid, &path);
                repaired += path.cost;
                fresh += GridSearch::new().find_path(&grid, start, goal, Algorithm::Theta).unwrap().cost;
            }
            let way: Vec<IVec2> = path.cells().filter(|&cell| cell != goal).collect();
            for cell in rng.choice(&way).copied().into_iter().chain([random_cell(&mut rng, &grid)]) {
                grid.set_open(cell, rng.u8(..8) == 0).unwrap();
                if rng.u8(..10) > 0 {
                    plan.cell_changed(cell);
                }
            }
            start = way.get(2).copied().unwrap_or_else(|| random_cell(&mut rng, &grid));
        }
    }
    assert!(repaired < 1.02 * fresh, "{repaired} against {fresh}");
}

/// A blocked leg would be caught, and cost a new search. So this shows that cones and repairs let none through.
#[test]
fn a_path_from_a_cell_that_is_already_expanded_takes_no_search() {
    for mut rng in seeds(60) {
        let mut grid = random_grid(&mut rng, 50);
        let goal = random_cell(&mut rng, &grid);
        let mut plan = PhiStar::new(goal);
        for _ in 0..5 {
            plan.find_path(&grid, random_cell(&mut rng, &grid));
            for cell in plan.expanded_cells().collect::<Vec<_>>() {
                assert_legs_clear(&grid, &plan.find_path(&grid, cell));
                assert_eq!(plan.expanded_cells().count(), 0);
            }
            let wall = random_cell(&mut rng, &grid);
            grid.set_open(wall, false).unwrap();
            plan.cell_changed(wall);
        }
    }
}

#[test]
fn a_wall_just_ahead_takes_a_small_repair() {
    let mut grid = Grid::from_fn(ivec2(100, 100), |cell| cell.x != 50 || cell.y > 90).unwrap();
    let (mut plan, start) = (PhiStar::new(ivec2(95, 5)), ivec2(5, 5));
    let wall = plan.find_path(&grid, start).cells().nth(6).unwrap();
    let first = plan.expanded_cells().count();
    grid.set_open(wall, false).unwrap();
    plan.cell_changed(wall);
    assert_legs_clear(&grid, &plan.find_path(&grid, start));
    assert!((1..first / 10).contains(&plan.expanded_cells().count()));
}

#[test]
fn bad_ends_are_named_and_another_grid_takes_a_new_search() {
    let (small, large) = (Grid::new(ivec2(4, 4)).unwrap(), Grid::new(ivec2(9, 9)).unwrap());
    let mut plan = PhiStar::new(ivec2(3, 3));
    plan.cell_changed(IVec2::MIN);
    assert_eq!(plan.find_path(&small, IVec2::MAX).status, Status::OffMesh(End::Start));
    assert_eq!(PhiStar::new(IVec2::MIN).find_path(&small, IVec2::ZERO).status, Status::OffMesh(End::Goal));
    assert_eq!(plan.find_path(&small, ivec2(0, 1)).corners, [ivec2(0, 1), ivec2(3, 3)]);
    assert_eq!(plan.find_path(&large, ivec2(8, 1)).corners, [ivec2(8, 1), ivec2(3, 3)]);
}
