//! The fast path against the rules alone, on random spellings of numbers, rows and named values.

use dripfeed::table::Options;
use fastrand::Rng;
use proptest::prelude::*;

use crate::fewer_if_emulated;
use crate::support::seeded;
use crate::tables::{agree, options};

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
    if rng.u8(..8) == 0 && whole.len() > 3 {
        whole
            .insert_str(whole.len() - rng.usize(2..=3), pick(rng, &[",", ".", " ", "'", "\u{a0}"]));
    }
    let fraction =
        if rng.bool() { format!("{mark}{}", digits(rng, most[1])) } else { String::new() };
    let exponent = if rng.u8(..8) == 0 {
        pick(rng, &["e0", "E-03", "e+1", "e-30", "e", "e-4444"])
    } else {
        ""
    };
    let [sign, inner_sign] = [(); 2].map(|()| pick(rng, &["", "", "", "", "", "", "-", "+"]));
    let inner_sign = if before.is_empty() { "" } else { inner_sign };
    let number = format!("{sign}{before}{inner_sign}{whole}{fraction}{exponent}{after}");
    match rng.u8(..30) {
        0 => format!("({number})"),
        1 => format!("  {number} "),
        2 => format!("\" {number}\""),
        3 => pick(rng, &["", "NA", "-", "7", "-99.0", "-99 km", "x", "#N/A", "\"\"", "£3"]).into(),
        _ => number,
    }
}

fn spelt_table(rng: &mut Rng) -> (String, Options) {
    let mark = pick(rng, &[".", ","]);
    let affixes = [["", ""], ["", ""], ["$", ""], ["R$ ", ""], ["", " €"], ["", "%"], ["", " km"]];
    let affixes @ [before, after] = rng.choice(affixes).unwrap();
    let mut options = Options { decimals: rng.u32(0..=18), ..options("v") };
    options.mark = rng.bool().then(|| mark.parse().unwrap());
    options.missing.extend(rng.bool().then(|| pick(rng, &["-99", "-99 km", "0.05", "x"]).into()));
    // A value that is too large ends the run, so few may be.
    let most = [rng.usize(..=18 - options.decimals as usize).saturating_sub(1), rng.usize(..40)];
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

fn named_lines(rng: &mut Rng) -> (String, Options) {
    const PIECES: [&str; 30] = [
        "v", "V", "\"v\"", "'v'", "\"m\"", "k", "=", "=", ":", ": ", "5", "-2.5", "1,200", " ",
        ",", "{", "}", "[", "\"", "'", "\\", "\x1B[0m", "INFO ", " C", "#", "%", "\n", "\n",
        " v=3", "\"v\":4",
    ];
    let (row, column) = rng
        .choice([
            ("k=5 v=2.5\n", "v"),
            ("{\"k\":5,\"v\":2}\n", "v"),
            ("{\"m\":{\"v\":2},\"k\":5}\n", "m.v"),
        ])
        .unwrap();
    let mut options = Options { label: None, ..options(column) };
    options.filters.extend(rng.bool().then(|| "k=5".parse().unwrap()));
    let mut text = row.repeat(64);
    for _ in 0..200 {
        let mut line = row.to_owned();
        for _ in 0..rng.usize(..5) {
            line.insert_str(rng.usize(..line.len()), pick(rng, &PIECES));
        }
        text += &line;
    }
    (text, options)
}

proptest! {
    #![proptest_config(seeded(fewer_if_emulated(600)))]

    #[test]
    fn the_fast_path_equals_the_rules(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let make = rng.choice([spelt_table, table_with_odd_rows, named_lines]).unwrap();
        let (text, options) = make(&mut rng);
        let text = text.replace('\n', pick(&mut rng, &["\n", "\n", "\r\n", "\r"]));
        agree(&options, text.as_bytes(), &[usize::MAX, rng.usize(150..2000)]);
    }
}
