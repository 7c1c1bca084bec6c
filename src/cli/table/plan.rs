//! The plan for reading one table: detection gives it, and scanning takes it. It never changes, so
//! threads share it.

use encoding_rs::WINDOWS_1252;

use super::cells::Width;
use super::clock::Clock;
use super::findings::Flaw;
use super::gaps::Gaps;
use super::header_rows::HeaderRows;
use super::named;
use super::options::{Delimiter, Lines, Mark};
use super::row::Row;
use super::rows::Jump;
use super::text::Label;

#[derive(Debug)]
pub struct Plan {
    pub(super) delimiter: Delimiter,
    pub(super) value: Field,
    pub(super) label: Option<Field>,
    /// A row is read only if it passes them all.
    pub(super) filters: Vec<Filter>,
    pub(super) lines: Option<Lines>,
    /// The line on which the data starts.
    pub(super) first_line: u64,
    /// The columns that date each row, if any do.
    pub(super) clock: Option<Clock>,
    /// Where the sampler has cut lines out of the text.
    pub(super) jumps: Vec<Jump>,
    pub(super) shape: Shape,
    pub(super) header: HeaderRows,
    pub(super) numbers: Numbers,
    pub(super) skip_bad: bool,
}

impl Plan {
    /// The wanted column. For named values it is one that no row has.
    pub(super) fn column(&self) -> usize {
        self.value.index().unwrap_or(usize::MAX)
    }

    /// Whether the line lies below the range of `--lines`.
    #[inline]
    pub(super) fn is_past_range(&self, line: u64) -> bool {
        self.lines.is_some_and(|lines| lines.end_before(line))
    }

    /// Whether a space ends the wanted cell, so that a date and its time must be joined.
    pub(super) fn splits_times(&self) -> bool {
        self.numbers.are_times
            && (self.delimiter == Delimiter::Spaces || self.value.index().is_none())
    }
}

/// Where in a row to find the value, the label, or the text that `--where` compares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// `len` is above 1 for a date with its time, where spaces separate the columns.
    Cells {
        index: usize,
        len: usize,
    },
    Named(named::Path),
}

impl Field {
    pub fn cell(index: usize) -> Self {
        Self::Cells { index, len: 1 }
    }

    pub fn index(&self) -> Option<usize> {
        match self {
            Self::Cells { index, .. } => Some(*index),
            Self::Named(_) => None,
        }
    }

    /// The field's first cell, if the row has it.
    pub fn find<'a>(&self, row: &Row<'a>) -> Result<Option<&'a [u8]>, Flaw> {
        match self {
            Self::Cells { index, .. } => Ok(row.cell(*index)),
            Self::Named(path) => path.find(row.text),
        }
    }

    pub fn text(&self, row: &Row) -> Label {
        let mut label = Label::default();
        match self {
            Self::Cells { index, len } => {
                for (place, cell) in row.cells().unescaped().skip(*index).take(*len).enumerate() {
                    label.push((place > 0).then_some(b' ').into_iter().chain(cell));
                }
            }
            Self::Named(_) => label.push(self.find(row).into_iter().flatten().flatten().copied()),
        }
        label
    }
}

/// One `--where`.
#[derive(Clone, Debug)]
pub(super) struct Filter {
    pub field: Field,
    /// The wanted text in each form that a cell may have: UTF-8 or Windows-1252, quoted or not.
    pub spellings: Vec<Vec<u8>>,
}

impl Filter {
    pub fn new(field: Field, text: &str) -> Self {
        let mut spellings = Vec::new();
        for text in [text.into(), text.replace('"', "\"\"")] {
            let (legacy, _, is_lossy) = WINDOWS_1252.encode(&text);
            spellings.extend((!is_lossy).then(|| legacy.into_owned()));
            spellings.push(text.into_bytes());
        }
        spellings.sort();
        spellings.dedup();
        Self { field, spellings }
    }

    #[inline]
    pub fn matches(&self, cell: &[u8]) -> bool {
        // Cells are short, so a loop beats a call of `memcmp`.
        self.spellings
            .iter()
            .any(|text| text.len() == cell.len() && text.iter().zip(cell).all(|(a, b)| a == b))
    }

    /// Whether the row passes. One that has the name twice does, so that it is reported as bad.
    pub fn keeps(&self, row: &Row) -> bool {
        match self.field {
            Field::Cells { len: 2.., .. } => self.matches(self.field.text(row).text().as_bytes()),
            _ => self.field.find(row).map_or(true, |cell| self.matches(cell.unwrap_or_default())),
        }
    }
}

/// What the body's rows look like.
#[derive(Clone, Copy, Debug, Default)]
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
}

impl Shape {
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

/// How the column's cells are spelt.
#[derive(Debug)]
pub(super) struct Numbers {
    /// The decimal mark. If the sample does not show it, the first later cell that does settles it.
    pub mark: Option<Mark>,
    /// It came from `--decimal-mark`.
    pub is_mark_given: bool,
    /// The sample is one column with no header or comma, so a later `12,5` could be two cells.
    pub comma_may_delimit: bool,
    /// The unit, and the currency or percent sign, as the sample spells them. Empty if it has none.
    pub unit: Vec<u8>,
    pub symbol: Vec<u8>,
    pub decimals: u32,
    pub gaps: Gaps,
    /// The sample has a number in the column.
    pub are_present: bool,
    /// The values are ISO 8601 times.
    pub are_times: bool,
}
