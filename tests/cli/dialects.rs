//! One series in many dialects: each gives the clean file's answer, or names the flag that will.

use fastrand::Rng;
use proptest::prelude::*;

use crate::run::{piped, utf16};
use crate::support::seeded;

#[derive(Debug)]
struct Dialect {
    /// `None` for a single column.
    delimiter: Option<&'static str>,
    mark: char,
    group: &'static str,
    decimals: usize,
    trims_zeros: bool,
    unit: &'static str,
    quotes_all: bool,
    padding: &'static str,
    line_end: &'static str,
    titles: &'static [&'static str],
    has_header: bool,
    by_name: bool,
    has_gaps: bool,
    is_newest_first: bool,
}

impl Dialect {
    fn random(rng: &mut Rng) -> Self {
        let (mark, decimals) = (rng.choice(['.', ',']).unwrap(), rng.usize(0..=3));
        let trims_zeros = rng.bool();
        // Integers grouped with points are read as decimals, so points group only beside decimals.
        let other_mark = if mark == '.' {
            ","
        } else if decimals > 0 && !trims_zeros {
            "."
        } else {
            ""
        };
        let has_header = rng.u8(0..4) > 0;
        Self {
            delimiter: rng
                .choice([None, Some(","), Some(";"), Some("\t"), Some("|"), Some("  ")])
                .unwrap(),
            mark,
            group: rng.choice(["", "", other_mark, other_mark, "'", " ", "\u{A0}"]).unwrap(),
            decimals,
            trims_zeros,
            unit: rng.choice(["", "", "$", "€"]).unwrap(),
            quotes_all: rng.u8(0..4) == 0,
            padding: rng.choice(["", "", " "]).unwrap(),
            line_end: rng.choice(["\n", "\r\n", "\r"]).unwrap(),
            titles: rng
                .choice([
                    &[][..],
                    &[],
                    &["Daily report", ""],
                    &["# exported, by; a tool"],
                    &["Station North, upper deck"],
                ])
                .unwrap(),
            has_header,
            by_name: has_header && rng.bool(),
            has_gaps: rng.bool(),
            is_newest_first: rng.bool(),
        }
    }

    fn number(&self, scaled: i64) -> String {
        let digits = format!("{:0width$}", scaled.abs(), width = self.decimals + 1);
        let (whole, mut fraction) = digits.split_at(digits.len() - self.decimals);
        if self.trims_zeros {
            fraction = fraction.trim_end_matches('0');
        }
        let groups: Vec<&str> =
            whole.as_bytes().rchunks(3).rev().map(|group| str::from_utf8(group).unwrap()).collect();
        let mark = if fraction.is_empty() { String::new() } else { self.mark.into() };
        format!(
            "{}{}{}{mark}{fraction}",
            if scaled < 0 { "-" } else { "" },
            self.unit,
            groups.join(self.group)
        )
    }

    fn row(&self, cells: [&str; 3]) -> String {
        let cell = |text: &str| {
            let must_quote = self.delimiter.is_some_and(|delimiter| {
                text.contains(&delimiter[..1]) || (text.is_empty() && delimiter == "  ")
            });
            let quote = if self.quotes_all || must_quote { "\"" } else { "" };
            format!("{0}{quote}{text}{quote}{0}", self.padding)
        };
        self.delimiter.map_or(cell(cells[1]), |delimiter| cells.map(cell).join(delimiter))
    }

    fn table(&self, series: &[i64], rng: &mut Rng) -> String {
        let mut rows = Vec::new();
        for (day, &value) in series.iter().enumerate() {
            let date = format!("2024-{:02}-{:02}", day / 28 + 1, day % 28 + 1);
            rows.push(self.row([&date, &self.number(value), &rng.u16(..).to_string()]));
            if self.has_gaps && rng.u8(0..6) == 0 {
                rows.push(self.row([&date, rng.choice(["", "NA", "-", "#N/A"]).unwrap(), "0"]));
            }
        }
        if self.is_newest_first {
            rows.reverse();
        }
        let header = self.has_header.then(|| self.row(["Date", "Close", "Volume"]));
        self.titles
            .iter()
            .map(|&title| title.into())
            .chain(header)
            .chain(rows)
            .collect::<Vec<String>>()
            .join(self.line_end)
    }

    fn flags(&self) -> String {
        let column = if self.by_name {
            "close"
        } else if self.delimiter.is_some() {
            "2"
        } else {
            "1"
        };
        format!("--column {column} {}", if self.is_newest_first { "--reverse" } else { "" })
    }

    fn flags_named_in(&self, message: &str) -> String {
        let delimiter = match self.delimiter {
            None => "none",
            Some("\t") => "tab",
            Some("  ") => "space",
            Some(symbol) => symbol,
        };
        let flags = [format!(" --delimiter {delimiter}"), format!(" --decimal-mark {}", self.mark)];
        flags.into_iter().filter(|flag| message.contains(flag.split(' ').nth(1).unwrap())).collect()
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_dialect_gives_another_number_in_silence(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let dialect = Dialect::random(&mut rng);
        let size = 10_i64.pow(rng.u32(1..=8));
        let lowest = rng.choice([-size, 0, size / 2]).unwrap();
        let series: Vec<i64> = (0..rng.choice([2, 5, 30, 100]).unwrap()).map(|_| rng.i64(lowest..=size)).collect();
        let problem = rng.choice(["uspon", "metoxes2 --prices", "pismo"]).unwrap();
        let clean: String = series.iter().map(|value| format!("{value}e-{}\n", dialect.decimals)).collect();
        let expected = piped(&format!("{problem} --column 1 --json"), clean).stdout;
        prop_assert!(expected.contains("answer"));

        let table = dialect.table(&series, &mut rng);
        let bytes = rng.choice([table.clone().into_bytes(), format!("\u{FEFF}{table}").into_bytes(), utf16(&table, u16::to_le_bytes)]).unwrap();
        let mut arguments = format!("{problem} --json {}", dialect.flags());
        loop {
            let ran = piped(&arguments, &bytes);
            if ran.stdout == expected {
                break;
            }
            // Following the message's advice must lead to the answer.
            let advice = dialect.flags_named_in(&ran.stderr);
            let new: Vec<&str> = advice.split(" --").filter(|flag| !arguments.contains(flag)).collect();
            prop_assert!(!new.is_empty(), "{dialect:?}\n{table}\n{arguments}\n{ran:?}\nexpected {expected}");
            arguments += &format!(" --{}", new.join(" --"));
        }
    }
}
