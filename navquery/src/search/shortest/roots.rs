//! The points that paths fan out from, and the claims that keep only the cheapest way to each.

use glam::{DVec2, Vec2};

use crate::{
    NavMesh,
    marks::{EdgeMarks, Marks},
    mesh::{EdgeRef, LinkEnd},
    tile::NONE,
};

/// The start, a corner, a link's far end, or a point on a border between areas.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub(super) point: Vec2,
    pub(super) cost: f64,
    /// A cost that no whole path through it can beat, as far as landmarks can tell.
    pub(super) floor: f32,
    /// The claim that it holds, or `NONE`, and what it bid.
    claim: u32,
    bid: f64,
}

impl Root {
    pub(super) fn new(point: Vec2, cost: f64, floor: f32) -> Self {
        Self { point, cost, floor, claim: NONE, bid: cost }
    }

    /// A root reached from this one, at a cost.
    #[inline]
    pub(super) fn then(&self, point: Vec2, cost: f64) -> Self {
        Self::new(point, cost, self.floor)
    }

    /// The same root, bidding more than its cost so that it can be compared with others near it.
    pub(super) fn handicapped(self, handicap: f32) -> Self {
        Self { bid: self.cost + f64::from(handicap), ..self }
    }

    #[inline]
    pub(super) fn direction_to(&self, point: Vec2) -> DVec2 {
        point.as_dvec2() - self.point.as_dvec2()
    }

    #[inline]
    pub(super) fn cost_to(&self, point: Vec2, rate: f32) -> f64 {
        self.cost + f64::from(rate) * self.direction_to(point).length()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Roots {
    pub(super) list: Vec<Root>,
    /// The least bid yet for each claim.
    bids: Vec<f64>,
    /// Where the claims begin on each edge's ends, on its points if it is a border, and on each link end.
    corners: EdgeMarks,
    borders: EdgeMarks,
    links: Marks,
}

impl Roots {
    pub(super) fn reset(&mut self, mesh: &NavMesh) {
        self.list.clear();
        self.bids.clear();
        self.corners.reset(mesh);
        self.borders.reset(mesh);
        self.links.reset(2 * mesh.links().len());
    }

    /// The claim on a corner, which is known by an edge and the hand on which it lies.
    #[inline]
    pub(super) fn corner_claim(&mut self, mesh: &NavMesh, edge: EdgeRef, hand: usize) -> u32 {
        let item = self.corners.base(mesh, edge.polygon.slot) + edge.index as usize;
        reserve(&mut self.bids, &mut self.corners.marks, item, 2) + hand as u32
    }

    /// The first of `count` claims on a border.
    pub(super) fn border_claims(&mut self, mesh: &NavMesh, edge: EdgeRef, count: usize) -> u32 {
        let item = self.borders.base(mesh, edge.polygon.slot) + edge.index as usize;
        reserve(&mut self.bids, &mut self.borders.marks, item, count)
    }

    pub(super) fn link_claim(&mut self, end: LinkEnd) -> u32 {
        reserve(&mut self.bids, &mut self.links, end.number(), 1)
    }

    /// Adds a root, unless an earlier one bid as little. A tie can go: whatever lies in its shadow
    /// but not in the other's has a way that is shorter than both.
    #[inline]
    pub(super) fn offer(&mut self, claim: u32, root: Root) -> Option<u32> {
        let least = &mut self.bids[claim as usize];
        (root.bid < *least * (1.0 - 1e-10)).then(|| {
            *least = root.bid;
            self.list.push(Root { claim, ..root });
            self.list.len() as u32 - 1
        })
    }

    #[inline]
    pub(super) fn is_undercut(&self, root: u32) -> bool {
        let root = &self.list[root as usize];
        self.bids.get(root.claim as usize).is_some_and(|&least| least < root.bid)
    }
}

/// The first of the claims that belong to a marked item, which are added when first asked for.
#[inline]
fn reserve(bids: &mut Vec<f64>, marks: &mut Marks, item: usize, count: usize) -> u32 {
    if marks.get(item) == NONE {
        marks.set(item, bids.len() as u32);
        bids.extend(std::iter::repeat_n(f64::INFINITY, count));
    }
    marks.get(item)
}
