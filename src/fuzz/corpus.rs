//! The valid inputs that mutation starts from.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::engine::Puzzle;
use crate::exchange::{Format, export};
use crate::loader::{Loader, Reading};

pub struct Sample {
    pub bytes: Vec<u8>,
    pub from: Option<Format>,
}

const PASTED: [&str; 5] = [
    "1 2 3\n4 5 6\n7 0 8\n",
    "5,1,3,4,2,0,7,8,9,6,10,12,13,14,11,15\n",
    "..*.\n....\n*.*.\n",
    "1,,,4\r\n,,1,\r\n,1,,\r\n4,,,1\r\n",
    "1 . | . 4\n. . | 1 .\n----+----\n. 1 | . .\n4 . | . 1\n",
];

/// The samples of each format, with `.pz` first: the project's own files, and their exports.
pub fn collect() -> Vec<Vec<Sample>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files: Vec<PathBuf> =
        ["boards", "tests/frozen", "tests/frozen-pencil", "tests/frozen-moves"]
            .iter()
            .flat_map(|folder| pz_files(&root.join(folder)))
            .collect();
    let puzzles: Vec<Puzzle> = files
        .iter()
        .flat_map(|file| Loader::open(file, Reading::default()))
        .filter(|found| found.book().is_none())
        .map(|found| found.read().unwrap())
        .collect();

    let own = |file| Sample { bytes: fs::read(file).unwrap(), from: Some(Format::Pz) };
    let pasted = |text: &str| Sample { bytes: text.into(), from: None };
    let books = ["boards/books", "tests/frozen-books"].map(|folder| pz_files(&root.join(folder)));
    let books = Vec::from_iter(books.into_iter().flatten());
    let mut corpus = vec![files.iter().map(own).collect(), PASTED.map(pasted).into()];
    corpus.push(books.iter().map(own).collect());
    for &format in Format::value_variants() {
        let exports = puzzles.iter().filter_map(|puzzle| export(puzzle, format).ok());
        let samples: Vec<_> =
            exports.map(|it| Sample { bytes: it.bytes, from: Some(format) }).collect();
        assert!(!samples.is_empty(), "no board can be written as {format:?}");
        corpus.push(samples);
    }
    corpus
}

fn pz_files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return Vec::from_iter(path.extension().is_some_and(|it| it == "pz").then(|| path.into()));
    };
    let mut files: Vec<_> = entries.flat_map(|entry| pz_files(&entry.unwrap().path())).collect();
    files.sort();
    files
}
