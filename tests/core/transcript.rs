//! Everything a parser says about an input, going on after each error. The fuzzer uses it too.

use dripfeed::{Machine, Metoxes2, ParseError, Parser, Progress};

#[derive(Debug, Default, PartialEq)]
pub struct Transcript {
    pub values: Vec<i64>,
    /// Each error, after how many values and how many consumed bytes it came.
    pub errors: Vec<(usize, usize, ParseError)>,
    pub last_line: u64,
}

impl Transcript {
    /// Reads `input` in pieces of `piece` bytes with room for `room` values, and checks on the way
    /// that `feed` does what `parse` does.
    pub fn of(parser: &Parser, input: &[u8], piece: usize, room: usize) -> Self {
        let (mut out, mut values) = (vec![0; room], Vec::new());
        let (errors, mut parsed) = drive(parser, input, piece, |parser, bytes| {
            let progress = parser.parse(bytes, &mut out);
            values.extend(&out[..progress.written]);
            progress
        });
        let mut machine = Metoxes2::new();
        let (feed_errors, mut fed) =
            drive(parser, input, piece, |parser, bytes| parser.feed(bytes, &mut machine));
        assert_eq!(feed_errors, errors);

        let mut transcript = Self { values, errors, last_line: parsed.line() };
        // The second call checks the count if the first met a bad token.
        for _ in 0..2 {
            let mut last = None;
            let result = parsed.finish_parse(&mut last);
            assert_eq!(fed.finish(&mut machine), result);
            transcript.values.extend(last);
            if let Err(error) = result {
                record(&mut transcript.errors, (transcript.values.len(), input.len(), error));
            }
        }
        let mut expected = Metoxes2::new();
        transcript.values.iter().for_each(|&value| expected.push(value));
        assert_eq!(machine, expected);
        transcript
    }
}

type Errors = Vec<(usize, usize, ParseError)>;

fn drive(
    parser: &Parser,
    input: &[u8],
    piece: usize,
    mut step: impl FnMut(&mut Parser, &[u8]) -> Progress,
) -> (Errors, Parser) {
    let (mut parser, mut errors, mut written, mut consumed) = (parser.clone(), Vec::new(), 0, 0);
    for mut bytes in input.chunks(piece) {
        while !bytes.is_empty() {
            let progress = step(&mut parser, bytes);
            bytes = &bytes[progress.consumed..];
            (written, consumed) = (written + progress.written, consumed + progress.consumed);
            if let Err(error) = progress.result {
                record(&mut errors, (written, consumed, error));
            }
        }
    }
    (errors, parser)
}

/// A final error repeats with every call, and counts once.
fn record(errors: &mut Errors, new: (usize, usize, ParseError)) {
    use dripfeed::ParseErrorKind::{BadCount, CountMismatch, MissingCount};
    let is_final = matches!(new.2.kind(), BadCount | MissingCount | CountMismatch);
    if !is_final || errors.last().is_none_or(|last| last.2 != new.2) {
        errors.push(new);
    }
}
