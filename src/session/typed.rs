//! What a typed line means, which in a number puzzle depends on the lines before it.

use super::drawing::{ray, set, straight_path};
use super::scheme::{Cells, Pen, Scheme};
use crate::engine::{Controls, Game, Move, Notation};
use crate::grid::{Cell, Direction, EdgeKind, Size};

/// Far more than anyone types, and few enough to play at once.
const MAX_LINE_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Moves(Vec<Move>),
    /// Moves that one undo takes back.
    Stroke(Vec<Move>),
    Command(Command),
    Menu(Menu),
}

/// The words that every kind knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Restart,
    New,
    Hint,
    Check,
    Solve,
    Save(Save),
    Help,
    Quit,
}

/// `save FILE`, which is for the front end to carry out.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Save {
    pub file: Option<String>,
    /// `save! FILE` replaces whatever the file holds.
    pub replace: bool,
}

/// How far the player has come in choosing a cell, an action and a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Menu {
    #[default]
    Closed,
    Action(Cell),
    Value(Cell),
}

impl Command {
    fn read(line: &str) -> Option<Self> {
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let rest = rest.trim().trim_matches('"');
        Some(match (word.to_ascii_lowercase().as_str(), rest) {
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("restart", "") => Self::Restart,
            ("new", "") => Self::New,
            ("hint", "") => Self::Hint,
            ("check", "") => Self::Check,
            ("solve", "") => Self::Solve,
            (word @ ("save" | "save!"), file) => Self::Save(Save {
                file: (!file.is_empty()).then(|| file.to_string()),
                replace: word == "save!",
            }),
            ("help", "") => Self::Help,
            ("quit", "") => Self::Quit,
            _ => return None,
        })
    }
}

/// All that the meaning of a line depends on.
pub struct Reader<'a> {
    pub game: &'a Game,
    pub scheme: Scheme,
    pub menu: Menu,
    pub notation: Notation,
}

impl Reader<'_> {
    /// A command, a whole move or another cell is welcome at any stage of the menu.
    pub fn read(&self, line: &str) -> Option<Meaning> {
        if let Some(command) = Command::read(line) {
            return Some(Meaning::Command(command));
        }
        if let Ok(step) = self.game.controls().read_move(line) {
            return Some(Meaning::Moves(vec![step]));
        }
        match self.scheme.cells {
            _ if line.len() > MAX_LINE_BYTES => None,
            Cells::Tiles | Cells::Steered => self.slides(line).map(Meaning::Moves),
            Cells::Pieces { .. } => self.stroke(line).map(Meaning::Moves),
            Cells::Mines => None,
            _ => self.in_menu(line).or_else(|| self.stroke(line).map(Meaning::Stroke)),
        }
    }

    fn in_menu(&self, line: &str) -> Option<Meaning> {
        let (Controls::Write(symbols), true) = (self.game.controls(), self.scheme.takes_values())
        else {
            return None;
        };
        let one = |step| Meaning::Moves(vec![step]);
        let chosen = match (self.menu, line) {
            (Menu::Action(cell), "1") => Some(Meaning::Menu(Menu::Value(cell))),
            (Menu::Action(cell), "2") => Some(one(Move::Erase(cell))),
            (Menu::Action(_), "3") => Some(Meaning::Command(Command::Restart)),
            (Menu::Action(_), "4") => Some(Meaning::Command(Command::Check)),
            (Menu::Action(_) | Menu::Value(_), "") => Some(Meaning::Menu(Menu::Closed)),
            (Menu::Value(cell), _) => symbols.read(line).map(|value| one(Move::Write(cell, value))),
            _ => None,
        };
        chosen.or_else(|| Some(Meaning::Menu(Menu::Action(line.parse().ok()?))))
    }

    /// `uulldr`, `u u l`, or in tile notation `R2U`.
    fn slides(&self, line: &str) -> Option<Vec<Move>> {
        let word = line.replace([' ', ','], "");
        let runs = self.game.controls().runs(&word, self.notation)?;
        let slides = runs.into_iter().flat_map(|(way, count)| (0..count).map(move |_| way));
        (!word.is_empty()).then(|| slides.map(Move::Slide).collect())
    }

    /// Several moves or paths, with spaces between them.
    fn stroke(&self, line: &str) -> Option<Vec<Move>> {
        let line = line.split(['-', '–']).map(str::trim).collect::<Vec<_>>().join("-");
        let mut moves = Vec::new();
        for word in line.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            match self.game.controls().read_move(word) {
                Ok(step) => moves.push(step),
                Err(_) => moves.extend(self.path(self.scheme.pen?, word)?),
            }
            if moves.len() > MAX_LINE_BYTES {
                return None;
            }
        }
        (!moves.is_empty()).then_some(moves)
    }

    /// `A1-A3-C3` through cells, `A1:rrdd` from a node, or `A1:B3` around a room. A path may end
    /// in `=2`, `=x` or `=_`.
    fn path(&self, pen: Pen, word: &str) -> Option<Vec<Move>> {
        let (route, lines) = word.split_once('=').unwrap_or((word, "1"));
        let lines = Controls::read_lines(lines)?;
        let nodes = match route.split_once(':') {
            Some((start, rest)) => match rest.parse() {
                Ok(end) if pen.draws_walls && lines == Some(1) => {
                    return self.room(pen, [start.parse().ok()?, end]);
                }
                _ => walk(start.parse().ok()?, rest)?,
            },
            None if pen.kind == EdgeKind::Link => through(route)?,
            None => return None,
        };
        let edges = nodes.windows(2).map(|pair| pen.edge(pair[0], pair[1]));
        // An edge that is off the board is kept, to be refused by name.
        let board = self.game.puzzle().board().size();
        let edges = edges.filter(|&edge| !edge.is_on(board) || pen.may_draw(board, edge));
        // A path is rubbed out even if some of it is blank already.
        let scene = lines.is_none().then(|| self.game.position().scene());
        let edges = edges.filter(|&edge| scene.as_ref().is_none_or(|it| it.drawn(edge).is_some()));
        (nodes.len() > 1).then(|| edges.map(|edge| set(edge, lines)).collect())
    }

    fn room(&self, pen: Pen, corners: [Cell; 2]) -> Option<Vec<Move>> {
        let scene = self.game.position().scene();
        corners.iter().all(|&cell| scene.size().contains(cell)).then(|| pen.room(&scene, corners))
    }
}

/// Larger than any board with lines, so that a path can be read before it is found to leave one.
const PLANE: Size = Size::new(1 << 10, 1 << 10);

fn walk(start: Cell, letters: &str) -> Option<Vec<Cell>> {
    let mut nodes = vec![start];
    for letter in letters.chars() {
        let way = Direction::from_letter(letter.to_ascii_lowercase())?;
        nodes.push(PLANE.step(*nodes.last()?, way)?);
    }
    Some(nodes)
}

/// Every cell on the straight runs between the cells that are named.
fn through(route: &str) -> Option<Vec<Cell>> {
    let mut named = route.split('-').map(|name| name.parse().ok().filter(|&it| PLANE.contains(it)));
    let mut nodes = vec![named.next()??];
    for next in named {
        let last = *nodes.last().filter(|_| nodes.len() <= MAX_LINE_BYTES)?;
        let (way, count) = straight_path(last, next?)?;
        nodes.extend(ray(PLANE, last, way).take(count));
    }
    Some(nodes)
}
