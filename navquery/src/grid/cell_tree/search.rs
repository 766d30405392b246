//! A* from leaf to leaf, and an any-angle path through the leaves that it finds.
//!
//! Going by the leaves' centres would misjudge large ones badly. So a leaf is entered where the line to the goal
//! crosses its portal, the face that it shares with the leaf before, or as near to that as the portal reaches.
//! Across open space that costs the straight line, however the space is divided. A leaf keeps only its best
//! entry, which is what makes the path nearly, not exactly, the shortest.

use glam::{IVec3, Vec3A};

use super::{CellTree, Cubes};
use crate::grid::cells::Direction;
use crate::grid::path::{every_cell, keep_corners};
use crate::grid::searches::{Frontier, Visit};
use crate::grid::{Algorithm, Cell, GridError, GridPath, GridPathOptions, GridSearch, Heuristic};
use crate::{End, Status};

/// The default estimate is this many straight lines. With 1, most of a search goes on proving, among the small
/// leaves along walls, that no way is a little shorter, which entries are too rough to prove in any case.
const HASTE: f64 = 1.4;

impl GridSearch {
    /// Finds an any-angle path between two cells of a tree, by A* or Dijkstra's search. It is always smoothed.
    ///
    /// The default estimate is two fifths too high, for speed. [`Heuristic::Euclidean`] gives shorter paths.
    /// A goal is found to be out of reach only by searching every leaf that the start can reach.
    pub fn find_tree_path<C: Cell>(
        &mut self,
        tree: &CellTree<C>,
        start: C,
        goal: C,
        options: impl Into<GridPathOptions>,
    ) -> Result<GridPath<C>, GridError> {
        let options = options.into();
        options.check()?;
        let weight = match options.algorithm {
            None | Some(Algorithm::AStar) => options.weight,
            Some(Algorithm::Dijkstra) => 0.0,
            Some(algorithm) => {
                return Err(GridError::Unsuited { algorithm, reason: "it is a tree; use astar" });
            }
        };
        self.reset(None);
        if !tree.is_open(start) || !(options.partial || tree.is_open(goal)) {
            return Ok(GridPath::none(Status::OffMesh(if tree.is_open(start) {
                End::Goal
            } else {
                End::Start
            })));
        }
        let heuristic = options.heuristic;
        let mut query =
            Query { cubes: &tree.cubes, start: start.widen(), goal: goal.widen(), heuristic, weight };
        let mut status = Status::Complete;
        if !self.search_leaves(&query, tree.is_open(goal).then(|| tree.cubes.leaf_at(query.goal))) {
            if !options.partial {
                return Ok(GridPath::none(Status::Unreachable));
            }
            (status, query.goal) = (Status::Partial, self.nearest_reached(&query));
            self.search_leaves(&query, Some(tree.cubes.leaf_at(query.goal)));
        }
        self.pull_tight(&query);
        let length = self.cells.windows(2).fold(0.0, |sum, leg| sum + (leg[1] - leg[0]).as_dvec3().length());
        Ok(GridPath {
            status,
            corners: self.cells.iter().copied().map(C::narrow).collect(),
            length,
            cost: length,
        })
    }

    /// The first and last cell of each leaf that the last query expanded, if that was on this tree as it is now.
    pub fn expanded_leaves<C: Cell>(&self, tree: &CellTree<C>) -> impl Iterator<Item = [C; 2]> {
        let leaves = self.frontiers[0].expanded.iter().filter(|&&leaf| (leaf as usize) < tree.cubes.count());
        leaves.map(|&leaf| tree.corners(leaf))
    }

    /// Returns whether it reached the last leaf.
    fn search_leaves(&mut self, query: &Query, last: Option<u32>) -> bool {
        let (frontier, entries) = (&mut self.frontiers[0], &mut self.entries);
        frontier.begin(query.cubes.count(), query.cubes.leaf_at(query.start));
        frontier.run(last, |frontier, visit| query.expand(frontier, entries, visit));
        last.is_some_and(|last| frontier.nodes.get(last).expanded)
    }

    /// The cell nearest to the goal in the leaves that were expanded.
    fn nearest_reached(&self, query: &Query) -> IVec3 {
        let blocks = self.frontiers[0].expanded.iter().map(|&leaf| query.cubes.block(leaf));
        let far = |cell: &IVec3| cell.as_dvec3().distance_squared(query.goal.as_dvec3());
        let cells = blocks.map(|block| query.goal.clamp(block.low, block.high));
        cells.min_by(|a, b| far(a).total_cmp(&far(b))).unwrap_or(query.start)
    }

    /// Turns the chain of leaves into the corners of a path, in `self.cells`.
    fn pull_tight(&mut self, query: &Query) {
        let (cubes, nodes) = (query.cubes, &self.frontiers[0].nodes);
        let leaves: Vec<u32> = nodes.ancestry(cubes.leaf_at(query.goal)).collect();
        // A leaf is convex, so the line between any two of its cells is clear.
        self.cells.push(query.goal);
        for pair in leaves.windows(2) {
            let entry = self.entries[nodes.slot(pair[0])].as_ivec3();
            let [after, before] = [cubes.block(pair[0]), cubes.block(pair[1])];
            let outside = entry.clamp(after.low, after.high).clamp(before.low, before.high);
            self.cells.extend([outside.clamp(after.low, after.high), outside]);
        }
        self.cells.push(query.start);
        keep_corners(&mut self.cells);
        cut_corners(cubes, &mut self.cells);
        // Portals are far apart in the open. A second pass, the other way, may turn anywhere along the legs.
        self.cells = every_cell(self.cells.iter().rev().copied()).collect();
        cut_corners(cubes, &mut self.cells);
        keep_corners(&mut self.cells);
    }
}

struct Query<'a> {
    cubes: &'a Cubes,
    start: IVec3,
    goal: IVec3,
    /// With none, see [`HASTE`].
    heuristic: Option<Heuristic>,
    weight: f32,
}

impl Query<'_> {
    /// Offers a leaf's neighbours, and keeps in `entries`, by slot, where it enters them.
    ///
    /// Two ways into a leaf end at different points, so their lengths cannot be compared. A leaf's cost is
    /// therefore that of the whole path, if it could go straight on from its entry to the goal.
    #[inline]
    fn expand(&self, frontier: &mut Frontier, entries: &mut Vec<Vec3A>, visit: Visit) {
        let [start, goal] = [self.start, self.goal].map(|cell| cell.as_vec3a() + 0.5);
        let (from, so_far) = if visit.parent == visit.cell {
            (start, 0.0)
        } else {
            let entry = entries[frontier.nodes.slot(visit.cell)];
            (entry, visit.cost - f64::from(entry.distance(goal)))
        };
        let extent = self.cubes.extent(visit.cell);
        let shares = extent.map(|planes| share_to_planes(from, goal, planes));
        let mut face = |axis: usize, higher: bool| {
            let exit = from.lerp(goal, shares[usize::from(higher)][axis]).clamp(extent[0], extent[1]);
            self.cubes.for_each_beyond(visit.cell, axis, higher, |leaf| {
                // No step lowers the cost.
                let known = frontier.nodes.get(leaf);
                if known.expanded || known.cost <= visit.cost {
                    return;
                }
                let [low, high] = self.cubes.extent(leaf);
                let entry = exit.clamp(low, high);
                let (so_far, left) =
                    (so_far + f64::from(from.distance(entry)), f64::from(entry.distance(goal)));
                if frontier.record(Visit {
                    cell: leaf,
                    parent: visit.cell,
                    arrival: Direction::NONE,
                    cost: so_far + left,
                }) {
                    let slot = frontier.nodes.slot(leaf);
                    entries.resize(entries.len().max(slot + 1), entry);
                    entries[slot] = entry;
                    let estimate =
                        self.heuristic.map_or(HASTE * left, |it| it.span((goal - entry).as_dvec3()));
                    frontier.open(leaf, (so_far + f64::from(self.weight) * estimate).max(0.0));
                }
            });
        };
        for axis in 0..3 {
            face(axis, false);
            face(axis, true);
        }
    }
}

/// For a plane across each axis, how far along the shortest way between two points that touches it does so.
#[inline]
fn share_to_planes(from: Vec3A, to: Vec3A, planes: Vec3A) -> Vec3A {
    let [before, after] = [from, to].map(|end| (end - planes).abs());
    before / (before + after).max(Vec3A::splat(f32::MIN_POSITIVE))
}

/// From each corner, skips to a later one that it sees while the one after that is hidden. Lines are dear in a tree,
/// so it looks for the last corner first, and then bisects.
fn cut_corners(cubes: &Cubes, corners: &mut Vec<IVec3>) {
    let (mut kept, mut seen, last) = (0, 0, corners.len() - 1);
    while seen < last {
        seen += 1;
        let (mut tried, mut hidden) = (last, last + 1);
        while seen < tried {
            if cubes.is_clear(corners[kept], corners[tried]) {
                seen = tried;
            } else {
                hidden = tried;
            }
            tried = seen.midpoint(hidden);
        }
        kept += 1;
        corners[kept] = corners[seen];
    }
    corners.truncate(kept + 1);
}
