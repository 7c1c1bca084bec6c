//! Takes the rows that `--where` drops out of a sheet, so that they do not shape the layout.

use super::sheet::{Sheet, SheetRow};
use crate::table::options::Options;
use crate::table::plan::Filter;

/// Says whether any row passes. If none does, all stay, since they alone can show the layout.
pub fn apply(sheet: &mut Sheet, filters: &[Filter], options: &Options) -> bool {
    let passes = |row: &SheetRow| filters.iter().all(|filter| filter.keeps(row));
    let from = sheet.range_start.unwrap_or(0);
    let Some(first) = (from..sheet.rows.len()).find(|&at| passes(&sheet.rows[at])) else {
        return filters.is_empty();
    };
    let titles = sheet.range_start.or(sheet.numbered.first().copied()).unwrap_or(0);
    sheet.retain(|at, row| {
        let has_name = || options.names().any(|name| row.place_of(name).is_some());
        passes(row) || (at < first && (at < titles || has_name()))
    });
    true
}
