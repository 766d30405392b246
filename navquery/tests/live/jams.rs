//! Crowds in each other's way: everyone arrives, and nobody overlaps or leaves the mesh.

use fastrand::Rng;
use navquery::{
    NavMesh, Reach,
    crowd::{Agent, AgentSettings, AgentState, Crowd},
    glam::{Vec2, Vec3, vec3},
};

use crate::worlds::*;

pub(crate) const STEP: f32 = 1.0 / 30.0;

pub(crate) fn muster(mesh: &NavMesh, pairs: &[[Vec3; 2]]) -> Crowd {
    let mut crowd = Crowd::new();
    for &[start, goal] in pairs {
        let agent = crowd.add(mesh, start, AgentSettings::for_mesh(mesh)).unwrap();
        crowd.set_goal(agent, goal).unwrap();
    }
    crowd
}

pub(crate) fn positions(crowd: &Crowd) -> Vec<Vec3> {
    crowd.agents().map(|(_, agent)| agent.position()).collect()
}

fn is_home(agent: &Agent) -> bool {
    agent.state() == AgentState::Arrived
        && agent.velocity().length() < 0.1
        && agent.goal().is_some_and(|goal| goal.distance(agent.position()) < 0.3)
}

/// Steps until everyone is at rest at its goal, checking all the while, and gives the seconds that took.
pub(crate) fn run(mesh: &NavMesh, crowd: &mut Crowd, most_seconds: f32) -> Result<f32, String> {
    let radii: Vec<f32> = crowd.agents().map(|(_, agent)| agent.settings().radius).collect();
    for step in 1..=(most_seconds / STEP) as usize {
        let before = positions(crowd);
        crowd.step(mesh, STEP);
        let after = positions(crowd);
        for ((id, agent), &at) in crowd.agents().zip(&after) {
            let index = id.index();
            if mesh.snap(at, Reach::uniform(1e-3)).unwrap().is_none()
                || (at - before[index]).with_y(0.0).length() > agent.settings().speed * STEP * 1.01
            {
                return Err(format!("agent {index} jumped to {at}"));
            }
            if let Some(other) =
                (0..index).find(|&it| at.distance(after[it]) < (radii[index] + radii[it]) * 0.98)
            {
                return Err(format!("agents {index} and {other} overlap at {at}"));
            }
        }
        if crowd.agents().all(|(_, it)| is_home(it)) {
            return Ok(step as f32 * STEP);
        }
    }
    let late: Vec<_> = crowd
        .agents()
        .filter(|(_, it)| !is_home(it))
        .map(|it| (it.1.position(), it.1.goal(), it.1.velocity(), it.1.state()))
        .collect();
    Err(format!("{} are late, such as {:?}", late.len(), late.first()))
}

/// Two rooms, 10 m square, either side of a wall with a door in it.
pub(crate) fn rooms(door: f32, thickness: f32) -> NavMesh {
    let floor = floors(&[([RADIUS, RADIUS, 20.0 + thickness - RADIUS, 10.0 - RADIUS], 0.0)]).build().unwrap();
    let jambs = [[-1.0, 5.0 - door / 2.0], [5.0 + door / 2.0, 11.0]];
    with_obstacles(floor, jambs.map(|[z0, z1]| block([10.0, z0, 10.0 + thickness, z1]))).mesh().clone()
}

/// `count` agents in each room, bound for random places in the other.
pub(crate) fn swap_rooms(seed: u64, count: usize, thickness: f32) -> Vec<[Vec3; 2]> {
    let mut rng = Rng::with_seed(seed);
    let mut places = |side: f32| {
        let mut spots: Vec<Vec3> =
            (0..49).map(|at| vec3((at / 7) as f32, 0.0, (at % 7) as f32) * 1.25 + 1.0).collect();
        rng.shuffle(&mut spots);
        let mut jitter = || between(&mut rng, -0.1, 0.1);
        spots[..count]
            .iter()
            .map(|it| vec3(it.x + side * (10.5 + thickness) + jitter(), 0.0, it.z + jitter()))
            .collect()
    };
    let [a, b, c, d]: [Vec<Vec3>; 4] = [0.0, 1.0, 1.0, 0.0].map(&mut places);
    a.into_iter().zip(b).chain(c.into_iter().zip(d)).map(<[Vec3; 2]>::from).collect()
}

fn circle(count: usize) -> Vec<[Vec3; 2]> {
    let across = |index: usize| {
        let spoke = Vec2::from_angle(std::f32::consts::TAU * index as f32 / count as f32) * 11.0;
        [spoke, -spoke].map(|it| vec3(12.0 + it.x, 0.0, 12.0 + it.y))
    };
    (0..count).map(across).collect()
}

/// Runs each count of agents a side, for each seed, and allows `seconds` and so many more for each pair.
fn swap_through(door: f32, thickness: f32, seconds: f32, seconds_a_pair: f32) {
    let mesh = rooms(door, thickness);
    for (count, seed) in [1, 4, 15].into_iter().flat_map(|count| (0..seeds(3)).map(move |seed| (count, seed)))
    {
        let mut crowd = muster(&mesh, &swap_rooms(seed, count, thickness));
        if let Err(fault) = run(&mesh, &mut crowd, seconds + seconds_a_pair * count as f32) {
            panic!("{count} a side, a {door} m door, seed {seed}: {fault}");
        }
    }
}

#[test]
fn crowds_pass_each_other_in_a_wide_door() {
    [2.0, 3.0].into_iter().for_each(|door| swap_through(door, 0.2, 15.0, 1.5));
}

#[test]
fn crowds_take_turns_at_a_door_that_fits_one() {
    [0.95, 1.4].into_iter().for_each(|door| swap_through(door, 0.2, 15.0, 2.5));
}

#[test]
fn one_side_backs_out_of_a_long_narrow_passage() {
    [1.1, 2.0].into_iter().for_each(|door| swap_through(door, 5.0, 25.0, 2.5));
}

#[test]
fn two_packed_rooms_change_places() {
    let doors = [(2.0, 0.2), (1.1, 5.0), (0.95, 0.2), (3.0, 0.2)];
    for (seed, (door, thickness)) in (0..seeds(1)).flat_map(|seed| doors.map(|door| (seed, door))) {
        let mesh = rooms(door, thickness);
        let outcome = run(&mesh, &mut muster(&mesh, &swap_rooms(seed, 40, thickness)), 200.0);
        assert!(outcome.is_ok(), "a {door} m door, seed {seed}: {outcome:?}");
    }
}

#[test]
fn a_perfectly_even_meeting_is_settled() {
    let (open, passage) = (ground(3, 3, |_| 0.0), rooms(0.9, 5.0));
    for count in [2, 8, 60] {
        assert_eq!(run(&open, &mut muster(&open, &circle(count)), 30.0).err(), None, "{count} in a circle");
    }
    let [west, east] = [5.0, 20.0].map(|x| vec3(x, 0.0, 5.0));
    assert_eq!(run(&passage, &mut muster(&passage, &[[west, east], [east, west]]), 20.0).err(), None);
}

#[test]
fn an_agent_that_stands_in_the_door_lets_others_by_and_goes_back() {
    let (mesh, door) = (rooms(1.0, 2.0), vec3(11.0, 0.0, 5.0));
    let mut pairs = swap_rooms(1, 3, 2.0);
    pairs.push([door; 2]);
    assert_eq!(run(&mesh, &mut muster(&mesh, &pairs), 40.0).err(), None);
}

#[test]
fn agents_of_different_sizes_and_speeds_share_a_door() {
    let mesh = rooms(2.0, 0.2);
    // In the last, a small agent in the door has a large one at its shoulder.
    for seed in (0..seeds(3)).chain([12]) {
        let (mut crowd, mut rng) = (muster(&mesh, &swap_rooms(seed, 10, 0.2)), Rng::with_seed(seed));
        for id in crowd.agents().map(|(id, _)| id).collect::<Vec<_>>() {
            let mut settings = AgentSettings::for_mesh(&mesh);
            settings.radius = between(&mut rng, 0.2, 0.5);
            (settings.speed, settings.acceleration) =
                (between(&mut rng, 1.0, 6.0), between(&mut rng, 4.0, 20.0));
            crowd.set_settings(id, settings).unwrap();
        }
        assert_eq!(run(&mesh, &mut crowd, 90.0).err(), None, "seed {seed}");
    }
}

#[test]
fn agents_added_on_one_spot_come_apart() {
    let mesh = ground(2, 1, |_| 0.0);
    let pairs: Vec<_> = (0..12).map(|at| [vec3(8.0, 0.0, 8.0), vec3(2.0 + at as f32, 0.0, 2.0)]).collect();
    let mut crowd = muster(&mesh, &pairs);
    (0..60).for_each(|_| crowd.step(&mesh, STEP));
    assert_eq!(run(&mesh, &mut crowd, 20.0).err(), None);
}
