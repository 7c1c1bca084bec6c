//! `cargo bench --bench instructions [-- NAME...]`: holds the command to its instruction budgets.
//!
//! It fails if an input is over budget, costs more with AVX2
//! than with the portable kernel, or gets different answers from the two.
//! `DRIPFEED_BINARY` names another build of the command to check.
//! The inputs stay in `target/tmp/instructions`, beside profiles for `cg_annotate`.

mod awkward;
mod budget;
mod input;
#[path = "../shapes/mod.rs"]
mod shapes;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};
use std::{env, fs, thread};

use budget::Kernel;
use input::Input;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The cost of the smaller file is subtracted from that of the larger, which cancels start-up and
/// detection. Both exceed the 1 MiB that detection may read.
const SIZES: [u64; 2] = [1_200_000, 2_400_000];

/// What the larger file costs beyond the smaller.
struct Cost {
    bytes: u64,
    rows: u64,
    /// These two are in the order of `Kernel::BOTH`.
    instructions: [u64; 2],
    budgets: [u64; 2],
}

fn main() -> Result<ExitCode> {
    let inputs = chosen_inputs()?;
    fs::create_dir_all(folder())?;
    println!(
        "| input | class | bytes a row | avx2: a byte | a row | budget | portable: a byte | a row | budget | |\n{}|",
        "|---".repeat(10)
    );
    let mut failed = Vec::new();
    for input in &inputs {
        let (figures, faults) = match measure(input) {
            Ok(cost) => (cost.figures(), cost.faults()),
            Err(error) => (" |".repeat(7), vec![error.to_string()]),
        };
        let verdict = if faults.is_empty() { "ok".into() } else { faults.join("; ") };
        println!("| {:18} | {:?} |{figures} {verdict} |", input.shape.name, input.shape.class);
        failed.extend((!faults.is_empty()).then_some(input.shape.name));
    }
    if failed.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    eprintln!("{} of {} inputs failed: {}", failed.len(), inputs.len(), failed.join(" "));
    Ok(ExitCode::FAILURE)
}

/// The inputs that the arguments name, or all of them.
fn chosen_inputs() -> Result<Vec<Input>> {
    let all = [shapes::SHAPES.map(Input::from).into(), awkward::all()].concat();
    let names: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if names.is_empty() {
        return Ok(all);
    }
    let known: Vec<&str> = all.iter().map(|input| input.shape.name).collect();
    let find = |name: &String| match known.iter().position(|known| known == name) {
        Some(index) => Ok(all[index].clone()),
        None => Err(format!("{name} is not one of: {}", known.join(" ")).into()),
    };
    names.iter().map(find).collect()
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("instructions")
}

fn binary() -> OsString {
    env::var_os("DRIPFEED_BINARY").unwrap_or(env!("CARGO_BIN_EXE_dripfeed").into())
}

fn measure(input: &Input) -> Result<Cost> {
    let paths =
        ["small", "large"].map(|size| folder().join(format!("{}-{size}", input.shape.name)));
    let (small, large) = (input.write(&paths[0], SIZES[0])?, input.write(&paths[1], SIZES[1])?);

    // JSON adds the count and the span to the answer, and standard error has the notes.
    let [avx2, portable] = Kernel::BOTH
        .map(|kernel| run(Command::new(binary()), input, &paths[1], kernel, &["--json"]));
    if avx2? != portable? {
        return Err("the kernels' answers differ".into());
    }

    let extra_instructions = |kernel| -> Result<u64> {
        let (small, large) = (count(input, &paths[0], kernel)?, count(input, &paths[1], kernel)?);
        large.checked_sub(small).ok_or("the larger file costs less than the smaller".into())
    };
    let [avx2, portable] = thread::scope(|scope| {
        let threads = Kernel::BOTH.map(|kernel| scope.spawn(move || extra_instructions(kernel)));
        threads.map(|thread| thread.join().expect("counting does not panic"))
    });
    Ok(Cost {
        bytes: large.bytes - small.bytes,
        rows: large.rows - small.rows,
        instructions: [avx2?, portable?],
        budgets: [0, 1].map(|kernel| large.budgets[kernel] - small.budgets[kernel]),
    })
}

/// The instructions of one whole run.
fn count(input: &Input, path: &Path, kernel: Kernel) -> Result<u64> {
    let profile = path.with_extension(kernel.name());
    let mut valgrind = Command::new("valgrind");
    valgrind
        .args(["--quiet", "--tool=cachegrind", "--cache-sim=no"])
        .arg(format!("--cachegrind-out-file={}", profile.display()))
        .arg(binary());
    run(valgrind, input, path, kernel, &[])?;
    let profile = fs::read_to_string(profile)?;
    let total = profile.lines().find_map(|line| line.strip_prefix("summary:"));
    Ok(total.ok_or("cachegrind wrote no summary")?.trim().parse()?)
}

/// Adds the input's job to `command`, and runs it on one thread.
fn run(
    mut command: Command,
    input: &Input,
    path: &Path,
    kernel: Kernel,
    options: &[&str],
) -> Result<Output> {
    command.args(input.job.split(' ')).args(options).args(["--threads", "1"]).arg(path);
    let output = command.env("DRIPFEED_KERNEL", kernel.name()).output();
    let output =
        output.map_err(|error| format!("cannot run {:?}: {error}", command.get_program()))?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr).trim().replace('\n', " ");
        return Err(format!("{}: {}: {message}", kernel.name(), output.status).into());
    }
    Ok(output)
}

impl Cost {
    /// Seven cells of the table. The budget is for an average row.
    fn figures(&self) -> String {
        let a_row = |total: u64| total as f64 / self.rows as f64;
        let kernels = self.instructions.iter().zip(self.budgets).map(|(&spent, budget)| {
            let a_byte = spent as f64 / self.bytes as f64;
            format!(" {a_byte:6.1} | {:6.0} | {:5.0} |", a_row(spent), a_row(budget))
        });
        format!(" {:6.1} |{}", a_row(self.bytes), kernels.collect::<String>())
    }

    fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (index, kernel) in Kernel::BOTH.iter().enumerate() {
            if self.instructions[index] > self.budgets[index] {
                faults.push(format!("{} is over budget", kernel.name()));
            }
        }
        let [avx2, portable] = self.instructions;
        if avx2 > portable {
            faults.push("avx2 costs more than portable".into());
        }
        faults
    }
}
