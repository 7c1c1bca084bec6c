//! Rows that pass for ordinary ones at a glance. The fast path must read each as the rules do.

use dripfeed::cli::table::{Cause, Options};

use crate::kernels::agree;
use crate::transcript::Transcript;

/// Reads the text whole and in pieces, with bad rows as errors unless `change` says otherwise.
fn read(column: &str, text: &str, change: impl FnOnce(&mut Options)) -> Transcript {
    let mut options = Options { decimals: Some(0), ..Options::new(column.parse().unwrap()) };
    change(&mut options);
    agree(&options, text.as_bytes(), &[usize::MAX, 700])
}

/// The largest value of a run without an error.
#[track_caller]
fn largest(transcript: &Transcript) -> Option<i64> {
    assert_eq!(transcript.fault, None);
    transcript.rows.iter().map(|row| row.0).max()
}

#[test]
fn where_does_not_hide_a_narrower_table() {
    let rows = "x,1,1\n".repeat(100);
    let text = format!("a,b,v\n{rows}v,a\n{rows}");
    let fault = read("v", &text, |it| it.filters.push("a=x".parse().unwrap())).fault.unwrap();
    assert!(matches!((fault.line, fault.cause), (102, Cause::OtherTable { .. })));
}

#[test]
fn a_name_is_found_after_a_value_of_any_length() {
    let lines = "id=x temp=1\n".repeat(100);
    for len in [240, 250, 251, 252, 260, 2000] {
        let text = format!("{lines}id={} temp=99\n{lines}", "a".repeat(len));
        assert_eq!(largest(&read("temp", &text, |_| ())), Some(99), "{len}");
    }
}

#[test]
fn lines_within_a_footnote_do_not_keep_the_table_open() {
    let rows = "a,1\n".repeat(200);
    for padding in ["", "\0"] {
        let text = format!("k,v\n{rows}Total,999\n{padding}\"Notes:\n{rows}end\"\n");
        assert_eq!(largest(&read("v", &text, |_| ())), Some(1));
    }
}

#[test]
fn any_number_of_footnotes_may_follow_a_total() {
    let text = format!("t,v\n{}Total,999\n{}", "1,1\n".repeat(100), "note,\n".repeat(100));
    assert_eq!(largest(&read("v", &text.replacen("1,1", "1,", 1), |_| ())), Some(1));
}

#[test]
fn an_empty_first_cell_is_no_minus_sign() {
    let notes = "the figures above are provisional ones\n".repeat(5);
    let text = format!("a-b-v\n{}-Total-99\n{notes}", "x-y-1\n".repeat(100));
    assert_eq!(largest(&read("v", &text, |it| it.delimiter = "-".parse().ok())), Some(1));
}

#[test]
fn a_named_time_loses_one_pair_of_quotes() {
    let lines = "t='2024-01-01T00:00:00'\n".repeat(100);
    let text = format!("{lines}t='\"2024-01-02T00:00:00\"'\n{lines}");
    assert_eq!(read("t", &text, |it| it.allows_times = true).fault.unwrap().line, 101);
}

#[test]
fn a_row_of_numbers_is_data_even_if_it_equals_the_header() {
    let rows = "1;$1\n".repeat(100);
    let text = format!("0;$5\n{rows}0;$5\n{rows}");
    assert_eq!(largest(&read("$5", &text, |_| ())), Some(5));
}

#[test]
fn a_dollar_with_a_country_stands_only_in_front() {
    let rows = "a,R$5\n".repeat(100);
    for cell in ["900R$", "900 R$", "−900R$"] {
        let text = format!("k,v\n{rows}a,{cell}\n{rows}");
        assert_eq!(read("v", &text, |_| ()).fault.unwrap().line, 102, "{cell}");
    }
}

#[test]
fn a_value_that_reads_as_a_label_is_judged_by_the_rules() {
    let rows = "R$5 total,1\n".repeat(100);
    let text = format!("v,k\n{rows}R$9 total,1\n{rows}");
    assert_eq!(largest(&read("v", &text, |_| ())), Some(9));
}
