//! Other tools, set to answer the same questions.

use std::path::Path;

use crate::race::{Entrant, Output};

/// polars on one thread, or mawk for a shape that polars cannot read.
pub fn for_shape(shape: &str, path: &Path) -> Entrant {
    match shape {
        "spaces" => mawk(" ", "NR > 1", "$3"),
        "named" => mawk("=", "", "$4"),
        _ => polars("polars", shape, path).with_variable("POLARS_MAX_THREADS", "1"),
    }
}

pub fn polars(name: &str, shape: &str, path: &Path) -> Entrant {
    python(name, "benches/with_polars.py", shape, path)
}

pub fn duckdb(name: &str, shape: &str, path: &Path) -> Entrant {
    python(name, "benches/with_duckdb.py", shape, path)
}

/// The drawdown of this field of the rows that match `pattern`.
fn mawk(delimiter: &str, pattern: &str, field: &str) -> Entrant {
    let program = format!(
        r#"BEGIN {{ peak = -1e18 }}
        {pattern} {{ x = {field} + 0; if (x > peak) peak = x; else if (peak - x > most) most = peak - x }}
        END {{ printf "%.6f\n", most }}"#
    );
    Entrant::new("mawk", "mawk", &["-F", delimiter, &program])
}

fn python(name: &str, script: &str, shape: &str, path: &Path) -> Entrant {
    Entrant::new(name, "python3", &["-B", script, shape, &path.to_string_lossy()])
        .printing(Output::AnswerAndSeconds)
}
