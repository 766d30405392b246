//! What agents do about their settings, goals, floors and links, and about a mesh that changes.

use navquery::{
    Area, AreaId, Filter, Link, Location, NavMesh, PathOptions, Reach, Search, TileChange, TileKey, Up,
    crowd::{AgentId, AgentSettings, AgentState, Crowd, CrowdError},
    glam::{Vec3, vec3},
    live::LiveMesh,
};

use crate::{
    changes::{Trial, random_point},
    jams::{STEP, muster, positions, run},
    worlds::*,
};

pub(crate) fn alone(
    mesh: &NavMesh,
    [start, goal]: [Vec3; 2],
    adjust: impl FnOnce(&mut AgentSettings),
) -> (Crowd, AgentId) {
    let (mut crowd, mut settings) = (Crowd::new(), AgentSettings::for_mesh(mesh));
    adjust(&mut settings);
    let id = crowd.add(mesh, start, settings).unwrap();
    crowd.set_goal(id, goal).unwrap();
    (crowd, id)
}

/// The first agent's points over some seconds.
pub(crate) fn track(mesh: &NavMesh, crowd: &mut Crowd, seconds: f32) -> Vec<Vec3> {
    let step = |_| {
        crowd.step(mesh, STEP);
        positions(crowd)[0]
    };
    (0..(seconds / STEP).round() as usize).map(step).collect()
}

pub(crate) fn states(crowd: &Crowd) -> Vec<AgentState> {
    crowd.agents().map(|(_, agent)| agent.state()).collect()
}

pub(crate) fn two_storeys() -> navquery::MeshBuilder {
    floors(&[([0.0, 0.0, 12.0, 9.0], 0.0), ([0.0, 0.0, 12.0, 9.0], 3.0)])
}

#[test]
fn an_agent_keeps_to_its_speed_and_acceleration_and_to_the_ground() {
    let (mesh, ends) = (ground(3, 4, hill_height), [vec3(1.0, 0.5, 1.0), vec3(21.0, 0.0, 1.0)]);
    let (mut crowd, _) = alone(&mesh, ends, |it| (it.speed, it.acceleration) = (2.0, 1.0));
    let points = track(&mesh, &mut crowd, 16.0);
    // It takes 2 s and 2 m to reach 2 m/s.
    assert!((points[59].x - 3.0).abs() < 0.05 && (points[179].x - 11.0).abs() < 0.05);
    assert!(points.iter().all(|&at| at.x < 21.05 && mesh.height_at(at, 1e-3, 1e-3).unwrap().is_some()));
    assert_eq!(states(&crowd), [AgentState::Arrived]);
}

#[test]
fn each_agent_follows_its_own_filter() {
    let area = |at: navquery::glam::Vec2| Some(AreaId(u16::from((at.x - 8.0).abs() < 2.0 && at.y < 10.0)));
    let tiles = keys(0, 2).map(|key| chequered_tile(key, 4, |_| 0.0, area));
    let mesh = builder(TILE).areas([Area::ground(), Area::new("water", 1.0)]).tiles(tiles).build().unwrap();
    for swims in [true, false] {
        let ends = [vec3(1.0, 0.0, 3.0), vec3(15.0, 0.0, 3.0)];
        let (mut crowd, _) = alone(&mesh, ends, |it| _ = (!swims).then(|| it.filter.exclude(AreaId(1))));
        let is_wet = |at: &Vec3| (at.x - 8.0).abs() < 1.99 && at.z < 9.99;
        assert_eq!(track(&mesh, &mut crowd, 10.0).iter().any(is_wet), swims);
        assert_eq!(states(&crowd), [AgentState::Arrived]);
    }
}

#[test]
fn a_wide_agent_gives_a_corner_more_room() {
    let live = with_obstacles(ground(2, 1, |_| 0.0), [block([7.0, -1.0, 9.0, 8.0])]);
    let (mut crowd, _) =
        alone(live.mesh(), [vec3(2.0, 0.0, 2.0), vec3(14.0, 0.0, 2.0)], |it| it.radius = 1.0);
    let clearance = |at: &Vec3| at.distance(at.clamp(vec3(7.0, 0.0, -1.0), vec3(9.0, 0.0, 8.0)));
    let least = track(live.mesh(), &mut crowd, 10.0).iter().map(clearance).fold(f32::MAX, f32::min);
    assert!(least > 0.8, "it came within {least}");
    assert_eq!(states(&crowd), [AgentState::Arrived]);
}

#[test]
fn agents_on_other_floors_are_ignored() {
    let mesh = two_storeys().build().unwrap();
    let below = [vec3(1.0, 0.0, 4.0), vec3(11.0, 0.0, 4.0)];
    let above = [below[1].with_y(3.0), below[0].with_y(3.0)];
    assert_eq!(
        track(&mesh, &mut muster(&mesh, &[below, above]), 4.0),
        track(&mesh, &mut muster(&mesh, &[below]), 4.0)
    );
}

#[test]
fn an_agent_waits_on_a_link_while_the_game_animates_it() {
    let ladder = Link::new("ladder", vec3(5.0, -5.0, 0.0), vec3(6.0, -5.0, 3.0));
    let mesh = two_storeys().up(Up::Z).links([ladder.clone()]).build().unwrap();
    let goal = vec3(11.0, -2.0, 3.0);
    let (mut crowd, id) = alone(&mesh, [vec3(1.0, -1.0, 0.0), goal], |it| it.waits_at_links = true);
    assert!(track(&mesh, &mut crowd, 9.0).last().unwrap().distance(ladder.from) < 0.5);
    let [AgentState::Crossing(crossing)] = states(&crowd)[..] else { panic!("{:?}", states(&crowd)) };
    assert_eq!((crossing.link, crossing.from, crossing.to), (0, ladder.from, ladder.to));
    crowd.finish_link(id).unwrap();
    assert_eq!(positions(&crowd), [ladder.to]);
    assert!(track(&mesh, &mut crowd, 4.0).last().unwrap().distance(goal) < 0.05);
}

#[test]
fn agents_with_one_goal_gather_round_it_and_come_to_rest() {
    let (mesh, goal) = (ground(3, 2, |_| 0.0), vec3(18.0, 0.0, 12.0));
    let pairs: Vec<_> =
        (0..40).map(|at| [vec3((1 + at / 20) as f32, 0.0, (2 + at % 20) as f32), goal]).collect();
    let mut crowd = muster(&mesh, &pairs);
    track(&mesh, &mut crowd, 25.0);
    for (_, agent) in crowd.agents() {
        assert_eq!(agent.state(), AgentState::Arrived);
        assert!(agent.position().distance(goal) < 7.0 && agent.velocity().length() < 0.05, "{agent:?}");
    }
}

#[test]
fn a_chaser_catches_a_goal_that_runs_round_a_wall() {
    let live = with_obstacles(ground(2, 2, |_| 0.0), [block([7.0, -1.0, 9.0, 10.0])]);
    let mut quarry = vec3(4.0, 0.0, 8.0);
    let (mut crowd, id) = alone(live.mesh(), [vec3(1.0, 0.0, 1.0), quarry], |_| {});
    for corner in [vec3(4.0, 0.0, 13.0), vec3(13.0, 0.0, 13.0), vec3(13.0, 0.0, 2.0)] {
        while quarry != corner {
            quarry = quarry.move_towards(corner, 2.0 * STEP);
            crowd.set_goal(id, quarry).unwrap();
            crowd.step(live.mesh(), STEP);
        }
    }
    assert!(positions(&crowd)[0].distance(quarry) < 0.8);
}

#[test]
fn a_blocked_agent_waits_at_the_door_and_goes_on_when_it_opens() {
    let mut live = LiveMesh::new(ground(3, 1, |_| 0.0));
    let (mut crowd, _) = alone(live.mesh(), [vec3(1.0, 0.0, 4.0), vec3(22.0, 0.0, 4.0)], |_| {});
    track(live.mesh(), &mut crowd, 1.0);
    let door = live.add_obstacle(block([12.0, -1.0, 13.0, 25.0])).unwrap();
    live.commit();
    assert!((track(live.mesh(), &mut crowd, 6.0).last().unwrap().x - 11.6).abs() < 0.1);
    assert_eq!(states(&crowd), [AgentState::Blocked]);
    live.remove_obstacle(door).unwrap();
    live.commit();
    assert!(run(live.mesh(), &mut crowd, 6.0).is_ok());
}

#[test]
fn an_agent_whose_way_opens_just_in_time_is_never_blocked() {
    for nearness in [0.3, 0.5, 0.8, 1.2] {
        let mut live = LiveMesh::new(ground(3, 1, |_| 0.0));
        let mut door = live.add_obstacle(block([12.0, -1.0, 13.0, 25.0])).ok();
        live.commit();
        let (mut crowd, id) = alone(live.mesh(), [vec3(1.0, 0.0, 4.0), vec3(22.0, 0.0, 4.0)], |_| {});
        for _ in 0..300 {
            if let Some(door) = door.take_if(|_| crowd.agent(id).unwrap().position().x > 11.6 - nearness) {
                live.remove_obstacle(door).unwrap();
                live.commit();
            }
            crowd.step(live.mesh(), 1.0 / 30.0);
            assert_ne!(states(&crowd), [AgentState::Blocked], "{nearness}");
        }
        assert_eq!(states(&crowd), [AgentState::Arrived]);
    }
}

#[test]
fn an_agent_goes_as_near_as_it_can_to_a_goal_far_off_the_mesh() {
    let mesh = ground(2, 1, |_| 0.0);
    let edge = mesh.bounds().unwrap()[1].x;
    let (mut crowd, _) = alone(&mesh, [vec3(1.0, 0.0, 4.0), vec3(edge + 20.0, 0.0, 4.0)], |_| {});
    assert!(track(&mesh, &mut crowd, 8.0).last().unwrap().distance(vec3(edge, 0.0, 4.0)) < 0.5);
    assert_eq!(states(&crowd), [AgentState::Blocked]);
}

#[test]
fn an_agent_whose_tile_is_unloaded_waits_for_it() {
    let mut mesh = ground(2, 1, |_| 0.0);
    let (mut crowd, _) = alone(&mesh, [vec3(3.0, 0.0, 4.0), vec3(14.0, 0.0, 4.0)], |_| {});
    let tile = mesh.tile(TileKey::default()).unwrap().clone();
    mesh.change_tiles([TileChange::Remove(tile.key())]).unwrap();
    assert_eq!(track(&mesh, &mut crowd, 1.0).last(), Some(&vec3(3.0, 0.0, 4.0)));
    assert_eq!(states(&crowd), [AgentState::Stranded]);
    mesh.change_tiles([TileChange::Insert(tile)]).unwrap();
    assert!(run(&mesh, &mut crowd, 6.0).is_ok());
}

#[test]
fn a_small_budget_spreads_the_searches_over_steps_while_the_mesh_changes() {
    let mut live = LiveMesh::new(ground(4, 4, |_| 0.0));
    let pairs: Vec<_> = (1..9).map(|z| [1.0, 31.0].map(|x| vec3(x, 0.0, 2.0 * z as f32))).collect();
    let mut crowd = muster(live.mesh(), &pairs);
    crowd.set_search_budget(5);
    let id = live.add_obstacle(block([14.0, 9.0, 15.0, 10.0])).unwrap();
    for step in 0..600 {
        live.move_obstacle(id, block([14.0, 9.0, 15.0, 10.0 + step as f32 / 600.0])).unwrap();
        live.commit();
        crowd.step(live.mesh(), STEP);
        assert!(step > 8 || states(&crowd).contains(&AgentState::Planning));
    }
    assert_eq!(states(&crowd), [AgentState::Arrived; 8]);
}

/// Runs a crowd through random changes and then lets it settle. Gives the mesh at the end, and the crowd.
fn weather(seed: u64) -> (NavMesh, Crowd) {
    let mut trial = Trial::new(seed);
    let mut pairs: Vec<_> = (0..20).map(|_| [(); 2].map(|()| random_point(&mut trial.rng))).collect();
    pairs.retain(|pair| is_on(trial.live.mesh(), pair[0]));
    let mut crowd = muster(trial.live.mesh(), &pairs);
    for _ in 0..40 {
        trial.change();
        track(trial.live.mesh(), &mut crowd, 0.2);
    }
    track(trial.live.mesh(), &mut crowd, 70.0);
    (trial.live.mesh().clone(), crowd)
}

#[test]
fn whatever_changes_everyone_who_can_arrive_does() {
    for seed in 0..seeds(5) {
        let (mesh, crowd) = weather(seed);
        for (_, agent) in crowd.agents() {
            let (at, goal) = (agent.position(), agent.goal().unwrap());
            let is_right = match agent.state() {
                AgentState::Arrived => at.distance(goal) < 2.5,
                AgentState::Blocked => !can_reach(&mesh, agent.corridor().position(&mesh), goal),
                AgentState::Stranded => {
                    mesh.snap_with(at, Reach::new(0.0, 0.3, 0.3), &Filter::default()).unwrap().is_none()
                }
                _ => false,
            };
            assert!(is_right, "seed {seed}: {agent:?}");
        }
    }
}

fn can_reach(mesh: &NavMesh, start: Location, goal: Vec3) -> bool {
    let (mut search, filter) = (Search::new(), Filter::default());
    let Some(goal) = mesh.snap(goal, mesh.default_reach()).unwrap() else { return false };
    search.begin_between(mesh, start, goal, &filter, PathOptions::default()).unwrap();
    search.resume(mesh, usize::MAX).unwrap().is_complete()
}

#[test]
fn the_same_calls_give_the_same_tracks() {
    assert_eq!(positions(&weather(7).1), positions(&weather(7).1));
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_tracks() {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut anywhere = || vec3(between(&mut rng, 1.0, 47.0), 0.0, between(&mut rng, 1.0, 47.0));
    let walls = [[-1.0, 10.0], [11.2, 30.0], [33.0, 49.0]].map(|[z0, z1]| block([23.0, z0, 23.5, z1]));
    let mesh = with_obstacles(ground(6, 2, |_| 0.0), walls).mesh().clone();
    let start = muster(&mesh, &Vec::from_iter((0..650).map(|_| [anywhere(), anywhere()])));
    let [one, three] = [1, 3].map(|threads| {
        let (pool, mut crowd) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build(), start.clone());
        pool.unwrap().install(|| track(&mesh, &mut crowd, 6.0));
        positions(&crowd)
    });
    assert!(one == three && one != positions(&start));
}

#[test]
fn an_agent_finds_its_way_through_tiles_that_have_yet_to_load_even_after_a_save() {
    // A horseshoe. The goal is straight along x, where the start's own arm stops short.
    let keys = [(1, 0), (0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (3, 2), (3, 1), (3, 0)];
    let tiles = keys.map(|(x, z)| chequered_tile(TileKey::new(x, z), 1, |_| 0.0, |_| Some(AreaId::GROUND)));
    let file = std::io::Cursor::new(builder(TILE).tiles(tiles).build().unwrap().to_bytes());
    let mut streamer = navquery::live::Streamer::new(navquery::MeshReader::open(file).unwrap());
    let mut live = LiveMesh::from_bytes(&LiveMesh::new(streamer.empty_mesh()).to_bytes()).unwrap();
    let [start, goal] = [12.0, 28.0].map(|x| vec3(x, 0.0, 3.0));
    live.change_tiles(streamer.follow(&[start], 3.0, 9).unwrap()).unwrap();
    let (mut crowd, _) = alone(live.mesh(), [start, goal], |_| {});
    for _ in 0..900 {
        live.change_tiles(streamer.follow(&positions(&crowd), 3.0, 9).unwrap()).unwrap();
        crowd.step(live.mesh(), STEP);
    }
    assert!(positions(&crowd)[0].distance(goal) < 0.1, "it stopped at {}", positions(&crowd)[0]);
}

#[test]
fn bad_settings_points_and_handles_are_refused() {
    let (mesh, at) = (ground(1, 1, |_| 0.0), vec3(4.0, 0.0, 4.0));
    let (mut crowd, id) = alone(&mesh, [at; 2], |_| {});
    let mut settings = AgentSettings::for_mesh(&mesh);
    assert_eq!(crowd.add(&mesh, at + 20.0, settings.clone()), Err(CrowdError::OffMesh));
    assert!(crowd.set_goal(id, Vec3::NAN).is_err());
    [f32::NAN, -1.0, f32::INFINITY].into_iter().for_each(|seconds| crowd.step(&mesh, seconds));
    assert_eq!(positions(&crowd), [at]);

    crowd.remove(id).unwrap();
    let next = crowd.add(&mesh, at, settings.clone()).unwrap();
    assert_eq!((next.index(), crowd.stop(id)), (id.index(), Err(CrowdError::UnknownAgent)));
    settings.radius = -1.0;
    assert!(crowd.set_settings(next, settings).unwrap_err().to_string().contains("radius is -1"));
}
