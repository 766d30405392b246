//! Moves a path's line away from walls.
//!
//! Each wall near the line grows *spokes* as long as the margin. The line is then pulled tight again, round their
//! tips in place of the corners. A spoke stops half way to whatever it faces, so no way is ever shut, and in a
//! narrow place the tips from both sides meet in the middle.
//!
//! ```text
//!   ▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒
//!        ▒▒▒▒▒
//!        ╱ │ ╲   spokes
//!   ────●──●──●────  the new line
//! ```

mod spokes;

use glam::{Vec2, Vec3Swizzles};

use self::spokes::{Spokes, Tip};
use super::{
    corridor::{Bend, Corridor, Entry, Run, Stand, Step, Target, Walker},
    costs::Costs,
    funnel::{RIGHT, inward},
};
use crate::{NavMesh, mesh::PolygonRef};

/// Where clutter leaves no line with the whole margin, it is halved up to this many times.
const MOST_HALVINGS: i32 = 4;

/// A string that has not come to rest after so many moves for each tip is caught between two that meet.
const MOST_MOVES_A_TIP: usize = 8;

/// A length that is nothing beside the margin, or that rounding could account for at a point.
fn hair(margin: f32, point: Vec2) -> f32 {
    1e-3 * margin + 4.0 * f32::EPSILON * point.abs().max_element()
}

/// A straight part of the old line.
#[derive(Clone, Debug)]
struct Leg {
    from: Vec2,
    to: Vec2,
    /// The steps that it passes through.
    steps: std::ops::RangeInclusive<usize>,
    /// The hand on which it turns round `to`. `None` where it crosses a border there, or ends.
    hand: Option<usize>,
}

/// Scratch space.
#[derive(Clone, Debug, Default)]
pub(super) struct Margin {
    legs: Vec<Leg>,
    spokes: Spokes,
    /// The new line, as positions among the tips.
    string: Vec<usize>,
}

impl Margin {
    /// Makes `new` a corridor whose line keeps off the walls, and gives the margin that it has where there is room.
    /// If that is 0, `new` is of no use.
    pub(super) fn keep(
        &mut self,
        mesh: &NavMesh,
        costs: &Costs,
        old: &Corridor,
        margin: f32,
        new: &mut Corridor,
    ) -> f32 {
        let is_link = |run: &Run| matches!(old.steps[run.steps.start].entry, Entry::Link(_));
        let margins = (0..=MOST_HALVINGS).map(|halvings| margin / (1 << halvings) as f32);
        let mut is_kept = |margin: f32| {
            new.clear();
            old.runs.chunk_by(|_, next| !is_link(next)).all(|runs| {
                self.find_legs(old, runs);
                self.spokes.grow(mesh, costs, old, &self.legs, margin);
                self.pull(hair(margin, self.legs[0].from));
                self.walk(mesh, costs, old, runs, margin, new).is_some()
            })
        };
        margins.into_iter().find(|&margin| is_kept(margin)).unwrap_or(0.0)
    }

    /// Lists the legs of some runs with no link between them.
    fn find_legs(&mut self, corridor: &Corridor, runs: &[Run]) {
        let (mut from, mut first) = (corridor.steps[runs[0].steps.start].pin, runs[0].steps.start);
        self.legs.clear();
        for run in runs {
            let bends =
                corridor.bends[run.bends.clone()].iter().map(|it| (it.point.xz(), it.step, Some(it.hand)));
            for (to, last, hand) in bends.chain([(run.end, run.steps.end - 1, None)]) {
                match self.legs.last_mut() {
                    Some(leg) if to == from => leg.hand = leg.hand.or(hand),
                    _ => {
                        self.legs.push(Leg { from, to, steps: first..=last, hand });
                        (from, first) = (to, last);
                    }
                }
            }
        }
    }

    /// Pulls the string tight: it takes in each tip that it passes on the wrong side, and lets go of each that
    /// it no longer bends round. It starts from the tips at the old line's own turns, and so keeps its way.
    fn pull(&mut self, tolerance: f32) {
        let (tips, string) = (&self.spokes.tips, &mut self.string);
        string.clear();
        string.extend((0..tips.len()).filter(|&it| tips[it].is_at_turn));
        let depth = |from: &Tip, to: &Tip, tip: &Tip| {
            let beyond = tip.hand.map_or(0.0, |hand| inward(hand, from.point, to.point, tip.point) as f32);
            beyond / from.point.distance(to.point).max(tolerance)
        };
        let (mut at, mut moves) = (1, MOST_MOVES_A_TIP * tips.len());
        while at < string.len() && moves > 0 {
            let (from, to) = (&tips[string[at - 1]], &tips[string[at]]);
            let passed = (string[at - 1] + 1..string[at]).map(|it| (depth(from, to, &tips[it]), it));
            let is_slack = |next: &Tip| {
                to.hand.is_some()
                    && depth(from, next, to) <= 0.0
                    && (to.point - from.point).dot(next.point - to.point) >= 0.0
                    || to.hand.is_some() && to.point.distance(next.point) <= tolerance
            };
            if let Some((_, worst)) = passed.filter(|it| it.0 > tolerance).max_by(|a, b| a.0.total_cmp(&b.0))
            {
                string.insert(at, worst);
            } else if string.get(at + 1).is_some_and(|&next| is_slack(&tips[next])) {
                string.remove(at);
            } else {
                at += 1;
                continue;
            }
            (at, moves) = (at.saturating_sub(1).max(1), moves - 1);
        }
    }

    /// Adds the string to a corridor as one run. `None` if a wall is in its way.
    fn walk(
        &self,
        mesh: &NavMesh,
        costs: &Costs,
        old: &Corridor,
        runs: &[Run],
        margin: f32,
        new: &mut Corridor,
    ) -> Option<()> {
        let (first, last) = (old.steps[runs[0].steps.start], runs.last()?);
        let (first_step, first_bend, goal) =
            (new.steps.len(), new.bends.len(), old.steps[last.steps.end - 1].polygon);
        let inside = |polygon: PolygonRef, point: Vec2| mesh.just_inside(polygon, point.as_dvec2());
        let walk = |steps: &mut Vec<Step>, from, to| {
            Walker { mesh, costs, steps, crosses_borders: true }.walk(from, to)
        };
        new.steps.push(first);
        let mut stand = Stand::Inside(first.polygon, inside(first.polygon, first.pin));
        // An end on a vertex has no margin, and the line may have to go round that vertex.
        let vertex_at = |polygon, point: Vec2| {
            let mut vertices = mesh.edges(polygon).iter().map(|edge| edge.start);
            vertices.find(|it| it.distance(point) <= hair(margin, point)).map(|it| Target::vertex(it, RIGHT))
        };
        let go_round = |new: &mut Corridor, from, vertex| {
            let Stand::Vertex(edge, hand) = walk(&mut new.steps, from, vertex)? else { return None };
            new.bend_at(mesh, edge, hand);
            Some(Stand::Vertex(edge, hand))
        };
        if let Some(vertex) = vertex_at(first.polygon, first.pin) {
            stand = go_round(new, stand, vertex)?;
        }
        for tip in self.string[1..self.string.len() - 1].iter().map(|&it| self.spokes.tips[it]) {
            let Stand::Inside(polygon, _) = walk(&mut new.steps, stand, Target::anywhere(tip.point))? else {
                return None;
            };
            stand = Stand::Inside(polygon, inside(polygon, tip.point));
            let point = mesh.spot_at(polygon, tip.point).point;
            new.bends.push(Bend { point, step: new.steps.len() - 1, hand: tip.hand.unwrap_or_default() });
        }
        if let Some(vertex) = vertex_at(goal, last.end) {
            stand = go_round(new, stand, vertex)?;
        }
        walk(&mut new.steps, stand, Target::inside(goal, inside(goal, last.end)))?;
        new.runs.push(Run {
            steps: first_step..new.steps.len(),
            bends: first_bend..new.bends.len(),
            ..last.clone()
        });
        Some(())
    }
}
