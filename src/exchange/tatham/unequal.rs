//! Unequal: each cell's given or 0, a letter for each neighbour that is smaller, and a comma.
//! With the option `a` the letters point at the neighbours that differ by one.

use super::Game;
use super::genres::{ADJACENT, Genre};
use super::id::{Id, digits, number};
use crate::exchange::Format;
use crate::exchange::draft::{Entry, Translation, split};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Block, Diagnostic, Text};
use crate::grid::{Cell, Direction, Grid, Size};

pub const GAME: Game = Game { format: Format::TathamUnequal, resembles, read, write };

const FUTOSHIKI: Genre = Genre::built_in("futoshiki");
const LONGEST_SIDE: usize = 32;
const POINTERS: [(&str, Direction); 4] =
    [("U", Direction::Up), ("R", Direction::Right), ("D", Direction::Down), ("L", Direction::Left)];

fn resembles(id: &Id) -> bool {
    !id.has_height() && id.has_only(",URDL")
}

/// The text of each cell. Small letters before a number skip empty cells.
fn cells(description: Text<'_>, size: Size) -> Result<Grid<Option<Text<'_>>>, Diagnostic> {
    let listed = description.as_str().strip_suffix(',').unwrap_or(description.as_str());
    let mut cells = Vec::new();
    for part in split(description.part(listed), ',').take(size.area() + 1) {
        let skips = part.as_str().bytes().take_while(u8::is_ascii_lowercase).take(size.area());
        let skipped: usize = skips.clone().map(|skip| usize::from(skip - b'a') + 1).sum();
        cells.resize((cells.len() + skipped).min(size.area()), None);
        cells.push(Some(part.slice(skips.count()..part.as_str().len())));
    }
    match cells.len() {
        found if found == size.area() => Ok(Grid::new(size, cells)),
        found => {
            let found = if found > size.area() { "more".into() } else { found.to_string() };
            Err(description.diagnostic(format!("expected {} cells, found {found}", size.area())))
        }
    }
}

fn read(id: &Id) -> Result<Translation, Diagnostic> {
    let side = id.side(LONGEST_SIDE, "adtekxr")?;
    let (size, is_adjacent) = (Size::new(side, side), id.options.starts_with('a'));
    let (mut givens, mut pointed) = (Grid::filled(size, None), Grid::filled(size, Vec::new()));
    for (cell, text) in cells(id.description, size)?.iter() {
        let Some((given, letters)) = text.map(digits) else { continue };
        givens[cell] = Some(number(given, 0..=side)?).filter(|&given| given > 0);
        for letter in letters.characters() {
            let neighbour = size.step(cell, letter.choice(&POINTERS)?);
            let neighbour =
                neighbour.ok_or_else(|| letter.diagnostic("this points off the grid"))?;
            if !pointed[cell].contains(&neighbour) {
                pointed[cell].push(neighbour);
            }
        }
    }
    let mut clues = Vec::new();
    for (cell, neighbours) in pointed.iter() {
        for &other in neighbours {
            if pointed[other].contains(&cell) != is_adjacent {
                return Err(id
                    .description
                    .diagnostic(format!("{cell} and {other} contradict each other")));
            }
            match (is_adjacent, cell < other) {
                (true, true) => clues.push(format!("{cell} o {other}")),
                (true, false) => {}
                (false, true) => clues.push(format!("{cell}>{other}")),
                (false, false) => clues.push(format!("{other}<{cell}")),
            }
        }
    }
    let (genre, name) = if is_adjacent { (ADJACENT, "dot") } else { (FUTOSHIKI, "sign") };
    let mut out = genre.writer();
    out.words(name, "  ", clues);
    out.grid("board", &givens, |&given| Entry(given));
    Ok(genre.translation(out))
}

fn write(written: &mut Written) -> Result<String, Lacking> {
    let is_adjacent = ADJACENT.is_that_of(written);
    if !is_adjacent {
        written.expect_kind(&[FUTOSHIKI.name])?;
    }
    let size = written.expect_sides(3..=LONGEST_SIDE)?;
    let givens = written.latin_givens()?;
    let mut pointed = Grid::filled(size, Vec::<Cell>::new());
    let block = written.block(if is_adjacent { "dot" } else { "sign" })?;
    for clue in block.into_iter().flat_map(Block::lines).flat_map(|it| it.as_str().split("  ")) {
        let cells = clue.split_once(['<', '>', 'o']);
        let cells = cells.and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)));
        let (first, second) = cells.ok_or_else(|| Lacking::room(format!("the clue `{clue}`")))?;
        if !clue.contains('<') {
            pointed[first].push(second);
        }
        if !clue.contains('>') {
            pointed[second].push(first);
        }
    }
    let mut id = format!("{}{}:", size.rows, if is_adjacent { "a" } else { "" });
    for (cell, given) in givens.iter() {
        let is_pointed = |way| size.step(cell, way).is_some_and(|it| pointed[cell].contains(&it));
        id += &given.unwrap_or(0).to_string();
        id.extend(POINTERS.into_iter().filter(|&(_, way)| is_pointed(way)).map(|(it, _)| it));
        id.push(',');
    }
    Ok(id)
}
