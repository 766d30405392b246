//! Streaming, and random changes of every kind held to a mesh made from scratch.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read, Seek, SeekFrom},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use fastrand::Rng;
use navquery::{
    Area, AreaId, Filter, Link, MeshBuilder, MeshReader, Method, NavMesh, Path, PathOptions, Search, Tile,
    TileChange, TileKey,
    glam::{Vec3, vec3},
    live::{LiveMesh, Obstacle, ObstacleId, Streamer},
};

use crate::{obstacles::Shape, worlds::*};

const TILES: i32 = 6;
const SIDE: f32 = TILES as f32 * TILE;
const MUD: AreaId = AreaId(1);

pub(crate) fn random_point(rng: &mut Rng) -> Vec3 {
    vec3(between(rng, 0.0, SIDE), 0.0, between(rng, 0.0, SIDE))
}

pub(crate) fn random_tile(rng: &mut Rng, key: TileKey) -> Arc<Tile> {
    let cells = rng.u32(4..=5);
    chequered_tile(
        key,
        cells,
        |at| hill_height(at) / 4.0,
        |_| match rng.u8(0..10) {
            0 | 1 => None,
            2 => Some(MUD),
            _ => Some(AreaId::GROUND),
        },
    )
}

/// A changing mesh, beside a plain record of what it should hold.
pub(crate) struct Trial {
    pub(crate) live: LiveMesh,
    pub(crate) rng: Rng,
    empty: MeshBuilder,
    baked: BTreeMap<TileKey, Arc<Tile>>,
    loaded: BTreeMap<TileKey, Arc<Tile>>,
    obstacles: Vec<(ObstacleId, Obstacle)>,
    links: Vec<(bool, Option<f32>)>,
    mud: (bool, f32),
}

impl Trial {
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let link = |_| {
            let mut link = Link::new("link", random_point(&mut rng), random_point(&mut rng));
            link.one_way = rng.bool();
            link
        };
        let links: Vec<Link> = (0..5).map(link).collect();
        let empty = builder(TILE).areas([Area::ground(), Area::new("mud", 3.0)]).links(links);
        let baked: BTreeMap<_, _> = keys(0, TILES).map(|key| (key, random_tile(&mut rng, key))).collect();
        let live = LiveMesh::new(empty.clone().tiles(baked.values().cloned()).build().unwrap());
        let (loaded, links) = (baked.clone(), vec![(true, None); 5]);
        Self { live, rng, empty, baked, loaded, obstacles: Vec::new(), links, mud: (true, 3.0) }
    }

    pub(crate) fn change(&mut self) {
        let Self { live, rng, obstacles, .. } = self;
        let key = TileKey::new(rng.i32(0..TILES), rng.i32(0..TILES));
        let obstacle = Shape::random(rng, 0.0, SIDE).obstacle();
        match (rng.u8(0..11), rng.choice(0..obstacles.len())) {
            (0, Some(index)) => live.remove_obstacle(obstacles.remove(index).0).unwrap(),
            (1, Some(index)) => {
                live.move_obstacle(obstacles[index].0, obstacle.clone()).unwrap();
                obstacles[index].1 = obstacle;
            }
            (0..=4, _) => obstacles.push((live.add_obstacle(obstacle.clone()).unwrap(), obstacle)),
            (5 | 6, _) => self.stream(key),
            (7, _) => {
                self.baked.insert(key, random_tile(rng, key));
                self.loaded.remove(&key);
                self.stream(key);
            }
            (8, _) => {
                let link = rng.usize(0..self.links.len());
                self.links[link] = (rng.bool(), rng.bool().then(|| between(rng, 0.0, 30.0)));
            }
            (9, _) => self.mud = (rng.u8(0..4) > 0, between(rng, 0.3, 5.0)),
            _ => live.set_index(live.index_job()()),
        }
        Self::switch(&mut self.live, &self.links, self.mud);
        self.live.commit();
    }

    fn stream(&mut self, key: TileKey) {
        let change = match self.loaded.remove(&key) {
            Some(_) => TileChange::Remove(key),
            None => TileChange::Insert(self.loaded.entry(key).or_insert(self.baked[&key].clone()).clone()),
        };
        self.live.change_tiles([change]).unwrap();
    }

    fn switch(live: &mut LiveMesh, links: &[(bool, Option<f32>)], mud: (bool, f32)) {
        for (link, &(enabled, cost)) in links.iter().enumerate() {
            live.set_link_enabled(link, enabled).and(live.set_link_cost(link, cost)).unwrap();
        }
        live.set_area_enabled(MUD, mud.0).and(live.set_area_cost(MUD, mud.1)).unwrap();
    }

    /// Seams, links, islands and index are all built in one go, from tiles that were each cut once.
    fn rebuilt(&self) -> NavMesh {
        let whole = self.empty.clone().tiles(self.loaded.values().cloned()).build_unindexed().unwrap();
        let cut = with_obstacles(whole, self.obstacles.iter().map(|(_, obstacle)| obstacle.clone()));
        let mut fresh = LiveMesh::new(self.empty.clone().tiles(cut.mesh().tiles().cloned()).build().unwrap());
        Self::switch(&mut fresh, &self.links, self.mud);
        fresh.mesh().clone()
    }
}

fn find(mesh: &NavMesh, [start, goal]: [Vec3; 2], method: Method) -> Path {
    let options = PathOptions::default().method(method);
    Search::new().find_path_with(mesh, start, goal, &Filter::default(), options).unwrap().clone()
}

/// Each polygon's island, numbered in order of first appearance.
fn islands(mesh: &NavMesh) -> Vec<usize> {
    let mut numbers = BTreeMap::new();
    let renumber = |(id, _)| {
        let next = numbers.len();
        *numbers.entry(mesh.island(id).unwrap()).or_insert(next)
    };
    mesh.polygons().map(renumber).collect()
}

#[test]
fn any_run_of_changes_answers_as_a_mesh_made_from_scratch() {
    let (mut compared, mut differing, mut fast_cost, mut least_cost) = (0, 0, 0.0, 0.0);
    for seed in 0..seeds(4) {
        let mut trial = Trial::new(seed);
        for round in 0..15 {
            (0..4).for_each(|_| trial.change());
            let (live, fresh) = (trial.live.mesh(), trial.rebuilt());
            live.validate().unwrap();
            assert!(live.tiles().eq(fresh.tiles()), "seed {seed}, round {round}: the tiles differ");
            assert_eq!(islands(live), islands(&fresh), "seed {seed}, round {round}");
            for _ in 0..3 {
                let ends = [(); 2].map(|()| random_point(&mut trial.rng));
                let right = find(&fresh, ends, Method::Shortest);
                let [shortest, fast] =
                    [Method::Shortest, Method::Fast].map(|method| find(live, ends, method));
                assert_eq!([shortest.status(), fast.status()], [right.status(); 2], "seed {seed}: {ends:?}");
                // Where costs differ, two indexes sample their borders apart, and now and then find other ways.
                let (apart, is_exact) =
                    ((shortest.cost() - right.cost()).abs(), shortest.is_exact() && right.is_exact());
                assert!(apart <= if is_exact { 1e-3 } else { 0.02 } * right.cost(), "seed {seed}: {ends:?}");
                differing += usize::from(apart > 1e-3 * right.cost());
                compared += usize::from(right.is_complete());
                (fast_cost, least_cost) = (fast_cost + fast.cost(), least_cost + right.cost());
            }
        }
    }
    assert!(differing <= compared / 200, "{differing} of {compared} differ");
    assert!(compared > 50, "only {compared} paths were complete");
    assert!(fast_cost < 1.02 * least_cost, "the index misleads: {fast_cost} against {least_cost}");
}

#[test]
fn a_snapshot_does_not_see_later_changes() {
    let mut trial = Trial::new(9);
    let snapshot = trial.live.mesh().clone();
    let before = (snapshot.to_bytes(), islands(&snapshot));
    (0..40).for_each(|_| trial.change());
    assert!(before == (snapshot.to_bytes(), islands(&snapshot)));
    assert_ne!(before.0, trial.live.mesh().to_bytes());
}

#[test]
fn a_new_index_outlasts_the_obstacles_that_stood_while_it_was_built() {
    let mut live = LiveMesh::new(ground(TILES, 4, |_| 0.0));
    let id = live.add_obstacle(block([-1.0, -1.0, 12.0, 12.0])).unwrap();
    live.commit();
    assert!(live.mesh().is_index_current());
    live.change_tiles([TileChange::Insert(plain_tile(TileKey::new(1, 1)))]).unwrap();
    assert!(!live.mesh().is_index_current());
    live.set_index(std::thread::spawn(live.index_job()).join().unwrap());
    live.remove_obstacle(id).unwrap();
    live.commit();
    assert!(live.mesh().is_index_current());
}

fn plain_tile(key: TileKey) -> Arc<Tile> {
    chequered_tile(key, 3, |_| 0.0, |_| Some(AreaId::GROUND))
}

/// A file that counts the bytes read from it.
struct Metered(Cursor<Vec<u8>>, Arc<AtomicUsize>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count, Ordering::Relaxed))
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> std::io::Result<u64> {
        self.0.seek(to)
    }
}

const WEST: Vec3 = vec3(4.0, 0.0, 4.0);
const EAST: Vec3 = vec3(76.0, 0.0, 4.0);

/// Ten tiles square, with a link from the middle of one corner tile to that of the next.
fn streamed() -> (LiveMesh, Streamer<Metered>, impl Fn() -> f64) {
    let tiles = keys(0, 10).map(plain_tile);
    let bytes =
        builder(TILE).links([Link::new("ferry", WEST, EAST)]).tiles(tiles).build().unwrap().to_bytes();
    let (size, meter) = (bytes.len() as f64, Arc::new(AtomicUsize::new(0)));
    let streamer = Streamer::new(MeshReader::open(Metered(Cursor::new(bytes), meter.clone())).unwrap());
    (LiveMesh::new(streamer.empty_mesh()), streamer, move || meter.load(Ordering::Relaxed) as f64 / size)
}

fn visit(
    live: &mut LiveMesh,
    streamer: &mut Streamer<Metered>,
    centres: &[Vec3],
    most: usize,
) -> Vec<[i32; 2]> {
    live.change_tiles(streamer.follow(centres, 5.0, most).unwrap()).unwrap();
    live.mesh().tiles().map(|tile| [tile.key().x, tile.key().z]).collect()
}

#[test]
fn streaming_reads_only_the_tiles_in_range_and_the_nearest_first() {
    let (mut live, mut streamer, share_read) = streamed();
    assert_eq!(visit(&mut live, &mut streamer, &[vec3(9.0, 0.0, 2.0)], 1), [[1, 0]]);
    assert_eq!(visit(&mut live, &mut streamer, &[WEST], 9), [[0, 0], [0, 1], [1, 0]]);
    assert_eq!(visit(&mut live, &mut streamer, &[WEST - 3.0], 9).len(), 3, "a step back dropped tiles");
    assert_eq!(live.mesh().island_count(), 1);
    assert!(share_read() < 0.2, "{} of the file was read", share_read());
    assert!(visit(&mut live, &mut streamer, &[Vec3::NAN], 9).is_empty());
}

#[test]
fn a_long_link_joins_and_parts_as_its_ends_stream() {
    let (mut live, mut streamer, _) = streamed();
    for (centres, is_joined) in
        [(&[WEST][..], false), (&[WEST, EAST], true), (&[EAST], false), (&[EAST, WEST], true)]
    {
        visit(&mut live, &mut streamer, centres, usize::MAX);
        assert_eq!(find(live.mesh(), [WEST, EAST], Method::Fast).links().len(), usize::from(is_joined));
    }
}

#[test]
fn obstacles_and_rebaked_tiles_outlast_being_streamed_out() {
    let (mut live, mut streamer, _) = streamed();
    live.add_obstacle(Obstacle::cylinder(WEST, 0.5, 1.0)).unwrap();
    let holed = chequered_tile(TileKey::new(0, 0), 4, |_| 0.0, |at| (at.x > 2.0).then_some(AreaId::GROUND));
    assert!(streamer.amend([TileChange::Insert(holed)]).is_empty(), "it is out of range");
    for _ in 0..2 {
        visit(&mut live, &mut streamer, &[WEST], usize::MAX);
        assert_eq!([1.0, 4.0, 7.0].map(|x| is_on(live.mesh(), WEST.with_x(x))), [false, false, true]);
        visit(&mut live, &mut streamer, &[EAST], usize::MAX);
    }
    live.change_tiles(streamer.amend([TileChange::Remove(TileKey::new(9, 0))])).unwrap();
    assert_eq!(visit(&mut live, &mut streamer, &[EAST], usize::MAX), [[8, 0], [9, 1]]);
}
