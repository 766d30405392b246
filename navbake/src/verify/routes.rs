//! Holds a mesh to the journeys that its level promises.

use std::fmt;

use navquery::{End, Filter, Method, NavMesh, PathOptions, QueryError, Search, Status};

use crate::settings::Route;

/// How a route fared.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RouteCheck {
    /// What the search found.
    pub status: Status,
    /// The length of the cheapest path, if there is one.
    pub length: Option<f32>,
    /// What is wrong, if the route does not hold.
    pub fault: Option<RouteFault>,
}

/// How a route breaks its promise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RouteFault {
    /// This end has no mesh within 1 m.
    OffMesh(End),
    /// There is no path, and there should be one.
    Unreachable,
    /// There is a path, and there should be none.
    Reachable,
    /// The cheapest path is longer than this, the route's `max_length`.
    LongerThan(f64),
}

impl fmt::Display for RouteFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffMesh(end) => write!(formatter, "the {end} is off the mesh"),
            Self::Unreachable => write!(formatter, "there is no path"),
            Self::Reachable => write!(formatter, "there is a path, and there should be none"),
            Self::LongerThan(limit) => write!(formatter, "the path is longer than {limit}"),
        }
    }
}

/// Walks a route by its cheapest path.
///
/// The start must be on the mesh even if the route is meant to be unreachable, or a mistyped one would always pass.
pub fn check_route(mesh: &NavMesh, route: &Route, search: &mut Search) -> Result<RouteCheck, QueryError> {
    let [start, goal] = [route.from, route.to].map(|end| (end - mesh.origin()).as_vec3());
    let options = PathOptions::default().method(Method::Shortest);
    let path = search.find_path_with(mesh, start, goal, &Filter::default(), options)?;
    let is_kept = |limit: &f64| path.length() <= *limit as f32;
    let fault = match (path.status(), route.reachable) {
        (Status::Complete, true) => {
            route.max_length.filter(|limit| !is_kept(limit)).map(RouteFault::LongerThan)
        }
        (Status::Complete, false) => Some(RouteFault::Reachable),
        (Status::OffMesh(end @ End::Start), _) | (Status::OffMesh(end), true) => {
            Some(RouteFault::OffMesh(end))
        }
        (_, true) => Some(RouteFault::Unreachable),
        (_, false) => None,
    };
    Ok(RouteCheck { status: path.status(), length: path.is_complete().then(|| path.length()), fault })
}
