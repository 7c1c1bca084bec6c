//! The series that the machines race on. Most are awkward on purpose: a loop with branches is at its
//! fastest when it can predict them.

use fastrand::Rng;

pub struct Series {
    pub name: &'static str,
    /// Whether it needs all 64 bits. Its samples are then its top bits, rather than its lowest.
    pub is_wide: bool,
    /// The value at an index, given the one before it.
    next: fn(&mut Rng, i64, i64) -> i64,
}

const fn narrow(name: &'static str, next: fn(&mut Rng, i64, i64) -> i64) -> Series {
    Series { name, is_wide: false, next }
}

const fn wide(name: &'static str, next: fn(&mut Rng, i64, i64) -> i64) -> Series {
    Series { name, is_wide: true, next }
}

/// The step of a series that climbs through half of `i64` in a million values.
const GIANT_STEP: i64 = 1 << 43;

pub static ALL: [Series; 16] = [
    narrow("a walk", |rng, _, last| last + rng.i64(-5..=5)),
    narrow("noise", |rng, _, _| rng.i64(-2000..=2000)),
    narrow("a noisy rise", |rng, _, last| last + rng.i64(-4..=6)),
    narrow("a noisy fall", |rng, _, last| last + rng.i64(-6..=4)),
    narrow("a wave", |rng, at, _| (3000.0 * (at as f64 / 500.0).sin()) as i64 + rng.i64(-4..=4)),
    narrow(
        "level stretches",
        |rng, _, last| if rng.u32(..700) == 0 { rng.i64(0..99) } else { last },
    ),
    narrow("a saw", |_, at, _| at % 24 * 7 - 80),
    narrow("a falling zigzag", |_, at, _| at % 3 * 5 - at),
    narrow("a rising zigzag", |_, at, _| at % 2 * 4 + at),
    narrow("a steady rise", |_, at, _| 2 * at),
    narrow("a steady fall", |_, at, _| -2 * at),
    wide("noise at both ends of `i64`", |rng, at, _| {
        [i64::MIN, i64::MAX][at as usize % 2] ^ rng.i64(0..999)
    }),
    wide("a saw across `i64`", |_, at, _| (at % 16 - 8) << 60),
    wide("a giant steady rise", |_, at, _| i64::MIN + at * GIANT_STEP),
    wide("giant stairs with dips", |_, at, _| at / 2 * GIANT_STEP - at % 2),
    wide("a giant falling zigzag", |_, at, _| (at % 3 * 5 - at) * GIANT_STEP),
];

/// Series that stay above 0, for the fall in percent.
pub static PRICES: [Series; 6] = [
    narrow("a walk", |rng, at, last| if at == 0 { 1 << 20 } else { last + rng.i64(-5..=5) }),
    narrow("noise", |rng, _, _| rng.i64(1000..=5000)),
    narrow("a noisy rise", |rng, _, last| last.max(1000) + rng.i64(-4..=6)),
    narrow("a steady rise", |_, at, _| 1 + at),
    narrow("a steady fall", |_, at, _| (1 << 21) - at),
    // Each segment has a new peak, and a fall nearly as steep as the steepest.
    wide("noisy growth", |rng, at, _| {
        (1e9 * (at as f64 / 1e5).exp() * (1.0 + rng.f64() / 100.0)) as i64
    }),
];

impl Series {
    pub fn values(&self, count: usize) -> Vec<i64> {
        let (mut rng, mut value) = (Rng::with_seed(1), 0);
        let next = |at| {
            value = (self.next)(&mut rng, at, value);
            value
        };
        (0..count as i64).map(next).collect()
    }
}
