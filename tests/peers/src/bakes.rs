//! From triangles in memory to a finished mesh.

use anyhow::Result;
use navbake::Settings;

use crate::recast::{Recast, Regions};
use crate::rerecast_peer;
use crate::subject::{Subject, best, timed};
use crate::table::{Heading, Table, ratio, time};

pub const HEADING: Heading = Heading {
    title: "Baking",
    columns: &["Level", "Baker", "Time", "Time over navbake's", "Polygons", "Bytes", "Failed tiles"],
};

pub struct Baked {
    pub seconds: f64,
    pub polygons: usize,
    /// `None` for a baker with no stored form.
    pub bytes: Option<usize>,
    pub failed_tiles: usize,
}

pub fn measure(subject: &Subject, table: &mut Table) -> Result<()> {
    let seconds = |baked: &Baked| baked.seconds;
    let mut recast = Recast::start()?;
    let bakes = [
        ("navbake", best(|| ours(subject), seconds)?),
        ("Recast", best(|| recast.bake(&subject.tiling, Regions::Watershed), seconds)?),
        ("Recast, monotone", best(|| recast.bake(&subject.tiling, Regions::Monotone), seconds)?),
        ("rerecast", best(|| Ok(rerecast_peer::bake(&subject.tiling)), seconds)?),
    ];
    for (baker, baked) in &bakes {
        let slower = ratio(baked.seconds / bakes[0].1.seconds);
        let bytes = baked.bytes.map_or(String::new(), |bytes| bytes.to_string());
        table.add(&[
            &subject.name,
            baker,
            &time(baked.seconds),
            &slower,
            &baked.polygons,
            &bytes,
            &baked.failed_tiles,
        ]);
    }
    Ok(())
}

pub fn ours(subject: &Subject) -> Result<Baked> {
    let (bake, seconds) = timed(|| navbake::bake(&subject.level, &Settings::default()));
    let mesh = bake?.mesh;
    Ok(Baked { seconds, polygons: mesh.polygon_count(), bytes: Some(mesh.to_bytes().len()), failed_tiles: 0 })
}
