//! A changing world: obstacles, streaming, corridors and crowds.

mod jams;
mod obstacles;
mod worlds;
