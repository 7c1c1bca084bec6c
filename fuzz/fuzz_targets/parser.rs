//! Every kernel, on any bytes in any pieces, against the portable parser and the plain `push`.
#![no_main]

#[path = "../../tests/core/exact_decimal.rs"]
mod exact_decimal;
#[path = "../../tests/core/transcript.rs"]
mod transcript;

use dripfeed::{Fall, Kernel, Machine, Metoxes2, Parser, Pismo, Prices, TolerantUspon, Uspon};
use transcript::Transcript;

/// Random bytes are nearly all faults, which would keep the kernels from running.
const LIKELY: &[u8; 32] = b"01234567890123456789999   \n\r,;-+";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [mode, piece, room, ref bytes @ ..] = *data else { return };
    let parser = match mode % 4 {
        0 => Parser::counted(),
        1 => Parser::uncounted(),
        2 => Parser::uncounted().with_commas(),
        _ => Parser::uncounted().with_range(-99_999..=999_999_999),
    };
    let decimals = (mode & 8 != 0).then(|| u32::from(mode >> 4).pow(2) % 19);
    let parser = decimals.and_then(|kept| parser.clone().with_decimals(kept)).unwrap_or(parser);
    let to_likely = |&byte: &u8| match byte {
        _ if mode & 4 == 0 => byte,
        ..24 if decimals.is_some() => b'.',
        _ => LIKELY[usize::from(byte) % 32],
    };
    let input: Vec<u8> = bytes.iter().map(to_likely).collect();
    let (piece, room) = (1 + usize::from(piece).pow(2), 1 + 9 * usize::from(room));

    Kernel::Portable.force().unwrap();
    let expected = Transcript::of(&parser, &input, usize::MAX, 64);
    // Commas part values in this mode, and the likely bytes hold no Ctrl-Z or byte order mark.
    if let Some(kept) = decimals.filter(|_| mode & 7 == 6) {
        let tokens = input.split(|byte| b" \n\r,;".contains(byte));
        let exact = tokens.filter_map(|token| exact_decimal::exact_value(token, kept));
        assert_eq!(expected.values, exact.collect::<Vec<_>>());
    }
    for kernel in Kernel::ALL.iter().filter(|kernel| kernel.force().is_ok()) {
        assert_eq!(Transcript::of(&parser, &input, piece, room), expected, "{kernel}");
        fold_equals_push(Uspon::new(), &expected.values);
        fold_equals_push(TolerantUspon::new(piece as u64 - 1), &expected.values);
        fold_equals_push(Fall::new(piece as u64 - 1), &expected.values);
        fold_equals_push(Metoxes2::new(), &expected.values);
        fold_equals_push(Prices::new(), &expected.values);
        fold_equals_push(Pismo::new(), &expected.values);
    }
});

fn fold_equals_push<M: Machine>(empty: M, values: &[i64]) {
    let (mut folded, mut pushed) = (empty, empty);
    folded.push_slice(values);
    values.iter().for_each(|&value| pushed.push(value));
    assert_eq!(folded, pushed);
}
