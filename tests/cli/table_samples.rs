//! Made-up files that imitate real exports.

use std::path::Path;

use crate::run::{Ran, shell};

fn sample(file: &str, arguments: &str) -> Ran {
    shell(Path::new("tests/data/tables"), &format!("dripfeed {arguments} {file}"))
}

#[test]
fn a_brokers_export_newest_first() {
    let file = "broker-newest-first.csv";
    sample(file, "metoxes2 --column close/last --prices --reverse --json").prints(r#"{"problem":"metoxes2","answer":7.4,"count":5,"from":3,"to":5,"from_line":4,"to_line":2}"#);
    sample(file, "metoxes2 --column 2 --prices").remarks("7.4", &["Close/Last", "time order"]);
}

#[test]
fn quoted_thousands() {
    sample("quoted-thousands.csv", "uspon --column date").fails(&["line 2", "2024/01/07"]);
    sample("quoted-thousands.csv", "uspon --column price").prints("130.5");
}

#[test]
fn decimal_commas() {
    let output = "35.75\nThe largest climb runs from value 1 to value 3 of 5 (lines 4 to 6): 512.5 and 548.25.\nA flat or a dip ends a climb; for measured data, add --tolerance.\nRead column 2, \"Höhe\", separated by semicolons, starting with \"512,5\" on line 4.";
    sample("decimal-comma.csv", "uspon --column höhe --explain").remarks(output, &["Etappe 2"]);
    sample("three-decimals.txt", "uspon --column temp").fails(&[
        "line 2",
        "6,120",
        "--decimal-mark",
    ]);
    sample("three-decimals.txt", "uspon --column temp --decimal-mark ,")
        .remarks("0.885", &["1 missing"]);
}

#[test]
fn gaps_and_noise() {
    sample("missing-cells.csv", "uspon --column close").remarks("50.5", &["2 missing"]);
    sample("serial-log.txt", "uspon --column 3").fails(&["line 5", "BUTTON", "--skip-bad"]);
    sample("serial-log.txt", "uspon --column 3 --skip-bad")
        .remarks("2.15", &["baro test", "1 bad row"]);
}

#[test]
fn numpy_and_utf16() {
    sample("savetxt.txt", "pismo --column g").remarks("0.805", &["--decimals"]);
    sample("savetxt.txt", "pismo --column 2").remarks("0.805", &["# x", "--decimals"]);
    sample("utf16.csv", "pismo --column 3").prints("0.00119");
}
