//! `navbake check`: holds a mesh to the validator, and to the routes in its settings.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use navbake::settings::Route;
use navbake::{Level, Settings, Warning, verify};
use navquery::{NavMesh, Search};
use serde::Serialize;

use crate::numbers::{count, show, show_point};
use crate::profile::Profile;
use crate::{console, storage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .nav file
    mesh: PathBuf,
    /// The settings file whose routes must hold [default: only validate the mesh]
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Also check MESH.NAME.nav for each profile in the settings
    #[arg(long, requires = "config")]
    all_profiles: bool,
    /// The mesh is that of this profile
    #[arg(long, value_name = "NAME", requires = "config", conflicts_with = "all_profiles")]
    profile: Option<String>,
    /// A level file in which to find the names that routes use [default: `levels` in the settings]
    #[arg(long, value_name = "FILE", requires = "config")]
    level: Vec<PathBuf>,
    /// Exit 1 on any warning
    #[arg(long)]
    deny_warnings: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Verdict {
    passed: bool,
    /// What the validator first found wrong with any of the meshes.
    mesh_fault: Option<String>,
    routes: Vec<Outcome>,
    warnings: Vec<Warning>,
    #[serde(skip)]
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Outcome {
    name: String,
    profile: Option<String>,
    passed: bool,
    status: String,
    length: Option<f32>,
    fault: Option<String>,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let settings = arguments.config.as_ref().map(Settings::load).transpose()?.unwrap_or_default();
    if let Some(config) = arguments.config.as_ref().filter(|_| settings.routes.is_empty()) {
        console::warn(format_args!("{} has no [[routes]]", config.display()));
    }
    let profiles = match arguments.all_profiles {
        true => Profile::all(&settings)?,
        false => vec![Profile::new(&settings, arguments.profile.as_ref())?],
    };
    let (mut verdict, mut level) = (Verdict::default(), None);
    for profile in &profiles {
        let path =
            if arguments.all_profiles { profile.file(&arguments.mesh) } else { arguments.mesh.clone() };
        let mesh = storage::load_mesh(&path)?;
        let level = match &mut level {
            Some(level) => level,
            none => none.insert(arguments.level_with_names(&mesh, &settings)?),
        };
        if arguments.config.is_some() {
            verdict.compare_settings(&mesh, profile)?;
        }
        verdict.check(&mesh, profile, level)?;
    }
    if !arguments.all_profiles && arguments.profile.is_none() && !settings.profiles.is_empty() {
        console::note("the profiles were not checked; --all-profiles checks them");
    }
    let held = verdict.routes.iter().filter(|route| route.passed).count();
    verdict.lines.push(format!("{held} of {} held", count(verdict.routes.len(), "route")));
    let is_denied = arguments.deny_warnings && !verdict.warnings.is_empty();
    verdict.passed = verdict.mesh_fault.is_none() && held == verdict.routes.len() && !is_denied;
    if arguments.json { console::print_json(&verdict) } else { console::print(verdict.lines.join("\n")) }?;
    Ok(console::answer(verdict.passed))
}

impl Arguments {
    /// The level is read only if a route has a name to find in it.
    fn level_with_names(&self, mesh: &NavMesh, settings: &Settings) -> Result<Level> {
        if !settings.routes.iter().any(Route::has_names) {
            return Ok(Level::default());
        }
        let level = storage::load_level_of(mesh, &self.level, settings);
        level.context("routes use names, so the level must be read (--level FILE)")
    }
}

impl Verdict {
    fn compare_settings(&mut self, mesh: &NavMesh, profile: &Profile) -> Result<()> {
        if let Some(mut warning) = verify::other_settings(mesh, &profile.settings)? {
            warning.message.insert_str(0, &profile.label());
            console::warn(&warning);
            self.warnings.push(warning);
        }
        Ok(())
    }

    fn check(&mut self, mesh: &NavMesh, profile: &Profile, level: &Level) -> Result<()> {
        let (label, mut search) = (profile.label(), Search::new());
        match mesh.validate() {
            Ok(()) => self.lines.push(format!("ok    {label}the mesh is well formed")),
            Err(fault) => {
                self.lines.push(format!("FAIL  {label}the mesh is malformed: {fault}"));
                self.mesh_fault.get_or_insert(format!("{label}{fault}"));
            }
        }
        for route in verify::routes(&profile.settings, level)? {
            let outcome = Outcome::new(mesh, profile, &route, &mut search)?;
            self.lines.push(outcome.describe(&label));
            self.routes.push(outcome);
        }
        Ok(())
    }
}

impl Outcome {
    fn new(mesh: &NavMesh, profile: &Profile, route: &Route, search: &mut Search) -> Result<Self> {
        let name = match route.name.as_str() {
            "" => format!("{} to {}", show_point(route.from), show_point(route.to)),
            name => name.to_owned(),
        };
        let check = verify::check_route(mesh, route, search).with_context(|| format!("route \"{name}\""))?;
        Ok(Self {
            name,
            profile: profile.name.clone(),
            passed: check.fault.is_none(),
            status: check.status.to_string(),
            length: check.length,
            fault: check.fault.map(|fault| fault.to_string()),
        })
    }

    fn describe(&self, label: &str) -> String {
        let name = format!("{label}{}", console::one_line(&self.name));
        match (&self.fault, self.length.map(|length| format!("length {}", show(length)))) {
            (Some(fault), Some(length)) => format!("FAIL  {name}: {fault} ({length})"),
            (Some(fault), None) => format!("FAIL  {name}: {fault}"),
            (None, Some(length)) => format!("ok    {name}: {length}"),
            (None, None) if self.status == "off_mesh" => {
                format!("ok    {name}: no path, as intended; the goal is off the mesh")
            }
            (None, None) => format!("ok    {name}: no path, as intended"),
        }
    }
}
