//! Moving AI text, and stored maps.

use navquery::Up;
use navquery::glam::{IVec3, dvec3, ivec2, ivec3, vec3};
use navquery::grid::{Grid, GridError, GridPathOptions, GridSearch, Placement, Volume};

use crate::model::*;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const VOXELS: &str = "voxel 3 4 5\n0 1 2\n2 3 4\n";

fn line_of(error: GridError) -> usize {
    let GridError::Text { line, .. } = error else { panic!("{error} names no line") };
    line
}

/// Weighted, with heights, Z up and far from the origin.
fn baked_grid() -> Grid {
    let mut grid = Grid::from_fn(ivec2(3, 2), |cell| cell != ivec2(1, 0)).unwrap();
    let mut placement = Placement::new(vec3(1.0, 2.0, 3.0), 0.5, Up::Z);
    placement.origin = dvec3(5e6, 0.0, 0.0);
    grid.set_placement(placement).unwrap();
    grid.set_weight(ivec2(1, 1), 3.0).unwrap();
    grid.set_height(ivec2(2, 0), 4.0).unwrap();
    grid
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let clean = Grid::from_moving_ai(MAP).unwrap();
    let open = [0, 1].map(|y| [0, 1, 2, 3].map(|x| clean.is_open(ivec2(x, y))));
    assert_eq!(open, [[true, true, true, false], [false, false, false, true]]);
    let swapped = MAP.replace("height 2\nwidth 4", "Width\t4\nHeight  2");
    for text in [
        MAP.replace('\n', "\r\n"),
        MAP.replace('\n', "\r"),
        MAP.replace('\n', " \n\n"),
        format!("\u{feff}{}", MAP.trim()),
        swapped,
    ] {
        assert_eq!(Grid::from_moving_ai(&text).unwrap().to_bytes(), clean.to_bytes(), "{text:?}");
    }
}

#[test]
fn a_voxel_map_closes_the_voxels_that_it_lists() {
    let volume = Volume::from_moving_ai(VOXELS).unwrap();
    assert_eq!((volume.size(), volume.open_count()), (ivec3(3, 4, 5), 58));
    assert!(!volume.is_open(ivec3(0, 1, 2)) && !volume.is_open(ivec3(2, 3, 4)));
}

#[test]
fn a_malformed_map_names_its_line() {
    let faults = [
        ("octile", "hex", 1),
        ("2", "two", 2),
        ("4", "-4", 4),
        (".GS@", ".GS", 5),
        ("OTW.", "OTé.", 6),
        ("OTW.\n", "", 5),
        ("W.\n", "W.\n....", 7),
    ];
    for (good, bad, line) in faults {
        assert_eq!(line_of(Grid::from_moving_ai(&MAP.replace(good, bad)).unwrap_err()), line, "{bad}");
    }
    for (good, bad, line) in
        [("voxel", "pixel", 1), ("3 4 5", "3 0 5", 1), ("0 1 2", "0 1", 2), ("2 3 4", "2 4 4", 3)]
    {
        assert_eq!(line_of(Volume::from_moving_ai(&VOXELS.replace(good, bad)).unwrap_err()), line, "{bad}");
    }
}

#[test]
fn a_header_alone_cannot_claim_a_huge_map() {
    assert!(Grid::from_moving_ai("height 16000\nwidth 16000\nmap\n").is_err());
    assert!(Volume::from_moving_ai("voxel 1 4000 4000\n").is_err());
    assert!(Volume::from_moving_ai("voxel 1000 1000 1000\n").is_err());
}

#[test]
fn stored_maps_come_back_whole() {
    for mut rng in seeds(30) {
        let (mut grid, volume) = (random_grid(&mut rng, 70), random_volume(&mut rng));
        add_weights(&mut rng, &mut grid);
        grid.set_diagonals(rng.bool());
        let (same_grid, same_volume) =
            (Grid::from_bytes(&grid.to_bytes()).unwrap(), Volume::from_bytes(&volume.to_bytes()).unwrap());
        assert_eq!(same_grid.has_diagonals(), grid.has_diagonals());
        for cell in cells_between(IVec3::ZERO, grid.size().extend(0)).map(IVec3::truncate) {
            assert_eq!(
                (same_grid.is_open(cell), same_grid.weight(cell)),
                (grid.is_open(cell), grid.weight(cell))
            );
        }
        assert!(
            cells_between(IVec3::ZERO, volume.size())
                .all(|cell| same_volume.is_open(cell) == volume.is_open(cell))
        );
    }
}

#[test]
fn files_of_version_1_keep_their_answers() {
    let grid = Grid::from_bytes(include_bytes!("frozen/v1.navgrid")).unwrap();
    assert_eq!(grid.placement(), baked_grid().placement());
    let path = GridSearch::new()
        .find_level_path(&grid, vec3(1.2, 2.2, 3.0), vec3(2.2, 2.2, 4.0), GridPathOptions::default())
        .unwrap();
    assert_eq!((path.cost, path.points.last()), (3.0, Some(&vec3(2.25, 2.25, 4.0))));
    assert_eq!(baked_grid().to_bytes(), include_bytes!("frozen/v1.navgrid"));

    let volume = Volume::from_bytes(include_bytes!("frozen/v1.navvolume")).unwrap();
    assert!(volume.open_count() == 58 && !volume.is_open(ivec3(0, 1, 2)) && !volume.is_open(ivec3(2, 3, 4)));
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed() {
    let bytes = baked_grid().to_bytes();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(Grid::from_bytes(&bytes[..at]).is_err() && Grid::from_bytes(&changed).is_err(), "byte {at}");
    }
    assert_eq!(Volume::from_bytes(&bytes).unwrap_err().to_string(), "not a stored volume");
}

#[test]
fn scrambled_bytes_with_a_valid_checksum_are_refused_or_searchable() {
    let (mut read, mut refused) = (0, 0);
    for mut rng in seeds(3000) {
        let mut bytes = baked_grid().to_bytes();
        bytes.truncate(bytes.len() - 4);
        for _ in 0..2 {
            let at = rng.usize(12..bytes.len());
            bytes[at] = [0, 0x7f, 0xff, rng.u8(..)][rng.usize(..4)];
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let Ok(grid) = Grid::from_bytes(&bytes) else {
            refused += 1;
            continue;
        };
        let [start, goal] = [ivec2(0, 0), ivec2(2, 0)].map(|cell| grid.centre(cell));
        GridSearch::new()
            .find_level_path(&grid, start, goal, GridPathOptions::default().partial(true).smooth(true))
            .unwrap();
        read += 1;
    }
    assert!(read > 100 && refused > 100);
}
