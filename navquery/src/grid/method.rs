//! How to search: the algorithm, its heuristic, and what to do with the result.

use std::fmt;
use std::str::FromStr;

use glam::IVec3;

use super::GridError;
use super::cells::{Lattice, ROOT_2, ROOT_3};
use crate::{UnknownName, units};

/// A search algorithm. The *exact* ones give a cheapest path under the default heuristic and weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fewest steps, whatever they cost.
    BreadthFirst,
    /// Some path, often a long one.
    DepthFirst,
    /// Exact, with no heuristic.
    Dijkstra,
    /// Heads for the goal, whatever the cost so far.
    Greedy,
    /// Exact.
    AStar,
    /// A* from both ends. Exact.
    Bidirectional,
    /// IDA*. Exact, and only for small maps, as it repeats its work.
    IterativeDeepening,
    /// Theta*: legs at any angle.
    Theta,
    /// HPA*: a little longer than the cheapest path, and fast on large weighted grids. Grids only.
    Hierarchical,
    /// Jump point search. Exact, on maps with diagonals and equal weights.
    JumpPoint,
    /// JPS+: jump point search with its jumps in a table. Grids only.
    JumpPointPlus,
    /// A* that skips the parts of rooms which no path through them needs. Exact. Grids only.
    #[cfg(feature = "swamps")]
    Swamps,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Self] = &Self::EVERY;
    const EVERY: [Self; 11 + cfg!(feature = "swamps") as usize] = [
        Self::BreadthFirst,
        Self::DepthFirst,
        Self::Dijkstra,
        Self::Greedy,
        Self::AStar,
        Self::Bidirectional,
        Self::IterativeDeepening,
        Self::Theta,
        Self::Hierarchical,
        Self::JumpPoint,
        Self::JumpPointPlus,
        #[cfg(feature = "swamps")]
        Self::Swamps,
    ];

    /// Its name on the command line, which [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::BreadthFirst => "bfs",
            Self::DepthFirst => "dfs",
            Self::Dijkstra => "dijkstra",
            Self::Greedy => "greedy",
            Self::AStar => "astar",
            Self::Bidirectional => "bidirectional",
            Self::IterativeDeepening => "ida",
            Self::Theta => "theta",
            Self::Hierarchical => "hpa",
            Self::JumpPoint => "jps",
            Self::JumpPointPlus => "jps-plus",
            #[cfg(feature = "swamps")]
            Self::Swamps => "swamps",
        }
    }

    pub(super) fn jumps(self) -> bool {
        matches!(self, Self::JumpPoint | Self::JumpPointPlus)
    }

    pub(super) fn check_suits(self, lattice: &Lattice) -> Result<(), GridError> {
        let jumps = self.jumps();
        let reason = match self {
            Self::JumpPointPlus | Self::Hierarchical if !lattice.shape.flat => {
                "it works on grids only; use jps in a volume"
            }
            #[cfg(feature = "swamps")]
            Self::Swamps if !lattice.shape.flat => "it works on grids only; use jps in a volume",
            _ if jumps && !lattice.is_uniform() => {
                "its cells differ in weight, and jumping over them would miss cheaper ways; use astar or hpa"
            }
            _ if jumps && !lattice.has_diagonals() => "jumps need diagonal steps, and it has none; use astar",
            _ => return Ok(()),
        };
        Err(GridError::Unsuited { algorithm: self, reason })
    }
}

/// A measure of the distance left to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The sum over the axes. Too high where there are diagonals, so that paths may be longer there.
    Manhattan,
    /// The straight line.
    Euclidean,
    /// The longest axis.
    Chebyshev,
    /// The length of straight and diagonal steps across open ground.
    Octile,
}

impl Heuristic {
    /// Every heuristic.
    pub const ALL: &[Self] = &Self::EVERY;
    const EVERY: [Self; 4] = [Self::Manhattan, Self::Euclidean, Self::Chebyshev, Self::Octile];

    /// Its name on the command line, which [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Manhattan => "manhattan",
            Self::Euclidean => "euclidean",
            Self::Chebyshev => "chebyshev",
            Self::Octile => "octile",
        }
    }

    #[inline]
    pub(super) fn distance(self, offset: IVec3) -> f64 {
        let axes = offset.abs();
        let (longest, shortest, sum) = (axes.max_element(), axes.min_element(), axes.element_sum());
        match self {
            Self::Octile => {
                let middle = sum - longest - shortest;
                f64::from(longest)
                    + f64::from(middle) * (ROOT_2 - 1.0)
                    + f64::from(shortest) * (ROOT_3 - ROOT_2)
            }
            Self::Manhattan => sum.into(),
            Self::Euclidean => offset.as_dvec3().length(),
            Self::Chebyshev => longest.into(),
        }
    }

    /// [`distance`](Self::distance), for an offset that is not in whole cells.
    #[cfg(any(feature = "hex", feature = "tree", feature = "waypoints"))]
    #[inline]
    pub(super) fn span(self, offset: glam::DVec3) -> f64 {
        let axes = offset.abs();
        match self {
            Self::Octile => {
                let (longest, shortest) = (axes.max_element(), axes.min_element());
                let middle = axes.element_sum() - longest - shortest;
                longest + middle * (ROOT_2 - 1.0) + shortest * (ROOT_3 - ROOT_2)
            }
            Self::Manhattan => axes.element_sum(),
            Self::Euclidean => offset.length(),
            Self::Chebyshev => axes.max_element(),
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let names = if cfg!(feature = "swamps") {
            "bfs, dfs, dijkstra, greedy, astar, bidirectional, ida, theta, hpa, jps, jps-plus or swamps"
        } else {
            "bfs, dfs, dijkstra, greedy, astar, bidirectional, ida, theta, hpa, jps or jps-plus"
        };
        units::parse(name, Self::EVERY, names)
    }
}

impl FromStr for Heuristic {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        units::parse(name, Self::EVERY, "manhattan, euclidean, chebyshev or octile")
    }
}

/// How to answer a query. An [`Algorithm`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct GridPathOptions {
    pub(super) algorithm: Option<Algorithm>,
    pub(super) heuristic: Option<Heuristic>,
    pub(super) weight: f32,
    pub(super) smooth: bool,
    pub(super) partial: bool,
}

impl Default for GridPathOptions {
    /// A cheapest path, by the map's [`default_algorithm`](super::CellMap::default_algorithm).
    fn default() -> Self {
        Self { algorithm: None, heuristic: None, weight: 1.0, smooth: false, partial: false }
    }
}

impl From<Algorithm> for GridPathOptions {
    fn from(algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..Self::default() }
    }
}

impl GridPathOptions {
    /// Replaces the default heuristic, which is the highest that never overestimates on the map.
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    /// Multiplies the heuristic. Above 1, A* is faster, and its path costs at most so many times the best.
    pub fn heuristic_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Whether to cut across the path wherever a straight line is clear and costs no more.
    pub fn smooth(self, smooth: bool) -> Self {
        Self { smooth, ..self }
    }

    /// Whether to go to the nearest reachable cell when the goal is closed, outside or out of reach.
    pub fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    pub(super) fn check(&self) -> Result<(), GridError> {
        GridError::check(
            (0.0..=1e6).contains(&self.weight),
            "the heuristic's weight",
            "from 0 to 1e6",
            self.weight,
        )
    }

    pub(super) fn heuristic_for(&self, algorithm: Algorithm, lattice: &Lattice) -> Heuristic {
        self.heuristic.unwrap_or(match algorithm {
            Algorithm::Theta => Heuristic::Euclidean,
            _ if lattice.has_diagonals() => Heuristic::Octile,
            _ => Heuristic::Manhattan,
        })
    }
}
