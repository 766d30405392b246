//! `navbake path`: one path, or a timed batch of them.

mod answer;
mod query;

use std::hint::black_box;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{DVec3, Vec3};
use navbake::export::DebugView;
use navquery::{End, NavMesh, Path, QueryError, Search, Status};
use serde::Serialize;

use crate::numbers::{self, count};
use crate::{console, storage};
use answer::Answer;
use query::QueryFlags;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .nav file
    mesh: PathBuf,
    /// The start
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "pairs", requires = "to")]
    from: Option<DVec3>,
    /// The goal
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "pairs")]
    to: Option<DVec3>,
    /// Many queries: a start and a goal, six numbers, on each line. Exits 0 whatever they find
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
    /// Time the pairs this often, and report the best
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    repeat: u32,
    /// Draw the paths on the mesh, as .glb or .gltf
    #[arg(long, value_name = "OUT.glb", value_parser = storage::view_path)]
    gltf: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    query: QueryFlags,
}

#[derive(Serialize)]
struct Batch<'a> {
    query_us: f64,
    paths: Vec<Answer<'a>>,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let mesh = arguments.query.obstacles.carve(storage::load_mesh(&arguments.mesh)?)?;
    let (filter, options) = (arguments.query.filter(&mesh)?, arguments.query.options());
    let pairs = match &arguments.pairs {
        Some(file) => storage::load_pairs(file)?,
        None => Vec::from_iter(arguments.from.zip(arguments.to).map(<[DVec3; 2]>::from)),
    };
    let pairs: Vec<_> = pairs.iter().map(|pair| pair.map(|end| numbers::to_mesh(&mesh, end))).collect();

    let mut search = Search::new();
    let mut paths = Vec::new();
    for &[start, goal] in &pairs {
        paths.push(search.find_path_with(&mesh, start, goal, &filter, options)?.clone());
    }
    if let Some(file) = &arguments.gltf {
        storage::save_view(file, &draw(&mesh, &pairs, &paths))?;
    }
    if let ([path], None) = (&paths[..], &arguments.pairs) {
        let answer = Answer::new(&mesh, path);
        if arguments.json { console::print_json(&answer) } else { console::print(answer.describe()) }?;
        return Ok(console::answer(path.is_complete()));
    }

    let best = best_time(arguments.repeat, || {
        pairs.iter().try_for_each(|&[start, goal]| {
            search.find_path_with(&mesh, start, goal, &filter, options).map(|path| _ = black_box(path))
        })
    })?;
    let batch = Batch {
        query_us: best.as_secs_f64() * 1e6 / pairs.len().max(1) as f64,
        paths: paths.iter().map(|path| Answer::new(&mesh, path)).collect(),
    };
    if arguments.json { console::print_json(&batch) } else { console::print(describe(&batch)) }?;
    Ok(ExitCode::SUCCESS)
}

fn best_time(repeats: u32, mut work: impl FnMut() -> Result<(), QueryError>) -> Result<Duration, QueryError> {
    (0..repeats).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        work().map(|()| best.min(start.elapsed()))
    })
}

/// An end that was not reached gets a pin.
fn draw(mesh: &NavMesh, pairs: &[[Vec3; 2]], paths: &[Path]) -> DebugView {
    let mut view = DebugView::of(mesh);
    for ((&[start, goal], path), number) in pairs.iter().zip(paths).zip(1..) {
        view.add_path(&format!("path {number}"), path.points());
        match path.status() {
            Status::Complete => {}
            Status::OffMesh(End::Start) => view.add_marker(&format!("start {number}: off_mesh"), start),
            status => view.add_marker(&format!("goal {number}: {status}"), goal),
        }
    }
    view
}

fn describe(batch: &Batch) -> String {
    let lines =
        batch.paths.iter().zip(1..).map(|(answer, number)| format!("{number}: {}\n", answer.headline()));
    format!("{}{}, {:.1} µs each", String::from_iter(lines), count(batch.paths.len(), "pair"), batch.query_us)
}
