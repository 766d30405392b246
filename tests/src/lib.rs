//! Levels and measurements that the tests share.

pub mod levels;
mod manual;
mod scene;

pub use scene::Scene;

/// The seeds that a property test tries. `SEED_FACTOR=20` gives twenty times as many.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("SEED_FACTOR").map_or(1, |factor| factor.parse().expect("a whole number"))
}
