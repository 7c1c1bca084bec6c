//! Runs the command and checks what comes back.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, fs, thread};

use tempfile::TempDir;

const DRIPFEED: &str = env!("CARGO_BIN_EXE_dripfeed");

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let stdout = String::from_utf8_lossy(&output.stdout).into();
        Self {
            status: output.status.code(),
            stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// Succeeds with this output, and nothing on standard error.
    #[track_caller]
    pub fn prints(&self, stdout: &str) {
        self.remarks(stdout, &[]);
    }

    /// Succeeds with this output, and one line on standard error for each fragment.
    #[track_caller]
    pub fn remarks(&self, stdout: &str, fragments: &[&str]) {
        assert_eq!(
            (self.status, self.stdout.as_str()),
            (Some(0), format!("{stdout}\n").as_str()),
            "{self:?}"
        );
        assert_eq!(self.stderr.lines().count(), fragments.len(), "{self:?}");
        self.mentions(fragments);
    }

    #[track_caller]
    pub fn fails(&self, fragments: &[&str]) {
        self.exits(1, fragments);
    }

    #[track_caller]
    pub fn exits(&self, status: i32, fragments: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{self:?}");
        self.mentions(fragments);
    }

    #[track_caller]
    fn mentions(&self, fragments: &[&str]) {
        for fragment in fragments {
            assert!(self.stderr.contains(fragment), "no {fragment:?} in {self:?}");
        }
        assert!(!self.stderr.contains(|c: char| c.is_control() && c != '\n'), "{self:?}");
    }
}

/// `arguments` are parted by spaces; a `~` stands for a space within one.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(DRIPFEED);
    command
        .args(arguments.split_whitespace().map(|word| word.replace('~', " ")))
        .env_remove("DRIPFEED_KERNEL");
    command
}

fn spawn(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = spawn(&mut command(arguments));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    thread::scope(|scope| {
        // The command may stop reading at an error.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

/// Runs a shell script in `folder`, with the command on the `PATH`.
pub fn shell(folder: &Path, script: &str) -> Ran {
    let path = format!(
        "{}:{}",
        Path::new(DRIPFEED).parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    Command::new("sh")
        .args(["-c", script])
        .current_dir(folder)
        .env("PATH", path)
        .output()
        .unwrap()
        .into()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, bytes)| fs::write(folder.path(name), bytes).unwrap());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn run(&self, script: &str) -> Ran {
        shell(self.0.path(), script)
    }
}

/// The command at the end of a pipe that stays open.
pub struct Live {
    child: Child,
    lines: Receiver<String>,
    remarks: Receiver<String>,
}

impl Live {
    pub fn start(arguments: &str) -> Self {
        let mut child = spawn(&mut command(arguments));
        let (lines, remarks) =
            (lines_of(child.stdout.take().unwrap()), lines_of(child.stderr.take().unwrap()));
        Self { child, lines, remarks }
    }

    /// The next line on standard error has this fragment.
    #[track_caller]
    pub fn remarks(&mut self, input: &str, fragment: &str) {
        self.child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let remark = self.remarks.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(remark.contains(fragment), "no {fragment:?} in {remark:?}");
    }

    /// It ends by itself, with the pipe still open.
    #[track_caller]
    pub fn exits(mut self, status: i32) {
        let _open = self.child.stdin.take();
        assert_eq!(
            self.lines.recv_timeout(Duration::from_secs(60)),
            Err(mpsc::RecvTimeoutError::Disconnected)
        );
        assert_eq!(self.child.wait().unwrap().code(), Some(status));
    }

    #[track_caller]
    pub fn answers(&mut self, input: &str, line: &str) {
        self.child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        // The limit only keeps a failure from hanging.
        assert_eq!(self.lines.recv_timeout(Duration::from_secs(60)).as_deref(), Ok(line));
    }

    #[track_caller]
    pub fn ends_with_no_more(mut self) {
        assert!(self.child.wait().unwrap().success());
        assert_eq!(self.lines.iter().next(), None);
    }
}

fn lines_of(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(pipe).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    lines
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(to_bytes).collect()
}
