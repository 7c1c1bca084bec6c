//! Puts the header and the body together: which cell holds the value, and what to say about it.

use super::body::{self, Body};
use super::header::{self, Header};
use super::hints;
use super::lining::Lining;
use super::sheet::{Extent, Sample, Sheet, SheetRow};
use crate::table::findings::{Cause, Fault, Remark, Seen, Topic};
use crate::table::number::starts_as_number;
use crate::table::options::{Column, Delimiter, Options};
use crate::table::plan::{Field, Gaps, HeaderPrints, Print, Shape};
use crate::table::row::Width;
use crate::table::totals;

/// A header and the rows of units below it.
const MAX_HEADER_ROWS: usize = 9;

pub struct Columns {
    /// Of the values.
    pub index: usize,
    pub body: Body,
    /// Only if the column was found by its heading.
    header: Option<Header>,
    /// That heading was given as a column's number.
    heading_is_number: bool,
}

impl Columns {
    /// Without `has_match`, the rows are not the ones that will be read, so they need no numbers.
    pub fn find(
        sample: &Sample,
        sheet: &Sheet,
        options: &Options,
        gaps: &Gaps,
        has_match: bool,
    ) -> Result<Self, Fault> {
        let by_header = |header: Header, name: &str, heading_is_number| {
            header.field(sheet, name)?;
            let body = body::find(sheet, header.column, Some(header.at), gaps);
            let body = body.filter(|_| header.is_above_numbers || sheet.range_start.is_some());
            let body = body.unwrap_or(Body { start: header.at + 1, ..Body::default() });
            Ok(Self { index: header.column, body, header: Some(header), heading_is_number })
        };
        let by_index = |index, start| {
            Ok(Self {
                index,
                body: Body { start, ..Body::default() },
                header: None,
                heading_is_number: false,
            })
        };
        let is_empty =
            sheet.rows.is_empty() && sheet.fault.is_none() && sample.extent != Extent::Cut;
        let index = match &options.column {
            _ if is_empty => return by_index(0, 0),
            Column::Name(name) => {
                let header = header::of_values(sheet, name, gaps);
                return by_header(
                    header.ok_or_else(|| no_such_name(sample, sheet, name))?,
                    name,
                    false,
                );
            }
            Column::Index(index) => *index,
        };
        if sheet.rows.iter().all(|row| row.width.cells <= index) {
            let name = (index + 1).to_string();
            let first_full =
                sheet.rows.iter().position(|row| row.headings().count() == sheet.width);
            if let Some(header) =
                header::of_values(sheet, &name, gaps).filter(|header| Some(header.at) == first_full)
            {
                return by_header(header, &name, true);
            }
        }
        let has_cell = |row: &SheetRow| row.width.cells > index;
        if let Some(body) = body::find(sheet, index, None, gaps)
            .filter(|body| sheet.rows[body.start..].iter().any(has_cell))
        {
            return Ok(Self { index, body, header: None, heading_is_number: false });
        }
        // With no number in sight, the data's own gaps or faults say more than we could here.
        let is_data = |row: &SheetRow| {
            !row.starts_with_hash()
                && row
                    .cell(index)
                    .is_some_and(|cell| row.has_number || row.is_keyed || gaps.has_text(cell))
        };
        let from = sheet.range_start.unwrap_or(0);
        if let Some(start) = sheet.rows[from..].iter().position(is_data) {
            return by_index(index, from + start);
        }
        let is_header_alone = sheet.rows[from..].len() <= usize::from(sheet.range_start.is_none())
            && sheet.numbered.is_empty();
        if !has_match || (is_header_alone && sheet.fault.is_none() && sample.extent != Extent::Cut)
        {
            return by_index(index, if has_match { sheet.rows.len() } else { from });
        }
        let shown =
            sheet.rows.iter().rfind(|row| row.width.cells == sheet.width).or(sheet.rows.last());
        let (line, text, cells) =
            shown.map_or((0, &[][..], 0), |row| (row.line, row.text, row.width.cells));
        Err(Fault::new(line, text, Cause::NoNumber { column: index, cells }))
    }

    /// Another column of the same header, or of any row above the body.
    pub fn field(&self, sample: &Sample, sheet: &Sheet, name: &str) -> Result<Field, Fault> {
        let other = || header::of_text(sheet, name).filter(|header| header.at < self.body.start);
        let field =
            self.header.or_else(other).map_or(Ok(None), |header| header.field(sheet, name))?;
        field
            .or(sheet.rows.is_empty().then_some(Field::cell(0)))
            .ok_or_else(|| no_such_name(sample, sheet, name))
    }

    pub fn label(&self, sample: &Sample, sheet: &Sheet, label: &Column) -> Result<Field, Fault> {
        let widest = sheet.rows.iter().max_by_key(|row| row.width.cells);
        match (label, widest) {
            (Column::Name(name), _) => self.field(sample, sheet, name),
            (&Column::Index(column), Some(row)) if row.width.cells <= column => Err(Fault::new(
                row.line,
                row.text,
                Cause::NoLabel { column, cells: row.width.cells },
            )),
            (&Column::Index(index), _) => Ok(Field::cell(index)),
        }
    }

    /// The header, or the row just above the body unless that is prose.
    fn headings<'a>(&self, sheet: &'a Sheet) -> Option<&'a SheetRow<'a>> {
        let last_above = || sheet.rows[..self.body.start].last();
        self.header.map(|header| &sheet.rows[header.at]).or_else(last_above)
    }

    pub fn shape(
        &self,
        sheet: &Sheet,
        data: &[&SheetRow],
        options: &Options,
    ) -> Result<Shape, Fault> {
        let row =
            self.headings(sheet).filter(|row| self.header.is_some() || !row.is_surely_comment());
        let mut width = row.map(|row| row.headings().width()).unwrap_or_default();
        if self
            .header
            .is_some_and(|header| header.lining.is_some_and(|lining| lining != Lining::default()))
        {
            width = data
                .first()
                .map_or(width, |_| body::shape(data, self.index, Width::default(), false).usual);
        }
        let shape = body::shape(data, self.index, width, self.header.is_some());
        let some_fit = options.skip_bad && data.iter().any(|row| row.width.filled <= shape.most);
        match (row, data.iter().find(|row| row.width.filled == shape.usual.filled)) {
            (Some(header), Some(row))
                if shape.usual.filled > shape.most
                    && sheet.delimiter != Delimiter::Spaces
                    && !some_fit =>
            {
                let row = Box::new(Seen::at(row.line, row.text));
                Err(Fault::new(header.line, header.text, Cause::NarrowHeader { row }))
            }
            _ => Ok(shape),
        }
    }

    pub fn remarks(&self, sheet: &Sheet, data: &[&SheetRow]) -> Vec<Remark> {
        let mut remarks = Vec::from_iter(self.preamble(sheet));
        let mut add = |topic, row: &SheetRow| remarks.push(Remark::new(topic, row.line, row.text));
        if let Some(header) = self.header {
            let row = &sheet.rows[header.at];
            if self.heading_is_number {
                add(Topic::NumberAsHeading, row);
            }
            match (header.lining, sheet.typical_below(header.at)) {
                (Some(lining), _) if lining.has_row_names => add(Topic::RowNames, row),
                (None, Some(typical)) if sheet.delimiter == Delimiter::Spaces => {
                    add(
                        Topic::HeaderWidth { row: Box::new(Seen::at(typical.line, typical.text)) },
                        row,
                    );
                }
                _ => {}
            }
        }
        if let Some(first) = data.first().filter(|_| sheet.range_start.is_none()) {
            if self.body.starts_labelled {
                add(Topic::LabelledData, first);
            } else if self.header.is_none() && hints::is_row_of_years(first, self.index) {
                add(Topic::Years, first);
            }
        }
        let is_dated = |row: &&SheetRow| !totals::is_labelled(row, self.index);
        let dated: Vec<&SheetRow> =
            data.iter().copied().skip(self.body.starts_labelled.into()).filter(is_dated).collect();
        remarks.extend(hints::order_of_dates(self.headings(sheet), &dated, self.index));
        remarks
    }

    fn preamble(&self, sheet: &Sheet) -> Option<Remark> {
        let header_at = self.header.map(|header| header.at);
        let skipped =
            (0..self.body.start).filter(|&at| Some(at) != header_at && sheet.range_start.is_none());
        let last = skipped.clone().next_back()?;
        let topic = Topic::Preamble {
            is_above_header: Some(last) < header_at,
            has_numbers: self.body.skips_numbers,
        };
        let seen = Seen {
            count: skipped.count() as u64,
            ..Seen::at(sheet.rows[last].line, sheet.rows[last].text)
        };
        Some(Remark { topic, seen })
    }

    pub fn prints(&self, sheet: &Sheet, gaps: &Gaps) -> HeaderPrints {
        let Some(main) = self.headings(sheet).filter(|_| sheet.range_start.is_none()) else {
            return HeaderPrints::default();
        };
        let cells = main.headings().count();
        let from =
            self.header.map_or(self.body.start.saturating_sub(MAX_HEADER_ROWS), |header| header.at);
        let is_headings = |row: &&SheetRow| {
            let is_data =
                row.is_keyed || row.cell(self.index).is_some_and(|cell| gaps.has_text(cell));
            row.headings().count() == cells
                && (!is_data || (self.header.is_some() && row.line == main.line))
        };
        let rows =
            sheet.rows[from..self.body.start].iter().filter(is_headings).take(MAX_HEADER_ROWS);
        let has_number = |row: &SheetRow| row.headings().any(|cell| starts_as_number(cell.bytes));
        HeaderPrints {
            cells,
            has_numbers: rows.clone().any(has_number),
            prints: rows.map(|row| Print::of(row)).collect(),
        }
    }
}

fn no_such_name(sample: &Sample, sheet: &Sheet, name: &str) -> Fault {
    let row = header::likeliest(sheet);
    let names = row.into_iter().flat_map(|row| row.headings()).map(|cell| cell.bytes);
    header::no_such_name(name, row.map_or(0, |row| row.line), names, sample.extent == Extent::Cut)
}
