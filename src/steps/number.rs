//! Takes one cell and the spelling of its column, and gives its value, reading eight digits at a time.

use core::ops::Range;

use crate::digits::{LIMITS, POWERS, ZEROS, over_limits, value_of};

/// How a column's numbers are written. A sign, digits and a decimal mark are always allowed.
#[derive(Clone, Copy, Debug)]
pub struct Spelling<'a> {
    /// A value is the number times 10 to this power, rounded half to even.
    pub decimals: u32,
    /// `None` allows integers only.
    pub mark: Option<u8>,
    /// Each of these may stand between groups of three digits.
    pub group_separators: &'a [&'a [u8]],
    /// A currency or percent sign that may stand on either side, or nothing.
    pub symbol: &'a [u8],
    /// What must follow every number, or nothing.
    pub unit: &'a [u8],
    /// Allows `1.5e3`, and `(5)` for −5.
    pub is_extended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub value: i64,
    pub is_rounded: bool,
}

impl Spelling<'_> {
    /// `[+-]digits[.digits]` and nothing else.
    pub const fn plain(decimals: u32) -> Self {
        Self {
            decimals,
            mark: Some(b'.'),
            group_separators: &[],
            symbol: &[],
            unit: &[],
            is_extended: false,
        }
    }

    /// Reads `text[cell]`, which has no quotes or padding and is followed by a byte that is no digit
    /// and seven more. `None` means "not sure".
    #[inline(always)]
    pub fn read(&self, text: &[u8], cell: Range<usize>) -> Option<Value> {
        let Range { start: mut at, mut end } = cell;
        let mut sign = take_sign(text, &mut at);
        if !self.unit.is_empty() {
            end = at + strip_suffix(text.get(at..end)?, self.unit)?.len();
            text.get(end.checked_sub(1)?)?.is_ascii_digit().then_some(())?;
        } else if let (None, true, [b'(', .., b')']) = (sign, self.is_extended, text.get(at..end)?)
        {
            (sign, at, end) = (Some(b'-'), at + 1, end - 1);
        }
        if !self.symbol.is_empty() {
            let bare = text.get(at..end)?;
            if let Some(rest) = strip_prefix(bare, self.symbol) {
                at = end - rest.strip_prefix(b" ").unwrap_or(rest).len();
                sign = sign.or_else(|| take_sign(text, &mut at));
            } else if let Some(rest) = strip_suffix(bare, self.symbol) {
                end = at + rest.len();
            }
        }
        let Value { value, is_rounded } = self.unsigned(text, at, end)?;
        Some(Value { value: if sign == Some(b'-') { -value } else { value }, is_rounded })
    }

    #[inline(always)]
    fn unsigned(&self, text: &[u8], start: usize, end: usize) -> Option<Value> {
        let mut digits = Digits { mantissa: 0, dropped: 0, is_inexact: false };
        let mut at = digits.take(text, start)?;
        let (mut has_digits, mut exponent) = (at > start, self.decimals as isize);
        if at < end && text.get(at).copied() != self.mark && matches!(at - start, 1..=3) {
            at = self.take_groups(text, start, at..end, &mut digits)?;
        }
        if at < end && text.get(at).copied() == self.mark {
            let fraction = at + 1;
            at = digits.take(text, fraction)?;
            has_digits |= at > fraction;
            exponent -= (at - fraction) as isize;
        }
        if at != end {
            exponent += written_exponent(text.get(at..end).filter(|_| self.is_extended)?)?;
        }
        digits.scaled(exponent).filter(|_| has_digits)
    }

    /// Takes each group of three digits at the start of `rest`, and returns where they end.
    #[inline(always)]
    fn take_groups(
        &self,
        text: &[u8],
        number_start: usize,
        rest: Range<usize>,
        digits: &mut Digits,
    ) -> Option<usize> {
        let comes = |at: usize, separator: &[u8]| {
            text.get(at..rest.end).and_then(|rest| strip_prefix(rest, separator)).is_some()
        };
        let mut at = rest.start;
        if let Some(separator) = self.group_separators.iter().find(|separator| comes(at, separator))
        {
            (*text.get(number_start)? != b'0').then_some(())?;
            while comes(at, separator) {
                let group = at + separator.len();
                at = digits.take(text, group).filter(|&end| end == group + 3)?;
            }
        }
        Some(at)
    }
}

/// The digits of a number so far, without its mark.
struct Digits {
    mantissa: u64,
    /// How many further digits did not fit in it, and whether any of them was not 0.
    dropped: isize,
    is_inexact: bool,
}

impl Digits {
    /// Appends the run of digits at `text[at]`, and returns where it ends.
    #[inline(always)]
    fn take(&mut self, text: &[u8], mut at: usize) -> Option<usize> {
        // Below this, eight more digits always fit.
        while self.mantissa < POWERS[11] {
            let word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?) ^ ZEROS;
            let len = over_limits(word, LIMITS).trailing_zeros() / 8;
            let value = value_of(word.unbounded_shl(64 - 8 * len));
            self.mantissa = self.mantissa * POWERS[len as usize] + value;
            at += len as usize;
            if len < 8 {
                return Some(at);
            }
        }
        while let digit @ 0..10 = text.get(at)?.wrapping_sub(b'0') {
            if self.mantissa < POWERS[18] {
                self.mantissa = self.mantissa * 10 + u64::from(digit);
            } else {
                self.dropped += 1;
                self.is_inexact |= digit != 0;
            }
            at += 1;
        }
        Some(at)
    }

    /// The digits times 10 to the power of `exponent`, rounded half to even.
    #[inline(always)]
    fn scaled(self, exponent: isize) -> Option<Value> {
        let exponent = exponent + self.dropped;
        let (size, is_rounded) = match POWERS.get(exponent.unsigned_abs()) {
            Some(&power) if exponent < 0 => {
                let (floor, rest) = (self.mantissa.checked_div(power)?, self.mantissa % power);
                let tips = u64::from(self.is_inexact) | floor & 1;
                (floor + u64::from(rest + tips > power / 2), rest != 0 || self.is_inexact)
            }
            None if exponent < 0 => (0, self.mantissa != 0),
            power => (self.mantissa.checked_mul(*power.filter(|_| self.dropped == 0)?)?, false),
        };
        Some(Value { value: size.try_into().ok()?, is_rounded })
    }
}

/// Steps over a `+` or `-`, without a branch, since signs are often random.
#[inline(always)]
fn take_sign(text: &[u8], at: &mut usize) -> Option<u8> {
    let byte = text.get(*at).copied().unwrap_or_default();
    let is_sign = byte.wrapping_sub(b'+') & !(b'-' - b'+') == 0;
    *at += usize::from(is_sign);
    is_sign.then_some(byte)
}

/// The value of `e-05` and the like.
#[inline(always)]
fn written_exponent(text: &[u8]) -> Option<isize> {
    let [b'e' | b'E', rest @ ..] = text else { return None };
    let mut at = 0;
    let sign = take_sign(rest, &mut at);
    let digits = rest.get(at..).filter(|digits| matches!(digits.len(), 1..=3))?;
    let size = digits.iter().try_fold(0, |size, &digit| {
        digit.is_ascii_digit().then(|| 10 * size + isize::from(digit - b'0'))
    })?;
    Some(if sign == Some(b'-') { -size } else { size })
}

/// These compare a byte at a time: the texts are too short to be worth a call of `memcmp`.
#[inline(always)]
fn strip_prefix<'a>(text: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.iter().zip(prefix).all(|(a, b)| a == b).then_some(rest)
}

/// Also strips one space before the suffix.
#[inline(always)]
fn strip_suffix<'a>(text: &'a [u8], suffix: &[u8]) -> Option<&'a [u8]> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    strip_prefix(end, suffix).map(|_| if let [rest @ .., b' '] = rest { rest } else { rest })
}
