//! A simple model of `ColumnReader` that has the whole input at hand, and a way to get the same
//! list of events from the reader. The fuzzer uses both too.

use dripfeed::{ColumnReader, Machine, Metoxes2, ParseError, ParseErrorKind};

use crate::exact_decimal::exact_value;

pub const ALIGNED: u8 = 1;
pub const DECIMAL_COMMA: u8 = 2;
pub const SKIP_MISSING: u8 = 4;
pub const NO_QUOTES: u8 = 8;

/// The arguments of `ColumnReader::new`, and the flags of its format.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub delimiter: u8,
    pub column: u32,
    pub header_lines: u32,
    pub decimals: u32,
    pub format: u8,
}

/// A value, or an error and its line.
pub type Event = Result<i64, (ParseErrorKind, u64)>;

impl Settings {
    pub fn reader(self) -> ColumnReader {
        let reader =
            ColumnReader::new(self.delimiter, self.column, self.header_lines, self.decimals)
                .unwrap();
        let reader = if self.has(ALIGNED) { reader.aligned() } else { reader };
        let reader = if self.has(DECIMAL_COMMA) { reader.decimal_comma() } else { reader };
        let reader = if self.has(SKIP_MISSING) { reader.skip_missing() } else { reader };
        if self.has(NO_QUOTES) { reader.no_quotes() } else { reader }
    }

    pub fn has(self, flag: u8) -> bool {
        self.format & flag != 0
    }

    fn separates(self, byte: u8) -> bool {
        if self.has(ALIGNED) { b" \t".contains(&byte) } else { byte == self.delimiter }
    }

    /// What the input holds, by the documented rules.
    pub fn model(self, input: &[u8]) -> Vec<Event> {
        let input = input.strip_suffix(b"\x1A").unwrap_or(input);
        let input = input.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(input);
        let text = with_lf_line_ends(input);
        let header = text.split_inclusive(|&byte| byte == b'\n').take(self.header_lines as usize);
        let mut at: usize = header.map(<[u8]>::len).sum();
        let line_ends: Vec<usize> = (0..text.len()).filter(|&at| text[at] == b'\n').collect();
        let line_of = |at: usize| 1 + line_ends.partition_point(|&end| end < at) as u64;

        let (mut events, mut column, mut row_start) = (Vec::new(), 1, at);
        while at <= text.len() {
            let Some((cell, len)) = self.split_cell(&text[at..]) else {
                events.push(Err((ParseErrorKind::OpenQuote, line_of(text.len() - 1))));
                break;
            };
            let end = at + len;
            // An aligned cell takes the spaces after it along, so those at a row's end start no cell.
            let spaces =
                text[end..].iter().take_while(|&&byte| self.has(ALIGNED) && self.separates(byte));
            let next = end + spaces.count();
            let ends_row = text.get(next).is_none_or(|&byte| byte == b'\n');
            let is_blank = column == 1 && trim(&text[row_start..end]).is_empty();
            if column == self.column && !self.is_gap(trim(&cell)) {
                events.push(self.value(trim(&cell)).map_err(|kind| (kind, line_of(end))));
            } else if ends_row && column < self.column && !is_blank {
                events.push(Err((ParseErrorKind::ShortRow, line_of(end))));
            }
            at = if ends_row || next == end { next + 1 } else { next };
            (column, row_start) = if ends_row { (1, at) } else { (column + 1, row_start) };
        }
        events
    }

    /// The content of the cell that starts `text`, and its length in `text`. `None` if its quote
    /// never closes.
    fn split_cell(self, text: &[u8]) -> Option<(Vec<u8>, usize)> {
        let is_padding =
            |&&byte: &&u8| b" \t".contains(&byte) && (self.has(ALIGNED) || byte != self.delimiter);
        let start = text.iter().take_while(is_padding).count();
        let (mut content, mut at) = (Vec::new(), start);
        // A doubled quote reads as one quoted stretch right after another.
        while text.get(at) == Some(&b'"') && !self.has(NO_QUOTES) {
            content.extend((at > start).then_some(b'"'));
            let len = text[at + 1..].iter().position(|&byte| byte == b'"')?;
            content.extend(&text[at + 1..][..len]);
            at += len + 2;
        }
        // Like a space, a closing quote may follow a value but not split one.
        content.extend((at > start).then_some(b' '));
        let rest = text[at..].split(|&byte| self.separates(byte) || byte == b'\n').next()?;
        content.extend(rest);
        Some((content, at + rest.len()))
    }

    fn is_gap(self, cell: &[u8]) -> bool {
        let words = [".", "NA", "N/A", "#N/A", "null", "NaN", "-nan", "+nan", "-nan(ind)"];
        let is_mark = words.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
            || b"-*".iter().any(|filler| cell.iter().all(|byte| byte == filler));
        cell.is_empty() || (self.has(SKIP_MISSING) && is_mark)
    }

    fn value(self, cell: &[u8]) -> Result<i64, ParseErrorKind> {
        let cell = String::from_utf8_lossy(cell);
        let cell = match self.has(DECIMAL_COMMA) {
            true => cell.replace('.', "?").replace(',', "."),
            false => cell.into(),
        };
        let number =
            Scientific::split(&cell.replace(',', "0")).ok_or(ParseErrorKind::NotAnInteger)?;
        if cell.contains(',') {
            return Err(ParseErrorKind::AmbiguousComma);
        }
        let value = number.plain().and_then(|plain| exact_value(plain.as_bytes(), self.decimals));
        value.ok_or(ParseErrorKind::Overflow)
    }

    /// What the reader says of the pieces, with room for `room` values a call and going on after
    /// each error. It checks on the way that `feed` does what `parse` does.
    pub fn read<'a>(
        self,
        pieces: impl IntoIterator<Item = &'a [u8]>,
        room: usize,
    ) -> Vec<Result<i64, ParseError>> {
        let (mut parsed, mut fed) = (self.reader(), self.reader());
        let (mut out, mut events) = (vec![0; room], Vec::new());
        let (mut machine, mut feed_errors) = (Metoxes2::new(), Vec::new());
        for piece in pieces {
            let mut rest = piece;
            while !rest.is_empty() {
                let progress = parsed.parse(rest, &mut out);
                events.extend(out[..progress.written].iter().copied().map(Ok));
                events.extend(progress.result.err().map(Err));
                rest = &rest[progress.consumed..];
            }
            let mut rest = piece;
            while !rest.is_empty() {
                let progress = fed.feed(rest, &mut machine);
                feed_errors.extend(progress.result.err());
                rest = &rest[progress.consumed..];
            }
        }
        let mut last = None;
        events.extend(parsed.finish_parse(&mut last).err().map(Err));
        events.extend(last.map(Ok));
        feed_errors.extend(fed.finish(&mut machine).err());

        assert!(events.iter().filter_map(|event| event.as_ref().err()).eq(&feed_errors));
        assert_eq!(machine, events.iter().flatten().collect());
        assert_eq!(machine.count() as usize + feed_errors.len(), events.len());
        events
    }
}

/// The parts of a number such as `-1.5e3`.
struct Scientific {
    sign: String,
    whole: String,
    fraction: String,
    /// `None` if it is beyond ±5000.
    exponent: Option<isize>,
}

impl Scientific {
    fn split(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let [number, power] =
            [mantissa, exponent].map(|it| it.strip_prefix(['+', '-']).unwrap_or(it));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let is_digits = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
        (is_digits(&[whole, fraction].concat()) && is_digits(power)).then(|| Self {
            sign: mantissa[..mantissa.len() - number.len()].into(),
            whole: whole.into(),
            fraction: fraction.into(),
            exponent: exponent.parse().ok().filter(|it| (-5000..=5000).contains(it)),
        })
    }

    /// The same number, written out without an exponent.
    fn plain(self) -> Option<String> {
        let Self { sign, whole, fraction, exponent } = self;
        let zeros = "0".repeat(exponent?.unsigned_abs());
        let digits = format!("{zeros}{whole}{fraction}{zeros}");
        let (whole, fraction) =
            digits.split_at((zeros.len() + whole.len()).strict_add_signed(exponent?));
        Some(format!("{sign}{whole}.{fraction}"))
    }
}

/// The reader's events without the details that the model lacks.
pub fn outline(events: &[Result<i64, ParseError>]) -> Vec<Event> {
    let outline = |error: ParseError| (error.kind(), error.line());
    events.iter().map(|event| event.clone().map_err(outline)).collect()
}

fn with_lf_line_ends(input: &[u8]) -> Vec<u8> {
    let is_second_of_crlf = |at: usize| input[..=at].ends_with(b"\r\n");
    let kept = (0..input.len()).filter(|&at| !is_second_of_crlf(at));
    kept.map(|at| if input[at] == b'\r' { b'\n' } else { input[at] }).collect()
}

fn trim(mut cell: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] | [rest @ .., b' ' | b'\t'] = cell {
        cell = rest;
    }
    cell
}
