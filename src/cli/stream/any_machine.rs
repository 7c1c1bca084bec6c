//! Takes values, and gives the answer of whichever machine the run uses. Choosing the machine once
//! for each batch is cheap, and keeps the driver free of generics.

use crate::machine::state::Fields;
use crate::machine::{Landmarks, with_every_machine};
use crate::{Answer, Machine, MachineError, StateError};

macro_rules! any_machine {
    ($($name:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum AnyMachine {
            $($name(crate::$name),)*
        }

        impl AnyMachine {
            pub fn count(&self) -> u64 {
                match self { $(Self::$name(machine) => machine.count(),)* }
            }

            pub fn answer(&self) -> Result<Answer, MachineError> {
                match self { $(Self::$name(machine) => machine.answer(),)* }
            }

            pub(super) fn push_slice(&mut self, values: &[i64]) {
                match self { $(Self::$name(machine) => machine.push_slice(values),)* }
            }

            /// `None` if the two machines solve different problems.
            pub(super) fn merge(&mut self, later: &Self) -> Option<Result<(), MachineError>> {
                match (self, later) {
                    $((Self::$name(machine), Self::$name(later)) => Some(machine.merge(later)),)*
                    _ => None,
                }
            }

            /// The positions that an answer may yet start or end at.
            pub(super) fn landmarks(&self) -> [u64; 4] {
                match self { $(Self::$name(machine) => machine.landmarks(),)* }
            }

            /// The problem's number, and the fields of the saved state.
            pub(super) fn fields(&self) -> (u8, Vec<u64>) {
                match self { $(Self::$name(machine) => (crate::$name::PROBLEM, machine.to_words().into()),)* }
            }

            /// The length of this problem's states, and how to load one.
            pub(super) fn loader(problem: u8) -> Option<(usize, fn(&[u8]) -> Result<Self, StateError>)> {
                match problem {
                    $(crate::$name::PROBLEM => Some((
                        crate::$name::STATE_SIZE,
                        |state| Machine::load(state).map(Self::$name),
                    )),)*
                    _ => None,
                }
            }
        }
    };
}

with_every_machine!(any_machine);
