//! Takes the text of a table's flags, and gives them as values.

use std::str::FromStr;

/// What the user has said about a table. Detection works out a delimiter or mark that is `None`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub column: Column,
    pub label: Option<Column>,
    /// A row is read only if all of these hold.
    pub filters: Vec<Where>,
    pub lines: Option<Lines>,
    pub delimiter: Option<Delimiter>,
    pub mark: Option<Mark>,
    pub decimals: Option<u32>,
    pub missing: Vec<String>,
    pub skip_bad: bool,
    /// A column that holds ISO 8601 times and no numbers is read as Unix seconds.
    pub allows_times: bool,
}

impl Options {
    pub const DEFAULT_DECIMALS: u32 = 6;

    pub fn new(column: Column) -> Self {
        Self { column, ..Self::default() }
    }

    /// Where the data ends at the latest.
    pub(super) fn last_line(&self) -> u64 {
        self.lines.and_then(|lines| lines.last).unwrap_or(u64::MAX)
    }

    /// The headings that a header should have.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let filtered = self.filters.iter().map(|filter| &filter.column);
        [&self.column].into_iter().chain(&self.label).chain(filtered).filter_map(Column::name)
    }
}

#[derive(Clone, Debug)]
pub enum Column {
    Name(String),
    /// Counted from 0.
    Index(usize),
}

impl Default for Column {
    fn default() -> Self {
        Self::Index(0)
    }
}

impl Column {
    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<usize>() {
            Ok(number) => number.checked_sub(1).map(Self::Index).ok_or("columns count from 1"),
            Err(_) if text.trim().is_empty() => Err("give a heading or a number"),
            Err(_) => Ok(Self::Name(text.into())),
        }
    }
}

/// Only rows that have `text` in `column` are read.
#[derive(Clone, Debug)]
pub struct Where {
    pub column: Column,
    pub text: String,
}

impl FromStr for Where {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (column, text) =
            text.split_once('=').ok_or("give a column and a text, as in symbol=ACME")?;
        Ok(Self { column: column.parse()?, text: text.trim().into() })
    }
}

/// The lines that hold the data, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    pub first: u64,
    pub last: Option<u64>,
}

impl FromStr for Lines {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give a range of lines, as in 5-20 or 5-";
        let (first, last) = text.split_once('-').ok_or(FORM)?;
        let first = first.parse().or(Err(FORM))?;
        let last = (!last.is_empty()).then(|| last.parse()).transpose().or(Err(FORM))?;
        match (first, last) {
            (0, _) => Err("lines count from 1"),
            (_, Some(last)) if last < first => Err("the range ends before it starts"),
            _ => Ok(Self { first, last }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Char(char),
    /// Runs of spaces and tabs.
    Spaces,
    /// Each row is one cell.
    None,
}

impl FromStr for Delimiter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.parse()) {
            ("tab" | "\\t", _) => Ok(Self::Char('\t')),
            ("space" | " ", _) => Ok(Self::Spaces),
            ("none", _) => Ok(Self::None),
            (_, Ok('"' | '\r' | '\n')) => Err("quotes and line ends cannot separate columns"),
            (_, Ok(character)) => Ok(Self::Char(character)),
            (_, Err(_)) => Err("give one character, tab, space or none"),
        }
    }
}

/// The decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

impl Mark {
    pub fn symbol(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

impl FromStr for Mark {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "." => Ok(Self::Point),
            "," => Ok(Self::Comma),
            _ => Err("give a point or a comma"),
        }
    }
}
