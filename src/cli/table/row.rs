//! Takes one row, and gives what the rules ask of it: a cell, its width, and whether it is a comment.

use memchr::memchr;

use super::cells::{RowCells, Width};
use super::options::Delimiter;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Without its line end.
    pub text: &'a [u8],
    /// Its offset in the text, and the line on which it starts.
    pub start: usize,
    pub line: u64,
    pub delimiter: Delimiter,
    /// It has a quote that seems to close only on a later line, in the middle of a cell. The row
    /// ends at its own line end instead, and is bad.
    pub has_stray_quote: bool,
}

/// A row, with what one pass over its cells has found.
pub struct SplitRow<'a> {
    pub row: Row<'a>,
    pub width: Width,
    /// The cell in the wanted column. `None` if the row is too short, and for named values.
    pub cell: Option<&'a [u8]>,
    /// The first filled cell, other than a number in the wanted column. `Total` would stand here.
    pub first_cell: &'a [u8],
}

impl<'a> SplitRow<'a> {
    #[inline(always)]
    fn new(row: Row<'a>, cells: impl Iterator<Item = &'a [u8]>, column: usize) -> Self {
        let mut split = Self { row, width: Width::default(), cell: None, first_cell: b"" };
        for cell in cells {
            let is_wanted = split.width.cells == column;
            if is_wanted {
                split.cell = Some(cell);
            }
            if split.first_cell.is_empty()
                && (!is_wanted || cell.first().is_some_and(u8::is_ascii_alphabetic))
            {
                split.first_cell = cell;
            }
            split.width = split.width.with(cell);
        }
        split
    }

    /// Nothing, or nothing but delimiters. A lone `""` is an empty cell, not a blank row.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.width.filled == 0 && (self.width.cells > 1 || !self.row.text.contains(&b'"'))
    }
}

impl<'a> Row<'a> {
    /// For text whose place in the input does not matter.
    pub fn of(text: &'a [u8], delimiter: Delimiter) -> Self {
        Self { text, start: 0, line: 0, delimiter, has_stray_quote: false }
    }

    #[inline]
    pub fn cells(&self) -> RowCells<'a> {
        RowCells::new(self.text, self.delimiter)
    }

    pub fn cell(&self, index: usize) -> Option<&'a [u8]> {
        self.cells().nth(index)
    }

    /// `column` is the wanted one.
    #[inline]
    pub fn split(self, column: usize) -> SplitRow<'a> {
        match self.delimiter {
            // Without quotes, a plain split gives the same cells at half the cost.
            Delimiter::Char(symbol) if symbol.is_ascii() && memchr(b'"', self.text).is_none() => {
                let cells = self.text.split(|&byte| byte == symbol as u8);
                SplitRow::new(self, cells.map(<[u8]>::trim_ascii), column)
            }
            _ => SplitRow::new(self, self.cells(), column),
        }
    }

    /// The cells as headings: a `#` that makes the row a comment is not part of them.
    pub fn headings(&self) -> RowCells<'a> {
        if !self.starts_with_hash() {
            return self.cells();
        }
        let text = self.text.trim_ascii_start();
        RowCells::new(
            &text[text.iter().take_while(|&&byte| byte == b'#').count()..],
            self.delimiter,
        )
    }

    #[inline]
    pub fn starts_with_hash(&self) -> bool {
        starts_with_hash(self.text)
    }

    /// Whether the row starts with `# `. Without the space it could be data, such as `#12,5`.
    pub fn is_surely_comment(&self) -> bool {
        matches!(self.text.trim_ascii_start(), [b'#'] | [b'#', b' ', ..])
    }

    /// Such as `@ s0 legend "Temp"`, which Grace and GROMACS write.
    pub fn is_plot_command(&self) -> bool {
        matches!(self.text.trim_ascii_start(), [b'@', b' ' | b'\t', ..])
    }

    /// Whether the row is a comment or a plot command, in any table.
    pub fn is_annotation(&self) -> bool {
        self.is_surely_comment() || self.is_plot_command()
    }

    /// Whether the row, which has `cells` cells, is a comment in the body of a table this wide.
    #[inline]
    pub fn is_comment(&self, cells: usize, table_width: usize) -> bool {
        self.starts_with_hash()
            && (self.is_surely_comment() || table_width < 2 || cells != table_width)
    }
}

/// `#N/A`, Excel's missing value, does not count.
#[inline]
pub fn starts_with_hash(line: &[u8]) -> bool {
    let text = line.trim_ascii_start();
    text.starts_with(b"#")
        && !text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"#N/A"))
}

/// Whether a row that starts like this might be a comment, or have NUL padding before it.
#[inline]
pub fn is_comment_like(line: &[u8]) -> bool {
    starts_with_hash(line) || line.trim_ascii_start().starts_with(b"\0")
}
