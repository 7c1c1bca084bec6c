//! The fast path on each kernel against the rules alone, and pieces against the whole.

use std::ptr::null_mut;

use dripfeed::cli::table::Options;
use fastrand::Rng;
use proptest::prelude::*;
use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect};

use crate::support::seeded;
use crate::support::{fewer_if_emulated, on_each_kernel};
use crate::transcript::Transcript;

/// Room that has a forbidden page on either side.
#[allow(unsafe_code)]
fn guarded(len: usize) -> &'static mut [u8] {
    const PAGE: usize = 1 << 16;
    let len = len.next_multiple_of(PAGE);
    // SAFETY: the mapping is new and never unmapped, and only its readable middle is handed out.
    unsafe {
        let start =
            mmap_anonymous(null_mut(), len + 2 * PAGE, ProtFlags::empty(), MapFlags::PRIVATE)
                .unwrap()
                .byte_add(PAGE);
        mprotect(start, len, MprotectFlags::READ | MprotectFlags::WRITE).unwrap();
        std::slice::from_raw_parts_mut(start.cast(), len)
    }
}

/// `pieces` are lengths to cut the text into.
pub fn agree(options: &Options, text: &[u8], pieces: &[usize]) -> Transcript {
    thread_local!(static ROOM: std::cell::RefCell<&'static mut [u8]> = guarded(1 << 20).into());
    let expected = Transcript::by_rules(options, text);
    on_each_kernel(|kernel| {
        for &piece in pieces {
            let transcript =
                ROOM.with_borrow_mut(|room| Transcript::of(options, text, piece, Some(room)));
            assert!(
                transcript == expected,
                "{kernel}, pieces of {piece}, {options:?}\n{}\n{transcript:?}\n{expected:?}",
                text.escape_ascii()
            );
        }
    });
    expected
}

pub fn options(column: &str) -> Options {
    Options {
        skip_bad: true,
        label: Some("1".parse().unwrap()),
        ..Options::new(column.parse().unwrap())
    }
}

const ODD_CELLS: [&str; 30] = [
    "",
    "NA",
    "-",
    "-0",
    "5.",
    ".5",
    "-.5",
    ".",
    "1.2.3",
    "1-2",
    "+5",
    "1e3",
    " 7 ",
    "\"8\"",
    "\" 9\"",
    "\"2\"3",
    "\"\"",
    "\"a\"\"b\"",
    "\"x\ny\"",
    "a\"b",
    "12345678",
    "1234567.8",
    "-123456789.123456",
    "0.12345678901234567",
    "0.0000005",
    "1.0000015",
    "00000000000000000000001.5",
    "5\0",
    "é",
    "\x0C4",
];
const ODD_ROWS: [&str; 12] = [
    "",
    ",,",
    "t,v,w",
    "# 1,2,3",
    "#1,2,3",
    "1,2",
    "1,2,3,4",
    "Total,5,1",
    "ab,1,2\nSum,5,1",
    "ab,1,2\n\"x mean\",5,1",
    "\x001,2,3",
    "\"1,2,3",
];

#[test]
fn each_case_slides_across_the_block_edges() {
    let cells =
        ODD_CELLS.iter().flat_map(|cell| [format!("1,{cell},3"), format!("{cell},2.5,{cell}")]);
    let rows: Vec<String> = cells.chain(ODD_ROWS.map(String::from)).collect();
    for (case, row) in rows.iter().enumerate() {
        for padding in 0..66 {
            // Every dialect meets every place, though not with every case.
            let (delimiter, line_end) =
                [(",", "\n"), (",", "\r\n"), (" ", "\r"), ("\t", "\n"), ("  ", "\r\n")]
                    [(case + padding) % 5];
            let text = format!(
                "t,v,w\n1,1.0000001,1\n{}2,4.5,3\n{row}\n{}",
                "7".repeat(padding),
                "\"3\",6.25,1\n".repeat(20)
            );
            let text = text.replace(',', delimiter).replace('\n', line_end);
            agree(&options("v"), text.as_bytes(), &[usize::MAX]);
        }
    }
}

/// A table, options for it, and its values if it is undamaged.
fn random_table(rng: &mut Rng) -> (Vec<u8>, Options, Vec<i64>) {
    let delimiter = rng.choice([",", ", ", ";", "\t", "|", "   "]).unwrap();
    let (mark, line_end) = (
        if delimiter.starts_with(',') || rng.bool() { '.' } else { ',' },
        rng.choice(["\n", "\r\n", "\r"]).unwrap(),
    );
    let (width, quote) = (rng.choice([2, 3, 6, 40]).unwrap(), rng.choice(["", "", "\""]).unwrap());
    let (column, decimals, digits) = (rng.usize(..width), rng.u32(0..=6), rng.u32(1..=12));
    let trailing = if delimiter == "   " { "" } else { rng.choice(["", "", delimiter]).unwrap() };
    let row = |cell: &mut dyn FnMut(usize) -> String| {
        (0..width)
            .map(|at| format!("{quote}{}{quote}", cell(at)))
            .collect::<Vec<_>>()
            .join(delimiter)
            + trailing
            + line_end
    };
    let mut options =
        Options { mark: Some(mark.to_string().parse().unwrap()), ..options(&format!("c{column}")) };
    let kind_column = (column + 1) % width;
    options.filters.extend(rng.bool().then(|| format!("c{kind_column}=1").parse().unwrap()));
    options.missing.extend(rng.bool().then(|| "3".into()));
    let (mut text, mut values) = (row(&mut |at| format!("c{at}")), Vec::new());
    for _ in 0..rng.choice([10, 100, 30_000 / width / 5]).unwrap() {
        let (value, kind) =
            (rng.i64(-9..10_i64.pow(digits)), rng.choice(["1", "1", "2", "b"]).unwrap());
        let (whole, fraction) =
            (value.abs() / 10_i64.pow(decimals), value.abs() % 10_i64.pow(decimals));
        let fraction = if decimals == 0 {
            String::new()
        } else {
            format!("{mark}{fraction:0len$}", len = decimals as usize)
        };
        let cell = format!("{}{whole}{fraction}", if value < 0 { "-" } else { "" });
        text += &row(&mut |at| {
            if at == column {
                cell.clone()
            } else if at == kind_column {
                kind.into()
            } else {
                rng.u16(..).to_string()
            }
        });
        let value = value * 10_i64.pow(6 - decimals);
        values.extend(
            (options.filters.is_empty() || kind == "1")
                .then_some(value)
                .filter(|&value| value != 3_000_000 || options.missing.is_empty()),
        );
    }
    (text.into_bytes(), options, values)
}

proptest! {
    #![proptest_config(seeded(fewer_if_emulated(100)))]

    #[test]
    fn valid_tables_give_their_values(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let (text, options, values) = random_table(&mut rng);
        let transcript = agree(&options, &text, &[usize::MAX, rng.usize(100..3000)]);
        prop_assert_eq!(transcript.fault, None);
        prop_assert_eq!(transcript.rows.iter().map(|row| row.0).collect::<Vec<_>>(), values);
    }

    #[test]
    fn damaged_tables_give_the_same_tally(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let (mut text, mut options, _) = random_table(&mut rng);
        options.decimals = Some(rng.u32(0..=6));
        for _ in 0..rng.usize(1..20) {
            let (at, damage) = (rng.usize(text.len() / 8..text.len()), rng.choice([&ODD_CELLS[..], &ODD_ROWS, &["\n", "\r", ";"]].concat()).unwrap());
            text.splice(at..at + rng.usize(0..2), damage.bytes());
        }
        agree(&options, &text, &[usize::MAX, rng.usize(100..3000)]);
    }
}
