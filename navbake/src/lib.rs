//! Bakes level geometry into navigation meshes, which [`navquery`] then searches.
//!
//! A [`Level`] holds triangles, [`Settings`] describe the agent and the kinds of ground, and [`bake`] turns the
//! two into a mesh and a [`Report`].
//!
//! ```
//! use navbake::navquery::{Filter, Search, glam::vec3};
//! use navbake::{Level, Settings};
//!
//! // A floor 10 m square. `Level::load` reads OBJ, glTF, STL and PLY files.
//! let mut level = Level::default();
//! let corners = [vec3(0.0, 0.0, 0.0), vec3(0.0, 0.0, 10.0), vec3(10.0, 0.0, 10.0), vec3(10.0, 0.0, 0.0)];
//! level.add_mesh("Floor", "Stone", &corners, &[[0, 1, 2], [0, 2, 3]])?;
//!
//! let mut settings = Settings::default();
//! settings.agent.radius = Some(0.5);
//! let mesh = navbake::bake(&level, &settings)?.mesh;
//!
//! let mut search = Search::new();
//! let path = search.find_path(&mesh, vec3(1.0, 0.0, 1.0), vec3(4.0, 0.0, 5.0), &Filter::default())?;
//! assert!((path.length() - 5.0).abs() < 1e-3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Store the mesh with [`NavMesh::to_bytes`](navquery::NavMesh::to_bytes). A game that only loads meshes needs
//! `navquery` alone.
//!
//! | To | Use |
//! |---|---|
//! | Read a settings file and the level that it names | [`Settings::load`], [`Level::from_settings`] |
//! | Bake with a cache, progress, shards or several agents | [`Baker`] |
//! | Bake part of a level again while the game runs | [`Rebaker`] |
//! | Take faces that someone drew as the mesh | [`import()`] |
//! | Learn why a floor is missing or a route is blocked | [`explain`] |
//! | Draw a mesh as glTF, PNG or OBJ | [`export`] |
//! | Write a mesh for Detour or Godot, or read one of Detour's | [`engines`] |
//! | Draw what each stage of a bake made | [`stages`] |
//! | Check routes, or compare two meshes | [`verify`] |
//! | Make a grid or a flight volume | [`grids`] |
//!
//! # Coordinates
//!
//! Everything is in the level's own axes and unit. Points in `f64`, as in settings and warnings, are those of
//! the level's files. Points in `f32` count from the level's [origin](Level::origin), which is zero unless set.
//!
//! # Threads and failures
//!
//! Work runs on the current rayon pool, and gives the same bytes on any number of threads. Nothing is printed:
//! bad input gives an error that names the value and the limit, and doubtful input a [`Warning`] in the report.
//!
//! # Features
//!
//! `cli`, on by default, builds the `navbake` program, and `draco`, also on, reads glTF that Draco has compressed.
//! Turn them off with `default-features = false`.
//!
//! # A light build
//!
//! A game that bakes at run time needs no codecs or fonts. With default features off, and `--cfg navbake_light`
//! among its `rustflags`, it compiles none: there is then no `export` module and no `draft_settings`, and of level
//! files only OBJ and STL are read. This is no cargo feature, because a feature may only add.

// What only the absent modules call is left for the linker to drop.
#![cfg_attr(navbake_light, allow(dead_code, unused_imports))]

mod baker;
mod disjoint_sets;
pub mod engines;
pub mod explain;
#[cfg(not(navbake_light))]
pub mod export;
pub mod files;
pub mod grids;
mod import;
mod level;
mod links;
mod rings;
pub mod settings;
pub mod verify;

pub use baker::stages;
pub use baker::{Bake, BakeError, Baker, Rebake, Rebaker, Removal, RemovedIsland, Report, bake, trim_cache};
pub use import::{Import, ImportError, import};
pub use level::{EmptyCause, Level, LevelError};
pub use navquery;
pub use settings::{Settings, SettingsError, Warning};
