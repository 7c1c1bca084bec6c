//! Samples a table's opening rows and decides how to read the whole of it.

use std::io::Read;

use anyhow::Result;

use super::header::{self, has_number};
use super::marks::Marks;
use super::row::Row;
use super::rows::{Rows, sample_rows};
use super::{Column, Delimiter, dates, delimiter};
use crate::args::{Solve, TableOptions};
use crate::message::{note, warning};

/// The layout is decided from this many rows of data.
const SAMPLE_ROWS: usize = 64;
/// Bounds on the whole sample, with its titles and comments.
const MAX_SAMPLE_LINES: usize = 4096;
const MAX_SAMPLE_LEN: usize = 1 << 20;

#[derive(Clone)]
pub struct Layout {
    pub delimiter: Delimiter,
    pub column: usize,
    pub width: usize,
    /// The data lies below this line.
    pub header_end: u64,
    pub marks: Marks,
    pub decimals: u32,
    pub skip_bad: bool,
}

struct Detected {
    layout: Layout,
    data_rows: usize,
    notes: Vec<String>,
    descending_dates: Option<usize>,
}

/// Reads no further than it must, since a live source may be slow, and reports what it decided.
pub fn detect(
    rows: &mut Rows<impl Read>,
    column: &Column,
    args: &Solve,
    is_live: bool,
    name: &str,
) -> Result<Layout> {
    let wanted =
        args.every.map_or(SAMPLE_ROWS, |every| every.get().min(SAMPLE_ROWS as u64) as usize);
    let (mut lines, mut sampled, mut target) = (0, 0, wanted);
    let detected = loop {
        let line = rows.sample_line()?.map(<[u8]>::trim_ascii);
        let has_ended = line.is_none();
        lines += usize::from(line.is_some_and(|line| !line.is_empty()));
        sampled +=
            usize::from(line.is_some_and(|line| !line.is_empty() && !line.starts_with(b"# ")));
        let is_final =
            has_ended || lines >= MAX_SAMPLE_LINES || rows.sample().len() >= MAX_SAMPLE_LEN;
        if sampled < target && !is_final {
            continue;
        }
        // A wrong --column must not leave a live source waiting for thousands of rows.
        let is_final = is_final || (is_live && sampled >= SAMPLE_ROWS + wanted);
        let lacking = match detect_in(rows.sample(), column, &args.table, is_final) {
            Ok(detected) if is_final || detected.data_rows >= wanted => break detected,
            Ok(detected) => wanted - detected.data_rows,
            Err(error) if is_final => return Err(error),
            Err(_) => wanted,
        };
        // Growing by a share of the sample bounds the number of attempts.
        target = sampled + if is_live { lacking } else { lacking.max(sampled / 8) };
    };
    for text in &detected.notes {
        note(format_args!("{name}: {text}"));
    }
    if let Some(column) = detected.descending_dates.filter(|_| !args.table.reverse) {
        warning(format_args!(
            "{name}: the dates in column {} run from newest to oldest; add --reverse to read the table in time order",
            column + 1
        ));
    }
    Ok(detected.layout)
}

fn detect_in(
    sample: &[u8],
    column: &Column,
    options: &TableOptions,
    is_final: bool,
) -> Result<Detected> {
    let (delimiter, delimiter_note) = match options.delimiter {
        Some(given) => (given, None),
        None => delimiter::detect(sample, column, options.decimal_mark)?,
    };
    let rows = sample_rows(sample, delimiter);
    let header = header::find(&rows, column, is_final)?;
    let (above, below) = rows.split_at(header.rows_above);
    let data: Vec<&Row> =
        below.iter().filter(|row| !row.is_comment(header.width)).take(SAMPLE_ROWS).collect();

    let (mut marks, mark_note) = Marks::detect(options.decimal_mark, &data, header.column);
    marks.comma_may_delimit = options.delimiter.is_none()
        && delimiter == Delimiter::None
        && above.is_empty()
        && !sample.contains(&b',');
    let dated: Vec<&Row> = data
        .iter()
        .copied()
        .filter(|row| has_number(row) && !super::totals::is_labelled(row, header.column))
        .collect();
    let layout = Layout {
        delimiter,
        column: header.column,
        width: header.width,
        header_end: above.last().map_or(0, |row| row.line),
        marks,
        decimals: options.decimals,
        skip_bad: options.skip_bad,
    };
    Ok(Detected {
        layout,
        data_rows: data.len(),
        notes: [header.note, delimiter_note, mark_note].into_iter().flatten().collect(),
        descending_dates: dates::descending_column(above.last(), &dated),
    })
}
