//! The rasteriser: for each row of cells, the run that a face touches and the samples that it covers.
//!
//! Both follow from the face's three edge equations, so eight rows are solved at once with vector
//! instructions and no cell is visited. The scalar twin does the same arithmetic in the same order.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*};
use glam::{Vec2, Vec3A};

use super::face::{Edges, Face};

/// How far outside a face, in cells, a sample still counts as covered. Shared edges leave no holes.
pub(super) const COVER_SLACK: f32 = 0.002;
/// Half a cell, and a hair so that a wall on the line between two cells touches both.
const HALF_CELL: f32 = 0.5005;

/// The cells of one row that one face touches. Ends are exclusive; the covered samples may be none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::baker) struct Run {
    pub face: u32,
    pub row: u16,
    pub touched: [u16; 2],
    pub covered: [u16; 2],
}

/// An edge as a bound on `x` for each `z`.
#[derive(Clone, Copy)]
struct Bound {
    through: Vec2,
    slope: f32,
    /// Turns a margin around the edge into a margin along the row.
    widening: f32,
    /// Added to the bound on the start and on the end: zero on the side that it bounds, and infinite on the other.
    /// Which side that is cannot be predicted, so a sum is quicker than a branch.
    waivers: [f32; 2],
}

impl Bound {
    #[inline(always)]
    fn of_each(edges: &Edges) -> [Self; 3] {
        let (slopes, zero) = (edges.along_x / edges.along_z, Vec3A::ZERO);
        // An edge that runs along the rows is no more of a bound than the face's extent.
        let counts = slopes.abs().cmplt(Vec3A::splat(1e6));
        let slopes = Vec3A::select(counts, slopes, zero);
        let on_start = Vec3A::select(counts & edges.along_z.cmplt(zero), zero, Vec3A::NEG_INFINITY);
        let on_end = Vec3A::select(counts & edges.along_z.cmpgt(zero), zero, Vec3A::INFINITY);
        std::array::from_fn(|edge| Self {
            through: Vec2::new(edges.x[edge], edges.z[edge]),
            slope: slopes[edge],
            widening: 1.0 + slopes[edge].abs(),
            waivers: [on_start[edge], on_end[edge]],
        })
    }
}

/// What is needed to rasterise one face.
struct Equations {
    bounds: [Bound; 3],
    low: Vec2,
    high: Vec2,
    rows: std::ops::Range<i32>,
    covered_rows: std::ops::Range<i32>,
    side: f32,
}

impl Equations {
    #[inline(always)]
    fn new(face: &Face, side: usize) -> Self {
        let edges = face.edges();
        let low = Vec2::new(edges.x.min_element(), edges.z.min_element());
        let high = Vec2::new(edges.x.max_element(), edges.z.max_element());
        let side = side as f32;
        let bounds = Bound::of_each(&edges);
        let rows = start_of(low.y - HALF_CELL, side)..end_of(high.y + HALF_CELL, side);
        let covered_rows = start_of(low.y - COVER_SLACK, side)..end_of(high.y + COVER_SLACK, side);
        Self {
            bounds,
            low,
            high,
            rows,
            covered_rows: if face.is_upright() { 0..0 } else { covered_rows },
            side,
        }
    }

    #[inline(always)]
    fn push(&self, face: u32, row: i32, touched: [i32; 2], covered: [i32; 2], runs: &mut Vec<Run>) {
        if touched[0] < touched[1] {
            let is_covered = (self.covered_rows.start <= row) & (row < self.covered_rows.end);
            let covered = covered.map(|end| end * i32::from(is_covered));
            let narrow = |ends: [i32; 2]| [ends[0] as u16, ends[1] as u16];
            runs.push(Run { face, row: row as u16, touched: narrow(touched), covered: narrow(covered) });
        }
    }

    /// The samples of a row that lie within `margin` of the face.
    fn solve_row(&self, z: f32, margin: f32) -> [i32; 2] {
        let (mut start, mut end) = (self.low.x - margin, self.high.x + margin);
        for bound in &self.bounds {
            let x = (z - bound.through.y) * bound.slope + bound.through.x;
            start = start.max(x + (bound.waivers[0] - margin * bound.widening));
            end = end.min(x + (bound.waivers[1] + margin * bound.widening));
        }
        [start_of(start, self.side), end_of(end, self.side)]
    }

    #[inline(always)]
    fn solve_rows<S: Simd>(&self, simd: S, z: f32x8<S>, margin: f32) -> [[i32; 8]; 2] {
        let mut start = f32x8::splat(simd, self.low.x - margin);
        let mut end = f32x8::splat(simd, self.high.x + margin);
        for bound in &self.bounds {
            let x = (z - bound.through.y) * bound.slope + bound.through.x;
            start = start.max(x + (bound.waivers[0] - margin * bound.widening));
            end = end.min(x + (bound.waivers[1] + margin * bound.widening));
        }
        let start = start.ceil().max(0.0).min(self.side).to_int::<i32x8<S>>();
        let end = (end.floor() + 1.0).max(0.0).min(self.side).to_int::<i32x8<S>>();
        [start.to_array(), end.to_array()]
    }
}

#[inline(always)]
fn start_of(low: f32, side: f32) -> i32 {
    low.ceil().clamp(0.0, side) as i32
}

#[inline(always)]
fn end_of(high: f32, side: f32) -> i32 {
    (high.floor() + 1.0).clamp(0.0, side) as i32
}

/// Rasterises with the widest vectors that this processor has.
pub(super) fn rasterise(faces: &[Face], side: usize, runs: &mut Vec<Run>) {
    let level = fearless_simd::Level::new();
    if level.is_fallback() {
        return rasterise_scalar(faces, side, runs);
    }
    fearless_simd::dispatch!(level, simd => rasterise_vector(simd, faces, side, runs));
}

#[inline(always)]
fn rasterise_vector<S: Simd>(simd: S, faces: &[Face], side: usize, runs: &mut Vec<Run>) {
    let lanes = f32x8::from_slice(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
    for (index, face) in (0..).zip(faces) {
        let equations = Equations::new(face, side);
        for first in equations.rows.clone().step_by(8) {
            let z = lanes + first as f32;
            let touched = equations.solve_rows(simd, z, HALF_CELL);
            let covered = equations.solve_rows(simd, z, COVER_SLACK);
            for (lane, row) in (0..8).zip(first..equations.rows.end) {
                let ends = |ends: &[[i32; 8]; 2]| [ends[0][lane], ends[1][lane]];
                equations.push(index, row, ends(&touched), ends(&covered), runs);
            }
        }
    }
}

fn rasterise_scalar(faces: &[Face], side: usize, runs: &mut Vec<Run>) {
    for (index, face) in (0..).zip(faces) {
        let equations = Equations::new(face, side);
        for row in equations.rows.clone() {
            let [touched, covered] =
                [HALF_CELL, COVER_SLACK].map(|margin| equations.solve_row(row as f32, margin));
            equations.push(index, row, touched, covered, runs);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use navquery::{AreaId, TileKey};

    use super::*;
    use crate::baker::voxel::Triangle;
    use crate::baker::window::Window;
    use crate::{Level, Settings};

    /// Triangles from a speck to far larger than the tile, some upright and some with corners on samples.
    fn faces() -> (Vec<Face>, usize) {
        let recipe = Settings::default().resolve(&Level::default()).unwrap();
        let window = Window::new(&recipe, TileKey::new(0, 0));
        let mut rng = fastrand::Rng::with_seed(7);
        let triangle = |index: i32| {
            let mut point = |size: f32| (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5) * size;
            let middle = point(30.0) + 12.0;
            let mut corners = [(); 3].map(|()| middle + point(4f32.powi(index % 7 - 2)));
            if index % 3 == 0 {
                corners = corners.map(Vec3::round);
            }
            if index % 5 == 0 {
                corners[1] = corners[0] + Vec3::Y;
            }
            Face::new(&Triangle { corners, area: AreaId::GROUND }, &window)
        };
        ((0..2000).filter_map(triangle).collect(), window.side)
    }

    #[test]
    fn every_instruction_set_gives_the_runs_of_the_scalar_twin() {
        let (faces, side) = faces();
        let mut scalar = Vec::new();
        rasterise_scalar(&faces, side, &mut scalar);
        assert!(scalar.len() > 10_000);
        for level in [fearless_simd::Level::new(), fearless_simd::Level::baseline()] {
            let mut vector = Vec::new();
            fearless_simd::dispatch!(level, simd => rasterise_vector(simd, &faces, side, &mut vector));
            assert!(vector == scalar, "{level:?}");
        }
    }

    #[test]
    fn every_point_of_a_face_lies_in_a_cell_that_it_touches() {
        let (faces, side) = faces();
        let (mut rng, mut runs) = (fastrand::Rng::with_seed(1), Vec::new());
        for face in faces {
            runs.clear();
            rasterise(&[face], side, &mut runs);
            let [a, b, c] = face.corners;
            let inside = std::iter::repeat_with(|| a.lerp(b, rng.f32()).lerp(c, rng.f32())).take(20);
            for cell in inside.chain(face.corners).map(Vec3::round) {
                let holds = |run: &Run| {
                    f32::from(run.row) == cell.z
                        && (f32::from(run.touched[0])..f32::from(run.touched[1])).contains(&cell.x)
                };
                let is_in_window = [cell.x, cell.z].iter().all(|value| (0.0..side as f32).contains(value));
                assert!(!is_in_window || runs.iter().any(holds), "{cell} of {face:?}");
            }
        }
    }
}
