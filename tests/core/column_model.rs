//! A simple model of `ColumnReader` that has the whole input at hand, and a way to get the same
//! list of events from the reader. The fuzzer uses both too.

use dripfeed::{ColumnReader, Machine, Metoxes2, ParseError, ParseErrorKind};

use crate::exact_decimal::exact_value;

/// The arguments of `ColumnReader::new`.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub delimiter: u8,
    pub column: u32,
    pub header_lines: u32,
    pub decimals: u32,
}

/// A value, or an error and its line.
pub type Event = Result<i64, (ParseErrorKind, u64)>;

impl Settings {
    pub fn reader(self) -> ColumnReader {
        ColumnReader::new(self.delimiter, self.column, self.header_lines, self.decimals).unwrap()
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
            let ends_row = text.get(end) != Some(&self.delimiter);
            let is_blank = column == 1 && trim(&text[row_start..end]).is_empty();
            if column == self.column && !trim(&cell).is_empty() {
                events.push(self.value(trim(&cell)).map_err(|kind| (kind, line_of(end))));
            } else if ends_row && column < self.column && !is_blank {
                events.push(Err((ParseErrorKind::ShortRow, line_of(end))));
            }
            at = end + 1;
            (column, row_start) = if ends_row { (1, at) } else { (column + 1, row_start) };
        }
        events
    }

    /// The content of the cell that starts `text`, and its length in `text`. `None` if its quote
    /// never closes.
    fn split_cell(self, text: &[u8]) -> Option<(Vec<u8>, usize)> {
        let is_padding = |&&byte: &&u8| b" \t".contains(&byte) && byte != self.delimiter;
        let start = text.iter().take_while(is_padding).count();
        let (mut content, mut at) = (Vec::new(), start);
        // A doubled quote reads as one quoted stretch right after another.
        while text.get(at) == Some(&b'"') {
            content.extend((at > start).then_some(b'"'));
            let len = text[at + 1..].iter().position(|&byte| byte == b'"')?;
            content.extend(&text[at + 1..][..len]);
            at += len + 2;
        }
        // Like a space, a closing quote may follow a value but not split one.
        content.extend((at > start).then_some(b' '));
        let rest = text[at..].split(|&byte| byte == self.delimiter || byte == b'\n').next()?;
        content.extend(rest);
        Some((content, at + rest.len()))
    }

    fn value(self, token: &[u8]) -> Result<i64, ParseErrorKind> {
        exact_value(token, self.decimals).ok_or_else(|| {
            let unsigned = token.strip_prefix(b"+").or(token.strip_prefix(b"-")).unwrap_or(token);
            let count =
                |wanted: &[u8]| unsigned.iter().filter(|byte| wanted.contains(byte)).count();
            let (digits, points, commas) = (count(b"0123456789"), count(b"."), count(b","));
            match (points <= 1 && digits + points + commas == unsigned.len(), commas, digits) {
                (true, 1.., _) => ParseErrorKind::AmbiguousComma,
                (true, 0, 1..) => ParseErrorKind::Overflow,
                _ => ParseErrorKind::NotAnInteger,
            }
        })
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
