//! The level in cross-section, just to the right and just to the left of a line.
//!
//! Each side takes in the faces in a strip two grains wide, so that the cracks which rounding leaves between
//! faces cannot show as holes.
//!
//! ```text
//!     v = 3 grains  ............................
//!                    the right strip
//!     v = 1 grain   ............................
//!     v = 0         ---------- line -----------> u
//! ```

use glam::{DVec2, Vec2};
use navquery::AreaId;

use crate::baker::boxes::Probe;
use crate::baker::ground::{Face, Ground, Kind, Paint};
use crate::baker::limits::Limits;
use crate::baker::plan::{self, Interval, Line, Linear, Remainder};

/// The `v` of each strip's middle, in grains.
pub(super) const SIDES: [f64; 2] = [2.0, -2.0];

/// What one face shows in a section.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub along: Interval,
    pub height: Linear,
    pub face: usize,
    pub area: AreaId,
}

#[derive(Default)]
pub(super) struct Side {
    pub floors: Vec<Cut>,
    pub covers: Vec<Cut>,
    /// The parts of the floors that are ground.
    pub ground: Vec<Cut>,
}

#[derive(Default)]
pub(super) struct Section {
    pub sides: [Side; 2],
    exposed: Remainder,
    unpainted: Vec<Cut>,
}

/// A part of a line, and the heights at which its ground is wanted.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub line: &'a Line,
    pub along: Interval,
    pub heights: Interval,
}

impl Sheet<'_> {
    fn probe(&self, above: Interval, limits: &Limits) -> Probe {
        let heights = Interval::new(self.heights.start + above.start, self.heights.end + above.end);
        Probe::along(self.line, self.along, 4.0 * limits.grain).between(heights)
    }
}

impl Section {
    /// Cuts the floors, and gives their number.
    pub(super) fn cut_floors(&mut self, sheet: Sheet, ground: &Ground, limits: &Limits) -> usize {
        let [right, left] = &mut self.sides;
        for cuts in [&mut right.floors, &mut right.covers, &mut left.floors, &mut left.covers] {
            cuts.clear();
        }
        ground.floors.visit(sheet.probe(Interval::new(-limits.slack, limits.headroom), limits), |face| {
            cut(face, ground, sheet, limits.grain, [&mut right.floors, &mut left.floors]);
        });
        right.floors.len() + left.floors.len()
    }

    pub(super) fn cut_covers(&mut self, sheet: Sheet, ground: &Ground, limits: &Limits) {
        let [right, left] = &mut self.sides;
        ground.covers.visit(sheet.probe(limits.body(), limits), |face| {
            cut(face, ground, sheet, limits.grain, [&mut right.covers, &mut left.covers]);
        });
    }

    /// Works out which parts of the floors are ground, as far as the faces that have been cut tell.
    pub(super) fn find_ground(&mut self, sheet: Sheet, ground: &Ground, paint: &Paint, limits: &Limits) {
        for (side, v) in self.sides.iter_mut().zip(SIDES) {
            side.ground.clear();
            for floor in &side.floors {
                self.exposed.reset(floor.along.where_between(
                    floor.height,
                    sheet.heights.start,
                    sheet.heights.end,
                ));
                expose(floor, &side.floors, &side.covers, ground, limits, &mut self.exposed);
                side.ground.extend(self.exposed.parts().iter().map(|&along| Cut { along, ..*floor }));
            }
            if !paint.prisms.is_empty() {
                paint_ground(&mut side.ground, &mut self.unpainted, sheet.line, v * limits.grain, paint);
            }
            side.ground.retain(|cut| paint.is_walkable(cut.area));
        }
    }
}

/// Adds a face's cut to each side that it reaches.
#[inline]
fn cut(index: usize, ground: &Ground, sheet: Sheet, grain: f64, cuts: [&mut Vec<Cut>; 2]) {
    let (face, line) = (&ground.faces[index], sheet.line);
    let [a, b, c] = face.plan();
    let corners = [line.measure(a), line.measure(b), line.measure(c)];
    let across = Interval::spanning(corners[0].y, corners[1].y).including(corners[2].y);
    for (cuts, v) in cuts.into_iter().zip(SIDES) {
        let strip = Interval::new(v * grain, v * grain).widened(grain);
        if across.end < strip.start || across.start > strip.end {
            continue;
        }
        let along = extent_in(corners, strip).widened(grain).common(sheet.along);
        if !along.is_empty() {
            let height = height_along(face, line, along, v * grain);
            let mut cut = Cut { along, height, face: index, area: face.area };
            if face.gradient == Vec2::ZERO {
                absorb_level(&mut cut, cuts, ground, grain);
            }
            cuts.push(cut);
        }
    }
}

/// Takes into a level cut those that go on from it, so that a floor is one cut however many faces it has.
#[inline]
fn absorb_level(cut: &mut Cut, cuts: &mut Vec<Cut>, ground: &Ground, grain: f64) {
    for index in (0..cuts.len()).rev() {
        let other = &cuts[index];
        let is_alike = (other.height.base - cut.height.base).abs() <= grain / 4.0 && other.area == cut.area;
        if is_alike
            && !other.along.common(cut.along).is_empty()
            && ground.faces[other.face].gradient == Vec2::ZERO
        {
            *cut = Cut { along: other.along.hull(cut.along), ..cuts.swap_remove(index) };
        }
    }
}

/// How far along the line a triangle reaches within a strip.
#[inline]
fn extent_in(corners: [DVec2; 3], strip: Interval) -> Interval {
    let mut extent = Interval::EMPTY;
    for (from, to) in [(corners[0], corners[1]), (corners[1], corners[2]), (corners[2], corners[0])] {
        let shared = Interval::spanning(from.y, to.y).common(strip);
        // A level edge has its ends on the other two.
        if shared.start <= shared.end && from.y != to.y {
            let run = (to.x - from.x) / (to.y - from.y);
            extent = extent.hull(shared.image(Linear { base: from.x - run * from.y, slope: run }));
        }
    }
    extent
}

#[inline]
fn height_along(face: &Face, line: &Line, along: Interval, v: f64) -> Linear {
    let origin = line.origin + line.right() * v;
    if face.kind == Kind::Bevel {
        // Its plane soon leaves the face, and would make a step where there is none.
        let end = |u: f64| DVec2::new(u, face.height_near(origin + line.direction * u));
        return Linear::through(end(along.start), end(along.end));
    }
    Linear { base: face.height(origin), slope: face.gradient.as_dvec2().dot(line.direction) }
}

/// Takes from `exposed` the parts of a floor that lack headroom.
#[inline]
fn expose(
    floor: &Cut,
    floors: &[Cut],
    covers: &[Cut],
    ground: &Ground,
    limits: &Limits,
    exposed: &mut Remainder,
) {
    let overlaps = |other: &&Cut| !other.along.common(floor.along).is_empty() && other.face != floor.face;
    let above = |other: &Cut, band: Interval| {
        other.along.where_between(other.height - floor.height, band.start, band.end)
    };
    for other in floors.iter().filter(overlaps) {
        if exposed.parts().is_empty() {
            return;
        }
        if other.area <= floor.area {
            exposed.remove(above(other, limits.hiding(other.area, floor.area, other.face > floor.face)));
            continue;
        }
        exposed.remove(above(other, limits.burying()));
        let level = above(other, Interval::new(-limits.slack, limits.slack));
        if !level.is_empty() {
            unburied(&Cut { along: level, ..*other }, floors, limits)
                .parts()
                .iter()
                .for_each(|&part| exposed.remove(part));
        }
    }
    for cover in covers.iter().filter(overlaps) {
        let (face, mut hidden) = (&ground.faces[cover.face], above(cover, limits.body()));
        if face.is_sheer() {
            let reached = limits.floors_under(face.bounds().heights());
            hidden = hidden.where_between(floor.height, reached.start, reached.end);
        }
        exposed.remove(hidden);
    }
}

/// The parts of a cut that no floor buries. Only those can show through another, or three floors that cross could
/// each hide the next, and leave a hole.
fn unburied(cut: &Cut, floors: &[Cut], limits: &Limits) -> Remainder {
    let (mut parts, Interval { start, end }) = (Remainder::default(), limits.burying());
    parts.reset(cut.along);
    floors
        .iter()
        .for_each(|other| parts.remove(other.along.where_between(other.height - cut.height, start, end)));
    parts
}

/// Splits the cuts where volumes begin and end, and gives each part its area.
fn paint_ground(cuts: &mut Vec<Cut>, earlier: &mut Vec<Cut>, line: &Line, v: f64, paint: &Paint) {
    for prism in &paint.prisms {
        for inside in prism.parts_inside(line, v) {
            std::mem::swap(cuts, earlier);
            cuts.clear();
            for cut in &*earlier {
                let painted = cut.along.common(inside).where_between(
                    cut.height,
                    prism.heights.start,
                    prism.heights.end,
                );
                let parts = match painted.is_empty() {
                    true => [(cut.along, cut.area), (painted, cut.area), (painted, cut.area)],
                    false => [
                        (Interval::new(cut.along.start, painted.start), cut.area),
                        (painted, prism.area),
                        (Interval::new(painted.end, cut.along.end), cut.area),
                    ],
                };
                cuts.extend(parts.into_iter().filter(|part| !part.0.is_empty()).map(|(along, area)| Cut {
                    along,
                    area,
                    ..*cut
                }));
            }
        }
    }
}

/// Where an upright triangle, with corners in `(u, height)`, reaches into the body of an agent on a floor.
#[inline]
pub(super) fn obstructed(shape: [DVec2; 3], floor: &Cut, limits: &Limits) -> Interval {
    let corners = shape.map(|corner| corner.with_y(corner.y - floor.height.at(corner.x)));
    let mut extent = extent_in(corners, limits.body());
    for corner in corners.into_iter().filter(|corner| limits.body().contains(corner.y)) {
        extent = extent.including(corner.x);
    }
    // Even a needle is an obstacle.
    let padding = plan::most(limits.grain - extent.length(), 0.0);
    if extent.start <= extent.end { extent.widened(padding).common(floor.along) } else { Interval::EMPTY }
}
