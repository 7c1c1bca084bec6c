//! Step two: takes an index and a column, and gives that column's cell of each row.

use core::ops::{Range, RangeInclusive};

use super::index::{Index, MAX_BOUNDS};
use super::row_set::{MAX_ROWS, RowSet};
use super::syntax::Syntax;

/// Where one cell of each row starts and ends in the text, with any quotes and padding.
pub struct Cells {
    pub(super) starts: [u16; MAX_ROWS],
    pub(super) ends: [u16; MAX_ROWS],
    pub(super) len: usize,
}

impl Cells {
    #[inline(always)]
    pub fn new() -> Self {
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

    /// Replaces the cells by `cell(row)` for each row of `index`.
    #[inline(always)]
    pub fn fill(&mut self, index: &Index, mut cell: impl FnMut(usize) -> Range<usize>) {
        self.len = index.rows();
        for row in 0..index.rows() {
            let range = cell(row);
            (self.starts[row], self.ends[row]) = (range.start as u16, range.end as u16);
        }
    }
}

impl Index {
    /// Selects cell `column`, counted from 0, of each row; a row that lacks it gets an empty one.
    /// Returns the rows whose count of cells is outside `widths`, or too low to have the column.
    pub fn select(
        &self,
        column: usize,
        widths: RangeInclusive<usize>,
        cells: &mut Cells,
    ) -> RowSet {
        // Each arm is a loop of its own, without the branches of `bounds_of_cell`.
        match (self.syntax, column) {
            (Syntax::Spaces, _) => self.select_as(true, column, widths, cells),
            (_, 0) => self.select_as(false, 0, widths, cells),
            _ => self.select_as(false, column, widths, cells),
        }
    }

    #[inline(always)]
    fn select_as(
        &self,
        has_spaces: bool,
        column: usize,
        widths: RangeInclusive<usize>,
        cells: &mut Cells,
    ) -> RowSet {
        let in_bounds = |width: usize| width.min(MAX_BOUNDS + 1) << usize::from(has_spaces);
        let fewest = in_bounds(column.saturating_add(1).max(*widths.start()));
        let choices = (in_bounds(*widths.end()) + 1).saturating_sub(fewest);
        let mut unusual = RowSet::default();
        cells.fill(self, |row| {
            let first = usize::from(self.first_bounds[row]);
            if usize::from(self.first_bounds[row + 1]).wrapping_sub(first + fewest) < choices {
                return self.bounds_of_cell(has_spaces, row, column);
            }
            self.unusual_cell(row, column, &mut unusual)
        });
        unusual
    }

    #[cold]
    fn unusual_cell(&self, row: usize, column: usize, unusual: &mut RowSet) -> Range<usize> {
        unusual.insert(row);
        self.cell(row, column).unwrap_or_default()
    }

    /// How many cells the row has.
    #[inline]
    pub fn width(&self, row: usize) -> usize {
        let first = |row: usize| self.first_bounds.get(row).map_or(0, |&first| usize::from(first));
        first(row + 1).wrapping_sub(first(row)) >> usize::from(self.syntax == Syntax::Spaces)
    }

    /// Where one cell lies, if the row has it.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Option<Range<usize>> {
        let has_spaces = self.syntax == Syntax::Spaces;
        (column < self.width(row)).then(|| self.bounds_of_cell(has_spaces, row, column))
    }

    /// The row must have the cell. Each `%` is only there to prove an index in range.
    #[inline(always)]
    fn bounds_of_cell(&self, has_spaces: bool, row: usize, column: usize) -> Range<usize> {
        let first = usize::from(self.first_bounds[row % MAX_ROWS]);
        let pair = |at: usize| {
            let at = first.wrapping_add(at) % MAX_BOUNDS;
            (usize::from(self.bounds[at]), usize::from(self.bounds[at + 1]))
        };
        match (has_spaces, column) {
            (true, _) => pair(2 * column).0..pair(2 * column).1,
            (_, 0) => self.row_starts[row % MAX_ROWS].into()..pair(0).0,
            _ => pair(column - 1).0 + 1..pair(column - 1).1,
        }
    }
}
