//! Finds where an agent at the edge of the mesh could drop or jump to.

use glam::{Vec3, Vec3Swizzles};
use navquery::{NavMesh, Reach};

use super::hazards::Hazards;
use crate::level::{Collider, LinkLimits, Recipe, Stop};

/// From one point there may be a drop, a jump, and a climb or a vault.
pub(super) const WAYS: usize = 3;
/// The arcs tried for a jump: how far each rises over its higher end, as a share of its length.
const ARC_HEIGHTS: [f32; 2] = [0.15, 0.35];
const ARC_SEGMENTS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Drop,
    Jump,
    Climb,
    Vault,
}

/// A way off the ground from one point of the mesh to another, with +Y up.
#[derive(Clone, Copy)]
pub(super) struct Leap {
    pub(super) kind: Kind,
    pub(super) ends: [Vec3; 2],
}

impl Leap {
    pub(super) fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }
}

pub(super) struct Finder<'a> {
    pub(super) collider: &'a Collider<'a>,
    pub(super) hazards: Hazards<'a>,
    pub(super) mesh: &'a NavMesh,
    pub(super) limits: LinkLimits,
}

/// A start on the mesh, and the level's real edge in front of it.
struct Takeoff {
    start: Vec3,
    brink: Vec3,
    outward: Vec3,
}

impl Finder<'_> {
    /// What can be done from a point on the mesh's boundary.
    pub(super) fn leaps_from(&self, point: Vec3, outward: Vec3) -> [Option<Leap>; WAYS] {
        let Recipe { radius, cell_size, height, .. } = *self.collider.recipe;
        // Most edges stand at a wall, and one ray shows that.
        let chest = point + 0.6 * height * Vec3::Y;
        let wall =
            self.collider.cast(chest, chest + outward * (radius + cell_size), |normal| normal.y.abs() < 0.1);
        let may_climb = self.may_climb(point, outward);
        // A long edge of the mesh is a straight line, however the ground under it rolls.
        let start =
            || self.on_mesh(point - outward * cell_size / 16.0, Reach::new(cell_size / 4.0, height, height));
        let Some(start) = (wall.is_none() || may_climb).then(start).flatten() else { return [None; WAYS] };
        let climb = may_climb.then(|| self.climb(start, outward)).flatten();
        match wall.is_none().then(|| self.collider.walk(start, outward, radius + 2.0 * cell_size)).flatten() {
            Some(Stop::Ledge(brink)) => {
                let takeoff = Takeoff { start, brink, outward };
                [self.drop(&takeoff), self.jump(&takeoff), climb]
            }
            _ => [None, None, climb],
        }
    }

    /// The nearest point of the mesh.
    pub(super) fn on_mesh(&self, point: Vec3, reach: Reach) -> Option<Vec3> {
        let up = self.mesh.up();
        Some(up.to_y_up(self.mesh.snap(up.from_y_up(point), reach).ok()??.point))
    }

    /// Whether the agent's feet can follow a line with its body touching nothing, and entering no forbidden volume.
    pub(super) fn is_open(&self, way: &[Vec3]) -> bool {
        way.array_windows()
            .all(|&[from, to]| self.hazards.are_avoided(from, to) && self.collider.is_clear(from, to))
    }

    /// Steps off the edge and falls. The landing moves out if the foot of the cliff is in the way.
    fn drop(&self, takeoff: &Takeoff) -> Option<Leap> {
        let Recipe { radius, cell_size, climb, .. } = *self.collider.recipe;
        let (stride, depth) =
            (takeoff.outward * (radius + cell_size / 2.0), self.limits.drop_height + self.slack());
        // With nothing at the foot, to land further out would be a jump.
        self.collider.floor(takeoff.brink + stride, 0.0, depth)?;
        [1.0, 2.0, 3.0].into_iter().find_map(|strides| {
            let ground = self.collider.footing(takeoff.brink + stride * strides, 0.0, depth)?;
            if takeoff.brink.y - ground.y <= climb {
                return None;
            }
            self.leap(Kind::Drop, takeoff, ground, |to| {
                self.is_open(&[takeoff.start, to.with_y(takeoff.brink.y), to])
            })
        })
    }

    /// Lands just beyond the nearest edge that rises out of the gap.
    fn jump(&self, takeoff: &Takeoff) -> Option<Leap> {
        let Takeoff { brink, outward, .. } = *takeoff;
        let LinkLimits { jump_distance, jump_rise, drop_height, .. } = self.limits;
        let Recipe { radius, cell_size, .. } = *self.collider.recipe;
        let (above, below) = (jump_rise + self.slack(), drop_height.max(jump_rise) + self.slack());
        let ground_at =
            |cells: u32| self.collider.footing(brink + outward * cell_size * cells as f32, above, below);
        let mut before = ground_at(1);
        (2..=(jump_distance / cell_size) as u32 + 2).find_map(|cells| {
            let here = ground_at(cells);
            let gap_floor = std::mem::replace(&mut before, here);
            let here = here
                .filter(|here| gap_floor.is_none_or(|low| here.y - low.y > self.collider.stride_height()))?;
            let far_brink = self.collider.brink(here, -outward * cell_size);
            if far_brink.xz().distance(brink.xz()) > jump_distance + self.slack() {
                return None;
            }
            let (inland, rise) = (radius + cell_size / 2.0, self.collider.stride_height());
            let ground = self.collider.footing(far_brink + outward * inland, rise + inland, rise + inland)?;
            self.leap(Kind::Jump, takeoff, ground, |to| {
                ARC_HEIGHTS.iter().any(|&share| self.can_fly(takeoff.start, to, share))
            })
        })
    }

    /// The leap to the mesh nearest `ground`, if there is any and the way there is open.
    fn leap(
        &self,
        kind: Kind,
        takeoff: &Takeoff,
        ground: Vec3,
        is_open: impl Fn(Vec3) -> bool,
    ) -> Option<Leap> {
        let recipe = self.collider.recipe;
        let rise = self.collider.stride_height() + recipe.height_tolerance;
        let to = self.on_mesh(ground, Reach::new(recipe.radius + recipe.cell_size, rise, rise))?;
        is_open(to).then_some(Leap { kind, ends: [takeoff.start, to] })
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

    /// A ledge or a gap exactly at its limit counts, whatever the rounding.
    pub(super) fn slack(&self) -> f32 {
        self.collider.recipe.cell_size / 16.0
    }
}
