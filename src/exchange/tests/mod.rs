mod drawing;
mod fpuzzles;
mod known;
mod layouts;
mod pasted;
mod pencil;
mod picture;
mod round_trip;

use std::io::Cursor;

use super::Format;
use crate::engine::Puzzle;
use crate::format::Diagnostic;
use crate::loader::{Loader, Reading};

fn load(bytes: impl AsRef<[u8]>, from: Option<Format>) -> Vec<Result<Puzzle, Diagnostic>> {
    let reader = Box::new(Cursor::new(bytes.as_ref().to_vec()));
    let loader = Loader::new("test", reader, Reading { from, ..Reading::default() });
    loader.map(|found| found.read()).collect()
}

#[track_caller]
fn load_one(bytes: impl AsRef<[u8]>, from: Option<Format>) -> Puzzle {
    let shown = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    match &load(bytes, from)[..] {
        [Ok(puzzle)] => puzzle.clone(),
        all => {
            let faults: Vec<_> = all.iter().filter_map(|it| it.as_ref().err()).collect();
            panic!("{} puzzles and faults in\n{shown}\n{faults:?}", all.len())
        }
    }
}

/// The clean `.pz` text of the one puzzle in `text`.
#[track_caller]
fn clean(text: impl AsRef<[u8]>) -> String {
    load_one(text, None).file_text().unwrap()
}

/// For each puzzle its kind and size, or the line and the message of its fault.
fn outline(text: impl AsRef<[u8]>, from: Option<Format>) -> Vec<String> {
    let describe = |loaded: Result<Puzzle, Diagnostic>| match loaded {
        Ok(puzzle) => format!("{} {}", puzzle.board().kind(), puzzle.board().size()),
        Err(diagnostic) => {
            format!("{}: {}", diagnostic.location().map_or(0, |at| at.1), diagnostic.message())
        }
    };
    load(text, from).into_iter().map(describe).collect()
}
