//! One search that serves everyone with the same goal.

use std::mem::MaybeUninit;

use navquery::{CostField, Filter};

use crate::error::{NqResult, guard};
use crate::filter::{NqFilter, or_default};
use crate::mesh::{NqMesh, committed};
use crate::pointer::{self, required};
use crate::search::{NqPath, NqPathOptions, NqSearch, read_options};
use crate::spatial::locate;
use crate::vector::NqVec3;

/// The cost of reaching one goal from everywhere around it. It gives NQ_RESULT_STALE once the mesh has changed.
#[derive(Debug, Default)]
pub struct NqField {
    costs: CostField,
    filter: Filter,
}

/// An empty field.
#[unsafe(no_mangle)]
pub extern "C" fn nq_field_new() -> Box<NqField> {
    Box::default()
}

/// Frees a field, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_field_free(field: Option<Box<NqField>>) {
    drop(field);
}

/// Works out the costs towards `goal`, snapped within 1 m, as far as `limit`, which may be infinite.
#[unsafe(no_mangle)]
pub extern "C" fn nq_field_fill(
    field: Option<&mut NqField>,
    mesh: Option<&NqMesh>,
    goal: NqVec3,
    limit: f32,
    filter: Option<&NqFilter>,
) -> NqResult {
    guard(|| {
        let (field, mesh, filter) = (required(field, "field")?, committed(mesh)?, or_default(filter));
        field.costs.fill(mesh, locate(mesh, goal, None, filter)?, limit, filter)?;
        field.filter.clone_from(filter);
        Ok(())
    })
}

/// Gives the cost from `point`, snapped within 1 m. It is infinite if there is no way, or it is over the limit.
#[unsafe(no_mangle)]
pub extern "C" fn nq_field_cost_at(
    field: Option<&NqField>,
    mesh: Option<&NqMesh>,
    point: NqVec3,
    cost: Option<&mut MaybeUninit<f32>>,
) -> NqResult {
    guard(|| {
        let (field, mesh) = (required(field, "field")?, committed(mesh)?);
        let found = field.costs.cost_at(mesh, locate(mesh, point, None, &field.filter)?)?;
        required(cost, "cost")?.write(found.unwrap_or(f32::INFINITY));
        Ok(())
    })
}

/// Gives the path from `start` to a field's goal, with no search. `options` may be NULL. Its method and filter do
/// not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_follow(
    search: Option<&mut NqSearch>,
    mesh: Option<&NqMesh>,
    field: Option<&NqField>,
    start: NqVec3,
    options: *const NqPathOptions,
    path: *mut NqPath,
) -> NqResult {
    guard(|| {
        let (NqSearch { search, arrays, .. }, mesh) = (required(search, "search")?, committed(mesh)?);
        // SAFETY: the caller gives a struct of its stated size, with valid pointers.
        let (field, (options, _)) = (required(field, "field")?, unsafe { read_options(options) }?);
        let start = locate(mesh, start, options.reach, &field.filter)?;
        let answer = arrays.hold(search.follow(mesh, &field.costs, start, options)?);
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(path, "path", answer) }
    })
}
