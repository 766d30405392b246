//! Tells people about their level: why a place or a route is missing, and which settings to start from.
//!
//! Points are in the coordinates of the level's files, with no origin subtracted.

mod answer;
mod blockers;
mod bottleneck;
mod divide;
#[cfg(not(navbake_light))]
mod draft;
mod measure;
mod opening;
mod place;
mod remedy;
mod route;
mod trial;

pub use answer::{Change, Explanation, Reason};
#[cfg(not(navbake_light))]
pub use draft::draft_settings;
pub use place::why_at;
pub use route::why_route;
