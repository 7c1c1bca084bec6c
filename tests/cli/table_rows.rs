//! What becomes of each kind of row.

use crate::run::{Folder, piped};
use crate::table_layouts::climb;

#[test]
fn no_float_touches_a_value() {
    piped("metoxes2 --column 1", "0.1\n".repeat(30_000)).remarks("3000", &["--prices"]);
    climb("1 --decimals 18", "0.000000000000000001\n9\n").prints("8.999999999999999999");
    climb("1 --decimals 0", "0.5\n1.5\n2.5001\n").remarks("3", &["--decimals"]);
}

#[test]
fn numbers_that_cannot_be_kept_are_errors() {
    climb("1", "1\n10000000000000\n").prints("9999999999999");
    climb("1 --decimals 6", "1\n10000000000000\n").fails(&[
        "line 2",
        "10000000000000",
        "--decimals",
    ]);
    climb("1", "1\n1e999999999999\n").fails(&["line 2", "exponent"]);
    piped("metoxes2 --column 1 --prices", "-9e12\n9e12\n").prints("18000000000000");
}

#[test]
fn a_gap_is_never_zero() {
    let gaps = ["", ".", "-", "na", "N/a", "#N/A", "NULL", "nan", "\"\""]
        .map(|gap| format!("x,{gap}\n"))
        .concat();
    climb("v", format!("a,v\nx,5\n{gaps}x,7\n"))
        .remarks("2", &["9 missing values, the first on line 3"]);
    climb("v", "v\n5\n#N/A\n\"\"\n7\n").remarks("2", &["2 missing"]);
}

#[test]
fn hash_rows_are_comments_or_data() {
    let table = "id,v\n#1001,1\n# paused, \"why\n#restart\n#1002,4\n";
    climb("v", table).remarks("3", &["2 comments skipped, 2 read as data"]);
    climb("2", table).remarks("3", &["id,v", "2 read as data"]);
    climb("v", "v\n1\n#9\n4\n").remarks("3", &["1 comment skipped"]);
}

#[test]
fn closing_totals_are_skipped() {
    let rows = "a,v\nx,1\ny,2\nz,4\n";
    for (totals, note) in [
        ("Total,7", "1 closing row"),
        ("\nGrand total:,7\nMEAN,2.33", "2 closing rows"),
        ("Sum", "1 closing row"),
    ] {
        climb("v", format!("{rows}{totals}\n")).remarks("3", &[note]);
    }
    climb("v --skip-bad", format!("{rows}Total,7\nSource: us\n"))
        .remarks("3", &["footer of 1 row", "1 closing row"]);
    climb("v", format!("{rows}Total,8\nw,9\n")).fails(&["line 5", "looks like a total"]);
    climb("v", format!("{rows}Gesamt,7\n")).fails(&["line 5: the last value equals the sum"]);
    climb("v", "a,v\nmean,1\nmean,2\nmean,4\n").prints("3");
    climb("v", "a,v\nx,1\nSummer,4\n").prints("3");
}

#[test]
fn bad_rows_stop_the_run_or_are_counted() {
    for (row, text) in
        [("lonely", "\"lonely\""), ("x,1,200", "\"x,1,200\""), ("x,\x1B[0m", r"\u{1b}[0m")]
    {
        let table = format!("a,v\nx,1\n{row}\nx,4\n");
        climb("v", &table).fails(&["line 3", text, "--skip-bad"]);
        climb("v --skip-bad", &table).remarks("3", &["1 bad row"]);
    }
    assert!(climb("v", format!("v\n1\n{}\n", "x".repeat(99_999))).stderr.len() < 300);
    climb("v", "a v b\nx 1 y\nx 2 y z\nx 4\n").remarks("3", &["line 3"]);
    climb("v --skip-bad", "a,v\nx,1\n\"x,2\nx,3\n").fails(&["line 3", "quote is still open"]);
}

#[test]
fn a_regular_file_gives_lines() {
    let folder = Folder::with(&[("t", b"a,v\r\n\"x\r\ny\",5\r\n\r\nx,1\rx,NA\nx,2\nx,0\nx,9\n")]);
    let places = |flags: &str| {
        let stdout = folder.run(&format!("dripfeed uspon t --column v --json {flags}")).stdout;
        stdout
            .lines()
            .map(|line| line.split_once("\"from\"").unwrap().1.replace(['"', '}'], ""))
            .collect::<Vec<_>>()
    };
    let (none, first) =
        (":null,to:null,from_line:null,to_line:null", ":2,to:3,from_line:5,to_line:7");
    assert_eq!(places("--every 1"), [none, none, first, first, ":4,to:5,from_line:8,to_line:9"]);
    assert_eq!(places("--reverse"), [":4,to:5,from_line:5,to_line:2"]);
    piped("uspon --column 1 --json", "1\n2.5").prints(
        r#"{"problem":"uspon","answer":1.5,"count":2,"from":1,"to":2,"from_line":1,"to_line":2}"#,
    );
}

#[test]
fn reverse_equals_reading_the_reversed_file() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut rows: Vec<String> = (0..1000).map(|_| format!("{}\n", rng.i64(-40..=41))).collect();
    let forward = rows.concat();
    rows.reverse();
    for problem in ["uspon", "metoxes2", "metoxes2 --prices", "pismo"] {
        let expected = piped(&format!("{problem} --no-count --json"), &forward).stdout;
        let result: serde_json::Value = serde_json::from_str(&expected).unwrap();
        let line =
            |end: &str| result[end].as_u64().map_or("null".into(), |at| (1001 - at).to_string());
        let lines = format!(r#","from_line":{},"to_line":{}}}"#, line("from"), line("to"));
        piped(&format!("{problem} --column 1 --reverse --json"), rows.concat())
            .prints(&expected.replace("}\n", &lines));
    }
}
