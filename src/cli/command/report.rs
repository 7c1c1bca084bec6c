//! Words a result: plain, explained or as JSON.

use std::fmt::{Display, Write};

use super::args::Run;
use super::description::describe;
use super::display::{escape, fixed_point, json_string, plural, when, with_help};
use crate::Answer;
use crate::cli::stream::{AnyMachine, Place, Series};

/// Those of an answer in percent, whatever the values have.
const PERCENT_DECIMALS: u32 = 6;

/// Fails with the reason why there is no answer.
pub fn write(
    out: &mut String,
    series: &Series,
    run: &Run,
    is_within_rounding: bool,
) -> Result<(), String> {
    if series.machine.count() == 0 {
        return Err("there are no values".into());
    }
    check_sign(series, run)?;
    let Answer { value, start, len } = series.machine.answer().map_err(|it| it.to_string())?;
    // The span's ends, counted from 1.
    let span = (len > 0).then_some([start + 1, start + len]);
    let is_percent = matches!(series.machine, AnyMachine::PercentFall(_));
    let value = fixed_point(value, if is_percent { PERCENT_DECIMALS } else { series.decimals });
    if run.result.json {
        writeln!(out, "{}", json(value, span, series, run))
    } else if run.result.explain && is_within_rounding {
        let kept = plural(series.decimals, "decimal");
        writeln!(out, "{value}\nRounding to {kept} could explain this whole answer.")
    } else if run.result.explain {
        writeln!(out, "{value}\n{}", explanation(span, series, run))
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
    let if_code = format!("; if it stands for a missing value, add --missing {value}");
    Err(with_help(
        format!("{place}: {value} is negative, so a fall has no percentage"),
        format!(
            "drop --percent for the fall in the values' own units{}",
            when(row.is_some(), if_code)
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

fn json(answer: impl Display, span: Option<[u64; 2]>, series: &Series, run: &Run) -> String {
    let pair = |suffix: &str, texts: Option<[String; 2]>| {
        let [from, to] = texts.unwrap_or_else(|| ["null"; 2].map(String::from));
        format!(r#","from{suffix}":{from},"to{suffix}":{to}"#)
    };
    let of_ends = |suffix, text: &dyn Fn(&Place) -> String| {
        pair(suffix, series.ends().map(|ends| ends.map(text)))
    };
    let mut places = pair("", span.map(|span| span.map(|end| end.to_string())));
    if run.table.column.is_some() {
        places += &of_ends("_line", &|end| end.line.to_string());
    }
    if run.table.label.is_some() {
        places += &of_ends("_label", &|end| json_string(&end.label.text()));
        places += &of_ends("_value", &|end| fixed_point(end.value, series.decimals).to_string());
    }
    if run.table.column.is_some() && run.inputs.len() > 1 {
        let path = |end: &Place| run.inputs[end.input].unwrap_or("-".as_ref());
        places += &of_ends("_file", &|end| json_string(&path(end).to_string_lossy()));
    }
    let (problem, count) = (describe(&series.machine).problem, series.machine.count());
    format!(r#"{{"problem":"{problem}","answer":{answer},"count":{count}{places}}}"#)
}

fn explanation(span: Option<[u64; 2]>, series: &Series, run: &Run) -> String {
    let is_table = run.table.column.is_some();
    // Running results and merged states do not know whether any value was rounded.
    let may_hide_rounding = match run.machine {
        Some(_) => run.every.is_some() && (is_table || run.decimals.is_some()),
        None => series.decimals > 0,
    };
    let text = match span {
        Some(span) => format!("{}{}.", sentence(span, series, run), rows_and_values(series, run)),
        None if may_hide_rounding => {
            format!("At {}, the answer is 0 and has no span.", plural(series.decimals, "decimal"))
        }
        None => describe(&series.machine).no_span.into(),
    };
    let advice = "\nA flat or a dip ends a climb; for measured data, add --tolerance.";
    text + &when(is_table && matches!(series.machine, AnyMachine::Uspon(_)), advice)
}

fn sentence([from, to]: [u64; 2], series: &Series, run: &Run) -> String {
    let [before, between] = describe(&series.machine).sentence;
    if let Some(ends) = series.ends().filter(|_| run.table.label.is_some()) {
        let [first, last] = ends.map(|end| escape(end.label.text()));
        return format!("{before}\"{first}\"{between}\"{last}\"");
    }
    // Only in the task's own format are the values known to be days.
    let is_daily = run.table.column.is_none() && series.decimals == 0;
    match series.machine {
        AnyMachine::Metoxes2(_) if is_daily && from == 1 => {
            format!("Buy before day 1 and sell at the end of day {to}")
        }
        AnyMachine::Metoxes2(_) if is_daily => {
            format!("Buy at the end of day {} and sell at the end of day {to}", from - 1)
        }
        machine => format!("{before}value {from}{between}value {to} of {}", machine.count()),
    }
}

/// Those at the span's ends, as far as they are known.
fn rows_and_values(series: &Series, run: &Run) -> String {
    match (series.ends(), series.machine) {
        (Some([from, to]), _) => {
            let rows = match run.inputs.len() {
                1 => format!("lines {} to {}", from.line, to.line),
                _ => format!("{} to {}", run.row(from), run.row(to)),
            };
            format!(" ({rows}): {} and {}", value_of(from, series), value_of(to, series))
        }
        (None, AnyMachine::PercentFall(fall)) => {
            let [first, last] = fall.ends().map(|end| fixed_point(end, series.decimals));
            format!(": {first} and {last}")
        }
        (None, _) => String::new(),
    }
}
