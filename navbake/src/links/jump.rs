//! Finds where an agent at the edge of the mesh could drop or jump to.
//!
//! ```text
//!   start  ledge                   start  .--.
//!     o------.                       o--'      '-->o
//!   ______   |                     _____        ______
//!         |  v                          |      |
//!         |______                       |      |
//!       drop                              jump
//! ```

use glam::{Vec3, Vec3Swizzles};
use navquery::Reach;

use super::finder::{Finder, Kind, Trajectory};
use crate::level::{LinkLimits, Recipe};

/// The arcs tried for a jump: how far each rises over its higher end, as a share of its length.
const ARC_HEIGHTS: [f32; 2] = [0.15, 0.35];
/// The body is swept along chords, which then stay within a 64th of the arc's height.
const ARC_SEGMENTS: usize = 8;

/// A start on the mesh, and the level's real edge in front of it.
pub(super) struct Takeoff {
    pub(super) start: Vec3,
    pub(super) ledge: Vec3,
    pub(super) outward: Vec3,
}

impl Finder<'_> {
    /// Steps off the edge and falls. The landing moves out if the foot of the cliff is in the way.
    pub(super) fn drop(&self, takeoff: &Takeoff) -> Option<Trajectory> {
        let Recipe { radius, cell_size, climb, .. } = *self.collider.recipe;
        let (stride, depth) =
            (takeoff.outward * (radius + cell_size / 2.0), self.limits.drop_height + self.slack());
        // With nothing at the foot, to land further out would be a jump.
        self.collider.floor(takeoff.ledge + stride, 0.0, depth)?;
        [1.0, 2.0, 3.0].into_iter().find_map(|strides| {
            let ground = self.collider.footing(takeoff.ledge + stride * strides, 0.0, depth)?;
            if takeoff.ledge.y - ground.y <= climb {
                return None;
            }
            self.trajectory(Kind::Drop, takeoff, ground, |to| {
                self.is_open(&[takeoff.start, to.with_y(takeoff.ledge.y), to])
            })
        })
    }

    /// Lands just beyond the nearest edge that rises out of the gap.
    pub(super) fn jump(&self, takeoff: &Takeoff) -> Option<Trajectory> {
        let Takeoff { ledge, outward, .. } = *takeoff;
        let LinkLimits { jump_distance, jump_rise, drop_height, .. } = self.limits;
        let Recipe { radius, cell_size, .. } = *self.collider.recipe;
        let (above, below) = (jump_rise + self.slack(), drop_height.max(jump_rise) + self.slack());
        let ground_at =
            |cells: u32| self.collider.footing(ledge + outward * cell_size * cells as f32, above, below);
        let mut before = ground_at(1);
        (2..=(jump_distance / cell_size) as u32 + 2).find_map(|cells| {
            let here = ground_at(cells);
            let gap_floor = std::mem::replace(&mut before, here);
            let here = here
                .filter(|here| gap_floor.is_none_or(|low| here.y - low.y > self.collider.stride_height()))?;
            let far_ledge = self.collider.ledge(here, -outward * cell_size);
            if far_ledge.xz().distance(ledge.xz()) > jump_distance + self.slack() {
                return None;
            }
            let (inland, rise) = (radius + cell_size / 2.0, self.collider.stride_height());
            let ground = self.collider.footing(far_ledge + outward * inland, rise + inland, rise + inland)?;
            self.trajectory(Kind::Jump, takeoff, ground, |to| {
                ARC_HEIGHTS.iter().any(|&share| self.can_fly(takeoff.start, to, share))
            })
        })
    }

    /// The trajectory to the mesh nearest `ground`, if there is any and the way there is open.
    fn trajectory(
        &self,
        kind: Kind,
        takeoff: &Takeoff,
        ground: Vec3,
        is_open: impl Fn(Vec3) -> bool,
    ) -> Option<Trajectory> {
        let recipe = self.collider.recipe;
        let rise = self.collider.stride_height() + recipe.height_tolerance;
        let to = self.on_mesh(ground, Reach::new(recipe.radius + recipe.cell_size, rise, rise))?;
        is_open(to).then_some(Trajectory { kind, ends: [takeoff.start, to] })
    }

    /// Follows a thrown body's parabola.
    fn can_fly(&self, from: Vec3, to: Vec3, arc_height: f32) -> bool {
        let apex = from.y.max(to.y) + arc_height * from.xz().distance(to.xz());
        let (up, down) = ((apex - from.y).sqrt(), (apex - to.y).sqrt());
        let point = |segment: usize| {
            let share = segment as f32 / ARC_SEGMENTS as f32;
            let past_apex = share * (up + down) - up;
            from.lerp(to, share).with_y(apex - past_apex * past_apex)
        };
        self.is_open(&std::array::from_fn::<_, { ARC_SEGMENTS + 1 }, _>(point))
    }
}
