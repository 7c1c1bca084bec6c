//! What there is to tell about a table, as data. The binary has the words.

use super::options::Mark;
use super::text::Excerpt;

/// Ends the run. `line` is 0 if no line is to blame.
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
    /// A row that could be skipped. Without `has_numbers`, so would every row be.
    BadRow {
        flaw: Flaw,
        has_numbers: bool,
    },
    RowTooLong,
    OpenQuote,
    TooLarge,
    HeaderReordered,
    /// The cell does not fit the mark that others have shown.
    OtherMark(Mark),
    UnclearMark,
    UnclearComma,
    UnclearSpace,
    /// `names` are those on `names_line`. `is_sample_cut` says that more lines follow the sample.
    NoSuchName {
        names: Box<[Excerpt]>,
        has_more: bool,
        names_line: u64,
        is_sample_cut: bool,
    },
    TwoColumnsNamed([usize; 2]),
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
    /// The text is the header's.
    NarrowHeader {
        row: Box<Seen>,
    },
    /// The sample ran out before any data.
    LongPreamble,
    /// Named values have no column numbers.
    NumberForNamedValue,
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
    StrayQuote,
    /// A word in a row that otherwise holds data may mark a gap. One among words may head another table.
    NotANumber {
        may_be_gap: bool,
        may_be_heading: bool,
    },
    NeedsOtherMark,
    DateOrTime,
    OtherUnit,
    HugeExponent,
    NamedTwice,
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
    pub(super) fn at(line: u64, text: &[u8]) -> Self {
        Self { count: 1, line, text: Excerpt::of(text) }
    }
}

/// A note or a warning.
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
    SpacePartsCells,
    NumberAsHeading,
    RowNames,
    /// No line has the name by itself, so this one that ends in it is read.
    LongerName,
    /// This name is much like the one that is read.
    OtherName,
    HeaderWidth {
        row: Box<Seen>,
    },
    LabelledData,
    Years,
    Thousands(Mark),
    Unit,
    NewestFirst {
        column: usize,
    },
    DatesGoBack {
        column: usize,
    },
    Percentages,
    PointMayGroup,
    Rounded,
    OtherWidth {
        width: usize,
    },
    InnerTotal,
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
    LastIsSum,
    AllPositive,
    OneValue,
}
