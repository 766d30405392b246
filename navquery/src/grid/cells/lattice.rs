//! The cells of a map: a bit each, and a weight each once any weight is set.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::IVec3;

use super::{Bits, Direction, Directions, Shape};

/// Which cells are open, what they weigh, and which steps join them. The border is always closed.
#[derive(Clone, PartialEq)]
pub(crate) struct Lattice {
    pub(crate) shape: Shape,
    steps: Directions,
    offsets: [i32; 32],
    open: Bits,
    /// Empty while every weight is 1.
    weights: Vec<f32>,
    /// How many open cells have each weight. Positive floats sort as their bits do.
    tally: BTreeMap<u32, u32>,
}

impl Lattice {
    /// A lattice with every cell closed.
    pub(crate) fn closed(shape: Shape) -> Self {
        let mut offsets = [0; 32];
        for direction in Directions::STEPS {
            offsets[direction.number()] = direction.step().dot(shape.strides);
        }
        let steps = if shape.flat { Directions::FLAT } else { Directions::STEPS };
        let open = Bits::zeros(shape.index_count());
        Self { shape, steps, offsets, open, weights: Vec::new(), tally: BTreeMap::new() }
    }

    pub(crate) fn bits(&self) -> &Bits {
        &self.open
    }

    #[inline]
    pub(crate) fn neighbour(&self, index: u32, direction: Direction) -> u32 {
        index.wrapping_add_signed(self.offsets[direction.number()])
    }

    /// The stretches of open cells in a row, as ranges of x.
    pub(crate) fn runs(&self, row: IVec3) -> impl Iterator<Item = Range<u32>> {
        let (first, width) = (self.shape.index(row), self.shape.size.x as u32);
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end + self.open.run_length(first + end, false, width - end);
            end = start + self.open.run_length(first + start, true, width - start);
            (start < end).then_some(start..end)
        })
    }

    #[inline]
    pub(crate) fn is_open(&self, index: u32) -> bool {
        self.open.get(index)
    }

    /// False outside the map too.
    pub(crate) fn is_open_at(&self, position: IVec3) -> bool {
        self.shape.contains(position) && self.is_open(self.shape.index(position))
    }

    /// The open cells of the block around `index`.
    #[inline(always)]
    pub(crate) fn surroundings(&self, index: u32) -> Directions {
        let (row, layer) = (self.shape.strides.y as u32, self.shape.strides.z as u32);
        let three = |centre: u32| self.open.window(centre - 1) as u32 & 0b111;
        let nine = |centre: u32| three(centre - row) | three(centre) << 3 | three(centre + row) << 6;
        let outer = if self.shape.flat { 0 } else { nine(index - layer) | nine(index + layer) << 18 };
        Directions(outer | nine(index) << 9)
    }

    /// The steps that can be taken from `index`.
    #[inline(always)]
    pub(crate) fn steps(&self, index: u32) -> Directions {
        self.surroundings(index).legal_steps().and(self.steps)
    }

    /// The steps that can be taken where nothing is in the way.
    #[inline]
    pub(crate) fn all_steps(&self) -> Directions {
        self.steps
    }

    #[inline]
    pub(crate) fn has_diagonals(&self) -> bool {
        !self.steps.without(Directions::STRAIGHT).is_empty()
    }

    pub(crate) fn set_diagonals(&mut self, allowed: bool) {
        let all = if self.shape.flat { Directions::FLAT } else { Directions::STEPS };
        self.steps = if allowed { all } else { all.and(Directions::STRAIGHT) };
    }

    #[inline]
    pub(crate) fn weight(&self, index: u32) -> f32 {
        self.weights.get(index as usize).copied().unwrap_or(1.0)
    }

    /// Half of a step lies in each of its two cells.
    #[inline]
    pub(crate) fn step_cost(&self, index: u32, direction: Direction) -> f64 {
        if self.weights.is_empty() {
            return direction.length();
        }
        let weights =
            f64::from(self.weight(index)) + f64::from(self.weight(self.neighbour(index, direction)));
        direction.length() * 0.5 * weights
    }

    /// The lowest and the highest weight of an open cell.
    pub(crate) fn weight_range(&self) -> (f32, f32) {
        let weight = |bits: Option<&u32>| bits.map_or(1.0, |&bits| f32::from_bits(bits));
        (weight(self.tally.keys().next()), weight(self.tally.keys().next_back()))
    }

    /// Whether all open cells weigh the same.
    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        self.tally.len() <= 1
    }

    /// Opens up to eight cells along x, lowest bit first. Only for a lattice that has no weights yet.
    #[inline]
    pub(crate) fn open_eight(&mut self, start: IVec3, cells: u8) {
        debug_assert!(self.weights.is_empty());
        self.open.include(self.shape.index(start), cells);
    }

    pub(crate) fn set_open(&mut self, index: u32, open: bool) {
        self.retally(index, -1);
        self.open.set(index, open);
        self.retally(index, 1);
    }

    pub(crate) fn set_weight(&mut self, index: u32, weight: f32) {
        if weight == self.weight(index) {
            return;
        }
        if self.weights.is_empty() {
            self.weights = vec![1.0; self.shape.index_count()];
            self.tally
                .extend(Some((1_f32.to_bits(), self.open.count_ones())).filter(|&(_, count)| count > 0));
        }
        self.retally(index, -1);
        self.weights[index as usize] = weight;
        self.retally(index, 1);
    }

    fn retally(&mut self, index: u32, change: i32) {
        if self.weights.is_empty() || !self.is_open(index) {
            return;
        }
        let weight = self.weight(index).to_bits();
        let count = self.tally.entry(weight).or_default();
        *count = count.wrapping_add_signed(change);
        if *count == 0 {
            self.tally.remove(&weight);
        }
    }
}
