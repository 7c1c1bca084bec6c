//! Takes the rows that `--where` drops out of a sheet, before any other stage sees them.

use super::header;
use super::lining::Lining;
use super::sheet::Sheet;
use crate::table::findings::Fault;
use crate::table::options::{Column, Options};
use crate::table::plan::{Field, Filter};

/// `None` if there is no filter, or no header has its name.
pub fn resolve(sheet: &Sheet, options: &Options) -> Result<Option<Filter>, Fault> {
    let Some(wanted) = &options.filter else { return Ok(None) };
    let field = match &wanted.column {
        Column::Index(index) => Some(Field::cell(*index)),
        Column::Name(name) => {
            header::of_text(sheet, name).map_or(Ok(None), |header| header.field(sheet, name))?
        }
    };
    Ok(field.map(|field| Filter::new(field, &wanted.text)))
}

/// Says whether any row matches. If none does, all stay, since they alone can show the layout.
pub fn apply(sheet: &mut Sheet, filter: &Filter, options: &Options) -> bool {
    let from = sheet.range_start.unwrap_or(0);
    let Some(first) = (from..sheet.rows.len()).find(|&at| filter.keeps(&sheet.rows[at])) else {
        return false;
    };
    let titles = sheet.range_start.or(sheet.numbered.first().copied()).unwrap_or(0);
    sheet.retain(|at, row| {
        let has_name =
            || options.names().any(|name| !Lining::default().fields(row, None, name).is_empty());
        filter.keeps(row) || (at < first && (at < titles || has_name()))
    });
    true
}
