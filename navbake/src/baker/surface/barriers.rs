//! Finds the exact segments that bound the walkable surface: walls, low ceilings, ledges, unwalkable areas.
//!
//! Only footholds that lack a step, or share their cell with something at body height, look. Each slices the
//! faces around it to the agent's body and keeps the pieces that lie beside it.

use std::ops::Range;

use glam::{UVec4, Vec2};

use super::{Direction, Foothold, NOWHERE, Paint, Surface, ledges, push_if};
use crate::baker::plan::{Plane, Segment, least, most};
use crate::baker::voxel::{Columns, Face, Fragment, Kind};
use crate::baker::window::Window;

/// How far a piece runs each way, in cells. A slice holds only near the floor that it was taken for.
const PIECE_REACH: f32 = 1.15;

#[derive(Clone, Copy, Debug)]
pub(in crate::baker) struct Barrier {
    pub segment: Segment,
    /// The foothold that found it, which tells what floor it bounds.
    pub foothold: u32,
}

/// The last slice taken of a face. The next foothold along a wall usually wants the same one.
#[derive(Clone)]
struct Slice {
    /// The heights of the floors that the face could be in the way of.
    floors: [f32; 2],
    seen_by: u32,
    taken_for: (Plane, f32),
    outline: Range<u32>,
}

#[derive(Default)]
pub(in crate::baker) struct Barriers {
    pub found: Vec<Barrier>,
    /// Footholds within a cell of a barrier that was not worth finding.
    pub hemmed_in: Vec<u32>,
    /// For each foothold, the directions with no step.
    missing: Vec<u8>,
    slices: Vec<Slice>,
    outlines: Vec<Segment>,
    suspects: Vec<u32>,
    scratch: Vec<u32>,
}

/// One foothold, looking around.
struct Lookout<'a> {
    surface: &'a Surface,
    columns: &'a Columns,
    paint: &'a Paint<'a>,
    window: &'a Window,
    index: u32,
    foothold: &'a Foothold,
    at: Vec2,
    floor: Plane,
    /// Its own cell, stretched to each sample that it cannot step to.
    middle: Vec2,
    half: Vec2,
    /// Where its own barriers start.
    first: usize,
}

impl<'a> Lookout<'a> {
    #[inline]
    fn new(
        index: u32,
        surface: &'a Surface,
        missing: u8,
        first: usize,
        columns: &'a Columns,
        paint: &'a Paint,
        window: &'a Window,
    ) -> Self {
        let foothold = surface.foothold(index);
        let reach = |way: Direction| 0.2525 + 0.25 * f32::from(missing >> way as u8 & 1);
        let ahead = Vec2::new(reach(Direction::PlusX), reach(Direction::PlusZ));
        let behind = Vec2::new(reach(Direction::MinusX), reach(Direction::MinusZ));
        let (at, floor) = (foothold.at(), foothold.plane(columns));
        let (middle, half) = (at + ahead - behind, ahead + behind);
        Self { surface, columns, paint, window, index, foothold, at, floor, middle, half, first }
    }
}

impl Barriers {
    pub(in crate::baker) fn find(
        &mut self,
        surface: &Surface,
        columns: &Columns,
        paint: &Paint,
        window: &Window,
    ) {
        self.found.clear();
        self.hemmed_in.clear();
        self.outlines.clear();
        self.slices.clear();
        self.slices.extend(columns.faces.iter().map(|face| {
            let [low, high] = paint.band(face, 0.0, window);
            let taken_for = (Plane::default(), f32::NAN);
            Slice { floors: [face.low - high, face.high - low], seen_by: NOWHERE, taken_for, outline: 0..0 }
        }));
        self.missing.clear();
        self.missing.extend(
            surface
                .steps
                .iter()
                .map(|steps| UVec4::from_array(*steps).cmpeq(UVec4::splat(NOWHERE)).bitmask() as u8),
        );
        for (index, foothold) in (0..).zip(&surface.footholds) {
            if (foothold.crowded | (self.missing[index as usize] != 0)) && foothold.is_standable() {
                let missing = surface.missing_steps(index, window);
                if missing != 0 && self.is_hemmed_in(index, surface, window) {
                    self.hemmed_in.push(index);
                } else if foothold.crowded || missing != 0 {
                    let lookout =
                        Lookout::new(index, surface, missing, self.found.len(), columns, paint, window);
                    self.look_around(&lookout, missing);
                }
            }
        }
    }

    /// Whether all eight around it lack a step too, as on a sill or inside a wall. They will all be eroded, and
    /// any clear foothold has nearer barriers than this one's, so it need not look.
    #[inline]
    fn is_hemmed_in(&self, index: u32, surface: &Surface, window: &Window) -> bool {
        let is_open = |step: u32| self.missing.get(step as usize) == Some(&0);
        let finds_room = |way: Direction| {
            let next = surface.step(index, way);
            next != NOWHERE
                && (is_open(next)
                    || is_open(surface.step(next, way.left()))
                    || is_open(surface.step(next, way.right())))
        };
        !window.is_slim() && !Direction::ALL.into_iter().any(finds_room)
    }

    fn look_around(&mut self, lookout: &Lookout, missing: u8) {
        let Lookout { columns, window, foothold, at, .. } = *lookout;
        let column = window.column(foothold.x, foothold.z);
        let beside = |direction: Direction| direction.column_after(column, window.side);
        self.suspects.clear();
        self.suspect(lookout, columns.obstacles.of(column));
        for direction in Direction::each_in(missing) {
            self.suspect(lookout, columns.obstacles.of(beside(direction)));
        }
        if foothold.crowded {
            self.suspect(lookout, columns.floors.of(column));
        }
        for direction in Direction::each_in(missing) {
            self.suspect(lookout, columns.floors.of(beside(direction)));
        }
        for suspect in 0..self.suspects.len() {
            self.search_face(lookout, self.suspects[suspect]);
        }
        for direction in Direction::each_in(missing) {
            let half = direction.vector() / 2.0;
            let lies_across = |barrier: &Barrier| barrier.segment.touches(at + half, half.abs() + 0.005);
            let is_walled = self.found[lookout.first..].iter().any(lies_across);
            let goes_on = |fragment: &Fragment| {
                let apart = columns.face(fragment.face()).height(at + direction.vector()) - foothold.height;
                fragment.covers_sample() && apart.abs() <= window.climb
            };
            // A wall may stand off the floor's edge, and must not hide it.
            if is_walled && columns.floors.of(beside(direction)).iter().any(goes_on) {
                continue;
            }
            let ledge = ledges::find(foothold, direction, columns, window, &mut self.scratch);
            let rise = || {
                (!is_walled).then(|| ledges::first_rise(foothold, direction, &self.scratch, columns, window))
            };
            self.found
                .extend(ledge.or_else(rise).map(|segment| Barrier { segment, foothold: lookout.index }));
        }
    }

    /// Adds the faces that may be in the way, once each.
    #[inline(always)]
    fn suspect(&mut self, lookout: &Lookout, fragments: &[Fragment]) {
        let (height, tilt) = (lookout.foothold.height, lookout.floor.gradient.abs().element_sum());
        for fragment in fragments {
            let slice = &mut self.slices[fragment.face() as usize];
            let is_in_the_way = (slice.floors[0] <= height + tilt) & (slice.floors[1] >= height - tilt);
            let is_new = std::mem::replace(&mut slice.seen_by, lookout.index) != lookout.index;
            push_if(is_in_the_way & is_new, fragment.face(), &mut self.suspects);
        }
    }

    fn search_face(&mut self, lookout: &Lookout, index: u32) {
        let Lookout { columns, paint, window, foothold, at, floor, .. } = *lookout;
        let (face, slice) = (columns.face(index), &mut self.slices[index as usize]);
        let is_border = paint.is_border(face);
        if index == foothold.face && !is_border {
            return;
        }
        let [low, high] = paint.band(
            face,
            if matches!(face.kind, Kind::Floor | Kind::Ceiling) { leeway(face, lookout) } else { 0.0 },
            window,
        );
        if slice.taken_for != (floor, low) {
            let start = self.outlines.len() as u32;
            face.slice(&floor, low, high, &mut self.outlines);
            (slice.taken_for, slice.outline) = ((floor, low), start..self.outlines.len() as u32);
        }
        for side in &self.outlines[slice.outline.start as usize..slice.outline.end as usize] {
            if !side.touches(lookout.middle, lookout.half) {
                continue;
            }
            let abreast = side.share_nearest(at);
            let piece =
                side.part(most(abreast - PIECE_REACH, 0.0), least(abreast + PIECE_REACH, side.length));
            let stops = !is_border || paint.is_forbidden_beside(&piece, at, foothold.height, columns, window);
            if stops
                && !self.found[lookout.first..]
                    .iter_mut()
                    .rev()
                    .take(2)
                    .any(|other| other.segment.absorb(&piece))
            {
                self.found.push(Barrier { segment: piece, foothold: lookout.index });
            }
        }
    }
}

/// How far beyond the climb a gentle face may rise over the foothold's plane, and still be the same ground:
/// by what it bends away from that plane, or by what the footholds around do.
fn leeway(face: &Face, lookout: &Lookout) -> f32 {
    let Lookout { surface, index, floor, .. } = *lookout;
    let rise = |direction: Direction| {
        let neighbour = surface.footholds.get(surface.step(index, direction) as usize);
        neighbour.map_or(0.0, |neighbour| most(neighbour.height - floor.height(neighbour.at()), 0.0))
    };
    let around = most(rise(Direction::PlusX), rise(Direction::MinusX))
        + most(rise(Direction::PlusZ), rise(Direction::MinusZ));
    let bend = (face.plane.gradient - floor.gradient).abs().element_sum();
    most(bend, least(around, 1.5 * lookout.window.rise))
}
