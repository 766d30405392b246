//! What the game can make agents do, and what they tell it.

use navquery::{
    Area, AreaId, Link, NavMesh, Reach,
    crowd::{AgentId, AgentSettings, AgentState, Crowd},
    glam::{Vec3, vec3},
    live::LiveMesh,
};

use crate::{
    crowds::{alone, states, track, two_storeys},
    jams::*,
    worlds::*,
};

fn add(crowd: &mut Crowd, mesh: &NavMesh, at: Vec3, adjust: impl FnOnce(&mut AgentSettings)) -> AgentId {
    let mut settings = AgentSettings::for_mesh(mesh);
    adjust(&mut settings);
    crowd.add(mesh, at, settings).unwrap()
}

fn at(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}

/// A yard 24 m square, with a wall along x = 12 that has a door between each pair of z.
fn walled(doors: &[[f32; 2]], radius: f32) -> LiveMesh {
    let tiles = keys(0, 3).map(|key| chequered_tile(key, 1, |_| 0.0, |_| Some(AreaId::GROUND)));
    let areas = [Area::ground(), Area::new("fire", 50.0), Area::new("locked", 1.0)];
    let mesh = builder(TILE).agent_radius(radius).areas(areas).tiles(tiles).build().unwrap();
    let ends = [&[-2.0], doors.as_flattened(), &[26.0]].concat();
    with_obstacles(mesh, ends.chunks(2).map(|wall| block([11.9, wall[0], 12.1, wall[1]])))
}

/// Where a track passes that wall.
fn door_taken(track: &[Vec3]) -> Option<f32> {
    track.iter().find(|at| at.x > 12.0).map(|at| at.z)
}

/// Two agents that meet head on. Gives how far each swerved, and how near they came.
fn meet(one: impl FnOnce(&mut AgentSettings), other: impl FnOnce(&mut AgentSettings)) -> ([f32; 2], f32) {
    let (mesh, mut crowd, ends) = (ground(3, 1, |_| 0.0), Crowd::new(), [at(2.0, 12.0), at(22.0, 12.0)]);
    let ids = [add(&mut crowd, &mesh, ends[0], one), add(&mut crowd, &mesh, ends[1], other)];
    crowd.set_goal(ids[0], ends[1]).and(crowd.set_goal(ids[1], ends[0])).unwrap();
    let (mut swerves, mut nearest) = ([0.0_f32; 2], f32::MAX);
    for _ in 0..300 {
        crowd.step(&mesh, STEP);
        let now = positions(&crowd);
        swerves = [0, 1].map(|it| swerves[it].max((now[it].z - 12.0).abs()));
        nearest = nearest.min(now[0].distance(now[1]));
    }
    assert_eq!(states(&crowd), [AgentState::Arrived; 2]);
    (swerves, nearest)
}

#[test]
fn priority_groups_and_avoidance_decide_who_swerves() {
    let ([senior, junior], nearest) = meet(|it| it.priority = 1, |_| {});
    assert!(senior < junior / 3.0 && nearest > 0.79, "{senior} and {junior}, {nearest} apart");
    let ([heedless, _], nearest) = meet(|it| it.avoids = false, |_| {});
    assert!(heedless == 0.0 && nearest > 0.75, "{heedless}, {nearest} apart");
    assert_eq!(meet(|it| it.ignores = 2, |it| it.groups = 2).0, [0.0; 2]);
    assert!(meet(|it| it.ignores = 4, |it| it.groups = 2).1 > 0.79);
}

#[test]
fn the_higher_priority_goes_through_a_door_first() {
    let (live, ends) = (walled(&[[11.5, 12.5]], RADIUS), [at(4.0, 12.0), at(20.0, 12.0)]);
    for senior in [0, 1] {
        let mut crowd = Crowd::new();
        for side in [0, 1] {
            let id = add(&mut crowd, live.mesh(), ends[side], |it| it.priority = u8::from(side == senior));
            crowd.set_goal(id, ends[1 - side]).unwrap();
        }
        track(live.mesh(), &mut crowd, 5.5);
        assert_eq!(states(&crowd).iter().position(|&state| state == AgentState::Arrived), Some(senior));
    }
}

#[test]
fn a_driven_agent_goes_as_it_is_told_and_others_make_way() {
    let live = walled(&[], RADIUS);
    let (mesh, mut crowd) = (live.mesh(), Crowd::new());
    let player = add(&mut crowd, mesh, at(1.0, 12.0), |_| {});
    crowd.set_velocity(player, vec3(6.0, 9.0, 0.0)).unwrap();
    assert!(track(mesh, &mut crowd, 0.5).last().unwrap().distance(at(4.0, 12.0)) < 1e-3);
    add(&mut crowd, mesh, at(7.0, 12.0), |_| {});
    crowd.set_velocity(player, at(2.0, 0.0)).unwrap();
    for _ in 0..150 {
        crowd.step(mesh, STEP);
        assert!(positions(&crowd)[0].distance(positions(&crowd)[1]) > 0.79);
    }
    assert!((positions(&crowd)[0].x - 11.5).abs() < 0.01, "it should have stopped at the wall");
    assert_eq!(states(&crowd), [AgentState::Driven, AgentState::Idle]);
}

#[test]
fn root_motion_follows_the_desired_velocity_and_knockback_stops_at_walls() {
    let (live, goal) = (walled(&[[18.0, 20.0]], RADIUS), at(20.0, 4.0));
    let (mut crowd, id) = alone(live.mesh(), [at(10.0, 4.0), goal], |_| {});
    crowd.set_position(live.mesh(), id, goal).unwrap();
    assert!(positions(&crowd)[0].distance(at(11.5, 4.0)) < 0.01);
    for _ in 0..900 {
        let agent = crowd.agent(id).unwrap();
        let next = agent.position() + agent.desired_velocity().clamp_length_max(2.0) * STEP;
        crowd.set_position(live.mesh(), id, next).unwrap();
        let placed = positions(&crowd);
        crowd.step(live.mesh(), STEP);
        assert_eq!(positions(&crowd), placed, "it moved itself as well");
    }
    assert!(positions(&crowd)[0].distance(goal) < 0.1);
}

#[test]
fn a_teleported_agent_keeps_its_goal() {
    let (live, goal) = (walled(&[], RADIUS), at(20.0, 4.0));
    let (mut crowd, id) = alone(live.mesh(), [at(4.0, 4.0), goal], |_| {});
    track(live.mesh(), &mut crowd, 4.0);
    assert!(crowd.teleport(live.mesh(), id, at(40.0, 4.0)).is_err());
    assert_eq!(states(&crowd), [AgentState::Blocked]);
    crowd.teleport(live.mesh(), id, at(15.0, 20.0)).unwrap();
    assert_eq!(positions(&crowd), [at(15.0, 20.0)]);
    assert_eq!(run(live.mesh(), &mut crowd, 8.0).err(), None);
}

#[test]
fn an_agent_goes_round_a_rank_that_holds_its_ground() {
    let mesh = ground(3, 2, |_| 0.0);
    let (mut crowd, _) = alone(&mesh, [at(2.0, 8.0), at(22.0, 8.0)], |_| {});
    let rank = Vec::from_iter(
        (0..17_u8).map(|file| at(12.0 - (f32::from(file) - 8.0).abs() / 4.0, f32::from(file))),
    );
    rank.iter().for_each(|&post| _ = add(&mut crowd, &mesh, post, |it| it.holds_position = true));
    assert!(door_taken(&track(&mesh, &mut crowd, 14.0)).unwrap() > 15.0);
    assert_eq!((states(&crowd)[0], &positions(&crowd)[1..]), (AgentState::Arrived, &rank[..]));
}

#[test]
fn agents_take_another_door_when_one_stays_blocked_and_wait_when_all_do() {
    let live = walled(&[[3.4, 4.6], [15.4, 16.6]], RADIUS);
    let pairs = [3.0, 4.0, 5.0].map(|z| [at(4.0, z), at(20.0, z)]);
    let guard = |crowd: &mut Crowd, z| add(crowd, live.mesh(), at(12.0, z), |it| it.holds_position = true);
    let mut crowd = muster(live.mesh(), &pairs);
    guard(&mut crowd, 4.0);
    assert!(door_taken(&track(live.mesh(), &mut crowd, 20.0)).unwrap() > 15.0);
    assert_eq!(states(&crowd)[..3], [AgentState::Arrived; 3]);

    let mut crowd = muster(live.mesh(), &pairs);
    let [first, _] = [4.0, 16.0].map(|z| guard(&mut crowd, z));
    assert_eq!(door_taken(&track(live.mesh(), &mut crowd, 40.0)), None);
    assert!(crowd.agents().take(3).all(|(_, it)| it.is_held_up() && it.velocity() == Vec3::ZERO));
    crowd.remove(first).unwrap();
    track(live.mesh(), &mut crowd, 20.0);
    assert_eq!(states(&crowd)[..3], [AgentState::Arrived; 3]);
}

#[test]
fn chasers_arrive_round_a_player_who_stands_on_their_goal() {
    let (mesh, player) = (ground(3, 1, |_| 0.0), at(18.0, 12.0));
    let mut crowd = muster(&mesh, &[8.0, 10.0, 12.0, 14.0].map(|z| [at(2.0, z), player]));
    let id = add(&mut crowd, &mesh, player, |_| {});
    crowd.set_velocity(id, Vec3::ZERO).unwrap();
    track(&mesh, &mut crowd, 10.0);
    assert_eq!((&states(&crowd)[..4], positions(&crowd)[4]), (&[AgentState::Arrived; 4][..], player));
    assert!(positions(&crowd).iter().all(|at| at.distance(player) < 1.8));
}

#[test]
fn a_squad_has_arrived_only_once_it_is_through_the_gate_and_round_its_goal() {
    let (live, goal) = (walled(&[[11.0, 13.0]], RADIUS), at(19.0, 12.0));
    let pairs =
        Vec::from_iter((0..70_u8).map(|it| [at(1.0 + f32::from(it / 10), 7.0 + f32::from(it % 10)), goal]));
    let mut crowd = muster(live.mesh(), &pairs);
    for _ in 0..1200 {
        crowd.step(live.mesh(), STEP);
        // Discs that fill a third of it need a circle of this radius.
        let is_near = |at: Vec3| at.distance(goal) < 1.0 + RADIUS * (3.0 * 70.0_f32).sqrt();
        assert!(crowd.agents().all(|(_, it)| it.state() != AgentState::Arrived || is_near(it.position())));
    }
    assert!(crowd.agents().all(|(_, it)| it.state() == AgentState::Arrived && it.velocity() == Vec3::ZERO));
}

#[test]
fn the_remaining_distance_is_that_of_the_path() {
    let (live, goal) = (walled(&[[18.0, 20.0]], RADIUS), at(20.0, 4.0));
    let (mut crowd, id) = alone(live.mesh(), [at(4.0, 4.0), goal], |_| {});
    assert_eq!(crowd.agent(id).unwrap().remaining_distance(), None);
    let mut search = navquery::Search::new();
    for _ in 0..20 {
        let here = *track(live.mesh(), &mut crowd, 0.5).last().unwrap();
        let length = search.find_path(live.mesh(), here, goal, &Default::default()).unwrap().length();
        let agent = crowd.agent(id).unwrap();
        assert!(
            (agent.remaining_distance().unwrap() - length).abs() < 0.1 + length / 50.0 && !agent.is_held_up()
        );
    }
}

#[test]
fn the_arrival_radius_margin_and_reach_are_kept() {
    let live = walled(&[[14.0, 22.0]], RADIUS);
    let walk = |goal, adjust: fn(&mut AgentSettings)| {
        let (mut crowd, _) = alone(live.mesh(), [at(4.0, 4.0), goal], adjust);
        (track(live.mesh(), &mut crowd, 12.0), states(&crowd)[0])
    };
    // The goal is just behind the wall, and within the radius of much ground on the wrong side.
    let (points, state) = walk(at(13.0, 4.0), |it| it.arrival_radius = 3.0);
    assert!(state == AgentState::Arrived && points.last().unwrap().distance(at(12.8, 6.9)) < 0.4);
    let (points, state) = walk(at(12.6, 4.0), |it| it.corner_margin = 1.0);
    assert!(state == AgentState::Arrived && points.iter().all(|it| it.distance(at(12.0, 14.0)) > 1.25));
    assert_eq!(walk(at(-2.0, 4.0), |_| {}).1, AgentState::Blocked);
    assert_eq!(walk(at(-2.0, 4.0), |it| it.goal_reach = Some(Reach::uniform(3.0))).1, AgentState::Arrived);

    let narrow = walled(&[[11.55, 12.45]], RADIUS);
    let (mut crowd, _) = alone(narrow.mesh(), [at(4.0, 4.0), at(20.0, 4.0)], |it| it.corner_margin = 2.0);
    assert_eq!(run(narrow.mesh(), &mut crowd, 12.0).err(), None, "the margin shut a door");
}

#[test]
fn the_ogre_takes_the_wide_door_and_avoids_the_goblins() {
    let worlds = [RADIUS, 1.0].map(|radius| walled(&[[3.4, 4.6], [15.0, 17.4]], radius));
    let (meshes, mut crowd) = (worlds.each_ref().map(LiveMesh::mesh), Crowd::new());
    let ogre = add(&mut crowd, meshes[1], at(4.0, 4.0), |it| it.profile = 1);
    crowd.set_goal(ogre, at(20.0, 4.0)).unwrap();
    for z in [4.0, 13.0, 15.0, 17.0] {
        let goblin = add(&mut crowd, meshes[0], at(22.0, z), |_| {});
        crowd.set_goal(goblin, at(2.0, z + 2.0)).unwrap();
    }
    let mut tracks = [Vec::new(), Vec::new()];
    for _ in 0..900 {
        crowd.step_profiles(&meshes, STEP);
        let now = positions(&crowd);
        assert!(now[1..].iter().all(|goblin| goblin.distance(now[0]) > 1.38));
        tracks[0].push(now[0]);
        tracks[1].insert(0, now[1]);
    }
    assert!(door_taken(&tracks[0]).unwrap() > 15.0 && door_taken(&tracks[1]).unwrap() < 5.0);
    assert_eq!(states(&crowd), [AgentState::Arrived; 5]);
    crowd.step(meshes[0], STEP);
    assert_eq!(states(&crowd)[0], AgentState::Stranded);
}

#[test]
fn an_agent_turns_back_for_a_much_better_way_and_from_one_that_has_grown_dear() {
    let (ends, fire) = ([at(4.0, 4.0), at(20.0, 4.0)], AreaId(1));
    let mut live = walled(&[[3.0, 5.0], [21.0, 23.0]], RADIUS);
    let cart = live.add_obstacle(block([11.0, 2.0, 13.0, 6.0])).unwrap();
    live.commit();
    let (mut crowd, _) = alone(live.mesh(), ends, |_| {});
    track(live.mesh(), &mut crowd, 1.0);
    live.move_obstacle(cart, block([9.0, 2.0, 15.0, 6.0]).painting(fire)).unwrap();
    live.set_area_cost(fire, 1.0).unwrap();
    live.commit();
    assert!(door_taken(&track(live.mesh(), &mut crowd, 8.0)).unwrap() < 5.0);

    let (mut crowd, _) = alone(live.mesh(), ends, |it| it.speed = 2.0);
    track(live.mesh(), &mut crowd, 0.2);
    live.set_area_cost(fire, 50.0).unwrap();
    assert!(door_taken(&track(live.mesh(), &mut crowd, 15.0)).unwrap() > 21.0);
}

#[test]
fn no_crush_pushes_anyone_into_a_fire() {
    let mut live = walled(&[[1.0, 23.0]], RADIUS);
    live.add_obstacle(block([9.0, 3.0, 15.0, 20.0]).painting(AreaId(1))).unwrap();
    live.commit();
    let place = |it: u8| at(1.0 + 1.2 * f32::from(it / 10), 6.0 + 1.2 * f32::from(it % 10));
    let mut crowd =
        muster(live.mesh(), &Vec::from_iter((0..40).map(|it| [place(it), place(it) + at(17.0, 0.0)])));
    for _ in 0..1200 {
        crowd.step(live.mesh(), STEP);
        assert!(positions(&crowd).iter().all(|it| (it.x - 12.0).abs() > 2.99 || (it.z - 11.5).abs() > 8.49));
    }
    assert_eq!(states(&crowd), [AgentState::Arrived; 40]);
}

#[test]
fn a_painted_door_is_locked_to_one_faction() {
    let (mut live, locked) = (walled(&[[3.0, 5.0], [21.0, 23.0]], RADIUS), AreaId(2));
    live.add_obstacle(block([11.99, 2.0, 12.01, 6.0]).painting(locked)).unwrap();
    live.commit();
    for has_key in [true, false] {
        let (mut crowd, _) = alone(live.mesh(), [at(4.0, 4.0), at(20.0, 4.0)], |it| {
            _ = (!has_key).then(|| it.filter.exclude(locked))
        });
        assert_eq!(door_taken(&track(live.mesh(), &mut crowd, 8.0)).unwrap() < 5.0, has_key);
    }
}

#[test]
fn agents_follow_links_that_come_move_and_go() {
    let mut live = LiveMesh::new(two_storeys().build().unwrap());
    let (foot, goal) = (at(10.0, 2.0), vec3(1.0, 3.0, 8.0));
    let (mut crowd, _) = alone(live.mesh(), [at(1.0, 1.0), goal], |it| it.waits_at_links = true);
    track(live.mesh(), &mut crowd, 4.0);
    assert_eq!(states(&crowd), [AgentState::Blocked]);
    let rope = live.add_link(Link::new("rope", at(11.0, 8.0), vec3(11.0, 3.0, 8.0))).unwrap();
    assert!(track(live.mesh(), &mut crowd, 1.5).last().unwrap().x > 2.0);
    live.move_link(rope, foot, foot.with_y(3.0)).unwrap();
    track(live.mesh(), &mut crowd, 5.0);
    assert!(matches!(states(&crowd)[0], AgentState::Crossing(it) if (it.link, it.from) == (rope, foot)));

    let id = crowd.agents().next().unwrap().0;
    crowd.cancel_link(id).unwrap();
    live.remove_link(rope).unwrap();
    assert_eq!(positions(&crowd), [foot]);
    assert!(track(live.mesh(), &mut crowd, 6.0).iter().all(|at| at.y == 0.0));
    assert_eq!(states(&crowd), [AgentState::Blocked]);
    assert!(live.remove_link(rope).is_err() && live.add_link(Link::new("bad", Vec3::NAN, foot)).is_err());
    assert_eq!(live.add_link(Link::new("stairs", foot, goal)), Ok(rope));
}

#[test]
fn agents_wait_at_a_lift_that_is_away() {
    let lift = Link::new("lift", at(10.0, 4.0), vec3(10.0, 3.0, 4.0));
    let mut live = LiveMesh::new(two_storeys().links([lift.clone()]).build().unwrap());
    live.set_link_paused(0, true).unwrap();
    let mut crowd = muster(live.mesh(), &[2.0, 4.0, 6.0].map(|z| [at(1.0, z), vec3(1.0, 3.0, z)]));
    track(live.mesh(), &mut crowd, 40.0);
    for (_, agent) in crowd.agents() {
        assert!(
            agent.is_held_up()
                && agent.velocity() == Vec3::ZERO
                && agent.position().distance(lift.from) < 4.0
        );
    }
    live.set_link_paused(0, false).unwrap();
    track(live.mesh(), &mut crowd, 12.0);
    assert_eq!(states(&crowd), [AgentState::Arrived; 3]);
}

#[test]
fn a_crate_puts_nobody_and_no_ladder_through_a_wall() {
    let rooms =
        floors(&[([0.0, 0.0, 5.6, 6.0], 0.0), ([6.4, 0.0, 12.0, 6.0], 0.0), ([0.0, 0.0, 12.0, 6.0], 3.0)]);
    let by_obstacle = floors(&[([0.0, 0.0, 12.0, 6.0], 0.0), ([0.0, 0.0, 12.0, 6.0], 3.0)]);
    for (builder, wall) in [(rooms, None), (by_obstacle, Some(block([6.0, -1.0, 6.0, 7.0])))] {
        let mesh = builder.links([Link::new("ladder", at(5.5, 3.0), vec3(5.5, 3.0, 3.0))]).build().unwrap();
        for half in [0.3, 0.8, 1.2, 2.5] {
            let mut live = with_obstacles(mesh.clone(), wall.clone());
            let mut crowd = Crowd::new();
            add(&mut crowd, live.mesh(), at(5.5, 3.0), |_| {});
            live.add_obstacle(block([5.9 - 2.0 * half, 3.0 - half, 5.9, 3.0 + half])).unwrap();
            live.commit();
            assert!(track(live.mesh(), &mut crowd, 0.5).iter().all(|at| at.x < 5.61), "{half}");
            assert_eq!(states(&crowd), [if half < 2.0 { AgentState::Idle } else { AgentState::Stranded }]);
            assert!(live.mesh().link_ends(0)[0].is_none_or(|foot| foot.point.x < 5.61), "{half}");
        }
    }
}
