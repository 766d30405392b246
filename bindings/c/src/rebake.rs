//! Bakes parts of a level again while a game runs.

use std::mem::MaybeUninit;

use navbake::navquery::glam::Vec3;
use navbake::{Rebake, Rebaker};
use navquery_c::error::guard;
use navquery_c::pointer::{hand_over, required};
use navquery_c::{NqMesh, NqResult, NqTileChanges};

use crate::bake::with_threads;
use crate::outcome::{Warnings, bake_failure};
use crate::{NbBox, NbLevel, NbSettings, NbWarning};

/// Keeps a mesh in step with a level that changes. It is meant for a background thread.
#[derive(Debug)]
pub struct NbRebaker(Rebaker);

/// The tiles and links that one rebake changed.
#[derive(Debug)]
pub struct NbRebake {
    rebake: Rebake,
    warnings: Warnings,
}

/// Starts from a whole mesh, with no obstacles in it yet, that was baked with these settings.
#[unsafe(no_mangle)]
pub extern "C" fn nb_rebaker_new(
    settings: Option<&NbSettings>,
    mesh: Option<&NqMesh>,
    rebaker: Option<&mut MaybeUninit<*mut NbRebaker>>,
) -> NqResult {
    hand_over(rebaker, "rebaker", || {
        let (settings, mesh) = (&required(settings, "settings")?.0, &required(mesh, "mesh")?.0);
        if mesh.obstacles().len() > 0 {
            return Err(NqResult::InvalidArgument.because("the mesh has obstacles; make the rebaker first"));
        }
        Ok(NbRebaker(Rebaker::resume(settings.clone(), mesh.mesh())))
    })
}

/// Bakes every tile that geometry in a box can affect. `threads` is as in NbBakeOptions.
#[unsafe(no_mangle)]
pub extern "C" fn nb_rebaker_rebake(
    rebaker: Option<&mut NbRebaker>,
    level: Option<&NbLevel>,
    changed: NbBox,
    threads: u32,
    rebake: Option<&mut MaybeUninit<*mut NbRebake>>,
) -> NqResult {
    hand_over(rebake, "rebake", || {
        let (rebaker, level) = (&mut required(rebaker, "rebaker")?.0, &required(level, "level")?.0);
        let corners = [changed.min, changed.max].map(Vec3::from);
        if corners.iter().any(|corner| corner.is_nan()) {
            return Err(NqResult::InvalidArgument.because("`changed` has a corner that is not a number"));
        }
        let rebake = with_threads(threads, || rebaker.rebake(level, corners))?.map_err(bake_failure)?;
        Ok(NbRebake { warnings: Warnings::of(&rebake.report), rebake })
    })
}

/// Frees a rebaker, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nb_rebaker_free(rebaker: Option<Box<NbRebaker>>) {
    drop(rebaker);
}

/// Puts the new tiles and links into a mesh, whose obstacles stay. It is quick. Apply every rebake, in order.
#[unsafe(no_mangle)]
pub extern "C" fn nb_rebake_apply(rebake: Option<&NbRebake>, mesh: Option<&mut NqMesh>) -> NqResult {
    guard(|| {
        let (rebake, mesh) = (&required(rebake, "rebake")?.rebake, &mut required(mesh, "mesh")?.0);
        rebake.apply(mesh).map_err(|error| NqResult::InvalidArgument.because(error))
    })
}

/// Adds the new tiles to a list instead, for nq_streamer_amend.
#[unsafe(no_mangle)]
pub extern "C" fn nb_rebake_changes(
    rebake: Option<&NbRebake>,
    changes: Option<&mut NqTileChanges>,
) -> NqResult {
    guard(|| {
        required(changes, "changes")?.0.extend_from_slice(&required(rebake, "rebake")?.rebake.changes);
        Ok(())
    })
}

/// Gives the warning with this number, or NQ_RESULT_NOT_FOUND after the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_rebake_warning(
    rebake: Option<&NbRebake>,
    index: usize,
    warning: *mut NbWarning,
) -> NqResult {
    // SAFETY: the caller gives a struct of its stated size.
    guard(|| unsafe { required(rebake, "rebake")?.warnings.write(index, warning) })
}

/// Frees a rebake, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nb_rebake_free(rebake: Option<Box<NbRebake>>) {
    drop(rebake);
}
