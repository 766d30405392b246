//! Cuts convex polygons that share vertices along convex outlines, seen from above.
//!
//! The outline first grows until it grazes nothing: see `settle`. Every crossing is then plain, and what remains
//! of a polygon can be read from the order of its crossings alone. The two polygons at an edge get the same new
//! vertices, so they stay neighbours.

use glam::DVec2;

use super::outline::{Outline, Side};
use super::ring::{fill_between, split_at_dent};
use crate::{AreaId, plan::ring_pairs, tile::NONE};

/// A convex, anticlockwise piece of one of the tile's polygons.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) source: u32,
    pub(super) corners: Vec<u32>,
    pub(super) area: AreaId,
    /// Whether its outline differs from its source's.
    pub(super) changed: bool,
}

/// A piece's pieces outside an outline, and the one inside it.
#[derive(Default)]
struct Split {
    outside: Vec<Vec<u32>>,
    inside: Vec<u32>,
}

/// Where an edge passes through a side of the outline.
#[derive(Clone, Copy)]
struct Intersection {
    vertex: u32,
    side: usize,
}

/// An edge, from its lower vertex index to its higher, that is partly inside the outline.
struct CrossedEdge {
    ends: [u32; 2],
    /// The crossing nearer to each end, if that end is outside.
    crossings: [Option<Intersection>; 2],
}

/// What a walk round a piece meets.
#[derive(Clone, Copy)]
enum Stop {
    Corner(u32),
    Enter(Intersection),
    Leave(Intersection),
}

/// The polygons of one tile, or of one part of it, while they are being cut.
#[derive(Clone, Debug)]
pub(super) struct Patchwork {
    /// Every coordinate is also an `f32`, so that what is decided here holds in the finished tile.
    pub(super) points: Vec<DVec2>,
    /// The tile's vertex that each point is, or `NONE`.
    pub(super) vertices: Vec<u32>,
    /// In the order of their sources.
    pub(super) pieces: Vec<Piece>,
    /// A distance that rounding to `f32` cannot bridge.
    pub(super) hair: f64,
}

impl Patchwork {
    /// Cuts the `targets` along an outline that has settled. What is inside gets `paint`, or else is removed.
    pub(super) fn cut(&mut self, outline: &Outline, targets: &[usize], paint: Option<AreaId>) {
        let (corners, mut crossed) = (outline.corners(), Vec::new());
        for &target in targets {
            for edge in ring_pairs(&self.pieces[target].corners.clone()) {
                self.cross(edge, outline, &mut crossed);
            }
        }
        for (index, piece) in std::mem::take(&mut self.pieces).into_iter().enumerate() {
            let stops = || walk(&piece.corners, &crossed);
            let split = if targets.binary_search(&index).is_ok() {
                self.split(&piece.corners, &stops(), outline, &corners)
            } else {
                // It may be too high or too low to be cut, but must keep up with its neighbour's vertices.
                let outside = || vec![stops().iter().map(|stop| stop.vertex()).collect()];
                touches_any(&piece, &crossed).then(|| Split { outside: outside(), inside: Vec::new() })
            };
            let Some(Split { outside, inside }) = split else {
                self.pieces.push(piece);
                continue;
            };
            self.keep(&piece, outside);
            if let Some(area) = paint {
                self.keep(&Piece { area, ..piece }, vec![inside]);
            }
        }
    }

    pub(super) fn at(&self, vertex: u32) -> DVec2 {
        self.points[vertex as usize]
    }

    pub(super) fn add_point(&mut self, point: DVec2) -> u32 {
        self.points.push(point.as_vec2().as_dvec2());
        self.vertices.push(NONE);
        self.points.len() as u32 - 1
    }

    /// Adds what remains of a piece.
    pub(super) fn keep(&mut self, piece: &Piece, mut remains: Vec<Vec<u32>>) {
        while let Some(mut corners) = remains.pop() {
            // Welded crossings repeat.
            corners.dedup();
            if corners.first() == corners.last() {
                corners.pop();
            }
            if let Some(halves) = split_at_dent(&corners, &self.points) {
                remains.extend(halves);
            } else if corners.len() >= 3 {
                let changed = piece.changed || corners != piece.corners;
                self.pieces.push(Piece { corners, changed, ..*piece });
            }
        }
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
            Some(Intersection { vertex, side })
        });
        if crossings.iter().any(Option::is_some) {
            crossed.push(CrossedEdge { ends, crossings });
        }
    }

    /// `None` if the outline misses the piece.
    fn split(
        &mut self,
        piece: &[u32],
        stops: &[Stop],
        outline: &Outline,
        corners: &[DVec2],
    ) -> Option<Split> {
        if let Some(start) = stops.iter().position(|stop| matches!(stop, Stop::Leave(_))) {
            return Some(self.pockets(stops[start..].iter().chain(&stops[..start]), corners));
        }
        if outline.outermost(self.at(piece[0])).1 < 0.0 {
            return Some(Split { outside: Vec::new(), inside: piece.to_vec() });
        }
        let holds = |(from, to)| Side::left_of(self.at(from), self.at(to)).distance(corners[0]) < 0.0;
        ring_pairs(piece).all(holds).then(|| self.surround(piece, outline, corners))
    }

    /// Fills each stretch from where the piece's boundary leaves the outline to where it enters again.
    fn pockets<'a>(&mut self, stops: impl Iterator<Item = &'a Stop>, corners: &[DVec2]) -> Split {
        let (mut split, mut outer, mut left) = (Split::default(), Vec::new(), None);
        for stop in stops {
            match *stop {
                Stop::Corner(vertex) if left.is_none() => split.inside.push(vertex),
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
                    split.outside.extend(match between {
                        0 => vec![[&[exit.vertex], &outer[..], &[entry.vertex]].concat()],
                        _ => fill_between(&outer, &inner, &self.points, self.hair / 2.0),
                    });
                    split.inside.extend(inner);
                }
            }
        }
        split
    }

    /// Fills the ring round an outline that lies wholly inside a piece.
    fn surround(&mut self, piece: &[u32], outline: &Outline, corners: &[DVec2]) -> Split {
        let mut inside: Vec<u32> = corners.iter().map(|&corner| self.add_point(corner)).collect();
        inside.push(inside[0]);
        let beyond_last_side =
            |index: usize| outline.sides()[corners.len() - 1].distance(self.at(piece[index]));
        let start = (0..piece.len()).max_by(|&a, &b| beyond_last_side(a).total_cmp(&beyond_last_side(b)));
        let start = start.unwrap_or(0);
        let outer = [&piece[start..], &piece[..=start]].concat();
        Split { outside: fill_between(&outer, &inside, &self.points, self.hair / 2.0), inside }
    }
}

impl Stop {
    fn vertex(self) -> u32 {
        match self {
            Self::Corner(vertex)
            | Self::Enter(Intersection { vertex, .. })
            | Self::Leave(Intersection { vertex, .. }) => vertex,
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
