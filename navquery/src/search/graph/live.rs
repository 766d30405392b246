//! Names the waypoints that a sweep sees: by the index where that is up to date, and else afresh.
//!
//! A *live* waypoint is one that the index does not list, because an obstacle, a filter or a new tile made it.
//! It lasts for one search. Every waypoint has one name, from whichever side it is seen.

use std::ops::Range;

use super::Scene;
use crate::{
    marks::EdgeMarks,
    mesh::{EdgeRef, LinkEnd, Spot},
    search::{
        index::{ELSEWHERE, TileIndex},
        waypoint::{Node, Waypoint, barrier_from},
    },
    tile::NONE,
};

/// Live waypoints are numbered in pages, each of which stands in for a tile.
pub(crate) const PAGE: u32 = 64;

/// Marks an edge whose start was found to be no corner.
const NO_CORNER: u32 = NONE - 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct LiveWaypoints {
    list: Vec<Waypoint>,
    /// Positions in `list`: of each barrier's corner, each border's first crossing, and each link end.
    corners: EdgeMarks,
    crossings: EdgeMarks,
    links: EdgeMarks,
}

/// A border's crossings.
#[derive(Clone, Debug)]
pub(super) enum Crossings {
    Indexed(u32, Range<u32>),
    Live(Range<u32>),
}

impl LiveWaypoints {
    pub(crate) fn reset(&mut self, scene: &Scene<'_>) {
        self.list.clear();
        self.corners.reset(scene.mesh);
        self.crossings.reset(scene.mesh);
        self.links.reset(scene.mesh);
    }

    #[inline]
    pub(crate) fn waypoint<'a>(&'a self, scene: &Scene<'a>, node: Node) -> &'a Waypoint {
        match node.slot.checked_sub(scene.slot_count()) {
            None => &scene.tiles[node.slot as usize].waypoints[node.waypoint()],
            Some(page) => &self.list[(page * PAGE) as usize + node.waypoint()],
        }
    }

    #[inline]
    pub(super) fn node(scene: &Scene<'_>, position: u32) -> Node {
        Node::new(scene.slot_count() + position / PAGE, position % PAGE, 0)
    }

    /// The corner at the start of an edge, if that is one.
    #[inline]
    pub(super) fn corner(&mut self, scene: &Scene<'_>, edge: EdgeRef) -> Option<Node> {
        match scene.settled_tile(edge.polygon.slot).map(|tile| tile.corner_at[edge.index as usize]) {
            Some(NONE) => None,
            Some(ELSEWHERE) | None => self.find_corner(scene, edge),
            Some(waypoint) => Some(Node::new(edge.polygon.slot, waypoint, 0)),
        }
    }

    fn find_corner(&mut self, scene: &Scene<'_>, edge: EdgeRef) -> Option<Node> {
        let barrier = barrier_from(scene.mesh, scene.costs, edge)?;
        let slot = barrier.polygon.slot;
        let listed =
            |tile: &TileIndex| Some(tile.corner_at[barrier.index as usize]).filter(|&it| it < ELSEWHERE);
        if let Some(tile) = scene.settled_tile(slot) {
            return Some(Node::new(slot, listed(tile)?, 0));
        }
        let mark = self.corners.base(scene.mesh, slot) + barrier.index as usize;
        if self.corners.marks.get(mark) == NONE {
            let Some(corner) = Waypoint::corner(scene.mesh, scene.costs, barrier) else {
                self.corners.marks.set(mark, NO_CORNER);
                return None;
            };
            if let Some(tile) = scene.tile(slot)
                && let Some(waypoint) = listed(tile).filter(|&it| tile.waypoints[it as usize] == corner)
            {
                return Some(Node::new(slot, waypoint, 0));
            }
            self.corners.marks.set(mark, self.list.len() as u32);
            self.list.push(corner);
        }
        Some(self.corners.marks.get(mark)).filter(|&it| it != NO_CORNER).map(|it| Self::node(scene, it))
    }

    /// The crossings of a border, by the side that holds them.
    #[inline]
    pub(super) fn crossings(&mut self, scene: &Scene<'_>, border: EdgeRef) -> Crossings {
        let slot = border.polygon.slot;
        if let Some(tile) = scene.settled_tile(slot) {
            return Crossings::Indexed(slot, tile.crossings_of(border.index));
        }
        let mark = self.crossings.base(scene.mesh, slot) + border.index as usize;
        let mut first = self.crossings.marks.get(mark);
        if first == NONE {
            first = self.list.len() as u32;
            self.list.extend(Waypoint::crossings(scene.mesh, scene.costs, border, scene.spacing));
            if let Some(tile) = scene.tile(slot)
                && let listed = tile.crossings_of(border.index)
                && crate::tile::slice(&tile.waypoints, &listed) == &self.list[first as usize..]
            {
                self.list.truncate(first as usize);
                return Crossings::Indexed(slot, listed);
            }
            self.crossings.marks.set(mark, first);
        }
        let is_on_border = |it: &&Waypoint| it.is_crossing() && it.edge() == Some(border);
        Crossings::Live(
            first..first + self.list[first as usize..].iter().take_while(is_on_border).count() as u32,
        )
    }

    /// Where a link leads. `None` if the scene is the baked graph, and that end no longer rests where it did.
    pub(crate) fn landing(&mut self, scene: &Scene<'_>, end: LinkEnd, spot: Spot) -> Option<Node> {
        let slot = spot.polygon.slot;
        if scene.is_baked && scene.tile(slot).is_none() {
            let known = scene.index.index.slot_at(scene.mesh.stitched(slot).tile.key())?;
            let position = scene.tiles[known as usize].position_of(&Waypoint::link(scene.mesh, end, spot))?;
            return Some(Node::new(known, position as u32, 0));
        }
        Some(self.link_end(scene, slot, scene.mesh.link_position(end)?))
    }

    /// The link end at a position among its tile's, for going on by foot.
    #[inline]
    pub(crate) fn link_end(&mut self, scene: &Scene<'_>, slot: u32, position: usize) -> Node {
        if let Some(tile) = scene.tile(slot) {
            return Node::new(slot, tile.first_link_end + position as u32, 0);
        }
        let ends = scene.mesh.link_ends_in(slot);
        let mark = self.links.base_of(slot, ends.len()) + position;
        if self.links.marks.get(mark) == NONE {
            self.links.marks.set(mark, self.list.len() as u32);
            self.list.push(Waypoint::link(scene.mesh, ends[position].end, ends[position].spot));
        }
        Self::node(scene, self.links.marks.get(mark))
    }
}
