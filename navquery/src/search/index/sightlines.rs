//! The index's sweeps turned inside out: for each polygon, the cones of sight that reach it.
//!
//! A point can make a taut path with a node just where it lies in one of that node's cones. So an end of a
//! path joins the graph by reading one list, where it would otherwise sweep all round.

use std::{ops::Range, sync::Arc};

use glam::{DVec2, Vec2};

use crate::{
    Tile,
    bits::{BITS, mask_of, ones},
    mesh::PolygonRef,
    search::{
        funnel::{LEFT, RIGHT},
        waypoint::{Hop, Node},
    },
    tile::slice,
};

/// A tile's largest polygons get lists, up to this share of its ground. The slivers that are left would take
/// as much memory again, and few paths end in them.
const LISTED_SHARE: f64 = 0.95;

/// A larger mesh gets no lists. They would double its memory, and save little beside the rest of a long search.
pub(crate) const MOST_POLYGONS_LISTED: usize = 50_000;

/// A cone of sight from a node. It is rounded outwards, so a path that uses it may yet prove to be blocked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sightline {
    pub(crate) node: Node,
    pub(crate) apex: Vec2,
    /// Its first [`bearing`], and how many more it covers.
    pub(crate) first: u16,
    pub(crate) width: u16,
}

/// A direction as a share of a whole turn. It is the place on a diamond, which needs no trigonometry.
#[inline]
fn bearing(direction: Vec2) -> u16 {
    let rise = direction.y / (direction.x.abs() + direction.y.abs());
    // Added to 1.5 * 2^23, a float is rounded to a whole number, which its lowest bits then hold.
    (12_582_912.0 - 16384.0 * (1.0 - rise).copysign(direction.x)).to_bits() as u16
}

impl Sightline {
    /// `rays` are both zero for a cone that sees all round.
    pub(crate) fn new(node: Node, apex: Vec2, rays: &[DVec2; 2]) -> Self {
        if rays[LEFT] == DVec2::ZERO {
            return Self { node, apex, first: 0, width: u16::MAX };
        }
        let first = bearing(rays[LEFT].as_vec2()).wrapping_sub(1);
        Self { node, apex, first, width: bearing(rays[RIGHT].as_vec2()).wrapping_sub(first).wrapping_add(1) }
    }

    /// Widens it to hold another, if that begins inside it.
    fn absorb(&mut self, next: &Self) -> bool {
        let offset = next.first.wrapping_sub(self.first);
        let touches = self.node == next.node && offset <= self.width;
        if touches {
            self.width = self.width.max(offset.saturating_add(next.width));
        }
        touches
    }
}

/// One tile's lists.
#[derive(Clone, Default)]
pub(crate) struct Sightlines {
    /// For each polygon, its part of `all`, if it has a list.
    lists: Arc<[Option<Range<u32>>]>,
    all: Arc<[Sightline]>,
}

impl Sightlines {
    /// Chooses the polygons that get lists, and leaves those empty.
    pub(crate) fn empty(tile: &Tile) -> Self {
        let mut sizes: Vec<(f64, usize)> = tile.polygons().map(|it| it.surface_area()).zip(0..).collect();
        sizes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut lists, mut left) =
            (vec![None; sizes.len()], LISTED_SHARE * sizes.iter().map(|it| it.0).sum::<f64>());
        for (size, polygon) in sizes {
            lists[polygon] = (left > 0.0).then_some(0..0);
            left -= size;
        }
        Self { lists: lists.into(), all: Arc::default() }
    }

    /// The same polygons' lists, holding these sightlines, each of which comes with its polygon.
    /// Those of one node must be next to each other.
    pub(crate) fn refilled(&self, sightlines: impl Iterator<Item = (u32, Sightline)> + Clone) -> Self {
        let mut ends = vec![0_u32; self.lists.len() + 1];
        sightlines.clone().for_each(|(polygon, _)| ends[polygon as usize + 1] += 1);
        (1..ends.len()).for_each(|at| ends[at] += ends[at - 1]);
        let blank = Sightline { node: Node::new(0, 0, 0), apex: Vec2::ZERO, first: 0, width: 0 };
        let mut sorted = vec![blank; ends[self.lists.len()] as usize];
        for (polygon, sightline) in sightlines {
            sorted[ends[polygon as usize] as usize] = sightline;
            ends[polygon as usize] += 1;
        }

        let (mut all, mut start) = (Vec::<Sightline>::with_capacity(sorted.len()), 0);
        let mut merge = |end: u32| {
            let first = all.len();
            for cones in sorted[std::mem::replace(&mut start, end as usize)..end as usize]
                .chunk_by_mut(|a, b| a.node == b.node)
            {
                cones.sort_unstable_by_key(|it| (it.first, it.width));
                for cone in cones {
                    if !all[first..].last_mut().is_some_and(|last| last.absorb(cone)) {
                        all.push(*cone);
                    }
                }
            }
            first as u32..all.len() as u32
        };
        let lists = self
            .lists
            .iter()
            .zip(ends)
            .map(|(list, end)| Some(merge(end)).filter(|_| list.is_some()))
            .collect();
        Self { lists, all: all.into() }
    }

    /// [`Sightlines::refilled`] for sightlines that have been through it, and so are sorted by polygon.
    pub(crate) fn with(&self, sightlines: &[(u32, Sightline)]) -> Self {
        let first_of = |polygon: u32| sightlines.partition_point(|it| it.0 < polygon) as u32;
        let list = |(polygon, list): (u32, &Option<_>)| {
            list.as_ref().map(|_| first_of(polygon)..first_of(polygon + 1))
        };
        Self {
            lists: (0..).zip(self.lists.iter()).map(list).collect(),
            all: sightlines.iter().map(|it| it.1).collect(),
        }
    }

    #[inline]
    pub(crate) fn of(&self, polygon: PolygonRef) -> Option<&[Sightline]> {
        Some(slice(&self.all, self.lists.get(polygon.index as usize)?.as_ref()?))
    }

    /// Each list, with its polygon.
    pub(crate) fn lists(&self) -> impl Iterator<Item = (u32, &[Sightline])> + Clone {
        (0..)
            .zip(self.lists.iter())
            .filter_map(|(polygon, list)| Some((polygon, slice(&self.all, list.as_ref()?))))
    }
}

/// Replaces `hops` with those from a point of the polygon that has this list. Within `near` of a node its
/// bearing is unsure, and it is taken to be in sight.
#[inline]
pub(crate) fn hops_by_sightlines(list: &[Sightline], point: DVec2, near: f32, hops: &mut Vec<Hop>) {
    let rounded = point.as_vec2();
    let rest = (point - rounded.as_dvec2()).as_vec2();
    hops.clear();
    for chunk in list.chunks(BITS) {
        let is_in_sight = |it: &Sightline| {
            let direction = (rounded - it.apex) + rest;
            (bearing(direction).wrapping_sub(it.first) <= it.width)
                | (direction.x.abs() + direction.y.abs() < near)
        };
        for sightline in ones(mask_of(chunk, is_in_sight)).map(|at| &chunk[at]) {
            hops.push(Hop { to: sightline.node.reversed(), point: sightline.apex });
        }
    }
}
