//! Takes the values out of a [`Grid`]'s rows, up to the first row that it is not sure of.

use super::decimal::Decimals;
use super::grid::{Grid, after_line_end};
use super::{Job, Simd};

/// What an ordinary row looks like.
#[derive(Clone, Copy)]
pub(crate) struct RowShape {
    /// `None` for runs of spaces and tabs.
    pub delimiter: Option<u8>,
    pub cells: usize,
    /// The cells after this many are empty.
    pub most_filled: usize,
    pub column: usize,
    /// The cell that decides whether a row is wanted.
    pub filter: Option<usize>,
}

/// Three slices of one length.
pub(crate) struct RowOutput<'a> {
    pub first_line: u64,
    pub values: &'a mut [i64],
    pub lines: &'a mut [u64],
    pub starts: &'a mut [usize],
}

pub(crate) struct TakeRows<'a, Lead, Header, Wanted> {
    pub text: &'a [u8],
    pub grid: &'a mut Grid,
    pub shape: RowShape,
    pub decimals: Decimals,
    /// Values to decline.
    pub gaps: &'a [i64],
    /// Of the values so far. A value that equals it may be a total, and is declined.
    pub sum: i64,
    pub most_rows: u64,
    /// Judges a row by its first cell other than the value, unless that starts with a digit.
    pub is_plain_lead: Lead,
    /// Judges an unwanted row by its count of cells, its value's cell and whether that first cell
    /// starts with a digit.
    pub could_be_header: Header,
    pub is_wanted: Wanted,
    pub out: RowOutput<'a>,
}

/// The rows that gave no value were not wanted.
pub(crate) struct Taken {
    pub rows: usize,
    pub values: usize,
}

impl<Lead, Header, Wanted> Job for TakeRows<'_, Lead, Header, Wanted>
where
    Lead: Fn(&[u8], &[u8]) -> bool,
    Header: Fn(usize, &[u8], bool) -> bool,
    Wanted: Fn(&[u8]) -> bool,
{
    type Output = Taken;

    /// No vector is used, but the kernel's bit instructions are.
    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, _: S) -> Taken {
        match (self.shape.delimiter, self.shape.filter) {
            (Some(_), None) => self.take::<1, false>(),
            (Some(_), Some(_)) => self.take::<1, true>(),
            (None, None) => self.take::<2, false>(),
            (None, Some(_)) => self.take::<2, true>(),
        }
    }
}

impl<Lead, Header, Wanted> TakeRows<'_, Lead, Header, Wanted>
where
    Lead: Fn(&[u8], &[u8]) -> bool,
    Header: Fn(usize, &[u8], bool) -> bool,
    Wanted: Fn(&[u8]) -> bool,
{
    /// A cell has `STOPS` stops.
    #[inline(always)]
    fn take<const STOPS: usize, const FILTERS: bool>(self) -> Taken {
        let Self { text, grid, shape, decimals, gaps, mut sum, most_rows, out, .. } = self;
        let RowShape { cells, column, most_filled, .. } = shape;
        let (base, lead_column) = (grid.base, usize::from(column == 0));
        let whole = text;
        let (text, stops) = (&whole[base..], &grid.stops[..=grid.stop_count]);
        let ends = &grid.ends[grid.row..grid.row_count];
        let room = out.values.len().min(out.lines.len()).min(out.starts.len());
        let (mut stop, mut start, mut rows, mut values) = (grid.stop, grid.start, 0, 0);

        for &end in ends.iter().take(most_rows.try_into().unwrap_or(usize::MAX)) {
            let own = match stops.get(stop..=stop + STOPS * cells) {
                Some([own @ .., next])
                    if *next > end && own.last().is_some_and(|&last| last <= end) =>
                {
                    own
                }
                _ if FILTERS => {
                    &stops[stop..][..stops[stop..].partition_point(|&stop| stop <= end)]
                }
                _ => break,
            };
            let row = Row::<STOPS> { text, start, end: end.into(), stops: own };
            let lead = row.cell(lead_column).map_or(&[][..], |(from, to)| &text[from..to]);
            let starts_with_digit = lead.first().is_some_and(u8::is_ascii_digit);
            let filtered = shape
                .filter
                .filter(|_| FILTERS)
                .map(|index| row.cell(index).map_or(&[][..], |(from, to)| &text[from..to]));

            if let Some(cell) = filtered.filter(|cell| !(self.is_wanted)(cell)) {
                let value = row.cell(column).map_or(&[][..], |(from, to)| &text[from..to]);
                let is_odd =
                    cell.is_empty() || matches!(row.bytes().trim_ascii_start(), [b'#' | 0, ..]);
                if is_odd || (self.could_be_header)(own.len() / STOPS, value, starts_with_digit) {
                    break;
                }
            } else {
                let is_usual = (!FILTERS || own.len() == STOPS * cells)
                    && (most_filled == cells
                        || own
                            .get(most_filled - 1)
                            .is_some_and(|&last| usize::from(end - last) == cells - most_filled));
                let value = row
                    .cell(column)
                    .and_then(|(from, to)| decimals.read(whole, base + from, base + to));
                let Some(value) =
                    value.filter(|value| is_usual && values < room && !gaps.contains(value))
                else {
                    break;
                };
                if (value == sum && value != 0)
                    || !(starts_with_digit || (self.is_plain_lead)(row.bytes(), lead))
                {
                    break;
                }
                (out.values[values], out.lines[values], out.starts[values]) =
                    (value, out.first_line + rows as u64, base + start);
                (sum, values) = (sum.wrapping_add(value), values + 1);
            }
            (stop, start, rows) = (stop + own.len(), after_line_end(text, end.into()), rows + 1);
        }
        (grid.row, grid.stop, grid.start) = (grid.row + rows, stop, start);
        Taken { rows, values }
    }
}

struct Row<'a, const STOPS: usize> {
    text: &'a [u8],
    start: usize,
    end: usize,
    stops: &'a [u16],
}

impl<'a, const STOPS: usize> Row<'a, STOPS> {
    #[inline(always)]
    fn bytes(&self) -> &'a [u8] {
        &self.text[self.start..self.end]
    }

    /// Where the cell starts and ends, without quotes and padding.
    #[inline(always)]
    fn cell(&self, index: usize) -> Option<(usize, usize)> {
        let mut to = usize::from(*self.stops.get(STOPS * index + STOPS - 1)?);
        let mut from = match index.checked_sub(1) {
            _ if STOPS == 2 => usize::from(*self.stops.get(2 * index)?),
            Some(before) => usize::from(*self.stops.get(before)?) + 1,
            None => self.start,
        };
        if *self.text.get(from)? == b'"' {
            (from, to) = (from + 1, to - 1);
        }
        while from < to && self.text[from] <= b' ' && self.text[from].is_ascii_whitespace() {
            from += 1;
        }
        while from < to && self.text[to - 1] <= b' ' && self.text[to - 1].is_ascii_whitespace() {
            to -= 1;
        }
        Some((from, to))
    }
}
