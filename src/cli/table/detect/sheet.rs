//! Takes the sample and a delimiter, and gives a sheet: its rows, with the facts about each that
//! the stages of detection share.

use std::ops::Deref;

use itertools::Itertools;

use crate::cli::table::cells::Width;
use crate::cli::table::field::{Field, Filter};
use crate::cli::table::findings::Fault;
use crate::cli::table::gaps::Gaps;
use crate::cli::table::number::{is_key, is_quantity};
use crate::cli::table::options::{Delimiter, Options};
use crate::cli::table::row::Row;
use crate::cli::table::rows::{Position, Rows};
use crate::cli::table::text::{is_named, likeness, without_brackets};
use crate::cli::table::times;

/// The layout is decided from this many rows of data: enough to outvote titles and odd rows, and
/// few enough to cost no time.
pub const SAMPLE_ROWS: usize = 64;
/// A typical row is chosen among this many, so that a second table further down has no say.
const TYPICAL_ROWS: usize = 16;

/// The first lines of a table, from which its layout is detected.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub options: &'a Options,
    pub gaps: &'a Gaps,
    pub rows: &'a Rows<'a>,
    /// The lines above `--lines` that could be a header, with their numbers.
    pub above: &'a [(u64, Vec<u8>)],
    /// It has reached its limits, and more follows.
    pub is_cut: bool,
    /// An ISO 8601 time counts as a number.
    pub times_are_numbers: bool,
}

impl Sample<'_> {
    /// Whether the cell is a time that counts as a number.
    pub fn is_time_value(&self, cell: &[u8]) -> bool {
        self.times_are_numbers && times::is_iso(cell)
    }

    /// Whether the cell is a number, with or without a unit, or counts as one.
    pub fn is_value(&self, cell: &[u8]) -> bool {
        is_quantity(cell) || self.is_time_value(cell)
    }
}

#[derive(Clone, Copy)]
pub struct SheetRow<'a> {
    row: Row<'a>,
    /// Where the next row starts.
    pub next: Position,
    pub width: Width,
    /// Some cell is a value. This is false for an annotation.
    pub has_number: bool,
    /// It starts with a number or a date.
    pub is_keyed: bool,
}

impl<'a> Deref for SheetRow<'a> {
    type Target = Row<'a>;

    fn deref(&self) -> &Row<'a> {
        &self.row
    }
}

impl<'a> SheetRow<'a> {
    /// `None` for a blank row.
    fn new(row: Row<'a>, next: Position, sample: Sample) -> Option<Self> {
        let split = row.split(0);
        let has_number = !row.is_annotation() && row.cells().any(|cell| sample.is_value(cell));
        let is_keyed = split.cell.is_some_and(is_key);
        (!split.is_blank()).then_some(Self { row, next, width: split.width, has_number, is_keyed })
    }

    /// Which of its cells may be the heading `name`.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        // Spaces split `Alt (m)` in two.
        let has_unit =
            self.delimiter == Delimiter::Spaces && without_brackets(name.as_bytes()).is_some();
        let word = name.split_whitespace().next().filter(|_| has_unit).unwrap_or(name);
        let place = self.headings().position(|cell| likeness(cell, word).is_some());
        let place = place
            .or_else(|| (self.starts_with_hash() && is_named(self.cell(0)?, name)).then_some(0))?;
        // `Temp = 20` is a named value.
        let is_assigned = matches!(self.cell(place + 1), Some(b"=" | b":"));
        (!is_assigned && !self.is_plot_command()).then_some(place)
    }
}

/// The sample, split by one delimiter. Rows are referred to by their index in `rows`.
pub struct Sheet<'a> {
    pub sample: Sample<'a>,
    pub delimiter: Delimiter,
    /// The rows that are neither blank nor cut short by the sample's end.
    pub rows: Vec<SheetRow<'a>>,
    /// Under `--lines`: the first row within the range.
    pub range_start: Option<usize>,
    /// The rows that have a number, and their commonest count of cells.
    pub numbered: Vec<usize>,
    pub width: usize,
    /// The lines of the rows that `--where` has dropped.
    pub dropped: Vec<u64>,
    /// Where the rows start and end, and any fault that has ended them early.
    pub start: Position,
    pub end: Position,
    pub fault: Option<Fault>,
}

impl<'a> Sheet<'a> {
    pub fn new(sample: Sample<'a>, delimiter: Delimiter) -> Self {
        let (mut text, mut rows, mut fault) = (sample.rows.clone(), Vec::new(), None);
        text.rest();
        let start = text.position;
        for &(line, ref above) in sample.above {
            rows.extend(SheetRow::new(Row { line, ..Row::of(above, delimiter) }, start, sample));
        }
        let range_start = sample.options.lines.map(|_| rows.len());
        while let Ok(Some(row)) = text.next(delimiter).map_err(|cause| fault = Some(cause)) {
            rows.extend(SheetRow::new(row, text.position, sample));
        }
        let (end, (numbered, width, dropped)) = (text.position, Default::default());
        let mut sheet = Self {
            sample,
            delimiter,
            rows,
            range_start,
            numbered,
            width,
            dropped,
            start,
            end,
            fault,
        };
        sheet.index();
        sheet
    }

    /// Works out `numbered` and `width`.
    fn index(&mut self) {
        let data = self.first_in_range()..self.rows.len();
        self.numbered = data.filter(|&at| self.rows[at].has_number).collect();
        self.width = commonest(self.numbered.iter().map(|&at| self.rows[at].width.cells), 0);
    }

    /// Takes out the rows that `--where` drops, so that they do not shape the layout. Titles and
    /// possible headers stay. If no row passes, it takes none out and returns false.
    pub fn apply_filters(&mut self, filters: &[Filter]) -> bool {
        let passes = |row: &SheetRow| filters.iter().all(|filter| filter.keeps(row));
        let mut in_range = self.first_in_range()..self.rows.len();
        let Some(first) = in_range.find(|&at| passes(&self.rows[at])) else {
            return filters.is_empty();
        };
        let titles_end = self.range_start.or(self.numbered.first().copied()).unwrap_or(0);
        for (at, row) in std::mem::take(&mut self.rows).into_iter().enumerate() {
            let has_name = || self.sample.options.names().any(|name| row.place_of(name).is_some());
            match passes(&row) || (at < first && (at < titles_end || has_name())) {
                true => self.rows.push(row),
                false => self.dropped.push(row.line),
            }
        }
        self.index();
        true
    }

    /// The first row that may be data, as far as `--lines` says.
    pub fn first_in_range(&self) -> usize {
        self.range_start.unwrap_or(0)
    }

    /// Whether the row, read as a header, is as wide as most rows with a number.
    pub fn has_heading_per_column(&self, row: &Row) -> bool {
        row.headings().count() == self.width
    }

    /// Whether the sheet holds all of the input so far.
    pub fn is_whole(&self) -> bool {
        self.fault.is_none() && !self.sample.is_cut
    }

    pub fn is_comment(&self, row: &SheetRow) -> bool {
        row.is_comment(row.width.cells, self.width)
    }

    pub fn has_value(&self, row: &Row, column: usize) -> bool {
        row.cell(column).is_some_and(|cell| self.sample.is_value(cell))
    }

    /// Each row that could be a header with the heading `name`, and that heading's place in it.
    pub fn places_of(&self, name: &str) -> impl Iterator<Item = (usize, usize)> {
        let rows = self.rows[..self.range_start.unwrap_or(self.rows.len())].iter().enumerate();
        rows.filter_map(move |(at, row)| Some((at, row.place_of(name)?)))
    }

    /// The rows with a number that lie below row `at`.
    pub fn numbered_below(&self, at: usize) -> impl Iterator<Item = &SheetRow<'a>> + Clone {
        let below = &self.numbered[self.numbered.partition_point(|&row| row <= at)..];
        below.iter().map(|&row| &self.rows[row])
    }

    /// A row as wide as most of the first rows with a number below row `at`.
    pub fn typical_below(&self, at: usize) -> Option<&SheetRow<'a>> {
        let rows = self.numbered_below(at).take(TYPICAL_ROWS);
        let own = self.rows[at].headings().width().filled;
        let filled = commonest(rows.clone().map(|row| row.width.filled), own);
        rows.filter(|row| row.width.filled == filled).last()
    }

    /// The first rows from row `start` on that pass the filters and have a value in the field.
    pub fn data(&self, start: usize, field: &Field, filters: &[Filter]) -> Vec<&SheetRow<'a>> {
        let is_data = |row: &&SheetRow| {
            (!self.is_comment(row) && filters.iter().all(|filter| filter.keeps(row)))
                && matches!(field.find(row), Ok(Some(cell)) if self.sample.is_value(cell))
        };
        self.rows[start..].iter().filter(is_data).take(SAMPLE_ROWS).collect()
    }
}

/// Whether most of the rows start with a number or a date.
pub fn are_mostly_keyed(rows: &[&SheetRow]) -> bool {
    rows.len() < 2 * rows.iter().filter(|row| row.is_keyed).count()
}

/// The commonest width: on a tie `preferred`, or else the largest. 0 if there are none.
pub fn commonest(widths: impl Iterator<Item = usize>, preferred: usize) -> usize {
    let runs = widths.sorted().dedup_with_count();
    runs.max_by_key(|&(count, width)| (count, width == preferred)).map_or(0, |(_, width)| width)
}
