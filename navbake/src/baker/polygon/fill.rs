//! Fills a region's contours with a constrained Delaunay triangulation.
//!
//! A triangle is inside if the contours wind round it, so even contours that rounding has made touch or cross
//! give a sound mesh. It works on the very positions that the file will hold.

use glam::DVec2;
use navquery::AreaId;
use spade::handles::{FixedFaceHandle, FixedVertexHandle, PossiblyOuterTag};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::noding::{self, Segment};
use super::triangles::Triangles;
use crate::baker::contour::{Edge, Outlines, Region};
use crate::baker::plan::Line;
use crate::rings;

type Delaunay = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// Rounds of splitting after which borders are left out, and after which the region is given up. Two have always done.
const ROUNDS: [usize; 2] = [8, 16];

/// Adds a region's triangles, and tells whether it could. `only_area` is the tile's area, if it has but one.
pub(in crate::baker) fn fill(
    outlines: &Outlines,
    region: Region,
    only_area: Option<AreaId>,
    triangles: &mut Triangles,
) -> bool {
    let mut segments = segments(outlines, region);
    if outlines.borders.is_empty() {
        noding::snap(&mut segments, region.window);
    } else {
        noding::split(&mut segments, region.window);
    }
    for round in 0..ROUNDS[1] {
        if let Some(filling) = Filling::new(&segments) {
            filling.add_to(triangles, region, only_area);
            return true;
        }
        segments.retain(|segment| segment.is_outline || round < ROUNDS[0]);
        noding::split(&mut segments, region.window);
    }
    false
}

fn segments(outlines: &Outlines, region: Region) -> Vec<Segment> {
    let mut segments = Vec::new();
    for corners in outlines.contours.iter().map(|contour| &contour.corners) {
        let is_spare = |at: usize| {
            [at, at + corners.len() - 1].iter().any(|it| corners[it % corners.len()].edge == Edge::Cut)
        };
        segments.extend((0..).zip(rings::edges(corners)).map(|(at, [from, to])| Segment {
            ends: [from.at, to.at],
            is_outline: true,
            is_spare: [is_spare(at), is_spare(at + 1)],
        }));
    }
    // A hair beyond the tile, so that a border crosses the seam rather than ends near it.
    let tile = [
        DVec2::splat(-1e-3 * region.window.limits.grain),
        region.window.size + 1e-3 * region.window.limits.grain,
    ];
    for line in outlines.borders.iter().map(|&[from, to]| Line::new(from, to)) {
        let inside = line.within(tile);
        if !inside.is_empty() {
            segments.push(Segment {
                ends: [line.at(inside.start), line.at(inside.end)],
                is_outline: false,
                is_spare: [true; 2],
            });
        }
    }
    segments
}

struct Filling {
    delaunay: Delaunay,
    is_spare: Vec<bool>,
    /// For each face, how often the contours wind round it.
    windings: Vec<i32>,
}

impl Filling {
    /// Fails if any segments cross or touch.
    fn new(segments: &[Segment]) -> Option<Self> {
        let key = |at: DVec2| (at + 0.0).to_array().map(f64::to_bits);
        let mut ends: Vec<_> = segments.iter().flat_map(|it| it.ends).map(key).zip(0_usize..).collect();
        ends.sort_unstable();
        let (mut points, mut is_spare, mut edges) = (Vec::new(), Vec::new(), vec![[0; 2]; segments.len()]);
        for same in ends.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, end)| edges[end / 2][end % 2] = points.len());
            is_spare.push(same.iter().any(|&(_, end)| segments[end / 2].is_spare[end % 2]));
            points.push(Point2::from(same[0].0.map(f64::from_bits)));
        }
        let mut is_crossed = false;
        let delaunay = Delaunay::try_bulk_load_cdt(points, edges.clone(), |_| is_crossed = true)
            .ok()
            .filter(|_| !is_crossed)?;

        // What the winding number gains from the left of each edge to its right.
        let mut gains = vec![0; delaunay.num_directed_edges()];
        for ([from, to], _) in edges.into_iter().zip(segments).filter(|(_, segment)| segment.is_outline) {
            let edge = delaunay.get_edge_from_neighbors(
                FixedVertexHandle::from_index(from),
                FixedVertexHandle::from_index(to),
            )?;
            gains[edge.index()] += 1;
            gains[edge.rev().index()] -= 1;
        }
        Some(Self { windings: windings(&delaunay, &gains), delaunay, is_spare })
    }

    fn add_to(&self, triangles: &mut Triangles, region: Region, only_area: Option<AreaId>) {
        let mut numbers = vec![None; self.is_spare.len()];
        for face in self.delaunay.inner_faces().filter(|face| self.windings[face.index()] > 0) {
            let places = face.positions().map(|point| DVec2::new(point.x, point.y));
            let corners = [0, 1, 2].map(|corner| {
                let (vertex, at) = (face.vertices()[corner].index(), places[corner]);
                *numbers[vertex].get_or_insert_with(|| {
                    triangles.add_vertex(at, region.height(at), self.is_spare[vertex], region.window)
                })
            });
            triangles.add(corners, only_area.unwrap_or_else(|| area_of(places, region)));
        }
    }
}

fn windings(delaunay: &Delaunay, gains: &[i32]) -> Vec<i32> {
    let mut windings = vec![None; delaunay.num_all_faces()];
    windings[delaunay.outer_face().index()] = Some(0);
    let mut pending: Vec<(FixedFaceHandle<PossiblyOuterTag>, i32)> =
        delaunay.convex_hull().map(|edge| (edge.rev().face().fix(), gains[edge.rev().index()])).collect();
    while let Some((face, winding)) = pending.pop() {
        if let (None, Some(inner)) = (windings[face.index()], delaunay.face(face).as_inner()) {
            windings[face.index()] = Some(winding);
            pending.extend(
                inner
                    .adjacent_edges()
                    .map(|edge| (edge.rev().face().fix(), winding + gains[edge.rev().index()])),
            );
        }
    }
    windings.into_iter().map(|winding| winding.unwrap_or(0)).collect()
}

/// The area at the middle of a triangle's inscribed circle, which is the place farthest from its borders.
fn area_of([a, b, c]: [DVec2; 3], region: Region) -> AreaId {
    let weights = [b.distance(c), c.distance(a), a.distance(b)];
    let centre = (a * weights[0] + b * weights[1] + c * weights[2]) / weights.iter().sum::<f64>();
    [centre, a, b, c]
        .into_iter()
        .find_map(|at| region.foothold(at))
        .map_or(AreaId::GROUND, |foothold| foothold.area)
}
