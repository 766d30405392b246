//! `navbake` for JavaScript. Its module holds all of the runtime too, so a baked mesh is used where it lies.

mod bake;
mod edit;
mod files;
mod level;
mod settings;
mod stages;
