//! Lets each wall, ceiling and steep face fall on the footholds under it.
//!
//! The footholds under a run of cells lie together in memory, and most are nowhere near the face's height, so
//! this costs one comparison a cell.

use super::{Footing, Paint, Surface};
use crate::baker::plan::{least, most};
use crate::baker::voxel::{Columns, Kind};
use crate::baker::window::Window;

pub(super) fn obstruct(surface: &mut Surface, columns: &Columns, paint: &Paint, window: &Window) {
    // The most that a floor strays from its foothold's height within the cell.
    let tilt = 0.75 * window.rise;
    for runs in columns.runs(paint.forbids_any()).chunk_by(|a, b| a.face == b.face) {
        let face = columns.face(runs[0].face);
        if face.kind == Kind::Floor && !paint.is_border(face) {
            continue;
        }
        let [low, high] = paint.band(face, 0.0, window);
        let (lowest, highest) = (face.low - high - tilt, face.high - low + tilt);
        for run in runs {
            let row = usize::from(run.row) * window.side;
            let (start, end) = (
                surface.starts[row + usize::from(run.touched[0])],
                surface.starts[row + usize::from(run.touched[1])],
            );
            for foothold in &mut surface.footholds[start as usize..end as usize] {
                if (foothold.height < lowest) | (foothold.height > highest) {
                    continue;
                }
                let (height, tilt) = (face.height(foothold.at()), columns.face(foothold.face).spread);
                let (bottom, top) =
                    (most(height - face.spread, face.low), least(height + face.spread, face.high));
                foothold.crowded |=
                    (bottom - high <= foothold.height + tilt) & (top - low >= foothold.height - tilt);
                let covers = (run.covered[0] <= foothold.x) & (foothold.x < run.covered[1]);
                let above = height - foothold.height;
                if covers & (above > window.climb) & (above < window.headroom) {
                    foothold.footing = Footing::Covered;
                }
            }
        }
    }
}
