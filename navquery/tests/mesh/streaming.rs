//! Goals in tiles that are not loaded.

use std::io::Cursor;

use navquery::{
    AreaId, End, Filter, MeshBuilder, MeshReader, Method, NavMesh, PathOptions, Search, Status, TileKey,
    live::Streamer,
};

use crate::{
    searches::seeds,
    shapes::{at, floor, tile},
    world::World,
};

fn streamed(whole: &NavMesh) -> (Streamer<Cursor<Vec<u8>>>, NavMesh) {
    let streamer = Streamer::new(MeshReader::open(Cursor::new(whole.to_bytes())).unwrap());
    let mesh = streamer.empty_mesh();
    (streamer, mesh)
}

#[test]
fn the_path_leads_away_from_a_dead_end_and_names_the_tiles_it_needs() {
    // A horseshoe. The goal is straight along x, where the start's own arm stops short.
    let keys = [(1, 0), (0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (3, 2), (3, 1), (3, 0)];
    let square =
        |(x, z): (i32, i32)| tile(x, z, &[floor([x, z, x + 1, z + 1].map(|it| 10.0 * it as f32), 0.0)]);
    let (mut streamer, mut mesh) = streamed(&MeshBuilder::new(10.0).tiles(keys.map(square)).build().unwrap());
    mesh.change_tiles(streamer.follow(&[at(12.0, 2.0)], 3.0, 9).unwrap()).unwrap();

    let mut search = Search::new();
    let path = search.find_path(&mesh, at(12.0, 2.0), at(35.0, 5.0), &Filter::default()).unwrap().clone();
    assert_eq!((path.status(), path.points().last()), (Status::Continues, Some(&at(5.0, 10.0))));
    assert_eq!(path.missing_tiles(), Vec::from_iter(keys[2..].iter().map(|&(x, z)| TileKey::new(x, z))));
    let nowhere = search.find_path(&mesh, at(12.0, 2.0), at(25.0, 5.0), &Filter::default()).unwrap();
    assert_eq!(nowhere.status(), Status::OffMesh(End::Goal));

    streamer.request(path.missing_tiles().iter().copied());
    mesh.change_tiles(streamer.follow(&[at(12.0, 2.0)], 3.0, 9).unwrap()).unwrap();
    assert!(search.find_path(&mesh, at(12.0, 2.0), at(35.0, 5.0), &Filter::default()).unwrap().is_complete());
}

#[test]
fn following_each_loaded_part_arrives_wherever_there_is_a_way() {
    let (mut search, mut costs) = (Search::new(), [0.0; 2]);
    for (seed, mut rng) in seeds(12) {
        let mut world = World::random(&mut rng, 32, 2);
        world.add_links(&mut rng, seed as usize % 3);
        let (whole, mut filter) =
            (world.builder().tiles(world.tiles(&mut rng)).build().unwrap(), Filter::default());
        if seed % 2 == 0 {
            filter.exclude(AreaId(1));
        }
        for _ in 0..6 {
            let [mut here, goal] = [(); 2].map(|()| whole.random_point(&filter, || rng.f32()).unwrap().point);
            let options = PathOptions::default().method(Method::Shortest);
            let best = search.find_path_with(&whole, here, goal, &filter, options).unwrap().clone();
            let ((mut streamer, mut mesh), mut cost) = (streamed(&whole), 0.0);
            let status = (0..100).find_map(|_| {
                mesh.change_tiles(streamer.follow(&[here], 5.0, 99).unwrap()).unwrap();
                let path = search.find_path(&mesh, here, goal, &filter).unwrap();
                assert!(path.missing_tiles().iter().all(|&key| mesh.tile(key).is_none()));
                streamer.request(path.missing_tiles().iter().copied().take(1));
                (here, cost) = (path.points().last().copied().unwrap_or(here), cost + path.cost());
                Some(path.status()).filter(|&status| status != Status::Continues)
            });
            if best.is_complete() {
                assert_eq!(status, Some(Status::Complete), "seed {seed}: stopped at {here} for {goal}");
                costs = [costs[0] + cost, costs[1] + best.cost()];
            }
        }
    }
    assert!(costs[0] < 1.3 * costs[1], "{costs:?}");
}
