//! The inputs that are known to be over their budget. `docs/benchmarks.md` describes them.
//!
//! Each is held to what it costs today instead, with a little room for other compilers, so that it
//! cannot grow unnoticed. Take an input off this list once it meets its budget.

/// The most that each may cost, in percent of its budget, in the order of `Kernel::BOTH`.
const CEILINGS: &[(&str, [u64; 2])] = &[("nested-json", [108, 100])];

pub fn percent_allowed(name: &str) -> [u64; 2] {
    CEILINGS.iter().find(|(known, _)| *known == name).map_or([100; 2], |&(_, ceilings)| ceilings)
}
