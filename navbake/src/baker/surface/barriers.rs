//! Finds the exact segments that bound the walkable surface: walls, low ceilings, ledges, unwalkable areas.
//!
//! Only footholds that lack a step, or share their cell with something at body height, look. Each slices the
//! faces around it to the agent's body and keeps the pieces within a cell of its sample.

use std::ops::Range;

use glam::Vec2;

use super::{Direction, Foothold, NOWHERE, Paint, Surface, ledges};
use crate::baker::plan::{Plane, Segment};
use crate::baker::voxel::{Columns, Face};
use crate::baker::window::Window;

#[derive(Clone, Copy, Debug)]
pub(in crate::baker) struct Barrier {
    pub segment: Segment,
    /// The foothold that found it, which tells what floor it bounds.
    pub foothold: u32,
}

/// The last slice taken of a face. The next foothold along a wall usually wants the same one.
#[derive(Clone, Default)]
struct Slice {
    taken_for: Option<(Plane, f32)>,
    outline: Range<usize>,
    seen_by: Option<u32>,
}

#[derive(Default)]
pub(in crate::baker) struct Barriers {
    pub found: Vec<Barrier>,
    slices: Vec<Slice>,
    outlines: Vec<Segment>,
}

/// What one foothold looks at.
struct Lookout<'a> {
    index: u32,
    foothold: &'a Foothold,
    floor: Plane,
    /// Its own cell, stretched to each sample that it cannot step to.
    middle: Vec2,
    half: Vec2,
    is_cut_off: bool,
    /// Where its own barriers start.
    first: usize,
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
        self.outlines.clear();
        self.slices.clear();
        self.slices.resize(columns.faces.len(), Slice::default());
        for (index, foothold) in (0..).zip(&surface.footholds) {
            if (foothold.crowded || foothold.steps.contains(&NOWHERE)) && foothold.is_standable() {
                self.look_around(index, foothold, columns, paint, window);
            }
        }
    }

    fn look_around(
        &mut self,
        index: u32,
        foothold: &Foothold,
        columns: &Columns,
        paint: &Paint,
        window: &Window,
    ) {
        let missing = Direction::ALL.map(|way| foothold.step(way) == NOWHERE && foothold.sees(way, window));
        let is_cut_off = missing.contains(&true);
        if !is_cut_off && !foothold.crowded {
            return;
        }
        let [plus_x, plus_z, minus_x, minus_z] = missing.map(|missing| if missing { 1.005 } else { 0.505 });
        let lookout = Lookout {
            index,
            foothold,
            floor: foothold.plane(columns),
            middle: foothold.at() + Vec2::new(plus_x - minus_x, plus_z - minus_z) / 2.0,
            half: Vec2::new(plus_x + minus_x, plus_z + minus_z) / 2.0,
            is_cut_off,
            first: self.found.len(),
        };
        let column = window.column(foothold.x, foothold.z);
        let missing = Direction::ALL.into_iter().filter(|&direction| missing[direction as usize]);
        self.search_column(&lookout, column, columns, paint, window);
        for direction in missing.clone() {
            self.search_column(&lookout, direction.column_after(column, window.side), columns, paint, window);
        }
        for direction in missing {
            let (start, along) = (foothold.at(), direction.vector());
            let lies_across =
                |barrier: &Barrier| barrier.segment.touches(start + along / 2.0, along.abs() / 2.0 + 0.005);
            if !self.found[lookout.first..].iter().any(lies_across) {
                let ledge = ledges::find(foothold, direction, columns, window);
                let segment = ledge.unwrap_or(Segment::point(start + along / 2.0));
                self.found.push(Barrier { segment, foothold: index });
            }
        }
    }

    fn search_column(
        &mut self,
        lookout: &Lookout,
        column: usize,
        columns: &Columns,
        paint: &Paint,
        window: &Window,
    ) {
        let (at, height) = (lookout.foothold.at(), lookout.foothold.height);
        let spread = lookout.floor.gradient.abs().element_sum();
        for fragment in columns.fragments(column) {
            let face = columns.face(fragment.face());
            let bend = (face.plane.gradient - lookout.floor.gradient).abs().element_sum();
            let band = paint.band(face, if lookout.is_cut_off { bend } else { 1.5 * window.rise }, window);
            let is_clear = face.high < height - spread + band[0] || face.low > height + spread + band[1];
            if is_clear
                || self.slices[fragment.face() as usize].seen_by.replace(lookout.index) == Some(lookout.index)
            {
                continue;
            }
            for index in self.slice(fragment.face(), face, &lookout.floor, band) {
                if !self.outlines[index].touches(lookout.middle, lookout.half) {
                    continue;
                }
                let piece = self.outlines[index].around(at, 1.01);
                let stops =
                    !paint.is_border(face) || paint.is_forbidden_beside(&piece, at, height, columns, window);
                let is_twin = |other: &Barrier| {
                    other.segment.from.distance_squared(piece.from)
                        + other.segment.to.distance_squared(piece.to)
                        < 1e-6
                };
                if stops && !self.found[lookout.first..].iter().any(is_twin) {
                    self.found.push(Barrier { segment: piece, foothold: lookout.index });
                }
            }
        }
    }

    fn slice(&mut self, index: u32, face: &Face, floor: &Plane, [low, high]: [f32; 2]) -> Range<usize> {
        let slice = &mut self.slices[index as usize];
        if slice.taken_for != Some((*floor, low)) {
            let start = self.outlines.len();
            face.slice(floor, low, high, &mut self.outlines);
            (slice.taken_for, slice.outline) = (Some((*floor, low)), start..self.outlines.len());
        }
        slice.outline.clone()
    }
}
