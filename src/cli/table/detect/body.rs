//! Takes a sheet and a column, and gives the row where the data starts and the shape of its rows.

use super::sheet::{Sheet, SheetRow, are_mostly_keyed, commonest};
use crate::cli::table::cells::Width;
use crate::cli::table::gaps::Gaps;
use crate::cli::table::number::{is_key, is_number, is_quantity};
use crate::cli::table::options::Delimiter;
use crate::cli::table::shape::{ANY, Shape, TEXT, kind};
use crate::cli::table::totals;

/// The layout is decided from this many rows of data: enough to outvote titles and odd rows, and
/// few enough to cost no time.
pub const SAMPLE_ROWS: usize = 64;

pub struct Body {
    /// The first row of data.
    pub start: usize,
    /// Some skipped row above it has a number in the column, as `Record Length,1000` does.
    pub skips_numbers: bool,
    /// The first row starts with text, as `Opening balance,100` does, unlike the other rows.
    pub starts_labelled: bool,
}

impl Body {
    pub fn at(start: usize) -> Self {
        Self { start, skips_numbers: false, starts_labelled: false }
    }
}

/// A search for the first row of data.
struct BodySearch<'a> {
    sheet: &'a Sheet<'a>,
    column: usize,
    /// The row in which the column's name was found.
    header: Option<usize>,
    gaps: &'a Gaps,
    /// The column's numbers have units. Otherwise `24h` is a heading.
    allows_units: bool,
}

/// `header` is the row in which the column's name was found. `None` if no row is data.
pub fn find(sheet: &Sheet, column: usize, header: Option<usize>, gaps: &Gaps) -> Option<Body> {
    if let Some(start) = sheet.range_start {
        return Some(Body::at(start));
    }
    let (rows, from) = (&sheet.rows[..], header.map_or(0, |at| at + 1));
    let mut search = BodySearch { sheet, column, header, gaps, allows_units: true };
    let mut data: Vec<usize> = (from..rows.len())
        .filter(|&at| may_be_data(sheet, at, header) && search.opens_body(at))
        .collect();
    let is_keyed = |data: &[usize]| are_mostly_keyed(data.iter().map(|&at| &rows[at]));
    let only_keyed = is_keyed(&data);
    let is_plain = |&at: &usize| {
        (rows[at].is_keyed || !only_keyed) && search.cell_is(at, |cell| search.is_bare_value(cell))
    };
    search.allows_units = !data.iter().any(is_plain);
    data.retain(|&at| search.opens_body(at));

    let (first, is_keyed) = (*data.first()?, is_keyed(&data));
    let body = search.past_metadata(&data, is_keyed).or_else(|| search.past_cut_line(&data));
    let mut body = body.unwrap_or(Body::at(first));
    while !body.skips_numbers
        && body.start > from
        && search.looks_like_data(body.start - 1, is_keyed)
    {
        body.start -= 1;
    }
    Some(body)
}

impl BodySearch<'_> {
    fn cell_is(&self, at: usize, test: impl Fn(&[u8]) -> bool) -> bool {
        self.sheet.rows[at].cell(self.column).is_some_and(test)
    }

    fn is_bare_value(&self, cell: &[u8]) -> bool {
        is_number(cell, None) || self.sheet.is_time_value(cell)
    }

    fn has_value(&self, at: usize) -> bool {
        self.cell_is(at, |cell| {
            self.is_bare_value(cell) || (self.allows_units && is_quantity(cell))
        })
    }

    /// Whether the row could be the first of the data. Below a header that was found by name, one
    /// that starts like data counts even if its value is bad.
    fn opens_body(&self, at: usize) -> bool {
        self.has_value(at)
            || (self.header.is_some()
                && (self.sheet.rows[at].is_keyed || self.sheet.rows[at].has_stray_quote))
    }

    /// Finds the body below rows of metadata such as `Gain,10`: rows that start with text, above rows
    /// that start with a number or a date. Below the last row of headings, such rows are data.
    /// `data` lists the rows that could start the body.
    fn past_metadata(&self, data: &[usize], is_keyed: bool) -> Option<Body> {
        let rows = &self.sheet.rows;
        let labelled = data
            .iter()
            .take_while(|&&at| rows[at].starts_with_text() && !rows[at].has_stray_quote)
            .count();
        let rest = Some(&data[labelled..]).filter(|rest| labelled > 0 && !rest.is_empty())?;
        let width = commonest(rest.iter().map(|&at| rows[at].width.filled), 0);
        let is_headings = |&at: &usize| {
            let own = rows[at].headings().width();
            let is_word = |cell: &[u8]| cell.is_empty() || !self.gaps.has_text(cell);
            (own.filled..=own.cells).contains(&width)
                && self.cell_is(at, is_word)
                && !self.has_value(at)
                && !rows[at].is_surely_comment()
        };
        let headings = (self.header.unwrap_or(0)..rest[0]).rfind(is_headings).or(self.header);
        // However much metadata there is, a row of headings ends it.
        let ends_metadata = headings == Some(rest[0] - 1)
            && rest.len() > 1
            && rest.iter().all(|&at| rows[at].is_keyed);
        // A title may have as many words as a row has cells, so a row below it must fit too.
        let is_data = |&at: &usize| {
            headings.is_some_and(|headings| at > headings)
                && (self.header.is_some() || rows[at].width.cells >= width)
        };
        let start = data[..labelled].iter().copied().find(is_data).unwrap_or(rest[0]);
        (is_keyed || ends_metadata).then_some(Body {
            start,
            skips_numbers: start > data[0],
            starts_labelled: start < rest[0],
        })
    }

    /// Skips a first line that lacks cells, as when a serial port is opened in the middle of a line.
    fn past_cut_line(&self, data: &[usize]) -> Option<Body> {
        let others: Vec<&SheetRow> = data
            .strip_prefix(&[0])?
            .iter()
            .take(SAMPLE_ROWS)
            .map(|&at| &self.sheet.rows[at])
            .collect();
        let is_cut =
            self.sheet.rows[0].line == 1 && self.sheet.rows[0].width.cells < numbers_end(&others);
        is_cut.then_some(Body { skips_numbers: true, ..Body::at(1) })
    }

    /// Whether a row just above the first number, with a missing or bad value, is data too.
    fn looks_like_data(&self, at: usize, is_keyed: bool) -> bool {
        let row = &self.sheet.rows[at];
        if self.header.is_none() {
            return row.has_stray_quote && (row.is_keyed || at > 0);
        }
        let is_row_of_units = self.column > 0 && row.cell(0).is_some_and(is_quantity);
        (self.column == 0 || !is_keyed)
            && self.cell_is(at, |cell| {
                self.gaps.has_text(cell) || (is_quantity(cell) && !is_row_of_units)
            })
    }
}

/// False for comments, and for a header that is made of numbers.
fn may_be_data(sheet: &Sheet, at: usize, header: Option<usize>) -> bool {
    let row = &sheet.rows[at];
    if row.starts_with_hash() {
        let is_below_header =
            header.is_some() || (at > 0 && sheet.has_heading_per_column(&sheet.rows[at - 1]));
        return is_below_header && !sheet.is_comment(row);
    }
    at > 0 || !is_pandas_header(row)
}

/// `,0` or `,0,1`: an unnamed index, then unnamed columns.
fn is_pandas_header(row: &SheetRow) -> bool {
    let mut cells = row.cells();
    cells.next() == Some(b"")
        && cells.enumerate().all(|(index, cell)| cell == index.to_string().as_bytes())
}

/// How many cells a row needs to reach the last column that mostly holds numbers.
fn numbers_end(data: &[&SheetRow]) -> usize {
    const { assert!(SAMPLE_ROWS <= u8::MAX as usize) };
    let mut counts = vec![0_u8; data.iter().map(|row| row.width.filled).max().unwrap_or(0)];
    for row in data {
        for (count, cell) in counts.iter_mut().zip(row.cells()) {
            *count += u8::from(is_number(cell, None));
        }
    }
    counts.iter().rposition(|&count| 2 * usize::from(count) > data.len()).map_or(0, |last| last + 1)
}

/// The commonest width. The header's, `headings`, breaks a tie and stands in if there are no rows.
pub fn usual_width(data: &[&SheetRow], headings: Width) -> Width {
    let filled = commonest(data.iter().map(|row| row.width.filled), headings.filled);
    let cells = commonest(data.iter().map(|row| row.width.cells), headings.cells);
    if data.is_empty() { headings } else { Width { cells, filled } }
}

/// Measures the rows of data. `headings` is the header's width, and `is_named` says that the column
/// was found by its heading.
pub fn shape(data: &[&SheetRow], column: usize, headings: Width, is_named: bool) -> Shape {
    let usual = usual_width(data, headings);
    let keys =
        |row: &&SheetRow| row.cells().filter(|cell| is_key(cell) || is_quantity(cell)).count();
    Shape {
        usual,
        known: usual.filled.max(headings.filled),
        most: headings.cells.max(if is_named { 0 } else { usual.cells }).max(column + 1),
        header_cells: headings.cells,
        keys: data.iter().map(keys).min().unwrap_or(0),
        has_words_of_sums: data.first().is_some_and(|row| totals::has_label_of_sum(row)),
        numbers_follow: numbers_end(data) > column + 1,
        is_keyed: are_mostly_keyed(data.iter().copied()),
        kinds: usual_kinds(
            data.iter().copied().filter(|row| row.width.filled == usual.filled),
            column,
        ),
    }
}

/// The kinds of cell up to the end of the wanted cell's run of numbers. A row that lacks one of those
/// may have lost it before the wanted cell.
fn usual_kinds<'a>(rows: impl Iterator<Item = &'a SheetRow<'a>>, column: usize) -> Vec<u8> {
    let (mut kinds, mut has_spaces) = (Vec::new(), false);
    for row in rows {
        has_spaces = row.delimiter == Delimiter::Spaces;
        kinds.resize(kinds.len().max(row.width.filled), 0);
        kinds.iter_mut().zip(row.cells()).for_each(|(kinds, cell)| *kinds |= kind(cell));
    }
    // Nothing shifts the first cell.
    if kinds.len() <= column || (column == 0 && kinds.len() > 1) {
        return Vec::new();
    }
    // A number can also come between: the `66` of `Route 66`, or the `200` of `1 200`.
    let may_gain =
        has_spaces && (column == 0 || kinds[..column].iter().any(|kinds| kinds & TEXT != 0));
    kinds.push(if may_gain { TEXT } else { ANY });
    let numbers = kinds[column + 1..].iter().take_while(|&&kinds| kinds & TEXT == 0).count();
    kinds.truncate(column + 1 + numbers + usize::from(may_gain));
    kinds[column] = ANY;
    kinds
}
