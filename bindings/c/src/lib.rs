//! The C interface of `navbake`. cbindgen makes `include/navbake.h` from it, comments included.
//!
//! It links `navquery-c`, whose functions it exports too, and whose conventions and results it shares.

#![allow(clippy::missing_safety_doc, reason = "the rules are the same for all, and open navquery.h")]

mod bake;
mod level;
mod outcome;
mod rebake;
mod settings;

pub use bake::*;
pub use level::*;
pub use outcome::NbWarning;
pub use rebake::*;
pub use settings::*;

/// The version of the interface that this header describes. It rises whenever something is added.
pub const NB_VERSION: u32 = 1;

/// The version of the interface that the library has. It serves any header up to that version.
#[unsafe(no_mangle)]
pub extern "C" fn nb_version() -> u32 {
    NB_VERSION
}
