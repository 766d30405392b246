//! Divides a surface until each face fits in one of Detour's polygons, and in one of its tiles.

use foldhash::HashSet;
use glam::{Vec3, Vec3Swizzles};
use indexmap::IndexSet;

use super::layout::{MOST_CORNERS, SEAM_SLACK};
use crate::engines::surface::{Cut, Face, Surface, leftness};
use crate::rings::bounds;

/// A polygon's height triangles, and its points, are counted in a byte.
const MOST_DETAIL: usize = u8::MAX as usize;

/// Detour's square tiles.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub(super) origin: Vec3,
    pub(super) size: f32,
}

impl Tiling {
    /// Where the tiles with this number begin along an axis.
    pub(super) fn line(self, axis: usize, number: i32) -> f32 {
        self.origin[axis] + number as f32 * self.size
    }

    /// The tile that holds a point. One on a line is in the tile that begins there.
    pub(super) fn key(self, point: Vec3) -> [i32; 2] {
        [0, 2].map(|axis| {
            let near = ((point[axis] - self.origin[axis]) / self.size).round() as i32;
            near.saturating_sub((point[axis] < self.line(axis, near)).into())
        })
    }

    fn cut(self, corners: &[Vec3]) -> Option<Cut> {
        let [low, high] = bounds(corners.iter().copied());
        [0, 2].into_iter().zip(self.key(low)).find_map(|(axis, number)| {
            let at = self.line(axis, number.saturating_add(1));
            (low[axis] < at && at < high[axis]).then_some(Cut::Across { axis, at, slack: 0.0 })
        })
    }
}

/// `flat` is how far ground may stray from a plane and still need no height triangles of its own.
pub(super) fn fit(surface: &mut Surface, tiling: Tiling, flat: f32) {
    surface.divide(|face, corners| {
        let for_heights =
            || Cut::halving(corners, flat).filter(|_| Heights::of(face, corners, flat).is_none());
        tiling.cut(corners).or_else(for_heights).or_else(|| diagonal(corners))
    });
}

/// If there are too many corners, the diagonal that halves their number and leaves the plumpest halves.
fn diagonal(corners: &[Vec3]) -> Option<Cut> {
    let count = corners.len();
    let corner = |at: usize| corners[at % count];
    let plumpness = |first: usize| {
        let [middle, last, opposite] = [count / 4, count / 2, count / 2 + count / 4].map(|step| first + step);
        let chord = [corner(first), corner(last)];
        let depth = (-leftness(chord, corner(middle))).min(leftness(chord, corner(opposite)));
        // An edge that is too short for Detour to join can be left out later, but not if a diagonal ends on it.
        let is_cramped = |&at: &usize| {
            [at + 1, at + count - 1].iter().any(|&next| is_too_short([corner(at), corner(next)]))
        };
        let penalty = if [first, last].iter().any(is_cramped) { 1e-3 } else { 1.0 };
        penalty * depth / f64::from(chord[0].xz().distance_squared(chord[1].xz())).max(f64::MIN_POSITIVE)
    };
    let best = || (0..count).max_by(|&a, &b| plumpness(a).total_cmp(&plumpness(b))).unwrap_or_default();
    (count > MOST_CORNERS).then(best).map(|first| Cut::Diagonal([first, (first + count / 2) % count]))
}

/// Whether Detour may fail to join an edge across a seam.
pub(super) fn is_too_short([from, to]: [Vec3; 2]) -> bool {
    from.xz().distance(to.xz()) < 2.1 * SEAM_SLACK
}

/// The height triangles of one polygon.
pub(super) struct Heights {
    /// Those that are not corners.
    pub(super) points: Vec<Vec3>,
    triangles: Vec<[u8; 3]>,
}

impl Heights {
    /// `None` if they are too many.
    pub(super) fn of(face: &Face, corners: &[Vec3], flat: f32) -> Option<Self> {
        if face.ground.is_empty() || face.roughness(corners) <= flat {
            return (corners.len() <= MOST_DETAIL).then(|| Self::fan(corners.len()));
        }
        let bits = |point: &Vec3| point.to_array().map(f32::to_bits);
        let (mut points, mut triangles) = (IndexSet::new(), Vec::new());
        for part in &face.ground {
            let mut number = |point: &Vec3| {
                let corner = corners.iter().take(MOST_CORNERS).position(|corner| corner == point);
                corner.unwrap_or_else(|| corners.len() + points.insert_full(bits(point)).0) as u8
            };
            let ring: Vec<u8> = part.iter().map(&mut number).collect();
            triangles.extend(ring[1..].array_windows().map(|&[b, c]| [ring[0], b, c]));
            if triangles.len().max(corners.len() + points.len()) > MOST_DETAIL {
                return None;
            }
        }
        Some(Self { points: points.iter().map(|bits| bits.map(f32::from_bits).into()).collect(), triangles })
    }

    pub(super) fn fan(corners: usize) -> Self {
        Self { points: Vec::new(), triangles: (2..corners).map(|at| [0, at as u8 - 1, at as u8]).collect() }
    }

    /// Each triangle with the flags of its edges. Detour snaps a point outside the polygon to the flagged ones.
    pub(super) fn flagged_triangles(&self) -> impl Iterator<Item = [u8; 4]> {
        let sides = |&[a, b, c]: &[u8; 3]| [[a, b], [b, c], [c, a]];
        let all: HashSet<[u8; 2]> = self.triangles.iter().flat_map(sides).collect();
        self.triangles.iter().map(move |triangle @ &[a, b, c]| {
            let [first, second, third] =
                sides(triangle).map(|[from, to]| u8::from(!all.contains(&[to, from])));
            [a, b, c, first | second << 2 | third << 4]
        })
    }
}
