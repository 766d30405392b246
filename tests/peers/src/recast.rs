//! Drives Recast, Detour and DetourCrowd in a child process. `recast_peer.cpp` gives the messages.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use glam::Vec3;

use crate::bakes::Baked;
use crate::crowds::{self, Tally};
use crate::paths::Answers;
use crate::tiling::Tiling;

enum Request {
    Bake,
    FindPaths,
    WalkCrowd,
    Surface,
}

/// A box that gives the ground in it an area, numbered from 1.
pub struct Zone {
    pub area: u8,
    pub corners: [Vec3; 2],
}

#[derive(Clone, Copy)]
pub enum Regions {
    Watershed,
    Monotone,
}

/// The child process, which keeps the mesh that it baked last.
pub struct Recast(Child);

impl Recast {
    pub fn start() -> Result<Self> {
        Ok(Self(Command::new(env!("RECAST_PEER")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?))
    }

    pub fn bake(&mut self, tiling: &Tiling, regions: Regions) -> Result<Baked> {
        self.bake_zoned(tiling, regions, &[])
    }

    pub fn bake_zoned(&mut self, tiling: &Tiling, regions: Regions, zones: &[Zone]) -> Result<Baked> {
        let Vec3 { x, y, z } = tiling.corner;
        self.ask(Request::Bake, &[f32::from(regions as u8), tiling.tiles.len() as f32, x, y, z])?;
        let floats = |zone: &Zone| [&[f32::from(zone.area)], bytemuck::cast_slice(&zone.corners)].concat();
        self.send(&zones.iter().flat_map(floats).collect::<Vec<_>>())?;
        for tile in &tiling.tiles {
            let place = tile.place.as_vec2().to_array();
            let (bounds, triangles) =
                (bytemuck::cast_slice(&tile.bounds), bytemuck::cast_slice(&tile.triangles));
            self.send(&[&place, bounds, triangles].concat())?;
        }
        let reply = self.receive()?;
        Ok(Baked {
            seconds: tiling.seconds + f64::from(reply[0]),
            polygons: reply[1] as usize,
            bytes: Some(reply[2] as usize),
            failed_tiles: reply[3] as usize,
        })
    }

    pub fn find_paths(&mut self, pairs: &[[Vec3; 2]]) -> Result<Answers> {
        self.find_paths_at(pairs, &[])
    }

    /// With costs for the areas from 1 on.
    pub fn find_paths_at(&mut self, pairs: &[[Vec3; 2]], costs: &[f32]) -> Result<Answers> {
        self.ask(Request::FindPaths, bytemuck::cast_slice(pairs))?;
        self.send(costs)?;
        let (lengths, seconds) = self.receive_timed()?;
        Ok(Answers {
            seconds,
            lengths: lengths.iter().map(|&length| length.is_finite().then_some(length)).collect(),
        })
    }

    pub fn walk_crowd(&mut self, pairs: &[[Vec3; 2]], steps: usize) -> Result<Tally> {
        self.ask(Request::WalkCrowd, &[steps as f32, crowds::STEP_SECONDS, crowds::SPEED])?;
        self.send(bytemuck::cast_slice(pairs))?;
        let mut tally = Tally::new(pairs);
        for _ in 0..steps {
            let (positions, seconds) = self.receive_timed()?;
            tally.add_step(bytemuck::cast_slice(&positions), seconds);
        }
        Ok(tally)
    }

    /// The mesh's height triangles.
    pub fn surface(&mut self) -> Result<Vec<[Vec3; 3]>> {
        self.send(&[f32::from(Request::Surface as u8)])?;
        Ok(bytemuck::cast_slice(&self.receive()?).to_vec())
    }

    fn ask(&mut self, request: Request, message: &[f32]) -> Result<()> {
        self.send(&[f32::from(request as u8)])?;
        self.send(message)
    }

    fn send(&mut self, message: &[f32]) -> Result<()> {
        let pipe = self.0.stdin.as_mut().context("no pipe to Recast")?;
        pipe.write_all(&(message.len() as u32).to_ne_bytes())?;
        Ok(pipe.write_all(bytemuck::cast_slice(message))?)
    }

    fn receive(&mut self) -> Result<Vec<f32>> {
        let pipe = self.0.stdout.as_mut().context("no pipe from Recast")?;
        let mut count = [0; 4];
        pipe.read_exact(&mut count).context("Recast stopped")?;
        let mut message = vec![0.0; u32::from_ne_bytes(count) as usize];
        pipe.read_exact(bytemuck::cast_slice_mut(&mut message))?;
        Ok(message)
    }

    fn receive_timed(&mut self) -> Result<(Vec<f32>, f64)> {
        let mut message = self.receive()?;
        let seconds = message.pop().context("an empty reply from Recast")?;
        Ok((message, seconds.into()))
    }
}

impl Drop for Recast {
    /// Waiting closes the child's input, which ends it.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
