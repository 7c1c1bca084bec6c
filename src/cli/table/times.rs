//! Takes an ISO 8601 date or time, and gives it as Unix seconds in fixed point.

use jiff::civil::{self, DateTime};
use jiff::fmt::temporal::DateTimeParser;

use super::dates::is_half_of_day;
use super::number::{Fixed, Precision, Unfit};
use crate::MAX_DECIMALS;
use crate::decimal::rounds_up;

const EPOCH: DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);
const DATE_LEN: usize = "2026-12-18".len();
/// A nanosecond is the ninth decimal.
const NANOSECOND_DECIMALS: u32 = 9;

/// Whether the cell looks like `2026-12-18`, alone or with a time. The day need not exist.
pub fn is_iso(cell: &[u8]) -> bool {
    has_iso_shape(cell) && cell.iter().all(|byte| b"0123456789-:.,+ TZtz".contains(byte))
}

/// Rules out what jiff reads but we must not: `20261218` is a number, the 10 of `2026-12-18 10`
/// need not be an hour, and a named zone such as `[Europe/Paris]` would be ignored.
#[inline]
fn has_iso_shape(cell: &[u8]) -> bool {
    matches!(
        cell,
        [b'0'..=b'9', _, _, _, b'-', _, _, b'-', _, b'0'..=b'9', time @ ..]
            if matches!(time, [] | [b'T' | b't' | b' ', _, _, b':', .., b'0'..=b'9' | b'Z' | b'z'])
    )
}

/// Whether the word ends as `10:00:42,125` does, which is how Python and Java log milliseconds.
pub fn has_decimal_comma(word: &[u8]) -> bool {
    matches!(word, [.., b':', _, _, b':', _, _, b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'])
}

/// For text in which spaces end a cell: extends a date, which lies in `text`, over the time after it.
///
/// It also takes in a `PM` or `+0100` after the time. That makes a spelling that [`to_fixed`]
/// refuses, whereas leaving it out would give a wrong time.
pub fn with_following_words<'a>(text: &'a [u8], cell: &'a [u8]) -> &'a [u8] {
    let start = cell.first().and_then(|first| text.element_offset(first));
    let Some(start) = start.filter(|_| has_iso_shape(cell)) else { return cell };
    let line = &text[start..];
    let word_after = |end: usize| {
        let start = end + line[end..].iter().take_while(|byte| is_between_words(byte)).count();
        let is_in_word = |byte: &&u8| !is_between_words(byte) && !matches!(byte, b'\r' | b'\n');
        let end = start + line[start..].iter().take_while(is_in_word).count();
        (&line[start..end], end)
    };
    let time_end = match word_after(cell.len()) {
        _ if cell.len() > DATE_LEN => cell.len(),
        ([b'0'..=b'9', b':', ..] | [b'0'..=b'9', _, b':', ..], end) => end,
        _ => return cell,
    };
    let (word, word_end) = word_after(time_end);
    let is_offset =
        matches!(word, [b'+' | b'-', b'0', b'0'..=b'9', _, _] | [b'+' | b'-', _, _, b':', _, _]);
    &line[..if is_offset || is_half_of_day(word) { word_end } else { time_end }]
}

/// Quotes count, for `"2026-12-18" "10:00"`.
fn is_between_words(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'"')
}

/// The cell as Unix seconds times `10^decimals`, rounded half to even. No offset means UTC, and
/// second 60 is read as 59. `None` for another spelling, or a day or time that does not exist.
#[inline]
pub fn to_fixed(cell: &[u8], decimals: u32) -> Option<Result<Fixed, Unfit>> {
    let (seconds, nanoseconds) = parse(cell).or_else(|| parse(&with_one_space(cell)?))?;
    Some(scale(seconds, nanoseconds, decimals).ok_or(Unfit::Overflow))
}

/// The year, month, day, hour, minute and second of a time in UTC.
pub fn in_utc(cell: &[u8]) -> Option<[u64; 6]> {
    let time = EPOCH.checked_add(jiff::SignedDuration::from_secs(parse(cell)?.0)).ok()?;
    let [month, day, hour, minute, second] =
        [time.month(), time.day(), time.hour(), time.minute(), time.second()]
            .map(|part| part.unsigned_abs().into());
    Some([time.year().try_into().ok()?, month, day, hour, minute, second])
}

/// How many decimals a time needs, and how many it has room for.
pub fn precision(cell: &[u8]) -> Precision {
    let fits = |decimals| to_fixed(cell, decimals).and_then(Result::ok);
    let is_exact = |&decimals: &u32| fits(decimals).is_some_and(|fixed| !fixed.is_rounded);
    Precision {
        needed: (0..NANOSECOND_DECIMALS).find(is_exact).unwrap_or(NANOSECOND_DECIMALS),
        most: (0..=MAX_DECIMALS).rfind(|&decimals| fits(decimals).is_some()),
    }
}

/// Whole Unix seconds, and nanoseconds from 0 up, also before 1970.
#[inline]
fn parse(cell: &[u8]) -> Option<(i64, u32)> {
    let pieces = DateTimeParser::new().parse_pieces(has_iso_shape(cell).then_some(cell)?).ok()?;
    let time = pieces.time().unwrap_or_default();
    let since_epoch = pieces.date().to_datetime(time).duration_since(EPOCH);
    // A negative duration rounds its seconds up.
    let seconds = since_epoch.as_secs() - i64::from(since_epoch.subsec_nanos() < 0);
    let offset = pieces.to_numeric_offset().map_or(0, |offset| offset.seconds());
    Some((seconds - i64::from(offset), time.subsec_nanosecond().unsigned_abs()))
}

/// Joins a date and a time that a tab or several spaces separate.
#[cold]
fn with_one_space(cell: &[u8]) -> Option<Vec<u8>> {
    let (date, rest) = cell.split_at_checked(DATE_LEN)?;
    let gap = rest.iter().position(|byte| !is_between_words(byte)).filter(|&gap| gap > 0)?;
    Some([date, b" ", &rest[gap..]].concat())
}

#[inline]
fn scale(seconds: i64, nanoseconds: u32, decimals: u32) -> Option<Fixed> {
    let kept = decimals.min(NANOSECOND_DECIMALS);
    let unit = 10_u32.pow(NANOSECOND_DECIMALS - kept);
    let (fraction, rest) = (nanoseconds / unit, nanoseconds % unit);
    let floor = seconds.checked_mul(10_i64.pow(kept))?.checked_add(fraction.into())?;
    let rounds_up = rounds_up(floor.cast_unsigned(), 2 * u64::from(rest), unit.into(), false);
    let value = floor.checked_add(rounds_up.into())?.checked_mul(10_i64.pow(decimals - kept))?;
    Some(Fixed { value, is_rounded: rest != 0 })
}
