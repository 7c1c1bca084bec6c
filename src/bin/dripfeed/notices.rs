//! Words for notes and warnings. Each is one line.

use dripfeed::stream::Notice;
use dripfeed::table::{Remark, Seen, Topic};

use crate::errors;
use crate::flags::Run;
use crate::text::{fixed_point, plural, quote};

const NOTE: &str = "note";
const WARNING: &str = "warning";

/// `name` is the input's.
pub fn words(notice: &Notice, name: &str, run: &Run) -> String {
    let (level, text) = match notice {
        Notice::Typing => {
            let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
            return format!("note: waiting for input from the terminal; {end} ends it");
        }
        Notice::NoValues => (WARNING, "there are no values in it".into()),
        Notice::EmptyState(number) => (
            WARNING,
            format!(
                "state {number} holds no values; if its shard should have some, the step that fed it may have failed"
            ),
        ),
        Notice::ListLooksLikeTable { width } => (
            WARNING,
            format!(
                "the first lines hold {width} values each, all read as one list; if this is a table, pick a column with --column"
            ),
        ),
        Notice::ListStartsWithCount(count) => (
            WARNING,
            format!(
                "the first value, {count}, equals the number of values after it; if it is a count, drop --no-count"
            ),
        ),
        Notice::ListRounded => (
            WARNING,
            format!(
                "some values are rounded to {}; --decimals keeps more",
                plural(run.decimals(), "decimal")
            ),
        ),
        Notice::Table(remark) => table(remark, run),
        Notice::Waiting(fault) => {
            let fault = errors::table(fault, run).replace("\nhelp:", ";");
            (NOTE, format!("waiting for more rows, because so far: {fault}"))
        }
        Notice::GapCode(end) => {
            let value = fixed_point(end.value, run.decimals());
            (
                WARNING,
                format!(
                    "line {}: the span ends at {value}, a common code for a gap; if it is one, add --missing {value}",
                    end.line
                ),
            )
        }
    };
    format!("{level}: {name}: {text}")
}

fn table(Remark { topic, seen }: &Remark, run: &Run) -> (&'static str, String) {
    let (Seen { count, line, .. }, text) = (seen, quote(&seen.text));
    let by_header = |reading| {
        (
            NOTE,
            format!(
                "line {line} is {text}; going by the row above the data, {reading}; --delimiter overrides that"
            ),
        )
    };
    match topic {
        Topic::Preamble { is_above_header, has_numbers } => {
            let place = if *is_above_header { "the header" } else { "the data" };
            let doubt = if *has_numbers { "; if a number among them is data, say where that starts with --lines" } else { "" };
            (NOTE, format!("skipped {} above {place}, ending with line {line}: {text}{doubt}", plural(count, "row")))
        }
        Topic::CommaInNumber => by_header("its commas are part of its numbers"),
        Topic::SpaceInNumber => by_header("its spaces are part of its number"),
        Topic::SpacePartsCells => by_header("its spaces part cells"),
        Topic::NumberAsHeading => (NOTE, format!("no row has that many cells, so the number after --column is taken as a heading of line {line}: {text}")),
        Topic::LongerName => (NOTE, format!("no line has the name by itself, so {text} is read, as on line {line}")),
        Topic::OtherName => (WARNING, format!("line {line}: {text} is another name, so its values are not read; to read those instead, use --column {text}")),
        Topic::RowNames => (NOTE, format!("the header on line {line} is one cell short, so the first column is taken to hold row names, as R writes them")),
        Topic::HeaderWidth { row } => (
            WARNING,
            format!(
                "line {line}: the header, {text}, does not line up with line {}, {}, so the name may pick the wrong cell; count the cells and use --column N, or set --delimiter",
                row.line,
                quote(&row.text)
            ),
        ),
        Topic::LabelledData => (WARNING, format!("line {line}: {text} starts unlike the other rows, but is read as data; --lines can leave it out")),
        Topic::Years => (WARNING, format!("line {line}: {text} looks like a header of years, but is read as data; --lines can leave it out")),
        Topic::Thousands(mark) => {
            (NOTE, format!("{text} is read as thousands, because other columns mark decimals with \"{}\"; --decimal-mark overrides that", mark.symbol()))
        }
        Topic::Unit => (NOTE, format!("the values are read without their unit, {text}")),
        Topic::NewestFirst { column } => {
            (WARNING, format!("the dates in column {} run from newest to oldest; add --reverse to read the table in time order", column + 1))
        }
        Topic::DatesGoBack { column } => (
            WARNING,
            format!("line {line}: the dates in column {} go back, to {text}; if the table holds several series, pick one with --where", column + 1),
        ),
        Topic::Percentages => (WARNING, format!("percentages such as {text} are added up, not compounded; for the true profit, use the prices and --prices")),
        Topic::PointMayGroup => {
            (WARNING, format!("line {line}: the point in {text} is read as a decimal point; if it groups thousands, add --decimal-mark ,"))
        }
        Topic::Rounded => {
            (WARNING, format!("line {line}: {text} and any others like it are rounded to {}; --decimals keeps more", plural(run.decimals(), "decimal")))
        }
        Topic::OtherWidth { width } => (
            WARNING,
            format!(
                "line {line}: {text} is read although most rows have {}; --skip-bad drops rows that look cut off, --where picks one kind of row, and --delimiter parts the cells otherwise",
                plural(width, "cell")
            ),
        ),
        Topic::InnerTotal => (WARNING, format!("line {line}: {text} looks like a total, but more rows follow, so it is read as data")),
        Topic::Missing => (NOTE, format!("skipped {}, the first on line {line}", plural(count, "missing value"))),
        Topic::Bad(flaw) => (NOTE, format!("skipped {}, the first on line {line}: {}", plural(count, "bad row"), errors::bad_row(*flaw, &seen.text))),
        Topic::HashRows { comments } => (
            NOTE,
            format!("{} starting with # among the data: {} skipped, {} read as data", plural(count, "row"), plural(comments, "comment"), count - comments),
        ),
        Topic::HeaderAgain => (NOTE, format!("skipped {}, the first on line {line}", plural(count, "repeated header row"))),
        Topic::Dropped => (NOTE, format!("--where dropped {}", plural(count, "row"))),
        Topic::Totals => (NOTE, format!("skipped {} of totals, from line {line}: {text}", plural(count, "closing row"))),
        Topic::Footer => (NOTE, format!("skipped a footer of {}, from line {line}: {text}", plural(count, "row"))),
        Topic::LastIsSum => {
            (WARNING, format!("line {line}: the last value equals the sum of those before it; if the row is a total, leave it out with --lines"))
        }
        Topic::AllPositive => (WARNING, "every value is positive, but they are read as changes; if they are prices, add --prices".into()),
        Topic::OneValue => (WARNING, format!("the column has only one value, on line {line}; a series that runs along a row is a list, and needs --no-count, not --column")),
    }
}
