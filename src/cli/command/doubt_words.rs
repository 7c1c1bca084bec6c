//! Takes a doubt, and gives its words: the cause, and a remedy for each way to read the input.

use super::args::Run;
use super::display::{argument, joined, plural, when, with_help};
use super::table_errors::{misaligned, range};
use crate::cli::stream::{Finding, Verdict};
use crate::cli::table::{Concern, Precision, Seen};

pub fn words(finding: &Finding, run: &Run) -> String {
    let line = finding.doubt.seen.line;
    let words = when(line > 0, format!("line {line}: ")) + &cause_and_help(finding, run);
    match as_is_condition(&finding.doubt.concern) {
        Some(condition) if finding.verdict == Verdict::Refusal => {
            with_help(words, format!("if {condition}, add --as-is"))
        }
        _ => words,
    }
}

/// What must be so for `--as-is` to be right. `None` if another remedy is always better.
fn as_is_condition(concern: &Concern) -> Option<&str> {
    Some(match concern {
        Concern::NewestFirst | Concern::DatesDisagree | Concern::OutOfOrder(_) => {
            "the rows are in the right order"
        }
        Concern::FilesOutOfOrder(..) => "the files are in the right order",
        Concern::SeveralSeries { .. } => "they are one series",
        Concern::TimesTurn => "only neighbouring rows count",
        Concern::DateBesideTime => "only the days count",
        Concern::DatesAsNumbers => "they are numbers",
        Concern::NumbersAsHeader
        | Concern::LastIsSum
        | Concern::InnerTotal { .. }
        | Concern::Subtotal => "it is data",
        Concern::TextRowsAtEnd => "they are data",
        Concern::OtherWord(_) => "the word is no unit",
        Concern::Code => "it is a true value",
        Concern::WithinRounding(_) => "the rounded values will do",
        _ => return None,
    })
}

/// The likeliest remedy comes first. There may be none.
fn cause_and_help(Finding { doubt, verdict, first_line, .. }: &Finding, run: &Run) -> String {
    let (Seen { text, line, count }, command) = (&doubt.seen, &run.command);
    let is_refused = *verdict == Verdict::Refusal;
    let above = range([*first_line, line.saturating_sub(1)]);
    let or_changes = format!("; to add them up as changes, use metoxes2 in place of {command}");
    let or_changes = when(is_refused, or_changes);
    match &doubt.concern {
        Concern::NewestFirst if *verdict == Verdict::Note => {
            "the newest row is first, so the table is read from its end, in time order".into()
        }
        Concern::NewestFirst => with_help(
            "the newest row is first, so the rows are not in time order",
            format!(
                "to read them in time order, drop {}",
                joined(
                    [when(run.every.is_some(), "--every"), when(!is_refused, "--as-is")],
                    " and "
                )
            ),
        ),
        Concern::OldestFirst => with_help(
            "the oldest row is first, but it is read last",
            "to read the rows in time order, drop --reverse",
        ),
        Concern::DatesDisagree => with_help(
            "one column of dates runs forward, and another back",
            "if the newest row is first, add --reverse",
        ),
        Concern::SeveralSeries { column, names } => {
            let name = if names[0].is_cut { b"NAME" } else { names[0].bytes() };
            let (names, test) = (joined(names, ", "), argument([column.bytes(), name].join(&b'=')));
            with_help(
                format!("the table holds several series, such as {names}"),
                format!("pick one, as with --where {test}"),
            )
        }
        Concern::OutOfOrder(other) => with_help(
            format!("the dates are out of order: {text} follows {other}"),
            format!(
                "sort the rows by date, or pick one of several series with --where, or if the {} --reverse",
                if run.table.reverse {
                    "oldest come first, drop"
                } else {
                    "newest come first, add"
                }
            ),
        ),
        Concern::FilesOutOfOrder(input, last) => with_help(
            format!("the dates go back to {text}, from {last} in {}", run.name(Some(*input))),
            format!(
                "give the files oldest first, or if each is a series of its own, run {command} on each"
            ),
        ),
        Concern::TimesTurn => with_help(
            "the times change direction, so the closest two need not be neighbours",
            "sort the rows by time, or pick one of several series with --where",
        ),
        Concern::DateBesideTime => with_help(
            format!("the date {text} has its time in the next column"),
            r"join the two first, as sed -E 's/([0-9]{4}-[0-9]{2}-[0-9]{2})[^0-9]+([0-9]+:)/\1 \2/' does",
        ),
        Concern::DatesAsNumbers => with_help(
            format!("{text} looks like a date, and the difference of two such numbers is no time"),
            r"put dashes in first, as sed -E 's/(19|20)([0-9]{2})([01][0-9])([0-3][0-9])/\1\2-\3-\4/g' does",
        ),
        Concern::Prose(column) => with_help(
            format!("the comment {text} may be a sentence rather than the header"),
            format!(
                "count the cells of a row, and give that number; if it is the header, the column is --column {}",
                column + 1
            ),
        ),
        Concern::Shifted { row, columns } => {
            let [own, other] = columns.map(|column| format!("--column {}", column + 1));
            let help = format!("use {other} if the two line up at their ends");
            with_help(misaligned(text, row), format!("{help}, or {own} if at their starts"))
        }
        Concern::NumbersAsHeader => with_help(
            format!("{text} looks like a header, but has a number in the column"),
            format!("--lines {}- leaves it out", line + 1),
        ),
        Concern::TextRowsAtEnd => with_help(
            format!(
                "the table ends with {} starting with text or a blank, from {text}",
                plural(count, "row")
            ),
            format!("to leave out a summary, use {above}"),
        ),
        Concern::LastIsSum => with_help(
            "the last value equals the sum of those before it",
            format!("to leave out a total, use {above}"),
        ),
        Concern::InnerTotal { is_skippable } => {
            let remedy = match is_skippable {
                true => "--skip-bad leaves out such rows",
                false => "take such rows out first, as grep -v does",
            };
            let help = format!("{remedy}; {above} reads the rows above it");
            with_help(format!("{text} looks like a total, but more rows follow"), help)
        }
        Concern::Subtotal => with_help(
            format!("the answer rests on {text}, in a row that is labelled as a total"),
            "take such rows out first, as grep -v does",
        ),
        Concern::PointMayGroup => with_help(
            format!("the point in {text} could be a decimal mark or separate thousands"),
            "use --decimal-mark , for thousands or --decimal-mark . for decimals",
        ),
        Concern::OtherWord(usual) => {
            let [own, usual] = [text, usual].map(|word| match word.bytes() {
                [] => "nothing".into(),
                _ => word.to_string(),
            });
            with_help(
                format!(
                    "the value is followed by {own} and others by {usual}, so its unit may differ"
                ),
                "convert the values to one unit first",
            )
        }
        Concern::Code => with_help(
            format!("the answer rests on {text}, a common code for a missing value"),
            format!("if it is one, add --missing {}", argument(text.bytes())),
        ),
        Concern::AllPositive => with_help(
            "every value is positive, but they are read as changes",
            format!("if they are prices, add --prices{or_changes}"),
        ),
        Concern::Percentages => with_help(
            format!("percentages such as {text} are added up, not compounded"),
            format!("for the true profit, give the column of prices and --prices{or_changes}"),
        ),
        Concern::OneValue => with_help(
            "the column has only one value",
            "if the values run along one row, use --no-count in place of --column",
        ),
        Concern::Rounded(precision) => {
            with_help(format!("{text} and any others like it are rounded"), more(*precision))
        }
        Concern::RoundedToZero => format!("{text} is rounded to 0"),
        Concern::WithinRounding(precision) if *line > 0 => with_help(
            format!("rounding values such as {text} could explain the whole answer"),
            more(*precision),
        ),
        Concern::WithinRounding(_) => "rounding could explain the whole answer".into(),
        Concern::TooFewDigits(precision) => with_help(
            format!("a saved state keeps 6 decimals, which leaves too few digits of {text}"),
            more(*precision) + ", and every part of the series needs the same",
        ),
    }
}

/// The remedy of keeping more decimals.
fn more(Precision { needed, most }: Precision) -> String {
    match most {
        Some(most) if needed <= most => format!("--decimals {needed} keeps all its digits"),
        Some(most) => {
            format!("it has {needed} decimals, and --decimals {most} keeps as many as fit")
        }
        None => "no more decimals fit in a value".into(),
    }
}
