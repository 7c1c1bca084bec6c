//! Finds the column, the table's width and the row where the data begins.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Column;
use super::number::{is_missing, is_number};
use super::row::{Row, decode};
use crate::message::{no_values, plural, quote, with_help};

/// A message lists this many headings at most.
const MAX_LISTED: usize = 40;

pub struct Header {
    pub column: usize,
    pub width: usize,
    /// How many of the sample's rows lie above the data, the header included.
    pub rows_above: usize,
    pub note: Option<String>,
}

/// `is_final` says that the sample will not grow, so its last resorts apply.
pub fn find(rows: &[Row], column: &Column, is_final: bool) -> Result<Header> {
    match column {
        Column::Name(name) => by_name(rows, name),
        &Column::Index(index) => by_index(rows, index, is_final),
    }
}

pub fn has_number(row: &Row) -> bool {
    !row.is_surely_comment() && row.cells().any(|cell| is_number(cell, None))
}

/// The commonest width, and the larger on a tie.
pub fn commonest_width<'a>(rows: impl Iterator<Item = &'a Row<'a>>) -> usize {
    let mut counts = BTreeMap::new();
    rows.for_each(|row| *counts.entry(row.width()).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

fn data_width(rows: &[Row]) -> usize {
    commonest_width(rows.iter().filter(|row| has_number(row)))
}

/// The columns of `row` that have this heading.
fn columns_named(row: &Row, name: &str) -> Vec<usize> {
    let fold =
        |text: &str| text.trim_matches(|c: char| c.is_whitespace() || c == '"').to_lowercase();
    let name = fold(name);
    let mut found: Vec<usize> = row
        .headings()
        .enumerate()
        .filter(|(_, cell)| fold(&decode(cell)) == name)
        .map(|(index, _)| index)
        .take(2)
        .collect();
    // A heading may begin with the `#`, as `#id` does.
    if found.is_empty() && row.cells().next().is_some_and(|first| fold(&decode(first)) == name) {
        found.push(0);
    }
    found
}

/// The row that holds the heading. A title may hold the same word, so a row as wide as the data is
/// preferred, and of those the last before the data begins.
pub fn row_named(rows: &[Row], name: &str) -> Option<usize> {
    let width = data_width(rows);
    let is_as_wide = |at: usize| rows[at].headings().count() == width;
    let is_just_above_data = |at: usize| {
        let comments = rows[at + 1..].iter().take_while(|row| row.is_comment(width)).count();
        let is_data = |row: &Row| has_number(row) || row.cells().any(is_missing);
        (comments == 0 || is_as_wide(at)) && rows.get(at + 1 + comments).is_none_or(is_data)
    };
    let mut matches: Vec<usize> = (0..rows.len())
        .filter(|&at| !columns_named(&rows[at], name).is_empty())
        .filter(|&at| !rows[at].starts_with_hash() || is_just_above_data(at))
        .collect();
    if matches.iter().any(|&at| is_as_wide(at)) {
        matches.retain(|&at| is_as_wide(at));
    }
    let first = *matches.first()?;
    let data = (first + 1..rows.len())
        .find(|&at| rows[at].width() == width && has_number(&rows[at]) && !matches.contains(&at));
    matches.into_iter().rfind(|&at| data.is_none_or(|data| at < data))
}

fn by_name(rows: &[Row], name: &str) -> Result<Header> {
    let at = row_named(rows, name).ok_or_else(|| no_such_name(rows, name))?;
    let columns = columns_named(&rows[at], name);
    if let [one, other] = columns[..] {
        return Err(with_help(
            format!(
                "line {}: columns {} and {} are both named {}",
                rows[at].line,
                one + 1,
                other + 1,
                quote(name.as_bytes())
            ),
            format!("pick one by number, as in --column {}", one + 1),
        ));
    }
    let note = skipped_note(&rows[..at], "the header");
    Ok(Header { column: columns[0], width: rows[at].headings().count(), rows_above: at + 1, note })
}

fn no_such_name(rows: &[Row], name: &str) -> anyhow::Error {
    let cause = format!("no column is named {}", quote(name.as_bytes()));
    let width = data_width(rows);
    let data = rows.iter().position(|row| row.width() == width && has_number(row));
    let above = &rows[..data.unwrap_or(rows.len().min(1))];
    let header = above.iter().rfind(|row| row.headings().count() == width).or(above.last());
    let Some(header) = header.or(rows.first()) else { return no_values() };
    let mut names: Vec<String> = header.headings().take(MAX_LISTED).map(quote).collect();
    if header.headings().count() > MAX_LISTED {
        names.push("...".into());
    }
    with_help(
        format!("{cause}; line {} has {}", header.line, names.join(", ")),
        "give --column a heading or a number from 1; if the cells are parted wrongly, set --delimiter",
    )
}

fn by_index(rows: &[Row], column: usize, is_final: bool) -> Result<Header> {
    let common = data_width(rows);
    let may_be_data = |at: usize| {
        let is_below_header = || at > 0 && rows[at - 1].headings().count() == common;
        let row = &rows[at];
        !(row.is_comment(common)
            || (row.starts_with_hash() && !is_below_header())
            || (at == 0 && is_pandas_header(row)))
    };
    let first_where = |test: &dyn Fn(&Row, &[u8]) -> bool| {
        (0..rows.len()).find(|&at| {
            may_be_data(at)
                && rows[at].cells().nth(column).is_some_and(|cell| test(&rows[at], cell))
        })
    };
    // With no number in sight, the data's own gaps or faults say more than we could here.
    let last_resort =
        || is_final.then(|| first_where(&|row, cell| is_missing(cell) || has_number(row)))?;
    let Some(start) = first_where(&|_, cell| is_number(cell, None)).or_else(last_resort) else {
        let Some(widest) = rows.iter().rfind(|row| row.width() == common).or(rows.last()) else {
            return Err(no_values());
        };
        return Err(with_help(
            format!(
                "column {} has no number; line {} has {}: {}",
                column + 1,
                widest.line,
                plural(widest.width() as u64, "cell"),
                quote(&widest.text)
            ),
            "check --column; if the cells are parted wrongly, set --delimiter",
        ));
    };
    let header_width = rows[..start].last().map_or(0, |row| row.headings().count());
    let body_width = data_width(&rows[start..]);
    // A comment of another width is prose, not a header.
    let is_prose = rows[..start].last().is_some_and(Row::is_surely_comment);
    let width = if is_prose { body_width } else { header_width.max(body_width) };
    let note = skipped_note(&rows[..start], "the column's first number");
    Ok(Header { column, width: width.max(column + 1), rows_above: start, note })
}

/// `,0` or `,0,1`: an unnamed index, then unnamed columns.
fn is_pandas_header(row: &Row) -> bool {
    let mut cells = row.cells();
    cells.next() == Some(b"")
        && cells.enumerate().all(|(index, cell)| cell == index.to_string().as_bytes())
}

fn skipped_note(rows: &[Row], above: &str) -> Option<String> {
    let last = rows.last()?;
    Some(format!(
        "skipped {} above {above}, ending with line {}: {}",
        plural(rows.len() as u64, "row"),
        last.line,
        quote(&last.text)
    ))
}
