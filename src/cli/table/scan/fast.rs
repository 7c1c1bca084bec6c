//! The fast path: takes text that starts at a row, runs the steps on a batch of rows, and divides them
//! into values, missing values, rows that `--where` drops, empty lines, and rows that need the rules.
//!
//! When in doubt it leaves a row to the rules, so it cannot change a result.

use super::first_cell::OrdinaryCells;
use super::known_gaps::KnownGaps;
use super::wanted;
use crate::cli::table::cells::unquoted;
use crate::cli::table::field::{Field, Filter};
use crate::cli::table::options::{Delimiter, Mark};
use crate::cli::table::plan::{Numbers, Plan};
use crate::cli::table::row::is_comment_like;
use crate::cli::table::{times, totals};
use crate::kernel::steps::{Affix, Bitmap, Cells, Converter, Index, RowSet, Spelling, Syntax};

pub struct FastPath {
    pub index: Index,
    places: Bitmap,
    cells: Cells,
    pub converter: Converter,
    ordinary_cells: OrdinaryCells,
    gaps: KnownGaps,
}

/// What the rules have seen so far. The first of each kind must go to them, to be noted.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct AlreadySeen {
    pub mark: Option<Mark>,
    pub gap: bool,
    pub rounding: bool,
    pub rounding_to_zero: bool,
    pub other_width: bool,
    pub other_word: bool,
    pub inner_total: bool,
    /// A quoted cell has held a line end, so the index should expect more of those.
    pub line_break: bool,
}

/// A row that is in none of these sets needs the rules.
pub struct Triage {
    pub values: RowSet,
    pub gaps: RowSet,
    pub dropped: RowSet,
    /// Empty lines, which count for nothing.
    pub empty: RowSet,
}

impl FastPath {
    /// `None` if every row of this table needs the rules.
    pub fn new(plan: &Plan) -> Option<Box<Self>> {
        let syntax = match (&plan.value, plan.delimiter) {
            (Field::Named(path), _) => path.syntax,
            (_, Delimiter::Spaces) => Syntax::Spaces,
            (_, Delimiter::None) => Syntax::LINES,
            (_, Delimiter::Char('\0' | '#' | '0'..='9' | '\u{80}'..)) => return None,
            (_, Delimiter::Char(symbol)) => Syntax::Delimited(symbol as u8),
        };
        let is_one_cell = |filter: &Filter| !matches!(filter.field, Field::Cells { len: 2.., .. });
        // The rules take a value such as `R$5 total` for the label of a total.
        let may_be_label = !plan.numbers.symbol.is_empty() && totals::is_label(&plan.numbers.unit);
        (plan.filters.iter().all(is_one_cell) && !may_be_label).then(|| {
            Box::new(Self {
                index: Index::new(syntax),
                places: Bitmap::new(),
                cells: Cells::new(),
                converter: Converter::EMPTY,
                ordinary_cells: OrdinaryCells::new(),
                gaps: KnownGaps::new(plan),
            })
        })
    }

    pub fn triage(&mut self, plan: &Plan, text: &[u8], already_seen: AlreadySeen) -> Triage {
        let Self { index, places, cells, converter, ordinary_cells, gaps } = self;
        index.spans_lines = already_seen.line_break;
        index.build(text);
        let (mut odd, mut unwanted, mut other_width) =
            (index.badly_quoted, RowSet::default(), RowSet::default());
        for filter in &plan.filters {
            let (fail, need_rules) = wanted::unwanted(filter, text, index, places, cells);
            (unwanted, odd) = (unwanted | fail, odd | need_rules);
        }
        let mut has_words = true;
        match plan.value {
            Field::Named(ref path) => {
                let need_rules;
                (need_rules, has_words) = wanted::by_name(path, text, index, places, cells);
                odd = odd | need_rules;
            }
            Field::Cells { index: column, .. } | Field::Words { index: column, .. } => {
                other_width =
                    wanted::by_number(plan, text, index, column, already_seen.other_width, cells);
            }
        }
        if plan.numbers.are_times {
            convert_times(plan, text, cells, converter, &mut odd);
        } else {
            converter.convert(text, cells, &spelling(plan, already_seen.mark));
        }
        let failed = converter.failed;
        let empty = failed.filter(|row| matches!(text[index.row_start(row)], b'\r' | b'\n'));
        // A row of one cell has no other cell to judge.
        let has_other_cells = plan.shape.usual.cells > 1 || already_seen.other_width;
        if plan.value.index().is_some() && (has_other_cells || plan.header.has_numbers) {
            odd = odd | ordinary_cells.odd_rows(plan, text, index, failed & !empty, places);
        }
        let readable = RowSet::below(index.rows()) & !odd & !empty;
        // A dropped row need not have a valid number: any digit in front shows that it is no header.
        let unconverted = (readable & unwanted & failed)
            .filter(|row| text[cells.range(row)].first().is_some_and(u8::is_ascii_digit));
        let readable = readable & !unconverted;
        let (numbers, gaps) = gaps.split(plan, already_seen.mark, text, cells, converter, readable);

        let kept = !unwanted & !other_width;
        let mut doubtful = converter.rounded;
        if already_seen.rounding {
            let may_be_new = !already_seen.rounding_to_zero && doubtful != RowSet::default();
            let values = &converter.values[..if may_be_new { cells.len() } else { 0 }];
            doubtful = doubtful & RowSet::of(values, |&value| value == 0);
        }
        if let Some(word) = plan.numbers.next_word.as_ref().filter(|_| !already_seen.other_word)
            && (has_words || word.is_unit())
        {
            doubtful = doubtful
                | numbers.filter(|row| word.other_in(&text[cells.range(row).end..]).is_some());
        }
        let only_if =
            |is_wanted: bool, rows: RowSet| if is_wanted { rows } else { RowSet::default() };
        Triage {
            values: numbers & kept & !doubtful,
            gaps: only_if(already_seen.gap, gaps & kept),
            // A row that is too short has an empty cell, and may be the header of another table.
            dropped: (numbers | (gaps & !other_width) | unconverted) & unwanted,
            empty,
        }
    }

    /// The first `odd` row at which the rules and the index may disagree about where rows end.
    pub fn first_unsure(&self, text: &[u8], odd: RowSet) -> usize {
        let index = &self.index;
        // The rules ignore a quote in a comment, and heed one after NUL padding. The index does neither.
        let is_unsure = |&row: &usize| {
            let line = &text[index.row(text, row)];
            index.badly_quoted.contains(row) || (is_comment_like(line) && line.contains(&b'"'))
        };
        odd.iter(0..index.rows()).find(is_unsure).unwrap_or(index.rows())
    }
}

/// Converts times, as [`Converter`] does numbers. A cell that is not a time fails, and may be a missing value.
/// One that looks like a time, but is bad or named by `--missing`, is added to `odd`.
fn convert_times(plan: &Plan, text: &[u8], cells: &Cells, out: &mut Converter, odd: &mut RowSet) {
    let Numbers { decimals, gaps, unit: zone, .. } = &plan.numbers;
    let is_named_missing =
        |time: &[u8]| gaps.texts.iter().any(|own| own.trim().as_bytes().eq_ignore_ascii_case(time));
    (out.failed, out.rounded) = (RowSet::default(), RowSet::default());
    for row in 0..cells.len() {
        let cell = &text[cells.range(row)];
        let cell = if plan.value.index().is_some() { unquoted(cell) } else { cell };
        let time = plan.whole_value(text, cell);
        match times::parse(time).filter(|it| it.zone == zone).and_then(|it| it.to_fixed(*decimals))
        {
            Some(fixed) if !is_named_missing(time) => {
                out.values[row] = fixed.value;
                if fixed.is_rounded {
                    out.rounded.insert(row);
                }
            }
            _ if times::is_iso(cell) => odd.insert(row),
            _ => out.failed.insert(row),
        }
    }
}

/// The spellings that the converter takes on. The rules know a few more, such as `(5)`.
fn spelling(plan: &Plan, mark: Option<Mark>) -> Spelling<'static> {
    // The decimal mark cannot separate groups. With the comma first and the point last, a slice can
    // leave out either.
    const SEPARATORS: [Affix; 7] = {
        const fn of(text: &str) -> Affix {
            Affix::new(text.as_bytes()).expect("it is not empty")
        }
        [of(","), of(" "), of("'"), of("’"), of("\u{A0}"), of("\u{202F}"), of(".")]
    };
    let numbers = &plan.numbers;
    let (unit_start, unit_end) = numbers.unit.split_at(numbers.unit.len().min(Affix::MAX_LEN));
    Spelling {
        decimals: numbers.decimals,
        mark: mark.map(|mark| mark.symbol() as u8),
        group_separators: match mark {
            _ if plan.value.index().is_none() && !numbers.is_mark_given => &[],
            Some(Mark::Point) => &SEPARATORS[..6],
            Some(Mark::Comma) => &SEPARATORS[1..],
            None => &SEPARATORS[1..6],
        },
        symbol: Affix::new(&numbers.symbol),
        unit: [unit_start, unit_end].map(Affix::new),
        // A named value has already lost its quotes, and a space within it is for the rules to judge.
        may_be_wrapped: plan.value.index().is_some(),
        allows_exponent: true,
    }
}
