//! `navbake diff`: the ground gained and lost between two bakes.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use navbake::export::DebugView;
use navbake::verify::{self, ChangeKind, Difference};
use navquery::Unit;
use serde_json::json;

use crate::numbers::{self, count, show, show_point};
use crate::{console, storage};

const KINDS: [ChangeKind; 3] = [ChangeKind::Gained, ChangeKind::Lost, ChangeKind::Relabelled];
const MOST_LISTED: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The earlier .nav file
    old: PathBuf,
    /// The later .nav file
    new: PathBuf,
    /// Exit 0 if no more than this area changed in all, whatever happened to links
    #[arg(long, value_name = "AREA", value_parser = numbers::non_negative)]
    tolerance: Option<f64>,
    /// Draw the changes over the later mesh
    #[arg(long, value_name = "OUT.glb", value_parser = storage::view_path)]
    gltf: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let (old, new) = (storage::load_mesh(&arguments.old)?, storage::load_mesh(&arguments.new)?);
    let difference = verify::diff(&old, &new)?;
    let [gained, lost, relabelled] = KINDS.map(|kind| difference.area(kind));
    let same = match arguments.tolerance {
        Some(tolerance) => gained + lost + relabelled <= tolerance,
        None => difference.is_empty(),
    };
    if let Some(path) = &arguments.gltf {
        let mut view = DebugView::of(&new);
        view.add_difference(&difference);
        storage::save_view(path, &view)?;
    }
    if arguments.json {
        console::print_json(&json!({
            "same": same, "gained": gained, "lost": lost, "relabelled": relabelled, "changes": difference.changes,
            "links_gained": difference.links_gained, "links_lost": difference.links_lost,
        }))?;
    } else {
        console::print(describe(&difference, new.unit()))?;
    }
    Ok(console::answer(same))
}

fn describe(difference: &Difference, unit: Unit) -> String {
    if difference.is_empty() {
        return "no difference".into();
    }
    let mut lines =
        vec![KINDS.map(|kind| format!("{kind} {} {unit}²", show(difference.area(kind)))).join(", ")];
    for change in difference.changes.iter().take(MOST_LISTED) {
        lines.push(format!("  {} {} {unit}² at {}", change.kind, show(change.area), show_point(change.at)));
    }
    if let Some(more @ 1..) = difference.changes.len().checked_sub(MOST_LISTED) {
        lines.push(format!("  and {}", count(more, "smaller place")));
    }
    for (verb, names) in [("gained", &difference.links_gained), ("lost", &difference.links_lost)] {
        if !names.is_empty() {
            let listed = console::one_line(&names[..names.len().min(MOST_LISTED)].join(", "));
            lines.push(format!("{verb} {}: {listed}", count(names.len(), "link")));
        }
    }
    lines.join("\n")
}
