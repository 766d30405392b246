//! Parts a mesh into bands of height within which hardly any floor hides another.
//!
//! Wherever one floor lies over another, a cut is wanted somewhere between them. The cut that parts the most such
//! pairs is made first, and so on.
//!
//! ```text
//!     ________      roof
//!   - - - - - - -   cut
//!     ____          upper floor
//!   - - - \ - - -   cut, close under it, so that the stairs go with the floor below
//!   _______\_____   ground
//! ```

use std::ops::RangeInclusive;

use glam::Vec3;

use super::view::View;

/// Four by four still leaves each picture large enough to read.
const MOST_STOREYS: usize = 16;
/// A cut that would uncover less than this share of the ground is not worth a picture.
const LEAST_SHARE: f32 = 0.003;
/// Along the longer side of the grid on which floors are compared.
const PIXELS: u32 = 192;

/// The bands from the lowest up, which together are `heights`, and the share of the ground that stays hidden.
pub(super) fn storeys(
    triangles: impl Iterator<Item = [Vec3; 3]>,
    bounds: [Vec3; 2],
    heights: &RangeInclusive<f32>,
    agent_height: f32,
) -> (Vec<RangeInclusive<f32>>, f32) {
    let mut floors = Vec::new();
    if let Some(view) = View::new(bounds, PIXELS) {
        triangles.for_each(|triangle| view.cover(triangle, |sample, height| floors.push((sample, height))));
    }
    floors.retain(|(_, height)| heights.contains(height));
    floors.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let margin = agent_height / 4.0;
    let stacked =
        floors.array_windows().filter(|[under, over]| under.0 == over.0 && over.1 - under.1 > 2.0 * margin);
    let mut gaps: Vec<_> = stacked.map(|[under, over]| under.1 + margin / 2.0..=over.1 - margin).collect();

    let mut cuts = vec![*heights.start(), *heights.end()];
    while let Some((cut, parted)) = best_cut(&gaps)
        && parted as f32 >= LEAST_SHARE * floors.len() as f32
        && cuts.len() <= MOST_STOREYS
    {
        cuts.push(cut);
        gaps.retain(|gap| !gap.contains(&cut));
    }
    cuts.sort_by(f32::total_cmp);
    (
        cuts.array_windows().map(|&[low, high]| low..=high).collect(),
        gaps.len() as f32 / floors.len().max(1) as f32,
    )
}

/// The height that lies in the most gaps, and in how many.
fn best_cut(gaps: &[RangeInclusive<f32>]) -> Option<(f32, usize)> {
    let [starts, ends] = [RangeInclusive::start, RangeInclusive::end].map(|end| {
        let mut all: Vec<f32> = gaps.iter().map(|gap| *end(gap)).collect();
        all.sort_by(f32::total_cmp);
        all
    });
    let count = |(passed, &end): (usize, &f32)| (end, starts.partition_point(|&start| start <= end) - passed);
    ends.iter().enumerate().map(count).max_by_key(|&(_, parted)| parted)
}
