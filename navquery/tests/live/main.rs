//! A changing world: obstacles, streaming, corridors and crowds.

mod changes;
mod control;
mod corridors;
mod crowds;
mod jams;
mod obstacles;
mod passages;
mod worlds;
