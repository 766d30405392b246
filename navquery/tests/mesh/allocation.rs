//! Queries on warm scratch space do not allocate.

use fastrand::Rng;
use navquery::{CostField, Filter, Method, Neighbourhood, PathOptions, Search};

use crate::{searches::seeds, shapes::locate, world::World};

#[test]
fn warm_queries_do_not_allocate() {
    for (seed, mut rng) in seeds(4) {
        let mut world = World::random(&mut rng, 32, 1 + seed as u16 / 2 % 2);
        world.add_links(&mut rng, 3);
        let (mesh, filter) = (world.mesh(&mut rng), Filter::default());
        let points: Vec<_> = (0..8).map(|_| world.random_point(&mut rng)).collect();
        let (mut search, mut around, mut field) = (Search::new(), Neighbourhood::new(), CostField::new());
        let mut ask = || {
            let mut rng = Rng::with_seed(seed);
            for (&[start, goal], method) in
                points.array_windows().zip([Method::Fast, Method::Shortest].into_iter().cycle())
            {
                let (here, options) = (
                    locate(&mesh, start),
                    PathOptions::default()
                        .method(method)
                        .partial(true)
                        .follow_ground(true)
                        .margin(0.2 * (seed % 2) as f32),
                );
                search.find_path_with(&mesh, start, goal, &filter, options).unwrap();
                search.find_cheapest(&mesh, start + 0.1, &points, &filter, options).unwrap();
                field.fill(&mesh, locate(&mesh, goal), 30.0, &filter).unwrap();
                search.follow(&mesh, &field, here, options).unwrap();
                mesh.raycast(here, goal, &filter).unwrap();
                mesh.move_along_surface(here, goal, &filter).unwrap();
                mesh.random_point(&filter, || rng.f32()).unwrap();
                around.nearest_wall(&mesh, here, 9.0, &filter).unwrap();
                around.random_point(&mesh, here, 3.0, &filter, || rng.f32()).unwrap();
            }
        };
        assert!(allocation_counter::measure(&mut ask).count_total > 0);
        assert_eq!(allocation_counter::measure(&mut ask).count_total, 0, "seed {seed}");
    }
}
