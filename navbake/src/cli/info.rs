//! `navbake info`: what a mesh holds.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use glam::DVec3;
use navquery::NavMesh;
use serde::Serialize;

use crate::numbers::{self, count, show, show_point};
use crate::{console, storage};

/// Automatic links run to thousands. `--json` lists them all.
const MOST_LINKS_LISTED: usize = 20;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .nav file
    mesh: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The figures that `info`, `bake` and `import` all give.
#[derive(Serialize)]
pub(crate) struct Counts {
    polygons: usize,
    area: f64,
    islands: usize,
    tiles: usize,
    pub(crate) unit: String,
}

impl Counts {
    pub(crate) fn of(mesh: &NavMesh) -> Self {
        Self {
            polygons: mesh.polygon_count(),
            area: mesh.surface_area(),
            islands: mesh.island_count(),
            tiles: mesh.tile_count(),
            unit: mesh.unit().to_string(),
        }
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (polygons, tiles) = (count(self.polygons, "polygon"), count(self.tiles, "tile"));
        write!(
            formatter,
            "{polygons} in {tiles}, {:.1} {}², {}",
            self.area,
            self.unit,
            count(self.islands, "island")
        )
    }
}

#[derive(Serialize)]
struct Info<'a> {
    #[serde(flatten)]
    counts: Counts,
    up: String,
    origin: DVec3,
    bounds: Option<[DVec3; 2]>,
    areas: Vec<AreaInfo<'a>>,
    links: Vec<LinkInfo<'a>>,
    /// The text of a settings file.
    settings: &'a str,
}

#[derive(Serialize)]
struct AreaInfo<'a> {
    name: &'a str,
    cost: f32,
    area: f64,
}

#[derive(Serialize)]
struct LinkInfo<'a> {
    name: &'a str,
    id: u64,
    from: DVec3,
    to: DVec3,
    one_way: bool,
    cost: Option<f32>,
    area: &'a str,
    attached: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let mesh = storage::load_mesh(&arguments.mesh)?;
    let info = Info {
        counts: Counts::of(&mesh),
        up: mesh.up().to_string(),
        origin: mesh.origin(),
        bounds: mesh.bounds().map(|[min, max]| [min, max].map(|corner| numbers::to_level(&mesh, corner))),
        areas: areas(&mesh),
        links: links(&mesh),
        settings: mesh.settings_text(),
    };
    if arguments.json { console::print_json(&info) } else { console::print(describe(&info)) }?;
    Ok(ExitCode::SUCCESS)
}

fn areas(mesh: &NavMesh) -> Vec<AreaInfo<'_>> {
    let mut areas: Vec<_> =
        mesh.areas().iter().map(|area| AreaInfo { name: &area.name, cost: area.cost, area: 0.0 }).collect();
    for (_, polygon) in mesh.polygons() {
        areas[polygon.area().index()].area += polygon.surface_area();
    }
    areas
}

fn links(mesh: &NavMesh) -> Vec<LinkInfo<'_>> {
    let links = mesh.links().iter().enumerate().map(|(index, link)| LinkInfo {
        name: &link.name,
        id: link.id,
        from: numbers::to_level(mesh, link.from),
        to: numbers::to_level(mesh, link.to),
        one_way: link.one_way,
        cost: link.cost,
        area: &mesh.areas()[link.area.index()].name,
        attached: mesh.link_ends(index).iter().all(Option::is_some),
    });
    links.collect()
}

fn describe(info: &Info) -> String {
    let mut lines = vec![info.counts.to_string()];
    lines.extend(
        info.bounds
            .map(|[min, max]| format!("from {} to {}, {} up", show_point(min), show_point(max), info.up)),
    );
    lines.push(format!("\n{}:", count(info.areas.len(), "area")));
    for area in &info.areas {
        lines.push(format!(
            "  {}: cost {}, {:.1} {}²",
            console::one_line(area.name),
            area.cost,
            area.area,
            info.counts.unit
        ));
    }
    if !info.links.is_empty() {
        lines.push(format!("\n{}:", count(info.links.len(), "link")));
    }
    lines.extend(info.links.iter().take(MOST_LINKS_LISTED).map(describe_link));
    if info.links.len() > MOST_LINKS_LISTED {
        lines.push("  ... --json lists them all".into());
    }
    if !info.settings.is_empty() {
        lines.push(format!("\nsettings:\n{}", info.settings.trim_end()));
    }
    lines.join("\n")
}

fn describe_link(link: &LinkInfo) -> String {
    let arrow = if link.one_way { "->" } else { "<->" };
    let cost = link.cost.map_or(String::new(), |cost| format!(", cost {}", show(cost)));
    let fault = if link.attached { "" } else { ", off the mesh" };
    let (from, to) = (show_point(link.from), show_point(link.to));
    format!(
        "  {} (id {}): {from} {arrow} {to}, {}{cost}{fault}",
        console::one_line(link.name),
        link.id,
        console::one_line(link.area)
    )
}
