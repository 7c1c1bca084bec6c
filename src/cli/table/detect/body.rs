//! Takes a sheet and a column, and gives the row where the data starts.

use itertools::Itertools;

use super::sheet::{SAMPLE_ROWS, Sheet, SheetRow, are_mostly_keyed, commonest};
use super::widths::numbers_end;
use crate::cli::table::number::{is_number, is_quantity};

#[derive(Default)]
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
        Self { start, ..Self::default() }
    }
}

/// A search for the first row of data.
struct BodySearch<'a> {
    sheet: &'a Sheet<'a>,
    column: usize,
    header: Option<usize>,
    /// The column's numbers have units. Otherwise `24h` is a heading.
    allows_units: bool,
}

/// `header` is the row in which the column's name was found. `None` if no row is data.
pub fn find(sheet: &Sheet, column: usize, header: Option<usize>) -> Option<Body> {
    if let Some(start) = sheet.range_start {
        return Some(Body::at(start));
    }
    let (rows, from) = (&sheet.rows[..], header.map_or(0, |at| at + 1));
    let [bare, with_units] =
        [false, true].map(|allows_units| BodySearch { sheet, column, header, allows_units });
    let mut data = (from..rows.len()).filter(|&at| with_units.opens_body(at)).collect_vec();
    let is_keyed =
        |data: &[usize]| are_mostly_keyed(&data.iter().map(|&at| &rows[at]).collect_vec());
    let only_keyed = is_keyed(&data);
    let is_bare = |&at: &usize| (rows[at].is_keyed || !only_keyed) && bare.has_value(&rows[at]);
    let search = if data.iter().any(is_bare) { bare } else { with_units };
    data.retain(|&at| search.opens_body(at));

    let (first, is_keyed) = (*data.first()?, is_keyed(&data));
    let body = search.past_metadata(&data, is_keyed).or_else(|| search.past_cut_line(&data));
    let mut body = body.unwrap_or(Body::at(first));
    let above = (from..body.start).rev().take_while(|_| !body.skips_numbers);
    body.start -= above.take_while(|&at| search.looks_like_data(at, is_keyed)).count();
    Some(body)
}

impl BodySearch<'_> {
    fn has_value(&self, row: &SheetRow) -> bool {
        let is_bare = |cell| is_number(cell, None) || self.sheet.sample.is_time_value(cell);
        row.cell(self.column)
            .is_some_and(|it| is_bare(it) || (self.allows_units && is_quantity(it)))
    }

    /// Whether the row could be the first of the data. Below a header that was found by name, one
    /// that starts like data counts even if its value is bad.
    fn opens_body(&self, at: usize) -> bool {
        let (Self { sheet, header, .. }, row) = (self, &self.sheet.rows[at]);
        let is_below_header =
            || header.is_some() || (at > 0 && sheet.has_heading_per_column(&sheet.rows[at - 1]));
        let may_be_data = match row.starts_with_hash() {
            true => is_below_header() && !sheet.is_comment(row),
            false => at > 0 || !is_pandas_header(row),
        };
        may_be_data
            && (self.has_value(row) || (header.is_some() && (row.is_keyed || row.has_stray_quote)))
    }

    /// Finds the body below rows of metadata such as `Gain,10`: rows that start with text, above rows
    /// that start with a number or a date. Below the last row of headings, such rows are data.
    /// `data` lists the rows that could start the body.
    fn past_metadata(&self, data: &[usize], is_keyed: bool) -> Option<Body> {
        let (rows, gaps) = (&self.sheet.rows, self.sheet.sample.gaps);
        let ends_labels = |&at: &usize| !rows[at].starts_with_text() || rows[at].has_stray_quote;
        let (labelled, rest) =
            data.split_at(data.iter().position(ends_labels).filter(|&len| len > 0)?);
        let width = commonest(rest.iter().map(|&at| rows[at].width.filled), 0);
        let is_headings = |&at: &usize| {
            let (row, own) = (&rows[at], rows[at].headings().width());
            (own.filled..=own.cells).contains(&width)
                && row.cell(self.column).is_some_and(|cell| cell.is_empty() || !gaps.has_text(cell))
                && !(self.has_value(row) || row.is_surely_comment())
        };
        let headings = (self.header.unwrap_or(0)..rest[0]).rfind(is_headings).or(self.header);
        // However much metadata there is, a row of headings ends it.
        let ends_metadata = headings == Some(rest[0] - 1)
            && (rest.len() > 1 && rest.iter().all(|&at| rows[at].is_keyed));
        // A title may have as many words as a row has cells, so a row below it must fit too.
        let is_data = |&at: &usize| {
            headings.is_some_and(|headings| at > headings)
                && (self.header.is_some() || rows[at].width.cells >= width)
        };
        let start = labelled.iter().copied().find(is_data).unwrap_or(rest[0]);
        let body = Body { start, skips_numbers: start > data[0], starts_labelled: start < rest[0] };
        (is_keyed || ends_metadata).then_some(body)
    }

    /// Skips a first line that lacks cells, as when a serial port is opened in the middle of a line.
    fn past_cut_line(&self, data: &[usize]) -> Option<Body> {
        let (rows, others) = (&self.sheet.rows, data.strip_prefix(&[0])?);
        let others = others.iter().take(SAMPLE_ROWS).map(|&at| &rows[at]).collect_vec();
        let is_cut = rows[0].line == 1 && rows[0].width.cells < numbers_end(&others);
        is_cut.then_some(Body { skips_numbers: true, ..Body::at(1) })
    }

    /// Whether a row just above the first number, with a missing or bad value, is data too.
    fn looks_like_data(&self, at: usize, is_keyed: bool) -> bool {
        let (row, gaps) = (&self.sheet.rows[at], self.sheet.sample.gaps);
        if self.header.is_none() {
            return row.has_stray_quote && (row.is_keyed || at > 0);
        }
        let is_row_of_units = self.column > 0 && row.cell(0).is_some_and(is_quantity);
        let is_data = |cell| gaps.has_text(cell) || (is_quantity(cell) && !is_row_of_units);
        (self.column == 0 || !is_keyed) && row.cell(self.column).is_some_and(is_data)
    }
}

/// `,0` or `,0,1`: an unnamed index, then unnamed columns.
fn is_pandas_header(row: &SheetRow) -> bool {
    let mut cells = row.cells();
    cells.next() == Some(b"")
        && cells.enumerate().all(|(index, cell)| cell == index.to_string().as_bytes())
}
