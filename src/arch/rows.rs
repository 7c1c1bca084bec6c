//! Takes the values out of a [`Grid`]'s rows, up to the first row that it is not sure of.

use super::decimal::{Decimals, Pattern};
use super::grid::{Grid, after_line_end};
use super::run::Run;
use super::{Job, Simd};

/// What an ordinary row looks like.
#[derive(Clone, Copy)]
pub(crate) struct RowShape {
    /// `None` for runs of spaces and tabs. It is no digit.
    pub delimiter: Option<u8>,
    pub cells: usize,
    /// The cells after this many are empty.
    pub most_filled: usize,
    pub column: usize,
    /// The cell that decides whether a row is wanted.
    pub filter: Option<usize>,
}

/// What only the table's rules can say. Cells come without quotes and padding.
pub(crate) trait Judge {
    /// Whether a row is plain data, given its first cell other than the value. It is not asked if
    /// that starts with a digit.
    fn is_plain(&self, row: &[u8], lead: &[u8]) -> bool;
    /// The same, for such a cell that starts with a letter. It may have its quotes.
    fn is_plain_word(&self, lead: &[u8]) -> bool;
    fn is_wanted(&self, cell: &[u8]) -> bool;
    /// About a row that is not wanted.
    fn could_be_header(&self, cells: usize, value: &[u8], starts_with_digit: bool) -> bool;
    fn is_gap(&self, value: i64) -> bool;
}

pub(crate) struct TakeRows<'a, J> {
    pub text: &'a [u8],
    pub grid: &'a mut Grid,
    pub shape: RowShape,
    pub decimals: Decimals,
    pub judge: &'a J,
    /// Whether to ask the judge about each value.
    pub has_gaps: bool,
    /// Of the values so far. A value that equals it may be a total, and is declined.
    pub sum: i64,
    pub first_line: u64,
    pub most_rows: u64,
    pub values: &'a mut [i64],
    /// For each value, its line and where its row starts.
    pub places: &'a mut [(u64, usize)],
}

/// The rows that gave no value were not wanted.
pub(crate) struct Taken {
    pub rows: usize,
    pub values: usize,
}

impl<J: Judge> Job for TakeRows<'_, J> {
    type Output = Taken;

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> Taken {
        let RowShape { delimiter, cells, most_filled, filter, .. } = self.shape;
        match (delimiter, filter.is_some() || self.has_gaps || most_filled < cells) {
            (Some(_), false) => self.take::<N, S, 1, false>(simd),
            (Some(_), true) => self.take::<N, S, 1, true>(simd),
            (None, false) => self.take::<N, S, 2, false>(simd),
            (None, true) => self.take::<N, S, 2, true>(simd),
        }
    }
}

impl<J: Judge> TakeRows<'_, J> {
    /// A cell has `STOPS` stops. `EXTRAS` turns on the checks that most tables do not need.
    #[inline(always)]
    fn take<const N: usize, S: Simd<N>, const STOPS: usize, const EXTRAS: bool>(
        self,
        simd: S,
    ) -> Taken {
        let Self {
            text, grid, shape, decimals, judge, mut sum, first_line, values, places, ..
        } = self;
        let (base, column, lead_column, own_len) =
            (grid.base, shape.column, usize::from(shape.column == 0), STOPS * shape.cells);
        let ends = &grid.ends[grid.row..grid.row_count];
        let ends = &ends[..self.most_rows.min(ends.len() as u64) as usize];
        let mut stops = &grid.stops[grid.stop..=grid.stop_count];
        let (mut start, mut rows, mut taken, mut pattern) = (base + grid.start, 0, 0, grid.pattern);
        let places = &mut places[..values.len()];
        assert!(column < shape.cells && shape.cells < usize::MAX / 4);

        while let Some(&end) = ends.get(rows) {
            if !EXTRAS {
                let run = Run::<STOPS> {
                    text: &text[base..],
                    start: start - base,
                    stops,
                    ends: &ends[rows..],
                    cells: shape.cells,
                };
                let first = (first_line + rows as u64, start);
                let len = run.take(
                    simd,
                    column,
                    &pattern,
                    &mut sum,
                    first,
                    &mut values[taken..],
                    &mut places[taken..],
                    |word| judge.is_plain_word(word),
                );
                if len > 0 {
                    (rows, taken, stops) = (rows + len, taken + len, &stops[len * own_len..]);
                    start = after_line_end(text, base + usize::from(ends[rows - 1]));
                    continue;
                }
            }
            let usual =
                stops.get(..=own_len).filter(|own| own[own_len - 1] <= end && own[own_len] > end);
            let own = match usual {
                Some(own) => &own[..own_len],
                None if EXTRAS => &stops[..stops.partition_point(|&stop| stop <= end)],
                None => break,
            };
            let row = Row::<STOPS> { text, base, start, end: base + usize::from(end), stops: own };
            let filtered = shape.filter.filter(|_| EXTRAS).map(|index| row.cell(index));
            if let Some(cell) = filtered.filter(|cell| !judge.is_wanted(cell)) {
                let starts_with_digit = row.starts_with_digit(lead_column);
                let is_odd =
                    cell.is_empty() || matches!(row.bytes().trim_ascii_start(), [b'#' | 0, ..]);
                if is_odd
                    || judge.could_be_header(own.len() / STOPS, row.cell(column), starts_with_digit)
                {
                    break;
                }
            } else {
                if EXTRAS && (usual.is_none() || !row.is_empty_after(shape.most_filled)) {
                    break;
                }
                let Some(value) = row.number(column, decimals, &mut pattern) else {
                    break;
                };
                let is_doubtful = (value == sum && value != 0) || (EXTRAS && judge.is_gap(value));
                if is_doubtful
                    || taken >= values.len()
                    || !(row.starts_with_digit(lead_column) || row.is_plain(lead_column, judge))
                {
                    break;
                }
                (values[taken], places[taken]) = (value, (first_line + rows as u64, start));
                (sum, taken) = (sum.wrapping_add(value), taken + 1);
            }
            (stops, start, rows) = (&stops[own.len()..], after_line_end(text, row.end), rows + 1);
        }
        (grid.row, grid.stop) = (grid.row + rows, grid.stop_count + 1 - stops.len());
        (grid.start, grid.pattern) = (start - base, pattern);
        Taken { rows, values: taken }
    }
}

#[derive(Clone, Copy)]
struct Row<'a, const STOPS: usize> {
    text: &'a [u8],
    /// Where the stops count from.
    base: usize,
    start: usize,
    end: usize,
    stops: &'a [u16],
}

impl<'a, const STOPS: usize> Row<'a, STOPS> {
    #[inline(always)]
    fn bytes(self) -> &'a [u8] {
        &self.text[self.start..self.end]
    }

    /// Where the cell starts and ends, without its quotes.
    #[inline(always)]
    fn bounds(self, index: usize) -> Option<(usize, usize)> {
        let to = self.base + usize::from(*self.stops.get(STOPS * index + STOPS - 1)?);
        let from = match index.checked_sub(1) {
            _ if STOPS == 2 => self.base + usize::from(self.stops[2 * index]),
            Some(before) => self.base + usize::from(self.stops[before]) + 1,
            None => self.start,
        };
        let quotes = usize::from(*self.text.get(from)? == b'"');
        Some((from + quotes, to - quotes))
    }

    /// Without padding. It is empty if the row lacks it.
    #[inline(always)]
    fn cell(self, index: usize) -> &'a [u8] {
        self.bounds(index).map_or(&[], |(from, to)| self.text[from..to].trim_ascii())
    }

    #[inline(always)]
    fn starts_with_digit(self, index: usize) -> bool {
        self.bounds(index).and_then(|(from, _)| self.text.get(from)).is_some_and(u8::is_ascii_digit)
    }

    #[inline(always)]
    fn is_empty_after(self, filled: usize) -> bool {
        let last = self.stops.get(STOPS * filled - 1).map(|&stop| self.base + usize::from(stop));
        STOPS == 2 || last.is_some_and(|last| self.end - last == self.stops.len() - filled)
    }

    #[inline(always)]
    fn number(self, index: usize, decimals: Decimals, pattern: &mut Pattern) -> Option<i64> {
        let (from, to) = self.bounds(index)?;
        let cell = self.text[from..to].trim_ascii_start();
        let from = to - cell.len();
        match pattern.read(self.text, from, to) {
            None => decimals.read(self.text, from, from + cell.trim_ascii_end().len(), pattern),
            value => value,
        }
    }

    #[inline(always)]
    fn is_plain(self, lead_column: usize, judge: &impl Judge) -> bool {
        judge.is_plain(self.bytes(), self.cell(lead_column))
    }
}
