//! The `dripfeed` command, whose code is in `cli`.

fn main() -> std::process::ExitCode {
    dripfeed::cli::main()
}
