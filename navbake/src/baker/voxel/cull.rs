//! Drops the faces that no agent can bump into, such as high ceilings and the undersides of slabs.
//!
//! Each block of cells keeps a mask of the heights at which some floor in it has an agent's body. A face that
//! meets none of those need not be rasterised. Heights wrap round the mask, which can only keep a face too many.

use glam::Vec3Swizzles;

use super::{Face, Kind};
use crate::baker::plan;
use crate::baker::window::Window;

/// The side of a block, in cells.
const BLOCK: usize = 4;
/// How far from a foothold, in cells, a face can be and still matter to it.
const REACH: f32 = 2.0;

pub(super) fn keep_what_matters(faces: &mut Vec<Face>, window: &Window) {
    if faces.iter().all(|face| face.kind == Kind::Floor) {
        return;
    }
    let blocks = window.side.div_ceil(BLOCK);
    let blocks_under = |face: &Face, margin: f32| {
        let [low, high] = plan::bounds(face.corners.iter().map(|corner| corner.xz()));
        let block = |at: f32| (at as i32).clamp(0, window.side as i32 - 1) as usize / BLOCK;
        let (start, end) = (block(low.x - margin), block(high.x + margin) + 1);
        (block(low.y - margin)..block(high.y + margin) + 1)
            .map(move |row| row * blocks + start..row * blocks + end)
    };
    let bits_per_unit = 8.0 / window.headroom;
    let mask = |low: f32, high: f32| {
        // Casts round towards zero on both sides alike, so ranges that meet still do.
        let (first, last) = ((low * bits_per_unit) as i64, (high * bits_per_unit) as i64);
        (u64::MAX >> (63 - last.saturating_sub(first).clamp(0, 63))).rotate_left(first as u32 % 64)
    };
    let mut bodies = vec![0u64; blocks * blocks];
    for floor in faces.iter().filter(|face| face.kind == Kind::Floor) {
        let tilt = 2.0 * REACH * floor.spread;
        let body = mask(floor.low + window.climb - tilt, floor.high + window.headroom + tilt);
        for row in blocks_under(floor, REACH) {
            bodies[row].iter_mut().for_each(|block| *block |= body);
        }
    }
    faces.retain(|face| {
        let meets_a_body = || {
            let heights = mask(face.low, face.high);
            blocks_under(face, 0.0).any(|row| bodies[row].iter().any(|body| body & heights != 0))
        };
        matches!(face.kind, Kind::Floor | Kind::Fence) || meets_a_body()
    });
}
