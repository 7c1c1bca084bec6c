//! Takes a notice, and gives its words: one line that starts with "note:" or "warning:".

use crate::cli::stream::{MAX_DECIMALS, Notice, Place};
use crate::cli::table::{Delimiter, Doubt, Precision, Remark, Seen, Source, Topic};

use super::display::{argument, fixed_point, plural, quote};
use super::request::Run;
use super::table_errors::{self, misaligned, range};

/// A level, and the text.
struct Words(&'static str, String);

macro_rules! note {
    ($($text:tt)*) => { Words("note", format!($($text)*)) };
}

macro_rules! warning {
    ($($text:tt)*) => { Words("warning", format!($($text)*)) };
}

/// `name` is the input's. `None` for a notice that is not for standard error.
pub fn words(notice: &Notice, name: &str, run: &Run) -> Option<String> {
    let kept = plural(run.decimals(), "decimal");
    let Words(level, text) = match notice {
        Notice::Read(_) => return None,
        Notice::Typing => {
            let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
            return Some(format!("note: waiting for input from the terminal; {end} ends it"));
        }
        Notice::WithinRounding => {
            return Some(format!("warning: rounding to {kept} could explain the whole answer"));
        }
        Notice::NoValues => warning!("there are no values in it"),
        Notice::EmptyState(number) => warning!(
            "state {number} holds no values; if it should have some, the run that saved it may have had no input"
        ),
        Notice::ListLooksLikeTable { width } => warning!(
            "the first lines hold {width} values each, all read as one list; if this is a table, pick a column with --column"
        ),
        Notice::ListStartsWithCount(count) => warning!(
            "the first value, {count}, equals the number of values after it; if it is a count, drop --no-count"
        ),
        Notice::ListRounded if run.decimals() == MAX_DECIMALS => {
            warning!("some values are rounded to {kept}, the most that can be kept")
        }
        Notice::ListRounded => warning!("some values are rounded to {kept}; --decimals keeps more"),
        Notice::Table(remark) => table(remark, run),
        Notice::Waiting(fault) => {
            let fault = table_errors::words(fault, run).replace("\nhelp:", ";");
            note!("waiting for more rows, because so far: {fault}")
        }
        Notice::GapCode(end) => {
            let (line, value) = (end.line, fixed_point(end.value, run.decimals()));
            warning!(
                "line {line}: the span starts or ends at {value}, a common code for a missing value; if it is one, add --missing {value}"
            )
        }
        Notice::Backwards(rows) => backwards(rows, run),
    };
    Some(format!("{level}: {name}: {text}"))
}

/// What was read, such as: column 3, "close", separated by ",", starting with "9.5" on line 2
pub fn source(Source { column, heading, delimiter, first_value }: &Source) -> String {
    let place = column.map_or("the named value".into(), |column| format!("column {}", column + 1));
    let separator = match delimiter {
        Delimiter::None => column.map(|_| "with no delimiter".into()),
        Delimiter::Spaces => Some("separated by spaces".into()),
        Delimiter::Char('\t') => Some("separated by tabs".into()),
        Delimiter::Char(',') => Some("separated by commas".into()),
        Delimiter::Char(';') => Some("separated by semicolons".into()),
        Delimiter::Char(symbol) => Some(format!("separated by \"{}\"", symbol.escape_debug())),
    };
    let first = first_value.as_ref();
    let first = first.map(|it| format!("starting with {} on line {}", quote(&it.text), it.line));
    let parts = [Some(place), heading.as_ref().map(quote), separator, first];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

fn backwards([earlier, later]: &[Place; 2], run: &Run) -> Words {
    let [from, to] = [earlier, later].map(|row| row.stamp.as_ref().map(|it| quote(&it.text)));
    let (file, remedy) = if earlier.input != later.input {
        (format!(" of {}", run.name(Some(earlier.input))), "give the files oldest first")
    } else if run.job.as_ref().is_some_and(|job| job.reverse) {
        (String::new(), "if the table starts with its oldest row, drop --reverse")
    } else {
        (
            String::new(),
            "sort the rows, pick one series with --where, or if the newest come first, add --reverse",
        )
    };
    warning!(
        "line {}: the dates go back to {}, from {} on line {}{file}; {remedy}",
        later.line,
        to.unwrap_or_default(),
        from.unwrap_or_default(),
        earlier.line
    )
}

fn table(Remark { topic, seen }: &Remark, run: &Run) -> Words {
    let (Seen { count, line, .. }, text) = (seen, quote(&seen.text));
    let by_header = |reading| {
        note!(
            "line {line} is {text}; judging by the row above the data, {reading}; --delimiter overrides that"
        )
    };
    let skipped = |what| format!("skipped {}, the first on line {line}", plural(count, what));
    let rows = plural(count, "row");
    match topic {
        Topic::Preamble { is_above_header, has_numbers } => {
            let place = if *is_above_header { "the header" } else { "the data" };
            let doubt = "; if a number among them is data, say where that starts with --lines";
            let doubt = if *has_numbers { doubt } else { "" };
            note!("skipped {rows} above {place}, ending with line {line}: {text}{doubt}")
        }
        Topic::CommaInNumber => by_header("its commas belong to its numbers"),
        Topic::SpaceInNumber => by_header("its spaces belong to its number"),
        Topic::SpaceSeparates => by_header("its spaces separate columns"),
        Topic::Header(doubt, read) => {
            let Words(level, doubt) = header(doubt, *line, &text);
            Words(level, format!("line {line}: {doubt}; reading {}", source(read)))
        }
        Topic::LongerName => {
            note!("no line has the name by itself, so {text} is read, as on line {line}")
        }
        Topic::OtherName => warning!(
            "line {line}: {text} is another name, so its values are not read; to read those instead, use --column {}",
            argument(seen.text.bytes())
        ),
        Topic::Thousands(mark) => note!(
            "{text} is read as thousands, because the decimal mark of other columns is \"{}\"; --decimal-mark overrides that",
            mark.symbol()
        ),
        Topic::Unit => note!("the values are read without their unit, {text}"),
        Topic::NewestFirst => warning!(
            "the dates run from newest to oldest; add --reverse to read the table in time order"
        ),
        Topic::DatesGoBack => warning!(
            "line {line}: the dates go back, to {text}; if the table holds several series, pick one with --where"
        ),
        Topic::SeveralSeries { column } => warning!(
            "the times repeat, so the table seems to hold several series; pick one, as with --where {}",
            argument(&[column.as_bytes(), b"=", seen.text.bytes()].concat())
        ),
        Topic::TextRowsAtEnd { lines_above } => warning!(
            "line {line}: the table ends with {rows} starting with text, from {text}, read as data; to leave out a summary, use {}",
            range(*lines_above)
        ),
        Topic::Percentages => warning!(
            "percentages such as {text} are added up, not compounded; for the true profit, use the prices and --prices"
        ),
        Topic::PointMayGroup => warning!(
            "line {line}: the point in {text} is read as a decimal point; if it separates thousands, add --decimal-mark ,"
        ),
        Topic::Rounded(precision) => warning!(
            "line {line}: {text} and any others like it are rounded to {}{}",
            plural(run.decimals(), "decimal"),
            more_decimals(*precision, run.decimals())
        ),
        Topic::OtherWidth { width } => warning!(
            "line {line}: {text} is read although most rows have {}; {}--where picks one kind of row",
            plural(width, "cell"),
            if run.table().is_some_and(|it| it.skip_bad) {
                ""
            } else {
                "--skip-bad drops rows that look cut off, and "
            }
        ),
        Topic::InnerTotal => warning!(
            "line {line}: {text} looks like a total, but more rows follow, so it is read as data"
        ),
        Topic::Missing => note!("{}", skipped("missing value")),
        Topic::Bad(flaw) => {
            note!("{}: {}", skipped("bad row"), table_errors::bad_row(*flaw, &seen.text))
        }
        Topic::HashRows { comments } => note!(
            "{rows} starting with # among the data: {} skipped, {} read as data",
            plural(comments, "comment"),
            count - comments
        ),
        Topic::HeaderAgain => note!("{}", skipped("repeated header row")),
        Topic::Dropped => note!("--where dropped {rows}"),
        Topic::Totals => {
            note!("skipped {} of totals, from line {line}: {text}", plural(count, "closing row"))
        }
        Topic::Footer => note!("skipped a footer of {rows}, from line {line}: {text}"),
        Topic::LastIsSum => warning!(
            "line {line}: the last value equals the sum of those before it; if the row is a total, leave it out with --lines"
        ),
        Topic::AllPositive => warning!(
            "every value is positive, but they are read as changes; if they are prices, add --prices"
        ),
        Topic::OneValue => warning!(
            "the column has only one value, on line {line}; a series that runs along a row is a list, and needs --no-count, not --column"
        ),
    }
}

/// `text` is the doubtful row, which stands on `line`.
fn header(doubt: &Doubt, line: u64, text: &str) -> Words {
    let leave_out = format!("--lines {}- leaves it out", line + 1);
    match doubt {
        Doubt::NumberAsHeading => {
            note!("no row has that many cells, so the number after --column is taken as a heading")
        }
        Doubt::WithoutUnit => note!("one heading matches without its unit or brackets"),
        Doubt::RowNames => note!(
            "the header is one cell short, so the first column is taken to hold row names, as R writes them"
        ),
        Doubt::Prose => warning!(
            "the comment {text} is taken as the header, but may be a sentence; if so, use --column N"
        ),
        Doubt::Misaligned(row) => warning!("{}; if so, use --column N", misaligned(text, row)),
        Doubt::LabelledData => {
            warning!("{text} starts unlike the other rows, but is read as data; {leave_out}")
        }
        Doubt::NumbersAsHeader => {
            warning!("{text} looks like a header, but is read as data; {leave_out}")
        }
    }
}

fn more_decimals(Precision { needed, most }: Precision, kept: u32) -> String {
    match most.filter(|&most| most > kept) {
        Some(most) if needed <= most => format!("; --decimals {needed} keeps all its digits"),
        Some(most) => format!("; it has {needed}, and --decimals {most} keeps as many as fit"),
        None => ", and no more fit in a value".into(),
    }
}
