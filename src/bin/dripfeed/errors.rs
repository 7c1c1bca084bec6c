//! Words for what went wrong: the cause, and on a second line what to do about it.

use std::fmt::Display;

use dripfeed::stream::{AnyMachine, Error, Packing};
use dripfeed::table::{Cause, Excerpt, Fault, Flaw, MAX_SAMPLE_LINES};
use dripfeed::{ParseError, ParseErrorKind, StateError};

use crate::flags::Run;
use crate::report::problem_name;
use crate::text::{escape, fixed_point, plural, quote};

pub const STATE_ON_TERMINAL: &str = "a saved state is binary, and standard output is a terminal\nhelp: redirect it, or give --save-state a file";
const USE_COLUMN: &str = "to read a table, use --column NAME or --column 1";
const MORE_ROOM: &str =
    "a value has room for 18 digits in all; a lower --decimals leaves more of them before the mark";
const CHECK_DELIMITER: &str = "if the cells are parted wrongly, set --delimiter";
/// The parser keeps this much of a token.
const TOKEN_LEN: usize = 32;

fn with_help(cause: impl Display, help: impl Display) -> String {
    format!("{cause}\nhelp: {help}")
}

pub fn words(error: &Error, run: &Run) -> String {
    match error {
        Error::Input(error) | Error::Output(error) => error.to_string(),
        Error::Packed(packing) => packed(*packing),
        Error::Token(error) => format!("line {}: {}", error.line(), token(error, run)),
        Error::Count { declared, found } => with_help(
            format!("the count says {declared}, but it is followed by {}", plural(found, "value")),
            "either the file was cut short or altered, or it has no count and needs --no-count (or --column, if it is a table)",
        ),
        Error::CountBeyondLimits(count, limits) => with_help(
            format!(
                "the count, {count}, is outside the task's limits, {} to {}",
                limits.count.start(),
                limits.count.end()
            ),
            "without --strict, any count is fine",
        ),
        Error::Table(fault) => table(fault, run),
        Error::NoState => "there is no saved state in it".into(),
        Error::State(number, error) => format!("state {number}: {error}"),
        Error::Merge(number, error) => format!("state {number}: {error}"),
        Error::Unlike(number, pair) => format!("state {number}: {}", unlike(pair)),
    }
}

fn packed(packing: Packing) -> String {
    let (kind, unpack) = match packing {
        Packing::Gzip => ("a gzip file", "zcat FILE"),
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
        format!("unpack it on the way: {unpack} | dripfeed ...{excel}"),
    )
}

fn unlike(pair @ [(later, _), (earlier, _)]: &[(AnyMachine, u32); 2]) -> String {
    let [theirs, ours] = pair.map(|(machine, decimals)| {
        let tolerance_flag = |tolerance| match tolerance {
            u64::MAX => " --tolerance any".into(),
            _ => format!(" --tolerance {}", fixed_point(tolerance, decimals)),
        };
        let flags = match machine {
            AnyMachine::TolerantUspon(climb) => tolerance_flag(climb.tolerance()),
            AnyMachine::Fall(fall) => tolerance_flag(fall.tolerance()),
            AnyMachine::Prices(_) => " --prices".into(),
            _ => String::new(),
        };
        let decimals =
            if pair[0].1 == pair[1].1 { String::new() } else { format!(" --decimals {decimals}") };
        format!("{}{flags}{decimals}", problem_name(&machine))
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

fn token(error: &ParseError, run: &Run) -> String {
    let text = format!(
        "\"{}\"{}",
        escape(error.text()),
        if error.text().len() == TOKEN_LEN { "..." } else { "" }
    );
    let has_decimals = run.job.as_ref().is_some_and(
        |job| matches!(job.format, dripfeed::stream::Format::List(list) if list.decimals.is_some()),
    );
    let other_text = if error.text().contains(&0) {
        "the input looks binary, or like UTF-16 without a byte order mark; save it as UTF-8".into()
    } else if error.text().contains(&b'.') && !has_decimals {
        format!("for a list with decimals, add --decimals K; {USE_COLUMN}")
    } else {
        USE_COLUMN.to_owned()
    };
    match (error.kind(), run.job.as_ref().and_then(|job| job.limits())) {
        (ParseErrorKind::NotAnInteger, _) => with_help(
            format!(
                "{text} is not {}",
                if has_decimals { "a plain decimal number" } else { "an integer" }
            ),
            other_text,
        ),
        (ParseErrorKind::Overflow, _) if run.decimals() > 0 => too_large(&text, run),
        (ParseErrorKind::Overflow, _) => format!("{text} does not fit in a signed 64-bit integer"),
        (ParseErrorKind::OutOfRange, Some(limits)) => with_help(
            format!(
                "{text} is outside the task's limits, {} to {}",
                limits.values.start(),
                limits.values.end()
            ),
            "without --strict, any 64-bit integer is fine",
        ),
        (ParseErrorKind::AmbiguousComma, _) => with_help(
            format!("{text} could be one number or several"),
            format!("if commas part the values, add --commas; {USE_COLUMN}"),
        ),
        (ParseErrorKind::BadCount, _) => with_help(
            format!("{text} should be the count of values, an integer from 0 up"),
            format!("if the list has no count, add --no-count; {other_text}"),
        ),
        _ => error.to_string(),
    }
}

fn too_large(text: &str, run: &Run) -> String {
    with_help(
        format!("{text} is too large to keep with {}", plural(run.decimals(), "decimal")),
        MORE_ROOM,
    )
}

pub fn table(Fault { line, text: excerpt, cause }: &Fault, run: &Run) -> String {
    let text = quote(excerpt);
    let limit = || {
        format!(
            "the header and the first data must lie within the first {MAX_SAMPLE_LINES} lines and 1 MiB; --lines says where data further down starts"
        )
    };
    let words = match cause {
        Cause::BadRow { flaw, has_numbers } => {
            with_help(bad_row(*flaw, excerpt), bad_row_help(*flaw, excerpt, *has_numbers))
        }
        Cause::RowTooLong => with_help(
            format!("the row is longer than 1 MiB: {text}"),
            "look for a quote that is never closed; a list of integers on one line needs no --column",
        ),
        Cause::OpenQuote => format!("a quote is still open at the end of the input: {text}"),
        Cause::TooLarge => too_large(&text, run),
        Cause::HeaderReordered => with_help(
            format!("{text} has the header's headings in another order"),
            "read each part on its own, with --lines",
        ),
        Cause::OtherMark(mark) => with_help(
            format!(
                "{text} does not fit the rest of the table, whose decimal mark was taken to be \"{}\"",
                mark.symbol()
            ),
            "say which it is with --decimal-mark . or --decimal-mark ,",
        ),
        Cause::UnclearMark => with_help(
            format!("the comma in {text} could mark decimals or thousands"),
            "use --decimal-mark , for decimals or --decimal-mark . for thousands",
        ),
        Cause::UnclearComma => with_help(
            format!("the comma in {text} could part two cells or belong to a number"),
            "use --delimiter , if it parts cells; otherwise --delimiter none or --delimiter space",
        ),
        Cause::UnclearSpace => with_help(
            format!("the space in {text} could part two cells or group thousands"),
            "use --delimiter space if it parts cells; otherwise --delimiter none",
        ),
        Cause::NoSuchName { names, has_more, names_line, is_sample_cut } => {
            let names: Vec<String> =
                names.iter().map(quote).chain(has_more.then(|| "...".into())).collect();
            let found = if names.is_empty() {
                String::new()
            } else {
                format!("; line {names_line} has {}", names.join(", "))
            };
            let limit = if *is_sample_cut { format!("; {}", limit()) } else { String::new() };
            with_help(
                format!("no column is named {text}{found}"),
                format!("give --column a heading or a number from 1; {CHECK_DELIMITER}{limit}"),
            )
        }
        Cause::TwoColumnsNamed([one, other]) => with_help(
            format!("columns {} and {} are both named {text}", one + 1, other + 1),
            format!("pick one by number, as in --column {}", one + 1),
        ),
        Cause::TwoPaths(paths) => with_help(
            format!("{text} could be {} or {}", quote(&paths[0]), quote(&paths[1])),
            format!("give the whole path, as in --column {}", quote(&paths[0])),
        ),
        Cause::NoNumber { column, cells } => with_help(
            format!(
                "column {} has no number; this row has {}: {text}",
                column + 1,
                plural(cells, "cell")
            ),
            format!("check --column; {CHECK_DELIMITER}"),
        ),
        Cause::NoLabel { column, cells } => format!(
            "no row has a column {} for --label; the widest has {}: {text}",
            column + 1,
            plural(cells, "cell")
        ),
        Cause::NarrowHeader { row } => with_help(
            format!(
                "the header, {text}, has fewer cells than the rows, such as line {}: {}",
                row.line,
                quote(&row.text)
            ),
            format!(
                "so its names may stand above the wrong cells: count them, and use --column N; {CHECK_DELIMITER}"
            ),
        ),
        Cause::LongPreamble => with_help(
            format!("the first {MAX_SAMPLE_LINES} lines, or the first 1 MiB, hold no data"),
            limit(),
        ),
        Cause::NumberForNamedValue => {
            "the lines hold named values, so --label and --where need a name, not a number".into()
        }
    };
    if *line == 0 { words } else { format!("line {line}: {words}") }
}

pub fn bad_row(flaw: Flaw, text: &Excerpt) -> String {
    let text = quote(text);
    match flaw {
        Flaw::TooShort { column } => format!("{text} is too short to have column {}", column + 1),
        Flaw::TooWide { width } => {
            format!("{text} has more than the table's {}", plural(width, "column"))
        }
        Flaw::CutOff => format!("{text} ends at the column, and looks cut off"),
        Flaw::StrayQuote => format!("{text} has a stray quote, which would swallow the next lines"),
        Flaw::NotANumber { .. } | Flaw::NeedsOtherMark => format!("{text} is not a number"),
        Flaw::DateOrTime => format!("{text} is a date or time, not a number"),
        Flaw::OtherUnit => format!("{text} cannot be read, because the column's units differ"),
        Flaw::HugeExponent => format!("the exponent of {text} is too large"),
        Flaw::NamedTwice => format!("{text} has the name twice"),
        Flaw::UnclearValue => format!("the value in {text} could be one number or several"),
    }
}

fn bad_row_help(flaw: Flaw, text: &Excerpt, has_numbers: bool) -> String {
    let mut ways = Vec::new();
    match flaw {
        Flaw::TooWide { .. } => ways.push(
            "an unquoted delimiter may have shifted its cells: quote it, or set --delimiter".into(),
        ),
        Flaw::NeedsOtherMark => ways.push("it would be one with the other --decimal-mark".into()),
        Flaw::UnclearValue => ways.push("if it is one, give its --decimal-mark".into()),
        Flaw::HugeExponent => ways.push("no --decimals can hold it".into()),
        Flaw::DateOrTime if !has_numbers => ways.push(
            "choose another --column, or turn the times into Unix times first, as `date -f` does"
                .into(),
        ),
        Flaw::OtherUnit if !has_numbers => ways.push("convert the cells to one unit first".into()),
        _ if !has_numbers => ways.push(format!(
            "none of the first rows has a number there, so check --column; {CHECK_DELIMITER}"
        )),
        Flaw::NotANumber { may_be_gap, may_be_heading } => {
            ways.extend(
                (may_be_gap && !text.is_cut)
                    .then(|| format!("if it marks a gap, add --missing {}", quote(text))),
            );
            ways.extend(
                may_be_heading.then(|| "if the data ends above it, say so with --lines".into()),
            );
        }
        Flaw::TooShort { .. } => ways.push("if the data ends above it, say so with --lines".into()),
        _ => {}
    }
    ways.extend(has_numbers.then(|| "--skip-bad skips and counts such rows".into()));
    ways.join("; ")
}
