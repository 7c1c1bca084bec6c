//! The values of `--column`, `--delimiter` and `--decimal-mark`.

use std::str::FromStr;

use clap::ValueEnum;

#[derive(Clone)]
pub enum Column {
    Name(String),
    /// Counted from 0.
    Index(usize),
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<usize>() {
            Ok(number) => number.checked_sub(1).map(Self::Index).ok_or("columns count from 1"),
            Err(_) if text.trim().is_empty() => Err("give a heading or a number"),
            Err(_) => Ok(Self::Name(text.into())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Char(char),
    /// Runs of spaces and tabs.
    Spaces,
    /// Each row is one cell.
    None,
}

impl FromStr for Delimiter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.parse()) {
            ("tab" | "\\t", _) => Ok(Self::Char('\t')),
            ("space" | " ", _) => Ok(Self::Spaces),
            ("none", _) => Ok(Self::None),
            (_, Ok('"' | '\r' | '\n')) => Err("quotes and line ends cannot part cells"),
            (_, Ok(character)) => Ok(Self::Char(character)),
            (_, Err(_)) => Err("give one character, tab, space or none"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Mark {
    #[value(name = ".")]
    Point,
    #[value(name = ",")]
    Comma,
}

impl Mark {
    pub fn symbol(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}
