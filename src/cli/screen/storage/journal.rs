//! A file with one JSON record a line. Records are only added, so two games at once lose none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Journal(pub(super) PathBuf);

impl Journal {
    /// What cannot be read is passed over.
    pub fn read<T: DeserializeOwned>(&self) -> Vec<T> {
        let text = fs::read(&self.0).unwrap_or_default();
        // A record may follow a torn one on the same line, so each `{` is tried.
        let starts = (0..text.len()).filter(|&at| text[at] == b'{');
        let records = starts.filter_map(|at| {
            let line = text[at..].split(|&byte| byte == b'\n').next()?;
            serde_json::Deserializer::from_slice(line).into_iter().next()?.ok()
        });
        records.collect()
    }

    pub fn add(&self, record: &impl Serialize) -> io::Result<()> {
        self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
        let is_torn = fs::read(&self.0).is_ok_and(|old| old.last().is_some_and(|&it| it != b'\n'));
        let line =
            format!("{}{}\n", if is_torn { "\n" } else { "" }, serde_json::to_string(record)?);
        File::options().append(true).create(true).open(&self.0)?.write_all(line.as_bytes())
    }
}
