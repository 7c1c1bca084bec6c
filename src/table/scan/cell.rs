//! Reads the column's cell.

use crate::table::dates::{is_date, is_time};
use crate::table::findings::{Cause, Flaw};
use crate::table::number::{self, Evidence, Fixed, Unfit, evidence, is_number, split_unit};
use crate::table::options::Mark;
use crate::table::plan::Numbers;
use crate::table::text::decode;

pub enum Reading {
    Value(Fixed),
    Gap,
    Flawed(Flaw),
}

/// `mark` starts as the plan's. If that is `None`, the first cell with a mark settles it.
#[inline]
pub fn read(cell: &[u8], numbers: &Numbers, mark: &mut Option<Mark>) -> Result<Reading, Cause> {
    if numbers.unit.is_none()
        && numbers.gaps.numbers.is_empty()
        && let Some(value) = number::plain(cell, *mark, numbers.decimals)
    {
        return Ok(Reading::Value(Fixed { value, is_rounded: false }));
    }
    read_unusual(cell, numbers, mark)
}

fn read_unusual(cell: &[u8], numbers: &Numbers, mark: &mut Option<Mark>) -> Result<Reading, Cause> {
    if numbers.gaps.has_text(cell) {
        return Ok(Reading::Gap);
    }
    let digits = match numbers.unit.as_ref().map(|unit| (unit, split_unit(cell))) {
        None => cell,
        Some((unit, Some((digits, own)))) if decode(own).trim() == unit => digits,
        _ if numbers.gaps.may_have(cell) => return Ok(Reading::Gap),
        _ if is_number(cell, None) => return Ok(Reading::Flawed(Flaw::OtherUnit)),
        _ => return Ok(Reading::Flawed(flaw_of(cell))),
    };
    if mark.is_none() {
        *mark = settle(digits, numbers)?;
    }
    let mark = mark.unwrap_or(Mark::Point);
    let Some(number) = number::parse(digits, mark) else {
        return match is_number(digits, Some(mark.other())) {
            true if numbers.is_mark_given => Ok(Reading::Flawed(Flaw::NeedsOtherMark)),
            true => Err(Cause::OtherMark(mark)),
            false => Ok(Reading::Flawed(flaw_of(cell))),
        };
    };
    match number.to_fixed(numbers.decimals) {
        _ if numbers.gaps.numbers.contains(&number) => Ok(Reading::Gap),
        Ok(fixed) => Ok(Reading::Value(fixed)),
        Err(Unfit::Overflow) => Err(Cause::TooLarge),
        Err(Unfit::HugeExponent) => Ok(Reading::Flawed(Flaw::HugeExponent)),
    }
}

fn settle(cell: &[u8], numbers: &Numbers) -> Result<Option<Mark>, Cause> {
    match evidence(cell) {
        Evidence::Nothing => Ok(None),
        _ if numbers.comma_may_delimit && cell.contains(&b',') => Err(Cause::UnclearComma),
        Evidence::Shows(mark) | Evidence::Either(mark @ Mark::Point) => Ok(Some(mark)),
        Evidence::Either(Mark::Comma) => Err(Cause::UnclearMark),
    }
}

fn flaw_of(cell: &[u8]) -> Flaw {
    if is_date(cell) || is_time(cell) {
        Flaw::DateOrTime
    } else if split_unit(cell).is_some() {
        Flaw::OtherUnit
    } else {
        Flaw::NotANumber {
            may_be_gap: !decode(cell).contains(char::is_numeric),
            may_be_heading: false,
        }
    }
}
