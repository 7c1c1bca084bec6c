//! What the parser must say about given texts.

use dripfeed::ParseErrorKind::{self, *};
use dripfeed::{Machine, Parser, Uspon};

use crate::transcript::Transcript;

/// Kind, line, offset and text.
type Fault<'a> = (ParseErrorKind, u64, u64, &'a [u8]);

#[track_caller]
fn check(parser: Parser, input: &[u8], values: &[i64], faults: &[Fault]) {
    for piece in 1..=input.len().max(1) {
        let transcript = Transcript::of(&parser, input, piece, 1 + piece % 3);
        let errors = transcript
            .errors
            .iter()
            .map(|(.., error)| (error.kind(), error.line(), error.offset(), error.text()));
        assert_eq!(
            (&transcript.values[..], &errors.collect::<Vec<_>>()[..]),
            (values, faults),
            "pieces of {piece}"
        );
    }
}

#[test]
fn values_and_separators() {
    check(Parser::counted(), b"8 1\t+2\r-3\n4\x0B5\x0C;6,,-0 007", &[1, 2, -3, 4, 5, 6, 0, 7], &[]);
    check(Parser::counted(), b"2,1,000", &[1, 0], &[]);
    check(Parser::counted(), b"0", &[], &[]);
    check(Parser::uncounted(), b"", &[], &[]);
    check(
        Parser::uncounted(),
        b"9223372036854775807 -9223372036854775808",
        &[i64::MAX, i64::MIN],
        &[],
    );
    check(Parser::uncounted(), &[&b"-"[..], &[b'0'; 100], b"5"].concat(), &[-5], &[]);
}

#[test]
fn a_token_is_taken_whole_or_refused() {
    for (kind, tokens) in [
        (
            NotAnInteger,
            &["4x", "1-2", "3.5", "-", "+", "+-1", "1e3", "\0", "−5", "99999999999999999999x"][..],
        ),
        (Overflow, &["9223372036854775808", "-9223372036854775809", "18446744073709551621"]),
        (AmbiguousComma, &["1,000", "-1,5", "1,000,000"]),
    ] {
        for token in tokens {
            check(
                Parser::uncounted(),
                format!("7 {token} 8").as_bytes(),
                &[7, 8],
                &[(kind, 1, 2, token.as_bytes())],
            );
            check(
                Parser::uncounted(),
                format!("7 {token}").as_bytes(),
                &[7],
                &[(kind, 1, 2, token.as_bytes())],
            );
        }
    }
}

#[test]
fn a_comma_separates_unless_digits_flank_it() {
    check(Parser::uncounted(), b",1, 2,-3,+4,,5,", &[1, 2, -3, 4, 5], &[]);
    check(Parser::uncounted().with_commas(), b"1,000", &[1, 0], &[]);
    check(
        Parser::uncounted(),
        b"x1,5 x,5",
        &[5],
        &[(NotAnInteger, 1, 0, b"x1,5"), (NotAnInteger, 1, 5, b"x")],
    );
}

#[test]
fn marks_are_ignored_only_at_their_own_end() {
    check(Parser::counted(), b"\xEF\xBB\xBF1 5\x1A", &[5], &[]);
    check(Parser::uncounted(), b"5,\x1A", &[5], &[]);
    check(Parser::uncounted(), b"\xEF\xBB5", &[], &[(NotAnInteger, 1, 0, b"\xEF\xBB5")]);
    check(Parser::uncounted(), b" \xEF\xBB\xBF5", &[], &[(NotAnInteger, 1, 1, b"\xEF\xBB\xBF5")]);
    check(Parser::uncounted(), b"\xEF\xBB\xBFx", &[], &[(NotAnInteger, 1, 3, b"x")]);
    check(
        Parser::uncounted(),
        b"5\x1A 6 \x1A\x1A",
        &[6],
        &[(NotAnInteger, 1, 0, b"5\x1A"), (NotAnInteger, 1, 5, b"\x1A")],
    );
}

#[test]
fn each_kind_of_line_end_counts_once() {
    let faults: [Fault; 4] = [
        (NotAnInteger, 1, 0, b"a"),
        (NotAnInteger, 2, 2, b"b"),
        (NotAnInteger, 3, 5, b"c"),
        (NotAnInteger, 6, 9, b"d"),
    ];
    check(Parser::uncounted(), b"a\nb\r\nc\r\r\rd\n", &[], &faults);
}

#[test]
fn a_long_bad_token_is_reported_once_and_early() {
    let input = [&[b'9'; 100][..], b" 5"].concat();
    check(Parser::uncounted(), &input, &[5], &[(Overflow, 1, 0, &[b'9'; 32])]);
    assert_eq!(Parser::uncounted().parse(&input, &mut [0; 4]).consumed, 32);
    check(
        Parser::uncounted(),
        &[&[b'0'; 40][..], b"xx 5"].concat(),
        &[5],
        &[(NotAnInteger, 1, 0, &[b'0'; 32])],
    );
}

#[test]
fn the_range_applies_to_values_but_not_the_count() {
    check(
        Parser::counted().with_range(-1..=1),
        b"4 -2 -1 1 2",
        &[-1, 1],
        &[(OutOfRange, 1, 2, b"-2"), (OutOfRange, 1, 10, b"2")],
    );
}

#[test]
fn the_count_is_compared_last_and_includes_dropped_tokens() {
    check(Parser::counted(), b"3 1 x 2", &[1, 2], &[(NotAnInteger, 1, 4, b"x")]);
    check(Parser::counted(), b"1\n1 2", &[1, 2], &[(CountMismatch, 2, 5, b"")]);
    check(
        Parser::counted(),
        b"9000000000000000000\nx",
        &[],
        &[(NotAnInteger, 2, 20, b"x"), (CountMismatch, 2, 21, b"")],
    );
}

#[test]
fn a_bad_or_missing_count_is_final() {
    check(Parser::counted(), b"-2 1\n2", &[], &[(BadCount, 1, 0, b"-2")]);
    check(Parser::counted(), b"\nN", &[], &[(BadCount, 2, 1, b"N")]);
    check(Parser::counted(), b" \n", &[], &[(MissingCount, 1, 2, b"")]);
}

#[test]
fn only_finish_ends_the_input() {
    let (mut parser, mut machine) = (Parser::uncounted(), Uspon::new());
    for piece in ["1", "", "2"] {
        assert_eq!(parser.feed(piece.as_bytes(), &mut machine).written, 0);
    }
    parser.finish(&mut machine).unwrap();
    assert_eq!(parser.feed(b"3 ", &mut machine).result.unwrap_err().kind(), AlreadyFinished);
    assert_eq!(machine, [12].iter().collect());
    assert_eq!(machine.count(), 1);
}

#[test]
fn parse_stops_when_out_is_full() {
    let progress = Parser::uncounted().parse(b"1 2  3 ", &mut [0; 2]);
    assert_eq!((progress.consumed, progress.written), (4, 2));
    assert_eq!(Parser::uncounted().parse(b"1 ", &mut []).consumed, 0);
}

#[test]
fn a_printed_error_holds_no_control_characters() {
    let error = Parser::uncounted().parse(b"\x1B[2J\xFF ", &mut [0]).result.unwrap_err();
    assert_eq!(error.to_string(), r#"line 1: "\x1b[2J\xff" is not an integer"#);
}
