//! Detection: a pure function from a sample to a plan. Its stages are `dialect`, `header`, `body`
//! and `numbers`; `filter` runs before them and `hints` after.

mod body;
mod columns;
mod dialect;
mod filter;
mod header;
mod hints;
mod lining;
mod named_values;
mod numbers;
mod sheet;
mod trial;

use std::sync::Arc;

pub use body::SAMPLE_ROWS;
use columns::Columns;
use dialect::Trials;
use named_values::NamedLines;
pub use sheet::{Extent, Sample};
use sheet::{Sheet, SheetRow};

use super::findings::{Cause, Fault, Remark};
use super::number::is_quantity;
use super::options::{Column, Delimiter, Options};
use super::plan::{Field, Filter, Gaps, HeaderPrints, Plan, Shape};
use super::row::Position;

/// The header and the first data must lie within this many lines that are not blank.
pub const MAX_SAMPLE_LINES: usize = 4096;

/// A plan, and where and with what tally scanning starts.
pub struct Layout {
    pub plan: Arc<Plan>,
    pub remarks: Vec<Remark>,
    /// The body has begun beyond doubt, so more rows will not make a bad row preamble.
    pub is_anchored: bool,
    pub(super) start: Position,
    /// Where the sample's last whole row ends.
    pub(super) end: Position,
    /// Rows above `start` that `--where` drops.
    pub(super) dropped: u64,
    /// How many rows of data the plan rests on.
    pub(super) data_rows: usize,
}

pub fn detect(sample: &Sample, options: &Options) -> Result<Layout, Fault> {
    let gaps = Gaps::new(&options.missing, options.mark);
    let trials = Trials::new(sample, options, &gaps);
    let lines = options
        .column
        .name()
        .filter(|_| !trials.have_heading())
        .map(|name| (name, Sheet::new(sample, Delimiter::None)));
    let named =
        lines.as_ref().and_then(|(name, lines)| Some((*name, lines, NamedLines::of(lines)?)));
    if let Some((name, lines, named)) = &named
        && named.path(name, &mut Vec::new())?.is_some()
    {
        return of_named_values(sample, lines, named, options);
    }
    let (delimiter, note) = trials.choose(options)?;
    let mut sheet = Sheet::new(sample, delimiter);
    of_columns(sample, &mut sheet, options, &gaps, note).map_err(|fault| {
        let has_no_data = sheet.numbered.is_empty()
            && matches!(fault.cause, Cause::NoSuchName { .. } | Cause::NoNumber { .. });
        let names = named.map(|(name, _, named)| (name, named.names()));
        match (sheet.fault.take(), names) {
            (Some(cut_short), _) if has_no_data => cut_short,
            (_, Some((name, (line, names)))) if matches!(fault.cause, Cause::NoSuchName { .. }) => {
                header::no_such_name(name, line, names.into_iter(), sample.extent == Extent::Cut)
            }
            _ if has_no_data
                && sample.extent == Extent::Cut
                && sheet.width == 0
                && is_all_preamble(&sheet) =>
            {
                Fault::new(0, b"", Cause::LongPreamble)
            }
            _ => fault,
        }
    })
}

/// Comments and prose, rather than a table of words.
fn is_all_preamble(sheet: &Sheet) -> bool {
    sheet.rows.last().is_none_or(|last| last.starts_with_hash() || last.width.cells == 1)
}

fn of_columns(
    sample: &Sample,
    sheet: &mut Sheet,
    options: &Options,
    gaps: &Gaps,
    note: Option<Remark>,
) -> Result<Layout, Fault> {
    let filter = filter::resolve(sheet, options)?;
    let has_match = filter.as_ref().is_none_or(|filter| filter::apply(sheet, filter, options));
    let columns = Columns::find(sample, sheet, options, gaps, has_match)?;
    if let Some(name) =
        options.filter.as_ref().and_then(|wanted| wanted.column.name()).filter(|_| filter.is_none())
    {
        columns.field(sample, sheet, name)?;
    }
    let label =
        options.label.as_ref().map(|label| columns.label(sample, sheet, label)).transpose()?;
    let (above, below) = sheet.rows.split_at(columns.body.start);
    let value = Field::cell(columns.index);
    let data = data_rows(below, &value, |row| row.is_comment(row.width.cells, sheet.width));
    let shape = columns.shape(sheet, &data, options)?;

    let mut remarks = columns.remarks(sheet, &data);
    remarks.extend(note);
    let mut numbers = numbers::detect(&data, &value, options, &mut remarks);
    numbers.comma_may_delimit = options.delimiter.is_none()
        && sheet.delimiter == Delimiter::None
        && above.is_empty()
        && !sample.text.contains(&b',');
    if !has_match {
        // They are about rows that will not be read.
        remarks.clear();
    }

    let start = above.last().map_or(sheet.start, |row| row.next);
    let keyed = data.iter().filter(|row| row.is_keyed).count();
    let is_all_numbers = |row: &&SheetRow| row.cells().all(|cell| sheet::is_key(cell.bytes));
    let plan = Plan {
        delimiter: sheet.delimiter,
        value,
        label,
        filters: Vec::from_iter(filter),
        lines: options.lines,
        jumps: sample.jumps.to_vec(),
        shape,
        header: columns.prints(sheet, gaps),
        numbers,
        skip_bad: options.skip_bad,
    };
    Ok(Layout {
        plan: Arc::new(plan),
        remarks,
        is_anchored: options.lines.is_some()
            || keyed > usize::from(options.column.name().is_none())
            || data.iter().any(is_all_numbers),
        start,
        end: sheet.end,
        dropped: sheet.dropped.iter().filter(|&&line| line < start.line).count() as u64,
        data_rows: if has_match { data.len() } else { 0 },
    })
}

fn of_named_values(
    sample: &Sample,
    sheet: &Sheet,
    named: &NamedLines,
    options: &Options,
) -> Result<Layout, Fault> {
    let mut remarks = Vec::new();
    let mut field = |column: &Column| {
        let name = column.name().ok_or_else(|| Fault::new(0, b"", Cause::NumberForNamedValue))?;
        named.path(name, &mut remarks)?.map(Field::Named).ok_or_else(|| {
            let (line, names) = named.names();
            header::no_such_name(name, line, names.into_iter(), sample.extent == Extent::Cut)
        })
    };
    let (value, label) =
        (field(&options.column)?, options.label.as_ref().map(&mut field).transpose()?);
    let filter = options
        .filter
        .as_ref()
        .map(|wanted| Ok(Filter::new(field(&wanted.column)?, &wanted.text)))
        .transpose()?;
    let data = data_rows(&sheet.rows[sheet.range_start.unwrap_or(0)..], &value, |row| {
        row.starts_with_hash() || filter.as_ref().is_some_and(|filter| !filter.keeps(row))
    });
    let plan = Plan {
        delimiter: Delimiter::None,
        numbers: numbers::detect(&data, &value, options, &mut remarks),
        value,
        label,
        filters: Vec::from_iter(filter),
        lines: options.lines,
        jumps: sample.jumps.to_vec(),
        shape: Shape::default(),
        header: HeaderPrints::default(),
        skip_bad: options.skip_bad,
    };
    let (start, end, data_rows) = (sheet.start, sheet.end, data.len());
    Ok(Layout {
        plan: Arc::new(plan),
        remarks,
        is_anchored: data_rows > 1,
        start,
        end,
        dropped: 0,
        data_rows,
    })
}

/// The first rows that have a number in the field.
fn data_rows<'a>(
    body: &'a [SheetRow<'a>],
    value: &Field,
    is_comment: impl Fn(&SheetRow) -> bool,
) -> Vec<&'a SheetRow<'a>> {
    let has_number =
        |row: &SheetRow| value.find(row).is_ok_and(|cell| cell.is_some_and(is_quantity));
    body.iter().filter(|row| !is_comment(row) && has_number(row)).take(SAMPLE_ROWS).collect()
}
