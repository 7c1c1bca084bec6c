//! Every kernel, and every way of cutting the bytes, against the portable parser.

use dripfeed::{Kernel, Parser};
use fastrand::Rng;
use proptest::prelude::*;

use crate::on_each_kernel;
use crate::support::seeded;
use crate::transcript::Transcript;

const SEPARATORS: [&str; 12] =
    [" ", " ", "\n", "\r\n", "\r", "\t", "\x0B", "\x0C", ";", ", ", ",", "  \n\r\r\n"];

fn parsers() -> [Parser; 4] {
    [
        Parser::counted(),
        Parser::uncounted(),
        Parser::uncounted().with_commas(),
        Parser::uncounted().with_range(-999..=9999),
    ]
}

/// `cuts` are pairs of piece length and room.
fn agree(parser: &Parser, input: &[u8], cuts: &[(usize, usize)]) {
    let mut expected = None;
    on_each_kernel(|kernel| {
        if kernel == Kernel::Portable {
            expected = Some(Transcript::of(parser, input, 1, 1));
        }
        for &(piece, room) in cuts {
            let transcript = Transcript::of(parser, input, piece, room);
            assert_eq!(
                Some(&transcript),
                expected.as_ref(),
                "{kernel}, pieces of {piece}, room {room}: {}",
                input.escape_ascii()
            );
        }
    });
}

#[test]
fn each_case_slides_across_the_block_edges() {
    let mut cases = [
        "4x",
        "1-2",
        "3.5",
        "-",
        "+",
        "--1",
        "1+",
        "-,1",
        "1,5",
        "1,-5",
        "1,,5",
        "1,",
        "\x1A",
        "\u{FEFF}1",
        "/",
        ":",
        "1\r\n\r\n2\n\r3",
        "-0",
        "+7",
    ]
    .map(String::from)
    .to_vec();
    for digits in [7, 8, 9, 15, 16, 17, 18, 19, 20, 23, 24, 25, 70] {
        let number: String = "123456789".chars().cycle().take(digits).collect();
        cases.extend([format!("-{number}"), number, format!("-{:0digits$}", 42)]);
    }
    for edge in [i128::from(i64::MAX), i128::from(i64::MIN), 922 * 10_i128.pow(16)] {
        cases.extend([-1, 0, 1].map(|step| (edge + step).to_string()));
    }
    for case in &cases {
        for padding in 0..130 {
            // The last token puts the line count into the transcript.
            let input =
                format!("{}{}{case} {} x", "5 ".repeat(20), " ".repeat(padding), "12\n".repeat(45));
            for parser in parsers() {
                // A room of 40 ends each scan after one block.
                agree(&parser, input.as_bytes(), &[(input.len(), 200), (input.len(), 40)]);
            }
        }
    }
}

#[test]
fn a_few_long_tokens_among_short_ones() {
    let long = [
        i64::MAX.to_string(),
        i64::MIN.to_string(),
        "-123456789".into(),
        format!("+{:030}", 7),
        format!("{:0150}", 7),
        "9".repeat(19),
    ];
    for token in &long {
        for padding in 0..66 {
            let input = format!(
                "{}{}{token} {}{token}\n{}",
                "5 ".repeat(200),
                " ".repeat(padding),
                "-12,".repeat(200),
                "3 ".repeat(400)
            );
            agree(&Parser::uncounted(), input.as_bytes(), &[(input.len(), 2048)]);
        }
    }
}

#[test]
fn every_byte_is_classified_alike() {
    for byte in 0..=u8::MAX {
        for padding in [0, 16, 32, 48] {
            let input = [
                "5 ".repeat(20 + padding / 2).as_bytes(),
                &[b'1', byte, b'2', b' ', byte, b'3'],
                " 4".repeat(64).as_bytes(),
            ]
            .concat();
            agree(&Parser::counted(), &input, &[(input.len(), 200)]);
        }
    }
}

/// A list, its values, and a generator to go on with.
fn valid_list(seed: u64) -> (Vec<u8>, Vec<i64>, Rng) {
    let mut rng = Rng::with_seed(seed);
    let (bits, is_signed) =
        (rng.choice([1, 3, 10, 23, 26, 30, 49, 53, 60, 63]).unwrap(), rng.bool());
    let separators = &SEPARATORS[..rng.usize(1..=SEPARATORS.len())];
    let (mut text, mut values) = (String::new(), Vec::new());
    for _ in 0..rng.usize(0..1500) {
        let magnitude = rng.i64(0..) >> (63 - rng.u32(bits / 2..=bits));
        let sign = if is_signed { rng.choice(["", "-", "-", "+"]).unwrap() } else { "" };
        let width = if rng.u32(0..2000) == 0 { rng.usize(0..40) } else { 0 };
        text += &format!("{sign}{magnitude:0width$}{}", rng.choice(separators).unwrap());
        values.push(if sign == "-" { -magnitude } else { magnitude });
    }
    (text.into_bytes(), values, rng)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn valid_lists_give_their_values(seed: u64) {
        let (text, values, mut rng) = valid_list(seed);
        let (piece, room) = (rng.usize(1..20_000), rng.usize(1..3000));
        on_each_kernel(|kernel| {
            let transcript = Transcript::of(&Parser::uncounted().with_commas(), &text, piece, room);
            assert_eq!((&transcript.values, &transcript.errors), (&values, &Vec::new()), "{kernel}");
        });
    }

    #[test]
    fn damaged_lists_give_the_same_errors(seed: u64) {
        let (mut text, _, mut rng) = valid_list(seed);
        for _ in 0..rng.usize(0..6) {
            let byte = if rng.bool() { rng.u8(..) } else { *rng.choice(b"-+,.9\r\n\x1A").unwrap() };
            text.insert(rng.usize(..=text.len()), byte);
        }
        for parser in parsers() {
            agree(&parser, &text, &[(usize::MAX, 2048), (rng.usize(1..500), rng.usize(1..300))]);
        }
    }
}
