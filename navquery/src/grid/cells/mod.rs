//! What a map is made of, with no notion of searching it.
//!
//! A grid is a volume one cell thick, so everything here is written once, for three axes.

mod bits;
mod direction;
mod islands;
mod lattice;
mod line;
mod shape;

pub(super) use bits::Bits;
pub(super) use direction::{Direction, Directions, ROOT_2, ROOT_3};
pub(super) use islands::Islands;
pub(super) use lattice::Lattice;
pub(super) use line::{Line, SLACK, leg_cost, smooth};
pub(super) use shape::Shape;
