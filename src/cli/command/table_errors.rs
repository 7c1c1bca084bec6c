//! Takes a fault of a table, and gives its words. Help offers the likeliest remedy first, spelt out
//! in full, and none that cannot work.

use crate::cli::table::{
    Cause, Clues, Column, Delimiter, Excerpt, Fault, Flaw, MAX_SAMPLE_LINES, Names, Precision, Seen,
};

use super::display::{argument, plural, quote, with_help};
use super::request::Run;

pub fn words(Fault { line, text: excerpt, cause }: &Fault, run: &Run) -> String {
    let text = quote(excerpt);
    let words = match cause {
        Cause::BadRow(flaw, clues) => {
            with_help(bad_row(*flaw, excerpt), bad_row_help(*flaw, clues, excerpt, run))
        }
        Cause::RowTooLong => with_help(
            format!("the row is longer than 1 MiB: {text}"),
            "look for a quote that is never closed; a list of integers on one line needs no --column",
        ),
        Cause::OpenQuote => format!("a quote is still open at the end of the input: {text}"),
        Cause::TooLarge(precision, kept) => too_large(&text, *precision, *kept, Some(excerpt)),
        Cause::OtherTable { lines_above } => {
            let below = format!("--lines {}- reads the one below", line + 1);
            let above = lines_above.map(|lines| format!("{} reads the table above", range(lines)));
            with_help(
                format!("{text} is the header of another table, with the column in another place"),
                joined([above, Some(below)]),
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
                Delimiter::Char(symbol) if symbol != '\t' => argument(&[symbol as u8]),
                _ => "tab".into(),
            });
            with_help(
                format!(
                    "two characters could separate the columns of {text}, and they give different values"
                ),
                format!("use --delimiter {one} or --delimiter {other}"),
            )
        }
        Cause::NoSuchName(names) => no_such_name(excerpt, names, run),
        Cause::AmbiguousName(columns) => ambiguous_name(excerpt, columns, run),
        Cause::TwoPaths(paths) => with_help(
            format!("{text} could be {} or {}", quote(&paths[0]), quote(&paths[1])),
            format!(
                "give the whole path, as in {}",
                flag_with(excerpt, &String::from_utf8_lossy(paths[0].bytes()), run)
            ),
        ),
        Cause::NoNumber { column, cells } => with_help(
            format!(
                "column {} has no number; this row has {}: {text}",
                column + 1,
                plural(cells, "cell")
            ),
            joined([Some("choose another --column".into()), check_delimiter(run)]),
        ),
        Cause::NoLabel { column, cells } => format!(
            "no row has a column {} for --label; the widest has {}: {text}",
            column + 1,
            plural(cells, "cell")
        ),
        Cause::MisalignedHeader { row, likely_column } => {
            let remedy = match likely_column {
                Some(column) => format!("the column is likely --column {}", column + 1),
                None => "count the cells of a row, and use --column N".into(),
            };
            with_help(misaligned(&text, row), joined([Some(remedy), check_delimiter(run)]))
        }
        Cause::LongPreamble => with_help(
            format!("the first {MAX_SAMPLE_LINES} lines, or the first 1 MiB, hold no data"),
            sample_limit(),
        ),
    };
    if *line == 0 { words } else { format!("line {line}: {words}") }
}

fn joined(remedies: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(remedies.into_iter().flatten()).join("; ")
}

pub fn range([first, last]: [u64; 2]) -> String {
    format!("--lines {first}-{last}")
}

/// `None` if the user has set the delimiter already.
fn check_delimiter(run: &Run) -> Option<String> {
    let is_detected = run.table()?.delimiter.is_none();
    is_detected.then(|| "if the columns are separated in the wrong places, set --delimiter".into())
}

fn sample_limit() -> String {
    format!(
        "the header and the first data must lie within the first {MAX_SAMPLE_LINES} lines and 1 MiB; --lines says where data further down starts"
    )
}

pub fn misaligned(header: &str, row: &Seen) -> String {
    format!(
        "the header, {header}, does not line up with line {}, {}, so a heading may stand above the wrong column",
        row.line,
        quote(&row.text)
    )
}

/// The remedy of declaring a cell a missing value, unless only a part of it is known.
fn as_missing(cell: &Excerpt) -> Option<String> {
    (!cell.is_cut).then(|| {
        format!("if it stands for a missing value, add --missing {}", argument(cell.bytes()))
    })
}

/// `cell` is given for a table, where it could be declared a missing value.
pub fn too_large(text: &str, precision: Precision, kept: u32, cell: Option<&Excerpt>) -> String {
    let missing = cell.and_then(as_missing);
    let (cause, remedy) = match precision.most.filter(|&most| most < kept) {
        Some(most) => (
            format!("{text} is too large to keep with {}", plural(kept, "decimal")),
            format!(
                "use --decimals {}; a value has 18 digits in all, and a lower --decimals leaves more of them before the decimal mark",
                // Other values may need more decimals than this one, or be somewhat larger.
                precision.needed.max(most.saturating_sub(3)).min(most)
            ),
        ),
        None => (
            format!("{text} is too large"),
            "a value has 18 digits in all, so larger numbers must be scaled down first".into(),
        ),
    };
    let mut remedies = [Some(remedy), missing];
    if precision.most.is_none() {
        remedies.reverse();
    }
    with_help(cause, joined(remedies))
}

/// The flag that was given `name`, and what must follow a column in it.
fn flag_with(name: &Excerpt, column: &str, run: &Run) -> String {
    let is_it = |own: &Column| own.name().is_some_and(|own| Excerpt::of(own.as_bytes()) == *name);
    let others = run.table().filter(|options| !is_it(&options.column));
    match others.map(|options| options.filters.iter().find(|filter| is_it(&filter.column))) {
        None => format!("--column {}", argument(column.as_bytes())),
        Some(None) => format!("--label {}", argument(column.as_bytes())),
        Some(Some(filter)) => {
            format!("--where {}", argument(format!("{column}={}", filter.text).as_bytes()))
        }
    }
}

fn no_such_name(name: &Excerpt, names: &Names, run: &Run) -> String {
    let more = (names.count > names.listed.len()).then(|| "...".into());
    let listed = Vec::from_iter(names.listed.iter().map(quote).chain(more)).join(", ");
    let found = (names.count > 0).then(|| format!("line {} has {listed}", names.line));
    let remedy = match &names.nearest {
        _ if matches!(name.bytes(), [.., b'!' | b'<' | b'>' | b'~']) && flag_with(name, "", run).starts_with("--where") => {
            "--where tests only for equal text; for any other test, pick the rows first, as awk does".into()
        }
        Some(nearest) => {
            let nearest = String::from_utf8_lossy(nearest.bytes());
            format!("did you mean {}?", flag_with(name, &nearest, run))
        }
        None if names.count > 1 && names.listed[0].bytes().iter().any(u8::is_ascii_alphabetic) => {
            "give one of those names".into()
        }
        None => {
            let example = flag_with(name, &names.count.clamp(1, 2).to_string(), run);
            joined([Some(format!("give a column's number, as in {example}")), check_delimiter(run)])
        }
    };
    with_help(
        joined([Some(format!("no column is named {}", quote(name))), found]),
        joined([Some(remedy), (names.is_sample_cut && names.nearest.is_none()).then(sample_limit)]),
    )
}

fn ambiguous_name(name: &Excerpt, columns: &[(usize, Excerpt)], run: &Run) -> String {
    let list = |words: &dyn Fn(&(usize, Excerpt)) -> String| {
        Vec::from_iter(columns.iter().map(words)).join(" and ")
    };
    let (numbers, headings) = (list(&|it| (it.0 + 1).to_string()), list(&|it| quote(&it.1)));
    let first = flag_with(name, &(columns[0].0 + 1).to_string(), run);
    with_help(
        format!("{} matches columns {numbers} equally well: {headings}", quote(name)),
        format!("pick one by its number, as in {first}"),
    )
}

pub fn bad_row(flaw: Flaw, text: &Excerpt) -> String {
    let text = quote(text);
    match flaw {
        Flaw::TooShort { column } => format!("{text} is too short to have column {}", column + 1),
        Flaw::TooWide { width } => {
            format!("{text} has more than the table's {}", plural(width, "column"))
        }
        Flaw::CutOff => format!("{text} ends at the column, and looks cut off"),
        Flaw::Shifted => {
            format!("{text} has another width than most rows, and may have shifted the column")
        }
        Flaw::StrayQuote => format!("{text} has a stray quote, which would swallow the next lines"),
        Flaw::UnlikeData => format!("{text} starts with text, unlike the rows of data"),
        Flaw::NotANumber | Flaw::NeedsOtherMark => format!("{text} is not a number"),
        Flaw::DateOrTime => format!("{text} is a date or time, not a number"),
        Flaw::NotATime => format!("{text} is not a valid ISO 8601 date or time"),
        Flaw::OtherUnit => format!("{text} cannot be read, because the column's units differ"),
        Flaw::OtherSymbol => {
            format!("{text} has another currency or percent sign than the rest of the column")
        }
        Flaw::OtherZone => format!("{text} has another time zone than the first row"),
        Flaw::SpreadJson => format!("{text} is a part of a nested JSON object that spans lines"),
        Flaw::OtherName => {
            format!("{text} has the name after other words than the first rows have")
        }
        Flaw::HugeExponent => format!("the exponent of {text} is too large"),
        Flaw::NamedTwice => format!("{text} has the name twice"),
        Flaw::UnclearValue => format!("the value in {text} could be one number or several"),
    }
}

fn bad_row_help(flaw: Flaw, clues: &Clues, text: &Excerpt, run: &Run) -> String {
    let own = match flaw {
        Flaw::NeedsOtherMark => Some("it would be one with the other --decimal-mark".into()),
        Flaw::UnclearValue => Some("if it is one, add --decimal-mark . or --decimal-mark ,".into()),
        Flaw::NotATime => Some("the day must exist, and be spelt as in 2026-12-18, 2026-12-18 10:00 or 2026-12-18T10:00:42.125+01:00".into()),
        Flaw::OtherUnit | Flaw::OtherSymbol if clues.is_value => Some("convert the cells to one unit first".into()),
        Flaw::OtherZone => Some("put each zone's offset in place of its name first, as sed 's/ CEST/+02:00/; s/ CET/+01:00/' does".into()),
        Flaw::SpreadJson => Some("put each object on one line first, with jq -c . or, for an array, jq -c '.[]'".into()),
        Flaw::NamedTwice => Some("give the whole name or path to --column; if the line has several JSON objects, split it first with jq -c . or, for an array, jq -c '.[]'".into()),
        Flaw::OtherName => Some("give --column the whole name, with the words before it".into()),
        _ if !clues.has_numbers && clues.is_value => Some(format!(
            "convert the cells to plain numbers first, or times to Unix times, as GNU `date -f FILE +%s` does; only closest reads times, and only ISO 8601 ones such as 2026-12-18T10:00{}",
            check_delimiter(run).map(|remedy| format!("; {remedy}")).unwrap_or_default()
        )),
        _ if !clues.has_numbers => {
            let example = clues.numeric_column.map(|at| format!(", such as --column {}", at + 1));
            Some(joined([
                Some(format!(
                    "none of the first rows has a number there, so choose another --column{}",
                    example.unwrap_or_default()
                )),
                check_delimiter(run),
            ]))
        }
        _ if clues.may_be_gap => as_missing(text),
        _ if clues.is_value => Some(joined([Some("correct the cell".into()), as_missing(text)])),
        _ => None,
    };
    let skip = (clues.has_numbers && !clues.is_value)
        .then(|| "--skip-bad skips and counts such rows".into());
    let is_short = matches!(flaw, Flaw::TooShort { .. });
    let end = clues.lines_above.filter(|_| clues.may_follow_table || is_short);
    let end = end.map(|lines| format!("if the table ends above it, use {}", range(lines)));
    let shifted = matches!(flaw, Flaw::TooWide { .. })
        .then(|| "if a cell holds the delimiter, as 1,200 does, put it in quotes".into());
    // A short row is most often a log's chatter, after which the data goes on.
    joined(if is_short { [own, skip, end, shifted] } else { [own, end, skip, shifted] })
}
