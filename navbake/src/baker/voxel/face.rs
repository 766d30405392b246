//! A triangle as a tile sees it: in cells, with its plane and its role.

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use navquery::AreaId;

use crate::baker::plan::{self, Plane, Segment, least, most};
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
    #[inline]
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
        let (second, third) = if faces_up { (c, b) } else { (b, c) };
        let corners = [window.point_in_cells(a), window.point_in_cells(second), window.point_in_cells(third)];
        let (plane, spread) = if kind == Kind::Wall {
            (Plane::default(), f32::INFINITY)
        } else {
            let gradient = normal.xz() * (-f64::from(window.cell_size()) / normal.y);
            let offset = f64::from(a.y) - gradient.dot(corners[0].xz().as_dvec2());
            let plane = Plane { gradient: gradient.as_vec2(), offset: offset as f32 };
            (plane, plane.gradient.abs().element_sum() / 2.0)
        };
        let (low, high) = (least(least(a.y, b.y), c.y), most(most(a.y, b.y), c.y));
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
        least(most(self.plane.height(at), self.low), self.high)
    }

    #[inline(always)]
    pub(super) fn edges(&self) -> Edges {
        let [a, b, c] = self.corners;
        let (x, z) = (Vec3A::new(a.x, b.x, c.x), Vec3A::new(a.z, b.z, c.z));
        Edges { x, z, along_x: x.yzx() - x, along_z: z.yzx() - z }
    }

    pub(in crate::baker) fn edge(&self, index: usize) -> Segment {
        Segment::new(self.corners[index].xz(), self.corners[(index + 1) % 3].xz())
    }

    pub(in crate::baker) fn covers(&self, at: Vec2) -> bool {
        self.edges().depths(at).cmpge(Vec3A::ZERO).all()
    }

    /// The stretch of the line `start + t * along` that lies over the face, and the edge that ends it.
    #[inline]
    pub(in crate::baker) fn stretch(&self, start: Vec2, along: Vec2) -> Option<(f32, f32, usize)> {
        let (edges, zero) = (self.edges(), Vec3A::ZERO);
        let (depths, deepening) = (edges.depths(start), edges.along_x * along.y - edges.along_z * along.x);
        let meetings = -depths / deepening;
        let enters = Vec3A::select(deepening.cmpgt(zero), meetings, Vec3A::NEG_INFINITY).max_element();
        let exits = Vec3A::select(deepening.cmplt(zero), meetings, Vec3A::INFINITY);
        let leaves = exits.min_element();
        let exit = exits.cmpeq(Vec3A::splat(leaves)).bitmask().trailing_zeros() as usize;
        let passes_by = (deepening.cmpeq(zero) & depths.cmplt(zero)).any();
        ((enters <= leaves) & !passes_by).then_some((enters, leaves, exit))
    }

    /// Follows from the face's shape alone. Floors sort first, and from the top down.
    #[inline]
    pub(super) fn rank(&self) -> u32 {
        let sum = self.corners[0] + self.corners[1] + self.corners[2];
        let mixed = sum.x.to_bits() ^ sum.y.to_bits().rotate_left(11) ^ sum.z.to_bits().rotate_left(22);
        let depth = (512.0 - sum.y) as i32 as u32 % 2048;
        u32::from(self.kind != Kind::Floor) << 31 | depth << 20 | mixed.wrapping_mul(0x9E37_79B1) >> 12
    }

    /// All that tells one face from another.
    pub(super) fn identity(&self) -> impl Ord + use<> {
        let bits = |values: [f32; 3]| values.map(f32::to_bits);
        let plane = self.plane.gradient.extend(self.plane.offset);
        (
            self.corners.map(|corner| bits(corner.into())),
            bits(plane.into()),
            self.kind as u8,
            self.faces_up,
            self.area,
        )
    }

    /// Adds the outline of the part of the face that lies between two heights above a floor.
    pub(in crate::baker) fn slice(&self, floor: &Plane, low: f32, high: f32, outline: &mut Vec<Segment>) {
        let lift = |corner: Vec3| (corner.xz(), corner.y - floor.height(corner.xz()));
        let (a, b, c) = (lift(self.corners[0]), lift(self.corners[1]), lift(self.corners[2]));
        let (mut points, mut count) = ([Vec2::ZERO; 6], 0);
        for &((from, from_height), (to, to_height)) in &[(a, b), (b, c), (c, a)] {
            if most(from_height, to_height) < low || least(from_height, to_height) > high {
                continue;
            }
            let cut = |height: f32| from + (to - from) * ((height - from_height) / (to_height - from_height));
            let (start, end) = (least(most(from_height, low), high), least(most(to_height, low), high));
            points[count] = if start == from_height { from } else { cut(start) };
            count += 1;
            if end != to_height {
                points[count] = cut(end);
                count += 1;
            }
        }
        match &points[..count] {
            [] => {}
            points if self.is_upright() => outline.push(longest_span(points)),
            points => outline.extend(plan::sides(points).map(|(from, to)| Segment::new(from, to))),
        }
    }
}

/// A face's three edges side by side in vector lanes: where each starts, and the way to its end.
pub(super) struct Edges {
    pub x: Vec3A,
    pub z: Vec3A,
    pub along_x: Vec3A,
    pub along_z: Vec3A,
}

impl Edges {
    /// Positive to the left of each edge, which is moved out a hair so that no point falls between two faces.
    #[inline(always)]
    fn depths(&self, at: Vec2) -> Vec3A {
        let slack = super::rows::COVER_SLACK * (self.along_x.abs() + self.along_z.abs());
        self.along_x * (at.y - self.z) - self.along_z * (at.x - self.x) + slack
    }
}

/// The segment that holds points which lie in a line: one diagonal of their box.
fn longest_span(points: &[Vec2]) -> Segment {
    let [low, high] = plan::bounds(points.iter().copied());
    let middle = low.midpoint(high);
    let slant: f32 = points.iter().map(|&point| (point - middle).element_product()).sum();
    if slant >= 0.0 { Segment::new(low, high) } else { Segment::new(low.with_y(high.y), high.with_y(low.y)) }
}
