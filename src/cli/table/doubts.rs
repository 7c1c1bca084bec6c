//! What can make a reading doubtful, as data. The stream's `review` decides what comes of each.

use super::findings::Seen;
use super::number::Precision;
use super::text::Excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub concern: Concern,
    /// The row or cell that raised it.
    pub seen: Seen,
}

impl Doubt {
    pub fn new(concern: Concern, line: u64, text: &[u8]) -> Self {
        Self { concern, seen: Seen::at(line, text) }
    }

    /// For a doubt from a piece whose line 1 is really line `lines_before + 1`.
    pub fn moved(mut self, lines_before: u64) -> Self {
        self.seen.line += lines_before;
        self
    }

    pub fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.concern) == std::mem::discriminant(&other.concern)
    }
}

/// Columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Concern {
    /// The first rows run this way, and `--reverse` says otherwise or is absent.
    NewestFirst,
    OldestFirst,
    /// One column of dates runs forward in the first rows, and another back.
    DatesDisagree,
    /// `--where` could pick one of these series by this column.
    SeveralSeries {
        column: Excerpt,
        names: Vec<Excerpt>,
    },
    /// The date is out of order with this one, which stands above it.
    OutOfOrder(Excerpt),
    /// The date lies before this one, with which that input ends.
    FilesOutOfOrder(usize, Excerpt),
    /// The values are times, and here they change direction.
    TimesTurn,
    /// The values are dates, and the times of day stand in the next column.
    DateBesideTime,
    /// The values are numbers that read as dates, such as 20261130.
    DatesAsNumbers,
    /// The header is a comment with other text below it. Its heading stands above this column.
    Prose(usize),
    /// The header does not line up with `row`. The heading could mean either of `columns`.
    Shifted {
        row: Box<Seen>,
        columns: [usize; 2],
    },
    /// The first row of data is a run of years, or of column numbers.
    NumbersAsHeader,
    /// The last values come from rows that start with text or a blank, unlike the others.
    TextRowsAtEnd,
    LastIsSum,
    /// A total stands among the data. `--skip-bad` may be able to leave it out.
    InnerTotal {
        is_skippable: bool,
    },
    /// The span ends at a row such as `2024 Total,65`.
    Subtotal,
    PointMayGroup,
    /// The word after the value could be a unit or a time zone, and the first rows have this one.
    OtherWord(Excerpt),
    /// The span ends at a common code for a missing value, such as -999.
    Code,
    /// Changes of price are seldom like these.
    AllPositive,
    Percentages,
    OneValue,
    Rounded(Precision),
    RoundedToZero,
    /// The answer is no larger than the error that rounding can cause.
    WithinRounding(Precision),
    /// A saved state's decimals keep fewer than four digits of the values.
    TooFewDigits(Precision),
}
