use std::fs;

use crate::{STRICT, sh};

const ARCHIVE: &str = r#""$PREFIX/lib/libdripfeed.a""#;
const SHARED: &str = r#"-L"$PREFIX/lib" -Wl,-rpath,"$PREFIX/lib" -ldripfeed"#;

#[track_caller]
fn suite_passes(compiler: &str) {
    let compile =
        format!(r#"{compiler} {STRICT} -O1 -I"$PREFIX/include" -c "$SOURCE"/ffi-tests/hosted/*.c"#);
    let linker = compiler.replace("-x c++", "");
    let output =
        sh(&format!("{compile}; {linker} *.o {ARCHIVE}; ./a.out; {linker} *.o {SHARED}; ./a.out"));
    assert_eq!(output, "ok\nok\n");
}

#[test]
fn as_c99() {
    suite_passes("cc -std=c99");
}

#[test]
fn as_cpp11() {
    suite_passes("c++ -x c++ -std=c++11");
}

#[test]
fn with_sanitizers() {
    suite_passes("cc -std=c99 -g -fsanitize=address,undefined -fno-sanitize-recover=all");
}

#[test]
fn an_ignored_status_is_a_warning_only_on_request() {
    let output = sh(&format!(
        r#"for call in 'answer(m, 0)' 'merge(m, m)' 'load(m, 0, 0)' 'feed(m, 0, 0, 0, 0)' 'finish(m, 0)' 'push(m, 1)'; do
             printf '#include <dripfeed.h>\nvoid f(dripfeed_prices *m) {{ dripfeed_prices_%s; }}\n' "$call" > f.c
             cc {STRICT} -I"$PREFIX/include" -c f.c
             cc {STRICT} -I"$PREFIX/include" -c f.c -DDRIPFEED_WARN_UNCHECKED 2>&1 | grep -c Werror=unused-result || true
           done"#
    ));
    assert_eq!(output, "1\n1\n1\n1\n1\n0\n");
}

#[test]
fn linked_before_libm() {
    let source = r#"-I"$PREFIX/include" "$SOURCE/ffi-tests/neighbours/beside_libm.c""#;
    assert_eq!(
        sh(&format!("cc -std=c99 {STRICT} {source} {ARCHIVE} -lm; ./a.out; echo $?")),
        "0\n"
    );
}

#[test]
fn beside_another_rust_library() {
    let output = sh(&format!(
        r#"here=$PWD; (cd "$SOURCE" && rustc --edition 2024 --crate-type staticlib ffi-tests/neighbours/neighbour.rs --out-dir "$here")
           c++ -std=c++11 {STRICT} -I"$PREFIX/include" -c "$SOURCE/ffi-tests/neighbours/beside_rust.cpp"
           c++ beside_rust.o {ARCHIVE} libneighbour.a -lpthread -ldl; ./a.out
           c++ beside_rust.o libneighbour.a {ARCHIVE} -lpthread -ldl; ./a.out"#
    ));
    assert_eq!(output, "4 digits\n".repeat(2));
}

#[test]
fn parsing_keeps_to_the_stack_that_the_header_promises() {
    let source = r#"-I"$PREFIX/include" "$SOURCE/ffi-tests/stack.c""#;
    let output = sh(&format!("cc -std=c99 {STRICT} {source} {ARCHIVE} -pthread; ./a.out"));
    let used: Vec<u32> = output.lines().map(|line| line.parse().unwrap()).collect();
    assert!(used.len() == 3 && used.iter().all(|&bytes| bytes <= 48_000), "{used:?}");
}

#[test]
fn no_panic_is_reachable() {
    assert!(sh(r#""$SOURCE/scripts/prove-no-panic""#).contains("a planted one was caught"));
}

#[test]
fn the_docs_show_programs_that_work() {
    let block = |page| {
        let text = fs::read_to_string(page).unwrap();
        text.split_once("```c\n").unwrap().1.split_once("```").unwrap().0.to_owned()
    };
    let build = |source: &str| {
        format!(
            "cat > main.c <<'END'\n{source}END\ncc -std=c99 {STRICT} -I\"$PREFIX/include\" main.c {ARCHIVE}\n"
        )
    };
    assert_eq!(sh(&(build(&block("README.md")) + "./a.out")), "5\n");

    let stream = block("docs/c-library.md");
    assert_eq!(stream, fs::read_to_string("examples/stream.c").unwrap());
    let runs = r"echo 2 -5 3 | ./a.out; printf '2\n1 \033x' | ./a.out 2>&1 || echo failed";
    assert_eq!(sh(&(build(&stream) + runs)), "3\nline 2: not a valid number: \\x1bx\nfailed\n");
}

#[test]
fn the_column_example_finds_the_drawdown() {
    let output = sh(&format!(
        r#"cc -std=c99 {STRICT} -I"$PREFIX/include" "$SOURCE/examples/column.c" {ARCHIVE}
           ./a.out 2 "$SOURCE/examples/share.csv"
           printf 'price\n1\n10\n2' | ./a.out 1
           printf 't v\n 9  1,05e1\n10  NA\n"1  9,25\n' > odd.txt; ./a.out 2 -acmq odd.txt
           {{ echo n,close; seq 100000 | sed 's/.*/&,-&.5/'; }} > long.csv; ./a.out 2 long.csv
           printf 'day,close\nmon,1\ntue\n' | ./a.out 2 2>&1 || echo failed"#
    ));
    let drawdowns = "37.570000\n8.000000\n1.250000\n99999.000000\n";
    assert_eq!(output, format!("{drawdowns}line 3: row too short\nfailed\n"));
}
