//! The same agents walking to the same goals for 30 seconds, in navquery and in DetourCrowd.

use std::collections::HashSet;

use anyhow::Result;
use fastrand::Rng;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use navquery::crowd::{AgentSettings, Crowd};
use navquery::{Method, NavMesh, Reach, Search};

use crate::paths;
use crate::subject::{Subject, random_point, timed};
use crate::table::{Heading, Table, time};

pub const HEADING: Heading = Heading {
    title: "Crowds, 30 steps a second for 30 seconds",
    columns: &[
        "Level",
        "Crowd",
        "Agents",
        "Threads",
        "Mean step",
        "Worst step",
        "Arrived",
        "Overlapping pairs",
        "Deepest overlap",
    ],
};

pub const STEP_SECONDS: f32 = 1.0 / 30.0;
pub const SPEED: f32 = 3.5;
/// As in Recast's demo and `recast_peer.cpp`.
const ACCELERATION: f32 = 8.0;
const STEPS: usize = 900;
pub const DIAMETER: f32 = 0.8;
/// An agent alone walks this in 20 seconds.
const LONGEST_PATH: f32 = 70.0;
/// The least ground for each agent of the tenfold crowd, in square metres.
const ROOM: f64 = 15.0;

/// What is seen of a crowd, step by step.
pub struct Tally {
    goals: Vec<Vec3>,
    seconds: Vec<f64>,
    /// Agents within 0.5 m of their goals, after the latest step.
    arrived: usize,
    /// Pairs more than 1 cm into each other, summed over the steps.
    overlaps: usize,
    deepest: f32,
}

impl Tally {
    pub fn new(pairs: &[[Vec3; 2]]) -> Self {
        let goals = pairs.iter().map(|&[_, goal]| goal).collect();
        Self { goals, seconds: Vec::new(), arrived: 0, overlaps: 0, deepest: 0.0 }
    }

    pub fn add_step(&mut self, positions: &[Vec3], seconds: f64) {
        let gap =
            |a: &Vec3, b: &Vec3| if (a.y - b.y).abs() < 1.5 { a.xz().distance(b.xz()) } else { f32::MAX };
        self.seconds.push(seconds);
        self.arrived = positions.iter().zip(&self.goals).filter(|(at, goal)| gap(at, goal) < 0.5).count();
        let mut by_x = positions.to_vec();
        by_x.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
        for (index, agent) in by_x.iter().enumerate() {
            for other in by_x[index + 1..].iter().take_while(|other| other.x - agent.x < DIAMETER) {
                let depth = DIAMETER - gap(agent, other);
                self.overlaps += usize::from(depth > 0.01);
                self.deepest = self.deepest.max(depth);
            }
        }
    }

    fn add_row(&self, table: &mut Table, level: &str, crowd: &str, threads: usize) {
        let steps = self.seconds.len() as f64;
        let mean = time(self.seconds.iter().sum::<f64>() / steps);
        let worst = time(self.seconds.iter().copied().fold(0.0, f64::max));
        let (overlaps, deepest) =
            (format!("{:.3}", self.overlaps as f64 / steps), format!("{:.3} m", self.deepest));
        let agents = self.goals.len();
        table.add(&[&level, &crowd, &agents, &threads, &mean, &worst, &self.arrived, &overlaps, &deepest]);
    }
}

pub fn measure(subject: &mut Subject, seed: u64, agents: usize, table: &mut Table) -> Result<()> {
    let has_room = subject.mesh.surface_area() >= ROOM * 10.0 * agents as f64;
    let all = journeys(subject, seed, if has_room { 10 * agents } else { agents })?;
    let some = &all[..agents.min(all.len())];
    subject.detour()?.walk_crowd(some, STEPS)?.add_row(table, &subject.name, "DetourCrowd", 1);
    let runs = [(some, 1), (&all[..], 1), (&all[..], 2)];
    for &(pairs, threads) in &runs[..if has_room { 3 } else { 1 }] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        pool.install(|| walk(&subject.mesh, pairs))?.add_row(table, &subject.name, "navquery", threads);
    }
    Ok(())
}

fn walk(mesh: &NavMesh, pairs: &[[Vec3; 2]]) -> Result<Tally> {
    let mut settings = AgentSettings::for_mesh(mesh);
    (settings.speed, settings.acceleration) = (SPEED, ACCELERATION);
    let (mut crowd, mut tally) = (Crowd::new(), Tally::new(pairs));
    for &[start, goal] in pairs {
        let agent = crowd.add(mesh, start, settings.clone())?;
        crowd.set_goal(agent, goal)?;
    }
    for _ in 0..STEPS {
        let (_, seconds) = timed(|| crowd.step(mesh, STEP_SECONDS));
        tally.add_step(&Vec::from_iter(crowd.agents().map(|(_, agent)| agent.position())), seconds);
    }
    Ok(tally)
}

/// Up to `count` journeys that both meshes allow, with no two starts or two goals within a metre.
fn journeys(subject: &mut Subject, seed: u64, count: usize) -> Result<Vec<[Vec3; 2]>> {
    let (mesh, mut random, mut search) = (subject.mesh.clone(), Rng::with_seed(seed), Search::new());
    let (mut journeys, mut taken) = (Vec::new(), [HashSet::new(), HashSet::new()]);
    for _ in 0..20 {
        let drawn: Vec<_> = (0..count).filter_map(|_| journey(&mesh, &mut random)).collect();
        let mut answers = paths::find(&mesh, &mut search, &drawn, Method::Fast)?;
        answers
            .lengths
            .iter_mut()
            .for_each(|length| *length = length.filter(|&length| length <= LONGEST_PATH));
        let drawn = paths::connected(&drawn, &answers);
        for pair in paths::connected(&drawn, &subject.detour()?.find_paths(&drawn)?) {
            let cells = pair.map(|end| end.xz().floor().as_ivec2());
            if cells.iter().zip(&taken).all(|(cell, taken)| !taken.contains(cell)) {
                for (cell, taken) in cells.into_iter().zip(&mut taken) {
                    taken.extend((0..9).map(|near| cell + IVec2::new(near % 3, near / 3) - 1));
                }
                journeys.push(pair);
            }
            if journeys.len() == count {
                return Ok(journeys);
            }
        }
    }
    Ok(journeys)
}

/// A random start, and a goal on any floor 20 m to 60 m away.
fn journey(mesh: &NavMesh, random: &mut Rng) -> Option<[Vec3; 2]> {
    let start = random_point(mesh, random);
    let offset = Vec2::from_angle(std::f32::consts::TAU * random.f32()) * (20.0 + 40.0 * random.f32());
    let aim = start + offset.extend(6.0 * random.f32()).xzy();
    Some([start, mesh.snap(aim, Reach::new(0.0, 20.0, 20.0)).ok()??.point])
}
