//! Where a pipe pauses never changes the result or the error. This drives the library under the
//! command, since there a pause takes no time.

use std::io::{self, Cursor, Read};
use std::num::NonZero;

use dripfeed::Uspon;
use dripfeed::cli::stream::{self, AnyMachine, Format, Input, Job, Notice, Observer, Series};
use dripfeed::cli::table::Options;
use fastrand::Rng;
use proptest::prelude::*;

use crate::dialect::pick;
use crate::support::seeded;

/// Keeps the count of values of each running result.
#[derive(Default)]
struct Counts(Vec<u64>);

impl Observer for Counts {
    fn running(&mut self, series: &Series) -> io::Result<()> {
        self.0.push(series.machine.count());
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn notice(&mut self, _: usize, _: &Notice) {}

    fn progress(&mut self, _: u64, _: Option<u64>) {}
}

/// Gives at most one line a read.
struct LineByLine(Cursor<String>);

impl Read for LineByLine {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let rest = &self.0.get_ref().as_bytes()[self.0.position() as usize..];
        let len = rest.iter().position(|&byte| byte == b'\n').map_or(rest.len(), |end| end + 1);
        let len = len.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

fn solve(options: &Options, text: &str, pauses: bool) -> Result<Series, String> {
    let job = Job::new(AnyMachine::Uspon(Uspon::new()), Format::Table(options.clone()));
    let job = Job { every: NonZero::new(pauses.into()), ..job };
    let open = |_, _: &mut dyn Observer| match Cursor::new(text.to_owned()) {
        text if pauses => Input::pausing(LineByLine(text)),
        text => Input::pausing(text),
    };
    stream::solve_from(&job, 1, open, &mut Counts::default())
        .map_err(|failure| format!("{failure:?}"))
}

/// `#` stands for a number.
const LINES: [&str; 26] = [
    "#,#",
    "#,#,#",
    "#;#,#",
    "# #",
    "#",
    "a,#",
    "#,oops",
    "#,NA",
    "#,# km",
    "#,$#",
    "#,#%",
    "#,1e30",
    "#,\"#,000\"",
    "#,\"open",
    "t,v",
    "v,t",
    "t;v",
    "t v",
    "t,u,v",
    "s,m",
    "Total,#",
    "Record Length,#",
    "booting",
    "",
    "t=# v=#",
    "2024-01-0#,#",
];

fn odd_table(rng: &mut Rng) -> String {
    let usual = pick(rng, &LINES[..6]);
    let (len, oddness) = (pick(rng, &[3, 6, 12, 90]), pick(rng, &[2, 4, 30]));
    let line = |at| match rng.u8(..oddness) {
        _ if at == 0 && rng.bool() => "t,v",
        0 => pick(rng, &LINES),
        _ => usual,
    };
    let text = Vec::from_iter((0..len).map(line)).join("\n") + "\n";
    text.chars().map(|character| if character == '#' { rng.digit(10) } else { character }).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_pause_after_each_line_changes_nothing(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let text = odd_table(&mut rng);
        let filter = (rng.u8(..6) == 0).then(|| "1=a".parse().unwrap());
        let options = Options {
            skip_bad: rng.u8(..4) == 0,
            filters: Vec::from_iter(filter),
            ..Options::new(pick(&mut rng, &["v", "1", "2"]).parse().unwrap())
        };
        let (paused, whole) = (solve(&options, &text, true), solve(&options, &text, false));
        prop_assert_eq!(paused, whole, "{:?}\n{}", options, text);
    }
}

#[test]
fn a_header_after_metadata_is_waited_for() {
    let options = Options::new("2".parse().unwrap());
    let series = solve(&options, "Record Length,1000\nt,v\n1,5\n2,9\n", true);
    assert_eq!(series.unwrap().machine.answer().unwrap().value, 4_000_000);
}

/// The input breaks before the layout is final, so only the pauses can have given these results.
#[test]
fn values_after_a_long_wait_are_shown_at_once() {
    let filters = vec!["k=a".parse().unwrap()];
    let options = Options { filters, ..Options::new("v".parse().unwrap()) };
    for (opening, wait, rows) in [
        ("k,t,v\n", "b,1,5\n", "a,1,5\na,2,7\n"),
        ("k,t,v\n", "a,1,NA\n", "a,1,5\na,2,7\n"),
        ("", "booting\n", "k,t,v\na,1,5\na,2,7\n"),
    ] {
        let job = Job::new(AnyMachine::Uspon(Uspon::new()), Format::Table(options.clone()));
        let job = Job { every: NonZero::new(1), ..job };
        let text = format!("{opening}{}{rows}", wait.repeat(1000));
        let open = |_, _: &mut dyn Observer| {
            Input::pausing(LineByLine(Cursor::new(text.clone())).chain(Broken))
        };
        let mut counts = Counts::default();
        assert!(stream::solve_from(&job, 1, open, &mut counts).is_err());
        assert_eq!(counts.0, [1, 2], "{wait}");
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::BrokenPipe.into())
    }
}
