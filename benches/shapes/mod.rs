//! Sixteen common shapes of table, each with a column `close`. The benchmark times them, and the
//! instruction check counts their instructions.

mod bar;

pub use bar::Bar;

/// Which speed target applies. `docs/benchmarks.md` defines the two.
#[derive(Clone, Copy, Debug)]
pub enum Class {
    /// The wanted cell is a sign and up to 16 digits, with nothing to round.
    Plain,
    /// No table, but a list of integers.
    #[allow(dead_code, reason = "only the instruction check has such inputs")]
    List,
    /// Any other spelling, frequent gaps, or a filter.
    Other,
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    pub class: Class,
    /// All that precedes the first row.
    pub header: &'static str,
    /// Writes a row, with its line end.
    pub row: fn(&Bar) -> String,
}

/// The command's arguments for any of the shapes, separated by spaces.
pub const JOB: &str = "drawdown --column close";

pub const fn plain(name: &'static str, header: &'static str, row: fn(&Bar) -> String) -> Shape {
    Shape { name, class: Class::Plain, header, row }
}

pub const fn other(name: &'static str, header: &'static str, row: fn(&Bar) -> String) -> Shape {
    Shape { name, class: Class::Other, header, row }
}

pub const PLAIN: Shape = plain("plain", "time,open,high,low,close,volume\n", |bar| {
    let Bar { time, open, high, low, close, volume, .. } = bar;
    format!("{time},{open},{high},{low},{close},{volume}\n")
});

pub const CHANGES: Shape = plain("changes", "close\n", |bar| format!("{}\n", bar.change()));

pub const SHAPES: [Shape; 16] = [
    PLAIN,
    plain("quoted", PLAIN.header, |Bar { time, open, high, low, close, volume, .. }| {
        format!("\"{time}\",\"{open}\",\"{high}\",\"{low}\",\"{close}\",\"{volume}\"\r\n")
    }),
    plain("narrow", "t,close\n", |Bar { index, close, .. }| format!("{index},{close}\n")),
    plain("spaces", "t open close volume\n", |Bar { index, open, close, volume, .. }| {
        format!("{index:10} {open:>10} {close:>10} {volume:8}\n")
    }),
    CHANGES,
    // A counter of rare events.
    plain("idle", "time,close\n", |Bar { index, time, random, .. }| {
        format!("{time},{}\n", if index % 100_000 == 99_999 { 1 + random % 9 } else { 0 })
    }),
    // Floats in their shortest form, so the count of decimals varies.
    plain("pandas", ",open,close,volume\n", |Bar { index, open, close, volume, .. }| {
        format!("{index},{},{},{volume}\n", open.to_f64(), close.to_f64())
    }),
    // An exchange's export: eight decimals, of which the last six are zeros.
    plain("trades", "id,close,quantity,time,is_buyer\n", |bar| {
        let Bar { index, close, volume, .. } = bar;
        let (id, time) = (26_000_000 + index, 1_500_000_000_000 + 7 * index);
        format!("{id},{close}000000,0.{volume:08},{time},{}\n", bar.pick(&["True", "False"]))
    }),
    plain("symbols", "symbol,time,close,volume\n", |bar @ Bar { time, close, volume, .. }| {
        format!("{},{time},{close},{volume}\n", bar.pick(&["ACME", "ÉLAN", "TOTO", "BRK.B"]))
    }),
    other("doubles", ",open,close,volume\n", |Bar { index, open, close, volume, .. }| {
        let [open, close] = [open, close].map(|price| with_17_digits(price.0 as f64 / 7.0));
        format!("{index},{open},{close},{volume}\n")
    }),
    other("gaps", "time,close,volume\n", |Bar { time, close, volume, random, .. }| {
        match random % 20 {
            0 => format!("{time},,{volume}\n"),
            1 => format!("{time},NA,{volume}\n"),
            _ => format!("{time},{close},{volume}\n"),
        }
    }),
    other("savetxt", "# t close\n", |Bar { index, close, .. }| {
        format!("{} {}\n", as_numpy_writes(*index as f64 / 8.0), as_numpy_writes(close.to_f64()))
    }),
    other("currency", "time,close,volume\n", |Bar { time, close, volume, .. }| {
        format!("{time},\"${}\",{volume}\n", close.grouped())
    }),
    other("units", "time; load; close\n", |Bar { time, close, volume, .. }| {
        format!("{time}; {} %; {} W\n", volume % 101, close.with_decimal_comma())
    }),
    other("named", "", |Bar { index, open, close, .. }| {
        format!("t={index} open={open} close={close}\n")
    }),
    other("json", "", |Bar { time, close, volume, .. }| {
        format!("{{\"time\":{time},\"symbol\":\"ACME\",\"close\":{close},\"volume\":{volume}}}\n")
    }),
];

/// Like C's `%.17g`, for a value below 10¹⁶.
fn with_17_digits(value: f64) -> String {
    let decimals = 16 - (value as u64).max(1).ilog10() as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
}

/// Like C's `%.18e`, whose exponent has a sign and two digits.
fn as_numpy_writes(value: f64) -> String {
    let text = format!("{value:.18e}");
    let (mantissa, exponent) = text.split_once('e').expect("the format has an exponent");
    format!("{mantissa}e{:+03}", exponent.parse::<i32>().expect("an exponent is an integer"))
}
