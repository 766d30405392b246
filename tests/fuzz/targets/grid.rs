//! Reads Moving AI maps, and stored grids, volumes and trees with a valid checksum, and searches them.

#![no_main]

use navquery::glam::{IVec2, IVec3, Vec3};
use navquery::grid::{Algorithm, Cell, CellMap, CellTree, Grid, GridPathOptions, GridSearch, Volume};

/// Larger maps are only read, since searching them would slow the fuzzer down.
const MOST_CELLS: i32 = 4096;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut stored = bytes.to_vec();
    let _ = navfuzz::mend_last_checksum(&mut stored);

    let grids = [Grid::from_moving_ai(&text), Grid::from_bytes(&stored)].into_iter().flatten();
    for grid in grids.filter(|grid| grid.size().element_product() <= MOST_CELLS) {
        let written = grid.to_bytes();
        assert_eq!(Grid::from_bytes(&written).expect("what was written can be read").to_bytes(), written);
        search(&grid, IVec2::ZERO, grid.size() - 1);
        search(&grid, grid.size() / 2, IVec2::ONE);
    }
    let volumes = [Volume::from_moving_ai(&text), Volume::from_bytes(&stored)].into_iter().flatten();
    for volume in volumes.filter(|volume| volume.size().element_product() <= MOST_CELLS) {
        let written = volume.to_bytes();
        assert_eq!(Volume::from_bytes(&written).expect("what was written can be read").to_bytes(), written);
        search(&volume, IVec3::ZERO, volume.size() - 1);
    }
    read_tree::<IVec2>(&stored);
    read_tree::<IVec3>(&stored);
});

/// A tree's work follows its bytes, so one of any size is searched.
fn read_tree<C: Cell>(bytes: &[u8]) {
    let Ok(tree) = CellTree::<C>::from_bytes(bytes) else { return };
    let written = tree.to_bytes();
    assert_eq!(
        CellTree::<C>::from_bytes(&written).expect("what was written can be read").to_bytes(),
        written
    );
    let (start, lenient) = (C::narrow(IVec3::ZERO), GridPathOptions::default().partial(true));
    let path = GridSearch::new().find_tree_path(&tree, start, tree.size(), lenient).expect("A* suits a tree");
    assert!(path.corners.windows(2).all(|leg| tree.has_line_of_sight(leg[0], leg[1])));
}

/// Every algorithm must agree with the islands on whether there is a path.
fn search<C: Cell>(map: &CellMap<C>, start: C, goal: C) {
    let mut search = GridSearch::new();
    for &algorithm in Algorithm::ALL.iter().filter(|&&it| it != Algorithm::IterativeDeepening) {
        if let Ok(path) = search.find_path(map, start, goal, algorithm) {
            assert_eq!(!path.corners.is_empty(), map.are_connected(start, goal), "{algorithm}");
            assert!(path.cells().all(|cell| map.is_open(cell)), "{algorithm}");
        }
    }
    let lenient = GridPathOptions::default().smooth(true).partial(true);
    let _ = search.find_path(map, start, goal, lenient);
    let _ = search.find_level_path(map, Vec3::ONE, Vec3::splat(3.0), lenient);
}
