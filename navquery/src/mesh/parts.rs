//! A carved tile, held in several slots so that a change to it costs the same however much it holds.
//!
//! The parts are the leaves of a k-d tree (Bentley, "Multidimensional binary search trees used for associative
//! searching", 1975), and seams join them as they join tiles. The tile's own slot keeps the tree and no polygons.
//! Callers never see parts: they get one tile, put together when they first ask for it.
//!
//! ```text
//! ┌───────┬───┬───┐
//! │       │o o│ o │    o  obstacle
//! │   o   ├───┴───┤    Moving one cuts only the parts under it, and restitches only those beside them.
//! │       │  o  o │
//! └───────┴───────┘
//! ```

use std::{
    cmp::Ordering,
    collections::BTreeMap,
    hash::{Hash, Hasher},
    sync::{Arc, OnceLock},
};

use super::{Edge, Hole, NavMesh, PolygonId, PolygonRef, Slot, seams::Extent};
use crate::{Tile, TileBuilder, TileKey, plan::Bounds};

/// A line that halves a tile or a part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Divide {
    /// The axis that it is square to, as an index into a `Vec3`.
    pub(crate) axis: usize,
    pub(crate) at: f32,
}

/// What obstacles have left of a tile, or of one part of it.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) tile: Arc<Tile>,
    pub(crate) holes: Vec<Arc<Hole>>,
    pub(crate) is_painted: bool,
}

/// A change to a carved tile, or to one branch of its tree.
#[derive(Clone, Debug)]
pub(crate) enum Carving {
    Unchanged,
    Part(Part),
    Halves(Divide, Box<[Carving; 2]>),
}

/// The slots of a tile's parts, each branch with its number of polygons.
#[derive(Clone, Debug)]
enum Tree {
    Part { slot: u32, polygons: u32 },
    Halves { divide: Divide, halves: Arc<[Tree; 2]>, polygons: u32 },
}

#[derive(Clone, Debug)]
pub(super) struct Parts {
    tree: Tree,
    merged: OnceLock<Arc<Tile>>,
}

/// How many polygons of its tile came before a handle's part. A change to another part alters
/// this and leaves the handle good, so it has no say in comparisons.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct PolygonsBefore(pub(super) u32);

impl PartialEq for PolygonsBefore {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl PartialOrd for PolygonsBefore {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for PolygonsBefore {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for PolygonsBefore {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl PolygonId {
    /// A handle that no mesh knows.
    pub(crate) const NONE: Self =
        Self { polygon: PolygonRef::NONE, generation: 0, before: PolygonsBefore(0) };
}

impl Tree {
    fn polygons(&self) -> u32 {
        let (Self::Part { polygons, .. } | Self::Halves { polygons, .. }) = self;
        *polygons
    }

    fn for_each_in(&self, bounds: &Bounds, visit: &mut impl FnMut(u32)) {
        match self {
            Self::Part { slot, .. } => visit(*slot),
            Self::Halves { divide, halves, .. } => {
                if bounds.min[divide.axis] <= divide.at {
                    halves[0].for_each_in(bounds, visit);
                }
                if bounds.max[divide.axis] >= divide.at {
                    halves[1].for_each_in(bounds, visit);
                }
            }
        }
    }

    fn slots(&self) -> Vec<u32> {
        let mut slots = Vec::new();
        self.for_each_in(&Extent::EVERYWHERE.bounds(), &mut |slot| slots.push(slot));
        slots
    }
}

impl NavMesh {
    /// The slots that hold polygons, in an order that does not depend on the mesh's history.
    pub(crate) fn filled_slots(&self) -> impl Iterator<Item = u32> + Clone {
        self.slot_of.values().flat_map(|&slot| self.parts_of(slot))
    }

    /// The slots that hold the polygons of the tile whose own slot this is.
    pub(super) fn parts_of(&self, slot: u32) -> impl Iterator<Item = u32> + Clone + use<> {
        let parts = self.slots[slot as usize].parts.as_ref().map(|parts| parts.tree.slots());
        parts.is_none().then_some(slot).into_iter().chain(parts.unwrap_or_default())
    }

    /// Visits those of [`NavMesh::parts_of`] that a box touches.
    #[inline]
    pub(super) fn for_each_part_in(&self, slot: u32, bounds: &Bounds, visit: &mut impl FnMut(u32)) {
        match &self.slots[slot as usize].parts {
            Some(parts) => parts.tree.for_each_in(bounds, visit),
            None => visit(slot),
        }
    }

    /// The tile whose own slot this is, in one piece.
    pub(super) fn merged_tile(&self, slot: u32) -> &Arc<Tile> {
        let tile = &self.stitched(slot).tile;
        self.slots[slot as usize].parts.as_ref().map_or(tile, |parts| {
            parts.merged.get_or_init(|| Arc::new(self.merge(tile.key(), &parts.tree.slots())))
        })
    }

    /// The polygon at `index` of [`NavMesh::merged_tile`].
    pub(super) fn polygon_at(&self, slot: u32, mut index: usize) -> Option<PolygonRef> {
        let (mut slot, mut tree) = (slot, self.slots[slot as usize].parts.as_ref().map(|parts| &parts.tree));
        while let Some(branch) = tree.take() {
            match branch {
                Tree::Part { slot: part, .. } => slot = *part,
                Tree::Halves { halves, .. } => {
                    let beyond = index.checked_sub(halves[0].polygons() as usize);
                    (tree, index) = (Some(&halves[usize::from(beyond.is_some())]), beyond.unwrap_or(index));
                }
            }
        }
        (index < self.stitched(slot).rings.len()).then_some(PolygonRef { slot, index: index as u32 })
    }

    /// How many polygons of [`NavMesh::merged_tile`] come before those of a part.
    #[cold]
    pub(super) fn polygons_before(&self, part: &Slot) -> u32 {
        let own = &self.slots[self.slot_of[&part.stitched.tile.key()] as usize];
        let (mut tree, mut before) = (own.parts.as_ref().map(|parts| &parts.tree), 0);
        while let Some(Tree::Halves { divide, halves, .. }) = tree {
            let is_beyond = part.stitched.extent.bounds().min[divide.axis] >= divide.at;
            before += if is_beyond { halves[0].polygons() } else { 0 };
            tree = Some(&halves[usize::from(is_beyond)]);
        }
        before
    }

    /// Puts a carving of `whole` in that tile's place, leaving the `changed` extents to be stitched.
    pub(super) fn place_carving(&mut self, whole: &Arc<Tile>, carving: Carving, changed: &mut Vec<Extent>) {
        let (key, extent) = (whole.key(), Extent::of_tile(whole.key(), self.tile_size()));
        match carving {
            Carving::Unchanged => {}
            Carving::Part(part) if part.tile.polygon_count() == 0 => self.replace_tile(key, None, changed),
            Carving::Part(part) => self.replace_tile(key, Some(Slot::carved(whole, part, extent)), changed),
            Carving::Halves(..) => {
                let is_parted = |&slot: &u32| {
                    let Slot { parts, carved_from, .. } = &*self.slots[slot as usize];
                    parts.is_some() && carved_from.as_ref().is_some_and(|old| Arc::ptr_eq(old, whole))
                };
                if !self.slot_of.get(&key).is_some_and(is_parted) {
                    let own = Slot::new(Arc::new(Tile::empty(key)), extent);
                    self.replace_tile(key, Some(Slot { carved_from: Some(whole.clone()), ..own }), changed);
                }
                let slot = self.slot_of[&key];
                let old = self.slot_mut(slot).parts.take().map(|parts| parts.tree);
                let tree = self.graft(whole, old.as_ref(), carving, extent, changed);
                self.slot_mut(slot).parts = Some(Parts { tree, merged: OnceLock::new() });
            }
        }
    }

    /// Frees the slots of a tile's parts, if it has any.
    pub(super) fn drop_parts(&mut self, slot: u32) {
        let parts = self.slots[slot as usize].parts.as_ref().map(|parts| parts.tree.slots());
        parts.into_iter().flatten().for_each(|part| self.vacate(part));
    }

    fn graft(
        &mut self,
        whole: &Arc<Tile>,
        old: Option<&Tree>,
        carving: Carving,
        extent: Extent,
        changed: &mut Vec<Extent>,
    ) -> Tree {
        let old_halves = match (old, &carving) {
            (Some(old), Carving::Unchanged) => return old.clone(),
            (Some(Tree::Halves { halves, .. }), Carving::Halves(..)) => halves.each_ref().map(Some),
            _ => {
                old.into_iter().flat_map(Tree::slots).for_each(|slot| self.vacate(slot));
                [None; 2]
            }
        };
        match carving {
            Carving::Unchanged => unreachable!("only a branch that is there can be left unchanged"),
            Carving::Part(part) => {
                let (slot, polygons) = (self.vacant_slot(), part.tile.polygon_count() as u32);
                self.fill(slot, Slot { is_part: true, ..Slot::carved(whole, part, extent) });
                changed.push(extent);
                Tree::Part { slot, polygons }
            }
            Carving::Halves(divide, carvings) => {
                let ([low, high], extents) = (*carvings, extent.halves(divide));
                let halves = [(0, low), (1, high)]
                    .map(|(side, half)| self.graft(whole, old_halves[side], half, extents[side], changed));
                let polygons = halves[0].polygons() + halves[1].polygons();
                Tree::Halves { divide, halves: Arc::new(halves), polygons }
            }
        }
    }

    /// One tile of the parts' polygons, in which the seams between them are shared edges.
    fn merge(&self, key: TileKey, slots: &[u32]) -> Tile {
        let polygons = slots.iter().flat_map(|&slot| {
            (0..self.stitched(slot).rings.len() as u32).map(move |index| PolygonRef { slot, index })
        });
        let mut welds = Welds::default();
        for polygon in polygons.clone() {
            for (edge, twin) in
                self.edges(polygon).iter().filter_map(|it| Some((it, self.twin(polygon, it)?)))
            {
                let slot = twin.polygon.slot;
                if slot != polygon.slot && self.stitched(slot).tile.key() == key {
                    welds.join((polygon.slot, edge.vertices[0]), (slot, self.edge(twin).vertices[1]));
                }
            }
        }
        let (mut builder, mut numbers) = (TileBuilder::new(key), BTreeMap::new());
        for polygon in polygons {
            let (shape, own) = (self.shape_of(polygon), self.stitched(polygon.slot).tile.vertices().len());
            let (mut corners, mut old_corners) = (Vec::new(), Vec::new());
            for &Edge { vertices: [vertex, _], .. } in self.edges(polygon) {
                if (vertex as usize) < own {
                    old_corners.push(corners.len() as u32);
                } else if !welds.0.contains_key(&(polygon.slot, vertex)) {
                    // A seam with another tile put it there.
                    continue;
                }
                let (slot, vertex) = welds.root((polygon.slot, vertex));
                let add = || builder.add_vertex(self.stitched(slot).vertex(vertex));
                corners.push(*numbers.entry((slot, vertex)).or_insert_with(add));
            }
            builder.add_polygon(&corners, shape.area());
            let added = (corners.len() - old_corners.len()) as u32;
            let renumber = |point: u32| old_corners.get(point as usize).copied().unwrap_or(point + added);
            let triangles: Vec<[u32; 3]> = match shape.detail_triangles() {
                [] if added > 0 => old_corners[1..].array_windows().map(|&[b, c]| [0, b, c]).collect(),
                detail => detail.iter().map(|triangle| triangle.map(renumber)).collect(),
            };
            builder.add_rounded_detail(
                shape.record.lattice,
                shape.detail_points().iter().copied(),
                &triangles,
            );
        }
        builder.build().expect("the parts have passed the same checks")
    }
}

/// The vertices, as a slot and a number there, that seams make one. Each leads to another, or to itself.
#[derive(Default)]
struct Welds(BTreeMap<(u32, u32), (u32, u32)>);

impl Welds {
    fn root(&self, mut vertex: (u32, u32)) -> (u32, u32) {
        while let Some(&next) = self.0.get(&vertex).filter(|&&next| next != vertex) {
            vertex = next;
        }
        vertex
    }

    /// The first one's root stays a root, so the result does not depend on the numbers of slots.
    fn join(&mut self, one: (u32, u32), other: (u32, u32)) {
        let [one, other] = [one, other].map(|vertex| self.root(vertex));
        self.0.extend([(one, one), (other, one)]);
    }
}
