//! `drawdown --percent`.

use serde_json::{Value, json};

use crate::run::{Folder, Live, piped};

#[test]
fn the_answer_is_a_plain_number_of_percent() {
    for (list, answer, span) in [
        ("10 5 100 60", "50", r#""count":4,"from":1,"to":2"#),
        ("3 2", "33.333333", r#""count":2,"from":1,"to":2"#),
        ("0 0 4 4 0 0", "100", r#""count":6,"from":4,"to":5"#),
        ("4 2 8 4", "50", r#""count":4,"from":1,"to":2"#),
        ("1000000000000 999999999999", "0", r#""count":2,"from":1,"to":2"#),
        ("5 5 6", "0", r#""count":3,"from":null,"to":null"#),
    ] {
        for flags in ["", "--tolerance any", "--decimals 3"] {
            piped(&format!("drawdown --percent --no-count {flags}"), list).prints(answer);
        }
        piped("fall --percent --no-count --json", list)
            .prints(&format!(r#"{{"problem":"percent_fall","answer":{answer},{span}}}"#));
    }
}

#[test]
fn explain_gives_both_ends_values() {
    let explained =
        "25\nThe largest fall in percent runs from value 1 to value 2 of 4: 10 and 7.5.";
    let run = "echo 4  10 7.5 100 90 | dripfeed drawdown --percent --decimals 2";
    let folder = Folder::with(&[]);
    folder.run(&format!("{run} --explain")).prints(explained);
    folder.run(&format!("{run} --save-state - | dripfeed merge --explain")).prints(explained);
    let ran = piped(
        "drawdown --percent --column v --label d --explain",
        "d,v\na,10\nb,7.5\nc,99\nd,90\n",
    );
    assert!(ran.stdout.contains(r#"from "a" to "b" (lines 2 to 3): 10 and 7.5."#), "{ran:?}");
}

#[test]
fn every_way_in_gives_the_steepest_fall() {
    let mut rng = fastrand::Rng::with_seed(7);
    // In cents. The series rises, so the largest fall in points is another one.
    let cents: Vec<u64> = (0..400_000).map(|at| 5000 + at + rng.u64(..3000 + at / 10)).collect();
    let (mut peak, mut from, mut to) = (0, 0, 0);
    for at in 0..cents.len() {
        peak = if cents[at] >= cents[peak] { at } else { peak };
        if cents[at] * cents[from] < cents[to] * cents[peak] {
            (from, to) = (peak, at);
        }
    }
    let percent = (1e8 * (cents[from] - cents[to]) as f64 / cents[from] as f64).round() / 1e6;

    let row = |(at, cents): (usize, &u64)| format!("r{at},{}.{:02}\n", cents / 100, cents % 100);
    let rows: Vec<_> = cents.iter().enumerate().map(row).collect();
    let table = |rows: &[String]| format!("name,v\n{}", rows.concat());
    let folder = Folder::with(&[
        ("whole", table(&rows).as_bytes()),
        ("early", table(&rows[..to]).as_bytes()),
        ("late", table(&rows[to..]).as_bytes()),
        ("backwards", table(&Vec::from_iter(rows.iter().rev().cloned())).as_bytes()),
    ]);
    let run = "dripfeed drawdown --percent --column v";
    let fields = |script: String, names: &[&str]| {
        let json: Value = serde_json::from_str(&folder.run(&script).stdout).unwrap();
        Value::from_iter(names.iter().map(|&name| json[name].clone()))
    };
    for input in ["whole --threads 1", "whole --threads 4", "early late", "backwards --reverse"] {
        assert_eq!(
            fields(
                format!("{run} {input} --label name --json"),
                &["answer", "from_label", "to_label"]
            ),
            json!([percent, format!("r{from}"), format!("r{to}")]),
            "{input}"
        );
    }
    for script in [
        format!("cat whole | {run} --every 1000 --json | tail -n 1"),
        format!(
            "for part in early late; do {run} $part --save-state -; done | dripfeed merge --json"
        ),
    ] {
        assert_eq!(fields(script, &["answer", "from", "to"]), json!([percent, from + 1, to + 1]));
    }
}

#[test]
fn a_negative_value_is_an_error_that_says_where_the_lowest_is() {
    piped("drawdown --percent", "4  5 -1 -3 2").fails(&["value 3: -3 is negative", "--percent"]);
    let folder = Folder::with(&[("a", b"v\n8\n-1\n"), ("b", b"v\n4\n\n-2.5\n6\n")]);
    for flags in ["", "--json", "--chart", "--as-is", "--save-state s", "-o s"] {
        let ran = folder.run(&format!("dripfeed drawdown --percent --column v a b {flags}"));
        ran.fails(&["line 4 of b: -2.5 is negative", "--missing -2.5"]);
        assert!(!folder.path("s").exists());
    }
    folder.run("dripfeed drawdown --column v a b -q").prints("10.5");
    folder.run("dripfeed drawdown --percent --column v b --missing -2.5 -q").prints("0");

    let mut machine = dripfeed::PercentFall::new();
    machine.extend([7, -4]);
    piped("merge", dripfeed::Machine::save(&machine)).fails(&["value 2: -4 is negative"]);
}

#[test]
fn live_input_is_told_of_a_negative_value_at_once() {
    let mut live = Live::start("drawdown --percent --no-count --every 2");
    live.answers("8\n6\n", "25");
    live.remarks("-1\n5\n", "value 3: -1 is negative");
}

#[test]
fn only_a_drawdown_without_a_tolerance_takes_it() {
    for command in ["climb", "uspon", "profit", "closest"] {
        piped(&format!("{command} --percent"), "1 1").exits(2, &[command, "is for drawdown"]);
    }
    for arguments in ["drawdown --tolerance 5", "drawdown --tolerance 0", "merge"] {
        piped(&format!("{arguments} --percent"), "1 1").exits(2, &["--percent"]);
    }
    let states = "for flag in '' --percent; do echo 1 1 | dripfeed fall $flag --save-state -; done";
    Folder::with(&[]).run(&format!("{states} | dripfeed merge")).fails(&["fall --percent, after"]);
}

#[test]
fn a_lone_zero_is_taken_for_a_missing_price() {
    let table = "v\n50\n40\n0\n45\n";
    piped("drawdown --percent --column v", table).fails(&["line 4", "--missing 0"]);
    piped("drawdown --percent --column v --missing 0 -q", table).prints("20");
    piped("drawdown --percent --column v --as-is", table).remarks("100", &["warning"]);
}

#[test]
fn the_readmes_command_does_not_depend_on_the_order_of_the_rows() {
    let folder = Folder::with(&[("oldest", include_bytes!("../../examples/share.csv"))]);
    folder.run("{ head -n 1 oldest; tail -n +2 oldest | sort -r; } > newest");
    let [oldest, newest] = ["oldest", "newest"].map(|file| {
        folder
            .run(&format!("dripfeed drawdown {file} --column close --percent --label date --chart"))
    });
    assert!(oldest.stdout.starts_with("28.975783\n") && newest.stderr.starts_with("note:"));
    assert_eq!(oldest.stdout, newest.stdout);
}
