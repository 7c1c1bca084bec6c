//! Takes a sheet and the options, and gives the wanted column, its header and where its data starts.

use super::alignment::Alignment;
use super::body::{self, Body};
use super::header::{self, Header, MAX_BETWEEN};
use super::sheet::{Extent, Sheet, SheetRow, is_annotation};
use crate::cli::table::cells::Width;
use crate::cli::table::field::Field;
use crate::cli::table::findings::{Cause, Fault, Seen};
use crate::cli::table::gaps::Gaps;
use crate::cli::table::header_rows::HeaderRows;
use crate::cli::table::number::is_number;
use crate::cli::table::options::{Column, Delimiter};
use crate::cli::table::shape::Shape;

/// The wanted column, and where its header and its data are.
pub struct ValueColumn {
    /// Counted from 0.
    pub index: usize,
    pub body: Body,
    /// Only if the column was found by its heading.
    pub header: Option<Header>,
}

impl ValueColumn {
    /// Without `has_match`, `--where` drops every row of the sheet, so none needs a number.
    pub fn find(
        sheet: &Sheet,
        column: &Column,
        gaps: &Gaps,
        has_match: bool,
    ) -> Result<Self, Fault> {
        match column {
            _ if sheet.rows.is_empty() && sheet.is_whole() => Ok(Self::starting_at(0, 0)),
            Column::Index(index) => Self::by_number(sheet, *index, gaps, has_match),
            Column::Name(name) => match header::of_values(sheet, name, gaps) {
                Some(header) => Self::below(sheet, header, name, gaps),
                None => Err(no_such_name(sheet, name)),
            },
        }
    }

    fn starting_at(index: usize, start: usize) -> Self {
        Self { index, body: Body::at(start), header: None }
    }

    fn below(sheet: &Sheet, header: Header, name: &str, gaps: &Gaps) -> Result<Self, Fault> {
        // This refuses a name that two headings match equally well.
        header.find(sheet, name)?;
        refuse_shifted(sheet, &header)?;
        let body = body::find(sheet, header.column(), Some(header.at), gaps);
        let body = body.filter(|_| header.is_above_numbers || sheet.range_start.is_some());
        let body = body.unwrap_or(Body::at(header.at + 1));
        Ok(Self { index: header.column(), body, header: Some(header) })
    }

    fn by_number(sheet: &Sheet, index: usize, gaps: &Gaps, has_match: bool) -> Result<Self, Fault> {
        let (rows, has_cell) = (&sheet.rows, |row: &SheetRow| row.width.cells > index);
        // A number that no row has cells for, such as 2023, may be a heading.
        let name = (index + 1).to_string();
        if !rows.iter().any(has_cell)
            && let Some(header) = header::of_values(sheet, &name, gaps)
            && Some(header.at) == rows.iter().position(|row| sheet.has_heading_per_column(row))
        {
            return Self::below(sheet, header, &name, gaps);
        }
        if let Some(body) = body::find(sheet, index, None, gaps)
            && rows[body.start..].iter().any(has_cell)
        {
            return Ok(Self { index, body, header: None });
        }
        // The column has no number. Scanning can say what its cells are instead.
        let is_data = |row: &SheetRow| {
            let fits = |cell| row.has_number || row.is_keyed || gaps.has_text(cell);
            !row.starts_with_hash() && row.cell(index).is_some_and(fits)
        };
        let from = sheet.first_in_range();
        let is_header_alone = rows[from..].len() <= usize::from(sheet.range_start.is_none())
            && sheet.numbered.is_empty();
        let start = match rows[from..].iter().position(is_data) {
            Some(start) => from + start,
            None if !has_match => from,
            None if is_header_alone && sheet.is_whole() => rows.len(),
            None => {
                let shown = rows.iter().rfind(|row| row.width.cells == sheet.width).or(rows.last());
                let (line, text, cells) =
                    shown.map_or((0, &[][..], 0), |row| (row.line, row.text, row.width.cells));
                return Err(Fault::new(line, text, Cause::NoNumber { column: index, cells }));
            }
        };
        Ok(Self::starting_at(index, start))
    }

    /// Finds the column of `--label`.
    pub fn label(&self, sheet: &Sheet, label: &Column) -> Result<Field, Fault> {
        match (label, sheet.rows.iter().max_by_key(|row| row.width.cells)) {
            (Column::Name(name), _) => {
                let above = || header::of_text(sheet, name).filter(|it| it.at < self.body.start);
                field_in(sheet, self.header.clone().or_else(above), name)
            }
            (&Column::Index(column), Some(widest)) if widest.width.cells <= column => {
                let cause = Cause::NoLabel { column, cells: widest.width.cells };
                Err(Fault::new(widest.line, widest.text, cause))
            }
            (&Column::Index(index), _) => Ok(Field::cell(index)),
        }
    }

    /// The header. For a column given by number, it is the row above the data that looks like one.
    pub fn header_row<'a>(&self, sheet: &'a Sheet) -> Option<&'a SheetRow<'a>> {
        let named = self.header.as_ref().map(|header| &sheet.rows[header.at]);
        let is_as_wide = |row: &&SheetRow| !row.is_keyed && sheet.has_heading_per_column(row);
        let just_above = sheet.rows[..self.body.start].last().filter(is_as_wide);
        named.or_else(|| header::likeliest(sheet, self.body.start)).or(just_above)
    }

    /// The shape of the rows, or a fault if most of them are wider than the header.
    pub fn shape(&self, sheet: &Sheet, data: &[&SheetRow], skip_bad: bool) -> Result<Shape, Fault> {
        let above = sheet.rows[..self.body.start].last().filter(|row| !row.is_surely_comment());
        let row = self.header.as_ref().map(|header| &sheet.rows[header.at]).or(above);
        let alignment = self.header.as_ref().and_then(|header| header.alignment);
        let headings = match (row, data) {
            (_, [_, ..]) if alignment.unwrap_or_default() != Alignment::default() => {
                body::usual_width(data, Width::default())
            }
            (row, _) => row.map(|row| row.headings().width()).unwrap_or_default(),
        };
        // Rows that will be found bad must not set the usual width.
        let is_keyed = data.iter().take_while(|row| row.is_keyed).count() > 2;
        let is_sound = |row: &&SheetRow| {
            let fills_unnamed = self.header.is_some()
                && headings.filled < headings.cells
                && (row.width.cells > headings.cells && row.width.filled > headings.filled);
            !(fills_unnamed || (skip_bad && is_keyed && row.starts_with_text()))
        };
        let mut rows: Vec<&SheetRow> = data.iter().copied().filter(is_sound).collect();
        if data.is_empty() && self.header.is_none() {
            rows.extend(sheet.rows.get(self.body.start));
        }
        let shape = body::shape(&rows, self.index, headings, self.header.is_some());
        let some_fit = skip_bad && data.iter().any(|row| row.width.filled <= shape.most);
        if shape.usual.filled > shape.most
            && sheet.delimiter != Delimiter::Spaces
            && !some_fit
            && let Some(header) = row
            && let Some(row) = data.iter().find(|row| row.width.filled == shape.usual.filled)
        {
            let row = Box::new(Seen::row(row));
            let cause = Cause::MisalignedHeader { row, likely_column: None };
            return Err(Fault::new(header.line, header.text, cause));
        }
        Ok(shape)
    }

    /// What scanning needs to know the header, and the rows next to it, when they come again.
    pub fn header_rows(&self, sheet: &Sheet, gaps: &Gaps) -> HeaderRows {
        let named = self.header.as_ref();
        let from =
            named.map_or(self.body.start, |header| header.at).saturating_sub(MAX_BETWEEN + 1);
        let is_data = |row: &SheetRow| {
            let is_value = |cell| gaps.has_text(cell) || is_number(cell, None);
            row.is_keyed || row.cell(self.index).is_some_and(is_value)
        };
        let rows = (from..self.body.start).take(2 * (MAX_BETWEEN + 1));
        let rows = rows
            .filter(|&at| !is_data(&sheet.rows[at]) || named.is_some_and(|header| header.at == at));
        let rows: Vec<_> = rows.map(|at| &*sheet.rows[at]).collect();
        let main = self.header_row(sheet).filter(|row| named.is_some() || !is_data(row));
        let place = named.map_or(self.index, |header| header.heading.place);
        HeaderRows::new(&rows, main.map(|row| &**row), place, gaps)
    }
}

/// A column that may hold anything, by its heading in any row.
pub fn of_text(sheet: &Sheet, name: &str) -> Result<Field, Fault> {
    field_in(sheet, header::of_text(sheet, name), name)
}

fn field_in(sheet: &Sheet, header: Option<Header>, name: &str) -> Result<Field, Fault> {
    match header.map(|header| header.find(sheet, name)).transpose()?.flatten() {
        Some(heading) => Ok(heading.field()),
        None if sheet.rows.is_empty() => Ok(Field::cell(0)),
        None => Err(no_such_name(sheet, name)),
    }
}

/// Tools such as `iostat` and `free` put a label like `Mem:` before the header only, or before the
/// rows only. Each heading then stands above its neighbour's cell.
fn refuse_shifted(sheet: &Sheet, header: &Header) -> Result<(), Fault> {
    let is_misaligned = header.alignment.is_none() && sheet.delimiter == Delimiter::Spaces;
    let Some(row) = sheet.typical_below(header.at).filter(|_| is_misaligned) else { return Ok(()) };
    let headings = &sheet.rows[header.at];
    let has_label = |row: &SheetRow| !row.is_keyed && matches!(row.cell(0), Some([.., b':']));
    let likely_column = match (has_label(headings), has_label(row)) {
        (true, false) => header.column().checked_sub(1),
        (false, true) => Some(header.column() + 1),
        _ => return Ok(()),
    };
    let row = Box::new(Seen::row(row));
    Err(Fault::new(headings.line, headings.text, Cause::MisalignedHeader { row, likely_column }))
}

fn no_such_name(sheet: &Sheet, name: &str) -> Fault {
    let data = sheet.numbered.iter().copied().find(|&at| sheet.rows[at].width.cells == sheet.width);
    let end = data.unwrap_or(sheet.rows.len().min(1));
    let above = sheet.rows[..end].last().filter(|row| !is_annotation(row));
    let row =
        header::likeliest(sheet, end).or(above).or(sheet.rows.get(end)).or(sheet.rows.first());
    let names = row.into_iter().flat_map(|row| row.headings());
    header::no_such_name(name, row.map_or(0, |row| row.line), names, sheet.extent == Extent::Cut)
}
