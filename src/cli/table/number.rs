//! Takes a cell, and gives it as an exact fixed-point number. This is the definition of a number,
//! which the fast converter is tested against. No float is involved.

use super::dates::{is_date_or_time, is_month};
use super::options::Mark;
use super::text::decode;
use crate::MAX_DECIMALS;

/// How many digits a mantissa keeps: the 19 of an `i64`, and more to round by. The last one only
/// records whether any later digit is not 0, which is all that rounding needs to know.
const MAX_DIGITS: u32 = 27;
/// Just above the largest exponent of a 128-bit float. A larger one is no measured value.
const MAX_EXPONENT: i64 = 5000;

/// `mantissa * 10^exponent`. The mantissa ends in no zero, so equal numbers are equal here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    mantissa: i128,
    exponent: i64,
    exponent_is_huge: bool,
}

/// A number times `10^decimals`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixed {
    pub value: i64,
    pub is_rounded: bool,
}

/// Why a number cannot be made a [`Fixed`].
#[derive(Debug, PartialEq, Eq)]
pub enum Unfit {
    Overflow,
    HugeExponent,
}

/// Whether the cell is a number with `mark`, or if that is `None`, with either mark.
pub fn is_number(cell: &[u8], mark: Option<Mark>) -> bool {
    let is_number_with = |mark| parse(cell, mark).is_some();
    cell.iter().any(u8::is_ascii_digit)
        && match mark {
            _ if cell.iter().all(u8::is_ascii_digit) => true,
            Some(mark) => is_number_with(mark),
            None => is_number_with(Mark::Point) || is_number_with(Mark::Comma),
        }
}

/// What a cell shows about the decimal mark.
#[derive(Clone, Copy, PartialEq)]
pub enum MarkEvidence {
    Nothing,
    Shows(Mark),
    /// This character could be the decimal mark or separate thousands, as in `7,870`.
    Either(Mark),
}

pub fn evidence(cell: &[u8]) -> MarkEvidence {
    match (parse(cell, Mark::Point), parse(cell, Mark::Comma)) {
        (Some(_), None) => MarkEvidence::Shows(Mark::Point),
        (None, Some(_)) => MarkEvidence::Shows(Mark::Comma),
        (Some(_), Some(_)) if cell.contains(&b'.') => MarkEvidence::Either(Mark::Point),
        (Some(_), Some(_)) if cell.contains(&b',') => MarkEvidence::Either(Mark::Comma),
        _ => MarkEvidence::Nothing,
    }
}

/// Splits `20.5 C` or `12km` into the number and its unit.
pub fn split_unit(cell: &[u8]) -> Option<(&[u8], &[u8])> {
    // The last digit of a unit like m3 is not the number's.
    let digits = match cell {
        [body @ .., letter, b'2' | b'3'] if letter.is_ascii_alphabetic() => body,
        _ => cell,
    };
    let (number, unit) = cell.split_at(digits.iter().rposition(u8::is_ascii_digit)? + 1);
    let text = decode(unit);
    let word = text.trim_start();
    let is_unit = word.starts_with(|first: char| first.is_alphabetic() || "°‰℃℉*".contains(first))
        && !word
            .contains(|character: char| character.is_whitespace() || ",;:\"".contains(character))
        && !["am", "pm", "a.m.", "p.m."].iter().any(|time| word.eq_ignore_ascii_case(time))
        && !is_month(word.as_bytes());
    (is_unit && is_number(number, None) && !is_number(cell, None))
        .then_some((number, unit.trim_ascii()))
}

/// The number in `20.5 C`. Any other cell is left as it is.
pub fn without_unit(cell: &[u8]) -> &[u8] {
    split_unit(cell).map_or(cell, |(number, _)| number)
}

/// A number, with or without a unit.
pub fn is_quantity(cell: &[u8]) -> bool {
    is_number(cell, None) || split_unit(cell).is_some()
}

/// A number, a date or a time: what the rows of most tables start with.
pub fn is_key(cell: &[u8]) -> bool {
    let is_all_digits_and_signs = || cell.is_ascii() && !cell.iter().any(u8::is_ascii_alphabetic);
    cell.iter().any(u8::is_ascii_digit)
        && (is_all_digits_and_signs() || is_number(cell, None) || is_date_or_time(cell))
}

/// A number's currency or percent sign, if it has one.
pub fn symbol(cell: &[u8]) -> Option<String> {
    if cell.iter().all(|byte| byte.is_ascii() && !b"$%".contains(byte)) {
        return None;
    }
    let text = decode(cell);
    strip_signs(&text).map(|(_, symbol, _)| symbol.to_owned()).filter(|symbol| !symbol.is_empty())
}

/// Which `--decimals` suit a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Precision {
    /// The fewest that keep all its digits.
    pub needed: u32,
    /// The most with which it fits in a value. `None` if it is too large even without any.
    pub most: Option<u32>,
}

impl Precision {
    pub fn of(cell: &[u8], mark: Option<Mark>) -> Self {
        let digits = without_unit(cell);
        let mark = mark.unwrap_or(Mark::Point);
        let number = parse(digits, mark).or_else(|| parse(digits, mark.other()));
        number.map_or_else(Self::default, |number| Self {
            needed: u32::try_from(-number.exponent).unwrap_or(0),
            most: (0..=MAX_DECIMALS).rfind(|&decimals| number.to_fixed(decimals).is_ok()),
        })
    }
}

/// Reads any spelling of a number, but not one with a unit.
pub fn parse(cell: &[u8], mark: Mark) -> Option<Number> {
    let text = decode(cell);
    let (is_negative, _, text) = strip_signs(&text)?;
    let (digits, power) = split_before(text, |byte| byte.is_ascii_alphabetic());
    let (whole, marked) = split_before(digits, |byte| byte == mark.symbol() as u8);
    let fraction = marked.get(1..).unwrap_or_default();
    let written_exponent = match power.as_bytes() {
        [] => 0,
        // Fortran writes D for E. Without a sign or a mark, `3D5` is more likely a code.
        [b'e' | b'E', ..] | [b'd' | b'D', b'+' | b'-', ..] => parse_exponent(&power[1..])?,
        [b'd' | b'D', ..] if !marked.is_empty() => parse_exponent(&power[1..])?,
        _ => return None,
    };
    let is_valid = is_digits(fraction) && (is_digits(whole) || is_grouped(whole, mark));
    if !is_valid || whole.len() + fraction.len() == 0 {
        return None;
    }

    let (mut mantissa, mut has_more) = (0_u128, false);
    let mut exponent = written_exponent - fraction.len() as i64;
    for part in [whole, fraction] {
        for digit in part.bytes().filter(u8::is_ascii_digit) {
            if mantissa < const { 10_u128.pow(MAX_DIGITS - 1) } {
                mantissa = mantissa * 10 + u128::from(digit - b'0');
            } else {
                exponent += 1;
                has_more |= digit != b'0';
            }
        }
    }
    if has_more {
        (mantissa, exponent) = (mantissa * 10 + 1, exponent - 1);
    }
    while mantissa != 0 && mantissa % 10 == 0 {
        (mantissa, exponent) = (mantissa / 10, exponent + 1);
    }
    Some(Number {
        mantissa: if is_negative { -(mantissa as i128) } else { mantissa as i128 },
        exponent: if mantissa == 0 { 0 } else { exponent },
        exponent_is_huge: written_exponent.abs() > MAX_EXPONENT,
    })
}

/// Splits before the first byte that passes `test`, which must pass only ASCII.
#[inline]
fn split_before(text: &str, test: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().position(test).unwrap_or(text.len()))
}

impl Number {
    /// The number times `10^decimals`, rounded half to even.
    pub fn to_fixed(self, decimals: u32) -> Result<Fixed, Unfit> {
        if self.exponent_is_huge {
            return Err(Unfit::HugeExponent);
        }
        let shift = self.exponent + i64::from(decimals);
        // With the digit that stands for all later ones, a mantissa has one more than `MAX_DIGITS`.
        let (scaled, is_rounded) = if self.mantissa == 0 || shift < -i64::from(MAX_DIGITS + 1) {
            (Some(0), self.mantissa != 0)
        } else if shift >= 0 {
            (
                10_i128.checked_pow(shift as u32).and_then(|unit| unit.checked_mul(self.mantissa)),
                false,
            )
        } else {
            let unit = 10_i128.pow(-shift as u32);
            let (floor, rest) = (self.mantissa.div_euclid(unit), self.mantissa.rem_euclid(unit));
            let rounds_up = 2 * rest > unit || (2 * rest == unit && floor % 2 != 0);
            (Some(floor + i128::from(rounds_up)), true)
        };
        let value = scaled.and_then(|scaled| scaled.try_into().ok()).ok_or(Unfit::Overflow)?;
        Ok(Fixed { value, is_rounded })
    }
}

/// Takes off one sign and one currency or percent sign, in either order. Gives whether the number
/// is negative, that symbol, and the rest.
fn strip_signs(mut text: &str) -> Option<(bool, &str, &str)> {
    const MINUS: [char; 2] = ['-', '\u{2212}'];
    let (mut is_negative, mut has_sign, mut symbol) = (false, false, "");
    // Most cells are bare, and have nothing to take off.
    while !matches!(text.as_bytes(), [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9']) {
        text = text.trim();
        let in_brackets = || text.strip_prefix('(')?.strip_suffix(')');
        let negated = text.strip_prefix(MINUS).or(text.strip_suffix(MINUS)).or_else(in_brackets);
        if let Some(rest) = negated.or(text.strip_prefix('+')) {
            (!has_sign).then_some(())?;
            (text, is_negative, has_sign) = (rest, negated.is_some(), true);
        } else if let Some(parts) = split_symbol(text) {
            symbol.is_empty().then_some(())?;
            (symbol, text) = parts;
        } else {
            break;
        }
    }
    Some((is_negative, symbol, text))
}

/// Gives the currency or percent sign at either end of the text, and the rest.
fn split_symbol(text: &str) -> Option<(&str, &str)> {
    let is_symbol = |symbol| {
        matches!(symbol, '%' | '$' | '¢'..='¥' | '֏' | '৳' | '฿' | '៛' | '\u{20A0}'..='\u{20C1}')
            || matches!(symbol, '﷼' | '＄' | '％' | '￠' | '￡' | '￥' | '￦')
    };
    // A dollar may name its country, as in R$ and US$.
    let country = text.bytes().take(3).take_while(u8::is_ascii_uppercase).count();
    match text.strip_prefix(is_symbol).or(text[country..].strip_prefix('$')) {
        Some(rest) => Some((&text[..text.len() - rest.len()], rest)),
        None => text.strip_suffix(is_symbol).map(|rest| (&text[rest.len()..], rest)),
    }
}

/// Saturates, so that a huge exponent is still seen to be a number.
fn parse_exponent(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['+', '-', '\u{2212}']).unwrap_or(text);
    let size =
        (!digits.is_empty() && is_digits(digits)).then(|| digits.parse().unwrap_or(u32::MAX))?;
    Some(if text.starts_with(['-', '\u{2212}']) { -i64::from(size) } else { size.into() })
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Groups of three, or the Indian twos and a last three, all separated by the same character.
fn is_grouped(whole: &str, mark: Mark) -> bool {
    let Some(separator) = whole.chars().find(|character| !character.is_ascii_digit()) else {
        return false;
    };
    let is_space = separator.is_whitespace() && !separator.is_control();
    if !(is_space || ['\'', '’', mark.other().symbol()].contains(&separator))
        || whole.starts_with('0')
    {
        return false;
    }
    let fits = |middle: usize| {
        let mut groups =
            whole.split(separator).map(|group| if is_digits(group) { group.len() } else { 0 });
        groups.next().is_some_and(|first| (1..=middle).contains(&first))
            && groups.next_back() == Some(3)
            && groups.all(|len| len == middle)
    };
    fits(3) || (separator == ',' && fits(2))
}
