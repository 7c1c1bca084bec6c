//! Small made-up tables, each with a quirk of real instruments, agencies or brokers.
//!
//! A case's characters are bytes, as in Latin-1. An answer of `null` is exit status 1, and a list
//! allows any of its answers. A case that is not `live` must be refused under `--every`.

use serde_json::Value;

use crate::run::{Folder, Ran, command, piped};

const READING_CASES: &str = include_str!("../data/tables/reading-cases.jsonl");
const OTHER_CASES: [&str; 3] = [
    include_str!("../data/tables/cases.jsonl"),
    include_str!("../data/tables/doubt-cases.jsonl"),
    include_str!("../data/tables/more-cases.jsonl"),
];

struct Case {
    json: Value,
    arguments: String,
    input: Vec<u8>,
}

impl Case {
    fn new(line: &str) -> Self {
        let json: Value = serde_json::from_str(line).unwrap();
        let input = json["input"].as_str().unwrap().chars().map(|byte| byte.try_into().unwrap());
        Self { arguments: json["args"].as_str().unwrap().into(), input: input.collect(), json }
    }

    fn holds(&self, ran: &Ran) -> bool {
        let answer = &self.json["answer"];
        let is_right = |answer: &Value| match answer.as_str() {
            Some(answer) => ran.status == Some(0) && ran.stdout.lines().last() == Some(answer),
            None => ran.status == Some(1),
        };
        let has = |word: &Value| ran.stderr.contains(word.as_str().unwrap());
        answer.as_array().map_or(is_right(answer), |answers| answers.iter().any(is_right))
            && self.json["mentions"].as_array().unwrap().iter().all(has)
            && !self.json["never"].as_array().into_iter().flatten().any(has)
    }
}

fn all_cases() -> impl Iterator<Item = Case> {
    OTHER_CASES.into_iter().chain([READING_CASES]).flat_map(str::lines).map(Case::new)
}

#[test]
fn every_case_holds_from_a_file_a_pipe_and_under_every() {
    let mut failures = Vec::new();
    for case in all_cases() {
        let (arguments, input) = (&case.arguments, &case.input);
        let folder = Folder::with(&[("table", input)]);
        let from_file = Ran::from(command(arguments).arg(folder.path("table")).output().unwrap());
        let mut runs = vec![from_file, piped(arguments, input)];
        let live = piped(&format!("{arguments} --every 1"), input);
        if case.json["live"] == false {
            assert!(
                matches!(live.status, Some(1 | 2)) && live.stderr.contains("--every"),
                "{live:?}"
            );
        } else {
            runs.push(live);
        }
        let wrong = runs.iter().find(|ran| !case.holds(ran));
        failures.extend(wrong.map(|ran| format!("{}\n{ran:?}", case.json)));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// For each case that is refused: its kind, the first remedy that its help offers, and the answer
/// that the input then has.
const REMEDIES: [(&str, &str, &str); 9] = [
    ("two headings differ by unit alone", "--column 2", "10"),
    ("misspelt heading", "--column altitude", "10"),
    ("legend lines", "--column 2", "2"),
    ("a label before the header", "--column 1", "4"),
    ("a label before each row", "--column 3", "82"),
    ("a header with a trailing delimiter", "--skip-bad", "90"),
    ("a report after the table", "--lines 2-4", "0.25"),
    ("a second table, with the name elsewhere", "--lines 2-3", "2"),
    ("an overload code", "--missing 9.9e+37", "1"),
];

/// The first flag in the help, with its value.
fn first_remedy(ran: &Ran) -> String {
    let help = ran.stderr.split_once("help:").unwrap().1;
    let mut words = help[help.find("--").unwrap()..].split_whitespace();
    let flag = words.next().unwrap();
    let value = words.next().filter(|_| flag != "--skip-bad").unwrap_or_default();
    format!("{flag} {}", value.trim_end_matches([';', ',', '?'])).trim_end().into()
}

#[test]
fn the_first_remedy_of_each_refusal_gives_the_answer() {
    let mut remedies = REMEDIES.into_iter();
    for case in READING_CASES.lines().map(Case::new) {
        let ran = piped(&case.arguments, &case.input);
        // No flag can convert a currency.
        if ran.status == Some(0) || case.json["kind"] == "two currencies" {
            continue;
        }
        let (kind, remedy, answer) = remedies.next().unwrap();
        assert_eq!((case.json["kind"].as_str(), first_remedy(&ran).as_str()), (Some(kind), remedy));
        let mut words: Vec<&str> = case.arguments.split(' ').collect();
        match remedy.strip_prefix("--column ") {
            Some(column) => words[2] = column,
            None => words.push(remedy),
        }
        let cured = piped(&words.join(" "), &case.input);
        assert_eq!((cured.status, cured.stdout.trim_end()), (Some(0), answer), "{kind}: {cured:?}");
    }
    assert_eq!(remedies.next(), None);
}
