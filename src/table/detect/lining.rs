//! Lines a header's headings up with the cells of the rows below it.

use std::ops::Range;

use super::sheet::{Sheet, SheetRow};
use crate::table::dates::{is_date, is_time};
use crate::table::options::Delimiter;
use crate::table::plan::Field;
use crate::table::row::Row;
use crate::table::text::is_named;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lining {
    /// A heading and its `(unit)` are one.
    joins_units: bool,
    /// A date and its time are one.
    joins_times: bool,
    /// The rows start with a name that has no heading, as R writes them.
    pub has_row_names: bool,
}

impl Lining {
    /// The ways in which row `at` is as wide as `typical`, the plainest first.
    pub fn all(sheet: &Sheet, at: usize, typical: &SheetRow) -> Vec<Self> {
        let header = &sheet.rows[at];
        let width = header.headings().width();
        let mut found = Vec::new();
        if (width.filled..=width.cells).contains(&typical.width.filled)
            || width.cells == typical.width.cells
        {
            found.push(Self::default());
        }
        if sheet.delimiter == Delimiter::Spaces {
            let joined = [(true, false), (false, true), (true, true)];
            let joined = joined.map(|(joins_units, joins_times)| Self {
                joins_units,
                joins_times,
                has_row_names: false,
            });
            found.extend(
                joined.into_iter().filter(|lining| {
                    lining.headings(header).count() == lining.cells(typical).count()
                }),
            );
        }
        let starts_quoted =
            |row: &SheetRow| row.cells().next().is_some_and(|first| first.is_quoted);
        if found.is_empty()
            && width.cells + 1 == typical.width.filled
            && header.cells().all(|heading| heading.is_quoted)
            && sheet.rows[at + 1..].iter().filter(|row| row.has_number).take(64).all(starts_quoted)
        {
            found.push(Self { has_row_names: true, ..Self::default() });
        }
        found
    }

    /// The first two fields that have this heading.
    pub fn fields(self, header: &Row, typical: Option<&SheetRow>, name: &str) -> Vec<Field> {
        let mut words = header.headings().map(|heading| heading.bytes);
        let has_name = |group: Range<usize>| {
            let first = words.next().unwrap_or_default();
            let units: Vec<&[u8]> = words.by_ref().take(group.len() - 1).collect();
            is_named(first, name)
                || (!units.is_empty() && is_named(&[first, &units.join(&b' ')].join(&b' '), name))
        };
        let mut found: Vec<usize> = self
            .headings(header)
            .map(has_name)
            .enumerate()
            .filter(|&(_, is)| is)
            .map(|(at, _)| at)
            .take(2)
            .collect();
        // A heading may begin with the `#`, as `#id` does.
        if found.is_empty() && header.cell(0).is_some_and(|first| is_named(first, name)) {
            found.push(0);
        }
        let field = |at: usize| match typical
            .filter(|_| self.joins_times)
            .and_then(|row| self.cells(row).nth(at))
        {
            Some(cells) => Field::Cells { index: cells.start, len: cells.len() },
            None => Field::cell(at + usize::from(self.has_row_names)),
        };
        found.into_iter().map(field).collect()
    }

    fn headings(self, header: &Row) -> impl Iterator<Item = Range<usize>> {
        let mut is_open = false;
        groups(header.headings().map(move |heading| {
            let joins = self.joins_units && (is_open || matches!(heading.bytes, [b'(' | b'[', ..]));
            is_open = joins && !matches!(heading.bytes, [.., b')' | b']']);
            joins
        }))
    }

    fn cells(self, row: &Row) -> impl Iterator<Item = Range<usize>> {
        let mut previous: &[u8] = b"";
        groups(row.cells().map(move |cell| {
            let previous = std::mem::replace(&mut previous, cell.bytes);
            let is_half_of_day =
                [b"am", b"pm"].iter().any(|half| cell.bytes.eq_ignore_ascii_case(*half));
            self.joins_times
                && ((is_time(cell.bytes) && is_date(previous))
                    || (is_half_of_day && is_time(previous)))
        }))
    }
}

/// The runs of places in which each but the first joins the one before it.
fn groups(joins: impl Iterator<Item = bool>) -> impl Iterator<Item = Range<usize>> {
    let mut joins = joins.enumerate().peekable();
    std::iter::from_fn(move || {
        let (start, _) = joins.next()?;
        Some(start..start + 1 + std::iter::from_fn(|| joins.next_if(|&(_, joins)| joins)).count())
    })
}
