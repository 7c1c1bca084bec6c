//! Small made-up tables, each with a quirk of real instruments, agencies or brokers.
//!
//! A case's characters are bytes, as in Latin-1. An answer of `null` is exit status 1.

use serde_json::Value;

use crate::run::{Folder, Ran, command, piped};

#[test]
fn every_case_holds_from_a_file_a_pipe_and_under_every() {
    let cases = include_str!("../data/tables/cases.jsonl")
        .lines()
        .chain(include_str!("../data/tables/more-cases.jsonl").lines());
    let mut failures = Vec::new();
    for line in cases {
        let case: Value = serde_json::from_str(line).unwrap();
        let input: Vec<u8> =
            case["input"].as_str().unwrap().chars().map(|byte| byte.try_into().unwrap()).collect();
        let (arguments, folder) =
            (case["args"].as_str().unwrap(), Folder::with(&[("table", &input)]));
        let from_file = Ran::from(command(arguments).arg(folder.path("table")).output().unwrap());
        for ran in
            [from_file, piped(arguments, &input), piped(&format!("{arguments} --every 1"), &input)]
        {
            let is_right = match case["answer"].as_str() {
                Some(answer) => ran.status == Some(0) && ran.stdout.lines().last() == Some(answer),
                None => ran.status == Some(1),
            };
            let has = |word: &Value| ran.stderr.contains(word.as_str().unwrap());
            let unwanted = case["never"].as_array().into_iter().flatten().any(has);
            if !is_right || unwanted || !case["mentions"].as_array().unwrap().iter().all(has) {
                failures.push(format!("{line}\n{ran:?}"));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
