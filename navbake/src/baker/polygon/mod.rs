//! From the eroded surface to convex polygons with height detail.

mod chains;
mod convex;
mod delaunay;
mod detail;
mod outline;
mod regions;
mod simplify;
mod trespass;

pub(super) use chains::Chains;
pub(super) use convex::Polygons;
pub(super) use detail::Detail;
pub(super) use outline::Tracer;
pub(super) use regions::Regions;
