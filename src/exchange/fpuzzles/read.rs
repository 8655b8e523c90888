//! The JSON of f-puzzles as a sudoku with rules of its own.

use serde_json::Value;

use super::constraints::{Sudoku, Unread, group, is_set, items, number};
use crate::exchange::draft::{board, joined};
use crate::exchange::regions::add_map;
use crate::format::{Writer, listed};
use crate::grid::{Cell, Grid, Size};

pub type Fields = serde_json::Map<String, Value>;

pub const SIDES: std::ops::RangeInclusive<usize> = 3..=16;

/// The fields that are no constraint. The last few only set up an editor.
const PLAIN: [&str; 9] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
/// What a setter draws by hand, most often for a rule that only the text states.
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The box of each cell, unless the cell says otherwise. Boxes are no higher than they are wide.
pub fn usual_regions(size: Size) -> Grid<usize> {
    let high = (1..=size.rows.isqrt()).rfind(|&it| size.rows.is_multiple_of(it)).unwrap_or(1);
    Grid::from_fn(size, |cell| cell.row() / high * high + cell.column() / (size.rows / high))
}

/// The error is a whole message.
pub fn translate(fields: &Fields, remarks: &[&str]) -> Result<Writer, String> {
    let field = |name| fields.get(name).unwrap_or(&Value::Null);
    let rows = items(field("grid"));
    if !SIDES.contains(&rows.len()) || rows.iter().any(|row| items(row).len() != rows.len()) {
        return Err(format!(
            "this link's `grid` is not a square with a side from {} to {}",
            SIDES.start(),
            SIDES.end()
        ));
    }
    let (side, size) = (rows.len(), Size::new(rows.len(), rows.len()));
    let squares = Grid::from_fn(size, |cell| &rows[cell.row()][cell.column()]);
    let below = |value: &Value, end| usize::try_from(number(value)?).ok().filter(|&it| it < end);
    let digit = |value: &Value| below(value, side + 1).filter(|&it| it > 0);

    let usual = usual_regions(size);
    let map = Grid::from_fn(size, |cell| {
        squares[cell].get("region").map_or(Some(usual[cell]), |it| below(it, side))
    });
    let regions: Vec<Vec<Cell>> =
        (0..side).map(|at| size.cells().filter(|&cell| map[cell] == Some(at)).collect()).collect();
    if regions.iter().any(|region| region.len() != side) {
        return Err(format!(
            "cannot express this link's regions: there must be {side}, of {side} cells each"
        ));
    }
    // Where the side is a prime, the usual boxes are the rows, which a `sudoku` does not have.
    let has_boxes = usual[Cell::new(1, 0)] == 0
        && regions.iter().all(|it| it.iter().all(|&cell| usual[cell] == usual[it[0]]));
    let givens =
        squares.try_map(|square| match square["given"] == true && is_set(&square["value"]) {
            true => digit(&square["value"])
                .map(Some)
                .ok_or(format!("this link has the given {} on a {size} board", square["value"])),
            false => Ok(None),
        })?;

    let mut out = board(if has_boxes { "sudoku" } else { "jigsaw-sudoku" }, &givens);
    let text = |name| field(name).as_str().map(str::trim).filter(|it| !it.is_empty());
    ["title", "author"]
        .into_iter()
        .filter_map(|name| Some((name, text(name)?)))
        .for_each(|(name, text)| out.quoted(name, text));
    let note = joined(text("ruleset").iter().chain(remarks), " ");
    if !note.is_empty() {
        out.quoted("note", &note);
    }
    if !has_boxes {
        add_map(&mut out, "pieces", &map.map(|it| it.unwrap_or_default()));
    }
    let mut rules = constraints(&Sudoku { fields, size, regions })?;
    for (cell, square) in squares.iter().filter(|(_, it)| is_set(&it["givenPencilMarks"])) {
        let digits: Option<Vec<usize>> =
            items(&square["givenPencilMarks"]).iter().map(digit).collect();
        let digits = digits
            .filter(|it| !it.is_empty())
            .ok_or("this link's `givenPencilMarks` are damaged")?;
        rules.push(format!(
            "\"{cell} is {}\"\n  {cell} in [{}]",
            listed(&digits, "or"),
            joined(&digits, ", ")
        ));
    }
    let tinted = Vec::from_iter(size.cells().filter(|&cell| is_set(&squares[cell]["c"])));
    if !tinted.is_empty() {
        rules.push(format!(
            "\"some cells are shaded, as in the original\"\n  draw(\"shade\", {})",
            group(&tinted)
        ));
    }
    if !rules.is_empty() {
        out.lines("rules", rules);
    }
    let solution: Option<Vec<usize>> = items(field("solution")).iter().map(digit).collect();
    if let Some(solution) = solution.filter(|it| it.len() == size.area()) {
        out.grid("solution", &Grid::new(size, solution), |&it| it);
    }
    Ok(out)
}

fn constraints(sudoku: &Sudoku) -> Result<Vec<String>, String> {
    let (mut rules, mut unknown) = (Vec::new(), Vec::new());
    for (name, value) in sudoku
        .fields
        .iter()
        .filter(|(name, value)| is_set(value) && !PLAIN.contains(&name.as_str()))
    {
        if DRAWINGS.contains(&name.as_str()) {
            // Editors save a drawing of each newer constraint too, for players that lack it.
            let is_a_copy =
                |it: &Value| is_set(&it["isNewConstraint"]) || is_set(&it["fromConstraint"]);
            unknown.extend(
                (!items(value).iter().all(is_a_copy)).then(|| format!("`{name}` drawings")),
            );
            continue;
        }
        match sudoku.rules(name, value) {
            Ok(lines) => rules.extend(lines),
            Err(Unread::Unknown) => unknown.push(format!("`{name}`")),
            Err(Unread::Damaged) => {
                return Err(format!("this link's `{name}` is damaged, or lies off the board"));
            }
        }
    }
    match unknown.is_empty() {
        true => Ok(rules),
        false => Err(format!(
            "cannot express this link's {}, so it would be read as another puzzle",
            listed(unknown, "and")
        )),
    }
}
