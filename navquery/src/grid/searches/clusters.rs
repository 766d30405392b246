//! The abstract graph of HPA*: square clusters of cells, joined at entrances on their borders.
//!
//! From Botea, Müller and Schaeffer, "Near Optimal Hierarchical Path-Finding" (2004). Here each entrance
//! also keeps an arrow in every cell of its cluster that points the best way to it. Joining a query's
//! ends to the graph, and turning the result into cells, then need no search.

use glam::{IVec2, IVec3, Vec3Swizzles};

use super::Frontier;
use crate::grid::cells::{Direction, Directions, Lattice};

const SIDE: i32 = 16;
const CELLS: usize = (SIDE * SIDE) as usize;
/// An opening this wide gets an entrance at each end, and a narrower one gets one in the middle.
const WIDE_OPENING: usize = 6;

#[derive(Clone)]
pub(crate) struct Clusters {
    clusters: Vec<Cluster>,
    columns: i32,
}

#[derive(Clone)]
pub(super) struct Cluster {
    pub(super) entrances: Vec<IVec3>,
    /// A row for each entrance, with its cost to every entrance; infinite where the cluster has no way.
    costs: Vec<f32>,
    arrows: Vec<[Direction; CELLS]>,
}

impl Clusters {
    pub(crate) fn new(lattice: &Lattice) -> Self {
        let count = (lattice.shape.size.xy() + SIDE - 1) / SIDE;
        let mut frontier = Frontier::default();
        let corners = (0..count.y).flat_map(|y| (0..count.x).map(move |x| IVec3::new(x, y, 0) * SIDE));
        Self {
            clusters: corners.map(|corner| Cluster::new(lattice, corner, &mut frontier)).collect(),
            columns: count.x,
        }
    }

    /// Builds a changed cell's cluster again, and any cluster whose border the cell lies on.
    pub(crate) fn repair(&mut self, lattice: &Lattice, position: IVec3) {
        let mut frontier = Frontier::default();
        let sides = Directions::STRAIGHT.into_iter().map(|side| position + side.step());
        let over_border =
            sides.filter(|&side| lattice.shape.contains(side) && !Self::together(side, position));
        for cell in over_border.chain([position]) {
            let number = self.number(cell);
            self.clusters[number] = Cluster::new(lattice, cell / SIDE * SIDE, &mut frontier);
        }
    }

    /// Whether two cells are in one cluster.
    #[inline]
    pub(super) fn together(a: IVec3, b: IVec3) -> bool {
        (a.xy() ^ b.xy()).as_uvec2().max_element() < SIDE as u32
    }

    /// Whether two cells are so near that a detour by entrances would be out of proportion.
    pub(crate) fn near(a: IVec3, b: IVec3) -> bool {
        (a - b).abs().max_element() <= SIDE
    }

    #[inline]
    pub(super) fn at(&self, position: IVec3) -> &Cluster {
        &self.clusters[self.number(position)]
    }

    #[inline]
    fn number(&self, position: IVec3) -> usize {
        (position.xy() / SIDE).dot(IVec2::new(1, self.columns)) as usize
    }
}

impl Cluster {
    fn new(lattice: &Lattice, corner: IVec3, frontier: &mut Frontier) -> Self {
        let entrances = find_entrances(lattice, corner);
        let position = |local: u32| corner + IVec3::new(local as i32 % SIDE, local as i32 / SIDE, 0);
        let inner_steps = |position: IVec3| {
            let steps = lattice.is_open_at(position).then(|| lattice.steps(lattice.shape.index(position)));
            steps
                .into_iter()
                .flatten()
                .filter(|step| Clusters::together(corner, position + step.step()))
                .collect()
        };
        let steps: [Directions; CELLS] = std::array::from_fn(|local| inner_steps(position(local as u32)));

        let mut costs = Vec::with_capacity(entrances.len().pow(2));
        let mut arrows = vec![[Direction::NONE; CELLS]; entrances.len()];
        for (&entrance, arrows) in entrances.iter().zip(&mut arrows) {
            frontier.begin(CELLS, local(entrance));
            frontier.run(None, |frontier, visit| {
                let here = position(visit.cell);
                arrows[visit.cell as usize] = visit.arrival.reversed();
                for step in steps[visit.cell as usize] {
                    let cost = lattice.step_cost(lattice.shape.index(here), step);
                    let next = visit.then(local(here + step.step()), step, cost);
                    frontier.offer(next, || next.cost);
                }
            });
            costs.extend(entrances.iter().map(|&other| frontier.nodes.get(local(other)).cost as f32));
        }
        Self { entrances, costs, arrows }
    }

    /// The number of the entrance at `position`, if there is one.
    #[inline]
    pub(super) fn entrance_at(&self, position: IVec3) -> Option<usize> {
        self.entrances.iter().position(|&entrance| entrance == position)
    }

    #[inline]
    pub(super) fn costs_from(&self, entrance: usize) -> &[f32] {
        &self.costs[entrance * self.entrances.len()..][..self.entrances.len()]
    }

    /// Each cell on the best way from `from` to an entrance, with the step out of it. `None` if the cluster
    /// has no such way.
    pub(super) fn way(
        &self,
        from: IVec3,
        entrance: usize,
    ) -> Option<impl Iterator<Item = (IVec3, Direction)>> {
        let arrows = &self.arrows[entrance];
        let leave = |at| Some((at, arrows[local(at) as usize])).filter(|&(_, step)| step != Direction::NONE);
        (leave(from).is_some() || from == self.entrances[entrance])
            .then(|| std::iter::successors(leave(from), move |&(at, step)| leave(at + step.step())))
    }
}

/// A cell's number within its cluster.
#[inline]
fn local(position: IVec3) -> u32 {
    (position.xy() & (SIDE - 1)).dot(IVec2::new(1, SIDE)) as u32
}

/// Both clusters at a border see the same openings, so their entrances face each other.
fn find_entrances(lattice: &Lattice, corner: IVec3) -> Vec<IVec3> {
    let mut entrances = Vec::new();
    for outward in [IVec3::NEG_Y, IVec3::NEG_X, IVec3::X, IVec3::Y] {
        let (first, along) = (corner + outward.max(IVec3::ZERO) * (SIDE - 1), outward.abs().yxz());
        let border: [IVec3; SIDE as usize] = std::array::from_fn(|offset| first + along * offset as i32);
        let weight = |cell| lattice.is_open_at(cell).then(|| lattice.weight(lattice.shape.index(cell)));
        // An opening ends where a weight changes, so that a road keeps an entrance of its own.
        let crossing = |cell: IVec3| weight(cell).zip(weight(cell + outward));
        for opening in border.chunk_by(|&a, &b| crossing(a) == crossing(b)) {
            match opening.len() {
                _ if crossing(opening[0]).is_none() => {}
                width @ WIDE_OPENING.. => entrances.extend([opening[0], opening[width - 1]]),
                width => entrances.push(opening[width / 2]),
            }
        }
    }
    entrances.sort_by_key(|&entrance| local(entrance));
    entrances.dedup();
    entrances
}
