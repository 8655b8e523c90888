use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The temporary files in use, since a signal ends the program without dropping them.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

/// New contents for a file, which stays whole until [`Replacement::commit`] renames them over it.
pub struct Replacement {
    file: BufWriter<File>,
    /// None for a device or a pipe, which must be written in place.
    rename: Option<(TempPath, PathBuf, Listed)>,
}

impl Replacement {
    pub fn new(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { file: BufWriter::new(File::create(path)?), rename: None });
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // Through a link, it is the file behind it that gets replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let mut list = unfinished();
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".engine-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        list.push(temporary.to_path_buf());
        drop(list);
        let listed = Listed(temporary.to_path_buf());
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), rename: Some((temporary, target, listed)) })
    }

    /// Removes every temporary file, for a program that is about to be ended by a signal.
    pub fn abandon_all() {
        let mut list = unfinished();
        for path in list.drain(..) {
            let _ = fs::remove_file(path);
        }
        // The list stays locked, so that no other thread makes a file in the time that is left.
        std::mem::forget(list);
    }

    /// Replaces the file at `path` with `contents`.
    pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
        let mut replacement = Self::new(path)?;
        replacement.write_all(contents)?;
        replacement.commit()
    }

    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        if let Some((temporary, target, _listed)) = self.rename {
            file.sync_data()?;
            drop(file);
            temporary.persist(target)?;
        }
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
