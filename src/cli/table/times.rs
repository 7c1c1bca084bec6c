//! Takes an ISO 8601 date or time, also as logs write it, and gives it as Unix seconds in fixed point.

use jiff::civil::{self, DateTime};
use jiff::fmt::temporal::DateTimeParser;

use super::dates::{SECOND, is_half_of_day};
use super::number::{Fixed, Precision};
use crate::MAX_DECIMALS;
use crate::decimal::rounds_up;

const EPOCH: DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);
const DATE_LEN: usize = "2026-12-18".len();
/// A nanosecond is the ninth decimal.
const NANOSECOND_DECIMALS: u32 = 9;

/// Whether the cell looks like `2026-12-18`, alone or with a time. The day need not exist.
pub fn is_iso(cell: &[u8]) -> bool {
    let bare = without_brackets(cell);
    let is_in_time = |byte: &u8| b"0123456789-:.,+ TZtz".contains(byte);
    bare.get(..DATE_LEN).is_some_and(has_iso_shape)
        && ((has_iso_shape(bare) && bare.iter().all(is_in_time)) || parse(cell).is_some())
}

/// Logs put a time in square brackets, or a colon or comma after it.
fn without_brackets(cell: &[u8]) -> &[u8] {
    let cell = cell.strip_prefix(b"[").unwrap_or(cell);
    &cell[..cell.iter().rposition(|byte| !b"]:,;".contains(byte)).map_or(0, |last| last + 1)]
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

/// Whether the word is an offset with minutes, such as `+0100`. `-1000` is more likely a number.
fn is_offset(word: &[u8]) -> bool {
    matches!(word, [b'+', b'0' | b'1', _, ..] | [b'-', b'0', _, ..] | [b'-', b'1', _, b':', ..])
        && matches!(word[3..].strip_prefix(b":").unwrap_or(&word[3..]), b"00" | b"30" | b"45")
}

/// Whether the word looks like a time zone's name, such as `CEST` or `+11`. One name can stand for
/// several offsets, so a name is never read. It must be the same in every row instead.
pub fn is_zone(word: &[u8]) -> bool {
    const OTHER_ZONES: &str =
        "CET EET MET WET CAT EAT WAT HKT PKT SGT BRT CLT MSK MSD MEZ MESZ WIB WITA";
    let is_among = |names: &str| names.split(' ').any(|name| name.as_bytes() == word);
    match word {
        [b'+', b'0' | b'1', b'0'..=b'9'] | [b'-', b'0', b'0'..=b'9'] => true,
        [b'U', b'T', b'C', ..] | [b'G', b'M', b'T', ..] => true,
        // Most end in standard, summer or daylight time.
        [b'A'..=b'Z', b'S' | b'D', b'T'] | [b'A'..=b'Z', _, b'S' | b'D', b'T'] => {
            !is_among("POST TEST LOST HOST LIST LAST FAST RST")
        }
        _ => is_among(OTHER_ZONES),
    }
}

/// For text in which spaces end a cell: extends a date, which lies in `text`, over the time, the AM or
/// PM and the offset after it, and under `has_zone` over a zone's name.
pub fn with_following_words<'a>(text: &'a [u8], cell: &'a [u8], has_zone: bool) -> &'a [u8] {
    let date = without_brackets(cell);
    let start = cell.first().and_then(|first| text.element_offset(first));
    let Some(start) = start.filter(|_| has_iso_shape(date) && !cell.contains(&b' ')) else {
        return cell;
    };
    let (line, mut end) = (&text[start..], cell.len());
    let mut take_word_if = |test: &dyn Fn(&[u8]) -> bool| {
        let from = end + line[end..].iter().take_while(|byte| is_between_words(byte)).count();
        let ends_word = |byte: &u8| is_between_words(byte) || b"\r\n;|}".contains(byte);
        let word = line[from..].split(ends_word).next().unwrap_or_default();
        // A bracket, or a comma that starts no fraction, ends the time.
        let is_last = |&at: &usize| {
            word[at] == b']'
                || (word[at] == b',' && !word.get(at + 1).is_some_and(u8::is_ascii_digit))
        };
        let word = &word[..(0..word.len()).find(is_last).map_or(word.len(), |at| at + 1)];
        let is_taken =
            from > end && line[end - 1].is_ascii_alphanumeric() && test(without_brackets(word));
        end = if is_taken { from + word.len() } else { end };
        is_taken
    };
    let is_time =
        |word: &[u8]| matches!(word, [b'0'..=b'9', b':', ..] | [b'0'..=b'9', _, b':', ..]);
    if date.len() > DATE_LEN || take_word_if(&is_time) {
        take_word_if(&is_half_of_day);
        take_word_if(&is_offset);
        _ = has_zone && take_word_if(&is_zone);
    }
    &line[..end]
}

/// Quotes count, for `"2026-12-18" "10:00"`.
fn is_between_words(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'"')
}

pub struct Time<'a> {
    /// Whole Unix seconds, and nanoseconds from 0 up, also before 1970.
    seconds: i64,
    nanoseconds: u32,
    /// What must be the same in every row: a zone's name, unless an offset says more.
    pub zone: &'a [u8],
}

/// No offset means UTC, and second 60 is read as 59. `None` for another spelling, or a day or time
/// that does not exist.
#[inline]
pub fn parse(cell: &[u8]) -> Option<Time<'_>> {
    parse_iso(cell).or_else(|| parse_words(cell))
}

impl Time<'_> {
    /// Both are usually empty. `==` would call `memcmp`, which in glibc with AVX-512 takes longer over
    /// an empty slice's dangling pointer than parsing the time does.
    #[inline]
    pub fn has_zone(&self, zone: &[u8]) -> bool {
        self.zone.iter().eq(zone)
    }

    /// The nanoseconds since 1970.
    pub fn in_utc(&self) -> i128 {
        i128::from(self.seconds) * SECOND + i128::from(self.nanoseconds)
    }

    /// The Unix seconds times `10^decimals`, rounded half to even. `None` if that does not fit.
    #[inline]
    pub fn to_fixed(&self, decimals: u32) -> Option<Fixed> {
        scale(self.seconds, self.nanoseconds, decimals)
    }
}

/// How many decimals a time needs, and how many it has room for.
pub fn precision(cell: &[u8]) -> Precision {
    let fits = |decimals| parse(cell)?.to_fixed(decimals);
    let is_exact = |&decimals: &u32| fits(decimals).is_some_and(|fixed| !fixed.is_rounded);
    Precision {
        needed: (0..NANOSECOND_DECIMALS).find(is_exact).unwrap_or(NANOSECOND_DECIMALS),
        most: (0..=MAX_DECIMALS).rfind(|&decimals| fits(decimals).is_some()),
    }
}

#[inline]
fn parse_iso(cell: &[u8]) -> Option<Time<'static>> {
    let pieces = DateTimeParser::new().parse_pieces(has_iso_shape(cell).then_some(cell)?).ok()?;
    let time = pieces.time().unwrap_or_default();
    let since_epoch = pieces.date().to_datetime(time).duration_since(EPOCH);
    // A negative duration rounds its seconds up.
    let seconds = since_epoch.as_secs() - i64::from(since_epoch.subsec_nanos() < 0);
    let offset = pieces.to_numeric_offset().map_or(0, |offset| offset.seconds());
    let nanoseconds = time.subsec_nanosecond().unsigned_abs();
    Some(Time { seconds: seconds - i64::from(offset), nanoseconds, zone: b"" })
}

/// Reads a time that is several words, by joining them as ISO 8601 does.
fn parse_words(cell: &[u8]) -> Option<Time<'_>> {
    let mut words =
        without_brackets(cell).split(is_between_words).filter(|word| !word.is_empty()).peekable();
    let mut text =
        heapless::Vec::<u8, 48>::from_slice(words.next().filter(|_| cell[0] != b'"')?).ok()?;
    if let Some(time) = words.next_if(|_| text.len() == DATE_LEN) {
        text.extend_from_slice(if time.get(1) == Some(&b':') { b"T0" } else { b"T" }).ok()?;
        text.extend_from_slice(time).ok()?;
    }
    let (half, offset) =
        (words.next_if(|it| is_half_of_day(it)), words.next_if(|it| is_offset(it)));
    let name = words.next_if(|word| is_zone(word)).unwrap_or_default();
    text.extend_from_slice(offset.unwrap_or_default()).ok()?;
    let mut time = parse_iso(&text).filter(|_| words.peek().is_none())?;
    if let Some(half) = half {
        let hour = str::from_utf8(&text[DATE_LEN + 1..][..2]).ok()?.parse().ok();
        let hour: i64 = hour.filter(|hour| (1..=12).contains(hour))?;
        time.seconds +=
            3600 * (hour % 12 - hour + if matches!(half[0], b'p' | b'P') { 12 } else { 0 });
    }
    let has_offset = text[DATE_LEN..].iter().any(|byte| b"+-Zz".contains(byte));
    Some(Time { zone: if has_offset { b"" } else { name }, ..time })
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
