//! A* from both ends at once.
//!
//! Each side ranks by half the difference of the two estimates, as in Ikeda and others, "A Fast Algorithm
//! for Finding Better Routes by AI Search Techniques" (1994). Both then explore the same reweighted graph,
//! so the stopping rule of a two-sided Dijkstra's search holds.

use super::stepwise::offer_neighbours;
use super::{Frontier, Space};

/// Returns a node on the best path, if there is one. The first frontier leads from it to the start, the second
/// to the goal.
pub(crate) fn bidirectional(space: &impl Space, frontiers: &mut [Frontier; 2]) -> Option<u32> {
    let spaces = [space, &space.reversed()];
    for (frontier, space) in frontiers.iter_mut().zip(spaces) {
        frontier.begin(space.node_count(), space.start());
    }
    // Half of this is taken off every rank, so that each side starts from zero.
    let whole_way = space.estimate(space.position(space.start()));
    let (mut best_cost, mut meeting) = (f64::INFINITY, None);
    let mut side = 0;
    while let Some(visit) = frontiers[side].pop() {
        let through = visit.cost + frontiers[1 - side].nodes.get(visit.cell).cost;
        if through < best_cost {
            (best_cost, meeting) = (through, Some(visit.cell));
        }
        if frontiers[0].best_rank() + frontiers[1].best_rank() + whole_way >= best_cost {
            break;
        }
        let (ahead, behind) = (spaces[side], spaces[1 - side]);
        offer_neighbours(ahead, &mut frontiers[side], visit, |cost, position| {
            (cost + 0.5 * (ahead.estimate(position) - behind.estimate(position) - whole_way)).max(0.0)
        });
        side = 1 - side;
    }
    meeting
}
