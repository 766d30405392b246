//! Guesses the cost from any point to the goal, where a query has made some ground cheaper than it was baked.
//!
//! The landmarks then say little, and the straight line has to suppose that all ground is the cheapest. So a small
//! grid is laid over the map of areas, from the goal to the start, and each point takes the cheapest way to the column
//! before. That is no bound, but it knows where the cheap ground lies, and is quick beside the search.
//!
//! ```text
//!          ·    ·    ·    ·    ·
//!          ·    ·  ╲ ·    ·    ·
//!    goal  ●    ·  ──○    ·    ●  start
//!          ·    ·  ╱ ·    ·    ·
//!          ·    ·    ·    ·    ·
//! ```

use glam::Vec2;

use crate::{
    plan::{greater, lesser},
    search::{costs::Costs, index::AreaMap},
};

/// The most steps from the goal to the start. A longer path has longer ones.
const MOST_STEPS: usize = 32;
/// A path of fewer steps than this is found as quickly with no guess.
const FEWEST_STEPS: usize = 4;

/// So many rows are as wide as a step is long, and a step moves sideways by at most as many. Every direction up to
/// 45° is then within 10° of a step's, which overstates a cost by 1.3% at most.
const ROWS_A_STEP: usize = 3;

/// Dearer ground, and shut ground, counts as this many times the least cost. That is enough to be gone round.
const DEAREST: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Guess {
    goal: Vec2,
    /// Their dot products with an offset from the goal give its column and its row.
    axes: [Vec2; 2],
    /// There are so many columns after the goal's, and so many rows on each side of it. 0 if there is no guess.
    steps: usize,
    /// For each square between four points, column by column, the least cost of a unit of their distance from the goal.
    squares: Vec<f32>,
}

/// One value for each row, with room on both sides for steps that leave the grid.
type Column = [f32; 2 * (MOST_STEPS + ROWS_A_STEP) + 1];

impl Guess {
    pub(super) fn forget(&mut self) {
        self.steps = 0;
    }

    pub(super) fn is_made(&self) -> bool {
        self.steps > 0
    }

    /// Steps are at least `spacing` long.
    pub(super) fn make(&mut self, map: &AreaMap, costs: &Costs, [start, goal]: [Vec2; 2], spacing: f32) {
        let steps = ((start.distance(goal) / spacing) as usize).min(MOST_STEPS);
        if steps < FEWEST_STEPS {
            return self.forget();
        }
        let along = (start - goal) / steps as f32;
        let across = along.perp() / ROWS_A_STEP as f32;
        (self.goal, self.axes, self.steps) =
            (goal, [along, across].map(|it| it / it.length_squared()), steps);
        self.squares.clear();

        // Lengths are in steps. A column has the cost of its ground, that of its way to the goal, and the ratio of that
        // to the straight line.
        let rows = ROWS_A_STEP..ROWS_A_STEP + 2 * steps + 1;
        let aside: Column =
            std::array::from_fn(|row| (row as f32 - (ROWS_A_STEP + steps) as f32) / ROWS_A_STEP as f32);
        let mut before = [[f32::INFINITY; _]; 3];
        for column in 0..=steps {
            let [mut ground, mut totals, mut ratios]: [Column; 3] = [[f32::INFINITY; _]; 3];
            let first = goal + along * column as f32 - across * steps as f32;
            for (ground, area) in ground[rows.clone()].iter_mut().zip(map.areas_along(first, across)) {
                *ground = lesser(costs.of_any_area(area).unwrap_or(costs.least), DEAREST * costs.least);
            }
            if column == 0 {
                before = [ground, std::array::from_fn(|row| ground[row] * aside[row].abs()), ground];
                continue;
            }
            step_back(&before[0], &before[1], &ground, &mut totals);
            for ((ratio, total), aside) in ratios.iter_mut().zip(&totals).zip(&aside) {
                *ratio = total / Vec2::new(column as f32, *aside).length();
            }
            // Waypoints lie on borders, so the nearest point of the grid may well be on the dear side.
            let least: Column = std::array::from_fn(|row| lesser(ratios[row], before[2][row]));
            self.squares.extend(least[rows.clone()].array_windows().map(|&[one, other]| lesser(one, other)));
            before = [ground, totals, ratios];
        }
    }

    /// 0 if there is no guess.
    #[inline]
    pub(super) fn from(&self, point: Vec2) -> f32 {
        if self.steps == 0 {
            return 0.0;
        }
        let (offset, steps) = (point - self.goal, self.steps);
        let within =
            |place: f32, count: usize| lesser(greater(place, 0.0), (count - 1) as f32) as u8 as usize;
        let column = within(self.axes[0].dot(offset), steps);
        let row = within(self.axes[1].dot(offset) + steps as f32, 2 * steps);
        self.squares[column * 2 * steps + row] * offset.length()
    }
}

/// Lowers each of `totals` to the cheapest way by a step to the column before, half over the ground at each end.
fn step_back(ground_before: &Column, totals_before: &Column, ground: &Column, totals: &mut Column) {
    for shift in 0..=2 * ROWS_A_STEP {
        let half = Vec2::new(1.0, shift as f32 / ROWS_A_STEP as f32 - 1.0).length() / 2.0;
        for row in ROWS_A_STEP..totals.len() - ROWS_A_STEP {
            let from = row + shift - ROWS_A_STEP;
            totals[row] =
                lesser(totals[row], totals_before[from] + half * (ground_before[from] + ground[row]));
        }
    }
}
