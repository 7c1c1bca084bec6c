//! One suite, which every machine goes through. A new machine implements [`Tested`], and joins the
//! list in `for_every_machine`.

/// Calls `check(empty, arguments...)` for each machine. Those that have a tolerance get this one.
macro_rules! for_every_machine {
    ($tolerance:expr, $check:ident($($argument:expr),*)) => {{
        let tolerance = $tolerance;
        $check(dripfeed::Uspon::new(), $($argument),*);
        $check(dripfeed::TolerantUspon::new(tolerance), $($argument),*);
        $check(dripfeed::Fall::new(tolerance), $($argument),*);
        $check(dripfeed::PercentFall::new(), $($argument),*);
        $check(dripfeed::Metoxes2::new(), $($argument),*);
        $check(dripfeed::Prices::new(), $($argument),*);
        $check(dripfeed::Pismo::new(), $($argument),*);
    }};
}

mod answers;
mod batches;
mod definitions;
mod merging;
mod states;

use dripfeed::{Answer, Machine, MachineError};

/// What the suite must be told about a machine.
trait Tested: Machine {
    /// Its size in memory and the number of its problem, which never change.
    const SIZE: usize;
    const NUMBER: u8;

    const GOLDEN_STATE: &[u8];

    /// The series of the golden state, which is saved with tolerance 50.
    const GOLDEN: &[i64] = &[-7, 3, i64::MIN, i64::MIN + 9, 1 << 62, 1 << 62 | 2, 40, -5, 1000];

    /// The answer for `values`, by brute force. `self` gives only the tolerance.
    fn by_definition(&self, values: &[i64]) -> Result<Answer, MachineError>;

    /// If the machine has a `current`: that, and what it should be after `values`.
    fn currents(&self, _values: &[i64]) -> Option<[Answer; 2]> {
        None
    }
}

/// The machine after single pushes.
fn after<M: Machine>(mut machine: M, values: &[i64]) -> M {
    values.iter().for_each(|&value| machine.push(value));
    machine
}

fn merged<M: Machine>(mut earlier: M, later: M) -> M {
    earlier.merge(&later).unwrap();
    earlier
}

/// Every series of `len` values from 0 to 3.
fn every_series(len: u32) -> impl Iterator<Item = Vec<i64>> {
    (0..4_i64.pow(len)).map(move |code| (0..len).map(|place| code >> (2 * place) & 3).collect())
}
