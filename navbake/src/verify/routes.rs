//! Holds a mesh to the routes that its level promises.

use std::fmt;

use navquery::{End, Filter, Method, NavMesh, PathOptions, QueryError, Search, Status};

use crate::level::Names;
use crate::settings::Route;
use crate::{Level, Settings, SettingsError};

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
    /// An end is still a name. [`routes`] finds those in the level.
    Unplaced,
}

impl fmt::Display for RouteFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffMesh(end) => write!(formatter, "the {end} is off the mesh"),
            Self::Unplaced => write!(formatter, "its names have not been found in the level"),
            Self::Unreachable => write!(formatter, "there is no path"),
            Self::Reachable => write!(formatter, "there is a path, and there should be none"),
            Self::LongerThan(limit) => write!(formatter, "the path is longer than {limit}"),
        }
    }
}

/// The routes of the settings' own agent, with each name replaced by its place in the level.
///
/// A pattern gives a route for each name. One that gives none, or leaves a name without a partner, is an error,
/// since that check could not fail.
pub fn routes(settings: &Settings, level: &Level) -> Result<Vec<Route>, SettingsError> {
    let (names, mut routes) = (Names::new(level), Vec::new());
    for given in settings.for_main_agent().routes {
        if !given.has_names() {
            routes.push(given);
            continue;
        }
        let key = if given.name.is_empty() { "routes".into() } else { format!("routes, {:?}", given.name) };
        let ends = [(given.from, given.from_name.as_deref()), (given.to, given.to_name.as_deref())];
        let mut warnings = Vec::new();
        let pairs = names.pairs(&key, ends, &mut warnings)?;
        if let Some(warning) = warnings.first() {
            return Err(SettingsError::invalid(
                &key,
                warning.message.trim_start_matches(&format!("{key}: ")),
            ));
        }
        for pair in &pairs {
            let [from, to] = pair.0.each_ref().map(|end| level.to_world(end.at));
            let mut name = pair.name(&given.name).unwrap_or_default();
            if pairs.len() > 1 && name == given.name {
                name += &format!(" ({})", pair.name("").unwrap_or_default());
            }
            routes.push(Route { name, from, to, from_name: None, to_name: None, ..given.clone() });
        }
    }
    Ok(routes)
}

/// Walks a route by its cheapest path.
///
/// The start must be on the mesh even if the route is meant to be unreachable, or a mistyped one would always pass.
pub fn check_route(mesh: &NavMesh, route: &Route, search: &mut Search) -> Result<RouteCheck, QueryError> {
    if route.has_names() {
        return Ok(RouteCheck {
            status: Status::Unreachable,
            length: None,
            fault: Some(RouteFault::Unplaced),
        });
    }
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
