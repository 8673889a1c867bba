//! The one way to write a file: whole or not at all, and never over a read-only one.

use super::portable::must_suit_windows;
use crate::failure::{Failure, Fallible};
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::{NamedTempFile, PathPersistError, TempPath};

/// The bound on the number that is added to a taken name.
const HIGHEST_NUMBER: u32 = 10_000;
/// The waits between tries of a locked rename, which come to about two seconds.
const PAUSES_MS: [u64; 8] = [10, 20, 40, 80, 160, 320, 640, 640];
/// `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`, for which Rust has no `ErrorKind`.
const WINDOWS_LOCKS: [i32; 2] = [32, 33];

/// What a path leads to.
pub(super) enum Target {
    /// A device or a pipe, which is written to and not replaced.
    Stream,
    /// A file or the place for one, with links followed so that they stay links.
    File(PathBuf),
}

impl Target {
    /// Fails for a folder, a read-only file and a broken link.
    fn of(path: &Path) -> io::Result<Self> {
        let metadata = match path.metadata() {
            Ok(metadata) => metadata,
            Err(_) if path.is_symlink() => return Err(io::Error::other("it is a link that leads nowhere")),
            Err(_) => return Ok(Self::File(std::path::absolute(path)?)),
        };
        if metadata.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        if !metadata.is_file() {
            return Ok(Self::Stream);
        }
        // A rename needs only the folder's permission, so it would replace a read-only file.
        if metadata.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }

        if !path.is_symlink() {
            return Ok(Self::File(std::path::absolute(path)?));
        }
        // `/dev/stdout` may lead to a file that no longer has a name.
        Ok(path.canonicalize().map_or(Self::Stream, Self::File))
    }
}

/// Fails now where a write would fail later, which is better than after an hour's work.
pub(super) fn must_be_writable(path: &Path) -> Fallible<Target> {
    must_suit_windows(path)?;
    let target = Target::of(path).map_err(|error| cannot_write(path, &error))?;
    if let Target::File(file) = &target {
        temporary_beside(file).map_err(|error| cannot_write(path, &error))?;
    }
    Ok(target)
}

/// Like [`must_be_writable`], and it also fails if anything has that name already.
pub(crate) fn must_be_new(path: &Path) -> Fallible {
    if path.symlink_metadata().is_ok() {
        let message = format!("{} already exists, and is never overwritten", path.display());
        return Err(Failure::usage(
            message,
            "give another name; `--load` goes on with a saved game",
        ));
    }
    must_be_writable(path).map(drop)
}

/// Writes a file in place of any that is there, so the caller must know that the old one may go. A reader never sees
/// half of the new file, and a failure leaves the old one as it was.
pub(crate) fn replace(path: &Path, content: impl AsRef<[u8]>) -> Fallible {
    let content = content.as_ref();
    let written = Target::of(path).and_then(|target| match target {
        Target::Stream => std::fs::write(path, content),
        Target::File(file) => put(&file, content, |temporary| temporary.persist(&file)),
    });
    written.map_err(|error| cannot_write(path, &error))
}

/// Writes a new file, and fails if anything has that name already.
pub(crate) fn create(path: &Path, text: &str) -> Fallible {
    must_suit_windows(path)?;
    if create_if_free(path, text)? {
        return Ok(());
    }
    Err(Failure::usage(
        format!("{} is there already", path.display()),
        "choose another name, or move that file",
    ))
}

/// Deletes a file that is no longer needed, unless it is read-only. A file that stays does no harm.
pub(crate) fn remove(path: &Path) {
    if path.metadata().is_ok_and(|metadata| !metadata.permissions().readonly()) {
        let _ = std::fs::remove_file(path);
    }
}

/// Writes a new file as `name.ext`, or else `name-2.ext`, and so on. Returns the path that was free.
pub(crate) fn create_numbered(wanted: &Path, text: &str) -> Fallible<PathBuf> {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let extension = wanted
        .extension()
        .map(|found| format!(".{}", found.to_string_lossy()))
        .unwrap_or_default();
    let numbered = (2..HIGHEST_NUMBER).map(|number| wanted.with_file_name(format!("{stem}-{number}{extension}")));

    for path in [wanted.to_owned()].into_iter().chain(numbered) {
        if create_if_free(&path, text)? {
            return Ok(path);
        }
    }
    Err(Failure::usage(
        format!("every name like {} is taken", wanted.display()),
        "",
    ))
}

/// Makes a folder that is not there yet.
pub(crate) fn create_folder(path: &Path) -> Fallible {
    must_be_new(path)?;
    std::fs::create_dir(path).map_err(|error| cannot_write(path, &error))
}

/// Writes a new file. Returns `false` if the name is taken.
fn create_if_free(path: &Path, text: &str) -> Fallible<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    match put(path, text.as_bytes(), |temporary| temporary.persist_noclobber(path)) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(cannot_write(path, &error)),
    }
}

/// Fills a temporary file, and has `rename` move it to `path`. After a failure it is deleted as it is dropped.
fn put(path: &Path, content: &[u8], rename: impl FnMut(TempPath) -> Result<(), PathPersistError>) -> io::Result<()> {
    let (mut file, temporary) = temporary_beside(path)?.into_parts();
    if let Ok(old) = path.metadata() {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(old.permissions());
    }
    file.write_all(content)?;
    file.sync_all()?;
    drop(file);

    rename_with_retries(temporary, rename)
}

/// Makes a temporary file in the same folder as `path`, since a rename cannot cross file systems.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = std::path::absolute(path)?.with_file_name("");
    // Made by hand, because a temporary file's usual permissions would keep other users from reading it.
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// On Windows a virus scanner, an indexer or a syncing service holds a file for a moment after it changes.
fn rename_with_retries(
    mut temporary: TempPath,
    mut rename: impl FnMut(TempPath) -> Result<(), PathPersistError>,
) -> io::Result<()> {
    for pause in PAUSES_MS {
        match rename(temporary) {
            Err(failed) if may_be_locked(&failed.error) => temporary = failed.path,
            result => return result.map_err(|failed| failed.error),
        }
        std::thread::sleep(Duration::from_millis(pause));
    }
    rename(temporary).map_err(|failed| failed.error)
}

/// Whether an error may come from a passing lock. On other systems, a lock on a Windows share shows as one of two kinds
/// of error.
fn may_be_locked(error: &io::Error) -> bool {
    let is_windows_lock = cfg!(windows) && error.raw_os_error().is_some_and(|code| WINDOWS_LOCKS.contains(&code));
    is_windows_lock || matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::file("write", path, error)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces "old" with "new" through a rename that fails at first. Gives whether that worked, the number of
    /// tries, and the text of every file in the folder.
    fn replace_despite(failures: usize, kind: ErrorKind) -> (bool, usize, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        std::fs::write(&path, "old").unwrap();

        let mut tries = 0;
        let result = put(&path, b"new", |temporary| {
            tries += 1;
            if tries <= failures {
                return Err(PathPersistError {
                    error: kind.into(),
                    path: temporary,
                });
            }
            temporary.persist(&path)
        });

        let files = folder.path().read_dir().unwrap();
        (
            result.is_ok(),
            tries,
            files
                .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
                .collect(),
        )
    }

    #[test]
    fn a_locked_rename_is_tried_again() {
        assert_eq!(
            replace_despite(3, ErrorKind::PermissionDenied),
            (true, 4, vec!["new".to_owned()])
        );
    }

    #[test]
    fn a_lock_that_stays_leaves_only_the_old_file() {
        assert_eq!(
            replace_despite(usize::MAX, ErrorKind::PermissionDenied),
            (false, 9, vec!["old".to_owned()])
        );
    }

    #[test]
    fn another_failure_is_not_tried_again() {
        assert_eq!(
            replace_despite(1, ErrorKind::StorageFull),
            (false, 1, vec!["old".to_owned()])
        );
    }
}
