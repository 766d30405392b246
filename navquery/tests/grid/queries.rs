//! Statuses, refusals and level coordinates.

use navquery::glam::{IVec2, IVec3, Vec3, ivec2, ivec3, vec3};
use navquery::grid::{Algorithm, Cell, Grid, GridPathOptions, GridSearch, Placement, Volume};
use navquery::{End, Status, Up};

use crate::model::*;

fn walled() -> Grid {
    Grid::from_fn(ivec2(9, 5), |cell| cell.x != 4).unwrap()
}

#[test]
fn an_unreachable_goal_is_known_without_a_search() {
    let (grid, mut search) = (walled(), GridSearch::new());
    for &algorithm in Algorithm::ALL {
        let path = search.find_path(&grid, ivec2(0, 0), ivec2(8, 4), algorithm).unwrap();
        assert_eq!((path.status, path.corners.len(), search.expanded()), (Status::Unreachable, 0, 0));
    }
}

#[test]
fn a_closed_or_outside_end_is_named() {
    let status = |start, goal| {
        GridSearch::new().find_path(&walled(), start, goal, GridPathOptions::default()).unwrap().status
    };
    for bad in [ivec2(4, 0), ivec2(-1, 0), ivec2(0, 5), IVec2::MAX, IVec2::MIN] {
        assert_eq!(status(bad, ivec2(0, 0)), Status::OffMesh(End::Start));
        assert_eq!(status(ivec2(0, 0), bad), Status::OffMesh(End::Goal));
    }
}

#[test]
fn a_partial_path_ends_at_the_reachable_cell_nearest_the_goal() {
    for mut rng in seeds(100) {
        let grid = random_grid(&mut rng, 30);
        let (start, goal) = (random_cell(&mut rng, &grid), random_cell(&mut rng, &grid) - 2);
        let reachable = cheapest(&grid, start, |cost| cost);
        let Some(nearest) = reachable.keys().map(|cell| cell.truncate().distance_squared(goal)).min() else {
            continue;
        };
        let path = GridSearch::new()
            .find_path(&grid, start, goal, GridPathOptions::default().partial(true))
            .unwrap();
        let end = path.corners[path.corners.len() - 1];
        assert_eq!(path.status, if nearest == 0 { Status::Complete } else { Status::Partial });
        assert_eq!(end.distance_squared(goal), nearest);
        assert_close(path.cost, reachable[&end.widen()]);
    }
}

#[test]
fn jump_point_search_refuses_unequal_weights_until_they_are_gone() {
    let (mut grid, mut search) = (walled(), GridSearch::new());
    let mut jump = |grid: &Grid| search.find_path(grid, ivec2(0, 0), ivec2(3, 0), Algorithm::JumpPoint);
    grid.set_weight(ivec2(1, 0), 5.0).unwrap();
    assert!(jump(&grid).unwrap_err().to_string().contains("differ in weight"));
    assert_eq!(grid.default_algorithm(), Algorithm::AStar);

    grid.set_open(ivec2(1, 0), false).unwrap();
    assert_close(jump(&grid).unwrap().cost, 3.0 + 2_f64.sqrt());
    grid.set_diagonals(false);
    assert!(jump(&grid).unwrap_err().to_string().contains("diagonal"));
}

#[test]
fn the_default_uses_a_jump_table_once_there_is_one() {
    let grid = walled();
    assert_eq!(grid.default_algorithm(), Algorithm::JumpPoint);
    grid.prepare(Algorithm::JumpPointPlus).unwrap();
    assert_eq!(grid.default_algorithm(), Algorithm::JumpPointPlus);
}

#[test]
fn bad_sizes_cells_and_numbers_are_errors() {
    for size in [ivec2(0, 4), ivec2(4, -1), ivec2(32_001, 1), ivec2(32_000, 32_000), IVec2::MAX] {
        assert!(Grid::new(size).is_err(), "{size}");
    }
    assert!(Volume::new(IVec3::splat(2000)).is_err());
    assert!(Volume::new(IVec3::ONE).unwrap().prepare(Algorithm::Hierarchical).is_err());
    let mut grid = walled();
    assert_eq!(
        grid.set_open(ivec2(9, 0), true).unwrap_err().to_string(),
        "cell 9,0 is outside the map, which is 9 by 5"
    );
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(grid.set_weight(ivec2(0, 0), bad).is_err());
        assert!(grid.set_placement(Placement::new(Vec3::ZERO, bad, Up::Y)).is_err());
        assert!(
            GridSearch::new()
                .find_path(&grid, ivec2(0, 0), ivec2(1, 1), GridPathOptions::default().heuristic_weight(bad))
                .is_err()
        );
    }
}

#[test]
fn jumps_span_the_longest_side_allowed() {
    let (grid, goal) = (Grid::new(ivec2(IVec2::MAX_SIDE, 2)).unwrap(), ivec2(IVec2::MAX_SIDE - 1, 1));
    for algorithm in [Algorithm::JumpPoint, Algorithm::JumpPointPlus] {
        let path = GridSearch::new().find_path(&grid, IVec2::ZERO, goal, algorithm).unwrap();
        assert_eq!(path.corners, [IVec2::ZERO, IVec2::ONE, goal]);
    }
}

#[test]
fn a_placed_grid_takes_and_gives_level_coordinates() {
    for (up, start, goal) in [
        (Up::Y, vec3(11.0, 20.0, 31.0), vec3(17.0, 21.0, 31.0)),
        (Up::Z, vec3(11.0, 21.0, 30.0), vec3(17.0, 21.0, 31.0)),
    ] {
        let (mut grid, mut search) = (walled(), GridSearch::new());
        grid.set_placement(Placement::new(vec3(10.0, 20.0, 30.0), 2.0, up)).unwrap();
        grid.set_height(ivec2(3, 0), up.to_y_up(goal).y).unwrap();
        let path =
            search.find_level_path(&grid, start + 0.3, goal - 0.3, GridPathOptions::default()).unwrap();
        assert_eq!((path.points, path.cost, path.length), (vec![start, goal], 6.0, 37_f32.sqrt()));
        for far in [goal + up.from_y_up(Vec3::Y * 9.0), Vec3::NAN, Vec3::MAX, Vec3::NEG_INFINITY] {
            let path = search.find_level_path(&grid, start, far, GridPathOptions::default()).unwrap();
            assert_eq!(path.status, Status::OffMesh(End::Goal));
        }
    }
}

#[test]
fn a_point_in_a_closed_voxel_snaps_to_the_nearest_open_one() {
    let volume = Volume::from_fn(IVec3::splat(9), |cell| !(2..7).contains(&cell.y)).unwrap();
    assert_eq!(volume.snap(vec3(3.5, 2.2, 4.5)), Some(ivec3(3, 1, 4)));
    assert_eq!(volume.snap(vec3(-0.5, 6.9, 4.5)), Some(ivec3(0, 7, 4)));
    assert_eq!(volume.snap(vec3(3.5, 4.5, 4.5)), None);
}
