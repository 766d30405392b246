//! Subtracts convex outlines from convex polygons that share vertices, seen from above.
//!
//! The outline first grows by a hair until none of its corners is near an edge and none of its sides is
//! near a vertex. Every crossing is then plain, and what remains of a polygon can be read from the order of
//! its crossings alone. The two polygons at an edge get the same new vertices, so they stay neighbours.

use glam::DVec2;

use super::outline::{Outline, Side, bounds};
use super::ring::{fill_between, split_at_dent};
use crate::plan::ring_pairs;

/// Each try clears all but a few of the places where an outline can lie, so this is never reached in practice.
const MOST_GROWTH_STEPS: u32 = 40;

/// A convex, anticlockwise part of one of the tile's polygons.
pub(super) struct Piece {
    pub(super) source: usize,
    pub(super) corners: Vec<u32>,
    /// Whether it differs from its source.
    pub(super) changed: bool,
}

/// Where an edge passes through a side of the outline.
#[derive(Clone, Copy)]
struct Crossing {
    vertex: u32,
    side: usize,
}

/// An edge, from its lower vertex index to its higher, that is partly inside the outline.
struct CrossedEdge {
    ends: [u32; 2],
    /// The crossing nearer to each end, if that end is outside.
    crossings: [Option<Crossing>; 2],
}

/// What a walk round a piece meets.
#[derive(Clone, Copy)]
enum Stop {
    Corner(u32),
    Enter(Crossing),
    Leave(Crossing),
}

/// The polygons of one tile, while they are being cut.
pub(super) struct Patchwork {
    /// Every coordinate is also an `f32`, so that what is decided here holds in the finished tile.
    pub(super) points: Vec<DVec2>,
    pub(super) pieces: Vec<Piece>,
    /// A distance that rounding to `f32` cannot bridge.
    pub(super) hair: f64,
}

impl Patchwork {
    /// Removes the outline from the pieces whose source is `blocked`.
    pub(super) fn subtract(&mut self, mut outline: Outline, blocked: &[bool]) {
        let (targets, corners) = self.settle(&mut outline, blocked);
        let mut crossed = Vec::new();
        for &target in &targets {
            for edge in ring_pairs(&self.pieces[target].corners.clone()) {
                self.cross(edge, &outline, &mut crossed);
            }
        }
        for (index, piece) in std::mem::take(&mut self.pieces).into_iter().enumerate() {
            let is_target = targets.binary_search(&index).is_ok();
            let near = is_target || (!blocked[piece.source] && touches_any(&piece, &crossed));
            if !near {
                self.pieces.push(piece);
                continue;
            }
            let stops = walk(&piece.corners, &crossed);
            let remains = match is_target {
                true => self.remains(&piece.corners, &stops, &outline, &corners),
                // Too high or too low for the obstacle, but it must keep up with its neighbour's vertices.
                false => Some(vec![stops.iter().map(|stop| stop.vertex()).collect()]),
            };
            match remains {
                Some(remains) => self.keep(piece.source, remains),
                None => self.pieces.push(piece),
            }
        }
    }

    fn at(&self, vertex: u32) -> DVec2 {
        self.points[vertex as usize]
    }

    fn add_point(&mut self, point: DVec2) -> u32 {
        self.points.push(point.as_vec2().as_dvec2());
        self.points.len() as u32 - 1
    }

    fn keep(&mut self, source: usize, mut remains: Vec<Vec<u32>>) {
        while let Some(mut corners) = remains.pop() {
            // Welded crossings repeat.
            corners.dedup();
            if corners.first() == corners.last() {
                corners.pop();
            }
            if let Some(halves) = split_at_dent(&corners, &self.points) {
                remains.extend(halves);
            } else if corners.len() >= 3 {
                self.pieces.push(Piece { source, corners, changed: true });
            }
        }
    }

    /// Grows the outline until it grazes nothing. Gives the pieces that it may cut, and its corners.
    fn settle(&self, outline: &mut Outline, blocked: &[bool]) -> (Vec<usize>, Vec<DVec2>) {
        let mut shift = DVec2::new(0.8, 0.6) * self.hair * 1.5;
        outline.swell(shift);
        outline.drop_sides_under(8.0 * self.hair);
        let mut steps = 0;
        loop {
            let corners = outline.corners();
            let [min, max] = bounds(corners.iter().copied());
            let in_reach = |piece: &Piece| {
                let [low, high] = bounds(piece.corners.iter().map(|&corner| self.at(corner)));
                low.cmple(max + self.hair).all() && high.cmpge(min - self.hair).all()
            };
            let targets: Vec<usize> = (0..self.pieces.len())
                .filter(|&index| blocked[self.pieces[index].source] && in_reach(&self.pieces[index]))
                .collect();
            let grazes = |&target: &usize| self.grazes(&self.pieces[target], outline, &corners);
            if steps == MOST_GROWTH_STEPS || !targets.iter().any(grazes) {
                return (targets, corners);
            }
            // Farther and in a new direction each time, or a corner could creep along an edge.
            shift = shift.rotate(DVec2::new(0.66, 0.88));
            outline.swell(shift);
            steps += 1;
        }
    }

    fn grazes(&self, piece: &Piece, outline: &Outline, corners: &[DVec2]) -> bool {
        ring_pairs(&piece.corners).any(|(from, to)| {
            let (from, along) = (self.at(from), self.at(to) - self.at(from));
            let (length_squared, band) = (along.length_squared(), self.hair * along.length());
            let on_edge = |corner: &DVec2| {
                let offset = *corner - from;
                along.perp_dot(offset).abs() < band && (0.0..=length_squared).contains(&along.dot(offset))
            };
            outline.distance(from).abs() < self.hair || corners.iter().any(on_edge)
        })
    }

    /// Records where an edge passes through the outline, once for both of its polygons.
    fn cross(&mut self, edge: (u32, u32), outline: &Outline, crossed: &mut Vec<CrossedEdge>) {
        let ends = [edge.0.min(edge.1), edge.0.max(edge.1)];
        let [from, to] = ends.map(|end| self.at(end));
        if crossed.iter().any(|known| known.ends == ends) {
            return;
        }
        let Some(limits) = part_inside(from, to, outline.sides()) else { return };
        let crossings = limits.map(|limit| {
            let (share, side) = limit?;
            let point = from + (to - from) * share;
            // Near the tip of a thin polygon, two crossings can be too close to tell apart.
            let twin = crossed
                .iter()
                .filter(|known| known.ends.iter().any(|end| ends.contains(end)))
                .flat_map(|known| known.crossings.into_iter().flatten())
                .find(|known| self.at(known.vertex).distance(point) < self.hair / 4.0);
            let vertex = twin.map_or_else(|| self.add_point(point), |twin| twin.vertex);
            if from.cmpeq(to).any() {
                // This may be the tile's border, which a vertex must not leave.
                self.points[vertex as usize] = point.as_vec2().as_dvec2();
            }
            Some(Crossing { vertex, side })
        });
        if crossings.iter().any(Option::is_some) {
            crossed.push(CrossedEdge { ends, crossings });
        }
    }

    /// What is left of a piece, or `None` if the outline misses it.
    fn remains(
        &mut self,
        piece: &[u32],
        stops: &[Stop],
        outline: &Outline,
        corners: &[DVec2],
    ) -> Option<Vec<Vec<u32>>> {
        if let Some(start) = stops.iter().position(|stop| matches!(stop, Stop::Leave(_))) {
            return Some(self.pockets(stops[start..].iter().chain(&stops[..start]), corners));
        }
        if outline.distance(self.at(piece[0])) < 0.0 {
            return Some(Vec::new());
        }
        let holds = |(from, to)| Side::left_of(self.at(from), self.at(to)).distance(corners[0]) < 0.0;
        ring_pairs(piece).all(holds).then(|| self.surround(piece, outline, corners))
    }

    /// Fills each stretch from where the piece's boundary leaves the outline to where it enters again.
    fn pockets<'a>(&mut self, stops: impl Iterator<Item = &'a Stop>, corners: &[DVec2]) -> Vec<Vec<u32>> {
        let (mut pieces, mut outer, mut left) = (Vec::new(), Vec::new(), None);
        for stop in stops {
            match *stop {
                Stop::Corner(vertex) => outer.push(vertex),
                Stop::Leave(crossing) => {
                    outer.clear();
                    left = Some(crossing);
                }
                Stop::Enter(entry) => {
                    let Some(exit) = left.take() else { continue };
                    let between = (entry.side + corners.len() - exit.side) % corners.len();
                    let mut inner = vec![exit.vertex];
                    for step in 1..=between {
                        inner.push(self.add_point(corners[(exit.side + step) % corners.len()]));
                    }
                    inner.push(entry.vertex);
                    match between {
                        0 => pieces.push([&[exit.vertex], &outer[..], &[entry.vertex]].concat()),
                        _ => pieces.extend(fill_between(&outer, &inner, &self.points, self.hair / 2.0)),
                    }
                }
            }
        }
        pieces
    }

    /// Fills the ring round an outline that lies wholly inside a piece.
    fn surround(&mut self, piece: &[u32], outline: &Outline, corners: &[DVec2]) -> Vec<Vec<u32>> {
        let mut inner: Vec<u32> = corners.iter().map(|&corner| self.add_point(corner)).collect();
        inner.push(inner[0]);
        let beyond_last_side =
            |index: usize| outline.sides()[corners.len() - 1].distance(self.at(piece[index]));
        let start = (0..piece.len()).max_by(|&a, &b| beyond_last_side(a).total_cmp(&beyond_last_side(b)));
        let start = start.unwrap_or(0);
        fill_between(&[&piece[start..], &piece[..=start]].concat(), &inner, &self.points, self.hair / 2.0)
    }
}

impl Stop {
    fn vertex(self) -> u32 {
        match self {
            Self::Corner(vertex)
            | Self::Enter(Crossing { vertex, .. })
            | Self::Leave(Crossing { vertex, .. }) => vertex,
        }
    }
}

fn find(crossed: &[CrossedEdge], (from, to): (u32, u32)) -> Option<&CrossedEdge> {
    crossed.iter().find(|edge| edge.ends == [from.min(to), from.max(to)])
}

fn touches_any(piece: &Piece, crossed: &[CrossedEdge]) -> bool {
    ring_pairs(&piece.corners).any(|edge| find(crossed, edge).is_some())
}

/// A piece's corners with the crossings between them, in order.
fn walk(corners: &[u32], crossed: &[CrossedEdge]) -> Vec<Stop> {
    let mut stops = Vec::with_capacity(corners.len() + 4);
    for (from, to) in ring_pairs(corners) {
        stops.push(Stop::Corner(from));
        if let Some(edge) = find(crossed, (from, to)) {
            stops.extend(edge.crossings[usize::from(from > to)].map(Stop::Enter));
            stops.extend(edge.crossings[usize::from(from < to)].map(Stop::Leave));
        }
    }
    stops
}

/// Cyrus and Beck's clipping: for each end that is outside, the share of the way and the side where it is cut off.
fn part_inside(from: DVec2, to: DVec2, sides: &[Side]) -> Option<[Option<(f64, usize)>; 2]> {
    let (mut entry, mut exit) = (None::<(f64, usize)>, None::<(f64, usize)>);
    for (index, side) in sides.iter().enumerate() {
        let (start, end) = (side.distance(from), side.distance(to));
        let share = start / (start - end);
        match (start > 0.0, end > 0.0) {
            (true, true) => return None,
            (true, false) if entry.is_none_or(|(latest, _)| share > latest) => entry = Some((share, index)),
            (false, true) if exit.is_none_or(|(earliest, _)| share < earliest) => exit = Some((share, index)),
            _ => {}
        }
    }
    (entry.map_or(0.0, |(share, _)| share) < exit.map_or(1.0, |(share, _)| share)).then_some([entry, exit])
}
