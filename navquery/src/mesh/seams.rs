//! Finds where the open edges of two neighbouring tiles meet.
//!
//! The two sides of a seam need not share vertices. Edges join wherever they overlap along the
//! border and their ground is at about the same height.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Description, Divide, grid};
use crate::{Tile, TileKey, plan::Bounds, tile::NONE};

/// One of the four borders of a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    /// The axis that it is square to, as an index into a `Vec3`.
    axis: usize,
    /// Whether it is the one further along that axis.
    is_far: bool,
}

impl Border {
    pub(super) const ALL: [Self; 4] = [
        Self { axis: 0, is_far: false },
        Self { axis: 0, is_far: true },
        Self { axis: 2, is_far: false },
        Self { axis: 2, is_far: true },
    ];

    /// Whether an edge with its polygon inside the tile runs up the other axis.
    fn runs_forward(self) -> bool {
        (self.axis == 0) != self.is_far
    }
}

/// The rectangle that a tile or a part of one keeps to: where each of [`Border::ALL`] lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Extent(pub(super) [f32; 4]);

impl Extent {
    pub(super) const EVERYWHERE: Self = Self([f32::MIN, f32::MAX, f32::MIN, f32::MAX]);

    pub(super) fn of_tile(key: TileKey, tile_size: Option<f32>) -> Self {
        let lines = [(key.x, 0), (key.x, 1), (key.z, 0), (key.z, 1)].map(|(at, step)| i64::from(at) + step);
        tile_size.map_or(Self::EVERYWHERE, |size| Self(lines.map(|index| grid::border(index, size))))
    }

    /// The column over it.
    pub(super) fn bounds(self) -> Bounds {
        let [x0, x1, z0, z1] = self.0;
        Bounds { min: Vec3::new(x0, f32::MIN, z0), max: Vec3::new(x1, f32::MAX, z1) }
    }

    pub(super) fn halves(self, divide: Divide) -> [Self; 2] {
        let mut halves = [self; 2];
        (halves[0].0[divide.axis + 1], halves[1].0[divide.axis]) = (divide.at, divide.at);
        halves
    }

    /// Whether the two share more than a corner.
    pub(super) fn meets(self, other: Self) -> bool {
        let shared = |low: usize| self.0[low + 1].min(other.0[low + 1]) - self.0[low].max(other.0[low]);
        shared(0).min(shared(2)) >= 0.0 && shared(0).max(shared(2)) > 0.0
    }

    pub(super) fn has_on_border(self, from: Vec3, to: Vec3) -> bool {
        Border::ALL
            .iter()
            .zip(self.0)
            .any(|(border, line)| from[border.axis] == line && to[border.axis] == line)
    }
}

/// An edge with no neighbour in its tile, on the tile's border.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenEdge {
    polygon: u32,
    corner: u32,
    /// Its ends, in order along the border.
    low: Vec3,
    high: Vec3,
}

/// A tile's open edges on each of [`Border::ALL`], in order along the border.
pub(super) type Rim = [Vec<OpenEdge>; 4];

pub(super) fn rim(tile: &Tile, Extent(lines): Extent) -> Rim {
    let mut rim = Rim::default();
    for (polygon, shape) in (0..).zip(tile.polygons()) {
        for ((from, to), corner) in shape.edges().zip(shape.record.corners.clone()) {
            if (from.x != to.x && from.z != to.z) || tile.adjacency.across[corner as usize].polygon != NONE {
                continue;
            }
            for ((border, line), edges) in Border::ALL.into_iter().zip(lines).zip(&mut rim) {
                let (low, high) = if border.runs_forward() { (from, to) } else { (to, from) };
                let along = 2 - border.axis;
                if low[border.axis] == line && high[border.axis] == line && low[along] < high[along] {
                    edges.push(OpenEdge { polygon, corner, low, high });
                }
            }
        }
    }
    for (border, edges) in Border::ALL.into_iter().zip(&mut rim) {
        edges.sort_by(|a, b| a.low[2 - border.axis].total_cmp(&b.low[2 - border.axis]));
    }
    rim
}

/// The stretch of one edge that opens onto one polygon of the next tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Join {
    /// The edge, as a position in `Shape::corners`.
    pub(super) corner: u32,
    /// The ends of the stretch, in the edge's direction.
    pub(super) start: Vec2,
    pub(super) end: Vec2,
    /// The polygon in the next tile.
    pub(super) polygon: u32,
}

/// One side of a seam.
#[derive(Clone, Copy)]
pub(super) struct Shore<'a> {
    pub(super) tile: &'a Tile,
    pub(super) edges: &'a [OpenEdge],
}

/// Reports the joins from `own` to the tile beyond `border`. Seen from there, they are the same.
pub(super) fn for_each_join(
    border: Border,
    own: Shore<'_>,
    beyond: Shore<'_>,
    description: &Description,
    mut report: impl FnMut(Join),
) {
    let along = 2 - border.axis;
    let (near, far) = if border.is_far { (own, beyond) } else { (beyond, own) };
    // How far along each edge is taken, so that no stretch is joined twice.
    let mut far_taken = vec![f32::NEG_INFINITY; far.edges.len()];
    let mut first = 0;
    for a in near.edges {
        let mut taken = f32::NEG_INFINITY;
        first += far.edges[first..].iter().take_while(|b| b.high[along] <= a.low[along]).count();
        let candidates = far.edges.iter().zip(&mut far_taken).skip(first);
        for (b, far_taken) in candidates.take_while(|(b, _)| b.low[along] < a.high[along]) {
            let low = if a.low[along] < b.low[along] { b.low } else { a.low };
            let high = if a.high[along] < b.high[along] { a.high } else { b.high };
            let is_free = low[along] < high[along] && low[along] >= taken.max(*far_taken);
            let middle = low.xz().midpoint(high.xz());
            if !is_free
                || !on_one_floor((near.tile, a), (far.tile, b), middle, description.agent_height / 2.0)
            {
                continue;
            }
            (taken, *far_taken) = (high[along], high[along]);
            let (edge, other) = if border.is_far { (a, b) } else { (b, a) };
            let (start, end) = if border.runs_forward() { (low, high) } else { (high, low) };
            report(Join { corner: edge.corner, start: start.xz(), end: end.xz(), polygon: other.polygon });
        }
    }
}

fn on_one_floor(one: (&Tile, &OpenEdge), other: (&Tile, &OpenEdge), at: Vec2, tolerance: f32) -> bool {
    let [a, b] = [one, other].map(|(tile, edge)| tile.lookup.bounds[edge.polygon as usize]);
    if a.min.y - b.max.y > tolerance || b.min.y - a.max.y > tolerance {
        return false;
    }
    if a.max.y - b.min.y <= tolerance && b.max.y - a.min.y <= tolerance {
        return true;
    }
    let [a, b] = [one, other].map(|(tile, edge)| tile.polygon(edge.polygon as usize).height_at(at));
    (a - b).abs() <= tolerance
}
