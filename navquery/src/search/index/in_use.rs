//! Follows a mesh's changes, and knows which parts of its index they have put out of date.
//!
//! A *changed* tile spoils the hops of the sweeps that saw it, and no others. It leaves the landmarks' costs
//! too low at worst, which is safe, unless it may hold a new or a cheaper way. Such a place is an *opening*,
//! and estimates allow for a path that goes there in a straight line.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use glam::Vec3Swizzles;

use super::{Index, TileIndex, tile::surroundings};
use crate::{
    NavMesh, Tile, TileKey,
    mesh::{Attachment, grid},
    plan::Rectangle,
};

/// The spacing of crossings, in metres, on a mesh with no index to set it.
const USUAL_SPACING: f32 = 2.0;

/// A link as the index has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct KnownLink {
    /// A digest of its area and of where it rested.
    resting: u64,
    cost: Option<f32>,
}

impl KnownLink {
    pub(crate) fn new(mesh: &NavMesh, link: u32) -> Self {
        let mut resting = DefaultHasher::new();
        mesh.links()[link as usize].area.hash(&mut resting);
        for (lane, ends) in mesh.lanes(link) {
            (lane, ends.map(|end| end.point.to_array().map(f32::to_bits))).hash(&mut resting);
        }
        Self { resting: resting.finish(), cost: mesh.links.states[link as usize].cost }
    }

    /// Whether a link that is now like this is no better a way than it was.
    fn is_no_better_than(self, then: Self) -> bool {
        self.resting == then.resting && self.cost.is_some() == then.cost.is_some() && self.cost >= then.cost
    }
}

/// What may hold a way that the index does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    Slot(u32),
    Link(u32),
}

/// An index as one mesh uses it.
#[derive(Clone, Default)]
pub(crate) struct IndexInUse {
    pub(crate) index: Arc<Index>,
    /// For each slot, whether it holds the very tile that the index has there, in the same surroundings.
    fits: Vec<bool>,
    /// The keys at which tiles of the index no longer fit, with how many.
    pub(crate) changed: BTreeMap<TileKey, u32>,
    pub(crate) openings: BTreeMap<Cause, Rectangle>,
    /// The slots whose ground is new. A new index would close these openings.
    strangers: BTreeSet<u32>,
    /// The slots in which areas have been painted.
    pub(crate) painted: BTreeSet<u32>,
}

impl IndexInUse {
    /// For an index that was made for just this mesh.
    pub(crate) fn fitting(mesh: &NavMesh, index: Arc<Index>) -> Self {
        let fits = index.tiles.iter().map(|it| it.tile.is_some() && index.layout.spacing > 0.0).collect();
        debug_assert_eq!(index.tiles.len(), mesh.slots.len());
        Self { index, fits, ..Self::default() }
    }

    pub(crate) fn new(mesh: &NavMesh, index: Arc<Index>) -> Self {
        let mut in_use = Self { fits: vec![false; index.tiles.len()], index, ..Self::default() };
        for tile in in_use.index.tiles.iter().filter(|it| it.tile.is_some()) {
            *in_use.changed.entry(tile.key).or_default() += 1;
        }
        (0..mesh.slots.len() as u32).for_each(|slot| in_use.review_slot(mesh, slot));
        (0..mesh.links().len() as u32).for_each(|link| in_use.review_link(mesh, link));
        in_use
    }

    pub(crate) fn is_current(&self) -> bool {
        self.strangers.is_empty()
    }

    /// Whether the mesh is just as the index has it.
    pub(crate) fn is_pristine(&self) -> bool {
        self.changed.is_empty() && self.openings.is_empty()
    }

    #[inline]
    pub(crate) fn tiles(&self) -> &[TileIndex] {
        &self.index.tiles
    }

    #[inline]
    pub(crate) fn fits(&self, slot: u32) -> bool {
        self.fits.get(slot as usize).is_some_and(|&fits| fits)
    }

    pub(crate) fn spacing(&self, mesh: &NavMesh) -> f32 {
        if self.index.layout.spacing > 0.0 {
            self.index.layout.spacing
        } else {
            USUAL_SPACING * mesh.unit().per_metre()
        }
    }

    /// Whether a sweep from a tile saw any tile that has changed since.
    #[inline]
    pub(crate) fn has_changed_within(&self, tile: &TileIndex, reach: [u8; 4]) -> bool {
        if self.changed.is_empty() {
            return false;
        }
        let mut has_changed = false;
        grid::for_each_between(&self.changed, tile.keys_within(reach), |_| has_changed = true);
        has_changed
    }

    /// The squares of the changed tiles.
    pub(crate) fn changed_squares(&self) -> impl Iterator<Item = Rectangle> {
        let tiles = self.changed.keys().filter_map(|&key| self.index.tile_at(key)?.tile.as_ref());
        tiles.map(|tile| tile.bounds().footprint())
    }

    fn review_slot(&mut self, mesh: &NavMesh, slot: u32) {
        let (held, known) = (&mesh.slots[slot as usize], self.index.tiles.get(slot as usize));
        let tile = &held.stitched.tile;
        let is = |known: Option<&TileIndex>, tile: &Arc<Tile>| {
            known.and_then(|it| it.tile.as_ref()).is_some_and(|it| Arc::ptr_eq(it, tile))
        };
        if let Some(known) = known.filter(|it| it.tile.is_some()) {
            let fits = self.index.layout.spacing > 0.0
                && is(Some(known), tile)
                && known.surroundings == surroundings(mesh, slot);
            if std::mem::replace(&mut self.fits[slot as usize], fits) != fits {
                let count = self.changed.entry(known.key).or_default();
                *count = if fits { *count - 1 } else { *count + 1 };
                if *count == 0 {
                    self.changed.remove(&known.key);
                }
            }
        }

        let at_key = self.index.tile_at(tile.key());
        let is_as_known = tile.polygon_count() == 0 || is(known, tile) || is(at_key, tile);
        let is_stranger = !is_as_known && !held.carved_from.as_ref().is_some_and(|whole| is(at_key, whole));
        let is_painted = !is_as_known && held.is_painted;
        let is_cheaper = is_painted
            && at_key.is_some_and(|known| {
                tile.polygons().any(|it| mesh.areas()[it.area().index()].cost < known.dearest)
            });
        if is_painted {
            self.painted.insert(slot)
        } else {
            self.painted.remove(&slot)
        };
        let opening = (is_stranger || is_cheaper).then(|| tile.bounds().footprint());
        if is_stranger {
            self.strangers.insert(slot)
        } else {
            self.strangers.remove(&slot)
        };
        self.note(Cause::Slot(slot), opening);
    }

    fn review_link(&mut self, mesh: &NavMesh, link: u32) {
        let (now, then) = (KnownLink::new(mesh, link), self.index.links.get(link as usize).copied());
        let ends = mesh.lanes(link).flat_map(|(_, ends)| ends.map(|end| end.point.xz()));
        let opening = Some(Rectangle::of(ends))
            .filter(|&it| it != Rectangle::EMPTY && !then.is_some_and(|then| now.is_no_better_than(then)));
        self.note(Cause::Link(link), opening);
    }

    fn note(&mut self, cause: Cause, opening: Option<Rectangle>) {
        match opening {
            Some(bounds) => self.openings.insert(cause, bounds),
            None => self.openings.remove(&cause),
        };
    }
}

impl Attachment for IndexInUse {
    fn follow(mut self: Arc<Self>, mesh: &NavMesh, slots: &[u32], links: &[u32]) -> Arc<dyn Attachment> {
        let in_use = Arc::make_mut(&mut self);
        slots.iter().for_each(|&slot| in_use.review_slot(mesh, slot));
        links.iter().for_each(|&link| in_use.review_link(mesh, link));
        self
    }
}
