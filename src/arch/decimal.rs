//! Converts a plain decimal, `-?digits[.digits]`, eight bytes at a time.

const ONES: u64 = u64::MAX / 0xFF;
const POWERS: [u64; 20] = {
    let mut powers = [1; 20];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};

#[derive(Clone, Copy)]
pub(crate) struct Decimals {
    /// `None` if only integers are sure.
    pub mark: Option<u8>,
    pub kept: u32,
    pub may_round: bool,
}

impl Decimals {
    /// `text[from..to]` times `10^kept`, rounded half to even. `None` means "not sure".
    #[inline(always)]
    pub(super) fn read(self, text: &[u8], from: usize, to: usize) -> Option<i64> {
        let is_negative = *text.get(from)? == b'-';
        let len = to.checked_sub(from + usize::from(is_negative))?;
        let (mantissa, fraction) = match len {
            1..=8 => {
                self.word(text, to, len).filter(|&(_, fraction)| len > 1 || fraction.is_none())?
            }
            9..=24 => self.words(text, to, len)?,
            _ => return None,
        };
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

    /// The digits among the `len` bytes before `to`, and how many follow a mark if there is one.
    #[inline(always)]
    fn word(self, text: &[u8], to: usize, len: usize) -> Option<(u64, Option<usize>)> {
        let bytes = *text.get(..to)?.last_chunk::<8>()?;
        let mut digits =
            (u64::from_le_bytes(bytes) ^ (ONES * u64::from(b'0'))) & (u64::MAX << (64 - 8 * len));
        let others = (digits.wrapping_add(ONES * 0x76) | digits) & (ONES * 0x80);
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
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
        Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32, fraction))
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
