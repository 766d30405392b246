//! Measures navbake and navquery beside Recast, rerecast, Detour, DetourCrowd and polyanya, and prints
//! Markdown tables. Everything runs on one thread, with the same agent, cells and tiles.

mod accuracy;
mod any_angle;
mod bakes;
mod changes;
mod costs;
mod crowds;
mod paths;
mod patrols;
mod recast;
mod rerecast_peer;
mod subject;
mod table;
mod tiling;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use subject::Subject;
use table::Table;

/// Measures navbake and navquery beside other navigation libraries.
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: everything]
    sections: Vec<Section>,
    /// field, hills, town, world, or an OBJ file in metres with +Y up; may repeat
    #[arg(long = "level", value_name = "LEVEL", default_values = ["field", "hills", "town"])]
    levels: Vec<String>,
    /// Decides the generated levels, and the places asked about
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many agents walk in a crowd. Ten times as many do too, where there is room
    #[arg(long, default_value_t = 1000)]
    agents: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    Bakes,
    Accuracy,
    Paths,
    Costs,
    AnyAngle,
    Changes,
    Crowds,
    Patrols,
}

fn main() -> Result<()> {
    let Arguments { sections, levels, seed, agents } = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let wanted = |section| sections.is_empty() || sections.contains(&section);
    let [mut bakes, mut accuracy, mut paths, mut costs, mut excesses] =
        [bakes::HEADING, accuracy::HEADING, paths::HEADING, costs::HEADING, paths::EXCESS].map(Table::new);
    let [mut any_angle, mut changes, mut crowds, mut patrols] =
        [any_angle::HEADING, changes::HEADING, crowds::HEADING, patrols::HEADING].map(Table::new);
    let needs_levels = [Section::Bakes, Section::Paths, Section::Changes, Section::Crowds, Section::Patrols]
        .into_iter()
        .any(wanted);
    for name in levels.iter().filter(|_| needs_levels) {
        eprintln!("measuring {name}");
        let mut subject = Subject::load(name, seed)?;
        if wanted(Section::Bakes) {
            bakes::measure(&subject, &mut bakes)?;
        }
        if wanted(Section::Paths) {
            paths::measure(&mut subject, seed, &mut paths, &mut excesses)?;
        }
        if wanted(Section::Changes) {
            changes::measure(&subject, seed, &mut changes)?;
        }
        if wanted(Section::Crowds) {
            crowds::measure(&mut subject, seed, agents, &mut crowds)?;
        }
        if wanted(Section::Patrols) {
            patrols::measure(&subject, seed, &mut patrols)?;
        }
    }
    if wanted(Section::Accuracy) {
        accuracy::measure(seed, &mut accuracy)?;
    }
    if wanted(Section::Costs) {
        costs::measure(seed, &mut costs, &mut excesses)?;
    }
    if wanted(Section::AnyAngle) {
        any_angle::measure(seed, &mut any_angle)?;
    }
    print!("{bakes}{accuracy}{paths}{costs}{excesses}{any_angle}{changes}{crowds}{patrols}");
    Ok(())
}
