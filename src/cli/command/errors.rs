//! Takes an error, and gives its words: the cause, and on a second line what to do about it.

use crate::cli::stream::{AnyMachine, Error, Packing};
use crate::cli::table::{Excerpt, Precision};
use crate::{ParseError, ParseErrorKind, StateError};

use super::description::{Description, describe};
use super::display::{escape, fixed_point, plural, quote, with_help};
use super::doubt_words;
use super::request::Run;
use super::table_errors::{self, too_large};
use super::tolerance;

pub const STATE_ON_TERMINAL: &str = "a saved state is binary, and standard output is a terminal\nhelp: redirect it, or give --save-state a file";
const USE_COLUMN: &str = "to read a table, use --column NAME or --column 1";
/// The parser keeps this much of a token.
const TOKEN_LEN: usize = 32;
const MAX_HEADINGS: usize = 30;

pub fn words(error: &Error, run: &Run) -> String {
    match error {
        Error::Input(error) | Error::Output(error) => error.to_string(),
        Error::Packed(packing) => packed(*packing, run.command()),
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
        Error::CountBeyondLimits(count, limits) => with_help(
            format!(
                "the count, {count}, is outside the contest task's limits, {} to {}",
                limits.count.start(),
                limits.count.end()
            ),
            "without --strict, any count is fine",
        ),
        Error::Table(fault) => table_errors::words(fault, run),
        Error::Tolerance { tolerance, decimals } => tolerance::unfit(*tolerance, *decimals),
        Error::Refused(finding) => {
            let (cause, help) = doubt_words::cause_and_help(finding, run);
            with_help(cause, help)
        }
        Error::NoState => "there is no saved state in it".into(),
        Error::State(number, error) => format!("state {number}: {error}"),
        Error::Merge(number, error) => format!("state {number}: {error}"),
        Error::Incompatible(number, pair) => format!("state {number}: {}", incompatible(pair)),
    }
}

fn packed(packing: Packing, command: &str) -> String {
    let (kind, unpack) = match packing {
        Packing::Gzip => ("a gzip file", "gzip -dc FILE"),
        Packing::Xz => ("an xz file", "xzcat FILE"),
        Packing::Zstd => ("a zstd file", "zstdcat FILE"),
        Packing::Bzip2 => ("a bzip2 file", "bzcat FILE"),
        Packing::Zip => ("a zip file", "unzip -p FILE"),
    };
    let excel = if packing == Packing::Zip {
        "; an Excel workbook is a zip too, and must be saved as CSV"
    } else {
        ""
    };
    with_help(
        format!("this is {kind}, not text"),
        format!("unpack it on the way: {unpack} | dripfeed {command} ...{excel}"),
    )
}

fn incompatible(pair @ [(later, _), (earlier, _)]: &[(AnyMachine, u32); 2]) -> String {
    let [theirs, ours] = pair.map(|(machine, decimals)| {
        let Description { command, tolerance, .. } = describe(&machine);
        let tolerance = match tolerance {
            None => String::new(),
            Some(u64::MAX) => " --tolerance any".into(),
            Some(tolerance) => format!(" --tolerance {}", fixed_point(tolerance, decimals)),
        };
        let decimals =
            if pair[0].1 == pair[1].1 { String::new() } else { format!(" --decimals {decimals}") };
        format!("{command}{tolerance}{decimals}")
    });
    let cause = if std::mem::discriminant(later) != std::mem::discriminant(earlier) {
        StateError::OtherProblem.to_string()
    } else if pair[0].1 != pair[1].1 {
        "the state keeps another number of decimals".into()
    } else {
        "the state has another tolerance".into()
    };
    format!("{cause}: {theirs}, after states of {ours}")
}

/// Lists the headings in `line`, if most of its cells could be those.
fn header(line: &[u8]) -> Option<String> {
    let split = |delimiter: u8| {
        let mut is_quoted = false;
        let cells = line.split(move |&byte| {
            is_quoted ^= byte == b'"';
            byte == delimiter && !is_quoted
        });
        let cells = cells.map(|cell| match cell.trim_ascii() {
            [b'"', inner @ .., b'"'] => inner,
            cell => cell,
        });
        Vec::from_iter(cells.filter(|cell| !cell.is_empty()))
    };
    let cells =
        b",;|\t".map(split).into_iter().max_by_key(Vec::len).filter(|cells| cells.len() > 1);
    let cells = cells.unwrap_or_else(|| split(b' '));
    // A named value or a line of JSON has no headings.
    let is_heading = |cell: &&&[u8]| {
        String::from_utf8_lossy(cell).starts_with(char::is_alphabetic)
            && !cell.iter().any(|&byte| b"=:".contains(&byte) || byte.is_ascii_control())
    };
    if cells.len() < 2 || 2 * cells.iter().filter(is_heading).count() <= cells.len() {
        return None;
    }
    let listed = cells.iter().take(MAX_HEADINGS).map(|cell| quote(&Excerpt::of(cell)));
    let listed = Vec::from_iter(listed.chain((cells.len() > MAX_HEADINGS).then(|| "...".into())));
    Some(with_help(
        format!("this looks like a table, with the headings {}", listed.join(", ")),
        "pick one with --column NAME, or by its number, as in --column 1",
    ))
}

fn token(error: &ParseError, run: &Run) -> String {
    let text = format!(
        "\"{}\"{}",
        escape(error.text()),
        if error.text().len() == TOKEN_LEN { "..." } else { "" }
    );
    let has_decimals = run.job.as_ref().is_some_and(
        |job| matches!(job.format, crate::cli::stream::Format::List(list) if list.decimals.is_some()),
    );
    let other_text = if error.text().contains(&0) {
        "the input looks binary, or like UTF-16 without a byte order mark; save it as UTF-8".into()
    } else if error.text().contains(&b'.') && !has_decimals {
        format!("for a list with decimals, add --decimals K; {USE_COLUMN}")
    } else {
        USE_COLUMN.to_owned()
    };
    match (error.kind(), run.job.as_ref().and_then(|job| job.limits.as_ref())) {
        (ParseErrorKind::NotAnInteger, _) => with_help(
            format!(
                "{text} is not {}",
                if has_decimals { "a plain decimal number" } else { "an integer" }
            ),
            other_text,
        ),
        (ParseErrorKind::Overflow, _) if run.decimals() > 0 => {
            too_large(&text, Precision::of(error.text(), None), run.decimals(), None)
        }
        (ParseErrorKind::Overflow, _) => format!("{text} does not fit in a signed 64-bit integer"),
        (ParseErrorKind::OutOfRange, Some(limits)) => with_help(
            format!(
                "{text} is outside the contest task's limits, {} to {}",
                limits.values.start(),
                limits.values.end()
            ),
            "without --strict, any 64-bit integer is fine",
        ),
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
