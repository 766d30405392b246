//! The search algorithms. They work on node numbers, which on a map of cells are its indices. The plain ones
//! take any [`Space`]; the rest are for square cells, and are called only when a path exists.
//!
//! All but IDA* are the loop in [`Frontier::run`], and differ in what they offer as a cell's successors
//! and in how they rank them.

mod bidirectional;
mod clusters;
mod deepening;
mod frontier;
mod hierarchical;
mod jump_grid;
mod jump_lanes;
mod jump_table;
mod jump_volume;
mod open_list;
mod problem;
mod pruning;
#[cfg(feature = "swamps")]
mod rooms;
mod space;
mod stepwise;
#[cfg(feature = "swamps")]
mod swamps;

pub(super) use bidirectional::bidirectional;
pub(super) use clusters::Clusters;
pub(super) use deepening::iterative_deepening;
pub(super) use frontier::{Frontier, Nodes, Visit};
pub(super) use hierarchical::{Waypoint, plan_waypoints, refine};
pub(super) use jump_grid::{jump_on_grid, prepare_pruning};
pub(super) use jump_lanes::Lanes;
pub(super) use jump_table::JumpTable;
pub(super) use jump_volume::jump_in_volume;
pub(super) use problem::Problem;
pub(super) use space::Space;
pub(super) use stepwise::{a_star, breadth_first, depth_first, dijkstra, flood, greedy, theta_star};
#[cfg(feature = "swamps")]
pub(super) use swamps::Swamps;
