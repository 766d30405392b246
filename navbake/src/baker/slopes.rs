//! The slope limit of each part of a face. A face goes by its area, and a volume may give a part of it another.
//!
//! Only a face whose steepness lies between two of the limits can be a floor in part. That is cut along the
//! volumes, so that each piece has one area.

use glam::{Vec3, Vec3Swizzles};
use navquery::AreaId;

use super::limits::gradient;
use super::plan;
use crate::level::{Recipe, Volume};
use crate::rings;

#[derive(Debug)]
pub(super) struct Slopes {
    /// For each area, the steepest walkable rise over run.
    gradients: Vec<f64>,
    /// Those near the tile, in the level's frame. There are none if all areas have one limit.
    volumes: Vec<Volume>,
}

impl Slopes {
    pub(super) fn new<'a>(recipe: &Recipe, volumes: impl Iterator<Item = &'a Volume>) -> Self {
        let vary = recipe.slopes.iter().any(|&slope| slope != recipe.slopes[0]);
        let gradients = recipe.slopes.iter().map(|&slope| gradient(slope)).collect();
        Self { gradients, volumes: volumes.filter(|_| vary).cloned().collect() }
    }

    /// Calls `visit` with the face, or with each of its pieces, and the gradient that is walked there.
    #[inline]
    pub(super) fn for_each_piece(
        &self,
        face: [Vec3; 3],
        area: AreaId,
        mut visit: impl FnMut([Vec3; 3], f64),
    ) {
        let own = self.gradients[area.index()];
        if self.volumes.is_empty() {
            return visit(face, own);
        }
        self.pieces(face, own).into_iter().for_each(|(piece, limit)| visit(piece, limit));
    }

    fn pieces(&self, face: [Vec3; 3], own: f64) -> Vec<([Vec3; 3], f64)> {
        let [a, b, c] = face.map(|corner| corner.as_dvec3());
        let (normal, bounds) = ((b - a).cross(c - a), plan::bounds(face.map(|corner| corner.xz())));
        let is_floor = |limit: f64| normal.xz().length() <= limit * normal.y.abs();
        let limit_of = |volume: &Volume| self.gradients[volume.area.index()];
        let near =
            || self.volumes.iter().filter(|it| plan::overlap(bounds, plan::bounds(it.ring.iter().copied())));
        if near().all(|volume| is_floor(limit_of(volume)) == is_floor(own)) {
            return vec![(face, own)];
        }
        // From its least corner, so that the pieces do not depend on which one the file gave first.
        let mut whole = face.to_vec();
        let least = (0..3).min_by_key(|&corner| face[corner].to_array().map(f32::to_bits));
        whole.rotate_left(least.unwrap_or(0));
        let mut pieces = vec![whole];
        for volume in near() {
            for height in [volume.bottom, volume.top] {
                split(&mut pieces, |_| true, |point| point.y - height);
            }
            for [from, to] in rings::edges(&volume.ring) {
                let is_met = |piece: &[Vec3]| {
                    plan::overlap(plan::bounds([from, to]), plan::bounds(piece.iter().map(|it| it.xz())))
                };
                split(&mut pieces, is_met, |point| (to - from).perp_dot(point.xz() - from));
            }
        }
        let fan = |piece: &Vec<Vec3>| {
            let middle = piece.iter().sum::<Vec3>() / piece.len() as f32;
            let limit = near().rfind(|volume| volume.holds(middle)).map_or(own, limit_of);
            Vec::from_iter(piece[1..].array_windows().map(|&[b, c]| ([piece[0], b, c], limit)))
        };
        pieces.iter().flat_map(fan).collect()
    }
}

/// Cuts in two each convex piece that `is_met` accepts, where `side` changes sign.
fn split(pieces: &mut Vec<Vec<Vec3>>, is_met: impl Fn(&[Vec3]) -> bool, side: impl Fn(Vec3) -> f32) {
    for index in 0..pieces.len() {
        let has = |sign: f32| pieces[index].iter().any(|&corner| sign * side(corner) > 0.0);
        if has(1.0) && has(-1.0) && is_met(&pieces[index]) {
            pieces.push(rings::clip(&pieces[index], |point| -side(point)));
            pieces[index] = rings::clip(&pieces[index], &side);
        }
    }
}
