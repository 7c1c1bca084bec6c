//! The notices and errors that a run gives, as data, and the observer that takes them.

use std::io;

use super::any_machine::AnyMachine;
use super::job::{Limits, Tolerance};
use super::review::Finding;
use super::series::Series;
use crate::cli::table::{Fault, Remark, Source};
use crate::{MachineError, ParseError, StateError};

/// Hears from a run while it goes on. Inputs are numbered from 0.
pub trait Observer {
    /// A running result is due. It may be buffered until `flush`.
    fn running(&mut self, series: &Series) -> io::Result<()>;

    /// The run is about to wait for input.
    fn flush(&mut self) -> io::Result<()>;

    fn notice(&mut self, input: usize, notice: &Notice);

    /// `done` bytes of the current input have been read.
    fn progress(&mut self, done: u64, total: Option<u64>);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The input is a terminal, so the run waits for the user to type.
    Typing,
    /// One of several inputs has no values.
    NoValues,
    /// This saved state, counted from 1 within its file, has no values.
    EmptyState(u64),
    ListLooksLikeTable {
        width: usize,
    },
    ListStartsWithCount(u64),
    ListRounded,
    Table(Remark),
    /// The rows so far give this fault, but later rows may still change the layout.
    Waiting(Fault),
    /// With the verdict of a refusal, it is the reason why running results are held back.
    Doubt(Box<Finding>),
    /// Which column of the input was read, and how.
    Read(Box<Source>),
}

#[derive(Debug)]
pub struct Failure {
    /// `None` if no one input is to blame.
    pub input: Option<usize>,
    pub error: Error,
}

#[derive(Debug)]
pub enum Error {
    Input(io::Error),
    /// The observer could not write.
    Output(io::Error),
    /// The input is compressed.
    Packed(Packing),
    Xml,
    Token(ParseError),
    /// A list has failed on its first line, given here, before any value. It may be a table's header.
    FirstLine(ParseError, Vec<u8>),
    Count {
        declared: u64,
        found: u64,
    },
    CountBeyondLimits(u64, Limits),
    Table(Box<Fault>),
    Refused(Box<Finding>),
    /// The tolerance is too fine or too large for values that keep `decimals`.
    Tolerance {
        tolerance: Tolerance,
        decimals: u32,
    },
    NoState,
    /// States count from 1 within their file.
    State(u64, StateError),
    Merge(u64, MachineError),
    /// A state does not go with those before it. It has its own machine and decimals, then theirs.
    Incompatible(u64, Box<[(AnyMachine, u32); 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Gzip,
    Zip,
    Xz,
    Zstd,
    Bzip2,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Input(error)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Table(Box::new(fault))
    }
}
