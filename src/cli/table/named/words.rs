//! Takes the text on either side of a `=` or `:`, and gives the name before it and the value after it.

use std::borrow::Cow;
use std::ops::Range;

use crate::cli::table::text::as_text;
use crate::kernel::digits::{ONES, word_at};

const ESCAPE: u8 = 0x1B;
/// Looking no further than this from each `=` or `:` keeps the time for a line of many of them linear.
pub const MAX_LEN: usize = 256;

/// Those of syslog, Python and log4j.
#[rustfmt::skip]
#[inline(always)]
pub fn is_level(word: &[u8]) -> bool {
    matches!(
        word,
        b"TRACE" | b"DEBUG" | b"INFO" | b"NOTICE" | b"WARN" | b"WARNING" | b"ERR" | b"ERROR" | b"CRIT"
            | b"CRITICAL" | b"ALERT" | b"EMERG" | b"EMERGENCY" | b"PANIC" | b"FATAL"
    )
}

/// Whether the word belongs to the number before it, and so is no part of the next name.
#[rustfmt::skip]
pub fn is_unit(word: &[u8]) -> bool {
    matches!(
        word,
        b"C" | b"F" | b"K" | b"V" | b"A" | b"W" | b"m" | b"s" | b"g" | b"%" | b"ms" | b"us" | b"mm"
            | b"cm" | b"km" | b"ft" | b"kg" | b"mV" | b"mA" | b"mW" | b"Hz" | b"Pa" | b"dB" | b"lx"
            | b"*C" | b"*F" | b"hPa" | b"kPa" | b"dBm" | b"ppm" | b"ppb" | b"lux" | b"rpm" | b"bar"
            | b"psi" | b"deg" | b"m/s" | b"mbar" | b"degC" | b"degF" | b"km/h" | b"sec"
            | b"min" | b"bytes" | b"seconds" | b"minutes" | b"hours"
    ) || word.starts_with("°".as_bytes())
}

/// A table of the bytes for which `$test` holds, since these tests run for each byte of a word.
macro_rules! byte_set {
    ($test:pat) => {{
        let (mut set, mut byte) = ([false; 256], 0);
        while byte < 256 {
            set[byte] = matches!(byte as u8, $test);
            byte += 1;
        }
        set
    }};
}

static IN_NAME: [bool; 256] =
    byte_set!(b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'-' | b'.' | b'/' | b'%' | 0x80..);
static ENDS_VALUE: [bool; 256] = byte_set!(
    b' ' | b'\t'
        | b'\n'
        | 0x0C
        | b'\r'
        | ESCAPE
        | b','
        | b';'
        | b'|'
        | b'&'
        | b'{'
        | b'}'
        | b'['
        | b']'
);

#[inline(always)]
pub fn is_in_name(byte: u8) -> bool {
    IN_NAME[usize::from(byte)]
}

/// Whether a name surely starts right after `text`. It is a short cut for [`name_ending`].
#[inline(always)]
pub fn is_name_start(text: &[u8]) -> bool {
    match text {
        [] | [.., b',' | b'{' | b'\t'] => true,
        [.., b'0'..=b'9', b' '] if follows_named_number(&text[..text.len() - 1]) => true,
        [before @ .., b' '] => {
            let start = before.iter().rposition(|&byte| !is_in_name(byte)).map_or(0, |at| at + 1);
            let (earlier, word) = before.split_at(start);
            match (earlier.last(), word.first()) {
                (Some(b'[' | b';'), _) => false,
                (Some(b'='), _) | (_, None) => true,
                (_, Some(first)) => !is_letter(first) || is_level(word),
            }
        }
        _ => false,
    }
}

/// Whether `text` ends with `=` and a number of under 16 bytes.
#[inline(always)]
fn follows_named_number(text: &[u8]) -> bool {
    let Some(&last) = text.last_chunk() else { return false };
    let last = u128::from_be_bytes(last);
    let len = match number_len(last as u64) {
        8 => 8 + number_len((last >> 64) as u64),
        len => len,
    };
    text.get(text.len().wrapping_sub(len + 1)) == Some(&b'=')
}

/// How many of a word's lowest bytes may be a part of a number.
#[inline(always)]
fn number_len(word: u64) -> usize {
    // In ASCII, a number's bytes lie from `-` to `9`. So does `/`, which may be in a name or value too.
    let [from_minus, past_nine] =
        [b'-', b':'].map(|byte| word.wrapping_add(ONES * u64::from(0x80 - byte)));
    ((!from_minus | past_nine | word) & (ONES * 0x80)).trailing_zeros() as usize / 8
}

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// The name with which `text` ends: a quoted one, or words one space apart. A unit in brackets may
/// follow it. A log level before it is left out if it is in capitals, or under `levels_in_any_case`.
#[inline]
pub fn name_ending(text: &[u8], levels_in_any_case: bool) -> Option<&[u8]> {
    let (is_cut, text) = (text.len() > MAX_LEN, &text[text.len().saturating_sub(MAX_LEN)..]);
    let mut text = without_colour_at_end(text).trim_ascii_end();
    match text {
        [before @ .., quote @ (b'"' | b'\'')] => {
            let opening = memchr::memrchr_iter(*quote, before).find(|&at| !escapes(&before[..at]));
            return Some(&before[opening.map_or(0, |at| at + 1)..]);
        }
        [.., b')' | b']'] => {
            text = text[..text.iter().rposition(|byte| b"([".contains(byte))?].trim_ascii_end();
        }
        _ => {}
    }
    let mut start = word_start(text);
    if text_joined_to(&text[..start]).contains(&b'=') {
        // As in `url=/a?temp=5`, it is a part of another value.
        return None;
    }
    while let [before @ .., b' '] = &text[..start] {
        let (earlier, word) = before.split_at(word_start(before));
        if (is_cut && earlier.is_empty())
            || word.len() > MAX_LEN / 4
            || !word.first().is_some_and(is_letter)
            || belongs_to_value(earlier, word)
            || is_level(word)
            || (levels_in_any_case && is_level(&word.to_ascii_uppercase()))
        {
            break;
        }
        start = earlier.len();
    }
    Some(&text[start..]).filter(|name| name.iter().any(is_letter))
}

/// Whether the words before the last of `name`, with which `text` ends, are a message. In a log of
/// `key=value` they are, unless just two words make up a field, as in `CPU temp=60`.
pub fn has_message(text: &[u8], name: &[u8], separator: u8) -> bool {
    let start = name.first().and_then(|first| text.element_offset(first)).unwrap_or(0);
    let before = text[..start].iter().rfind(|&&byte| byte != b' ');
    let spaces = name.iter().filter(|&&byte| byte == b' ').count();
    let starts_field = matches!(before, None | Some(b',' | b';' | b'|' | b'\t'));
    separator == b'=' && before != Some(&b'"') && spaces > usize::from(starts_field)
}

/// Whether a backslash escapes the byte that follows `before`.
fn escapes(before: &[u8]) -> bool {
    before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

/// The length of a quoted string's content, of which `text` holds all and the closing quote. Some writers
/// escape nothing, so `"C:\"` ends at its first quote if no later one can end it.
pub fn quoted_len(text: &[u8], quote: u8) -> Option<usize> {
    // Strings are short, so a loop beats a call of `memchr`.
    let first = text.iter().position(|&byte| byte == quote)?;
    if !text[..first].ends_with(b"\\") {
        return Some(first);
    }
    let unescaped = memchr::memchr_iter(quote, text).find(|&at| !escapes(&text[..at]));
    let ends_word = |&at: &usize| !text.get(at + 1).copied().is_some_and(is_in_name);
    unescaped.filter(ends_word).or(Some(first))
}

/// A name or value that lies in `line`, with its escapes resolved if it stands in quotes.
pub fn unescaped<'a>(line: &[u8], text: &'a [u8]) -> Cow<'a, [u8]> {
    let start = text.first().and_then(|first| line.element_offset(first)).unwrap_or(0);
    if !line[..start].ends_with(b"\"") || !text.contains(&b'\\') {
        return text.into();
    }
    // `\u` counts in UTF-16, where a character may take two escapes.
    let (mut rest, mut units) = (as_text(text), Vec::new());
    while let Some((before, escape)) = rest.split_once('\\') {
        let code = || u16::from_str_radix(escape.get(1..5)?, 16).ok();
        let (unit, len) = match escape.as_bytes().first() {
            Some(&own @ (b'"' | b'\\' | b'/')) => (own.into(), 1),
            Some(b'u') => code().map_or((b'\\'.into(), 0), |code| (code, 5)),
            Some(b'n') => (b'\n'.into(), 1),
            Some(b't') => (b'\t'.into(), 1),
            Some(b'r') => (b'\r'.into(), 1),
            Some(b'b') => (0x08, 1),
            Some(b'f') => (0x0C, 1),
            _ => (b'\\'.into(), 0),
        };
        units.extend(before.encode_utf16().chain([unit]));
        rest = &escape[len..];
    }
    (String::from_utf16_lossy(&units) + rest).into_bytes().into()
}

/// Where the word starts with which `text` ends. A colour code before it is no part of it.
#[inline]
fn word_start(text: &[u8]) -> usize {
    let start = text.iter().rposition(|&byte| !is_in_name(byte)).map_or(0, |at| at + 1);
    if let [.., b'[' | b';'] = text[..start]
        && let Some(len) = text[start..].iter().position(|&byte| byte == b'm')
        && without_colour_at_end(&text[..=start + len]).len() < start
    {
        return start + len + 1;
    }
    start
}

/// The end of `text`, back to where a value would have ended.
#[inline]
fn text_joined_to(text: &[u8]) -> &[u8] {
    let is_break = |&byte: &u8| ENDS_VALUE[usize::from(byte)] || matches!(byte, b'"' | b'\'');
    if without_colour_at_end(text).len() < text.len() {
        return &[];
    }
    text.rsplit(is_break).next().unwrap_or_default()
}

/// Whether `word`, which follows `before`, is the value of an earlier name, or that value's unit.
fn belongs_to_value(before: &[u8], word: &[u8]) -> bool {
    let joined = text_joined_to(before);
    // A colon after a digit is a part of a time.
    let has_separator = joined.contains(&b'=')
        || joined.windows(2).any(|pair| pair[1] == b':' && !pair[0].is_ascii_digit());
    match without_colour_at_end(before).trim_ascii_end() {
        // In `DHT: Max Temp: 90` the words belong to the next name, but in `id: x5 temp: 9` not.
        [.., b':' | b'='] if joined.is_empty() => {
            !before.ends_with(b" ") || word.iter().any(u8::is_ascii_digit)
        }
        [.., last] if last.is_ascii_digit() && is_unit(word) => true,
        [.., last, b'*'] | [.., last, b' ', b'*'] if last.is_ascii_digit() => true,
        _ => has_separator || joined == b":",
    }
}

/// A short cut for [`value_after`], where the value is a number of up to 24 bytes. It is in quotes, or is
/// followed by `}`, by a comma and then a space or a quote, or under `may_end_line` by a line end.
/// `text` goes on past the line.
#[inline(always)]
pub fn number_after(text: &[u8], from: usize, may_end_line: bool) -> Option<Range<usize>> {
    let bytes: &[u8; 28] = text.get(from..)?.first_chunk()?;
    let len_at = |at: usize| word_at(bytes, at).map(number_len);
    let end_from = |start: usize| {
        let mut end = start + Some(len_at(start)?).filter(|&len| len > 0)?;
        for words in 1..3 {
            end += if end == start + 8 * words { len_at(start + 8 * words)? } else { break };
        }
        Some(end)
    };
    let start = usize::from(bytes[0] == b' ');
    if bytes[start] == b'"' {
        let end = end_from(start + 1).filter(|&end| bytes[end] == b'"')?;
        return Some(from + start + 1..from + end);
    }
    let end = end_from(start)?;
    match bytes[end..] {
        [b'}', ..] | [b',', b' ' | b'"', ..] => Some(from + start..from + end),
        [b'\n' | b'\r', ..] if may_end_line => Some(from + start..from + end),
        _ => None,
    }
}

/// Where the value lies that follows `line[..from]`: a quoted one, or a word with any groups of digits.
#[inline(never)]
pub fn value_after(line: &[u8], from: usize) -> Range<usize> {
    let start = line.len() - without_colour_at_start(&line[from..]).len();
    if let [quote @ (b'"' | b'\''), inner @ ..] = &line[start..]
        && let Some(len) = quoted_len(inner, *quote)
    {
        let end = start + 1 + inner[..len].trim_ascii_end().len();
        return end - inner[..len].trim_ascii().len()..end;
    }
    let mut end = start + word_len(&line[start..]);
    // In `ms= a=1` the next word is another field.
    if line[from..start].ends_with(b" ") && line[start..end].contains(&b'=') {
        return from..from;
    }
    while let [b'0'..=b'9', b' ', rest @ ..] = &line[end.max(start + 1).min(line.len()) - 1..]
        && rest.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count() == 3
        && let group = &rest[..word_len(rest)]
        && !group.iter().any(|byte| b":=".contains(byte))
    {
        end += 1 + group.len();
    }
    start..end
}

/// A comma before a digit may be a part of a number, so it does not end the word.
#[inline(always)]
pub fn word_len(text: &[u8]) -> usize {
    let mut len = 0;
    loop {
        match text[len..].iter().position(|&byte| ENDS_VALUE[usize::from(byte)]) {
            Some(more) if matches!(text[len + more..], [b',', b'0'..=b'9', ..]) => len += more + 1,
            Some(more) => return len + more,
            None => return text.len(),
        }
    }
}

/// `1,200` and `1 200` could be one value, or a value and something else.
pub fn is_unclear(value: &[u8]) -> bool {
    value.windows(2).any(|pair| matches!(pair, [b',' | b' ', b'0'..=b'9']))
}

fn is_in_colour_code(byte: &&u8) -> bool {
    matches!(byte, b'0'..=b'9' | b';')
}

/// A terminal's colour code is `ESC [ 1;33 m`, with any numbers.
#[inline]
fn without_colour_at_end(mut text: &[u8]) -> &[u8] {
    while let [code @ .., b'm'] = text
        && let [before @ .., ESCAPE, b'['] =
            &code[..code.len() - code.iter().rev().take_while(is_in_colour_code).count()]
    {
        text = before;
    }
    text
}

/// Also skips padding.
#[inline]
fn without_colour_at_start(mut text: &[u8]) -> &[u8] {
    while let [ESCAPE, b'[', code @ ..] = text.trim_ascii_start()
        && let [b'm', after @ ..] = &code[code.iter().take_while(is_in_colour_code).count()..]
    {
        text = after;
    }
    text.trim_ascii_start()
}
