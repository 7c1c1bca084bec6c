//! Turns what went wrong in a list into words that a person can act on.

use std::io;

use anyhow::anyhow;
use dripfeed::{ParseError, ParseErrorKind};

use crate::message::{quote, with_help};
use crate::problem::Problem;

const USE_COLUMN: &str =
    "to read a table, or numbers with decimals, use --column NAME or --column 1";
/// The parser keeps this much of a token.
const TEXT_LEN: usize = 32;

pub enum Fault {
    /// `lines_before` is not 0 for a parser that started in the middle of a file.
    Token {
        error: ParseError,
        lines_before: u64,
    },
    Change {
        line: u64,
        price: i64,
    },
    Io(io::Error),
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        Self::Token { error, lines_before: 0 }
    }
}

impl Fault {
    pub fn explain(self, problem: Problem) -> anyhow::Error {
        match self {
            Self::Token { error, lines_before } => explain_token(&error, problem)
                .context(format!("line {}", lines_before + error.line())),
            Self::Change { line, price } => anyhow!(
                "line {line}: the change to the price {price} does not fit in a signed 64-bit integer"
            ),
            Self::Io(error) => error.into(),
        }
    }
}

fn explain_token(error: &ParseError, problem: Problem) -> anyhow::Error {
    let text = quote(error.text()) + if error.text().len() == TEXT_LEN { "..." } else { "" };
    let other_text = if error.text().contains(&0) {
        "the input looks binary, or like UTF-16 without a byte order mark; save it as UTF-8"
    } else {
        USE_COLUMN
    };
    match error.kind() {
        ParseErrorKind::NotAnInteger => with_help(format!("{text} is not an integer"), other_text),
        ParseErrorKind::Overflow => anyhow!("{text} does not fit in a signed 64-bit integer"),
        ParseErrorKind::OutOfRange => {
            let (min, max) = problem.value_limits().into_inner();
            with_help(
                format!("{text} is outside the task's limits, {min} to {max}"),
                "without --strict, any 64-bit integer is fine",
            )
        }
        ParseErrorKind::AmbiguousComma => with_help(
            format!("{text} could be one number or several"),
            format!("if commas part the values, add --commas; {USE_COLUMN}"),
        ),
        ParseErrorKind::BadCount => with_help(
            format!("{text} should be the count of values, an integer from 0 up"),
            format!("if the list has no count, add --no-count; {other_text}"),
        ),
        _ => anyhow!("{error}"),
    }
}
