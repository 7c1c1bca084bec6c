//! Reads the argument of `--tolerance`, exactly.

use crate::cli::stream::MAX_DECIMALS;

/// Gives the tolerance in units of the last decimal kept, or a message for the user.
pub fn parse(text: &str, decimals: u32) -> Result<u64, String> {
    if text == "any" {
        return Ok(u64::MAX);
    }
    let (digits, exponent) = split(text).ok_or_else(|| {
        format!("--tolerance takes a number from 0 up, such as 2.5 or 1e-3, or any; not \"{text}\"")
    })?;
    if digits.bytes().all(|digit| digit == b'0') {
        return Ok(0);
    }
    let shift = exponent + i64::from(decimals);
    if shift < 0 {
        let remedy = match -exponent {
            needed if needed <= MAX_DECIMALS.into() => format!("use --decimals {needed}"),
            _ => format!("no more than {MAX_DECIMALS} can be kept"),
        };
        return Err(format!(
            "--tolerance {text} is finer than the values, which keep {decimals} decimals; {remedy}"
        ));
    }
    let scaled =
        || digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(shift.try_into().ok()?)?);
    scaled().ok_or_else(|| {
        format!("--tolerance {text} is larger than any two values can differ; use --tolerance any")
    })
}

/// A number as its digits, without trailing zeros, and the power of ten that they are multiplied by.
fn split(text: &str) -> Option<(String, i64)> {
    let unsigned = text.strip_prefix('+').unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let significant = digits.trim_end_matches('0');
    let exponent = i64::from(exponent.parse::<i32>().ok()?);
    Some((significant.into(), exponent + whole.len() as i64 - significant.len() as i64))
}
