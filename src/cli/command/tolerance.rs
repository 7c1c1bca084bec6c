//! Reads the argument of `--tolerance`, exactly.

use crate::cli::stream::MAX_DECIMALS;
use crate::decimal::Decimal;

/// Gives the tolerance in units of the last decimal kept, or a message for the user.
pub fn parse(text: &str, decimals: u32) -> Result<u64, String> {
    if text == "any" {
        return Ok(u64::MAX);
    }
    let mut number = Decimal::EMPTY;
    text.bytes().for_each(|byte| number.push_with_exponent(byte, b'.'));
    // A huge exponent gets one of the errors below.
    number.apply_exponent();
    if !number.is_valid() || text.starts_with('-') {
        return Err(format!(
            "--tolerance takes a number from 0 up, such as 2.5 or 1e-3, or any; not \"{text}\""
        ));
    }
    if number.needed_decimals() > decimals {
        let remedy = match number.needed_decimals() {
            needed @ ..=MAX_DECIMALS => format!("use --decimals {needed}"),
            _ => format!("no more than {MAX_DECIMALS} can be kept"),
        };
        return Err(format!(
            "--tolerance {text} is finer than the values, which keep {decimals} decimals; {remedy}"
        ));
    }
    let append = |size: u64, digit: u8| size.checked_mul(10)?.checked_add(digit.into());
    number.whole_digits(decimals as u8).try_fold(0, append).ok_or_else(|| {
        format!("--tolerance {text} is larger than any two values can differ; use --tolerance any")
    })
}
