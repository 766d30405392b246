//! The definition of the mesh, worked out slowly from the source triangles. It shares nothing with the baker.
//!
//! Sampling cannot find an edge exactly, so there are two answers, and the mesh must lie between them: `walk` says
//! where the agent may be able to stand, and `survey` where it surely can.

pub(crate) mod survey;
pub(crate) mod walk;

use std::f64::consts::PI;

use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};

pub(crate) const CLIMB: f64 = 0.4;
pub(crate) const HEIGHT: f64 = 1.8;
/// Heights this near to a limit may go either way.
const DOUBT: f64 = 0.006;
/// The side of the squares into which triangles are sorted, and how far beyond its own each is listed.
const SQUARE: f64 = 0.125;
const OVERLAP: f64 = 0.06;
/// The squares reach this many each way from the origin.
const SQUARES: i32 = 96;

type Triangle = [DVec3; 3];
/// A square's triangles, and those of them that are not upright, with the height of their unit normals.
type Square = (Vec<Triangle>, Vec<(Triangle, f64)>);

pub(crate) struct Oracle {
    squares: Vec<Square>,
    pub radius: f64,
    max_gap: f64,
}

/// Where an upright line meets a face.
#[derive(Clone, Copy)]
struct Hit {
    height: f64,
    /// The height of the face's unit normal.
    upness: f64,
}

impl Hit {
    fn is_floor(self) -> bool {
        self.upness > 0.707
    }
}

impl Oracle {
    pub(crate) fn new(triangles: impl Iterator<Item = [Vec3; 3]>, radius: f64, max_gap: f64) -> Self {
        let mut squares = vec![(Vec::new(), Vec::new()); (4 * SQUARES * SQUARES) as usize];
        for [a, b, c] in triangles.map(|triangle| triangle.map(|corner| corner.as_dvec3())) {
            let [low, high] =
                [a.min(b).min(c) - OVERLAP, a.max(b).max(c) + OVERLAP].map(|it| square(it.xz()));
            for cell in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| IVec2::new(x, z))) {
                let middle = (cell.as_dvec2() + 0.5) * SQUARE;
                let is_beside = |[from, to, apex]: Triangle| {
                    let across = (to - from).xz().perp().normalize_or_zero();
                    let [inward, aside] = [apex.xz(), middle].map(|it| across.dot(it - from.xz()));
                    (aside - aside.clamp(inward.min(0.0), inward.max(0.0))).abs()
                        > 0.71 * SQUARE + 1.42 * OVERLAP
                };
                if ![[a, b, c], [b, c, a], [c, a, b]].into_iter().any(is_beside) {
                    let ((all, lying), upness) = (&mut squares[place(cell)], normal(&[a, b, c]).y);
                    all.push([a, b, c]);
                    lying.extend((upness != 0.0).then_some(([a, b, c], upness)));
                }
            }
        }
        Self { squares, radius, max_gap }
    }

    fn near(&self, at: DVec2) -> &[Triangle] {
        &self.squares[place(square(at))].0
    }

    fn hits(&self, at: DVec2) -> impl Iterator<Item = Hit> {
        self.squares[place(square(at))].1.iter().filter_map(move |(triangle, upness)| {
            Some(Hit { height: meets(triangle, at.extend(0.0).xzy(), DVec3::Y)?, upness: *upness })
        })
    }

    /// The highest floor within `reach` of a height.
    fn floor_near(&self, at: DVec2, height: f64, reach: f64) -> Option<f64> {
        let floors = self.hits(at).filter(|hit| hit.is_floor()).map(|hit| hit.height);
        floors.filter(|floor| (floor - height).abs() <= reach).max_by(f64::total_cmp)
    }
}

fn square(at: DVec2) -> IVec2 {
    (at / SQUARE + f64::from(SQUARES)).as_ivec2() - SQUARES
}

fn place(square: IVec2) -> usize {
    ((square.y + SQUARES) * 2 * SQUARES + square.x + SQUARES) as usize
}

fn normal([a, b, c]: &Triangle) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

/// Some directions over half a turn, along no axis.
fn headings(count: u32) -> impl Iterator<Item = DVec2> {
    (0..count).map(move |turn| DVec2::from_angle(0.1 + PI * f64::from(turn) / f64::from(count)))
}

/// How far along an endless line it meets a triangle (Möller and Trumbore, 1997).
fn meets([a, b, c]: &Triangle, origin: DVec3, direction: DVec3) -> Option<f64> {
    let (ab, ac, offset) = (b - a, c - a, origin - a);
    let (across, over) = (direction.cross(ac), offset.cross(ab));
    let scale = ab.dot(across).recip();
    let (u, v) = (offset.dot(across) * scale, direction.dot(over) * scale);
    (scale.abs() < 1e9 && u >= -1e-7 && v >= -1e-7 && u + v <= 1.0 + 1e-7).then(|| ac.dot(over) * scale)
}
