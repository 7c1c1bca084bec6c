//! Step two: takes an index and a column, and gives that column's cell of each row.

use core::ops::{Range, RangeInclusive};

use super::index::Index;
use super::offsets::Offsets;
use super::operations::{Operations, on_kernel};
use super::row_set::{MAX_ROWS, RowSet, low_bits, set_bits};
use super::syntax::Syntax;
use crate::kernel::chunks::{BLOCK, ShortRows};

/// Cells are converted as many at a time as a word of a [`RowSet`] has bits.
pub(super) const CHUNK: usize = 64;

/// Where one cell of each row starts and ends in the text, with any quotes and padding.
pub struct Cells {
    pub(super) starts: Offsets,
    pub(super) ends: Offsets,
    pub(super) len: usize,
}

impl Cells {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { starts: [0; _], ends: [0; _], len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.min(MAX_ROWS)
    }

    #[inline]
    pub fn range(&self, row: usize) -> Range<usize> {
        self.starts[row % MAX_ROWS].into()..self.ends[row % MAX_ROWS].into()
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, cell: Range<usize>) {
        (self.starts[row % MAX_ROWS], self.ends[row % MAX_ROWS]) =
            (cell.start as u16, cell.end as u16);
    }

    /// The starts and the ends of the cells of one chunk.
    #[inline(always)]
    pub(super) fn chunk(&self, chunk: usize) -> [&[u16; CHUNK]; 2] {
        [&self.starts, &self.ends].map(|all| &all.as_chunks().0[chunk % (MAX_ROWS / CHUNK)])
    }

    /// Replaces the cells by `cell(row)` for each of `len` rows.
    #[inline(always)]
    pub fn fill(&mut self, len: usize, mut cell: impl FnMut(usize) -> Range<usize>) {
        self.len = len;
        for row in 0..len.min(MAX_ROWS) {
            self.set(row, cell(row));
        }
        self.clear_rest();
    }

    /// Replaces each cell by `part(row, cell)`.
    #[inline(always)]
    pub fn narrow(&mut self, mut part: impl FnMut(usize, Range<usize>) -> Range<usize>) {
        for row in 0..self.len() {
            self.set(row, part(row, self.range(row)));
        }
    }

    /// The converter looks at whole chunks, and goes faster if what follows the last cell is empty.
    #[inline(always)]
    pub(super) fn clear_rest(&mut self) {
        let rest = self.len()..self.len().next_multiple_of(CHUNK);
        for boundaries in [&mut self.starts, &mut self.ends] {
            boundaries.get_mut(rest.clone()).unwrap_or_default().fill(0);
        }
    }
}

impl<Strings, Lines> Index<Strings, Lines> {
    /// Selects cell `column`, counted from 0, of each row; a row that lacks it gets an empty one.
    /// Returns the rows whose count of cells is outside `widths`, or too low to have the column.
    pub fn select(
        &self,
        column: usize,
        widths: RangeInclusive<usize>,
        cells: &mut Cells,
    ) -> RowSet {
        on_kernel!(|operations| match (self.line_end_len, self.syntax, column) {
            // A row of one cell needs no search.
            (Some(len), _, 0) if widths.contains(&1) => {
                let starts = &self.row_starts;
                cells.fill(self.rows(), |row| {
                    starts[row].into()..starts[row + 1].wrapping_sub(len).into()
                });
                RowSet::default()
            }
            // Each arm is a loop of its own.
            (_, Syntax::Spaces, _) => self.find_cells::<true>(operations, column, &widths, cells),
            (_, _, 0) => self.find_cells::<false>(operations, 0, &widths, cells),
            _ => self.find_cells::<false>(operations, column, &widths, cells),
        })
    }

    /// Under `SPACES` a cell has two boundaries, its start and its end. Otherwise it has its end alone.
    #[inline(always)]
    fn find_cells<const SPACES: bool>(
        &self,
        operations: impl Operations,
        column: usize,
        widths: &RangeInclusive<usize>,
        cells: &mut Cells,
    ) -> RowSet {
        // No row has more cells than offsets can count, so this cannot overflow.
        let boundaries_of = |width: usize| width.min(1 << u16::BITS) << usize::from(SPACES);
        // [`ShortRows`] explains these two.
        let separator_len = usize::from(!SPACES);
        let skip = boundaries_of(column).checked_sub(separator_len);
        let needed = boundaries_of(column.saturating_add(1));
        let counts = needed.max(boundaries_of(*widths.start()))..boundaries_of(*widths.end()) + 1;
        let mut unusual = RowSet::default();
        // Where rows are long on average, few would be short enough for the vectors.
        let mut uses_vectors = self.row_start(self.rows()) <= BLOCK * self.rows();
        cells.len = self.rows();
        for first in (0..self.rows()).step_by(CHUNK).map(|first| first % MAX_ROWS) {
            let (Some(row_starts), Some(starts), Some(ends)) = (
                self.row_starts[first..].first_chunk(),
                cells.starts[first..].first_chunk_mut(),
                cells.ends[first..].first_chunk_mut(),
            ) else {
                break;
            };
            let len = self.rows() - first;
            let rows = ShortRows {
                boundaries: &self.boundaries.0,
                starts: row_starts,
                len,
                counts: counts.start as i64..counts.end as i64,
                skip,
                separator_len: separator_len as i64,
            };
            let done = if uses_vectors { operations.select(&rows, [starts, ends]) } else { 0 };
            // Where no row is usual, the vectors would only add to the work.
            uses_vectors = done != 0;
            for at in set_bits(low_bits(len) & !done).map(|at| at % CHUNK) {
                let row = usize::from(row_starts[at])..usize::from(row_starts[at + 1]);
                let (count, [one, next]) = self.count_and_find(row.clone(), skip.unwrap_or(0));
                let cell = if skip.is_some() { one + separator_len..next } else { row.start..one };
                (starts[at], ends[at]) = (cell.start as u16, cell.end as u16);
                if !counts.contains(&count) {
                    unusual.insert(first + at);
                    if count < needed {
                        (starts[at], ends[at]) = (0, 0);
                    }
                }
            }
        }
        cells.clear_rest();
        unusual
    }

    /// Where each cell of a row lies.
    #[inline(always)]
    pub fn cells(&self, row: usize) -> impl Iterator<Item = Range<usize>> {
        let (mut from, row_end) = (self.row_start(row), self.row_start(row + 1));
        let has_marked_starts = self.syntax == Syntax::Spaces;
        core::iter::from_fn(move || {
            let start = if has_marked_starts { self.boundaries.next_from(from) } else { from };
            let end = self.boundaries.next_from(start + usize::from(has_marked_starts));
            from = end + 1;
            (end < row_end).then_some(start..end)
        })
    }

    /// How many boundaries the row has, and where the two lie that follow the first `skip`.
    #[inline(always)]
    fn count_and_find(&self, row: Range<usize>, skip: usize) -> (usize, [usize; 2]) {
        if row.end.wrapping_sub(row.start) <= BLOCK {
            let bits = self.boundaries.window(row.clone());
            let first = without_lowest(bits, skip.min(BLOCK));
            let second = without_lowest(first, 1);
            // Counting bits is slow on some CPUs, and the wanted cell is often the last.
            let count = match (first, second, without_lowest(second, 1)) {
                (1.., 0, _) => skip + 1,
                (_, 1.., 0) => skip + 2,
                _ => bits.count_ones() as usize,
            };
            return (count, [first, second].map(|bits| row.start + bits.trailing_zeros() as usize));
        }
        // The window that has the first of the two: its start, its bits, and how many to skip there.
        let mut found = (row.start, self.boundaries.window(row.clone()), skip);
        let (mut count, mut at) = (found.1.count_ones() as usize, row.start + BLOCK);
        while at < row.end {
            let bits = self.boundaries.window(at..row.end);
            if count <= skip {
                found = (at, bits, skip - count);
            }
            (count, at) = (count + bits.count_ones() as usize, at + BLOCK);
        }
        let (at, bits) = (found.0, without_lowest(found.1, found.2.min(BLOCK)));
        let second = match without_lowest(bits, 1) {
            0 if at + BLOCK < row.end => self.boundaries.next_from(at + BLOCK),
            later => at + later.trailing_zeros() as usize,
        };
        (count, [at + bits.trailing_zeros() as usize, second])
    }
}

/// Clears the lowest `count` set bits.
#[inline(always)]
fn without_lowest(bits: u64, count: usize) -> u64 {
    (0..count).fold(bits, |bits, _| bits & bits.wrapping_sub(1))
}
