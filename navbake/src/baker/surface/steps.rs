//! Joins footholds that an agent can step between.
//!
//! The climb limit applies to the jump between two floors' planes, not to the difference in height between
//! two samples, so a ramp is walkable whatever the climb and the cell size.

use super::{Direction, Foothold, Footing, NOWHERE, Surface, ledges};
use crate::baker::voxel::Columns;
use crate::baker::window::Window;

pub(super) fn join(surface: &mut Surface, columns: &Columns, window: &Window) {
    let last = window.side as u16 - 1;
    for index in 0..surface.footholds.len() as u32 {
        let Foothold { x, z, .. } = *surface.foothold(index);
        let column = window.column(x, z);
        if x < last {
            join_one(surface, columns, window, index, Direction::PlusX, column + 1);
        }
        if z < last {
            join_one(surface, columns, window, index, Direction::PlusZ, column + window.side);
        }
    }
    remove_overhanging_cracks(surface, window);
}

#[inline(always)]
fn join_one(
    surface: &mut Surface,
    columns: &Columns,
    window: &Window,
    index: u32,
    direction: Direction,
    column: usize,
) {
    let from = surface.foothold(index);
    let back = direction.opposite();
    let (mut best, mut least) = (NOWHERE, 2.0 * (window.climb + window.rise));
    for candidate in surface.in_column(column) {
        let difference = (surface.foothold(candidate).height - from.height).abs();
        if difference <= least {
            (best, least) = (candidate, difference);
        }
    }
    if best == NOWHERE || !can_step(from, surface.foothold(best), direction, columns, window) {
        return;
    }
    let rival = surface.foothold(best).step(back);
    if rival != NOWHERE {
        if (surface.foothold(rival).height - surface.foothold(best).height).abs() <= least {
            return;
        }
        surface.cut(best, back);
    }
    surface.footholds[index as usize].steps[direction as usize] = best;
    surface.footholds[best as usize].steps[back as usize] = index;
}

#[inline(always)]
fn can_step(
    from: &Foothold,
    to: &Foothold,
    direction: Direction,
    columns: &Columns,
    window: &Window,
) -> bool {
    if from.face == to.face {
        return true;
    }
    let rise = to.height - from.height;
    let jump =
        |foothold: &Foothold| (rise - columns.face(foothold.face).plane.gradient[direction as usize]).abs();
    let (here, there) = (jump(from), jump(to));
    if here <= window.climb && there <= window.climb {
        true
    } else if from.footing == Footing::Crack || to.footing == Footing::Crack {
        here.min(there).min(rise.abs()) <= window.climb
    } else if rise < 0.0 {
        ledges::leads_down_to(from, direction, to.height, columns, window)
    } else {
        ledges::leads_down_to(to, direction.opposite(), from.height, columns, window)
    }
}

/// A crack has floor all round it. Any other sample without a floor hangs over a ledge.
fn remove_overhanging_cracks(surface: &mut Surface, window: &Window) {
    let mut overhanging = std::mem::take(&mut surface.cracks);
    overhanging.retain(|&index| {
        let foothold = surface.foothold(index);
        Direction::ALL
            .iter()
            .any(|&direction| foothold.step(direction) == NOWHERE && foothold.sees(direction, window))
    });
    for &index in &overhanging {
        surface.remove(index, Footing::Air);
    }
    surface.cracks = overhanging;
}
