//! For each release, a program that uses all of its Rust interface. It is never run, and passes by compiling.

#![allow(unused, deprecated, clippy::all, reason = "the files are generated, and stand for users' code")]

mod v0_1_0 {
    include!("interfaces/0.1.0.rs");
}
