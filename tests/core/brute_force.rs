//! The three problems, straight from their statements.

use std::cmp::Reverse;

use dripfeed::{Answer, MachineError};

/// Every range of two or more values, earliest first, then shortest first.
fn ranges(values: &[i64]) -> impl Iterator<Item = (usize, &[i64])> {
    (0..values.len()).flat_map(move |start| {
        (start + 2..=values.len()).map(move |end| (start, &values[start..end]))
    })
}

fn answer(value: u64, start: usize, span: &[i64]) -> Answer {
    Answer { value, start: start as u64, len: span.len() as u64 }
}

pub fn uspon(values: &[i64]) -> Result<Answer, MachineError> {
    let climbs = ranges(values).filter(|(_, range)| range.is_sorted_by(|a, b| a < b));
    let sizes = climbs
        .map(|(start, climb)| answer(climb[climb.len() - 1].abs_diff(climb[0]), start, climb));
    Ok(sizes.min_by_key(|climb| Reverse(climb.value)).unwrap_or_default())
}

pub fn metoxes2(changes: &[i64]) -> Result<Answer, MachineError> {
    // The profit of a purchase after which the price stays above what was paid.
    let profit = |bought: usize| {
        changes[bought..]
            .iter()
            .try_fold(0, |gain, &change| Some(gain + i128::from(change)).filter(|&gain| gain > 0))
    };
    match (0..changes.len()).filter_map(|bought| Some((profit(bought)?, bought))).max() {
        Some((profit, bought)) => Ok(answer(
            profit.try_into().or(Err(MachineError::AnswerOverflow))?,
            bought,
            &changes[bought..],
        )),
        None => Ok(Answer::default()),
    }
}

pub fn pismo(values: &[i64]) -> Result<Answer, MachineError> {
    let spread = |range: &[i64]| range.iter().max().unwrap().abs_diff(*range.iter().min().unwrap());
    let spreads = ranges(values).map(|(start, range)| answer(spread(range), start, range));
    spreads.min_by_key(|range| (range.value, range.len)).ok_or(MachineError::TooFewValues)
}
