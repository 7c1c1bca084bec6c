//! Eight bytes of text at a time in one `u64`, the first byte lowest.

pub const ONES: u64 = u64::MAX / 0xFF;
/// XORing with this turns each digit into its value.
pub const ZEROS: u64 = ONES * b'0' as u64;
/// Adding this carries any byte above 9 into its top bit.
pub const LIMITS: u64 = ONES * 0x76;

pub const POWERS: [u64; 20] = {
    let mut powers = [1; 20];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};

/// The eight bytes from `at` on, if the text has them.
#[inline(always)]
pub fn word_at(text: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*text.get(at..at.wrapping_add(8))?.first_chunk()?))
}

/// The top bit of each byte that is over its limit. Bytes after the first such may be set wrongly.
#[inline(always)]
pub fn over_limits(values: u64, limits: u64) -> u64 {
    (values.wrapping_add(limits) | values) & (ONES * 0x80)
}

/// Of eight bytes from 0 to 9.
#[inline(always)]
pub fn value_of(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
