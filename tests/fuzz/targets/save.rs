//! Reads a saved live mesh or crowd with a valid checksum, and plays on.

#![no_main]

use std::sync::LazyLock;

use navquery::crowd::Crowd;
use navquery::draw::{DrawOptions, Drawing};
use navquery::live::LiveMesh;

const WORLD: &[u8] = include_bytes!("../../tests/frozen/files/v1.navworld");
const CROWD: &[u8] = include_bytes!("../../tests/frozen/files/v1.navcrowd");

/// A crowd's workings are read only on the mesh that it was saved with.
static FROZEN_WORLD: LazyLock<LiveMesh> =
    LazyLock::new(|| LiveMesh::from_bytes(WORLD).expect("it is frozen"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut save = bytes.to_vec();
    let _ = navfuzz::mend_last_checksum(&mut save);
    if let Ok(world) = LiveMesh::from_bytes(&save) {
        LiveMesh::from_bytes(&world.to_bytes()).expect("what was written can be read");
        play(Crowd::from_bytes(CROWD, &[world.mesh()]).expect("it is frozen"), world);
    } else if let Ok(crowd) = Crowd::from_bytes(&save, &[FROZEN_WORLD.mesh()]) {
        let meshes = [FROZEN_WORLD.mesh()];
        Crowd::from_bytes(&crowd.to_bytes(&meshes), &meshes).expect("what was written can be read");
        play(crowd, FROZEN_WORLD.clone());
    }
});

fn play(mut crowd: Crowd, mut world: LiveMesh) {
    Drawing::new().draw(&world, &crowd, DrawOptions::default());
    crowd.step(world.mesh(), 0.3);
    world.commit();
    crowd.step(world.mesh(), 0.3);
}
