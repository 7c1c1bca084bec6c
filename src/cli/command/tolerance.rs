//! Reads the argument of `--tolerance`, exactly, and words what is wrong with it.

use super::display::fixed_point;
use crate::cli::stream::{MAX_DECIMALS, Tolerance};
use crate::decimal::Decimal;

/// `None` is `any`.
pub type OrAny = Option<Tolerance>;

const TOO_LARGE: &str = "is larger than any two values can differ; use --tolerance any";

pub fn parse(text: &str) -> Result<OrAny, String> {
    let mut number = Decimal::EMPTY;
    text.bytes().for_each(|byte| number.push_with_exponent(byte, b'.'));
    // A huge exponent gets one of the errors below.
    number.apply_exponent();
    match number.needed_decimals() {
        _ if text == "any" => Ok(None),
        _ if !number.is_valid() || text.starts_with('-') => {
            Err("give a number from 0 up, such as 2.5 or 1e-3, or any".into())
        }
        decimals @ ..=MAX_DECIMALS => {
            let append = |size: u64, digit: u8| size.checked_mul(10)?.checked_add(digit.into());
            let size = number.whole_digits(decimals as u8).try_fold(0, append);
            Ok(Some(Tolerance { size: size.ok_or(format!("it {TOO_LARGE}"))?, decimals }))
        }
        _ => {
            Err(format!("it is finer than values, which keep no more than {MAX_DECIMALS} decimals"))
        }
    }
}

/// Why the tolerance does not suit values that keep `kept` decimals.
pub fn unfit(Tolerance { size, decimals }: Tolerance, kept: u32) -> String {
    let too_fine = format!(
        "is finer than the values; they keep {kept} decimals, so use --decimals {decimals}"
    );
    let fault = if decimals > kept { &too_fine } else { TOO_LARGE };
    format!("--tolerance {} {fault}", fixed_point(size, decimals))
}
