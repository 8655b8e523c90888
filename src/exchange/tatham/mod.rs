//! The game IDs of Simon Tatham's Puzzles: `PARAMETERS:DESCRIPTION`, with sizes width first.

mod fifteen;
mod genres;
mod id;
mod keen;
mod mines;
mod pattern;
mod pencil;
mod runs;
pub mod save;
mod solo;
mod towers;
mod unequal;
mod unruly;
mod walls;

pub use id::is_id;

use super::Format;
use super::draft::Translation;
use super::written::{Lacking, Written};
use crate::format::{Diagnostic, Text, listed};
use id::Id;

struct Game {
    format: Format,
    /// Whether a damaged ID was meant for this game, if for none before it in [`games`].
    resembles: fn(&Id) -> bool,
    read: fn(&Id) -> Result<Translation, Diagnostic>,
    write: fn(&mut Written) -> Result<String, Lacking>,
}

const GAMES: [Game; 8] = [
    mines::GAME,
    fifteen::GAME,
    unequal::GAME,
    towers::GAME,
    pattern::GAME,
    unruly::GAME,
    keen::GAME,
    solo::GAME,
];

fn games() -> impl Iterator<Item = &'static Game> {
    pencil::GAMES.iter().chain(&GAMES)
}

fn game(format: Format) -> Option<&'static Game> {
    games().find(|game| game.format == format)
}

/// A spreadsheet cuts an ID into columns at its commas, and joins them again in its own way.
pub fn read(line: Text<'_>, from: Option<Format>) -> Result<Translation, Diagnostic> {
    let line = line.trim();
    read_id(line, from).or_else(|diagnostic| {
        let columns = line.as_str().split([',', ';', '\t']).map(|it| it.trim_matches([' ', '"']));
        let id = Vec::from_iter(columns).join(",");
        let read = |id: &str| read_id(line.translated(id.to_string()).whole(), from);
        let unpadded = read(id.trim_end_matches(','));
        unpadded.or_else(|_| if id == line.as_str() { Err(diagnostic) } else { read(&id) })
    })
}

/// An ID does not name its game, but hardly any is valid in two.
fn read_id(line: Text<'_>, from: Option<Format>) -> Result<Translation, Diagnostic> {
    if let Some((name, unescaped)) = id::in_link(line.as_str()) {
        return read_named(line.part(name), line.translated(unescaped).whole(), from);
    }
    let id = Id::read(line, from.is_some())?;
    if let Some(game) = from.and_then(game) {
        return (game.read)(&id);
    }
    let (mut readings, mut likeliest_fault) = (Vec::new(), None);
    for game in games() {
        match (game.read)(&id) {
            Ok(translation) => readings.push((game.format, translation)),
            Err(diagnostic) if likeliest_fault.is_none() && (game.resembles)(&id) => {
                let doubt = format!("it was read as `{}`; --from names another game", game.format);
                likeliest_fault = Some(if diagnostic.advice().is_some() {
                    diagnostic
                } else {
                    diagnostic.help(doubt)
                });
            }
            Err(_) => {}
        }
    }
    // The pencil games' codes are so loose that an ID of another game could fit one by chance.
    let is_strict = |format: &Format| GAMES.iter().any(|game| game.format == *format);
    if readings.iter().any(|(format, _)| is_strict(format)) {
        readings.retain(|(format, _)| is_strict(format));
    }
    if readings.len() > 1 {
        let games = listed(readings.iter().map(|(format, _)| format!("`{format}`")), "or");
        return Err(line
            .diagnostic(format!("this could be {games}"))
            .help("say which with --from"));
    }
    let unknown = || line.diagnostic("this is no ID of a game that the engine plays");
    readings.pop().map(|(_, it)| it).ok_or_else(|| likeliest_fault.unwrap_or_else(unknown))
}

/// `name` is as a link or a saved game spells it.
fn read_named(
    name: Text<'_>,
    id: Text<'_>,
    from: Option<Format>,
) -> Result<Translation, Diagnostic> {
    let wanted = format!("tatham-{}", name.as_str().to_ascii_lowercase().replace(' ', ""));
    let named =
        games().find(|game| game.format.to_string() == wanted.replace("rectangles", "rect"));
    let named =
        named.ok_or_else(|| name.diagnostic(format!("the engine does not play `{name}`")))?;
    read_id(id.trim(), from.or(Some(named.format)))
}

pub fn write(written: &mut Written, to: Format) -> Result<String, Lacking> {
    let game = game(to).ok_or_else(|| Lacking::room("a game ID"))?;
    Ok((game.write)(written)? + "\n")
}
