//! Crowds in each other's way: everyone arrives, and nobody overlaps or leaves the mesh.

use fastrand::Rng;
use navquery::{
    NavMesh,
    crowd::{AgentSettings, AgentState, Crowd},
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

fn is_home(agent: &navquery::crowd::Agent) -> bool {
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
            if mesh.snap(at, navquery::Reach::uniform(1e-3)).unwrap().is_none()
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
fn rooms(door: f32, thickness: f32) -> NavMesh {
    let floor = floors(&[([RADIUS, RADIUS, 20.0 + thickness - RADIUS, 10.0 - RADIUS], 0.0)]).build().unwrap();
    let jambs = [[-1.0, 5.0 - door / 2.0], [5.0 + door / 2.0, 11.0]];
    with_obstacles(floor, jambs.map(|[z0, z1]| block([10.0, z0, 10.0 + thickness, z1]))).mesh().clone()
}

/// `count` agents in each room, bound for random places in the other.
fn swap_rooms(seed: u64, count: usize, thickness: f32) -> Vec<[Vec3; 2]> {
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

#[test]
#[ignore]
fn tune() {
    let seeds: u64 = std::env::var("SEEDS").map_or(4, |it| it.parse().unwrap());
    let mut total = 0.0;
    let mut cells = 0.0;
    let mut failures = 0;
    let verbose = std::env::var("V").is_ok();
    for (door, thickness) in [(0.95, 0.2), (1.4, 0.2), (2.0, 0.2), (3.0, 0.2), (1.1, 5.0), (2.0, 5.0)] {
        let mesh = rooms(door, thickness);
        let mut line = format!("door {door} x {thickness}:");
        for count in [1, 4, 15, 40] {
            let mut times = vec![];
            for seed in 0..seeds {
                match run(&mesh, &mut muster(&mesh, &swap_rooms(seed, count, thickness)), 240.0) {
                    Ok(time) => times.push(time),
                    Err(why) => {
                        if verbose {
                            println!("{door} {thickness} {count} {seed}: {why}");
                        }
                        failures += 1;
                        times.push(240.0)
                    }
                }
            }
            let mean = times.iter().sum::<f32>() / seeds as f32;
            total += mean.ln();
            cells += 1.0;
            line += &format!("  {mean:5.1}/{:5.1}", times.iter().copied().fold(0.0, f32::max));
        }
        if verbose {
            println!("{line}");
        }
    }
    let open = ground(3, 3, |_| 0.0);
    let c: Vec<_> =
        [2, 8, 60].map(|n| run(&open, &mut muster(&open, &circle(n)), 100.0).map(|t| t.round())).into();
    println!("SCORE {:.2} failures {failures} {c:?}", (total / cells).exp());
}
