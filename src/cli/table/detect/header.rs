//! Takes a sheet and a name, and gives the header row that has the name.

use super::alignment::{Alignment, Heading};
use super::body;
use super::sheet::{Sheet, SheetRow};
use crate::cli::table::findings::{Cause, Fault, Names};
use crate::cli::table::options::Delimiter;
use crate::cli::table::text::{Excerpt, Likeness, as_text};

/// How many rows, such as units, may lie between a header and the data. Loggers write a few; a
/// name further up is more likely part of some text.
pub const MAX_BETWEEN: usize = 8;
/// More names than this would bury the rest of a message.
const MAX_LISTED: usize = 40;
/// The least Jaro similarity of a name worth suggesting. It is what clap asks of a misspelt flag.
const MIN_SIMILARITY: f64 = 0.7;

#[derive(Clone)]
pub struct Header {
    /// Its row in the sheet.
    pub at: usize,
    /// `None` if it is not as wide as the rows below it.
    pub alignment: Option<Alignment>,
    /// The heading by which it was found.
    pub heading: Heading,
    /// That heading's column holds numbers or missing values.
    pub is_above_numbers: bool,
}

impl Header {
    pub fn column(&self) -> usize {
        self.heading.cells.start
    }

    /// Whether the name was found as a whole cell of the row, and not just as part of one.
    pub fn has_whole_name(&self) -> bool {
        self.heading.likeness > Likeness::WithoutUnit
            || self.alignment.is_some_and(|alignment| alignment.joins_units)
    }

    /// The one heading that matches `name` best, if any does.
    pub fn find(&self, sheet: &Sheet, name: &str) -> Result<Option<Heading>, Fault> {
        let (row, typical) = (&sheet.rows[self.at], sheet.typical_below(self.at));
        let mut matches = self.alignment.unwrap_or_default().matches(row, typical, name);
        if matches.len() < 2 {
            return Ok(matches.pop());
        }
        let headings = matches.into_iter().map(|heading| (heading.cells.start, heading.text));
        Err(Fault::new(row.line, name.as_bytes(), Cause::AmbiguousName(headings.collect())))
    }
}

/// The header of a column of values: the last row with the name above the data. If no such row
/// stands above numbers, it is the row that [`of_text`] finds, and scanning will report the cells.
pub fn of_values(sheet: &Sheet, name: &str) -> Option<Header> {
    let all = candidates(sheet, name, true);
    // A small table of metadata may come first, with the same heading.
    let heads_most_rows = |header: &&Header| {
        header.alignment.is_some()
            && sheet.typical_below(header.at).is_some_and(|row| row.width.cells == sheet.width)
    };
    let Some(first) = all.first().filter(|first| first.is_above_numbers) else {
        return first_aligned(sheet, all);
    };
    let first = all.iter().find(heads_most_rows).unwrap_or(first);
    let body = body::find(sheet, first.column(), Some(first.at));
    let start = body.map_or(first.at + 1, |body| body.start);
    let above = all.into_iter().filter(|header| header.at <= start);
    above.max_by_key(|header| header.alignment.is_some())
}

/// The header of a column that may hold anything.
pub fn of_text(sheet: &Sheet, name: &str) -> Option<Header> {
    first_aligned(sheet, candidates(sheet, name, false))
}

/// Prefers a header as wide as the rows. Among those it takes the first, or under `--lines` the
/// nearest to the range.
fn first_aligned(sheet: &Sheet, mut candidates: Vec<Header>) -> Option<Header> {
    if sheet.range_start.is_none() {
        candidates.reverse();
    }
    candidates.into_iter().max_by_key(|header| header.alignment.is_some())
}

/// The rows that have the name. If some stand above numbers, only those count. Among the rest, the
/// whole name wins over one that lacks its unit.
fn candidates(sheet: &Sheet, name: &str, seeks_numbers: bool) -> Vec<Header> {
    let data = sheet.first_in_range()..sheet.rows.len();
    let uncommented: Vec<usize> = data.filter(|&at| !sheet.is_comment(&sheet.rows[at])).collect();
    let candidate = |(at, _)| {
        let (row, typical): (&SheetRow, _) = (&sheet.rows[at], sheet.typical_below(at));
        let aligned = typical.into_iter().flat_map(|row| Alignment::all(sheet, at, row));
        let mut alignments: Vec<_> = aligned.map(Some).collect();
        let is_prose =
            row.starts_with_hash() && sheet.delimiter == Delimiter::Spaces && typical.is_some();
        if alignments.is_empty() && !is_prose {
            alignments.push(None);
        }
        let below = &uncommented[uncommented.partition_point(|&row| row <= at)..];
        let below = below.iter().map(|&row| &sheet.rows[row]);
        let headers = alignments.into_iter().filter_map(|alignment| {
            let heading =
                alignment.unwrap_or_default().matches(row, typical, name).first()?.clone();
            let is_above_numbers =
                seeks_numbers && holds_numbers(sheet, below.clone(), heading.cells.start);
            Some(Header { at, alignment, heading, is_above_numbers })
        });
        headers.min_by_key(|header| !header.is_above_numbers)
    };
    let mut all: Vec<Header> = sheet.places_of(name).filter_map(candidate).collect();
    let rank = |header: &Header| (header.is_above_numbers, header.has_whole_name());
    let best = all.iter().map(rank).max();
    all.retain(|header| Some(rank(header)) == best);
    all
}

/// Whether data starts soon among `rows`, with numbers or only missing values in the column.
fn holds_numbers<'a>(
    sheet: &Sheet,
    rows: impl Iterator<Item = &'a SheetRow<'a>> + Clone,
    column: usize,
) -> bool {
    let has_number = |row: &SheetRow| sheet.has_value(row, column);
    let start = rows.clone().take(MAX_BETWEEN + 1).position(|row| row.is_keyed || has_number(row));
    start.is_some_and(|start| {
        let mut body = rows.skip(start).take(MAX_BETWEEN);
        body.clone().any(has_number)
            || body.all(|row| row.cell(column).is_some_and(|cell| sheet.sample.gaps.has_text(cell)))
    })
}

/// The row above row `end` that looks most like a header: the top one of those just above it that
/// are as wide as the data and have no number. The others would be units.
pub fn likeliest<'a>(sheet: &'a Sheet, end: usize) -> Option<&'a SheetRow<'a>> {
    // The first rows of data may lack a value, and so lie above `end` too.
    let above = sheet.rows[..end].iter().rev().skip_while(|row| row.is_keyed && row.has_number);
    let above = above.take(MAX_BETWEEN + 1);
    let is_header = |row: &&SheetRow| sheet.has_heading_per_column(row) && !row.has_number;
    above.take_while(is_header).filter(|row| !row.is_plot_command()).last()
}

/// The error for a name that is none of `names`, which stand on `line`.
pub fn no_such_name<'a>(
    name: &str,
    line: u64,
    names: impl Iterator<Item = &'a [u8]>,
    is_sample_cut: bool,
) -> Fault {
    let mut found = Names { line, is_sample_cut, ..Names::default() };
    let (wanted, mut best) = (name.trim().to_lowercase(), MIN_SIMILARITY);
    for text in names.map(Excerpt::unquoted) {
        let known = as_text(text.bytes()).to_lowercase();
        let similarity = strsim::jaro(&wanted, &known);
        // `close` is nearer to `adjusted close` than to any misspelling.
        let similarity =
            similarity + f64::from(u8::from(wanted.len() > 2 && known.contains(&wanted)));
        if similarity > best && known != wanted && !text.is_cut {
            (best, found.nearest) = (similarity, Some(text.clone()));
        }
        found.count += 1;
        found.listed.extend((found.count <= MAX_LISTED).then_some(text));
    }
    Fault::new(0, name.as_bytes(), Cause::NoSuchName(Box::new(found)))
}
