//! Takes a corridor past the other side of a vertex that holds its line back.

use std::ops::Range;

use super::{Corridor, Entry, Step};
use crate::{
    NavMesh,
    mesh::EdgeRef,
    search::{
        costs::Costs,
        funnel::{LEFT, RIGHT},
    },
};

/// A place where the line touches one end of a step's portal.
struct Turn {
    step: usize,
    hand: usize,
    /// The steps that may be replaced.
    within: Range<usize>,
}

impl Corridor {
    /// Frees the line where it bends round a vertex in open ground.
    pub(super) fn cut_corners(&mut self, mesh: &NavMesh, costs: &Costs) -> bool {
        let turns = self.runs.iter().flat_map(|run| {
            self.bends[run.bends.clone()].iter().map(|bend| Turn {
                step: bend.step + 1,
                hand: bend.hand,
                within: run.steps.start + 1..run.steps.end,
            })
        });
        let has_changed = reroute(mesh, costs, turns, &self.steps, &mut self.earlier);
        self.take_up(has_changed)
    }

    /// Where a pin has slid to the end of its portal and the border goes on, moves it to the next portal.
    pub(super) fn free_pins(&mut self, mesh: &NavMesh, costs: &Costs) -> bool {
        let turns = self.runs.array_windows().filter_map(|[before, after]| {
            let Step { entry: Entry::Edge(_), portal, pin, .. } = self.steps[after.steps.start] else {
                return None;
            };
            Some(Turn {
                step: after.steps.start,
                hand: portal.iter().position(|&vertex| vertex == pin)?,
                within: before.steps.start + 1..after.steps.end,
            })
        });
        let has_changed = reroute(mesh, costs, turns, &self.steps, &mut self.earlier);
        self.take_up(has_changed)
    }

    /// Makes the steps that `reroute` wrote the corridor's own, if it wrote any.
    fn take_up(&mut self, has_changed: bool) -> bool {
        if has_changed {
            self.steps.clone_from(&self.earlier);
        }
        has_changed
    }
}

/// Writes to `new` the steps that go the other way round each turn where they can, and tells whether any did.
fn reroute(
    mesh: &NavMesh,
    costs: &Costs,
    turns: impl Iterator<Item = Turn>,
    steps: &[Step],
    new: &mut Vec<Step>,
) -> bool {
    new.clear();
    let mut copied = 0;
    for Turn { step, hand, within } in turns {
        let vertex = steps[step].portal[hand];
        let touches = |&step: &usize| steps[step].portal[hand] == vertex;
        let first = (within.start..=step).rev().take_while(touches).last().filter(|&first| first >= copied);
        let (Some(first), Some(last)) = (first, (step..within.end).take_while(touches).last()) else {
            continue;
        };
        let entry = steps[first].entry.edge().map(|index| EdgeRef { polygon: steps[first].polygon, index });
        let Some(exit) = entry.and_then(|entry| mesh.twin(entry.polygon, mesh.edge(entry))) else { continue };

        // One who leaves by an edge has its start on the right.
        let fan = || mesh.fan(exit, hand == RIGHT).map_while(|(_, entry)| entry);
        // The other way must cross the same border, if any, and no more.
        let [mut cost, last_cost] = [exit.polygon, steps[last].polygon].map(|it| costs.of(mesh, it));
        let mut open = fan().take_while(|entry| {
            let next = costs.of(mesh, entry.polygon);
            std::mem::replace(&mut cost, next) == next || next == last_cost
        });
        if let Some(count) = open.position(|entry| entry.polygon == steps[last].polygon) {
            new.extend_from_slice(&steps[copied..first]);
            new.extend(
                fan().take(count + 1).map(|it| Step::new(mesh, it.polygon, Entry::Edge(it.index), vertex)),
            );
            copied = last + 1;
        }
    }
    if copied > 0 {
        new.extend_from_slice(&steps[copied..]);
        drop_retreats(mesh, costs, new);
    }
    copied > 0
}

/// Removes each step that the next one undoes by going back through the same portal, unless it is to cheaper ground.
pub(super) fn drop_retreats(mesh: &NavMesh, costs: &Costs, steps: &mut Vec<Step>) {
    let mut kept = 0_usize;
    for index in 0..steps.len() {
        let step = steps[index];
        if let [.., before, last] = &steps[..kept]
            && matches!((last.entry, step.entry), (Entry::Edge(_), Entry::Edge(_)))
            && before.polygon == step.polygon
            && last.portal == [step.portal[LEFT], step.portal[RIGHT]]
            && costs.of(mesh, last.polygon) >= costs.of(mesh, step.polygon)
        {
            kept -= 1;
        } else {
            steps[kept] = step;
            kept += 1;
        }
    }
    steps.truncate(kept);
}
