//! Exact any-angle search beside the `polyanya` crate. That wants one flat floor with no seams, so it
//! makes the polygons, and navquery imports the very same ones.

use std::f32::consts::PI;

use anyhow::Result;
use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use navquery::{AreaId, MeshBuilder, Method, NavMesh, Search};

use crate::paths::{self, Answers};
use crate::subject::{random_point, timed};
use crate::table::{Heading, Table};

pub const HEADING: Heading = Heading {
    title: "Exact shortest paths on the same polygons",
    columns: &["Level", "Pairs", "Search", "Time a path", "Speed-up", "Mean length over polyanya's"],
};

/// Each wall has a square plot of this side to itself.
const PLOT: f32 = 12.0;

pub fn measure(seed: u64, table: &mut Table) -> Result<()> {
    let mut random = Rng::with_seed(seed);
    for side in [8, 32] {
        let theirs = walls(side, &mut random);
        let (ours, mut search) = (import(&theirs.layers[0])?, Search::new());
        let pairs: Vec<_> = (0..300).map(|_| [(); 2].map(|()| random_point(&ours, &mut random))).collect();
        let length = |[start, goal]: &[Vec3; 2]| theirs.path(start.xz(), goal.xz()).map(|path| path.length);
        let baseline = Answers::best(|| {
            let (lengths, seconds) = timed(|| pairs.iter().map(length).collect());
            Ok(Answers { seconds, lengths })
        })?;
        let answers = Answers::best(|| paths::find(&ours, &mut search, &pairs, Method::Shortest))?;
        let level = format!("{} walls", side * side);
        baseline.add_row(table, &level, "polyanya", &baseline);
        answers.add_row(table, &level, "navquery, shortest", &baseline);
    }
    Ok(())
}

fn walls(side: u16, random: &mut Rng) -> polyanya::Mesh {
    let square = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
    let mut floor =
        polyanya::Triangulation::from_outer_edges(&square.map(|corner| corner * PLOT * f32::from(side)));
    for plot in 0..side * side {
        let centre = (vec2((plot / side).into(), (plot % side).into()) + 0.5) * PLOT;
        let (size, turn) = (vec2(2.0 + 9.0 * random.f32(), 1.0), Vec2::from_angle(PI * random.f32()));
        floor.add_obstacle(square.map(|corner| centre + turn.rotate((corner - 0.5) * size)));
    }
    let mut mesh = floor.as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

fn import(layer: &polyanya::Layer) -> Result<NavMesh> {
    let vertices: Vec<_> = layer.vertices.iter().map(|vertex| vertex.coords.extend(0.0).xzy()).collect();
    let faces = layer.polygons.iter().map(|polygon| (&polygon.vertices, AreaId::GROUND));
    Ok(MeshBuilder::untiled().import(&vertices, faces)?.build()?)
}
