//! Traces the edge of the ground that is left when every barrier's capsule is taken from a region.
//!
//! The walk keeps the free ground on its right. It follows a capsule's edge until that enters another capsule,
//! and then follows that one; where it leaves the region, it follows the region's frame. So it closes whatever
//! the barriers are like. A contour is begun only from a place that the level itself confirms as ground.

use std::ops::{ControlFlow, Range};

use foldhash::HashMap;
use glam::{DVec2, IVec2, Vec2Swizzles};

use super::capsule::{Cap, Capsule, Part};
use super::region::{FrameEdge, Region};
use super::{Contour, Corner, Edge};
use crate::baker::boxes::{Bounds, BoxTree, Probe};
use crate::baker::plan::{Interval, Line};
use crate::baker::voxel::DIRECTIONS;

/// Arcs become chords of at most a twelfth of a turn, which cut 3.4% into the radius.
const CHORD_ANGLE: f64 = std::f64::consts::TAU / 12.0 * 1.01;

/// What the walk follows.
#[derive(Clone, Copy, Debug)]
enum Track {
    Capsule(usize, Part),
    Frame(FrameEdge),
}

/// A part of a straight track that is in the region and outside every capsule.
#[derive(Clone, Copy, Debug)]
struct Leg {
    along: Interval,
    then: Turn,
    is_walked: bool,
}

/// What ends a leg or an arc.
#[derive(Clone, Copy, Debug)]
enum Turn {
    Into(usize),
    Onto(Track),
}

#[derive(Clone)]
struct Straight {
    line: Line,
    edge: Edge,
    legs: Range<usize>,
}

pub(super) struct Tracer<'a> {
    region: Region<'a>,
    capsules: &'a [Capsule],
    tree: &'a BoxTree,
    /// Both sides of each capsule, and then the runs of the frame as they are met.
    straights: Vec<Straight>,
    frame_runs: HashMap<FrameEdge, usize>,
    legs: Vec<Leg>,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(region: Region<'a>, capsules: &'a [Capsule], tree: &'a BoxTree) -> Self {
        let (straights, legs) =
            (Vec::with_capacity(2 * capsules.len() + 4), Vec::with_capacity(2 * capsules.len()));
        Self { region, capsules, tree, straights, frame_runs: HashMap::default(), legs }
    }

    pub(super) fn trace(mut self, contours: &mut Vec<Contour>) {
        for capsule in 0..self.capsules.len() {
            (0..2).for_each(|half| self.add_side(capsule, half));
        }
        self.add_open_frame();
        for straight in 0..self.straights.len() {
            for leg in self.straights[straight].legs.clone() {
                let Straight { line, edge, .. } = self.straights[straight];
                let inward =
                    line.right() * if edge == Edge::Wall { 0.0 } else { self.region.window.limits.grain };
                if !self.legs[leg].is_walked
                    && self.region.has_ground(line.at(self.legs[leg].along.middle()) + inward)
                {
                    contours.extend(self.walk(straight, leg));
                }
            }
        }
    }

    fn add_side(&mut self, capsule: usize, half: usize) {
        let (line, window, first) = (self.capsules[capsule].side(half), self.region.window, self.legs.len());
        let inside = line.within([DVec2::ZERO, window.size]);
        if !inside.is_empty() {
            let mut last = None::<IVec2>;
            for (cell, along) in window.cells_along(&line, inside) {
                let (is_in, leg) = (self.region.has(cell), self.legs.last_mut());
                match (last, leg) {
                    (Some(_), Some(leg)) if is_in => leg.along.end = along.end,
                    (Some(last), Some(leg)) => {
                        leg.then = Turn::Onto(Track::Frame(FrameEdge { cell: last, outward: cell - last }))
                    }
                    _ if is_in => self.legs.push(Leg {
                        along,
                        then: Turn::Onto(Track::Capsule(capsule, Part::Cap(half))),
                        is_walked: false,
                    }),
                    _ => {}
                }
                last = is_in.then_some(cell);
            }
            if let (Some(cell), Some(leg), true) = (last, self.legs.last_mut(), inside.end < line.length) {
                leg.then = Turn::Onto(Track::Frame(FrameEdge { cell, outward: way_out(&line, window.size) }));
            }
        }
        self.add_straight(line, Edge::Wall, first, capsule);
    }

    /// Adds the frame wherever ground may go on beyond it. The rest of it lies behind barriers.
    fn add_open_frame(&mut self) {
        let region @ Region { field, regions, window, .. } = self.region;
        let is_open = |cell: IVec2, outward: IVec2| {
            let beyond = cell + outward;
            region.has(cell)
                && !region.has(beyond)
                && (!window.owns(beyond) || regions.heights(field.strip_at(beyond), field).is_some())
        };
        let mut offer = |cell: IVec2, outward: IVec2| {
            if is_open(cell, outward) && !is_open(cell - outward.perp(), outward) {
                self.frame_run(FrameEdge { cell, outward });
            }
        };
        let [first, last] = regions.extent(field);
        for (axis, way) in [(0, IVec2::X), (1, IVec2::Y)] {
            for (border, outward) in [(0, -way), (window.last, way)] {
                if (first[axis]..=last[axis]).contains(&border) {
                    (first[1 - axis]..last[1 - axis] + 1)
                        .for_each(|at| offer(way * border + way.yx() * at, outward));
                }
            }
        }
        for cell in
            regions.fringe.iter().flat_map(|&span| field.cells(field.spans[span as usize].strip as usize))
        {
            DIRECTIONS.into_iter().for_each(|way| offer(cell - way, way));
        }
    }

    /// The number of the straight that an edge of the frame lies on.
    fn frame_run(&mut self, edge: FrameEdge) -> usize {
        let (start, line, next) = self.region.frame_run(edge);
        if let Some(&known) = self.frame_runs.get(&start) {
            return known;
        }
        self.frame_runs.insert(start, self.straights.len());
        self.legs.push(Leg { along: line.whole(), then: Turn::Onto(Track::Frame(next)), is_walked: false });
        let kind = if self.region.window.owns(edge.cell + edge.outward) { Edge::Cut } else { Edge::Seam };
        self.add_straight(line, kind, self.legs.len() - 1, usize::MAX);
        self.straights.len() - 1
    }

    /// Takes every capsule but its own from the legs from `first` on, which lie on one line.
    fn add_straight(&mut self, line: Line, edge: Edge, first: usize, own: usize) {
        let (legs, capsules) = (&mut self.legs, self.capsules);
        let reached = legs[first..].iter().fold(Interval::EMPTY, |all, leg| all.hull(leg.along));
        if !reached.is_empty() {
            let _ =
                self.tree.try_visit(Probe::along(&line, reached, self.region.window.limits.grain), |other| {
                    let covered = if other == own { Interval::EMPTY } else { capsules[other].covers(&line) };
                    if !covered.common(reached).is_empty() {
                        interrupt(legs, first, covered, other);
                    }
                    if legs.len() == first { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
        }
        self.straights.push(Straight { line, edge, legs: first..self.legs.len() });
    }

    /// Goes once round, from the start of a leg.
    fn walk(&mut self, mut straight: usize, mut leg: usize) -> Option<Contour> {
        let mut contour = Contour::default();
        while !std::mem::replace(&mut self.legs[leg].is_walked, true) {
            let (Straight { line, edge, .. }, Leg { along, then, .. }) =
                (self.straights[straight].clone(), self.legs[leg]);
            self.add_corners(&line, along, edge, &mut contour);
            let Some(next) = self.next_leg(line.at(along.end), then, edge, &mut contour) else { break };
            (straight, leg) = next;
        }
        contour.tidied(self.region.window.limits.grain)
    }

    /// Adds a leg's start. A cut also gets a corner at every cell, as it does in the region on its other side.
    fn add_corners(&self, line: &Line, along: Interval, edge: Edge, contour: &mut Contour) {
        contour.add(line.at(along.start), edge);
        if edge == Edge::Cut {
            let inside = Line { origin: line.origin + line.right() * self.region.window.cell / 4.0, ..*line };
            for (_, part) in self.region.window.cells_along(&inside, along).skip(1) {
                contour.add(line.at(part.start), edge);
            }
        }
    }

    /// Follows any arcs from the end of a leg to the next leg, and gives that with its straight.
    fn next_leg(
        &mut self,
        mut at: DVec2,
        mut turn: Turn,
        from: Edge,
        contour: &mut Contour,
    ) -> Option<(usize, usize)> {
        if from != Edge::Wall {
            // Only the frame's own line is sure to put the corner exactly on a seam.
            contour.add(at, Edge::Wall);
        }
        // No capsule's two caps can be passed more than once each without a leg between.
        for _ in 0..=4 * self.capsules.len() {
            let track = match turn {
                Turn::Into(capsule) => Track::Capsule(capsule, self.capsules[capsule].part_at(at)),
                Turn::Onto(track) => track,
            };
            let straight = match track {
                Track::Capsule(capsule, Part::Cap(half)) => {
                    (at, turn) = self.follow_cap(capsule, half, at, contour);
                    continue;
                }
                Track::Capsule(capsule, Part::Side(half)) => 2 * capsule + half,
                Track::Frame(edge) => self.frame_run(edge),
            };
            let Straight { line, legs, .. } = &self.straights[straight];
            let miss = |leg: usize| (self.legs[leg].along.start - line.measure(at).x).abs();
            return legs.clone().min_by(|&a, &b| miss(a).total_cmp(&miss(b))).map(|leg| (straight, leg));
        }
        None
    }

    /// Follows a cap from a point on it to the first thing that it meets.
    fn follow_cap(&self, capsule: usize, half: usize, from: DVec2, contour: &mut Contour) -> (DVec2, Turn) {
        let cap = self.capsules[capsule].cap(half);
        let start = (from - cap.centre).normalize_or(cap.ahead);
        // Rounding may put the start just before the cap's own.
        let begun = Some(cap.progress(start)).filter(|&progress| progress < 3.0).unwrap_or(0.0);
        let mut end =
            (Cap::END, -cap.ahead.perp(), Turn::Onto(Track::Capsule(capsule, Part::Side(1 - half))));
        let mut offer = |direction: DVec2, turn: Turn| {
            let progress = cap.progress(direction);
            if begun < progress && progress < end.0 {
                end = (progress, direction, turn);
            }
        };
        let reach = Bounds::flat(cap.centre, cap.centre, cap.radius + self.region.window.limits.grain);
        self.tree.visit(Probe::new(reach), |other| {
            if other != capsule {
                self.capsules[other].visit_entries(&cap, |direction| offer(direction, Turn::Into(other)));
            }
        });
        let (progress, direction, _) = end;
        let bulge = cap.radius * (1.0 - ((1.0 + start.dot(direction)).max(0.0) / 2.0).sqrt());
        let arc = [from.min(cap.at(direction)) - bulge, from.max(cap.at(direction)) + bulge];
        if let Some((direction, edge)) = self.first_exit(&cap, Interval::new(begun, progress), arc) {
            end = (progress, direction, Turn::Onto(Track::Frame(edge)));
        }
        add_arc(&cap, start, end.1, contour);
        (cap.at(end.1), end.2)
    }

    /// Where a part of a cap, which lies in a rectangle, first leaves the region.
    fn first_exit(&self, cap: &Cap, mut part: Interval, rectangle: [DVec2; 2]) -> Option<(DVec2, FrameEdge)> {
        let (region, mut exit) = (self.region, None);
        let [low, high] = rectangle.map(|corner| region.window.cell_at(corner));
        let cells = (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
        for cell in cells.filter(|&cell| region.has(cell)) {
            for outward in DIRECTIONS.into_iter().filter(|&outward| !region.has(cell + outward)) {
                let [from, to] = [outward - outward.perp(), outward + outward.perp()]
                    .map(|it| region.cell_corner(cell, it));
                let (edge, inward) = (Line::new(from, to), -outward.as_dvec2());
                if let Some(direction) = cap.entry(inward, inward.dot(from - cap.centre))
                    && edge.whole().contains(edge.measure(cap.at(direction)).x)
                    && part.contains(cap.progress(direction))
                {
                    (part.end, exit) =
                        (cap.progress(direction), Some((direction, FrameEdge { cell, outward })));
                }
            }
        }
        exit
    }
}

/// Takes the part that a capsule covers out of the legs from `first` on.
#[inline]
fn interrupt(legs: &mut Vec<Leg>, first: usize, covered: Interval, capsule: usize) {
    for index in (first..legs.len()).rev() {
        let leg = legs[index];
        let before =
            Leg { along: Interval::new(leg.along.start, covered.start), then: Turn::Into(capsule), ..leg };
        let after = Leg { along: Interval::new(covered.end, leg.along.end), ..leg };
        match (before.along.is_empty(), after.along.is_empty()) {
            _ if leg.along.common(covered).is_empty() => {}
            (false, false) => {
                legs[index] = before;
                legs.push(after);
            }
            (false, true) => legs[index] = before,
            (true, false) => legs[index] = after,
            (true, true) => _ = legs.swap_remove(index),
        }
    }
}

/// The border by which a line leaves a tile.
fn way_out(line: &Line, size: DVec2) -> IVec2 {
    let borders = DVec2::select(line.direction.cmpgt(DVec2::ZERO), size, DVec2::ZERO);
    let exits = ((borders - line.origin) / line.direction).abs();
    let is_by_x = line.direction.y == 0.0 || (line.direction.x != 0.0 && exits.x < exits.y);
    line.direction.signum().as_ivec2() * if is_by_x { IVec2::X } else { IVec2::Y }
}

/// Adds the corners of an arc, but for its last.
fn add_arc(cap: &Cap, from: DVec2, to: DVec2, contour: &mut Contour) {
    contour.add(cap.at(from), Edge::Wall);
    if from.distance_squared(to) < 0.25 {
        return;
    }
    let angle = libm::atan2(to.perp_dot(from).abs(), from.dot(to));
    let chords = (angle / CHORD_ANGLE) as u32 + 1;
    let (sine, cosine) = libm::sincos(angle / f64::from(chords));
    let mut direction = from;
    for _ in 1..chords {
        direction = DVec2::new(cosine, -sine).rotate(direction);
        contour.add(cap.at(direction), Edge::Wall);
    }
}

impl Contour {
    fn add(&mut self, at: DVec2, edge: Edge) {
        self.corners.push(Corner { at, edge });
    }

    /// Without the corners that lie within a grain of the next. One on the frame is kept before one that is not.
    fn tidied(mut self, grain: f64) -> Option<Self> {
        let mut kept = Vec::<Corner>::with_capacity(self.corners.len());
        // Starting on the frame, if there is one, spares the ends of the list any care.
        let first = self.corners.iter().position(|corner| corner.edge != Edge::Wall).unwrap_or(0);
        self.corners.rotate_left(first);
        let start = self.corners[0];
        for corner in self.corners.into_iter().chain([start]) {
            let is_on_frame =
                kept.len() == 1 || kept.iter().nth_back(1).is_some_and(|before| before.edge != Edge::Wall);
            match kept.last_mut() {
                Some(last)
                    if last.edge == Edge::Wall && last.at.distance_squared(corner.at) < grain * grain =>
                {
                    match (is_on_frame, corner.edge) {
                        (_, Edge::Wall) => {}
                        (false, _) => *last = corner,
                        (true, _) => kept.push(corner),
                    }
                }
                _ => kept.push(corner),
            }
        }
        kept.pop();
        (kept.len() >= 3).then_some(Self { corners: kept })
    }
}
