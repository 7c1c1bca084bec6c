//! pismo on a column of ISO 8601 times.

use crate::run::piped;

#[track_caller]
fn answers(flags: &str, input: &str, answer: &str) {
    let ran = piped(&format!("pismo {flags}"), input);
    assert_eq!((ran.status, ran.stdout.trim_end()), (Some(0), answer), "{flags}: {ran:?}");
}

/// 400 rows a minute apart, which is enough for the fast path. `@` in `row` stands for the time of
/// day, which in row 202 is `odd` instead.
fn rows(row: &str, odd: &str) -> String {
    let time =
        |at| if at == 201 { odd.into() } else { format!("{:02}:{:02}:00", at / 60, at % 60) };
    (0..400).map(|at| row.replace('@', &time(at)) + "\n").collect()
}

#[test]
fn each_layout_gives_the_gap_in_seconds() {
    for (flags, header, row) in [
        ("--column time", "time,price\n", "2026-12-18T@,5.5"),
        ("--column time --where kind=a", "kind,time\n", "a,2026-12-18T@Z\nb,2026-12-18T@Z"),
        ("--column 1", "", "2026-12-18T@Z,5"),
        ("--column 1", "", "2026-12-18 @"),
        ("--column time", "time\n", "2026-12-18 @"),
        ("--column 2", "A title\n\nevent;time\n", "door open;\"2026-12-18 @+0100\""),
        ("--column time", "event\ttime\n\tUTC\n", "open\t2026-12-18 @"),
        ("--column time", "time event\n", "2026-12-18  @ open"),
        ("--column date", "n date time\n", "7 2026-12-18 @"),
        ("--column 1", "", r#""2026-12-18" "@" "open""#),
        ("--column 1", "", "2026-12-18 @ door opened, by key 5"),
        ("--column ts", "", r#"{"ts":"2026-12-18 @","v":5}"#),
        ("--column ts", "", "ts=2026-12-18T@-05:00 v=5"),
        ("--column ts", "", "v=5 ts=2026-12-18 @"),
        ("--column ts", "", "ts=2026-12-18 @ -0500, v=5"),
        ("--column 1", "", "[2026-12-18 @] door opened"),
        ("--column 1", "", "2026-12-18 @: door opened"),
        ("--column 1", "", "2026-12-18 @ CET door opened"),
        ("--column 1", "", "2026-12-18 @ -12"),
        ("--column at", "id,at\n", "1,2026-12-18 @ UTC"),
    ] {
        let input = format!("{header}{}", rows(row, "03:20:12.5"));
        answers(flags, &input, "12.5");
        answers(flags, &input.replace("03:20:12.5", "03:21:00"), "60");
    }
}

#[test]
fn dates_offsets_and_leap_seconds() {
    answers("--column day", "day\n2024-02-28\n2024-03-01\n2024-04-01\n", "172800");
    answers("--column 1", "2026-10-25T02:59+02:00\n2026-10-25T02:01+01:00\n", "120");
    answers("--column 1", "2026-10-25 02:59 +0200 a\n2026-10-25 02:01 +0100 b\n", "120");
    answers(
        "--column 1",
        "2026-10-25 11:59 AM a\n2026-10-25 12:01 PM b\n2026-10-25 1:01 PM c\n",
        "120",
    );
    answers("--column 1", "2016-12-31T23:59:60Z\n2017-01-01T00:00:00Z\n", "1");
    piped("closest --column t --label e --json", "t,e\n1970-01-01,a\n1970-01-01 00:01,b\n").prints(
        r#"{"problem":"pismo","answer":60,"count":2,"from":1,"to":2,"from_line":2,"to_line":3,"from_label":"a","to_label":"b","from_value":0,"to_value":60}"#,
    );
}

#[test]
fn a_time_that_cannot_be_read_is_a_bad_row() {
    for odd in ["24:00:00", "03:2:12", "13:20:12 PM", "03:20:12[UTC]"] {
        for row in ["2026-12-18 @,x", "2026-12-18 @ x"] {
            let input = rows(row, odd);
            piped("pismo --column 1", &input).fails(&[
                "line 202",
                odd.trim_end_matches(']'),
                "ISO 8601",
            ]);
            answers("--column 1 --skip-bad", &input, "60");
        }
    }
    piped("pismo --column t", "t\n2026-02-30\n2026-03-01\n2026-03-02\n")
        .fails(&["line 2", "exist"]);
    piped("pismo --column t", "t\n2026-02-28\n5\n2026-03-02\n").fails(&["line"]);
}

#[test]
fn missing_values_are_skipped() {
    let input = rows("2026-12-18T@,x", "03:20:01");
    answers("--column 1 --missing 2026-12-18T03:20:01", &input, "60");
    piped("pismo --column 1", input.replace("2026-12-18T03:20:01", "NA"))
        .remarks("60", &["1 missing value"]);
}

#[test]
fn the_help_names_the_decimals_that_fit() {
    let input = rows("2026-12-18T@Z", "03:20:01.00000025");
    piped("pismo --column 1", &input).remarks("1", &["--decimals 8"]);
    answers("--column 1 --decimals 8", &input, "1.00000025");
    piped("pismo --column 1 --decimals 10", &input).fails(&["too large", "--decimals"]);
}

#[test]
fn a_comma_before_milliseconds_starts_them_unless_it_could_end_a_cell() {
    let log = "2026-12-18 10:00:42,125 INFO up\n2026-12-18 10:00:42,750 INFO down\n";
    answers("--column 1", log, "0.625");
    let bare = "2026-12-18 10:00:42,125\n2026-12-18 10:00:42,750\n";
    piped("pismo --column 1", bare).fails(&["--delimiter space"]);
    answers("--column 1 --delimiter space", bare, "0.625");
    answers("--column t", "t,v\n2026-12-18 10:00:42,125\n2026-12-18 10:00:43,750\n", "1");
}

#[test]
fn other_problems_and_spellings_still_refuse_dates() {
    for problem in ["uspon", "fall", "metoxes2"] {
        piped(&format!("{problem} --column t"), "t\n2026-12-18\n2026-12-19\n").fails(&["date"]);
    }
    piped("pismo --column t", "t\n12/18/2026\n12/19/2026\n").fails(&["date", "ISO 8601"]);
    answers("--column t --as-is", "t\n20261231\n20270101\n", "8870");
}

#[test]
fn explain_and_the_chart_show_times_as_they_were_written() {
    let table = "t\n2026-12-18T09:00:00Z\n2026-12-18T11:00:00+01:00\n2026-12-18T10:00:02Z\n";
    let shown = piped("closest --column t --explain --chart", table).stdout;
    for words in [
        "(lines 3 to 4): 2026-12-18T11:00:00+01:00 and 2026-12-18T10:00:02Z.",
        "line 3: 2026-12-18T11:00:00+01:00 ┘",
        "line 4: 2026-12-18T10:00:02Z ┘",
    ] {
        assert!(shown.contains(words), "{shown}");
    }
}
