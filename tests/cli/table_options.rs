//! `--where`, `--lines` and `--missing`, also far beyond the sample.

use crate::run::{Folder, piped};

/// 200,000 rows each of A, B and C, where B alone has decimal commas.
fn three_series() -> String {
    let rows = |symbol: &'static str, mark: char| {
        (0..200_000).map(move |day| format!("{symbol};{day};{}{mark}5\r\n", day % 1000))
    };
    ["symbol;day;close\r\n".into()]
        .into_iter()
        .chain(rows("A", '.'))
        .chain(rows("B", ','))
        .chain(rows("C", '.'))
        .collect()
}

#[test]
fn far_rows_are_found_every_way() {
    let folder = Folder::with(&[("t", three_series().as_bytes())]);
    let forward =
        r#""answer":999,"count":200000,"from":1,"to":1000,"from_line":200002,"to_line":201001}"#;
    let backward =
        r#""answer":999,"count":200000,"from":1000,"to":1001,"from_line":399002,"to_line":399001}"#;
    for (flags, notes) in [
        ("--where symbol=B", &["dropped 400000 rows"][..]),
        ("--where 1=B", &["dropped 400000 rows"]),
        ("--lines 200002-400001", &[]),
    ] {
        for (way, result) in [
            ("dripfeed uspon t --threads 1", forward),
            ("dripfeed uspon t --threads 4", forward),
            ("cat t | dripfeed uspon", forward),
            ("dripfeed uspon t --threads 4 --reverse", backward),
        ] {
            folder
                .run(&format!("{way} --column close --json {flags}"))
                .remarks(&format!(r#"{{"problem":"uspon",{result}"#), notes);
        }
    }
    folder
        .run("dripfeed uspon t --column close --lines 400002- --missing 999.50 --missing 0.5 --threads 4 --save-state - | dripfeed merge --json")
        .remarks(r#"{"problem":"uspon","answer":997,"count":199600,"from":1,"to":998}"#, &["400 missing values, the first on line 400002"]);
    folder
        .run("dripfeed uspon t --column close --where symbol=D")
        .fails(&["dropped 600000 rows", "no values"]);
}

#[test]
fn a_misspelt_name_in_a_long_log_gets_the_nearest() {
    let ran = piped("uspon --column tmep", "ts=1 temp=20\n".repeat(4200));
    assert!(ran.stderr.trim_end().ends_with("did you mean --column temp?"), "{}", ran.stderr);
}

#[test]
fn a_header_past_the_limit_is_named_as_such() {
    let table = format!("{}t,v\n1,5\n2,7\n", "# a comment\n".repeat(5000));
    for column in ["v", "2"] {
        let ran = piped(&format!("uspon --column {column}"), &table);
        ran.fails(&["4096 lines", "--lines"]);
        assert!(!ran.stderr.contains("no column is named"));
        piped(&format!("uspon --column {column} --lines 5002-"), &table).prints("2");
    }
}
