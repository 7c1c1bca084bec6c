//! `ColumnReader` against worked examples, and against its model for any cut and kernel.

use dripfeed::ParseErrorKind::{
    AlreadyFinished, AmbiguousComma, NotAnInteger, OpenQuote, Overflow, ShortRow,
};
use dripfeed::{ColumnReader, Machine, Pismo};
use fastrand::Rng;
use proptest::prelude::*;

use crate::column_model::{Event, Settings, outline};
use crate::support::seeded;
use crate::{fewer_if_emulated, on_each_kernel};

const SECOND: Settings = Settings { delimiter: b',', column: 2, header_lines: 0, decimals: 1 };

#[track_caller]
fn gives(settings: Settings, input: &str, expected: &[Event]) {
    let input = input.as_bytes();
    assert_eq!(settings.model(input), expected, "the model");
    for cut in 0..=input.len() {
        let events = settings.read([&input[..cut], &input[cut..]], 2);
        assert_eq!(outline(&events), expected, "cut at {cut}");
    }
}

#[test]
fn values() {
    gives(SECOND, "a,1\rb,-2.5,x\r\nc,.25\nd,+7.", &[Ok(10), Ok(-25), Ok(2), Ok(70)]);
    gives(SECOND, "a, 1 \nb,\"2\"\nc, \" 3\t\" \n", &[Ok(10), Ok(20), Ok(30)]);
    gives(SECOND, "\"a,\"\"9\"\"\n,9\",1\n5\" pipe,2\n", &[Ok(10), Ok(20)]);
    gives(SECOND, "a,\n\n \nb,\"\"\nc, ,9\nd,1\n\x1A", &[Ok(10)]);
    gives(Settings { delimiter: b' ', ..SECOND }, "a 1\nb  9\n 2\n", &[Ok(10), Ok(20)]);
    gives(Settings { header_lines: 2, ..SECOND }, "\"title\r\nx,y\r\na,1", &[Ok(10)]);
    gives(Settings { column: 1, ..SECOND }, "\u{FEFF}\"1\",a\n2\x1A", &[Ok(10), Ok(20)]);
}

#[test]
fn errors_drop_their_rows() {
    gives(
        SECOND,
        "a,x,9\nb\nc,1\nd",
        &[Err((NotAnInteger, 1)), Err((ShortRow, 2)), Ok(10), Err((ShortRow, 4))],
    );
    gives(SECOND, "a,1\nb,\"2\nc,3\n", &[Ok(10), Err((OpenQuote, 3))]);
    gives(SECOND, "\"a\nb\",\"1,000\"\n", &[Err((AmbiguousComma, 2))]);
    gives(SECOND, "a,922337203685477580.8", &[Err((Overflow, 1))]);
    for cell in ["1 2", "\"1\"2", "5\"", "\"5\n\"", "1e3", "-", "1\x1A", "\u{FEFF}1"] {
        let line = 1 + u64::from(cell.contains('\n'));
        gives(SECOND, &format!("a,{cell}\nb,1"), &[Err((NotAnInteger, line)), Ok(10)]);
    }
}

#[test]
fn an_error_shows_its_cell() {
    let errors = SECOND.read([&b"a,1\nb,\" 4 x \" \nc\nd,\""[..]], 8);
    let errors: Vec<_> = errors.into_iter().filter_map(Result::err).collect();
    let places: Vec<_> = errors.iter().map(|error| (error.offset(), error.text())).collect();
    assert_eq!(places, [(8, &b"4 x"[..]), (16, b""), (20, b"")]);
    assert_eq!(
        errors.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "line 2: \"4 x\" is not a number",
            "line 3: the row is too short to have the column",
            "line 4: a quote is still open at the end of the input",
        ]
    );
}

#[test]
fn the_default_reads_column_1_until_it_is_finished() {
    let (mut reader, mut machine) = (ColumnReader::default(), Pismo::new());
    reader.feed(b"2.5,9\n7", &mut machine).result.unwrap();
    for _ in 0..2 {
        reader.finish(&mut machine).unwrap();
    }
    let late = reader.feed(b"8\n", &mut machine);
    assert_eq!((late.consumed, late.result.unwrap_err().kind()), (2, AlreadyFinished));
    assert_eq!((machine.count(), machine.answer().unwrap().value), (2, 5));
}

#[test]
fn bad_settings_are_refused() {
    for delimiter in 0..=u8::MAX {
        let is_bad = delimiter > 127 || b"\"\r\n0123456789+-.".contains(&delimiter);
        assert_eq!(ColumnReader::new(delimiter, u32::MAX, u32::MAX, 18).is_none(), is_bad);
    }
    assert!(ColumnReader::new(b',', 0, 0, 0).is_none());
    assert!(ColumnReader::new(b',', 1, 0, 19).is_none());
}

#[test]
fn every_short_input() {
    const BYTES: [u8; 8] = *b"1,\"\n\r x\x1A";
    for code in 0..8_usize.pow(5) {
        let input: Vec<u8> = (0..5).map(|place| BYTES[code >> (3 * place) & 7]).collect();
        for settings in [SECOND, Settings { column: 1, ..SECOND }] {
            let events = settings.read(input.chunks(1), 1);
            assert_eq!(outline(&events), settings.model(&input), "{}", input.escape_ascii());
        }
    }
}

fn number(rng: &mut Rng, longest: usize) -> String {
    let digits = |rng: &mut Rng, fewest| -> String {
        (0..rng.usize(fewest..=longest)).map(|_| rng.digit(10)).collect()
    };
    let sign = rng.choice(["", "", "", "-", "+"]).unwrap();
    let fraction = if rng.bool() { format!(".{}", digits(rng, 0)) } else { String::new() };
    format!("{sign}{}{fraction}", digits(rng, 1))
}

/// Regular rows, which a host reads in bulk, with oddities at a rate that differs between tables.
fn table(rng: &mut Rng) -> (Settings, Vec<u8>) {
    const ODDITIES: [&str; 20] = [
        "\"",
        "\"\"",
        "\"a,b\n\"",
        ",",
        ";",
        " ",
        "\t",
        "\n",
        "\r",
        "\r\n",
        "\x1A",
        "\u{FEFF}",
        "x",
        "-",
        ".",
        "e5",
        "$",
        "\0",
        "#",
        "50000000000000000000",
    ];
    let width = rng.choice([1, 2, 3, 7, 70]).unwrap();
    let settings = Settings {
        delimiter: rng.choice(*b",,,,; \t|e\0\x1A").unwrap(),
        column: rng.u32(1..=width),
        header_lines: rng.u32(0..3),
        decimals: rng.choice([0, 1, 2, 6, 9, 18]).unwrap(),
    };
    let line_end = rng.choice(["\n", "\n", "\r\n", "\r"]).unwrap();
    let (rarity, longest) =
        (rng.choice([3, 50, 2000]).unwrap(), rng.choice([1, 3, 8, 12]).unwrap());
    let around = rng.choice(["", "", "\"", " "]).unwrap();
    let mut text = Vec::from(rng.choice(["", "\u{FEFF}"]).unwrap());
    for _ in 0..rng.choice([3, 200, 3000]).unwrap() / width {
        for column in 1..=width {
            let around = if rng.bool() { around } else { "" };
            let cell = if rng.u32(..rarity) == 0 { String::new() } else { number(rng, longest) };
            let mut cell = format!("{around}{cell}{around}").into_bytes();
            cell.extend(if column == width { line_end.into() } else { vec![settings.delimiter] });
            while rng.u32(..rarity) == 0 {
                let at = rng.usize(..cell.len());
                let removed = rng.usize(..2);
                cell.splice(at..at + removed, rng.choice(ODDITIES).unwrap().bytes());
            }
            text.extend(cell);
        }
    }
    text.truncate(text.len().saturating_sub(rng.usize(..3)));
    (settings, text)
}

proptest! {
    #![proptest_config(seeded(fewer_if_emulated(600)))]

    #[test]
    fn any_cut_on_any_kernel_gives_the_model(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let (settings, input) = table(&mut rng);
        // Single bytes never reach the bulk path, so these errors' details come from the grammar.
        let expected = settings.read(input.chunks(1), 1);
        prop_assert_eq!(outline(&expected), settings.model(&input));
        on_each_kernel(|kernel| {
            for piece in [rng.usize(1..100), rng.usize(100..5000), usize::MAX] {
                let room = rng.choice([1, 7, 100, 4096]).unwrap();
                let events = settings.read(input.chunks(piece), room);
                assert!(events == expected, "{kernel}, {settings:?}, pieces of {piece}, room {room}");
            }
        });
    }
}
