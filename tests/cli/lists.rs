use crate::run::{Folder, Live, piped, utf16};
use crate::support::EXAMPLES;

#[test]
fn the_tasks_examples() {
    for (problem, values, answer, span) in EXAMPLES {
        let count = values.len();
        let text = format!(
            "{count}\n{}\n",
            values.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
        );
        piped(&format!("{problem} --strict"), &text).prints(&answer.to_string());
        let span = span.map_or(r#""from":null,"to":null"#.into(), |(from, to)| {
            format!(r#""from":{from},"to":{to}"#)
        });
        piped(&format!("{problem} - --json"), &text).prints(&format!(
            r#"{{"problem":"{problem}","answer":{answer},"count":{count},{span}}}"#
        ));
    }
    piped("upson", "2 1 4").prints("3");
}

#[test]
fn explain_says_where_the_answer_lies() {
    for (arguments, input, output) in [
        ("uspon", "4 9 1 4 2", "3\nThe largest climb runs from value 2 to value 3 of 4."),
        ("uspon", "1 9", "0\nNo value is above the one before it, so there is no climb."),
        ("pismo", "3 9 1 3", "2\nThe closest neighbours are value 2 and value 3 of 3."),
        ("metoxes2", "2 -5 3", "3\nBuy at the end of day 1 and sell at the end of day 2."),
        ("metoxes2", "2 5 3", "8\nBuy before day 1 and sell at the end of day 2."),
        ("metoxes2", "2 5 -5", "0\nNo purchase makes a profit, so do not buy."),
        (
            "metoxes2 --prices",
            "3 5 2 6",
            "4\nBuy at value 2, the lowest price, and sell at value 3 of 3.",
        ),
    ] {
        piped(&format!("{arguments} --explain"), input).prints(output);
    }
}

#[test]
fn errors_give_the_line_the_text_and_the_flag() {
    piped("uspon", "3\n1\n4x 5").fails(&["standard input: line 3", "\"4x\" is not an integer"]);
    piped("uspon", "2\n3.5 4").fails(&["line 2", "\"3.5\"", "--column"]);
    piped("uspon", "Date,Close\n1,2").fails(&["line 1", "\"Date\"", "--column"]);
    piped("uspon", "-5 1 2").fails(&["line 1", "\"-5\"", "--column", "--no-count"]);
    piped("uspon", "1 9223372036854775808").fails(&["9223372036854775808", "64-bit"]);
    piped("uspon --no-count", "7 1,000").fails(&["\"1,000\"", "--commas", "--column"]);
    piped("uspon", "5 1 2").fails(&["says 5", "2 values", "cut short", "--no-count"]);
    piped("uspon", "1 1 2").fails(&["says 1", "2 values", "cut short", "--no-count"]);
    piped("uspon", "1,5\n2,7\n").fails(&["--column"]);
    piped("uspon", "1\x00 \x005\x00").fails(&["UTF-16"]);
    piped("pismo", "1 5").fails(&["at least two"]);
    piped("metoxes2", format!("3 {0} {0} {0}", i64::MAX)).fails(&["above 18446744073709551615"]);
}

#[test]
fn offending_text_is_escaped_and_bounded() {
    piped("uspon", b"1 \x1B[2J\xFF\xE2\x80\xAE").fails(&[r"\u{1b}[2J\xff\u{202e}"]);
    piped("uspon", format!("1 {}", "x".repeat(9999)))
        .fails(&[&format!("\"{}\"...", "x".repeat(32))]);
}

#[test]
fn no_values_is_an_error() {
    for (arguments, input) in
        [("uspon", ""), ("uspon", "0"), ("metoxes2 --no-count", " \n"), ("metoxes2 --prices", "0")]
    {
        piped(arguments, input).fails(&["no values"]);
    }
}

#[test]
fn no_count_warns_of_a_count_or_a_table() {
    piped("uspon --no-count", "2 1 5").remarks("4", &["drop --no-count"]);
    piped("uspon --no-count", "1 10\n2 30\n").remarks("28", &["--column"]);
    piped("uspon --no-count", "1 10\n2\n").prints("9");
    piped("uspon --no-count --commas", "3,5").prints("2");
}

#[test]
fn strict_enforces_the_tasks_limits() {
    piped("uspon --strict", "2\n0 5").fails(&["line 2", "\"0\"", "1 to 1000", "--strict"]);
    piped("metoxes2 --strict", "2 -1000 1001").fails(&["\"1001\""]);
    piped("metoxes2 --strict --no-count", "5").fails(&["count, 1,", "2 to 1000000"]);
    piped("uspon --strict", format!("1001 {}", "1 ".repeat(1001))).fails(&["count, 1001,"]);
    piped("pismo --strict", "2 0 -1000000000").fails(&["\"-1000000000\""]);
    piped("pismo --strict", "2 999999999 -999999999").prints("1999999998");
}

#[test]
fn prices_count_prices() {
    let json = |rest| format!(r#"{{"problem":"metoxes2",{rest}}}"#);
    piped("metoxes2 --prices --json", "5 3 1 4 1 6")
        .prints(&json(r#""answer":5,"count":5,"from":4,"to":5"#));
    piped("metoxes2 --prices --json", "1 3")
        .prints(&json(r#""answer":0,"count":1,"from":null,"to":null"#));
    piped("metoxes2 --prices", format!("3 0 {} {}", i64::MIN, i64::MAX))
        .prints(&u64::MAX.to_string());
}

#[test]
fn utf16_is_decoded() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        piped("uspon", utf16("2\r\n1 5\r\n", to_bytes)).prints("4");
        piped("uspon", utf16("2\r\n1 5é", to_bytes)).fails(&["line 2", "5é"]);
    }
    piped("uspon", b"\xFF\xFE1\0 \x005\x007").fails(&["not an integer"]);
}

#[test]
fn every_prints_the_final_result_once() {
    piped("uspon --every 2", "4 1 2 4 8").prints("1\n7");
    piped("uspon --every 2", "5 1 2 4 8 16").prints("1\n7\n15");
    piped("pismo --every 1", "3 1 9 7").prints("8\n2");
    piped("metoxes2 --prices --every 2", "3 1 9 7").prints("8\n6");
    let broken = piped("uspon --every 1 --no-count", "1 5 x");
    assert_eq!((broken.status, broken.stdout.as_str()), (Some(1), "0\n4\n"));
}

#[test]
fn every_answers_while_the_pipe_is_open() {
    let mut live = Live::start("uspon --no-count --every 1");
    live.answers("1\n", "0");
    live.answers("4\n", "3");
    live.ends_with_no_more();
}

#[test]
fn a_tolerance_is_in_the_values_own_units() {
    let road = "6 100 120 119 140 140 160";
    piped("uspon --tolerance 0", road).prints("41");
    piped("uspon --tolerance 1 --json", road)
        .prints(r#"{"problem":"uspon","answer":60,"count":6,"from":1,"to":6}"#);
    piped("uspon --tolerance any", "6 7 1 5 3 6 4").prints("5");
    piped(&format!("uspon --tolerance {}", u64::MAX), "3 2 1 5").prints("4");
    for (tolerance, climb) in [("2.49", "5"), ("2.5", "6.5"), ("2.500000000", "6.5")] {
        for format in ["--column 1", "--no-count --decimals 2"] {
            piped(&format!("uspon {format} --tolerance {tolerance}"), "0\n4\n1.5\n6.5\n")
                .prints(climb);
        }
    }
}

#[test]
fn a_list_may_hold_decimals() {
    piped("pismo --decimals 2", "3\n23.45 -.5 23.5").prints("23.95");
    piped("uspon --decimals 1", "2 0.25 0.35").remarks("0.2", &["rounded to 1 decimal"]);
    piped("uspon --decimals 1 --no-count", "2 0.5 1").remarks("0.5", &["drop --no-count"]);
    piped("uspon", "2 0.5 1").fails(&["--decimals"]);
    piped("uspon --decimals 1", "2 1 1e3").fails(&["\"1e3\" is not a plain decimal"]);
    piped("uspon --decimals 18", "1 10").fails(&["too large", "lower --decimals"]);
}

#[test]
fn packed_files_are_named() {
    for (start, words) in [
        (&b"\x1F\x8B\x08"[..], ["gzip", "gzip -dc FILE | dripfeed "]),
        (b"PK\x03\x04", ["Excel", "unzip -p"]),
        (b"\xFD7zXZ\0", ["xz", "xzcat"]),
        (b"\x28\xB5\x2F\xFD", ["zstd", "zstdcat"]),
        (b"BZh91AY&SY", ["bzip2", "bzcat"]),
    ] {
        piped("uspon", start).fails(&words);
        piped("uspon --column 1", start).fails(&words);
    }
    piped("uspon --column BZh9", "BZh9\n1\n3").prints("2");
}

#[test]
fn a_table_without_a_column_gets_its_headings_listed() {
    for (table, headings) in [
        ("date,close\n2026-01-05,3\n", r#""date", "close""#),
        ("\u{feff}Zeit;Höhe, m;\"a;b\"\r\n1;2;3\r\n", r#""Zeit", "Höhe, m", "a;b""#),
        ("t   peak\n1 2\n", r#""t", "peak""#),
        (",Adj Close,2024,Low", r#""Adj Close", "2024", "Low""#),
    ] {
        for flag in ["", "--no-count"] {
            piped(&format!("climb {flag}"), table)
                .fails(&[&format!("headings {headings}\n"), "--column"]);
        }
    }
    let slowly = "{ printf 'date,cl'; sleep 0.2; echo ose; } | dripfeed climb";
    Folder::with(&[]).run(slowly).fails(&[r#"headings "date", "close""#]);
    for other in ["x 1 2 3", r#"{"a":1,"b":2}"#, "a=1 b=2"] {
        let ran = piped("climb", other);
        ran.fails(&["line 1", "--column"]);
        assert!(!ran.stderr.contains("headings"), "{ran:?}");
    }
}

#[test]
fn xml_points_to_the_gpx_recipe() {
    let track = include_str!("../../examples/track.gpx");
    for xml in [track.into(), track.replace('\n', ""), format!("<?xml version=\"1.0\"?>\n{track}")]
    {
        for flags in ["", "--no-count", "--column ele", "--column 1"] {
            piped(&format!("climb {flags}"), &xml).fails(&["this is XML", "recipes.md", "GPX"]);
        }
    }
}
