//! Where tiles lie, and which of them a box meets.

use super::{NavMesh, PolygonRef};
use crate::{TileKey, plan::Bounds};

/// Where the tiles numbered `index` begin along an axis. Bakers put border vertices exactly here.
pub(crate) fn border(index: i64, tile_size: f32) -> f32 {
    index as f32 * tile_size
}

/// The least and greatest keys of the tiles that a box may touch.
pub(crate) fn key_range(bounds: &Bounds, tile_size: Option<f32>) -> (TileKey, TileKey) {
    let Some(size) = tile_size else { return Default::default() };
    // The margin covers the rounding of `border`, and takes in both tiles at a border.
    let index = |coordinate: f32, outward: f64| {
        let tiles = f64::from(coordinate) / f64::from(size);
        let widened = tiles + outward * (tiles.abs() + 1.0) * 3e-7; // Between two and three of `f32`'s steps.
        // This is `floor`, which would be a call on the oldest processors.
        (widened as i32).saturating_sub(i32::from(widened < f64::from(widened as i32)))
    };
    (
        TileKey::new(index(bounds.min.x, -1.0), index(bounds.min.z, -1.0)),
        TileKey::new(index(bounds.max.x, 1.0), index(bounds.max.z, 1.0)),
    )
}

/// Visits the entries of a map whose keys lie in a rectangle, in time that the map's size bounds.
pub(crate) fn for_each_between<T>(
    map: &std::collections::BTreeMap<TileKey, T>,
    (least, greatest): (TileKey, TileKey),
    mut visit: impl FnMut(&T),
) {
    if least == greatest {
        return map.get(&least).into_iter().for_each(visit);
    }
    let mut from = least;
    'columns: while from <= greatest {
        for (key, value) in map.range(from..) {
            if key.x > greatest.x {
                return;
            } else if key.z < least.z {
                from = TileKey::new(key.x, least.z);
                continue 'columns;
            } else if key.z <= greatest.z {
                visit(value);
            } else if key.x < greatest.x {
                from = TileKey::new(key.x + 1, least.z);
                continue 'columns;
            } else {
                return;
            }
        }
        return;
    }
}

impl NavMesh {
    /// Visits the slot of each tile, or part of one, whose extent a box in the Y-up frame touches.
    pub(crate) fn for_each_slot_in(&self, bounds: &Bounds, mut visit: impl FnMut(u32)) {
        for_each_between(&self.slot_of, key_range(bounds, self.tile_size()), |&slot| {
            self.for_each_part_in(slot, bounds, &mut visit)
        });
    }

    /// Visits each polygon whose bounds meet a box in the Y-up frame.
    pub(crate) fn for_each_polygon_in(&self, bounds: &Bounds, mut visit: impl FnMut(PolygonRef)) {
        self.for_each_slot_in(bounds, |slot| {
            self.stitched(slot).tile.lookup.for_each_in(bounds, |index| visit(PolygonRef { slot, index }));
        });
    }
}
