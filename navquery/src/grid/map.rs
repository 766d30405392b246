//! A map of cells, and the tables that searches derive from it.
//!
//! Each table is built when a search first needs it, and from then on repaired with every change.

use std::fmt;
use std::marker::PhantomData;
use std::sync::OnceLock;

use glam::{IVec2, IVec3};

use super::cells::{Islands, Lattice, Shape, leg_cost};
#[cfg(feature = "swamps")]
use super::searches::Swamps;
use super::searches::{Clusters, JumpTable, Lanes, prepare_pruning};
use super::{Algorithm, Cell, GridError, Placement};

/// A flat map with a weight for each cell, and 8 or 4 neighbours.
pub type Grid = CellMap<IVec2>;

/// A map of voxels at a bit each, with 26 or 6 neighbours.
pub type Volume = CellMap<IVec3>;

/// What a [`Grid`] and a [`Volume`] have in common.
///
/// Cells are counted from zero, and are open or closed. A diagonal step needs every cell that it touches
/// to be open, so no path cuts a corner. Any number of threads may search one map.
#[derive(Clone)]
pub struct CellMap<C> {
    pub(super) lattice: Lattice,
    pub(super) placement: Option<Placement>,
    /// Of a placed grid's floor, by cell index. Empty while the grid is level.
    pub(super) heights: Vec<f32>,
    islands: OnceLock<Islands>,
    lanes: OnceLock<Lanes>,
    jump_table: OnceLock<JumpTable>,
    clusters: OnceLock<Clusters>,
    #[cfg(feature = "swamps")]
    swamps: OnceLock<Swamps>,
    cell: PhantomData<C>,
}

impl<C: Cell> CellMap<C> {
    /// A map with every cell open.
    pub fn new(size: C) -> Result<Self, GridError> {
        let mut map = Self::closed(size)?;
        map.lattice.shape.eights().for_each(|(start, cells)| map.lattice.open_eight(start, cells));
        Ok(map)
    }

    /// A map whose open cells are those for which `is_open` says so. It is asked with x changing fastest.
    pub fn from_fn(size: C, mut is_open: impl FnMut(C) -> bool) -> Result<Self, GridError> {
        let mut map = Self::closed(size)?;
        map.lattice.shape.positions().for_each(|position| {
            if is_open(C::narrow(position)) {
                map.lattice.open_eight(position, 1);
            }
        });
        Ok(map)
    }

    pub(super) fn closed(size: C) -> Result<Self, GridError> {
        Ok(Self {
            lattice: Lattice::closed(Self::shape(size)?),
            placement: None,
            heights: Vec::new(),
            islands: OnceLock::new(),
            lanes: OnceLock::new(),
            jump_table: OnceLock::new(),
            clusters: OnceLock::new(),
            #[cfg(feature = "swamps")]
            swamps: OnceLock::new(),
            cell: PhantomData,
        })
    }

    /// The shape of a map of this size, if the size is within the limits.
    pub(super) fn shape(size: C) -> Result<Shape, GridError> {
        shape_within(size, C::MAX_CELLS)
    }

    /// The number of cells along each axis.
    pub fn size(&self) -> C {
        C::narrow(self.lattice.shape.size)
    }

    /// The number of open cells.
    pub fn open_count(&self) -> usize {
        self.lattice.bits().count_ones() as usize
    }

    /// Whether a cell can be entered. False outside the map.
    pub fn is_open(&self, cell: C) -> bool {
        self.lattice.is_open_at(cell.widen())
    }

    /// Opens or closes a cell.
    pub fn set_open(&mut self, cell: C, open: bool) -> Result<(), GridError> {
        let (index, position) = (self.index(cell)?, cell.widen());
        if open == self.lattice.is_open(index) {
            return Ok(());
        }
        self.lattice.set_open(index, open);
        match self.islands.get_mut() {
            Some(islands) if open => islands.open(&self.lattice, position),
            Some(islands) => islands.close(&self.lattice, position),
            None => {}
        }
        if let Some(lanes) = self.lanes.get_mut() {
            lanes.set_open(position, open);
        }
        if let Some(jump_table) = self.jump_table.get_mut() {
            jump_table.repair(&self.lattice, position);
        }
        self.repair_cost_tables(position);
        Ok(())
    }

    /// Whether diagonal steps are allowed, as they are at first.
    pub fn has_diagonals(&self) -> bool {
        self.lattice.has_diagonals()
    }

    /// Chooses between 8 and 4 neighbours on a grid, or 26 and 6 in a volume.
    pub fn set_diagonals(&mut self, allowed: bool) {
        if allowed != self.has_diagonals() {
            self.lattice.set_diagonals(allowed);
            self.drop_cost_tables();
        }
    }

    /// Whether there is a path between two cells. It takes no search.
    pub fn are_connected(&self, a: C, b: C) -> bool {
        self.is_open(a)
            && self.is_open(b)
            && self.islands().island(a.widen()) == self.islands().island(b.widen())
    }

    /// Whether the line between two cells' centres touches no closed cell, not even at a corner.
    pub fn has_line_of_sight(&self, a: C, b: C) -> bool {
        self.is_open(a) && self.is_open(b) && leg_cost(&self.lattice, a.widen(), b.widen()).is_some()
    }

    /// The algorithm of the default [`GridPathOptions`](super::GridPathOptions): jump point search where the map allows it,
    /// with its table if that has been built, and otherwise A*.
    pub fn default_algorithm(&self) -> Algorithm {
        match self.jump_table.get() {
            _ if Algorithm::JumpPoint.check_suits(&self.lattice).is_err() => Algorithm::AStar,
            Some(_) => Algorithm::JumpPointPlus,
            None => Algorithm::JumpPoint,
        }
    }

    /// Builds the tables that an algorithm needs now, so that its first query does not have to.
    pub fn prepare(&self, algorithm: Algorithm) -> Result<(), GridError> {
        algorithm.check_suits(&self.lattice)?;
        self.islands();
        if algorithm.jumps() {
            prepare_pruning();
        }
        match algorithm {
            Algorithm::JumpPoint if self.lattice.shape.flat => _ = self.lanes(),
            Algorithm::JumpPointPlus => _ = self.jump_table(),
            #[cfg(feature = "swamps")]
            Algorithm::Swamps => _ = self.swamps(),
            Algorithm::Hierarchical => {
                self.clusters();
                // Ends that are near each other are searched exactly.
                self.prepare(self.default_algorithm())?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Frees the searches' tables. Call it before changing much of the map, to skip their repair.
    pub fn drop_tables(&mut self) {
        (self.islands, self.lanes, self.jump_table) = Default::default();
        self.drop_cost_tables();
    }

    pub(super) fn islands(&self) -> &Islands {
        self.islands.get_or_init(|| Islands::new(&self.lattice))
    }

    pub(super) fn lanes(&self) -> &Lanes {
        self.lanes.get_or_init(|| Lanes::new(&self.lattice))
    }

    pub(super) fn jump_table(&self) -> &JumpTable {
        self.jump_table.get_or_init(|| JumpTable::new(&self.lattice))
    }

    pub(super) fn clusters(&self) -> &Clusters {
        self.clusters.get_or_init(|| Clusters::new(&self.lattice))
    }

    #[cfg(feature = "swamps")]
    pub(super) fn swamps(&self) -> &Swamps {
        self.swamps.get_or_init(|| Swamps::new(&self.lattice))
    }

    pub(super) fn index(&self, cell: C) -> Result<u32, GridError> {
        check_inside(self.lattice.shape, cell).map(|()| self.lattice.shape.index(cell.widen()))
    }

    /// The tables that depend on what steps cost, and not only on which cells are open.
    fn drop_cost_tables(&mut self) {
        self.clusters.take();
        #[cfg(feature = "swamps")]
        self.swamps.take();
    }

    fn repair_cost_tables(&mut self, position: IVec3) {
        if let Some(clusters) = self.clusters.get_mut() {
            clusters.repair(&self.lattice, position);
        }
        #[cfg(feature = "swamps")]
        if let Some(swamps) = self.swamps.get_mut() {
            swamps.repair(&self.lattice, position);
        }
    }
}

impl Grid {
    /// The cost of going one cell's width within a cell: 1 unless set. `None` outside the grid.
    pub fn weight(&self, cell: IVec2) -> Option<f32> {
        let shape = self.lattice.shape;
        shape.contains(cell.widen()).then(|| self.lattice.weight(shape.index(cell.widen())))
    }

    /// Sets a cell's weight. A closed cell keeps it for when it opens.
    pub fn set_weight(&mut self, cell: IVec2, weight: f32) -> Result<(), GridError> {
        GridError::check((1e-9..=1e9).contains(&weight), "a cell's weight", "from 1e-9 to 1e9", weight)?;
        let index = self.index(cell)?;
        if weight != self.lattice.weight(index) {
            self.lattice.set_weight(index, weight);
            self.repair_cost_tables(cell.widen());
        }
        Ok(())
    }
}

impl<C: Cell> fmt::Debug for CellMap<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("CellMap");
        fields.field("size", &self.size()).field("placement", &self.placement).finish_non_exhaustive()
    }
}

/// The shape of this size, if its sides are within the limit and it has no more than `max_cells`.
pub(super) fn shape_within<C: Cell>(size: C, max_cells: u64) -> Result<Shape, GridError> {
    let flat = C::AXES == 2;
    let sides = size.widen() + IVec3::Z * i32::from(flat);
    let fits = sides.min_element() >= 1 && sides.max_element() <= C::MAX_SIDE;
    if fits && sides.as_u64vec3().element_product() <= max_cells {
        return Ok(Shape::new(sides, flat));
    }
    Err(GridError::Size { size: spell(size, " by "), max_side: C::MAX_SIDE, max_cells })
}

pub(super) fn check_inside<C: Cell>(shape: Shape, cell: C) -> Result<(), GridError> {
    if shape.contains(cell.widen()) {
        return Ok(());
    }
    Err(GridError::Outside { cell: spell(cell, ","), size: spell(C::narrow(shape.size), " by ") })
}

/// A cell's coordinates with a separator between them.
pub(super) fn spell<C: Cell>(cell: C, separator: &str) -> String {
    cell.widen().to_array().map(|coordinate| coordinate.to_string())[..C::AXES].join(separator)
}
