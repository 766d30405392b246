//! `navbake crowd`: walks a crowd across a mesh, to see where it jams.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use navbake::export::DebugView;
use navquery::NavMesh;
use navquery::crowd::{AgentSettings, AgentState, Crowd};
use serde::{Serialize, Serializer};

use crate::numbers::{self, count, show, show_point, to_level, to_mesh};
use crate::{console, obstacles::ObstacleFlags, storage};

const STEPS_A_SECOND: f64 = 30.0;
const LONGEST_RUN: f64 = 3600.0;

/// The most points that the tracks may hold in all. That many are about a gigabyte of JSON.
const MOST_POINTS: usize = 40_000_000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The .nav file
    mesh: PathBuf,
    /// One agent a line: its start and its goal, as six numbers, and then its radius and speed if they differ
    #[arg(long, value_name = "FILE")]
    pairs: PathBuf,
    /// How long to run, at 30 steps a second
    #[arg(long, value_name = "S", default_value_t = 30.0, value_parser = numbers::non_negative)]
    seconds: f64,
    /// Draw the mesh with the agents moving on it
    #[arg(long, value_name = "OUT.glb", value_parser = storage::view_path)]
    gltf: Option<PathBuf>,
    /// Print one JSON object, with every agent's point at the start and after each step
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    obstacles: ObstacleFlags,
}

#[derive(Serialize)]
struct Outcome<'a> {
    agents: usize,
    arrived: usize,
    blocked: usize,
    step_ms: f64,
    slowest_step_ms: f64,
    tracks: Vec<Track<'a>>,
}

/// Points that are turned into the level's coordinates only as they are written.
struct Track<'a>(&'a NavMesh, &'a [Vec3]);

impl Serialize for Track<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&point| to_level(self.0, point).to_array()))
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let seconds = arguments.seconds;
    ensure!(seconds <= LONGEST_RUN, "--seconds is {seconds:?}, but must be at most {LONGEST_RUN}");
    if let Some(path) = &arguments.gltf {
        storage::check_output(path, &[arguments.mesh.clone(), arguments.pairs.clone()])?;
    }
    let mesh = arguments.obstacles.carve(storage::load_mesh(&arguments.mesh)?)?;
    let mut crowd = muster(&mesh, &arguments)?;
    let (agents, steps) = (crowd.agents().count(), (seconds * STEPS_A_SECOND).round() as usize);
    let tracked = if arguments.json || arguments.gltf.is_some() { agents } else { 0 };
    ensure!(
        tracked * steps <= MOST_POINTS,
        "the tracks of {agents} agents over {steps} steps would pass the limit of {MOST_POINTS} points"
    );

    let (tracks, times) = simulate(&mesh, &mut crowd, steps, tracked);
    if let Some(path) = &arguments.gltf {
        let (mut view, agent) = (DebugView::of(&mesh), AgentSettings::for_mesh(&mesh));
        view.add_crowd(&tracks, STEPS_A_SECOND.recip() as f32, agent.radius, agent.height);
        storage::save_view(path, &view)?;
    }
    let in_state = |state| crowd.agents().filter(|(_, agent)| agent.state() == state).count();
    let outcome = Outcome {
        agents,
        arrived: in_state(AgentState::Arrived),
        blocked: in_state(AgentState::Blocked),
        step_ms: times.iter().sum::<Duration>().as_secs_f64() * 1e3 / steps.max(1) as f64,
        slowest_step_ms: times.iter().max().map_or(0.0, |time| time.as_secs_f64() * 1e3),
        tracks: tracks.iter().map(|track| Track(&mesh, track)).collect(),
    };
    match arguments.json {
        true => console::print_json(&outcome)?,
        false => console::print(describe(&outcome, seconds))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn muster(mesh: &NavMesh, arguments: &Arguments) -> Result<Crowd> {
    let mut crowd = Crowd::new();
    let trips = navbake::files::read_trips(&arguments.pairs)?;
    if trips.is_empty() {
        console::warn(format_args!("{} holds no pairs", arguments.pairs.display()));
    }
    for (index, ([start, goal], build)) in trips.into_iter().enumerate() {
        let mut settings = AgentSettings::for_mesh(mesh);
        if let Some([radius, speed]) = build {
            (settings.radius, settings.speed) = (radius as f32, speed as f32);
        }
        let added = crowd.add(mesh, to_mesh(mesh, start), settings);
        added.and_then(|agent| crowd.set_goal(agent, to_mesh(mesh, goal))).with_context(|| {
            format!("{:?}: pair {}, from {}", arguments.pairs, index + 1, show_point(start))
        })?;
    }
    Ok(crowd)
}

/// Gives the tracks of the first `tracked` agents, and the time that each step took.
fn simulate(
    mesh: &NavMesh,
    crowd: &mut Crowd,
    steps: usize,
    tracked: usize,
) -> (Vec<Vec<Vec3>>, Vec<Duration>) {
    let mut tracks: Vec<Vec<Vec3>> = (0..tracked).map(|_| Vec::with_capacity(steps + 1)).collect();
    let mut record = |crowd: &Crowd| {
        tracks.iter_mut().zip(crowd.agents()).for_each(|(track, (_, agent))| track.push(agent.position()));
    };
    record(crowd);
    let mut times = Vec::with_capacity(steps);
    for _ in 0..steps {
        let start = Instant::now();
        crowd.step(mesh, STEPS_A_SECOND.recip() as f32);
        times.push(start.elapsed());
        record(crowd);
    }
    (tracks, times)
}

fn describe(outcome: &Outcome<'_>, seconds: f64) -> String {
    let Outcome { agents, arrived, blocked, step_ms, slowest_step_ms, .. } = *outcome;
    let mut lines = vec![format!("{arrived} of {} arrived in {} s", count(agents, "agent"), show(seconds))];
    if blocked > 0 {
        lines.push(format!("{blocked} stopped short of a goal that is unreachable or off the mesh"));
    }
    lines.push(format!("a step took {} ms, and {} ms at most", show(step_ms), show(slowest_step_ms)));
    lines.join("\n")
}
