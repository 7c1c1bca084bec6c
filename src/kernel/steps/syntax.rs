//! The ways in which a line can be split into cells.

/// LF, CRLF and CR each end a line. Nothing else ends a cell within double quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// This byte ends a cell. A quote counts at the start of a cell, after any padding.
    Delimited(u8),
    /// Runs of spaces and tabs separate the cells.
    Spaces,
    /// `name=value` pairs: the index marks each `'`, and in JSON each brace, for their reader to look at.
    /// A quote counts where a value or a JSON key can start.
    Pairs { is_json: bool },
}

impl Syntax {
    /// Each line is one cell.
    pub const LINES: Self = Self::Delimited(b'\n');

    /// Whether a double quote that follows `before` opens a quoted string.
    pub fn opens_quote(self, before: &[u8]) -> bool {
        let is_padding = |&byte: &u8| {
            matches!(byte, b' ' | b'\t') && self != Self::Delimited(byte) && self != Self::Spaces
        };
        match (self, before.iter().rfind(|byte| !is_padding(byte))) {
            (Self::Pairs { is_json }, Some(b'{' | b'[' | b',')) => is_json,
            (Self::Pairs { .. }, last) => matches!(last, Some(b'=' | b':')),
            (_, None | Some(b'\r' | b'\n')) => true,
            (Self::Spaces, Some(last)) => matches!(last, b' ' | b'\t'),
            (Self::Delimited(delimiter), Some(&last)) => last == delimiter,
        }
    }

    /// Whether a quote that follows `before` is escaped. Outside JSON none is, since a Windows path
    /// may end with a backslash.
    pub fn escapes_quote(self, before: &[u8]) -> bool {
        let backslashes = before.iter().rev().take_while(|&&byte| byte == b'\\').count();
        self == Self::Pairs { is_json: true } && backslashes % 2 == 1
    }
}
