//! Drops and jumps found in the level.
//!
//! Points along the mesh's boundary are tried in parallel against the source triangles, more densely
//! than links are wanted so that a small landing is not missed. The finds are then thinned to the spacing.

mod leap;

use glam::{Vec3, Vec3Swizzles};
use navquery::{Link, NavMesh, Wall};
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::level::{Level, Recipe, Scenery};
use leap::{Finder, Kind, Leap};

/// How many points are tried for each link's worth of edge.
const TRIES_PER_SPACING: f32 = 3.0;

/// One-way links from the ledges of `mesh`, in an order that depends on the mesh alone.
pub(crate) fn find(level: &Level, recipe: &Recipe, mesh: &NavMesh) -> Vec<Link> {
    let allowed = recipe.auto_links.filter(|limits| limits.drop_height > 0.0 || limits.jump_distance > 0.0);
    let Some(limits) = allowed else { return Vec::new() };
    let scenery = Scenery::new(level, recipe);
    let finder = Finder { scenery: &scenery, mesh, limits };
    let walls: Vec<Wall> = mesh.walls().collect();
    let found: Vec<Leap> = walls.par_iter().flat_map_iter(|wall| along(wall, &finder)).collect();
    let link = |leap: Leap| {
        let (name, area) = match leap.kind {
            Kind::Drop => ("drop", limits.drop_area),
            Kind::Jump => ("jump", limits.jump_area),
        };
        let mut link = Link::new(name, recipe.up.from_y_up(leap.from), recipe.up.from_y_up(leap.to));
        (link.one_way, link.area) = (true, area);
        recipe.walkable[area.index()].then_some(link)
    };
    thin(found, limits.spacing).into_iter().filter_map(link).collect()
}

fn along(wall: &Wall, finder: &Finder) -> Vec<Leap> {
    let [from, to] = [wall.from, wall.to].map(|end| finder.mesh.up().to_y_up(end));
    let outward = (to - from).cross(Vec3::Y).normalize_or_zero();
    let tries = (from.xz().distance(to.xz()) * TRIES_PER_SPACING / finder.limits.spacing).ceil();
    let points = (0..tries as u32).map(|n| from.lerp(to, (n as f32 + 0.5) / tries));
    points.flat_map(|point| finder.leaps_from(point, outward)).flatten().collect()
}

/// Keeps each leap unless a kept one already does its job.
fn thin(found: Vec<Leap>, spacing: f32) -> Vec<Leap> {
    // Tries lie up to a third of the spacing apart, so this leaves the spacing on average.
    let near = spacing * (1.0 - 0.5 / TRIES_PER_SPACING);
    let mut kept: Vec<Leap> = Vec::new();
    let mut starts = RTree::<GeomWithData<[f32; 3], usize>>::new();
    for leap in found {
        let is_alike = |other: &Leap| {
            (other.kind, other.islands) == (leap.kind, leap.islands) && other.to.distance(leap.to) < near
        };
        if !starts
            .locate_within_distance(leap.from.into(), near * near)
            .any(|start| is_alike(&kept[start.data]))
        {
            starts.insert(GeomWithData::new(leap.from.into(), kept.len()));
            kept.push(leap);
        }
    }
    kept
}
