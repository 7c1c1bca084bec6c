//! `dripfeed merge`: joins saved states.

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use dripfeed::{Machine, Metoxes2, Pismo, StateError, Uspon};

use crate::args::Merge;
use crate::input;
use crate::problem::Problem;
use crate::report::Report;
use crate::series::Series;

/// In every format version, a state's header ends with its whole length in two bytes.
const HEADER_LEN: u64 = 8;

enum AnyMachine {
    Uspon(Uspon),
    Metoxes2(Metoxes2),
    Pismo(Pismo),
}

pub fn run(args: &Merge) -> Result<()> {
    let standard_input = [PathBuf::from("-")];
    let files = if args.files.is_empty() { &standard_input[..] } else { &args.files };
    let mut merged = None;
    for file in files {
        merge_file(file, &mut merged)?;
    }
    let merged = merged.expect("there is a file, and each holds a state");
    let mut report = Report::new(merged.problem(), "the merged states".into(), &args.result);
    match merged {
        AnyMachine::Uspon(machine) => report.finish(&Series::of(machine)),
        AnyMachine::Metoxes2(machine) => report.finish(&Series::of(machine)),
        AnyMachine::Pismo(machine) => report.finish(&Series::of(machine)),
    }
}

fn merge_file(path: &Path, merged: &mut Option<AnyMachine>) -> Result<()> {
    let name = input::name_of(Some(path));
    let mut reader = BufReader::new(input::open(Some(path))?);
    let mut number = 0_u64;
    while let Some(state) = next_state(&mut reader).context(name.clone())? {
        number += 1;
        let place = || format!("{name}: state {number}");
        let later = AnyMachine::load(&state).with_context(place)?;
        match merged {
            Some(merged) => merged.merge(&later).with_context(place)?,
            None => *merged = Some(later),
        }
    }
    if number == 0 {
        bail!("{name}: there is no saved state in it");
    }
    Ok(())
}

/// As many bytes as the next header claims, or as there are. Loading judges them.
fn next_state(reader: &mut impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut state = Vec::new();
    reader.take(HEADER_LEN).read_to_end(&mut state)?;
    if let [_, _, _, _, _, _, low, high] = state[..] {
        let len = u64::from(u16::from_le_bytes([low, high]));
        reader.take(len.saturating_sub(HEADER_LEN)).read_to_end(&mut state)?;
    }
    Ok((!state.is_empty()).then_some(state))
}

impl AnyMachine {
    fn load(state: &[u8]) -> Result<Self, StateError> {
        let attempts = [
            Uspon::load(state).map(Self::Uspon),
            Metoxes2::load(state).map(Self::Metoxes2),
            Pismo::load(state).map(Self::Pismo),
        ];
        let mut cause = StateError::OtherProblem;
        for attempt in attempts {
            match attempt {
                Ok(machine) => return Ok(machine),
                // Only the state's own machine can tell a wrong length from a cut.
                Err(error) if cause != StateError::Damaged && error != StateError::OtherProblem => {
                    cause = error
                }
                Err(_) => {}
            }
        }
        Err(cause)
    }

    fn problem(&self) -> Problem {
        match self {
            Self::Uspon(_) => Problem::Uspon,
            Self::Metoxes2(_) => Problem::Metoxes2,
            Self::Pismo(_) => Problem::Pismo,
        }
    }

    fn merge(&mut self, later: &Self) -> Result<()> {
        let (ours, theirs) = (self.problem().name(), later.problem().name());
        match (self, later) {
            (Self::Uspon(machine), Self::Uspon(later)) => machine.merge(later)?,
            (Self::Metoxes2(machine), Self::Metoxes2(later)) => machine.merge(later)?,
            (Self::Pismo(machine), Self::Pismo(later)) => machine.merge(later)?,
            _ => bail!("{}: {theirs}, after states of {ours}", StateError::OtherProblem),
        }
        Ok(())
    }
}
