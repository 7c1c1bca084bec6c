//! Takes a header and a typical row below it, and gives the cells that a heading stands above.

use std::ops::Range;

use super::sheet::{SAMPLE_ROWS, Sheet, SheetRow};
use crate::cli::table::dates::{is_date, is_half_of_day, is_time};
use crate::cli::table::options::Delimiter;
use crate::cli::table::row::Row;
use crate::cli::table::text::{Excerpt, Likeness, is_named, likeness};

/// An error lists at most this many equally good headings, so that it stays one line.
const MAX_MATCHES: usize = 8;

/// How headings pair up with cells. By default it is one to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alignment {
    /// `Alt (m)` is one heading, although spaces separate the columns.
    pub joins_units: bool,
    /// A date and its time stand under one heading, although spaces separate the columns.
    joins_times: bool,
    /// The rows start with a name that has no heading, as R writes them.
    pub has_row_names: bool,
}

/// A heading that matches a name.
#[derive(Clone)]
pub struct Heading {
    pub text: Excerpt,
    pub likeness: Likeness,
    /// Its place among the header's own cells.
    pub place: usize,
    /// The cells that it stands above.
    pub cells: Range<usize>,
}

impl Alignment {
    /// The alignments that make row `at` as wide as `typical`, the simplest first.
    pub fn all(sheet: &Sheet, at: usize, typical: &SheetRow) -> Vec<Self> {
        let header = &sheet.rows[at];
        let width = header.headings().width();
        let is_as_wide = (width.filled..=width.cells).contains(&typical.width.filled)
            || width.cells == typical.width.cells;
        let mut found = Vec::from_iter(is_as_wide.then(Self::default));
        if sheet.delimiter == Delimiter::Spaces {
            for (joins_units, joins_times) in [(true, false), (false, true), (true, true)] {
                let joined = Self { joins_units, joins_times, has_row_names: false };
                if joined.headings(header).count() == joined.cells(typical).count() {
                    found.push(joined);
                }
            }
        }
        let starts_quoted =
            |row: &SheetRow| matches!(row.cells().with_quoting().next(), Some((_, true)));
        if found.is_empty()
            && width.cells + 1 == typical.width.filled
            && header.cells().with_quoting().all(|(_, is_quoted)| is_quoted)
            && sheet.numbered_below(at).take(SAMPLE_ROWS).all(starts_quoted)
        {
            found.push(Self { has_row_names: true, ..Self::default() });
        }
        found
    }

    /// The headings that match `name` best. More than one means that the name is ambiguous.
    pub fn matches(self, header: &Row, typical: Option<&SheetRow>, name: &str) -> Vec<Heading> {
        let (mut cells, mut best) = (header.headings(), Vec::<Heading>::new());
        for (column, group) in self.headings(header).enumerate() {
            let words: Vec<&[u8]> = cells.by_ref().take(group.len()).collect();
            let text = words.join(&b' ');
            // A first heading may be asked for with its `#`, as in `#id`.
            let with_hash = || likeness(header.cell(0).filter(|_| column == 0)?, name);
            let first_word = || is_named(words[0], name).then_some(Likeness::WithoutUnit);
            let Some(likeness) = likeness(&text, name).or_else(with_hash).or_else(first_word)
            else {
                continue;
            };
            best.retain(|other| other.likeness >= likeness);
            if best.len() < MAX_MATCHES && best.iter().all(|other| other.likeness == likeness) {
                let joined = typical.filter(|_| self.joins_times);
                let index = column + usize::from(self.has_row_names);
                let cells = joined.and_then(|row| self.cells(row).nth(column));
                let (text, cells) = (Excerpt::unquoted(&text), cells.unwrap_or(index..index + 1));
                best.push(Heading { text, likeness, place: group.start, cells });
            }
        }
        best
    }

    /// For each heading, the header's cells that make it up.
    fn headings(self, header: &Row) -> impl Iterator<Item = Range<usize>> {
        let mut is_open = false;
        groups(header.headings().map(move |heading| {
            let joins = self.joins_units && (is_open || matches!(heading, [b'(' | b'[', ..]));
            is_open = joins && !matches!(heading, [.., b')' | b']']);
            joins
        }))
    }

    /// For each heading, the row's cells below it.
    fn cells(self, row: &Row) -> impl Iterator<Item = Range<usize>> {
        let mut previous: &[u8] = b"";
        groups(row.cells().map(move |cell| {
            let previous = std::mem::replace(&mut previous, cell);
            self.joins_times
                && ((is_time(cell) && is_date(previous))
                    || (is_half_of_day(cell) && is_time(previous)))
        }))
    }
}

/// Groups places into ranges. `joins` says of each place whether it belongs to the one before.
fn groups(joins: impl Iterator<Item = bool>) -> impl Iterator<Item = Range<usize>> {
    let mut joins = joins.enumerate().peekable();
    std::iter::from_fn(move || {
        let (start, _) = joins.next()?;
        Some(start..start + 1 + std::iter::from_fn(|| joins.next_if(|&(_, joins)| joins)).count())
    })
}
