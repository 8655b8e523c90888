//! The font files that a user names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::format::Diagnostic;
use crate::view::page::Font;

const MAX_BYTES: u64 = 128 << 20;

pub fn read(path: &Path) -> Result<Font, Diagnostic> {
    let unusable =
        |why: String| Diagnostic::new(format!("cannot use the font {}: {why}", path.display()));
    let mut data = Vec::new();
    let whole = File::open(path).and_then(|file| {
        let is_small = file.metadata()?.len() <= MAX_BYTES;
        Ok(is_small && file.take(MAX_BYTES + 1).read_to_end(&mut data)? as u64 <= MAX_BYTES)
    });
    let advice = "name a .ttf, .otf or .ttc file by its path";
    if !whole.map_err(|error| unusable(error.to_string()).help(advice))? {
        return Err(unusable(format!("it is over the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Font::from_file(data).map_err(|why| unusable(why).help(advice))
}
