//! One agent following a corridor, held to the searches.

use navquery::{
    Area, AreaId, Filter, Link, NavMesh, Reach, Search,
    glam::{Vec3, vec3},
    live::{Condition, Corridor, LiveMesh},
};

use crate::{
    changes::{Trial, random_point},
    worlds::*,
};

/// A corridor, with the cost of the path that it began as. `None` if there is no path.
fn corridor(mesh: &NavMesh, start: Vec3, goal: Vec3) -> Option<(Corridor, f32)> {
    let mut search = Search::new();
    let path = search.find_path(mesh, start, goal, &Filter::default()).ok().filter(|it| it.is_complete())?;
    let at = mesh.snap(path.points()[0], Reach::uniform(0.1)).unwrap()?;
    let mut corridor = Corridor::new(mesh, at).unwrap();
    corridor.follow(mesh, &Filter::default(), path).unwrap();
    (repair(&mut corridor, mesh) != Condition::Stranded).then_some((corridor, path.cost()))
}

fn repair(corridor: &mut Corridor, mesh: &NavMesh) -> Condition {
    corridor.repair(mesh, &Filter::default(), &mut Search::new())
}

/// Takes one stride, or a link, and gives the cost of the ground covered. `None` at the goal.
fn stride(corridor: &mut Corridor, mesh: &NavMesh) -> Option<f32> {
    let (filter, from) = (Filter::default(), corridor.position(mesh));
    if corridor.link_within(mesh, 0.01).is_some() {
        return corridor.cross_link(mesh).then_some(0.0);
    }
    if from.point.distance(corridor.goal(mesh).point) < 0.01 {
        return None;
    }
    let corner = corridor.next_corner(mesh, &filter).unwrap();
    let to = corridor.move_to(mesh, &filter, from.point.move_towards(corner, 0.1)).unwrap();
    let rate = filter.cost(mesh, mesh.polygon(to.polygon).unwrap().area()).unwrap();
    Some(rate * (to.point - from.point).with_y(0.0).length())
}

#[track_caller]
fn walk(corridor: &mut Corridor, mesh: &NavMesh) -> f32 {
    let strides: Vec<f32> = std::iter::from_fn(|| stride(corridor, mesh)).take(5000).collect();
    assert!(strides.len() < 5000, "stuck at {:?}: {corridor:?}", corridor.position(mesh));
    strides.iter().sum()
}

#[test]
fn an_agent_pushed_aside_goes_straight_on_from_there() {
    let (mesh, goal) = (ground(3, 4, |_| 0.0), vec3(23.0, 0.0, 3.0));
    let (mut corridor, _) = corridor(&mesh, vec3(1.0, 0.0, 3.0), goal).unwrap();
    let pushed = corridor.move_to(&mesh, &Filter::default(), vec3(3.0, 0.0, 8.5)).unwrap().point;
    assert!(walk(&mut corridor, &mesh) < 1.02 * pushed.distance(goal));
}

#[test]
fn a_goal_can_be_led_round_a_corner_and_back() {
    let live = with_obstacles(ground(2, 2, |_| 0.0), [block([7.0, -1.0, 9.0, 10.0])]);
    let (mesh, start) = (live.mesh(), vec3(2.0, 0.0, 2.0));
    let (mut led, _) = corridor(mesh, start, vec3(5.0, 0.0, 5.0)).unwrap();
    let stopped = led.clone().move_goal(mesh, &Filter::default(), vec3(12.0, 0.0, 5.0)).unwrap();
    assert!(stopped.point.x < 7.0, "the goal went through the wall");
    for [x, z] in [[5.0, 12.0], [12.0, 12.0], [12.0, 3.0], [12.0, 12.0], [5.0, 12.0]] {
        let goal = led.move_goal(mesh, &Filter::default(), vec3(x, 0.0, z)).unwrap().point;
        assert_eq!(goal, vec3(x, 0.0, z));
        assert!(walk(&mut led.clone(), mesh) < 1.03 * corridor(mesh, start, goal).unwrap().1, "to {goal}");
    }
}

#[test]
fn a_crate_is_mended_round_and_a_wall_cuts_the_corridor() {
    let (mut live, goal) = (LiveMesh::new(ground(4, 2, |_| 0.0)), vec3(30.0, 0.0, 5.0));
    let (mut corridor, _) = corridor(live.mesh(), vec3(2.0, 0.0, 5.0), goal).unwrap();
    for (obstacle, condition, end) in [
        ([17.0, 20.0, 18.0, 21.0], Condition::Whole, 30.0..=30.0),
        ([11.0, 4.0, 12.0, 6.0], Condition::Mended, 30.0..=30.0),
        ([20.0, -1.0, 21.0, 33.0], Condition::Cut, 8.0..=20.0),
    ] {
        live.add_obstacle(block(obstacle)).unwrap();
        live.commit();
        assert_eq!(repair(&mut corridor, live.mesh()), condition);
        assert!(end.contains(&corridor.goal(live.mesh()).point.x));
        assert!(walk(&mut corridor.clone(), live.mesh()) < 28.5);
    }
}

#[test]
fn switching_a_link_off_cuts_a_corridor_that_takes_it() {
    let ends = [vec3(2.0, 0.0, 2.0), vec3(2.0, 3.0, 8.0)];
    let storeys = floors(&[([0.0, 0.0, 9.0, 9.0], 0.0), ([0.0, 0.0, 9.0, 9.0], 3.0)]);
    let mut mesh =
        storeys.links([Link::new("ladder", vec3(5.0, 3.0, 5.0), vec3(5.0, 0.0, 5.0))]).build().unwrap();
    let (mut corridor, _) = corridor(&mesh, ends[0], ends[1]).unwrap();
    assert!(corridor.link_within(&mesh, 4.0).is_none());
    assert!(
        corridor.link_within(&mesh, 5.0).is_some_and(|crossing| crossing.reversed && crossing.to.y == 3.0)
    );
    mesh.set_link_enabled(0, false).unwrap();
    assert_eq!(repair(&mut corridor, &mesh), Condition::Cut);
}

#[test]
fn a_corridor_keeps_the_bends_that_make_a_road_worth_taking() {
    let area = |at: navquery::glam::Vec2| Some(AreaId(u16::from(at.y > 8.0)));
    let tiles = keys(0, 5).map(|key| chequered_tile(key, 1, |_| 0.0, area));
    let mesh = builder(TILE).areas([Area::ground(), Area::new("road", 0.3)]).tiles(tiles).build().unwrap();
    let [start, goal] = [1.0, 39.0].map(|x| vec3(x, 0.0, 2.0));
    let path = Search::new().find_path(&mesh, start, goal, &Filter::default()).unwrap().clone();
    let (mut corridor, cost) = corridor(&mesh, start, goal).unwrap();
    let track = std::iter::from_fn(|| stride(&mut corridor, &mesh).map(|_| corridor.position(&mesh).point));
    let track: Vec<Vec3> = track.take(1000).collect();
    assert!(cost < 30.0, "the path does not take the road");
    assert!(path.points().iter().all(|point| track.iter().any(|at| at.distance(*point) < 0.3)), "{path:?}");
    assert!(track.len() as f32 * 0.1 < 1.05 * path.length());
}

#[test]
fn a_corridor_that_is_not_cut_leads_to_its_goal_whatever_changes() {
    let mut mends = 0;
    for seed in 0..seeds(30) {
        let mut trial = Trial::new(seed);
        let [start, goal] = [(); 2].map(|()| random_point(&mut trial.rng));
        let Some((mut corridor, _)) = corridor(trial.live.mesh(), start, goal) else { continue };
        let goal = corridor.goal(trial.live.mesh()).point;
        for _ in 0..20 {
            if corridor.position(trial.live.mesh()).point == corridor.goal(trial.live.mesh()).point {
                break;
            }
            trial.change();
            let mesh = trial.live.mesh();
            match repair(&mut corridor, mesh) {
                Condition::Cut | Condition::Stranded => break,
                condition => mends += usize::from(condition == Condition::Mended),
            }
            let mut rehearsal = corridor.clone();
            walk(&mut rehearsal, mesh);
            assert!(rehearsal.position(mesh).point.distance(goal) < 0.2, "seed {seed}");
            let shove = corridor.position(mesh).point + (random_point(&mut trial.rng) - 24.0) / 24.0;
            corridor.move_to(mesh, &Filter::default(), shove).unwrap();
            (0..10).for_each(|_| _ = stride(&mut corridor, mesh));
        }
    }
    assert!(mends > 20, "only {mends} mends were tried");
}
