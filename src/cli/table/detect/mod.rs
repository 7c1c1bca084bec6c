//! Takes the first lines of a table, and gives the plan by which to read all of it.
//!
//! `dialect` tries each delimiter and chooses one. Then `sheet` splits the rows and applies `--where`,
//! `columns` finds the header and the body, `widths` the rows' shape, `order` the dates, and `numbers`
//! the spelling. A name that is no heading is then tried as a named value. If the column has no
//! numbers and times are allowed, all of this runs again, with times counting as numbers.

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
mod widths;

use std::sync::Arc;

use columns::ValueColumn;
use itertools::Itertools;
use named_values::NamedLines;
pub use order::MAX_NAMES;
use order::Order;
pub use sheet::{SAMPLE_ROWS, Sample};
use sheet::{Sheet, SheetRow};

use super::dates::is_date;
use super::field::{Field, Filter};
use super::findings::{Cause, Fault, Remark, Seen, Source, Topic};
use super::options::{Column, Delimiter};
use super::plan::{Layout, Plan};
use super::row::Row;
use super::text::Excerpt;
use super::totals;

pub fn detect(sample: Sample) -> Result<Layout, Fault> {
    let layout = of_table_or_named_values(sample);
    if !sample.options.allows_times || layout.as_ref().is_ok_and(|it| it.plan.numbers.are_present) {
        return layout;
    }
    match of_table_or_named_values(Sample { times_are_numbers: true, ..sample }) {
        Ok(of_times) if of_times.plan.numbers.are_times => Ok(of_times),
        Err(fault) if fault.cause == Cause::UnclearComma => Err(fault),
        _ => layout,
    }
}

fn of_table_or_named_values(sample: Sample) -> Result<Layout, Fault> {
    let table = dialect::choose(sample).and_then(|(delimiter, note)| {
        let mut sheet = Sheet::new(sample, delimiter);
        of_table(&mut sheet, note).map_err(|fault| root_cause(sheet, fault))
    });
    let (has_heading, table) = (matches!(table, Ok((_, true))), table.map(|(layout, _)| layout));
    let Some(name) = sample.options.column.name().filter(|_| !has_heading) else { return table };
    let lines = Sheet::new(sample, Delimiter::None);
    let Some(named) = NamedLines::of(&lines) else { return table };
    match table {
        _ if named.path(name, &mut Vec::new())?.is_some() => of_named_values(&lines, &named, name),
        Err(Fault { cause: Cause::NoSuchName(_) | Cause::LongPreamble, .. }) => {
            Err(named.no_such_name(name, sample.is_cut))
        }
        table => table,
    }
}

/// The column may be missing only because the sample ends before the data.
fn root_cause(sheet: Sheet, fault: Fault) -> Fault {
    let has_no_data = sheet.numbered.is_empty()
        && matches!(fault.cause, Cause::NoSuchName(_) | Cause::NoNumber { .. });
    let is_prose = |row: &SheetRow| row.starts_with_hash() || row.width.cells == 1;
    let is_in_preamble = sheet.sample.is_cut && sheet.rows.last().is_none_or(is_prose);
    let cause = sheet.fault.or(is_in_preamble.then(|| Fault::new(0, b"", Cause::LongPreamble)));
    cause.filter(|_| has_no_data).unwrap_or(fault)
}

/// Also says whether the wanted name is a heading above numbers, which rules out named values.
fn of_table(sheet: &mut Sheet, note: Option<Remark>) -> Result<(Layout, bool), Fault> {
    let options = sheet.sample.options;
    let filters = Filter::all(options, |column| columns::of_text(sheet, column))?;
    let has_match = sheet.apply_filters(&filters);
    let columns = ValueColumn::find(sheet, has_match)?;
    let label = options.label.as_ref().map(|label| columns.label(sheet, label)).transpose()?;
    let (value, header) = (Field::cell(columns.index), columns.header_row(sheet));
    let data = sheet.data(columns.body.start, &value, &[]);
    let shape =
        widths::shape(sheet, (columns.index, columns.body.start, columns.header.as_ref()), &data)?;

    let heading = columns.header.as_ref().map(|header| header.heading.text.clone());
    let heading =
        heading.or_else(|| Some(Excerpt::unquoted(header?.headings().nth(columns.index)?)));
    let dated = data.iter().copied().skip(columns.body.starts_labelled.into());
    let dated = dated.filter(|row| !totals::is_label(row.split(columns.index).first_cell));
    let order = order::of_table(&dated.collect_vec(), header, columns.index);
    let mut layout = draft(sheet, &data, value, heading, order);

    let notes = header_findings::remarks(sheet, &columns, &layout.source).chain(note);
    layout.remarks.splice(..0, notes);
    layout.doubts.splice(..0, header_findings::doubt(sheet, &columns, &data));
    if !has_match {
        // They would be about rows that are not read.
        (layout.remarks, layout.doubts, layout.data_rows) = (no_match(&data, &filters), vec![], 0);
    }
    // A heading for the next column shows that its words are no units.
    let is_next_headed = header
        .is_some_and(|row| row.headings().count() >= shape.usual.cells.max(columns.index + 2));
    let plan = &mut layout.plan;
    plan.numbers.next_word.take_if(|_| sheet.delimiter != Delimiter::Spaces || is_next_headed);
    plan.numbers.comma_may_delimit = (options.delimiter.is_none()
        && sheet.delimiter == Delimiter::None)
        && (columns.body.start == 0 && !sheet.sample.rows.text.contains(&b','));
    let start = sheet.rows[..columns.body.start].last().map_or(sheet.start, |row| row.next);
    let dropped = sheet.dropped.iter().filter(|&&line| line < start.line).count() as u64;
    let (header, first_line) = (columns.header_rows(sheet), start.line);
    let plan = Plan { label, filters, first_line, shape, header, ..layout.plan };
    let has_heading = columns.header.is_some_and(|it| it.is_above_numbers && it.has_whole_name());
    Ok((Layout { plan, start, dropped, ..layout }, has_heading))
}

fn of_named_values(sheet: &Sheet, named: &NamedLines, name: &str) -> Result<Layout, Fault> {
    let (Sample { options, is_cut, .. }, mut notes) = (sheet.sample, Vec::new());
    let mut field = |column: &Column| match column {
        &Column::Index(index) => Ok(Field::Words { index, len: 1 }),
        Column::Name(name) => {
            let path = named.path(name, &mut notes)?;
            path.map(Field::Named).ok_or_else(|| named.no_such_name(name, is_cut))
        }
    };
    let value = field(&options.column)?;
    let mut label = options.label.as_ref().map(&mut field).transpose()?;
    let filters = Filter::all(options, field)?;
    let data = sheet.data(sheet.first_in_range(), &value, &filters);
    if let (Some(Field::Words { index, len }), Some(row)) = (&mut label, data.first()) {
        // A timestamp is one label, even if a space parts its date from its time.
        let words = Row::of(row.text, Delimiter::Spaces).cells().skip(*index).next_tuple();
        *len += usize::from(words.is_some_and(|(day, time)| is_date(day) && time.contains(&b':')));
    }
    if data.is_empty() {
        notes = no_match(&sheet.data(sheet.first_in_range(), &value, &[]), &filters);
    }
    let order = order::find(&data, &named.other_fields(&data, &value));
    let mut layout = draft(sheet, &data, value, Some(Excerpt::of(name.as_bytes())), order);
    layout.remarks.splice(..0, notes);
    Ok(Layout { plan: Plan { label, filters, ..layout.plan }, ..layout })
}

/// What tables and named values have in common.
fn draft(
    sheet: &Sheet,
    data: &[&SheetRow],
    value: Field,
    heading: Option<Excerpt>,
    order: Order,
) -> Layout {
    let &Sheet { sample: Sample { options, gaps, rows, .. }, delimiter, start, end, .. } = sheet;
    let cells = data.iter().filter_map(|&row| Some((row, value.find(row).ok()??)));
    let cells = cells.filter(|(_, cell)| !gaps.may_have(cell)).collect_vec();
    let first_value =
        cells.first().map(|(row, cell)| Seen { text: Excerpt::unquoted(cell), ..Seen::row(row) });
    let heading = heading.filter(|heading| !heading.bytes().is_empty());
    let source = Source { column: value.index(), heading, delimiter, first_value };
    let (numbers, remarks, doubts) = numbers::detect(data, cells, &value, &source, options);
    let plan = Plan {
        delimiter,
        value,
        label: None,
        filters: Vec::new(),
        has_range: options.lines.is_some(),
        first_line: start.line,
        last_line: options.last_line(),
        clock: order.clock.map(Arc::new),
        jumps: rows.jumps.to_vec(),
        shape: Default::default(),
        header: Default::default(),
        numbers,
        skip_bad: options.skip_bad,
    };
    let (doubts, is_newest_first) =
        (order.doubt.into_iter().chain(doubts).collect(), order.is_newest_first);
    let (dropped, data_rows) = (0, data.len());
    Layout { plan, source, remarks, doubts, is_newest_first, start, end, dropped, data_rows }
}

/// Lists what the rows have in place of the text of a `--where` that none of them passes.
fn no_match(rows: &[&SheetRow], filters: &[Filter]) -> Vec<Remark> {
    let failing = filters.iter().find(|filter| !rows.iter().any(|row| filter.keeps(row)));
    let remark = failing.filter(|_| !rows.is_empty()).map(|filter| {
        let texts = rows.iter().map(|row| filter.field.excerpt(row)).unique().take(MAX_NAMES);
        Remark::new(Topic::NoMatch(texts.collect()), 0, b"")
    });
    remark.into_iter().collect()
}
