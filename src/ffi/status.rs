//! Status codes. Their numbers are frozen.

use core::ffi::c_char;

use crate::{MachineError, ParseErrorKind, StateError};

/// Success. Every failure is negative.
pub const DRIPFEED_OK: i32 = 0;
/// A pointer is NULL.
pub const DRIPFEED_ERR_NULL: i32 = -1;
/// An unknown mode, an empty range, more than 18 decimals, a bad delimiter, column 0, a stride of
/// 0, a buffer too small for a state, or a length that no array can have, such as (size_t)-1.
pub const DRIPFEED_ERR_BAD_ARGUMENT: i32 = -2;
/// pismo has seen fewer than two values.
pub const DRIPFEED_ERR_TOO_FEW_VALUES: i32 = -3;
/// The profit of metoxes2 is above UINT64_MAX.
pub const DRIPFEED_ERR_ANSWER_OVERFLOW: i32 = -4;
/// Together two machines have seen more than UINT64_MAX values.
pub const DRIPFEED_ERR_COUNT_OVERFLOW: i32 = -5;
/// Two tolerant climbs, or two falls, have different tolerances.
pub const DRIPFEED_ERR_TOLERANCE_MISMATCH: i32 = -6;
/// A fall in percent has seen a negative value.
pub const DRIPFEED_ERR_NEGATIVE_VALUE: i32 = -7;
/// Bad token: it is not an optional sign and then digits (with a point, if decimals are set).
pub const DRIPFEED_ERR_NOT_AN_INTEGER: i32 = -10;
/// Bad token: it is outside int64_t.
pub const DRIPFEED_ERR_VALUE_OVERFLOW: i32 = -11;
/// Bad token: it is outside the range given to dripfeed_parser_set_range.
pub const DRIPFEED_ERR_OUT_OF_RANGE: i32 = -12;
/// Bad token: it has a comma between two digits, in mode DRIPFEED_UNCOUNTED, or is a cell of
/// digits and commas.
pub const DRIPFEED_ERR_AMBIGUOUS_COMMA: i32 = -13;
/// The first token is not a count from 0 to INT64_MAX. Later calls repeat this status.
pub const DRIPFEED_ERR_BAD_COUNT: i32 = -14;
/// The input ended before the count. Later calls repeat this status.
pub const DRIPFEED_ERR_MISSING_COUNT: i32 = -15;
/// The count differs from the number of tokens after it, bad ones included.
pub const DRIPFEED_ERR_COUNT_MISMATCH: i32 = -16;
/// Bytes came after the input was finished.
pub const DRIPFEED_ERR_ALREADY_FINISHED: i32 = -17;
/// A row has too few cells to have the wanted column.
pub const DRIPFEED_ERR_SHORT_ROW: i32 = -18;
/// A quoted cell is still open at the end of the input.
pub const DRIPFEED_ERR_OPEN_QUOTE: i32 = -19;
/// The bytes do not start as a saved state does.
pub const DRIPFEED_ERR_NOT_A_STATE: i32 = -20;
/// The state is cut short.
pub const DRIPFEED_ERR_STATE_TRUNCATED: i32 = -21;
/// The state's checksum or length is wrong, or its fields contradict each other. Padding after a
/// state makes its length wrong: dripfeed_state_header gives the length to pass.
pub const DRIPFEED_ERR_STATE_DAMAGED: i32 = -22;
/// A later release saved the state, in a format that this one does not know.
pub const DRIPFEED_ERR_STATE_NEWER: i32 = -23;
/// The state belongs to another problem.
pub const DRIPFEED_ERR_STATE_OTHER_PROBLEM: i32 = -24;

/// A short English text for a status, or "unknown status". Never NULL; the string is static.
/// On AVR, linking this function puts all the texts in RAM: about 450 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_status_text(status: i32) -> *const c_char {
    let text = match status {
        DRIPFEED_OK => c"ok",
        DRIPFEED_ERR_NULL => c"null pointer",
        DRIPFEED_ERR_BAD_ARGUMENT => c"bad argument",
        DRIPFEED_ERR_TOO_FEW_VALUES => c"fewer than two values",
        DRIPFEED_ERR_ANSWER_OVERFLOW => c"answer too large",
        DRIPFEED_ERR_COUNT_OVERFLOW => c"too many values",
        DRIPFEED_ERR_TOLERANCE_MISMATCH => c"tolerances differ",
        DRIPFEED_ERR_NEGATIVE_VALUE => c"negative value",
        DRIPFEED_ERR_NOT_AN_INTEGER => c"not a valid number",
        DRIPFEED_ERR_VALUE_OVERFLOW => c"value too large",
        DRIPFEED_ERR_OUT_OF_RANGE => c"value out of range",
        DRIPFEED_ERR_AMBIGUOUS_COMMA => c"comma between digits",
        DRIPFEED_ERR_BAD_COUNT => c"bad count",
        DRIPFEED_ERR_MISSING_COUNT => c"missing count",
        DRIPFEED_ERR_COUNT_MISMATCH => c"count does not match",
        DRIPFEED_ERR_ALREADY_FINISHED => c"input already finished",
        DRIPFEED_ERR_SHORT_ROW => c"row too short",
        DRIPFEED_ERR_OPEN_QUOTE => c"quote not closed",
        DRIPFEED_ERR_NOT_A_STATE => c"not a saved state",
        DRIPFEED_ERR_STATE_TRUNCATED => c"state cut short",
        DRIPFEED_ERR_STATE_DAMAGED => c"state damaged",
        DRIPFEED_ERR_STATE_NEWER => c"state of a newer format",
        DRIPFEED_ERR_STATE_OTHER_PROBLEM => c"state of another problem",
        _ => c"unknown status",
    };
    text.as_ptr()
}

pub(super) type Status<T = ()> = Result<T, i32>;

/// Lets a function's body use `?`.
#[inline(always)]
pub(super) fn status(body: impl FnOnce() -> Status) -> i32 {
    body().err().unwrap_or(DRIPFEED_OK)
}

pub(super) fn required<T>(pointer: Option<T>) -> Status<T> {
    pointer.ok_or(DRIPFEED_ERR_NULL)
}

pub(super) fn of_machine(error: MachineError) -> i32 {
    match error {
        MachineError::TooFewValues => DRIPFEED_ERR_TOO_FEW_VALUES,
        MachineError::AnswerOverflow => DRIPFEED_ERR_ANSWER_OVERFLOW,
        MachineError::CountOverflow => DRIPFEED_ERR_COUNT_OVERFLOW,
        MachineError::ToleranceMismatch => DRIPFEED_ERR_TOLERANCE_MISMATCH,
        MachineError::NegativeValue => DRIPFEED_ERR_NEGATIVE_VALUE,
    }
}

/// The kinds are declared in the order of their statuses. A `match` would cost firmware a table.
pub(super) fn of_parser(kind: ParseErrorKind) -> i32 {
    DRIPFEED_ERR_NOT_AN_INTEGER - kind as i32
}

pub(super) fn of_state(error: StateError) -> i32 {
    match error {
        StateError::NotAState => DRIPFEED_ERR_NOT_A_STATE,
        StateError::Truncated => DRIPFEED_ERR_STATE_TRUNCATED,
        StateError::Damaged => DRIPFEED_ERR_STATE_DAMAGED,
        StateError::NewerVersion => DRIPFEED_ERR_STATE_NEWER,
        StateError::OtherProblem => DRIPFEED_ERR_STATE_OTHER_PROBLEM,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_are_frozen() {
        use {MachineError::*, ParseErrorKind::*, StateError::*};
        assert_eq!([DRIPFEED_OK, DRIPFEED_ERR_NULL, DRIPFEED_ERR_BAD_ARGUMENT], [0, -1, -2]);
        assert_eq!([TooFewValues, AnswerOverflow, CountOverflow].map(of_machine), [-3, -4, -5]);
        assert_eq!([ToleranceMismatch, NegativeValue].map(of_machine), [-6, -7]);
        assert_eq!(
            [NotAnInteger, Overflow, OutOfRange, AmbiguousComma].map(of_parser),
            [-10, -11, -12, -13]
        );
        assert_eq!(
            [BadCount, MissingCount, CountMismatch, AlreadyFinished].map(of_parser),
            [-14, -15, -16, -17]
        );
        assert_eq!([ShortRow, OpenQuote].map(of_parser), [-18, -19]);
        assert_eq!(
            [NotAState, Truncated, Damaged, NewerVersion, OtherProblem].map(of_state),
            [-20, -21, -22, -23, -24]
        );
    }
}
