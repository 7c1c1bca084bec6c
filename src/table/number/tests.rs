use super::*;

fn read(cell: &str, mark: Mark, decimals: u32) -> Option<Result<i64, Unfit>> {
    Some(parse(cell.as_bytes(), mark)?.to_fixed(decimals).map(|fixed| fixed.value))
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
        (3, &["0.02500000000000000000000000000000000001"]),
        (i64::MIN, &["-92233720368547758.08"]),
    ] {
        for cell in cells {
            assert_eq!(read(cell, Mark::Point, 2), Some(Ok(cents)), "{cell}");
        }
    }
    assert_eq!(read("1.234,5", Mark::Comma, 1), Some(Ok(12_345)));
    assert_eq!(parse(b"\x801\xA0234", Mark::Point), parse(b"1234", Mark::Point));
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
        assert_eq!(read(cell, Mark::Point, 2), None, "{cell}");
    }
}

#[test]
fn a_unit_is_one_word() {
    for (cell, number, unit) in [
        ("20.5 C", "20.5", "C"),
        ("-1,5km", "-1,5", "km"),
        ("3 m/s2", "3", "m/s2"),
        ("7°C", "7", "°C"),
    ] {
        assert_eq!(split_unit(cell.as_bytes()), Some((number.as_bytes(), unit.as_bytes())));
    }
    for cell in ["5", "1e3", "5 €", "5 PM", "5 Jan", "5 red apples", "10:30 h", "x5m", "0x10"] {
        assert_eq!(split_unit(cell.as_bytes()), None, "{cell}");
    }
}

#[test]
fn what_cannot_fit_says_why() {
    assert_eq!(read("92233720368547758.08", Mark::Point, 2), Some(Err(Unfit::Overflow)));
    assert_eq!(read(&"9".repeat(99), Mark::Point, 0), Some(Err(Unfit::Overflow)));
    for cell in ["1e99999999999999999999", "1e-999999999", "0e5001"] {
        assert_eq!(read(cell, Mark::Point, 2), Some(Err(Unfit::HugeExponent)), "{cell}");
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
