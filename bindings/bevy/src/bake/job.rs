//! The work that runs in the background: a whole bake, or a rebake.

use std::sync::Arc;

use bevy_ecs::error::Result;
use navbake::{Bake, Level, Rebake, Rebaker, Settings};
use navquery::glam::Vec3;

use super::geometry::{Piece, bounds};

/// Each rebake also looks over the whole level, so more edits than this are baked as one box.
const MOST_BOXES: usize = 8;

/// What one bake leaves for the next.
#[derive(Clone)]
pub(super) struct Baked {
    /// The files that the settings list.
    files: Arc<Level>,
    rebaker: Rebaker,
}

pub(super) enum Outcome {
    Whole(Box<Bake>),
    Parts(Vec<Rebake>),
}

pub(super) fn bake(settings: Settings, pieces: &[Arc<Piece>]) -> Result<(Baked, Outcome)> {
    let files = if settings.levels.is_empty() {
        let (up, unit) = (settings.up.unwrap_or_default(), settings.unit.unwrap_or_default());
        Level::with_origin(up, unit, settings.origin.unwrap_or_default())
    } else {
        Level::from_settings(&settings)?
    };
    let bake = navbake::bake(&level(&files, pieces)?, &settings)?;
    Ok((
        Baked { files: files.into(), rebaker: Rebaker::resume(settings, &bake.mesh) },
        Outcome::Whole(bake.into()),
    ))
}

pub(super) fn rebake(
    mut baked: Baked,
    pieces: &[Arc<Piece>],
    edits: &[Arc<Piece>],
) -> Result<(Baked, Outcome)> {
    let level = level(&baked.files, pieces)?;
    let boxes = edits.chunks(if edits.len() <= MOST_BOXES { 1 } else { edits.len() }).map(bounds);
    let boxes = boxes.filter(|[low, high]: &[Vec3; 2]| low.cmple(*high).all());
    let rebakes = boxes.map(|corners| baked.rebaker.rebake(&level, corners)).collect::<Result<_, _>>()?;
    Ok((baked, Outcome::Parts(rebakes)))
}

fn level(files: &Level, pieces: &[Arc<Piece>]) -> Result<Level> {
    let mut level = files.clone();
    pieces.iter().try_for_each(|piece| piece.add_to(&mut level))?;
    Ok(level)
}
