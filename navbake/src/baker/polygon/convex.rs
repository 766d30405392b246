//! Fills each region with convex polygons: a constrained Delaunay triangulation, less every edge that the
//! corners at its ends can spare (Hertel and Mehlhorn, 1983).
//!
//! It works on the very `f32` positions that the file will hold, so rounding cannot undo its answers.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::regions::Region;
use super::trespass::{self, Outline};
use super::{Chains, Regions};
use crate::baker::plan;
use crate::baker::window::Window;

type Triangles = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// The ends of an edge near which an outline is unsound.
type Fault = [Vec2; 2];

#[derive(Default)]
pub(in crate::baker) struct Polygons {
    corners: Vec<Vec3>,
    polygons: Vec<Range<usize>>,
    /// For each region, its polygons.
    regions: Vec<Range<usize>>,
    /// A point of each region that could not be filled.
    pub lost: Vec<Vec3>,
}

impl Polygons {
    pub(in crate::baker) fn fill(&mut self, chains: &mut Chains, regions: &Regions, window: &Window) {
        while !self.try_to_fill(chains, regions, window) {}
    }

    /// Tells whether the outlines could stay as they were. Regions share chains, so any change means another try.
    fn try_to_fill(&mut self, chains: &mut Chains, regions: &Regions, window: &Window) -> bool {
        let outline = |(index, region): (usize, &Region)| {
            let edges: Vec<_> = chains.edges(index).collect();
            Outline {
                bounds: plan::bounds(edges.iter().map(|edge| edge[0].xz())),
                edges,
                heights: region.heights,
            }
        };
        let outlines: Vec<_> = regions.list.iter().enumerate().map(outline).collect();
        let mut is_settled = true;
        for (one, other, fault) in trespass::all(&outlines, window.headroom * 0.6) {
            is_settled &=
                !(chains.back_off_near(one, fault, window) | chains.back_off_near(other, fault, window));
        }
        if !is_settled {
            return false;
        }
        *self = Self::default();
        for (region, outline) in outlines.iter().enumerate() {
            let start = self.polygons.len();
            if let Err(fault) = self.fill_region(&outline.edges) {
                let everywhere = outline.bounds;
                is_settled &= !(chains.back_off_near(region, fault, window)
                    || chains.back_off_near(region, everywhere, window));
                self.lost.push(outline.edges[0][0]);
            }
            self.regions.push(start..self.polygons.len());
        }
        is_settled
    }

    /// A region's polygons, each with its inside to the left.
    pub(in crate::baker) fn of(&self, region: usize) -> impl Iterator<Item = &[Vec3]> {
        self.polygons[self.regions[region].clone()].iter().map(|corners| &self.corners[corners.clone()])
    }

    fn fill_region(&mut self, edges: &[[Vec3; 2]]) -> Result<(), Fault> {
        let (points, ends) = number_points(edges)?;
        let fault = |ends: [usize; 2]| ends.map(|end| points[end].xz());
        let plan = points.iter().map(|point| Point2::new(f64::from(point.x), f64::from(point.z))).collect();
        let mut crossed = None;
        let triangles = Triangles::try_bulk_load_cdt(plan, ends.clone(), |edge| crossed = Some(edge));
        let triangles = triangles.map_err(|_| fault(ends[0]))?;
        if let Some(edge) = crossed {
            return Err(fault(edge));
        }
        let mut rings = Rings::inside(&triangles, &ends).map_err(fault)?;
        rings.merge(&triangles, &points);
        for start in 0..rings.next.len() {
            let first = self.corners.len();
            let mut edge = start;
            while rings.next[edge] != GONE {
                self.corners.push(points[rings.origins[edge]]);
                edge = std::mem::replace(&mut rings.next[edge], GONE);
            }
            if self.corners.len() > first {
                self.polygons.push(first..self.corners.len());
            }
        }
        Ok(())
    }
}

/// The distinct points of an outline, and its edges as indices into them.
fn number_points(edges: &[[Vec3; 2]]) -> Result<(Vec<Vec3>, Vec<[usize; 2]>), Fault> {
    let key = |point: &Vec3| (point.x.to_bits(), point.z.to_bits());
    let mut points: Vec<_> = edges.iter().map(|edge| edge[0]).collect();
    points.sort_unstable_by_key(key);
    points.dedup();
    if let Some(pair) = points.windows(2).find(|pair| key(&pair[0]) == key(&pair[1])) {
        return Err([pair[0].xz(); 2]);
    }
    let number = |edge: &[Vec3; 2]| match edge.map(|end| points.binary_search_by_key(&key(&end), key)) {
        [Ok(from), Ok(to)] if from != to => Ok([from, to]),
        _ => Err(edge.map(|end| end.xz())),
    };
    let ends = edges.iter().map(number).collect::<Result<_, _>>()?;
    Ok((points, ends))
}

const GONE: usize = usize::MAX;

/// The polygons as rings of half-edges, numbered as in the triangulation.
struct Rings {
    origins: Vec<usize>,
    next: Vec<usize>,
    previous: Vec<usize>,
}

impl Rings {
    /// Floods the triangles from the left of the outline. Fails at an edge that has the flood on both sides.
    fn inside(triangles: &Triangles, outline: &[[usize; 2]]) -> Result<Self, [usize; 2]> {
        let count = triangles.num_directed_edges();
        let mut rings =
            Self { origins: vec![0; count], next: vec![GONE; count], previous: vec![GONE; count] };
        let find = |&ends: &[usize; 2]| {
            let [from, to] = ends.map(FixedVertexHandle::from_index);
            triangles.get_edge_from_neighbors(from, to).map(|edge| edge.fix()).ok_or(ends)
        };
        let border: Vec<FixedDirectedEdgeHandle> = outline.iter().map(find).collect::<Result<_, _>>()?;
        let mut pending = border.clone();
        while let Some(edge) = pending.pop().map(|edge| triangles.directed_edge(edge)) {
            if edge.is_outer_edge() {
                return Err([edge.from().index(), edge.to().index()]);
            }
            if rings.next[edge.index()] != GONE {
                continue;
            }
            for side in [edge, edge.next(), edge.prev()] {
                rings.origins[side.index()] = side.from().index();
                rings.join(side.index(), side.next().index());
                if !side.is_constraint_edge() {
                    pending.push(side.rev().fix());
                }
            }
        }
        match border.iter().position(|edge| rings.next[edge.rev().index()] != GONE) {
            Some(leak) => Err(outline[leak]),
            None => Ok(rings),
        }
    }

    fn join(&mut self, edge: usize, next: usize) {
        (self.next[edge], self.previous[next]) = (next, edge);
    }

    /// Removes inner edges, the longest first, wherever the polygon that results is convex.
    fn merge(&mut self, triangles: &Triangles, points: &[Vec3]) {
        let mut inner: Vec<_> = triangles
            .undirected_edges()
            .map(|edge| edge.as_directed())
            .filter(|edge| !edge.is_constraint_edge() && self.next[edge.index()] != GONE)
            .map(|edge| (edge.length_2(), edge.index(), edge.rev().index()))
            .collect();
        inner.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, edge, twin) in inner {
            let origin = |edge: usize| -> DVec2 { points[self.origins[edge]].xz().as_dvec2() };
            let stays_convex = |edge: usize, twin: usize| {
                let (before, corner, after) =
                    (origin(self.previous[edge]), origin(edge), origin(self.next[self.next[twin]]));
                let (arriving, leaving) = (corner - before, after - corner);
                arriving.perp_dot(leaving) > 0.0
                    || (arriving.perp_dot(leaving) == 0.0 && arriving.dot(leaving) > 0.0)
            };
            if stays_convex(edge, twin) && stays_convex(twin, edge) {
                self.join(self.previous[edge], self.next[twin]);
                self.join(self.previous[twin], self.next[edge]);
                (self.next[edge], self.next[twin]) = (GONE, GONE);
            }
        }
    }
}
