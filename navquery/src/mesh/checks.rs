//! The ranges of the values that a mesh is made from.

use crate::{
    Link, MAX_COORDINATE, MeshError,
    error::{in_range, is_cost},
};

pub(super) const LENGTH: &str = "from 0 to 1e12";

pub(super) fn is_length(value: f32) -> bool {
    (0.0..=MAX_COORDINATE).contains(&value)
}

/// Checks a link for a mesh with so many areas.
pub(super) fn check_link(link: &Link, count: usize) -> Result<(), MeshError> {
    let Link { name, from, to, cost, area, width, .. } = link;
    MeshError::require(is_length(*width), format_args!("the width of link {name:?}"), width, LENGTH)?;
    for &end in [from, to] {
        MeshError::require(in_range(end), format_args!("an end of link {name:?}"), end, "within 1e12")?;
    }
    let cost = cost.unwrap_or_default();
    let is_valid = cost == 0.0 || is_cost(cost);
    MeshError::require(is_valid, format_args!("the cost of link {name:?}"), cost, "from 0 to 1e18")?;
    let name = format_args!("the area of link {name:?}");
    MeshError::require(area.index() < count, name, area.0, "one of the mesh's areas")
}
