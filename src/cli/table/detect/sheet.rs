//! Takes the sample and a delimiter, and gives a sheet: its rows, with the facts about each that
//! the stages of detection share.

use std::collections::BTreeMap;
use std::ops::Deref;

use crate::cli::table::cells::Width;
use crate::cli::table::field::Filter;
use crate::cli::table::findings::Fault;
use crate::cli::table::number::{is_key, is_quantity};
use crate::cli::table::options::{Delimiter, Options};
use crate::cli::table::row::Row;
use crate::cli::table::rows::{Jump, Position, Rows};
use crate::cli::table::text::{is_named, likeness, without_brackets};
use crate::cli::table::times;

/// A typical row is chosen among this many, so that a second table further down has no say.
const TYPICAL_ROWS: usize = 16;

/// The first lines of a table, from which its layout is detected.
#[derive(Clone, Copy)]
pub struct SampleText<'a> {
    /// Whole lines, from `start` on.
    pub text: &'a [u8],
    pub start: Position,
    pub jumps: &'a [Jump],
    /// Under `--lines`: the lines above the range that could be a header, with their numbers.
    pub above: Option<&'a [(u64, Vec<u8>)]>,
    pub extent: Extent,
    /// An ISO 8601 time counts as a number.
    pub times_are_numbers: bool,
}

/// How much of the input a sample holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// It may yet grow.
    Growing,
    WholeInput,
    /// It has reached its limits, and more follows.
    Cut,
}

impl SampleText<'_> {
    /// What a first line `sep=X`, as Excel writes it, declares.
    pub fn declared_delimiter(&self) -> Option<Delimiter> {
        let line = match self.above {
            Some([(1, line), ..]) => line,
            _ if self.start.line == 1 => self.rows().next_line(Delimiter::None).ok()??.text,
            _ => return None,
        };
        let line = str::from_utf8(line).ok()?.trim_matches('"');
        line.strip_prefix("sep=").or(line.strip_prefix("SEP="))?.parse().ok()
    }

    fn rows(&self) -> Rows<'_> {
        Rows {
            jumps: self.jumps,
            ..Rows::new(self.text, self.extent == Extent::WholeInput, self.start)
        }
    }
}

#[derive(Clone, Copy)]
pub struct SheetRow<'a> {
    row: Row<'a>,
    /// Where the next row starts.
    pub next: Position,
    pub width: Width,
    /// Some cell is a number, with or without a unit. This is false for a comment.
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

impl SheetRow<'_> {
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
        (!is_assigned && !is_plot_command(self)).then_some(place)
    }
}

/// Whether the row is a comment or a plot command, in any table.
pub fn is_annotation(row: &Row) -> bool {
    row.is_surely_comment() || is_plot_command(row)
}

/// Such as `@ s0 legend "Temp"`, which Grace and GROMACS write.
pub fn is_plot_command(row: &Row) -> bool {
    matches!(row.text.trim_ascii_start(), [b'@', b' ' | b'\t', ..])
}

/// The sample, split by one delimiter. Rows are referred to by their index in `rows`.
pub struct Sheet<'a> {
    pub delimiter: Delimiter,
    pub extent: Extent,
    times_are_numbers: bool,
    /// The rows that are neither blank nor cut short by the sample's end.
    pub rows: Vec<SheetRow<'a>>,
    /// Under `--lines`: the first row within the range.
    pub range_start: Option<usize>,
    /// The rows that have a number, and their commonest count of cells.
    pub numbered: Vec<usize>,
    pub width: usize,
    /// The lines of the rows that `--where` has dropped.
    pub dropped: Vec<u64>,
    /// Where the rows start and end.
    pub start: Position,
    pub end: Position,
    /// What kept the rest of the sample from being split into rows.
    pub fault: Option<Fault>,
}

impl<'a> Sheet<'a> {
    pub fn new(sample: &'a SampleText, delimiter: Delimiter) -> Self {
        let mut sheet = Self {
            delimiter,
            extent: sample.extent,
            times_are_numbers: sample.times_are_numbers,
            rows: Vec::new(),
            range_start: None,
            numbered: Vec::new(),
            width: 0,
            dropped: Vec::new(),
            start: sample.start,
            end: sample.start,
            fault: None,
        };
        let is_declared = sample.declared_delimiter().is_some();
        for (line, text) in sample.above.unwrap_or_default().iter().skip(is_declared.into()) {
            sheet.add(Row { line: *line, ..Row::of(text, delimiter) }, sample.start);
        }
        sheet.range_start = sample.above.map(|_| sheet.rows.len());
        let mut rows = sample.rows();
        if is_declared && sample.start.line == 1 && rows.next_line(delimiter).is_ok() {
            sheet.start = rows.position;
        }
        while let Ok(Some(row)) = rows.next(delimiter).map_err(|fault| sheet.fault = Some(fault)) {
            sheet.add(row, rows.position);
        }
        sheet.end = rows.position;
        sheet.index();
        sheet
    }

    fn add(&mut self, row: Row<'a>, next: Position) {
        let split = row.split(0);
        if !split.is_blank() {
            let has_number = !is_annotation(&row) && row.cells().any(|cell| self.is_value(cell));
            let (width, is_keyed) = (split.width, split.cell.is_some_and(is_key));
            self.rows.push(SheetRow { row, next, width, has_number, is_keyed });
        }
    }

    /// Works out `numbered` and `width`.
    fn index(&mut self) {
        let data = self.first_in_range()..self.rows.len();
        self.numbered = data.filter(|&at| self.rows[at].has_number).collect();
        self.width = commonest(self.numbered.iter().map(|&at| self.rows[at].width.cells), 0);
    }

    /// Takes out the rows that `--where` drops, so that they do not shape the layout. Titles and
    /// possible headers stay. If no row passes, it takes none out and returns false.
    pub fn apply_filters(&mut self, filters: &[Filter], options: &Options) -> bool {
        let passes = |row: &SheetRow| filters.iter().all(|filter| filter.keeps(row));
        let mut in_range = self.first_in_range()..self.rows.len();
        let Some(first) = in_range.find(|&at| passes(&self.rows[at])) else {
            return filters.is_empty();
        };
        let titles_end = self.range_start.or(self.numbered.first().copied()).unwrap_or(0);
        for (at, row) in std::mem::take(&mut self.rows).into_iter().enumerate() {
            let has_name = || options.names().any(|name| row.place_of(name).is_some());
            if passes(&row) || (at < first && (at < titles_end || has_name())) {
                self.rows.push(row);
            } else {
                self.dropped.push(row.line);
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
        self.fault.is_none() && self.extent != Extent::Cut
    }

    /// Whether the cell is an ISO 8601 time that counts as a number.
    pub fn is_time_value(&self, cell: &[u8]) -> bool {
        self.times_are_numbers && times::is_iso(cell)
    }

    /// Whether the cell is a number, with or without a unit, or counts as one.
    pub fn is_value(&self, cell: &[u8]) -> bool {
        is_quantity(cell) || self.is_time_value(cell)
    }

    pub fn is_comment(&self, row: &SheetRow) -> bool {
        row.is_comment(row.width.cells, self.width)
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
}

/// Whether most of the rows start with a number or a date.
pub fn are_mostly_keyed<'a>(rows: impl ExactSizeIterator<Item = &'a SheetRow<'a>>) -> bool {
    rows.len() < 2 * rows.filter(|row| row.is_keyed).count()
}

/// The commonest width: on a tie `preferred`, or else the largest. 0 if there are none.
pub fn commonest(widths: impl Iterator<Item = usize>, preferred: usize) -> usize {
    let mut counts = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0) += 1);
    counts
        .into_iter()
        .max_by_key(|&(width, count)| (count, width == preferred))
        .map_or(0, |(width, _)| width)
}
