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
fn fifty_thousand_files_fit() {
    let name = "sensor-2026-12-18-100042.txt";
    let script = format!(
        "set -- $(yes {name} | head -n 50000); ulimit -v 16384; dripfeed metoxes2 --no-count \"$@\""
    );
    Folder::with(&[(name, b"3\n")]).run(&script).remarks("150000", &["the 50000 files"]);
}

#[test]
fn the_most_files_fit_and_more_are_refused_with_a_recipe() {
    let folder = Folder::with(&[("sensor.txt", b"3\n"), ("f", b"3\n")]);
    let run = |name, count, script: &str| {
        folder.run(&format!("set -- $(yes {name} | head -n {count}); {script}"))
    };
    // The shell itself needs more memory than that for so many words.
    let limited = r#"exec prlimit --as=16777216 dripfeed metoxes2 --no-count -q "$@""#;
    run("sensor.txt", 100_000, limited).prints("300000");
    run("f", 200_000, limited).exits(2, &["at most 100000 files"]);
    let refusal = run("sensor.txt", 100_001, limited);
    refusal.exits(2, &["at most 100000 files"]);

    let recipe = refusal.stderr.rsplit_once(": ").unwrap().1.replace("FILES", r#""$@""#);
    let recipe = recipe.replace("COMMAND OPTIONS", "metoxes2 --no-count -q");
    run("f", 100_001, &recipe).prints("300003");
}

#[test]
fn fifty_thousand_tables_fit_with_their_explanation() {
    let name = "sensor-2026-12-18-100042.csv";
    let script = format!(
        "set -- $(yes {name} | head -n 50000); ulimit -v 16384
        dripfeed metoxes2 --column v --explain \"$@\" | sed -n '1p;$p'"
    );
    Folder::with(&[(name, b"t,v\n1,4\n2,-1\n")])
        .run(&script)
        .remarks("150000\nRead 49900 more files.", &["the 50000 files"]);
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
    ran.prints("3\nThe largest climb runs from value 1 to value 3 of 3 (lines 2 to 4): 1 and 4.\nA flat or a dip ends a climb; for measured data, add --tolerance.\nRead column 1, \"a\", separated by commas, starting with \"1\" on line 2.");
}

#[test]
fn long_rows_fit_with_threads_and_labels() {
    let row =
        |value: usize| [b"\"", &[0xE4; 524_000][..], format!("\",{value}\n").as_bytes()].concat();
    let table =
        [b"# Gr\xF6\xDFe\nname,v\n".to_vec(), (1..=12).rev().flat_map(row).collect()].concat();
    let ran = Folder::with(&[("long", &table)]).run("ulimit -v 16384; dripfeed uspon long -q --column v --label name --reverse --threads 16 --json");
    let label = "ä".repeat(128);
    ran.prints(&format!(
        r#"{{"problem":"uspon","answer":11,"count":12,"from":1,"to":12,"from_line":14,"to_line":3,"from_label":"{label}","to_label":"{label}","from_value":1,"to_value":12}}"#
    ));
}

#[test]
fn wide_tables_long_preambles_and_far_rows_fit() {
    let row = |cell: &dyn Fn(usize) -> String| {
        (0..100_000).map(cell).collect::<Vec<_>>().join(",") + "\n"
    };
    let wide = row(&|at| format!("c{at}"))
        + &(1..=20).map(|value| row(&|_| format!("{value}.5"))).collect::<String>();
    let deep = format!("{}t,v\n1,1\n2,20\n", "# v 7, and more\nkey v: some text\n".repeat(2000));
    let far =
        format!("kind,v\n{}b,1\nb,20\n{}", "a,5\n".repeat(3_000_000), "\0".repeat(20_000_000));
    let folder = Folder::with(&[
        ("wide", wide.as_bytes()),
        ("deep", deep.as_bytes()),
        ("far", far.as_bytes()),
    ]);
    let limited = |flags: &str| folder.run(&format!("ulimit -v 16384; dripfeed uspon {flags}"));
    limited("wide --column c99999").prints("19");
    limited("deep --column v").remarks("19", &["4000 rows"]);
    limited("far --column v --where kind=b").remarks("19", &["dropped 3000000 rows"]);
    limited("far --column v --lines 3000002-").prints("19");
}
