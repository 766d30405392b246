//! Area costs and exclusions, for one query or one kind of agent.

use std::sync::LazyLock;

use navquery::{AreaId, Filter};

use crate::error::{NqResult, guard};
use crate::pointer::required;

/// Overrides area costs and excludes areas. Wherever one is asked for, NULL means no overrides.
#[derive(Debug, Default)]
pub struct NqFilter(pub(crate) Filter);

pub(crate) fn or_default(filter: Option<&NqFilter>) -> &Filter {
    static DEFAULT: LazyLock<Filter> = LazyLock::new(Filter::default);
    filter.map_or(&DEFAULT, |filter| &filter.0)
}

/// A filter that allows every area at the mesh's own cost.
#[unsafe(no_mangle)]
pub extern "C" fn nq_filter_new() -> Box<NqFilter> {
    Box::default()
}

/// Frees a filter, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_filter_free(filter: Option<Box<NqFilter>>) {
    drop(filter);
}

/// Sets an area's cost for each unit of length. It must be above 0 and at most 1e18.
#[unsafe(no_mangle)]
pub extern "C" fn nq_filter_set_cost(filter: Option<&mut NqFilter>, area: u16, cost: f32) -> NqResult {
    guard(|| {
        required(filter, "filter")?.0.set_cost(AreaId(area), cost)?;
        Ok(())
    })
}

/// Keeps queries out of an area and off its links, or lets them back in.
#[unsafe(no_mangle)]
pub extern "C" fn nq_filter_set_excluded(
    filter: Option<&mut NqFilter>,
    area: u16,
    excluded: bool,
) -> NqResult {
    guard(|| {
        let set = if excluded { Filter::exclude } else { Filter::include };
        set(&mut required(filter, "filter")?.0, AreaId(area));
        Ok(())
    })
}
