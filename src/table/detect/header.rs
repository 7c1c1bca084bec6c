//! Finds the row of headings that has a name.

use super::body;
use super::lining::Lining;
use super::sheet::{Sheet, SheetRow};
use crate::table::findings::{Cause, Fault};
use crate::table::number::is_quantity;
use crate::table::options::Delimiter;
use crate::table::plan::{Field, Gaps};
use crate::table::text::Excerpt;

/// How many more rows of preamble may lie between a header and the body.
const MAX_BETWEEN: usize = 8;
/// A message lists this many names at most.
const MAX_LISTED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub at: usize,
    /// `None` if it is not as wide as the rows below it.
    pub lining: Option<Lining>,
    /// The column of the name by which it was found.
    pub column: usize,
    /// That column holds numbers or gaps.
    pub is_above_numbers: bool,
}

impl Header {
    /// `None` if it lacks the name.
    pub fn field(&self, sheet: &Sheet, name: &str) -> Result<Option<Field>, Fault> {
        let row = &sheet.rows[self.at];
        let mut fields =
            self.lining.unwrap_or_default().fields(row, sheet.typical_below(self.at), name);
        if let [Field::Cells { index: one, .. }, Field::Cells { index: other, .. }] = fields[..] {
            return Err(Fault::new(
                row.line,
                name.as_bytes(),
                Cause::TwoColumnsNamed([one, other]),
            ));
        }
        Ok(fields.pop())
    }
}

/// The header of a column of values. If no row that has the name stands above numbers, it is the
/// row that [`of_text`] finds, and scanning will say what is wrong with the cells.
pub fn of_values(sheet: &Sheet, name: &str, gaps: &Gaps) -> Option<Header> {
    let all = candidates(sheet, name, Some(gaps));
    let sound: Vec<&Header> = all.iter().filter(|header| header.is_above_numbers).collect();
    // A small table of metadata may come first, with the same heading.
    let heads_most_rows = |header: &&&Header| {
        header.lining.is_some()
            && sheet.typical_below(header.at).is_some_and(|row| row.width.cells == sheet.width)
    };
    let Some(first) = sound.iter().find(heads_most_rows).or(sound.first()) else {
        return plainest(sheet, &all);
    };
    let start = body::find(sheet, first.column, Some(first.at), gaps)
        .map_or(first.at + 1, |body| body.start);
    let above = sound.iter().filter(|header| header.at <= start);
    above.max_by_key(|header| header.lining.is_some()).map(|header| **header)
}

/// The header of a column that may hold anything.
pub fn of_text(sheet: &Sheet, name: &str) -> Option<Header> {
    plainest(sheet, &candidates(sheet, name, None))
}

/// One as wide as the rows, if there is one: the first, or the nearest above `--lines`.
fn plainest(sheet: &Sheet, candidates: &[Header]) -> Option<Header> {
    let is_wide = |header: &&Header| header.lining.is_some();
    match sheet.range_start {
        Some(_) => candidates.iter().max_by_key(is_wide),
        None => candidates.iter().rev().max_by_key(is_wide),
    }
    .copied()
}

fn candidates(sheet: &Sheet, name: &str, gaps: Option<&Gaps>) -> Vec<Header> {
    let data = sheet.range_start.unwrap_or(0)..sheet.rows.len();
    let uncommented: Vec<usize> = data
        .filter(|&at| !sheet.rows[at].is_comment(sheet.rows[at].width.cells, sheet.width))
        .collect();
    let first_word =
        name.split_whitespace().next().filter(|_| sheet.delimiter == Delimiter::Spaces);
    let candidate = |at: usize| {
        let row = &sheet.rows[at];
        let lacks = |name| Lining::default().fields(row, None, name).is_empty();
        if lacks(name) && first_word.is_none_or(lacks) {
            return None;
        }
        let typical = sheet.typical_below(at);
        let mut linings: Vec<_> = typical
            .map_or(Vec::new(), |row| Lining::all(sheet, at, row))
            .into_iter()
            .map(Some)
            .collect();
        let is_prose =
            row.starts_with_hash() && sheet.delimiter == Delimiter::Spaces && typical.is_some();
        if linings.is_empty() && !is_prose {
            linings.push(None);
        }
        let below = uncommented[uncommented.partition_point(|&row| row <= at)..]
            .iter()
            .map(|&row| &sheet.rows[row]);
        let headers = linings.into_iter().filter_map(|lining| {
            let column = lining.unwrap_or_default().fields(row, typical, name).first()?.index()?;
            let is_above_numbers =
                gaps.is_some_and(|gaps| holds_numbers(below.clone(), column, gaps));
            Some(Header { at, lining, column, is_above_numbers })
        });
        headers.min_by_key(|header| !header.is_above_numbers)
    };
    (0..sheet.range_start.unwrap_or(sheet.rows.len())).filter_map(candidate).collect()
}

/// Whether a body starts soon among `rows`, with numbers or only gaps in the column.
fn holds_numbers<'a>(
    rows: impl Iterator<Item = &'a SheetRow<'a>> + Clone,
    column: usize,
    gaps: &Gaps,
) -> bool {
    let has_number = |row: &SheetRow| row.cell(column).is_some_and(is_quantity);
    rows.clone().take(MAX_BETWEEN + 1).position(|row| row.is_keyed || has_number(row)).is_some_and(
        |start| {
            let mut body = rows.skip(start).take(MAX_BETWEEN);
            body.clone().any(has_number)
                || body.all(|row| row.cell(column).is_some_and(|cell| gaps.has_text(cell)))
        },
    )
}

/// The row that looks most like a header.
pub fn likeliest<'a>(sheet: &'a Sheet) -> Option<&'a SheetRow<'a>> {
    let data = sheet.numbered.iter().copied().find(|&at| sheet.rows[at].width.cells == sheet.width);
    let above = &sheet.rows[..data.unwrap_or(sheet.rows.len().min(1))];
    let header = above
        .iter()
        .rev()
        .take(MAX_BETWEEN + 1)
        .take_while(|row| row.headings().count() == sheet.width)
        .last();
    header.or(above.last()).or(sheet.rows.first())
}

pub fn no_such_name<'a>(
    name: &str,
    names_line: u64,
    mut names: impl Iterator<Item = &'a [u8]>,
    is_sample_cut: bool,
) -> Fault {
    let listed = names.by_ref().take(MAX_LISTED).map(Excerpt::of).collect();
    let has_more = names.next().is_some();
    Fault::new(
        0,
        name.as_bytes(),
        Cause::NoSuchName { names: listed, has_more, names_line, is_sample_cut },
    )
}

#[cfg(test)]
mod tests {
    use super::super::sheet::Sample;
    use super::*;

    /// The header's row and the column, from 0.
    fn found(text: &str, delimiter: &str, name: &str) -> Option<(usize, usize)> {
        let sample = Sample::whole(text);
        let sheet = Sheet::new(&sample, delimiter.parse().unwrap());
        of_values(&sheet, name, &Gaps::new(&[], None)).map(|header| (header.at, header.column))
    }

    #[test]
    fn the_last_heading_above_numbers_counts() {
        assert_eq!(
            found("Temp,25\ntime,temp\ns,C\n0,1\ntime,temp\n1,2\n", ",", "temp"),
            Some((1, 1))
        );
        assert_eq!(found("day,kind,fee\n1,fee,5\n2,tax,7\n", ",", "fee"), Some((0, 2)));
        assert_eq!(found("v,w\n1,2\nt,u,v\n1,2,3\n4,5,6\n7,8,9\n", ",", "v"), Some((2, 2)));
        assert_eq!(found("# the mean level\n1 2\n", "space", "mean"), None);
    }

    #[test]
    fn headings_line_up_with_cells() {
        assert_eq!(found("t (s) v [deg C] w\n1 2 3\n", "space", "w"), Some((0, 2)));
        assert_eq!(found("t (s) v [deg C] w\n1 2 3\n", "space", "V [deg C]"), Some((0, 1)));
        assert_eq!(found("time v\n1/2/2024 1:00 PM 5\n", "space", "v"), Some((0, 3)));
        assert_eq!(found("time v (C) w\n2024-01-01 10:00 5 6\n", "space", "v"), Some((0, 2)));
        assert_eq!(found("date time v\n2024-01-01 10:00 5\n", "space", "v"), Some((0, 2)));
        assert_eq!(found("\"v\",\"w\"\n\"1\",5,6\n", ",", "v"), Some((0, 1)));
    }
}
