//! The errors and notes that reading a table gives, as data. The command words them.

use super::number::Precision;
use super::options::{Delimiter, Mark};
use super::row::Row;
use super::text::Excerpt;

/// An error that ends the run. `line` is 0 if no line is to blame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: u64,
    /// The cell or row at fault, or the name that was asked for.
    pub text: Excerpt,
    pub cause: Cause,
}

impl Fault {
    pub(super) fn new(line: u64, text: &[u8], cause: Cause) -> Self {
        Self { line, text: Excerpt::of(text), cause }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A row that `--skip-bad` would skip.
    BadRow(Flaw, Box<Clues>),
    RowTooLong,
    OpenQuote,
    /// The value does not fit with this many decimals.
    TooLarge(Precision, u32),
    /// The row is another table's header. The data so far lies on `lines_above`.
    OtherTable {
        lines_above: Option<[u64; 2]>,
    },
    /// The cell does not fit this decimal mark, which other cells have shown.
    OtherMark(Mark),
    /// As in `7,870`, a comma could be the decimal mark or separate thousands.
    UnclearMark,
    /// A comma, or a space, could separate columns or belong to a number.
    UnclearComma,
    UnclearSpace,
    /// Both split every row alike, and give different values.
    TwoDelimiters([Delimiter; 2]),
    NoSuchName(Box<Names>),
    /// These columns, with these headings, match the name equally well.
    AmbiguousName(Box<[(usize, Excerpt)]>),
    /// Two JSON keys of one row match the name equally well.
    TwoPaths(Box<[Excerpt; 2]>),
    NoNumber {
        column: usize,
        cells: usize,
    },
    NoLabel {
        column: usize,
        cells: usize,
    },
    /// The text is a header that does not line up with `row`.
    MisalignedHeader {
        row: Box<Seen>,
        likely_column: Option<usize>,
    },
    /// The sample ran out before any data.
    LongPreamble,
}

/// The names that there are, when the wanted one is not among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    pub line: u64,
    pub count: usize,
    /// The first of them.
    pub listed: Vec<Excerpt>,
    pub nearest: Option<Excerpt>,
    /// More lines follow those that were searched.
    pub is_sample_cut: bool,
}

/// Facts about a bad row that show which remedies can work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clues {
    /// The cell holds a value, which skipping the row would lose.
    pub is_value: bool,
    /// The column has numbers in other rows. If not, skipping bad rows would leave nothing.
    pub has_numbers: bool,
    /// The cell is a word in a row that otherwise holds data.
    pub may_be_gap: bool,
    /// The row looks like a sentence or a header, so the table may have ended.
    pub may_follow_table: bool,
    /// The first and the last line of the data so far.
    pub lines_above: Option<[u64; 2]>,
    /// Another column in which this row has a number.
    pub numeric_column: Option<usize>,
}

/// What makes a row bad. Columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    TooShort {
        column: usize,
    },
    TooWide {
        width: usize,
    },
    CutOff,
    /// It has another width, and its numbers stand in other columns.
    Shifted,
    StrayQuote,
    /// A total or a sentence, among rows that start with a number or a date.
    UnlikeData,
    NotANumber,
    NeedsOtherMark,
    DateOrTime,
    /// In a column of ISO 8601 times: another spelling, or a day or time that does not exist.
    NotATime,
    OtherUnit,
    OtherZone,
    /// Another currency or percent sign than the column's.
    OtherSymbol,
    HugeExponent,
    NamedTwice,
    /// It is a line of a JSON object that spans lines, so its depth is unknown.
    SpreadJson,
    /// Other words stand before the name than in the first rows.
    OtherName,
    /// A named value such as `1,200`.
    UnclearValue,
}

/// How often something was met, and where first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    pub count: u64,
    pub line: u64,
    pub text: Excerpt,
}

impl Seen {
    pub fn at(line: u64, text: &[u8]) -> Self {
        Self { count: 1, line, text: Excerpt::of(text) }
    }

    pub(super) fn row(row: &Row) -> Self {
        Self::at(row.line, row.text)
    }
}

/// What was read: shown by `--explain`, and with every note about the header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// `None` for named values.
    pub column: Option<usize>,
    pub heading: Option<Excerpt>,
    pub delimiter: Delimiter,
    pub first_value: Option<Seen>,
}

/// What is unusual about the header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HeaderQuirk {
    /// The number given to `--column` was taken as a heading.
    NumberAsHeading,
    /// The name matches the heading only without its unit or brackets.
    WithoutUnit,
    /// The header is one cell short, because the rows start with names.
    RowNames,
    /// The first row of data starts with text, unlike the others.
    LabelledData,
}

/// A note on what was read or skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub topic: Topic,
    pub seen: Seen,
}

impl Remark {
    pub(super) fn new(topic: Topic, line: u64, text: &[u8]) -> Self {
        Self { topic, seen: Seen::at(line, text) }
    }
}

/// What a remark is about. `notices.rs` of the command has the sentence for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// `seen` counts its rows, and shows the last.
    Preamble {
        is_above_header: bool,
        has_numbers: bool,
    },
    /// The row above the data has settled what a comma or space is.
    CommaInNumber,
    SpaceInNumber,
    SpaceSeparates,
    Header(HeaderQuirk, Box<Source>),
    /// No line has the name by itself, so this one that ends in it is read.
    LongerName,
    /// This name is much like the one that is read.
    OtherName,
    Thousands(Mark),
    Unit,
    /// None of the first rows passes `--where`. The field has these texts there.
    NoMatch(Vec<Excerpt>),
    OtherWidth {
        width: usize,
    },
    Missing,
    Bad(Flaw),
    /// `seen` counts all rows that start with `#`.
    HashRows {
        comments: u64,
    },
    HeaderAgain,
    Dropped,
    Totals,
    Footer,
}
