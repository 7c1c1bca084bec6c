//! Takes the sample and one delimiter, and measures how well the rows fit it. `dialect` compares
//! the results. The header and the data are only roughly located here.

use itertools::Itertools;

use super::sheet::{Sample, Sheet, SheetRow, are_mostly_keyed, commonest};
use crate::cli::table::dates::is_date_or_time;
use crate::cli::table::field::{Field, Filter};
use crate::cli::table::findings::Seen;
use crate::cli::table::number::{is_number, split_unit, without_unit};
use crate::cli::table::options::{Column, Delimiter};
use crate::cli::table::row::Row;

/// What a delimiter finds of what the user has asked for. The earlier fields weigh more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finds {
    name: bool,
    /// Rows with numbers reach the named column.
    numbers_below_name: bool,
    row_that_passes_where: bool,
}

/// How well one delimiter fits the sample.
pub struct Trial<'a> {
    sample: Sample<'a>,
    pub delimiter: Delimiter,
    pub finds: Finds,
    /// The row that has the wanted name, or else the one above the data.
    pub header: Option<SheetRow<'a>>,
    /// How many rows below the header have a digit, and how many of those it splits.
    pub digit_rows: usize,
    pub split_rows: usize,
    /// The split rows that have a number, and their commonest width.
    pub data: Vec<Row<'a>>,
    pub width: usize,
    /// Most rows with a digit are data, or it splits the header that has the name.
    pub fits: bool,
    /// Numbers with units count. See [`allows_units`].
    pub allows_units: bool,
    /// The wanted cell of the last row, if it splits all rows below the titles alike.
    pub wanted_cell: Option<&'a [u8]>,
}

impl<'a> Trial<'a> {
    pub fn new(sample: Sample<'a>, delimiter: Delimiter) -> Self {
        let mut sheet = Sheet::new(sample, delimiter);
        let column_of = |sheet: &Sheet, column: &Column| match column {
            Column::Index(index) => Some(*index),
            Column::Name(name) => locate(sheet, name).map(|(.., column)| column),
        };
        let filters =
            Filter::all(sample.options, |it| column_of(&sheet, it).map(Field::cell).ok_or(()));
        let row_that_passes_where = filters.is_ok_and(|filters| sheet.apply_filters(&filters));
        let located = sample.options.column.name().and_then(|name| locate(&sheet, name));
        let (named, numbers_below_name) = (located.map(|it| it.1), located.is_some_and(|it| it.0));
        let column = match sample.options.column {
            Column::Index(index) => Some(index),
            Column::Name(_) => located.map(|(.., column)| column),
        };
        let rows = sheet.rows[sheet.range_start.or(named.map(|at| at + 1)).unwrap_or(0)..].iter();
        let rows = rows.filter(|row| !row.is_annotation() && digits(row.text) > 0).collect_vec();

        let allows_units = allows_units(&rows, delimiter);
        let has_number = |row: &SheetRow| {
            row.has_number && row.cells().any(|cell| reads_as_number(cell, sample, allows_units))
        };
        let data = rows.iter().copied().filter(|it| is_split(it) && has_number(it)).collect_vec();
        // Titles may have a number too, as in `Sales 2024`.
        let titles = data.iter().take_while(|row| row.starts_with_text()).count();
        let (titles, data) = data.split_at(if are_mostly_keyed(&data) { titles } else { 0 });
        let width = commonest(data.iter().map(|row| row.width.cells), 0);
        // Any other row with a number ends the titles, even if it lacks the delimiter.
        let last_title = titles.last().map_or(0, |row| row.line);
        let start = sheet
            .rows
            .iter()
            .position(|row| row.line > last_title && row.width.cells <= width && has_number(row));
        let header =
            named.or_else(|| sheet.range_start.or(start)?.checked_sub(1)).map(|at| sheet.rows[at]);

        let split = rows.iter().skip_while(|row| !is_split(row)).collect_vec();
        let are_alike = allows_units
            && 2 * split.len() > rows.len()
            && split.iter().map(|row| row.width.cells).all_equal();
        Self {
            sample,
            delimiter,
            finds: Finds { name: named.is_some(), numbers_below_name, row_that_passes_where },
            header,
            digit_rows: rows.len(),
            split_rows: rows.iter().filter(|row| is_split(row)).count(),
            data: data.iter().map(|row| ***row).collect(),
            width,
            fits: data_prevails(&rows, data, titles.len())
                || named.is_some_and(|at| sheet.rows[at].headings().count() > 1),
            allows_units,
            wanted_cell: split.last().filter(|_| are_alike).and_then(|row| row.cell(column?)),
        }
    }

    pub fn has_name(&self) -> bool {
        self.finds.name
    }

    /// Whether the rows have the wanted heading, or enough cells for the wanted number.
    pub fn has_column(&self) -> bool {
        self.has_name()
            || matches!(self.sample.options.column, Column::Index(at) if at < self.width)
    }

    /// A row of data, for messages.
    pub fn example(&self) -> Seen {
        let example = self.data.iter().find(|row| row.cells().count() == self.width);
        example.map(Seen::row).unwrap_or_default()
    }

    /// How many cells of the data are numbers.
    pub fn numbers(&self) -> usize {
        let cells = self.data.iter().flat_map(Row::cells);
        cells.filter(|cell| reads_as_number(cell, self.sample, true)).count()
    }

    /// How many digits stand in numbers and dates, and whether in most rows all do. A wrong delimiter
    /// leaves digits in other cells.
    pub fn digits_read(&self) -> (usize, bool) {
        let is_read = |cell: &&[u8]| {
            reads_as_number(cell, self.sample, self.allows_units) || is_date_or_time(cell)
        };
        let (mut sum, mut whole_rows) = (0, 0);
        for row in &self.data {
            let read: usize = row.cells().filter(is_read).map(digits).sum();
            sum += read;
            whole_rows += usize::from(read == digits(row.text));
        }
        (sum, 2 * whole_rows > self.data.len())
    }

    /// The rows of data whose commas could all lie inside numbers.
    pub fn with_commas_in_numbers(&self) -> impl Iterator<Item = &Row<'a>> {
        let is_number =
            |word| reads_as_number(word, Sample { times_are_numbers: false, ..self.sample }, true);
        self.data.iter().filter(move |row| {
            let words = row.text.split(u8::is_ascii_whitespace);
            is_number(row.text.trim_ascii()) || words.filter(|it| it.contains(&b',')).all(is_number)
        })
    }

    pub fn header_width(&self) -> Option<usize> {
        self.header.map(|header| header.headings().count())
    }

    /// Whether the header has ", ", as a title has, and the data does not.
    pub fn is_header_prose(&self) -> bool {
        let has_spaced_comma = |row: &Row| row.text.array_windows().contains(b", ");
        self.header.as_deref().is_some_and(has_spaced_comma)
            && !self.data.first().is_some_and(has_spaced_comma)
    }

    /// Whether the header is as wide as the data, and no sentence.
    pub fn header_agrees(&self) -> bool {
        self.header_width() == Some(self.width) && !self.is_header_prose()
    }
}

/// The likeliest header with the heading `name`: whether rows with numbers reach its column, its row,
/// and that column.
fn locate(sheet: &Sheet, name: &str) -> Option<(bool, usize, usize)> {
    let has_spaces = sheet.delimiter == Delimiter::Spaces;
    let places = sheet.places_of(name).map(|(at, place)| {
        // Where spaces separate, units and times may shift the cells, so any number will do.
        let reaches = |row: &SheetRow| has_spaces || row.width.cells > place;
        // A row that is just `temp (C)` heads one column, which spaces would split.
        let is_split_name = (has_spaces && name.contains(' '))
            && sheet.rows[at].headings().count() == name.split_whitespace().count();
        (!is_split_name && sheet.typical_below(at).is_some_and(reaches), at, place)
    });
    places.max_by_key(|&(is_reached, at, _)| {
        let nearness = if sheet.range_start.is_some() { at } else { usize::MAX - at };
        (is_reached, sheet.has_heading_per_column(&sheet.rows[at]), nearness)
    })
}

/// Sentences have numbers with units too. So those count only if a character splits all rows that
/// start with a digit, but for one, or if every row is one number with the same unit.
fn allows_units(rows: &[&SheetRow], delimiter: Delimiter) -> bool {
    match delimiter {
        Delimiter::Spaces => false,
        Delimiter::Char(_) => {
            rows.iter().filter(|row| row.text[0].is_ascii_digit() && !is_split(row)).count() < 2
        }
        Delimiter::None => {
            let rows = rows.iter().skip_while(|row| !row.has_number);
            let mut units = rows.map(|row| Some(split_unit(row.cell(0)?)?.1));
            matches!(units.all_equal_value(), Ok(Some(_)))
        }
    }
}

/// Whether most of `rows` are `data`. Those above the data do not count, unless the data is short
/// enough to be a footer and they look just as much like data.
fn data_prevails(rows: &[&SheetRow], data: &[&SheetRow], titles: usize) -> bool {
    let Some(first) = data.first() else { return false };
    let above = &rows[..rows.partition_point(|row| row.line < first.line)];
    let starts_with_word =
        |row: &&SheetRow| row.text.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic);
    let is_table =
        matches!(first.delimiter, Delimiter::Char(_)) && (first.is_keyed || first.width.cells > 2);
    let is_preamble = titles + data.len() > 2 || (is_table && above.iter().all(starts_with_word));
    2 * data.len() > rows.len() - if is_preamble { above.len() } else { titles }
}

/// `5,` is a number, but far more often a number and a delimiter.
fn reads_as_number(cell: &[u8], sample: Sample, allows_units: bool) -> bool {
    let number = if allows_units { without_unit(cell) } else { cell };
    (!number.ends_with(b",") && is_number(number, sample.options.mark))
        || sample.is_time_value(cell)
}

fn digits(text: &[u8]) -> usize {
    text.iter().filter(|byte| byte.is_ascii_digit()).count()
}

/// Whether the delimiter splits the row. One that lies only between pairs of quotes does not.
fn is_split(row: &SheetRow) -> bool {
    let stretches = row.text.split(|&byte| byte == b'"');
    match row.delimiter {
        Delimiter::None => true,
        Delimiter::Char(symbol) if stretches.clone().count() % 2 == 1 => {
            stretches.step_by(2).any(|outside| outside.contains(&(symbol as u8)))
        }
        _ => row.width.cells > 1,
    }
}
