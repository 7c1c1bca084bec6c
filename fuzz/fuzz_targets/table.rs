//! Detection and scanning, on any bytes: every kernel and every way of cutting them against the
//! rules alone on the whole.
#![no_main]

#[path = "../../tests/table/transcript.rs"]
mod table_transcript;

use dripfeed::Kernel;
use dripfeed::cli::table::Options;
use table_transcript::Transcript;

/// Random bytes are hardly ever a table.
const LIKELY: [&str; 32] = [
    "1",
    "2",
    "50",
    "0",
    "7.5",
    "12345678",
    ",",
    ",",
    ",",
    "\n",
    "\n",
    "\r\n",
    "\r",
    " ",
    ";",
    "\t",
    "\"",
    "\"",
    ".",
    "-",
    "v",
    "t",
    "#",
    "NA",
    "Total",
    "2024-01-02",
    "10:30",
    "v:",
    "km",
    "\0",
    "1,2,3\n",
    "t,v,w\n",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [column, flags, piece, ref bytes @ ..] = *data else { return };
    let has = |bit: u8| flags >> bit & 1 == 1;
    let mut options = Options::new(["v", "1", "2", "3"][usize::from(column % 4)].parse().unwrap());
    options.decimals = Some([6, 0, 2, 18][usize::from(column >> 2) % 4]);
    options.skip_bad = column & 16 == 0;
    options.label = has(0).then(|| ["1", "t"][usize::from(column >> 5) % 2].parse().unwrap());
    options
        .filters
        .extend(has(1).then(|| ["1=1", "t=2"][usize::from(column >> 6) % 2].parse().unwrap()));
    options.lines = has(2).then(|| ["3-", "2-9"][usize::from(column >> 7)].parse().unwrap());
    options.delimiter =
        has(3).then(|| [",", "space", "§"][usize::from(piece) % 3].parse().unwrap());
    options.missing.extend(has(4).then(|| "50".into()));
    let likely = || bytes.iter().flat_map(|&byte| LIKELY[usize::from(byte) % 32].bytes());
    // A whole sample of good rows gets the rest past detection.
    let (header, row) = match (has(7), column >> 7) {
        (false, _) => ("t,v,w\n", "1,2.5,3\n"),
        (true, 0) => ("", "t=2 v=2.5\n"),
        (true, _) => ("", "{\"t\":2,\"v\":2.5}\n"),
    };
    let opening = if has(5) { format!("{header}{}", row.repeat(64)) } else { String::new() };
    let text: Vec<u8> = if has(6) {
        opening.bytes().chain(bytes.iter().copied()).collect()
    } else {
        opening.bytes().chain(likely()).collect()
    };

    // The fast path leaves the last hundred or so bytes to the rules, so these push them further on.
    let text = [text, vec![b'\n'; 160]].concat();

    let expected = Transcript::by_rules(&options, &text);
    for kernel in Kernel::ALL.iter().filter(|kernel| kernel.force().is_ok()) {
        assert_eq!(
            Transcript::of(&options, &text, 1 + usize::from(piece).pow(2) / 16, None),
            expected,
            "{kernel}"
        );
    }
});
