//! Questions for a build pipeline: do the routes still hold, and what did an edit change?

mod difference;
mod patch;
mod routes;
mod staleness;

pub use difference::{Change, ChangeKind, Difference, FrameMismatch, LinkChange, diff};
pub use routes::{RouteCheck, RouteFault, check_route, routes};
pub use staleness::other_settings;
