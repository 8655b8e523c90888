//! Puzzles on their way to another player, and back.

use serde::Serialize;

use crate::engine::{About, Failure};
use crate::format::{Head, Section, after_head, link};
use crate::loader::Loader;

const MAX_PUZZLES: usize = 1000;
/// Each puzzle of a set is handed over with the genres before it, which a link holds only once.
const MAX_BYTES: usize = 64 << 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Parcel {
    /// From the `#` on, unless the puzzles are too large for one.
    link: Option<String>,
    puzzles: Vec<SharedPuzzle>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SharedPuzzle {
    /// What its game is stored under, so that the same link goes on with the same game.
    id: String,
    kind: String,
    title: Option<String>,
    text: String,
}

/// Every puzzle of a text, with no solution and no moves.
pub fn share(text: &str) -> Result<Parcel, Failure> {
    let texts = Loader::of_pz(text).take(MAX_PUZZLES + 1).map(|found| found.read()?.shared_text());
    let texts = texts.collect::<Result<Vec<_>, _>>()?;
    let sections = link::sections(texts.join("\n").as_bytes())?;
    Ok(Parcel { link: link::pack(&texts.join("\n")).ok(), puzzles: listed(&sections)? })
}

/// No rules are run, so this is quick whatever the link holds.
pub fn unpack(address: &str) -> Result<Vec<SharedPuzzle>, Failure> {
    listed(&link::unpack(address)?)
}

fn listed(sections: &[String]) -> Result<Vec<SharedPuzzle>, Failure> {
    let (mut genres, mut puzzles, mut bytes) = (Vec::new(), Vec::new(), 0);
    let mut was_genre = false;
    for text in sections.iter().map(|text| text.trim()) {
        if matches!(after_head(text), Some((Head::Genre, _))) {
            // The genres of one puzzle come together, and serve until others come.
            genres.truncate(if was_genre { genres.len() } else { 0 });
            genres.push(text);
            was_genre = true;
            continue;
        }
        was_genre = false;
        let section = Section::from_text("<link>", text)?;
        let text = [&genres[..], &[text]].concat().join("\n\n") + "\n";
        bytes += text.len();
        if puzzles.len() == MAX_PUZZLES || bytes > MAX_BYTES {
            return Err(Failure::no("there are too many puzzles here for one set"));
        }
        puzzles.push(SharedPuzzle {
            id: format!("shared-{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes())),
            kind: section.subject().to_string().to_ascii_lowercase(),
            title: About::read(&section)?.title,
            text,
        });
    }
    if puzzles.is_empty() { Err(Failure::no("this link holds no puzzle")) } else { Ok(puzzles) }
}
