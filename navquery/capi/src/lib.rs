//! The C interface of `navquery`. cbindgen makes `include/navquery.h` from it, comments included.
//!
//! Handles arrive as `Option<&T>`, `Option<&mut T>` and `Option<Box<T>>`, which have the layout of a
//! pointer, so only arrays, text and structs with a `size` need `unsafe`.

#![allow(clippy::missing_safety_doc, reason = "the rules are the same for all, and open the header")]

mod agent;
mod buffer;
mod corridor;
mod crowd;
mod draw;
#[doc(hidden)]
pub mod error;
mod field;
mod filter;
mod link;
mod list;
mod mesh;
mod neighbourhood;
mod obstacle;
#[doc(hidden)]
pub mod pointer;
mod polygon;
mod save;
mod search;
mod spatial;
mod stream;
mod vector;

pub use agent::*;
pub use buffer::*;
pub use corridor::*;
pub use crowd::*;
pub use draw::*;
pub use error::{NqResult, nq_last_error};
pub use field::*;
pub use filter::*;
pub use link::*;
pub use mesh::*;
pub use neighbourhood::*;
pub use obstacle::*;
pub use polygon::*;
pub use save::*;
pub use search::*;
pub use spatial::*;
pub use stream::*;
pub use vector::*;

/// The version of the interface that this header describes. It rises whenever something is added.
pub const NQ_VERSION: u32 = 2;

/// The version of the interface that the library has. It serves any header up to that version.
#[unsafe(no_mangle)]
pub extern "C" fn nq_version() -> u32 {
    NQ_VERSION
}
