//! Takes the sample and one delimiter, and measures how well the rows fit it. `dialect` compares
//! the results. The header and the data are only roughly located here.

use super::sheet::{SampleText, Sheet, SheetRow, are_mostly_keyed, commonest, is_annotation};
use crate::cli::table::dates::is_date_or_time;
use crate::cli::table::field::{Field, Filter};
use crate::cli::table::findings::Seen;
use crate::cli::table::number::{is_number, split_unit, without_unit};
use crate::cli::table::options::{Column, Delimiter, Mark, Options, Where};
use crate::cli::table::row::Row;
use crate::cli::table::text::Excerpt;

/// Where the wanted name is found as a whole cell. Later variants are better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameFound {
    Nowhere,
    InSomeRow,
    AboveNumbers,
}

/// How well one delimiter fits the sample.
pub struct Trial<'a> {
    pub delimiter: Delimiter,
    pub name_found: NameFound,
    /// Some row passes `--where`.
    pub has_match: bool,
    /// The rows have the wanted heading, or enough cells for the wanted number.
    pub has_column: bool,
    /// How many rows below the header have a digit.
    pub digit_rows: usize,
    /// How many of those it splits, whatever their cells hold.
    pub split_rows: usize,
    /// How many of the split rows have a cell that is a number. These are the data rows.
    pub data_rows: usize,
    /// Most rows with a digit are data rows, or it splits the header that has the name.
    pub fits: bool,
    /// The commonest width of the data rows.
    pub width: usize,
    /// How many of their cells are numbers.
    pub numbers: usize,
    /// The digits in their numbers and dates. A wrong delimiter leaves digits in other cells.
    pub digits: usize,
    /// In most rows with a number, every digit is in a number or a date.
    pub reads_every_digit: bool,
    /// How many data rows have only commas that could lie inside numbers, and how many of those
    /// have a point too.
    pub comma_in_number_rows: usize,
    pub comma_and_point_rows: usize,
    /// Every row with a digit is one number and the same unit.
    pub is_one_unit: bool,
    /// If it splits all rows below the titles alike: the wanted cell of the last, and whether that is a value.
    pub wanted_cell: Option<(Excerpt, bool)>,
    pub header: Option<HeaderShape<'a>>,
    /// A data row, for messages.
    pub example: Seen,
}

pub struct HeaderShape<'a> {
    pub row: Row<'a>,
    pub width: usize,
    /// It has ", ", as a title has, and the data does not.
    pub reads_as_prose: bool,
    pub has_number: bool,
}

/// The rows by which a delimiter is judged.
struct JudgedRows<'a> {
    sheet: &'a Sheet<'a>,
    /// The rows with a digit below the header, without comments.
    digit_rows: Vec<&'a SheetRow<'a>>,
    data: Vec<&'a SheetRow<'a>>,
    /// How many rows above the data are titles with a number, such as `Sales 2024`, and the line of
    /// the last.
    titles: usize,
    last_title: u64,
    is_one_unit: bool,
    /// The delimiter is a character, and at most one row that starts with a digit lacks it.
    splits_all: bool,
    mark: Option<Mark>,
}

impl<'a> JudgedRows<'a> {
    fn new(sheet: &'a Sheet, from: usize, mark: Option<Mark>) -> Self {
        let rows = sheet.rows[from..].iter();
        let digit_rows: Vec<_> =
            rows.filter(|row| !is_annotation(row) && digits(row.text) > 0).collect();
        let units = digit_rows.iter().skip_while(|row| !row.has_number);
        let mut units = units.map(|row| row.cell(0).and_then(split_unit).map(|(_, unit)| unit));
        let is_one_unit = sheet.delimiter == Delimiter::None
            && units.next().flatten().is_some_and(|first| units.all(|unit| unit == Some(first)));
        let mut whole =
            digit_rows.iter().filter(|row| digits(&row.text[..1]) > 0 && !is_split(row));
        let splits_all = matches!(sheet.delimiter, Delimiter::Char(_)) && whole.nth(1).is_none();
        let mut judged = Self {
            sheet,
            digit_rows,
            data: Vec::new(),
            titles: 0,
            last_title: 0,
            is_one_unit,
            splits_all,
            mark,
        };
        judged.data = judged
            .digit_rows
            .iter()
            .copied()
            .filter(|row| is_split(row) && judged.has_number(row))
            .collect();
        if are_mostly_keyed(judged.data.iter().copied()) {
            judged.titles = judged.data.iter().take_while(|row| row.starts_with_text()).count();
            judged.last_title =
                judged.data.drain(..judged.titles).next_back().map_or(0, |row| row.line);
        }
        judged
    }

    /// Sentences have numbers with units too, so those count only if the delimiter leaves no row of
    /// data whole, or if every row is one number with the same unit.
    fn is_number(&self, cell: &[u8]) -> bool {
        is_plausible_number(
            if self.is_one_unit || self.splits_all { without_unit(cell) } else { cell },
            self.mark,
        ) || self.sheet.is_time_value(cell)
    }

    fn has_number(&self, row: &SheetRow) -> bool {
        row.has_number && row.cells().any(|cell| self.is_number(cell))
    }

    fn digits_read(&self, row: &SheetRow) -> usize {
        let is_read = |cell: &&[u8]| self.is_number(cell) || is_date_or_time(cell);
        row.cells().filter(is_read).map(digits).sum()
    }

    /// Whether most rows with a digit are data rows. Rows above the data do not count, unless the
    /// data is short enough to be a footer and they look just as much like data.
    fn data_prevails(&self) -> bool {
        let Some(first) = self.data.first() else { return false };
        let above =
            &self.digit_rows[..self.digit_rows.partition_point(|row| row.line < first.line)];
        let starts_with_word = |row: &&SheetRow| {
            row.text.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
        };
        let is_table = matches!(first.delimiter, Delimiter::Char(_))
            && (first.is_keyed || first.width.cells > 2);
        let is_preamble =
            self.titles + self.data.len() > 2 || (is_table && above.iter().all(starts_with_word));
        2 * self.data.len()
            > self.digit_rows.len() - if is_preamble { above.len() } else { self.titles }
    }
}

impl<'a> Trial<'a> {
    pub fn new(sample: &'a SampleText, delimiter: Delimiter, options: &Options) -> Self {
        let mut sheet = Sheet::new(sample, delimiter);
        let filter = |wanted: &Where| {
            let column = match &wanted.column {
                Column::Index(index) => *index,
                Column::Name(name) => locate(&sheet, name)?.2,
            };
            Some(Filter::new(Field::cell(column), &wanted.text))
        };
        let filters: Option<Vec<Filter>> = options.filters.iter().map(filter).collect();
        let has_match = filters.is_some_and(|it| sheet.apply_filters(&it, options));
        let located = options.column.name().and_then(|name| locate(&sheet, name));
        let (name_found, named) =
            located.map_or((NameFound::Nowhere, None), |it| (it.0, Some(it.1)));
        let from = sheet.range_start.or(named.map(|at| at + 1)).unwrap_or(0);
        let judged = JudgedRows::new(&sheet, from, options.mark);
        let (rows, data) = (&sheet.rows, &judged.data);
        let width = commonest(data.iter().map(|row| row.width.cells), 0);
        let example = data.iter().find(|row| row.width.cells == width);

        // Any other row with a number ends the titles, even if it lacks the delimiter.
        let ends_titles = |row: &SheetRow| {
            row.line > judged.last_title && row.width.cells <= width && judged.has_number(row)
        };
        let above_data =
            || sheet.range_start.or_else(|| rows.iter().position(ends_titles))?.checked_sub(1);
        let header = named.or_else(above_data).map(|at| &rows[at]);
        let has_spaced_comma = |row: &SheetRow| row.text.windows(2).any(|pair| pair == b", ");

        let read: Vec<usize> = data.iter().map(|row| judged.digits_read(row)).collect();
        let wholly_read =
            data.iter().zip(&read).filter(|&(row, &read)| read == digits(row.text)).count();
        let comma_in_number: Vec<_> =
            data.iter().filter(|row| commas_lie_in_numbers(row.text, options.mark)).collect();
        let cells = data.iter().flat_map(|row| row.cells());
        let split: Vec<_> = judged.digit_rows.iter().skip_while(|row| !is_split(row)).collect();
        let are_alike = judged.splits_all
            && 2 * split.len() > judged.digit_rows.len()
            && split.iter().all(|row| row.width.cells == split[0].width.cells);
        let column = if let Column::Index(index) = options.column {
            Some(index)
        } else {
            located.map(|it| it.2)
        };
        let wanted_cell = split.last().filter(|_| are_alike).and_then(|row| row.cell(column?));
        Self {
            delimiter,
            name_found,
            has_match,
            has_column: named.is_some()
                || matches!(options.column, Column::Index(index) if index < width),
            digit_rows: judged.digit_rows.len(),
            split_rows: judged.digit_rows.iter().filter(|row| is_split(row)).count(),
            data_rows: data.len(),
            fits: judged.data_prevails()
                || named.is_some_and(|at| rows[at].headings().nth(1).is_some()),
            width,
            numbers: cells
                .filter(|cell| {
                    is_plausible_number(without_unit(cell), options.mark)
                        || sheet.is_time_value(cell)
                })
                .count(),
            digits: read.iter().sum(),
            reads_every_digit: 2 * wholly_read > data.len(),
            comma_in_number_rows: comma_in_number.len(),
            comma_and_point_rows: comma_in_number
                .iter()
                .filter(|row| row.text.contains(&b'.'))
                .count(),
            is_one_unit: judged.is_one_unit,
            wanted_cell: wanted_cell.map(|cell| (Excerpt::of(cell), sheet.is_value(cell))),
            header: header.map(|header| HeaderShape {
                row: **header,
                width: header.headings().count(),
                has_number: header.has_number,
                reads_as_prose: has_spaced_comma(header)
                    && !example.is_some_and(|row| has_spaced_comma(row)),
            }),
            example: example.map(|row| Seen::row(row)).unwrap_or_default(),
        }
    }

    /// Whether the header is as wide as the data, and no sentence.
    pub fn header_agrees(&self) -> bool {
        self.header
            .as_ref()
            .is_some_and(|header| header.width == self.width && !header.reads_as_prose)
    }

    /// Whether this delimiter suits the rows better than `named`'s, and splits the very row in which
    /// that one found the name into as many cells as they have.
    pub fn fits_better_than(&self, named: &Self) -> bool {
        let splits = |header: &HeaderShape| {
            Row { delimiter: self.delimiter, ..header.row }.headings().count() == self.width
        };
        self.fits
            && self.width > 1
            && named.header.as_ref().is_some_and(splits)
            && (!named.header_agrees() || self.numbers > named.numbers)
    }

    /// Whether this trial, which is of spaces, beats that of a single character. Titles have spaces
    /// between words and numbers too, so it takes a header that only spaces split correctly.
    pub fn spaces_beat(&self, character: &Self) -> bool {
        self.fits
            && self.header_agrees()
            && self.header.as_ref().is_some_and(|header| !header.has_number)
            && !matches!(character.delimiter, Delimiter::Char(',' | '\t'))
            && !character.header_agrees()
            && !character.reads_every_digit
            && self.digits > character.digits
    }

    /// Of two characters, the one with the greater merit fits better.
    pub fn merit(&self) -> (bool, bool, usize) {
        (self.reads_every_digit, self.header_agrees(), self.digits)
    }

    /// Whether it splits every row alike, and so beats spaces. Commas also stand in sentences, so
    /// those must give a value.
    pub fn splits_alike(&self) -> bool {
        self.wanted_cell
            .as_ref()
            .is_some_and(|&(_, is_value)| is_value || self.delimiter != Delimiter::Char(','))
    }

    /// Whether another character fits as well as this one, and gives another value.
    pub fn is_rivalled_by(&self, other: &Self) -> bool {
        let (Some((own, true)), Some((others, true))) = (&self.wanted_cell, &other.wanted_cell)
        else {
            return false;
        };
        // The comma of `1,5;a` is a decimal mark.
        own != others && !own.bytes().contains(&b',') && self.merit() == other.merit()
    }

    pub fn has_commas_in_numbers(&self) -> bool {
        self.delimiter == Delimiter::Char(',')
            && self.data_rows > 0
            && 2 * self.comma_in_number_rows >= self.data_rows
    }
}

/// The likeliest header with the heading `name`: how it was found, its row, and the heading's column.
fn locate(sheet: &Sheet, name: &str) -> Option<(NameFound, usize, usize)> {
    let places = sheet.places_of(name).map(|(at, place)| {
        // Where spaces separate, units and times may shift the cells, so any number will do.
        let reaches =
            |row: &SheetRow| sheet.delimiter == Delimiter::Spaces || row.width.cells > place;
        // A row that is just `temp (C)` heads one column, which spaces would split.
        let is_split_name = sheet.delimiter == Delimiter::Spaces
            && name.contains(' ')
            && sheet.rows[at].headings().count() == name.split_whitespace().count();
        let is_above_numbers = !is_split_name && sheet.typical_below(at).is_some_and(reaches);
        (if is_above_numbers { NameFound::AboveNumbers } else { NameFound::InSomeRow }, at, place)
    });
    places.max_by_key(|&(name_found, at, _)| {
        let nearness = if sheet.range_start.is_some() { at } else { usize::MAX - at };
        (name_found, sheet.has_heading_per_column(&sheet.rows[at]), nearness)
    })
}

fn digits(text: &[u8]) -> usize {
    text.iter().filter(|byte| byte.is_ascii_digit()).count()
}

/// Whether the delimiter splits the row. One that lies only between pairs of quotes does not.
fn is_split(row: &SheetRow) -> bool {
    let stretches = row.text.split(|&byte| byte == b'"');
    match row.delimiter {
        Delimiter::None => true,
        Delimiter::Char(symbol) if symbol.is_ascii() && stretches.clone().count() % 2 == 1 => {
            stretches.step_by(2).any(|outside| outside.contains(&(symbol as u8)))
        }
        _ => row.width.cells > 1,
    }
}

/// `5,` is a number, but far more often a number and a delimiter.
fn is_plausible_number(cell: &[u8], mark: Option<Mark>) -> bool {
    !cell.ends_with(b",") && is_number(cell, mark)
}

fn commas_lie_in_numbers(text: &[u8], mark: Option<Mark>) -> bool {
    let is_quantity = |word| is_plausible_number(without_unit(word), mark);
    let mut words = text.split(u8::is_ascii_whitespace).filter(|word| word.contains(&b','));
    is_quantity(text.trim_ascii()) || words.all(is_quantity)
}
