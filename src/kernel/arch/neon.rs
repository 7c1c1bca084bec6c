//! NEON: two lanes. Every target that compiles this file has it.

use core::arch::aarch64::*;
use core::mem::transmute;

use super::BLOCK;
use super::gather::{Shuffle, by_table};
use super::simd::{Simd, lane_operations, operations};

pub(crate) fn run<T>(work: impl FnOnce(Neon) -> T) -> T {
    work(Neon(()))
}

#[derive(Clone, Copy)]
pub(crate) struct Neon(());

type V = int64x2_t;
/// A block, with byte `4 * i + k` in lane `i` of vector `k`.
type Quarters = [uint8x16_t; 4];

impl Neon {
    operations! {
        fn digits(a: uint8x16_t) -> uint8x16_t { vcleq_u8(vsubq_u8(a, vdupq_n_u8(b'0')), vdupq_n_u8(9)) }
        fn no_bytes() -> uint8x16_t { vdupq_n_u8(0) }
        fn or_equal(found: uint8x16_t, a: uint8x16_t, byte: u8) -> uint8x16_t {
            vorrq_u8(found, vceqq_u8(a, vdupq_n_u8(byte)))
        }
        fn shuffle(bytes: [u8; 16], shuffle: &Shuffle) -> [i64; 4] {
            let bytes = transmute::<[u8; 16], uint8x16_t>(bytes);
            let [low, high] = transmute::<[u8; 32], [uint8x16_t; 2]>(shuffle.0);
            transmute::<[uint8x16_t; 2], [i64; 4]>([vqtbl1q_u8(bytes, low), vqtbl1q_u8(bytes, high)])
        }
        fn shift(a: V, counts: V, signed_counts: V) -> V {
            // The instruction reads only a count's lowest byte, so larger ones are masked.
            let in_range = vcltq_u64(vreinterpretq_u64_s64(counts), vdupq_n_u64(64));
            vreinterpretq_s64_u64(vandq_u64(vshlq_u64(vreinterpretq_u64_s64(a), signed_counts), in_range))
        }
        fn bits(masks: Quarters) -> u64 {
            // Each lane collects its four bits in both nibbles; narrowing keeps one nibble of each.
            let [a, b, c, d] = masks;
            let nibbles = vsriq_n_u8::<2>(vsriq_n_u8::<1>(d, c), vsriq_n_u8::<1>(b, a));
            let doubled = vreinterpretq_u16_u8(vsriq_n_u8::<4>(nibbles, nibbles));
            vget_lane_u64::<0>(vreinterpret_u64_u8(vshrn_n_u16::<4>(doubled)))
        }
    }

    #[inline(always)]
    fn quarters(self, block: &[u8; BLOCK]) -> Quarters {
        // SAFETY: the target has NEON, and the load reads exactly the 64 bytes of `block`.
        let uint8x16x4_t(a, b, c, d) = unsafe { vld4q_u8(block.as_ptr()) };
        [a, b, c, d]
    }
}

// SAFETY: the target has NEON. `by_table` fills a slot for every end.
unsafe impl Simd<2> for Neon {
    type Vector = V;

    operations! {
        fn load(lanes: [i64; 2]) -> V { transmute::<[i64; 2], V>(lanes) }
        fn lanes(vector: V) -> [i64; 2] { transmute::<V, [i64; 2]>(vector) }
        fn add(a: V, b: V) -> V { vaddq_s64(a, b) }
        fn sub(a: V, b: V) -> V { vsubq_s64(a, b) }
        fn and(a: V, b: V) -> V { vandq_s64(a, b) }
        fn or(a: V, b: V) -> V { vorrq_s64(a, b) }
        fn xor(a: V, b: V) -> V { veorq_s64(a, b) }
        fn and_not(a: V, b: V) -> V { vbicq_s64(a, b) }
        fn lane_bits(mask: V) -> u64 {
            vaddvq_s64(vandq_s64(mask, transmute::<[i64; 2], V>([1, 2]))).cast_unsigned()
        }
        fn mul_low(a: V, b: V) -> V {
            let (a, b) = (vreinterpretq_u64_s64(a), vreinterpretq_u64_s64(b));
            vreinterpretq_s64_u64(vmull_u32(vmovn_u64(a), vmovn_u64(b)))
        }
        fn greater(a: V, b: V) -> V { vreinterpretq_s64_u64(vcgtq_s64(a, b)) }
        fn is_zero(a: V) -> V { vreinterpretq_s64_u64(vceqzq_s64(a)) }
        fn non_digits(a: V) -> V {
            let from_zero = vsubq_u8(vreinterpretq_u8_s64(a), vdupq_n_u8(b'0'));
            vreinterpretq_s64_u8(vcgtq_u8(from_zero, vdupq_n_u8(9)))
        }
        fn equals(a: V, byte: u8) -> V {
            vreinterpretq_s64_u8(vceqq_u8(vreinterpretq_u8_s64(a), vdupq_n_u8(byte)))
        }
        fn reverse_bytes(a: V) -> V { vreinterpretq_s64_u8(vrev64q_u8(vreinterpretq_u8_s64(a))) }
        fn count_ones(a: V) -> V {
            let counts = vcntq_u8(vreinterpretq_u8_s64(a));
            vreinterpretq_s64_u64(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(counts))))
        }
        fn decimal(digits: V) -> V {
            let tens = vreinterpretq_u8_u16(vdupq_n_u16(10 << 8 | 1));
            let pairs = vpaddlq_u8(vmulq_u8(vreinterpretq_u8_s64(digits), tens));
            let hundreds = vreinterpretq_u16_u32(vdupq_n_u32(100 << 16 | 1));
            let fours = vpaddlq_u16(vmulq_u16(pairs, hundreds));
            let myriads = vreinterpretq_u32_u64(vdupq_n_u64(10_000 << 32 | 1));
            vreinterpretq_s64_u64(vpaddlq_u32(vmulq_u32(fours, myriads)))
        }
    }

    lane_operations! {
        fn add_of(a, b) { 16 => vaddq_s16(a, b), 32 => vaddq_s32(a, b), 64 => vaddq_s64(a, b), }
        fn sub_of(a, b) { 16 => vsubq_s16(a, b), 32 => vsubq_s32(a, b), 64 => vsubq_s64(a, b), }
        fn min_of(a, b) {
            16 => vminq_s16(a, b),
            32 => vminq_s32(a, b),
            64 => vbslq_s64(vcgtq_s64(a, b), b, a),
        }
        fn max_of(a, b) {
            16 => vmaxq_s16(a, b),
            32 => vmaxq_s32(a, b),
            64 => vbslq_s64(vcgtq_s64(a, b), a, b),
        }
        fn greater_of(a, b) { 16 => vcgtq_s16(a, b), 32 => vcgtq_s32(a, b), 64 => vcgtq_s64(a, b), }
        fn zip_low(a, b) { 16 => vzip1q_s16(a, b), 32 => vzip1q_s32(a, b), 64 => vzip1q_s64(a, b), }
        fn zip_high(a, b) { 16 => vzip2q_s16(a, b), 32 => vzip2q_s32(a, b), 64 => vzip2q_s64(a, b), }
    }

    #[inline(always)]
    unsafe fn load_granules(self, first: *const u8, _stride: usize) -> V {
        // SAFETY: the target has NEON, and the caller vouches for the bytes.
        unsafe { vreinterpretq_s64_u8(vld1q_u8(first)) }
    }

    #[inline(always)]
    fn shift_left(self, a: V, counts: V) -> V {
        self.shift(a, counts, counts)
    }

    #[inline(always)]
    fn shift_right(self, a: V, counts: V) -> V {
        self.shift(a, counts, self.sub(self.splat(0), counts))
    }

    #[inline(always)]
    fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64 {
        let among = |quarter| {
            bytes.iter().fold(self.no_bytes(), |found, &byte| self.or_equal(found, quarter, byte))
        };
        self.bits(self.quarters(block).map(among))
    }

    #[inline(always)]
    fn find_digits(self, block: &[u8; BLOCK]) -> u64 {
        self.bits(self.quarters(block).map(|bytes| self.digits(bytes)))
    }

    #[inline(always)]
    unsafe fn gather<const WORDS: usize>(
        self,
        block: *const u8,
        ends: u64,
        _most: usize,
        planes: [*mut i64; WORDS],
    ) {
        // SAFETY: the caller's contract is the same.
        unsafe {
            by_table(
                block,
                ends,
                planes,
                #[inline(always)]
                |bytes, shuffle| self.shuffle(bytes, shuffle),
            )
        }
    }
}
