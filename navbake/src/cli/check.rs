//! `navbake check`: holds a mesh to the validator, and to the routes in its settings.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use navbake::settings::Route;
use navbake::{Settings, verify};
use navquery::{NavMesh, Search};
use serde::Serialize;

use crate::numbers::{count, show, show_point};
use crate::{console, storage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .nav file
    mesh: PathBuf,
    /// The settings file whose routes must hold [default: only validate the mesh]
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verdict {
    passed: bool,
    /// What the validator found wrong, if anything.
    mesh_fault: Option<String>,
    routes: Vec<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    name: String,
    passed: bool,
    status: String,
    length: Option<f32>,
    fault: Option<String>,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let mesh = storage::load_mesh(&arguments.mesh)?;
    let routes = arguments.config.as_ref().map(Settings::load).transpose()?.unwrap_or_default().routes;
    if let Some(config) = arguments.config.filter(|_| routes.is_empty()) {
        console::warn(format_args!("{} has no [[routes]]", config.display()));
    }
    let mut search = Search::new();
    let routes = routes.iter().map(|route| outcome(&mesh, route, &mut search)).collect::<Result<Vec<_>>>()?;
    let mesh_fault = mesh.validate().err().map(|fault| fault.to_string());
    let passed = mesh_fault.is_none() && routes.iter().all(|route| route.passed);
    let verdict = Verdict { passed, mesh_fault, routes };
    if arguments.json { console::print_json(&verdict) } else { console::print(describe(&verdict)) }?;
    Ok(console::answer(passed))
}

fn outcome(mesh: &NavMesh, route: &Route, search: &mut Search) -> Result<Outcome> {
    let name = match route.name.as_str() {
        "" => format!("{} to {}", show_point(route.from), show_point(route.to)),
        name => name.to_owned(),
    };
    let check = verify::check_route(mesh, route, search).with_context(|| format!("route \"{name}\""))?;
    Ok(Outcome {
        name,
        passed: check.fault.is_none(),
        status: check.status.to_string(),
        length: check.length,
        fault: check.fault.map(|fault| fault.to_string()),
    })
}

fn describe(verdict: &Verdict) -> String {
    let mut lines = vec![match &verdict.mesh_fault {
        Some(fault) => format!("FAIL  the mesh is malformed: {fault}"),
        None => "ok    the mesh is well formed".into(),
    }];
    for route in &verdict.routes {
        let name = console::one_line(&route.name);
        let length = route.length.map(|length| format!("length {}", show(length)));
        lines.push(match (&route.fault, length) {
            (Some(fault), Some(length)) => format!("FAIL  {name}: {fault} ({length})"),
            (Some(fault), None) => format!("FAIL  {name}: {fault}"),
            (None, Some(length)) => format!("ok    {name}: {length}"),
            (None, None) if route.status == "off_mesh" => {
                format!("ok    {name}: no path, as intended; the goal is off the mesh")
            }
            (None, None) => format!("ok    {name}: no path, as intended"),
        });
    }
    let held = verdict.routes.iter().filter(|route| route.passed).count();
    lines.push(format!("{held} of {} held", count(verdict.routes.len(), "route")));
    lines.join("\n")
}
