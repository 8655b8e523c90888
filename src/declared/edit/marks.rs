//! Marks such as thermometers, each of which is a line of the puzzle's own rules that calls one of
//! the helpers that every genre has.

use std::collections::BTreeSet;

use crate::engine::{Change, Edit, Failure, Reach, Tool};
use crate::grid::Cell;

pub struct Helper {
    name: &'static str,
    reach: Reach,
    takes_total: bool,
}

const fn helper(name: &'static str, reach: Reach, takes_total: bool) -> Helper {
    Helper { name, reach, takes_total }
}

pub static HELPERS: [Helper; 8] = [
    helper("thermometer", Reach::Path, false),
    helper("arrow", Reach::Path, false),
    helper("cage", Reach::Area, true),
    helper("white_dot", Reach::Edge, false),
    helper("black_dot", Reach::Edge, false),
    helper("whisper", Reach::Path, false),
    helper("sandwich", Reach::Row, true),
    helper("sandwich", Reach::Column, true),
];

impl Helper {
    pub fn tool(&self) -> Tool {
        let name = match self.reach {
            Reach::Row => format!("row {}", self.name),
            Reach::Column => format!("column {}", self.name),
            Reach::Area => format!("sum {}", self.name),
            _ => self.name.replace('_', " "),
        };
        Tool { takes_text: self.takes_total, ..Tool::pointed(name, self.reach) }
    }

    /// The body of a `rules` block after an edit, unless nothing is left of it.
    pub fn edited(&self, rules: &str, edit: &Edit) -> Result<Option<String>, Failure> {
        let mut lines =
            Vec::from_iter(rules.trim_start_matches('\n').trim_end().lines().map(String::from));
        let total = edit.change.applied(None, &self.tool());
        let erases = edit.change == Change::Erase || self.takes_total && total.is_none();
        let is_in_the_way = |line: &mut String| {
            let arguments = line.trim().strip_prefix(self.name).and_then(|it| it.strip_prefix('('));
            arguments.is_some_and(|arguments| self.is_at(arguments, &edit.cells, erases))
        };
        let gone = Vec::from_iter(lines.extract_if(.., is_in_the_way));
        if erases && gone.is_empty() {
            return Err(Failure::no(format!(
                "no line of the rules has just a {} there",
                self.tool().name
            )));
        } else if !erases {
            let call = format!("{}({})", self.name, self.arguments(edit, total)?);
            // To draw a mark over itself takes it away.
            if self.takes_total || !gone.iter().any(|line| line.trim() == call) {
                lines.push(format!("  {call}"));
            }
        }
        Ok((!lines.is_empty()).then(|| format!("\n{}\n", lines.join("\n"))))
    }

    /// Whether a call is on just these cells, or else, if `touching` will do, on any of them.
    fn is_at(&self, arguments: &str, cells: &[Cell], touching: bool) -> bool {
        if let Some(line) = self.line(cells[0]) {
            return arguments.starts_with(&line);
        }
        let own = cells_named(arguments);
        match touching && (self.reach != Reach::Edge || cells.len() == 1) {
            true => cells.iter().any(|cell| own.contains(cell)),
            false => own == cells.iter().copied().collect(),
        }
    }

    fn line(&self, cell: Cell) -> Option<String> {
        match self.reach {
            Reach::Row => Some(format!("rows[{}]", cell.row() + 1)),
            Reach::Column => Some(format!("columns[{}]", cell.column() + 1)),
            _ => None,
        }
    }

    fn arguments(&self, edit: &Edit, total: Option<String>) -> Result<String, Failure> {
        let list = |cells: &[Cell]| {
            format!("[{}]", Vec::from_iter(cells.iter().map(Cell::to_string)).join(", "))
        };
        let cells = &edit.cells[..];
        let place = match self.reach {
            Reach::Edge => edit.neighbours().map(|[a, b]| format!("{a}, {b}"))?,
            Reach::Path if cells.len() < 2 => {
                return Err(Failure::no("drag along its cells, from its start"));
            }
            Reach::Path if self.name == "arrow" => format!("{}, {}", cells[0], list(&cells[1..])),
            _ => self.line(cells[0]).unwrap_or_else(|| list(cells)),
        };
        Ok(total.into_iter().fold(place, |place, total| format!("{place}, {total}")))
    }
}

/// The cells in some rule's text, where `A1..B3` is all of a rectangle.
fn cells_named(text: &str) -> BTreeSet<Cell> {
    /// More than any side of a board.
    const LONGEST: usize = 256;
    let mut cells = BTreeSet::new();
    for word in text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.') {
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        let (Ok(a), Ok(b)) = (first.parse::<Cell>(), last.parse::<Cell>()) else { continue };
        let between = |a: usize, b: usize| (a.min(b)..=a.max(b)).take(LONGEST);
        for row in between(a.row(), b.row()) {
            cells.extend(between(a.column(), b.column()).map(|column| Cell::new(row, column)));
        }
    }
    cells
}
