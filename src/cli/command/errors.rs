//! Takes an error, and gives its words: the cause, and on a second line what to do about it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::args::Run;
use super::display::{escape, joined, plural, when, with_help};
use super::table_errors::{self, too_large};
use super::{description, doubt_words, tolerance};
use crate::cli::stream::{AnyMachine, Error, Packing};
use crate::cli::table::{Excerpt, Precision};
use crate::{ParseError, ParseErrorKind, StateError};

const USE_COLUMN: &str = "to read a table, use --column NAME or --column 1";
/// The parser keeps this much of a token.
const TOKEN_LEN: usize = 32;
const MAX_HEADINGS: usize = 30;

pub fn words(error: &Error, run: &Run) -> String {
    match error {
        Error::Input(error) | Error::Output(error) => error.to_string(),
        Error::Packed(packing) => packed(*packing, &run.command),
        Error::Xml => with_help(
            "this is XML, not a list or a table",
            "pick out the values first, one a line, and read those with --column 1; docs/recipes.md has the command for GPX files",
        ),
        Error::Token(error) => format!("line {}: {}", error.line(), token(error, run)),
        Error::FirstLine(error, line) => {
            format!("line 1: {}", header(line).unwrap_or_else(|| token(error, run)))
        }
        Error::Count { declared, found } => with_help(
            format!("the count says {declared}, but it is followed by {}", plural(found, "value")),
            "either the file was cut short or altered, or it has no count and needs --no-count (or --column, if it is a table)",
        ),
        Error::CountBeyondLimits(count, limits) => {
            beyond_limits(&format!("the count, {count},"), &limits.count, "count")
        }
        Error::Table(fault) => table_errors::words(fault, run),
        Error::Tolerance { tolerance, decimals } => tolerance::unfit(*tolerance, *decimals),
        Error::Refused(finding) => doubt_words::words(finding, run),
        Error::NoState => "there is no saved state in it".into(),
        Error::State(number, error) => format!("state {number}: {error}"),
        Error::Merge(number, error) => format!("state {number}: {error}"),
        Error::Incompatible(number, pair) => format!("state {number}: {}", incompatible(pair)),
    }
}

fn packed(packing: Packing, command: &str) -> String {
    let (kind, unpack) = match packing {
        Packing::Gzip => ("a gzip", "gzip -dc"),
        Packing::Xz => ("an xz", "xzcat"),
        Packing::Zstd => ("a zstd", "zstdcat"),
        Packing::Bzip2 => ("a bzip2", "bzcat"),
        Packing::Zip => ("a zip", "unzip -p"),
    };
    let excel = "; an Excel workbook is a zip too, and must be saved as CSV";
    let help = format!("unpack it on the way: {unpack} FILE | dripfeed {command} ...");
    with_help(
        format!("this is {kind} file, not text"),
        help + &when(packing == Packing::Zip, excel),
    )
}

fn beyond_limits(text: &str, limits: &RangeInclusive<impl Display>, kind: &str) -> String {
    let (low, high) = (limits.start(), limits.end());
    let cause = format!("{text} is outside the contest task's limits, {low} to {high}");
    with_help(cause, format!("without --strict, any {kind} is fine"))
}

fn incompatible(pair @ [later, earlier]: &[(AnyMachine, u32); 2]) -> String {
    let [theirs, ours] = pair.map(|(machine, decimals)| {
        let command = description::command(&machine, decimals);
        command + &when(later.1 != earlier.1, format!(" --decimals {decimals}"))
    });
    let cause = if std::mem::discriminant(&later.0) != std::mem::discriminant(&earlier.0) {
        &StateError::OtherProblem.to_string()
    } else if later.1 != earlier.1 {
        "the state keeps another number of decimals"
    } else {
        "the state has another tolerance"
    };
    format!("{cause}: {theirs}, after states of {ours}")
}

/// Lists the headings in `line`, if most of its cells could be those.
fn header(line: &[u8]) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    let split = |delimiter: char| {
        let mut is_quoted = false;
        let cells = line.split(move |character| {
            is_quoted ^= character == '"';
            character == delimiter && !is_quoted
        });
        Vec::from_iter(cells.map(|it| it.trim().trim_matches('"')).filter(|it| !it.is_empty()))
    };
    let cells = ",;|\t".chars().map(split).max_by_key(Vec::len).filter(|cells| cells.len() > 1);
    let cells = cells.unwrap_or_else(|| split(' '));
    // A named value or a line of JSON has no headings.
    let is_odd = |character: char| "=:".contains(character) || character.is_ascii_control();
    let headings =
        cells.iter().filter(|it| it.starts_with(char::is_alphabetic) && !it.contains(is_odd));
    if cells.len() < 2 || 2 * headings.count() <= cells.len() {
        return None;
    }
    let listed = cells.iter().take(MAX_HEADINGS).map(|cell| Excerpt::of(cell.as_bytes()));
    let listed = joined(listed, ", ") + &when(cells.len() > MAX_HEADINGS, ", ...");
    Some(with_help(
        format!("this looks like a table, with the headings {listed}"),
        "pick the one that holds the values, with --column NAME or its number from 1",
    ))
}

fn token(error: &ParseError, run: &Run) -> String {
    let bytes = error.text();
    let text = format!("\"{}\"{}", escape(bytes), when(bytes.len() == TOKEN_LEN, "..."));
    let other_text = if bytes.contains(&0) {
        "the input looks binary, or like UTF-16 without a byte order mark; save it as UTF-8"
    } else if bytes.contains(&b'.') && run.decimals.is_none() {
        &format!("for a list with decimals, add --decimals K; {USE_COLUMN}")
    } else {
        USE_COLUMN
    };
    let wanted = if run.decimals.is_some() { "a plain decimal number" } else { "an integer" };
    match (error.kind(), run.machine.as_ref().and_then(description::limits)) {
        (ParseErrorKind::NotAnInteger, _) => {
            with_help(format!("{text} is not {wanted}"), other_text)
        }
        (ParseErrorKind::Overflow, _) => match run.decimals {
            Some(kept @ 1..) => too_large(&text, Precision::of(bytes, None), kept, ""),
            _ => format!("{text} does not fit in a signed 64-bit integer"),
        },
        (ParseErrorKind::OutOfRange, Some(it)) => {
            beyond_limits(&text, &it.values, "64-bit integer")
        }
        (ParseErrorKind::AmbiguousComma, _) => with_help(
            format!("{text} could be one number or several"),
            format!("if commas separate the values, add --commas; {USE_COLUMN}"),
        ),
        (ParseErrorKind::BadCount, _) => with_help(
            format!("{text} should be the count of values, an integer from 0 up"),
            format!("if the list has no count, add --no-count; {other_text}"),
        ),
        _ => error.to_string(),
    }
}
