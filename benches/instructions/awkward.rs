//! Inputs that are likely to leave a fast path. They are held to the budgets too.

use crate::input::Input;
use crate::shapes::{self, Bar, Class, Shape};

const THREE_COLUMNS: &str = "time,close,volume\n";
/// These inputs test the reading, so they feed the cheapest machine. The shapes feed the drawdown.
const ON_PRICES: &str = "metoxes2 --column close --prices";
const ON_CHANGES: &str = "metoxes2 --column close --as-is";
const LIST: &str = "drawdown --no-count";

pub fn all() -> Vec<Input> {
    [values(), layouts(), spellings(), named_values(), filters(), odd_rows(), lists()].concat()
}

fn plain(name: &'static str, header: &'static str, row: fn(&Bar) -> String) -> Input {
    Input::from(shapes::plain(name, header, row)).with_job(ON_PRICES)
}

fn other(name: &'static str, header: &'static str, row: fn(&Bar) -> String) -> Input {
    Input::from(shapes::other(name, header, row)).with_job(ON_PRICES)
}

fn three_columns(Bar { time, close, volume, .. }: &Bar) -> String {
    format!("{time},{close},{volume}\n")
}

/// In `1, 1, -2`, the second value equals the sum of all before it, as a total would.
fn running_sum(bar: &Bar) -> i64 {
    [1, 1, -2][bar.index as usize % 3]
}

fn values() -> Vec<Input> {
    vec![
        plain("zeros", "close\n", |_| "0\n".into()),
        plain("running-sum", "t,close\n", |bar| format!("{},{}\n", bar.index, running_sum(bar)))
            .with_job(ON_CHANGES),
        plain("running-sum-text", "name,close\n", |bar| {
            format!("{},{}\n", bar.pick(&["north", "south", "tomato", "summit"]), running_sum(bar))
        })
        .with_job(ON_CHANGES),
        plain("signed-first", "x,close\n", |bar| format!("{},{}\n", bar.change(), bar.close)),
        plain("plus-signs", "t,close\n", |bar| {
            format!("{},{:+.2}\n", bar.index, bar.change() as f64 / 100.0)
        }),
        plain("16-digits", "t,close\n", |Bar { index, time, volume, .. }| {
            format!("{index},-{time}.{volume:06}\n")
        }),
        plain("16-digit-integers", "t,close\n", |Bar { index, time, volume, .. }| {
            format!("{index},{time}{volume:06}\n")
        })
        .with_options("--decimals 0"),
        plain("15-decimals", "t,close\n", |Bar { index, random, .. }| {
            format!("{index},0.{:015}\n", random % 10_u64.pow(15))
        })
        .with_options("--decimals 15"),
        plain("mixed-decimals", "t,close\n", |bar| {
            let (scale, decimals) = (bar.pick(&[1e-3, 1.0, 1e5]), bar.volume as usize % 7);
            format!("{},{:.decimals$}\n", bar.index, bar.close.to_f64() * scale)
        }),
        plain("decimal-commas", "time;close;volume\n", |Bar { time, close, volume, .. }| {
            format!("{time};{};{volume}\n", close.with_decimal_comma())
        }),
        plain("quoted-commas", THREE_COLUMNS, |Bar { time, close, volume, .. }| {
            format!("{time},\"{}\",{volume}\n", close.with_decimal_comma())
        }),
    ]
}

fn layouts() -> Vec<Input> {
    vec![
        plain("padded", "time, close, volume\n", |Bar { time, close, volume, .. }| {
            format!("{time}, {close:>12} , {volume:8}\n")
        }),
        plain("quoted-text", "time,note,close\n", |bar| {
            let note = bar.pick(&["ok", r#""Smith, John""#, r#""a ""big"", late order""#, r#""""#]);
            format!("{},{note},{}\n", bar.time, bar.close)
        }),
        plain("quoted-lines", "time,address,close\n", |Bar { time, close, volume, .. }| {
            format!("{time},\"{volume} High Street\nLeeds\",{close}\n")
        }),
        plain("inch-marks", "time,part,close\n", |bar| {
            format!("{},{},{}\n", bar.time, bar.pick(&["valve", "5\" pipe", "tap"]), bar.close)
        }),
        plain("long-text", "time,review,close\n", |Bar { time, close, volume, .. }| {
            format!("{time},{},{close}\n", "very good ".repeat(10 + *volume as usize % 400))
        }),
        plain("wide", wide_header(), |Bar { time, close, volume, .. }| {
            let cells = format!("{},", volume % 1000).repeat(WIDE_CELLS);
            format!("{time},{cells}{close},{cells}0\n")
        }),
        plain("tabs", "time\tclose\tvolume\n", |bar| three_columns(bar).replace(',', "\t")),
        plain("cr", "time,close,volume\r", |bar| three_columns(bar).replace('\n', "\r")),
        plain("crlf-last", "t,close\r\n", |bar| format!("{},{}\r\n", bar.index, bar.close)),
        plain("trailing-delimiter", "time,close,volume,\n", |bar| {
            three_columns(bar).replace('\n', ",\n")
        }),
        plain("empty-cells", "time,bid,close,ask\n", |bar| {
            let quote = bar.pick(&["", "12.5"]);
            format!("{},{quote},{},{quote}\n", bar.time, bar.close)
        }),
        plain("distinct-names", "name,close\n", |Bar { close, random, .. }| {
            let letter = |place| char::from(b'a' + (random >> (5 * place)) as u8 % 26);
            format!("{},{close}\n", (0..3 + random % 7).map(letter).collect::<String>())
        })
        // One of the names is `sum`.
        .with_options("--as-is"),
        plain("long-names", "country,close\n", |bar| {
            format!("{},{}\n", bar.pick(&["United States", "Côte d'Ivoire", "Россия"]), bar.close)
        }),
        plain("empty-first", "id,t,close\n", |bar| format!(",{},{}\n", bar.index, bar.close)),
        plain("value-first", "close,state\n", |bar| {
            format!("{},{}\n", bar.close, bar.pick(&["ok", "warn", "fail"]))
        }),
        plain("dates", "date,close\n", |Bar { index, close, .. }| {
            let (hour, minute, second) = (index / 3600 % 24, index / 60 % 60, index % 60);
            format!("2026-01-{:02} {hour:02}:{minute:02}:{second:02},{close}\n", 1 + index / 86_400)
        }),
    ]
}

/// How many cells lie on each side of the wanted one in a wide row.
const WIDE_CELLS: usize = 150;

fn wide_header() -> &'static str {
    let headings = |prefix| (0..WIDE_CELLS).map(|n| format!("{prefix}{n},")).collect::<String>();
    format!("time,{}close,{}flag\n", headings("left"), headings("right")).leak()
}

fn spellings() -> Vec<Input> {
    vec![
        other("negative-currency", THREE_COLUMNS, |bar @ Bar { time, close, volume, .. }| {
            format!("{time},{}{close},{volume}\n", bar.pick(&["$", "-$", "$-"]))
        }),
        other("euros", "time;close\n", |Bar { time, close, .. }| {
            format!("{time};{} €\n", close.grouped().replace(',', "\u{a0}").replace('.', ","))
        }),
        other("long-unit", "t,close\n", |bar| format!("{},{} kilometres\n", bar.index, bar.close)),
        other("percent", "t,close\n", |bar| {
            format!("{},{}%\n", bar.index, bar.change() as f64 / 100.0)
        }),
        other("mixed-exponents", "t,close\n", |Bar { index, close, random, .. }| {
            match random % 3 {
                0 => format!("{index},{:e}\n", close.to_f64() / 1e7),
                _ => format!("{index},{close}\n"),
            }
        }),
        other("mostly-gaps", THREE_COLUMNS, |bar @ Bar { time, close, volume, .. }| {
            let close = close.to_string();
            format!("{time},{},{volume}\n", bar.pick(&[&close, "", "NaN", "null", "-", "#N/A"]))
        }),
    ]
}

fn named_values() -> Vec<Input> {
    vec![
        other("nested-json", "", |Bar { time, open, close, volume, .. }| {
            format!(
                r#"{{"time": {time}, "tags": ["a", "b"], "bar": {{"open": {open}, "close": {close}}}, "size": {{"lots": {volume}}}}}{}"#,
                '\n'
            )
        }).with_excess(16),
        other("padded-name", "", |bar| format!("close = {}\n", bar.close)),
        other("json-text", "", |bar @ Bar { time, close, .. }| {
            let note = bar.pick(&["", "market closed", r#"a \"late\" order, {filled}"#]);
            format!("{{\"note\":\"{note}\",\"time\":{time},\"close\":\"{close}\"}}\n")
        }).with_excess(5),
        other("log", "", |bar @ Bar { time, close, volume, .. }| {
            let event = bar.pick(&["tick", "order filled in full", "peer closed the connection"]);
            format!("{time} INFO [feed] msg=\"{event}\" volume={volume} close={close}\n")
        }).with_excess(2),
        other("log-with-chatter", "", |Bar { time, close, volume, random, .. }| match random % 3 {
            0 => format!("{time} DEBUG waited {volume} us for the bus\n"),
            _ => format!("{time} INFO close: {close}\n"),
        }).with_excess(5),
    ]
}

fn filters() -> Vec<Input> {
    const WITH_SYMBOL: &str = "time,symbol,close\n";
    vec![
        other("where", WITH_SYMBOL, |bar| {
            format!("{},{},{}\n", bar.time, bar.pick(&["ACME", "ACE", "BRK.B"]), bar.close)
        })
        .with_options("--where symbol=ACME"),
        // Only the footer has a value, so that the run ends with an answer.
        other("where-gaps", WITH_SYMBOL, |Bar { time, close, random, .. }| match random % 2 {
            0 => format!("{time},ACME,NA\n"),
            _ => format!("{time},BRK.B,{close}\n"),
        })
        .with_footer("1600000000,ACME,12.5\n")
        .with_options("--where symbol=ACME"),
        other("missing", THREE_COLUMNS, |bar @ Bar { time, close, volume, .. }| {
            let close = close.to_string();
            format!("{time},{},{volume}\n", bar.pick(&[&close, &close, &close, "-999.0", "ERR"]))
        })
        .with_options("--missing -999 --missing ERR"),
    ]
}

/// Frequent odd rows test what one costs. Rare ones test that they do not slow their neighbours.
fn odd_rows() -> Vec<Input> {
    let table = |name| plain(name, THREE_COLUMNS, three_columns);
    let comment: fn(&Bar) -> String = |bar| format!("# checkpoint {}\n", bar.index);
    let total: fn(&Bar) -> String = |bar| format!("Total,{},{}\n", bar.close, bar.volume);
    let bad_row: fn(&Bar) -> String = |bar| format!("{},sensor fault,0\n", bar.time);
    vec![
        table("comments").with_odd_rows(4, comment),
        table("rare-comments").with_odd_rows(200, comment),
        table("headers").with_odd_rows(5, |_| THREE_COLUMNS.into()),
        table("totals").with_odd_rows(5, total).with_options("--as-is").with_excess(4),
        table("rare-totals").with_odd_rows(200, total).with_options("--as-is"),
        table("bad-rows").with_odd_rows(3, bad_row).with_options("--skip-bad"),
        table("rare-bad-rows").with_odd_rows(200, bad_row).with_options("--skip-bad"),
        table("short-rows")
            .with_odd_rows(7, |_| "watchdog fed\n".into())
            .with_options("--skip-bad"),
        table("quotes-in-turn").with_odd_rows(1, |bar| match bar.index % 2 {
            0 => format!("\"a\nb\",{},1\n", bar.close),
            _ => "# a,\"b\n".into(),
        }),
        table("nul").with_odd_rows(3, |bar| format!("\0\0\0{}", three_columns(bar))),
        table("rare-nul")
            .with_odd_rows(200, |bar| format!("\0{}", three_columns(bar)))
            .with_excess(2),
        // Whether the totals close the table shows only after all the blank lines.
        other("totals-then-blanks", THREE_COLUMNS, |bar| match bar.index % 600_000 {
            ..100 => three_columns(bar),
            100..115 => format!("Total,{},{}\n", bar.close, bar.volume),
            _ => "\n".into(),
        })
        .with_options("--as-is"),
    ]
}

fn lists() -> Vec<Input> {
    let prices: fn(&Bar) -> String = |bar| format!("{}\n", bar.close);
    let list = |input: Input, options| input.with_job(LIST).with_options(options);
    // Reading these costs so little that their budgets hold the folds to account.
    let integers = |name, row, job| {
        Input::from(Shape { name, class: Class::List, header: "", row }).with_job(job)
    };
    let cents: fn(&Bar) -> String = |bar| format!("{}\n", bar.close.0);
    vec![
        integers("drawdown", cents, LIST),
        integers("drawdown-records", |bar| format!("{}\n", 9_000_000 - bar.index), LIST),
        integers("drawdown-wide", |bar| format!("{}\n", bar.random >> 24), LIST),
        integers("climb", cents, "climb --no-count --tolerance 20"),
        integers("uspon", cents, "uspon --no-count"),
        list(plain("list-exact", "", prices), "--decimals 2"),
        list(plain("list-scaled", "", prices), "--decimals 6"),
        list(other("list-rounded", "", prices), "--decimals 1"),
        list(
            plain("list-mixed", "", |bar| format!("{} ", bar.change() as f64 / 100.0)),
            "--decimals 3",
        ),
        list(
            other("list-doubles", "", |bar| format!("{}\n", bar.close.to_f64() / 7.0)),
            "--decimals 6",
        ),
    ]
}
