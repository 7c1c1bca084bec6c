//! Takes a sheet and the options, and gives the wanted column, its header and where its data starts.

use itertools::Itertools;

use super::body::{self, Body};
use super::header::{self, Header, MAX_BETWEEN};
use super::sheet::{Sheet, SheetRow};
use crate::cli::table::field::Field;
use crate::cli::table::findings::{Cause, Fault, Seen};
use crate::cli::table::header_rows::HeaderRows;
use crate::cli::table::number::is_number;
use crate::cli::table::options::{Column, Delimiter};

/// The wanted column, and where its header and its data are.
#[derive(Default)]
pub struct ValueColumn {
    /// Counted from 0.
    pub index: usize,
    pub body: Body,
    /// Only if the column was found by its heading.
    pub header: Option<Header>,
}

impl ValueColumn {
    /// Without `has_match`, `--where` drops every row of the sheet, so none needs a number.
    pub fn find(sheet: &Sheet, has_match: bool) -> Result<Self, Fault> {
        match &sheet.sample.options.column {
            _ if sheet.rows.is_empty() && sheet.is_whole() => Ok(Self::default()),
            Column::Index(index) => Self::by_number(sheet, *index, has_match),
            Column::Name(name) => {
                let header = header::of_values(sheet, name);
                Self::below(sheet, header.ok_or_else(|| no_such_name(sheet, name))?, name)
            }
        }
    }

    fn below(sheet: &Sheet, header: Header, name: &str) -> Result<Self, Fault> {
        // This refuses a name that two headings match equally well.
        header.find(sheet, name)?;
        refuse_shifted(sheet, &header)?;
        let body = body::find(sheet, header.column(), Some(header.at));
        let body = body.filter(|_| header.is_above_numbers || sheet.range_start.is_some());
        let body = body.unwrap_or(Body::at(header.at + 1));
        Ok(Self { index: header.column(), body, header: Some(header) })
    }

    fn by_number(sheet: &Sheet, index: usize, has_match: bool) -> Result<Self, Fault> {
        let (rows, has_cell) = (&sheet.rows, |row: &SheetRow| row.width.cells > index);
        // A number that no row has cells for, such as 2023, may be a heading.
        let name = (index + 1).to_string();
        if !rows.iter().any(has_cell)
            && let Some(header) = header::of_values(sheet, &name)
            && Some(header.at) == rows.iter().position(|row| sheet.has_heading_per_column(row))
        {
            return Self::below(sheet, header, &name);
        }
        let body =
            body::find(sheet, index, None).filter(|it| rows[it.start..].iter().any(has_cell));
        // If the column has no number, scanning can say what its cells are instead.
        let is_data = |&at: &usize| {
            let fits =
                |cell| rows[at].has_number || rows[at].is_keyed || sheet.sample.gaps.has_text(cell);
            !rows[at].starts_with_hash() && rows[at].cell(index).is_some_and(fits)
        };
        let from = sheet.first_in_range();
        let is_header_alone = rows[from..].len() <= usize::from(sheet.range_start.is_none())
            && (sheet.numbered.is_empty() && sheet.is_whole());
        let without_data =
            if has_match { is_header_alone.then_some(rows.len()) } else { Some(from) };
        let body = body.or_else(|| (from..rows.len()).find(is_data).or(without_data).map(Body::at));
        let shown = rows.iter().rfind(|row| row.width.cells == sheet.width).or(rows.last());
        let (line, text, cells) =
            shown.map_or((0, &[][..], 0), |it| (it.line, it.text, it.width.cells));
        let body =
            body.ok_or_else(|| Fault::new(line, text, Cause::NoNumber { column: index, cells }))?;
        Ok(Self { index, body, header: None })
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

    /// What scanning needs to know the header, and the rows next to it, when they come again.
    pub fn header_rows(&self, sheet: &Sheet) -> HeaderRows {
        let (named, gaps) = (self.header.as_ref(), sheet.sample.gaps);
        let named_line = named.map(|header| sheet.rows[header.at].line);
        let may_be_header = |row: &&SheetRow| {
            let is_value = |cell| gaps.has_text(cell) || is_number(cell, None);
            Some(row.line) == named_line
                || !(row.is_keyed || row.cell(self.index).is_some_and(is_value))
        };
        let from = named.map_or(self.body.start, |it| it.at).saturating_sub(MAX_BETWEEN + 1);
        let near = sheet.rows[from..self.body.start].iter().take(2 * (MAX_BETWEEN + 1));
        let near = near.filter(may_be_header).map(|row| &**row).collect_vec();
        let main = self.header_row(sheet).filter(may_be_header).map(|row| &**row);
        HeaderRows::new(&near, main, named.map_or(self.index, |it| it.heading.place), gaps)
    }
}

/// A column that may hold anything, by its number or by its heading in any row.
pub fn of_text(sheet: &Sheet, column: &Column) -> Result<Field, Fault> {
    match column {
        Column::Index(index) => Ok(Field::cell(*index)),
        Column::Name(name) => field_in(sheet, header::of_text(sheet, name), name),
    }
}

fn field_in(sheet: &Sheet, header: Option<Header>, name: &str) -> Result<Field, Fault> {
    match header.map(|header| header.find(sheet, name)).transpose()?.flatten() {
        Some(heading) => Ok(Field::Cells { index: heading.cells.start, len: heading.cells.len() }),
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
    let above = sheet.rows[..end].last().filter(|row| !row.is_annotation());
    let row =
        header::likeliest(sheet, end).or(above).or(sheet.rows.get(end)).or(sheet.rows.first());
    let names = row.into_iter().flat_map(|row| row.headings());
    header::no_such_name(name, row.map_or(0, |row| row.line), names, sheet.sample.is_cut)
}
