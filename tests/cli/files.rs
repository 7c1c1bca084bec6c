use crate::run::Folder;

fn folder() -> Folder {
    Folder::with(&[("good", b"2 1 5"), ("bad", b"2 1 x"), ("old", b"an older result\n")])
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let folder = folder();
    folder.run("dripfeed uspon bad -o old").fails(&["bad: line 1"]);
    folder.run("dripfeed uspon bad --save-state new").fails(&["bad: line 1"]);
    // No file may grow at all, so the write itself fails.
    folder
        .run("trap '' XFSZ; ulimit -f 0; dripfeed uspon good -o old")
        .fails(&["cannot write old"]);
    folder.run("ls -A && cat old").prints("bad\ngood\nold\nan older result");
    folder
        .run("chmod 640 old && dripfeed uspon good -o old && cat old && ls -l old | cut -c-10")
        .prints("4\n-rw-r-----");
    folder
        .run("umask 022 && dripfeed uspon good -o new && ls -l new | cut -c-10")
        .prints("-rw-r--r--");
}

#[test]
fn links_fifos_and_devices_are_written_through() {
    let folder = folder();
    folder.run("mkdir in && ln -s ../old in/link && dripfeed uspon good -o in/link && test -L in/link && cat old").prints("4");
    folder.run("ln -s later dangling && dripfeed uspon good -o dangling && test -L dangling && cat later").prints("4");
    folder
        .run("mkfifo fifo; cat fifo & dripfeed uspon good -o fifo && wait && test -p fifo")
        .prints("4");
    folder
        .run("{ echo before; dripfeed uspon good -o /dev/stdout; echo after; } >> log; cat log")
        .prints("before\n4\nafter");
    folder
        .run("{ echo a; dripfeed uspon good -o /dev/stdout; echo b; } > log; cat log")
        .prints("a\n4\nb");
    folder
        .run("{ echo a >&3; dripfeed uspon good -o /dev/fd/3; echo b >&3; } 3> log; cat log")
        .prints("a\n4\nb");
    folder.run("dripfeed uspon good -o -").prints("4");
}

#[test]
fn the_input_is_never_replaced_by_the_result() {
    let folder = folder();
    folder.run("dripfeed uspon good -o ./good").exits(2, &["replace the input"]);
    folder.run("dripfeed uspon -o good < good").exits(2, &["replace the input"]);
    folder.run("dripfeed uspon bad - --save-state good < good").exits(2, &["replace the input"]);
    folder.run("dripfeed merge -o good < good").exits(2, &["replace the input"]);
    assert_eq!(folder.read("good"), b"2 1 5");
}

#[test]
fn io_errors_name_the_file() {
    let folder = folder();
    folder
        .run("dripfeed uspon \"$(printf 'no\\033such')\"")
        .fails(&[r"no\u{1b}such: No such file"]);
    folder.run("dripfeed uspon .").fails(&[".: Is a directory"]);
    folder.run("dripfeed uspon good -o no/where").fails(&["cannot write no/where"]);
    // The folder is tried first: this input would never end.
    folder.run("yes 1 | dripfeed uspon --no-count -o no/where").fails(&["cannot write no/where"]);
    folder.run("dripfeed uspon good bad good").fails(&["bad: line 1"]);
}

#[test]
fn standard_input_is_read_from_where_it_stands() {
    Folder::with(&[("file", b"title\n2 1 5")])
        .run("{ read -r title; dripfeed uspon; cat; } < file")
        .prints("4");
}

#[test]
fn a_closed_output_pipe_ends_the_run_quietly() {
    let script = "yes 1 | { dripfeed uspon --no-count --every 1; echo $? > status; } | head -n 1; cat status";
    folder().run(script).prints("0\n0");
}

#[test]
#[cfg(unix)]
fn standard_input_may_be_non_blocking() {
    use std::io::{BufRead, BufReader, Write};
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    let (mut ours, theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    let mut command = crate::run::command("uspon --no-count --every 1");
    let mut child =
        command.stdin(OwnedFd::from(theirs)).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    // After each answer the command finds its input empty.
    for value in 1..50 {
        writeln!(ours, "{value}").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), (value - 1).to_string());
    }
    drop(ours);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_replaced_file_keeps_its_owner() {
    // Only root can give a file away. For anyone else this checks that the owner stays their own.
    let script = "chown 12345:54321 old 2> /dev/null; ls -n old > before; dripfeed uspon good -o old; ls -n old | cat - before";
    let listing = folder().run(script).stdout;
    let owners: Vec<Vec<&str>> =
        listing.lines().map(|line| line.split_whitespace().skip(2).take(2).collect()).collect();
    assert_eq!((owners.len(), &owners[0]), (2, &owners[1]));
}
