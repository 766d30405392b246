//! A changing world: obstacles, streaming, corridors and crowds.

mod changes;
mod control;
mod corridors;
mod crowds;
mod drawing;
mod jams;
mod obstacles;
mod passages;
mod saves;
mod wide_links;
mod worlds;
