//! The inputs that are known to be over their budget. `docs/benchmarks.md` lists the kinds.
//!
//! Each is held to what it costs today instead, with a little room for other compilers, so that it
//! cannot grow unnoticed. Take an input off this list once it meets its budget.

/// The most that each may cost, in percent of its budget, in the order of `Kernel::BOTH`.
const CEILINGS: &[(&str, [u64; 2])] = &[
    ("named", [145, 105]),
    ("json", [156, 116]),
    ("zeros", [100, 113]),
    ("running-sum", [100, 107]),
    ("running-sum-text", [130, 146]),
    ("signed-first", [125, 135]),
    ("16-digits", [112, 100]),
    ("15-decimals", [114, 100]),
    ("mixed-decimals", [110, 100]),
    ("quoted-commas", [115, 107]),
    ("quoted-lines", [2030, 765]),
    ("nested-json", [212, 144]),
    ("json-text", [174, 129]),
    ("log", [140, 100]),
    ("log-with-chatter", [118, 100]),
    ("where-gaps", [116, 100]),
];

pub fn percent_allowed(name: &str) -> [u64; 2] {
    CEILINGS.iter().find(|(known, _)| *known == name).map_or([100; 2], |&(_, ceilings)| ceilings)
}
