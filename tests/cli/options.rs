//! `--quiet`, the spellings of `--tolerance`, and options that have no effect together.

use crate::run::{Folder, piped};

#[test]
fn quiet_drops_notes_and_keeps_warnings_and_errors() {
    let table = "t,v\n1,1\n2,NA\n3,2.25\n";
    piped("uspon --column v --decimals 1", table).remarks("1.2", &["note:", "warning:"]);
    for flag in ["-q", "--quiet"] {
        piped(&format!("uspon --column v {flag}"), table).prints("1.25");
        piped(&format!("uspon --column v --decimals 1 {flag}"), table)
            .remarks("1.2", &["warning:"]);
        piped(&format!("uspon {flag}"), "2 1 x").fails(&["error:", "\"x\""]);
    }
    let folder = Folder::with(&[("a", b"1 1"), ("b", b"1 5")]);
    folder.run("dripfeed uspon a b").remarks("4", &["one series"]);
    folder.run("dripfeed uspon a b -q --save-state - | dripfeed merge -q").prints("4");
}

#[test]
fn a_tolerance_may_have_an_exponent() {
    // The climb is 65 if the dip of 25 is tolerated, and otherwise 50.
    let climb =
        |tolerance| piped(&format!("uspon --decimals 2 --tolerance {tolerance}"), "4 0 40 15 65");
    for enough in ["2.5e1", "25E0", "+.25e+2", "2500000000000000000000000e-23", "1e17"] {
        climb(enough).prints("65");
    }
    for too_little in ["2499e-2", "1e-2", "0e99", "0.000e-99"] {
        climb(too_little).prints("50");
    }
    climb("1e-3").exits(2, &["finer", "--decimals 3"]);
    climb("1e-19").exits(2, &["finer", "no more than 18"]);
    for huge in ["1e18", "1e2147483647"] {
        climb(huge).exits(2, &["larger", "--tolerance any"]);
    }
    for malformed in ["e1", "1e", "1e1.5", "1e1e1", "-1e1", ".e1", "inf"] {
        climb(malformed).exits(2, &["from 0 up"]);
    }
}

#[test]
fn a_label_with_a_saved_state_gets_a_note() {
    let folder = Folder::with(&[("table", b"day,v\nMon,1\nTue,4\n")]);
    let save = |options| {
        folder.run(&format!(
            "dripfeed uspon table --column v {options} --save-state - | dripfeed merge"
        ))
    };
    save("--label day").remarks("3", &["note: a saved state holds no labels"]);
    save("").prints("3");
}
