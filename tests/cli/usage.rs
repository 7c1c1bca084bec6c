use std::fs;
use std::path::Path;

use dripfeed::Kernel;

use crate::run::{Folder, Ran, command, piped, shell};
use crate::support::kernels;

#[test]
fn bad_usage_exits_with_2() {
    for (arguments, fragment) in [
        ("", "Usage"),
        ("descent", "descent"),
        ("fall --strict", "fall takes no --strict"),
        ("climb --strict", "climb takes no --strict, which is for the contest tasks: uspon"),
        ("drawdown --prices", "drawdown takes no --prices"),
        ("drawdown --no-such", "Usage: dripfeed drawdown "),
        ("closest --commas", "Usage: dripfeed closest "),
        ("pismo --commas", "Usage: dripfeed pismo "),
        ("uspon --\x1B[2J", "unexpected argument"),
        ("uspon --prices", "is for profit"),
        ("uspon --commas", "--no-count"),
        ("uspon --every 0", "--every"),
        ("uspon --threads 0", "--threads"),
        ("uspon --every 1 -o x", "--output"),
        ("uspon --every 1 --save-state x", "--save-state"),
        ("uspon --every 1 --column 1 --reverse", "--reverse"),
        ("uspon --json --explain", "--explain"),
        ("metoxes2 --strict --prices", "--prices"),
        ("uspon --strict --column 1", "--column"),
        ("uspon --reverse", "--column"),
        ("uspon --decimals 2 --strict", "--strict"),
        ("uspon --tolerance 1 --strict", "--strict"),
        ("pismo --tolerance 1", "takes no --tolerance"),
        ("metoxes2 --prices --tolerance 1", "takes no --tolerance"),
        ("uspon --tolerance -1", "from 0 up"),
        ("uspon --tolerance 2.5", "finer"),
        ("uspon --column 1 --decimals 1 --tolerance 0.25", "finer"),
        ("uspon --tolerance 18446744073709551616", "larger"),
        ("uspon --label 1", "--column"),
        ("uspon --missing 1", "--column"),
        ("uspon --column 1 --where a", "symbol=ACME"),
        ("uspon --column 1 --lines 5", "5-20"),
        ("uspon --column 1 --lines 5-4", "ends before"),
        ("uspon --column 1 --lines 0-", "from 1"),
        ("uspon --column 0", "from 1"),
        ("uspon --column 1 --decimals 19", "18"),
        ("uspon --column 1 --delimiter ab", "one character"),
        ("uspon --column 1 --decimal-mark x", "--decimal-mark"),
    ] {
        piped(arguments, "1 1").exits(2, &[fragment]);
    }
}

#[test]
fn a_newline_in_an_argument_is_escaped() {
    for arguments in [
        &["a\nb"][..],
        &["uspon", "--a\nb"],
        &["uspon", "--every", "a\nb"],
        &["uspon", "--json=a\nb"],
        &["uspon", "--tolerance", "a\nb"],
        &["uspon", "--column", "1", "--where", "a\nb"],
        &["generate", "a\nb"],
    ] {
        let ran = Ran::from(command("").args(arguments).output().unwrap());
        ran.exits(2, &[r"a\nb"]);
        assert!(!ran.stderr.contains("a\nb"), "{ran:?}");
    }
}

#[test]
fn the_environment_forces_a_kernel() {
    let version = |kernel: &str| {
        Ran::from(command("--version").env("DRIPFEED_KERNEL", kernel).output().unwrap())
    };
    let named = |kernel| format!("dripfeed {} ({kernel} kernel)", env!("CARGO_PKG_VERSION"));
    for kernel in Kernel::ALL {
        if kernels().contains(kernel) {
            version(kernel.name()).prints(&named(kernel));
        } else {
            version(kernel.name()).exits(2, &["cannot run", kernel.name()]);
        }
    }
    version("").prints(&named(kernels().last().unwrap()));
    version("mmx").exits(2, &["DRIPFEED_KERNEL", "mmx"]);
}

#[test]
fn the_examples_in_the_help_are_true() {
    for problem in ["climb", "uspon", "fall", "metoxes2", "pismo"] {
        let help = piped(&format!("{problem} --help"), "").stdout;
        let (answer, example) =
            help.split_once("Example, which prints ").unwrap().1.split_once(':').unwrap();
        shell(Path::new("."), example).prints(answer);
    }
}

#[test]
fn the_man_page_and_completions_cover_the_options() {
    for document in ["man", "bash", "zsh", "fish"] {
        let text = piped(&format!("generate {document}"), "").stdout.replace("\\-", "-");
        for word in [
            "metoxes2",
            "drawdown",
            "merge",
            "no-count",
            "prices",
            "save-state",
            "decimal-mark",
            "tolerance",
            "where",
        ] {
            assert!(text.contains(word), "{document} lacks {word}");
        }
    }
}

/// In a `console` block, each command after a `$` must print the lines below it. A `\` continues a
/// command on the next line. Each page has a folder of its own, so its commands may write files.
#[test]
fn the_docs_show_what_the_command_prints() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()]);
    let mut checked = 0;
    for page in pages {
        let folder = Folder::with(&[]);
        let link = format!("ln -s '{}/examples'", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(folder.run(&link).status, Some(0));
        let text = fs::read_to_string(&page).unwrap().replace("\\\n", "");
        for block in text.split("```console").skip(1) {
            for example in block.split_once("\n```").unwrap().0.split("\n$ ").skip(1) {
                let example = format!("{example}\n");
                let (script, output) = example.split_once('\n').unwrap();
                let ran = folder.run(&format!("exec 2>&1; {script}"));
                assert_eq!(ran.stdout, output, "{}: {script}", page.display());
                assert_eq!(ran.status != Some(0), output.contains("error: "), "{script}: {ran:?}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 10, "only {checked} examples found");
}
