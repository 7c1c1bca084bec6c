//! Words a result: plain, explained or as JSON.

use std::fmt::Display;
use std::io::Write;

use crate::cli::stream::{AnyMachine, Format, Notice, Place, Series, Verdict};
use crate::cli::table::{Concern, Source};

use super::description::describe;
use super::display::{escape, fixed_point, json_string, plural, with_help};
use super::notices;
use super::request::Run;

/// `--explain` lists no more tables than this, so that memory does not grow with their number.
const MAX_SOURCES: usize = 100;

/// Those of an answer in percent, whatever the values have.
const PERCENT_DECIMALS: u32 = 6;

/// What `--explain` needs to know beyond the series.
#[derive(Default)]
pub struct Findings {
    pub is_within_rounding: bool,
    /// What was read of each of the first inputs.
    sources: Vec<(usize, Source)>,
    unlisted: u64,
}

impl Findings {
    pub fn add(&mut self, input: usize, notice: &Notice) {
        match notice {
            Notice::Doubt(finding) if finding.verdict == Verdict::Warning => {
                self.is_within_rounding |=
                    matches!(finding.doubt.concern, Concern::WithinRounding(_))
            }
            Notice::Read(_) if self.sources.len() == MAX_SOURCES => self.unlisted += 1,
            Notice::Read(source) => self.sources.push((input, Source::clone(source))),
            _ => {}
        }
    }
}

/// For `--explain`: a line for each table that says what was read.
pub fn sources(findings: &Findings, run: &Run) -> String {
    let line = |(input, source): &(usize, Source)| {
        let file = run.has_several_inputs().then(|| format!("{}, ", run.name(Some(*input))));
        format!("Read {}{}.\n", file.unwrap_or_default(), notices::source(source))
    };
    let rest = (findings.unlisted > 0)
        .then(|| format!("Read {}.\n", plural(findings.unlisted, "more file")));
    findings.sources.iter().map(line).chain(rest).collect()
}

struct Report<'a> {
    machine: AnyMachine,
    /// The span's ends, counted from 1.
    span: Option<[u64; 2]>,
    ends: Option<[&'a Place; 2]>,
    decimals: u32,
    series: &'a Series,
    run: &'a Run,
}

/// Fails with the reason why there is no answer.
pub fn write(
    out: &mut Vec<u8>,
    series: &Series,
    run: &Run,
    is_within_rounding: bool,
) -> Result<(), String> {
    let (machine, decimals) = (series.machine, series.decimals);
    if machine.count() == 0 {
        return Err("there are no values".into());
    }
    check_sign(series, run)?;
    let answer = machine.answer().map_err(|error| error.to_string())?;
    let span = (answer.len > 0).then_some([answer.start + 1, answer.start + answer.len]);
    let report = || Report { machine, span, ends: series.ends(), decimals, series, run };
    let value = fixed_point(
        answer.value,
        if describe(&machine).is_percent { PERCENT_DECIMALS } else { decimals },
    );
    if run.result.json {
        writeln!(out, "{}", report().json(value))
    } else if run.result.explain && is_within_rounding {
        let kept = plural(decimals, "decimal");
        writeln!(out, "{value}\nRounding to {kept} could explain this whole answer.")
    } else if run.result.explain {
        writeln!(out, "{value}\n{}", report().explanation())
    } else {
        writeln!(out, "{value}")
    }
    .map_err(|error| error.to_string())
}

/// Fails if a negative value has left a fall in percent without an answer, whatever follows.
pub fn check_sign(series: &Series, run: &Run) -> Result<(), String> {
    let AnyMachine::PercentFall(fall) = series.machine else { return Ok(()) };
    let (lowest @ ..0, position) = fall.lowest() else { return Ok(()) };
    let (value, row) = (fixed_point(lowest, series.decimals), series.place(position));
    let place = row.map_or(format!("value {}", position + 1), |row| run.row(row));
    let if_code = row.map(|_| format!("; if it stands for a missing value, add --missing {value}"));
    Err(with_help(
        format!("{place}: {value} is negative, so a fall has no percentage"),
        format!(
            "drop --percent for the fall in the values' own units{}",
            if_code.unwrap_or_default()
        ),
    ))
}

/// A row's value, or if that is a time, its text.
pub fn value_of(place: &Place, series: &Series) -> String {
    if series.are_times {
        return escape(place.cell.bytes());
    }
    fixed_point(place.value, series.decimals).to_string()
}

impl Report<'_> {
    fn has_labels(&self) -> bool {
        self.run.table().is_some_and(|options| options.label.is_some())
    }

    /// Running results and merged states do not know whether any value was rounded.
    fn may_hide_rounding(&self) -> bool {
        self.run.job.as_ref().map_or(self.decimals > 0, |job| {
            job.every.is_some()
                && !matches!(job.format, Format::List(list) if list.decimals.is_none())
        })
    }

    fn json(&self, answer: impl Display) -> String {
        let pair = |suffix: &str, texts: Option<[String; 2]>| {
            let [from, to] = texts.unwrap_or_else(|| ["null"; 2].map(String::from));
            format!(r#","from{suffix}":{from},"to{suffix}":{to}"#)
        };
        let of_ends = |suffix, text: &dyn Fn(&Place) -> String| {
            pair(suffix, self.ends.map(|ends| ends.map(text)))
        };
        let mut places = pair("", self.span.map(|span| span.map(|end| end.to_string())));
        if self.run.table().is_some() {
            places += &of_ends("_line", &|end| end.line.to_string());
        }
        if self.has_labels() {
            places += &of_ends("_label", &|end| json_string(&end.label.text()));
            places += &of_ends("_value", &|end| fixed_point(end.value, self.decimals).to_string());
        }
        if self.run.table().is_some() && self.run.has_several_inputs() {
            places +=
                &of_ends("_file", &|end| json_string(&self.run.path(end.input).to_string_lossy()));
        }
        let (problem, count) = (describe(&self.machine).problem, self.machine.count());
        format!(r#"{{"problem":"{problem}","answer":{answer},"count":{count}{places}}}"#)
    }

    fn explanation(&self) -> String {
        let mut text = match self.span {
            Some(span) => format!("{}{}{}.", self.sentence(span), self.rows(), self.values()),
            None if self.may_hide_rounding() => {
                format!("At {}, the answer is 0 and has no span.", plural(self.decimals, "decimal"))
            }
            None => describe(&self.machine).no_span.into(),
        };
        if self.run.table().is_some() && matches!(self.machine, AnyMachine::Uspon(_)) {
            text += "\nA flat or a dip ends a climb; for measured data, add --tolerance.";
        }
        text
    }

    fn sentence(&self, [from, to]: [u64; 2]) -> String {
        let [before, between] = describe(&self.machine).sentence;
        if let Some(ends) = self.ends.filter(|_| self.has_labels()) {
            let [first, last] = ends.map(|end| escape(end.label.text().as_bytes()));
            return format!("{before}\"{first}\"{between}\"{last}\"");
        }
        // Only in the task's own format are the values known to be days.
        let is_daily = self.run.table().is_none() && self.decimals == 0;
        match self.machine {
            AnyMachine::Metoxes2(_) if is_daily && from == 1 => {
                format!("Buy before day 1 and sell at the end of day {to}")
            }
            AnyMachine::Metoxes2(_) if is_daily => {
                format!("Buy at the end of day {} and sell at the end of day {to}", from - 1)
            }
            machine => format!("{before}value {from}{between}value {to} of {}", machine.count()),
        }
    }

    fn rows(&self) -> String {
        match self.ends {
            None => String::new(),
            Some([from, to]) if self.run.has_several_inputs() => {
                format!(" ({} to {})", self.run.row(from), self.run.row(to))
            }
            Some([from, to]) => format!(" (lines {} to {})", from.line, to.line),
        }
    }

    /// Those at the span's ends, if they are known.
    fn values(&self) -> String {
        let number = |value: i64| fixed_point(value, self.decimals).to_string();
        let [first, last] = match (self.ends, self.machine) {
            (Some(ends), _) => ends.map(|end| value_of(end, self.series)),
            (None, AnyMachine::PercentFall(fall)) => fall.ends().map(number),
            (None, _) => return String::new(),
        };
        format!(": {first} and {last}")
    }
}
