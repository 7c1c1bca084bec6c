//! The section on what one question costs beside another, on the inputs that are cheapest to read.

use crate::inputs::{FALLING, WALK, list_file, named_shape_file};
use crate::markdown::{heading, row, seconds, times_ahead, times_within};
use crate::race::{Entrant, Output, compare, race};
use crate::shapes::JOB;
use crate::{Result, peers};

/// How many times as long the drawdown may take as the lowest price, and in percent as in units.
const DRAWDOWN_LIMIT: f64 = 1.15;
const PERCENT_LIMIT: f64 = 1.25;

pub fn drawdown() -> Result {
    let ours = |job: &str| Entrant::dripfeed(job, job, 1);
    heading(&["input", "time of `drawdown`", "against `profit --prices`"]);
    for (input, path, options) in [
        (format!("list, {}", WALK.name), list_file(&WALK)?, ""),
        (format!("list, {}", FALLING.name), list_file(&FALLING)?, ""),
        ("`narrow`".into(), named_shape_file("narrow")?, " --column close"),
    ] {
        let profit = ours(&format!("profit --prices{options}")).printing(Output::Ignored);
        let [time, ratio] = compare([&ours(&format!("drawdown{options}")), &profit], &path)?;
        row(&[&input, &seconds(time), &times_within(ratio, DRAWDOWN_LIMIT)]);
    }

    heading(&["input", "time with `--percent`", "against `drawdown`", "polars' time against ours"]);
    for shape in ["plain", "narrow"] {
        let (path, percent) = (named_shape_file(shape)?, ours(&format!("{JOB} --percent")));
        let [time, ratio] = compare([&percent, &ours(JOB).printing(Output::Ignored)], &path)?;
        let [again, polars] =
            race([&percent, &peers::for_shape(&format!("{shape}%"), &path)], &path)?;
        let ratio = times_within(ratio, PERCENT_LIMIT);
        row(&[&format!("`{shape}`"), &seconds(time), &ratio, &times_ahead(polars / again)]);
    }
    Ok(())
}
