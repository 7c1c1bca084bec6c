//! The section on what `--chart` costs.

use crate::Result;
use crate::inputs::{self, LARGE, USUAL, list_file, shape_file};
use crate::markdown::{heading, row, seconds, times_within};
use crate::race::{Entrant, compare};
use crate::shapes::{CHANGES, JOB, PLAIN};

/// How many times as long a run may take with the chart.
const TIME_LIMIT: f64 = 1.5;

/// Short rows and lists are the hardest, because reading them costs so little for each value.
pub fn cost() -> Result {
    let list = list_file(&inputs::CHANGES)?;
    heading(&["input", "what is drawn", "time", "time against no chart", "peak memory"]);
    for (input, path, job, drawn) in [
        ("`plain`, 400 MB", &shape_file(&PLAIN, LARGE)?, JOB, "values"),
        ("`changes`", &shape_file(&CHANGES, USUAL)?, "metoxes2 --column close", "running sum"),
        ("list, uniform ±1000", &list, "uspon", "values"),
        ("list, uniform ±1000", &list, "metoxes2", "running sum"),
    ] {
        let charted = Entrant::dripfeed("--chart", &format!("{job} --chart"), 1);
        let [time, ratio] = compare([&charted, &Entrant::dripfeed("dripfeed", job, 1)], path)?;
        let ratio = times_within(ratio, TIME_LIMIT);
        row(&[input, drawn, &seconds(time), &ratio, &charted.peak_memory(path)?]);
    }
    Ok(())
}
