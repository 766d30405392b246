//! Lets each wall, ceiling and steep face fall on the footholds under it.
//!
//! The footholds under a run of cells lie together in memory, and most are nowhere near the face's height, so
//! this costs one comparison a cell.

use std::hint::select_unpredictable;

use super::{Foothold, Footing, Paint, Surface};
use crate::baker::plan::{least, most};
use crate::baker::voxel::{Columns, Kind, Run};
use crate::baker::window::Window;

pub(super) fn obstruct(surface: &mut Surface, columns: &Columns, paint: &Paint, window: &Window) {
    for runs in columns.runs(paint.forbids_any()).chunk_by(|a, b| a.face == b.face) {
        let face = columns.face(runs[0].face);
        let band = paint.band(face, 0.0, window);
        if face.is_upright() {
            crowd(surface, runs, [face.low - band[1], face.high - band[0]], columns, window);
        } else if face.kind != Kind::Floor || paint.is_border(face) {
            overhang(surface, runs, band, columns, window);
        }
    }
}

/// A wall is in the way of every floor between two heights, and covers none.
fn crowd(
    surface: &mut Surface,
    runs: &[Run],
    [lowest, highest]: [f32; 2],
    columns: &Columns,
    window: &Window,
) {
    for run in runs {
        for foothold in footholds_under(run, surface, window) {
            let tilt = columns.face(foothold.face).spread;
            foothold.crowded |= (lowest <= foothold.height + tilt) & (highest >= foothold.height - tilt);
        }
    }
}

/// A face with a plane is in the way where it passes between `low` and `high` above a floor.
fn overhang(surface: &mut Surface, runs: &[Run], [low, high]: [f32; 2], columns: &Columns, window: &Window) {
    let face = columns.face(runs[0].face);
    // The most that a floor strays from its foothold's height within the cell.
    let tilt = 0.75 * window.rise;
    let (lowest, highest) = (face.low - high - tilt, face.high - low + tilt);
    for run in runs {
        for foothold in footholds_under(run, surface, window) {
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
            let is_covered = covers & (above > window.climb) & (above < window.headroom);
            foothold.footing = select_unpredictable(is_covered, Footing::Covered, foothold.footing);
        }
    }
}

#[inline(always)]
fn footholds_under<'a>(run: &Run, surface: &'a mut Surface, window: &Window) -> &'a mut [Foothold] {
    let start_of = |x| surface.starts[window.column(x, run.row)] as usize;
    &mut surface.footholds[start_of(run.touched[0])..start_of(run.touched[1])]
}
