//! Reads the argument of `--tolerance`, exactly, and words what is wrong with it.

use super::display::fixed_point;
use crate::cli::stream::{MAX_DECIMALS, Tolerance};
use crate::decimal::Decimal;

/// `None` for `any`.
pub fn parse(text: &str) -> Result<Option<Tolerance>, String> {
    if text == "any" {
        return Ok(None);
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
    let decimals = number.needed_decimals();
    if decimals > MAX_DECIMALS {
        return Err(too_fine(text, format!("no more than {MAX_DECIMALS} decimals can be kept")));
    }
    let append = |size: u64, digit: u8| size.checked_mul(10)?.checked_add(digit.into());
    let size = number.whole_digits(decimals as u8).try_fold(0, append);
    Ok(Some(Tolerance { size: size.ok_or_else(|| too_large(text))?, decimals }))
}

/// Why the tolerance does not suit values that keep `kept` decimals.
pub fn unfit(Tolerance { size, decimals }: Tolerance, kept: u32) -> String {
    let text = fixed_point(size, decimals).to_string();
    if decimals <= kept {
        return too_large(&text);
    }
    too_fine(&text, format!("they keep {kept} decimals, so use --decimals {decimals}"))
}

fn too_fine(text: &str, reason: String) -> String {
    format!("--tolerance {text} is finer than the values; {reason}")
}

fn too_large(text: &str) -> String {
    format!("--tolerance {text} is larger than any two values can differ; use --tolerance any")
}
