//! The navigation mesh: shared, immutable tiles, and everything that joins them.
//!
//! Each tile sits in a slot, with its edges stitched to its neighbours', its islands and the ends
//! of its links. All of it is behind `Arc`s, so a clone is a snapshot and a change copies little.

mod attachment;
mod builder;
mod change;
mod checks;
mod footing;
mod graph;
pub(crate) mod grid;
mod islands;
mod lanes;
mod links;
mod numbering;
pub(crate) mod overview;
mod parts;
mod pockets;
mod seams;
mod snap;
mod stitch;

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use glam::{DVec3, Vec3};

pub(crate) use attachment::Attachment;
pub use builder::MeshBuilder;
pub(crate) use change::Swap;
pub use change::TileChange;
pub(crate) use footing::Hole;
pub(crate) use graph::{Edge, EdgeRef, PolygonRef, Spot};
pub(crate) use lanes::{LinkEnd, RestedEnd};
pub(crate) use numbering::Numbering;
pub(crate) use parts::{Carving, Divide, Part};
pub use snap::Reach;
pub(crate) use snap::distance;
pub(crate) use stitch::Stitched;

use crate::{Area, AreaId, Polygon, QueryError, Tile, TileKey, Unit, Up, plan::Bounds};

/// A handle to a polygon. Once its tile is replaced or removed it is stale, and never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolygonId {
    pub(crate) polygon: PolygonRef,
    generation: u32,
    before: parts::PolygonsBefore,
}

impl PolygonId {
    /// The polygon's index in its tile, as that was when the mesh gave out the handle.
    pub fn index(self) -> usize {
        self.before.0.wrapping_add(self.polygon.index) as usize
    }

    /// The handle as numbers, for a save or another language. The last has no say in which polygon it names.
    pub fn to_bits(self) -> [u32; 4] {
        [self.polygon.slot, self.polygon.index, self.generation, self.before.0]
    }

    /// The handle that [`PolygonId::to_bits`] gave these numbers for.
    pub fn from_bits([slot, index, generation, before]: [u32; 4]) -> Self {
        Self { polygon: PolygonRef { slot, index }, generation, before: parts::PolygonsBefore(before) }
    }
}

/// A point on the mesh, with the polygon that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// The point, in the level's axes.
    pub point: Vec3,
    /// The polygon.
    pub polygon: PolygonId,
}

/// A stretch of the mesh's boundary, in the level's axes. Seen from above, the mesh is on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// The polygon that it bounds.
    pub polygon: PolygonId,
}

/// What a mesh was made for. It never changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Description {
    /// `None` for a mesh that is one unbounded tile.
    pub(crate) tile_size: Option<f32>,
    pub(crate) agent_radius: f32,
    pub(crate) agent_height: f32,
    pub(crate) agent_climb: f32,
    pub(crate) up: Up,
    pub(crate) unit: Unit,
    pub(crate) origin: DVec3,
    pub(crate) settings_text: String,
}

/// The place of one tile in a mesh. A vacant slot holds an empty tile.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slot {
    pub(crate) stitched: Stitched,
    /// The tile that this one was cut from.
    pub(crate) carved_from: Option<Arc<Tile>>,
    /// The ground that obstacles have taken from it.
    holes: Vec<Arc<Hole>>,
    /// Whether some of its ground has another area than in `carved_from`.
    pub(crate) is_painted: bool,
    /// The slots that hold its polygons, if it does not hold them itself.
    parts: Option<parts::Parts>,
    /// Whether it is one of another slot's `parts`.
    is_part: bool,
    /// Counts the tiles that have left this slot.
    generation: u32,
    /// The island of each of the tile's patches.
    islands: Vec<u32>,
    /// The link ends that rest on this tile.
    link_ends: Vec<RestedEnd>,
}

/// A navigation mesh. It is `Send` and `Sync`, and a clone is a cheap snapshot that later changes leave alone.
///
/// Queries and their results are in the level's own axes and units, relative to [`NavMesh::origin`].
/// [`Tile`]s and [`Polygon`]s are in the Y-up frame: see [`Up::from_y_up`].
#[derive(Clone)]
pub struct NavMesh {
    pub(crate) description: Arc<Description>,
    pub(crate) areas: Arc<Vec<AreaState>>,
    area_list: Arc<[Area]>,
    pub(crate) slots: Arc<Vec<Arc<Slot>>>,
    pub(crate) slot_of: Arc<BTreeMap<TileKey, u32>>,
    polygon_count: usize,
    vacant_slots: Arc<Vec<u32>>,
    islands: Arc<islands::Islands>,
    pub(crate) links: links::Links,
    /// For each area, how many slots have ground in it.
    area_uses: Arc<Vec<u32>>,
    /// Of the whole file, if the mesh is streamed from one.
    pub(crate) overview: Option<Arc<overview::Overview>>,
    attachment: Option<Arc<dyn Attachment>>,
    touched: attachment::Touched,
    /// Differs between any two meshes that might answer differently.
    pub(crate) revision: u64,
}

/// An area as the game has switched it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AreaState {
    pub(crate) cost: f32,
    pub(crate) enabled: bool,
}

impl AreaState {
    fn baked(area: &Area) -> Self {
        Self { cost: area.cost, enabled: true }
    }
}

fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl std::fmt::Debug for NavMesh {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("NavMesh"))
            .field("tiles", &self.tile_count())
            .field("polygons", &self.polygon_count())
            .field("links", &self.links().len())
            .finish_non_exhaustive()
    }
}

impl NavMesh {
    /// The side of a tile, or `None` for an imported mesh, which is one unbounded tile.
    pub fn tile_size(&self) -> Option<f32> {
        self.description.tile_size
    }

    /// The radius of the agent that the mesh was made for.
    pub fn agent_radius(&self) -> f32 {
        self.description.agent_radius
    }

    /// The height of that agent.
    pub fn agent_height(&self) -> f32 {
        self.description.agent_height
    }

    /// The highest step that it takes.
    pub fn agent_climb(&self) -> f32 {
        self.description.agent_climb
    }

    /// The level's up axis.
    #[inline]
    pub fn up(&self) -> Up {
        self.description.up
    }

    /// The level's unit of length.
    pub fn unit(&self) -> Unit {
        self.description.unit
    }

    /// The point of the level, in its own axes, that all coordinates are relative to.
    pub fn origin(&self) -> DVec3 {
        self.description.origin
    }

    /// The settings that the mesh was baked with, as TOML.
    pub fn settings_text(&self) -> &str {
        &self.description.settings_text
    }

    /// The areas as they were baked, indexed by [`AreaId`].
    pub fn areas(&self) -> &[Area] {
        &self.area_list
    }

    /// The areas that some polygon is in.
    pub(crate) fn ground_areas(&self) -> impl Iterator<Item = AreaId> {
        self.area_uses.iter().enumerate().filter(|&(_, &uses)| uses > 0).map(|(area, _)| AreaId(area as u16))
    }

    /// The area with this name.
    pub fn area_named(&self, name: &str) -> Option<AreaId> {
        self.areas().iter().position(|area| area.name == name).map(|index| AreaId(index as u16))
    }

    /// The tiles, in the order of their keys.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = &Arc<Tile>> + Clone {
        self.slot_of.values().map(|&slot| self.merged_tile(slot))
    }

    /// The tile at `key`.
    pub fn tile(&self, key: TileKey) -> Option<&Arc<Tile>> {
        self.slot_of.get(&key).map(|&slot| self.merged_tile(slot))
    }

    /// How many tiles there are.
    pub fn tile_count(&self) -> usize {
        self.slot_of.len()
    }

    /// How many polygons there are.
    pub fn polygon_count(&self) -> usize {
        self.polygon_count
    }

    /// The size of the whole mesh, seen from above.
    pub fn surface_area(&self) -> f64 {
        self.polygons().fold(0.0, |sum, (_, polygon)| sum + polygon.surface_area())
    }

    /// The least and greatest corners of a box round the mesh, in the level's axes. `None` if it is empty.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        let whole = self
            .filled_slots()
            .map(|slot| self.stitched(slot).tile.bounds())
            .fold(Bounds::EMPTY, Bounds::union);
        let (one, other) = (self.up().from_y_up(whole.min), self.up().from_y_up(whole.max));
        (whole != Bounds::EMPTY).then(|| [one.min(other), one.max(other)])
    }

    /// Every polygon with its handle, tile by tile.
    pub fn polygons(&self) -> impl Iterator<Item = (PolygonId, Polygon<'_>)> {
        self.polygon_refs().map(|polygon| (self.id_of(polygon), self.shape_of(polygon)))
    }

    /// The polygon behind a handle.
    pub fn polygon(&self, id: PolygonId) -> Result<Polygon<'_>, QueryError> {
        Ok(self.shape_of(self.resolve(id)?))
    }

    /// The handle of the polygon at `index` in a tile.
    pub fn polygon_id(&self, tile: TileKey, index: usize) -> Option<PolygonId> {
        self.polygon_at(*self.slot_of.get(&tile)?, index).map(|polygon| self.id_of(polygon))
    }

    /// The tile that holds a polygon.
    pub fn tile_of(&self, id: PolygonId) -> Result<TileKey, QueryError> {
        Ok(self.stitched(self.resolve(id)?.slot).tile.key())
    }

    /// The polygons that share an edge with this one, once for each edge.
    pub fn neighbours(&self, id: PolygonId) -> Result<impl Iterator<Item = PolygonId>, QueryError> {
        Ok(self.edges(self.resolve(id)?).iter().filter_map(Edge::neighbour).map(|it| self.id_of(it)))
    }

    /// Every edge that has no polygon on its far side.
    pub fn walls(&self) -> impl Iterator<Item = Wall> {
        self.walls_of(self.polygon_refs())
    }

    /// Those of [`NavMesh::walls`] that are in one tile.
    #[doc(hidden)]
    pub fn tile_walls(&self, key: TileKey) -> impl Iterator<Item = Wall> {
        let slots = self.slot_of.get(&key).into_iter().flat_map(|&slot| self.parts_of(slot));
        self.walls_of(slots.flat_map(|slot| {
            (0..self.stitched(slot).rings.len() as u32).map(move |index| PolygonRef { slot, index })
        }))
    }

    fn walls_of(&self, polygons: impl Iterator<Item = PolygonRef>) -> impl Iterator<Item = Wall> {
        polygons.flat_map(move |polygon| {
            let walls = self.edges(polygon).iter().filter(|edge| edge.neighbour().is_none());
            walls.map(move |edge| self.wall(polygon, edge))
        })
    }
}
