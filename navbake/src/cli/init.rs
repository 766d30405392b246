//! `navbake init`: writes a first settings file for a level.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use navbake::explain;

use crate::{console, storage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The level's OBJ, glTF, STL or PLY files
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The settings file to write [default: the first LEVEL, with .toml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let output = arguments.output.unwrap_or_else(|| arguments.levels[0].with_extension("toml"));
    let shown = output.display();
    ensure!(storage::is_forced() || !output.is_file(), "{shown} exists already; --force replaces it");
    let text = explain::draft_settings(&arguments.levels, &output.with_file_name(""))?;
    storage::save(&output, text)?;
    console::note(format_args!(
        "wrote {shown}; check `up` and `unit` in it, then run: navbake bake --config {shown}"
    ));
    Ok(ExitCode::SUCCESS)
}
