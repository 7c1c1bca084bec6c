//! Prints results as the tables of `docs/benchmarks.md`.

pub fn heading(cells: &[&str]) {
    println!("\n| {} |\n{}|", cells.join(" | "), "|---".repeat(cells.len()));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

pub fn seconds(seconds: f64) -> String {
    format!("{seconds:.3} s")
}

pub fn times(ratio: f64) -> String {
    format!("{ratio:.2}×")
}

/// A ratio and its limit. A miss is in bold.
pub fn times_within(ratio: f64, limit: f64) -> String {
    if ratio <= limit {
        format!("{} (limit {limit}×)", times(ratio))
    } else {
        format!("**{} (over {limit}×)**", times(ratio))
    }
}

/// A ratio and the least that it should be. A miss is in bold.
pub fn times_at_least(ratio: f64, limit: f64) -> String {
    if ratio >= limit { times(ratio) } else { format!("**{} (under {limit}×)**", times(ratio)) }
}

/// How many times as long another tool takes. If it is the faster, that is in bold.
pub fn times_ahead(ratio: f64) -> String {
    if ratio > 1.0 { times(ratio) } else { format!("**{} (faster than dripfeed)**", times(ratio)) }
}
