//! Questions for a build pipeline: do the routes still hold, and what did an edit change?

mod difference;
mod patch;

pub use difference::{Change, ChangeKind, Difference, FrameMismatch, diff};
