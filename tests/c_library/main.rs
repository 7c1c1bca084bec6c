//! Installs the C library as a user would, then builds and runs the programs in `ffi-tests/`.
#![cfg(target_os = "linux")]

mod install;
mod programs;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use tempfile::TempDir;

const STRICT: &str = "-Wall -Wextra -Werror -pedantic";

/// Runs a shell script in a new folder outside the checkout and returns what it printed.
/// `$SOURCE` is the checkout, and `$PREFIX` holds the installed library.
#[track_caller]
fn sh(script: &str) -> String {
    static PREFIX: OnceLock<PathBuf> = OnceLock::new();
    let prefix = PREFIX.get_or_init(|| {
        let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("prefix");
        sh_with_prefix(
            r#"for tool in cc c++ make; do
                 command -v $tool || { echo "these tests need $tool: install a C and C++ toolchain (Debian: build-essential)" >&2; exit 1; }
               done
               rm -rf "$PREFIX" && make -C "$SOURCE" install"#,
            &prefix,
        );
        prefix
    });
    sh_with_prefix(script, prefix)
}

#[track_caller]
fn sh_with_prefix(script: &str, prefix: &Path) -> String {
    let folder = TempDir::new().unwrap();
    let output = Command::new("sh")
        .args(["-ec", script])
        .current_dir(&folder)
        .env("SOURCE", env!("CARGO_MANIFEST_DIR"))
        .env("PREFIX", prefix)
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("c-library"))
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{script}\n{stdout}{stderr}");
    stdout
}
