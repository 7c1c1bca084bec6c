//! Quick runs in 16 MB of address space. `scripts/check-memory` has the huge ones.
#![cfg(target_os = "linux")]

use crate::run::Folder;

#[test]
fn lists_and_tables_fit() {
    let folder = Folder::with(&[("ones", "1\n".repeat(10_000_000).as_bytes())]);
    for script in [
        "dripfeed metoxes2 --no-count --threads 999 ones",
        "cat ones | dripfeed metoxes2 --no-count",
    ] {
        folder.run(&format!("ulimit -v 16384; {script}")).prints("10000000");
    }
    folder.run("ulimit -v 16384; yes 1,2,a-long-row-of-text | head -n 1000000 | dripfeed pismo --column 2 --reverse").prints("0");
}

#[test]
fn endless_tokens_and_rows_are_refused_at_once() {
    let folder = Folder::with(&[]);
    let limited = |script: &str| folder.run(&format!("ulimit -v 16384; {script}"));
    limited("tr '\\0' 9 < /dev/zero | dripfeed uspon --no-count").fails(&["line 1", "64-bit"]);
    limited("echo 9000000000000000000 1 2 | dripfeed uspon").fails(&["says 9000000000000000000"]);
    limited("tr '\\0' , < /dev/zero | dripfeed uspon --column 1").fails(&["line 1", "1 MiB"]);
    limited("{ printf 'a,b\\n1,2\\n3,\"'; yes; } | dripfeed uspon --column b")
        .fails(&["line 3", "1 MiB"]);
}

#[test]
fn the_widest_rows_fit() {
    let row = |first: &str| format!("\"{first}\"{}\n", ",".repeat(1_048_000));
    let folder = Folder::with(&[("wide", ["a", "1", "2", "4"].map(row).concat().as_bytes())]);
    let ran = folder.run("ulimit -v 16384; dripfeed uspon wide --column a --explain");
    ran.prints("3\nThe largest climb runs from value 1 to value 3 of 3 (lines 2 to 4).");
}
