//! The fast path against the rules alone, on random spellings of numbers, rows and named values.

use dripfeed::cli::table::Options;
use fastrand::Rng;
use proptest::prelude::*;

use crate::kernels::{agree, options};
use crate::support::fewer_if_emulated;
use crate::support::seeded;

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

/// Rich in the digits that decide how a number is rounded.
fn digits(rng: &mut Rng, most: usize) -> String {
    let alphabet = pick(rng, &["0123456789", "05", "0", "09"]);
    (0..rng.usize(..=most)).map(|_| char::from(rng.choice(alphabet.bytes()).unwrap())).collect()
}

/// A number with `most` digits on each side of its mark at most, or something nearly like one.
fn number(rng: &mut Rng, mark: &str, [before, after]: [&str; 2], most: [usize; 2]) -> String {
    let mut whole = digits(rng, most[0]);
    let (separator, mut at) = (pick(rng, &[",", ",", ".", " ", "'", "\u{a0}"]), whole.len());
    let lens = rng.choice([[3, 3, 3], [3, 2, 2], [3, 2, 3], [3, 3, 2], [2, 2, 3]]).unwrap();
    for len in lens.into_iter().take(if rng.u8(..4) == 0 { rng.usize(1..=3) } else { 0 }) {
        at = at.saturating_sub(len);
        whole.insert_str(at, if at > 0 { separator } else { "" });
    }
    let fraction =
        if rng.bool() { format!("{mark}{}", digits(rng, most[1])) } else { String::new() };
    let exponent = if rng.u8(..8) == 0 {
        pick(rng, &["e0", "E-03", "e+1", "e-30", "e", "e-4444", "D-02", "d+0", "D0"])
    } else {
        ""
    };
    let [sign, inner_sign] = [(); 2].map(|()| pick(rng, &["", "", "", "", "", "", "-", "+", "−"]));
    let inner_sign = if before.is_empty() { "" } else { inner_sign };
    let number = format!("{sign}{before}{inner_sign}{whole}{fraction}{exponent}{after}");
    match rng.u8(..30) {
        0 => format!("({number})"),
        4 => format!("{number}-"),
        6 => format!("{sign}{after}{whole}{}", before.trim()),
        5 => format!("{}{before}{whole}{}{after}", pick(rng, &["", "("]), pick(rng, &["-", ")"])),
        1 => format!("  {number} "),
        2 => format!("\" {number}\""),
        3 => pick(rng, &["", "NA", "-", "7", "-99.0", "-99 km", "x", "#N/A", "\"\"", "£3"]).into(),
        _ => number,
    }
}

fn spelt_table(rng: &mut Rng) -> (String, Options) {
    let mark = pick(rng, &[".", ","]);
    let affixes = [
        ["", ""],
        ["", ""],
        ["$", ""],
        ["R$ ", ""],
        ["", " €"],
        ["", "%"],
        ["", " km"],
        ["", " kilometres"],
    ];
    let affixes @ [before, after] = rng.choice(affixes).unwrap();
    let mut options = Options { decimals: Some(rng.u32(0..=18)), ..options("v") };
    options.mark = rng.bool().then(|| mark.parse().unwrap());
    options.missing.extend(rng.bool().then(|| pick(rng, &["-99", "-99 km", "0.05", "x"]).into()));
    // A value that is too large ends the run, so few may be.
    let most =
        [rng.usize(..=18 - options.decimals.unwrap() as usize).saturating_sub(1), rng.usize(..40)];
    let mut text = format!("t;v\n{}", format!("1;{before}0{mark}5{after}\n").repeat(64));
    for _ in 0..300 {
        text += &format!("1;{}\n", number(rng, mark, affixes, most));
    }
    (text, options)
}

/// Small values, so that one often equals the sum of those before it.
fn table_with_odd_rows(rng: &mut Rng) -> (String, Options) {
    const TEXTS: [&str; 17] = [
        "\"5\"sum",
        "",
        "",
        "ab",
        "Total",
        "x sum",
        "(mean)",
        "summer",
        "É",
        "#1",
        "\0",
        "5\" pipe",
        " \"a,b\"",
        "\"a\nb\"",
        "\"",
        "-1",
        "2024-01-02",
    ];
    let (width, delimiter) = (rng.usize(1..=4), pick(rng, &[",", ",", "\t", "  "]));
    let (column, oddness) = (rng.usize(..width), rng.choice([2, 10, 200]).unwrap());
    let header = ["a", "b", pick(rng, &["c", "2023"]), "d"][..width].join(delimiter) + "\n";
    let mut options = options(&(column + 1).to_string());
    options.skip_bad = rng.u8(..4) > 0;
    options
        .filters
        .extend(rng.bool().then(|| format!("{}=1", rng.usize(1..=width)).parse().unwrap()));
    let mut text =
        header.clone() + &(vec!["1"; width].join(delimiter) + "\n").repeat(rng.usize(..70));
    for _ in 0..rng.usize(..400) {
        let cells = if rng.u8(..oddness) == 0 { rng.usize(..=width + 1) } else { width };
        let cell = |at| match rng.u8(..oddness) {
            0 if at == column => pick(rng, &["", "NA", "\"\"", "-"]),
            0 => pick(rng, &TEXTS),
            _ => pick(rng, &["1", "1", "-2", "0", "-64"]),
        };
        text += &((0..cells).map(cell).collect::<Vec<_>>().join(delimiter) + "\n");
        text += if rng.u8(..100) == 0 { &header } else { "" };
    }
    (text + &"\n".repeat(rng.usize(..300)), options)
}

/// Rows named by a few words or by many, among which a total, a comment or a blank row is rare.
fn table_with_names(rng: &mut Rng) -> (String, Options) {
    const ODD_NAMES: [&str; 13] = [
        "Total",
        "ab TOTALS",
        "Subtotal:",
        "éSum",
        "\"Average\"",
        " avg",
        "1 mean",
        "-1 Mean",
        "# ab",
        " #",
        "\0ab",
        "",
        "summer",
    ];
    let (variety, padding) = (rng.choice([3, 100_000]).unwrap(), rng.choice([0, 0, 120]).unwrap());
    let (prefix, delimiter) = (pick(rng, &["ab", "ab ", "-", "é", " "]), pick(rng, &[",", "\t"]));
    let (column, note) = (rng.usize(..3), "x".repeat(padding));
    let row = |name: &str, value: &str, note: &str| {
        let mut cells = vec![name, note];
        cells.insert(column, value);
        cells.join(delimiter) + "\n"
    };
    let mut text = row("name", "v", "note");
    for number in 0..rng.usize(64..400) {
        text += &match if number > 64 { rng.u8(..150) } else { u8::MAX } {
            0 => row(pick(rng, &ODD_NAMES), pick(rng, &["5", "5", ""]), pick(rng, &["", "sum"])),
            1 => "\n".into(),
            _ => row(&format!("{prefix}{}", rng.u32(..variety)), "5", &note),
        };
    }
    (text, Options { delimiter: delimiter.parse().ok(), ..options("v") })
}

/// One column, in which a few lines end otherwise than the rest.
fn lone_column(rng: &mut Rng) -> (String, Options) {
    let line = |_| match rng.u8(..100) {
        0 => format!("{}{}", rng.i8(..), pick(rng, &["\r", "\r\n", "\n\n"])),
        _ => format!("{}\n", rng.i8(..)),
    };
    ("v\n".to_owned() + &(0..600).map(line).collect::<String>(), options("v"))
}

/// Inserts up to `most` of the `pieces` at random places of an ASCII line.
fn disturbed(rng: &mut Rng, line: &str, pieces: &[&'static str], most: usize) -> String {
    let mut line = line.to_owned();
    for _ in 0..rng.usize(..=most) {
        line.insert_str(rng.usize(..line.len()), pick(rng, pieces));
    }
    line
}

/// Short numbers with a fixed number of decimals, and a few that are a byte off.
fn uniform_table(rng: &mut Rng) -> (String, Options) {
    let (decimals, mark) = (rng.usize(..7), pick(rng, &[".", ","]));
    let mut text = String::from("t;v\n");
    for row in 0..400 {
        let size = 10_f64.powi(rng.i32(0..=7 - decimals as i32));
        let cell = format!("{:.decimals$}", (rng.f64() - 0.3) * size).replace('.', mark);
        let most = usize::from(row > 64 && rng.u8(..20) == 0);
        text +=
            &format!("1;{}\n", disturbed(rng, &cell, &["-", "+", ".", ",", "/", ":", "0"], most));
    }
    (text, Options { decimals: Some(rng.u32(..=10)), ..options("v") })
}

/// Most rows have a line break within quotes, and some a quote that is out of place.
fn table_with_line_breaks(rng: &mut Rng) -> (String, Options) {
    const NOTES: [&str; 7] = [
        "\"a\nb\"",
        "\"a\n\nb,c\"",
        "\"\n\"",
        "\"a \"\"b\"\"\n2,c,3\"",
        " \"a\n# b\" ",
        "\"a\nTotal\"",
        "ab",
    ];
    const PIECES: [&str; 9] = ["\"", "\"", "\"\"", "\n", ",", " ", "x", "\n# 5\" \n", "\n#N/A,"];
    let (column, oddness) = (rng.usize(..3), rng.choice([3, 20, 200]).unwrap());
    let row = |mut cells: [&str; 3]| {
        cells.rotate_right(column);
        cells.join(",") + "\n"
    };
    let mut text = row(["v", "t", "note"]);
    for number in 0..rng.usize(64..400) {
        let row = row([&rng.i8(..).to_string(), "7", pick(rng, &NOTES)]);
        let most = if number > 64 && rng.u8(..oddness) == 0 { 2 } else { 0 };
        text += &disturbed(rng, &row, &PIECES, most);
    }
    let lines = rng.bool().then(|| format!("1-{}", rng.usize(100..900)).parse().unwrap());
    (text, Options { lines, ..options("v") })
}

fn named_lines(rng: &mut Rng) -> (String, Options) {
    const PIECES: [&str; 36] = [
        "v",
        "V",
        "\"v\"",
        "'v'",
        "\"m\"",
        "k",
        "=",
        "=",
        ":",
        ": ",
        "5",
        "-2.5",
        "1,200",
        " ",
        ",",
        "{",
        "}",
        "[",
        "\"",
        "'",
        "\\",
        "\x1B[0m",
        "INFO ",
        " C",
        "#",
        "%",
        "\n",
        "\n",
        " v=3",
        "\"v\":4",
        "]",
        "},{",
        "\"m\":{",
        "\"m\":[{",
        " (s)",
        " free heap=1",
    ];
    let (row, column) = rng
        .choice([
            ("k=5 v=2.5\n", "v"),
            ("k = 5, v = 2.5\n", "v"),
            ("k=5 v=\"$25\"\n", "v"),
            ("12:00:01 INFO app: k=5, free heap: 1200, up=3\n", "free heap"),
            ("k=5 resident_set_size=123456789012 t=1\n", "Resident_Set_Size"),
            ("{\"k\":5,\"v\":2}\n", "v"),
            ("{'k': 5, 'v': '2.5'}\n", "v"),
            ("{\"k\": 5, \"s\": \"v: {1\\\"\", \"v\": \"2\", \"m\": {\"v\": 1}}\n", "v"),
            ("{\"m\":{\"v\":2},\"k\":5}\n", "m.v"),
            ("{\"k\":5,\"n\":{\"v\":1},\"m\":[{\"a\":1},{\"v\":2}]}\n", "m.v"),
            ("{\"k\":5,\"m\":{\"v\":1,\"m\":{\"v\":2}}}\n", "m.m.v"),
        ])
        .unwrap();
    let mut options = Options { label: None, ..options(column) };
    options.filters.extend(rng.bool().then(|| "k=5".parse().unwrap()));
    let mut text = row.repeat(64);
    for _ in 0..200 {
        text += &disturbed(rng, row, &PIECES, 4);
    }
    (text, options)
}

proptest! {
    #![proptest_config(seeded(fewer_if_emulated(1200)))]

    #[test]
    fn the_fast_path_equals_the_rules(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let kinds = [
            spelt_table,
            uniform_table,
            lone_column,
            table_with_odd_rows,
            table_with_names,
            table_with_line_breaks,
            named_lines,
        ];
        let make = rng.choice(kinds).unwrap();
        let (text, options) = make(&mut rng);
        let text = text.replace('\n', pick(&mut rng, &["\n", "\n", "\r\n", "\r"]));
        agree(&options, text.as_bytes(), &[usize::MAX, rng.usize(150..2000)]);
    }
}
