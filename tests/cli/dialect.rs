//! Writes one series as a table, in any of very many ways.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    OneColumn,
    Cells(&'static str),
    /// What stands between a name and its value, and between two values.
    Named(&'static str, &'static str),
}

#[derive(Debug)]
pub struct Dialect {
    pub form: Form,
    pub mark: char,
    pub group: &'static str,
    pub decimals: usize,
    trims_zeros: bool,
    currency: &'static str,
    pub unit: &'static str,
    quotes_all: bool,
    padding: &'static str,
    line_end: &'static str,
    key: fn(usize) -> String,
    pub titles: &'static [&'static str],
    /// Rows such as `Record Length,1000`.
    pub metadata: usize,
    pub has_header: bool,
    pub by_name: bool,
    has_units_row: bool,
    has_row_names: bool,
    repeats_header: bool,
    footer: &'static [&'static str],
    has_total: bool,
    has_gaps: bool,
    is_newest_first: bool,
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

const KEYS: [fn(usize) -> String; 5] = [
    |day| format!("2024-{:02}-{:02}", day / 28 + 1, day % 28 + 1),
    |day| format!("{:02}/{:02}/2024", day / 28 + 1, day % 28 + 1),
    |day| format!("10:{:02}:{:02}", day / 60, day % 60),
    |day| (1_700_000_000 + 60 * day).to_string(),
    |day| ["north", "east", "south"][day % 3].into(),
];

impl Dialect {
    pub fn random(rng: &mut Rng) -> Self {
        let form = match rng.u8(0..8) {
            0 => Form::OneColumn,
            1 => Form::Named(
                pick(rng, &[":", ": ", "=", " = "]),
                pick(rng, &[",", ", ", " ", "\t", "; "]),
            ),
            _ => Form::Cells(pick(rng, &[",", ";", "\t", "|", "  "])),
        };
        let (is_named, has_cells) =
            (matches!(form, Form::Named(..)), matches!(form, Form::Cells(_)));
        let (mark, decimals, trims_zeros) =
            (if is_named { '.' } else { pick(rng, &['.', ',']) }, rng.usize(0..=3), rng.bool());
        // Integers grouped with points are read as decimals, so points group only beside decimals.
        let other_mark = if mark == '.' {
            ","
        } else if decimals > 0 && !trims_zeros {
            "."
        } else {
            ""
        };
        let has_header = !is_named && rng.u8(0..4) > 0;
        let by_name = is_named || (has_header && rng.bool());
        let (key, currency) = (rng.usize(..KEYS.len()), pick(rng, &["", "", "$", "€"]));
        let has_row_names = has_cells && by_name && rng.u8(0..6) == 0;
        Self {
            form,
            mark,
            group: if is_named {
                ""
            } else {
                pick(rng, &["", "", other_mark, other_mark, "'", " ", "\u{A0}"])
            },
            decimals,
            trims_zeros,
            currency,
            unit: if currency.is_empty() { pick(rng, &["", "", "", "km", " C"]) } else { "" },
            quotes_all: rng.u8(0..4) == 0,
            padding: pick(rng, &["", "", " "]),
            line_end: pick(rng, &["\n", "\r\n", "\r"]),
            key: KEYS[key],
            titles: pick(
                rng,
                &[
                    &[][..],
                    &[],
                    &["Daily report", ""],
                    &["# exported, by; a tool"],
                    &["Station North, upper deck"],
                    &["Sales for year 2024"],
                ],
            ),
            // Where the rows start with text, nothing would set metadata apart from them.
            metadata: if has_cells && (key < 4 || by_name) { pick(rng, &[0, 0, 1, 3]) } else { 0 },
            has_header,
            by_name,
            has_units_row: has_header && !has_row_names && rng.u8(0..4) == 0,
            has_row_names,
            repeats_header: has_header && !has_row_names && rng.u8(0..4) == 0,
            footer: if has_cells {
                pick(rng, &[&[][..], &[], &["End"], &["", "Confidential.", "Copyright"]])
            } else {
                &[]
            },
            has_total: has_cells && !has_row_names && rng.u8(0..6) == 0,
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
        let sign = if scaled < 0 { "-" } else { "" };
        format!("{sign}{}{}{mark}{fraction}{}", self.currency, groups.join(self.group), self.unit)
    }

    fn cell(&self, text: &str, is_quoted: bool) -> String {
        let must_quote = matches!(self.form, Form::Cells(delimiter) if text.contains(&delimiter[..1]) || (text.is_empty() && delimiter == "  "));
        let quote = if is_quoted || self.quotes_all || must_quote { "\"" } else { "" };
        format!("{0}{quote}{text}{quote}{0}", self.padding)
    }

    fn row(&self, cells: &[&str], is_quoted: bool) -> String {
        match self.form {
            Form::OneColumn => self.cell(cells[1], false),
            Form::Cells(delimiter) => cells
                .iter()
                .map(|text| self.cell(text, is_quoted))
                .collect::<Vec<_>>()
                .join(delimiter),
            Form::Named(sign, between) => {
                format!("Volume{sign}{}{between}Close{sign}{}", cells[2], cells[1])
            }
        }
    }

    pub fn table(&self, series: &[i64], rng: &mut Rng) -> String {
        let data_row = |day: usize, value: &str, volume: u16| {
            let name = match self.form {
                Form::Cells(delimiter) if self.has_row_names => {
                    self.cell(&day.to_string(), true) + delimiter
                }
                _ => String::new(),
            };
            name + &self.row(&[&(self.key)(day), value, &volume.to_string()], false)
        };
        let mut rows = Vec::new();
        for (day, &value) in series.iter().enumerate() {
            rows.push(data_row(day, &self.number(value), rng.u16(..)));
            if self.has_gaps && rng.u8(0..6) == 0 {
                rows.push(data_row(day, pick(rng, &["", "NA", "-", "#N/A", "***"]), 0));
            }
        }
        if self.is_newest_first {
            rows.reverse();
        }
        let mut header = Vec::from_iter(
            self.has_header.then(|| self.row(&["Date", "Close", "Volume"], self.has_row_names)),
        );
        header.extend(self.has_units_row.then(|| self.row(&["day", "EUR", "shares"], false)));
        if self.repeats_header {
            let at = rng.usize(rows.len().div_ceil(2)..=rows.len());
            rows.splice(at..at, header.clone());
        }
        rows.extend(
            self.has_total
                .then(|| self.row(&["Total", &self.number(series.iter().sum()), "1"], false)),
        );
        let metadata = [["Record Length", "1000"], ["Gain", "2"], ["Serial", "77"]];
        let metadata = metadata[..self.metadata].iter().map(|cells| self.row(cells, false));
        let [titles, footer] =
            [self.titles, self.footer].map(|lines| lines.iter().map(|&line| String::from(line)));
        titles
            .chain(metadata)
            .chain(header)
            .chain(rows)
            .chain(footer)
            .collect::<Vec<String>>()
            .join(self.line_end)
    }

    pub fn flags(&self) -> String {
        let column = match self.form {
            _ if self.by_name => "close",
            Form::OneColumn => "1",
            _ => "2",
        };
        format!("--column {column}{}", if self.is_newest_first { " --reverse" } else { "" })
    }

    /// The flags that say outright what detection has to work out.
    pub fn true_flags(&self) -> [String; 2] {
        let delimiter = match self.form {
            Form::Cells("\t") => "tab",
            Form::Cells("  ") => "space",
            Form::Cells(symbol) => symbol,
            _ => "none",
        };
        [format!("--delimiter {delimiter}"), format!("--decimal-mark {}", self.mark)]
    }
}
