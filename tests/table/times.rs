//! A column of ISO 8601 times: the fast path against the rules.

use dripfeed::cli::table::Options;
use fastrand::Rng;

use crate::support::on_each_kernel;
use crate::transcript::Transcript;

const ODD_TIMES: [&str; 12] = [
    "",
    "NA",
    "5",
    "2026-12-18",
    "2026-02-30",
    "\"2026-12-18 10:00\"",
    "2026-12-18\t 10:00",
    "2026-12-18 10:00 PM",
    "2026-12-18T10:00 +0100",
    "2026-12-18T10:00:00.1234567+01:00",
    "1970-01-01 00:00",
    "1970-01-01t00:00",
];

#[test]
fn the_fast_path_reads_what_the_rules_read() {
    let mut rng = Rng::with_seed(1);
    for (header, row) in [
        ("t,v\n", "@,5\n"),
        ("t\r\n", "@\r\n"),
        ("v t\n", "5 @\n"),
        ("", "t=@ v=5\n"),
        ("", "{\"t\":\"@\"}\n"),
    ] {
        let mut time = |at| match rng.choice(ODD_TIMES) {
            Some(odd) if at > 100 && rng.u8(..8) == 0 => odd.into(),
            _ => format!("2026-12-18 {:02}:{:02}", rng.u8(..24), rng.u8(..60)),
        };
        let rows: String = (0..1500).map(|at| row.replace('@', &time(at))).collect();
        let text = header.to_owned() + &rows;
        let options = Options {
            allows_times: true,
            skip_bad: true,
            missing: vec!["1970-01-01 00:00".into(), "1970-01-01T00:00".into()],
            ..Options::new("t".parse().unwrap())
        };
        let expected = Transcript::by_rules(&options, text.as_bytes());
        assert!(expected.rows.len() > 1300, "{row}: {:?}", expected.fault);
        on_each_kernel(|kernel| {
            assert!(
                Transcript::of(&options, text.as_bytes(), 9000, None) == expected,
                "{row}{kernel}"
            );
        });
    }
}
