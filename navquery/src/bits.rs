//! Tests many items before acting on any, which keeps branches that no processor could predict out of the tests.

/// How many items one mask covers.
pub(crate) const BITS: usize = u64::BITS as usize;

/// A bit for each of up to [`BITS`] items, set where it passes the test.
#[inline(always)]
pub(crate) fn mask_of<T>(items: &[T], mut test: impl FnMut(&T) -> bool) -> u64 {
    items.iter().rev().fold(0, |mask, item| 2 * mask + u64::from(test(item)))
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}
