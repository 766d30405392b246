//! The flags that shape a query: its search, its filter and the obstacles in its way.

use anyhow::{Context, Result};
use navquery::{AreaId, Filter, Method, NavMesh, PathOptions, Reach};

use crate::{numbers, obstacles::ObstacleFlags};

#[derive(clap::Args)]
#[command(next_help_heading = "Query")]
pub(super) struct QueryFlags {
    /// Which search to use
    #[arg(long, value_name = "NAME", default_value = "fast")]
    search: SearchName,
    /// Give an area another cost; may repeat
    #[arg(long, value_name = "AREA=COST", value_parser = area_cost)]
    cost: Vec<(String, f64)>,
    /// Keep out of an area, and off its links; may repeat
    #[arg(long, value_name = "AREA")]
    avoid: Vec<String>,
    /// If the goal cannot be reached, go as near to it as can be
    #[arg(long)]
    partial: bool,
    /// Add points wherever the ground's slope changes
    #[arg(long)]
    follow_ground: bool,
    /// Keep this much further from walls where there is room, and to the middle where there is not
    #[arg(long, value_name = "LENGTH", default_value_t = 0.0, value_parser = length, hide_default_value = true)]
    margin: f32,
    /// How far from an end the mesh may be [default: 1 m each way]
    #[arg(long, value_name = "ACROSS,BELOW,ABOVE", value_parser = reach)]
    snap: Option<Reach>,
    #[command(flatten)]
    pub(super) obstacles: ObstacleFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SearchName {
    /// Within 5% of the cheapest path, and usually 0.5%; less close where area costs differ
    Fast,
    /// The exact shortest path; nearly always within 2% of the cheapest where area costs differ
    Shortest,
}

impl QueryFlags {
    pub(super) fn options(&self) -> PathOptions {
        let mut options = PathOptions::default().partial(self.partial).follow_ground(self.follow_ground);
        (options.reach, options.margin) = (self.snap, self.margin);
        options.method(match self.search {
            SearchName::Fast => Method::Fast,
            SearchName::Shortest => Method::Shortest,
        })
    }

    pub(super) fn filter(&self, mesh: &NavMesh) -> Result<Filter> {
        let mut filter = Filter::default();
        for (name, cost) in &self.cost {
            filter.set_cost(area(mesh, name)?, *cost as f32).with_context(|| format!("--cost {name}"))?;
        }
        for name in &self.avoid {
            filter.exclude(area(mesh, name)?);
        }
        Ok(filter)
    }
}

fn area(mesh: &NavMesh, name: &str) -> Result<AreaId> {
    mesh.area_named(name).with_context(|| {
        let known: Vec<_> = mesh.areas().iter().map(|area| area.name.as_str()).collect();
        format!("the mesh has no area `{name}`; it has `{}`", known.join("`, `"))
    })
}

fn area_cost(text: &str) -> Result<(String, f64), String> {
    let (name, cost) = text.rsplit_once('=').ok_or("expected an area's name, `=` and a cost")?;
    Ok((name.trim().to_owned(), numbers::finite(cost)?))
}

fn length(text: &str) -> Result<f32, String> {
    Some(numbers::finite(text)? as f32).filter(|&it| it >= 0.0).ok_or_else(|| "it is below 0".into())
}

fn reach(text: &str) -> Result<Reach, String> {
    let [across, below, above] = numbers::list(text)?.map(|distance| distance as f32);
    if across.min(below).min(above) < 0.0 {
        return Err("a distance is below 0".into());
    }
    Ok(Reach::new(across, below, above))
}
