//! The best-first core: what is known about each cell, and which cell to expand next.

use super::open_list::OpenList;
use crate::grid::cells::{Direction, Lattice};

/// What a search knows about a cell.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// Of the best way here so far; infinite if there is none.
    pub(crate) cost: f64,
    /// The cell before this one. The start is its own parent.
    pub(crate) parent: u32,
    /// The step into this cell, for the searches that prune by it.
    pub(crate) arrival: Direction,
    pub(crate) expanded: bool,
}

const UNSEEN: Node = Node { cost: f64::INFINITY, parent: 0, arrival: Direction::NONE, expanded: false };
const PAGE: usize = 16;

/// A node for every cell, stored in pages that are handed out on first use. Memory and the time to clear
/// it follow the size of the search, not of the map.
#[derive(Clone, Default)]
pub(crate) struct Nodes {
    /// Where each page of cells is in `pages`. Page 0 stays unseen, and stands for those not handed out.
    directory: Vec<u32>,
    pages: Vec<[Node; PAGE]>,
    handed_out: Vec<u32>,
}

impl Nodes {
    pub(crate) fn clear(&mut self, cell_count: usize) {
        for entry in self.handed_out.drain(..) {
            self.directory[entry as usize] = 0;
        }
        if self.directory.len() <= cell_count / PAGE {
            self.directory = vec![0; cell_count / PAGE + 1];
        }
        self.pages.clear();
        self.pages.push([UNSEEN; PAGE]);
    }

    #[inline]
    pub(crate) fn get(&self, cell: u32) -> &Node {
        &self.pages[self.directory[cell as usize / PAGE] as usize][cell as usize % PAGE]
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, cell: u32) -> &mut Node {
        let entry = cell as usize / PAGE;
        let page = match self.directory[entry] {
            0 => self.hand_out(entry),
            page => page as usize,
        };
        &mut self.pages[page][cell as usize % PAGE]
    }

    #[inline(never)]
    fn hand_out(&mut self, entry: usize) -> usize {
        self.directory[entry] = self.pages.len() as u32;
        self.handed_out.push(entry as u32);
        self.pages.push([UNSEEN; PAGE]);
        self.pages.len() - 1
    }

    /// A small number of a reached cell's own, under which a search may keep more about it.
    #[cfg(any(feature = "phi", feature = "tree"))]
    #[inline]
    pub(crate) fn slot(&self, cell: u32) -> usize {
        self.directory[cell as usize / PAGE] as usize * PAGE + cell as usize % PAGE
    }

    /// Makes it as if a cell had never been reached.
    #[cfg(feature = "phi")]
    pub(crate) fn forget(&mut self, cell: u32) {
        *self.get_mut(cell) = UNSEEN;
    }

    /// A cell that has been reached, then its parent, and so on back to the start.
    pub(crate) fn ancestry(&self, cell: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(cell), |&cell| {
            Some(self.get(cell).parent).filter(|&parent| parent != cell)
        })
    }
}

/// A way into a cell.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) cell: u32,
    pub(crate) parent: u32,
    pub(crate) arrival: Direction,
    pub(crate) cost: f64,
}

impl Visit {
    pub(crate) fn start(cell: u32) -> Self {
        Self { cell, parent: cell, arrival: Direction::NONE, cost: 0.0 }
    }

    /// The visit to `cell` after this one, which costs `more`.
    #[inline]
    pub(crate) fn then(self, cell: u32, arrival: Direction, more: f64) -> Self {
        Self { cell, parent: self.cell, arrival, cost: self.cost + more }
    }

    /// The visit to a neighbour.
    #[inline]
    pub(crate) fn step(self, lattice: &Lattice, direction: Direction) -> Self {
        self.then(lattice.neighbour(self.cell, direction), direction, lattice.step_cost(self.cell, direction))
    }
}

/// The open and closed lists of one search.
#[derive(Default)]
pub(crate) struct Frontier {
    pub(crate) nodes: Nodes,
    /// The cells expanded so far, in order.
    pub(crate) expanded: Vec<u32>,
    open: OpenList,
}

impl Frontier {
    /// Forgets the last search, and opens `start`.
    pub(crate) fn begin(&mut self, cell_count: usize, start: u32) {
        self.nodes.clear(cell_count);
        self.expanded.clear();
        self.open.clear();
        self.offer(Visit::start(start), || 0.0);
    }

    /// Expands the cell of lowest rank again and again, until that is `goal` or none is left.
    #[inline]
    pub(crate) fn run(&mut self, goal: Option<u32>, mut expand: impl FnMut(&mut Self, Visit)) {
        while let Some(visit) = self.pop().filter(|visit| Some(visit.cell) != goal) {
            expand(self, visit);
        }
    }

    /// Opens a cell with the rank that `rank` gives, unless it is closed or has as cheap a way already.
    #[inline(always)]
    pub(crate) fn offer(&mut self, visit: Visit, rank: impl FnOnce() -> f64) {
        if self.record(visit) {
            self.open(visit.cell, rank());
        }
    }

    /// The first half of an offer: keeps the way if it is the best so far, and says whether it was.
    #[inline(always)]
    pub(crate) fn record(&mut self, visit: Visit) -> bool {
        let node = self.nodes.get_mut(visit.cell);
        let better = visit.cost < node.cost && !node.expanded;
        if better {
            (node.cost, node.parent, node.arrival) = (visit.cost, visit.parent, visit.arrival);
        }
        better
    }

    /// The second half of an offer.
    #[inline(always)]
    pub(crate) fn open(&mut self, cell: u32, rank: f64) {
        self.open.push(rank as f32, cell);
    }

    /// Closes the open cell of lowest rank.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Visit> {
        loop {
            let cell = self.open.pop()?;
            let node = self.nodes.get_mut(cell);
            if !node.expanded {
                node.expanded = true;
                self.expanded.push(cell);
                return Some(Visit { cell, parent: node.parent, arrival: node.arrival, cost: node.cost });
            }
        }
    }

    /// Ranks every open cell afresh by its number and cost, and drops those that were forgotten.
    #[cfg(feature = "phi")]
    pub(crate) fn rank_again(&mut self, rank: impl Fn(u32, f64) -> f64) {
        self.open.clear();
        for (&entry, page) in self.nodes.handed_out.iter().zip(&self.nodes.pages[1..]) {
            for (cell, node) in (entry * PAGE as u32..).zip(page) {
                if !node.expanded && node.cost.is_finite() {
                    self.open.push(rank(cell, node.cost) as f32, cell);
                }
            }
        }
    }

    /// No open cell ranks lower than this.
    pub(crate) fn best_rank(&self) -> f64 {
        self.open.lowest_rank().into()
    }
}
