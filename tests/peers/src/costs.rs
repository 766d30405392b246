//! Paths through a town with roads, mud and ponds, which both bakers are given as boxes.

use std::fmt::Write;

use anyhow::{Context, Result};
use fastrand::Rng;
use glam::{Vec2, Vec3Swizzles, vec2};
use navbake::Settings;
use navquery::{Filter, Method, Search};
use navtests::levels;

use crate::paths::{self, Answers};
use crate::recast::{Recast, Regions, Zone};
use crate::table::{Heading, Table};
use crate::tiling::Tiling;

pub const HEADING: Heading =
    Heading { title: "Paths among areas with costs", columns: paths::HEADING.columns };

const SIDE: f32 = 300.0;
const AREAS: [&str; 3] = ["mud", "pond", "road"];
const BAKED_COSTS: [f32; 3] = [3.0, 10.0, 0.5];
const QUERY_COSTS: [f32; 3] = [0.8, 4.0, 1.5];

pub fn measure(seed: u64, table: &mut Table, excesses: &mut Table) -> Result<()> {
    let (scene, zones) = (levels::town(seed, SIDE.into()), zones(seed));
    let mesh = navbake::bake(&scene.level(), &settings(&zones)?)?.mesh;
    let (mut detour, mut search) = (Recast::start()?, Search::new());
    detour.bake_zoned(&Tiling::new(&scene.triangles().collect::<Vec<_>>()), Regions::Watershed, &zones)?;
    let pairs = paths::draw_pairs(&mesh, &mut detour, seed)?;

    let mut changed = Filter::default();
    for (name, cost) in AREAS.into_iter().zip(QUERY_COSTS) {
        changed.set_cost(mesh.area_named(name).context(name)?, cost)?;
    }
    for (name, costs, filter) in
        [("baked costs", BAKED_COSTS, Filter::default()), ("query's costs", QUERY_COSTS, changed)]
    {
        let baseline = Answers::best(|| detour.find_paths_at(&pairs, &costs))?;
        baseline.add_row(table, name, "Detour", &baseline);
        for method in [Method::Fast, Method::Shortest] {
            let answers =
                Answers::best(|| paths::find_filtered(&mesh, &mut search, &pairs, method, &filter))?;
            answers.add_row(table, name, &format!("navquery, {method}"), &baseline);
        }
        paths::add_excess(excesses, name, &mesh, &pairs, &filter)?;
    }
    Ok(())
}

/// Patches of mud, then ponds, then roads over both.
fn zones(seed: u64) -> Vec<Zone> {
    let mut random = Rng::with_seed(seed);
    let zone = |area: u8| {
        let [middle, shares] = [(); 2].map(|()| vec2(random.f32(), random.f32()));
        let half = match AREAS[usize::from(area) - 1] {
            "road" if random.bool() => vec2(40.0 + 30.0 * shares.x, 2.0),
            "road" => vec2(2.0, 40.0 + 30.0 * shares.x),
            _ => 5.0 + 12.0 * shares,
        };
        let at = |corner: Vec2, height: f32| corner.extend(height).xzy();
        Zone { area, corners: [at(SIDE * middle - half, -20.0), at(SIDE * middle + half, 20.0)] }
    };
    [&[1; 25][..], &[2; 12], &[3; 14]].concat().into_iter().map(zone).collect()
}

fn settings(zones: &[Zone]) -> Result<Settings> {
    let mut text = String::new();
    for (name, cost) in AREAS.into_iter().zip(BAKED_COSTS) {
        writeln!(text, "areas.{name}.cost = {cost}")?;
    }
    for &Zone { area, corners: [min, max] } in zones {
        let name = AREAS[usize::from(area) - 1];
        writeln!(text, "[[volumes]]\narea = '{name}'\nbox = {{ min = {min}, max = {max} }}")?;
    }
    Ok(Settings::from_toml(&text)?)
}
