//! AVX2: four lanes.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::BLOCK;
use super::gather::{Shuffle, by_table};
use super::simd::{Simd, lane_operations, operations};
use super::x86::{self, NIBBLE_BITS, PACK_FOURS, REVERSE_LANES};

cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "pclmulqdq", "popcnt");

pub(super) fn is_supported() -> bool {
    features::get()
}

#[target_feature(enable = "avx2,bmi1,bmi2,pclmulqdq,popcnt")]
pub(crate) fn run<T>(work: impl FnOnce(Avx2) -> T) -> T {
    work(Avx2(()))
}

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

type V = __m256i;

impl Avx2 {
    operations! {
        fn is_in(a: V, set: [u8; 32]) -> V {
            _mm256_cmpeq_epi8(a, _mm256_shuffle_epi8(transmute::<[u8; 32], V>(set), a))
        }
        fn halves(block: &[u8; BLOCK]) -> [V; 2] { transmute::<[u8; BLOCK], [V; 2]>(*block) }
        fn shuffle(bytes: [u8; 16], shuffle: &Shuffle) -> [i64; 4] {
            let twice = _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(bytes));
            transmute::<V, [i64; 4]>(_mm256_shuffle_epi8(twice, transmute::<[u8; 32], V>(shuffle.0)))
        }
        fn bits(low: V, high: V) -> u64 {
            u64::from(_mm256_movemask_epi8(low) as u32)
                | u64::from(_mm256_movemask_epi8(high) as u32) << 32
        }
    }
}

// SAFETY: only `run`, which needs the features, makes an `Avx2`. `by_table` fills a slot for
// every end.
unsafe impl Simd<4> for Avx2 {
    type Vector = V;

    operations! {
        fn load(lanes: [i64; 4]) -> V { transmute::<[i64; 4], V>(lanes) }
        fn lanes(vector: V) -> [i64; 4] { transmute::<V, [i64; 4]>(vector) }
        fn add(a: V, b: V) -> V { _mm256_add_epi64(a, b) }
        fn sub(a: V, b: V) -> V { _mm256_sub_epi64(a, b) }
        fn and(a: V, b: V) -> V { _mm256_and_si256(a, b) }
        fn or(a: V, b: V) -> V { _mm256_or_si256(a, b) }
        fn xor(a: V, b: V) -> V { _mm256_xor_si256(a, b) }
        fn and_not(a: V, b: V) -> V { _mm256_andnot_si256(b, a) }
        fn shift_left(a: V, counts: V) -> V { _mm256_sllv_epi64(a, counts) }
        fn shift_right(a: V, counts: V) -> V { _mm256_srlv_epi64(a, counts) }
        fn lane_bits(mask: V) -> u64 { _mm256_movemask_pd(_mm256_castsi256_pd(mask)) as u64 }
        fn equals(a: V, byte: u8) -> V { _mm256_cmpeq_epi8(a, _mm256_set1_epi8(byte as i8)) }
        fn reverse_bytes(a: V) -> V {
            _mm256_shuffle_epi8(a, transmute::<[[u64; 2]; 2], V>([REVERSE_LANES; 2]))
        }
        fn widen(offsets: &[u16]) -> V {
            let offsets = transmute::<[u16; 4], i64>(offsets.first_chunk().copied().unwrap_or_default());
            _mm256_cvtepu16_epi64(_mm_cvtsi64_si128(offsets))
        }
        fn narrow(a: V) -> [u16; 4] {
            let low_halves = _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0));
            let words = _mm_shuffle_epi8(_mm256_castsi256_si128(low_halves), _mm_set1_epi64x(0x0D0C_0908_0504_0100));
            transmute::<i64, [u16; 4]>(_mm_cvtsi128_si64(words))
        }
        fn count_ones(a: V) -> V {
            let (table, low) = (transmute::<[[u64; 2]; 2], V>([NIBBLE_BITS; 2]), _mm256_set1_epi8(15));
            let lows = _mm256_shuffle_epi8(table, _mm256_and_si256(a, low));
            let highs = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16::<4>(a), low));
            _mm256_sad_epu8(_mm256_add_epi8(lows, highs), _mm256_setzero_si256())
        }
        fn count_masked_bits(byte_mask: V) -> V {
            _mm256_sad_epu8(_mm256_and_si256(byte_mask, _mm256_set1_epi8(8)), _mm256_setzero_si256())
        }
        fn running_parity(mask: u64) -> u64 { x86::running_parity(mask) }
        fn prefetch(address: *const u8) -> () { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        fn mul_low(a: V, b: V) -> V { _mm256_mul_epu32(a, b) }
        fn greater(a: V, b: V) -> V { _mm256_cmpgt_epi64(a, b) }
        fn is_zero(a: V) -> V { _mm256_cmpeq_epi64(a, _mm256_setzero_si256()) }
        fn any(a: V) -> bool { _mm256_testz_si256(a, a) == 0 }
        fn blend(mask: V, if_set: V, if_clear: V) -> V { _mm256_blendv_epi8(if_clear, if_set, mask) }
        fn non_digits(a: V) -> V {
            // The addition moves the digits to the top of the signed range.
            let moved = _mm256_add_epi8(a, _mm256_set1_epi8(i8::MAX - b'9' as i8));
            _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MAX - 9), moved)
        }
        fn decimal(digits: V) -> V {
            let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
            let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
            let packed = _mm256_shuffle_epi8(fours, transmute::<[[u64; 2]; 2], V>([PACK_FOURS; 2]));
            _mm256_madd_epi16(packed, _mm256_set1_epi32(10_000 << 16 | 1))
        }
    }

    lane_operations! {
        fn add_of(a, b) {
            16 => _mm256_add_epi16(a, b),
            32 => _mm256_add_epi32(a, b),
            64 => _mm256_add_epi64(a, b),
        }
        fn sub_of(a, b) {
            16 => _mm256_sub_epi16(a, b),
            32 => _mm256_sub_epi32(a, b),
            64 => _mm256_sub_epi64(a, b),
        }
        fn min_of(a, b) {
            16 => _mm256_min_epi16(a, b),
            32 => _mm256_min_epi32(a, b),
            64 => _mm256_blendv_epi8(a, b, _mm256_cmpgt_epi64(a, b)),
        }
        fn max_of(a, b) {
            16 => _mm256_max_epi16(a, b),
            32 => _mm256_max_epi32(a, b),
            64 => _mm256_blendv_epi8(b, a, _mm256_cmpgt_epi64(a, b)),
        }
        fn greater_of(a, b) {
            16 => _mm256_cmpgt_epi16(a, b),
            32 => _mm256_cmpgt_epi32(a, b),
            64 => _mm256_cmpgt_epi64(a, b),
        }
        fn zip_low(a, b) {
            16 => _mm256_unpacklo_epi16(a, b),
            32 => _mm256_unpacklo_epi32(a, b),
            64 => _mm256_unpacklo_epi64(a, b),
        }
        fn zip_high(a, b) {
            16 => _mm256_unpackhi_epi16(a, b),
            32 => _mm256_unpackhi_epi32(a, b),
            64 => _mm256_unpackhi_epi64(a, b),
        }
    }

    #[inline(always)]
    unsafe fn load_granules(self, first: *const u8, stride: usize) -> V {
        // SAFETY: `self` proves that the CPU has the instructions, and the caller vouches for the bytes.
        unsafe { _mm256_loadu2_m128i(first.add(stride).cast(), first.cast()) }
    }

    #[inline(always)]
    fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64 {
        let ([low, high], mut found) = (self.halves(block), [self.splat(0); 2]);
        // One look-up finds any ASCII bytes that differ in their low four bits. Such sets are constants, so the
        // compiler makes the table.
        let mut set = [0x80_u8; 32];
        for byte in bytes {
            let slot = usize::from(byte % 16);
            if COUNT > 2 && byte.is_ascii() && !set[slot].is_ascii() {
                (set[slot], set[slot + 16]) = (byte, byte);
            } else {
                found = [
                    self.or(found[0], self.equals(low, byte)),
                    self.or(found[1], self.equals(high, byte)),
                ];
            }
        }
        if COUNT > 2 {
            found =
                [self.or(found[0], self.is_in(low, set)), self.or(found[1], self.is_in(high, set))];
        }
        self.bits(found[0], found[1])
    }

    #[inline(always)]
    fn find_digits(self, block: &[u8; BLOCK]) -> u64 {
        let [low, high] = self.halves(block);
        !self.bits(self.non_digits(low), self.non_digits(high))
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
