//! Takes a cell, and gives it as a number, in any spelling that a table may have. This is the
//! definition of those spellings, which the fast converter is tested against.

use super::dates::{is_date_or_time, is_month};
use super::options::Mark;
use super::text::as_text;
use crate::MAX_DECIMALS;
use crate::decimal::Decimal;
pub use crate::decimal::Fixed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    decimal: Decimal,
    exponent_is_huge: bool,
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
    let text = as_text(unit);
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
pub fn symbol(cell: &[u8]) -> Option<&str> {
    if cell.iter().all(|byte| byte.is_ascii() && !b"$%".contains(byte)) {
        return None;
    }
    let text = as_text(cell);
    strip_signs(text).map(|(_, symbol, _)| symbol).filter(|symbol| !symbol.is_empty())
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
            needed: number.decimal.needed_decimals(),
            most: (0..=MAX_DECIMALS).rfind(|&decimals| number.to_fixed(decimals).is_ok()),
        })
    }
}

/// Reads any spelling of a number, but not one with a unit.
pub fn parse(cell: &[u8], mark: Mark) -> Option<Number> {
    let text = as_text(cell);
    let (is_negative, _, text) = strip_signs(text)?;
    let (digits, power) = split_before(text, |byte| byte.is_ascii_alphabetic());
    let (whole, marked) = split_before(digits, |byte| byte == mark.symbol() as u8);
    let is_power = match power.as_bytes() {
        // Fortran writes D for E. Without a sign or a mark, `3D5` is more likely a code.
        [] | [b'e' | b'E', ..] | [b'd' | b'D', b'+' | b'-', ..] => true,
        [letter, ..] => matches!(letter, b'd' | b'D') && !marked.is_empty(),
    };
    if !is_power || !(is_digits(whole) || is_grouped(whole, mark)) {
        return None;
    }
    let mut decimal = Decimal::EMPTY;
    let mut push = |byte| decimal.push_with_exponent(byte, mark.symbol() as u8);
    push(if is_negative { b'-' } else { b'+' });
    whole.bytes().filter(u8::is_ascii_digit).chain(marked.bytes()).for_each(&mut push);
    if let Some(exponent) = power.get(1..) {
        push(b'e');
        exponent
            .chars()
            .for_each(|it| push(if it == '−' { b'-' } else { it.try_into().unwrap_or(0) }));
    }
    let exponent_is_huge = !decimal.apply_exponent();
    decimal.is_valid().then_some(Number { decimal, exponent_is_huge })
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
        self.decimal.scaled(decimals as u8).ok_or(Unfit::Overflow)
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
            if has_sign {
                return None;
            }
            (text, is_negative, has_sign) = (rest, negated.is_some(), true);
        } else if let Some(parts) = split_symbol(text) {
            if !symbol.is_empty() {
                return None;
            }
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
