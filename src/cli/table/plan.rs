//! What detection makes of a table's first rows, and scanning takes.

use std::sync::Arc;

use super::clock::Clock;
use super::doubts::Doubt;
use super::field::{Field, Filter};
use super::findings::{Remark, Source};
use super::gaps::Gaps;
use super::header_rows::HeaderRows;
use super::named::NextWord;
use super::options::{Delimiter, Mark};
use super::rows::{Jump, Position};
use super::shape::Shape;
use super::times;

/// A plan, the remarks and doubts about it, and where scanning starts.
pub struct Layout {
    pub plan: Plan,
    pub source: Source,
    pub remarks: Vec<Remark>,
    pub doubts: Vec<Doubt>,
    /// `None` if the first rows do not show it.
    pub is_newest_first: Option<bool>,
    pub(super) start: Position,
    /// Where the sample's last whole row ends.
    pub end: Position,
    /// Rows above `start` that `--where` drops.
    pub(super) dropped: u64,
    /// How many rows of data the plan rests on.
    pub(super) data_rows: usize,
}

/// How to read each row of one table.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) delimiter: Delimiter,
    pub(super) value: Field,
    pub(super) label: Option<Field>,
    /// A row is read only if it passes them all.
    pub(super) filters: Vec<Filter>,
    /// `--lines` says where the data lies.
    pub(super) has_range: bool,
    /// The lines on which the data starts, and on which it ends at the latest.
    pub(super) first_line: u64,
    pub(super) last_line: u64,
    /// The fields that date each row, if any do.
    pub clock: Option<Arc<Clock>>,
    /// Where the sampler has cut lines out of the text.
    pub(super) jumps: Vec<Jump>,
    pub(super) shape: Shape,
    pub(super) header: HeaderRows,
    pub numbers: Numbers,
    pub(super) skip_bad: bool,
}

impl Plan {
    /// The wanted column. For named values it is one that no row has.
    pub(super) fn column(&self) -> usize {
        self.value.index().unwrap_or(usize::MAX)
    }

    /// Whether the values are named ones, as in `temp=20`.
    #[inline]
    pub(super) fn is_named(&self) -> bool {
        self.value.index().is_none()
    }

    /// The wanted cell, which lies in `text`, with the rest of a time that spaces have split.
    #[inline]
    pub(super) fn whole_value<'a>(&self, text: &'a [u8], cell: &'a [u8]) -> &'a [u8] {
        let is_split = self.delimiter == Delimiter::Spaces || self.is_named();
        match self.numbers.are_times && is_split {
            true => times::with_following_words(text, cell, !self.numbers.unit.is_empty()),
            false => cell,
        }
    }
}

/// How the column's cells are spelt.
#[derive(Clone, Debug)]
pub struct Numbers {
    /// The decimal mark. If the sample does not show it, the first later cell that does settles it.
    pub mark: Option<Mark>,
    /// It came from `--decimal-mark`.
    pub is_mark_given: bool,
    /// The sample is one column with no header or comma, so a later `12,5` could be two cells.
    pub comma_may_delimit: bool,
    /// The unit, and the currency or percent sign, as the sample spells them. Empty if it has none.
    /// For times, the unit is their zone.
    pub unit: Vec<u8>,
    pub symbol: Vec<u8>,
    /// In a log, the word after the value, which may be a unit too.
    pub next_word: Option<NextWord>,
    pub decimals: u32,
    pub gaps: Gaps,
    /// The sample has a number in the column.
    pub are_present: bool,
    /// The values are ISO 8601 times.
    pub are_times: bool,
    pub are_unix_times: bool,
}
