//! `navbake diff`: the ground gained and lost between two bakes.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use navbake::Settings;
use navbake::export::{DebugView, Format, Map, MapOptions};
use navbake::verify::{self, ChangeKind, Difference};
use navquery::Unit;
use serde_json::json;

use crate::numbers::{self, count, show, show_point};
use crate::profile::Profile;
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
    /// Draw the changes on a map of each storey
    #[arg(long, value_name = "OUT.png")]
    png: Option<PathBuf>,
    /// Also compare OLD.NAME.nav with NEW.NAME.nav for each profile in the settings
    #[arg(long, requires = "config")]
    all_profiles: bool,
    /// The settings file that lists the profiles
    #[arg(short, long, value_name = "FILE", requires = "all_profiles")]
    config: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let is_png = |path: &PathBuf| Format::of(path) == Some(Format::Png);
    ensure!(arguments.png.as_ref().is_none_or(is_png), "--png takes a name that ends in .png");
    let settings = arguments.config.as_ref().map(Settings::load).transpose()?.unwrap_or_default();
    let (mut all, mut lines, mut same) = (json!({}), Vec::new(), true);
    for profile in Profile::all(&settings)? {
        let (difference, unit) = arguments.compare(&profile)?;
        let [gained, lost, relabelled] = KINDS.map(|kind| difference.area(kind));
        let is_same =
            arguments.tolerance.map_or(difference.is_empty(), |most| gained + lost + relabelled <= most);
        same &= is_same;
        lines.push(profile.label() + &describe(&difference, unit));
        let own = json!({
            "same": is_same, "gained": gained, "lost": lost, "relabelled": relabelled, "changes": difference.changes,
            "links_gained": difference.links_gained, "links_lost": difference.links_lost,
            "link_changes": difference.link_changes,
        });
        match &profile.name {
            Some(name) => all["profiles"][name] = own,
            None => all = own,
        }
    }
    all["same"] = same.into();
    if arguments.json { console::print_json(&all) } else { console::print(lines.join("\n")) }?;
    Ok(console::answer(same))
}

impl Arguments {
    /// Also draws the pictures that were asked for.
    fn compare(&self, profile: &Profile) -> Result<(Difference, Unit)> {
        let (old, new) =
            (storage::load_mesh(&profile.file(&self.old))?, storage::load_mesh(&profile.file(&self.new))?);
        let difference = verify::diff(&old, &new)?;
        if let Some(path) = &self.gltf {
            let mut view = DebugView::of(&new);
            view.add_difference(&difference);
            storage::save_view(&profile.file(path), &view)?;
        }
        if let Some(path) = &self.png {
            let mut options = MapOptions::default();
            options.storeys = true;
            storage::save(&profile.file(path), Map::new(&new, &options).difference(&difference).to_png()?)?;
        }
        Ok((difference, new.unit()))
    }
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
    for kind in [ChangeKind::Gained, ChangeKind::Lost] {
        let links: Vec<_> = difference.link_changes.iter().filter(|link| link.kind == kind).collect();
        lines.extend((!links.is_empty()).then(|| format!("{kind} {}", count(links.len(), "link"))));
        for link in links.iter().take(MOST_LISTED) {
            let (name, [from, to]) = (console::one_line(&link.name), [link.from, link.to].map(show_point));
            lines.push(format!("  {name}, from {from} to {to}"));
        }
        if let Some(more @ 1..) = links.len().checked_sub(MOST_LISTED) {
            lines.push(format!("  and {more} more"));
        }
    }
    lines.join("\n")
}
