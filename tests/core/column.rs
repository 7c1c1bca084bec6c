//! `ColumnReader` against worked examples, and against its model for any cut and kernel.

use dripfeed::ParseErrorKind::{
    AlreadyFinished, AmbiguousComma, NotAnInteger, OpenQuote, Overflow, ShortRow,
};
use dripfeed::{ColumnReader, Machine, Pismo};
use fastrand::Rng;
use proptest::prelude::*;

use crate::column_model::{
    ALIGNED, DECIMAL_COMMA, Event, NO_QUOTES, SKIP_MISSING, Settings, outline,
};
use crate::support::seeded;
use crate::{fewer_if_emulated, on_each_kernel};

const SECOND: Settings =
    Settings { delimiter: b',', column: 2, header_lines: 0, decimals: 1, format: 0 };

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
fn exponents() {
    gives(
        SECOND,
        "a,1.5e-01\nb,2E3\nc,-.25e+0\nd,5.e-2\ne,0e5000",
        &[Ok(2), Ok(20_000), Ok(-2), Ok(0), Ok(0)],
    );
    let zeros = "0".repeat(300);
    let long =
        format!("a,1{zeros}e-300\nb,0.{zeros}7e{zeros}301\nc,25{zeros}1e-303\nd,25{zeros}e-302");
    gives(SECOND, &long, &[Ok(10), Ok(70), Ok(3), Ok(2)]);
    gives(SECOND, "a,-9.223372036854775808e17\nb,1e-5000", &[Ok(i64::MIN), Ok(0)]);
    for cell in ["9.2233720368547758075e17", "1e18", "0e5001", "1e-5001", "1e4294967296", "1e65536"]
    {
        gives(SECOND, &format!("a,{cell}\nb,1"), &[Err((Overflow, 1)), Ok(10)]);
    }
}

/// More digits than the reader's count of them holds.
#[test]
fn a_very_long_number() {
    let zeros = "0".repeat(65_536);
    let input = format!("a,1{zeros}e-5000\nb,0.{zeros}1e5000\nc,{zeros}2.25{zeros}1");
    assert_eq!(outline(&SECOND.read([input.as_bytes()], 4)), [Err((Overflow, 1)), Ok(0), Ok(23)]);
}

#[test]
fn formats() {
    let with = |format| Settings { format, ..SECOND };
    gives(with(ALIGNED), " a \t 1  x\n\t\n\"b c\" \"2\" \nd,e\t3", &[Ok(10), Ok(20), Ok(30)]);
    gives(
        with(ALIGNED),
        "a  \n b\nc 1,5 ",
        &[Err((ShortRow, 1)), Err((ShortRow, 2)), Err((AmbiguousComma, 3))],
    );

    gives(
        with(DECIMAL_COMMA),
        "a,\"12,5\"\nb,12,5\nc,1.5",
        &[Ok(125), Ok(120), Err((NotAnInteger, 3))],
    );
    gives(
        Settings { delimiter: b';', ..with(DECIMAL_COMMA) },
        "a;-1,5e1\nb;1,2,3",
        &[Ok(-150), Err((NotAnInteger, 2))],
    );

    let dashes = "-".repeat(40);
    for mark in
        ["NA", " n/a ", "\"#N/A\"", "NULL", "nan", "-nan(ind)", "+NaN", ".", "-", "***", &dashes]
    {
        gives(with(SKIP_MISSING), &format!("a,{mark}\nb,1"), &[Ok(10)]);
    }
    for cell in
        ["N", "NAT", "N A", "inf", "-*", "- -", &format!("{dashes}5"), &format!("{dashes} -")]
    {
        gives(with(SKIP_MISSING), &format!("a,{cell}\nb,--"), &[Err((NotAnInteger, 1))]);
    }

    let garbled = "a,\"1\n\"b,2\nc,\"3\"";
    gives(with(NO_QUOTES), garbled, &[Err((NotAnInteger, 1)), Ok(20), Err((NotAnInteger, 3))]);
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
    for cell in [
        "1 2",
        "\"1\"2",
        "5\"",
        "\"5\n\"",
        "1e",
        "1e+",
        "e3",
        "1e3.5",
        "1e 3",
        "1e3e3",
        "1D3",
        "NA",
        "-",
        "1\x1A",
        "\u{FEFF}1",
    ] {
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
        for (column, format) in
            [(1, 0), (2, 0), (1, ALIGNED), (2, ALIGNED), (2, DECIMAL_COMMA | NO_QUOTES)]
        {
            let settings = Settings { column, format, ..SECOND };
            let events = settings.read(input.chunks(1), 1);
            assert_eq!(outline(&events), settings.model(&input), "{}", input.escape_ascii());
        }
    }
}

fn number(rng: &mut Rng, longest: usize, mark: &str, has_exponent: bool) -> String {
    let digits = |rng: &mut Rng, fewest| -> String {
        (0..rng.usize(fewest..=longest)).map(|_| rng.digit(10)).collect()
    };
    let sign = rng.choice(["", "", "", "-", "+"]).unwrap();
    let fraction = if rng.bool() { format!("{mark}{}", digits(rng, 0)) } else { String::new() };
    let exponent = match rng.u8(..3) {
        0 if has_exponent => format!("e{:+03}", rng.i32(-20..5)),
        1 if has_exponent => format!("E{}", rng.i32(-4..12)),
        _ => String::new(),
    };
    format!("{sign}{}{fraction}{exponent}", digits(rng, 1))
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
        format: if rng.u8(..3) == 0 { 0 } else { rng.u8(..16) },
    };
    let line_end = rng.choice(["\n", "\n", "\r\n", "\r"]).unwrap();
    let (rarity, longest) =
        (rng.choice([3, 50, 2000]).unwrap(), rng.choice([1, 3, 8, 12]).unwrap());
    let around = rng.choice(["", "", "\"", " "]).unwrap();
    let (mark, has_exponent) = (if settings.has(DECIMAL_COMMA) { "," } else { "." }, rng.bool());
    let gaps = ["", "", "NA", "nan", "-", ".", "-nan(ind)", "*********************************"];
    let mut text = Vec::from(rng.choice(["", "\u{FEFF}"]).unwrap());
    for _ in 0..rng.choice([3, 200, 3000]).unwrap() / width {
        for column in 1..=width {
            let around = if rng.bool() { around } else { "" };
            let cell = if rng.u32(..rarity) == 0 {
                rng.choice(gaps).unwrap().into()
            } else {
                number(rng, longest, mark, has_exponent)
            };
            let mut cell = format!("{around}{cell}{around}").into_bytes();
            match column == width {
                true => cell.extend(line_end.bytes()),
                false if settings.has(ALIGNED) => {
                    cell.extend(rng.choice([" ", "\t", "  \t "]).unwrap().bytes())
                }
                false => cell.push(settings.delimiter),
            }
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
    #![proptest_config(seeded(fewer_if_emulated(900)))]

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
