//! Joins footholds that an agent can step between.
//!
//! The climb limit applies to the jump between two floors' planes, not to the difference in height between
//! two samples, so a ramp is walkable whatever the climb and the cell size.

use super::{Direction, Foothold, Footing, NOWHERE, Surface, ledges};
use crate::baker::voxel::Columns;
use crate::baker::window::Window;

pub(super) fn join(surface: &mut Surface, columns: &Columns, window: &Window) {
    let Surface { footholds, starts, steps, .. } = surface;
    steps.clear();
    steps.resize(footholds.len(), [NOWHERE; 4]);
    let mut joiner = Joiner { footholds, starts, steps, columns, window };
    joiner.join_all(Direction::PlusX);
    joiner.join_all(Direction::PlusZ);
    remove_overhanging_cracks(surface, window);
}

struct Joiner<'a> {
    footholds: &'a [Foothold],
    starts: &'a [u32],
    steps: &'a mut [[u32; 4]],
    columns: &'a Columns,
    window: &'a Window,
}

impl Joiner<'_> {
    /// A step nearly always ends as many footholds on as the last one did, which spares looking in the column.
    #[inline(always)]
    fn join_all(&mut self, direction: Direction) {
        let Window { sure_step, climb, rise, headroom, .. } = *self.window;
        // Footholds in one column are so far apart that no other can be this near.
        let unrivalled = sure_step.min(0.49 * headroom.min(climb + rise));
        let (back, shift) = (direction.opposite() as usize, 1 << (16 * direction as u32));
        let (mut index, mut stride) = (0, 1);
        while index < self.footholds.len() {
            let steps = &mut self.steps[..self.footholds.len()];
            while let Some(to) = self.footholds.get(index + stride)
                && let from = &self.footholds[index]
                && to.place() == from.place() + shift
                && (to.height - from.height).abs() <= unrivalled
                && (from.footing == Footing::Covered) == (to.footing == Footing::Covered)
                && steps[index + stride][back] == NOWHERE
            {
                if from.footing != Footing::Covered {
                    steps[index][direction as usize] = (index + stride) as u32;
                    steps[index + stride][back] = index as u32;
                }
                index += 1;
            }
            stride = self.join(index as u32, direction).map_or(stride, |to| to as usize - index);
            index += 1;
        }
    }

    /// Steps to the next column's foothold that is nearest in height, unless one nearer to it already does.
    #[inline(always)]
    fn join(&mut self, index: u32, direction: Direction) -> Option<u32> {
        let from = &self.footholds[index as usize];
        if usize::from([from.x, from.z][direction as usize]) + 1 == self.window.side {
            return None;
        }
        let column = direction.column_after(self.window.column(from.x, from.z), self.window.side);
        let (mut best, end) = (self.starts[column], self.starts[column + 1]);
        if best == end {
            return None;
        }
        let apart = |one: u32, other: &Foothold| (self.footholds[one as usize].height - other.height).abs();
        while best + 1 < end && apart(best + 1, from) < apart(best, from) {
            best += 1;
        }
        let (to, back) = (&self.footholds[best as usize], direction.opposite() as usize);
        let rival = self.steps[best as usize][back];
        if from.footing != Footing::Covered
            && to.footing != Footing::Covered
            && (rival == NOWHERE || apart(index, to) < apart(rival, to))
            && self.can_step(from, to, direction)
        {
            if rival != NOWHERE {
                self.steps[rival as usize][direction as usize] = NOWHERE;
            }
            self.steps[index as usize][direction as usize] = best;
            self.steps[best as usize][back] = index;
        }
        Some(best)
    }

    #[inline(always)]
    fn can_step(&self, from: &Foothold, to: &Foothold, direction: Direction) -> bool {
        let rise = to.height - from.height;
        if rise.abs() <= self.window.sure_step {
            return true;
        }
        let jump =
            |end: &Foothold| (rise - self.columns.face(end.face).plane.gradient[direction as usize]).abs();
        let (here, there) = (jump(from), jump(to));
        (here <= self.window.climb) & (there <= self.window.climb)
            || can_step_after_all(from, to, here.min(there), direction, self.columns, self.window)
    }
}

/// The planes are too far apart at one sample at least, but the floor may still get from one to the other.
#[cold]
fn can_step_after_all(
    from: &Foothold,
    to: &Foothold,
    jump: f32,
    direction: Direction,
    columns: &Columns,
    window: &Window,
) -> bool {
    let rise = to.height - from.height;
    if rise.abs() > 2.0 * (window.climb + window.rise) {
        false
    } else if from.footing == Footing::Crack || to.footing == Footing::Crack {
        jump.min(rise.abs()) <= window.climb
    } else if rise < 0.0 {
        ledges::leads_down_to(from, direction, to.height, columns, window)
    } else {
        ledges::leads_down_to(to, direction.opposite(), from.height, columns, window)
    }
}

/// A crack has floor all round it. Any other sample without a floor hangs over a ledge.
fn remove_overhanging_cracks(surface: &mut Surface, window: &Window) {
    let mut overhanging = std::mem::take(&mut surface.cracks);
    overhanging
        .retain(|&index| surface.foothold(index).is_standable() && surface.missing_steps(index, window) != 0);
    for &index in &overhanging {
        surface.remove(index, Footing::Air);
    }
    surface.cracks = overhanging;
}
