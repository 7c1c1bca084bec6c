//! The definition of a decimal number, and of its rounding to fixed point. Lists, the column reader and
//! the command all read numbers with it, and the fast paths are tested against it. No float is involved.

/// The 19 digits of an `i64`, and one to round by.
const MAX_DIGITS: usize = 20;
/// Just above the largest exponent of a 128-bit float. A larger one is no measured value.
const MAX_EXPONENT: i16 = 5000;

// Values of `Decimal::shape`. A byte never moves it back up this list.
const EMPTY: u8 = 0;
const NO_DIGIT_YET: u8 = 1;
const NUMBER: u8 = 2;
const AFTER_E: u8 = 3;
const AFTER_EXPONENT_SIGN: u8 = 4;
const IN_EXPONENT: u8 = 5;
const GARBLED: u8 = 6;

/// A number that is read a byte at a time. Its value is `0.digits * 10^point`.
// C may hand us any bytes, so the fields are integers only. The digits are kept apart so that an
// exponent, which comes last, needs no division: small chips have none.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct Decimal {
    shape: u8,
    has_mark: u8,
    /// How many digits have come, from the first that is not 0.
    len: u8,
    /// The same, up to the last that is not 0.
    significant: u8,
    point: i16,
    is_negative: u8,
    exponent_is_negative: u8,
    /// Without its sign. It stops growing above [`MAX_EXPONENT`].
    exponent: i16,
    digits: [u8; MAX_DIGITS],
}

/// A number times `10^decimals`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixed {
    pub value: i64,
    pub is_rounded: bool,
}

impl Decimal {
    pub const EMPTY: Self = Self {
        shape: EMPTY,
        has_mark: 0,
        len: 0,
        significant: 0,
        point: 0,
        is_negative: 0,
        exponent_is_negative: 0,
        exponent: 0,
        digits: [0; _],
    };

    /// Starts a new number. Old digits may stay, since none is read beyond `significant`.
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.shape, self.has_mark, self.len, self.significant) = (EMPTY, 0, 0, 0);
        (self.point, self.is_negative, self.exponent_is_negative) = (0, 0, 0);
    }

    /// Adds a byte of `[+-]digits[.digits]`, where `mark` is the point. Pass a digit as `mark` to forbid a decimal mark.
    #[inline(always)]
    pub fn push(&mut self, byte: u8, mark: u8) {
        let shape = match byte {
            b'0'..=b'9' => {
                self.push_digit(byte - b'0');
                NUMBER
            }
            b'+' | b'-' if self.shape == EMPTY => {
                self.is_negative = (byte == b'-').into();
                NO_DIGIT_YET
            }
            _ if byte == mark && self.has_mark == 0 => {
                self.has_mark = 1;
                NO_DIGIT_YET
            }
            _ => GARBLED,
        };
        self.shape = self.shape.max(shape);
    }

    #[inline(always)]
    fn push_digit(&mut self, digit: u8) {
        let is_leading_zero = digit | self.len == 0;
        // The point moves right for a whole digit, and left for a zero that starts the fraction.
        let step = i16::from(!is_leading_zero) - i16::from(self.has_mark);
        self.point = self.point.checked_add(step).unwrap_or(self.point);
        if let Some(slot) = self.digits.get_mut(usize::from(self.len)) {
            *slot = digit;
        }
        self.len = self.len.saturating_add((!is_leading_zero).into());
        if digit != 0 {
            self.significant = self.len;
        }
    }

    /// As [`push`](Self::push), but an exponent such as `e-05` may follow. It counts only after
    /// [`apply_exponent`](Self::apply_exponent).
    #[inline(always)]
    pub fn push_with_exponent(&mut self, byte: u8, mark: u8) {
        self.shape = match (self.shape, byte) {
            (NUMBER, b'e' | b'E') => {
                self.exponent = 0;
                AFTER_E
            }
            (..AFTER_E, _) => return self.push(byte, mark),
            (AFTER_E, b'+' | b'-') => {
                self.exponent_is_negative = (byte == b'-').into();
                AFTER_EXPONENT_SIGN
            }
            (..GARBLED, b'0'..=b'9') => {
                self.exponent = self.exponent.clamp(0, 999) * 10 + i16::from(byte - b'0');
                IN_EXPONENT
            }
            _ => GARBLED,
        };
    }

    /// Moves the point by the exponent, if there is one. Says whether that is within ±5000.
    #[inline(always)]
    pub fn apply_exponent(&mut self) -> bool {
        if self.shape != IN_EXPONENT {
            return true;
        }
        if self.len > 0 {
            let sign = if self.exponent_is_negative == 0 { 1 } else { -1 };
            self.point = self.point.saturating_add(self.exponent.wrapping_mul(sign));
        }
        self.shape = NUMBER;
        self.exponent <= MAX_EXPONENT
    }

    /// Makes it no number, whatever its bytes are.
    pub fn spoil(&mut self) {
        self.shape = GARBLED;
    }

    /// Whether the bytes so far make a number. If not, its value means nothing.
    #[inline(always)]
    pub fn is_valid(&self) -> bool {
        self.shape == NUMBER
    }

    /// The number times `10^decimals`, rounded half to even. `None` if that is too large.
    #[inline(always)]
    pub fn scaled(&self, decimals: u8) -> Option<Fixed> {
        let kept = self.point.wrapping_add(decimals.into());
        // The first digit is not 0, so 20 are too many, whereas any 19 fit in a `u64`.
        if self.point >= MAX_DIGITS as i16 - i16::from(decimals) {
            return None;
        }
        let whole = self
            .whole_digits(decimals)
            .fold(0_u64, |whole, digit| whole.wrapping_mul(10).wrapping_add(digit.into()));
        let has_more = i16::from(self.significant) - 1 > kept;
        let size =
            whole.wrapping_add(rounds_up(whole, self.digit(kept).into(), 5, has_more).into());
        let value = match self.is_negative {
            0 => i64::try_from(size).ok()?,
            _ => 0_i64.checked_sub_unsigned(size)?,
        };
        Some(Fixed { value, is_rounded: self.needed_decimals() > decimals.into() })
    }

    /// The digits of the number times `10^decimals`, as far as its point.
    #[inline(always)]
    pub fn whole_digits(&self, decimals: u8) -> impl Iterator<Item = u8> {
        (0..self.point.saturating_add(decimals.into())).map(|place| self.digit(place))
    }

    #[inline(always)]
    fn digit(&self, place: i16) -> u8 {
        let digit = self.digits.get(place as usize).filter(|_| place < self.significant.into());
        digit.copied().unwrap_or(0)
    }

    /// The fewest decimals that keep all its digits.
    #[inline(always)]
    pub fn needed_decimals(&self) -> u32 {
        let needed = i32::from(self.significant) - i32::from(self.point);
        if self.significant == 0 { 0 } else { needed.try_into().unwrap_or(0) }
    }
}

/// By value, as far as the digits that are kept can tell.
impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        let place = |it: &Self| (it.significant > 0).then_some((it.is_negative, it.point));
        place(self) == place(other)
            && (0..MAX_DIGITS as i16).all(|at| self.digit(at) == other.digit(at))
            && self.significant == other.significant
    }
}

/// Whether `whole` rounds up, half to even. `rest` is what follows it, `half` is the rest that lies
/// halfway, and `has_more` says that later digits make the rest a little larger.
#[inline(always)]
pub fn rounds_up(whole: u64, rest: u64, half: u64, has_more: bool) -> bool {
    rest + (whole & 1 | u64::from(has_more)) > half
}
