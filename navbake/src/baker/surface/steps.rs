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
    let (footholds, starts, steps) = (&footholds[..], &starts[..], &mut steps[..]);
    let last = window.side as u16 - 1;
    for (index, from) in (0..).zip(footholds) {
        if from.footing == Footing::Covered {
            continue;
        }
        let column = window.column(from.x, from.z);
        let mut joiner = Joiner { footholds, steps, columns, window, index, from };
        if from.x < last {
            joiner.join(Direction::PlusX, starts[column + 1], starts[column + 2]);
        }
        if from.z < last {
            joiner.join(Direction::PlusZ, starts[column + window.side], starts[column + window.side + 1]);
        }
    }
    remove_overhanging_cracks(surface, window);
}

struct Joiner<'a> {
    footholds: &'a [Foothold],
    steps: &'a mut [[u32; 4]],
    columns: &'a Columns,
    window: &'a Window,
    index: u32,
    from: &'a Foothold,
}

impl Joiner<'_> {
    /// Steps to the nearest in height of the footholds `start..end`, unless one nearer to it already does.
    #[inline(always)]
    fn join(&mut self, direction: Direction, start: u32, end: u32) {
        if start == end {
            return;
        }
        let apart = |one: u32, other: &Foothold| (self.footholds[one as usize].height - other.height).abs();
        let mut best = start;
        while best + 1 < end && apart(best + 1, self.from) < apart(best, self.from) {
            best += 1;
        }
        let (to, back) = (&self.footholds[best as usize], direction.opposite() as usize);
        if to.footing == Footing::Covered || !self.can_step(to, direction) {
            return;
        }
        let rival = self.steps[best as usize][back];
        if rival != NOWHERE {
            if apart(rival, to) <= apart(self.index, to) {
                return;
            }
            self.steps[rival as usize][direction as usize] = NOWHERE;
        }
        self.steps[self.index as usize][direction as usize] = best;
        self.steps[best as usize][back] = self.index;
    }

    #[inline(always)]
    fn can_step(&self, to: &Foothold, direction: Direction) -> bool {
        let rise = to.height - self.from.height;
        if rise.abs() <= self.window.sure_step {
            return true;
        }
        let jump =
            |end: &Foothold| (rise - self.columns.face(end.face).plane.gradient[direction as usize]).abs();
        let (here, there) = (jump(self.from), jump(to));
        (here <= self.window.climb) & (there <= self.window.climb)
            || can_step_after_all(self.from, to, here.min(there), direction, self.columns, self.window)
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
