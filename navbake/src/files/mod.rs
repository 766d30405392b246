//! Reading the text files that people type, and writing outputs so that none is ever half done.

mod error;
mod pairs;
mod replace;
mod text;

pub use error::FileError;
pub(crate) use error::{printable, shown};
pub use pairs::{Trip, read_pairs, read_trips};
pub use replace::write_atomically;
pub(crate) use replace::{Durability, is_draft, replace};
pub(crate) use text::{coordinate, decode_text, read_text, without_comment};
