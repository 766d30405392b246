//! What `bake` says when it is done.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use navbake::{Removal, Report};
use navquery::NavMesh;
use serde_json::{Map, Value, json};

use crate::info::Counts;
use crate::numbers::count;
use crate::{advice, console};

/// The main mesh comes first, and then each profile's.
pub(super) struct Summary {
    /// Whether `--deny-warnings` stopped the outputs from being written.
    pub(super) denied: bool,
    entries: Vec<Entry>,
}

struct Entry {
    profile: Option<String>,
    report: Report,
    /// The file's name and what it holds. A shard has none.
    mesh: Option<(String, Counts)>,
}

impl Summary {
    pub(super) fn new(denied: bool) -> Self {
        Self { denied, entries: Vec::new() }
    }

    pub(super) fn add(
        &mut self,
        profile: Option<String>,
        mut report: Report,
        mesh: Option<(&Path, &NavMesh)>,
    ) {
        advice::reword(&mut report.warnings);
        let mesh = mesh.map(|(path, mesh)| (path.display().to_string(), Counts::of(mesh)));
        self.entries.push(Entry { profile, report, mesh });
    }

    pub(super) fn print(&self, json: bool) -> Result<()> {
        let Some((main, profiles)) = self.entries.split_first() else { return Ok(()) };
        main.report.warnings.iter().for_each(console::warn);
        for entry in profiles {
            let own = entry.report.warnings.iter().filter(|warning| !main.report.warnings.contains(warning));
            own.for_each(|warning| console::warn(format_args!("profile {}: {warning}", entry.name())));
        }
        if self.denied {
            console::note(console::DENIED);
        }
        if json {
            let mut object = main.to_json();
            object["profiles"] = profiles.iter().map(|entry| (entry.name(), entry.to_json())).collect();
            console::print_json(&object)
        } else if self.denied {
            Ok(())
        } else {
            self.entries.iter().try_for_each(|entry| console::print(entry.describe()))
        }
    }
}

impl Entry {
    fn name(&self) -> &str {
        self.profile.as_deref().unwrap_or("shard")
    }

    fn to_json(&self) -> Value {
        let report = &self.report;
        let mut object = self.mesh.as_ref().map_or(json!({}), |(_, counts)| json!(counts));
        let stages = report.stages.iter().map(|&(name, time)| (name.to_owned(), json!(milliseconds(time))));
        let removed = report.removed.iter();
        object["output"] = json!(self.mesh.as_ref().map(|(path, _)| path));
        object["triangles"] = json!(report.triangles);
        object["tiles"] = json!(report.tiles);
        object["tiles_baked"] = json!(report.tiles_baked);
        object["bake_ms"] = json!(milliseconds(report.duration));
        object["index_ms"] = json!(milliseconds(report.index_duration));
        object["stage_ms"] = json!(stages.collect::<Map<_, _>>());
        object["removed"] = removed
            .map(
                |island| json!({ "reason": island.reason.to_string(), "area": island.area, "at": island.at }),
            )
            .collect();
        object["warnings"] = json!(report.warnings);
        object
    }

    fn describe(&self) -> String {
        let report = &self.report;
        let Some((path, counts)) = &self.mesh else {
            let tiles = count(report.tiles, "tile");
            return format!(
                "{}: {tiles} ready in {:.1?}, {} newly baked",
                self.name(),
                report.duration,
                report.tiles_baked
            );
        };
        let mut work = format!("{} in {:.1?}", count(report.triangles, "triangle"), report.duration);
        if report.tiles_baked < report.tiles {
            work += &format!(
                ", with {} of the level's {} from the cache",
                report.tiles - report.tiles_baked,
                count(report.tiles, "tile")
            );
        }
        let mut text = format!("{path}: {counts}\n  baked {work}");
        let mut removed = BTreeMap::<_, (usize, f64)>::new();
        for island in &report.removed {
            let (islands, area) = removed.entry(island.reason).or_default();
            (*islands, *area) = (*islands + 1, *area + island.area);
        }
        for (reason, (islands, area)) in removed {
            text += &format!(
                "\n  removed {}, {area:.1} {}²: {}",
                count(islands, "island"),
                counts.unit,
                cause(reason)
            );
        }
        text
    }
}

fn cause(reason: Removal) -> &'static str {
    match reason {
        Removal::SmallIsland => "smaller than min_island_area",
        Removal::InsideSolid => "inside a solid",
        _ => "out of every seed's reach",
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
