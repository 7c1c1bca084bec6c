//! The sample, cut into rows with one delimiter, with what the stages often ask about each row.

use std::collections::BTreeMap;
use std::ops::Deref;

use crate::table::dates::{is_date, is_time};
use crate::table::findings::Fault;
use crate::table::number::{is_number, is_quantity};
use crate::table::options::Delimiter;
use crate::table::row::{Jump, Position, Row, Rows, Width};

/// The opening of a table.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// Whole lines, from `start` on.
    pub text: &'a [u8],
    pub start: Position,
    pub jumps: &'a [Jump],
    /// Under `--lines`: the lines above the range that could be a header, with their numbers.
    pub above: Option<&'a [(u64, Vec<u8>)]>,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// It may yet grow.
    Growing,
    WholeInput,
    /// It has reached its limits, and more follows.
    Cut,
}

impl Sample<'_> {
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
    pub next: Position,
    pub width: Width,
    /// In any cell, with or without a unit. A comment has none.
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
    pub fn starts_with_text(&self) -> bool {
        !self.is_keyed && self.cell(0).is_some_and(|first| !first.is_empty())
    }
}

pub fn is_key(cell: &[u8]) -> bool {
    let has_letters = cell.iter().any(|byte| byte.is_ascii_alphabetic());
    cell.iter().any(u8::is_ascii_digit)
        && ((cell.is_ascii() && !has_letters)
            || is_number(cell, None)
            || is_date(cell)
            || is_time(cell))
}

pub struct Sheet<'a> {
    pub delimiter: Delimiter,
    /// Without blank ones, and without one that the sample's end cuts short.
    pub rows: Vec<SheetRow<'a>>,
    /// Under `--lines`: the first row within the range.
    pub range_start: Option<usize>,
    /// The rows that have a number, and their commonest count of cells.
    pub numbered: Vec<usize>,
    pub width: usize,
    /// The lines of the rows that `retain` took out.
    pub dropped: Vec<u64>,
    /// Where the rows start and end.
    pub start: Position,
    pub end: Position,
    pub fault: Option<Fault>,
}

impl<'a> Sheet<'a> {
    pub fn new(sample: &'a Sample, delimiter: Delimiter) -> Self {
        let mut sheet = Self {
            delimiter,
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
            sheet.add(
                Row { text, start: 0, line: *line, delimiter, has_stray_quote: false },
                sample.start,
            );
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
        let (width, first) = row.measure(0);
        if !row.is_blank(width) {
            let has_number =
                !row.is_surely_comment() && row.cells().any(|cell| is_quantity(cell.bytes));
            self.rows.push(SheetRow {
                row,
                next,
                width,
                has_number,
                is_keyed: first.is_some_and(is_key),
            });
        }
    }

    fn index(&mut self) {
        let data = self.range_start.unwrap_or(0)..self.rows.len();
        self.numbered = data.filter(|&at| self.rows[at].has_number).collect();
        self.width = commonest(self.numbered.iter().map(|&at| self.rows[at].width.cells), 0);
    }

    /// Rows above `--lines` stay.
    pub fn retain(&mut self, keeps: impl Fn(usize, &SheetRow) -> bool) {
        for (at, row) in std::mem::take(&mut self.rows).into_iter().enumerate() {
            if at < self.range_start.unwrap_or(0) || keeps(at, &row) {
                self.rows.push(row);
            } else {
                self.dropped.push(row.line);
            }
        }
        self.index();
    }

    /// A row like most of the first rows with numbers below row `at`.
    pub fn typical_below(&self, at: usize) -> Option<&SheetRow<'a>> {
        let below = &self.numbered[self.numbered.partition_point(|&row| row <= at)..];
        let mut rows = below.iter().take(16).map(|&row| &self.rows[row]);
        let filled = commonest(
            rows.clone().map(|row| row.width.filled),
            self.rows[at].headings().width().filled,
        );
        rows.rfind(|row| row.width.filled == filled)
    }
}

/// On a tie `preferred`, or else the largest. 0 if there are none.
pub fn commonest(widths: impl Iterator<Item = usize>, preferred: usize) -> usize {
    let mut counts = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0) += 1);
    counts
        .into_iter()
        .max_by_key(|&(width, count)| (count, width == preferred))
        .map_or(0, |(width, _)| width)
}

#[cfg(test)]
impl<'a> Sample<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self {
            text: text.as_bytes(),
            start: Position::START,
            jumps: &[],
            above: None,
            extent: Extent::WholeInput,
        }
    }
}
