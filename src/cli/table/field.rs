//! Takes a row, and gives one of its fields: the value, the label, or what `--where` compares.

use std::borrow::Cow;

use itertools::Itertools;

use super::findings::Flaw;
use super::named;
use super::options::{Column, Delimiter, Options, Where};
use super::row::Row;
use super::text::{Excerpt, Label};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    /// `len` is above 1 for a date with its time, where spaces separate the columns.
    Cells {
        index: usize,
        len: usize,
    },
    /// The same for the words of a line of named values.
    Words {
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
        if let Self::Cells { index, .. } = self { Some(*index) } else { None }
    }

    /// The field's first cell as it is written, if the row has it.
    pub fn find<'a>(&self, row: &Row<'a>) -> Result<Option<&'a [u8]>, Flaw> {
        match self {
            Self::Cells { index, .. } => Ok(row.cell(*index)),
            Self::Words { index, .. } => Ok(Row::of(row.text, Delimiter::Spaces).cell(*index)),
            Self::Named(path) => path.find(row.text),
        }
    }

    /// The field's text, without quotes and escapes.
    pub fn text(&self, row: &Row) -> Label {
        let mut label = Label::default();
        match *self {
            Self::Cells { index, len } => {
                for (place, cell) in row.cells().unescaped().skip(index).take(len).enumerate() {
                    label.push((place > 0).then_some(b' ').into_iter().chain(cell));
                }
            }
            Self::Words { index, len } => {
                return Self::Cells { index, len }.text(&Row::of(row.text, Delimiter::Spaces));
            }
            Self::Named(_) => label.push(self.unescaped(row).unwrap_or_default().iter().copied()),
        }
        label
    }

    /// The start of its text, for a message.
    pub fn excerpt(&self, row: &Row) -> Excerpt {
        Excerpt::of(self.text(row).text().as_bytes())
    }

    fn unescaped<'a>(&self, row: &Row<'a>) -> Result<Cow<'a, [u8]>, Flaw> {
        let cell = self.find(row)?.unwrap_or_default();
        Ok(if let Self::Named(_) = self { named::unescaped(row.text, cell) } else { cell.into() })
    }
}

/// One `--where`.
#[derive(Clone, Debug)]
pub struct Filter {
    pub field: Field,
    /// The wanted text, and if it has quotes, also as a quoted cell holds it.
    spellings: Vec<String>,
}

impl Filter {
    /// Those of `options`. `find` gives the field that a column stands for.
    pub fn all<E>(
        options: &Options,
        mut find: impl FnMut(&Column) -> Result<Field, E>,
    ) -> Result<Vec<Self>, E> {
        let filter = |Where { column, text }: &Where| {
            let spellings = [text.clone(), text.replace('"', "\"\"")].into_iter().dedup().collect();
            Ok(Self { field: find(column)?, spellings })
        };
        options.filters.iter().map(filter).collect()
    }

    #[inline]
    pub fn matches(&self, cell: &[u8]) -> bool {
        // Cells are short, so a loop beats a call of `memcmp`.
        self.spellings
            .iter()
            .any(|text| text.len() == cell.len() && text.bytes().zip(cell).all(|(a, &b)| a == b))
    }

    /// Whether the row passes. One that has the name twice does, so that it is reported as bad.
    pub fn keeps(&self, row: &Row) -> bool {
        match self.field {
            Field::Cells { len: 2.., .. } => self.matches(self.field.text(row).text().as_bytes()),
            _ => self.field.unescaped(row).map_or(true, |cell| self.matches(&cell)),
        }
    }
}
