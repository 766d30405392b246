//! From columns to the walkable surface: where an agent can stand, and how far that is from any barrier.
//!
//! The surface is a graph. Its *footholds* are the samples with a floor and headroom, and a *step* joins two in
//! neighbouring columns. Walls, ledges and low ceilings are exact segments, the *barriers*; erosion removes
//! the footholds within the agent's radius of one.

mod barriers;
mod erosion;
mod floors;
mod headroom;
mod ledges;
mod paint;
mod slim;
mod steps;

use glam::Vec2;
use navquery::AreaId;

pub(super) use barriers::Barriers;
pub(super) use erosion::Erosion;
pub(super) use paint::Paint;

use super::plan::Plane;
use super::voxel::Columns;
use super::window::Window;

/// The place of a foothold that is not there.
pub(super) const NOWHERE: u32 = u32::MAX;

/// One of the four ways from a sample. Each is a left turn from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    PlusX,
    PlusZ,
    MinusX,
    MinusZ,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::PlusX, Self::PlusZ, Self::MinusX, Self::MinusZ];

    /// Its place in a set of directions.
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }

    fn each_in(mut set: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = Self::ALL.get(set.trailing_zeros() as usize).copied();
            set &= set.wrapping_sub(1);
            first
        })
    }

    pub(super) fn left(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub(super) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub(super) fn right(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    pub(super) fn vector(self) -> Vec2 {
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][self as usize]
    }

    /// The next column this way. There must be one.
    pub(super) fn column_after(self, column: usize, side: usize) -> usize {
        column.wrapping_add([1, side, usize::MAX, side.wrapping_neg()][self as usize])
    }
}

/// What stands at a foothold's sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Floor,
    /// No floor, but one elsewhere in the cell. Kept only to bridge a crack.
    Crack,
    /// Has no headroom.
    Covered,
    /// Turned out to be beyond a ledge.
    Air,
    /// In an unwalkable area.
    Forbidden,
}

/// In this order, so that `place` is one load.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Foothold {
    pub height: f32,
    pub face: u32,
    pub x: u16,
    pub z: u16,
    pub area: AreaId,
    pub footing: Footing,
    /// Some face in the cell may reach into the agent's body.
    crowded: bool,
}

impl Foothold {
    #[inline]
    pub(super) fn at(&self) -> Vec2 {
        Vec2::new(self.x.into(), self.z.into())
    }

    /// Its `x` and `z` as one number.
    #[inline]
    pub(super) fn place(&self) -> u32 {
        u32::from(self.x) | u32::from(self.z) << 16
    }

    #[inline]
    pub(super) fn is_standable(&self) -> bool {
        matches!(self.footing, Footing::Floor | Footing::Crack)
    }

    #[inline]
    pub(super) fn plane(&self, columns: &Columns) -> Plane {
        let plane = columns.face(self.face).plane;
        if self.footing == Footing::Crack {
            Plane::through(self.at(), self.height, plane.gradient)
        } else {
            plane
        }
    }
}

#[derive(Default)]
pub(super) struct Surface {
    /// Column by column, and from the top down within one.
    pub footholds: Vec<Foothold>,
    /// For each foothold, the one that a step in each direction reaches.
    steps: Vec<[u32; 4]>,
    /// Column `c` has the footholds `starts[c]..starts[c + 1]`.
    starts: Vec<u32>,
    cracks: Vec<u32>,
}

impl Surface {
    pub(super) fn build(&mut self, columns: &Columns, paint: &Paint, window: &Window) {
        floors::find(self, columns, window);
        headroom::obstruct(self, columns, paint, window);
        steps::join(self, columns, window);
        paint.apply(self, window);
    }

    #[inline]
    pub(super) fn foothold(&self, index: u32) -> &Foothold {
        &self.footholds[index as usize]
    }

    #[inline]
    pub(super) fn in_column(&self, column: usize) -> std::ops::Range<u32> {
        self.starts[column]..self.starts[column + 1]
    }

    #[inline]
    pub(super) fn step(&self, index: u32, direction: Direction) -> u32 {
        self.steps[index as usize][direction as usize]
    }

    /// The directions, as bits, in which the window goes on but the surface does not.
    #[inline]
    fn missing_steps(&self, index: u32, window: &Window) -> u8 {
        let (Foothold { x, z, .. }, last) = (*self.foothold(index), window.side as u16 - 1);
        let lacks = |way: Direction, is_inside: bool| {
            u8::from(is_inside & (self.step(index, way) == NOWHERE)) * way.bit()
        };
        lacks(Direction::PlusX, x < last)
            | lacks(Direction::PlusZ, z < last)
            | lacks(Direction::MinusX, x > 0)
            | lacks(Direction::MinusZ, z > 0)
    }

    /// Takes away a step and its way back.
    fn cut(&mut self, index: u32, direction: Direction) {
        let other = std::mem::replace(&mut self.steps[index as usize][direction as usize], NOWHERE);
        if let Some(steps) = self.steps.get_mut(other as usize) {
            steps[direction.opposite() as usize] = NOWHERE;
        }
    }

    fn remove(&mut self, index: u32, footing: Footing) {
        self.footholds[index as usize].footing = footing;
        for direction in Direction::ALL {
            self.cut(index, direction);
        }
    }
}

/// For a condition that holds about half the time, where a branch would cost more than the store.
#[inline(always)]
fn push_if(condition: bool, item: u32, list: &mut Vec<u32>) {
    let length = list.len() + usize::from(condition);
    list.push(item);
    list.truncate(length);
}
