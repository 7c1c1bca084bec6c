//! What the rows of data look like, by which a row of another width is judged.

use super::cells::Width;

/// The kinds of cell. A set of them is a mask.
const NUMBER: u8 = 1;
const DATE: u8 = 2;
pub const TEXT: u8 = 4;
pub const ANY: u8 = u8::MAX;

/// Judges a cell by its punctuation, since a log has a row of another width on every line.
#[inline]
pub fn kind(cell: &[u8]) -> u8 {
    let digits = cell.iter().take(3).position(u8::is_ascii_digit).map(|first| cell.split_at(first));
    match digits.filter(|(sign, _)| !sign.iter().any(u8::is_ascii_alphabetic)) {
        None if cell.is_empty() => ANY,
        None => TEXT,
        Some((_, digits)) => match digits.iter().find(|byte| !byte.is_ascii_digit()) {
            Some(b':' | b'/' | b'-') => DATE,
            _ => NUMBER,
        },
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    /// The commonest width.
    pub usual: Width,
    /// How many columns are in use: the filled cells of the header or of the usual row, whichever
    /// are more.
    pub known: usize,
    /// The most cells that a row may fill. There is no limit where spaces separate the columns.
    pub most: usize,
    /// How many cells the header has, or 0.
    pub header_cells: usize,
    /// The fewest numbers, dates and times that any sampled row of data has.
    pub keys: usize,
    /// Some later column holds numbers, so a row that ends at the wanted one may be cut off.
    pub numbers_follow: bool,
    /// Most rows start with a number or a date.
    pub is_keyed: bool,
    /// The first row of data has a word like "total" too, so such a word does not mark a sum.
    pub has_words_of_sums: bool,
    /// The kinds of cell in the first columns of a usual row, as far as they show the wanted cell's place.
    pub kinds: Vec<u8>,
}

impl Shape {
    /// Whether a row of another width has the wanted cell in its place: its first cells are of the
    /// usual kinds. A cell that it lacks counts as text, as a message of any length would be.
    #[inline]
    pub fn holds_place<'a>(&self, cells: impl Iterator<Item = &'a [u8]>) -> bool {
        let kinds = cells.map(kind).chain(std::iter::repeat(TEXT));
        self.kinds.iter().zip(kinds).all(|(usual, kind)| usual & kind != 0)
    }

    /// With the header `a,b,`, the row `1,2,note` is fine. `1,2,3,` is too wide: it has an extra
    /// cell and fills an unnamed one, so an unquoted delimiter has likely shifted its cells.
    pub fn is_too_wide(&self, width: Width) -> bool {
        width.cells > self.most && width.filled > self.known.min(self.most)
    }

    /// Whether a row is as wide as most, with or without its empty trailing cells.
    #[inline]
    pub fn is_usual(&self, width: Width) -> bool {
        width.filled == self.usual.filled
            || (width.cells == self.usual.cells && width.filled <= self.known)
    }
}
