//! `navbake init`: writes a first settings file for a level.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use navbake::{explain, files};

use crate::{console, storage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The level's OBJ, glTF or GLB files
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The settings file to write [default: the first LEVEL, with .toml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let output = arguments.output.unwrap_or_else(|| arguments.levels[0].with_extension("toml"));
    let shown = output.display();
    ensure!(arguments.force || !output.is_file(), "{shown} exists already; --force replaces it");
    let text = explain::draft_settings(&arguments.levels, &output.with_file_name(""))?;
    storage::uninterrupted(|| files::write_atomically(&output, text))?;
    console::note(format_args!(
        "wrote {shown}; check `up` and `unit` in it, then run: navbake bake --config {shown}"
    ));
    Ok(ExitCode::SUCCESS)
}
