//! The column reader on every kernel, on any bytes in any pieces, against its model.
#![no_main]

#[path = "../../tests/core/column_model.rs"]
mod column_model;
#[path = "../../tests/core/exact_decimal.rs"]
mod exact_decimal;

use column_model::{Settings, outline};
use dripfeed::{ColumnReader, Kernel};

/// Random bytes make few good rows, which would keep the kernels from running.
const LIKELY: &[u8; 32] = b"012345678901234e*,,,,\n\n\n\r\"..- x\t";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [mode, delimiter, decimals, piece, room, ref bytes @ ..] = *data else { return };
    let settings = Settings {
        delimiter: if ColumnReader::new(delimiter, 1, 0, 0).is_some() { delimiter } else { b',' },
        column: u32::from(mode & 3) + 1,
        header_lines: u32::from(mode >> 2 & 1),
        decimals: u32::from(decimals % 19),
        format: mode >> 4,
    };
    let to_likely = |&byte: &u8| if mode & 8 == 0 { byte } else { LIKELY[usize::from(byte) % 32] };
    let input: Vec<u8> = bytes.iter().map(to_likely).collect();
    let (piece, room) = (1 + usize::from(piece).pow(2), 1 + 9 * usize::from(room));

    let expected = settings.read(input.chunks(1), 1);
    assert_eq!(outline(&expected), settings.model(&input));
    for kernel in Kernel::ALL.iter().filter(|kernel| kernel.force().is_ok()) {
        assert_eq!(settings.read(input.chunks(piece), room), expected, "{kernel}");
    }
});
