//! Warnings about the series, and the remedies that messages offer.

use crate::run::{Folder, piped};
use crate::table_layouts::climb;

#[test]
fn files_in_the_wrong_order_get_a_warning() {
    let folder = Folder::with(&[
        ("old", b"day,v\n12/30/2023,8\n12/31/2023,9\n"),
        ("new", b"day,v\n01/13/2024,1\n01/14/2024,2\n"),
    ]);
    folder.run("dripfeed uspon -q --column v old new").prints("1");
    folder.run("dripfeed uspon -q --column v new old").remarks("8", &["oldest first"]);
    folder.run("dripfeed uspon -q --column v --reverse old").remarks("0", &["drop --reverse"]);
}

#[test]
fn dates_that_go_back_beyond_the_sample_get_a_warning() {
    let rows = |year: u32, value: u32| -> String {
        (0..100).map(|at| format!("{year}-01-01,{:02}:{:02},{value}\n", at / 60, at % 60)).collect()
    };
    let (first, last) = (format!("day,time,v\n{}", rows(2022, 1)), rows(2023, 0));
    climb("v", format!("{first}{}", rows(2021, 1))).remarks("0", &["line 201: the dates go back"]);
    climb("v", format!("{first}{}{last}", rows(2021, 5)))
        .remarks("4", &["line 102: the dates go back"]);
    climb("v", format!("{first}{last}")).prints("0");
    climb("v", "time v\n1/2/2024 11:00 AM 1\n1/2/2024 1:00 PM 2\n").prints("1");
}

#[test]
fn series_that_take_turns_get_a_filter() {
    let table = "t,site,v\n1,upper lake,1\n1,sea,50\n2,upper lake,3\n2,sea,51\n";
    climb("v", table).remarks("49", &["--where 'site=upper lake'"]);
    climb("v --where site=upper~lake -q", table).prints("2");
    climb("v", "t,item,v\n1,tea,1\n1,jam,2\n2,ham,3\n2,egg,4\n").prints("3");
}

#[test]
fn codes_for_missing_values_get_a_warning() {
    for (values, answer, code) in [("1\n32767", "32766", "32767"), ("-32768\n2", "32770", "-32768")]
    {
        climb("1", values).remarks(answer, &[&format!("--missing {code}")]);
    }
    climb("1", "0\n5\n").prints("5");
    climb("1", "-990\n5\n").prints("995");
}

#[test]
fn rounding_is_told_with_the_decimals_that_would_do() {
    let ran = climb("1 --explain", "1e-9\n5e-9\n");
    assert!(ran.stdout.starts_with("0\nRounding to 6 decimals could explain"), "{ran:?}");
    assert!(ran.stderr.contains("--decimals 9") && ran.stderr.contains("whole answer"), "{ran:?}");
    assert!(!climb("1 --explain --every 1", "1e-9\n5e-9\n").stdout.contains("No value"));
    climb("1 --decimals 9", "1e-9\n5e-9\n").prints("0.000000004");
    assert!(!climb("1 --decimals 18", "1e-19\n1\n").stderr.contains("--decimals"));
    climb("1", "1234.0000000000000000001\n1235\n").remarks("1", &["--decimals 15"]);
}

#[test]
fn only_what_could_be_a_missing_value_is_offered_as_one() {
    for (column, table) in [
        ("3", "10:00 CPU %user\n10:01 all 1\n10:02 CPU %user\n10:03 all 2\n"),
        ("2", "10:00 free used\n10:01 1 1\n10:02 free used\n10:03 2 2\n"),
        ("1", "5\nWed\n7\n"),
        ("1", "5\n[Section]\n7\n"),
    ] {
        let ran = climb(column, table);
        ran.fails(&["--skip-bad"]);
        assert!(!ran.stderr.contains("--missing"), "{ran:?}");
    }
    climb("v", "t,v,w\n1,5,1\n2,no data,no data\n").fails(&["--missing 'no data'"]);
}

#[test]
fn a_column_without_numbers_points_to_one_with_them() {
    let table = "20200101 170000065,1.1212,1.1217,0\n20200101 170000122,1.1213,1.1218,0\n";
    let ran = piped("pismo --column 1 --delimiter ,", table);
    ran.fails(&["is not a number", "--column 2"]);
    assert!(!ran.stderr.contains("--delimiter"), "{ran:?}");
}

#[test]
fn a_column_has_one_currency_however_late_it_shows() {
    let table = format!("t,v\n{}2,$7\n3,9%\n", "1,5\n".repeat(100));
    climb("v", &table).fails(&["line 103", "currency or percent"]);
    climb("v --skip-bad", "t,v\n1,€1\n2,$5\n3,$7\n")
        .remarks("2", &["1 bad row, the first on line 2"]);
}

#[test]
fn skip_bad_makes_no_data_of_a_long_report() {
    let report = "Rate: 2480.5 tau/day, 28.6 steps/s\n".repeat(9);
    climb("2 --skip-bad -q", format!("Step Temp\n0 2.5\n10 2.75\n20 3\n{report}")).prints("0.5");
}

#[test]
fn skip_bad_keeps_a_row_that_starts_with_its_number() {
    climb("v --skip-bad", "v,rating\n1,poor\n9,average\n2,good\n").remarks("8", &["read as data"]);
}
