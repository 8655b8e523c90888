//! The addresses of puzz.link and the other sites that run pzpr.js:
//! `https://puzz.link/p?GENRE/FLAGS/WIDTH/HEIGHT/BODY`. The puzzle is in the address, so nothing is
//! ever fetched.
//!
//! A genre is a list of [`parts`], and each part spells its clues in one of a few [`codes`].

mod codes;
mod genres;
mod parts;

use super::code::Cursor;
use super::draft::{Translation, cut, split, stated_size};
use super::fpuzzles;
use super::nonogram::LONGEST_SIDE;
use super::written::{Lacking, Written};
use crate::format::{Diagnostic, Text, Writer, nearest};
use genres::{GENRES, Genre};
use parts::Reading;

/// What stands around an address in prose, in a table or in Markdown.
const DELIMITERS: [char; 12] = [' ', '\t', ',', ';', '"', '\'', '<', '>', '(', ')', '|', '`'];
const EXAMPLE: &str = "an address looks like `https://puzz.link/p?slither/2/2/dg`";

fn is_address(word: &str) -> bool {
    let page = word.split('?').next().unwrap_or_default();
    let is_player = word.contains('?') && (page.ends_with("/p") || page.ends_with("/p.html"));
    is_player && (word.contains("//") || page.contains('.')) || fpuzzles::is_link(word)
}

pub fn holds_address(line: &str) -> bool {
    line.contains(['?', '/', 'z']) && line.split(DELIMITERS).any(is_address)
}

/// A link of f-puzzles is passed on. Whatever else the line says becomes a note.
pub fn read(line: Text<'_>) -> Result<Translation, Diagnostic> {
    let words = line.as_str().split(DELIMITERS).filter(|word| !word.is_empty());
    let (addresses, remarks): (Vec<_>, Vec<_>) = words.partition(|word| is_address(word));
    let mut out = match addresses[..] {
        [] => return Err(line.trim().expected("a puzz.link address").help(EXAMPLE)),
        [link] if fpuzzles::is_link(link) => return fpuzzles::read(line.part(link), &remarks),
        [address] => read_address(line.part(address))?,
        [_, second, ..] => {
            let diagnostic = line.part(second).diagnostic("this line holds a second address");
            return Err(diagnostic.help("write one a line"));
        }
    };
    if !remarks.is_empty() {
        out.quoted("note", &remarks.join(" "));
    }
    Ok(out.into())
}

fn read_address(address: Text<'_>) -> Result<Writer, Diagnostic> {
    // Settings such as `type=editor` may come before the puzzle, and trackers after it.
    let query = cut(cut(address, '#').0, '?').1.unwrap_or(address);
    let is_setting = |it: &Text| it.as_str().split('/').next().is_some_and(|it| it.contains('='));
    let puzzle = split(query, '&').find(|it| !is_setting(it)).unwrap_or(query);
    let mut fields = split(puzzle, '/').peekable();
    let genre = find_genre(fields.next().unwrap_or(puzzle))?;
    let is_flags = |it: &Text| it.as_str().starts_with(|c: char| c.is_ascii_alphabetic());
    while let Some(flags) = fields.next_if(is_flags) {
        if !flags.as_str().chars().all(|flag| genre.looks.contains(flag)) {
            let message =
                format!("`{flags}` marks a variant of {}, which cannot be read", genre.name);
            return Err(flags.diagnostic(message).help("its rules differ from the usual ones"));
        }
    }
    let (Some(width), Some(height), Some(first)) = (fields.next(), fields.next(), fields.next())
    else {
        return Err(puzzle.diagnostic("this address has no board").help(EXAMPLE));
    };
    let size = stated_size(width, height, LONGEST_SIDE)?;
    genre.check_size(size).map_err(|what| width.diagnostic(format!("cannot read {what}")))?;
    let start = first.as_str().as_ptr().addr() - puzzle.as_str().as_ptr().addr();
    let body = puzzle.part(puzzle.as_str()[start..].trim_end_matches('/'));

    let mut reading = Reading::new(Cursor::new(body), size, genre);
    genre.parts.iter().try_for_each(|part| part.read(&mut reading))?;
    reading.finish()
}

fn find_genre(name: Text<'_>) -> Result<&'static Genre, Diagnostic> {
    let plain = name.as_str().trim_end_matches("_edit").trim_end_matches("_play");
    let is_named = |genre: &&Genre| genre.theirs.iter().any(|it| it.eq_ignore_ascii_case(plain));
    GENRES.iter().find(is_named).ok_or_else(|| match plain {
        "" => name.diagnostic("this address names no genre").help(EXAMPLE),
        _ if plain.starts_with("pzprv") || plain.starts_with("v:") => name
            .diagnostic("this address holds a saved file, and not a puzzle's code")
            .help("open it, and copy the address from File, Export URL"),
        _ => {
            let diagnostic =
                name.diagnostic(format!("the engine does not read `{name}` addresses"));
            let known = || GENRES.iter().map(|genre| genre.theirs[0]);
            match nearest(plain, known()).filter(|near| strsim::levenshtein(near, plain) == 1) {
                Some(near) => diagnostic.help(format!("did you mean `{near}`?")),
                None => diagnostic.help(format!("it reads {}", Vec::from_iter(known()).join(", "))),
            }
        }
    })
}

pub fn write(written: &mut Written) -> Result<String, Lacking> {
    let kind = written.kind();
    let genre = GENRES.iter().find(|genre| genre.name == kind);
    let genre = genre.ok_or_else(|| Lacking::room(format!("`{kind}`, which puzz.link lacks")))?;
    written.expect_kind(&[kind])?;
    let size = genre.their_size(written.size());
    genre.check_size(size).map_err(Lacking::room)?;
    let body = genre.parts.iter().map(|part| part.write(written));
    let body = body.collect::<Result<String, _>>()?;
    // Mail and chat would take a final `.` for the end of a sentence.
    let end = if body.ends_with(|c: char| c.is_ascii_alphanumeric()) { "" } else { "/" };
    let (site, name) = (genre.site, genre.theirs[0]);
    Ok(format!("https://{site}/p?{name}/{}/{}/{body}{end}\n", size.columns, size.rows))
}
