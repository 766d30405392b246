//! The answer to a search.

use std::fmt;

use glam::Vec3;

use crate::{AreaId, PolygonId, TileKey};

/// One of the two ends of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// Where it begins.
    Start,
    /// Where it should lead.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}

/// How a search came out. It displays in snake case, such as `off_mesh`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The path reaches the goal.
    Complete,
    /// The goal cannot be reached, and the path leads as near to it as can be. Given only on request.
    Partial,
    /// The goal cannot be reached, and the path is empty.
    #[default]
    Unreachable,
    /// This end has no mesh within reach that the filter allows, and the path is empty.
    OffMesh(End),
    /// The search has used its budget and can be resumed. The path is empty.
    OutOfBudget,
    /// The way to the goal goes on through tiles that are not loaded, and the path leads to the first of them.
    /// See [`Path::missing_tiles`].
    Continues,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Unreachable => "unreachable",
            Self::OffMesh(_) => "off_mesh",
            Self::Continues => "continues",
            Self::OutOfBudget => "out_of_budget",
        })
    }
}

/// A leg of a path that takes a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathLink {
    /// The link's position in [`NavMesh::links`](crate::NavMesh::links).
    pub link: usize,
    /// The leg, which runs from this point of the path to the next.
    pub leg: usize,
    /// The position in [`Path::polygons`] of the polygon that it lands on.
    pub landing: usize,
    /// Whether it is taken from its `to` end to its `from` end.
    pub reversed: bool,
}

/// A way across the mesh, in the level's axes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub(super) status: Status,
    pub(super) points: Vec<Vec3>,
    pub(super) areas: Vec<AreaId>,
    pub(super) links: Vec<PathLink>,
    pub(super) polygons: Vec<PolygonId>,
    pub(super) cost: f32,
    pub(super) is_exact: bool,
    pub(super) margin: f32,
    pub(super) missing_tiles: Vec<TileKey>,
}

impl Path {
    /// How the search came out.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the path reaches the goal.
    pub fn is_complete(&self) -> bool {
        self.status == Status::Complete
    }

    /// Whether no way to its end costs less, up to rounding. If not, the bounds of its [`Method`](crate::Method) hold.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The margin that it keeps where there is room. In dense clutter that may be less than was asked for.
    pub fn margin(&self) -> f32 {
        self.margin
    }

    /// For [`Status::Continues`], the tiles that the rest of the way needs and that are not loaded, in order.
    pub fn missing_tiles(&self) -> &[TileKey] {
        &self.missing_tiles
    }

    /// The ends, the corners, and a point wherever the area changes. Only one if the ends coincide.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The area of each leg. Leg `i` runs from point `i` to point `i + 1`.
    pub fn areas(&self) -> &[AreaId] {
        &self.areas
    }

    /// The legs that take links, in order.
    pub fn links(&self) -> &[PathLink] {
        &self.links
    }

    /// The polygons passed through. Each is a neighbour of the one before, unless a link lands on it.
    pub fn polygons(&self) -> &[PolygonId] {
        &self.polygons
    }

    /// The length along the points, in 3D.
    pub fn length(&self) -> f32 {
        self.points.array_windows().fold(0.0, |sum, [from, to]| sum + f64::from(from.distance(*to))) as f32
    }

    /// Each leg's length seen from above times its area's cost, plus the costs of the links.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Empties the path, keeping its allocations.
    pub(super) fn reset(&mut self, status: Status) {
        self.points.clear();
        self.areas.clear();
        self.links.clear();
        self.polygons.clear();
        self.missing_tiles.clear();
        (self.status, self.cost, self.is_exact, self.margin) = (status, 0.0, false, 0.0);
    }
}
