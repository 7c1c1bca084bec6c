//! The usual marks of a missing value, for the column reader and the command alike.

/// Whether the text is empty, dashes or stars, or a word such as `NA` in either case.
pub fn is_missing(text: &[u8]) -> bool {
    // The last three are how C libraries print a NaN. It is one string, because on AVR constants take RAM.
    const WORDS: &[u8] = b"na nan null n/a #n/a . -nan +nan -nan(ind)";
    // The test of the first byte spares most other text the search.
    text.iter().all(|byte| matches!(byte, b'-' | b'*') && Some(byte) == text.first())
        || (matches!(text, [b'n' | b'N' | ..=b'.', ..])
            && WORDS.split(|&byte| byte == b' ').any(|word| text.eq_ignore_ascii_case(word)))
}
