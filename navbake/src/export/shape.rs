//! Lines and triangles to draw, with +Y up. Viewers draw lines one pixel wide, so whatever must
//! stand out is a tube.

use std::f32::consts::TAU;

use glam::{BVec3, Vec3, Vec3Swizzles};
use navquery::Polygon;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topology {
    Lines,
    Triangles,
}

pub(super) struct Shape {
    pub(super) topology: Topology,
    pub(super) points: Vec<Vec3>,
    pub(super) indices: Vec<u32>,
}

impl Shape {
    pub(super) fn lines(lines: impl IntoIterator<Item = [Vec3; 2]>) -> Self {
        Self::unindexed(Topology::Lines, lines.into_iter().flatten().collect())
    }

    pub(super) fn triangles(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        Self::unindexed(Topology::Triangles, triangles.into_iter().flatten().collect())
    }

    /// The ground of these polygons, with its height detail.
    pub(super) fn surface<'a>(polygons: impl IntoIterator<Item = Polygon<'a>>) -> Self {
        Self::triangles(polygons.into_iter().flat_map(Polygon::triangles))
    }

    /// Level squares, facing up.
    pub(super) fn squares(centres: &[Vec3], side: f32) -> Self {
        let corners =
            [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)].map(|(x, z)| Vec3::new(x, 0.0, z) * side);
        let points = centres.iter().flat_map(|&centre| corners.map(|corner| centre + corner));
        let indices =
            (0..centres.len() as u32).flat_map(|square| [0, 1, 2, 0, 2, 3].map(|corner| 4 * square + corner));
        Self::indexed(points.collect(), indices.collect())
    }

    pub(super) fn indexed(points: Vec<Vec3>, indices: Vec<u32>) -> Self {
        Self { topology: Topology::Triangles, points, indices }
    }

    fn unindexed(topology: Topology, points: Vec<Vec3>) -> Self {
        Self { topology, indices: (0..points.len() as u32).collect(), points }
    }

    /// The same shape a little higher, clear of the surface that it lies on.
    pub(super) fn lifted(mut self, height: f32) -> Self {
        self.points.iter_mut().for_each(|point| point.y += height);
        self
    }
}

/// The side of a cone, cut off at each end where it has the radius given.
fn frustum(
    (from, from_radius): (Vec3, f32),
    (to, to_radius): (Vec3, f32),
) -> impl Iterator<Item = [Vec3; 3]> {
    const SIDES: u8 = 10;
    let (across, along) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
    let spoke = move |side: u8| {
        let (sine, cosine) = libm::sincosf(TAU * f32::from(side % SIDES) / f32::from(SIDES));
        across * cosine + along * sine
    };
    (0..SIDES).flat_map(move |side| {
        let [a, b] = [side, side + 1].map(|side| from + spoke(side) * from_radius);
        let [d, c] = [side, side + 1].map(|side| to + spoke(side) * to_radius);
        [[a, b, c], [a, c, d]]
    })
}

/// A solid of revolution through `(centre, radius)` rings.
fn turned(rings: &[(Vec3, f32)]) -> Vec<[Vec3; 3]> {
    rings.windows(2).flat_map(|pair| frustum(pair[0], pair[1])).collect()
}

pub(super) fn tube(points: &[Vec3], radius: f32) -> Vec<[Vec3; 3]> {
    turned(&points.iter().map(|&point| (point, radius)).collect::<Vec<_>>())
}

/// A cone whose tip is at `tip`, pointing away from `behind`.
pub(super) fn arrow_head(behind: Vec3, tip: Vec3, length: f32) -> Vec<[Vec3; 3]> {
    let back = (behind - tip).normalize_or(Vec3::Y) * length;
    turned(&[(tip + back * 1.05, 0.0), (tip + back, length * 0.4), (tip, 0.0)])
}

/// An upright body with blunt ends, standing on the origin.
pub(super) fn pawn(radius: f32, height: f32) -> Vec<[Vec3; 3]> {
    let profile = [(0.0, 0.0), (0.02, 0.8), (0.1, 1.0), (0.85, 1.0), (0.96, 0.6), (1.0, 0.0)];
    turned(&profile.map(|(up, out)| (Vec3::Y * height * up, radius * out)))
}

/// Points on a parabola from one point to another, which rises `rise` above the line between them.
pub(super) fn arc(from: Vec3, to: Vec3, rise: f32) -> Vec<Vec3> {
    const STEPS: u8 = 12;
    let shares = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
    shares.map(|share| from.lerp(to, share) + Vec3::Y * (4.0 * rise * share * (1.0 - share))).collect()
}

/// From a link's middle line to one of its sides.
pub(super) fn half_width([from, to]: [Vec3; 2], width: f32) -> Vec3 {
    (to - from).cross(Vec3::Y).normalize_or_zero() * (width / 2.0)
}

/// An edge of a polygon, laid on its ground. It is cut in halves only where the ground bends.
pub(super) fn draped(polygon: Polygon, ends: [Vec3; 2], metre: f32) -> Vec<[Vec3; 2]> {
    const MOST_CUTS: u8 = 7;
    let mut lines = Vec::new();
    let mut pending = vec![(ends, 0)];
    while let Some(([from, to], cuts)) = pending.pop() {
        let straight = [0.25, 0.5, 0.75].map(|share| from.lerp(to, share));
        let ground = straight.map(|point| point.with_y(polygon.height_at(point.xz())));
        if cuts < MOST_CUTS
            && straight.iter().zip(ground).any(|(point, on)| (point.y - on.y).abs() > 0.01 * metre)
        {
            pending.extend([([ground[1], to], cuts + 1), ([from, ground[1]], cuts + 1)]);
        } else {
            lines.push([from, to]);
        }
    }
    lines
}

pub(super) fn box_edges([min, max]: [Vec3; 2]) -> impl Iterator<Item = [Vec3; 2]> {
    let corner = move |bits: u8| Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), max, min);
    let steps = (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, bits | axis)));
    steps.filter(|(from, to)| from != to).map(move |(from, to)| [corner(from), corner(to)])
}
