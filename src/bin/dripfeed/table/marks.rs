//! Decides whether the point or the comma marks decimals, and holds the file to that.

use anyhow::Result;

use super::Mark;
use super::number::{Number, parse};
use super::row::Row;
use crate::message::{quote, with_help};

/// Evidence is sought in this many columns at most.
const MAX_COLUMNS: usize = 256;

/// What a cell says about the mark.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    Nothing,
    Shows(Mark),
    /// As in `7,870`, this mark could part decimals or thousands.
    Either(Mark),
}

fn evidence(cell: &[u8]) -> Evidence {
    match (parse(cell, Mark::Point), parse(cell, Mark::Comma)) {
        (Some(_), None) => Evidence::Shows(Mark::Point),
        (None, Some(_)) => Evidence::Shows(Mark::Comma),
        (Some(_), Some(_)) if cell.contains(&b'.') => Evidence::Either(Mark::Point),
        (Some(_), Some(_)) if cell.contains(&b',') => Evidence::Either(Mark::Comma),
        _ => Evidence::Nothing,
    }
}

#[derive(Clone)]
pub struct Marks {
    pub mark: Option<Mark>,
    is_given: bool,
    /// Nothing has shown that a comma in a cell is not a delimiter.
    pub comma_may_delimit: bool,
    /// The mark rests on nothing but the rule that a lone point is a decimal point.
    pub is_assumed: bool,
}

impl Marks {
    /// Also gives a note if other columns have made a cell's lone mark a thousands separator.
    pub fn detect(given: Option<Mark>, data: &[&Row], column: usize) -> (Self, Option<String>) {
        let cells = |column| data.iter().filter_map(move |row| row.cells().nth(column));
        let shown_by = |column| {
            cells(column).find_map(|cell| match evidence(cell) {
                Evidence::Shows(mark) => Some(mark),
                _ => None,
            })
        };
        let (mut mark, mut note) = (given.or_else(|| shown_by(column)), None);
        if mark.is_none() {
            // A column with cells like 01.02 holds dates or times, not decimals.
            let holds_numbers = |&column: &usize| {
                !cells(column).any(|cell| matches!(cell, [b'0', b'0'..=b'9', ..]))
            };
            let width = data.first().map_or(0, |row| row.width().min(MAX_COLUMNS));
            let shown: Vec<Mark> = (0..width).filter(holds_numbers).filter_map(shown_by).collect();
            mark = shown.first().copied().filter(|first| shown.iter().all(|mark| mark == first));
            note = mark.and_then(|mark| {
                let grouped = cells(column).find(|cell| evidence(cell) == Evidence::Either(mark.other()))?;
                Some(format!(
                    "{} is read as thousands, because other columns mark decimals with \"{}\"; --decimal-mark overrides that",
                    quote(grouped),
                    mark.symbol()
                ))
            });
        }
        (
            Self { mark, is_given: given.is_some(), comma_may_delimit: false, is_assumed: false },
            note,
        )
    }

    /// Reads a cell, which may settle the mark. `None` if it is no number.
    pub fn read(&mut self, cell: &[u8]) -> Result<Option<Number>> {
        if self.mark.is_none() {
            self.settle(cell)?;
        }
        let mark = self.mark.unwrap_or(Mark::Point);
        let number = parse(cell, mark);
        if number.is_none() && !self.is_given && parse(cell, mark.other()).is_some() {
            return Err(with_help(
                format!(
                    "{} does not fit the rest of the table, whose decimal mark was taken to be \"{}\"",
                    quote(cell),
                    mark.symbol()
                ),
                "say which it is with --decimal-mark . or --decimal-mark ,",
            ));
        }
        Ok(number)
    }

    fn settle(&mut self, cell: &[u8]) -> Result<()> {
        match evidence(cell) {
            Evidence::Nothing => {}
            _ if self.comma_may_delimit && cell.contains(&b',') => {
                return Err(super::delimiter::unclear_comma(cell));
            }
            Evidence::Shows(mark) => self.mark = Some(mark),
            Evidence::Either(Mark::Point) => {
                (self.mark, self.is_assumed) = (Some(Mark::Point), true)
            }
            Evidence::Either(Mark::Comma) => {
                return Err(with_help(
                    format!("the comma in {} could mark decimals or thousands", quote(cell)),
                    "use --decimal-mark , for decimals or --decimal-mark . for thousands",
                ));
            }
        }
        Ok(())
    }
}
