//! Why a place or a route is missing.
