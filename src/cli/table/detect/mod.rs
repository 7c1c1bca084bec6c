//! Takes the first lines of a table, and gives the plan by which to read all of it.
//!
//! Each stage runs once: `dialect` chooses the delimiter, `sheet` splits the rows and applies
//! `--where`, `columns` finds the header and the body, `numbers` the spelling, and `order` the
//! dates. A name that is no heading is then tried as a named value. If the column has no numbers
//! and times are allowed, all of this runs again, with times counting as numbers.

mod alignment;
mod body;
mod columns;
mod dialect;
mod header;
mod header_findings;
mod named_values;
mod numbers;
mod order;
mod sheet;
mod trial;

use std::sync::Arc;

pub use body::SAMPLE_ROWS;
use columns::ValueColumn;
use named_values::NamedLines;
pub use order::MAX_NAMES;
use order::{MAX_FIELDS, NamedField};
pub use sheet::{Extent, SampleText};
use sheet::{Sheet, SheetRow};

use super::dates::is_date;
use super::field::{Field, Filter};
use super::findings::{Cause, Fault, Remark, Seen, Source, Topic};
use super::gaps::Gaps;
use super::header_rows::HeaderRows;
use super::layout::Layout;
use super::options::{Column, Delimiter, Options};
use super::plan::Plan;
use super::row::Row;
use super::shape::Shape;
use super::text::Excerpt;
use super::totals;

/// The header and the first data must lie within this many lines that are not blank. The limit
/// bounds the memory and the time that detection takes.
pub const MAX_SAMPLE_LINES: usize = 4096;
/// Other columns are searched for clues only this far, so that a very wide table costs no time.
const MAX_COLUMNS: usize = 256;

pub fn detect(sample: &SampleText, options: &Options) -> Result<Layout, Fault> {
    let layout = of_table_or_named_values(sample, options);
    if !options.allows_times || layout.as_ref().is_ok_and(|it| it.plan.numbers.are_present) {
        return layout;
    }
    match of_table_or_named_values(&SampleText { times_are_numbers: true, ..*sample }, options) {
        Ok(of_times) if of_times.plan.numbers.are_times => Ok(of_times),
        Err(fault) if fault.cause == Cause::UnclearComma => Err(fault),
        _ => layout,
    }
}

fn of_table_or_named_values(sample: &SampleText, options: &Options) -> Result<Layout, Fault> {
    let table = of_table(sample, options);
    let has_heading = table.as_ref().is_ok_and(|&(_, has_heading)| has_heading);
    let table = table.map(|(layout, _)| layout);
    let Some(name) = options.column.name().filter(|_| !has_heading) else { return table };
    let lines = Sheet::new(sample, Delimiter::None);
    let Some(named) = NamedLines::of(&lines) else { return table };
    match table {
        _ if named.path(name, &mut Vec::new())?.is_some() => {
            of_named_values(sample, &lines, &named, options)
        }
        Err(Fault { cause: Cause::NoSuchName(_) | Cause::LongPreamble, .. }) => {
            Err(no_such_value(&lines, &named, name))
        }
        table => table,
    }
}

/// Also says whether the wanted name is a heading above numbers, which rules out named values.
fn of_table(sample: &SampleText, options: &Options) -> Result<(Layout, bool), Fault> {
    let (delimiter, note) = dialect::choose(sample, options)?;
    let mut sheet = Sheet::new(sample, delimiter);
    of_columns(sample, &mut sheet, options, note).map_err(|fault| {
        let has_no_data = sheet.numbered.is_empty()
            && matches!(fault.cause, Cause::NoSuchName(_) | Cause::NoNumber { .. });
        let is_prose = |row: &SheetRow| row.starts_with_hash() || row.width.cells == 1;
        match sheet.fault.take() {
            Some(cut_short) if has_no_data => cut_short,
            _ if has_no_data && !sheet.is_whole() && sheet.rows.last().is_none_or(is_prose) => {
                Fault::new(0, b"", Cause::LongPreamble)
            }
            _ => fault,
        }
    })
}

fn of_columns(
    sample: &SampleText,
    sheet: &mut Sheet,
    options: &Options,
    note: Option<Remark>,
) -> Result<(Layout, bool), Fault> {
    let gaps = Gaps::new(&options.missing, options.mark);
    let filters = options.filters.iter().map(|wanted| {
        let field = match &wanted.column {
            Column::Index(index) => Field::cell(*index),
            Column::Name(name) => columns::of_text(sheet, name)?,
        };
        Ok(Filter::new(field, &wanted.text))
    });
    let filters = filters.collect::<Result<Vec<Filter>, Fault>>()?;
    let has_match = sheet.apply_filters(&filters, options);
    let columns = ValueColumn::find(sheet, &options.column, &gaps, has_match)?;
    let label = options.label.as_ref().map(|label| columns.label(sheet, label)).transpose()?;
    let (above, below) = sheet.rows.split_at(columns.body.start);
    let value = Field::cell(columns.index);
    let data = data_rows(sheet, below, &value, |row| sheet.is_comment(row));
    let shape = columns.shape(sheet, &data, options.skip_bad)?;

    let header = columns.header_row(sheet);
    let heading = columns.header.as_ref().map(|header| header.heading.text.clone());
    let heading =
        heading.or_else(|| Some(Excerpt::unquoted(header?.headings().nth(columns.index)?)));
    let source = source(sheet, &data, &value, heading, &gaps);
    let dated = data.iter().copied().skip(columns.body.starts_labelled.into());
    let dated: Vec<&SheetRow> =
        dated.filter(|row| !totals::is_label(row.split(columns.index).first_cell)).collect();
    let order = order::find(&dated, &other_columns(header, &dated, columns.index));

    let mut remarks = Vec::from_iter(header_findings::preamble(sheet, &columns));
    let is_by_number = options.column.name().is_none();
    remarks.extend(header_findings::quirks(sheet, &columns, is_by_number, &source));
    remarks.extend(note);
    let mut doubts = Vec::from_iter(header_findings::doubt(sheet, &columns, &data));
    doubts.extend(order.doubt);
    let mut numbers = numbers::detect(&data, &value, &source, options, &mut remarks, &mut doubts);
    // A heading for the next column shows that its words are no units.
    let is_next_headed = header
        .is_some_and(|row| row.headings().count() >= shape.usual.cells.max(columns.index + 2));
    numbers.next_word.take_if(|_| sheet.delimiter != Delimiter::Spaces || is_next_headed);
    if !has_match {
        // They would be about rows that are not read.
        (remarks, doubts) = (no_match(data.iter().copied(), &filters), Vec::new());
    }
    numbers.comma_may_delimit = options.delimiter.is_none()
        && sheet.delimiter == Delimiter::None
        && above.is_empty()
        && !sample.text.contains(&b',');

    let start = above.last().map_or(sheet.start, |row| row.next);
    let plan = Plan {
        delimiter: sheet.delimiter,
        value,
        label,
        filters,
        has_range: options.lines.is_some(),
        last_line: options.lines.and_then(|lines| lines.last).unwrap_or(u64::MAX),
        first_line: start.line,
        clock: order.clock.map(Arc::new),
        jumps: sample.jumps.to_vec(),
        shape,
        header: columns.header_rows(sheet, &gaps),
        numbers,
        skip_bad: options.skip_bad,
    };
    let layout = Layout {
        plan: Arc::new(plan),
        source,
        remarks,
        doubts,
        is_newest_first: order.is_newest_first,
        start,
        end: sheet.end,
        dropped: sheet.dropped.iter().filter(|&&line| line < start.line).count() as u64,
        data_rows: if has_match { data.len() } else { 0 },
    };
    Ok((layout, columns.header.is_some_and(|it| it.is_above_numbers && it.has_whole_name())))
}

/// The first columns other than the wanted one.
fn other_columns(header: Option<&SheetRow>, data: &[&SheetRow], wanted: usize) -> Vec<NamedField> {
    let width = data.first().map_or(0, |row| row.width.cells);
    let header = header.filter(|header| {
        header.delimiter != Delimiter::Spaces || header.headings().count() == width
    });
    let named = |index: usize| {
        let heading = header.and_then(|header| header.headings().nth(index));
        let heading = heading
            .filter(|it| it.iter().any(|byte| !byte.is_ascii_digit()) && !it.contains(&b'='));
        (
            Excerpt::unquoted(heading.unwrap_or((index + 1).to_string().as_bytes())),
            Field::cell(index),
        )
    };
    (0..width.min(MAX_FIELDS)).filter(|&index| index != wanted).map(named).collect()
}

/// Lists what the rows have in place of the text of a `--where` that none of them passes.
fn no_match<'a>(
    rows: impl Iterator<Item = &'a SheetRow<'a>> + Clone,
    filters: &[Filter],
) -> Vec<Remark> {
    let failing = filters.iter().find(|filter| !rows.clone().any(|row| filter.keeps(row)));
    let mut texts = Vec::new();
    for text in failing.into_iter().flat_map(|it| rows.clone().map(|row| it.field.excerpt(row))) {
        if texts.len() < MAX_NAMES && !texts.contains(&text) {
            texts.push(text);
        }
    }
    Vec::from_iter((!texts.is_empty()).then(|| Remark::new(Topic::NoMatch(texts), 0, b"")))
}

/// Describes what will be read, for `--explain`.
fn source(
    sheet: &Sheet,
    data: &[&SheetRow],
    value: &Field,
    heading: Option<Excerpt>,
    gaps: &Gaps,
) -> Source {
    let first_value = data.iter().find_map(|row| {
        let cell = value.find(row).ok()?.filter(|cell| !gaps.may_have(cell))?;
        Some(Seen { count: 1, line: row.line, text: Excerpt::unquoted(cell) })
    });
    let heading = heading.filter(|heading| !heading.bytes().is_empty());
    Source { column: value.index(), heading, delimiter: sheet.delimiter, first_value }
}

fn of_named_values(
    sample: &SampleText,
    sheet: &Sheet,
    named: &NamedLines,
    options: &Options,
) -> Result<Layout, Fault> {
    let mut remarks = Vec::new();
    let mut field = |column: &Column| match column {
        Column::Index(index) => Ok(Field::Words { index: *index, len: 1 }),
        Column::Name(name) => named
            .path(name, &mut remarks)?
            .map(Field::Named)
            .ok_or_else(|| no_such_value(sheet, named, name)),
    };
    let (value, mut label) =
        (field(&options.column)?, options.label.as_ref().map(&mut field).transpose()?);
    let filters = options.filters.iter().map(|it| Ok(Filter::new(field(&it.column)?, &it.text)));
    let filters = filters.collect::<Result<Vec<Filter>, Fault>>()?;
    let lines = &sheet.rows[sheet.first_in_range()..];
    let data = data_rows(sheet, lines, &value, |row| {
        row.starts_with_hash() || !filters.iter().all(|filter| filter.keeps(row))
    });
    if let (Some(Field::Words { index, len }), Some(row)) = (&mut label, data.first()) {
        // A timestamp is one label, even if a space parts its date from its time.
        let mut words = Row::of(row.text, Delimiter::Spaces).cells().skip(*index);
        let is_timestamp = words.next().is_some_and(is_date)
            && words.next().is_some_and(|word| word.contains(&b':'));
        *len += usize::from(is_timestamp);
    }
    if data.is_empty() {
        remarks = no_match(data_rows(sheet, lines, &value, |_| false).into_iter(), &filters);
    }
    let order = order::find(&data, &named.other_fields(&data, &value));
    let name = options.column.name().map(|name| Excerpt::of(name.as_bytes()));
    let source = source(sheet, &data, &value, name, &Gaps::new(&options.missing, options.mark));
    let mut doubts = Vec::from_iter(order.doubt);
    let numbers = numbers::detect(&data, &value, &source, options, &mut remarks, &mut doubts);
    let plan = Plan {
        delimiter: Delimiter::None,
        value,
        label,
        filters,
        has_range: options.lines.is_some(),
        last_line: options.lines.and_then(|lines| lines.last).unwrap_or(u64::MAX),
        first_line: sheet.start.line,
        clock: order.clock.map(Arc::new),
        jumps: sample.jumps.to_vec(),
        shape: Shape::default(),
        header: HeaderRows::default(),
        numbers,
        skip_bad: options.skip_bad,
    };
    Ok(Layout {
        plan: Arc::new(plan),
        source,
        remarks,
        doubts,
        is_newest_first: order.is_newest_first,
        start: sheet.start,
        end: sheet.end,
        dropped: 0,
        data_rows: data.len(),
    })
}

fn no_such_value(sheet: &Sheet, named: &NamedLines, name: &str) -> Fault {
    let (line, names) = named.names();
    header::no_such_name(name, line, names.iter().map(Vec::as_slice), sheet.extent == Extent::Cut)
}

/// The first rows that have a number in the field.
fn data_rows<'a>(
    sheet: &Sheet,
    body: &'a [SheetRow<'a>],
    value: &Field,
    is_comment: impl Fn(&SheetRow) -> bool,
) -> Vec<&'a SheetRow<'a>> {
    let has_number = |row: &SheetRow| {
        value.find(row).is_ok_and(|cell| cell.is_some_and(|cell| sheet.is_value(cell)))
    };
    body.iter().filter(|row| !is_comment(row) && has_number(row)).take(SAMPLE_ROWS).collect()
}
