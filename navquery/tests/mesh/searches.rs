//! Both searches, and the floods, against brute force on random worlds.

use fastrand::Rng;
use navquery::{
    AreaId, CostField, Filter, Link, Method, NavMesh, Path, PathOptions, Search, Status, glam::Vec3,
};

use crate::{
    oracle::Oracle,
    shapes::{at, floors, locate},
    world::World,
};

/// `SEED_FACTOR=20` tries twenty times as many worlds.
pub(crate) fn seeds(usual: u64) -> impl Iterator<Item = (u64, Rng)> {
    let count = usual * std::env::var("SEED_FACTOR").map_or(1, |factor| factor.parse::<u64>().unwrap());
    (0..count).map(|seed| (seed, Rng::with_seed(seed)))
}

/// What `Method::Fast` promises: at one cost, at baked costs that differ, and at a query's own.
pub(crate) const BOUND: f64 = 0.05;
const BOUND_WITH_COSTS: f64 = 0.15;
const BOUND_WITH_DISCOUNTS: f64 = 0.6;

/// Worlds where the shortest path runs along a wall and then along a portal, or through a patchwork of costs.
const AWKWARD_SEEDS: [u64; 8] = [42, 87, 118, 143, 182, 233, 276, 379];

struct Trial<'a> {
    seed: u64,
    mesh: &'a NavMesh,
    filter: &'a Filter,
    oracle: &'a Oracle<'a>,
    ends: &'a [Vec3],
    start: Vec3,
    /// The oracle's cost from `start` to each of `ends`.
    costs: &'a [f64],
}

/// Runs `check` from several starts in each world. In two of three, half the costs come from the filter.
fn for_each_trial(worlds: u64, area_count: u16, mut check: impl FnMut(&Trial<'_>)) {
    for (seed, mut rng) in seeds(worlds).chain(AWKWARD_SEEDS.map(|seed| (seed, Rng::with_seed(seed)))) {
        let mut world = World::random(&mut rng, 12, area_count);
        world.add_links(&mut rng, seed as usize % 4);
        let (mut filter, area_costs) = (Filter::default(), world.area_costs.clone());
        for area in (0..area_count).filter(|_| rng.bool() && seed % 3 > 0) {
            filter
                .set_cost(AreaId(area), std::mem::replace(&mut world.area_costs[usize::from(area)], 3.0))
                .unwrap();
        }
        let mesh = world.mesh(&mut rng);
        mesh.validate().unwrap();
        world.area_costs = area_costs;
        let ends: Vec<Vec3> = (0..12).map(|_| world.random_point(&mut rng)).collect();
        let oracle = Oracle::between(&world, &ends);
        for (index, &start) in ends.iter().enumerate().take(4) {
            let costs = &oracle.costs_from(index)[..ends.len()];
            check(&Trial { seed, mesh: &mesh, filter: &filter, oracle: &oracle, ends: &ends, start, costs });
        }
    }
}

impl Trial<'_> {
    /// Checks that a path is real and has the right cost, and gives the share by which it is too dear.
    fn excess(&self, path: &Path, end: usize) -> Option<f64> {
        let (right, goal) = (self.costs[end], self.ends[end]);
        let context = format!("seed {}, {} to {goal}: {path:?}", self.seed, self.start);
        assert_eq!(
            path.status(),
            if right.is_finite() { Status::Complete } else { Status::Unreachable },
            "{context}"
        );
        let (first, last) = (path.points().first()?, path.points().last()?);
        assert!(first.distance(self.start) + last.distance(goal) < 1e-4, "{context}");
        assert_eq!(path.areas().len() + 1, path.points().len(), "{context}");
        let real = self.oracle.path_cost(path).unwrap_or_else(|| panic!("off the ground: {context}"));
        // A leg along a border may have the cost of its dearer side, which then counts as excess.
        let (cost, named) = (f64::from(path.cost()), self.oracle.named_cost(path));
        let slack = 0.01 + 0.002 * real;
        assert!((cost - named).abs() < slack && cost > real - slack, "it really costs {real}: {context}");
        Some((real.max(named) - right - 1e-4) / (right + 1e-3))
    }
}

/// The mean and the greatest excess over the oracle, and the share of paths whose excess is over 2%.
fn excesses(worlds: u64, area_count: u16, method: Method) -> (f64, f64, f64) {
    let (mut search, mut all) = (Search::new(), Vec::new());
    for_each_trial(worlds, area_count, |trial| {
        for (end, &goal) in trial.ends.iter().enumerate() {
            let options = PathOptions::default().method(method);
            let path = search.find_path_with(trial.mesh, trial.start, goal, trial.filter, options).unwrap();
            let Some(excess) = trial.excess(path, end) else { continue };
            let is_baked = *trial.filter == Filter::default();
            assert!(excess <= BOUND_WITH_COSTS || !is_baked, "seed {}: {excess}: {path:?}", trial.seed);
            assert!(excess < 1e-5 || !path.is_exact(), "seed {}: {excess}: {path:?}", trial.seed);
            assert!(
                path.is_exact() || area_count > 1 || method == Method::Fast,
                "seed {}: {path:?}",
                trial.seed
            );
            all.push((excess, trial.seed, trial.start, goal));
        }
    });
    let worst = all.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let mean = all.iter().map(|it| it.0.max(0.0)).sum::<f64>() / all.len() as f64;
    println!("{method}, {area_count} areas, {} paths: mean excess {mean}, worst {worst:?}", all.len());
    (mean, worst.0, all.iter().filter(|it| it.0 > 0.02).count() as f64 / all.len() as f64)
}

#[test]
fn shortest_matches_a_visibility_graph() {
    assert!(excesses(40, 1, Method::Shortest).1 < 1e-5);
}

#[test]
fn shortest_is_nearly_always_within_two_percent_where_costs_differ() {
    let (_, worst, share) = excesses(16, 4, Method::Shortest);
    assert!(worst <= BOUND_WITH_COSTS && share < 0.0008, "{share}");
}

#[test]
fn fast_is_close_to_the_shortest() {
    let (mean, worst, _) = excesses(40, 1, Method::Fast);
    assert!(mean < 0.003 && worst <= BOUND);
}

#[test]
fn fast_is_close_to_the_cheapest_where_costs_differ() {
    let (mean, worst, _) = excesses(30, 4, Method::Fast);
    assert!(mean < 0.01 && worst <= BOUND_WITH_DISCOUNTS);
}

#[test]
fn the_cheapest_of_many_goals_is_found() {
    let mut search = Search::new();
    for_each_trial(20, 1, |trial| {
        let options = PathOptions::default().method(Method::Shortest);
        let (found, path) =
            search.find_cheapest(trial.mesh, trial.start, &trial.ends[4..], trial.filter, options).unwrap();
        let least = trial.costs[4..].iter().copied().fold(f64::INFINITY, f64::min);
        assert_eq!(found.is_some(), least.is_finite());
        if let Some(found) = found {
            assert!(trial.excess(path, 4 + found).unwrap() < 1e-5);
            assert!(trial.costs[4 + found] <= 1.03 * least + 1e-3, "seed {}", trial.seed);
        }
    });
}

#[test]
fn a_cost_field_leads_everyone_to_its_goal() {
    for (area_count, allowed) in [(1, 0.005), (3, 0.04)] {
        let (mut search, mut field, mut all) = (Search::new(), CostField::new(), Vec::new());
        for_each_trial(10, area_count, |trial| {
            let start = locate(trial.mesh, trial.start);
            for (end, &goal) in trial.ends.iter().enumerate() {
                field.fill(trial.mesh, locate(trial.mesh, goal), f32::INFINITY, trial.filter).unwrap();
                let path = search.follow(trial.mesh, &field, start, PathOptions::default()).unwrap();
                all.extend(trial.excess(path, end));
                let promised = field.cost_at(trial.mesh, start).unwrap();
                assert_eq!(promised.is_some(), path.is_complete());
                assert!(
                    promised.is_none_or(|cost| cost + 1e-3 >= path.cost() * 0.999),
                    "seed {}: {promised:?} {path:?}",
                    trial.seed
                );
            }
        });
        let mean = all.iter().map(|it| it.max(0.0)).sum::<f64>() / all.len() as f64;
        assert!(mean < allowed, "mean excess {mean} with {area_count} areas");
    }
}

#[test]
fn many_links_on_one_floor_cost_no_more_than_their_number() {
    let [few, many] = [200, 2000].map(|count| {
        let mut rng = Rng::with_seed(1);
        let spot = |rng: &mut Rng| at(50.0 * rng.f32(), 50.0 * rng.f32());
        let link = |_| {
            let mut link = Link::new("", spot(&mut rng), spot(&mut rng));
            link.cost = Some(1.0 + 29.0 * rng.f32());
            link
        };
        let mesh = floors(&[([0.0, 0.0, 50.0, 50.0], 0)], 1.0, &Vec::from_iter((0..count).map(link)));
        let mut search = Search::new();
        let work = |_| {
            search.find_path(&mesh, spot(&mut rng), spot(&mut rng), &Filter::default()).unwrap();
            search.expanded()
        };
        (0..30).map(work).sum::<usize>()
    });
    assert!(many < 16 * few, "{few} and {many}");
}
