//! `navbake why`: says what removed a place from the mesh, or what blocks a route.

use std::process::ExitCode;

use anyhow::{Result, bail};
use glam::DVec3;
use navbake::{Level, explain};

use crate::flags::LevelFlags;
use crate::{advice, console, numbers};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The place to explain
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::point, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["from", "to"])]
    at: Option<DVec3>,
    /// The start of the route to explain
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::point, allow_hyphen_values = true)]
    from: Option<DVec3>,
    /// The route's goal
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::point, allow_hyphen_values = true)]
    to: Option<DVec3>,
    /// Ask for the agent of this profile in the settings
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelFlags,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let mut settings = arguments.level.settings()?;
    if let Some(name) = &arguments.profile {
        settings = settings.for_profile(name)?;
        arguments.level.overrule_sizes(&mut settings);
    }
    let level = || Level::from_settings(&settings);
    let mut answer = match (arguments.at, arguments.from, arguments.to) {
        (Some(at), ..) => explain::why_at(&level()?, &settings, at)?,
        (None, Some(from), Some(to)) => explain::why_route(&level()?, &settings, from, to)?,
        _ => bail!("give --at, or both --from and --to"),
    };
    if let Some(name) = &arguments.profile {
        answer.changes.iter_mut().for_each(|change| change.key = advice::in_profile(&change.key, name));
        answer.message = advice::for_profile(&answer.message, name);
    }
    answer.message = advice::with_flags(&answer.message);
    if arguments.json {
        console::print_json(&answer)?;
    } else {
        console::print(answer)?;
    }
    Ok(ExitCode::SUCCESS)
}
