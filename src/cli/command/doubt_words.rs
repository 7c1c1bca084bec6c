//! Takes a doubt, and gives its words: the cause, and a remedy for each way to read the input.

use super::display::{argument, plural, quote};
use super::request::Run;
use super::table_errors::{misaligned, range};
use crate::cli::stream::{Finding, Verdict};
use crate::cli::table::{Concern, Precision};

/// The likeliest remedy comes first. There may be none.
pub fn cause_and_help(finding: &Finding, run: &Run) -> (String, String) {
    let (cause, help, as_is) = words(finding, run);
    let line = finding.doubt.seen.line;
    let cause = if line > 0 { format!("line {line}: {cause}") } else { cause };
    match finding.verdict {
        Verdict::Refusal if !as_is.is_empty() => {
            (cause, format!("{help}; if {as_is}, add --as-is"))
        }
        _ => (cause, help),
    }
}

/// The cause, the remedies, and what must be so for `--as-is` to be right.
fn words(
    Finding { doubt, verdict, first_line, .. }: &Finding,
    run: &Run,
) -> (String, String, &'static str) {
    const IN_ORDER: &str = "the rows are in the right order";
    let (text, line) = (quote(&doubt.seen.text), doubt.seen.line);
    let above = range([*first_line, line.saturating_sub(1)]);
    let command = run.command();
    let turn = match run.job.as_ref().is_some_and(|job| job.reverse) {
        true => "if the oldest come first, drop --reverse",
        false => "if the newest come first, add --reverse",
    };
    match &doubt.concern {
        Concern::NewestFirst if *verdict == Verdict::Note => {
            ("the newest row is first, so the table is read from its end, in time order".into(), String::new(), "")
        }
        Concern::NewestFirst => (
            "the newest row is first, so the rows are not in time order".into(),
            format!("to read them in time order, drop {}", match (*verdict, run.has_running_results()) {
                (Verdict::Refusal, _) => "--every",
                (_, true) => "--every and --as-is",
                _ => "--as-is",
            }),
            IN_ORDER,
        ),
        Concern::OldestFirst => ("the oldest row is first, but it is read last".into(), "to read the rows in time order, drop --reverse".into(), ""),
        Concern::SeveralSeries { column, names } => (
            format!("the table holds several series, such as {}", Vec::from_iter(names.iter().map(quote)).join(", ")),
            format!("pick one, as with --where {}", argument(&[column.bytes(), b"=", if names[0].is_cut { b"NAME" } else { names[0].bytes() }].concat())),
            "they are one series",
        ),
        Concern::OutOfOrder(other) => (
            format!("the dates are out of order: {text} follows {}", quote(other)),
            format!("sort the rows by date, or pick one of several series with --where, or {turn}"),
            IN_ORDER,
        ),
        Concern::FilesOutOfOrder(input, last) => (
            format!("the dates go back to {text}, from {} in {}", quote(last), run.name(Some(*input))),
            format!("give the files oldest first, or if each is a series of its own, run {command} on each"),
            "the files are in the right order",
        ),
        Concern::TimesTurn => (
            "the times change direction, so the closest two need not be neighbours".into(),
            "sort the rows by time, or pick one of several series with --where".into(),
            "only neighbouring rows count",
        ),
        Concern::DateBesideTime => (
            format!("the date {text} has its time in the next column"),
            r"join the two first, as sed -E 's/([0-9]{4}-[0-9]{2}-[0-9]{2})[^0-9]+([0-9]+:)/\1 \2/' does".into(),
            "only the days count",
        ),
        Concern::DatesAsNumbers => (
            format!("{text} looks like a date, and the difference of two such numbers is no time"),
            r"put dashes in first, as sed -E 's/(19|20)([0-9]{2})([01][0-9])([0-3][0-9])/\1\2-\3-\4/g' does".into(),
            "they are numbers",
        ),
        Concern::Prose(column) => (
            format!("the comment {text} may be a sentence rather than the header"),
            format!("count the cells of a row, and give that number; if it is the header, the column is --column {}", column + 1),
            "",
        ),
        Concern::Shifted { row, columns: [own, other] } => (
            misaligned(&text, row),
            format!("use --column {} if the two line up at their ends, or --column {} if at their starts", other + 1, own + 1),
            "",
        ),
        Concern::NumbersAsHeader => (
            format!("{text} looks like a header, but has a number in the column"),
            format!("--lines {}- leaves it out", line + 1),
            "it is data",
        ),
        Concern::TextRowsAtEnd => (
            format!("the table ends with {} starting with text, from {text}", plural(doubt.seen.count, "row")),
            format!("to leave out a summary, use {above}"),
            "they are data",
        ),
        Concern::LastIsSum => (
            "the last value equals the sum of those before it".into(),
            format!("to leave out a total, use {above}"),
            "it is data",
        ),
        Concern::InnerTotal { is_skippable } => (
            format!("{text} looks like a total, but more rows follow"),
            format!(
                "{}; {above} reads the rows above it",
                if *is_skippable { "--skip-bad leaves out such rows" } else { "take such rows out first, as grep -v does" }
            ),
            "it is data",
        ),
        Concern::PointMayGroup => (
            format!("the point in {text} could be a decimal mark or separate thousands"),
            "use --decimal-mark , for thousands or --decimal-mark . for decimals".into(),
            "",
        ),
        Concern::OtherWord(usual) => {
            let [own, usual] = [&doubt.seen.text, usual].map(|word| if word.bytes().is_empty() { "nothing".into() } else { quote(word) });
            (format!("the value is followed by {own} and others by {usual}, so its unit may differ"), "convert the values to one unit first".into(), "the word is no unit")
        }
        Concern::Code => (
            format!("the answer rests on {text}, a common code for a missing value"),
            format!("if it is one, add --missing {}", argument(doubt.seen.text.bytes())),
            "it is a true value",
        ),
        Concern::AllPositive => (
            "every value is positive, but they are read as changes".into(),
            format!("if they are prices, add --prices{}", for_changes(*verdict, command)),
            "",
        ),
        Concern::Percentages => (
            format!("percentages such as {text} are added up, not compounded"),
            format!("for the true profit, give the column of prices and --prices{}", for_changes(*verdict, command)),
            "",
        ),
        Concern::OneValue => (
            "the column has only one value".into(),
            "if the values run along one row, use --no-count in place of --column".into(),
            "",
        ),
        Concern::Rounded(precision) => (format!("{text} and any others like it are rounded"), more_decimals(*precision), ""),
        Concern::RoundedToZero => (format!("{text} is rounded to 0"), String::new(), ""),
        Concern::WithinRounding(precision) => (
            format!("rounding {}could explain the whole answer", if line > 0 { format!("values such as {text} ") } else { String::new() }),
            if line > 0 { more_decimals(*precision) } else { String::new() },
            "the rounded values will do",
        ),
        Concern::TooFewDigits(precision) => (
            format!("a saved state keeps 6 decimals, which leaves too few digits of {text}"),
            format!("{}, and every part of the series needs the same", more_decimals(*precision)),
            "",
        ),
    }
}

fn for_changes(verdict: Verdict, command: &str) -> String {
    let is_refused = verdict == Verdict::Refusal;
    if is_refused {
        format!("; to add them up as changes, use metoxes2 in place of {command}")
    } else {
        String::new()
    }
}

fn more_decimals(Precision { needed, most }: Precision) -> String {
    match most {
        Some(most) if needed <= most => format!("--decimals {needed} keeps all its digits"),
        Some(most) => {
            format!("it has {needed} decimals, and --decimals {most} keeps as many as fit")
        }
        None => "no more decimals fit in a value".into(),
    }
}
