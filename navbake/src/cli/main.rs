//! The `navbake` program. Each command is one file, and a thin layer over a library call.
//!
//! Exit 0 means done, 1 that the answer is no, and 2 bad input or usage.

#[cfg(navbake_light)]
compile_error!(
    "the program needs the whole library: turn default features off, or drop `--cfg navbake_light`"
);

mod advice;
mod bake;
mod check;
mod console;
mod crowd;
mod diff;
mod engines;
mod export;
mod flags;
mod grid;
mod import;
mod info;
mod init;
mod numbers;
mod obstacles;
mod path;
mod profile;
mod stages;
mod storage;
mod trim;
mod why;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// It asks for huge pages. Without them, a small bake spends a sixth of its time in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Bakes level geometry into navigation meshes, and finds paths on them.
#[derive(Parser)]
#[command(name = "navbake", version, after_help = CONVENTIONS)]
struct Program {
    #[command(subcommand)]
    command: Command,
    /// Replace a model that navbake did not write, or the settings that `init` finds
    #[arg(long, global = true)]
    force: bool,
}

const CONVENTIONS: &str = "A point is x,y,z. Coordinates and lengths are in the level's own axes and units.
Exit 0: done. Exit 1: the answer is no. Exit 2: bad input or usage.";

#[derive(Subcommand)]
enum Command {
    /// Bake a level into a navigation mesh
    Bake(Box<bake::Arguments>),
    /// Write a commented settings file for a level
    Init(init::Arguments),
    /// Find a path between two points, or time many
    Path(Box<path::Arguments>),
    /// Draw a mesh as glTF, PNG or OBJ
    Export(export::Arguments),
    /// Show what a mesh holds, and the settings that it was baked with
    Info(info::Arguments),
    /// Take faces that someone drew as the mesh itself: no voxels, no erosion
    Import(Box<import::Arguments>),
    /// Hold a mesh to the routes in its settings, and to the validator
    Check(check::Arguments),
    /// Show the ground gained and lost between two meshes
    Diff(diff::Arguments),
    /// Explain why a place is not walkable, or a route is blocked
    Why(Box<why::Arguments>),
    /// Draw each stage of a bake, as PNG
    Stages(Box<stages::Arguments>),
    /// Walk a crowd of agents to their goals
    Crowd(crowd::Arguments),
    /// Find paths on a grid or through a flight volume
    Grid(grid::Arguments),
    /// Delete the tiles that a cache used longest ago
    Trim(trim::Arguments),
    /// Print a shell's completion script
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let program = Program::parse();
    storage::set_forced(program.force);
    run(program.command).unwrap_or_else(|error| {
        console::error(&error);
        ExitCode::from(2)
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    storage::finish_writing_on_interrupt();
    match command {
        Command::Bake(arguments) => bake::run(*arguments),
        Command::Init(arguments) => init::run(arguments),
        Command::Path(arguments) => path::run(*arguments),
        Command::Export(arguments) => export::run(arguments),
        Command::Info(arguments) => info::run(arguments),
        Command::Import(arguments) => import::run(*arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Diff(arguments) => diff::run(arguments),
        Command::Why(arguments) => why::run(*arguments),
        Command::Stages(arguments) => stages::run(*arguments),
        Command::Crowd(arguments) => crowd::run(arguments),
        Command::Grid(arguments) => grid::run(arguments),
        Command::Trim(arguments) => trim::run(arguments),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Program::command(), "navbake", &mut script);
    console::print(String::from_utf8(script)?.trim_end())?;
    Ok(ExitCode::SUCCESS)
}
