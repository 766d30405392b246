//! Tells people about their level: why a place or a route is missing, and which settings to start from.

mod draft;

pub use draft::draft_settings;
