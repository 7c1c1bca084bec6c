//! A decimal token's value by schoolbook arithmetic on its digits. The fuzzer uses it too.

/// `token * 10^kept`, rounded half to even, if it is a number and that fits.
pub fn exact_value(token: &[u8], kept: u32) -> Option<i64> {
    let token = str::from_utf8(token).ok()?;
    let unsigned = token.strip_prefix(['+', '-']).unwrap_or(token);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let padded = format!("0{digits}{}", "0".repeat(kept as usize));
    let (units, rest) = padded.split_at(1 + whole.len() + kept as usize);
    let (units, rest) = (units.parse::<i128>().ok()?, rest.trim_end_matches('0'));
    let magnitude = units.checked_add((rest > "5" || (rest == "5" && units % 2 == 1)).into())?;
    (if token.starts_with('-') { -magnitude } else { magnitude }).try_into().ok()
}
