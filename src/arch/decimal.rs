//! Converts a plain decimal, `-?digits[.digits]`, eight bytes at a time.

use super::Simd;
use crate::digits::{LIMITS, POWERS, ZEROS, over_limits, value_of};

#[derive(Clone, Copy)]
pub(crate) struct Decimals {
    /// `None` if only integers are sure.
    pub mark: Option<u8>,
    pub kept: u32,
    pub may_round: bool,
}

/// The mask of so many last bytes of a word.
const LAST_BYTES: [u64; 16] = {
    let mut masks = [0; 16];
    let mut len = 1;
    while len <= 8 {
        masks[len] = u64::MAX << (64 - 8 * len);
        len += 1;
    }
    masks
};

/// A number of up to eight bytes with its mark, if any, at a known place.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// The shortest length that fits, and how many lengths do.
    lengths: (usize, usize),
    /// Turns each digit into its value, and the mark into 0.
    zeros: u64,
    /// Carries each byte that is then too large into its top bit.
    limits: u64,
    /// The bytes before the mark.
    whole: u64,
    /// What the last digit is worth.
    unit: i64,
}

impl Pattern {
    pub const NONE: Self = Self { lengths: (1, 0), zeros: 0, limits: 0, whole: 0, unit: 0 };

    /// `text[from..to]`, if it fits the pattern after any minus sign.
    #[inline(always)]
    pub fn read(&self, text: &[u8], from: usize, to: usize) -> Option<i64> {
        let digits = self.digits(text, from, to)?;
        let size =
            value_of((digits & i64::MAX).cast_unsigned().swap_bytes()).cast_signed() * self.unit;
        Some(if digits < 0 { -size } else { size })
    }

    /// Turns what [`Self::digits`] gave into values.
    #[inline(always)]
    pub fn convert<const N: usize, S: Simd<N>>(&self, simd: S, all: &mut [i64]) {
        let (vectors, rest) = all.as_chunks_mut::<N>();
        let mut last = [0; N];
        last[..rest.len()].copy_from_slice(rest);
        for lanes in vectors.iter_mut().chain([&mut last]) {
            let digits = simd.load(*lanes);
            let size = simd.mul_low(
                simd.decimal(simd.and(digits, simd.splat(i64::MAX))),
                simd.splat(self.unit),
            );
            // With `negative` all ones this is 0 - size.
            let negative = simd.greater(simd.splat(0), digits);
            *lanes = simd.lanes(simd.sub(simd.xor(size, negative), negative));
        }
        rest.copy_from_slice(&last[..rest.len()]);
    }

    /// The number's digits, the units in the lowest byte, and its sign in the top bit.
    #[inline(always)]
    pub fn digits(&self, text: &[u8], from: usize, to: usize) -> Option<i64> {
        let is_negative = *text.get(from)? == b'-';
        let len = to.wrapping_sub(from + usize::from(is_negative));
        (len.wrapping_sub(self.lengths.0) < self.lengths.1).then_some(())?;
        let digits = (u64::from_le_bytes(*text.get(..to)?.last_chunk()?) ^ self.zeros)
            & LAST_BYTES[len % 16];
        (over_limits(digits, self.limits) == 0).then_some(())?;
        // Times 256 moves the digits before the mark up into its place.
        let digits = (digits + (digits & self.whole) * 255).swap_bytes();
        Some((digits | u64::from(is_negative) << 63).cast_signed())
    }
}

impl Decimals {
    /// `text[from..to]` times `10^kept`, rounded half to even. `None` means "not sure".
    /// The next cell is probably like this one, so it sets `pattern`.
    #[inline(never)]
    pub(super) fn read(
        self,
        text: &[u8],
        from: usize,
        to: usize,
        pattern: &mut Pattern,
    ) -> Option<i64> {
        let is_negative = *text.get(from)? == b'-';
        let len = to.checked_sub(from + usize::from(is_negative))?;
        let (mantissa, fraction) = match len {
            1..=8 => {
                self.word(text, to, len).filter(|&(_, fraction)| len > 1 || fraction.is_none())?
            }
            9..=24 => self.words(text, to, len)?,
            _ => return None,
        };
        if len <= 8 {
            *pattern = self.pattern(fraction);
        }
        let (fraction, kept) = (fraction.unwrap_or(0), self.kept as usize);
        let scaled = if fraction <= kept {
            mantissa.checked_mul(*POWERS.get(kept - fraction)?)?
        } else {
            let unit = *POWERS.get(fraction - kept)?;
            let (floor, rest) = (mantissa / unit, mantissa % unit);
            (self.may_round || rest == 0).then(|| floor + u64::from(rest + floor % 2 > unit / 2))?
        };
        let scaled = i64::try_from(scaled).ok()?;
        Some(if is_negative { -scaled } else { scaled })
    }

    #[inline(always)]
    fn pattern(self, fraction: Option<usize>) -> Pattern {
        let missing = (self.kept as usize).checked_sub(fraction.unwrap_or(0));
        // A lane multiplies 32 bits.
        let Some(&unit) = missing.and_then(|missing| POWERS[..=9].get(missing)) else {
            return Pattern::NONE;
        };
        let mark = fraction.map_or(0, |fraction| 1 << (56 - 8 * fraction));
        Pattern {
            lengths: fraction
                .map_or((1, 8), |fraction| ((fraction + 1).max(2), 8 - fraction.max(1))),
            zeros: ZEROS ^ (mark * u64::from(self.mark.unwrap_or(0) ^ b'0')),
            limits: LIMITS + mark * 9,
            whole: mark.saturating_sub(1),
            unit: unit.cast_signed(),
        }
    }

    /// The digits among the `len` bytes before `to`, and how many follow a mark if there is one.
    #[inline(always)]
    fn word(self, text: &[u8], to: usize, len: usize) -> Option<(u64, Option<usize>)> {
        let bytes = *text.get(..to)?.last_chunk::<8>()?;
        let mut digits = (u64::from_le_bytes(bytes) ^ ZEROS) & (u64::MAX << (64 - 8 * len));
        let others = over_limits(digits, LIMITS);
        let mut fraction = None;
        if others != 0 {
            let at = others.trailing_zeros() & 0x38;
            if others & (others - 1) != 0 || Some((digits >> at) as u8 ^ b'0') != self.mark {
                return None;
            }
            // The digits before the mark move up into its place.
            let before = (1 << at) - 1;
            digits = (digits & (!before << 8)) | (digits & before) << 8;
            fraction = Some(7 - at as usize / 8);
        }
        Some((value_of(digits), fraction))
    }

    #[inline(always)]
    fn words(self, text: &[u8], to: usize, len: usize) -> Option<(u64, Option<usize>)> {
        let (mut mantissa, mut fraction) = self.word(text, to, 8)?;
        for done in [8, 16] {
            if done < len {
                let (part, own) = self.word(text, to - done, (len - done).min(8))?;
                let digits_after = done - usize::from(fraction.is_some());
                mantissa = part.checked_mul(POWERS[digits_after])?.checked_add(mantissa)?;
                if let Some(own) = own {
                    fraction.replace(done + own).is_none().then_some(())?;
                }
            }
        }
        Some((mantissa, fraction))
    }
}
