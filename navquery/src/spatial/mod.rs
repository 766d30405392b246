//! Questions about the surface near a point, which need no search for a path.

mod snap;

pub use snap::Reach;
