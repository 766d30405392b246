//! Finds where an agent at the edge of the mesh could drop or jump to.

use glam::{Vec3, Vec3Swizzles};
use navquery::{NavMesh, PolygonId, Reach};

use crate::level::{Leaps, Recipe, Scenery, Stop};

/// The arcs tried for a jump: how far each rises over its higher end, as a share of its length.
const ARC_HEIGHTS: [f32; 2] = [0.15, 0.35];
const ARC_SEGMENTS: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Drop,
    Jump,
}

/// A way through the air between two points of the mesh, with +Y up.
pub(super) struct Leap {
    pub(super) kind: Kind,
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    pub(super) islands: [Option<u32>; 2],
}

pub(super) struct Finder<'a> {
    pub(super) scenery: &'a Scenery<'a>,
    pub(super) mesh: &'a NavMesh,
    pub(super) limits: Leaps,
}

/// A start on the mesh, and the level's real edge in front of it.
struct Takeoff {
    start: Vec3,
    brink: Vec3,
    outward: Vec3,
    polygon: PolygonId,
}

impl Finder<'_> {
    /// The drop and the jump from a point on the mesh's boundary.
    pub(super) fn leaps_from(&self, point: Vec3, outward: Vec3) -> [Option<Leap>; 2] {
        let Some(takeoff) = self.takeoff(point, outward) else { return [None, None] };
        [self.drop(&takeoff), self.jump(&takeoff)]
    }

    fn takeoff(&self, point: Vec3, outward: Vec3) -> Option<Takeoff> {
        let Recipe { radius, cell_size, height, .. } = *self.scenery.recipe;
        // Most edges stand at a wall, and one ray shows that.
        let chest = point + 0.6 * height * Vec3::Y;
        if self
            .scenery
            .cast(chest, chest + outward * (radius + cell_size), |normal| normal.y.abs() < 0.1)
            .is_some()
        {
            return None;
        }
        // A long edge of the mesh is a straight line, however the ground under it rolls.
        let inside = self.mesh.up().from_y_up(point - outward * cell_size / 16.0);
        let start = self.mesh.snap(inside, Reach::new(cell_size / 4.0, height, height)).ok()??;
        let (polygon, start) = (start.polygon, self.mesh.up().to_y_up(start.point));
        match self.scenery.walk(start, outward, radius + 2.0 * cell_size)? {
            Stop::Ledge(brink) => Some(Takeoff { start, brink, outward, polygon }),
            Stop::Wall(_) => None,
        }
    }

    /// Steps off the edge and falls. The landing moves out if the foot of the cliff is in the way.
    fn drop(&self, takeoff: &Takeoff) -> Option<Leap> {
        let Recipe { radius, cell_size, climb, .. } = *self.scenery.recipe;
        let (stride, depth) =
            (takeoff.outward * (radius + cell_size / 2.0), self.limits.drop_height + self.slack());
        // With nothing at the foot, to land further out would be a jump.
        self.scenery.floor(takeoff.brink + stride, 0.0, depth)?;
        [1.0, 2.0, 3.0].into_iter().find_map(|strides| {
            let ground = self.scenery.footing(takeoff.brink + stride * strides, 0.0, depth)?;
            if takeoff.brink.y - ground.y <= climb {
                return None;
            }
            self.leap(Kind::Drop, takeoff, ground, |to| self.can_step_off(takeoff, to))
        })
    }

    /// Lands just beyond the nearest edge that rises out of the gap.
    fn jump(&self, takeoff: &Takeoff) -> Option<Leap> {
        let Takeoff { brink, outward, .. } = *takeoff;
        let Leaps { jump_distance, jump_rise, drop_height, .. } = self.limits;
        let Recipe { radius, cell_size, .. } = *self.scenery.recipe;
        let (above, below) = (jump_rise + self.slack(), drop_height.max(jump_rise) + self.slack());
        let ground_at =
            |cells: u32| self.scenery.footing(brink + outward * cell_size * cells as f32, above, below);
        let mut before = ground_at(1);
        (2..=(jump_distance / cell_size) as u32 + 2).find_map(|cells| {
            let here = ground_at(cells);
            let gap_floor = std::mem::replace(&mut before, here);
            let here = here
                .filter(|here| gap_floor.is_none_or(|low| here.y - low.y > self.scenery.stride_height()))?;
            let far_brink = self.scenery.brink(here, -outward * cell_size);
            if far_brink.xz().distance(brink.xz()) > jump_distance + self.slack() {
                return None;
            }
            let (inland, rise) = (radius + cell_size / 2.0, self.scenery.stride_height());
            let ground = self.scenery.footing(far_brink + outward * inland, rise + inland, rise + inland)?;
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
        let (recipe, up) = (self.scenery.recipe, self.mesh.up());
        let rise = self.scenery.stride_height() + recipe.height_tolerance;
        let reach = Reach::new(recipe.radius + recipe.cell_size, rise, rise);
        let landing = self.mesh.snap(up.from_y_up(ground), reach).ok()??;
        let (from, to) = (takeoff.start, up.to_y_up(landing.point));
        let islands = [takeoff.polygon, landing.polygon].map(|polygon| self.mesh.island(polygon).ok());
        is_open(to).then_some(Leap { kind, from, to, islands })
    }

    fn can_step_off(&self, takeoff: &Takeoff, to: Vec3) -> bool {
        let over = to.with_y(takeoff.brink.y);
        self.scenery.is_clear(takeoff.start, over) && self.scenery.is_clear(over, to)
    }

    /// Follows a thrown body's parabola.
    fn can_fly(&self, from: Vec3, to: Vec3, arc_height: f32) -> bool {
        let apex = from.y.max(to.y) + arc_height * from.xz().distance(to.xz());
        let (up, down) = ((apex - from.y).sqrt(), (apex - to.y).sqrt());
        let point = |segment: u32| {
            let share = segment as f32 / ARC_SEGMENTS as f32;
            let past_apex = share * (up + down) - up;
            from.lerp(to, share).with_y(apex - past_apex * past_apex)
        };
        (0..ARC_SEGMENTS).all(|segment| self.scenery.is_clear(point(segment), point(segment + 1)))
    }

    /// A ledge or a gap exactly at its limit counts, whatever the rounding.
    fn slack(&self) -> f32 {
        self.scenery.recipe.cell_size / 16.0
    }
}
