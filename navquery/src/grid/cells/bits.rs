//! A bit array that can be read a word at a time from any bit.

/// A fixed number of bits, lowest first.
#[derive(Clone, PartialEq)]
pub(crate) struct Bits {
    bytes: Vec<u8>,
}

impl Bits {
    /// How many bits of a [`window`](Self::window) can be relied on.
    pub(crate) const WINDOW: u32 = 56;

    pub(crate) fn zeros(count: usize) -> Self {
        // Spare bytes let a window start at the last bit.
        Self { bytes: vec![0; count / 8 + 9] }
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> bool {
        self.bytes[index as usize / 8] >> (index % 8) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, index: u32, value: bool) {
        let byte = &mut self.bytes[index as usize / 8];
        *byte = *byte & !(1 << (index % 8)) | u8::from(value) << (index % 8);
    }

    /// The bits from `index` on, with that one lowest.
    #[inline]
    pub(crate) fn window(&self, index: u32) -> u64 {
        let first = index as usize / 8;
        let word = self.bytes[first..first + 8].try_into().expect("the slice is eight bytes long");
        u64::from_le_bytes(word) >> (index % 8)
    }

    /// Sets those of the eight bits from `start` on that are set in `eight`.
    #[inline]
    pub(crate) fn include(&mut self, start: u32, eight: u8) {
        let [low, high] = (u16::from(eight) << (start % 8)).to_le_bytes();
        self.bytes[start as usize / 8] |= low;
        self.bytes[start as usize / 8 + 1] |= high;
    }

    /// How many bits from `start` on equal `value`, counting no further than `limit`.
    pub(crate) fn run_length(&self, start: u32, value: bool, limit: u32) -> u32 {
        let mut length = 0;
        while length < limit {
            let window = self.window(start + length);
            let run = if value { window.trailing_ones() } else { window.trailing_zeros() };
            length += run.min(Self::WINDOW);
            if run < Self::WINDOW {
                break;
            }
        }
        length.min(limit)
    }

    pub(crate) fn count_ones(&self) -> u32 {
        self.bytes.iter().map(|byte| byte.count_ones()).sum()
    }
}
