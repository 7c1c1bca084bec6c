//! The result, the closing notes and the error do not depend on threads, on how the bytes arrive, or
//! on `--every`. This drives the library under the command, to cut pieces finer than the command does.

use std::io::{self, Cursor, Read};
use std::num::NonZero;

use dripfeed::cli::stream::{
    self, AnyMachine, Format, Input, Job, ListOptions, Notice, Observer, Series,
};
use dripfeed::cli::table::{MAX_CLOSING, Options, Topic};
use dripfeed::{
    Answer, Fall, Machine, MachineError, Metoxes2, Pismo, Prices, TolerantUspon, Uspon,
};
use fastrand::Rng;
use proptest::prelude::*;

use crate::dialect::pick;
use crate::run::Folder;
use crate::support::seeded;

/// What the test wrote.
#[derive(Default)]
struct Written {
    text: String,
    line: u64,
    /// Each value, with its line and label.
    rows: Vec<(i64, u64, String)>,
    gaps: u64,
    bad_lines: Vec<u64>,
}

impl Written {
    /// Returns the line on which the text starts.
    fn add(&mut self, text: &str) -> u64 {
        self.text += text;
        let start = self.line + 1;
        self.line += text.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;
        start
    }
}

fn list(rng: &mut Rng) -> (Written, Format) {
    let (mut written, len, no_count) =
        (Written::default(), pick(rng, &[3, 40, 60_000]), rng.bool());
    let separators = &[" ", "\n", "\r\n", "\r ", ";", ", "][..rng.usize(1..=6)];
    let bad = if rng.u8(0..4) == 0 { [rng.usize(..len), rng.usize(..len)] } else { [len; 2] };
    written.add(&if no_count { String::new() } else { format!("{len}\n") });
    for index in 0..len {
        let (value, is_bad) = (rng.i64(-500..=520), bad.contains(&index));
        let line = written.add(&format!(
            "{value}{}{}",
            if is_bad { "x" } else { "" },
            pick(rng, separators)
        ));
        if is_bad {
            written.bad_lines.push(line)
        } else {
            written.rows.push((value, line, String::new()))
        }
    }
    (written, Format::List(ListOptions { no_count, ..ListOptions::default() }))
}

fn table(rng: &mut Rng) -> (Written, Format) {
    let (mut written, len, end) =
        (Written::default(), pick(rng, &[3, 40, 12_000]), pick(rng, &["\n", "\r\n", "\r"]));
    let (breaks, flaws, skip_bad) =
        (pick(rng, &[2, 50, 10_000]), pick(rng, &[9, 2000, 100_000]), rng.bool());
    written.add(&format!("A title{end}t,note,v{end}"));
    let mut value = 0;
    for index in 0..len {
        // A piece that starts in such a cell finds what look like good rows.
        let label = if rng.u32(..breaks) == 0 {
            format!("a{end}1,b,9999{end}2,c,-9999{end}")
        } else {
            format!("n{index}")
        };
        let quote = if label.starts_with('a') || rng.bool() { "\"" } else { "" };
        value = value * 9 / 10 + rng.i64(-99..=99);
        let cell = match rng.u32(..flaws) {
            0 if index > 1 => "NA".into(),
            1 if index > 1 => "ERR".into(),
            _ => value.to_string(),
        };
        let line = written.add(&format!("{index},{quote}{label}{quote},{cell}{end}"));
        match cell.as_str() {
            "NA" => written.gaps += 1,
            "ERR" => written.bad_lines.push(line),
            _ => written.rows.push((value, line, label.trim().into())),
        }
    }
    // Threads keep off the end, where totals may stand.
    if len > 1000 {
        (0..20).for_each(|_| _ = written.add(&format!("# {}{end}", "x".repeat(MAX_CLOSING / 20))));
    }
    written.add(pick(rng, &["", "Total,,7", "The end"]));
    let label = Some("note".parse().unwrap());
    (
        written,
        Format::Table(Options {
            skip_bad,
            label,
            decimals: Some(0),
            ..Options::new("v".parse().unwrap())
        }),
    )
}

#[derive(Default)]
struct Listener(Vec<Notice>);

impl Observer for Listener {
    fn running(&mut self, _: &Series) -> io::Result<()> {
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn notice(&mut self, _: usize, notice: &Notice) {
        self.0.push(notice.clone());
    }

    fn progress(&mut self, _: u64, _: Option<u64>) {}
}

/// Gives its bytes in pieces of random lengths, the first ones tiny.
struct Dribble(Cursor<String>, Rng);

impl Read for Dribble {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.usize(1..=9 + self.0.position() as usize / 16).min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

fn answer_of(machine: AnyMachine, values: &[i64]) -> Result<Answer, MachineError> {
    fn pushed(mut machine: impl Machine, values: &[i64]) -> Result<Answer, MachineError> {
        values.iter().for_each(|&value| machine.push(value));
        machine.answer()
    }
    match machine {
        AnyMachine::Uspon(machine) => pushed(machine, values),
        AnyMachine::TolerantUspon(machine) => pushed(machine, values),
        AnyMachine::Fall(machine) => pushed(machine, values),
        AnyMachine::PercentFall(machine) => pushed(machine, values),
        AnyMachine::Metoxes2(machine) => pushed(machine, values),
        AnyMachine::Prices(machine) => pushed(machine, values),
        AnyMachine::Pismo(machine) => pushed(machine, values),
    }
}

fn check_against(
    mut written: Written,
    job: &Job,
    outcome: &Result<Series, String>,
    notices: &[Notice],
) {
    let skips_bad = matches!(&job.format, Format::Table(options) if options.skip_bad);
    if let Some(line) = written.bad_lines.first().filter(|_| !skips_bad) {
        return assert!(
            outcome.as_ref().is_err_and(|error| error.contains(&format!("line: {line},"))),
            "line {line}: {outcome:?}"
        );
    }
    if job.reverse {
        written.rows.reverse();
    }
    let (series, values) =
        (outcome.as_ref().unwrap(), Vec::from_iter(written.rows.iter().map(|row| row.0)));
    let answer = answer_of(job.machine, &values);
    assert_eq!((series.machine.answer(), series.machine.count()), (answer, values.len() as u64));
    if let (Format::Table(_), Ok(answer @ Answer { len: 1.., .. })) = (&job.format, answer) {
        let ends = series.ends().unwrap().map(|end| (end.value, end.line, end.label.text()));
        assert_eq!(
            ends,
            [answer.start, answer.start + answer.len - 1]
                .map(|at| written.rows[at as usize].clone())
        );
    }
    let count_of = |test: fn(&Topic) -> bool| {
        notices
            .iter()
            .map(|notice| {
                if let Notice::Table(remark) = notice
                    && test(&remark.topic)
                {
                    remark.seen.count
                } else {
                    0
                }
            })
            .sum::<u64>()
    };
    assert_eq!(count_of(|topic| *topic == Topic::Missing), written.gaps);
    assert_eq!(count_of(|topic| matches!(topic, Topic::Bad(_))), written.bad_lines.len() as u64);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_way_gives_the_written_series(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let (written, format) = if rng.u8(0..4) == 0 { list(&mut rng) } else { table(&mut rng) };
        let machines = [
            AnyMachine::Uspon(Uspon::new()),
            AnyMachine::TolerantUspon(TolerantUspon::new(150)),
            AnyMachine::Fall(Fall::new(150)),
            AnyMachine::PercentFall(dripfeed::PercentFall::new()),
            AnyMachine::Metoxes2(Metoxes2::new()),
            AnyMachine::Prices(Prices::new()),
            AnyMachine::Pismo(Pismo::new()),
        ];
        let reverse = matches!(format, Format::Table(_)) && rng.bool();
        let job = Job { reverse, min_piece: pick(&mut rng, &[50, 3000]), ..Job::new(pick(&mut rng, &machines), format) };
        let folder = Folder::with(&[("input", written.text.as_bytes())]);
        let mut run = |job: Job, is_piped: bool| {
            let mut listener = Listener::default();
            let outcome = if is_piped {
                stream::solve_from(&job, 1, |_, _| Input::pausing(Dribble(Cursor::new(written.text.clone()), rng.fork())), &mut listener)
            } else {
                stream::solve(&job, &[Some(&folder.path("input"))], &mut listener)
            };
            (outcome.map_err(|failure| format!("{failure:?}")), listener.0)
        };

        let expected = run(Job { threads: NonZero::new(1), ..job.clone() }, false);
        for threads in [2, 3, 16] {
            prop_assert_eq!(&run(Job { threads: NonZero::new(threads), ..job.clone() }, false), &expected, "{} threads", threads);
        }
        prop_assert_eq!(&run(job.clone(), true), &expected);
        for is_piped in if reverse { &[][..] } else { &[false, true] } {
            let (outcome, notices) = run(Job { every: NonZero::new(7), ..job.clone() }, *is_piped);
            prop_assert_eq!(&outcome, &expected.0);
            // The first row of each kind is also told when it is met.
            prop_assert!(expected.1.iter().all(|notice| notices.contains(notice)), "{:?} {:?}", notices, expected.1);
        }
        check_against(written, &job, &expected.0, &expected.1);
    }
}
