//! Lines of named values: `Temp:20.5,Hum:40`, `t=1 temp=20.5` or `{"temp":20.5}`.

use memchr::memchr2;

/// Words that follow a value, and so are no part of the next name.
const UNITS: &str = "C F K V A W m s g ms us mm cm km ft kg mV mA mW Hz Pa dB lx hPa kPa dBm ppm ppb lux rpm bar mbar psi deg degC degF *C *F m/s km/h";
const LOG_LEVELS: &str = "TRACE DEBUG INFO WARN WARNING ERROR";

fn is_one_of(words: &str, word: &[u8]) -> bool {
    words.split(' ').any(|known| known.as_bytes() == word)
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_-./%".contains(&byte)
}

/// Each name of the line with its value. A value keeps its unit.
pub fn fields(line: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = line;
    std::iter::from_fn(move || {
        loop {
            let sign = memchr2(b':', b'=', rest)?;
            let name = name_ending(&rest[..sign]);
            rest = &rest[sign + 1..];
            if name.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) {
                let (value, len) = value_starting(rest);
                rest = &rest[len..];
                return Some((name, value));
            }
        }
    })
}

/// The words, one space apart, with which `text` ends. A unit in brackets may close them.
fn name_ending(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii_end();
    if let [before @ .., quote @ (b'"' | b'\'')] = text {
        return before.rsplit(|byte| byte == quote).next().unwrap_or_default();
    }
    let unit = text
        .iter()
        .rposition(|byte| b"([".contains(byte))
        .filter(|_| matches!(text.last(), Some(b')' | b']')));
    let text = text[..unit.unwrap_or(text.len())].trim_ascii_end();
    let word_start =
        |end: usize| end - text[..end].iter().rev().take_while(|&&byte| is_in_name(byte)).count();
    let mut start = word_start(text.len());
    while start > 0 && text[start - 1] == b' ' {
        let earlier = word_start(start - 1);
        let word = &text[earlier..start - 1];
        let is_word =
            word.first().is_some_and(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        if !is_word || is_one_of(LOG_LEVELS, word) {
            break;
        }
        start = earlier;
    }
    &text[start..]
}

/// The value with which `text` starts, and how much of `text` it takes.
fn value_starting(text: &[u8]) -> (&[u8], usize) {
    let start = text.len() - text.trim_ascii_start().len();
    if let [quote @ (b'"' | b'\''), inner @ ..] = &text[start..]
        && let Some(len) = inner.iter().position(|byte| byte == quote)
    {
        return (inner[..len].trim_ascii(), start + len + 2);
    }
    let word_end = |from: usize| {
        let ends_at = |&at: &usize| match text[at] {
            b',' => !text.get(at + 1).is_some_and(u8::is_ascii_digit),
            byte => byte.is_ascii_whitespace() || b";|&{}[]".contains(&byte),
        };
        (from..text.len()).find(ends_at).unwrap_or(text.len())
    };
    let mut end = word_end(start);
    let word = &text[start..end];
    if !word.iter().any(u8::is_ascii_digit) && start > 0 && !is_alone(&text[end..]) {
        // In `DHT: Max Temp: 90` the words belong to the next name.
        return (word, 0);
    }
    if text.get(end) == Some(&b' ') {
        let next_end = word_end(end + 1);
        let next = &text[end + 1..next_end];
        let is_unit = is_one_of(UNITS, next) || next == b"%" || next.starts_with("°".as_bytes());
        let is_group = next.len() == 3 && next.iter().all(u8::is_ascii_digit);
        if (is_unit && !matches!(text[next_end..].trim_ascii_start(), [b':' | b'=', ..]))
            || is_group
        {
            end = next_end;
        }
    }
    (&text[start..end], end)
}

/// Whether no word follows.
fn is_alone(after: &[u8]) -> bool {
    !matches!(after, [b' ', next, ..] if is_in_name(*next))
}

/// `1,200` and `1 200` could be one value, or a value and something else.
pub fn is_unclear(value: &[u8]) -> bool {
    value.windows(2).any(|pair| matches!(pair, [b',' | b' ', b'0'..=b'9']))
}

#[cfg(test)]
mod tests {

    #[test]
    fn names_and_values() {
        for (line, expected) in [
            ("Temp:20.5,Hum:40", "Temp=20.5|Hum=40"),
            ("12:00:01.5 -> Temp: 20.5 C Hum: 40 %", "Temp=20.5 C|Hum=40 %"),
            ("Hum: 40 Max Temp: 90", "Hum=40|Max Temp=90"),
            ("DHT: Max Temp: 90", "DHT=Max|Max Temp=90"),
            ("INFO state=ok cpu.temp = -3 t=10:59", "state=ok|cpu.temp=-3|t=10:59"),
            (r#"{"a b":"x:1", "in":{"temp":1e3}}"#, "a b=x:1|in=|temp=1e3"),
            ("Temp (C): 1,200, n:", "Temp=1,200|n="),
        ] {
            let found: Vec<String> = super::fields(line.as_bytes())
                .map(|(name, value)| format!("{}={}", name.escape_ascii(), value.escape_ascii()))
                .collect();
            assert_eq!(found.join("|"), expected);
        }
    }
}
