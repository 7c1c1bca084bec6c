//! Takes a notice, and gives its words: one line that starts with "note:" or "warning:".

use super::args::Run;
use super::display::{argument, joined, on_one_line, plural, when};
use super::{doubt_words, table_errors};
use crate::cli::stream::{MAX_DECIMALS, Notice, Verdict};
use crate::cli::table::{Delimiter, HeaderQuirk, Remark, Seen, Source, Topic};

/// `name` is the input's. `None` for a notice that is not for standard error.
pub fn words(notice: &Notice, name: &str, run: &Run) -> Option<String> {
    let kept = plural(run.decimals.unwrap_or(0), "decimal");
    let text = match notice {
        Notice::Read(_) => return None,
        Notice::Typing => {
            let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
            return Some(format!("note: waiting for input from the terminal; {end} ends it"));
        }
        Notice::NoValues => "there are no values in it".into(),
        Notice::EmptyState(number) => format!(
            "state {number} holds no values; if it should have some, the run that saved it may have had no input"
        ),
        Notice::ListLooksLikeTable { width } => format!(
            "the first lines hold {width} values each, all read as one list; if this is a table, pick a column with --column"
        ),
        Notice::ListStartsWithCount(count) => format!(
            "the first value, {count}, equals the number of values after it; if it is a count, drop --no-count"
        ),
        Notice::ListRounded if run.decimals == Some(MAX_DECIMALS) => {
            format!("some values are rounded to {kept}, the most that can be kept")
        }
        Notice::ListRounded => format!("some values are rounded to {kept}; --decimals keeps more"),
        Notice::Table(remark) => table(remark),
        Notice::Waiting(fault) => {
            format!("waiting for more rows, because so far: {}", table_errors::words(fault, run))
        }
        Notice::Doubt(finding) => {
            when(finding.verdict == Verdict::Refusal, "results are held back while in doubt: ")
                + &doubt_words::words(finding, run)
        }
    };
    let level = match notice {
        Notice::Table(_) | Notice::Waiting(_) => "note",
        Notice::Doubt(finding) if finding.verdict == Verdict::Note => "note",
        _ => "warning",
    };
    Some(format!("{level}: {name}: {}", on_one_line(&text)))
}

/// What was read, such as: column 3, "close", separated by ",", starting with "9.5" on line 2
pub fn source(Source { column, heading, delimiter, first_value }: &Source) -> String {
    let place = column.map_or("the named value".into(), |column| format!("column {}", column + 1));
    let separator = match delimiter {
        Delimiter::None => &when(column.is_some(), "with no delimiter"),
        Delimiter::Spaces => "separated by spaces",
        Delimiter::Char('\t') => "separated by tabs",
        Delimiter::Char(',') => "separated by commas",
        Delimiter::Char(';') => "separated by semicolons",
        Delimiter::Char(symbol) => &format!("separated by \"{}\"", symbol.escape_debug()),
    };
    let first =
        first_value.as_ref().map(|it| format!("starting with {} on line {}", it.text, it.line));
    joined([&place, &joined(heading, ""), separator, &first.unwrap_or_default()], ", ")
}

fn table(Remark { topic, seen: Seen { count, line, text } }: &Remark) -> String {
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
            let doubt = when(*has_numbers, doubt);
            format!("skipped {rows} above {place}, ending with line {line}: {text}{doubt}")
        }
        Topic::CommaInNumber => by_header("its commas belong to its numbers"),
        Topic::SpaceInNumber => by_header("its spaces belong to its number"),
        Topic::SpaceSeparates => by_header("its spaces separate columns"),
        Topic::Header(quirk, read) => {
            let quirk = match quirk {
                HeaderQuirk::NumberAsHeading => {
                    "no row has that many cells, so the number after --column is taken as a heading"
                }
                HeaderQuirk::WithoutUnit => "one heading matches without its unit or brackets",
                HeaderQuirk::RowNames => {
                    "the header is one cell short, so the first column is taken to hold row names, as R writes them"
                }
                HeaderQuirk::LabelledData => &format!(
                    "{text} starts unlike the other rows, but is read as data; --lines {}- leaves it out",
                    line + 1
                ),
            };
            format!("line {line}: {quirk}; reading {}", source(read))
        }
        Topic::LongerName => {
            format!("no line has the name by itself, so {text} is read, as on line {line}")
        }
        Topic::OtherName => format!(
            "line {line}: {text} is another name, so its values are not read; to read those instead, use --column {}",
            argument(text.bytes())
        ),
        Topic::Thousands(mark) => format!(
            "{text} is read as thousands, because the decimal mark of other columns is \"{}\"; --decimal-mark overrides that",
            mark.symbol()
        ),
        Topic::Unit => format!("the values are read without their unit, {text}"),
        Topic::NoMatch(texts) => format!(
            "no row passes --where; in place of its text, the first rows have {}",
            joined(texts, ", ")
        ),
        Topic::OtherWidth { width } => {
            format!("line {line}: {text} is read although most rows have {}", plural(width, "cell"))
        }
        Topic::Missing => skipped("missing value"),
        Topic::Bad(flaw) => {
            format!("{}: {}", skipped("bad row"), table_errors::bad_row(*flaw, text))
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
