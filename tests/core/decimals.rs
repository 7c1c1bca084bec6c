//! The decimal parser against exact arithmetic.

use dripfeed::{ParseErrorKind, Parser};
use fastrand::Rng;
use proptest::prelude::*;

use crate::exact_decimal::exact_value;
use crate::on_each_kernel;
use crate::support::seeded;
use crate::transcript::Transcript;

fn read(parser: &Parser, text: &str) -> (Vec<i64>, Vec<ParseErrorKind>) {
    let transcript = Transcript::of(parser, text.as_bytes(), usize::MAX, 64);
    (transcript.values, transcript.errors.iter().map(|(.., error)| error.kind()).collect())
}

fn decimals(kept: u32) -> Parser {
    Parser::uncounted().with_decimals(kept).unwrap()
}

#[test]
fn spellings_and_rounding() {
    assert_eq!(
        read(&decimals(2), "23.45 -0.5 5. .5 +7 -.0"),
        (vec![2345, -50, 500, 50, 700, 0], vec![])
    );
    assert_eq!(read(&decimals(0), "2.5 3.5 -2.5 2.500001 .5 .49").0, [2, 4, -2, 3, 0, 0]);
    assert_eq!(
        read(&decimals(18), "-9.223372036854775808 9.2233720368547758074").0,
        [i64::MIN, i64::MAX]
    );
    for (text, kind) in [
        (".", ParseErrorKind::NotAnInteger),
        ("-.", ParseErrorKind::NotAnInteger),
        ("1.2.3", ParseErrorKind::NotAnInteger),
        (".-5", ParseErrorKind::NotAnInteger),
        ("1e3", ParseErrorKind::NotAnInteger),
        ("1,5", ParseErrorKind::AmbiguousComma),
        ("10", ParseErrorKind::Overflow),
        ("9.2233720368547758075", ParseErrorKind::Overflow),
    ] {
        assert_eq!(read(&decimals(18), text), (vec![], vec![kind]), "{text}");
    }
    let error = decimals(1).parse(b"4x ", &mut [0]).result.unwrap_err();
    assert_eq!(error.to_string(), r#"line 1: "4x" is not a number"#);
}

#[test]
fn a_range_is_scaled_and_a_count_is_not() {
    let parser = Parser::default().with_decimals(1).unwrap().with_range(0..=100);
    assert_eq!(read(&parser, "2 10 10.06"), (vec![100], vec![ParseErrorKind::OutOfRange]));
    assert_eq!(read(&parser, "1.0 5").1, [ParseErrorKind::BadCount]);
    assert!(Parser::default().with_decimals(19).is_none());
}

fn token(rng: &mut Rng) -> String {
    let mut digits = |lens: &[usize]| -> String {
        let (alphabet, len) =
            (rng.choice(["0123456789", "05", "0", "9", "49"]).unwrap(), *rng.choice(lens).unwrap());
        (0..len).map(|_| char::from(rng.choice(alphabet.bytes()).unwrap())).collect()
    };
    let (whole, fraction) =
        (digits(&[0, 1, 1, 2, 5, 9, 17, 18, 19, 40]), digits(&[0, 1, 2, 3, 4, 7, 19, 300]));
    let point = if fraction.is_empty() && rng.bool() {
        ""
    } else {
        rng.choice([".", ".", ".", ".", ".", ".."]).unwrap()
    };
    format!("{}{whole}{point}{fraction}", rng.choice(["", "", "-", "+"]).unwrap())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_cut_gives_the_exact_values(seed: u64, kept in prop_oneof![0..4_u32, 0..=18_u32]) {
        let mut rng = Rng::with_seed(seed);
        let tokens: Vec<String> = (0..8).map(|_| token(&mut rng)).filter(|token| !token.is_empty()).collect();
        let expected: Vec<i64> = tokens.iter().filter_map(|token| exact_value(token.as_bytes(), kept)).collect();
        let text = tokens.join(rng.choice([" ", "\r\n", ";", ", "]).unwrap());
        let whole = Transcript::of(&decimals(kept), text.as_bytes(), usize::MAX, 64);
        prop_assert_eq!((&whole.values, whole.errors.len()), (&expected, tokens.len() - expected.len()));
        on_each_kernel(|kernel| {
            for piece in 1..=text.len().min(130) {
                assert_eq!(Transcript::of(&decimals(kept), text.as_bytes(), piece, 64), whole, "{kernel}");
            }
        });
    }
}
