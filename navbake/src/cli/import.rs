//! `navbake import`: faces that someone drew, taken as the mesh itself.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use navbake::Level;
use navbake::export::Provenance;
use serde_json::json;

use crate::flags::LevelFlags;
use crate::info::Counts;
use crate::{advice, console, engines, storage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The mesh to write
    #[arg(short, long, value_name = "OUT.nav")]
    output: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// On any warning, exit 1 and write nothing
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    level: LevelFlags,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let mut settings = arguments.level.settings()?;
    if let [only] = &settings.levels[..]
        && let Some(provenance) = Provenance::of(&only.file)
    {
        provenance.complete(&mut settings);
    }
    let mut import = if let Some(import) = engines::load_set(&settings, &arguments.output)? {
        storage::check_output(&arguments.output, &arguments.level.inputs(&settings, &Level::default()))?;
        import
    } else {
        let level = Level::from_settings(&settings)?;
        storage::check_output(&arguments.output, &arguments.level.inputs(&settings, &level))?;
        navbake::import(&level, &settings).with_context(|| level.files()[0].display().to_string())?
    };
    advice::reword(&mut import.warnings);
    import.warnings.iter().for_each(console::warn);
    let denied = arguments.deny_warnings && !import.warnings.is_empty();
    if denied {
        console::note(console::DENIED);
    } else {
        storage::save(&arguments.output, import.mesh.to_bytes())?;
    }
    let counts = Counts::of(&import.mesh);
    if arguments.json {
        let mut object = json!(counts);
        object["warnings"] = json!(import.warnings);
        console::print_json(&object)?;
    } else if !denied {
        console::print(format_args!("{}: {counts}", arguments.output.display()))?;
    }
    Ok(console::answer(!denied))
}
