//! Takes a fault of a table, and gives its words. Help offers the likeliest remedy first, spelt out
//! in full, and none that cannot work.

use std::fmt::Display;

use super::args::Run;
use super::display::{argument, joined, plural, when, with_help};
use crate::cli::table::{
    Cause, Clues, Column, Delimiter, Excerpt, Fault, Flaw, MAX_SAMPLE_LINES, Names, Precision, Seen,
};

pub fn words(Fault { line, text, cause }: &Fault, run: &Run) -> String {
    let or_delimiter = check_delimiter(run);
    let words = match cause {
        Cause::BadRow(flaw, clues) => {
            with_help(bad_row(*flaw, text), bad_row_help(*flaw, clues, text, run))
        }
        Cause::RowTooLong => with_help(
            format!("the row is longer than 1 MiB: {text}"),
            "look for a quote that is never closed; a list of integers on one line needs no --column",
        ),
        Cause::OpenQuote => format!("a quote is still open at the end of the input: {text}"),
        Cause::TooLarge(precision, kept) => too_large(text, *precision, *kept, &as_missing(text)),
        Cause::OtherTable { lines_above } => {
            let above =
                lines_above.map_or(String::new(), |it| range(it) + " reads the table above; ");
            with_help(
                format!("{text} is the header of another table, with the column in another place"),
                format!("{above}--lines {}- reads the one below", line + 1),
            )
        }
        Cause::OtherMark(mark) => with_help(
            format!(
                "{text} does not fit the rest of the table, whose decimal mark was taken to be \"{}\"",
                mark.symbol()
            ),
            "say which it is with --decimal-mark . or --decimal-mark ,",
        ),
        Cause::UnclearMark => with_help(
            format!("the comma in {text} could be a decimal mark or separate thousands"),
            "use --decimal-mark , for decimals or --decimal-mark . for thousands",
        ),
        Cause::UnclearComma => with_help(
            format!("the comma in {text} could separate two columns or belong to a number"),
            "use --delimiter , if it separates columns; otherwise --delimiter none or --delimiter space",
        ),
        Cause::UnclearSpace => with_help(
            format!("the space in {text} could separate either two columns or thousands"),
            "use --delimiter space if it separates columns; otherwise --delimiter none",
        ),
        Cause::TwoDelimiters(both) => {
            let [one, other] = both.map(|delimiter| match delimiter {
                Delimiter::Char(symbol) if symbol != '\t' => argument([symbol as u8]),
                _ => "tab".into(),
            });
            let cause = format!("two characters could separate the columns of {text}");
            let help = format!("use --delimiter {one} or --delimiter {other}");
            with_help(cause + ", and they give different values", help)
        }
        Cause::NoSuchName(names) => no_such_name(text, names, run),
        Cause::AmbiguousName(columns) => {
            let numbers = joined(columns.iter().map(|column| column.0 + 1), " and ");
            let headings = joined(columns.iter().map(|column| &column.1), " and ");
            let first = flag_with(text, (columns[0].0 + 1).to_string(), run);
            let cause = format!("{text} matches columns {numbers} equally well: {headings}");
            with_help(cause, format!("pick one by its number, as in {first}"))
        }
        Cause::TwoPaths(paths) => with_help(
            format!("{text} could be {} or {}", paths[0], paths[1]),
            format!("give the whole path, as in {}", flag_with(text, paths[0].bytes(), run)),
        ),
        Cause::NoNumber { column, cells } => {
            let (column, cells) = (column + 1, plural(cells, "cell"));
            let cause = format!("column {column} has no number; this row has {cells}: {text}");
            with_help(cause, format!("choose another --column{or_delimiter}"))
        }
        Cause::NoLabel { column, cells } => {
            let (column, cells) = (column + 1, plural(cells, "cell"));
            format!("no row has a column {column} for --label; the widest has {cells}: {text}")
        }
        Cause::MisalignedHeader { row, likely_column } => {
            let remedy = match likely_column {
                Some(column) => format!("the column is likely --column {}", column + 1),
                None => "count the cells of a row, and use --column N".into(),
            };
            with_help(misaligned(text, row), remedy + &or_delimiter)
        }
        Cause::LongPreamble => with_help("the first lines hold no data", sample_limit()),
    };
    when(*line > 0, format!("line {line}: ")) + &words
}

pub fn range([first, last]: [u64; 2]) -> String {
    format!("--lines {first}-{last}")
}

/// A further remedy, unless the user has set the delimiter already.
fn check_delimiter(run: &Run) -> String {
    let remedy = "; if the columns are separated in the wrong places, set --delimiter";
    when(run.table.delimiter.is_none(), remedy)
}

fn sample_limit() -> String {
    let limit = format!("within the first {MAX_SAMPLE_LINES} lines and 1 MiB");
    format!("the header and the first data must lie {limit}; --lines says where later data starts")
}

pub fn misaligned(header: &Excerpt, Seen { line, text, .. }: &Seen) -> String {
    format!(
        "the header, {header}, does not line up with line {line}, {text}, so a heading may stand above the wrong column"
    )
}

/// The remedy of declaring a cell a missing value, unless only a part of it is known.
fn as_missing(cell: &Excerpt) -> String {
    let cell_as_word = argument(cell.bytes());
    when(!cell.is_cut, format!("if it stands for a missing value, add --missing {cell_as_word}"))
}

/// `as_missing` is a table's further remedy.
pub fn too_large(text: impl Display, precision: Precision, kept: u32, as_missing: &str) -> String {
    const DIGITS: &str = "a value has 18 digits in all";
    let Some(most) = precision.most.filter(|&most| most < kept) else {
        let scale = format!("{DIGITS}, so larger numbers must be scaled down first");
        return with_help(format!("{text} is too large"), joined([as_missing, &scale], "; "));
    };
    // Other values may need more decimals than this one, or be somewhat larger.
    let decimals = precision.needed.clamp(most.saturating_sub(3), most);
    let fewer = format!(
        "use --decimals {decimals}; {DIGITS}, and a lower --decimals leaves more of them before the decimal mark"
    );
    let cause = format!("{text} is too large to keep with {}", plural(kept, "decimal"));
    with_help(cause, joined([&fewer, as_missing], "; "))
}

/// The flag that was given `name`, with `column` in its place.
fn flag_with(name: &Excerpt, column: impl AsRef<[u8]>, run: &Run) -> String {
    let is_it = |own: &Column| own.name().is_some_and(|own| Excerpt::of(own.as_bytes()) == *name);
    match run.table.filters.iter().find(|filter| is_it(&filter.column)) {
        _ if run.table.column.iter().any(is_it) => format!("--column {}", argument(column)),
        Some(it) => {
            format!("--where {}", argument([column.as_ref(), it.text.as_bytes()].join(&b'=')))
        }
        None => format!("--label {}", argument(column)),
    }
}

fn no_such_name(name: &Excerpt, names: &Names, run: &Run) -> String {
    let Names { line, count, listed, nearest, is_sample_cut } = names;
    let more = when(*count > listed.len(), ", ...");
    let found = when(*count > 0, format!("; line {line} has {}{more}", joined(listed, ", ")));
    let by_number = flag_with(name, count.clamp(&1, &2).to_string(), run);
    let is_test = matches!(name.bytes(), [.., b'!' | b'<' | b'>' | b'~']);
    let remedy = match nearest {
        _ if is_test && by_number.starts_with("--where") => {
            "--where tests only for equal text; for any other test, pick the rows first, as awk does"
        }
        Some(nearest) => &format!("did you mean {}?", flag_with(name, nearest.bytes(), run)),
        None if *count > 1 && listed[0].bytes().iter().any(u8::is_ascii_alphabetic) => {
            "give one of those names"
        }
        None => &format!("give a column's number, as in {by_number}{}", check_delimiter(run)),
    };
    let limit = when(*is_sample_cut && nearest.is_none(), sample_limit());
    with_help(format!("no column is named {name}{found}"), joined([remedy, &limit], "; "))
}

pub fn bad_row(flaw: Flaw, text: &Excerpt) -> String {
    let predicate = match flaw {
        Flaw::TooShort { column } => &format!("is too short to have column {}", column + 1),
        Flaw::TooWide { width } => {
            &format!("has more than the table's {}", plural(width, "column"))
        }
        Flaw::CutOff => "ends at the column, and looks cut off",
        Flaw::Shifted => "has another width than most rows, and may have shifted the column",
        Flaw::StrayQuote => "has a stray quote, which would swallow the next lines",
        Flaw::UnlikeData => "starts with text, unlike the rows of data",
        Flaw::NotANumber | Flaw::NeedsOtherMark => "is not a number",
        Flaw::DateOrTime => "is a date or time, not a number",
        Flaw::NotATime => "is not a valid ISO 8601 date or time",
        Flaw::OtherUnit => "cannot be read, because the column's units differ",
        Flaw::OtherSymbol => "has another currency or percent sign than the rest of the column",
        Flaw::OtherZone => "has another time zone than the first row",
        Flaw::SpreadJson => "is a part of a nested JSON object that spans lines",
        Flaw::OtherName => "has the name after other words than the first rows have",
        Flaw::HugeExponent => return format!("the exponent of {text} is too large"),
        Flaw::NamedTwice => "has the name twice",
        Flaw::UnclearValue => return format!("the value in {text} could be one number or several"),
    };
    format!("{text} {predicate}")
}

fn bad_row_help(flaw: Flaw, clues: &Clues, text: &Excerpt, run: &Run) -> String {
    let or_delimiter = check_delimiter(run);
    let example = clues.numeric_column.map(|at| format!(", such as --column {}", at + 1));
    let own = match flaw {
        Flaw::NeedsOtherMark => "it would be one with the other --decimal-mark",
        Flaw::UnclearValue => "if it is one, add --decimal-mark . or --decimal-mark ,",
        Flaw::NotATime => {
            "the day must exist, and be spelt as in 2026-12-18, 2026-12-18 10:00 or 2026-12-18T10:00:42.125+01:00"
        }
        Flaw::OtherUnit | Flaw::OtherSymbol if clues.is_value => {
            "convert the cells to one unit first"
        }
        Flaw::OtherZone => {
            "put each zone's offset in place of its name first, as sed 's/ CEST/+02:00/; s/ CET/+01:00/' does"
        }
        Flaw::SpreadJson => {
            "put each object on one line first, with jq -c . or, for an array, jq -c '.[]'"
        }
        Flaw::NamedTwice => {
            "give the whole name or path to --column; if the line has several JSON objects, split it first with jq -c . or, for an array, jq -c '.[]'"
        }
        Flaw::OtherName => "give --column the whole name, with the words before it",
        _ if !clues.has_numbers && clues.is_value => &format!(
            "convert the cells to plain numbers first, or times to Unix times, as GNU `date -f FILE +%s` does; only closest reads times, and only ISO 8601 ones such as 2026-12-18T10:00{or_delimiter}"
        ),
        _ if !clues.has_numbers => &format!(
            "none of the first rows has a number there, so choose another --column{}{or_delimiter}",
            example.unwrap_or_default()
        ),
        _ if clues.may_be_gap => &as_missing(text),
        _ if clues.is_value => &joined(["correct the cell", &as_missing(text)], "; "),
        _ => "",
    };
    let skip = when(clues.has_numbers && !clues.is_value, "--skip-bad skips and counts such rows");
    let end = clues.lines_above.map(|it| format!("if the table ends above it, use {}", range(it)));
    let end = end.unwrap_or_default();
    let quote = "if a cell holds the delimiter, as 1,200 does, put it in quotes";
    let quote = when(matches!(flaw, Flaw::TooWide { .. }), quote);
    match flaw {
        // A short row is most often a log's chatter, after which the data goes on.
        Flaw::TooShort { .. } => joined([own, &skip, &end], "; "),
        _ => joined([own, &when(clues.may_follow_table, end), &skip, &quote], "; "),
    }
}
