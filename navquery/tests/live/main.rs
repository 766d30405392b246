//! A changing world: obstacles, streaming, corridors and crowds.

mod obstacles;
mod worlds;
