//! What the standard library lacks, or does differently on each system: the Unix side.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, FromRawFd};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;
use std::ptr;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_getfl, fsync};
use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous, munmap};

/// `S_ISVTX`. In a folder with this bit, such as `/tmp`, users cannot replace each other's files.
const STICKY: u32 = 0o1000;
const GROUP_BITS: u32 = 0o070;
const ROOT: u32 = 0;
/// The pause between attempts on a file that cannot be polled. It is too short for a person to
/// notice, and long enough to leave the CPU idle.
const RETRY_PAUSE: Duration = Duration::from_millis(10);

/// For a path that may be a serial port. If that became the controlling terminal, as it would under
/// systemd, unplugging it would kill the process without a word.
pub fn open_options() -> OpenOptions {
    let mut options = File::options();
    options.custom_flags(libc::O_NOCTTY);
    options
}

pub fn standard_input() -> io::Result<File> {
    io::stdin().as_fd().try_clone_to_owned().map(File::from)
}

pub fn standard_output() -> io::Result<impl Write + Send> {
    Ok(blocking(io::stdout().as_fd().try_clone_to_owned()?.into()))
}

/// Makes the reads and writes of a pipe, terminal or socket always block. Its descriptor is shared
/// with other programs, and one of them may have made it non-blocking.
pub fn blocking(file: File) -> impl Read + Write + Send {
    Blocking(file)
}

struct Blocking(File);

impl Blocking {
    fn retry(
        &self,
        wanted: PollFlags,
        mut attempt: impl FnMut(&File) -> io::Result<usize>,
    ) -> io::Result<usize> {
        loop {
            match attempt(&self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                outcome => return outcome,
            }
            if !becomes_ready(&self.0, wanted, None) {
                std::thread::sleep(RETRY_PAUSE);
            }
        }
    }
}

impl Read for Blocking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(PollFlags::IN, |mut file| file.read(buffer))
    }
}

impl Write for Blocking {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(PollFlags::OUT, |mut file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether a read is known to return within `timeout`.
pub fn is_readable(file: &File, timeout: Duration) -> bool {
    becomes_ready(file, PollFlags::IN, timeout.try_into().ok())
}

/// False if `timeout` passes first, or if the file cannot be polled: macOS answers `POLLNVAL` for a
/// terminal.
fn becomes_ready(file: &File, wanted: PollFlags, timeout: Option<Timespec>) -> bool {
    let mut polled = [PollFd::new(file, wanted)];
    poll(&mut polled, timeout.as_ref()) == Ok(1) && !polled[0].revents().contains(PollFlags::NVAL)
}

/// A duplicate of descriptor N, if the canonical `folder` and `name` spell `/dev/fd/N`.
///
/// On Linux, opening that path would give a separate file offset, and the shell's next write would
/// overwrite ours.
pub fn own_descriptor(folder: &Path, name: &str) -> Option<io::Result<File>> {
    let lists_our_descriptors = folder == Path::new("/dev/fd")
        || fs::canonicalize("/proc/self/fd").is_ok_and(|ours| ours == folder);
    let number: libc::c_int = name.parse().ok().filter(|_| lists_our_descriptors)?;
    // SAFETY: the call touches no memory and leaves the original descriptor as it is. It fails with
    // EBADF if that is not open, so any number will do, whatever other threads open or close.
    Some(match unsafe { libc::fcntl(number, libc::F_DUPFD_CLOEXEC, 0) } {
        -1 => Err(io::Error::last_os_error()),
        // SAFETY: the duplicate is open and new, so nothing else owns it.
        duplicate => Ok(unsafe { File::from_raw_fd(duplicate) }),
    })
}

/// Whether the file has a size, and can be read at any offset.
pub fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Whether every write goes to the file's end, as after the shell's `>>`.
pub fn appends(file: &File) -> bool {
    fcntl_getfl(file).is_ok_and(|flags| flags.contains(OFlags::APPEND))
}

/// Whether the file is known to have no second hard link.
pub fn has_one_name(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.nlink() == 1)
}

/// Whether `len` more bytes fit under `ulimit -v`. It asks the kernel, because the allocator could
/// answer from memory that it already holds.
pub fn has_address_space(len: usize) -> bool {
    // SAFETY: the mapping is new, lies where the system chooses, and is never used.
    unsafe {
        mmap_anonymous(ptr::null_mut(), len, ProtFlags::empty(), MapFlags::PRIVATE)
            .is_ok_and(|start| munmap(start, len).is_ok())
    }
}

fn may_replace(user: u32, file_owner: u32, folder_owner: u32, folder_mode: u32) -> bool {
    folder_mode & STICKY == 0 || [ROOT, file_owner, folder_owner].contains(&user)
}

/// A new file for [`copy_access`], which nobody else can open before then.
pub fn create_private(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o600).open(path)
}

/// Gives `new` the permissions and ACL of `old`, and as far as allowed its owner and group.
/// Fails if their `folder` is sticky, and so will refuse to let `new` be renamed over `old`.
pub fn copy_access(old: &File, new: &File, folder: &Path) -> io::Result<()> {
    let (metadata, folder) = (old.metadata()?, fs::metadata(folder)?);
    let (owner, group, mut mode) = (metadata.uid(), metadata.gid(), metadata.mode());
    // This process has just created `new`, so its owner is the current user.
    if !may_replace(new.metadata()?.uid(), owner, folder.uid(), folder.mode()) {
        let cause = "it is another user's file in a sticky folder, so it cannot be replaced";
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    }
    // Only root may give a file away.
    let _ = fchown(new, Some(owner), Some(group)).or_else(|_| fchown(new, None, Some(group)));
    if new.metadata()?.gid() != group {
        // The new group must get no more than its members had as others.
        mode &= !GROUP_BITS | mode << 3;
    }
    copy_acl(old, new)?;
    new.set_permissions(Permissions::from_mode(mode))
}

/// Also removes an ACL that `new` has inherited from its folder.
#[cfg(any(target_os = "linux", target_os = "android"))]
fn copy_acl(old: &File, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
    use rustix::io::Errno;

    const NAME: &str = "system.posix_acl_access";
    /// `XATTR_SIZE_MAX`.
    const MAX_LEN: usize = 1 << 16;

    let mut acl = vec![0; MAX_LEN];
    match fgetxattr(old, NAME, &mut acl[..]) {
        Ok(len) => Ok(fsetxattr(new, NAME, &acl[..len], XattrFlags::empty())?),
        Err(Errno::NODATA) => match fremovexattr(new, NAME) {
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
            removed => Ok(removed?),
        },
        Err(Errno::NOTSUP) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

#[cfg(target_os = "macos")]
fn copy_acl(old: &File, new: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    let (old, new) = (old.as_raw_fd(), new.as_raw_fd());
    // SAFETY: both descriptors are open, and the state may be null.
    match unsafe { libc::fcopyfile(old, new, ptr::null_mut(), libc::COPYFILE_ACL) } {
        0 => Ok(()),
        _ => Some(io::Error::last_os_error())
            .filter(|error| error.raw_os_error() != Some(libc::ENOTSUP))
            .map_or(Ok(()), Err),
    }
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "macos")))]
fn copy_acl(_: &File, _: &File) -> io::Result<()> {
    Ok(())
}

/// Flushes the file to its storage, in the strongest way that the file system supports.
pub fn sync_file(file: &File) -> io::Result<()> {
    // On macOS `sync_all` is F_FULLFSYNC, which SMB and NFS shares may lack.
    first_supported([&|| file.sync_all(), &|| Ok(fsync(file)?)])
}

/// The outcome of the first call that the file system supports. If it supports none, that is no error.
fn first_supported(calls: [&dyn Fn() -> io::Result<()>; 2]) -> io::Result<()> {
    let unsupported = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOSYS, libc::ENOTTY, libc::EINVAL];
    let is_supported = |outcome: &io::Result<()>| {
        let code = outcome.as_ref().err().and_then(io::Error::raw_os_error);
        code.is_none_or(|code| !unsupported.contains(&code))
    };
    calls.into_iter().map(|call| call()).find(is_supported).unwrap_or(Ok(()))
}

/// Runs `work` with this thread's signals blocked. One that arrives meanwhile, such as Ctrl-C, takes
/// effect afterwards, provided that the process has no other thread to receive it.
pub fn with_signals_deferred<T>(work: impl FnOnce() -> T) -> T {
    let (mut all, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: both pointers are valid, and `sigfillset` initialises `all` before it is read.
    let is_blocked = unsafe {
        libc::sigfillset(all.as_mut_ptr()) == 0
            && libc::pthread_sigmask(libc::SIG_BLOCK, all.as_ptr(), before.as_mut_ptr()) == 0
    };
    let outcome = work();
    if is_blocked {
        // SAFETY: the successful call above has initialised `before`.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), ptr::null_mut()) };
    }
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Linux gives `POLLNVAL` for an `O_PATH` descriptor, as macOS does for a terminal.
    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_cannot_be_polled_is_not_ready() {
        let is_ready = |flags| {
            let file = File::options().read(true).custom_flags(flags).open("/dev/null").unwrap();
            is_readable(&file, Duration::ZERO)
        };
        assert!(is_ready(0));
        assert!(!is_ready(libc::O_PATH));
    }

    #[test]
    fn only_a_flush_that_is_supported_can_fail() {
        let failure = |code| Err(io::Error::from_raw_os_error(code));
        let outcome = |full, plain| {
            first_supported([&|| failure(full), &|| failure(plain)]).map_err(|e| e.raw_os_error())
        };
        assert_eq!(outcome(libc::ENOTSUP, libc::EINVAL), Ok(()));
        assert_eq!(outcome(libc::ENOTSUP, libc::ENOSPC), Err(Some(libc::ENOSPC)));
        assert_eq!(outcome(libc::EIO, libc::ENOTSUP), Err(Some(libc::EIO)));

        let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
        assert!(pipe.sync_all().is_err());
        sync_file(&pipe).unwrap();
    }

    #[test]
    fn a_sticky_folder_protects_other_users_files() {
        let (file_owner, folder_owner, stranger) = (1000, 1001, 1002);
        let allowed = |mode| {
            [ROOT, file_owner, folder_owner, stranger]
                .map(|user| may_replace(user, file_owner, folder_owner, mode))
        };
        assert_eq!(allowed(0o1777), [true, true, true, false]);
        assert_eq!(allowed(0o777), [true; 4]);
    }
}
