//! The envelope of a saved state: header, 64-bit words, CRC-32. `docs/saved-states.md` has the
//! layout. The work is done in two non-generic functions, so firmware pays for it once.

use core::fmt;

use super::Machine;

const MAGIC: u32 = u32::from_le_bytes(*b"DRIP");
const VERSION: u8 = 1;
const HEADER_LEN: usize = 8;
/// The header and the CRC.
pub(crate) const ENVELOPE_LEN: usize = HEADER_LEN + 4;

/// A machine as the fields of its saved state. Their order is part of the format.
pub(crate) trait Fields: Machine {
    /// An array of `u64`.
    type Words: AsRef<[u64]> + AsMut<[u64]> + Default;

    fn to_words(&self) -> Self::Words;

    fn from_words(words: Self::Words) -> Self;

    /// Whether the fields keep the machine's invariants, which must rule out overflow in any later
    /// `push` or `merge`.
    fn is_consistent(&self) -> bool;

    /// `state` has the length of this machine's state.
    fn save_into(&self, state: &mut [u8]) {
        encode(Self::PROBLEM, self.to_words().as_ref(), state);
    }
}

pub(super) fn save<M: Fields, const LEN: usize>(machine: &M) -> [u8; LEN] {
    const { assert!(LEN == ENVELOPE_LEN + size_of::<M::Words>()) };
    let mut state = [0; LEN];
    machine.save_into(&mut state);
    state
}

pub(super) fn load<M: Fields>(state: &[u8]) -> Result<M, StateError> {
    let mut words = M::Words::default();
    decode(M::PROBLEM, state, words.as_mut())?;
    let machine = M::from_words(words);
    if machine.is_consistent() { Ok(machine) } else { Err(StateError::Damaged) }
}

#[inline(never)]
pub(super) fn all_zero(words: &[u64]) -> bool {
    words.iter().all(|&word| word == 0)
}

#[inline(never)]
pub(crate) fn encode(problem: u8, words: &[u64], state: &mut [u8]) {
    let header = u64::from(MAGIC)
        | u64::from(VERSION) << 32
        | u64::from(problem) << 40
        | (state.len() as u64) << 48;
    let Some((body, crc)) = state.split_last_chunk_mut() else { return };
    for (bytes, word) in body.as_chunks_mut().0.iter_mut().zip([header].iter().chain(words)) {
        *bytes = word.to_le_bytes();
    }
    *crc = crc32(body).to_le_bytes();
}

/// Trusts the version and the problem only after the CRC, so that damage is called damage.
#[inline(never)]
pub(crate) fn decode(problem: u8, state: &[u8], words: &mut [u64]) -> Result<(), StateError> {
    let StateHeader { problem: saved_problem, len } = StateHeader::read(state)?;
    let (&[_, _, _, _, version, ..], fields) =
        state.split_first_chunk::<HEADER_LEN>().ok_or(StateError::Truncated)?;
    let is_ours = version == VERSION && saved_problem == problem;
    let len_is_wrong = is_ours && len != ENVELOPE_LEN + 8 * words.len();
    if state.len() < len && !len_is_wrong {
        return Err(StateError::Truncated);
    }
    let is_intact =
        state.split_last_chunk().is_some_and(|(body, crc)| crc32(body) == u32::from_le_bytes(*crc));
    if !is_intact || len_is_wrong || state.len() != len || version == 0 {
        return Err(StateError::Damaged);
    }
    if !is_ours {
        return Err(if version > VERSION {
            StateError::NewerVersion
        } else {
            StateError::OtherProblem
        });
    }
    for (word, bytes) in words.iter_mut().zip(fields.as_chunks().0) {
        *word = u64::from_le_bytes(*bytes);
    }
    Ok(())
}

/// The CRC-32 of zlib, a bit at a time: a table would cost firmware 1 KB.
#[inline(never)]
fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = u32::MAX;
    for &byte in bytes {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = (crc >> 1) ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
        }
    }
    !crc
}

/// What the first bytes of a saved state say of it, so that you can find its end and its machine.
///
/// Only [`Machine::load`] checks that they are true.
///
/// ```
/// use dripfeed::{Machine, Prices, StateHeader};
///
/// let mut flash_page = [0xFF; 256];
/// flash_page[..Prices::STATE_SIZE].copy_from_slice(&Prices::new().save());
///
/// let header = StateHeader::read(&flash_page)?;
/// assert_eq!(header.problem, Prices::PROBLEM);
/// assert_eq!(Prices::load(&flash_page[..header.len])?, Prices::new());
/// # Ok::<(), dripfeed::StateError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct StateHeader {
    /// The [`Machine::PROBLEM`] of the machine that loads it. The command's states of decimals,
    /// and later releases, have other numbers.
    pub problem: u8,
    /// The length of the whole state. If that is damaged, it may exceed your buffer.
    pub len: usize,
}

impl StateHeader {
    /// How many bytes [`read`](Self::read) needs.
    pub const SIZE: usize = HEADER_LEN;

    /// Reads the header at the start of `bytes`, and ignores the rest.
    ///
    /// # Errors
    ///
    /// [`StateError::NotAState`], [`StateError::Truncated`] for too few bytes, or
    /// [`StateError::Damaged`] for a length that no state can have.
    pub fn read(bytes: &[u8]) -> Result<Self, StateError> {
        if bytes.iter().zip(&MAGIC.to_le_bytes()).any(|(byte, magic)| byte != magic) {
            return Err(StateError::NotAState);
        }
        let &[.., problem, len_low, len_high] =
            bytes.first_chunk::<HEADER_LEN>().ok_or(StateError::Truncated)?;
        let len = usize::from(u16::from_le_bytes([len_low, len_high]));
        if len < ENVELOPE_LEN {
            return Err(StateError::Damaged);
        }
        Ok(Self { problem, len })
    }
}

/// Why [`Machine::load`] refused some bytes.
///
/// ```
/// use dripfeed::{Machine, StateError, Uspon};
///
/// assert_eq!(Uspon::load(&Uspon::new().save()[..20]), Err(StateError::Truncated));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StateError {
    /// The bytes do not start as a saved state does.
    NotAState,
    /// The state is cut short.
    Truncated,
    /// The checksum or the length is wrong, or the fields contradict each other.
    Damaged,
    /// A later release saved the state, in a format that this one does not know.
    NewerVersion,
    /// The state is sound, but belongs to another problem.
    OtherProblem,
}

impl fmt::Display for StateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAState => "not a saved state, or damaged at its start",
            Self::Truncated => "the state is cut short",
            Self::Damaged => "the state is damaged",
            Self::NewerVersion => "the state has a newer format than this release reads",
            Self::OtherProblem => "the state belongs to another problem",
        })
    }
}

impl core::error::Error for StateError {}
