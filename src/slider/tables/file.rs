//! A table on disk: its bits, then a trailer of version and checksum.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::pattern::Pattern;
use crate::slider::machine::{self, Memory};
use crate::work::Replacement;

/// Change this whenever the numbering of positions changes.
const VERSION: &[u8; 8] = b"slider/1";
const TRAILER_BYTES: usize = 16;
const EXTENSION: &str = "table";
/// The extensions of half-written tables, from this version and from the first.
const UNFINISHED: [&str; 2] = ["tmp", "unfinished"];

pub fn exists(folder: &Path, pattern: Pattern) -> bool {
    path(folder, pattern).is_file()
}

fn path(folder: &Path, pattern: Pattern) -> PathBuf {
    folder.join(format!("{pattern}.{EXTENSION}"))
}

/// The checksum covers the pattern too, so a table under the wrong name fails it.
fn trailer(pattern: Pattern, bits: &[u8]) -> Vec<u8> {
    let name = xxh3_64_with_seed(pattern.to_string().as_bytes(), 0);
    [*VERSION, xxh3_64_with_seed(bits, name).to_le_bytes()].concat()
}

/// A table of so many bytes, unless it is missing, short, old or damaged.
pub fn read(folder: &Path, pattern: Pattern, bytes: usize) -> Option<Memory> {
    let path = path(folder, pattern);
    // Asking first also keeps from opening a pipe, which would wait for ever.
    if fs::metadata(&path).ok()?.len() != (bytes + TRAILER_BYTES) as u64 {
        return None;
    }
    let table = machine::map(&File::open(path).ok()?).ok()?;
    let (bits, found) = table.split_at_checked(bytes)?;
    (found == trailer(pattern, bits)).then_some(table)
}

/// No reader ever sees half a table, since the file is replaced whole.
pub fn write(folder: &Path, pattern: Pattern, bits: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let path = path(folder, pattern);
    // A pipe of that name would be written to, and wait for ever.
    if path.symlink_metadata().is_ok_and(|old| !old.is_file()) {
        fs::remove_file(&path)?;
    }
    let mut file = Replacement::new(&path)?;
    file.write_all(bits)?;
    file.write_all(&trailer(pattern, bits))?;
    file.commit()
}

/// A file of ours in the cache.
pub struct Stored {
    pub path: PathBuf,
    pub bytes: u64,
}

/// The tables in a folder, and any that a killed process left unfinished, by name.
pub fn list(folder: &Path) -> io::Result<Vec<Stored>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut stored = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let ours = path
            .extension()
            .is_some_and(|it| it == EXTENSION || UNFINISHED.iter().any(|&end| it == end));
        if let Some(file) = path.metadata().ok().filter(|file| ours && file.is_file()) {
            stored.push(Stored { path, bytes: file.len() });
        }
    }
    stored.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(stored)
}
