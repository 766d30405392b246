//! How a path is to be found.

use std::fmt;

use glam::Vec3;

use crate::{
    Filter, NavMesh, QueryError, Reach,
    mesh::{Spot, distance},
};

/// Which search finds the path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Finds a path that costs at most 5% more than the cheapest. On average it is under 0.5% more, or 1% over kilometres.
    ///
    /// Where area costs differ the bound is 15%, or 60% if the query makes some ground cheaper than it was baked.
    #[default]
    Fast,
    /// Finds the shortest path exactly. Where area costs differ, it is nearly always within 2% of the cheapest.
    Shortest,
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Fast => "fast",
            Self::Shortest => "shortest",
        })
    }
}

/// The choices for one path. Start from the default, and chain the setters or assign the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct PathOptions {
    /// Which search to use.
    pub method: Method,
    /// How far the ends may be from the mesh. `None` means [`NavMesh::default_reach`].
    pub reach: Option<Reach>,
    /// Whether an unreachable goal gives a path to the nearest point that can be reached.
    pub partial: bool,
    /// Whether to add points wherever the ground's slope changes.
    pub follow_ground: bool,
    /// How much further than the agent's radius to keep from walls. Where there is no room, it takes the middle.
    pub margin: f32,
}

impl PathOptions {
    /// Sets the search.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets how far the ends may be from the mesh.
    pub fn reach(self, reach: Reach) -> Self {
        Self { reach: Some(reach), ..self }
    }

    /// Sets whether an unreachable goal gives a partial path.
    pub fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Sets whether the path follows the ground's height.
    pub fn follow_ground(self, follow_ground: bool) -> Self {
        Self { follow_ground, ..self }
    }

    /// Sets the margin from walls.
    pub fn margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    /// The same options, with a reach, or an error if a distance is none.
    pub(super) fn checked(self, mesh: &NavMesh) -> Result<Self, QueryError> {
        let reach = self.reach.unwrap_or_else(|| mesh.default_reach()).checked()?;
        Ok(Self { reach: Some(reach), margin: distance(self.margin)?, ..self })
    }

    /// Checks one end of a path, and finds the allowed point of the mesh that it stands for.
    pub(super) fn snap(
        &self,
        mesh: &NavMesh,
        end: Vec3,
        filter: &Filter,
    ) -> Result<Option<Spot>, QueryError> {
        let reach = self.reach.unwrap_or_else(|| mesh.default_reach());
        Ok(mesh.nearest_spot(mesh.inner_point(end)?, reach, |polygon| filter.allows(mesh, polygon)))
    }
}
