//! Questions for a build pipeline: do the routes still hold, and what did an edit change?

mod difference;
mod patch;
mod routes;

pub use difference::{Change, ChangeKind, Difference, FrameMismatch, diff};
pub use routes::{RouteCheck, RouteFault, check_route};
