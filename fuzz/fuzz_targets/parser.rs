//! Every kernel, on any bytes in any pieces, against the portable parser and the plain `push`.
#![no_main]

#[path = "../../tests/core/transcript.rs"]
mod transcript;

use dripfeed::{Kernel, Machine, Parser, Pismo, Uspon};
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
    let to_likely = |&byte: &u8| if mode & 4 == 0 { byte } else { LIKELY[usize::from(byte) % 32] };
    let input: Vec<u8> = bytes.iter().map(to_likely).collect();
    let (piece, room) = (1 + usize::from(piece).pow(2), 1 + 9 * usize::from(room));

    Kernel::Portable.force().unwrap();
    let expected = Transcript::of(&parser, &input, usize::MAX, 64);
    for kernel in Kernel::ALL.iter().filter(|kernel| kernel.force().is_ok()) {
        assert_eq!(Transcript::of(&parser, &input, piece, room), expected, "{kernel}");
        fold_equals_push::<Uspon>(&expected.values);
        fold_equals_push::<Pismo>(&expected.values);
    }
});

fn fold_equals_push<M: Machine>(values: &[i64]) {
    let (mut folded, mut pushed) = (M::default(), M::default());
    folded.push_slice(values);
    values.iter().for_each(|&value| pushed.push(value));
    assert_eq!(folded, pushed);
}
