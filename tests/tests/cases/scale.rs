//! Threads, the cache and shards change how the work is done, and never the bytes.

use navbake::{Baker, Settings};
use navtests::levels;

use crate::bake;

#[test]
fn thread_count_does_not_change_the_bytes() {
    let town = levels::town(3, 100.);
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| bake(&town, "").to_bytes())
    });
    assert!(one == two && one == seven);
}

#[test]
fn small_edit_rebakes_few_tiles_to_the_same_bytes() {
    let (cache, town) = (tempfile::tempdir().unwrap(), levels::town(5, 150.));
    let cold = Baker::new(&town.level()).cache(cache.path()).bake(&Settings::default()).unwrap();
    let edited = town.cuboid([149., -5., 70.], [153., 5., 71.]);
    let warm = Baker::new(&edited.level()).cache(cache.path()).bake(&Settings::default()).unwrap();
    assert!((1..=4).contains(&warm.report.tiles_baked), "{} tiles", warm.report.tiles_baked);
    assert!(warm.mesh.to_bytes() != cold.mesh.to_bytes());
    assert!(warm.mesh.to_bytes() == bake(&edited, "").to_bytes());
}

#[test]
fn shards_fill_the_cache() {
    let (cache, town) = (tempfile::tempdir().unwrap(), levels::town(5, 150.));
    let level = town.level();
    let baker = Baker::new(&level).cache(cache.path());
    for shard in 1..=3 {
        let baked = baker.bake_shard(&Settings::default(), shard, 3).unwrap().tiles_baked;
        assert!((6..=24).contains(&baked), "shard {shard} baked {baked} tiles");
    }
    let whole = baker.bake(&Settings::default()).unwrap();
    assert_eq!(whole.report.tiles_baked, 0);
    assert!(whole.mesh.to_bytes() == bake(&town, "").to_bytes());
}
