//! Finds the floors that are of no use to the agent: a rail, a sill, the top of a fence.
//!
//! A *perch* is too narrow to stand on, and so far from any other floor that no step or bridge could widen it. It
//! can only be in the way. Saying so early changes no mesh, and spares the search for its gaps and edges.

use glam::{DVec2, Vec3A};

use super::edges::Rings;
use super::face::{Face, Kind};
use crate::baker::boxes::{Bounds, BoxTree, Curve, Probe};
use crate::baker::limits::Limits;
use crate::baker::plan::{Interval, Line};

/// The search needs an index of all floors, which pays only if one in this many may be a perch.
const WORTHWHILE: usize = 8;

/// A patch under this many grains wide slips between the sections that find barriers, so it must bear nothing.
const SLIVER: f64 = 2.0;

/// Floors that share edges.
struct Patch {
    faces: Vec<u32>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Wide,
    Narrow,
    /// It is narrow, and was met in the search from the patch with this number.
    MetFrom(usize),
}

pub(super) fn find(faces: &mut [Face], rings: &Rings, floors: &mut BoxTree, curve: Curve, limits: &Limits) {
    let (mut patches, numbers) = patches(faces, rings, limits);
    let count =
        |state: State| patches.iter().filter(|it| it.state == state).map(|it| it.faces.len()).sum::<usize>();
    if WORTHWHILE * count(State::Narrow) <= count(State::Wide) {
        return;
    }
    let all = patches.iter().flat_map(|patch| patch.faces.iter().copied());
    floors.fill(all, curve, |face| faces[face as usize].bounds());
    for first in 0..patches.len() {
        if patches[first].state == State::Narrow {
            let group = isolate(first, &mut patches, &numbers, faces, floors, limits);
            group.into_iter().flatten().for_each(|face| faces[face as usize].kind = Kind::Perch);
        }
    }
}

/// The patches, and for each floor the number of its own. Those that are mere slivers become upright faces.
fn patches(faces: &mut [Face], rings: &Rings, limits: &Limits) -> (Vec<Patch>, Vec<usize>) {
    let (mut patches, mut numbers) = (Vec::new(), vec![usize::MAX; faces.len()]);
    for first in 0..faces.len() {
        if !faces[first].bears() || numbers[first] != usize::MAX {
            continue;
        }
        let (mut own, mut done) = (vec![first as u32], 0);
        numbers[first] = patches.len();
        while let Some(&face) = own.get(done) {
            for edge in 3 * face as usize..3 * face as usize + 3 {
                for other in rings.sharing(edge).map(|edge| edge / 3) {
                    if numbers[other] == usize::MAX && faces[other].bears() {
                        numbers[other] = patches.len();
                        own.push(other as u32);
                    }
                }
            }
            done += 1;
        }
        let width = width(&own, faces, limits);
        if width < SLIVER * limits.grain {
            own.iter().for_each(|&face| faces[face as usize].kind = Kind::Upright);
        } else {
            let state = if width < widest_perch(limits) { State::Narrow } else { State::Wide };
            patches.push(Patch { faces: own, state });
        }
    }
    (patches, numbers)
}

/// The faces of a patch and of all that lie within a stride of it, if together they are still narrow.
fn isolate(
    first: usize,
    patches: &mut [Patch],
    numbers: &[usize],
    faces: &[Face],
    floors: &BoxTree,
    limits: &Limits,
) -> Option<Vec<u32>> {
    let (across, up) = ((2.0 * limits.max_gap) as f32, (limits.climb + limits.slack) as f32);
    let stride = Vec3A::new(across, up, across);
    let (mut members, mut group, mut done) = (vec![first], Vec::new(), 0_usize);
    patches[first].state = State::MetFrom(first);
    while let Some(&patch) = members.get(done) {
        let own = &patches[patch].faces;
        let Bounds { min, max } =
            own.iter().fold(Bounds::EMPTY, |all, &it| all.join(faces[it as usize].bounds()));
        group.extend(own);
        let probe = Probe::new(Bounds { min: min - stride, max: max + stride });
        let meets_other_ground = floors.any(probe, |face| {
            let state = &mut patches[numbers[face]].state;
            if *state == State::Narrow {
                *state = State::MetFrom(first);
                members.push(numbers[face]);
            }
            *state != State::MetFrom(first)
        });
        if meets_other_ground || (done.is_power_of_two() && !is_narrow(&group, faces, limits)) {
            return None;
        }
        done += 1;
    }
    is_narrow(&group, faces, limits).then_some(group)
}

fn widest_perch(limits: &Limits) -> f64 {
    2.0 * limits.ledge_margin - 8.0 * limits.grain
}

fn is_narrow(own: &[u32], faces: &[Face], limits: &Limits) -> bool {
    width(own, faces, limits) < widest_perch(limits)
}

/// The distance between two lines that hold some faces between them. It is followed only as far as `widest_perch`.
fn width(own: &[u32], faces: &[Face], limits: &Limits) -> f64 {
    // The faces were found outwards from the first, so the last lies far along the patch.
    let ([start, b, c], last) = (faces[own[0] as usize].plan(), faces[own[own.len() - 1] as usize].plan());
    let farther = |one: DVec2, other: DVec2| {
        if other.distance_squared(start) > one.distance_squared(start) { other } else { one }
    };
    let (line, mut across) =
        (Line::new(start, last.into_iter().fold(farther(b, c), farther)), Interval::EMPTY);
    for corner in own.iter().flat_map(|&face| faces[face as usize].plan()) {
        across = across.including(line.measure(corner).y);
        if across.length() >= widest_perch(limits) {
            break;
        }
    }
    across.length()
}
