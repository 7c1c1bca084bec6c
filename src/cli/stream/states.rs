//! Takes a machine and gives its saved state, or takes files of states and merges them.
//!
//! A state with decimals is the machine's own state plus one field, under a problem number of its
//! own. A program that knows nothing of decimals therefore refuses it, and cannot misread it.

use std::io::{self, BufReader, IsTerminal, Read};
use std::path::Path;

use super::any_machine::AnyMachine;
use super::events::{Error, Failure, Notice, Observer};
use super::input::open_file;
use super::os::BlockingIo;
use crate::MAX_DECIMALS;
use crate::machine::state::{ENVELOPE_LEN, decode, encode};
use crate::{Machine, MachineError, StateError, StateHeader, Uspon};

/// Added to the problem number of a state with decimals. It is the top bit, which no problem uses.
const WITH_DECIMALS: u8 = 128;

/// A machine, and how many of its values' digits are decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedMachine {
    pub machine: AnyMachine,
    pub decimals: u32,
}

impl SavedMachine {
    pub fn save(&self) -> Vec<u8> {
        let plain = self.machine.save();
        if self.decimals == 0 {
            return plain;
        }
        let problem = StateHeader::read(&plain).expect("it has just been saved").problem;
        let mut words = words_of(problem, &plain, plain.len()).expect("it has just been saved");
        words.push(self.decimals.into());
        state_of(problem + WITH_DECIMALS, &words)
    }

    pub fn load(state: &[u8]) -> Result<Self, StateError> {
        let problem = StateHeader::read(state)?.problem;
        let Some((len, load)) = AnyMachine::loader(problem % WITH_DECIMALS) else {
            // Any machine can tell damage from a problem that it does not know.
            return Uspon::load(state).and(Err(StateError::OtherProblem));
        };
        if problem < WITH_DECIMALS {
            return Ok(Self { machine: load(state)?, decimals: 0 });
        }
        let mut words = words_of(problem, state, len + size_of::<u64>())?;
        let decimals = words
            .pop()
            .and_then(|word| word.try_into().ok())
            .filter(|decimals| (1..=MAX_DECIMALS).contains(decimals));
        let machine = load(&state_of(problem - WITH_DECIMALS, &words))?;
        Ok(Self { machine, decimals: decimals.ok_or(StateError::Damaged)? })
    }

    /// `number` says which state of its file `later` is, for errors.
    fn merge(&mut self, later: &Self, number: u64) -> Result<(), Error> {
        let incompatible = [*later, *self].map(|saved| (saved.machine, saved.decimals));
        match (self.decimals == later.decimals)
            .then(|| self.machine.merge(&later.machine))
            .flatten()
        {
            None | Some(Err(MachineError::ToleranceMismatch)) => {
                Err(Error::Incompatible(number, Box::new(incompatible)))
            }
            Some(merged) => merged.map_err(|error| Error::Merge(number, error)),
        }
    }
}

fn words_of(problem: u8, state: &[u8], len: usize) -> Result<Vec<u64>, StateError> {
    let mut words = vec![0; (len - ENVELOPE_LEN) / size_of::<u64>()];
    decode(problem, state, &mut words).map(|()| words)
}

fn state_of(problem: u8, words: &[u64]) -> Vec<u8> {
    let mut state = vec![0; ENVELOPE_LEN + size_of_val(words)];
    encode(problem, words, &mut state);
    state
}

/// Joins the states in the files, in order. `None` among the paths is standard input.
pub fn merge(
    paths: &[Option<&Path>],
    observer: &mut dyn Observer,
) -> Result<SavedMachine, Failure> {
    let mut merged = None;
    for (input, &path) in paths.iter().enumerate() {
        let mut tell = |notice| observer.notice(input, &notice);
        merge_file(path, &mut merged, &mut tell)
            .map_err(|error| Failure { input: Some(input), error })?;
    }
    merged.ok_or(Failure { input: None, error: Error::NoState })
}

fn merge_file(
    path: Option<&Path>,
    merged: &mut Option<SavedMachine>,
    tell: &mut dyn FnMut(Notice),
) -> Result<(), Error> {
    let file = open_file(path)?;
    if file.is_terminal() {
        tell(Notice::Typing);
    }
    let (mut reader, mut number) = (BufReader::new(BlockingIo::new(file)), 0);
    while let Some(state) = next_state(&mut reader)? {
        number += 1;
        let later = SavedMachine::load(&state).map_err(|error| Error::State(number, error))?;
        match merged {
            Some(merged) => merged.merge(&later, number)?,
            None => *merged = Some(later),
        }
        if later.machine.count() == 0 {
            tell(Notice::EmptyState(number));
        }
    }
    if number == 0 { Err(Error::NoState) } else { Ok(()) }
}

/// Whether the bytes start with an intact state, which may be of a later release.
pub(super) fn starts_with_state(mut reader: impl Read) -> io::Result<bool> {
    let loaded = next_state(&mut reader)?.map(|state| SavedMachine::load(&state));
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
