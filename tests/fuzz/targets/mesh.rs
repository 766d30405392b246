//! Reads a `.nav` file whose checksums have been made valid, and puts every kind of query to it.

#![no_main]

use navquery::crowd::{AgentSettings, Crowd};
use navquery::glam::Vec3;
use navquery::live::{LiveMesh, Obstacle};
use navquery::{
    CostField, Filter, Location, MeshReader, Method, NavMesh, Neighbourhood, PathOptions, Search, TileChange,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    // A file whose frame is broken is read as it is.
    let _ = mend_checksums(&mut bytes);
    let _ = stream(&bytes);
    let Ok(mesh) = NavMesh::from_bytes(&bytes) else { return };
    let again = NavMesh::from_bytes(&mesh.to_bytes()).expect("what was written can be read");
    assert_eq!(again.polygon_count(), mesh.polygon_count());
    let _ = mesh.validate();

    let places = places(&mesh);
    for (&from, &to) in places.iter().zip(places.iter().rev()) {
        search(&mesh, from, to);
        look_around(&mesh, from, to.point);
    }
    if let [first, .., last] = places[..] {
        play(mesh, first.point, last.point);
    }
});

/// Loads one tile, and seeks paths into the others, which only the file's overview knows.
fn stream(bytes: &[u8]) -> Option<()> {
    let mut reader = MeshReader::open(std::io::Cursor::new(bytes)).ok()?;
    let keys = [reader.keys().next()?, reader.keys().last()?];
    let [first, last] = keys.map(|key| reader.read_tile(key).ok()?);
    let (first, last, mut mesh) = (first?, last?, reader.empty_mesh());
    let [start, goal] =
        [&first, &last].map(|tile| Some(mesh.up().from_y_up(tile.polygons().next()?.centre())));
    mesh.change_tiles([TileChange::Insert(first)]).ok()?;
    Search::new().find_path(&mesh, start?, goal?, &Filter::default()).ok().map(drop)
}

/// Follows `docs/format.md`: each tile's checksum, then each section's, then the header's.
fn mend_checksums(file: &mut [u8]) -> Option<()> {
    let count = u32::from_le_bytes(*file.get(12..)?.first_chunk()?) as usize;
    let (header, mut rest) = file.split_at_mut_checked(16 + 16 * count + 4)?;
    let mut directory = Vec::new();
    for entry in header[16..].as_chunks_mut::<16>().0 {
        let section = rest.split_off_mut(..u64::from_le_bytes(*entry.last_chunk()?) as usize)?;
        if entry.starts_with(b"TDIR") {
            directory = section.to_vec();
        } else if entry.starts_with(b"TILE") {
            let _ = mend_tiles(&directory, section);
        }
        entry[4..8].copy_from_slice(&crc32fast::hash(section).to_le_bytes());
    }
    navfuzz::mend_last_checksum(header)
}

fn mend_tiles(mut directory: &[u8], mut tiles: &mut [u8]) -> Option<()> {
    for _ in 0..leb128(&mut directory)? {
        directory.split_off(..8)?;
        navfuzz::mend_last_checksum(tiles.split_off_mut(..leb128(&mut directory)?)?)?;
    }
    Some(())
}

fn leb128(bytes: &mut &[u8]) -> Option<usize> {
    let digits = bytes.split_off(..=bytes.iter().take(5).position(|&byte| byte < 0x80)?)?;
    Some(digits.iter().rev().fold(0, |value, &digit| value << 7 | usize::from(digit & 0x7f)))
}

/// The centres of a few polygons, spread over the mesh.
fn places(mesh: &NavMesh) -> Vec<Location> {
    let polygons = mesh.polygons().step_by(mesh.polygon_count() / 4 + 1);
    let centres = polygons.map(|(_, polygon)| mesh.up().from_y_up(polygon.centre()));
    centres.filter_map(|centre| mesh.snap(centre, mesh.default_reach()).ok()?).collect()
}

fn search(mesh: &NavMesh, from: Location, to: Location) {
    let (mut search, filter) = (Search::new(), Filter::default());
    for method in [Method::Fast, Method::Shortest] {
        let options = PathOptions::default().method(method).partial(true).follow_ground(true);
        if let Ok(path) = search.find_path_with(mesh, from.point, to.point, &filter, options) {
            assert!(path.points().iter().all(|point| point.is_finite()), "{path:?}");
            assert_eq!(path.areas().len(), path.points().len().saturating_sub(1), "{path:?}");
        }
    }
    let mut field = CostField::new();
    if field.fill(mesh, to, f32::INFINITY, &filter).is_ok() {
        let _ = search.follow(mesh, &field, from, PathOptions::default());
    }
}

fn look_around(mesh: &NavMesh, from: Location, towards: Vec3) {
    let (mut near, filter) = (Neighbourhood::new(), Filter::default());
    let _ = mesh.raycast(from, towards, &filter);
    let _ = mesh.move_along_surface(from, towards, &filter);
    let _ = mesh.random_point(&filter, || 0.7);
    let _ = near.nearest_wall(mesh, from, f32::INFINITY, &filter);
    let _ = near.random_point(mesh, from, 3.0, &filter, || 0.3);
}

/// Two agents swap places while an obstacle appears between them.
fn play(mesh: NavMesh, one: Vec3, other: Vec3) {
    let (mut crowd, mut live) = (Crowd::new(), LiveMesh::new(mesh));
    for (start, goal) in [(one, other), (other, one)] {
        if let Ok(agent) = crowd.add(live.mesh(), start, AgentSettings::for_mesh(live.mesh())) {
            let _ = crowd.set_goal(agent, goal);
        }
    }
    crowd.step(live.mesh(), 0.1);
    let _ = live.add_obstacle(Obstacle::cylinder(one.midpoint(other), 0.5, 2.0));
    live.commit();
    crowd.step(live.mesh(), 0.5);
}
