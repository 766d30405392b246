//! Quadtrees and octrees, held to the plain maps that have had the same edits.

use fastrand::Rng;
use navquery::glam::{IVec3, ivec2, ivec3, vec3};
use navquery::grid::{
    Algorithm, Cell, CellMap, CellTree, Grid, GridPathOptions, GridSearch, Heuristic, Octree, Placement,
    Quadtree,
};
use navquery::{End, Status, Up};

use crate::model::*;

/// Returns the total length of its paths, and of the shortest by steps.
fn check_through_edits<C: Cell>(rng: &mut Rng, mut map: CellMap<C>) -> [f64; 2]
where
    CellMap<C>: Weighted,
{
    let (mut tree, mut search, mut totals) = (CellTree::from_map(&map).unwrap(), GridSearch::new(), [0.0; 2]);
    for _ in 0..5 {
        let start = random_cell(rng, &map);
        let best = cheapest(&map, start, |cost| cost);
        for _ in 0..8 {
            let goal = random_cell(rng, &map);
            assert_eq!(
                tree.has_line_of_sight(start, goal),
                map.is_open(start) && line_cost(&map, start, goal).is_some()
            );
            let path = search.find_tree_path(&tree, start, goal, GridPathOptions::default()).unwrap();
            assert_eq!(path.status, search.find_path(&map, start, goal, Algorithm::AStar).unwrap().status);
            if let Some(least) = best.get(&goal.widen()) {
                assert_eq!((path.corners[0], path.corners[path.corners.len() - 1]), (start, goal));
                assert_legs_clear(&map, &path);
                totals = [totals[0] + path.length, totals[1] + least];
            } else if let Some(nearest) = best.keys().map(|cell| cell.distance_squared(goal.widen())).min() {
                let path = search
                    .find_tree_path(&tree, start, goal, GridPathOptions::default().partial(true))
                    .unwrap();
                let end = path.corners[path.corners.len() - 1].widen();
                assert_eq!((path.status, end.distance_squared(goal.widen())), (Status::Partial, nearest));
                assert_legs_clear(&map, &path);
            }
        }
        let (corners, open) = ([random_cell(rng, &map), random_cell(rng, &map)], rng.bool());
        tree.set_box_open(corners, open).unwrap();
        cells_between(corners[0].widen(), corners[1].widen())
            .for_each(|cell| map.set_open(C::narrow(cell), open).unwrap());
        tree.set_open(start, !open).and(map.set_open(start, !open)).unwrap();

        let cells: Vec<IVec3> =
            tree.open_leaves().into_iter().flat_map(|[a, b]| cells_between(a.widen(), b.widen())).collect();
        assert!(cells.len() == map.open_count() && cells.iter().all(|&cell| map.is_open(C::narrow(cell))));
        assert_eq!(
            tree.to_bytes(),
            CellTree::from_map(&map).unwrap().to_bytes(),
            "mended as if built afresh"
        );
        assert_eq!(CellTree::<C>::from_bytes(&tree.to_bytes()).unwrap().open_leaves(), tree.open_leaves());
    }
    totals
}

#[test]
fn paths_are_clear_and_on_the_whole_shorter_than_by_steps() {
    let mut excess = [0.0; 2];
    for mut rng in seeds(80) {
        let (grid, volume) = (random_grid(&mut rng, 50), random_volume(&mut rng));
        let totals = [check_through_edits(&mut rng, grid), check_through_edits(&mut rng, volume)];
        excess = [0, 1].map(|kind| excess[kind] + totals[kind][0] - totals[kind][1]);
    }
    assert!(excess.iter().all(|&excess| excess < 0.0), "{excess:?}");
}

#[test]
fn a_vast_space_takes_little_memory_and_edits_reuse_it() {
    let (mut tree, wall) =
        (Octree::new(IVec3::splat(4096)).unwrap(), [ivec3(2048, 0, 0), ivec3(3071, 3071, 4095)]);
    for _ in 0..100 {
        tree.set_open(ivec3(5, 6, 7), false).and(tree.set_open(ivec3(5, 6, 7), true)).unwrap();
    }
    tree.set_box_open(wall, false).unwrap();
    assert!(tree.memory() < 1000);
    let options = GridPathOptions::default().heuristic(Heuristic::Euclidean);
    let path = GridSearch::new().find_tree_path(&tree, ivec3(0, 0, 9), ivec3(4095, 0, 9), options).unwrap();
    let over_the_wall = 2047.5_f64.hypot(3071.5) + 1024.0 + 1023.5_f64.hypot(3071.5);
    assert!((1.0..1.001).contains(&(path.length / over_the_wall)), "{path:?}");
}

#[test]
fn what_a_tree_cannot_do_is_refused() {
    let mut grid = Grid::new(ivec2(4, 4)).unwrap();
    let (mut tree, mut search) = (Quadtree::from_map(&grid).unwrap(), GridSearch::new());
    assert!(tree.set_open(ivec2(4, 0), false).is_err() && Octree::new(ivec3(4097, 1, 1)).is_err());
    assert!(search.find_tree_path(&tree, ivec2(0, 0), ivec2(1, 1), Algorithm::JumpPoint).is_err());
    let mut status = |goal, options| search.find_tree_path(&tree, ivec2(0, 0), goal, options).unwrap().status;
    assert_eq!(status(ivec2(i32::MIN, 2), GridPathOptions::default()), Status::OffMesh(End::Goal));
    assert_eq!(status(ivec2(i32::MAX, 2), GridPathOptions::default().partial(true)), Status::Partial);
    grid.set_weight(ivec2(1, 1), 2.0).unwrap();
    assert!(Quadtree::from_map(&grid).unwrap_err().to_string().contains("weights"));
}

#[test]
fn stored_trees_of_version_1_open_whole_and_damaged_ones_do_not() {
    let mut grid = Grid::from_fn(ivec2(5, 3), |cell| cell != ivec2(2, 1)).unwrap();
    grid.set_placement(Placement::new(vec3(10.0, 20.0, 0.0), 2.0, Up::Z)).unwrap();
    grid.set_height(ivec2(4, 2), 1.5).unwrap();
    let mut made = Octree::new(ivec3(9, 5, 4)).unwrap();
    made.set_box_open([ivec3(3, 0, 0), ivec3(4, 3, 3)], false).unwrap();

    let bytes = include_bytes!("frozen/v1.navquadtree");
    let tree = Quadtree::from_bytes(bytes).unwrap();
    assert_eq!(tree.open_leaves(), Quadtree::from_map(&grid).unwrap().open_leaves());
    let end = tree.snap(vec3(19.2, 25.0, 1.0)).unwrap();
    let path = GridSearch::new().find_tree_path(&tree, ivec2(4, 0), end, GridPathOptions::default()).unwrap();
    assert_eq!(tree.to_level(&path).points, [vec3(19.0, 21.0, 0.0), vec3(19.0, 25.0, 1.5)]);
    assert!((0..bytes.len()).all(|length| Quadtree::from_bytes(&bytes[..length]).is_err()));

    let bytes = include_bytes!("frozen/v1.navoctree");
    assert_eq!(Octree::from_bytes(bytes).unwrap().open_leaves(), made.open_leaves());
    // Each cube of 9 by 5 by 4 cells claims to be divided, down to the cells and beyond.
    let mut endless = [&bytes[..28], &[2; 99]].concat();
    endless.extend(crc32fast::hash(&endless).to_le_bytes());
    assert!(Octree::from_bytes(&endless).unwrap_err().to_string().contains("a single cell is divided"));
}
