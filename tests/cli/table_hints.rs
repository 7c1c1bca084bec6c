//! What messages offer as a remedy, and what they must not.

use crate::run::piped;
use crate::table_layouts::climb;

#[test]
fn rounding_is_told_with_the_decimals_that_would_do() {
    let ran = climb("1 --explain --decimals 6", "1e-9\n5e-9\n");
    assert!(ran.stdout.starts_with("0\nRounding to 6 decimals could explain"), "{ran:?}");
    assert!(ran.stderr.contains("--decimals 9") && ran.stderr.contains("whole answer"), "{ran:?}");
    assert!(
        !climb("1 --explain --every 1 --decimals 6", "1e-9\n5e-9\n").stdout.contains("No value")
    );
    climb("1 --decimals 9", "1e-9\n5e-9\n").prints("0.000000004");
    assert!(!climb("1 --decimals 18", "1e-19\n1\n").stderr.contains("--decimals"));
    climb("1", "1234.0000000000000000001\n1235\n").remarks("1", &["--decimals 15"]);
    // The decimals must also leave room for the largest value.
    climb("1", "0.12345678901234567\n5000000\n").remarks("4999999.876543", &["--decimals 12 "]);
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
    piped("pismo --column 1", "a,1.5\nb,2.5\n").fails(&["is not a number", "--column 2"]);
}

#[test]
fn a_value_that_cannot_be_read_is_neither_skipped_nor_swapped_for_another() {
    for (arguments, input) in [
        (
            "closest --column 1 --delimiter ,",
            "20200101 170000065,1.1212\n20200101 170000122,1.1213\n",
        ),
        ("closest --column 1", "Dec 10 06:55:46 host up\nDec 10 06:55:49 host down\n"),
        ("closest --column t", "t,v\n2026-01-01,5\n01/02/2026,6\n"),
        ("drawdown --column took", "took=5ms\ntook=1.3s\ntook=7ms\n"),
        ("drawdown --column v", "t,v\n1,5\n2,<0.5\n3,4\n"),
    ] {
        let ran = piped(arguments, input);
        ran.fails(&["help:"]);
        assert!(!ran.stderr.contains("--skip-bad") && !ran.stderr.contains("--column"), "{ran:?}");
    }
}

#[test]
fn a_filter_that_matches_nothing_says_what_is_there() {
    for input in ["s,v\nACME,1\nZETA,2\n", "s=ACME v=1\ns=ZETA v=2\n"] {
        climb("v --where s=acme", input).fails(&["\"ACME\", \"ZETA\"", "no values"]);
        for test in ["s!=ACME", "s>=ACME"] {
            let ran = climb(&format!("v --where {test}"), input);
            ran.fails(&["only for equal text"]);
            assert!(!ran.stderr.contains("s=ACME"), "{ran:?}");
        }
    }
}

#[test]
fn a_column_has_one_currency_however_late_it_shows() {
    let table = format!("t,v\n{}2,$7\n3,9%\n", "1,5\n".repeat(100));
    climb("v", &table).fails(&["line 103", "currency or percent"]);
    climb("v --skip-bad", "t,v\n1,€1\n2,$5\n3,$7\n").fails(&["line 2", "one unit"]);
}

#[test]
fn skip_bad_makes_no_data_of_a_long_report() {
    let report = "Rate: 2480.5 tau/day, 28.6 steps/s\n".repeat(9);
    climb("2 --skip-bad -q", format!("Step Temp\n0 2.5\n10 2.75\n20 3\n{report}")).prints("0.5");
}

#[test]
fn skip_bad_keeps_a_row_that_starts_with_its_number() {
    climb("v --skip-bad", "v,rating\n1,poor\n9,average\n2,good\n").prints("8");
}
