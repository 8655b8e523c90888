//! His saved games: lines of `KEY:LENGTH:VALUE`, which hold the game's name, its ID and its moves.

use crate::exchange::draft::{Translation, split};
use crate::exchange::feed::{Feed, Stretch};
use crate::format::{Diagnostic, Line, Text};

fn field(line: &str) -> Option<(&str, &str)> {
    let (key, rest) = line.split_once(':')?;
    let (key, (length, value)) = (key.trim(), rest.split_once(':')?);
    let is_key = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_uppercase());
    (is_key && length.trim().parse::<usize>().is_ok()).then_some((key, value.trim()))
}

pub fn is_header(line: &str) -> bool {
    field(line).is_some_and(|(key, _)| key == "SAVEFILE")
}

pub fn gather(first: Line, feed: &mut Feed) -> Stretch {
    let belongs = |line: &str| line.trim().is_empty() || field(line).is_some() && !is_header(line);
    Stretch::new(first).extended(feed, belongs)
}

/// The puzzle as it was dealt.
pub fn read(text: Text<'_>) -> Result<Translation, Diagnostic> {
    let value = |wanted: &str| {
        let mut fields = split(text, '\n').filter_map(|line| field(line.as_str()));
        let found = fields.find(|&(key, _)| key == wanted).map(|(_, value)| text.part(value));
        found.ok_or_else(|| text.diagnostic(format!("this saved game has no `{wanted}` line")))
    };
    // `PARAMS` is for the next game to be dealt, and may differ.
    let parameters = value("CPARAMS").or_else(|_| value("PARAMS"))?;
    let id = format!("{}:{}", parameters.as_str(), value("DESC")?.as_str());
    let mut translation = super::read_named(value("GAME")?, text.translated(id).whole(), None)?;
    if value("MOVE").is_ok() {
        translation.puzzle += "note \"the puzzle of a saved game, without its moves\"\n";
    }
    Ok(translation)
}
