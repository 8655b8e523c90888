//! Solo: the shape of a box (rows first, for once) and the givens. `j` adds the walls of a jigsaw's
//! pieces, `k` the walls and totals of a killer's cages, and `x` the diagonals.

use super::Game;
use super::genres::{self, Genre};
use super::id::{Id, parts};
use super::runs::{read_numbers, write_numbers};
use super::walls::SOLO;
use crate::exchange::Format;
use crate::exchange::draft::{Entry, Translation, region_label};
use crate::exchange::regions::{add_map, areas};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Diagnostic, Text, Writer, counted};
use crate::grid::{Grid, Size};

pub const GAME: Game = Game { format: Format::TathamSolo, resembles, read, write };

const LONGEST_SIDE: usize = 31;

/// Each with its options, in the order that his IDs have them.
const VARIANTS: [(&str, Genre); 8] = [
    ("", Genre::built_in("sudoku")),
    ("x", Genre::built_in("sudoku-x")),
    ("j", Genre::built_in("jigsaw-sudoku")),
    ("k", Genre::built_in("killer-sudoku")),
    ("jx", genres::JIGSAW_X),
    ("xk", genres::KILLER_X),
    ("jk", genres::KILLER_JIGSAW),
    ("jxk", genres::KILLER_JIGSAW_X),
];

fn resembles(id: &Id) -> bool {
    id.description.as_str().contains(|c: char| c.is_ascii_lowercase() || c == '_')
}

/// The boxes of the built-in genres: the squarest, and no taller than wide.
fn usual_box(side: usize) -> Size {
    let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
    Size::new(rows, side / rows)
}

fn read(id: &Id) -> Result<Translation, Diagnostic> {
    let stated = id.size(LONGEST_SIDE, "jxkrmadtbieu")?;
    let shape = Size::new(stated.columns, stated.rows);
    let has = |option| id.options.contains(option);
    let has_walls = has('j') || shape.columns == 1;
    let side = if has('j') && !id.has_height() { shape.rows } else { shape.area() };
    if side > LONGEST_SIDE {
        return Err(id
            .parameters
            .diagnostic(format!("Solo has at most {LONGEST_SIDE} rows, not {side}")));
    }
    let size = Size::new(side, side);
    let parts =
        parts(id.description, ',', 1 + usize::from(has_walls) + 2 * usize::from(has('k')), "part")?;
    let givens = read_numbers(parts[0], size, side)?;

    // Boxes of another shape than ours are a jigsaw's pieces in all but name.
    let box_of = |row, column| row / shape.rows * shape.rows + column / shape.columns;
    let pieces = match has_walls {
        true => Some(read_pieces(parts[1], side)?),
        false if shape == usual_box(side) => None,
        false => Some(Grid::from_fn(size, |cell| box_of(cell.row(), cell.column()))),
    };
    let wanted = [('j', pieces.is_some()), ('x', has('x')), ('k', has('k'))];
    let is_wanted =
        |options: &str| wanted.iter().all(|&(option, is_on)| options.contains(option) == is_on);
    let (_, genre) =
        VARIANTS.into_iter().find(|(options, _)| is_wanted(options)).unwrap_or(VARIANTS[0]);

    let mut out = genre.writer();
    pieces.inspect(|pieces| add_map(&mut out, "pieces", pieces));
    if let ([.., walls, totals], true) = (&parts[..], has('k')) {
        read_cages(*walls, *totals, side, &mut out)?;
    }
    out.grid("board", &givens, |&given| Entry(given));
    Ok(genre.translation(out))
}

fn read_pieces(walls: Text<'_>, side: usize) -> Result<Grid<usize>, Diagnostic> {
    let pieces = SOLO.read(walls, side)?;
    match areas(&pieces).into_iter().find(|&area| area != side) {
        Some(area) => {
            Err(walls.diagnostic(format!("a piece must have {side} cells, and one has {area}")))
        }
        None => Ok(pieces),
    }
}

/// A cage's total may stand in any of its cells.
fn read_cages(
    walls: Text<'_>,
    totals: Text<'_>,
    side: usize,
    out: &mut Writer,
) -> Result<(), Diagnostic> {
    let cages = SOLO.read(walls, side)?;
    let placed = read_numbers(totals, cages.size(), side * side)?;
    let placed = placed.iter().filter_map(|(cell, &total)| Some((cages[cell], total?)));
    let mut placed: Vec<(usize, usize)> = placed.collect();
    placed.sort_unstable();
    if !placed.iter().map(|&(cage, _)| cage).eq(0..areas(&cages).len()) {
        return Err(totals.diagnostic("every cage must have exactly one total"));
    }
    add_map(out, "cages", &cages);
    let clue = |(cage, total)| format!("{}={total}", region_label(cage));
    out.words("total", " ", placed.into_iter().map(clue));
    Ok(())
}

fn write(written: &mut Written) -> Result<String, Lacking> {
    let Some((options, _)) = VARIANTS.into_iter().find(|(_, genre)| genre.is_that_of(written))
    else {
        return Err(written.wrong_kind(&VARIANTS.map(|(_, genre)| genre.name)[..4]));
    };
    let has = |option| options.contains(option);
    let shortest = if has('x') { 4 } else { 2 };
    let side = written.expect_sides(shortest..=if has('k') { 9 } else { LONGEST_SIDE })?.rows;
    let mut parts = vec![write_numbers(&written.latin_givens()?)];
    let shape = if has('j') { side.to_string() } else { usual_box(side).to_string() };
    if has('j') {
        let pieces = written.regions("pieces")?.map;
        if areas(&pieces).iter().any(|&area| area != side) {
            return Err(Lacking::room(format!("a piece that does not have {side} cells")));
        }
        parts.push(SOLO.write(&pieces));
    } else if usual_box(side).rows == 1 {
        return Err(Lacking::room(format!("a {side}x{side} sudoku, which has no boxes")));
    }
    if has('k') {
        parts.extend(write_cages(written, side)?);
    }
    Ok(format!("{shape}{options}:{}", parts.join(",")))
}

/// His cages have two cells at least.
fn write_cages(written: &mut Written, side: usize) -> Result<[String; 2], Lacking> {
    let cages = written.regions("cages")?;
    if let Some(area) = areas(&cages.map).into_iter().find(|area| !(2..=side).contains(area)) {
        let cells = counted(area, "cell");
        return Err(Lacking::room(format!("a cage of {cells}; his have 2 to {side}")));
    }
    let total = |clue: &String| match clue.parse() {
        Ok(total) if (1..=side * side).contains(&total) => Ok(Some(total)),
        _ => Err(Lacking::room(format!("a total of {clue}"))),
    };
    let totals = written.region_clues("total", &cages)?;
    let mut totals = totals.iter().map(total).collect::<Result<Vec<_>, _>>()?;
    let in_first_cells = cages.map.map(|&cage| totals[cage].take());
    Ok([SOLO.write(&cages.map), write_numbers(&in_first_cells)])
}
