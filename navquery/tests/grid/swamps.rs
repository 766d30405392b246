//! Swamps save work among rooms, and never cost a path anything.

use fastrand::Rng;
use navquery::glam::{IVec2, ivec2};
use navquery::grid::{Algorithm, Grid, GridSearch, Volume};

use crate::model::*;
use crate::searches::assert_exact;

/// Square rooms, with gaps at random in their walls.
fn rooms(rng: &mut Rng, side: i32) -> Grid {
    Grid::from_fn(IVec2::splat(4 * side), |cell| (cell % side).min_element() > 0 || rng.i32(0..side) < 2)
        .unwrap()
}

#[test]
fn paths_stay_cheapest_through_edits() {
    for mut rng in seeds(60) {
        let mut grid = if rng.u8(..3) > 0 { rooms(&mut rng, 7) } else { random_grid(&mut rng, 30) };
        if rng.bool() {
            add_weights(&mut rng, &mut grid);
        }
        for _ in 0..8 {
            assert_exact(&mut rng, &grid, &[Algorithm::Swamps]);
            for _ in 0..10 {
                let cell = random_cell(&mut rng, &grid);
                match rng.u8(..40) {
                    0 => grid.set_diagonals(!grid.has_diagonals()),
                    1..15 => grid.set_weight(cell, [0.1, 6.0][rng.usize(..2)]).unwrap(),
                    _ => grid.set_open(cell, !grid.is_open(cell)).unwrap(),
                }
            }
        }
    }
}

#[test]
fn most_of_each_room_on_the_way_is_skipped() {
    let door = |cell: IVec2| (cell % 20).max_element() == 5 + (cell / 20).element_sum();
    let mut grid =
        Grid::from_fn(ivec2(120, 120), |cell| (cell % 20).min_element() > 0 || door(cell)).unwrap();
    grid.set_weight(ivec2(1, 1), 0.5).unwrap();
    let mut search = GridSearch::new();
    let [plain, skipping] = [Algorithm::AStar, Algorithm::Swamps].map(|algorithm| {
        (search.find_path(&grid, ivec2(3, 3), ivec2(115, 110), algorithm).unwrap().cost, search.expanded())
    });
    assert_close(skipping.0, plain.0);
    assert!(3 * skipping.1 < plain.1, "{skipping:?} against {plain:?}");
    assert!(Volume::new([2; 3].into()).unwrap().prepare(Algorithm::Swamps).is_err());
}
