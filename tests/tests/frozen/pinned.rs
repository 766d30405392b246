//! One bake and one set of paths, to the bit, on any number of threads and any processor.
//!
//! A better baker or search may change these hashes. If the bake's changes, raise the cache's `BAKER_VERSION` too.

use fastrand::Rng;
use navquery::{Filter, Method, NavMesh, PathOptions, Search};
use navtests::levels;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

const BAKE: u64 = 7576370380753326669;
const PATHS: u64 = 2522313761353018322;

const SETTINGS: &str = "auto_links = {}\nareas.indoors = { cost = 2, materials = ['floor'] }";

fn bake_on(threads: usize) -> NavMesh {
    let (level, settings) = (levels::town(1, 100.).level(), navbake::Settings::from_toml(SETTINGS).unwrap());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| navbake::bake(&level, &settings)).unwrap().mesh
}

fn hash_of_paths(mesh: &NavMesh) -> u64 {
    let (mut random, mut search, mut hash) = (Rng::with_seed(1), Search::new(), Xxh3::new());
    let filter = Filter::default();
    for method in [Method::Fast, Method::Shortest].repeat(10) {
        let [start, goal] = [(); 2].map(|()| mesh.random_point(&filter, || random.f32()).unwrap().point);
        let options = PathOptions::default().method(method).partial(true).follow_ground(true);
        let path = search.find_path_with(mesh, start, goal, &filter, options).unwrap();
        assert!(!path.points().is_empty());
        for number in path.points().iter().flat_map(|point| point.to_array()).chain([path.cost()]) {
            hash.update(&number.to_le_bytes());
        }
    }
    hash.digest()
}

#[test]
fn the_bake_and_its_paths_are_the_same_everywhere() {
    for threads in [1, 2, 7] {
        let mesh = bake_on(threads);
        assert_eq!([xxh3_64(&mesh.to_bytes()), hash_of_paths(&mesh)], [BAKE, PATHS], "on {threads} threads");
    }
}
