//! The `navbake` program.

fn main() {}
