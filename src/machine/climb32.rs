//! The tolerant climb and the fall for small chips: 32-bit values, and no merging.
//!
//! Both follow the largest fall of unsigned *keys*. A value's key is its bits with some of them
//! flipped, which keeps every distance: a fall's keys go down as the values do, and a climb's go
//! down as the values go up.
//!
//! Invariant: `peak` is the best start for a fall of keys that is still going, `low` the lowest key
//! since it, and `best` the largest fall so far. No key is below 0, so the first one always replaces
//! the peak of an all-zero machine.

const CLIMB_FLIP: u32 = 0x7FFF_FFFF;
const FALL_FLIP: u32 = 0x8000_0000;

/// What [`Climb32`] and [`Fall32`] answer: an [`Answer`](super::Answer), and where it began.
///
/// Positions and lengths wrap modulo 2³². So test `value`, not `len`, for an empty span: if it is 0,
/// so are the other fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Answer32 {
    /// The size of the climb or the fall.
    pub value: u32,
    /// The position of the span's first value, counted from 0.
    pub start: u32,
    /// How many values the span has.
    pub len: u32,
    /// The value at `start`.
    pub first: i32,
}

/// A fall of `size` from the key `peak`, over the positions `start..end`. It is kept like this,
/// and not as an answer, because `push` runs far more often than `answer`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
struct Span {
    size: u32,
    peak: u32,
    start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    fn answer(self, flip: u32) -> Answer32 {
        let Self { size, peak, start, end } = self;
        if size == 0 {
            return Answer32::default();
        }
        Answer32 { value: size, start, len: end.wrapping_sub(start), first: (peak ^ flip) as i32 }
    }
}

/// C programs store these bytes, so the order of the fields never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
struct FallOfKeys {
    tolerance: u32,
    count: u32,
    peak: u32,
    peak_at: u32,
    low: u32,
    best: Span,
}

impl FallOfKeys {
    const fn new(tolerance: u32) -> Self {
        let best = Span { size: 0, peak: 0, start: 0, end: 0 };
        Self { tolerance, count: 0, peak: 0, peak_at: 0, low: 0, best }
    }

    #[inline(always)]
    fn push(&mut self, key: u32) {
        let at = self.count;
        self.count = at.wrapping_add(1);
        if key < self.low {
            self.low = key;
            if self.current().size > self.best.size {
                self.best = self.current();
            }
        } else if key >= self.peak || key - self.low > self.tolerance {
            (self.peak, self.peak_at, self.low) = (key, at, key);
        }
    }

    #[inline(always)]
    fn current(&self) -> Span {
        let size = self.peak.wrapping_sub(self.low);
        Span { size, peak: self.peak, start: self.peak_at, end: self.count }
    }

    fn to_bytes(self) -> [u8; 36] {
        let Self { tolerance, count, peak, peak_at, low, best } = self;
        let words =
            [tolerance, count, peak, peak_at, low, best.size, best.peak, best.start, best.end];
        core::array::from_fn(|index| words[index / 4].to_le_bytes()[index % 4])
    }

    fn from_bytes(bytes: &[u8; 36]) -> Self {
        let [tolerance, count, peak, peak_at, low, size, best_peak, start, end] =
            core::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]));
        let best = Span { size, peak: best_peak, start, end };
        Self { tolerance, count, peak, peak_at, low, best }
    }
}

/// [`TolerantUspon`](super::TolerantUspon) for `i32` values, in 36 bytes and without merging.
///
/// It gives the same answers, but positions wrap, so it can run for ever. `Default` has tolerance 0.
///
/// ```
/// use dripfeed::{Answer32, Climb32};
///
/// let mut climb = Climb32::new(1);
/// climb.extend([130, 100, 120, 119, 160]);
/// assert_eq!(climb.answer(), Answer32 { value: 60, start: 1, len: 4, first: 100 });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(transparent)]
pub struct Climb32(FallOfKeys);

/// [`Fall`](super::Fall) for `i32` values: the mirror image of [`Climb32`].
///
/// ```
/// use dripfeed::{Answer32, Fall32};
///
/// let mut sag = Fall32::new(u32::MAX);
/// sag.extend([3690, 3700, 3410, 3650]);
/// assert_eq!(sag.answer(), Answer32 { value: 290, start: 1, len: 2, first: 3700 });
/// assert_eq!(Fall32::from_bytes(&sag.to_bytes()), sag);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(transparent)]
pub struct Fall32(FallOfKeys);

macro_rules! methods {
    ($machine:ident, $flip:ident) => {
        impl $machine {
            /// An empty machine. With `u32::MAX` it compares any value with any later one.
            pub const fn new(tolerance: u32) -> Self {
                Self(FallOfKeys::new(tolerance))
            }

            /// Takes one value, in constant time.
            pub fn push(&mut self, value: i32) {
                self.0.push(value.cast_unsigned() ^ $flip);
            }

            /// The answer for the values so far.
            pub fn answer(&self) -> Answer32 {
                self.0.best.answer($flip)
            }

            /// The climb or fall that is still going on, from its start to the latest value.
            pub fn current(&self) -> Answer32 {
                self.0.current().answer($flip)
            }

            /// The machine as little-endian words, which every later release reads.
            pub fn to_bytes(&self) -> [u8; 36] {
                self.0.to_bytes()
            }

            /// The reverse of [`to_bytes`](Self::to_bytes). Nothing is checked: any bytes are safe,
            /// but damaged ones, or those of the mirror image, give wrong answers.
            pub fn from_bytes(bytes: &[u8; 36]) -> Self {
                Self(FallOfKeys::from_bytes(bytes))
            }
        }

        impl Extend<i32> for $machine {
            fn extend<I: IntoIterator<Item = i32>>(&mut self, values: I) {
                values.into_iter().for_each(|value| self.push(value));
            }
        }
    };
}

methods!(Climb32, CLIMB_FLIP);
methods!(Fall32, FALL_FLIP);
