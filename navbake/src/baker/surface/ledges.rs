//! Follows the true floor from one sample towards the next, face by face, to see where it ends.

use super::{Direction, Foothold, push_if};
use crate::baker::plan::Segment;
use crate::baker::voxel::{Columns, Face};
use crate::baker::window::Window;

/// Samples meet a straight ledge at most a cell's diagonal apart, and a corner is up to a cell past the last.
const PIECE_REACH: f32 = 1.0;

/// How far a walk has come.
struct Progress {
    travelled: f32,
    height: f32,
    /// The face that it stands on, and the edge by which it leaves that.
    face: u32,
    edge: Option<usize>,
}

/// The floors in two neighbouring cells that are near a foothold's height.
fn floors_between(
    from: &Foothold,
    direction: Direction,
    columns: &Columns,
    window: &Window,
    floors: &mut Vec<u32>,
) {
    let (column, reach) = (window.column(from.x, from.z), 2.0 * (window.climb + window.rise));
    floors.clear();
    let is_near = |index: u32| {
        let face = columns.face(index);
        (face.low <= from.height + reach) & (face.high >= from.height - reach)
    };
    let [here, there] = [column, direction.column_after(column, window.side)].map(|it| columns.floors.of(it));
    for index in here.iter().map(|fragment| fragment.face()) {
        push_if(is_near(index), index, floors);
    }
    for index in there.iter().map(|fragment| fragment.face()) {
        let is_new = here.iter().fold(true, |is_new, other| is_new & (other.face() != index));
        push_if(is_near(index) & is_new, index, floors);
    }
}

fn walk(
    from: &Foothold,
    direction: Direction,
    floors: &[u32],
    columns: &Columns,
    window: &Window,
) -> Progress {
    let (start, along) = (from.at(), direction.vector());
    let to_end_of = |face: u32, leaves: f32, edge| {
        let travelled = leaves.min(1.0);
        Progress {
            travelled,
            height: columns.face(face).height(start + along * travelled),
            face,
            edge: Some(edge),
        }
    };
    let mut progress = match columns.face(from.face).stretch(start, along) {
        Some((enters, leaves, edge)) if enters <= 0.01 && leaves >= -0.01 => {
            to_end_of(from.face, leaves, edge)
        }
        _ => Progress { travelled: 0.0, height: from.height, face: from.face, edge: None },
    };
    while progress.travelled < 1.0 {
        // The soonest floor, and of those the highest.
        let mut best = ((f32::INFINITY, 0.0), None);
        for &index in floors.iter().filter(|&&index| index != progress.face) {
            let face = columns.face(index);
            let Some((enters, leaves, edge)) = face.stretch(start, along) else { continue };
            let boards = enters.max(progress.travelled);
            let height = face.height(start + along * boards);
            let helps = leaves > progress.travelled && enters < 1.0;
            if helps && (height - progress.height).abs() <= window.climb && (boards, -height) < best.0 {
                best = ((boards, -height), Some(to_end_of(index, leaves, edge)));
            }
        }
        let Some(further) = best.1 else { break };
        progress = further;
    }
    progress
}

/// Whether slopes and climbable steps lead from a foothold to a height at the next sample.
pub(super) fn leads_down_to(
    from: &Foothold,
    direction: Direction,
    height: f32,
    columns: &Columns,
    window: &Window,
) -> bool {
    let mut floors = Vec::new();
    floors_between(from, direction, columns, window, &mut floors);
    let progress = walk(from, direction, &floors, columns, window);
    progress.travelled > 0.99 && (progress.height - height).abs() <= window.climb
}

/// The piece of ledge that ends the floor before the next sample, if it does end. `floors` is scratch.
pub(super) fn find(
    from: &Foothold,
    direction: Direction,
    columns: &Columns,
    window: &Window,
    floors: &mut Vec<u32>,
) -> Option<Segment> {
    floors_between(from, direction, columns, window, floors);
    let progress = walk(from, direction, floors, columns, window);
    let edge = columns.face(progress.face).edge(progress.edge.filter(|_| progress.travelled < 1.0)?);
    let middle = edge.share_nearest(from.at() + direction.vector() * progress.travelled);
    let (mut start, mut end) = ((middle - PIECE_REACH).max(0.0), (middle + PIECE_REACH).min(edge.length));
    // Where another floor lies just outside the edge, the edge is no ledge.
    let outside = edge.at(middle) - edge.direction.perp() * 0.02;
    let is_level = |face: &&Face| (face.height(outside) - progress.height).abs() <= window.climb;
    for face in floors
        .iter()
        .filter(|&&index| index != progress.face)
        .map(|&index| columns.face(index))
        .filter(is_level)
    {
        match face.stretch(outside, edge.direction) {
            Some((enters, ..)) if enters > 0.0 => end = end.min(middle + enters),
            Some((_, leaves, _)) if leaves < 0.0 => start = start.max(middle + leaves),
            Some(_) => (start, end) = (middle, middle),
            None => {}
        }
    }
    Some(edge.part(start, end))
}

/// Where the floor goes on and yet the agent cannot, a step up has taken its headroom. Gives that step's edge,
/// or else the point half way. `floors` is what `find` left.
pub(super) fn first_rise(
    from: &Foothold,
    direction: Direction,
    floors: &[u32],
    columns: &Columns,
    window: &Window,
) -> Segment {
    let (start, along, own) = (from.at(), direction.vector(), from.plane(columns));
    let rises = floors.iter().map(|&index| columns.face(index)).filter_map(|face| {
        // Walked backwards, the edge by which the face is left is the one by which it is boarded.
        let (boards, edge) = face.stretch(start, -along).map(|(_, leaves, edge)| (-leaves, edge))?;
        let at = start + along * boards;
        let is_higher = face.height(at) - own.height(at) > window.height_slack;
        ((0.0..1.0).contains(&boards) && is_higher).then(|| (boards, face.edge(edge)))
    });
    rises.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(
        Segment::point(start + along / 2.0),
        |(travelled, edge)| {
            let middle = edge.share_nearest(start + along * travelled);
            edge.part((middle - PIECE_REACH).max(0.0), (middle + PIECE_REACH).min(edge.length))
        },
    )
}
