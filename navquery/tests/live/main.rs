//! A changing world: obstacles, streaming, corridors and crowds.

mod changes;
mod corridors;
mod crowds;
mod jams;
mod obstacles;
mod worlds;
