//! Tables under `--every`, from a pipe that stays open.

use crate::run::{Live, piped};

#[test]
fn running_results_do_not_change_the_answer() {
    let table = "x\ty\n1.234\t5\n2.345\t6,5\n";
    piped("uspon --column x", table).remarks("1111", &["thousands"]);
    let mut live = Live::start("uspon --column x --every 1");
    live.answers("x\ty\n1.234\t5\n", "0");
    live.answers("2.345\t6,5\n", "1111");
    live.ends_with_no_more();
}

#[test]
fn a_result_is_due_again_when_the_layout_moves() {
    let mut live = Live::start("uspon --column 2 --every 1");
    live.answers("Record Length,1000\n", "0");
    live.remarks("TIME,CH1\n", "waiting for more rows");
    live.answers("0,0.1\n0.004,0.5\n", "0");
    live.answers("", "0.4");
    live.ends_with_no_more();
}

#[test]
fn the_first_of_each_kind_is_told_when_it_is_met() {
    for rows in [1, 100] {
        let mut live = Live::start(&format!("uspon --column v --skip-bad --every {}", rows + 2));
        live.remarks(&format!("t,v\n{}2,NA\n", "1,5\n".repeat(rows)), "1 missing value");
        live.remarks("3,NA\n4,ERR\n", "1 bad row");
        live.remarks("5,6.0000001\n", "rounded");
        live.answers("6,9\n", "4");
        live.ends_with_no_more();
    }
}

#[test]
fn a_fault_that_later_rows_could_lift_is_a_note() {
    let mut live = Live::start("uspon --column v --every 2");
    live.remarks("booting\n", "no column is named \"v\"");
    live.answers("t,v\n1,5\n2,7\n", "2");
    live.ends_with_no_more();
}

#[test]
fn any_other_bad_row_ends_the_run_at_once() {
    for column in ["v", "2"] {
        let mut live = Live::start(&format!("uspon --column {column} --every 1"));
        live.answers("t,v\n1,5\n2,oops\n", "0");
        live.exits(1);
    }
}

#[test]
fn a_closed_range_of_lines_ends_the_run() {
    let mut live = Live::start("uspon --column v --lines 2-3");
    live.answers("t,v\n1,5\n2,7\n", "2");
    live.exits(0);
}
