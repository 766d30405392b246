//! The C interface of `navquery`. cbindgen makes `include/navquery.h` from it, comments included.
//!
//! Handles arrive as `Option<&T>`, `Option<&mut T>` and `Option<Box<T>>`, which have the layout of a
//! pointer, so only arrays, text and structs with a `size` need `unsafe`.

#![allow(clippy::missing_safety_doc, reason = "the rules are the same for all, and open the header")]

mod crowd;
#[doc(hidden)]
pub mod error;
mod filter;
mod mesh;
mod obstacle;
#[doc(hidden)]
pub mod pointer;
mod search;
mod spatial;
mod vector;

pub use crowd::*;
pub use error::{NqResult, nq_last_error};
pub use filter::*;
pub use mesh::*;
pub use obstacle::*;
pub use search::*;
pub use spatial::*;
pub use vector::*;

/// The version of the interface that this header describes. It rises whenever something is added.
pub const NQ_VERSION: u32 = 1;

/// The version of the interface that the library has. It serves any header up to that version.
#[unsafe(no_mangle)]
pub extern "C" fn nq_version() -> u32 {
    NQ_VERSION
}
