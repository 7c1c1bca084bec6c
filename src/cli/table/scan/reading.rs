//! Takes the wanted cell of a row, and gives its value, a missing value or what is wrong with it.

use crate::cli::table::dates::is_date_or_time;
use crate::cli::table::findings::{Cause, Flaw};
use crate::cli::table::number::{
    self, Fixed, MarkEvidence, Precision, Unfit, evidence, is_number, split_unit,
};
use crate::cli::table::options::Mark;
use crate::cli::table::plan::Numbers;
use crate::cli::table::text::as_text;
use crate::cli::table::times;

pub enum Reading {
    Value(Fixed),
    Gap,
    Flawed(Flaw),
}

/// `mark` is the decimal mark so far. If it is `None`, the first cell that shows one sets it.
pub fn read(cell: &[u8], numbers: &Numbers, mark: &mut Option<Mark>) -> Result<Reading, Cause> {
    if numbers.gaps.has_text(cell) {
        return Ok(Reading::Gap);
    }
    if !cell.iter().any(u8::is_ascii_digit) {
        return Ok(Reading::Flawed(Flaw::NotANumber));
    }
    if numbers.are_times {
        return match times::parse(cell) {
            None => Ok(Reading::Flawed(Flaw::NotATime)),
            Some(time) if !time.has_zone(&numbers.unit) => Ok(Reading::Flawed(Flaw::OtherZone)),
            Some(time) => (time.to_fixed(numbers.decimals).map(Reading::Value))
                .ok_or_else(|| Cause::TooLarge(times::precision(cell), numbers.decimals)),
        };
    }
    let has_unit =
        |own: &[u8]| own == numbers.unit || as_text(own).trim() == as_text(&numbers.unit).trim();
    let digits = match (!numbers.unit.is_empty()).then(|| split_unit(cell)) {
        None => cell,
        Some(Some((digits, own))) if has_unit(own) => digits,
        _ if numbers.gaps.may_have(cell) => return Ok(Reading::Gap),
        _ if is_number(cell, None) => return Ok(Reading::Flawed(Flaw::OtherUnit)),
        _ => return Ok(Reading::Flawed(Flaw::NotANumber)),
    };
    let has_mark = digits.iter().any(|byte| b".,".contains(byte));
    if mark.is_none() && has_mark {
        *mark = mark_shown_by(digits, numbers)?;
    }
    let mark = mark.unwrap_or(Mark::Point);
    let Some(number) = number::parse(digits, mark) else {
        return match has_mark && is_number(digits, Some(mark.other())) {
            true if numbers.is_mark_given => Ok(Reading::Flawed(Flaw::NeedsOtherMark)),
            true => Err(Cause::OtherMark(mark)),
            false => Ok(Reading::Flawed(Flaw::NotANumber)),
        };
    };
    match number.to_fixed(numbers.decimals) {
        _ if numbers.gaps.numbers.contains(&number) => Ok(Reading::Gap),
        Ok(fixed) => Ok(Reading::Value(fixed)),
        Err(Unfit::Overflow) => {
            Err(Cause::TooLarge(Precision::of(digits, Some(mark)), numbers.decimals))
        }
        Err(Unfit::HugeExponent) => Ok(Reading::Flawed(Flaw::HugeExponent)),
    }
}

fn mark_shown_by(cell: &[u8], numbers: &Numbers) -> Result<Option<Mark>, Cause> {
    match evidence(cell) {
        MarkEvidence::Nothing => Ok(None),
        _ if numbers.comma_may_delimit && cell.contains(&b',') => Err(Cause::UnclearComma),
        MarkEvidence::Shows(mark) | MarkEvidence::Either(mark @ Mark::Point) => Ok(Some(mark)),
        MarkEvidence::Either(Mark::Comma) => Err(Cause::UnclearMark),
    }
}

/// Says more exactly why a cell is not a number. That is slow, so only a message asks for it.
pub fn flaw_of(cell: &[u8]) -> Flaw {
    if is_date_or_time(cell) {
        Flaw::DateOrTime
    } else if split_unit(cell).is_some() {
        Flaw::OtherUnit
    } else {
        Flaw::NotANumber
    }
}
