//! Series that are rich in ties, extremes and the shapes that defeat a shortcut.

use fastrand::Rng;
use proptest::prelude::*;

pub fn short() -> impl Strategy<Value = Vec<i64>> {
    let extreme =
        prop::sample::select(&[i64::MIN, i64::MIN + 1, -1, 0, 1, i64::MAX - 1, i64::MAX][..]);
    prop_oneof![
        prop::collection::vec(-3..=3_i64, 0..24),
        prop::collection::vec(-1000..=1000_i64, 0..24),
        prop::collection::vec(prop_oneof![extreme, any::<i64>()], 0..24),
        // Prices, for the fall in percent. The last have equal and nearly equal ratios near 2⁶³.
        prop::collection::vec(0..=12_i64, 0..24),
        prop::collection::vec(prop_oneof![1..=1000_i64, 1..=i64::MAX], 0..24),
        prop::collection::vec(i64::MAX - 5..=i64::MAX, 0..24),
        prop::collection::vec((1..=8_i64, -1..=1_i64), 0..24).prop_map(|pairs| {
            pairs.into_iter().map(|(eighths, off)| eighths * (i64::MAX / 8) + off).collect()
        }),
    ]
}

/// Several batches long, in stretches of different shapes.
pub fn long() -> impl Strategy<Value = Vec<i64>> {
    any::<u64>().prop_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let (mut values, mut last) = (Vec::new(), 0_i64);
        let scale = 1_i64 << rng.choice([1, 2, 10, 30, 53, 54, 55, 62]).unwrap();
        for _ in 0..rng.usize(1..8) {
            let (shape, tooth) = (rng.u8(0..9), rng.i64(2..20));
            for index in 0..rng.choice([1, 3, 20, 300, 700]).unwrap() {
                last = match shape {
                    0 => rng.i64(-scale..=scale),
                    1 => rng.i64(..),
                    2 => last.wrapping_add(rng.i64(-scale..=scale)),
                    3 => last.wrapping_add(rng.i64(1..=scale)),
                    4 => last.wrapping_sub(rng.i64(1..=scale)),
                    5 => last.wrapping_add(if rng.i64(0..tooth) == 0 {
                        -scale
                    } else {
                        rng.i64(1..4)
                    }),
                    6 => (index % tooth).wrapping_mul(scale),
                    7 => [scale, -scale][index as usize % 2],
                    _ => [i64::MAX, i64::MIN][index as usize % 2] ^ rng.i64(0..scale),
                };
                values.push(last);
            }
        }
        // The fall in percent needs prices: some reach 0, and some stay far above it.
        if rng.bool() {
            let lowest = values.iter().copied().min().unwrap_or(0);
            let floor = rng.choice([0, 1, scale, scale.saturating_mul(1000) / 2]).unwrap();
            for value in &mut values {
                *value = floor.saturating_add_unsigned(value.abs_diff(lowest));
            }
        }
        values
    })
}

pub fn tolerances() -> impl Strategy<Value = u64> {
    let ends = prop::sample::select(&[(1 << 63) - 1, 1 << 63, u64::MAX - 1, u64::MAX][..]);
    prop_oneof![
        0..4_u64,
        0..1500_u64,
        ends,
        (any::<u64>(), 0..64).prop_map(|(bits, shift)| bits >> shift)
    ]
}
