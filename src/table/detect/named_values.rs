//! The layout of lines like `Temp:20.5,Hum:40`, for a name that no header has.

use super::sheet::{Sheet, SheetRow};
use crate::table::findings::{Cause, Fault};
use crate::table::named::fields;
use crate::table::options::Column;
use crate::table::plan::Field;
use crate::table::text::is_named;

fn has_named_number(row: &SheetRow) -> bool {
    fields(row.text).any(|(_, value)| value.iter().any(u8::is_ascii_digit))
}

/// The rows from the first named value on, if most of those with a digit have one. Named values
/// above a table are its metadata.
fn rows<'a>(sheet: &'a Sheet) -> Option<Vec<&'a SheetRow<'a>>> {
    let rows = sheet.rows[sheet.range_start.unwrap_or(0)..].iter();
    let rows =
        rows.filter(|row| !row.starts_with_hash() && row.text.iter().any(u8::is_ascii_digit));
    let rows: Vec<&SheetRow> = rows.skip_while(|row| !has_named_number(row)).collect();
    let named = rows.iter().filter(|row| has_named_number(row)).count();
    let table_follows =
        rows.len() > named + 1 && !rows[named..].iter().any(|row| has_named_number(row));
    (named > 0 && 2 * named >= rows.len() && !table_follows).then_some(rows)
}

pub fn have(sheet: &Sheet, name: &str) -> bool {
    rows(sheet).is_some_and(|rows| {
        rows.iter().any(|row| fields(row.text).any(|(found, _)| is_named(found, name)))
    })
}

/// The line of the first named values, and the names that the sample has.
pub fn names<'a>(sheet: &'a Sheet) -> Option<(u64, Vec<&'a [u8]>)> {
    let rows = rows(sheet)?;
    let mut seen = std::collections::BTreeSet::new();
    let names = rows.iter().flat_map(|row| fields(row.text)).map(|(name, _)| name);
    Some((rows[0].line, names.filter(|name| seen.insert(*name)).take(100).collect()))
}

pub fn field(column: &Column) -> Result<Field, Fault> {
    let name = column.name().ok_or_else(|| Fault::new(0, b"", Cause::NumberForNamedValue))?;
    Ok(Field::Named(name.into()))
}
