//! Every kernel and thread count must give the same words.

use fastrand::Rng;

use crate::run::{Folder, Ran};
use crate::support::kernels;

/// About 5 MB, which makes four pieces.
const COUNT: usize = 800_000;

fn values(separators: &[&str]) -> String {
    let (mut rng, mut value) = (Rng::with_seed(1), 0);
    let next = |_| {
        value += rng.i64(-99..=99);
        format!("{value}{}", rng.choice(separators).unwrap())
    };
    (0..COUNT).map(next).collect()
}

fn same_every_way(arguments: &str, text: &str) -> Ran {
    let folder = Folder::with(&[("list", text.as_bytes())]);
    let expected =
        folder.run(&format!("cat list | DRIPFEED_KERNEL=portable dripfeed {arguments} --json"));
    for kernel in kernels() {
        for threads in [1, 2, 999] {
            let ran = folder.run(&format!(
                "DRIPFEED_KERNEL={kernel} dripfeed {arguments} --json --threads {threads} < list"
            ));
            assert_eq!(ran, expected, "{kernel}, {threads} threads");
        }
    }
    expected
}

#[test]
fn answers_and_spans() {
    for (problem, separators) in
        [("uspon", &[" ", "\r\n", ",", ";"][..]), ("metoxes2", &["\n"]), ("pismo", &[","])]
    {
        let text = format!("\u{FEFF}{COUNT} {}\x1A", values(separators));
        assert!(same_every_way(problem, &text).stdout.contains(&format!("\"count\":{COUNT},")));
    }
    let late_count = format!("{}2 1{}5", " ".repeat(3_000_000), "\n".repeat(3_000_000));
    assert!(same_every_way("uspon", &late_count).stdout.contains("\"answer\":4,"));
}

#[test]
fn the_earliest_error_wins_with_its_line() {
    for separator in ["\r\n", "\r", " \n"] {
        let mut lines: Vec<String> =
            values(&[separator]).split_inclusive(separator).map(String::from).collect();
        lines[COUNT * 6 / 10].insert(0, 'x');
        lines[COUNT * 9 / 10].insert(0, 'y');
        same_every_way("uspon --no-count", &lines.concat())
            .fails(&[&format!("line {}: \"x", COUNT * 6 / 10 + 1)]);
    }
}

#[test]
fn faults_of_the_whole_list() {
    let list = values(&["\n"]);
    same_every_way("uspon", &format!("7\n{list}")).fails(&["says 7", "800000 values"]);
    same_every_way("uspon --no-count", &format!("{list}1,5")).fails(&["line 800001", "--commas"]);
    same_every_way("pismo --no-count --strict", &format!("{list}1000000000"))
        .fails(&["line 800001", "limits"]);
    assert!(
        same_every_way("uspon --no-count", &format!("{COUNT}\n{list}"))
            .stderr
            .contains("drop --no-count")
    );
}
