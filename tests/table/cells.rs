//! The spellings of numbers and of ISO 8601 times, one cell at a time.

use dripfeed::cli::table::{Cause, Concern, Delimiter, Flaw, Mark, Options, Precision, Topic};

use crate::reading::{concerns, layout, read};

/// More rows than detection looks at, so that the cell after them cannot change the layout.
const SETTLING_ROWS: usize = 70;

fn options() -> Options {
    Options { delimiter: Some(Delimiter::None), ..Options::new("v".parse().unwrap()) }
}

/// The cell's value in a column of cells like `usual`, if it has one, and whether it was rounded.
fn read_below(usual: &str, cell: &[u8], options: Options) -> Result<(Option<i64>, bool), Cause> {
    let rows = format!("{usual}\n").repeat(SETTLING_ROWS);
    let text = [b"v\n", rows.as_bytes(), cell].concat();
    let (values, _) = read(&text, options.clone())?;
    let is_rounded = concerns(&text, options)?.iter().any(|it| matches!(it, Concern::Rounded(_)));
    Ok((values.get(SETTLING_ROWS).copied(), is_rounded))
}

fn number(cell: impl AsRef<[u8]>, mark: Mark, decimals: u32) -> Result<Option<i64>, Cause> {
    let options = Options { mark: Some(mark), decimals: Some(decimals), ..options() };
    read_below("0", cell.as_ref(), options).map(|(value, _)| value)
}

fn time(cell: &str, decimals: u32) -> Result<(Option<i64>, bool), Cause> {
    read_below(
        "1970-01-01",
        cell.as_bytes(),
        Options { decimals: Some(decimals), allows_times: true, ..options() },
    )
}

/// The unit that is noted for a column of just this cell.
fn unit(cell: &str) -> Option<Vec<u8>> {
    let mut remarks = layout(format!("v\n{cell}\n"), options()).unwrap().remarks.into_iter();
    remarks.find(|remark| remark.topic == Topic::Unit).map(|unit| unit.seen.text.bytes().into())
}

#[test]
fn every_spelling_is_read_exactly() {
    for (cents, cells) in [
        (
            500,
            &[
                "5", "+5", "5.", "005", "5e0", "0.5E+1", "500e-2", "$5", "5 €", "5%", "R$ 5",
                "0.5D+01", "50d-1",
            ][..],
        ),
        (-500, &["-5", "5-", "(5)", "\u{2212}5", "-$5", "$-5", "($5.00)", "$(5)", "(5%)", "5 €-"]),
        (50, &[".5", "0.50", "5e-1"]),
        (123_456_700, &["1,234,567", "1'234'567", "1’234’567", "1 234 567", "12,34,567"]),
        (123_450, &["1\u{a0}234.5", "1\u{202f}234.5", "1\u{2009}234.5", "\u{a0}1234.5"]),
        (0, &["0", "-0", "0e4000", "1e-300", "0.005"]),
        (2, &["0.015", "0.025", "0.02499999999999999999999999999999999999"]),
        (1, &["0.006999999999999999555910790149937383830547"]),
        (3, &["0.02500000000000000000000000000000000001"]),
        (i64::MIN, &["-92233720368547758.08"]),
    ] {
        for cell in cells {
            assert_eq!(number(cell, Mark::Point, 2), Ok(Some(cents)), "{cell}");
        }
    }
    assert_eq!(number("1.234,5", Mark::Comma, 1), Ok(Some(12_345)));
    assert_eq!(number("€1\u{A0}234", Mark::Point, 0), Ok(Some(1234)));
}

#[test]
fn other_text_is_no_number() {
    let cells = [
        "",
        "-",
        ".",
        "e5",
        "5e",
        "--5",
        "-5-",
        "(-5)",
        "$5%",
        "5x",
        "0x10",
        "3D5",
        "\"2\"3",
        "inf",
        "1.2.3",
        "1,23",
        "0,123",
        "1234,567",
        "1,234 567",
        "1 2",
        "1.5,000",
        "2024-01-02",
        "12:30",
        "5 kg",
        "1_000",
    ];
    for cell in cells {
        let found = number(cell, Mark::Point, 2);
        assert!(matches!(found, Ok(None) | Err(Cause::BadRow(..))), "{cell}: {found:?}");
    }
}

#[test]
fn a_unit_is_one_word() {
    for (cell, tenths, expected) in
        [("20.5 C", 205, "C"), ("-1,5km", -15, "km"), ("3 m/s2", 30, "m/s2"), ("7°C", 70, "°C")]
    {
        assert_eq!(unit(cell), Some(expected.into()));
        assert_eq!(
            read(format!("v\n{cell}"), Options { decimals: Some(1), ..options() }).unwrap().0,
            [tenths]
        );
    }
    for cell in ["5", "1e3", "5 €", "5 PM", "5 Jan", "5 red apples", "10:30 h", "x5m", "0x10"] {
        assert_eq!(unit(cell), None, "{cell}");
    }
}

#[test]
fn what_cannot_fit_says_why() {
    assert!(matches!(number("92233720368547758.08", Mark::Point, 2), Err(Cause::TooLarge(..))));
    assert!(matches!(number("9".repeat(99), Mark::Point, 0), Err(Cause::TooLarge(..))));
    for cell in ["1e99999999999999999999", "1e-999999999", "0e5001"] {
        let found = number(cell, Mark::Point, 2);
        assert!(matches!(found, Err(Cause::BadRow(Flaw::HugeExponent, _))), "{cell}");
    }
}

#[test]
fn precision_says_which_decimals_suit() {
    for (cell, needed, most) in [
        ("1e-9", 9, Some(18)),
        ("1735689600000000", 0, Some(3)),
        ("20,25 km", 2, Some(17)),
        ("9.9e37", 0, None),
    ] {
        assert_eq!(Precision::of(cell.as_bytes(), None), Precision { needed, most }, "{cell}");
    }
}

#[test]
fn each_spelling_of_a_time_gives_unix_seconds() {
    for (cell, milliseconds) in [
        ("2026-12-18", 1_797_552_000_000),
        ("2026-12-18 10:00", 1_797_588_000_000),
        ("2026-12-18T10:00:42.125Z", 1_797_588_042_125),
        ("2026-12-18T10:00:42+01:00", 1_797_584_442_000),
        ("2026-12-18 10:00:42-0130", 1_797_593_442_000),
        ("2016-12-31T23:59:60Z", 1_483_228_799_000),
        ("2026-12-18 \t 10:00", 1_797_588_000_000),
        ("2026-12-18 10:00:42,125", 1_797_588_042_125),
        ("2026-12-18 10:00 PM", 1_797_631_200_000),
        ("2026-12-18 12:00 a.m.", 1_797_552_000_000),
        ("[2026-12-18 9:00]", 1_797_584_400_000),
        ("2024-02-29", 1_709_164_800_000),
        ("1969-12-31T23:59:59.25", -750),
        ("9999-12-31 23:59:59", 253_402_300_799_000),
    ] {
        assert_eq!(time(cell, 3), Ok((Some(milliseconds), false)), "{cell}");
    }
}

#[test]
fn other_spellings_and_absent_days_are_refused() {
    for cell in [
        "2026-02-29",
        "2026-13-01",
        "2026-12-18T24:00",
        "20261218",
        "12/18/2026",
        "2026-12-18 10",
        "2026-12-18 13:00 PM",
        "2026-12-18T10:00[Europe/Paris]",
        "10:00:42",
    ] {
        assert!(matches!(time(cell, 0), Err(Cause::BadRow(Flaw::NotATime, _))), "{cell}");
    }
}

#[test]
fn fractions_of_seconds_round_half_to_even_and_overflow_is_reported() {
    let cells = ["1970-01-01 00:00:02.5", "1970-01-01 00:00:03.5", "1969-12-31 23:59:58.5"];
    assert_eq!(cells.map(|cell| time(cell, 0)), [2, 4, -2].map(|value| Ok((Some(value), true))));
    assert_eq!(time(cells[0], 18), Ok((Some(2_500_000_000_000_000_000), false)));
    assert!(matches!(time("2026-12-18", 10), Err(Cause::TooLarge(..))));
}
