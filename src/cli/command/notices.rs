//! Takes a notice, and gives its words: one line that starts with "note:" or "warning:".

use crate::cli::stream::{MAX_DECIMALS, Notice, Verdict};
use crate::cli::table::{Delimiter, HeaderQuirk, Remark, Seen, Source, Topic};

use super::display::{argument, plural, quote};
use super::doubt_words;
use super::request::Run;
use super::table_errors;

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
        Notice::Table(remark) => note!("{}", table(remark)),
        Notice::Waiting(fault) => {
            let fault = table_errors::words(fault, run).replace("\nhelp:", ";");
            note!("waiting for more rows, because so far: {fault}")
        }
        Notice::Doubt(finding) => {
            let (cause, help) = doubt_words::cause_and_help(finding, run);
            let text = if help.is_empty() { cause } else { format!("{cause}; {help}") };
            match finding.verdict {
                Verdict::Note => note!("{text}"),
                Verdict::Warning => warning!("{text}"),
                Verdict::Refusal => warning!("results are held back while in doubt: {text}"),
            }
        }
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

fn table(Remark { topic, seen }: &Remark) -> String {
    let (Seen { count, line, .. }, text) = (seen, quote(&seen.text));
    let by_header = |reading| {
        format!(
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
            format!("skipped {rows} above {place}, ending with line {line}: {text}{doubt}")
        }
        Topic::CommaInNumber => by_header("its commas belong to its numbers"),
        Topic::SpaceInNumber => by_header("its spaces belong to its number"),
        Topic::SpaceSeparates => by_header("its spaces separate columns"),
        Topic::Header(quirk, read) => {
            format!("line {line}: {}; reading {}", header(quirk, *line, &text), source(read))
        }
        Topic::LongerName => {
            format!("no line has the name by itself, so {text} is read, as on line {line}")
        }
        Topic::OtherName => format!(
            "line {line}: {text} is another name, so its values are not read; to read those instead, use --column {}",
            argument(seen.text.bytes())
        ),
        Topic::Thousands(mark) => format!(
            "{text} is read as thousands, because the decimal mark of other columns is \"{}\"; --decimal-mark overrides that",
            mark.symbol()
        ),
        Topic::Unit => format!("the values are read without their unit, {text}"),
        Topic::NoMatch(texts) => format!(
            "no row passes --where; in place of its text, the first rows have {}",
            Vec::from_iter(texts.iter().map(quote)).join(", ")
        ),
        Topic::OtherWidth { width } => {
            format!("line {line}: {text} is read although most rows have {}", plural(width, "cell"))
        }
        Topic::Missing => skipped("missing value"),
        Topic::Bad(flaw) => {
            format!("{}: {}", skipped("bad row"), table_errors::bad_row(*flaw, &seen.text))
        }
        Topic::HashRows { comments } => format!(
            "{rows} starting with # among the data: {} skipped, {} read as data",
            plural(comments, "comment"),
            count - comments
        ),
        Topic::HeaderAgain => skipped("repeated header row"),
        Topic::Dropped => format!("--where dropped {rows}"),
        Topic::Totals => {
            format!("skipped {} of totals, from line {line}: {text}", plural(count, "closing row"))
        }
        Topic::Footer => format!("skipped a footer of {rows}, from line {line}: {text}"),
    }
}

/// `text` is the unusual row, which stands on `line`.
fn header(quirk: &HeaderQuirk, line: u64, text: &str) -> String {
    match quirk {
        HeaderQuirk::NumberAsHeading => "no row has that many cells, so the number after --column is taken as a heading".into(),
        HeaderQuirk::WithoutUnit => "one heading matches without its unit or brackets".into(),
        HeaderQuirk::RowNames => "the header is one cell short, so the first column is taken to hold row names, as R writes them".into(),
        HeaderQuirk::LabelledData => format!(
            "{text} starts unlike the other rows, but is read as data; --lines {}- leaves it out",
            line + 1
        ),
    }
}
