//! Levels and measurements that the tests share.

pub mod levels;
mod manual;
mod scene;

pub use scene::Scene;
