//! What can go wrong in making a mesh and in asking it a question.

use crate::{AreaId, TileKey};

/// The largest coordinate, in either direction, that a mesh or a query may hold.
pub const MAX_COORDINATE: f32 = 1e12;

/// The largest cost that an area or a link may have. With [`MAX_COORDINATE`], it keeps sums finite.
pub const MAX_COST: f32 = 1e18;

/// Whether every coordinate is a number within [`MAX_COORDINATE`].
#[inline]
pub(crate) fn in_range(point: glam::Vec3) -> bool {
    point.abs().cmple(glam::Vec3::splat(MAX_COORDINATE)).all()
}

/// Whether an area may have this cost. A link may also be free.
pub(crate) fn is_cost(cost: f32) -> bool {
    cost > 0.0 && cost <= MAX_COST
}

/// Why a tile or a mesh could not be made or changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A polygon or its detail is malformed.
    #[error("polygon {polygon} of tile {tile} {problem}")]
    #[non_exhaustive]
    Polygon {
        /// The tile that holds it.
        tile: TileKey,
        /// Its number in the tile.
        polygon: usize,
        /// What is wrong with it.
        problem: &'static str,
    },
    /// A tile does not fit the mesh.
    #[error("tile {tile} {problem}")]
    #[non_exhaustive]
    Tile {
        /// The tile.
        tile: TileKey,
        /// What is wrong with it.
        problem: &'static str,
    },
    /// A size, a cost or a position is out of range.
    #[error("{name} is {value}, but must be {expected}")]
    #[non_exhaustive]
    Value {
        /// What the value is for.
        name: String,
        /// The value given.
        value: String,
        /// The values allowed.
        expected: &'static str,
    },
}

impl MeshError {
    /// Refuses `value` unless `holds`.
    pub(crate) fn require(
        holds: bool,
        name: impl ToString,
        value: impl ToString,
        expected: &'static str,
    ) -> Result<(), Self> {
        if holds {
            return Ok(());
        }
        Err(Self::Value { name: name.to_string(), value: value.to_string(), expected })
    }
}

/// Why a query has no answer. A goal that cannot be reached is an answer, not an error.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// A point or a distance is NaN, infinite or beyond [`MAX_COORDINATE`], or a distance is negative.
    #[error("a coordinate or distance is not a number within {MAX_COORDINATE:e}, or a distance is negative")]
    OutOfRange,
    /// The polygon's tile has been replaced or removed since the handle was made.
    #[error("the polygon's tile has been replaced or removed")]
    StalePolygon,
    /// The mesh is not the snapshot on which the search or field was begun.
    #[error("the mesh has changed since the search began")]
    MeshChanged,
    /// There is no search to resume.
    #[error("no search has been begun")]
    NotBegun,
    /// A cost is out of range.
    #[error("a cost is {0}, but must be above 0 and at most {MAX_COST:e}")]
    Cost(f32),
    /// The mesh has no such area.
    #[error("the mesh has no area {}", .0.0)]
    UnknownArea(AreaId),
    /// The mesh has no link at this position in its list.
    #[error("the mesh has no link {0}")]
    UnknownLink(usize),
    /// The obstacle has been removed.
    #[error("there is no such obstacle")]
    UnknownObstacle,
}
