//! AVX-512: eight lanes, and tokens gathered eight at a time by a byte permutation.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::simd::{Simd, lane_operations, operations};
use super::x86::{self, PACK_FOURS, REVERSE_LANES};
use super::{BLOCK, LOOKBACK};

cpufeatures::new!(
    features,
    "avx512f",
    "avx512bw",
    "avx512dq",
    "avx512vbmi",
    "avx512vbmi2",
    "avx512vpopcntdq",
    "bmi1",
    "bmi2",
    "pclmulqdq",
    "popcnt"
);

pub(super) fn is_supported() -> bool {
    features::get()
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vbmi,avx512vbmi2,avx512vpopcntdq")]
#[target_feature(enable = "bmi1,bmi2,pclmulqdq,popcnt")]
pub(crate) fn run<T>(work: impl FnOnce(Avx512) -> T) -> T {
    work(Avx512(()))
}

#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

type V = __m512i;

const POSITIONS: V = counting(1, 64);

/// Byte `i` is `i / divisor % modulus`.
const fn counting(divisor: u8, modulus: u8) -> V {
    let mut bytes = [0; 64];
    let mut index = 0;
    while index < 64 {
        bytes[index as usize] = index / divisor % modulus;
        index += 1;
    }
    // SAFETY: the sizes match, and all bits are valid in a vector.
    unsafe { transmute::<[u8; 64], V>(bytes) }
}

impl Avx512 {
    operations! {
        fn bytes(block: &[u8; BLOCK]) -> V { transmute::<[u8; BLOCK], V>(*block) }
        fn matches(a: V, byte: u8) -> u64 { _mm512_cmpeq_epi8_mask(a, _mm512_set1_epi8(byte as i8)) }
        fn digits(a: V) -> u64 {
            let from_zero = _mm512_sub_epi8(a, _mm512_set1_epi8(b'0' as i8));
            _mm512_cmplt_epu8_mask(from_zero, _mm512_set1_epi8(10))
        }
        fn byte_mask(bits: u64) -> V { _mm512_movm_epi8(bits) }
    }
}

// SAFETY: only `run`, which needs the features, makes an `Avx512`. `gather` fills `most` slots or
// more, and there are no more ends than that.
unsafe impl Simd<8> for Avx512 {
    type Vector = V;

    operations! {
        fn load(lanes: [i64; 8]) -> V { transmute::<[i64; 8], V>(lanes) }
        fn lanes(vector: V) -> [i64; 8] { transmute::<V, [i64; 8]>(vector) }
        fn add(a: V, b: V) -> V { _mm512_add_epi64(a, b) }
        fn sub(a: V, b: V) -> V { _mm512_sub_epi64(a, b) }
        fn and(a: V, b: V) -> V { _mm512_and_si512(a, b) }
        fn or(a: V, b: V) -> V { _mm512_or_si512(a, b) }
        fn xor(a: V, b: V) -> V { _mm512_xor_si512(a, b) }
        fn and_not(a: V, b: V) -> V { _mm512_andnot_si512(b, a) }
        fn shift_left(a: V, counts: V) -> V { _mm512_sllv_epi64(a, counts) }
        fn shift_right(a: V, counts: V) -> V { _mm512_srlv_epi64(a, counts) }
        fn lane_bits(mask: V) -> u64 { _mm512_movepi64_mask(mask).into() }
        fn reverse_bytes(a: V) -> V {
            _mm512_shuffle_epi8(a, transmute::<[[u64; 2]; 4], V>([REVERSE_LANES; 4]))
        }
        fn count_ones(a: V) -> V { _mm512_popcnt_epi64(a) }
        fn list_bits(mask: u64, base: u16, slots: &mut [u16; BLOCK]) -> bool {
            // Merge-masked, because the zero-masked form has a false dependency on Zen 4 and 5.
            let positions = _mm512_mask_compress_epi8(POSITIONS, mask, POSITIONS);
            let [low, high] = transmute::<V, [__m256i; 2]>(positions);
            let base = _mm512_set1_epi16(base as i16);
            slots[..32].copy_from_slice(&transmute::<V, [u16; 32]>(_mm512_add_epi16(_mm512_cvtepu8_epi16(low), base)));
            if mask.count_ones() > 32 {
                slots[32..].copy_from_slice(&transmute::<V, [u16; 32]>(_mm512_add_epi16(_mm512_cvtepu8_epi16(high), base)));
            }
            true
        }
        fn widen(offsets: &[u16]) -> V {
            _mm512_cvtepu16_epi64(transmute::<[u16; 8], __m128i>(offsets.first_chunk().copied().unwrap_or_default()))
        }
        fn running_parity(mask: u64) -> u64 { x86::running_parity(mask) }
        fn prefetch(address: *const u8) -> () { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        fn mul_low(a: V, b: V) -> V { _mm512_mul_epu32(a, b) }
        fn greater(a: V, b: V) -> V { _mm512_movm_epi64(_mm512_cmpgt_epi64_mask(a, b)) }
        fn is_zero(a: V) -> V { _mm512_movm_epi64(_mm512_testn_epi64_mask(a, a)) }
        fn any(a: V) -> bool { _mm512_test_epi64_mask(a, a) != 0 }
        fn decimal(digits: V) -> V {
            let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1));
            let fours = _mm512_madd_epi16(pairs, _mm512_set1_epi32(100 << 16 | 1));
            let packed = _mm512_shuffle_epi8(fours, transmute::<[[u64; 2]; 4], V>([PACK_FOURS; 4]));
            _mm512_madd_epi16(packed, _mm512_set1_epi32(10_000 << 16 | 1))
        }
    }

    lane_operations! {
        fn add_of(a, b) {
            16 => _mm512_add_epi16(a, b),
            32 => _mm512_add_epi32(a, b),
            64 => _mm512_add_epi64(a, b),
        }
        fn sub_of(a, b) {
            16 => _mm512_sub_epi16(a, b),
            32 => _mm512_sub_epi32(a, b),
            64 => _mm512_sub_epi64(a, b),
        }
        fn min_of(a, b) {
            16 => _mm512_min_epi16(a, b),
            32 => _mm512_min_epi32(a, b),
            64 => _mm512_min_epi64(a, b),
        }
        fn max_of(a, b) {
            16 => _mm512_max_epi16(a, b),
            32 => _mm512_max_epi32(a, b),
            64 => _mm512_max_epi64(a, b),
        }
        fn greater_of(a, b) {
            16 => _mm512_movm_epi16(_mm512_cmpgt_epi16_mask(a, b)),
            32 => _mm512_movm_epi32(_mm512_cmpgt_epi32_mask(a, b)),
            64 => _mm512_movm_epi64(_mm512_cmpgt_epi64_mask(a, b)),
        }
        fn zip_low(a, b) {
            16 => _mm512_unpacklo_epi16(a, b),
            32 => _mm512_unpacklo_epi32(a, b),
            64 => _mm512_unpacklo_epi64(a, b),
        }
        fn zip_high(a, b) {
            16 => _mm512_unpackhi_epi16(a, b),
            32 => _mm512_unpackhi_epi32(a, b),
            64 => _mm512_unpackhi_epi64(a, b),
        }
    }

    #[inline(always)]
    unsafe fn load_granules(self, first: *const u8, stride: usize) -> V {
        // SAFETY: `self` proves that the CPU has the instructions, and the caller vouches for the bytes.
        unsafe {
            let low = _mm256_loadu2_m128i(first.add(stride).cast(), first.cast());
            let high =
                _mm256_loadu2_m128i(first.add(3 * stride).cast(), first.add(2 * stride).cast());
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
        }
    }

    #[inline(always)]
    fn non_digits(self, a: V) -> V {
        self.byte_mask(!self.digits(a))
    }

    #[inline(always)]
    fn equals(self, a: V, byte: u8) -> V {
        self.byte_mask(self.matches(a, byte))
    }

    #[inline(always)]
    fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64 {
        let mut found = 0;
        for byte in bytes {
            found |= self.matches(self.bytes(block), byte);
        }
        found
    }

    #[inline(always)]
    fn find_digits(self, block: &[u8; BLOCK]) -> u64 {
        self.digits(self.bytes(block))
    }

    #[inline(always)]
    unsafe fn gather<const WORDS: usize>(
        self,
        block: *const u8,
        ends: u64,
        most: usize,
        planes: [*mut i64; WORDS],
    ) {
        const LANE: V = counting(8, 8);
        const PLACE_IN_LANE: V = counting(1, 8);
        // SAFETY: `self` proves that the CPU has the instructions. The caller vouches for the
        // block and its lookback, and for 32 slots a plane, which four rounds of eight fill.
        unsafe {
            let earlier = _mm512_broadcast_i64x4(_mm256_loadu_si256(block.sub(LOOKBACK).cast()));
            let bytes = _mm512_loadu_si512(block.cast());
            // Merge-masked, as in `list_bits`.
            let ends = _mm512_mask_compress_epi8(POSITIONS, ends, POSITIONS);
            for round in 0..4 {
                if 8 * round >= most {
                    break;
                }
                let tokens = _mm512_add_epi8(LANE, _mm512_set1_epi8(8 * round as i8));
                let lane_ends = _mm512_permutexvar_epi8(tokens, ends);
                for (word, plane) in planes.into_iter().enumerate() {
                    // Indices from 64 on pick from `bytes`, lower ones from `earlier`.
                    let reach =
                        _mm512_sub_epi8(_mm512_set1_epi8(63 - 8 * word as i8), PLACE_IN_LANE);
                    let words =
                        _mm512_permutex2var_epi8(earlier, _mm512_add_epi8(lane_ends, reach), bytes);
                    _mm512_storeu_si512(plane.add(8 * round).cast(), words);
                }
            }
        }
    }
}
