//! Makes upright prisms of a modelled mesh, by slicing it level.
//!
//! ```text
//!       /\             __
//!      /  \          _|__|_      A sloping side is cut into thin slices.
//!     /    \        |______|
//!     |    |   =>   |      |     Upright sides need only one, and it is exact.
//!     |____|        |______|
//! ```
//!
//! Each slice has the mesh's outline at its middle height. Only the sides count, so a lid or a bottom may be missing.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::rings::{self, MAX_CORNERS};

/// Points this close, in metres, are one. Exporters round far less.
const WELD: f32 = 0.001;
/// A tall mesh that slopes gets thicker slices rather than more than about this many.
const MOST_SLICES: f32 = 64.0;

/// An outline in (x, z), between two heights.
#[derive(Clone, Debug)]
pub(crate) struct Prism {
    pub(crate) ring: Vec<Vec2>,
    pub(crate) bottom: f32,
    pub(crate) top: f32,
}

/// `thinnest` is the slice for a sloping side, and `metre` one metre in the level's unit.
pub(super) fn prisms(triangles: &[[Vec3; 3]], thinnest: f32, metre: f32) -> Result<Vec<Prism>, String> {
    let farthest =
        triangles.as_flattened().iter().fold(0.0, |most, corner| corner.abs().max_element().max(most));
    let weld = (WELD * metre).max(4.0 * f32::EPSILON * farthest);
    let heights = cuts(triangles, thinnest, weld);
    let (mut prisms, mut last_slice) = (Vec::<Prism>::new(), 0);
    for &[bottom, top] in heights.array_windows() {
        let rings = without_holes(outlines(triangles, bottom.midpoint(top), weld)?);
        let is_same = |(prism, ring): (&Prism, &Vec<Vec2>)| {
            prism.top == bottom
                && prism.ring.len() == ring.len()
                && ring.iter().all(|corner| prism.ring.iter().any(|it| it.distance(*corner) <= weld))
        };
        if rings.len() == prisms.len() - last_slice && prisms[last_slice..].iter().zip(&rings).all(is_same) {
            prisms[last_slice..].iter_mut().for_each(|prism| prism.top = top);
        } else {
            last_slice = prisms.len();
            prisms.extend(rings.into_iter().map(|ring| Prism { ring, bottom, top }));
        }
    }
    // A mesh that is put on a floor holds that floor, whatever the rounding.
    for prism in &mut prisms {
        (prism.bottom, prism.top) = (prism.bottom - 2.0 * weld, prism.top + 2.0 * weld);
    }
    if prisms.is_empty() {
        return Err("it is flat, and has no inside; give it some height".into());
    }
    Ok(prisms)
}

/// The heights between slices, from the lowest up: those of the corners, and even steps along sloping faces.
fn cuts(triangles: &[[Vec3; 3]], thinnest: f32, weld: f32) -> Vec<f32> {
    let span =
        |corners: &[Vec3]| corners.iter().fold([f32::MAX, f32::MIN], |[a, b], it| [a.min(it.y), b.max(it.y)]);
    let [low, high] = span(triangles.as_flattened());
    let step = thinnest.max((high - low) / MOST_SLICES);
    let mut heights = Vec::new();
    for triangle @ &[a, b, c] in triangles {
        heights.extend(triangle.map(|corner| corner.y));
        let (normal, [from, to]) = ((b - a).cross(c - a), span(triangle));
        let leans = normal.y.abs() * (to - from) > weld * normal.xz().length();
        let steps = ((from - low) / step).ceil() as u32..((to - low) / step).ceil() as u32;
        heights.extend(steps.filter(|_| leans).map(|count| low + count as f32 * step));
    }
    heights.sort_by(f32::total_cmp);
    heights.dedup_by(|next, kept| *next - *kept <= weld);
    if heights.len() as f32 > 2.0 * MOST_SLICES {
        heights.dedup_by(|next, kept| *next - *kept < step / 2.0);
        heights.extend(Some(high).filter(|&high| heights.last() < Some(&(high - weld))));
    }
    heights
}

/// The rings in which a level plane cuts the mesh. Each is wound as most of its faces say.
fn outlines(triangles: &[[Vec3; 3]], height: f32, weld: f32) -> Result<Vec<Vec<Vec2>>, String> {
    let mut segments: Vec<_> = triangles.iter().filter_map(|triangle| section(triangle, height)).collect();
    segments.sort_by(|a, b| {
        a.map(Vec2::into).partial_cmp(&b.map(<[f32; 2]>::from)).unwrap_or(std::cmp::Ordering::Equal)
    });
    let (mut points, mut tree) = (Vec::new(), RTree::<GeomWithData<[f32; 2], usize>>::new());
    let mut number = |point: Vec2| {
        let known = tree.locate_within_distance(point.into(), weld * weld).map(|it| it.data).min();
        known.unwrap_or_else(|| {
            tree.insert(GeomWithData::new(point.into(), points.len()));
            points.push(point);
            points.len() - 1
        })
    };
    let edges: Vec<[usize; 2]> =
        segments.iter().map(|ends| ends.map(&mut number)).filter(|[a, b]| a != b).collect();
    let cycles =
        cycles(&edges, points.len()).ok_or("its sides have a gap, so it has no inside; close the mesh")?;
    let rings =
        cycles.into_iter().map(|cycle| straightened(cycle.iter().map(|&it| points[it]).collect(), weld));
    let check = |ring: Vec<Vec2>| match ring.len() {
        ..=MAX_CORNERS => {
            rings::simple_ring(ring).map_err(|_| "its sides pass through each other".to_owned())
        }
        count => Err(format!("its outline has {count} corners, and the limit is {MAX_CORNERS}")),
    };
    rings.filter(|ring| ring.len() >= 3).map(check).collect()
}

/// From the edge that goes up through the plane to the one that comes down.
fn section(triangle: &[Vec3; 3], height: f32) -> Option<[Vec2; 2]> {
    let crossing = |rises: bool| {
        let is_wanted = |[from, to]: &[Vec3; 2]| (from.y <= height, to.y > height) == (rises, rises);
        let [from, to] = rings::edges(triangle).find(is_wanted)?;
        let [low, high] = if rises { [from, to] } else { [to, from] };
        Some((low + (high - low) * ((height - low.y) / (high.y - low.y))).xz())
    };
    Some([crossing(true)?, crossing(false)?])
}

/// Walks the edges, and takes off a cycle whenever the walk meets itself. Gives `None` at a dead end.
fn cycles(edges: &[[usize; 2]], point_count: usize) -> Option<Vec<Vec<usize>>> {
    let mut touching = vec![Vec::new(); point_count];
    edges.iter().enumerate().for_each(|(edge, ends)| ends.iter().for_each(|&end| touching[end].push(edge)));
    let (mut is_used, mut place, mut cycles) =
        (vec![false; edges.len()], vec![None; point_count], Vec::new());
    for start in 0..point_count {
        // The points left behind, each with whether the edge from it was taken forwards.
        let (mut walk, mut here) = (Vec::<(usize, bool)>::new(), start);
        loop {
            let beyond = |edge: usize| edges[edge][usize::from(edges[edge][0] == here)];
            let turns_back = |edge: usize| walk.last().is_some_and(|&(before, _)| before == beyond(edge));
            let unused = touching[here].iter().copied().filter(|&edge| !is_used[edge]);
            let Some(edge) = unused.min_by_key(|&edge| (turns_back(edge), edges[edge][0] != here)) else {
                break;
            };
            (is_used[edge], place[here]) = (true, Some(walk.len()));
            walk.push((here, edges[edge][0] == here));
            here = beyond(edge);
            if let Some(first) = place[here] {
                let forwards = walk[first..].iter().filter(|(_, is_forwards)| *is_forwards).count();
                let mut cycle: Vec<_> = walk.drain(first..).map(|(point, _)| point).collect();
                cycle.iter().for_each(|&point| place[point] = None);
                if 2 * forwards < cycle.len() {
                    cycle.reverse();
                }
                cycles.push(cycle);
            }
        }
        if !walk.is_empty() {
            return None;
        }
    }
    Some(cycles)
}

/// Drops the points that the diagonals of flat sides leave along an outline.
fn straightened(mut ring: Vec<Vec2>, weld: f32) -> Vec<Vec2> {
    // The point furthest from the first is surely a corner.
    let first = ring[0];
    let corner = (0..ring.len()).max_by(|&a, &b| ring[a].distance(first).total_cmp(&ring[b].distance(first)));
    ring.rotate_left(corner.unwrap_or(0));
    let mut kept = vec![ring[0]];
    for [point, next] in rings::edges(&ring).skip(1) {
        let last = kept[kept.len() - 1];
        if (next - last).perp_dot(point - last).abs() > weld / 2.0 * next.distance(last) {
            kept.push(point);
        }
    }
    kept
}

/// A ring inside another that is wound the other way is a hole. A prism has none, so such a ring becomes triangles.
fn without_holes(mut rings: Vec<Vec<Vec2>>) -> Vec<Vec<Vec2>> {
    rings.sort_by(|a, b| rings::doubled_area(b).abs().total_cmp(&rings::doubled_area(a).abs()));
    let mut shapes = Vec::<Vec<Vec<Vec2>>>::new();
    for ring in rings {
        let holds = |outer: &[Vec2]| ring.iter().all(|&corner| rings::holds(outer, corner));
        let is_opposite = |outer: &[Vec2]| rings::doubled_area(outer) * rings::doubled_area(&ring) < 0.0;
        match shapes.iter_mut().rfind(|shape| is_opposite(&shape[0]) && holds(&shape[0])) {
            Some(shape) => shape.push(ring),
            None => shapes.push(vec![ring]),
        }
    }
    shapes.into_iter().flat_map(|shape| if shape.len() == 1 { shape } else { triangulated(&shape) }).collect()
}

/// The first ring is the outline, and the others are holes.
fn triangulated(shape: &[Vec<Vec2>]) -> Vec<Vec<Vec2>> {
    let (corners, mut indices) = (shape.concat(), Vec::<u32>::new());
    let holes: Vec<u32> =
        (1..shape.len()).map(|hole| shape[..hole].iter().map(|it| it.len() as u32).sum()).collect();
    earcut::Earcut::new().earcut(corners.iter().map(|it| it.as_dvec2().to_array()), &holes, &mut indices);
    let triangles = indices.chunks(3).map(|ear| Vec::from_iter(ear.iter().map(|&it| corners[it as usize])));
    triangles.filter(|triangle| rings::doubled_area(triangle) != 0.0).collect()
}
