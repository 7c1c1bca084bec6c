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
fn an_input_is_protected_under_any_name() {
    let folder = folder();
    folder.run("ln good hard && ln -s good soft && echo ready").prints("ready");
    for (script, harm) in [
        ("uspon good -o soft", "replace the input"),
        ("uspon hard -o ./hard", "replace the input"),
        ("uspon good -o /dev/fd/3 3<> hard", "overwrite the input, good"),
        ("uspon --save-state /dev/fd/3 < good 3<> hard", "replace the input"),
        ("uspon old good 1<> hard", "overwrite the input, good"),
        ("uspon good --no-count --every 1 >> good", "read back from the input, good"),
        ("uspon --no-count --every 1 < soft >> hard", "read back from the input, standard input"),
    ] {
        // The limit keeps a failure from filling the disk.
        folder.run(&format!("ulimit -f 8; dripfeed {script}")).exits(2, &[harm]);
        assert_eq!(folder.read("good"), b"2 1 5", "{script}");
    }
}

#[test]
fn output_that_leaves_the_inputs_whole_is_allowed() {
    let folder = Folder::with(&[("m", b"1 5\n")]);
    folder
        .run("ln m hard && dripfeed uspon --no-count m -o hard && cat m hard")
        .remarks("1 5\n4", &["count"]);
    folder.run("dripfeed pismo --no-count m 2> /dev/null >> m && cat m").prints("1 5\n4");
    folder.run("{ echo 2 1 7; dripfeed uspon n; } > n && cat n").prints("2 1 7\n6");
    folder.run("echo 2 1 5 | dripfeed uspon --every 1 >> log && cat log").prints("0\n4");
    folder
        .run(
            "echo 1 1 | dripfeed uspon --save-state s && echo 1 9 | dripfeed uspon --save-state s2 &&
            dripfeed merge s s2 --save-state s && dripfeed merge s",
        )
        .prints("8");
}

#[test]
fn a_fatal_signal_leaves_no_temporary_file() {
    // Writing to the temporary file raises SIGXFSZ, at the moment when Ctrl-C would do most harm.
    let script = "exec 2> /dev/null; (ulimit -c 0; ulimit -f 0; exec dripfeed uspon good -o old)
        kill -l $?; ls -A; cat old";
    folder().run(script).prints("XFSZ\nbad\ngood\nold\nan older result");
}

#[test]
#[cfg(target_os = "linux")]
fn a_sticky_folder_is_checked_before_the_input_is_read() {
    let folder = folder();
    let prepare = r#"chmod 1777 . && chmod 666 old && cp "$(command -v dripfeed)" . && id -u"#;
    // Only root can act as another user. Anyone else can check that their own file is accepted.
    let as_user = if folder.run(prepare).stdout == "0\n" {
        let as_stranger = "setpriv --reuid 12345 --regid 12345 --clear-groups";
        let script = format!("{as_stranger} ./dripfeed uspon -o old < bad");
        folder.run(&script).fails(&["cannot write old", "sticky folder"]);
        assert_eq!(folder.run("chown 12345 old").status, Some(0));
        as_stranger
    } else {
        ""
    };
    folder.run(&format!("{as_user} ./dripfeed uspon -o old < good && cat old")).prints("4");
}

#[test]
fn a_byte_order_mark_alone_is_an_empty_input() {
    let folder = Folder::with(&[("empty", b""), ("le", b"\xFF\xFE"), ("be", b"\xFE\xFF")]);
    let state =
        |input: &str| folder.run(&format!("dripfeed uspon --no-count --save-state - {input}"));
    assert_eq!(state("empty").status, Some(0));
    for name in ["le", "be"] {
        assert_eq!(state(name), state("empty"));
        assert_eq!(
            folder.run(&format!("cat {name} | dripfeed uspon --no-count --save-state -")),
            state("empty")
        );
    }
}

#[test]
fn long_lists_of_files_keep_their_order_among_options() {
    let folder = Folder::with(&[]);
    let script = "for n in $(seq 30); do echo $n > $n; echo $n > ./-$n; done
        dripfeed uspon $(seq 7) --threads 1 $(seq 8 15) --no-count $(seq 16 20) -- $(seq -f -%g 21 30)";
    folder.run(script).remarks("29", &["the 30 files"]);
    folder
        .run("dripfeed uspon --column 1 --missing -- $(seq 9) --reverse 2> /dev/null")
        .prints("8");
    folder.run("dripfeed uspon $(seq 9) '' 10").exits(2, &["a value is required"]);
    folder.run("dripfeed generate man $(seq 9)").exits(2, &["unexpected argument '1'"]);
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

#[test]
fn a_state_replaces_only_a_state_or_an_empty_file() {
    let table = b"v\n5\n2\n";
    let folder = Folder::with(&[("a.csv", table), ("b.csv", table), ("empty", b"")]);
    folder.run("dripfeed fall --column v --save-state *.csv").fails(&[
        "cannot write a.csv",
        "is not a saved state",
        "help:",
    ]);
    folder
        .run("ln -s a.csv link; dripfeed fall b.csv --column v --save-state link")
        .fails(&["not a"]);
    assert_eq!(folder.read("a.csv"), table);
    // This starts as a state does.
    folder
        .run("echo DRIP,RATE > drips; dripfeed fall a.csv --column v --save-state drips")
        .fails(&["is not a saved state"]);
    folder
        .run(
            "dripfeed climb a.csv --column v --save-state empty &&
            dripfeed fall a.csv --column v --save-state empty && dripfeed merge empty",
        )
        .prints("3");
    folder.run("dripfeed merge empty --save-state b.csv").fails(&["is not a saved state"]);
    folder.run("dripfeed merge empty -o drips && cat drips").prints("3");
}

#[test]
fn a_result_does_not_replace_a_state() {
    let folder = folder();
    folder.run("dripfeed uspon good --save-state s && cp s t && dripfeed merge s").prints("4");
    for script in ["dripfeed uspon good -o s", "dripfeed merge -o s t"] {
        folder.run(script).fails(&["cannot write s", "is a saved state", "help:"]);
        assert_eq!(folder.read("s"), folder.read("t"));
    }
    // The state appears while the input is being read.
    let script = "{ yes 1 | head -n 1000000; cp s late; } | dripfeed uspon --no-count -o late";
    folder.run(script).fails(&["is a saved state"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_replaced_file_keeps_its_acl_and_gains_none() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    // Linux's layout: a version, then each entry's tag, permissions and user. This one is
    // user::rw-, user:12345:rw-, group::---, mask::rw-, other::---.
    let entries =
        [(1, 6, u32::MAX), (2, 6, 12345), (4, 0, u32::MAX), (16, 6, u32::MAX), (32, 0, u32::MAX)];
    let words = entries.into_iter().flat_map(|(tag, rights, user)| [tag | rights << 16, user]);
    let acl: Vec<u8> = [2].into_iter().chain(words).flat_map(u32::to_le_bytes).collect();

    let folder = folder();
    let acl_of = |name| {
        let mut bytes = [0; 100];
        let len = getxattr(folder.path(name), "system.posix_acl_access", &mut bytes[..]).ok()?;
        Some(bytes[..len].to_vec())
    };
    for (name, kind) in [("old", "access"), (".", "default")] {
        setxattr(folder.path(name), format!("system.posix_acl_{kind}"), &acl, XattrFlags::empty())
            .expect("the temporary folder's file system has ACLs");
    }
    folder
        .run("for to in old bad new; do dripfeed uspon good -o $to; done; cat old bad")
        .prints("4\n4");
    assert_eq!(["old", "bad", "new"].map(acl_of), [Some(acl.clone()), None, Some(acl)]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_serial_port_does_not_become_the_controlling_terminal() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};

    let board = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    unlockpt(&board).unwrap();
    let port = ptsname(&board, Vec::new()).unwrap().into_string().unwrap();
    // Only the leader of a session acquires a terminal.
    let mut child = Command::new("setsid")
        .args([env!("CARGO_BIN_EXE_dripfeed"), "climb", &port, "--no-count", "--every", "2", "-q"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut board = std::fs::File::from(board);
    board.write_all(b"1\n5\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "4");
    drop(board);
    assert!(child.wait().unwrap().code().is_some(), "the hang-up has killed it");
}
