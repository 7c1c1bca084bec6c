//! `--label`, and the other things that name the span's ends.

use serde_json::{Value, json};

use crate::run::{Folder, piped};

fn json_of(arguments: &str, table: impl AsRef<[u8]>) -> Value {
    let ran = piped(&format!("{arguments} --json"), table);
    assert!(!ran.stdout.trim_end().contains(char::is_control), "{ran:?}");
    serde_json::from_str(&ran.stdout).unwrap_or_else(|error| panic!("{error}: {ran:?}"))
}

#[test]
fn the_ends_have_labels_values_and_lines() {
    let table = "date,close\n2024-01-02,9\n2024-01-03,-1.5\n\n2024-01-04,4\n";
    for label in ["date", "1"] {
        assert_eq!(
            json_of(&format!("metoxes2 --prices --column close --label {label}"), table),
            json!({"problem": "metoxes2", "answer": 5.5, "count": 3, "from": 2, "to": 3, "from_line": 3, "to_line": 5,
                "from_label": "2024-01-03", "to_label": "2024-01-04", "from_value": -1.5, "to_value": 4})
        );
    }
    piped("metoxes2 --prices --column close --label date --explain", table)
        .prints("5.5\nBuy at \"2024-01-03\", the lowest price, and sell at \"2024-01-04\" (lines 3 to 5): -1.5 and 4.\nRead column 2, \"close\", separated by commas, starting with \"9\" on line 2.");
    assert!(!piped("metoxes2 --column close --explain", table).stdout.contains("day"));
    let empty = json_of("uspon --column v --label t", "t,v\na,2\nb,1\n");
    assert!(
        ["from_label", "to_label", "from_value", "to_value"]
            .iter()
            .all(|field| empty.get(field) == Some(&Value::Null))
    );
    piped("uspon --column close --label day", table).fails(&["\"day\"", "\"date\", \"close\""]);
    piped("uspon --column close --label 3", table).fails(&["column 3", "--label"]);
}

#[test]
fn labels_follow_the_layout() {
    for (flags, table, label) in [
        (
            "--column v --label time",
            "time v\n2024-01-01 10:00 1\n2024-01-01 10:10 2\n",
            "2024-01-01 10:10",
        ),
        ("--column 2 --label t", "t,v\na,1\n\"say \"\"hi\"\"\",2\n", "say \"hi\""),
        ("--column v --label t", "v,t\n1,a\n2\n", ""),
        ("--column v --label t", "{\"t\":\"10:00\",\"v\":1}\n{\"v\":2,\"t\":\"10:10\"}\n", "10:10"),
    ] {
        assert_eq!(json_of(&format!("uspon {flags}"), table)["to_label"], label);
    }
}

#[test]
fn any_bytes_make_safe_labels() {
    let mut labels: Vec<Vec<u8>> =
        (0..=u8::MAX).filter(|&byte| byte != b'"').map(|byte| vec![b'a', byte, b'z']).collect();
    labels.extend(
        ["\u{9b}2J\u{202e}\u{e0001}\\", &"€".repeat(99)].map(|text| text.as_bytes().to_vec()),
    );
    for label in labels {
        let table = [b"t,v\nx,1\n\"", &label[..], b"\",2\n"].concat();
        let shown =
            json_of("uspon --column v --label t", &table)["to_label"].as_str().unwrap().to_owned();
        match str::from_utf8(&label) {
            Ok(text) => assert_eq!(shown, text[..text.floor_char_boundary(256)]),
            // A byte that is no Western letter may be taken for the first half of a Chinese one.
            Err(_) if label[1] < 0xC0 => assert!(matches!(shown.chars().count(), 2 | 3), "{shown}"),
            Err(_) => assert_eq!(shown.chars().count(), 3, "{label:?}"),
        }
        let explained = piped("pismo --column v --label t --explain", &table).stdout;
        assert_eq!(
            explained.matches(|c: char| c.is_control() || c == '\u{202e}').count(),
            3,
            "{explained:?}"
        );
    }
}

#[test]
fn combining_marks_stay_on_their_letters() {
    for (label, explained, json) in [
        ("วันที่หนึ่ง", "วันที่หนึ่ง", "วันที่หนึ่ง"),
        ("मुंबई स्टॉक", "मुंबई स्टॉक", "मुंबई स्टॉक"),
        ("\u{301}e\u{301}", "\\u{301}e\u{301}", "\\u0301e\u{301}"),
        ("a\u{fe00}b\u{200b}\u{301}", r"a\u{fe00}b\u{200b}\u{301}", r"a\ufe00b\u200b\u0301"),
    ] {
        let table = format!("t,v\nx,1\n{label},2\n");
        for (flag, shown) in [("--explain", explained), ("--json", json)] {
            let stdout = piped(&format!("climb --column v --label t {flag}"), &table).stdout;
            assert!(stdout.contains(&format!("\"{shown}\"")), "{stdout}");
        }
    }
}

#[test]
fn several_tables_name_their_files() {
    let folder = Folder::with(&[
        ("a\"b", b"t,v\n1,9\n2,1\n"),
        ("c", b"v;t\n3;3\n4;4\n"),
        ("empty", b"t,v\n"),
    ]);
    folder.run("dripfeed uspon --column v --json 'a\"b' empty c").remarks(
        r#"{"problem":"uspon","answer":3,"count":4,"from":2,"to":4,"from_line":3,"to_line":3,"from_file":"a\"b","to_file":"c"}"#,
        &["one series", "empty: there are no values"],
    );
    folder.run("dripfeed uspon --column v --every 3 'a\"b' c").remarks("2\n3", &["one series"]);
    assert!(
        folder
            .run("dripfeed uspon --column v --explain 'a\"b' c")
            .stdout
            .contains("line 3 of a\"b to line 3 of c")
    );
}
