//! What can go wrong with a grid or a volume.

use super::Algorithm;
use crate::FormatError;

/// Why a map could not be made, changed, read or searched. A query with no path is not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A map would be empty or past the limits of [`Cell`](super::Cell).
    #[error(
        "a map cannot be {size} cells: each side must be 1 to {max_side}, and the whole at most {max_cells}"
    )]
    #[non_exhaustive]
    Size {
        /// The size asked for, such as `40000 by 3`.
        size: String,
        /// The limit on one side.
        max_side: i32,
        /// The limit on all cells.
        max_cells: u64,
    },
    /// A cell to change is not in the map.
    #[error("cell {cell} is outside the map, which is {size}")]
    #[non_exhaustive]
    Outside {
        /// The cell's coordinates.
        cell: String,
        /// The map's size.
        size: String,
    },
    /// A number is out of its range.
    #[error("{name} must be {expected}, not {value}")]
    #[non_exhaustive]
    Value {
        /// What the number is for.
        name: &'static str,
        /// The numbers that would do.
        expected: &'static str,
        /// The number given.
        value: f64,
    },
    /// The algorithm would give wrong paths on this map.
    #[error("{algorithm} cannot search this map: {reason}")]
    #[non_exhaustive]
    Unsuited {
        /// The algorithm asked for.
        algorithm: Algorithm,
        /// Why not, and what to use instead.
        reason: &'static str,
    },
    /// This shape of world has no such thing, and going without it would give less than was asked.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// What is missing, and what to use instead.
        reason: &'static str,
    },
    /// A waypoint or an edge was removed, or never was in this graph.
    #[error("{what} is not in the graph")]
    #[non_exhaustive]
    Missing {
        /// Such as `waypoint 3`.
        what: String,
    },
    /// A Moving AI file is malformed.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    Text {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The bytes do not start as a stored map of this kind does.
    #[error("not a stored {kind}")]
    #[non_exhaustive]
    NotStored {
        /// `grid`, `volume`, `quadtree` or `octree`.
        kind: &'static str,
    },
    /// A stored map is damaged, malformed, or in a later format than this library reads.
    #[error(transparent)]
    Format(#[from] FormatError),
}

impl GridError {
    /// Passes if `valid`, and otherwise says what `name` should have been.
    pub(super) fn check(
        valid: bool,
        name: &'static str,
        expected: &'static str,
        value: impl Into<f64>,
    ) -> Result<(), Self> {
        if valid { Ok(()) } else { Err(Self::Value { name, expected, value: value.into() }) }
    }
}
