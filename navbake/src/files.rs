//! Reading text, and replacing files atomically.
