//! Takes a series and gives its saved state, or takes files of states and merges them.
//!
//! A state with decimals is the machine's own state plus one field, under a problem number of its
//! own. A program that knows nothing of decimals therefore refuses it, and cannot misread it.

use std::io::{self, BufReader, Read};
use std::path::Path;

use super::any_machine::AnyMachine;
use super::events::{Error, Failure, Notice, Observer};
use super::input::open_file;
use super::os;
use super::series::Series;
use crate::machine::state::{ENVELOPE_LEN, decode, encode};
use crate::{MAX_DECIMALS, Machine, MachineError, StateError, StateHeader, Uspon};

/// Added to the problem number of a state with decimals. It is the top bit, which no problem uses.
const WITH_DECIMALS: u8 = 128;

pub fn save(series: &Series) -> Vec<u8> {
    let (problem, mut words) = series.machine.fields();
    if series.decimals == 0 {
        return state_of(problem, &words);
    }
    words.push(series.decimals.into());
    state_of(problem + WITH_DECIMALS, &words)
}

fn state_of(problem: u8, words: &[u64]) -> Vec<u8> {
    let mut state = vec![0; ENVELOPE_LEN + size_of_val(words)];
    encode(problem, words, &mut state);
    state
}

/// Gives a machine, and how many of its values' digits are decimals.
fn load(state: &[u8]) -> Result<(AnyMachine, u32), StateError> {
    let problem = StateHeader::read(state)?.problem;
    let Some((len, load)) = AnyMachine::loader(problem % WITH_DECIMALS) else {
        // Any machine can tell damage from a problem that it does not know.
        return Uspon::load(state).and(Err(StateError::OtherProblem));
    };
    if problem < WITH_DECIMALS {
        return Ok((load(state)?, 0));
    }
    let mut words = vec![0; (len - ENVELOPE_LEN) / size_of::<u64>() + 1];
    decode(problem, state, &mut words)?;
    let decimals = words.pop().filter(|word| (1..=MAX_DECIMALS.into()).contains(word));
    let machine = load(&state_of(problem - WITH_DECIMALS, &words))?;
    Ok((machine, decimals.ok_or(StateError::Damaged)? as u32))
}

/// Joins the states in the files, in order. `None` among the paths is standard input.
pub fn merge(paths: &[Option<&Path>], observer: &mut dyn Observer) -> Result<Series, Failure> {
    let mut merged = None;
    for (input, &path) in paths.iter().enumerate() {
        merge_file(path, &mut merged, |notice| observer.notice(input, &notice))
            .map_err(|error| Failure { input: Some(input), error })?;
    }
    let (machine, decimals) = merged.ok_or(Failure { input: None, error: Error::NoState })?;
    Ok(Series::new(machine, decimals))
}

fn merge_file(
    path: Option<&Path>,
    merged: &mut Option<(AnyMachine, u32)>,
    mut tell: impl FnMut(Notice),
) -> Result<(), Error> {
    let mut reader = BufReader::new(os::blocking(open_file(path, || tell(Notice::Typing))?));
    let mut number = 0;
    while let Some(state) = next_state(&mut reader)? {
        number += 1;
        let later = load(&state).map_err(|error| Error::State(number, error))?;
        if let Some((machine, decimals)) = merged {
            match (*decimals == later.1).then(|| machine.merge(&later.0)).flatten() {
                None | Some(Err(MachineError::ToleranceMismatch)) => {
                    return Err(Error::Incompatible(number, [later, (*machine, *decimals)].into()));
                }
                Some(outcome) => outcome.map_err(|error| Error::Merge(number, error))?,
            }
        }
        merged.get_or_insert(later);
        if later.0.count() == 0 {
            tell(Notice::EmptyState(number));
        }
    }
    if number == 0 { Err(Error::NoState) } else { Ok(()) }
}

/// Whether the bytes start with an intact state, which may be of a later release.
pub(super) fn starts_with_state(mut reader: impl Read) -> io::Result<bool> {
    let loaded = next_state(&mut reader)?.map(|state| load(&state));
    Ok(matches!(loaded, Some(Ok(_) | Err(StateError::NewerVersion | StateError::OtherProblem))))
}

/// Reads as many bytes as the next header claims, or as are left. Loading checks them.
fn next_state(reader: &mut impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut state = Vec::new();
    reader.take(StateHeader::SIZE as u64).read_to_end(&mut state)?;
    if let Ok(header) = StateHeader::read(&state) {
        reader.take((header.len - StateHeader::SIZE) as u64).read_to_end(&mut state)?;
    }
    Ok((!state.is_empty()).then_some(state))
}
