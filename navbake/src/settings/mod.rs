//! What to bake, and for whom.
