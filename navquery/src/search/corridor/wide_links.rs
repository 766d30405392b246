//! Slides the place where a line takes a wide link, from the lane that the search chose to the best one.
//!
//! A link moves whoever takes it by the same step wherever they do. With that step taken out, the line before it
//! and the line after meet the link as if it were one border, and the best place to cross follows from that.

use glam::{Vec2, Vec3Swizzles};

use super::{Corridor, Entry, Step};
use crate::{
    NavMesh,
    mesh::PolygonRef,
    plan::point_at,
    search::{costs::Costs, refraction::best_share},
};

/// Each round may free the line from a corner, or be hemmed in by a new one. Few paths need a second.
const MOST_ROUNDS: usize = 6;

/// In metres. Two ends that slide this much less than they should, or further, are no longer opposite.
const MOST_SKEW: f32 = 0.1;

impl Corridor {
    /// `spare` is room for the corridor as it was before a try.
    pub(in crate::search) fn slide_wide_links(&mut self, mesh: &NavMesh, costs: &Costs, spare: &mut Self) {
        let is_wide = |step: &Step| matches!(step.entry, Entry::Link(end) if mesh.links()[end.link as usize].width > 0.0);
        let (count, Some(end)) =
            (self.steps.iter().filter(|it| is_wide(it)).count(), self.runs.last().map(|it| it.end))
        else {
            return;
        };
        for _ in 0..MOST_ROUNDS {
            let mut has_gained = false;
            for nth in 0..count {
                let wide =
                    self.runs.iter().enumerate().filter(|(_, run)| is_wide(&self.steps[run.steps.start]));
                let Some(run) = wide.map(|(run, _)| run).nth(nth) else { continue };
                let (shift, before) = (self.best_shift(mesh, run), self.cost(mesh, costs));
                spare.copy_from(self);
                for stride in [1.0, 0.5, 0.25, 0.125].into_iter().filter(|_| shift != Vec2::ZERO) {
                    if self.shift_link(mesh, costs, spare.runs[run].steps.start, stride * shift) {
                        self.tighten(mesh, costs, end);
                        if self.cost(mesh, costs) < before * (1.0 - 1e-6) {
                            has_gained = true;
                            break;
                        }
                    }
                    self.copy_from(spare);
                }
            }
            if !has_gained {
                return;
            }
        }
    }

    /// How far the link before a run had best be moved sideways.
    fn best_shift(&self, mesh: &NavMesh, run: usize) -> Vec2 {
        let (before, after) = (&self.runs[run - 1], &self.runs[run]);
        let Step { entry: Entry::Link(end), portal: [near, _], pin: far, .. } = self.steps[after.steps.start]
        else {
            return Vec2::ZERO;
        };
        let [from, to] = self.beside_pin(before, after);
        let edges = mesh.span(end.link).edges_beside(near);
        let share = best_share(edges, (from, before.cost), (to - (far - near), after.cost));
        point_at(edges[0], edges[1], share) - near
    }

    /// Moves both ends of the link that lands on a step. False if either has no ground to move over.
    fn shift_link(&mut self, mesh: &NavMesh, costs: &Costs, landing: usize, shift: Vec2) -> bool {
        let Step { polygon, entry, portal: [near, _], pin: far } = self.steps[landing];
        let (steps, added) = (&mut self.steps, &mut self.earlier);
        added.clear();
        let mut slide = |first: PolygonRef, from: Vec2, is_backward: bool| {
            let mut last = first;
            let enter = |next| {
                let [from_polygon, to_polygon] = if is_backward { [next, last] } else { [last, next] };
                added.extend(Step::between(mesh, from_polygon, to_polygon, [from, from + shift]));
                last = next;
            };
            let (polygon, point) = mesh.slide(first, from, from + shift, &costs.filter, enter);
            (mesh.spot_at(polygon, point), added.len())
        };
        let (new_near, count) = slide(steps[landing - 1].polygon, near, false);
        let (new_far, _) = slide(polygon, far, true);
        let [near_moved, far_moved] = [new_near.point.xz() - near, new_far.point.xz() - far];
        added[count..].reverse();
        added.insert(
            count,
            Step {
                polygon: new_far.polygon,
                entry,
                portal: [new_near.point.xz(); 2],
                pin: new_far.point.xz(),
            },
        );
        steps.splice(landing..=landing, added.drain(..));

        let Entry::Link(end) = entry else { return false };
        (near_moved - far_moved).dot(shift.normalize_or_zero()).abs() <= MOST_SKEW * mesh.unit().per_metre()
            && mesh.is_within_reach(end, new_near.point)
            && mesh.is_within_reach(end.opposite(), new_far.point)
    }
}
