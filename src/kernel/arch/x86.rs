//! What AVX2 and AVX-512 share: their `pshufb` tables, and a carry-less multiplication.

use core::arch::x86_64::*;

/// A carry-less product with all ones XORs each bit into every higher one.
#[inline]
#[target_feature(enable = "pclmulqdq")]
pub(super) fn running_parity(mask: u64) -> u64 {
    let product = _mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(mask as i64), _mm_set1_epi8(-1));
    _mm_cvtsi128_si64(product) as u64
}

/// Puts each lane's two groups of four digits side by side, and zeroes its upper half.
pub(super) const PACK_FOURS: [u64; 2] = [0xFFFF_FFFF_0504_0100, 0xFFFF_FFFF_0D0C_0908];
/// Reverses the bytes of each lane.
pub(super) const REVERSE_LANES: [u64; 2] = [0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F];
/// Byte `i` is the number of bits that are set in `i`.
pub(super) const NIBBLE_BITS: [u64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];
