//! Follows the true floor from one sample towards the next, face by face, to see where it ends.

use glam::Vec2;

use super::{Direction, Foothold};
use crate::baker::plan::Segment;
use crate::baker::voxel::{Columns, Face, Kind};
use crate::baker::window::Window;

/// Samples meet a straight ledge at most a cell's diagonal apart, so pieces this long each way leave no gap.
const PIECE_REACH: f32 = 0.75;

/// How far a walk has come.
struct Progress {
    travelled: f32,
    height: f32,
    /// The edge of the face that it stands on.
    edge: Option<Segment>,
}

fn floors_between<'a>(
    from: &Foothold,
    direction: Direction,
    columns: &'a Columns,
    window: &Window,
) -> impl Iterator<Item = &'a Face> + Clone + use<'a> {
    let column = window.column(from.x, from.z);
    let both = columns.faces_in(column).chain(columns.faces_in(direction.column_after(column, window.side)));
    let (height, reach) = (from.height, 2.0 * (window.climb + window.rise));
    both.filter(move |face| {
        face.kind == Kind::Floor && face.low <= height + reach && face.high >= height - reach
    })
}

fn walk(from: &Foothold, direction: Direction, columns: &Columns, window: &Window) -> Progress {
    let (start, along) = (from.at(), direction.vector());
    let to_end_of = |face: &Face, leaves: f32, edge| {
        let travelled = leaves.min(1.0);
        Progress { travelled, height: face.height(start + along * travelled), edge: Some(edge) }
    };
    let own = columns.face(from.face);
    let mut progress = match own.stretch(start, along) {
        Some((enters, leaves, edge)) if enters <= 0.01 && leaves >= -0.01 => to_end_of(own, leaves, edge),
        _ => Progress { travelled: 0.0, height: from.height, edge: None },
    };
    while progress.travelled < 1.0 {
        let onward = floors_between(from, direction, columns, window).filter_map(|face| {
            let (enters, leaves, edge) = face.stretch(start, along)?;
            let boards = enters.max(progress.travelled);
            let height = face.height(start + along * boards);
            let helps = leaves > progress.travelled && enters < 1.0;
            (helps && (height - progress.height).abs() <= window.climb)
                .then(|| ((boards, -height), to_end_of(face, leaves, edge)))
        });
        // The soonest floor, and of those the highest.
        match onward.reduce(|best, other| if other.0 < best.0 { other } else { best }) {
            Some((_, further)) => progress = further,
            None => break,
        }
    }
    progress
}

/// Whether slopes and climbable steps lead from a foothold to a height at the next sample.
#[cold]
pub(super) fn leads_down_to(
    from: &Foothold,
    direction: Direction,
    height: f32,
    columns: &Columns,
    window: &Window,
) -> bool {
    let progress = walk(from, direction, columns, window);
    progress.travelled > 0.99 && (progress.height - height).abs() <= window.climb
}

/// The piece of ledge that ends the floor before the next sample, if the floor does end.
pub(super) fn find(
    from: &Foothold,
    direction: Direction,
    columns: &Columns,
    window: &Window,
) -> Option<Segment> {
    let progress = walk(from, direction, columns, window);
    let edge = progress.edge.filter(|_| progress.travelled < 1.0)?;
    let along = (edge.to - edge.from).normalize_or(Vec2::X);
    let middle = edge.nearest(from.at() + direction.vector() * progress.travelled);
    let (mut back, mut ahead) =
        (-middle.distance(edge.from).min(PIECE_REACH), middle.distance(edge.to).min(PIECE_REACH));
    // Where another floor lies just outside the edge, the edge is no ledge.
    let outside = middle - along.perp() * 0.02;
    for face in floors_between(from, direction, columns, window) {
        match face.stretch(outside, along) {
            _ if (face.height(outside) - progress.height).abs() > window.climb => {}
            Some((enters, ..)) if enters > 0.0 => ahead = ahead.min(enters),
            Some((_, leaves, _)) if leaves < 0.0 => back = back.max(leaves),
            _ => {}
        }
    }
    Some(Segment { from: middle + along * back, to: middle + along * ahead })
}
