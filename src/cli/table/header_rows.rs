//! Takes a row of the body, and says whether it repeats the table's header or starts another table.

use super::gaps::Gaps;
use super::number::{is_number, is_quantity};
use super::row::{Row, SplitRow};
use super::text::{TextHash, as_text, contains_word, is_named};

/// Another table is known by two shared headings, so a few hundred are plenty.
const MAX_HEADINGS: usize = 256;

/// What is remembered of the header.
#[derive(Clone, Debug, Default)]
pub struct HeaderRows {
    /// Some heading looks like a value, so a value in the wanted column does not rule a header out.
    pub has_numbers: bool,
    /// The header and the rows next to it, such as units, each with its count of cells.
    rows: Vec<(TextHash, usize)>,
    /// The length of the longest of them.
    longest: usize,
    /// The wanted heading, and its place among the header's cells.
    wanted: String,
    place: usize,
    /// The other headings, sorted.
    others: Vec<TextHash>,
    /// How many cells the header has, if it is a comment.
    comment_cells: Option<usize>,
}

#[derive(PartialEq, Eq)]
pub enum HeaderRow {
    Again,
    OfOtherTable,
}

impl HeaderRows {
    /// `rows` are the header and its neighbours. The wanted heading is cell `place` of `header`.
    pub fn new(rows: &[&Row], header: Option<&Row>, place: usize, gaps: &Gaps) -> Self {
        let headings = || header.into_iter().flat_map(Row::headings);
        let wanted = headings().nth(place).unwrap_or_default();
        let others = headings().take(MAX_HEADINGS).filter(|it| !it.is_empty() && *it != wanted);
        let mut others: Vec<TextHash> = others.map(TextHash::of).collect();
        others.sort_unstable();
        Self {
            has_numbers: headings().any(is_quantity)
                || rows.iter().any(|row| row.cell(place).is_some_and(is_quantity))
                || (!wanted.is_empty() && gaps.has_text(wanted)),
            rows: rows.iter().map(|row| (TextHash::of(row.text), row.headings().count())).collect(),
            longest: rows.iter().map(|row| row.text.len()).max().unwrap_or(0),
            wanted: as_text(wanted).into(),
            place,
            others,
            comment_cells: header.filter(|row| row.starts_with_hash()).map(|_| headings().count()),
        }
    }

    /// `None` for a row that is no header. `split` has the cell in `column`, the wanted one.
    pub fn classify(&self, split: &SplitRow, column: usize, gaps: &Gaps) -> Option<HeaderRow> {
        let &SplitRow { ref row, width, cell, first_cell } = split;
        let is_comment = row.starts_with_hash();
        let starts_with_digit = first_cell.first().is_some_and(u8::is_ascii_digit);
        let has_value = || cell.is_some_and(|cell| gaps.has_text(cell) || is_quantity(cell));
        let is_data = || match self.has_numbers {
            true => starts_with_digit && (cell.is_some_and(looks_numeric) || has_value()),
            false => cell.is_some_and(looks_numeric),
        };
        if self.rows.is_empty() || (!is_comment && is_data()) {
            return None;
        }
        let is_wanted = |cell: &[u8]| is_named(cell, &self.wanted);
        let may_be_header = || self.has_numbers || is_comment || !has_value();
        let cells = if is_comment { row.headings().count() } else { width.cells };
        let is_repeat = || {
            let mut as_wide = self.rows.iter().filter(|(_, own)| *own == cells).peekable();
            let hash = as_wide.peek().map(|_| TextHash::of(row.text));
            as_wide.any(|&(own, _)| Some(own) == hash)
        };
        // Quotes and padding may lengthen a repeat, but hardly this much.
        if row.text.len() <= 4 * self.longest + 64 && is_repeat() && may_be_header() {
            return Some(HeaderRow::Again);
        }
        if self.wanted.is_empty() {
            return None;
        }
        let own = if self.place == column { cell } else { row.cell(self.place) };
        if !is_comment && own.is_some_and(is_wanted) {
            return (!has_value()).then_some(HeaderRow::Again);
        }
        // Another table has the wanted heading in another place, and one more of these headings.
        if !contains_word(row.text, self.wanted.as_bytes()) {
            return None;
        }
        let headings = row.headings().take(MAX_HEADINGS);
        let place =
            headings.clone().position(|cell| cell.eq_ignore_ascii_case(self.wanted.as_bytes()))?;
        let is_known = |cell: &&[u8]| self.others.binary_search(&TextHash::of(cell)).is_ok();
        let (known, cells) = (headings.clone().filter(is_known).count(), cells.min(MAX_HEADINGS));
        // Prose and data can hold two headings by chance, so there every cell must be one.
        let may_be_chance = || match is_comment {
            true => self.comment_cells != Some(cells),
            false => has_value() || headings.clone().any(|cell| is_number(cell, None)),
        };
        let is_all_known = known + 1 == cells && may_be_header();
        (place != self.place && known > 0 && (is_all_known || !may_be_chance()))
            .then_some(HeaderRow::OfOtherTable)
    }
}

fn looks_numeric(cell: &[u8]) -> bool {
    matches!(cell, [b'0'..=b'9' | b'-' | b'.' | b',', ..]) && cell.iter().any(u8::is_ascii_digit)
}
