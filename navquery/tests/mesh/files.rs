//! The `.nav` format: round trips, damage, later versions, and contents that only the checksums vouch for.

use std::{io::Cursor, ops::Range};

use fastrand::Rng;
use navquery::{
    CostField, Filter, FormatError, Link, MeshBuilder, MeshReader, Method, NavMesh, Neighbourhood,
    PathOptions, Reach, Search, Tile, TileChange, Unit, Up,
    glam::{DVec3, vec3},
    live::{LiveMesh, Obstacle},
};

use crate::{
    searches::seeds,
    shapes::{at, ridge_tile},
    world::World,
};

fn small_mesh() -> NavMesh {
    let mut link = Link::new("zip line", vec3(1.0, -1.0, 0.5), vec3(19.0, -9.0, 0.5));
    (link.id, link.one_way, link.cost) = (1 << 40, true, Some(2.5));
    let builder = MeshBuilder::new(10.0).up(Up::Z).unit(Unit::Foot).origin(DVec3::new(4e6, 5e6, 0.125));
    builder
        .agent_radius(0.3)
        .settings_text("up = 'z'")
        .links([link])
        .tiles([ridge_tile(1), ridge_tile(0)])
        .build()
        .unwrap()
}

fn random_mesh(rng: &mut Rng, side: usize) -> NavMesh {
    let mut world = World::random(rng, side, 3);
    world.add_links(rng, 3);
    world.mesh(rng)
}

/// Splits a file as `docs/format.md` says.
fn sections(file: &[u8]) -> Vec<([u8; 4], Vec<u8>)> {
    let number = |at: Range<usize>| file[at].iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    let mut rest = &file[20 + 16 * number(12..16)..];
    let section = |entry: usize| {
        (
            *file[entry..].first_chunk().unwrap(),
            rest.split_off(..number(entry + 8..entry + 16)).unwrap().to_vec(),
        )
    };
    (16..).step_by(16).take(number(12..16)).map(section).collect()
}

fn assemble(version: u32, sections: &[([u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut file =
        [&b"\x89NAVM\r\n\x1a"[..], &version.to_le_bytes(), &(sections.len() as u32).to_le_bytes()].concat();
    for (tag, bytes) in sections {
        file.extend(
            [&tag[..], &crc32fast::hash(bytes).to_le_bytes(), &(bytes.len() as u64).to_le_bytes()].concat(),
        );
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file.extend(sections.iter().flat_map(|(_, bytes)| bytes));
    file
}

#[test]
fn a_mesh_comes_back_from_its_bytes() {
    let mut rng = Rng::with_seed(1);
    for mesh in [
        small_mesh(),
        random_mesh(&mut rng, 48),
        random_mesh(&mut rng, 48),
        MeshBuilder::new(1.0).build().unwrap(),
    ] {
        let loaded = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
        assert!(loaded.tiles().eq(mesh.tiles()) && loaded.is_index_current());
        assert_eq!(
            (loaded.links(), loaded.areas(), loaded.origin()),
            (mesh.links(), mesh.areas(), mesh.origin())
        );
        assert_eq!(
            (loaded.up(), loaded.unit(), loaded.settings_text()),
            (mesh.up(), mesh.unit(), mesh.settings_text())
        );
        assert_eq!(loaded.to_bytes(), mesh.to_bytes());
    }
}

#[test]
fn a_file_of_version_1_still_gives_its_answers() {
    let mesh = NavMesh::from_bytes(include_bytes!("version-1.nav")).unwrap();
    let (mut search, options) = (Search::new(), PathOptions::default().method(Method::Shortest));
    let path = search
        .find_path_with(&mesh, vec3(1.0, -5.0, 3.0), vec3(19.0, -5.0, 3.0), &Filter::default(), options)
        .unwrap();
    assert!(
        (path.cost() - 10.5).abs() < 1e-4 && mesh.links()[path.links()[0].link].id == 1 << 40,
        "{path:?}"
    );
    assert!(mesh.tiles().eq(small_mesh().tiles()));
}

#[test]
fn every_truncation_and_every_flipped_bit_is_an_error() {
    let whole = small_mesh().to_bytes();
    for length in 1..whole.len() {
        assert!(matches!(NavMesh::from_bytes(&whole[..length]), Err(FormatError::CutOff)), "at {length}");
    }
    for bit in 0..8 * whole.len() {
        let mut damaged = whole.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(NavMesh::from_bytes(&damaged).is_err(), "bit {bit}");
    }
    assert!(matches!(NavMesh::from_bytes(b""), Err(FormatError::NotAMesh)));
    assert!(matches!(NavMesh::from_bytes(b"v 0 0 0\n"), Err(FormatError::NotAMesh)));
}

#[test]
fn a_later_file_is_read_if_it_can_be_and_refused_if_not() {
    let mut parts = sections(&small_mesh().to_bytes());
    assert!(matches!(NavMesh::from_bytes(&assemble(2, &parts)), Err(FormatError::Newer { found: 2, .. })));
    parts[0].1.extend(b"a new field");
    parts.insert(1, (*b"note", b"optional".to_vec()));
    assert_eq!(NavMesh::from_bytes(&assemble(1, &parts)).unwrap().to_bytes(), small_mesh().to_bytes());
    parts[1].0 = *b"Note";
    assert!(matches!(NavMesh::from_bytes(&assemble(1, &parts)), Err(FormatError::UnknownSection { .. })));
}

#[test]
fn tiles_stream_in_one_by_one_and_bring_their_links() {
    let whole = small_mesh();
    let mut reader = MeshReader::open(Cursor::new(whole.to_bytes())).unwrap();
    let mut mesh = reader.empty_mesh();
    for (key, ends) in reader.keys().collect::<Vec<_>>().into_iter().zip([[true, false], [true, true]]) {
        mesh.change_tiles(reader.read_tile(key).unwrap().map(TileChange::Insert)).unwrap();
        assert_eq!(mesh.link_ends(0).map(|end| end.is_some()), ends);
    }
    assert!(mesh.tiles().eq(whole.tiles()) && mesh.island_count() == 1);
}

fn ask_everything(mesh: &NavMesh, rng: &mut Rng, search: &mut Search) {
    let (filter, mut around, mut field) = (Filter::default(), Neighbourhood::new(), CostField::new());
    let _ = mesh.validate();
    for method in [Method::Fast, Method::Shortest] {
        let [start, goal] = [(); 2].map(|()| at(rng.f32(), rng.f32()) * 8.0);
        let options = PathOptions::default()
            .method(method)
            .partial(true)
            .follow_ground(true)
            .margin(0.3 * f32::from(rng.u8(..2)))
            .reach(Reach::uniform(f32::INFINITY));
        search.find_path_with(mesh, start, goal, &filter, options).unwrap();
        assert!(search.expanded() < 1 << 20);
        let Some(here) = mesh.random_point(&filter, || rng.f32()) else { return };
        let _ = (mesh.raycast(here, goal, &filter), mesh.move_along_surface(here, goal, &filter));
        let _ = (
            around.nearest_wall(mesh, here, 5.0, &filter),
            around.random_point(mesh, here, 3.0, &filter, || rng.f32()),
        );
        if field.fill(mesh, here, f32::INFINITY, &filter).is_ok() {
            let _ = mesh
                .random_point(&filter, || rng.f32())
                .map(|it| search.follow(mesh, &field, it, options).is_ok());
        }
        let mut live = LiveMesh::new(mesh.clone());
        let _ = live.add_obstacle(Obstacle::cylinder(here.point, 2.0, 2.0));
        live.commit();
    }
}

fn scramble(bytes: &mut [u8], rng: &mut Rng) {
    for _ in 0..rng.usize(1..12) {
        let (at, from) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
        bytes[at] = [rng.u8(..), rng.u8(..25), bytes[from], bytes[at] ^ 1 << rng.u8(..8)][rng.usize(..4)];
    }
}

#[test]
fn nonsense_with_valid_checksums_never_panics_or_hangs() {
    let (mut search, mut loaded) = (Search::new(), 0);
    for (seed, mut rng) in seeds(20) {
        let mesh = random_mesh(&mut rng, if seed == 0 { 48 } else { 8 });
        let (parts, tiles) = (sections(&mesh.to_bytes()), mesh.tiles().collect::<Vec<_>>());
        for _ in 0..if seed == 0 { 30 } else { 200 } {
            let (mut parts, section) = (parts.clone(), rng.usize(..parts.len()));
            scramble(&mut parts[section].1, &mut rng);
            let mut bytes = rng.choice(&tiles).unwrap().to_bytes();
            let (contents, checksum) = bytes.split_last_chunk_mut().unwrap();
            scramble(contents, &mut rng);
            *checksum = crc32fast::hash(contents).to_le_bytes();
            let swapped = Tile::from_bytes(&bytes).ok().and_then(|tile| {
                let mut mesh = mesh.clone();
                mesh.change_tiles([TileChange::Insert(tile.into())]).ok().map(|()| mesh)
            });
            for mesh in NavMesh::from_bytes(&assemble(1, &parts)).into_iter().chain(swapped) {
                ask_everything(&mesh, &mut rng, &mut search);
                loaded += 1;
            }
        }
    }
    assert!(loaded > 300, "only {loaded} loaded");
}
