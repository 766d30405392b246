//! Maps of uneven cells: large in the open, and small near walls.

mod cubes;
mod search;
mod stored;

use std::fmt;
use std::marker::PhantomData;

use glam::{IVec2, IVec3, Vec3};

use self::cubes::{Block, Change, Cubes};
use super::cells::{Lattice, Shape};
use super::map::{check_inside, shape_within};
use super::placement::Frame;
use super::{Cell, CellMap, GridError, GridPath, LevelPath, Placement};

/// A [`Grid`](super::Grid) of uneven cells, with no weights.
pub type Quadtree = CellTree<IVec2>;

/// A [`Volume`](super::Volume) of uneven cells.
pub type Octree = CellTree<IVec3>;

/// What a [`Quadtree`] and an [`Octree`] have in common.
///
/// It has a map's cells and coordinates, but keeps alike ones together as one leaf. So its memory, and the time
/// that a search takes, follow the area of the walls. Any number of threads may search one tree.
#[derive(Clone)]
pub struct CellTree<C> {
    cubes: Cubes,
    shape: Shape,
    placement: Option<Placement>,
    /// As a grid's.
    heights: Vec<f32>,
    cell: PhantomData<C>,
}

impl<C: Cell> CellTree<C> {
    /// A tree with every cell open. Its sides are limited as a map's are, but not its count of cells.
    pub fn new(size: C) -> Result<Self, GridError> {
        let shape = shape_within(size, (C::MAX_SIDE as u64).pow(C::AXES as u32))?;
        Ok(Self {
            cubes: Cubes::open(shape.size),
            shape,
            placement: None,
            heights: Vec::new(),
            cell: PhantomData,
        })
    }

    /// A tree with a map's cells and its place in the level. A grid with weights is refused.
    pub fn from_map(map: &CellMap<C>) -> Result<Self, GridError> {
        if map.lattice.weight_range() != (1.0, 1.0) {
            return Err(GridError::Unsupported {
                reason: "a tree has no weights, but this grid has; use astar, swamps or hpa",
            });
        }
        let mut tree =
            Self { placement: map.placement, heights: map.heights.clone(), ..Self::new(map.size())? };
        tree.cubes.change(0, &mut |block, _| Ok(copy_of(&map.lattice, block)))?;
        Ok(tree)
    }

    /// The number of cells along each axis.
    pub fn size(&self) -> C {
        C::narrow(self.shape.size)
    }

    /// The bytes that its cells take.
    pub fn memory(&self) -> usize {
        self.cubes.byte_count() + size_of_val(&self.heights[..])
    }

    /// Whether a cell can be entered. False outside the map.
    pub fn is_open(&self, cell: C) -> bool {
        self.shape.contains(cell.widen()) && self.cubes.is_open(self.cubes.leaf_at(cell.widen()))
    }

    /// Opens or closes a cell.
    pub fn set_open(&mut self, cell: C, open: bool) -> Result<(), GridError> {
        self.set_box_open([cell, cell], open)
    }

    /// Opens or closes the box with two cells for corners. Only the leaves along its surface are divided.
    pub fn set_box_open(&mut self, corners: [C; 2], open: bool) -> Result<(), GridError> {
        corners.into_iter().try_for_each(|corner| check_inside(self.shape, corner))?;
        let [a, b] = corners.map(C::widen);
        let (low, high) = (a.min(b), a.max(b));
        self.cubes.change(0, &mut |block, is_open| {
            Ok(if is_open == Some(open) || block.high.cmplt(low).any() || block.low.cmpgt(high).any() {
                Change::Keep
            } else if block.low.cmpge(low).all() && block.high.cmple(high).all() {
                Change::Fill { open }
            } else {
                Change::Divide
            })
        })
    }

    /// Whether the line between two cells' centres touches no closed cell, not even at a corner.
    pub fn has_line_of_sight(&self, a: C, b: C) -> bool {
        self.is_open(a) && self.is_open(b) && self.cubes.is_clear(a.widen(), b.widen())
    }

    /// The first and last cell of every open leaf.
    pub fn open_leaves(&self) -> Vec<[C; 2]> {
        let mut leaves = Vec::new();
        self.cubes
            .for_each(0, &mut |cube, open| leaves.extend((open == Some(true)).then(|| self.corners(cube))));
        leaves
    }

    /// Where the tree lies, if it was baked or placed.
    pub fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    /// As [`CellMap::set_placement`].
    pub fn set_placement(&mut self, placement: Placement) -> Result<(), GridError> {
        self.placement = Some(placement.checked()?);
        Ok(())
    }

    /// As [`CellMap::cell_at`].
    pub fn cell_at(&self, point: Vec3) -> C {
        self.frame().cell_at(point)
    }

    /// As [`CellMap::snap`].
    pub fn snap(&self, point: Vec3) -> Option<C> {
        self.frame().snap(point, |cell| self.is_open(cell))
    }

    /// As [`CellMap::to_level`].
    pub fn to_level(&self, path: &GridPath<C>) -> LevelPath {
        self.frame().to_level(path)
    }

    fn frame(&self) -> Frame<'_> {
        Frame::new(self.shape, self.placement, &self.heights)
    }

    fn corners(&self, cube: u32) -> [C; 2] {
        let Block { low, high } = self.cubes.block(cube);
        [low, high].map(C::narrow)
    }
}

/// What makes a cube the same as its cells in a lattice.
fn copy_of(lattice: &Lattice, Block { low, high }: Block) -> Change {
    let (open, size) = (lattice.is_open_at(low), high - low + 1);
    let is_alike =
        |row| lattice.bits().run_length(lattice.shape.index(low + row), open, size.x as u32) == size.x as u32;
    if Shape::new(size, false).rows().all(is_alike) { Change::Fill { open } } else { Change::Divide }
}

impl<C: Cell> fmt::Debug for CellTree<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("CellTree");
        fields.field("size", &self.size()).field("placement", &self.placement).finish_non_exhaustive()
    }
}
