//! A triangle as a tile sees it: in cells, with its plane and its role.

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::AreaId;

use crate::baker::plan::{Plane, Segment, sides};
use crate::baker::window::Window;

/// A triangle of the level, with the area that its names give it.
#[derive(Clone, Copy, Debug)]
pub(in crate::baker) struct Triangle {
    pub corners: [Vec3; 3],
    pub area: AreaId,
}

impl Triangle {
    pub(in crate::baker) fn bits(&self) -> [u32; 10] {
        let mut bits = [self.area.index() as u32; 10];
        for (slot, value) in bits.iter_mut().zip(self.corners.map(|corner| corner.to_array()).as_flattened())
        {
            *slot = value.to_bits();
        }
        bits
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::baker) enum Kind {
    /// Faces up, within the slope limit.
    Floor,
    /// Faces down, within the slope limit.
    Ceiling,
    Steep,
    /// Upright: it has no plane to speak of, and covers no sample.
    Wall,
    /// A side of a volume. It stops an agent only where an unwalkable area lies beside it.
    Fence,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::baker) struct Face {
    pub plane: Plane,
    pub low: f32,
    pub high: f32,
    /// The most that the plane strays, within a cell, from its height at the sample.
    pub spread: f32,
    pub area: AreaId,
    pub kind: Kind,
    pub faces_up: bool,
    /// Wound so that the inside is to the left of each edge, whichever way the face looks.
    pub corners: [Vec3; 3],
}

impl Face {
    /// Gives nothing for a triangle without area.
    pub(in crate::baker) fn new(triangle: &Triangle, window: &Window) -> Option<Self> {
        let [a, b, c] = triangle.corners;
        let normal = (b.as_dvec3() - a.as_dvec3()).cross(c.as_dvec3() - a.as_dvec3());
        let length_squared = normal.length_squared();
        if length_squared == 0.0 {
            return None;
        }
        let faces_up = normal.y > 0.0;
        let kind = match (normal.y * normal.y / length_squared) as f32 {
            upright if upright >= window.least_uprightness && faces_up => Kind::Floor,
            upright if upright >= window.least_uprightness => Kind::Ceiling,
            upright if upright > 1e-6 => Kind::Steep,
            _ => Kind::Wall,
        };
        let corners =
            if faces_up { [a, c, b] } else { [a, b, c] }.map(|corner| window.point_to_cells(corner));
        let (plane, spread) = if kind == Kind::Wall {
            (Plane::default(), f32::INFINITY)
        } else {
            let gradient = normal.xz() * (-f64::from(window.cell_size()) / normal.y);
            let offset = f64::from(a.y) - gradient.dot(corners[0].xz().as_dvec2());
            let plane = Plane { gradient: gradient.as_vec2(), offset: offset as f32 };
            (plane, plane.gradient.abs().element_sum() / 2.0)
        };
        let (low, high) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        Some(Self { plane, low, high, spread, area: triangle.area, kind, faces_up, corners })
    }

    /// One side of a volume, as two faces.
    pub(in crate::baker) fn fence(from: Vec2, to: Vec2, low: f32, high: f32) -> [Self; 2] {
        let [a, b, c, d] =
            [(from, low), (to, low), (to, high), (from, high)].map(|(at, y)| Vec3::new(at.x, y, at.y));
        [[a, b, c], [a, c, d]].map(|corners| Self {
            plane: Plane::default(),
            low,
            high,
            spread: f32::INFINITY,
            area: AreaId::GROUND,
            kind: Kind::Fence,
            faces_up: false,
            corners,
        })
    }

    pub(in crate::baker) fn is_upright(&self) -> bool {
        matches!(self.kind, Kind::Wall | Kind::Fence)
    }

    /// The plane's height, held to the heights that the face really has.
    #[inline]
    pub(in crate::baker) fn height(&self, at: Vec2) -> f32 {
        let height = self.plane.height(at);
        let height = if height < self.low { self.low } else { height };
        if height > self.high { self.high } else { height }
    }

    pub(in crate::baker) fn edges(&self) -> [Segment; 3] {
        let [a, b, c] = self.corners.map(|corner| corner.xz());
        [(a, b), (b, c), (c, a)].map(|(from, to)| Segment { from, to })
    }

    pub(in crate::baker) fn covers(&self, at: Vec2) -> bool {
        self.edges().iter().all(|edge| depth(edge, at) >= 0.0)
    }

    /// The stretch of the line `start + t * along` that lies over the face, and the edge that ends it.
    pub(in crate::baker) fn stretch(&self, start: Vec2, along: Vec2) -> Option<(f32, f32, Segment)> {
        let edges = self.edges();
        let (mut enters, mut leaves, mut exit) = (f32::NEG_INFINITY, f32::INFINITY, edges[0]);
        for edge in edges {
            let (depth, deepening) = (depth(&edge, start), (edge.to - edge.from).perp_dot(along));
            let meets = -depth / deepening;
            if deepening > 0.0 {
                enters = enters.max(meets);
            } else if deepening < 0.0 && meets < leaves {
                (leaves, exit) = (meets, edge);
            } else if deepening == 0.0 && depth < 0.0 {
                return None;
            }
        }
        (enters <= leaves).then_some((enters, leaves, exit))
    }

    /// Adds the outline of the part of the face that lies between two heights above a floor.
    pub(in crate::baker) fn slice(&self, floor: &Plane, low: f32, high: f32, outline: &mut Vec<Segment>) {
        let relative = self.corners.map(|corner| (corner.xz(), corner.y - floor.height(corner.xz())));
        let mut points = [Vec2::ZERO; 6];
        let mut count = 0;
        for ((from, from_height), (to, to_height)) in sides(&relative) {
            if from_height.max(to_height) < low || from_height.min(to_height) > high {
                continue;
            }
            let cut = |height: f32| from + (to - from) * ((height - from_height) / (to_height - from_height));
            let within = |height: f32| (low..=high).contains(&height);
            points[count] = if within(from_height) { from } else { cut(from_height.clamp(low, high)) };
            count += 1;
            if !within(to_height) {
                points[count] = cut(to_height.clamp(low, high));
                count += 1;
            }
        }
        let points = &points[..count];
        if self.is_upright() {
            outline.extend(longest_span(points));
        } else {
            outline.extend(sides(points).map(|(from, to)| Segment { from, to }));
        }
    }
}

/// Positive to the left of an edge, which is moved out a hair so that no point falls between two faces.
fn depth(edge: &Segment, at: Vec2) -> f32 {
    let along = edge.to - edge.from;
    along.perp_dot(at - edge.from) + super::rows::COVER_SLACK * along.abs().element_sum()
}

/// The segment that holds points which lie in a line.
fn longest_span(points: &[Vec2]) -> Option<Segment> {
    let farthest = |from: Vec2| {
        let by_distance = |a: &Vec2, b: &Vec2| a.distance_squared(from).total_cmp(&b.distance_squared(from));
        points.iter().copied().max_by(by_distance)
    };
    let end = farthest(*points.first()?)?;
    let other = farthest(end)?;
    let in_order = end.to_array() <= other.to_array();
    Some(if in_order { Segment { from: end, to: other } } else { Segment { from: other, to: end } })
}
