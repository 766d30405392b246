//! Takes vertices out of a line while it stays within a tolerance on either side.
//!
//! Two edits are tried, the one that moves the least area first (after Visvalingam and Whyatt, 1993): dropping
//! a vertex, and dropping an edge by extending its neighbours until they meet. The second leaves those
//! neighbours where they are, so long walls stay true while the round corners between them become mitres.

use glam::Vec2;

use super::outline::Point;
use crate::baker::plan::{self, Segment};

/// From this many cells on, a straight edge is taken for a real wall.
const LONG_EDGE: f32 = 8.0;

/// How far a line may move, in cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tolerance {
    /// Points this close to a straight line are on it.
    pub noise: f32,
    /// To the right, towards the wall, and to the left, giving up ground.
    pub gain: f32,
    pub loss: f32,
    /// The most area that one edit may move, and the most if it tilts a long edge that is still true.
    pub area: f32,
    pub tilt: f32,
}

#[derive(Clone, Copy)]
struct Vertex {
    point: Point,
    /// How far the edge that starts here may already have moved, as `(gain, loss)`.
    moved: Vec2,
    is_new: bool,
}

/// A line being simplified. The ends of an open one stay, and all of it stays strictly inside `bounds`.
struct Line {
    vertices: Vec<Vertex>,
    is_closed: bool,
    bounds: [f32; 2],
    tolerance: Vec2,
    tilt: f32,
}

pub(super) fn simplify(
    points: &[Point],
    is_closed: bool,
    bounds: [f32; 2],
    tolerance: Tolerance,
) -> Vec<Point> {
    let vertices = straighten(points, tolerance.noise)
        .map(|point| Vertex { point, moved: Vec2::ZERO, is_new: false })
        .collect();
    let mut line = Line {
        vertices,
        is_closed,
        bounds,
        tolerance: Vec2::new(tolerance.gain, tolerance.loss),
        tilt: tolerance.tilt,
    };
    let mut area = tolerance.area.min(0.02);
    while area > 0.0 {
        while line.sweep(area) {}
        area = if area < tolerance.area { tolerance.area.min(area * 3.0) } else { 0.0 };
    }
    line.vertices
        .iter()
        .map(|vertex| if vertex.is_new { settle(vertex.point, points) } else { vertex.point })
        .collect()
}

/// Puts a new point on the floor of the nearest original one.
fn settle(point: Point, originals: &[Point]) -> Point {
    let distance = |original: &&Point| original.at.distance_squared(point.at).to_bits();
    Point {
        floor: originals.iter().min_by_key(distance).map_or(point.floor, |nearest| nearest.floor),
        ..point
    }
}

/// Keeps the ends of each straight run: the points ahead must stay in a cone that narrows with each.
fn straighten(points: &[Point], noise: f32) -> impl Iterator<Item = Point> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let origin = points[start].at;
        next = points.get(start + 1).map(|second| {
            let heading = (second.at - origin).normalize_or(Vec2::X);
            let (mut least, mut most, mut reached) = (f32::NEG_INFINITY, f32::INFINITY, 0.0);
            let run = points[start + 1..].iter().take_while(|point| {
                let (along, aside) = (heading.dot(point.at - origin), heading.perp_dot(point.at - origin));
                let fits = along > reached && (least..=most).contains(&(aside / along));
                (least, most, reached) =
                    (least.max((aside - noise) / along), most.min((aside + noise) / along), along);
                fits
            });
            start + run.count().max(1)
        });
        Some(points[start])
    })
}

/// One way to do with one vertex fewer.
struct Edit {
    area: f32,
    /// Where the edge's neighbours meet, if it is an edge that goes.
    meeting: Option<Vec2>,
    /// What the one or two changed edges have then moved.
    moved: [Vec2; 2],
}

impl Line {
    /// Makes every edit up to an area, in one pass. Tells whether there was any.
    fn sweep(&mut self, most_area: f32) -> bool {
        let count = self.vertices.len();
        let mut index = 0;
        while index < self.vertices.len() && self.vertices.len() > if self.is_closed { 3 } else { 2 } {
            let is_allowed = |edit: &Edit| edit.moved.iter().all(|moved| moved.cmple(self.tolerance).all());
            let vertex = self.without_vertex(index, most_area).filter(is_allowed);
            let to_beat = vertex.as_ref().map_or(most_area, |edit| edit.area.next_down());
            if let Some(edit) = self.without_edge(index, to_beat).filter(is_allowed).or(vertex) {
                self.apply(index, &edit);
            }
            index += 1;
        }
        self.vertices.len() < count
    }

    /// The vertex `offset` places on, where the line has one.
    #[inline(always)]
    fn beside(&self, index: usize, offset: isize) -> Option<&Vertex> {
        let (place, count) = (index as isize + offset, self.vertices.len() as isize);
        let round_the_end =
            || self.is_closed.then(|| &self.vertices[(place - count * offset.signum()) as usize]);
        self.vertices.get(place as usize).or_else(round_the_end)
    }

    fn without_vertex(&self, index: usize, most_area: f32) -> Option<Edit> {
        let (before, middle, after) =
            (self.beside(index, -1)?, &self.vertices[index], self.beside(index, 1)?);
        let shortcut = [before.point.at, after.point.at];
        if self.runs_along_bounds(shortcut) {
            return None;
        }
        let (area, gain_and_loss) = bulge(shortcut, middle.point.at, most_area)?;
        let is_true_wall = |from: &Vertex, to: &Vertex| {
            from.moved.max_element() < 0.05
                && from.point.at.distance_squared(to.point.at) > LONG_EDGE * LONG_EDGE
        };
        let (arrives, leaves) = (is_true_wall(before, middle), is_true_wall(middle, after));
        // Two long edges that are nearly in line are a gentle curve, and may as well be one.
        if area > self.tilt && arrives != leaves {
            return None;
        }
        let moved = before.moved.max(middle.moved) + Vec2::new(gain_and_loss.y, gain_and_loss.x);
        Some(Edit { area, meeting: None, moved: [moved; 2] })
    }

    fn without_edge(&self, index: usize, most_area: f32) -> Option<Edit> {
        let (before, start) = (self.beside(index, -1)?, &self.vertices[index]);
        let (end, after) = (self.beside(index, 1)?, self.beside(index, 2)?);
        let (arriving, leaving) = (start.point.at - before.point.at, after.point.at - end.point.at);
        let meeting = plan::crossing(start.point.at, arriving, end.point.at, leaving)?;
        let extends =
            arriving.dot(meeting - start.point.at) >= 0.0 && leaving.dot(end.point.at - meeting) >= 0.0;
        if !extends || meeting.min_element() <= self.bounds[0] || meeting.max_element() >= self.bounds[1] {
            return None;
        }
        let (area, gain_and_loss) = bulge([start.point.at, end.point.at], meeting, most_area)?;
        let moved = start.moved + gain_and_loss;
        Some(Edit { area, meeting: Some(meeting), moved: [before.moved.max(moved), end.moved.max(moved)] })
    }

    /// An edge along the tile's border would be taken for a seam.
    fn runs_along_bounds(&self, [from, to]: [Vec2; 2]) -> bool {
        (0..2).any(|axis| from[axis] == to[axis] && self.bounds.contains(&from[axis]))
    }

    fn apply(&mut self, index: usize, edit: &Edit) {
        let count = self.vertices.len();
        self.vertices[(index + count - 1) % count].moved = edit.moved[0];
        if let Some(at) = edit.meeting {
            let end = &mut self.vertices[(index + 1) % count];
            (end.point.at, end.moved, end.is_new) = (at, edit.moved[1], true);
        }
        self.vertices.remove(index);
    }
}

/// The area between an edge and a detour through a point, unless it is over `most_area`, and the
/// `(gain, loss)` of taking the detour.
#[inline(always)]
fn bulge([from, to]: [Vec2; 2], through: Vec2, most_area: f32) -> Option<(f32, Vec2)> {
    let leftward = (to - from).perp_dot(through - from) / 2.0;
    (leftward.abs() <= most_area).then(|| {
        let distance = Segment::new(from, to).distance_squared(through).sqrt();
        (leftward.abs(), if leftward > 0.0 { Vec2::Y } else { Vec2::X } * distance)
    })
}
